//! A line of a published collection: a board with one character a cell, beside a name, a rating or its solution.

use super::Board;
use super::line::Line;
use crate::error::{Error, Result};
use crate::reading::characters::is_blank;
use crate::reading::mark::{Mark, Meaning};
use loshu_messages::say;

/// From this many characters on, digits are too many to be a date or a time.
const LONGER_THAN_DATES: usize = 15;

pub struct Record {
    pub puzzle: Mark,
    /// How many fields are one board long.
    pub boards: usize,
}

impl Record {
    /// The record that the line is, if it is one. Of several boards, the puzzle is the one that has blanks.
    /// `first_had` is the number of boards in the file's first record.
    pub fn read(line: &Line, board: &Board, first_had: Option<usize>) -> Result<Option<Self>> {
        if !suits(board) {
            return Ok(None);
        }
        let glyphs = line.glyphs();
        let is_list =
            glyphs.iter().find(|glyph| !glyph.plain.is_whitespace()).is_some_and(|glyph| glyph.plain == '[');
        let fields = Mark::split(&glyphs, |c| !c.is_alphanumeric() && !is_blank(c) && c != '-');
        if is_list || (fields.len() < 2 && first_had.is_none()) {
            return Ok(None);
        }

        let (boards, others): (Vec<Mark>, Vec<Mark>) =
            fields.into_iter().partition(|field| is_board(field, board));
        let mut puzzles: Vec<&Mark> = boards.iter().filter(|field| has_blank(field, board)).collect();
        if puzzles.is_empty() {
            // A solution must not stand in for a puzzle that is mistyped or missing.
            let expects_board =
                !boards.is_empty() || first_had.is_some() || board.cells.len() >= LONGER_THAN_DATES;
            let is_mistyped = |field: &&Mark| {
                is_about_a_board_long(field, board) && (!boards.is_empty() || is_mostly_cells(field, board))
            };
            if expects_board && let Some(field) = others.iter().find(is_mistyped) {
                return Err(mistyped(field, line, board));
            }
            if !boards.is_empty() && first_had.is_some_and(|usual| boards.len() < usual) {
                return Err(unclear(line));
            }
            puzzles = boards.iter().collect();
        }

        let Some(&puzzle) = puzzles.first() else { return Ok(None) };
        if puzzles.iter().any(|other| other.text != puzzle.text) {
            return Err(unclear(line));
        }
        Ok(Some(Self { puzzle: puzzle.clone(), boards: boards.len() }))
    }
}

/// Whether a field that is as long as this board can be nothing else. Dates and times have their digits in pairs.
fn suits(board: &Board) -> bool {
    let cells = board.cells.len();
    let has_single_characters = board.longest_value == 1 || board.last_letter.is_some();
    has_single_characters && (cells >= LONGER_THAN_DATES || (cells > 6 && cells % 2 == 1))
}

fn is_cell(c: char, board: &Board) -> bool {
    c.is_ascii_digit() || is_blank(c) || board.letter(c).is_some() || (c == '-' && board.has_holes())
}

fn is_board(field: &Mark, board: &Board) -> bool {
    let is_decimal = field.length() < LONGER_THAN_DATES && field.text.matches('.').count() == 1;
    [board.cells.len(), board.places].contains(&field.length())
        && field.text.chars().all(|c| is_cell(c, board))
        && field.meaning() != Meaning::Blank
        && !(is_decimal && field.text.contains('0'))
}

fn has_blank(field: &Mark, board: &Board) -> bool {
    field.text.chars().any(|c| is_blank(c) || (c == '0' && board.cells[0].zero_is_blank))
}

fn is_about_a_board_long(field: &Mark, board: &Board) -> bool {
    field.length().abs_diff(board.cells.len()) <= (board.cells.len() / 10).max(1)
}

fn is_mostly_cells(field: &Mark, board: &Board) -> bool {
    let strays = field.text.chars().filter(|&c| !is_cell(c, board)).count();
    10 * strays <= field.length() && field.meaning() != Meaning::Blank
}

fn mistyped(field: &Mark, line: &Line, board: &Board) -> Error {
    match field.characters().find(|mark| !mark.text.chars().all(|c| is_cell(c, board))) {
        Some(stray) => line.bad_mark(&stray),
        None => line.wrong_character_count(field, board),
    }
}

fn unclear(line: &Line) -> Error {
    line.fault(Error::new(say::unclear_puzzle_field()).with_hint(say::one_open_board_a_line()), line.extent())
}
