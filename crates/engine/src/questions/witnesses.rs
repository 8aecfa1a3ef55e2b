//! Gets rid of helper cells that have few fillings, by writing their rules out for each.
//!
//! Helpers that share rules form a *group*. Those rules become one: that they hold for some filling of the group.

use crate::presolve::substitute::substituted;
use loshu_model::{CellId, Choices, Expr, ExprId, Int, Model, Partition, Rule, Span};
use rustc_hash::{FxHashMap, FxHashSet};

/// Of one group. With more, a list of the solutions is quicker than a rule with so many alternatives.
const MOST_FILLINGS: usize = 1024;
/// Of all the new rules, as trees.
const MOST_OPERATIONS: usize = 200_000;

struct Group {
    cells: Vec<CellId>,
    /// All the conditions that mention them.
    conditions: Vec<ExprId>,
}

/// The model with the same cells, and one filling for each solution, in which the helpers that were choices hold
/// their least values and mean nothing. `None` if that takes too many operations.
pub fn written_out(model: &Model) -> Option<Model> {
    let groups = groups(model)?;
    let mut operations = 0;
    for Group { cells, conditions } in groups.iter().filter(|group| !group.conditions.is_empty()) {
        let values =
            |cell: &CellId| usize::try_from(model.cells[cell.index()].domain.size()).unwrap_or(usize::MAX);
        let fillings = cells.iter().map(values).fold(1, usize::saturating_mul);
        if fillings > MOST_FILLINGS {
            return None;
        }
        operations +=
            fillings * conditions.iter().map(|&condition| tree_size(model, condition)).sum::<usize>();
    }
    if operations > MOST_OPERATIONS {
        return None;
    }

    let replaced: FxHashSet<ExprId> = groups.iter().flat_map(|group| &group.conditions).copied().collect();
    let kept = model.conjuncts().into_iter().filter(|condition| !replaced.contains(condition));
    let rules = kept.map(|condition| Rule { condition, span: Span::default() }).collect();
    let mut exact = Model { choices: Choices::None, rules, ..model.clone() };
    for group in &groups {
        if !group.conditions.is_empty() {
            require_some_filling(&mut exact, model, group);
        }
        for cell in &group.cells {
            let domain = &mut exact.cells[cell.index()].domain;
            *domain = domain.values().take(1).collect();
        }
    }
    Some(exact)
}

/// `None` if more than the rules depends on one of the helpers.
fn groups(model: &Model) -> Option<Vec<Group>> {
    let helpers = (model.shown()..model.cells.len()).map(|cell| CellId(cell as u32));
    let loose = Vec::from_iter(model.undetermined(helpers));
    let place = |cell: &CellId| loose.binary_search(cell).ok();
    let mut needed: Vec<CellId> = model.givens.iter().map(|given| given.cell).collect();
    needed.extend(model.pool.iter().flat_map(|pool| &pool.cells));
    needed.extend(model.objective.iter().flat_map(|objective| model.exprs.cells(objective.value)));
    if needed.iter().any(|cell| place(cell).is_some()) {
        return None;
    }

    let mut partition = Partition::new(loose.len());
    // Each condition is filed under the first of its loose cells.
    let mut filed = vec![Vec::new(); loose.len()];
    for condition in model.conjuncts() {
        let places: Vec<usize> = model.exprs.cells(condition).iter().filter_map(place).collect();
        let Some((&first, others)) = places.split_first() else { continue };
        filed[first].push(condition);
        for &other in others {
            partition.join(first, other);
        }
    }
    let group = |places: Vec<usize>| Group {
        cells: places.iter().map(|&at| loose[at]).collect(),
        conditions: places.iter().flat_map(|&at| &filed[at]).copied().collect(),
    };
    Some(partition.classes().into_iter().map(group).collect())
}

fn tree_size(model: &Model, id: ExprId) -> usize {
    1 + model.exprs[id].operands().into_iter().map(|operand| tree_size(model, operand)).sum::<usize>()
}

fn require_some_filling(exact: &mut Model, model: &Model, Group { cells, conditions }: &Group) {
    let mut fillings: Vec<Vec<Int>> = vec![Vec::new()];
    for cell in cells {
        let domain = &model.cells[cell.index()].domain;
        let mut longer = Vec::new();
        for values in &fillings {
            longer.extend(domain.values().map(|value| [&values[..], &[value]].concat()));
        }
        fillings = longer;
    }

    let mut ways = Vec::new();
    for values in fillings {
        let value_of = |exact: &mut Model, cell: CellId| {
            let at = cells.iter().position(|&own| own == cell)?;
            Some(exact.exprs.integer(values[at].clone()))
        };
        let mut copies = FxHashMap::default();
        let copy = |&condition: &ExprId| substituted(exact, model, condition, &value_of, &mut copies);
        let all = conditions.iter().map(copy).collect();
        ways.push(exact.exprs.add(Expr::And(all)));
    }
    exact.require(Expr::Or(ways));
}
