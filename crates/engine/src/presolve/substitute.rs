//! Copies of a model's expressions with other things in place of its cells.

use loshu_model::{CellId, Expr, ExprId, Model};
use rustc_hash::FxHashMap;

/// Adds to `model` the expression `id` of `original`, in which each cell that has a `replacement` is replaced.
pub fn substituted(
    model: &mut Model,
    original: &Model,
    id: ExprId,
    replacement: &dyn Fn(&mut Model, CellId) -> Option<ExprId>,
    copies: &mut FxHashMap<ExprId, ExprId>,
) -> ExprId {
    if let Some(&copy) = copies.get(&id) {
        return copy;
    }
    let mut expr = original.exprs[id].clone();
    let replaced = if let Expr::Cell(cell) = expr { replacement(model, cell) } else { None };
    for operand in expr.operands_mut() {
        *operand = substituted(model, original, *operand, replacement, copies);
    }
    let copy = replaced.unwrap_or_else(|| model.exprs.add(expr));
    copies.insert(id, copy);
    copy
}
