//! A first row such as `0,1,2` or `1,2,3`: the numbers that pandas or a person gave the columns, or else givens.
//!
//! The lines after it are read each way, and the way that makes whole boards is kept.

use super::Board;
use super::form::{self, Form};
use super::line::Line;
use super::reading::Reading;
use crate::error::Result;
use crate::reading::mark::Mark;
use loshu_messages::say;

/// How many lines, and how many bytes of them, may wait.
const MOST_LINES: usize = 5000;
const MOST_BYTES: usize = 1 << 20;

pub struct Numbering {
    line: Line,
    is_in_table: bool,
    /// Whether, taken alone, it looks more like a heading than like givens.
    is_likely: bool,
    waiting: Vec<Line>,
    bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Givens,
    Heading,
    /// It comes again over later boards.
    RepeatedHeading,
}

impl Numbering {
    /// `None` unless the line is the first of data, and counts up from 0 or 1 along a row or a whole board.
    pub fn suspected(line: &Line, reading: &Reading) -> Option<Self> {
        if !reading.is_at_start() {
            return None;
        }
        let board = &reading.entries.board;
        let form = form::of(line, board);
        let marks = form.marks();
        // Empty fields at the sides are margins, unless the row is as long as a whole board.
        let has_margins = marks.len() != board.cells.len();
        let is_written = |mark: &Mark| !mark.text.is_empty() || !has_margins;
        let written = &marks[marks.iter().position(is_written)?..=marks.iter().rposition(is_written)?];
        let number = |mark: &Mark| mark.without_zero_decimals().unwrap_or(&mark.text).parse().ok();
        let numbers: Vec<usize> = written.iter().map(number).collect::<Option<_>>()?;
        let first = *numbers.first().filter(|first| **first <= 1)?;
        let counts_up = numbers.iter().copied().eq(first..first + numbers.len());
        if !counts_up || numbers.len() < 2 || !board.is_whole_part(numbers.len()) {
            return None;
        }
        let is_in_table = matches!(form, Form::Fields(_));
        let is_from_pandas = is_in_table && first == 0 && board.cells.first()?.zero_is_blank;
        let is_likely = is_from_pandas || !could_be_givens(&numbers, board);
        Some(Self { line: line.clone(), is_in_table, is_likely, waiting: Vec::new(), bytes: 0 })
    }

    pub fn hold(&mut self, line: Line) {
        self.bytes += line.text.len();
        self.waiting.push(line);
    }

    /// Whether it must be settled though more lines may follow.
    pub fn is_full(&self) -> bool {
        self.waiting.len() >= MOST_LINES || self.bytes >= MOST_BYTES
    }

    /// Decides what the row is, and reads the lines that waited.
    pub fn settle(self, reading: &mut Reading) -> Result<()> {
        let as_givens = self.try_as(Role::Givens, reading);
        let mut headings = [Role::Heading, Role::RepeatedHeading].into_iter();
        let role = match (as_givens, headings.find(|&role| self.try_as(role, reading).is_ok())) {
            (Err(_), Some(heading)) => heading,
            (Ok(()), Some(heading)) if self.is_likely => heading,
            (Ok(()), Some(_)) if self.is_in_table => {
                reading.entries.note(self.line.number, say::numbering_read_as_givens());
                Role::Givens
            }
            // Boards read before the fault might be a row out of step.
            (Err(error), None) if self.is_likely && !self.waiting.is_empty() => return Err(error),
            _ => Role::Givens,
        };
        self.read_as(role, reading)
    }

    fn try_as(&self, role: Role, reading: &Reading) -> Result<()> {
        let mut trial = reading.clone();
        self.read_as(role, &mut trial)?;
        if self.is_full() { Ok(()) } else { trial.finish() }
    }

    fn read_as(&self, role: Role, reading: &mut Reading) -> Result<()> {
        if role == Role::Givens {
            reading.read(self.line.clone())?;
        } else {
            reading.skip_numbering(&self.line);
        }
        for line in &self.waiting {
            if role != Role::RepeatedHeading || line.text != self.line.text {
                reading.read(line.clone())?;
            }
        }
        Ok(())
    }
}

fn could_be_givens(numbers: &[usize], board: &Board) -> bool {
    let mut places = numbers.iter().zip(&board.cells);
    places.all(|(&number, cell)| (number == 0 && cell.zero_is_blank) || cell.domain.contains(&number.into()))
}
