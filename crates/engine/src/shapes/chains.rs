//! Cells that must differ and are in a known order need only each be less than the next.
//!
//! Stated so, a partial filling is remembered by its last number, not by all that it has used.

use crate::problem::{Constraint, Linear, Problem, ValueSet, Var};
use rustc_hash::FxHashMap;

/// A rule that puts two variables in order.
pub struct Order {
    pub less: Var,
    pub more: Var,
    /// Whether it says no more than that.
    pub is_plain: bool,
}

/// The problem with each such group as a chain, and the chains' cells in order. `None` if it has none.
pub fn chained(problem: &Problem) -> Option<(Problem, Vec<Var>)> {
    if problem.infeasible {
        return None;
    }
    let mut greater: FxHashMap<Var, Vec<Var>> = FxHashMap::default();
    for order in problem.constraints.iter().filter_map(|constraint| as_order(constraint, problem)) {
        greater.entry(order.less).or_default().push(order.more);
    }

    let mut chained = problem.clone();
    let mut cells_in_order = Vec::new();
    for group in &problem.constraints {
        let Constraint::Distinct(forms) = group else { continue };
        let cells = forms.iter().map(Linear::as_var).collect::<Option<Vec<_>>>();
        let Some(chain) = cells.and_then(|cells| only_order(&cells, &greater)) else { continue };

        // The links stand for the group, and for every plain order within it.
        let is_replaced = |constraint: &Constraint| match as_order(constraint, problem) {
            Some(Order { less, more, is_plain: true }) => chain.contains(&less) && chain.contains(&more),
            _ => constraint == group,
        };
        chained.constraints.retain(|constraint| !is_replaced(constraint));
        for pair in chain.windows(2) {
            chained.constraints.push(link(pair[0], pair[1], problem)?);
        }
        cells_in_order.extend(chain);
    }
    if cells_in_order.is_empty() { None } else { Some((chained, cells_in_order)) }
}

/// `less < more`, in the normal form; `None` if that cannot be.
fn link(less: Var, more: Var, problem: &Problem) -> Option<Constraint> {
    let form = Linear::new([(less.min(more), 1), (less.max(more), -1)], 0);
    let (low, high) = problem.bounds(&form);
    let allowed = if less < more { ValueSet::range(low, -1) } else { ValueSet::range(1, high) };
    if allowed.is_empty() { None } else { Some(Constraint::Linear { form, allowed }) }
}

pub fn as_order(constraint: &Constraint, problem: &Problem) -> Option<Order> {
    let Constraint::Linear { form, allowed } = constraint else { return None };
    let (&[(a, 1), (b, -1)], 0) = (&form.terms[..], form.constant) else { return None };
    let (low, high) = problem.bounds(form);
    if allowed.max() < 0 {
        Some(Order { less: a, more: b, is_plain: allowed.covers(low, high.min(-1)) })
    } else if allowed.min() > 0 {
        Some(Order { less: b, more: a, is_plain: allowed.covers(low.max(1), high) })
    } else {
        None
    }
}

/// The cells from least to greatest, if the rules among them allow just one order.
fn only_order(cells: &[Var], greater: &FxHashMap<Var, Vec<Var>>) -> Option<Vec<Var>> {
    let above = |cell: Var| greater.get(&cell).into_iter().flatten();
    let mut below: FxHashMap<Var, usize> = cells.iter().map(|&cell| (cell, 0)).collect();
    for more in cells.iter().flat_map(|&cell| above(cell)) {
        below.entry(*more).and_modify(|count| *count += 1);
    }
    let mut least: Vec<Var> = cells.iter().copied().filter(|cell| below[cell] == 0).collect();
    let mut order = Vec::new();
    while let [next] = least[..] {
        least.clear();
        order.push(next);
        for more in above(next) {
            if let Some(count) = below.get_mut(more) {
                *count -= 1;
                if *count == 0 {
                    least.push(*more);
                }
            }
        }
    }
    if order.len() == cells.len() { Some(order) } else { None }
}
