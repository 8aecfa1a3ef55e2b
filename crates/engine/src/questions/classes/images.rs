//! Rules about what an exchange of cells does to a filling.

use crate::presolve::substitute::substituted;
use loshu_model::{CellId, Comparison, Domain, Expr, Group, Model, Permutation};
use rustc_hash::FxHashMap;

/// The model's cells and pool alone, with every cell free to take what any may.
pub fn without_rules(model: &Model, group: &Group) -> Model {
    let mut bare = Model { rules: Vec::new(), givens: Vec::new(), ..model.clone() };
    for element in group.elements() {
        for (cell, &other) in bare.cells.iter_mut().zip(element) {
            let other = &model.cells[other as usize].domain;
            if cell.domain != *other {
                cell.domain = Domain::from_ranges(cell.domain.ranges().iter().chain(other.ranges()).cloned());
            }
        }
    }
    bare
}

pub fn require_unchanged(model: &mut Model, element: &Permutation) {
    for (from, &to) in element.iter().enumerate().filter(|&(from, &to)| from != to as usize) {
        let [a, b] = [from as u32, to].map(|cell| model.exprs.add(Expr::Cell(CellId(cell))));
        model.require(Expr::Compare(Comparison::Equal, a, b));
    }
}

/// Demands of cell `element[i]` all that `original` demands of cell `i`, apart from the pool.
pub fn require_image(model: &mut Model, original: &Model, element: &Permutation) {
    let givens = original
        .givens
        .iter()
        .map(|given| (given.cell.index(), Domain::range(given.value.clone(), given.value.clone())));
    for (cell, domain) in original.cells.iter().map(|cell| cell.domain.clone()).enumerate().chain(givens) {
        if model.cells[element[cell] as usize].domain != domain {
            let image = model.exprs.add(Expr::Cell(CellId(element[cell])));
            model.require(Expr::In(image, domain));
        }
    }
    let mut copies = FxHashMap::default();
    let moved =
        |model: &mut Model, cell: CellId| Some(model.exprs.add(Expr::Cell(CellId(element[cell.index()]))));
    for rule in &original.rules {
        let image = substituted(model, original, rule.condition, &moved, &mut copies);
        model.require(Expr::And(vec![image]));
    }
}
