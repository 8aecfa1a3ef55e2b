//! Files of givens, read as a stream in constant memory.
//!
//! `stream` cuts bytes into lines, and `form` says what each line is. Marks that just follow one another go
//! straight to `entries`. Rows of a spreadsheet or of drawn boxes wait in `table` until it is clear where
//! each board lies among them. The first lines may be a `case_count`, or a `header` that names the columns.

mod board;
mod case_count;
mod entries;
mod form;
mod header;
mod heading;
mod line;
mod margins;
mod stream;
mod table;

use loshu_messages::say;

pub use board::Board;

use crate::error::{Error, Result};
use crate::{Encoding, Note};
use case_count::CaseCount;
use entries::Entries;
use form::Form;
use header::Header;
use line::Line;
use loshu_model::Given;
use stream::Stream;
use table::Table;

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
    table: Table,
    entries: Entries,
    /// Whether the first puzzle had a heading. If so, the others may have one too.
    has_headings: bool,
    /// Text under a table, which is a fault only if more puzzles follow.
    footer: Option<Line>,
    /// The first heading that did not decode. If there is no puzzle at all, it was probably none.
    skipped_damage: Option<Error>,
    header: Option<Header>,
    has_data: bool,
    /// What may be a count of the puzzles, and the lines that wait until that is clear.
    undecided: Option<(CaseCount, Vec<Line>)>,
    case_count: Option<CaseCount>,
    yielded: usize,
    failure: Option<Error>,
    is_done: bool,
}

impl GivensReader {
    pub(crate) fn new(board: Board, encoding: Encoding) -> Self {
        Self {
            stream: Stream::new(encoding),
            table: Table::default(),
            entries: Entries::new(board),
            has_headings: false,
            footer: None,
            skipped_damage: None,
            header: None,
            has_data: false,
            undecided: None,
            case_count: None,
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
        std::mem::take(&mut self.entries.notes)
    }

    /// Reads one more line. Returns whether there was one.
    fn advance(&mut self) -> Result<bool> {
        let Some(raw) = self.stream.next_line()? else {
            if self.stream.is_finished() {
                self.is_done = true;
                self.decide(false)?;
                self.table.flush(&mut self.entries)?;
                if let Some(footer) = &self.footer {
                    self.entries.note(footer.number, say::footer_skipped());
                }
                if self.entries.count == 0
                    && let Some(damage) = self.skipped_damage.take()
                {
                    return Err(damage);
                }
                self.entries.finish()?;
                if let Some(count) = self.case_count.as_ref().filter(|it| self.entries.count < it.stated) {
                    return Err(count.fault(say::fewer_puzzles_than_stated(
                        say::puzzles(count.stated),
                        self.entries.count,
                    )));
                }
            }
            return Ok(false);
        };
        if self.table.is_empty()
            && self.footer.is_none()
            && self.undecided.is_none()
            && !self.header.as_ref().is_some_and(Header::names_cells)
            && self.entries.take_whole_line(raw.text.as_bytes(), raw.number)
        {
            self.has_data = true;
            return Ok(true);
        }
        let line = raw.to_line();
        if line.text.contains('\0') {
            let error = Error::new(say::zero_bytes()).with_hint(say::name_utf16());
            return Err(line.fault(error, line.extent()));
        }
        self.read(line).map(|()| true)
    }

    /// Settles whether the first number counts the puzzles, and reads the lines that waited for that.
    fn decide(&mut self, is_count: bool) -> Result<()> {
        let Some((count, waiting)) = self.undecided.take() else { return Ok(()) };
        if is_count {
            self.case_count = Some(count);
        } else {
            self.read(count.line)?;
        }
        waiting.into_iter().try_for_each(|line| self.read(line))
    }

    fn read(&mut self, line: Line) -> Result<()> {
        let form = form::of(&line, &self.entries.board);
        if matches!(form, Form::Nothing) {
            return Ok(());
        }
        if let Some((_, waiting)) = &mut self.undecided {
            waiting.push(line);
            return CaseCount::is_confirmed_by(waiting, &self.entries.board)
                .map_or(Ok(()), |is_count| self.decide(is_count));
        }
        if self.header.as_ref().is_some_and(|header| header.is_repeated_by(&line)) {
            return Ok(());
        }

        if self.header.is_none()
            && (!self.has_data
                || self.case_count.is_some()
                    && self.entries.count == 0
                    && self.table.is_empty()
                    && !self.entries.is_part_way())
            && let Some(header) = Header::read(&line, &mut self.entries)?
                .filter(|it| it.names_cells() || matches!(form, Form::Heading(_)))
        {
            self.table.drop_margin(&self.entries.board, false);

            (self.header, self.has_headings) = (Some(header), false);
            return Ok(());
        }
        let is_data = match &form {
            Form::Fields(fields) => fields.marks.iter().any(|mark| !mark.text.is_empty()),
            other => matches!(other, Form::Marks(_) | Form::List(_)),
        };
        if let Some(footer) = self.footer.as_ref().filter(|_| is_data) {
            return Err(footer.stray_text());
        }
        if is_data
            && !std::mem::replace(&mut self.has_data, true)
            && self.header.is_none()
            && let Some(count) = CaseCount::suspected(&line, &form, &self.entries.board)
        {
            self.undecided = Some((count, Vec::new()));
            return Ok(());
        }
        if let Some(header) = &self.header {
            let is_row = !matches!(form, Form::Border | Form::Heading(_)) || header.has_value_in(&line);
            if is_row && header.names_cells() {
                return self.footer.as_ref().map_or_else(
                    || header.read_row(&line, &mut self.entries),
                    |footer| Err(footer.stray_text()),
                );
            }
            if is_row && matches!(form, Form::Heading(_)) {
                return Err(line.stray_text());
            }
        }
        match form {
            Form::Nothing => Ok(()),
            Form::Spoilt(word) => Err(line.bad_mark(&word)),
            Form::Border => {
                self.table.add_border();
                Ok(())
            }
            Form::Fields(fields) => self.table.add(line, fields, &mut self.entries),
            Form::Marks(marks) if self.table.takes_short_row(&marks) => {
                self.table.add(line, form::Fields { marks, is_boxed: false }, &mut self.entries)
            }
            Form::Marks(marks) => {
                self.table.flush(&mut self.entries).and_then(|()| self.entries.flow(&line, marks, false))
            }
            Form::List(marks) => {
                self.table.flush(&mut self.entries).and_then(|()| self.entries.flow(&line, marks, true))
            }
            Form::Heading(suspect) => {
                self.table.suspect(suspect.map(|mark| (line.number, line.bad_mark(&mark))));
                self.heading(line)
            }
        }
    }

    fn heading(&mut self, line: Line) -> Result<()> {
        let follows_table = !self.table.is_empty() || self.header.is_some();
        if self.entries.count == 0 {
            self.table.drop_margin(&self.entries.board, self.has_headings);
        }
        self.table.flush(&mut self.entries)?;
        if self.entries.is_part_way() {
            return Err(line.stray_text());
        }
        // Under a header each line is a puzzle, so text between two of them is no title.
        self.has_headings |= self.entries.count == 0 && self.header.is_none();
        if self.has_headings {
            self.skipped_damage = self.skipped_damage.take().or_else(|| line.damage());
            self.entries.note(line.number, say::text_skipped());
        } else if follows_table || self.footer.is_some() {
            self.footer.get_or_insert(line);
        } else {
            return Err(line.stray_text());
        }
        Ok(())
    }
}

impl Iterator for GivensReader {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.entries.ready.is_empty() && !self.is_done {
            match self.advance() {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => {
                    // The boards that were waiting come before the fault.
                    self.failure = Some(self.table.flush(&mut self.entries).err().unwrap_or(error));
                    self.is_done = true;
                }
            }
        }
        let Some(entry) = self.entries.ready.pop_front() else { return self.failure.take().map(Err) };
        self.yielded += 1;
        if let Some(count) = self.case_count.as_ref().filter(|it| self.yielded > it.stated) {
            self.entries.ready.clear();
            (self.is_done, self.failure) = (true, None);
            return Some(Err(
                count.fault(say::more_puzzles_than_stated(say::puzzles(count.stated), entry.line))
            ));
        }
        Some(Ok(entry))
    }
}
