//! A figure of one's own on a page of characters: as it was typed, with room made for values and strokes.

use super::layout::Mark;
use loshu_lang::{Curve, Figure};
use loshu_model::CellId;
use std::collections::{BTreeMap, HashSet};

/// A stroke that goes more columns than this to a line is dotted.
const FLATTEST_SLASH: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Position {
    line: usize,
    column: usize,
}

pub(super) fn marks(figure: &Figure, width: usize) -> Vec<Mark> {
    let steps: Vec<(CellId, CellId)> = figure.curves.iter().flat_map(Curve::steps).collect();
    let positions = spread_out(figure, &steps, width);

    let mut strokes = BTreeMap::new();
    for (a, b) in steps {
        let ends = [positions[a.index()], positions[b.index()]];
        let (symbol, course) = stroke(ends[0].min(ends[1]), ends[0].max(ends[1]));
        for Position { line, column } in course {
            let drawn = strokes.entry(Position { line, column: column + width / 2 }).or_insert(symbol);
            *drawn = crossing(*drawn, symbol);
        }
    }

    let mut marks = Vec::new();
    let mut taken = HashSet::new();
    for (cell, &Position { line, column }) in positions.iter().enumerate() {
        marks.push(Mark::cell(line, column, cell, width));
        taken.extend((column.saturating_sub(1)..=column + width).map(|column| Position { line, column }));
    }
    for (position, symbol) in strokes.into_iter().filter(|(position, _)| !taken.contains(position)) {
        marks.push(Mark::text(position.line, position.column, symbol.into()));
    }
    marks
}

/// Where the cells go: as they were typed, but stretched until values and strokes fit between them.
fn spread_out(figure: &Figure, steps: &[(CellId, CellId)], width: usize) -> Vec<Position> {
    // Columns count half characters here.
    let typed = |cell: CellId| {
        let (line, column) = figure.spot(cell);
        Position { line, column }
    };
    let positions: Vec<Position> = (0..figure.places.len() as u32).map(CellId).map(typed).collect();
    let is_cramped = steps.iter().any(|&(a, b)| typed(a).line.abs_diff(typed(b).line) == 1);
    let down = if is_cramped { 2 } else { 1 };

    let needed = 2 * (width + if steps.is_empty() { 1 } else { 3 });
    let mut across = down;
    for [left, right] in positions.array_windows().filter(|[left, right]| left.line == right.line) {
        let room = right.column.abs_diff(left.column).max(1);
        across = across.max(needed.div_ceil(room));
    }
    positions.iter().map(|it| Position { line: it.line * down, column: it.column * across / 2 }).collect()
}

/// The symbol of a stroke between two places, and where it goes. The first place is higher or to the left.
fn stroke(from: Position, to: Position) -> (char, Vec<Position>) {
    let down = to.line - from.line;
    let across = from.column.abs_diff(to.column);
    let is_rightwards = from.column < to.column;
    let symbol = match down {
        0 => return ('-', (from.column..to.column).map(|column| Position { column, ..from }).collect()),
        _ if 2 * across < down => '|',
        _ if across > FLATTEST_SLASH * down => '.',
        _ if is_rightwards => '\\',
        _ => '/',
    };
    let position = |step: usize| {
        let gone = (2 * across * step + down) / (2 * down);
        let column = if is_rightwards { from.column + gone } else { from.column - gone };
        Position { line: from.line + step, column }
    };
    (symbol, (1..down).map(position).collect())
}

/// What stands where two strokes meet.
fn crossing(old: char, new: char) -> char {
    match (old, new) {
        ('/', '\\') | ('\\', '/') => 'X',
        _ if old == new || new == '.' => old,
        ('.', _) => new,
        _ => '+',
    }
}
