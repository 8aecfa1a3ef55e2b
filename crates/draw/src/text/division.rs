//! A long division in plain text.

use crate::numbers::digit_symbol;
use loshu_lang::{Division, Piece};
use loshu_model::Int;

/// The places of the quotient that have rows: as the puzzle has them, or else by the digits that are known.
pub(crate) fn places<'a>(
    division: &Division,
    value: impl Fn(usize) -> Option<&'a Int>,
) -> Option<Vec<usize>> {
    if division.places.is_some() {
        return division.places.clone();
    }
    let mut places = Vec::new();
    let quotient = &division.numbers[0];
    for (piece, place) in quotient.iter().zip((0..quotient.len()).rev()) {
        let is_zero = match piece.cell() {
            Some(cell) => value(cell.index())?.is_zero(),
            None => *piece == Piece::Text("0".into()),
        };
        if !is_zero {
            places.push(place);
        }
    }
    let steps = (division.numbers.len() - 3).div_ceil(2);
    if places.len() == steps { Some(places) } else { None }
}

/// Appends it. `write` gives a cell's one character, in any colour.
pub(super) fn draw<'a>(
    out: &mut String,
    division: &Division,
    value: impl Fn(usize) -> Option<&'a Int>,
    write: impl Fn(usize) -> String,
) {
    let digit = |piece: &Piece| match piece {
        Piece::Text(digit) => digit.clone(),
        _ => piece.cell().map(|cell| write(cell.index())).unwrap_or_default(),
    };
    for line in division.lines(places(division, value).as_deref(), digit) {
        out.extend([&line, "\n"]);
    }
}

/// One character, in any base up to 36.
pub(super) fn digit(value: &Int) -> String {
    digit_symbol(value).map_or_else(|| format!("({value})"), String::from)
}
