//! Standard output: buffered for speed, yet never long behind.

use crate::outcome::{Outcome, Status};
use crate::terminal;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const BUFFER_BYTES: usize = 1 << 16;
/// The longest that an answer waits in the buffer while the next is sought.
const LONGEST_DELAY: Duration = Duration::from_millis(40);

/// Prints a command's whole output at once.
pub fn print(text: impl AsRef<[u8]>) -> Outcome {
    let mut output = Output::default();
    output.write_all(text.as_ref())?;
    output.flush()?;
    Ok(Status::Answered)
}

/// Its clones share one buffer. It never splits a write, so it always leaves whole answers.
#[derive(Clone, Default)]
pub struct Output(Arc<Mutex<Buffer>>);

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    /// After one failure every flush fails, whichever thread met it first.
    failure: Option<io::Error>,
}

impl Output {
    /// Keeps answers flowing when they come slowly, and calls `on_failure` if they cannot be written.
    pub fn flush_regularly(&self, on_failure: impl FnOnce() + Send + 'static) {
        let buffer = Arc::downgrade(&self.0);
        // Without the thread, answers are only late.
        let _ = std::thread::Builder::new().spawn(move || {
            loop {
                std::thread::sleep(LONGEST_DELAY);
                let Some(buffer) = buffer.upgrade() else { return };
                if Self(buffer).flush().is_err() {
                    on_failure();
                    return;
                }
            }
        });
    }

    /// Whether all that was written has left the program.
    pub fn is_drained(&self) -> bool {
        self.0.try_lock().is_ok_and(|buffer| buffer.bytes.is_empty())
    }

    fn buffer(&self) -> MutexGuard<'_, Buffer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Buffer {
    fn flush(&mut self) -> io::Result<()> {
        if self.failure.is_none() && !self.bytes.is_empty() {
            let mut stdout = io::stdout();
            let shares_screen = stdout.is_terminal();
            let mut write = || stdout.write_all(&self.bytes).and_then(|()| stdout.flush());
            self.failure = if shares_screen { terminal::clear_of_bar(write) } else { write() }.err();
        }
        self.bytes.clear();
        match &self.failure {
            Some(error) => Err(io::Error::new(kind_of(error), error.to_string())),
            None => Ok(()),
        }
    }
}

/// Windows has one more code for a closed pipe than Rust knows of.
fn kind_of(error: &io::Error) -> io::ErrorKind {
    const ERROR_PIPE_NOT_CONNECTED: i32 = 233;
    if cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED) {
        return io::ErrorKind::BrokenPipe;
    }
    error.kind()
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut buffer = self.buffer();
        buffer.bytes.extend_from_slice(bytes);
        if buffer.bytes.len() >= BUFFER_BYTES {
            buffer.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.buffer().flush()
    }
}
