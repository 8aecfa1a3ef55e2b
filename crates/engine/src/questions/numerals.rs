//! A list as one number, so that different lists are different values, which a tally can tell.

use loshu_model::{Expr, ExprId, Int, Interval, Model};
use rustc_hash::FxHashMap;

/// A multiset has a digit for each value, so more values would never fit in a machine integer.
const MOST_VALUES: usize = 64;

pub struct Numeral {
    pub value: ExprId,
    /// It is from 0 to just below this.
    pub end: Int,
}

/// In mixed radix. `None` unless every item is a whole number with known bounds.
pub fn of_list(model: &mut Model, items: &[ExprId]) -> Option<Numeral> {
    let mut terms = Vec::new();
    let mut place = Int::ONE;
    for (&item, Interval { low, high }) in items.iter().zip(whole_bounds(model, items)?) {
        let factors = vec![shifted(model, item, -&low), model.exprs.integer(place.clone())];
        terms.push(model.exprs.add(Expr::Product(factors)));
        place *= high - low + Int::ONE;
    }
    Some(Numeral { value: model.exprs.add(Expr::Sum(terms)), end: place })
}

/// Each digit says how often the items take one value. `None` likewise, and if they have many values.
pub fn of_multiset(model: &mut Model, items: &[ExprId]) -> Option<Numeral> {
    let Interval { low, high } = whole_bounds(model, items)?.into_iter().reduce(Interval::hull)?;
    let values = usize::try_from(high - &low + Int::ONE).ok().filter(|&values| values <= MOST_VALUES)?;
    let base = Int::from(most_repeats(model, items) + 1);
    let places: Vec<ExprId> = (0..values).map(|digit| model.exprs.integer(base.pow(digit))).collect();

    let mut terms = Vec::new();
    for &item in items {
        let index = shifted(model, item, Int::ONE - &low);
        terms.push(model.exprs.add(Expr::Element { index, items: places.clone() }));
    }
    Some(Numeral { value: model.exprs.add(Expr::Sum(terms)), end: base.pow(values) })
}

fn shifted(model: &mut Model, value: ExprId, by: Int) -> ExprId {
    let terms = vec![value, model.exprs.integer(by)];
    model.exprs.add(Expr::Sum(terms))
}

/// A bound on how many of the items have one value.
fn most_repeats(model: &Model, items: &[ExprId]) -> usize {
    let (Some(pool), Some(mut cells)) = (&model.pool, model.exprs.as_cells(items)) else {
        return items.len();
    };
    cells.sort();
    cells.dedup();
    if cells.len() < items.len() || !cells.iter().all(|cell| pool.cells.contains(cell)) {
        return items.len();
    }
    pool.entries.iter().map(|&(_, copies)| copies as usize).max().unwrap_or(0).min(items.len())
}

/// Of each item, wherever it has a value. `None` if one may be a fraction, or has no bounds.
fn whole_bounds(model: &Model, items: &[ExprId]) -> Option<Vec<Interval<Int>>> {
    let mut known = FxHashMap::<ExprId, Interval<Int>>::default();
    let mut open = items.to_vec();
    while let Some(&id) = open.last() {
        let expr = &model.exprs[id];
        let operands = if expr.is_condition() { Vec::new() } else { expr.operands() };
        let waiting = open.len();
        open.extend(operands.into_iter().filter(|operand| !known.contains_key(operand)));
        if open.len() > waiting {
            continue;
        }
        let bounds = match expr {
            Expr::Cell(cell) => {
                let (low, high) = model.cells[cell.index()].domain.bounds()?;
                Interval { low: low.clone(), high: high.clone() }
            }
            Expr::Constant(value) if !value.denominator().is_one() => return None,
            Expr::Divide(..) | Expr::Power(..) => return None,
            _ => expr.bounds(|operand| known.get(&operand).cloned())?,
        };
        known.insert(id, bounds);
        open.pop();
    }
    items.iter().map(|item| known.get(item).filter(|bounds| !bounds.is_empty()).cloned()).collect()
}
