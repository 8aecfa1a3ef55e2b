//! Drawings and colours. They state no rule themselves, but may show one that only the setter's words state.

use super::rules::ADDED_LINES;
use super::{Json, is_empty};
use crate::square::one_line;
use loshu_lang::Error;
use loshu_messages::{Message, say};
use serde_json::Value;

pub const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// User scripts put one of these on each drawing that they make for a rule.
const TAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "isLLConstraint"];
/// The keys besides lines that user scripts add and draw.
const ADDED_MARKS: [&str; 5] = ["xsum", "skyscraper", "rowindexer", "columnindexer", "boxindexer"];
/// What SudokuPad takes from a cage whose label is `NAME: …`, each with the key that means the same.
const METADATA: [(&str, &str); 7] = [
    ("title", "title"),
    ("author", "author"),
    ("rules", "rules"),
    ("solution", "solution"),
    ("msgcorrect", "successMessage"),
    ("msgincorrect", "successMessage"),
    ("customstyle", "successMessage"),
];
const MOST_NAMED: usize = 8;

/// Turns the cages that only hold metadata into keys.
pub fn lift_metadata(json: &mut Json) {
    let Some(Value::Array(cages)) = json.get("cage").cloned() else { return };
    let mut drawn = Vec::new();
    for cage in cages {
        let Some((key, text)) = metadata(&cage) else {
            drawn.push(cage);
            continue;
        };
        match json.get_mut(key) {
            Some(Value::String(earlier)) if key == "rules" => *earlier += &format!("\n{text}"),
            Some(_) => {}
            None => {
                json.insert(key.into(), text.into());
            }
        }
    }
    json.insert("cage".into(), drawn.into());
}

fn metadata(cage: &Value) -> Option<(&'static str, &str)> {
    let (name, text) = cage["value"].as_str()?.split_once(':')?;
    let (_, key) = METADATA.iter().find(|(known, _)| *known == name)?;
    Some((key, text.trim()))
}

/// What a drawing is to the rules that were read.
enum Standing {
    Belongs,
    /// It lies where such a rule's drawing would, but may mean more.
    Likely,
    Stray,
}

/// What to say of those that were skipped. It is an error if one lies on no rule.
pub fn review(json: &Json) -> Result<Vec<Message>, Error> {
    let mut likely = Vec::new();
    let mut stray = Vec::new();
    for key in KEYS {
        for drawing in entries(json, key) {
            let cells = cells_of(drawing);
            let name = format!("`{key}` {}", one_line(cells.first().unwrap_or(&"")));
            let standing =
                if key == "line" { of_line(json, drawing) } else { of_mark(json, drawing, &cells) };
            match standing {
                Standing::Belongs => {}
                Standing::Likely => likely.push(name),
                Standing::Stray => stray.push(name),
            }
        }
    }
    if !stray.is_empty() {
        return Err(Error::new(say::drawings_not_read(some_of(&stray))).with_hint(say::add_rules_by_hand()));
    }

    let mut warnings = Vec::new();
    if !likely.is_empty() {
        warnings.push(say::drawings_skipped(some_of(&likely)));
    }
    let coloured = coloured_cells(json);
    if !coloured.is_empty() {
        warnings.push(say::colours_not_read(coloured.join(", ")));
    }
    Ok(warnings)
}

fn of_line(json: &Json, drawing: &Value) -> Standing {
    let lines = list(&drawing["lines"]);
    let has_rule = |line: &Value| {
        ADDED_LINES.iter().flat_map(|(key, _)| entries(json, key)).any(|rule| runs_along(rule, line))
    };
    if lines.is_empty() || !lines.iter().all(has_rule) {
        return Standing::Stray;
    }
    // A second colour on a line may be a second rule.
    let is_rival = |other: &Value| {
        other["outlineC"] != drawing["outlineC"] && lines.iter().any(|line| runs_along(other, line))
    };
    if is_tagged(drawing) || !entries(json, "line").iter().any(is_rival) {
        Standing::Belongs
    } else {
        Standing::Likely
    }
}

fn of_mark(json: &Json, drawing: &Value, cells: &[&str]) -> Standing {
    let mut marked: Vec<&str> =
        ADDED_MARKS.iter().flat_map(|key| entries(json, key)).flat_map(cells_of).collect();
    let lines: Vec<&str> = ADDED_LINES.iter().map(|(key, _)| *key).collect();
    for key in if is_tagged(drawing) { &lines[..] } else { &["lockout", "doublearrow"] } {
        for line in entries(json, key).iter().flat_map(|rule| list(&rule["lines"])).map(list) {
            marked.extend(line.first().into_iter().chain(line.last()).filter_map(Value::as_str));
        }
    }
    if is_tagged(drawing) && cells.iter().all(|cell| marked.contains(cell)) {
        return Standing::Belongs;
    }
    marked.extend(["odd", "even"].iter().flat_map(|key| entries(json, key)).flat_map(cells_of));
    match cells {
        [cell] if marked.contains(cell) => Standing::Likely,
        _ => Standing::Stray,
    }
}

fn is_tagged(drawing: &Value) -> bool {
    TAGS.iter().any(|tag| !is_empty(&drawing[tag]))
}

/// Whether one of the entry's lines is this one, from either end.
fn runs_along(entry: &Value, line: &Value) -> bool {
    list(&entry["lines"]).iter().any(|own| own == line || list(own).iter().rev().eq(list(line)))
}

fn coloured_cells(json: &Json) -> Vec<String> {
    let is_colour = |value: &Value| {
        !is_empty(value)
            && value != ""
            && !value.as_str().is_some_and(|it| it.eq_ignore_ascii_case("#ffffff"))
    };
    let mut names = Vec::new();
    for (row, cells) in (1..).zip(entries(json, "grid")) {
        for (column, cell) in (1..).zip(list(cells)) {
            if ["c", "cArray", "highlight"].iter().any(|key| is_colour(&cell[key])) {
                names.push(format!("r{row}c{column}"));
            }
        }
    }
    names
}

fn some_of(names: &[String]) -> String {
    let more = if names.len() > MOST_NAMED { ", …" } else { "" };
    names[..names.len().min(MOST_NAMED)].join(", ") + more
}

fn cells_of(entry: &Value) -> Vec<&str> {
    let on_lines = list(&entry["lines"]).iter().flat_map(list);
    list(&entry["cells"]).iter().chain([&entry["cell"]]).chain(on_lines).filter_map(Value::as_str).collect()
}

fn entries<'a>(json: &'a Json, key: &str) -> &'a [Value] {
    json.get(key).map_or(&[], list)
}

/// A lone value is a list of one.
fn list(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        _ if is_empty(value) => &[],
        _ => std::slice::from_ref(value),
    }
}
