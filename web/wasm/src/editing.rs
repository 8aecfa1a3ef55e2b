//! Changes to a puzzle's text. The library makes each, and keeps the author's comments and layout.

use crate::source::puzzle_of;
use loshu::{Error, Integer, Puzzle};
use loshu_protocol::Source;

/// The text, with the typed givens written into it.
pub fn write(source: &Source) -> Result<String, Error> {
    let puzzle = puzzle_of(source)?;
    Ok(puzzle.edit_givens(puzzle.given_values())?.text().to_owned())
}

pub fn set_constant(text: &str, name: &str, value: &str) -> Result<String, Error> {
    Ok(Puzzle::parse(text)?.edit_constant(name, value)?.text().to_owned())
}

pub fn without_givens(puzzle: &Puzzle) -> Result<Puzzle, Error> {
    puzzle.edit_givens(vec![None::<Integer>; puzzle.given_values().len()])
}
