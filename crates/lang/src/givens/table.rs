//! Rows of a spreadsheet or of drawn boxes, where an empty place is a blank.
//!
//! An empty row or column may be part of a board or just a margin, so rows wait here until that is clear.

use super::entries::Entries;
use super::form::{Fields, is_text};
use super::header::Labels;
use super::line::Line;
use super::margins::{Doubt, Placing, Rows};
use super::{Board, labels};
use crate::error::{Error, Result};
use crate::reading::boxed::lines_of_tall_boxes;
use crate::reading::mark::{Mark, Meaning};
use loshu_messages::{Message, say};
use loshu_model::CellId;
use std::ops::Range;

/// How many fields may wait. At this point the boards in the first half are settled by what has been seen.
const MOST_FIELDS: usize = 400_000;

#[derive(Clone, Default)]
pub struct Table {
    rows: Vec<Row>,
    /// A measure of the memory that the rows take.
    fields: usize,
    borders: usize,
    /// Whether each row starts with its own number, which is then dropped as it comes.
    has_row_numbers: bool,
    heading: Option<ColumnHeading>,
    suspect: Option<Suspect>,
}

/// The labels above the first row, where they name no cells.
#[derive(Clone)]
struct ColumnHeading {
    line: Line,
    columns: usize,
}

/// The last line that was skipped as text though it looks like a row.
#[derive(Clone)]
struct Suspect {
    line: usize,
    /// What is wrong with it as a row.
    fault: Error,
}

#[derive(Clone)]
struct Row {
    line: Line,
    marks: Vec<Mark>,
    is_boxed: bool,
    /// How many borders come before it.
    band: usize,
}

/// What comes after the waiting rows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sequel {
    MoreRows,
    End,
    /// A line that cannot be read. It may have been meant for a row, so the last board may be cut short.
    Fault,
}

/// A board's places, row by row.
type Layout = Vec<Vec<Option<CellId>>>;

impl Row {
    /// From the first field that is not empty to the last.
    fn filled(&self) -> Option<Range<usize>> {
        let is_filled = |mark: &Mark| !mark.text.is_empty();
        Some(self.marks.iter().position(is_filled)?..self.marks.iter().rposition(is_filled)? + 1)
    }

    fn is_empty(&self) -> bool {
        self.filled().is_none()
    }

    fn fault(&self, cause: Message, hint: Message) -> Error {
        self.line.fault(Error::new(cause).with_hint(hint), self.line.extent())
    }
}

/// From the first column that holds something to the last.
fn filled_columns(rows: &[Row]) -> Range<usize> {
    let filled = rows.iter().filter_map(Row::filled);
    filled.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
}

fn most_fields(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.marks.len()).max().unwrap_or(0)
}

impl Table {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether the rows are too short to be a puzzle each.
    pub fn is_laid_out(&self, board: &Board) -> bool {
        board.rows.len() > 1 && most_fields(&self.rows) < board.cells.len()
    }

    /// Drops the waiting rows if all are empty, as above a heading.
    pub fn drop_margin(&mut self) {
        if self.rows.iter().all(Row::is_empty) {
            self.rows.clear();
            self.fields = 0;
        }
    }

    pub fn put_under(&mut self, line: &Line, labels: &Labels) {
        self.heading = labels.columns().map(|columns| ColumnHeading { line: line.clone(), columns });
    }

    pub fn suspect(&mut self, line: &Line, mark: &Mark) {
        self.suspect = Some(Suspect { line: line.number, fault: line.bad_mark(mark) });
    }

    pub fn add_border(&mut self) {
        self.borders += 1;
    }

    /// Whether a line without separators is a row that lost its empty fields.
    pub fn takes_short_row(&self, marks: &[Mark]) -> bool {
        let is_filled = |row: &Row| !row.is_boxed && !row.is_empty();
        matches!(marks, [only] if only.text.len() < 3) && self.rows.iter().rev().take(100).any(is_filled)
    }

    pub fn add(
        &mut self,
        line: Line,
        Fields { mut marks, is_boxed }: Fields,
        entries: &mut Entries,
    ) -> Result<()> {
        if self.has_row_numbers && !marks.is_empty() {
            marks.remove(0);
        }
        self.fields += marks.len() + line.text.len() / 32 + 4;
        self.rows.push(Row { line, marks, is_boxed, band: self.borders });
        let has_boards = self.rows.len() >= 4 * entries.board.rows.len();
        let room = if has_boards { MOST_FIELDS } else { 10 * MOST_FIELDS };
        if self.fields > room { self.settle(entries, Sequel::MoreRows) } else { Ok(()) }
    }

    pub fn flush(&mut self, entries: &mut Entries) -> Result<()> {
        self.settle(entries, Sequel::End)
    }

    pub fn flush_before_fault(&mut self, entries: &mut Entries) -> Result<()> {
        self.settle(entries, Sequel::Fault)
    }

    /// Reads the waiting rows. If more may follow, the later ones go on waiting.
    fn settle(&mut self, entries: &mut Entries, sequel: Sequel) -> Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let mut rows = std::mem::take(&mut self.rows);
        self.fields = 0;
        if sequel != Sequel::MoreRows {
            merge_tall_boxes(&mut rows, entries);
        }
        let has_row_numbers = self.has_row_numbers || drop_row_numbers(&mut rows, entries)?;
        self.has_row_numbers = has_row_numbers && sequel == Sequel::MoreRows;

        let layout = layout(&rows, entries);
        let is_laid_out = layout.as_ref().is_some_and(|layout| layout.len() > 1);
        if let Some(heading) = self.heading.take()
            && (!is_laid_out || heading.columns >= entries.board.cells.len())
            && !has_row_numbers
        {
            heading.check(&rows, &entries.board)?;
        }
        if let Some(layout) = layout {
            return self.read_boards(rows, &layout, entries, sequel);
        }
        for row in rows {
            flow(row, entries)?;
        }
        Ok(())
    }

    fn read_boards(
        &mut self,
        mut rows: Vec<Row>,
        layout: &Layout,
        entries: &mut Entries,
        sequel: Sequel,
    ) -> Result<()> {
        let height = layout.len();
        let is_closed = sequel != Sequel::MoreRows;
        let is_empty: Vec<bool> = rows.iter().map(Row::is_empty).collect();
        let Placing { mut starts, doubt } = Rows { is_empty: &is_empty, height, is_closed }.place_boards();
        let is_one_empty_board = entries.count == 0 && rows.len() >= height && !is_empty.contains(&false);
        if is_closed && is_one_empty_board {
            starts.push(0);
        }

        // If the line above was meant for the first row, every board would be read a row out of step.
        if matches!(doubt, Some(Doubt::Incomplete(_) | Doubt::Ambiguous(_)))
            && sequel == Sequel::End
            && (rows.len() + 1).is_multiple_of(height)
            && let Some(suspect) = &self.suspect
            && suspect.line + 1 == rows[0].line.number
        {
            return Err(suspect.fault.clone());
        }

        let settled = starts.partition_point(|start| is_closed || start + height <= rows.len().div_ceil(2));
        let mut done = 0;
        for &start in &starts[..settled] {
            if start >= done + height {
                entries.note(rows[done].line.number, say::empty_rows_skipped());
            }
            done = start + height;
            read_board(&rows[start..done], layout, entries)?;
        }

        match doubt {
            None => {}
            Some(Doubt::Assumed) => entries.note(rows[0].line.number, say::boards_evenly_spaced()),
            Some(Doubt::Margins) => entries.note(rows[0].line.number, say::empty_rows_skipped()),
            Some(_) if sequel == Sequel::Fault => {}
            Some(Doubt::Ambiguous(at)) => {
                return Err(
                    rows[at].fault(say::unclear_empty_rows(say::rows(height)), say::mark_empty_rows())
                );
            }
            Some(Doubt::Incomplete(at)) => return Err(self.incomplete(&rows[at..], height)),
        }

        if !is_closed {
            // Rows that lie far from any board are margin.
            let next_filled = (done..rows.len()).find(|&row| !is_empty[row]).unwrap_or(rows.len());
            let first_kept =
                starts.get(settled).copied().unwrap_or(done.max(next_filled.saturating_sub(height)));
            self.rows = rows.split_off(first_kept);
            self.fields = self.rows.iter().map(|row| row.marks.len()).sum::<usize>().min(MOST_FIELDS / 2);
        }
        Ok(())
    }

    /// The likeliest reason why a board has only these rows.
    fn incomplete(&self, rows: &[Row], height: usize) -> Error {
        let near = rows[0].line.number.saturating_sub(1)..=rows[rows.len() - 1].line.number + 1;
        if let Some(suspect) = &self.suspect
            && near.contains(&suspect.line)
        {
            return suspect.fault.clone();
        }
        for row in rows {
            if let Some(word) = row.marks.iter().find(|mark| is_text(mark)) {
                return row.line.bad_mark(word);
            }
        }
        let cause = say::board_too_short(say::rows(rows.len()), say::rows(height));
        rows[0].fault(cause, say::mark_rows_without_givens())
    }
}

impl ColumnHeading {
    /// Columns that have labels are read by position only if there is one for each cell of a row or a board.
    fn check(&self, rows: &[Row], board: &Board) -> Result<()> {
        let filled = filled_columns(rows);
        let is_over_rows = !filled.is_empty() && (filled.len()..=most_fields(rows)).contains(&self.columns);
        if !is_over_rows || board.is_whole_part(self.columns) {
            return Ok(());
        }
        let cause = say::columns_do_not_fit(self.columns, say::cells(board.cells.len()));
        Err(self.line.fault(Error::new(cause).with_hint(say::order_or_name_columns()), self.line.extent()))
    }
}

fn merge_tall_boxes(rows: &mut Vec<Row>, entries: &mut Entries) {
    let height = entries.board.rows.len();
    if !rows[0].is_boxed || rows.len() == height {
        return;
    }
    let bands: Vec<_> = rows.iter().map(|row| (row.band, row.is_empty())).collect();
    if let Some(kept) = lines_of_tall_boxes(&bands)
        && kept.len().is_multiple_of(height)
    {
        entries.note(rows[0].line.number, say::tall_boxes());
        *rows = kept.into_iter().map(|at| rows[at].clone()).collect();
    }
}

/// Drops the first column, if it is one too many and counts the rows. Returns whether it did.
fn drop_row_numbers(rows: &mut [Row], entries: &mut Entries) -> Result<bool> {
    let board = &entries.board;
    let width = most_fields(rows);
    let written = || rows.iter().filter(|row| !row.is_empty());
    let has_one_too_many = width > 1 && !board.is_whole_part(width) && board.is_whole_part(width - 1);
    if !has_one_too_many
        || written().any(|row| row.marks.len() != width)
        || !labels::count_up(written().map(|row| &row.marks[0].text[..]), board.rows.len())
    {
        return Ok(false);
    }
    if filled_columns(rows).end < width && !rows[0].is_boxed {
        return Err(rows[0].fault(say::unclear_first_column(), say::drop_numbers_or_separators()));
    }
    entries.note(rows[0].line.number, say::row_numbers_skipped());
    for row in rows.iter_mut().filter(|row| !row.marks.is_empty()) {
        row.marks.remove(0);
    }
    Ok(true)
}

/// How a board lies in the rows; `None` if their fields just follow one another.
fn layout(rows: &[Row], entries: &Entries) -> Option<Layout> {
    let board = &entries.board;
    if entries.is_part_way() || board.cells.is_empty() {
        return None;
    }
    let span = filled_columns(rows).len();
    let widest = most_fields(rows);

    // Tabs that only line up numbers leave more fields than a row has places.
    let is_padded = |row: &Row| {
        row.line.text.contains('\t')
            && row.marks.iter().filter(|mark| !mark.text.is_empty()).count() == board.width
    };
    if span > board.width && rows.iter().all(|row| is_padded(row) || row.is_empty()) {
        return None;
    }

    let is_a_board_wide = [board.cells.len(), board.places].contains(&widest);
    let is_one_a_row = if span > board.width {
        is_a_board_wide || (widest > board.places && span <= board.places)
    } else {
        is_a_board_wide && widest > board.width + 1
    };
    if is_one_a_row {
        return Some(vec![board.rows.concat()]);
    }
    if span > board.width || widest < board.width {
        return None;
    }

    // With no empty field to be a blank, a short row is only a line break.
    let has_gaps = rows.iter().any(|row| row.marks.iter().any(|mark| mark.text.is_empty()));
    let is_uneven = rows.iter().any(|row| row.marks.len() != board.width);
    if is_uneven && !has_gaps && !board.has_holes() && !rows[0].is_boxed {
        return None;
    }
    Some(board.rows.clone())
}

fn flow(mut row: Row, entries: &mut Entries) -> Result<()> {
    if row.is_empty() && !entries.is_part_way() {
        return Ok(());
    }
    if row.line.text.contains('\t') && !row.is_boxed {
        row.marks.retain(|mark| !mark.text.is_empty());
    } else if !row.is_boxed {
        row.marks.pop_if(|last| last.text.is_empty());
    }
    entries.flow(&row.line, row.marks)
}

fn read_board(rows: &[Row], layout: &Layout, entries: &mut Entries) -> Result<()> {
    let margin = left_margin(rows, layout, entries)?;
    for (row, places) in rows.iter().zip(layout) {
        read_row(row, margin, places, entries)?;
    }
    entries.complete();
    Ok(())
}

fn read_row(row: &Row, margin: usize, places: &[Option<CellId>], entries: &mut Entries) -> Result<()> {
    // A hole needs no field of its own.
    let cells: Vec<_> = places.iter().copied().filter(Option::is_some).collect();
    let places = if row.marks.len() == cells.len() { &cells } else { places };
    let marks = row.marks.get(margin..).unwrap_or_default();
    let is_too_long = row.filled().is_some_and(|filled| filled.end > margin + places.len());
    if is_too_long || (row.is_boxed && marks.len() != places.len()) {
        let cause = say::wrong_row_length(say::places(marks.len()), places.len());
        return Err(row.fault(cause, say::one_place_a_cell()));
    }
    if marks.len() < places.len() {
        entries.note(row.line.number, say::short_row_padded());
    }

    let blank = Mark { text: String::new(), span: row.line.extent() };
    for (at, place) in places.iter().enumerate() {
        let mark = marks.get(at).unwrap_or(&blank);
        if place.is_some() {
            entries.fill(&row.line, mark)?;
        } else if !mark.text.is_empty() && mark.meaning() != Meaning::Hole {
            let error = Error::new(say::given_in_hole()).with_hint(say::leave_hole_empty());
            return Err(row.line.fault(error, mark.span));
        }
    }
    Ok(())
}

/// How many empty columns lie to the left of the board.
fn left_margin(rows: &[Row], layout: &Layout, entries: &mut Entries) -> Result<usize> {
    let width = layout.iter().map(Vec::len).max().unwrap_or(0);
    let filled = filled_columns(rows);
    let least = filled.end.saturating_sub(width);
    let most = filled.start.min(most_fields(rows).saturating_sub(width));
    if least >= most {
        return Ok(least.min(filled.start));
    }
    if least > 0 {
        return Err(rows[0].fault(say::unclear_empty_columns(width), say::mark_outer_columns()));
    }
    entries.note(rows[0].line.number, say::board_in_first_column());
    Ok(0)
}
