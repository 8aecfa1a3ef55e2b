//! Reading a constraint as a pool without repeats: plain variables that must all differ.

use crate::problem::{Constraint, Linear, Problem, Var};

/// The variables of a `Distinct` whose forms are each just a variable, in its order.
pub fn distinct_vars(constraint: &Constraint) -> Option<Vec<Var>> {
    let Constraint::Distinct(forms) = constraint else { return None };
    forms.iter().map(Linear::as_var).collect()
}

pub struct Pool {
    /// Its place among the problem's constraints.
    pub constraint: usize,
    pub vars: Vec<Var>,
}

impl Pool {
    /// The one with most variables.
    pub fn largest(problem: &Problem) -> Option<Self> {
        let as_pool = |(at, constraint)| Some(Self { constraint: at, vars: distinct_vars(constraint)? });
        problem.constraints.iter().enumerate().filter_map(as_pool).max_by_key(|pool| pool.vars.len())
    }
}
