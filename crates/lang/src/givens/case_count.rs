//! The number of puzzles that a judge's input starts with.
//!
//! A number alone on a line may also be a first cell's value, so the lines after it decide.

use super::Board;
use super::form::{self, Form};
use super::line::Line;
use crate::error::Error;
use crate::reading::mark::Mark;
use loshu_messages::{Message, say};

#[derive(Clone)]
pub struct CaseCount {
    pub line: Line,
    pub stated: usize,
}

impl CaseCount {
    /// The count that the first line of data may be.
    pub fn suspected(line: &Line, form: &Form, board: &Board) -> Option<Self> {
        let Form::Marks(marks) = form else { return None };
        let [mark] = &marks[..] else { return None };
        let is_row = mark.text.len() > 1 && board.is_whole_part(mark.text.len());
        if board.cells.len() <= 1 || is_row || mark.text.starts_with(['0', '+']) {
            return None;
        }
        Some(Self { line: line.clone(), stated: mark.text.parse().ok()? })
    }

    /// Whether a board starts afresh on the lines of data after it; `None` until there are enough to tell.
    pub fn is_confirmed_by(following: &[Line], board: &Board) -> Option<bool> {
        for (at, line) in following.iter().enumerate() {
            let marks = match form::of(line, board) {
                Form::Marks(marks) => marks,
                Form::Fields(fields) => fields.marks,
                _ => return Some(true),
            };
            let characters = marks.iter().map(Mark::length).sum::<usize>();
            let is_packed = characters > board.longest_value * marks.len();
            let holds = |cells: usize| marks.len() == cells || (is_packed && characters == cells);
            let row = board.rows.get(at).map_or(&[][..], Vec::as_slice);
            if at == 0 && (holds(board.cells.len()) || holds(board.places)) {
                return Some(true);
            }
            let fits = holds(row.len()) || holds(row.iter().flatten().count());
            // A pyramid's top row is a lone number too.
            if !fits || marks.len() > 1 || is_packed {
                return Some(fits);
            }
        }
        None
    }

    pub fn fault(&self, cause: Message) -> Error {
        self.line.fault(Error::new(cause).with_hint(say::correct_number_of_puzzles()), self.line.extent())
    }
}
