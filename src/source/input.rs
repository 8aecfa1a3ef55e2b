//! Files and standard input.

use crate::outcome::Failure;
use crate::terminal;
use crate::watch::Gauges;
use loshu::{Error, ErrorKind};
use loshu_messages::say;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call a file.
pub fn origin(path: &Path) -> String {
    if is_stdin(path) { terminal::word(say::standard_input()) } else { path.display().to_string() }
}

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::within("")(Error::saying(ErrorKind::Io, say::cannot_read(origin(path), error)))
}

/// A file or standard input, which tells the watcher when it may be kept waiting.
pub struct Input {
    reader: Box<dyn Read + Send>,
    gauges: Option<Arc<Gauges>>,
}

impl Input {
    pub fn open(path: &Path, gauges: &Arc<Gauges>) -> io::Result<Self> {
        let reader: Box<dyn Read + Send> =
            if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let gauges = if is_plain_file(path) { None } else { Some(Arc::clone(gauges)) };
        Ok(Self { reader, gauges })
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &self.gauges {
            Some(gauges) => gauges.awaiting_input(|| self.reader.read(buffer)),
            None => self.reader.read(buffer),
        }
    }
}

/// Whether it is no pipe or terminal: it never keeps a reader waiting, and can be read twice.
pub fn is_plain_file(path: &Path) -> bool {
    !is_stdin(path) && path.is_file()
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

pub fn read_file(path: &Path, most_bytes: usize, gauges: &Arc<Gauges>) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    // One byte too many lets the library state its limit, and an endless file still ends.
    Input::open(path, gauges)
        .and_then(|input| input.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, &error))?;
    Ok(bytes)
}
