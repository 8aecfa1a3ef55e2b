//! Takes the choice out of helper cells, by rules that leave each solution only the first values that they can have.
//!
//! Helpers that share rules form a *group*. For each filling of a group there is one new rule: if it would do, the
//! group holds no later one. So it is only for groups with few fillings.

use crate::presolve::substitute::substituted;
use loshu_model::{CellId, Choices, Comparison, Expr, ExprId, Int, Model, Partition};
use rustc_hash::FxHashMap;

/// Of all the new rules, as trees.
const MOST_OPERATIONS: usize = 200_000;

struct Group {
    cells: Vec<CellId>,
    /// All the conditions that mention them.
    conditions: Vec<ExprId>,
}

/// The model with the same cells, and one filling for each solution. `None` if that takes too many rules.
pub fn first_only(model: &Model) -> Option<Model> {
    let groups = groups(model)?;
    let mut operations = Int::ZERO;
    for Group { cells, conditions } in &groups {
        let size: usize = conditions.iter().map(|&condition| tree_size(model, condition)).sum();
        let fillings: Int = cells.iter().map(|cell| model.cells[cell.index()].domain.size()).product();
        if !conditions.is_empty() {
            operations += fillings * (size + 3 * cells.len());
        }
    }
    if operations > MOST_OPERATIONS.into() {
        return None;
    }

    let mut exact = Model { choices: Choices::None, ..model.clone() };
    for group in &groups {
        keep_first(&mut exact, model, group);
    }
    Some(exact)
}

/// `None` if one of the helpers is tied to other cells by more than the rules.
fn groups(model: &Model) -> Option<Vec<Group>> {
    let helpers = (model.shown()..model.cells.len()).map(|cell| CellId(cell as u32));
    let loose = Vec::from_iter(model.undetermined(helpers));
    let place = |cell: &CellId| loose.binary_search(cell).ok();
    let pooled = model.pool.iter().flat_map(|pool| &pool.cells);
    if pooled.chain(model.givens.iter().map(|given| &given.cell)).any(|cell| place(cell).is_some()) {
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

fn keep_first(exact: &mut Model, model: &Model, Group { cells, conditions }: &Group) {
    if conditions.is_empty() {
        for cell in cells {
            let domain = &mut exact.cells[cell.index()].domain;
            *domain = domain.values().take(1).collect();
        }
        return;
    }

    // Fillings are in the order of a numeral in mixed radix.
    let mut fillings = vec![(Vec::new(), Int::ZERO)];
    let mut terms = Vec::new();
    let mut place = Int::ONE;
    for &cell in cells {
        let domain = &model.cells[cell.index()].domain;
        let mut longer = Vec::new();
        for (values, rank) in &fillings {
            longer.extend(domain.values().map(|value| {
                let rank = rank + &value * &place;
                ([&values[..], &[value]].concat(), rank)
            }));
        }
        fillings = longer;
        let factors = vec![exact.exprs.add(Expr::Cell(cell)), exact.exprs.integer(place.clone())];
        terms.push(exact.exprs.add(Expr::Product(factors)));
        place *= domain.bounds().map_or(Int::ONE, |(low, high)| high - low + Int::ONE);
    }
    let own_rank = exact.exprs.add(Expr::Sum(terms));

    for (values, rank) in fillings {
        let value_of = |exact: &mut Model, cell: CellId| {
            let at = cells.iter().position(|&own| own == cell)?;
            Some(exact.exprs.integer(values[at].clone()))
        };
        let mut copies = FxHashMap::default();
        let copy = |&condition: &ExprId| substituted(exact, model, condition, &value_of, &mut copies);
        let all = conditions.iter().map(copy).collect();
        let would_do = exact.exprs.add(Expr::And(all));
        let would_not_do = exact.exprs.add(Expr::Not(would_do));
        let rank = exact.exprs.integer(rank);
        let is_no_later = exact.exprs.add(Expr::Compare(Comparison::LessOrEqual, own_rank, rank));
        exact.require(Expr::Or(vec![would_not_do, is_no_later]));
    }
}
