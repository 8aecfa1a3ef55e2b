//! The JSON of f-puzzles, which its links hold compressed with lz-string.

mod rules;

use crate::square::{BoxSize, LARGEST_SIDE, Square, one_line};
use loshu_lang::Error;
use loshu_messages::{quoted, say};
use percent_encoding::percent_decode_str;
use rules::Fault;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// Keys that state no rule.
const PASSIVE: [&str; 8] = [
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

/// Whether the text looks like a link or the JSON.
pub fn has_its_look(text: &str) -> bool {
    if let Some(inside) = text.strip_prefix('{') {
        return inside.trim_start().starts_with('"') && inside.contains("\"grid\"");
    }
    // A `+` in a link may have become a space.
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let is_link = ["f-puzzles.com?", "f-puzzles.com/?", "fpuz"].iter().any(|part| first_word.contains(part));
    is_link && !text.contains('\n')
}

pub fn read(text: &str) -> Result<Square, Error> {
    let json =
        json(text).ok_or_else(|| Error::new(say::not_f_puzzles()).with_hint(say::f_puzzles_syntax()))?;
    let side = json.get("size").and_then(Value::as_u64).and_then(|side| usize::try_from(side).ok());
    let side = side.filter(|side| (1..=LARGEST_SIDE).contains(side)).ok_or_else(|| unreadable("size"))?;
    let mut square = Square::new(side, title(&json));
    grid(&mut square, json.get("grid")).ok_or_else(|| unreadable("grid"))?;

    let mut lacking = Vec::new();
    for (key, value) in &json {
        if PASSIVE.contains(&key.as_str()) || is_empty(value) {
            continue;
        }
        if PROSE.contains(&key.as_str()) {
            square.prose.extend(paragraphs(value).ok_or_else(|| unreadable(key))?);
            continue;
        }
        match rules::add(&mut square, key, value) {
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
    Ok(square)
}

fn unreadable(key: &str) -> Error {
    Error::new(say::bad_f_puzzles_part(quoted(key))).with_hint(say::f_puzzles_syntax())
}

fn json(text: &str) -> Option<Json> {
    if text.starts_with('{') {
        return serde_json::from_str(text).ok();
    }
    let after_start = ["load=", "fpuzzles", "fpuz"].iter().find_map(|start| text.split_once(start));
    let escaped = after_start.map_or(text, |(_, rest)| rest).split(['&', '#']).next()?;
    let base64 = percent_decode_str(escaped).decode_utf8().ok()?.replace(' ', "+");
    let decompressed = String::from_utf16(&lz_str::decompress_from_base64(&base64)?).ok()?;
    serde_json::from_str(&decompressed).ok()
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
    let height = (1..=side.isqrt()).rev().find(|height| side.is_multiple_of(*height))?;
    let width = side / height;

    let mut regions = BTreeMap::<u64, Vec<usize>>::new();
    let mut are_usual = true;
    for (row, entries) in rows?.as_array().filter(|rows| rows.len() == side)?.iter().enumerate() {
        let entries = entries.as_array().filter(|entries| entries.len() == side)?;
        for (column, entry) in entries.iter().enumerate() {
            let cell = row * side + column;
            let usual = (row / height * height + column / width) as u64;
            let region = entry.get("region").map_or(Some(usual), Value::as_u64);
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
    } else if height > 1 {
        square.boxes = Some(BoxSize { height, width });
    }
    Some(())
}

fn number(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())
}
