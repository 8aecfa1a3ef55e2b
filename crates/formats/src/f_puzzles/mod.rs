//! The JSON of f-puzzles, which SudokuPad plays too.

mod drawings;
mod link;
mod own_text;
mod rules;
mod writing;

pub use link::{MOST_LINK_BYTES, has_its_look, refuse_other_programs};
pub use writing::write;

use crate::square::{BoxSize, LARGEST_SIDE, Square, one_line};
use loshu_lang::{Error, Puzzle};
use loshu_messages::{quoted, say};
use rules::Fault;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// Keys that state no rule.
const PASSIVE: [&str; 9] = [
    "successMessage",
    "size",
    "title",
    "author",
    "grid",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
];
/// Keys that hold the setter's words.
const PROSE: [&str; 6] = ["ruleset", "rules", "description", "notes", "comment", "comments"];

type Json = Map<String, Value>;

pub fn read(text: &str) -> Result<Puzzle, Error> {
    let mut json = link::unpack(text)?;
    if let Some(puzzle) = own_text::read(&json) {
        return puzzle;
    }
    drawings::lift_metadata(&mut json);
    square(&json)?.into_puzzle()
}

fn square(json: &Json) -> Result<Square, Error> {
    let side = json.get("size").and_then(Value::as_u64).and_then(|side| usize::try_from(side).ok());
    let side = side.filter(|side| (1..=LARGEST_SIDE).contains(side)).ok_or_else(|| unreadable("size"))?;
    let mut square = Square::new(side, title(json));
    grid(&mut square, json.get("grid")).ok_or_else(|| unreadable("grid"))?;
    square.solution = json.get("solution").and_then(solution).filter(|values| values.len() == side * side);

    let mut lacking = Vec::new();
    for (key, value) in json {
        if PASSIVE.contains(&key.as_str()) || drawings::KEYS.contains(&key.as_str()) || is_empty(value) {
            continue;
        }
        if PROSE.contains(&key.as_str()) {
            square.prose.extend(paragraphs(value).ok_or_else(|| unreadable(key))?);
            continue;
        }
        match rules::add(&mut square, json, key) {
            Ok(()) => {}
            Err(Fault::Lacking) => lacking.push(quoted(key)),
            Err(Fault::Unreadable) => return Err(unreadable(key)),
        }
    }
    if !lacking.is_empty() {
        return Err(
            Error::new(say::rules_not_supported(lacking.join(", "))).with_hint(say::add_rules_by_hand())
        );
    }
    square.warnings = drawings::review(json)?;
    Ok(square)
}

fn unreadable(key: &str) -> Error {
    Error::new(say::bad_f_puzzles_part(quoted(key))).with_hint(say::f_puzzles_syntax())
}

/// A list of numbers, or a string of them. One with blanks is none.
fn solution(value: &Value) -> Option<Vec<i64>> {
    let values: Option<Vec<i64>> = match value.as_str() {
        Some(text) if text.contains(',') => text.split(',').map(|it| it.trim().parse().ok()).collect(),
        Some(text) => text.chars().map(|digit| digit.to_digit(10).map(i64::from)).collect(),
        None => value.as_array()?.iter().map(number).collect(),
    };
    values.filter(|values| !values.contains(&0))
}

fn is_empty(value: &Value) -> bool {
    matches!(value, Value::Null | Value::Bool(false)) || value.as_array().is_some_and(Vec::is_empty)
}

/// A string, or a list of them.
fn paragraphs(value: &Value) -> Option<Vec<String>> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().map(|item| item.as_str().map(str::to_owned)).collect()
}

fn title(json: &Json) -> String {
    let words = |key: &str| one_line(json.get(key).and_then(Value::as_str).unwrap_or_default());
    let mut title = words("title");
    // After the word `title`, a sign could start a rule.
    if !title.starts_with(char::is_alphanumeric) {
        title = format!("Sudoku {title}").trim_end().to_owned();
    }
    let author = words("author");
    if author.is_empty() { title } else { format!("{title}, by {author}") }
}

/// The givens, and the regions. A cell without a `region` is in its usual box, and one with `null` in none.
fn grid(square: &mut Square, rows: Option<&Value>) -> Option<()> {
    let side = square.side;
    let boxes = BoxSize::usual(side);

    let mut regions = BTreeMap::<u64, Vec<usize>>::new();
    let mut are_usual = true;
    for (row, entries) in rows?.as_array().filter(|rows| rows.len() == side)?.iter().enumerate() {
        let entries = entries.as_array().filter(|entries| entries.len() == side)?;
        for (column, entry) in entries.iter().enumerate() {
            let cell = row * side + column;
            let usual = boxes.number_at(row, column) as u64;
            let region = entry.get("region").map_or(Some(usual), |region| number(region)?.try_into().ok());
            are_usual &= region == Some(usual);
            if let Some(region) = region {
                regions.entry(region).or_default().push(cell);
            }
            if entry["given"] == true {
                square.give(cell, number(&entry["value"])?);
            }
            if let Some(marks) = entry["givenPencilMarks"].as_array().filter(|marks| !marks.is_empty()) {
                let marks: Vec<_> =
                    marks.iter().map(|mark| Some(number(mark)?.to_string())).collect::<Option<_>>()?;
                square.after.push(format!("r{}c{} in [{}]", row + 1, column + 1, marks.join(", ")));
            }
        }
    }

    if !are_usual {
        for cells in regions.into_values() {
            square.add_clue("region", cells);
        }
    } else if boxes.height > 1 {
        square.boxes = Some(boxes);
    }
    Some(())
}

fn number(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())
}
