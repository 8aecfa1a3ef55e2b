//! Fills entries with marks, cell by cell.

use super::line::Line;
use super::{Board, Entry};
use crate::Note;
use crate::error::{Error, Result};
use crate::reading::mark::{Mark, Meaning, integer};
use loshu_messages::{Message, say};
use loshu_model::{CellId, Given};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

pub struct Entries {
    pub board: Board,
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
            board,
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
        if self.said.insert(message.code()) {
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

    /// Gives the marks to the next cells. Only a nested list may hold several entries in a line.
    pub fn flow(&mut self, line: &Line, marks: Vec<Mark>, is_list: bool) -> Result<()> {
        let marks = if is_list { marks } else { self.spread(line, marks)? };
        let mut is_complete = false;
        for (at, mark) in marks.iter().enumerate() {
            if mark.meaning() == Meaning::Hole {
                self.hole(line, mark)?;
                continue;
            }
            if is_complete && !is_list {
                let extra = marks[at..].iter().filter(|mark| mark.meaning() != Meaning::Hole).count();
                return Err(line.fault(self.wrong_count(self.filled + extra), mark.span));
            }
            if is_complete {
                self.complete();
            }
            self.fill(line, mark)?;
            is_complete = self.filled == self.board.cells.len();
        }
        if is_complete {
            self.complete();
        } else if !marks.is_empty() {
            self.last_line = Some(line.clone());
        }
        Ok(())
    }

    /// A mark for each character, if the marks are a row or a board written without spaces.
    fn spread(&mut self, line: &Line, marks: Vec<Mark>) -> Result<Vec<Mark>> {
        let board = &self.board;
        let length = |mark: &Mark| mark.text.chars().count();
        let Some(first) = marks.first().filter(|first| length(first) > 1) else { return Ok(marks) };
        let characters = marks.iter().map(length).sum::<usize>();
        let next = self.filled % board.cells.len().max(1);
        let is_row = board
            .cells
            .get(next)
            .and_then(|cell| cell.starts_row)
            .is_some_and(|(cells, places)| [cells, places].contains(&characters));
        let is_board = next == 0 && [board.cells.len(), board.places].contains(&characters);
        let is_no_value = |mark: &Mark| match mark.meaning() {
            Meaning::Number(_) => length(mark) > board.longest_value || mark.text.starts_with('0'),
            _ => true,
        };
        let is_even = marks.iter().all(|mark| length(mark) == length(first));
        let are_cells = marks.len() > 1 && board.is_whole_part(marks.len());
        if (is_row || is_board) && is_even && !are_cells && marks.iter().any(is_no_value) {
            if board.longest_value > 1 {
                self.note(line.number, say::givens_by_characters());
            }
            return Ok(marks.iter().flat_map(Mark::characters).collect());
        }
        if marks.len() == 1
            && characters > board.longest_value + 2
            && first.is_compact()
            && first.without_zero_decimals().is_none()
        {
            let error = Error::new(say::wrong_character_count(characters, say::cells(board.cells.len())))
                .with_hint(say::one_character_a_cell());
            return Err(line.fault(error, first.span));
        }
        Ok(marks)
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
        let value = match integer(mark.without_zero_decimals().unwrap_or(&mark.text)) {
            Some(value) => Some(value.map_err(|error| line.fault(error, mark.span))?),
            None if mark.meaning() == Meaning::Blank => None,
            None => match mark.text.parse().ok().and_then(|letter| self.board.letter(letter)) {
                Some(value) => {
                    self.note(line.number, say::letters_as_numbers());
                    Some(value.into())
                }
                None if self.board.last_letter.is_some() => {
                    return Err(line.bad_mark(mark).with_hint(say::letters_stand_for()));
                }
                None => return Err(line.bad_mark(mark)),
            },
        };
        let facts = &self.board.cells[self.filled];
        if let Some(value) = value.filter(|value| !(value.is_zero() && facts.zero_is_blank)) {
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

    pub fn complete(&mut self) {
        self.ready.push_back(Entry { line: self.first_line, givens: std::mem::take(&mut self.givens) });
        self.count += 1;
        (self.filled, self.dashes) = (0, 0);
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
        let (found, cells) = (say::values(found), say::cells(self.board.cells.len()));
        Error::new(say::wrong_given_count(self.first_line, found, cells)).with_hint(say::one_mark_a_cell())
    }
}
