//! What a drawing needs to know of a puzzle's cells: what they are called, and where they are seen.

use loshu_lang::{CellKind, Piece, Puzzle};
use loshu_model::{Cell, CellId, Rule};
use std::collections::HashSet;

pub fn shown_cells(puzzle: &Puzzle) -> &[Cell] {
    &puzzle.model.cells[..puzzle.model.shown()]
}

/// How many cells are in the figure. They come first.
pub fn in_figure(puzzle: &Puzzle) -> usize {
    puzzle.figure.as_ref().map_or(0, |figure| figure.places.len())
}

pub fn shown_ids(puzzle: &Puzzle) -> impl Iterator<Item = CellId> {
    (0..puzzle.model.shown() as u32).map(CellId)
}

/// Whether it holds a number, and not a sign or a bracketing.
pub fn is_number(puzzle: &Puzzle, cell: CellId) -> bool {
    puzzle.cell_kind(cell) == CellKind::Number
}

pub fn is_box(cell: &Cell) -> bool {
    cell.name.starts_with('□')
}

/// Whether it is a cell of the figure that is known only by its place.
pub fn is_place(cell: &Cell) -> bool {
    cell.name.starts_with("board[")
}

/// Whether the user gave the cell its name.
pub fn is_named(cell: &Cell) -> bool {
    !is_place(cell) && !is_box(cell)
}

/// The cells in the puzzle's long divisions.
pub fn divided_cells(puzzle: &Puzzle) -> impl Iterator<Item = CellId> {
    puzzle.divisions.iter().flat_map(|division| division.numbers.iter().flatten()).filter_map(Piece::cell)
}

/// For each shown cell, whether it stands in no figure, equation or long division.
pub fn lone_cells(puzzle: &Puzzle) -> Vec<bool> {
    let mut is_lone = vec![true; puzzle.model.shown()];
    is_lone[..in_figure(puzzle)].fill(false);
    let in_equations = puzzle.equations.iter().flat_map(|equation| equation.cells());
    for cell in in_equations.chain(divided_cells(puzzle)) {
        is_lone[cell.index()] = false;
    }
    is_lone
}

/// The rules that are neither drawn as an equation nor part of a long division.
pub fn undrawn_rules(puzzle: &Puzzle) -> impl Iterator<Item = &Rule> {
    let equations: HashSet<usize> = puzzle.equations.iter().filter_map(|equation| equation.rule).collect();
    let is_working = |rule: &Rule| puzzle.divisions.iter().any(|division| division.span == rule.span);
    let rules = puzzle.model.rules.iter().enumerate();
    rules.filter(move |(at, rule)| !equations.contains(at) && !is_working(rule)).map(|(_, rule)| rule)
}

/// For each cell, whether it is a box that something besides the equations is about. Such a box needs its name.
pub fn cited_boxes(puzzle: &Puzzle) -> Vec<bool> {
    let model = &puzzle.model;
    let mut is_cited = vec![false; model.cells.len()];
    if !model.cells.iter().any(is_box) {
        return is_cited;
    }
    let conditions = undrawn_rules(puzzle).map(|rule| rule.condition);
    for expression in conditions.chain(model.objective.map(|objective| objective.value)) {
        for cell in model.exprs.cells(expression) {
            is_cited[cell.index()] = is_box(&model.cells[cell.index()]);
        }
    }
    is_cited
}
