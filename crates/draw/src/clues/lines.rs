//! Which lines can be followed by eye, beside each other.

use loshu_lang::{Clue, Figure, Style};
use loshu_model::CellId;
use std::collections::HashSet;

/// Whether a bulb or a circle shows where it starts.
pub fn has_head(line: &Clue) -> bool {
    matches!(line.kind.style, Style::Bulb | Style::Arrow)
}

/// Whether it visits no cell twice, except to close a loop.
pub(super) fn is_simple(line: &Clue) -> bool {
    let is_loop = line.cells.len() > 3 && line.cells.first() == line.cells.last();
    let cells = if is_loop { &line.cells[1..] } else { &line.cells[..] };
    cells.iter().collect::<HashSet<_>>().len() == cells.len()
}

/// Whether two lines that meet can be told apart. They may branch from one head, touch at an end, or cross.
pub(super) fn can_meet(figure: &Figure, a: &Clue, b: &Clue) -> bool {
    let mut stem = 0;
    if has_head(a) && a.kind.name == b.kind.name {
        stem = a.cells.iter().zip(&b.cells).take_while(|(own, other)| own == other).count();
        if stem == a.cells.len().min(b.cells.len()) {
            return false;
        }
    }
    for (in_a, cell) in a.cells.iter().enumerate().skip(stem) {
        let Some(in_b) = b.cells.iter().position(|other| other == cell) else { continue };
        let ways_of_a = beside(&a.cells, in_a);
        let ways_of_b = beside(&b.cells, in_b);
        if ways_of_a.iter().any(|way| ways_of_b.contains(way)) {
            return false;
        }
        let both_go_on = ways_of_a.len() == 2 && ways_of_b.len() == 2;
        let one_is_straight =
            is_straight(figure, *cell, &ways_of_a) || is_straight(figure, *cell, &ways_of_b);
        if both_go_on && a.kind.colour == b.kind.colour && band(a) == band(b) && !one_is_straight {
            return false;
        }
    }
    true
}

/// What it looks like away from its ends.
fn band(line: &Clue) -> Style {
    if line.kind.style == Style::Diamonds { Style::Circles } else { line.kind.style }
}

/// The cells before and after a place on a line.
fn beside(cells: &[CellId], at: usize) -> Vec<CellId> {
    cells[..at].last().into_iter().chain(cells.get(at + 1)).copied().collect()
}

fn is_straight(figure: &Figure, middle: CellId, ways: &[CellId]) -> bool {
    let &[before, after] = ways else { return false };
    let (row, column) = figure.spot_of(middle);
    let (row_before, column_before) = figure.spot_of(before);
    figure.spot_of(after) == (2 * row - row_before, 2 * column - column_before)
}
