//! Files of givens, read as a stream in constant memory.
//!
//! `stream` cuts bytes into lines, and `reading` takes them in turn, once `form` has said what each is. Marks that
//! just follow one another go straight to `entries`, and so does the board in a `record`. Rows of a spreadsheet or of
//! drawn boxes wait in `table` until it is clear where each board lies among them. The first lines may be a
//! `case_count`, a `header` that names the columns, or a `numbering` of them.

mod board;
mod case_count;
mod entries;
mod form;
mod header;
mod heading;
mod labels;
mod line;
mod margins;
mod numbering;
mod reading;
mod record;
mod stream;
mod table;

pub use board::Board;

use crate::error::{Error, Result};
use crate::{Encoding, Note};
use loshu_messages::say;
use loshu_model::Given;
use numbering::Numbering;
use reading::Reading;
use stream::Stream;

/// The givens of one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line on which it starts, from 1.
    pub line: usize,
    pub givens: Vec<Given>,
}

/// Takes bytes as they come, and yields each puzzle's givens.
///
/// It yields `None` when it needs more input, or after [`finish`](Self::finish), at the end. An error comes
/// after every entry before it, and is the last item.
pub struct GivensReader {
    stream: Stream,
    reading: Reading,
    /// A first row that may only number the columns, with the lines that wait until that is clear.
    numbering: Option<Numbering>,
    yielded: usize,
    failure: Option<Error>,
    is_done: bool,
}

impl GivensReader {
    pub(crate) fn new(board: Board, encoding: Encoding) -> Self {
        Self {
            stream: Stream::new(encoding),
            reading: Reading::new(board),
            numbering: None,
            yielded: 0,
            failure: None,
            is_done: false,
        }
    }

    /// Adds input, which may be cut anywhere. Take the entries after each call, to keep memory constant.
    pub fn push(&mut self, bytes: &[u8]) {
        if !self.is_done {
            self.stream.push(bytes);
        }
    }

    /// Says that there is no more input.
    pub fn finish(&mut self) {
        self.stream.finish();
    }

    /// What has been assumed since the last call. Each thing is said once for the whole file.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.reading.entries.notes)
    }

    /// Reads lines until an entry is ready, or the input runs out.
    fn advance(&mut self) -> Result<()> {
        while self.reading.entries.ready.is_empty() {
            let Some(lent) = self.stream.next_line()? else {
                return if self.stream.is_finished() { self.end() } else { Ok(()) };
            };
            if self.numbering.is_none() && self.reading.take_whole_line(&lent) {
                continue;
            }
            let line = lent.to_line();
            if let Some(numbering) = &mut self.numbering {
                numbering.hold(line);
            } else if let Some(numbering) = Numbering::suspected(&line, &self.reading) {
                self.numbering = Some(numbering);
            } else {
                self.reading.read(line)?;
            }
            if let Some(numbering) = self.numbering.take_if(|numbering| numbering.is_full()) {
                numbering.settle(&mut self.reading)?;
            }
        }
        Ok(())
    }

    fn end(&mut self) -> Result<()> {
        self.is_done = true;
        if let Some(numbering) = self.numbering.take() {
            numbering.settle(&mut self.reading)?;
        }
        self.reading.finish()
    }

    /// The error for an entry beyond the number that the file announced.
    fn surplus(&self, entry: &Entry) -> Option<Error> {
        let count = self.reading.case_count().filter(|count| self.yielded > count.stated)?;
        Some(count.fault(say::more_puzzles_than_stated(say::puzzles(count.stated), entry.line)))
    }
}

impl Iterator for GivensReader {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.is_done
            && let Err(error) = self.advance()
        {
            self.failure = Some(self.reading.first_fault(error));
            self.is_done = true;
        }
        let Some(entry) = self.reading.entries.ready.pop_front() else { return self.failure.take().map(Err) };
        self.yielded += 1;
        if let Some(error) = self.surplus(&entry) {
            self.reading.entries.ready.clear();
            self.failure = None;
            self.is_done = true;
            return Some(Err(error));
        }
        Some(Ok(entry))
    }
}
