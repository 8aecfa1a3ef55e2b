//! Gathers `x != y` for every pair of some cells into one rule, in which the engine can see a pool.

use loshu_model::{CellId, Comparison, Expr, ExprId, Model};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// Smaller groups gain nothing.
const FEWEST_CELLS: usize = 4;
/// The pairs that may be looked up.
const BUDGET: usize = 20_000_000;

pub fn gather(model: &mut Model) {
    let mut neighbours: BTreeMap<CellId, BTreeSet<CellId>> = BTreeMap::new();
    let pairs: Vec<_> = model.rules.iter().map(|rule| differing_cells(model, rule.condition)).collect();
    for &(a, b) in pairs.iter().flatten() {
        neighbours.entry(a).or_default().insert(b);
        neighbours.entry(b).or_default().insert(a);
    }

    let mut gathered = FxHashSet::default();
    let mut groups = Vec::new();
    let mut work = 0;
    for &(a, b) in pairs.iter().flatten() {
        if work > BUDGET || gathered.contains(&(a, b)) {
            continue;
        }
        let mut group = vec![a, b];
        for cell in &neighbours[&a] {
            work += group.len();
            if group.iter().all(|member| neighbours[member].contains(cell)) {
                group.push(*cell);
            }
        }
        if group.len() >= FEWEST_CELLS {
            gathered.extend(group.iter().flat_map(|&a| group.iter().map(move |&b| (a, b))));
            groups.push(group);
        }
    }

    for (rule, pair) in std::mem::take(&mut model.rules).into_iter().zip(pairs) {
        if pair.is_none_or(|pair| !gathered.contains(&pair)) {
            model.rules.push(rule);
        }
    }
    for group in groups {
        let cells = group.into_iter().map(|cell| model.exprs.add(Expr::Cell(cell))).collect();
        model.require(Expr::Distinct(cells));
    }
}

fn differing_cells(model: &Model, rule: ExprId) -> Option<(CellId, CellId)> {
    let Expr::Compare(Comparison::NotEqual, a, b) = model.exprs[rule] else { return None };
    match (&model.exprs[a], &model.exprs[b]) {
        (Expr::Cell(a), Expr::Cell(b)) if a != b => Some((*a, *b)),
        _ => None,
    }
}
