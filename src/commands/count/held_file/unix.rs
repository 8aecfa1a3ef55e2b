//! The lock is on the file itself, so each draft is locked before it takes the file's place.

use super::{draft_of, open_if_there};
use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

pub struct Hold {
    locked: Option<File>,
    /// While there is no file yet, it is this draft that is locked.
    first_draft: Option<PathBuf>,
}

impl Hold {
    /// Also opens the file, if there is one. It fails with `WouldBlock` if another process holds it.
    pub fn take(path: &Path) -> io::Result<(Self, Option<File>)> {
        let Some(file) = open_if_there(path)? else {
            return Ok((Self { locked: Some(locked_draft(path)?), first_draft: Some(draft_of(path)) }, None));
        };
        let file = locked(file, path)?;
        Ok((Self { locked: Some(file.try_clone()?), first_draft: None }, Some(file)))
    }

    pub fn open_draft(&mut self, path: &Path) -> io::Result<File> {
        if self.first_draft.take().is_some()
            && let Some(draft) = self.locked.take()
        {
            return Ok(draft);
        }
        locked_draft(path)
    }

    /// For a draft that has become the file.
    pub fn pass_to(&mut self, draft: File) {
        self.locked = Some(draft);
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if let Some(draft) = &self.first_draft {
            let _ = fs::remove_file(draft);
        }
    }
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
fn is_still_at(file: &File, path: &Path) -> bool {
    file.metadata().is_ok_and(|held| path.metadata().is_ok_and(|named| held.ino() == named.ino()))
}
