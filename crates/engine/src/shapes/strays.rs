//! Stray rules: those on a few cells that are unlike all the puzzle's others, such as one that a user has added.

use loshu_model::{CellId, Expr, Model};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};

const MOST_CELLS: usize = 3;
/// A rule with more look-alikes, itself among them, is part of the puzzle's pattern.
const MOST_ALIKE: usize = 2;

pub struct Stray {
    /// Its place among the model's rules.
    pub rule: usize,
    /// Ascending.
    pub cells: Vec<CellId>,
}

pub fn strays(model: &Model) -> Vec<Stray> {
    let skeletons = skeletons(model);
    let mut alike = FxHashMap::<u64, usize>::default();
    for rule in &model.rules {
        *alike.entry(skeletons[rule.condition.index()]).or_default() += 1;
    }

    let mut strays = Vec::new();
    for (at, rule) in model.rules.iter().enumerate() {
        if alike[&skeletons[rule.condition.index()]] > MOST_ALIKE {
            continue;
        }
        let cells = model.exprs.cells(rule.condition);
        if (1..=MOST_CELLS).contains(&cells.len()) {
            strays.push(Stray { rule: at, cells });
        }
    }
    strays
}

/// For each expression, a hash of its operations, whatever its cells and constants are.
fn skeletons(model: &Model) -> Vec<u64> {
    let mut skeletons: Vec<u64> = Vec::new();
    for expr in model.exprs.as_slice() {
        let mut hasher = FxHasher::default();
        std::mem::discriminant(expr).hash(&mut hasher);
        if let Expr::Compare(comparison, ..) = expr {
            comparison.hash(&mut hasher);
        }
        for operand in expr.operands() {
            skeletons[operand.index()].hash(&mut hasher);
        }
        skeletons.push(hasher.finish());
    }
    skeletons
}
