//! Rows of a spreadsheet or of drawn boxes, where an empty place is a blank.
//!
//! An empty row or column may be part of a board or just a margin, so rows wait here until that is clear.

use super::Board;
use super::entries::Entries;
use super::form::{Fields, is_text};
use super::line::Line;
use super::margins::{Doubt, boards_among};
use crate::error::{Error, Result};
use crate::reading::boxed::lines_of_tall_boxes;
use crate::reading::mark::{Mark, Meaning};
use loshu_messages::{Message, say};
use loshu_model::CellId;

/// How many fields may wait. At this point the boards in the first half are settled by what has been seen.
const MOST_FIELDS: usize = 400_000;

#[derive(Default)]
pub struct Table {
    rows: Vec<Row>,
    fields: usize,
    borders: usize,
    /// The last line that was skipped as text though it looks like a row, and its fault as a row.
    suspect: Option<(usize, Error)>,
}

struct Row {
    line: Line,
    marks: Vec<Mark>,
    is_boxed: bool,
    /// How many borders come before it.
    band: usize,
}

impl Row {
    /// The first field that is not empty, and the one after the last.
    fn filled(&self) -> Option<(usize, usize)> {
        let is_filled = |mark: &Mark| !mark.text.is_empty();
        Some((self.marks.iter().position(is_filled)?, self.marks.iter().rposition(is_filled)? + 1))
    }

    fn fault(&self, cause: Message, hint: Message) -> Error {
        self.line.fault(Error::new(cause).with_hint(hint), self.line.extent())
    }
}

/// A board's places, row by row.
type Layout = Vec<Vec<Option<CellId>>>;

impl Table {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Drops empty rows that lie above a heading, and so are margin. Under a title of their own, as many as a
    /// board has are a puzzle with no givens.
    pub fn drop_margin(&mut self, board: &Board, may_be_board: bool) {
        let is_laid_out = |row: &Row| board.rows.len() > 1 && row.marks.len() < board.cells.len();
        if self.rows.iter().all(|row| row.filled().is_none())
            && !(may_be_board && self.rows.iter().all(is_laid_out))
        {
            (self.rows, self.fields) = (Vec::new(), 0);
        }
    }

    pub fn suspect(&mut self, suspect: Option<(usize, Error)>) {
        self.suspect = suspect.or(self.suspect.take());
    }

    pub fn add_border(&mut self) {
        self.borders += 1;
    }

    /// Whether a line without separators is a row that lost its empty fields.
    pub fn takes_short_row(&self, marks: &[Mark]) -> bool {
        let is_filled = |row: &Row| !row.is_boxed && row.filled().is_some();
        matches!(marks, [only] if only.text.len() < 3) && self.rows.iter().rev().take(100).any(is_filled)
    }

    pub fn add(&mut self, line: Line, fields: Fields, entries: &mut Entries) -> Result<()> {
        self.fields += fields.marks.len() + line.text.len() / 32 + 4;
        self.rows.push(Row { line, marks: fields.marks, is_boxed: fields.is_boxed, band: self.borders });
        let has_boards = self.rows.len() >= 4 * entries.board.rows.len();
        if self.fields > MOST_FIELDS * if has_boards { 1 } else { 10 } {
            self.settle(entries, false)
        } else {
            Ok(())
        }
    }

    pub fn flush(&mut self, entries: &mut Entries) -> Result<()> {
        if self.is_empty() { Ok(()) } else { self.settle(entries, true) }
    }

    /// Reads the waiting rows; unless `is_closed`, more may follow, and the later ones go on waiting.
    fn settle(&mut self, entries: &mut Entries, is_closed: bool) -> Result<()> {
        let mut rows = std::mem::take(&mut self.rows);
        self.fields = 0;
        if is_closed {
            merge_tall_boxes(&mut rows, entries);
        }
        let Some(layout) = layout(&rows, entries) else {
            return rows.into_iter().try_for_each(|row| flow(row, entries));
        };
        let is_empty: Vec<bool> = rows.iter().map(|row| row.filled().is_none()).collect();
        let (mut starts, doubt) = boards_among(&is_empty, layout.len(), is_closed);
        if is_closed && entries.count == 0 && rows.len() >= layout.len() && !is_empty.contains(&false) {
            starts.push(0);
        }
        let settled =
            starts.partition_point(|start| is_closed || start + layout.len() <= rows.len().div_ceil(2));
        let mut done = 0;
        for &start in &starts[..settled] {
            if start >= done + layout.len() {
                entries.note(rows[done].line.number, say::empty_rows_skipped());
            }
            done = start + layout.len();
            read_board(&rows[start..done], &layout, entries)?;
        }
        let height = say::rows(layout.len());
        match doubt {
            Some(Doubt::Assumed) => entries.note(rows[0].line.number, say::boards_evenly_spaced()),
            Some(Doubt::Margins) => entries.note(rows[0].line.number, say::empty_rows_skipped()),
            Some(Doubt::Ambiguous(at)) => {
                let cause = say::unclear_empty_rows(height);
                return Err(rows[at].fault(cause, say::mark_empty_rows()));
            }
            Some(Doubt::Incomplete(at)) => return Err(self.incomplete(&rows[at..], height)),
            None => {}
        }
        if !is_closed {
            // Rows that lie far from any board are margin.
            let next = is_empty[done..].iter().position(|empty| !empty).map_or(rows.len(), |at| done + at);
            let next_board = starts.get(settled).copied();
            self.rows = rows.split_off(next_board.unwrap_or(done.max(next.saturating_sub(layout.len()))));
            self.fields = self.rows.iter().map(|row| row.marks.len()).sum::<usize>().min(MOST_FIELDS / 2);
        }
        Ok(())
    }

    /// The likeliest reason why a board has only these rows.
    fn incomplete(&self, rows: &[Row], height: Message) -> Error {
        let near = rows[0].line.number.saturating_sub(1)..=rows[rows.len() - 1].line.number + 1;
        let skipped = self.suspect.clone().filter(|(line, _)| near.contains(line)).map(|(_, error)| error);
        let bad_mark =
            |row: &Row| row.marks.iter().find(|mark| is_text(mark)).map(|mark| row.line.bad_mark(mark));
        skipped.or_else(|| rows.iter().find_map(bad_mark)).unwrap_or_else(|| {
            let cause = say::board_too_short(say::rows(rows.len()), height);
            rows[0].fault(cause, say::mark_rows_without_givens())
        })
    }
}

fn merge_tall_boxes(rows: &mut Vec<Row>, entries: &mut Entries) {
    let height = entries.board.rows.len();
    let bands: Vec<_> = rows.iter().map(|row| (row.band, row.filled().is_none())).collect();
    let is_tall =
        |kept: &Vec<usize>| rows[0].is_boxed && rows.len() != height && kept.len().is_multiple_of(height);
    if let Some(kept) = lines_of_tall_boxes(&bands).filter(is_tall) {
        entries.note(rows[0].line.number, say::tall_boxes());
        let mut at = 0..;
        rows.retain(|_| at.next().is_some_and(|at| kept.binary_search(&at).is_ok()));
    }
}

/// How a board lies in the rows; `None` if their fields just follow one another.
fn layout(rows: &[Row], entries: &Entries) -> Option<Layout> {
    let board = &entries.board;
    let filled = || rows.iter().filter_map(Row::filled);
    let span =
        filled().map(|(_, end)| end).max().unwrap_or(0) - filled().map(|(start, _)| start).min().unwrap_or(0);
    let widest = rows.iter().map(|row| row.marks.len()).max()?;
    let has_gaps = rows.iter().any(|row| row.marks.iter().any(|mark| mark.text.is_empty()));
    let is_uneven = |row: &Row| row.marks.len() != board.width;
    // Tabs that only line up numbers leave more fields than a row has places.
    let is_padded = |row: &Row| {
        row.line.text.contains('\t')
            && row.marks.iter().filter(|mark| !mark.text.is_empty()).count() == board.width
    };
    let one_row = || vec![board.rows.concat()];
    match widest {
        _ if entries.is_part_way() || board.cells.is_empty() => None,
        _ if widest > board.width
            && rows.iter().all(|row| is_padded(row) || row.filled().is_none())
            && span > board.width =>
        {
            None
        }
        _ if [board.cells.len(), board.places].contains(&widest)
            && (widest > board.width + 1 || span > board.width) =>
        {
            Some(one_row())
        }
        _ if span > board.width => (widest > board.places && span <= board.places).then(one_row),
        _ if widest < board.width => None,
        // With no empty field to be a blank, a short row is only a line break.
        _ if !has_gaps && !board.has_holes() && !rows[0].is_boxed && rows.iter().any(is_uneven) => None,
        _ => Some(board.rows.clone()),
    }
}

fn flow(mut row: Row, entries: &mut Entries) -> Result<()> {
    if row.filled().is_none() && !entries.is_part_way() {
        return Ok(());
    }
    if row.line.text.contains('\t') && !row.is_boxed {
        row.marks.retain(|mark| !mark.text.is_empty());
    } else if !row.is_boxed {
        row.marks.pop_if(|last| last.text.is_empty());
    }
    entries.flow(&row.line, row.marks, false)
}

fn read_board(rows: &[Row], layout: &Layout, entries: &mut Entries) -> Result<()> {
    let margin = left_margin(rows, layout, entries)?;
    for (row, places) in rows.iter().zip(layout) {
        let cells: Vec<_> = places.iter().copied().filter(Option::is_some).collect();
        // A hole needs no field of its own.
        let places = if row.marks.len() == cells.len() { &cells } else { places };
        let marks = row.marks.get(margin..).unwrap_or_default();
        let wrong_length = || {
            let cause = say::wrong_row_length(say::places(marks.len()), places.len());
            row.fault(cause, say::one_place_a_cell())
        };
        if row.filled().is_some_and(|(_, end)| end > margin + places.len())
            || (row.is_boxed && marks.len() != places.len())
        {
            return Err(wrong_length());
        }
        if marks.len() < places.len() {
            entries.note(row.line.number, say::short_row_padded());
        }
        let blank = Mark { text: String::new(), span: row.line.extent() };
        for (place, mark) in places.iter().zip(marks.iter().chain(std::iter::repeat(&blank))) {
            match (place, mark.meaning()) {
                (None, Meaning::Hole) => {}
                (None, _) if mark.text.is_empty() => {}
                (None, _) => {
                    let error = Error::new(say::given_in_hole()).with_hint(say::leave_hole_empty());
                    return Err(row.line.fault(error, mark.span));
                }
                (Some(_), _) => entries.fill(&row.line, mark)?,
            }
        }
    }
    entries.complete();
    Ok(())
}

/// How many empty columns lie to the left of the board.
fn left_margin(rows: &[Row], layout: &Layout, entries: &mut Entries) -> Result<usize> {
    let width = layout.iter().map(Vec::len).max().unwrap_or(0);
    let filled = || rows.iter().filter_map(Row::filled);
    let (Some(start), Some(end)) =
        (filled().map(|(start, _)| start).min(), filled().map(|(_, end)| end).max())
    else {
        return Ok(0);
    };
    let widest = rows.iter().map(|row| row.marks.len()).max().unwrap_or(0);
    let (least, most) = (end.saturating_sub(width), start.min(widest.saturating_sub(width)));
    match least {
        _ if least >= most => Ok(least.min(start)),
        0 => {
            entries.note(rows[0].line.number, say::board_in_first_column());
            Ok(0)
        }
        _ => Err(rows[0].fault(say::unclear_empty_columns(width), say::mark_outer_columns())),
    }
}
