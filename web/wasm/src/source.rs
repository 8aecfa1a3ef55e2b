//! Between a puzzle and its source: a text, and the givens that were typed into its figure.

use loshu::{Error, Integer, Puzzle};
use loshu_protocol::Source;
use std::collections::BTreeMap;

pub fn puzzle_of(source: &Source) -> Result<Puzzle, Error> {
    with_typed_givens(&Puzzle::parse(&source.text)?, source)
}

/// `written` is the source's text alone. Only what the figure can show counts: a number for a cell that
/// is gone, or that the text now gives, is left out.
pub fn with_typed_givens(written: &Puzzle, source: &Source) -> Result<Puzzle, Error> {
    let mut values: Vec<Option<Integer>> = Vec::new();
    for (name, stated) in written.cell_names().zip(written.given_values()) {
        match source.givens.get(name) {
            Some(typed) if stated.is_none() => values.push(Some(typed.parse()?)),
            _ => values.push(None),
        }
    }
    written.with_given_values(values)
}

/// The text of `written`, with those of the puzzle's givens that it does not state.
pub fn source_of(written: &Puzzle, puzzle: &Puzzle) -> Source {
    let mut givens: BTreeMap<String, String> = BTreeMap::new();
    for (name, value) in puzzle.cell_names().zip(puzzle.given_values()) {
        if let Some(value) = value {
            givens.insert(name.to_owned(), value.to_string());
        }
    }
    let names: Vec<&str> = written.cell_names().collect();
    for given in written.written_givens() {
        givens.remove(names[given.cell]);
    }
    Source { text: written.text().to_owned(), givens }
}
