//! A file that one process holds at a time, and that is only ever replaced whole.
//!
//! The lock is on the file itself, so it ends with the process. Each new version is written as a
//! *draft*, which is locked before it takes the old one's place.

use loshu_messages::say;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub struct HeldFile {
    path: PathBuf,
    held: Option<File>,
    /// While there is no file yet, the lock on its draft keeps others away.
    draft: Option<File>,
    /// What was last written.
    text: Option<String>,
}

impl HeldFile {
    /// Also gives up to `most` bytes of it, if it exists. It fails with `WouldBlock` if it is in use.
    pub fn open(path: &Path, most: u64) -> io::Result<(Self, Option<Vec<u8>>)> {
        if !may_be_regular_file(path) {
            return Err(io::Error::other(crate::terminal::word(say::not_a_regular_file())));
        }
        // Through a link, it is the target that is replaced.
        let target = match path.canonicalize() {
            Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => {
                let draft = Some(locked_draft(path)?);
                return Ok((Self { path: path.to_owned(), held: None, draft, text: None }, None));
            }
            found => found?,
        };
        let held = locked(File::options().read(true).write(true).open(&target)?, &target)?;
        let mut bytes = Vec::new();
        (&held).take(most).read_to_end(&mut bytes)?;
        Ok((Self { path: target, held: Some(held), draft: None, text: None }, Some(bytes)))
    }

    pub fn replace(&mut self, text: String) -> io::Result<()> {
        if self.text.as_ref() == Some(&text) {
            return Ok(());
        }
        let mut draft = match self.draft.take() {
            Some(draft) => draft,
            None => locked_draft(&self.path)?,
        };
        if let Err(error) = self.write(&mut draft, &text) {
            let _ = fs::remove_file(draft_of(&self.path));
            return Err(error);
        }
        self.held = Some(draft);
        self.text = Some(text);
        Ok(())
    }

    /// Fills the draft, and puts it in the file's place.
    fn write(&self, draft: &mut File, text: &str) -> io::Result<()> {
        if let Some(held) = &self.held {
            // Some file systems have no permissions to keep.
            let _ = held.metadata().and_then(|old| draft.set_permissions(old.permissions()));
        } else if self.path.exists() {
            // Another process has made it since we looked.
            return Err(io::ErrorKind::WouldBlock.into());
        }
        draft.set_len(0)?;
        draft.write_all(text.as_bytes())?;
        draft.sync_all()?;
        fs::rename(draft_of(&self.path), &self.path)
    }
}

impl Drop for HeldFile {
    fn drop(&mut self) {
        if self.draft.is_some() {
            let _ = fs::remove_file(draft_of(&self.path));
        }
    }
}

/// One fixed name, so that kills leave no more than one stray file.
pub fn draft_of(path: &Path) -> PathBuf {
    let name: [&OsStr; 3] = [".".as_ref(), path.file_name().unwrap_or_default(), ".saving".as_ref()];
    path.with_file_name(OsString::from_iter(name))
}

/// A name beside `path` that nothing has, such as `saved.old-1`, for what `path` can no longer hold.
pub fn name_aside(path: &Path) -> PathBuf {
    let mut names = (1u64..).map(|number| path.with_added_extension(format!("old-{number}")));
    names.find(|name| name.symlink_metadata().is_err()).expect("the names never end")
}

fn may_be_regular_file(path: &Path) -> bool {
    let names_folder =
        path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator);
    let is_special = path.metadata().is_ok_and(|found| !found.is_file());
    path != Path::new("-") && !names_folder && !is_special
}

fn locked_draft(path: &Path) -> io::Result<File> {
    let draft = draft_of(path);
    locked(File::options().read(true).write(true).create(true).truncate(false).open(&draft)?, &draft)
}

/// Fails with `WouldBlock` if another process holds the file, which was opened at `path`.
fn locked(file: File, path: &Path) -> io::Result<File> {
    // Some cluster file systems have no locks. Two counts then repeat each other's work, but stay right.
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if is_taken || !is_still_at(&file, path) {
        return Err(io::ErrorKind::WouldBlock.into());
    }
    Ok(file)
}

/// False if its holder replaced it between our opening and our locking it.
#[cfg(unix)]
fn is_still_at(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|held| path.metadata().is_ok_and(|named| held.ino() == named.ino()))
}

#[cfg(not(unix))]
fn is_still_at(_: &File, _: &Path) -> bool {
    true
}
