//! Text that failed as rules because it is something else: a board, or a column of numbers without its line.
//!
//! This is asked only after a failure, so it never changes how a puzzle is read.

use super::characters::{is_blank, is_stroke, is_symbol};
use super::drawing::is_border;
use super::lines::{self, Glyph, content, extent};
use super::mark::with_boxes;
use crate::error::{Error, ErrorKind};
use loshu_messages::say;

/// How many lines are looked at on each side of the one that failed.
const REACH: usize = 40;
/// One line with fewer cells than this is more likely a number than a board.
const FEWEST_IN_LINE: usize = 16;
/// So many rows are a board even if one has a cell too few or too many.
const FEWEST_ROWS_WITH_SLIP: usize = 6;

/// An error that names the real cause, where one is recognised, and else the same one.
pub fn explain(error: Error, text: &str) -> Error {
    let Some(span) = error.span().filter(|_| error.kind() == ErrorKind::Input) else { return error };
    let (number, _) = lines::around(text, span.start);
    let failed = number - 1;
    // Its place among the lines that are near it.
    let at = failed.min(REACH);
    let near = lines::split(text).skip(failed - at).take(at + REACH);
    let near: Vec<_> = near.map(|line| with_boxes(content(&lines::glyphs(text, line)))).collect();
    let block = |belongs: fn(&[Glyph]) -> bool| {
        let after = near[at..].iter().take_while(|line| belongs(line)).count();
        let before = near[..at].iter().rev().take_while(|line| after > 0 && belongs(line)).count();
        &near[at - before..at + after]
    };
    if is_drawing(&near[..=at]) {
        return error;
    }
    let (cause, hint) = if is_board(block(is_board_row)) {
        (say::board_as_rules(), say::give_board_as_givens())
    } else if is_column(block(is_column_row)) && !near.iter().any(|line| is_border(line)) {
        (say::column_without_line(), say::draw_line())
    } else {
        return error;
    };
    Error::new(cause).with_hint(hint).at(extent(&near[at]))
}

/// Whether the last of these lines is in the drawing under a line that ends in `:`.
fn is_drawing(lines: &[Vec<Glyph>]) -> bool {
    let above =
        lines.iter().rev().find(|line| !line.is_empty() && !is_board_row(line) && !is_column_row(line));
    above.and_then(|line| line.last()).is_some_and(|last| last.plain == ':')
}

fn is_cell(glyph: &Glyph) -> bool {
    glyph.plain.is_ascii_digit() || is_blank(glyph.plain)
}

fn is_board_row(line: &[Glyph]) -> bool {
    let is_between = |c: char| " \t,;[]\"".contains(c) || (is_stroke(c) && !"+-=".contains(c));
    !line.is_empty()
        && (is_border(line) || line.iter().all(|glyph| is_cell(glyph) || is_between(glyph.plain)))
}

fn is_board(lines: &[Vec<Glyph>]) -> bool {
    let rows: Vec<_> = lines.iter().filter(|line| line.iter().any(is_cell)).collect();
    let cells = |row: &[Glyph]| row.iter().filter(|glyph| is_cell(glyph)).count();
    let is_parted = |row: &[Glyph]| !row.iter().all(is_cell);
    let slack = usize::from(rows.len() >= FEWEST_ROWS_WITH_SLIP);
    let is_square = |row: &[Glyph]| cells(row).abs_diff(rows.len()) <= slack;
    rows.iter().any(|row| cells(row) >= FEWEST_IN_LINE)
        || (rows.len() >= 3 && rows.iter().all(|row| is_square(row) || is_parted(row)))
}

fn is_sign(glyph: &Glyph) -> bool {
    "+-×=".contains(glyph.plain)
}

/// One number, with at most a sign at each end.
fn is_column_row(line: &[Glyph]) -> bool {
    let mut number = line;
    if number.first().is_some_and(is_sign) {
        number = &number[1..];
    }
    if number.last().is_some_and(is_sign) {
        number = &number[..number.len() - 1];
    }
    let number = lines::trim(number);
    let is_digit = |glyph: &Glyph| is_symbol(glyph.plain) || " *?x".contains(glyph.plain);
    !number.is_empty()
        && (number.iter().all(is_digit) || number.iter().all(|glyph| glyph.plain.is_alphanumeric()))
}

fn is_column(rows: &[Vec<Glyph>]) -> bool {
    let has_sign = |row: &Vec<Glyph>| row.iter().any(is_sign);
    // Rows of Chinese characters with no sign may as well be a heading.
    let is_numeral =
        |row: &Vec<Glyph>| row.iter().all(|glyph| glyph.plain.is_ascii() || is_blank(glyph.plain));
    if rows.iter().any(has_sign) { rows.len() >= 2 } else { rows.len() >= 3 && rows.iter().all(is_numeral) }
}
