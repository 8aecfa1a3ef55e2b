//! Changes to a puzzle's text. The library makes each, and keeps the author's comments and layout.

use crate::source::{puzzle_of, source_of};
use loshu::{Error, Integer, Puzzle};
use loshu_protocol::Source;

/// Another program's puzzle in the language, if the text is one.
pub fn import(text: &str) -> Result<Option<String>, Error> {
    let Some(program) = Puzzle::import_source(text) else { return Ok(None) };
    Ok(Some(Puzzle::import(program, text)?.to_plain_text()))
}

/// The text, with the typed givens written into it.
pub fn write(source: &Source) -> Result<String, Error> {
    let puzzle = puzzle_of(source)?;
    Ok(puzzle.edit_givens(puzzle.given_values())?.text().to_owned())
}

pub fn set_constant(text: &str, name: &str, value: &str) -> Result<String, Error> {
    Ok(Puzzle::parse(text)?.edit_constant(name, value)?.text().to_owned())
}

/// A pasted board as the givens of these rules. The text's own givens go, unless the board has them all.
pub fn paste(text: &str, board: &str) -> Result<Source, Error> {
    let written = Puzzle::parse(text)?;
    let blank = without_givens(&written)?;
    let pasted = blank.with_givens(board)?;
    let values = pasted.given_values();
    let has_them_all =
        written.written_givens().all(|given| values.get(given.cell) == Some(&Some(given.value)));
    Ok(source_of(if has_them_all { &written } else { &blank }, &pasted))
}

pub fn without_givens(puzzle: &Puzzle) -> Result<Puzzle, Error> {
    puzzle.edit_givens(vec![None::<Integer>; puzzle.given_values().len()])
}
