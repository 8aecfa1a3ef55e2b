//! Whether a line is text, or data with a fault in it. Data that is skipped would move every later answer.

use super::Board;
use super::form::is_text;
use crate::reading::characters::is_blank;
use crate::reading::mark::{Mark, Meaning};

/// A shorter run of digits in a line of text may be a year, or a puzzle's number.
const SHORTEST_RUN: usize = 6;

/// Whether the line is mostly words.
pub fn is_heading(marks: &[Mark], board: &Board) -> bool {
    let words = marks.iter().filter(|mark| is_text(mark)).count();
    let characters = || marks.iter().flat_map(|mark| mark.text.chars());
    let letters = characters().map(|c| if c.is_alphabetic() { c.len_utf8() } else { 0 }).sum::<usize>();
    match marks {
        _ if words == 0 || letters < 2 || is_lettered_row(marks, board) => false,
        [only] if board.is_whole_part(only.text.chars().count()) => {
            !only.text.starts_with(|c: char| c.is_ascii_digit() || is_blank(c))
                && letters * 2 > only.text.len()
        }
        _ if board.is_whole_part(marks.len()) && marks.len() > 2 => words * 2 > marks.len(),
        _ => letters * 8 > characters().count(),
    }
}

/// Whether it is a row of a large sudoku, where letters are numbers, with one slip at most.
fn is_lettered_row(marks: &[Mark], board: &Board) -> bool {
    let characters = || marks.iter().flat_map(|mark| mark.text.chars());
    let is_stray = |&c: &char| !c.is_ascii_digit() && !is_blank(c) && board.letter(c).is_none();
    let (length, strays) = (characters().count(), characters().filter(is_stray).count());
    let are_single = marks.iter().all(|mark| mark.text.chars().count() == 1 || is_value(mark));
    board.last_letter.is_some()
        && if length + 2 >= board.width { strays <= 1 } else { strays == 0 && are_single }
}

pub fn is_value(mark: &Mark) -> bool {
    let is_plain = matches!(mark.meaning(), Meaning::Number(_) | Meaning::Blank);
    !mark.text.is_empty() && (is_plain || mark.without_zero_decimals().is_some())
}

/// Whether a line of words holds a row's worth of data as well. It has `fields` if it is a spreadsheet's.
pub fn holds_data(marks: &[Mark], fields: &[Mark], board: &Board) -> bool {
    let count = |marks: &[Mark], test: fn(&Mark) -> bool| marks.iter().filter(|mark| test(mark)).count();
    let (values, words) = (count(marks, is_value), count(marks, is_text));
    let has_row = marks.split(|mark| !is_value(mark)).any(|run| run.len() >= board.width.max(2));
    let is_mostly_values = values >= 3 && 2 * values > board.width && values >= 2 * words;
    let is_run = |mark: &Mark| {
        let length = mark.text.chars().count();
        mark.is_compact()
            && !mark.text.contains('-')
            && mark.meaning() != Meaning::Blank
            && length >= SHORTEST_RUN
            && board.is_whole_part(length)
    };
    let fills_fields =
        fields.len() >= board.width && count(fields, is_value) >= count(fields, is_text).max(2);
    has_row || is_mostly_values || fills_fields || marks.iter().any(is_run)
}

/// Whether a line with bytes that did not decode could hold givens, such as `□` or wide digits, or name cells.
/// Most encodings take two bytes for such a character.
pub fn damage_may_hide_data(marks: &[Mark], board: &Board) -> bool {
    let length = |mark: &Mark| mark.text.chars().count();
    let may_be_cell = |mark: &Mark| length(mark) <= 2 * board.longest_value;
    let is_row =
        board.is_whole_part(marks.len()) && (marks.iter().any(is_value) || marks.iter().all(may_be_cell));

    let may_be_packed_board = |mark: &Mark| {
        let digits = mark.text.chars().filter(char::is_ascii_digit).count();
        let others = length(mark) - digits;
        digits >= 3 && (digits + others / 2..=digits + others).contains(&board.cells.len())
    };
    let may_name_cells = marks.len() > 1 && board.cells.iter().any(|cell| !cell.name.is_ascii());
    is_row || marks.iter().any(may_be_packed_board) || may_name_cells || holds_data(marks, &[], board)
}
