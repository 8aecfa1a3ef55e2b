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
    // By their bytes, so that a Chinese character weighs as much as a short word.
    let letters: usize = characters().filter(|c| c.is_alphabetic()).map(char::len_utf8).sum();
    if words == 0 || letters < 2 || is_lettered_row(marks, board) {
        return false;
    }
    match marks {
        [only] if board.is_whole_part(only.length()) => {
            !only.text.starts_with(|c: char| c.is_ascii_digit() || is_blank(c))
                && letters * 2 > only.text.len()
        }
        _ if board.is_whole_part(marks.len()) && marks.len() > 2 => words * 2 > marks.len(),
        _ => letters * 8 > characters().count(),
    }
}

/// Whether it is a row of a large sudoku, where letters are numbers, with one slip at most.
fn is_lettered_row(marks: &[Mark], board: &Board) -> bool {
    if board.last_letter.is_none() {
        return false;
    }
    let characters = || marks.iter().flat_map(|mark| mark.text.chars());
    let strays =
        characters().filter(|&c| !c.is_ascii_digit() && !is_blank(c) && board.letter(c).is_none()).count();
    if characters().count() + 2 >= board.width {
        return strays <= 1;
    }
    strays == 0 && marks.iter().all(|mark| mark.length() == 1 || is_value(mark))
}

pub fn is_value(mark: &Mark) -> bool {
    let is_plain = matches!(mark.meaning(), Meaning::Number(_) | Meaning::Blank);
    !mark.text.is_empty() && (is_plain || mark.without_zero_decimals().is_some())
}

/// Whether a line of words holds a row's worth of data as well. It has `fields` if it is a spreadsheet's.
pub fn holds_data(marks: &[Mark], fields: &[Mark], board: &Board) -> bool {
    let count = |marks: &[Mark], test: fn(&Mark) -> bool| marks.iter().filter(|mark| test(mark)).count();
    let values = count(marks, is_value);
    let words = count(marks, is_text);
    let has_row = marks.split(|mark| !is_value(mark)).any(|run| run.len() >= board.width.max(2));
    let is_mostly_values = values >= 3 && 2 * values > board.width && values >= 2 * words;
    let is_run = |mark: &Mark| {
        let length = mark.length();
        mark.is_compact()
            && !mark.text.contains('-')
            && mark.meaning() != Meaning::Blank
            && length >= SHORTEST_RUN
            && board.is_whole_part(length)
    };
    let fills_fields =
        fields.len() >= board.width && count(fields, is_value) >= count(fields, is_text).max(2);
    // A title starts with its words.
    let starts_as_row = fields.len() >= board.width
        && fields.first().is_some_and(|first| first.text.is_empty() || is_value(first))
        && fields.iter().any(is_value);
    has_row || is_mostly_values || fills_fields || starts_as_row || marks.iter().any(is_run)
}

/// Whether a line with bytes that did not decode could hold givens, such as `□` or wide digits, or name cells.
/// Most encodings take two bytes for such a character.
pub fn damage_may_hide_data(marks: &[Mark], board: &Board) -> bool {
    let may_be_cell = |mark: &Mark| mark.length() <= 2 * board.longest_value;
    let is_row =
        board.is_whole_part(marks.len()) && (marks.iter().any(is_value) || marks.iter().all(may_be_cell));

    let may_be_packed_board = |mark: &Mark| {
        let digits = mark.text.chars().filter(char::is_ascii_digit).count();
        let others = mark.length() - digits;
        digits >= 3 && (digits + others / 2..=digits + others).contains(&board.cells.len())
    };
    let may_name_cells = marks.len() > 1 && board.cells.iter().any(|cell| !cell.name.is_ascii());
    is_row || marks.iter().any(may_be_packed_board) || may_name_cells || holds_data(marks, &[], board)
}
