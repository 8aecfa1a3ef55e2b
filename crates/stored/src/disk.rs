//! Putting a finished draft in its place, on systems that make that harder than Linux does.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

/// How often a busy file is tried again: after 10 ms, 20 ms, 40 ms and so on, for just over a second in all.
const RETRIES: u32 = 7;
const FIRST_RETRY: Duration = Duration::from_millis(10);

/// Windows' `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION` and `ERROR_LOCK_VIOLATION`.
const BUSY_ON_WINDOWS: [i32; 3] = [5, 32, 33];
/// macOS's `EINVAL`, `ENOTTY` and `ENOTSUP`.
const UNSUPPORTED_ON_MACOS: [i32; 3] = [22, 25, 45];

/// Gives a draft that has been synced the name of the file that it replaces.
///
/// The folder is not synced, which Windows could not do: a power cut may bring back the old file, but whole.
pub fn rename(draft: &Path, path: &Path) -> io::Result<()> {
    patiently(|| fs::rename(draft, path))
}

/// Writes a file through to the disk, as far as its file system can.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // There it also empties the drive's own cache, which a shared folder cannot.
        Err(error) if cfg!(target_os = "macos") && has_code(&error, UNSUPPORTED_ON_MACOS) => Ok(()),
        outcome => outcome,
    }
}

/// Tries again for a moment while the file is busy.
pub fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for retry in 0..RETRIES {
        match attempt() {
            Err(error) if is_busy(&error) => thread::sleep(FIRST_RETRY * 2u32.pow(retry)),
            outcome => return outcome,
        }
    }
    attempt()
}

/// Windows may refuse to replace, remove or open a file that another program has open, as a virus scanner has each new one.
pub fn is_busy(error: &io::Error) -> bool {
    cfg!(windows) && has_code(error, BUSY_ON_WINDOWS)
}

fn has_code(error: &io::Error, codes: [i32; 3]) -> bool {
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}
