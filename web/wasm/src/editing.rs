//! Changes to a puzzle's text. The library makes each, and keeps the author's comments and layout.

use crate::convert::worded;
use crate::source::{puzzle_of, source_of};
use loshu::{Error, Integer, Note, Puzzle};
use loshu_protocol::{Pasted, Source};
use std::collections::BTreeMap;

/// They are shown in one notice.
const MOST_NOTES: usize = 3;

/// Another program's puzzle in the language, if the text is one.
pub fn import(text: &str) -> Result<Option<Pasted>, Error> {
    let Some(program) = Puzzle::detect_source(text) else { return Ok(None) };
    let puzzle = Puzzle::import(program, text)?;
    let source = Source { text: puzzle.to_plain_text(), givens: BTreeMap::new() };
    Ok(Some(with_notes(source, puzzle.coded_notes())))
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
pub fn paste(text: &str, board: &str) -> Result<Pasted, Error> {
    let written = Puzzle::parse(text)?;
    let blank = without_givens(&written)?;
    let (pasted, notes) = blank.with_givens_and_notes(board)?;
    let values = pasted.given_values();
    let has_them_all =
        written.written_givens().all(|given| values.get(given.cell) == Some(&Some(given.value)));
    let rules = if has_them_all { &written } else { &blank };
    Ok(with_notes(source_of(rules, &pasted), &notes))
}

fn with_notes(source: Source, notes: &[Note]) -> Pasted {
    let notes = notes.iter().take(MOST_NOTES).map(|note| worded(|language| note.text(language))).collect();
    Pasted { source, notes }
}

pub fn without_givens(puzzle: &Puzzle) -> Result<Puzzle, Error> {
    puzzle.edit_givens(vec![None::<Integer>; puzzle.given_values().len()])
}
