//! What is pasted: another program's puzzle, or a board for some rules.

use crate::constants::controls;
use crate::convert::worded;
use crate::editing::without_givens;
use crate::source::source_of;
use loshu::{Error, Note, Puzzle};
use loshu_protocol::{Constant, Fitted, Pasted, Source};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// They are shown in one notice.
const MOST_NOTES: usize = 3;
/// The values that are tried for a constant that sizes the figure.
const SIZES: RangeInclusive<usize> = 2..=25;
const CROSSES: [char; 4] = ['x', 'X', 'ｘ', 'Ｘ'];
const DASHES: [char; 5] = ['-', '–', '—', '−', '－'];
/// The errors that blanks cause when they are written in one of those ways.
const BLANK_FAULTS: [&str; 4] = ["misplaced_hole", "bad_given", "no_givens", "text_among_givens"];

/// Another program's puzzle in the language, if the text is one. `titles` puts a title into the page's words.
pub fn import(text: &str, titles: &[(String, String)]) -> Result<Option<Pasted>, Error> {
    let Some(program) = Puzzle::detect_source(text) else { return Ok(None) };
    let imported = Puzzle::import(program, text)?;
    let mut text = imported.to_plain_text();
    if let Some((_, title)) = titles.iter().find(|(own, _)| imported.title() == Some(own)) {
        text = Puzzle::parse(&text)?.edit_title(title)?.text().to_owned();
    }
    Ok(Some(with_notes(Source { text, givens: BTreeMap::new() }, imported.coded_notes())))
}

/// A board as the givens of these rules, at another size if only that fits.
pub fn paste(text: &str, board: &str) -> Result<Fitted, Error> {
    let written = Puzzle::parse(text)?;
    fit(&written, board).or_else(|misfit| fit_resized(&written, board).ok_or(misfit))
}

fn fit_resized(written: &Puzzle, board: &str) -> Option<Fitted> {
    let blank = without_givens(written).ok()?;
    for constant in controls(&blank).into_iter().filter(|constant| constant.is_size && !constant.is_list) {
        for size in SIZES {
            let Ok(resized) = blank.edit_constant(&constant.name, size) else { continue };
            // Each cell takes a character, or at least a separator.
            if resized.given_values().len() > board.len() + 1 {
                break;
            }
            if let Ok(fitted) = fit(&resized, board) {
                let resized = Some(Constant { numbers: vec![size.to_string()], ..constant });
                return Some(Fitted { resized, ..fitted });
            }
        }
    }
    None
}

/// The text's own givens go, unless the board has them all.
fn fit(written: &Puzzle, board: &str) -> Result<Fitted, Error> {
    let blank = without_givens(written)?;
    let (filled, notes) = read_board(&blank, board)?;
    let values = filled.given_values();
    let has_them_all =
        written.written_givens().all(|given| values.get(given.cell) == Some(&Some(given.value)));
    let rules = if has_them_all { written } else { &blank };
    let pasted = with_notes(source_of(rules, &filled), &notes);
    Ok(Fitted { pasted, resized: None, clashes: !filled.clashes().is_empty() })
}

/// As the library reads it, or else with `x` or `-` for a blank, as newspapers and forums write them.
fn read_board(blank: &Puzzle, board: &str) -> Result<(Puzzle, Vec<Note>), Error> {
    let mut fault = match blank.with_givens_and_notes(board) {
        Ok(read) => return Ok(read),
        Err(fault) => fault,
    };
    // In column arithmetic they are signs.
    if Puzzle::parse(board).is_ok() {
        return Err(fault);
    }
    for respelled in respellings(blank, board).iter().filter(|&respelled| respelled != board) {
        match blank.with_givens_and_notes(respelled) {
            Ok(read) => return Ok(read),
            Err(later) if BLANK_FAULTS.contains(&fault.code()) => fault = later,
            Err(_) => {}
        }
    }
    Err(fault)
}

/// A dash may also be a hole, a minus sign or part of a border, so the boldest reading comes last.
fn respellings(blank: &Puzzle, board: &str) -> Vec<String> {
    let uncrossed = board.replace(CROSSES, "?");
    let has_negatives = blank.cell_ranges().flatten().any(|range| *range.start() < 0.into());
    if has_negatives {
        return vec![uncrossed];
    }
    let without_dashes = |is_row: fn(&str) -> bool| {
        let respell = |line: &str| if is_row(line) { line.replace(DASHES, "?") } else { line.to_owned() };
        uncrossed.split_inclusive('\n').map(respell).collect()
    };
    let in_numbered_rows = without_dashes(|line| line.contains(char::is_numeric));
    let in_all_rows = without_dashes(|line| !line.contains('+'));
    vec![uncrossed, in_numbered_rows, in_all_rows]
}

fn with_notes(source: Source, notes: &[Note]) -> Pasted {
    let notes = notes.iter().take(MOST_NOTES).map(|note| worded(|language| note.text(language))).collect();
    Pasted { source, notes }
}
