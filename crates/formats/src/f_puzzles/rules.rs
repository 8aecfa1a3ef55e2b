//! The keys of f-puzzles that state rules.

use super::{Json, number};
use crate::square::{BoxSize, Place, Square, Step};
use serde_json::Value;
use std::collections::BTreeSet;

/// Why a key was not taken in.
pub enum Fault {
    Unreadable,
    /// loshu has no such rule.
    Lacking,
}

type Read<T = ()> = Result<T, Fault>;

/// The keys for lines that user scripts add, each with its kind. The format has no drawing for them.
pub const ADDED_LINES: [(&str, &str); 9] = [
    ("renban", "renban"),
    ("whispers", "whisper"),
    ("lockout", "lockout"),
    ("regionsumline", "region_sum"),
    ("entropicline", "entropic"),
    ("modularline", "modular"),
    ("zipperline", "zipper"),
    ("nabner", "nabner"),
    ("doublearrow", "double_arrow"),
];
/// The format's own keys for lines.
pub const OWN_LINES: [(&str, &str); 3] =
    [("thermometer", "thermo"), ("palindrome", "palindrome"), ("betweenline", "between")];

pub fn add(square: &mut Square, json: &Json, key: &str) -> Read {
    let value = &json[key];
    let side = square.side;
    match key {
        "diagonal-" => square.before.push(format!("distinct([board[i, i] for i in 1..{side}])")),
        "diagonal+" => {
            square.before.push(format!("distinct([board[i, {} - i] for i in 1..{side}])", side + 1));
        }
        "antiknight" => square.before.push("for a, b in knight: a != b".into()),
        "antiking" => square.before.push("for a, b in touching: a != b".into()),
        "disjointgroups" => {
            let BoxSize { height, width } = square.boxes.ok_or(Fault::Lacking)?;
            let group = format!("[box[i] for box in boxes({height}, {width})]");
            square.before.push(format!("for i in 1..{side}: distinct({group})"));
        }
        "nonconsecutive" => square.add_where_unmarked("apart", &["white", "black"]),
        "negative" => {
            for kind in items(value)? {
                match kind.as_str() {
                    Some("ratio") => no_other_ratios(square, json)?,
                    Some("xv") => square.add_where_unmarked("neither", &["ten", "five"]),
                    _ => return Err(Fault::Lacking),
                }
            }
        }
        "boxindexer" => box_indexers(square, value)?,
        "maximum" => extremes(square, value, |own, other| vec![own, other])?,
        "minimum" => extremes(square, value, |own, other| vec![other, own])?,
        _ => {
            for entry in value.as_array().ok_or(Fault::Lacking)? {
                clue(square, key, entry)?;
            }
        }
    }
    Ok(())
}

/// Neighbours without a dot are in none of the ratios that the dots have.
fn no_other_ratios(square: &mut Square, json: &Json) -> Read {
    let mut ratios = BTreeSet::new();
    for dot in json.get("ratio").and_then(Value::as_array).into_iter().flatten() {
        ratios.insert(label(dot)?.unwrap_or(2));
    }
    if ratios.is_empty() || ratios.remove(&2) {
        square.add_where_unmarked("not_double", &["white", "black"]);
    }
    for ratio in ratios {
        square
            .after
            .push(format!("for a, b in unmarked(white, black): a != {ratio} * b and b != {ratio} * a"));
    }
    Ok(())
}

/// The kind is defined here, since it depends on the size of the boxes.
fn box_indexers(square: &mut Square, entries: &Value) -> Read {
    let BoxSize { height, width } = square.boxes.ok_or(Fault::Lacking)?;
    square.before.push(format!(
        r#"clue box_indexer(cell) as cell:
  all([
    boxes({height}, {width})[(r div {height}) * {height} + c div {width} + 1][cell]
      = (r mod {height}) * {width} + c mod {width} + 1
    for r, c in [[len(ray(cell, -1, 0)), len(ray(cell, 0, -1))]]
  ])
  label "B"
  called "indexer", "位置格"
  says "Count the cells of a box in reading order. A cell marked B tells at which place in its box the number of its own place stands."
  says "宫里的格子按阅读顺序编号。标有 B 的格子里的数，表示它自己的编号填在这一宫的第几格。""#
    ));
    for entry in items(entries)? {
        in_each_cell(square, "box_indexer", entry)?;
    }
    Ok(())
}

/// Each such cell is compared with its neighbours that are not marked alike. `order` puts the greater first.
fn extremes(square: &mut Square, entries: &Value, order: fn(usize, usize) -> Vec<usize>) -> Read {
    let marked: BTreeSet<usize> =
        items(entries)?.iter().map(|entry| cell(square, &entry["cell"])).collect::<Read<_>>()?;
    for &own in &marked {
        for step in [Step::UP, Step::LEFT, Step::RIGHT, Step::DOWN] {
            if let Some(other) = square.neighbour(own, step)
                && !marked.contains(&other)
            {
                square.add_clue("greater", order(own, other));
            }
        }
    }
    Ok(())
}

fn clue(square: &mut Square, key: &str, entry: &Value) -> Read {
    if let Some((_, kind)) = OWN_LINES.iter().chain(&ADDED_LINES).find(|(name, _)| *name == key) {
        return along_lines(square, kind, entry);
    }
    match key {
        "killercage" | "extraregion" => cage(square, entry),
        "arrow" => arrow(square, entry),
        "difference" => on_edge(square, "white", label(entry)?, entry),
        "ratio" => on_edge(square, "black", label(entry)?, entry),
        "columnindexer" => in_each_cell(square, "indexer", entry),
        "rowindexer" => in_each_cell(square, "row_indexer", entry),
        "xv" => match entry["value"].as_str() {
            Some("X" | "x") => on_edge(square, "ten", None, entry),
            Some("V" | "v") => on_edge(square, "five", None, entry),
            _ => Err(Fault::Unreadable),
        },
        "quadruple" => quadruple(square, entry),
        "clone" => clone(square, entry),
        "odd" => in_cell(square, "odd", entry),
        "even" => in_cell(square, "even", entry),
        "sandwichsum" => outside(square, "sandwich", inwards(square, entry)?, entry),
        "xsum" => outside(square, "xsum", inwards(square, entry)?, entry),
        "skyscraper" => outside(square, "skyscraper", inwards(square, entry)?, entry),
        "littlekillersum" => outside(square, "little_killer", slant(entry)?, entry),
        _ => Err(Fault::Lacking),
    }
}

fn cage(square: &mut Square, entry: &Value) -> Read {
    let mut cells = cells(square, &entry["cells"])?;
    cells.sort_unstable();
    match label(entry)? {
        Some(sum) if sum != 0 => square.add_labelled_clue("cage", cells, [sum]),
        _ => square.add_clue("different", cells),
    }
    Ok(())
}

fn along_lines(square: &mut Square, kind: &'static str, entry: &Value) -> Read {
    let side = square.side as i64;
    let constant = match (kind, label(entry)?) {
        ("whisper", gap) => gap.or(Some((side + 1) / 2)),
        ("lockout", gap) => gap.or(Some(side / 2)),
        ("entropic", None) if side % 3 == 0 => Some(side / 3),
        ("entropic", _) | (_, Some(_)) => return Err(Fault::Lacking),
        (_, None) => None,
    };
    for line in items(&entry["lines"])? {
        square.add_labelled_clue(kind, cells(square, line)?, constant);
    }
    Ok(())
}

fn quadruple(square: &mut Square, entry: &Value) -> Read {
    let numbers: Option<Vec<i64>> = items(&entry["values"])?.iter().map(number).collect();
    square.add_labelled_clue("quadruple", cells(square, &entry["cells"])?, numbers.ok_or(Fault::Unreadable)?);
    Ok(())
}

fn clone(square: &mut Square, entry: &Value) -> Read {
    let first = cells(square, &entry["cells"])?;
    let second = cells(square, &entry["cloneCells"])?;
    if first.len() != second.len() {
        return Err(Fault::Unreadable);
    }
    square.add_clue("clone", [first, second].concat());
    Ok(())
}

/// The cells of its circle are the digits of the sum, in reading order.
fn arrow(square: &mut Square, entry: &Value) -> Read {
    let mut circle = cells(square, &entry["cells"])?;
    circle.sort_unstable();
    for line in items(&entry["lines"])? {
        let line = cells(square, line)?;
        if !circle.contains(&line[0]) {
            return Err(Fault::Unreadable);
        }
        match circle.len() {
            1 => square.add_clue("arrow", line),
            digits @ (2 | 3) if square.side <= 9 => {
                square.add_labelled_clue("long_arrow", [&circle, &line[1..]].concat(), [digits as i64]);
            }
            _ => return Err(Fault::Lacking),
        }
    }
    Ok(())
}

fn on_edge(square: &mut Square, kind: &'static str, constant: Option<i64>, entry: &Value) -> Read {
    let [a, b] = cells(square, &entry["cells"])?[..] else { return Err(Fault::Unreadable) };
    square.add_labelled_clue(kind, vec![a.min(b), a.max(b)], constant);
    Ok(())
}

fn in_each_cell(square: &mut Square, kind: &'static str, entry: &Value) -> Read {
    for cell in cells(square, &entry["cells"])? {
        square.add_clue(kind, vec![cell]);
    }
    Ok(())
}

fn in_cell(square: &mut Square, kind: &'static str, entry: &Value) -> Read {
    square.add_clue(kind, vec![cell(square, &entry["cell"])?]);
    Ok(())
}

/// A label beside the grid, for the cells that follow it. One that is left empty says nothing.
fn outside(square: &mut Square, kind: &'static str, step: Step, entry: &Value) -> Read {
    let from = place(&entry["cell"])?;
    if square.cell_at(from).is_some() {
        return Err(Fault::Unreadable);
    }
    let cells = square.ray(from, step);
    if cells.is_empty() {
        return Err(Fault::Unreadable);
    }
    if let Some(label) = label(entry)? {
        square.add_labelled_clue(kind, cells, [label]);
    }
    Ok(())
}

/// The way from an entry's place beside the grid into the grid.
fn inwards(square: &Square, entry: &Value) -> Read<Step> {
    let Place { row, column } = place(&entry["cell"])?;
    let towards_grid = |line: i64| match line {
        ..0 => 1,
        _ if line >= square.side as i64 => -1,
        _ => 0,
    };
    Ok(Step { down: towards_grid(row), right: towards_grid(column) })
}

fn slant(entry: &Value) -> Read<Step> {
    match entry["direction"].as_str() {
        Some("UL") => Ok(Step { down: -1, right: -1 }),
        Some("UR") => Ok(Step { down: -1, right: 1 }),
        Some("DL") => Ok(Step { down: 1, right: -1 }),
        Some("DR") => Ok(Step { down: 1, right: 1 }),
        _ => Err(Fault::Unreadable),
    }
}

/// An entry's `value`, if it has one.
fn label(entry: &Value) -> Read<Option<i64>> {
    let value = &entry["value"];
    if value.is_null() || value == "" { Ok(None) } else { number(value).map(Some).ok_or(Fault::Lacking) }
}

/// The place that is called `R1C2`.
fn place(name: &Value) -> Read<Place> {
    let (row, column) =
        name.as_str().and_then(|name| name.strip_prefix('R')?.split_once('C')).ok_or(Fault::Unreadable)?;
    let from_zero =
        |line: &str| line.parse::<u8>().map(|line| i64::from(line) - 1).map_err(|_| Fault::Unreadable);
    Ok(Place { row: from_zero(row)?, column: from_zero(column)? })
}

fn cell(square: &Square, name: &Value) -> Read<usize> {
    square.cell_at(place(name)?).ok_or(Fault::Unreadable)
}

fn cells(square: &Square, names: &Value) -> Read<Vec<usize>> {
    items(names)?.iter().map(|name| cell(square, name)).collect()
}

fn items(list: &Value) -> Read<&Vec<Value>> {
    list.as_array().filter(|items| !items.is_empty()).ok_or(Fault::Unreadable)
}
