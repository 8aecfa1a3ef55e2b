//! Gathers the constraints that speak of the same thing into one.

use crate::problem::{Apart, Constraint, Linear, Problem, ValueSet, Var};
use rustc_hash::{FxHashMap, FxHashSet};

/// A table with more fillings is not looked through for a sum or a difference.
const MOST_FILLINGS: u64 = 1 << 14;

/// Says whether the result may simplify further.
pub fn merge(problem: &mut Problem) -> bool {
    let apart = Apart::new(problem);
    let mut merger = Merger::default();
    for constraint in std::mem::take(&mut problem.constraints) {
        match as_sum_or_difference(&constraint, problem, &apart) {
            Some(linear) => {
                merger.changed = true;
                merger.add(linear);
            }
            None => merger.add(constraint),
        }
    }
    merger.drop_zero_differences(problem, &apart);
    problem.constraints = merger.merged;
    merger.changed
}

#[derive(Default)]
struct Merger {
    merged: Vec<Constraint>,
    /// Where in `merged` the constraint on each form is, and the table on each list of variables.
    by_form: FxHashMap<Linear, usize>,
    by_vars: FxHashMap<Vec<Var>, usize>,
    /// Constraints of other kinds, of which only repeats are dropped.
    others: FxHashSet<Constraint>,
    changed: bool,
}

impl Merger {
    fn add(&mut self, constraint: Constraint) {
        let end = self.merged.len();
        let at = match &constraint {
            Constraint::Linear { form, .. } => *self.by_form.entry(form.clone()).or_insert(end),
            Constraint::Table { vars, .. } => *self.by_vars.entry(vars.clone()).or_insert(end),
            other => {
                let is_new = self.others.insert(other.clone());
                if !is_new {
                    return;
                }
                end
            }
        };
        self.changed |= at < end;
        match (self.merged.get_mut(at), constraint) {
            (Some(Constraint::Linear { allowed, .. }), Constraint::Linear { allowed: also, .. }) => {
                *allowed = allowed.intersect(&also);
            }
            (Some(Constraint::Table { rows, .. }), Constraint::Table { vars, rows: also }) => {
                let also: FxHashSet<&[i64]> = also.chunks(vars.len()).collect();
                *rows = rows.chunks(vars.len()).filter(|row| also.contains(row)).flatten().copied().collect();
            }
            (_, constraint) => self.merged.push(constraint),
        }
    }

    /// Between cells that differ anyway, a rule never allows the difference 0, and need not say only that.
    fn drop_zero_differences(&mut self, problem: &Problem, apart: &Apart) {
        self.merged.retain_mut(|constraint| {
            let Constraint::Linear { form, allowed } = constraint else { return true };
            if !matches!(form.terms[..], [(a, 1), (b, -1)] if apart.always(a, b)) {
                return true;
            }
            let (low, high) = problem.bounds(form);
            let zero = ValueSet::only(0);
            if allowed.union(&zero).covers(low, high) {
                return false;
            }
            self.changed |= allowed.contains(0);
            *allowed = allowed.without(&zero);
            true
        });
    }
}

/// A table on two variables that depends only on their difference, or only on their sum.
fn as_sum_or_difference(constraint: &Constraint, problem: &Problem, apart: &Apart) -> Option<Constraint> {
    let Constraint::Table { vars, rows } = constraint else { return None };
    let &[x, y] = &vars[..] else { return None };
    if problem.domain(x).size().saturating_mul(problem.domain(y).size()) > MOST_FILLINGS {
        return None;
    }
    let differ = apart.always(x, y);
    let possible = |&(a, b): &(i64, i64)| !(differ && a == b);
    let listed = || rows.chunks(2).map(|row| (row[0], row[1])).filter(possible);
    let with_each_y = |a: i64| problem.domain(y).values().map(move |b| (a, b));
    let all = || problem.domain(x).values().flat_map(with_each_y).filter(possible);
    for sign in [-1, 1] {
        let allowed: ValueSet = listed().map(|(a, b)| a + sign * b).collect();
        if all().filter(|&(a, b)| allowed.contains(a + sign * b)).eq(listed()) {
            return Some(Constraint::Linear { form: Linear::new([(x, 1), (y, sign)], 0), allowed });
        }
    }
    None
}
