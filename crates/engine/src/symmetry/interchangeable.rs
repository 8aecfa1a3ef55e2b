//! Values that the rules cannot tell apart, as in a Latin square or a colouring.
//!
//! Any solution stays one when two such values change places everywhere. So a cell need only be
//! tried with one value of each class, and the count multiplied by the size of the class.

use crate::problem::{Constraint, Definition, Linear, Problem, ValueSet, Var};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

const MOST_VALUES: u64 = 1 << 12;

/// The classes of the open variables' values; empty if the rules do arithmetic on them.
pub fn classes(problem: &Problem) -> Vec<ValueSet> {
    let open: Vec<Var> = problem.open_vars().collect();
    let values = problem.union_of_domains(&open);
    if values.size() > MOST_VALUES {
        return Vec::new();
    }
    let Some(mut marks) = distinguished_sets(problem) else { return Vec::new() };
    marks.extend(open.iter().map(|&var| problem.domain(var).clone()));
    // Each set that is named splits every class into what is in it and what is not.
    let mut seen = FxHashSet::default();
    let mut classes = vec![values];
    for mark in &marks {
        let is_new = seen.insert(mark);
        if is_new {
            let parts = classes.iter().flat_map(|class| [class.intersect(mark), class.without(mark)]);
            classes = parts.filter(|part| !part.is_empty()).collect();
        }
    }
    classes
}

/// A variable with two or more values of one class, and the classes that its domain consists of.
/// The fewest classes come first, so that one case often stands for all.
pub fn best_branch(problem: &Problem) -> Option<(Var, Vec<ValueSet>)> {
    let classes = classes(problem);
    let within = |var: Var| classes.iter().filter(move |class| problem.domain(var).contains(class.min()));
    let useful = problem.open_vars().filter(|&var| within(var).any(|class| class.size() > 1));
    let var = useful.min_by_key(|&var| (within(var).count(), problem.domain(var).size()))?;
    Some((var, within(var).cloned().collect()))
}

/// The sets of values that some rule names; `None` if a rule does more than compare for equality.
fn distinguished_sets(problem: &Problem) -> Option<Vec<ValueSet>> {
    let mut sets = Vec::new();
    let mut stocks = Vec::new();
    let is_cell = |var: Var| is_open_cell(problem, var);
    let are_defined = |vars: Vec<Var>| vars.into_iter().all(|var| problem.is_defined(var));
    for constraint in &problem.constraints {
        match constraint {
            Constraint::Linear { form, allowed } => sets.extend(named_by_test(problem, form, allowed)?),
            Constraint::Distinct(forms) if forms.iter().all(|form| form.as_var().is_some_and(is_cell)) => {}
            Constraint::Pool { vars, copies } if vars.iter().copied().all(is_cell) => {
                stocks.extend(by_copies(copies));
            }
            other if are_defined(other.vars()) => {}
            _ => return None,
        }
    }
    for definition in problem.vars.iter().flat_map(|variable| &variable.definition) {
        match definition {
            Definition::Member(form, set) => sets.extend(named_by_test(problem, form, set)?),
            other if are_defined(other.vars()) => {}
            _ => return None,
        }
    }
    sets.extend(stocks);
    Some(sets)
}

fn is_open_cell(problem: &Problem, var: Var) -> bool {
    !problem.is_defined(var) && problem.domain(var).size() > 1
}

/// The set that a test names, or none; `None` if it does arithmetic on cells.
fn named_by_test(problem: &Problem, form: &Linear, allowed: &ValueSet) -> Option<Vec<ValueSet>> {
    if form.vars().all(|var| problem.is_defined(var)) {
        return Some(Vec::new());
    }
    if form.constant != 0 || !form.vars().all(|var| is_open_cell(problem, var)) {
        return None;
    }
    match form.terms[..] {
        [(_, 1)] => Some(vec![allowed.clone()]),
        [(_, 1), (_, -1)] => {
            let (low, high) = problem.bounds(form);
            let zero = ValueSet::only(0);
            let asks_only_if_equal =
                allowed.without(&zero).is_empty() || allowed.union(&zero).covers(low, high);
            if asks_only_if_equal { Some(Vec::new()) } else { None }
        }
        _ => None,
    }
}

/// A pool's values, in sets of those that have equally many copies.
fn by_copies(copies: &[(i64, u32)]) -> Vec<ValueSet> {
    let mut values = BTreeMap::<u32, Vec<i64>>::new();
    for &(value, copies) in copies {
        values.entry(copies).or_default().push(value);
    }
    let mut sets = Vec::new();
    for (_, copies) in copies.iter().take(MOST_VALUES as usize) {
        if let Some(alike) = values.remove(copies) {
            sets.push(alike.into_iter().collect());
        }
    }
    sets
}
