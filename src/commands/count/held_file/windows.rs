//! The lock is a second file, which nobody else may open, and which the system removes when it is closed.
//!
//! Here a lock on the file itself would keep every reader out. Nor can a file that is open be replaced on a
//! shared folder or a memory stick.

use super::{draft_of, hidden_beside, open_if_there};
use loshu_stored::disk;
use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

const SHARED_WITH_NOBODY: u32 = 0;
const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
const ERROR_SHARING_VIOLATION: i32 = 32;

pub struct Hold {
    _lock: File,
}

impl Hold {
    /// Also opens the file, if there is one. It fails with `WouldBlock` if another process holds it.
    pub fn take(path: &Path) -> io::Result<(Self, Option<File>)> {
        let mut options = File::options();
        options.write(true).create(true).truncate(false);
        options.share_mode(SHARED_WITH_NOBODY).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        // The system may take a moment to close the files of a process that was killed.
        match disk::patiently(|| options.open(hidden_beside(path, ".lock"))) {
            Ok(lock) => Ok((Self { _lock: lock }, open_if_there(path)?)),
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
                Err(io::ErrorKind::WouldBlock.into())
            }
            Err(error) => Err(error),
        }
    }

    pub fn open_draft(&mut self, path: &Path) -> io::Result<File> {
        disk::patiently(|| File::create(draft_of(path)))
    }

    /// For a draft that has become the file. It is closed, so that it can be replaced in its turn.
    pub fn pass_to(&mut self, _draft: File) {}
}
