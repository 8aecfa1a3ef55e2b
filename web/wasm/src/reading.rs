//! What can be told of a puzzle with no search.

use crate::constants::{around_controls, controls};
use crate::convert::{picture, ranges, typeset, worded};
use crate::dealing::hand;
use crate::playing::{clashes, shaded_cells};
use crate::setback::Outcome;
use crate::shaping::layout;
use crate::source::with_typed_givens;
use loshu::{CellAddress, Integer, Puzzle};
use loshu_protocol::{Address, Cell, Example, Picture, Reading, Source, Worded};
use sha2::{Digest, Sha256};

const MOST_NOTES: usize = 20;

pub fn gallery() -> Outcome<Vec<Example>> {
    let mut examples = Vec::new();
    for example in loshu::Example::all() {
        let text = example.text();
        // The page waits for this, so a puzzle that can have no constant is not read.
        let around_constants = if text.contains("let ") {
            around_controls(&Puzzle::parse(text)?)
        } else {
            vec![text.to_owned()]
        };
        examples.push(Example { name: example.name().to_owned(), text: text.to_owned(), around_constants });
    }
    Ok(examples)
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
        constants: controls(&written),
        layout: if is_drawn { layout(&written) } else { None },
        has_clues: !puzzle.clue_kinds().is_empty(),
        clues: if is_drawn { crate::clues::stated(&written)? } else { Vec::new() },
        has_figure: puzzle.has_figure(),
        hand: hand(&written).iter().flatten().map(Integer::to_string).collect(),
        fingerprint: fingerprint(&puzzle),
        revised: puzzle.is_revised(),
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
    let offsets = offsets(written);
    let shaded = shaded_cells(written);

    let mut cells = Vec::new();
    for (cell, (name, address)) in written.cell_names().zip(written.cell_addresses()).enumerate() {
        cells.push(Cell {
            name: name.to_owned(),
            address: address_of(address),
            offset: offsets[cell],
            // Where there is a figure, the cells outside it take no givens.
            typable: stated.get(cell) == Some(&None),
            stated: stated.get(cell).and_then(Option::as_ref).map(Integer::to_string),
            values: ranges(&domains[cell]),
            labels: labels[cell].iter().map(|label| typeset(label)).collect(),
            shades: shaded.contains(&cell),
        });
    }
    cells
}

fn address_of(address: CellAddress) -> Address {
    match address {
        CellAddress::Grid { row, column } => Address::Grid { row, column },
        CellAddress::Numbered(number) => Address::Numbered { number },
        CellAddress::Box(number) => Address::Box { number },
        CellAddress::Sign(number) => Address::Sign { number },
        CellAddress::Bracketing(_) => Address::Bracketing,
        _ => Address::Named,
    }
}

/// Where each cell is written, if its name only counts those before it, so that an edit could rename it.
fn offsets(written: &Puzzle) -> Vec<Option<usize>> {
    let units = editor_units(written.text());
    let mut offsets = Vec::new();
    for (address, span) in written.cell_addresses().zip(written.cell_spans()) {
        let keeps_its_name = matches!(address, CellAddress::Grid { .. } | CellAddress::Named);
        offsets.push(span.filter(|_| !keeps_its_name).map(|span| units[span.start]));
    }
    offsets
}

/// For each byte of the text, and its end, how many of the editor's units come before its character.
fn editor_units(text: &str) -> Vec<usize> {
    let mut units = Vec::with_capacity(text.len() + 1);
    let mut so_far = 0;
    for (at, character) in text.char_indices() {
        units.resize(at + character.len_utf8(), so_far);
        if !text[at..].starts_with("\r\n") {
            so_far += character.len_utf16();
        }
    }
    units.push(so_far);
    units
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
