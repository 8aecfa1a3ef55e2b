//! The keys of f-puzzles that state rules.

use super::number;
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

pub fn add(square: &mut Square, key: &str, value: &Value) -> Read {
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
                    Some("ratio") => square.add_where_unmarked("not_double", &["white", "black"]),
                    Some("xv") => square.add_where_unmarked("neither", &["ten", "five"]),
                    _ => return Err(Fault::Lacking),
                }
            }
        }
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
    match key {
        "killercage" | "extraregion" => cage(square, entry),
        "thermometer" => along_lines(square, "thermo", entry),
        "renban" => along_lines(square, "renban", entry),
        // A whisper's usual gap depends on the size of the grid.
        "whispers" if square.side == 9 || label(entry)?.is_some() => along_lines(square, "whisper", entry),
        "palindrome" => along_lines(square, "palindrome", entry),
        "betweenline" => along_lines(square, "between", entry),
        "arrow" => arrow(square, entry),
        "difference" if label(entry)?.is_none_or(|gap| gap == 1) => on_edge(square, "white", entry),
        "ratio" if label(entry)?.is_none_or(|ratio| ratio == 2) => on_edge(square, "black", entry),
        "xv" => match entry["value"].as_str() {
            Some("X" | "x") => on_edge(square, "ten", entry),
            Some("V" | "v") => on_edge(square, "five", entry),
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
        // This only draws a line whose rule is stated under its own key.
        "line" if entry["isNewConstraint"] == true => Ok(()),
        _ => Err(Fault::Lacking),
    }
}

fn cage(square: &mut Square, entry: &Value) -> Read {
    let mut cells = cells(square, &entry["cells"])?;
    cells.sort_unstable();
    match label(entry)? {
        Some(sum) => square.add_labelled_clue("cage", cells, [sum]),
        None => square.add_clue("different", cells),
    }
    Ok(())
}

fn along_lines(square: &mut Square, kind: &'static str, entry: &Value) -> Read {
    // The only label that a line may have is a whisper's gap.
    let gap = label(entry)?;
    if gap.is_some() && kind != "whisper" {
        return Err(Fault::Lacking);
    }
    for line in items(&entry["lines"])? {
        square.add_labelled_clue(kind, cells(square, line)?, gap);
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

fn arrow(square: &mut Square, entry: &Value) -> Read {
    let [circle] = cells(square, &entry["cells"])?[..] else { return Err(Fault::Lacking) };
    for line in items(&entry["lines"])? {
        let cells = cells(square, line)?;
        if cells[0] != circle {
            return Err(Fault::Unreadable);
        }
        square.add_clue("arrow", cells);
    }
    Ok(())
}

fn on_edge(square: &mut Square, kind: &'static str, entry: &Value) -> Read {
    let [a, b] = cells(square, &entry["cells"])?[..] else { return Err(Fault::Unreadable) };
    square.add_clue(kind, vec![a.min(b), a.max(b)]);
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
