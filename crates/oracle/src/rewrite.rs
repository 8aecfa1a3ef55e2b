//! The same puzzle, or part of one, put another way.

use crate::Dice;
use loshu_model::{CellId, Expr, ExprId, Exprs, Group, Model, Permutation};
use std::sync::Arc;

/// The operands of an expression that may stand in any order.
pub fn unordered_items(expr: &mut Expr) -> Option<&mut Vec<ExprId>> {
    use Expr::*;
    match expr {
        Sum(items) | Product(items) | Min(items) | Max(items) | And(items) | Or(items) => Some(items),
        Distinct(items) | Same(items) | Consecutive(items) => Some(items),
        _ => None,
    }
}

/// A copy of an expression, in which `change` has had its way with each node, leaves first.
pub fn rebuild(exprs: &mut Exprs, id: ExprId, change: &mut dyn FnMut(&mut Exprs, &mut Expr)) -> ExprId {
    let mut expr = exprs[id].clone();
    for operand in expr.operands_mut() {
        *operand = rebuild(exprs, *operand, change);
    }
    change(exprs, &mut expr);
    exprs.add(expr)
}

/// The puzzle with its shown cells, its rules and their terms in another order: no count changes.
pub fn shuffled(model: &Model, dice: &mut Dice) -> Model {
    let mut places = dice.order(model.shown());
    // Rows, columns and values are told by where their cells stand.
    if model.up_to.as_ref().is_some_and(|up_to| !up_to.is_listed()) {
        places.sort_unstable();
    }
    let moved = |cell: CellId| places.get(cell.index()).map_or(cell, |&place| CellId(place as u32));
    let mut result = Model { objective: None, ..model.clone() };
    for (cell, &place) in model.cells.iter().zip(&places) {
        result.cells[place] = cell.clone();
    }
    if let Some(pool) = &mut result.pool {
        pool.cells = pool.cells.iter().copied().map(moved).collect();
        pool.cells.sort();
    }
    for given in &mut result.givens {
        given.cell = moved(given.cell);
    }

    for rule in &mut result.rules {
        rule.condition = rebuild(&mut result.exprs, rule.condition, &mut |_, expr| {
            if let Expr::Cell(cell) = expr {
                *cell = moved(*cell);
            } else if let Some(items) = unordered_items(expr) {
                dice.shuffle(items);
            }
        });
    }
    dice.shuffle(&mut result.rules);

    if let Some(up_to) = result.up_to.as_mut().map(Arc::make_mut) {
        let generators: Vec<Permutation> =
            up_to.listed.generators().iter().map(|generator| among_moved_cells(generator, &places)).collect();
        up_to.listed = Group::generate(model.shown(), &generators, usize::MAX).expect("any size will do");
    }
    result
}

/// The same exchange, once each cell has gone to its place in `places`.
fn among_moved_cells(exchange: &Permutation, places: &[usize]) -> Permutation {
    let mut moved = exchange.clone();
    for (from, &to) in exchange.iter().enumerate() {
        moved[places[from]] = places[to as usize] as u32;
    }
    moved
}
