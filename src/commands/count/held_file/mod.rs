//! A file that one process holds at a time, and that is only ever replaced whole.
//!
//! Each new version is written as a *draft*, which then takes the old one's place. The hold ends with the process,
//! however that ends.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(windows), path = "unix.rs")]
mod hold;

use hold::Hold;
use loshu_messages::say;
use loshu_stored::disk;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub struct HeldFile {
    path: PathBuf,
    hold: Hold,
    exists: bool,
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
        let path = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
        let (hold, file) = Hold::take(&path)?;
        let held = Self { path, hold, exists: file.is_some(), text: None };
        let Some(file) = file else { return Ok((held, None)) };
        let mut bytes = Vec::new();
        file.take(most).read_to_end(&mut bytes)?;
        Ok((held, Some(bytes)))
    }

    pub fn replace(&mut self, text: String) -> io::Result<()> {
        if self.text.as_ref() == Some(&text) {
            return Ok(());
        }
        let draft = self.hold.open_draft(&self.path)?;
        if let Err(error) = self.write(&draft, &text) {
            let _ = fs::remove_file(draft_of(&self.path));
            return Err(error);
        }
        self.hold.pass_to(draft);
        self.exists = true;
        self.text = Some(text);
        Ok(())
    }

    /// Fills the draft, and puts it in the file's place.
    fn write(&self, mut draft: &File, text: &str) -> io::Result<()> {
        if let Ok(old) = self.path.metadata() {
            if !self.exists {
                // Another process has made it since we looked.
                return Err(io::ErrorKind::WouldBlock.into());
            }
            // Some file systems have no permissions to keep.
            let _ = draft.set_permissions(old.permissions());
        }
        draft.set_len(0)?;
        draft.write_all(text.as_bytes())?;
        disk::sync(draft)?;
        disk::rename(&draft_of(&self.path), &self.path)
    }
}

/// `None` if there is no such file. One that cannot be written is refused.
fn open_if_there(path: &Path) -> io::Result<Option<File>> {
    match disk::patiently(|| File::options().read(true).write(true).open(path)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        opened => opened.map(Some),
    }
}

/// One fixed name, so that kills leave no more than one stray file.
pub fn draft_of(path: &Path) -> PathBuf {
    hidden_beside(path, ".saving")
}

fn hidden_beside(path: &Path, ending: &str) -> PathBuf {
    let name: [&OsStr; 3] = [".".as_ref(), path.file_name().unwrap_or_default(), ending.as_ref()];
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
