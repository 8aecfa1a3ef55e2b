//! Rules that limit how often each value is taken. What is remembered is the copies that are left.

use crate::methods::sweep::fields::MOST_WORDS;
use crate::problem::{Constraint, Linear, Problem, ValueSet, Var};

const WIDEST_SPAN: u64 = 1 << 16;

#[derive(Clone)]
pub struct Stock {
    pub takers: Vec<Linear>,
    /// Of each value from `low` up.
    pub copies: Vec<u64>,
    pub low: i64,
}

pub fn is_stock(constraint: Option<&Constraint>) -> bool {
    matches!(constraint, Some(Constraint::Distinct(_) | Constraint::Pool { .. }))
}

/// The values that a form can have, and perhaps more.
pub fn values(problem: &Problem, form: &Linear) -> Option<ValueSet> {
    let (low, high) = problem.bounds(form);
    if high.abs_diff(low) >= WIDEST_SPAN {
        return None;
    }
    Some(match form.terms[..] {
        [(var, 1)] => problem.domain(var).shifted(form.constant),
        [(var, factor)] => problem.domain(var).values().map(|value| factor * value + form.constant).collect(),
        _ => ValueSet::range(low, high),
    })
}

/// The two variables of a rule that says only that they differ.
fn differing_cells(problem: &Problem, form: &Linear, allowed: &ValueSet) -> Option<[Var; 2]> {
    let &[(a, 1), (b, -1)] = &form.terms[..] else { return None };
    let (low, high) = problem.bounds(form);
    let forbids_only_equality = form.constant == 0 && allowed.complement(low, high) == ValueSet::only(0);
    if forbids_only_equality { Some([a, b]) } else { None }
}

impl Stock {
    /// A rule that two cells differ is one too. `None` for any other rule, and for too many values.
    pub fn of(problem: &Problem, constraint: &Constraint) -> Option<Self> {
        let plain = |vars: &[Var]| vars.iter().copied().map(Linear::var).collect::<Vec<_>>();
        let takers = match constraint {
            Constraint::Distinct(forms) => forms.clone(),
            Constraint::Pool { vars, .. } => plain(vars),
            Constraint::Linear { form, allowed } => plain(&differing_cells(problem, form, allowed)?),
            _ => return None,
        };
        let mut all = ValueSet::default();
        for form in &takers {
            let own = values(problem, form)?;
            if own.size() > 64 * MOST_WORDS as u64 {
                return None;
            }
            all = all.union(&own);
        }
        if all.max().abs_diff(all.min()) >= WIDEST_SPAN {
            return None;
        }

        let copies_of = |value: i64| {
            if !all.contains(value) {
                return 0;
            }
            let Constraint::Pool { copies: listed, .. } = constraint else { return 1 };
            let Ok(at) = listed.binary_search_by_key(&value, |&(own, _)| own) else { return 0 };
            let (_, copies) = listed[at];
            copies.into()
        };
        Some(Self { copies: (all.min()..=all.max()).map(copies_of).collect(), low: all.min(), takers })
    }

    pub fn is_used_up(&self) -> bool {
        self.copies.iter().sum::<u64>() == self.takers.len() as u64
    }

    pub fn copies_of(&self, value: i64) -> u64 {
        usize::try_from(value - self.low).ok().and_then(|at| self.copies.get(at)).copied().unwrap_or(0)
    }

    /// Its takers, if they are just different searched variables.
    pub fn cells(&self, problem: &Problem) -> Option<Vec<Var>> {
        let cell = |form: &Linear| form.as_var().filter(|&var| problem.vars[var].definition.is_none());
        let cells: Vec<Var> = self.takers.iter().map(cell).collect::<Option<_>>()?;
        if cells.is_sorted_by(|a, b| a < b) { Some(cells) } else { None }
    }

    /// What each value needs, where all lie side by side in one word.
    pub fn bits(&self) -> Option<u32> {
        let bits = self.copies.iter().max()?.max(&1).ilog2() + 1;
        (bits as usize * self.copies.len() <= 64).then_some(bits)
    }
}
