//! Values that the rules cannot tell apart, as in a Latin square or a colouring.
//!
//! Any solution stays one when two such values change places everywhere. So a cell need only be
//! tried with one value of each class, and the count multiplied by the size of the class.

use crate::problem::{Constraint, Definition, Linear, Problem, ValueSet, Var};
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};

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
    let mut seen = FxHashSet::default();
    marks.retain(|mark| seen.insert(mark.clone()));
    marks.iter().fold(vec![values], |classes, mark| {
        let parts = classes.iter().flat_map(|class| [class.intersect(mark), class.without(mark)]);
        parts.filter(|part| !part.is_empty()).collect()
    })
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
    let defined = |var: Var| problem.vars[var].definition.is_some();
    let plain =
        |form: &Linear| form.as_var().is_some_and(|var| !defined(var) && problem.domain(var).size() > 1);
    let mut sets = Vec::new();
    let mut test = |form: &Linear, allowed: &ValueSet| {
        let ((low, high), zero) = (problem.bounds(form), ValueSet::only(0));
        match form.terms[..] {
            _ if form.vars().all(defined) => true,
            [(a, 1), (b, -1)] if form.constant == 0 && plain(&Linear::var(a)) && plain(&Linear::var(b)) => {
                allowed.without(&zero).is_empty() || allowed.union(&zero).covers(low, high)
            }
            _ => plain(form).then(|| sets.push(allowed.clone())).is_some(),
        }
    };
    let mut stocks = Vec::new();
    let constraints = problem.constraints.iter().all(|constraint| match constraint {
        Constraint::Linear { form, allowed } => test(form, allowed),
        Constraint::Distinct(forms) if forms.iter().all(plain) => true,
        Constraint::Pool { vars, copies } if vars.iter().all(|&var| plain(&Linear::var(var))) => {
            let mut by_copies = BTreeMap::<u32, Vec<i64>>::new();
            for &(value, copies) in copies {
                by_copies.entry(copies).or_default().push(value);
            }
            let mut listed = BTreeSet::new();
            for &(_, copies) in copies.iter().take(MOST_VALUES as usize) {
                if listed.insert(copies) {
                    stocks.push(by_copies[&copies].iter().copied().collect());
                }
            }
            true
        }
        other => other.vars().into_iter().all(defined),
    });
    let mut definitions = problem.vars.iter().filter_map(|variable| variable.definition.as_ref());
    let all = constraints
        && definitions.all(|definition| match definition {
            Definition::Member(form, set) => test(form, set),
            other => other.vars().into_iter().all(defined),
        });
    all.then(|| [sets, stocks].concat())
}
