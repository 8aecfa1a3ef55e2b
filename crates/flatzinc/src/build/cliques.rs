//! Gathers `x != y` for every pair of some cells into one rule, in which the engine can see a pool.

use loshu_model::{CellId, Comparison, Expr, ExprId, Model};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

/// Smaller groups gain nothing.
const FEWEST_CELLS: usize = 4;
/// The pairs that may be looked up.
const BUDGET: usize = 20_000_000;

type Pair = (CellId, CellId);

/// Groups of cells that all differ.
#[derive(Default)]
struct Cliques {
    groups: Vec<Vec<CellId>>,
    /// The pairs within those, both ways round.
    covered: FxHashSet<Pair>,
}

pub fn gather(model: &mut Model) {
    let pair_of_rule: Vec<_> =
        model.rules.iter().map(|rule| differing_cells(model, rule.condition)).collect();
    let pairs: Vec<Pair> = pair_of_rule.iter().flatten().copied().collect();
    let Cliques { groups, covered } = cliques_among(&pairs);

    for (rule, pair) in std::mem::take(&mut model.rules).into_iter().zip(pair_of_rule) {
        if pair.is_none_or(|pair| !covered.contains(&pair)) {
            model.rules.push(rule);
        }
    }
    for group in groups {
        let cells = group.into_iter().map(|cell| model.exprs.add(Expr::Cell(cell))).collect();
        model.require(Expr::Distinct(cells));
    }
}

/// Grows a group from each pair that none covers yet, by every cell that differs from all its members.
fn cliques_among(pairs: &[Pair]) -> Cliques {
    let mut neighbours: BTreeMap<CellId, BTreeSet<CellId>> = BTreeMap::new();
    for &(a, b) in pairs {
        neighbours.entry(a).or_default().insert(b);
        neighbours.entry(b).or_default().insert(a);
    }

    let mut cliques = Cliques::default();
    let mut work = 0;
    for &(a, b) in pairs {
        if work > BUDGET || cliques.covered.contains(&(a, b)) {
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
            cliques.covered.extend(group.iter().flat_map(|&a| group.iter().map(move |&b| (a, b))));
            cliques.groups.push(group);
        }
    }
    cliques
}

fn differing_cells(model: &Model, rule: ExprId) -> Option<Pair> {
    let Expr::Compare(Comparison::NotEqual, a, b) = model.exprs[rule] else { return None };
    match (&model.exprs[a], &model.exprs[b]) {
        (Expr::Cell(a), Expr::Cell(b)) if a != b => Some((*a, *b)),
        _ => None,
    }
}
