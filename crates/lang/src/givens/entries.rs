//! Fills entries with marks, cell by cell.

use super::line::Line;
use super::{Board, Entry};
use crate::Note;
use crate::error::{Error, Result};
use crate::reading::mark::{Mark, Meaning, integer};
use loshu_messages::{Message, say};
use loshu_model::{CellId, Given, Int};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Clone)]
pub struct Entries {
    pub board: Arc<Board>,
    pub ready: VecDeque<Entry>,
    /// How many have been completed.
    pub count: usize,
    pub notes: Vec<Note>,
    said: FxHashSet<&'static str>,
    /// The entry in hand: its first line, its givens, and how many cells it has covered.
    first_line: usize,
    givens: Vec<Given>,
    filled: usize,
    /// The last line that added to it.
    last_line: Option<Line>,
    /// How many `-` have come since the last cell.
    dashes: usize,
}

impl Entries {
    pub fn new(board: Board) -> Self {
        Self {
            board: Arc::new(board),
            ready: VecDeque::new(),
            count: 0,
            notes: Vec::new(),
            said: FxHashSet::default(),
            first_line: 0,
            givens: Vec::new(),
            filled: 0,
            last_line: None,
            dashes: 0,
        }
    }

    /// Says each kind of thing once.
    pub fn note(&mut self, line: usize, message: Message) {
        if !self.said.contains(message.code()) {
            self.said.insert(message.code());
            self.notes.push(Note::new(Some(line), message));
        }
    }

    pub fn is_part_way(&self) -> bool {
        self.filled > 0
    }

    /// The fast path, for the usual sudoku form. Returns whether the line was that.
    pub fn take_whole_line(&mut self, bytes: &[u8], line: usize) -> bool {
        let cells = &self.board.cells;
        if self.is_part_way() || bytes.len() != cells.len() || bytes.len() <= self.board.longest_value {
            return false;
        }
        let mut givens = Vec::with_capacity(32);
        for (first, (cells, bytes)) in (0..).step_by(64).zip(cells.chunks(64).zip(bytes.chunks(64))) {
            // Blanks fall at random, so they are passed over without a branch for each.
            let marks = cells.iter().zip(bytes).rev();
            let mut given = marks.fold(0u64, |given, (facts, &byte)| {
                let is_blank = (byte == b'.') | (byte == b'?') | (byte == b'0') & facts.zero_is_blank;
                given << 1 | u64::from(!is_blank)
            });
            while given != 0 {
                let at = given.trailing_zeros();
                let digit = bytes[at as usize].wrapping_sub(b'0');
                if !(1..=9).contains(&digit) || cells[at as usize].digits >> digit & 1 == 0 {
                    return false;
                }
                givens.push(Given { cell: CellId(first + at), value: digit.into() });
                given &= given - 1;
            }
        }
        self.ready.push_back(Entry { line, givens });
        self.count += 1;
        true
    }

    /// Gives the marks to the next cells. They may complete an entry, but not begin another.
    pub fn flow(&mut self, line: &Line, marks: Vec<Mark>) -> Result<()> {
        let marks = self.spread(line, marks)?;
        for (at, mark) in marks.iter().enumerate() {
            if self.is_full() && mark.meaning() != Meaning::Hole {
                let extra = marks[at..].iter().filter(|mark| mark.meaning() != Meaning::Hole).count();
                return Err(line.fault(self.wrong_count(self.filled + extra), mark.span));
            }
            self.take(line, mark)?;
        }
        self.end_line(line, &marks);
        Ok(())
    }

    /// The same for a nested list, which may hold several entries in a line.
    pub fn flow_list(&mut self, line: &Line, marks: &[Mark]) -> Result<()> {
        for mark in marks {
            if self.is_full() && mark.meaning() != Meaning::Hole {
                self.complete();
            }
            self.take(line, mark)?;
        }
        self.end_line(line, marks);
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.is_part_way() && self.filled == self.board.cells.len()
    }

    fn take(&mut self, line: &Line, mark: &Mark) -> Result<()> {
        if mark.meaning() == Meaning::Hole { self.hole(line, mark) } else { self.fill(line, mark) }
    }

    fn end_line(&mut self, line: &Line, marks: &[Mark]) {
        if self.is_full() {
            self.complete();
        } else if !marks.is_empty() {
            self.last_line = Some(line.clone());
        }
    }

    /// A mark for each character, if the marks are a row or a board written without spaces.
    fn spread(&mut self, line: &Line, marks: Vec<Mark>) -> Result<Vec<Mark>> {
        if self.are_packed(&marks) {
            if self.board.longest_value > 1 {
                self.note(line.number, say::givens_by_characters());
            }
            return Ok(marks.iter().flat_map(Mark::characters).collect());
        }
        if let [only] = &marks[..]
            && only.length() > self.board.longest_value + 2
            && only.is_compact()
            && only.without_zero_decimals().is_none()
        {
            return Err(line.wrong_character_count(only, &self.board));
        }
        Ok(marks)
    }

    fn are_packed(&self, marks: &[Mark]) -> bool {
        let board = &self.board;
        let length = marks.first().map_or(0, Mark::length);
        let are_cells = marks.len() > 1 && board.is_whole_part(marks.len());
        if length <= 1 || are_cells || marks.iter().any(|mark| mark.length() != length) {
            return false;
        }
        let characters = length * marks.len();
        let next_row = board.cells.get(self.filled).and_then(|cell| cell.starts_row);
        let is_row = next_row.is_some_and(|row| [row.cells, row.places].contains(&characters));
        let is_board = !self.is_part_way() && [board.cells.len(), board.places].contains(&characters);
        let could_be_value = |mark: &Mark| {
            matches!(mark.meaning(), Meaning::Number(_))
                && length <= board.longest_value
                && !mark.text.starts_with('0')
        };
        (is_row || is_board) && !marks.iter().all(could_be_value)
    }

    fn hole(&mut self, line: &Line, mark: &Mark) -> Result<()> {
        let board = &self.board;
        let room = match board.cells.get(self.filled) {
            Some(cell) => cell.holes_before,
            None => board.rows.iter().flatten().rev().take_while(|place| place.is_none()).count(),
        };
        self.dashes += 1;
        if self.dashes <= room {
            return Ok(());
        }
        let figure = if board.has_holes() { say::figure_has_cell_here() } else { say::puzzle_has_no_holes() };
        Err(line.fault(Error::new(say::misplaced_hole(figure)).with_hint(say::blank_syntax()), mark.span))
    }

    /// Gives a mark to the next cell.
    pub fn fill(&mut self, line: &Line, mark: &Mark) -> Result<()> {
        if self.filled == 0 {
            self.first_line = line.number;
        }
        let cell = CellId(self.filled as u32);
        if self.filled >= self.board.cells.len() {
            return Err(line.fault(Error::new(say::no_cells_for_givens()), mark.span));
        }
        let value = self.value(line, mark)?;
        let facts = &self.board.cells[self.filled];
        if let Some(value) = value
            && !(value.is_zero() && facts.zero_is_blank)
        {
            if !facts.domain.contains(&value) {
                self.note(line.number, say::given_out_of_range());
            } else if value.is_zero() {
                self.note(line.number, say::zero_is_given());
            }
            self.givens.push(Given { cell, value });
        }
        self.filled += 1;
        self.dashes = 0;
        Ok(())
    }

    /// `None` for a blank.
    fn value(&mut self, line: &Line, mark: &Mark) -> Result<Option<Int>> {
        if let Some(value) = integer(mark.without_zero_decimals().unwrap_or(&mark.text)) {
            return value.map(Some).map_err(|error| line.fault(error, mark.span));
        }
        if mark.meaning() == Meaning::Blank {
            return Ok(None);
        }
        if let Some(value) = mark.text.parse().ok().and_then(|letter| self.board.letter(letter)) {
            self.note(line.number, say::letters_as_numbers());
            return Ok(Some(value.into()));
        }
        if self.board.last_letter.is_some() && line.damage().is_none() {
            return Err(line.bad_mark(mark).with_hint(say::letters_stand_for()));
        }
        Err(line.bad_mark(mark))
    }

    pub fn complete(&mut self) {
        self.ready.push_back(Entry { line: self.first_line, givens: std::mem::take(&mut self.givens) });
        self.count += 1;
        self.filled = 0;
        self.dashes = 0;
    }

    /// An error if the file ends part of the way through an entry, or has none.
    pub fn finish(&mut self) -> Result<()> {
        match self.last_line.as_ref().filter(|_| self.is_part_way()) {
            Some(line) => Err(line.fault(self.wrong_count(self.filled), line.extent())),
            None if self.count == 0 => {
                let cells = say::cells(self.board.cells.len());
                Err(Error::new(say::no_givens(cells)).with_hint(say::one_mark_a_cell()))
            }
            None => Ok(()),
        }
    }

    fn wrong_count(&self, found: usize) -> Error {
        let cells = say::cells(self.board.cells.len());
        Error::new(say::wrong_given_count(self.first_line, say::values(found), cells))
            .with_hint(say::one_mark_a_cell())
    }
}
