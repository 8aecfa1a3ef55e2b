//! Takes the lines of a file in turn, and decides what each is for.

use super::Board;
use super::case_count::CaseCount;
use super::entries::Entries;
use super::form::{self, Fields, Form};
use super::header::{Header, Labels};
use super::line::Line;
use super::record::Record;
use super::stream::LentLine;
use super::table::Table;
use crate::error::{Error, Result};
use crate::reading::mark::Mark;
use loshu_messages::say;

#[derive(Clone)]
pub struct Reading {
    pub entries: Entries,
    table: Table,
    header: Option<Header>,
    /// Whether a line has held givens.
    has_data: bool,
    /// Whether the first puzzle had a heading. If so, the others may have one too.
    has_headings: bool,
    /// The last heading above the first puzzle. It comes again where files were joined.
    top_heading: Option<String>,
    /// Text under a puzzle, which is a fault only if more puzzles follow.
    footer: Option<Line>,
    /// The first heading that did not decode. If there is no puzzle at all, it was probably none.
    skipped_damage: Option<Error>,
    /// How many boards the first record had.
    boards_a_record: Option<usize>,
    count: Count,
}

/// Whether the file starts with the number of its puzzles.
#[derive(Clone)]
enum Count {
    Unstated,
    /// It may, and these lines wait until that is clear.
    Suspected(CaseCount, Vec<Line>),
    Stated(CaseCount),
}

impl Reading {
    pub fn new(board: Board) -> Self {
        Self {
            entries: Entries::new(board),
            table: Table::default(),
            header: None,
            has_data: false,
            has_headings: false,
            top_heading: None,
            footer: None,
            skipped_damage: None,
            boards_a_record: None,
            count: Count::Unstated,
        }
    }

    /// Whether there have been only headings so far.
    pub fn is_at_start(&self) -> bool {
        !self.has_data && self.header.is_none()
    }

    pub fn case_count(&self) -> Option<&CaseCount> {
        match &self.count {
            Count::Stated(count) => Some(count),
            _ => None,
        }
    }

    /// The fast path, for the usual sudoku form. Returns whether the line was that.
    pub fn take_whole_line(&mut self, line: &LentLine) -> bool {
        let is_waiting =
            !self.table.is_empty() || self.footer.is_some() || matches!(self.count, Count::Suspected(..));
        if is_waiting || self.header.as_ref().is_some_and(Header::names_cells) {
            return false;
        }
        let is_taken = self.entries.take_whole_line(line.text.as_bytes(), line.number);
        self.has_data |= is_taken;
        is_taken
    }

    pub fn skip_numbering(&mut self, line: &Line) {
        self.table.drop_margin();
        self.entries.note(line.number, say::numbering_skipped());
    }

    pub fn read(&mut self, line: Line) -> Result<()> {
        if line.text.contains('\0') {
            let error = Error::new(say::zero_bytes()).with_hint(say::name_utf16());
            return Err(line.fault(error, line.extent()));
        }
        let form = form::of(&line, &self.entries.board);
        if matches!(form, Form::Nothing) {
            return Ok(());
        }
        if let Count::Suspected(_, waiting) = &mut self.count {
            waiting.push(line);
            return match CaseCount::is_confirmed_by(waiting, &self.entries.board) {
                Some(is_count) => self.settle_count(is_count),
                None => Ok(()),
            };
        }
        if self.repeats_header(&line) {
            return Ok(());
        }
        if !self.header.as_ref().is_some_and(Header::names_cells)
            && let Some(record) = Record::read(&line, &self.entries.board, self.boards_a_record)?
        {
            return self.read_record(&line, record);
        }
        if self.may_meet_header() && self.take_header(&line, &form)? {
            return Ok(());
        }

        if form.holds_givens() {
            self.refuse_footer()?;
            let is_first = self.is_at_start();
            self.has_data = true;
            if is_first && let Some(count) = CaseCount::suspected(&line, &form, &self.entries.board) {
                self.count = Count::Suspected(count, Vec::new());
                return Ok(());
            }
        }
        if let Some(header) = &self.header
            && (!matches!(form, Form::Border | Form::Heading(_)) || header.has_value_in(&line))
        {
            if header.names_cells() {
                self.refuse_footer()?;
                return header.read_row(&line, &mut self.entries);
            }
            if matches!(form, Form::Heading(_)) {
                return Err(line.stray_text());
            }
        }
        self.read_form(line, form)
    }

    /// Settles whether the first number counts the puzzles, and reads the lines that waited for that.
    fn settle_count(&mut self, is_count: bool) -> Result<()> {
        let Count::Suspected(count, waiting) = self.count.clone() else { return Ok(()) };
        if is_count {
            self.count = Count::Stated(count);
        } else {
            self.count = Count::Unstated;
            self.read(count.line)?;
        }
        for line in waiting {
            self.read(line)?;
        }
        Ok(())
    }

    fn repeats_header(&self, line: &Line) -> bool {
        let is_over_records = self.boards_a_record.is_some() && self.top_heading.as_ref() == Some(&line.text);
        is_over_records || self.header.as_ref().is_some_and(|header| header.is_repeated_by(line))
    }

    fn read_record(&mut self, line: &Line, record: Record) -> Result<()> {
        self.refuse_footer()?;
        self.table.drop_margin();
        self.has_data = true;
        // Text between two records is more likely a record that has lost its board than a title.
        self.has_headings = false;
        self.boards_a_record.get_or_insert(record.boards);
        self.entries.note(line.number, say::other_fields_skipped());
        self.table.flush(&mut self.entries)?;
        self.entries.flow(line, vec![record.puzzle])
    }

    /// A header stands above every puzzle, but may follow their count.
    fn may_meet_header(&self) -> bool {
        let has_begun = self.entries.count > 0 || self.entries.is_part_way() || !self.table.is_empty();
        self.header.is_none() && (!self.has_data || (self.case_count().is_some() && !has_begun))
    }

    /// Returns whether the line was a header.
    fn take_header(&mut self, line: &Line, form: &Form) -> Result<bool> {
        let Some(labels) = Labels::of(line) else { return Ok(false) };
        let is_text = matches!(form, Form::Heading(_));
        let header = Header::read(line, &labels, &mut self.entries)?;
        if is_text {
            self.table.put_under(line, &labels);
        }
        let Some(header) = header.filter(|header| header.names_cells() || is_text) else { return Ok(false) };
        self.table.drop_margin();
        self.header = Some(header);
        self.has_headings = false;
        Ok(true)
    }

    fn refuse_footer(&self) -> Result<()> {
        match &self.footer {
            Some(footer) => Err(footer.stray_text()),
            None => Ok(()),
        }
    }

    fn read_form(&mut self, line: Line, form: Form) -> Result<()> {
        match form {
            Form::Nothing => Ok(()),
            Form::Spoilt(word) => Err(line.bad_mark(&word)),
            Form::Border => {
                self.table.add_border();
                Ok(())
            }
            Form::Fields(fields) => self.table.add(line, fields, &mut self.entries),
            Form::Marks(marks) if self.table.takes_short_row(&marks) => {
                self.table.add(line, Fields { marks, is_boxed: false }, &mut self.entries)
            }
            Form::Marks(marks) => {
                self.table.flush(&mut self.entries)?;
                self.entries.flow(&line, marks)
            }
            Form::List(marks) => {
                self.table.flush(&mut self.entries)?;
                self.entries.flow_list(&line, &marks)
            }
            Form::Heading(suspect) => self.read_text(line, suspect),
        }
    }

    /// Skips a heading or a footer. If it also looks like a row, `suspect` is the mark that would be at fault.
    fn read_text(&mut self, line: Line, suspect: Option<Mark>) -> Result<()> {
        if let Some(mark) = suspect {
            self.table.suspect(&line, &mark);
        }
        // Under a title of their own, empty rows may be a puzzle with no givens.
        if self.entries.count == 0 && !(self.has_headings && self.table.is_laid_out(&self.entries.board)) {
            self.table.drop_margin();
        }
        self.table.flush(&mut self.entries)?;
        if self.entries.is_part_way() {
            return Err(line.stray_text());
        }

        // Under a header each line is a puzzle, so text between two of them is no title.
        if self.entries.count == 0 && self.header.is_none() {
            self.has_headings = true;
            self.top_heading = Some(line.text.clone());
        }
        if !self.has_headings {
            self.footer.get_or_insert(line);
            return Ok(());
        }
        if self.skipped_damage.is_none() {
            self.skipped_damage = line.damage();
        }
        self.entries.note(line.number, say::text_skipped());
        Ok(())
    }

    /// Reads what is still waiting, and checks that the file ends where a puzzle does.
    pub fn finish(&mut self) -> Result<()> {
        self.settle_count(false)?;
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
        match self.case_count() {
            Some(count) if self.entries.count < count.stated => {
                Err(count
                    .fault(say::fewer_puzzles_than_stated(say::puzzles(count.stated), self.entries.count)))
            }
            _ => Ok(()),
        }
    }

    /// Reads the boards that were waiting when `error` came, and gives the first fault in the file.
    pub fn first_fault(&mut self, error: Error) -> Error {
        self.table.flush_before_fault(&mut self.entries).err().unwrap_or(error)
    }
}
