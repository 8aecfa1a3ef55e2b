//! What can be told of a puzzle with no search.

use crate::convert::{picture, ranges, worded};
use crate::playing::clashes;
use crate::setback::Outcome;
use crate::source::with_typed_givens;
use loshu::{Integer, Puzzle};
use loshu_protocol::{Cell, Example, Picture, Reading, Source, Worded};
use sha2::{Digest, Sha256};

const MOST_NOTES: usize = 20;

pub fn gallery() -> Vec<Example> {
    let describe =
        |example: loshu::Example| Example { name: example.name().into(), text: example.text().into() };
    loshu::Example::all().map(describe).collect()
}

pub fn read(source: &Source) -> Outcome<Reading> {
    let written = Puzzle::parse(&source.text)?;
    let puzzle = with_typed_givens(&written, source)?;
    let picture = picture(&puzzle, || puzzle.to_svg());
    let is_drawn = matches!(picture, Picture(Some(_)));
    let conventions_in = |language| puzzle.conventions_in(language).unwrap_or_default();
    Ok(Reading {
        title: puzzle.title().map(str::to_owned),
        notes: notes(&puzzle),
        conventions: puzzle.conventions().map(|_| worded(conventions_in)),
        cells: if is_drawn { cells(&written) } else { Vec::new() },
        clashes: if is_drawn { clashes(&puzzle) } else { Vec::new() },
        constants: puzzle.parameters().map(|(name, _)| name.to_owned()).collect(),
        has_clues: !puzzle.clue_kinds().is_empty(),
        fingerprint: fingerprint(&puzzle),
        revised: false,
        picture,
    })
}

fn notes(puzzle: &Puzzle) -> Vec<Worded> {
    let on_no_solution = puzzle.note_on_no_solution();
    let notes = puzzle.coded_notes().iter().take(MOST_NOTES).chain(&on_no_solution);
    notes.map(|note| worded(|language| note.text(language))).collect()
}

fn cells(written: &Puzzle) -> Vec<Cell> {
    let stated = written.given_values();
    let domains: Vec<_> = written.cell_ranges().collect();
    let labels: Vec<_> = written.value_labels().collect();
    let typeset = |label: &String| label.replace('-', "−").replace("join", "⌒");

    let mut cells = Vec::new();
    for (cell, name) in written.cell_names().enumerate() {
        cells.push(Cell {
            name: name.to_owned(),
            offset: None,
            // Where there is a figure, the cells outside it take no givens.
            typable: stated.get(cell) == Some(&None),
            stated: stated.get(cell).and_then(Option::as_ref).map(Integer::to_string),
            values: ranges(&domains[cell]),
            labels: labels[cell].iter().map(typeset).collect(),
        });
    }
    cells
}

/// The same for puzzles that differ only in title, comments and spacing.
fn fingerprint(puzzle: &Puzzle) -> String {
    let mut hash = Sha256::new();
    let plain = puzzle.to_plain_text();
    let title = puzzle.title().map(|title| format!("title {title}"));
    for line in plain.lines().filter(|&line| !line.starts_with('#') && Some(line) != title.as_deref()) {
        hash.update(format!("{line}\n"));
    }
    for given in puzzle.given_values() {
        hash.update(given.map_or(",".into(), |value| format!("{value},")));
    }
    format!("{:x}", hash.finalize())
}
