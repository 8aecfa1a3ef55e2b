//! Reading a constraint as a pool without repeats: plain variables that must all differ.

use crate::presolve::scopes::Rule;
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

/// The open variables, if one rule keeps them all different.
pub fn one_pool(problem: &Problem) -> Option<(Vec<Var>, &Constraint)> {
    if problem.infeasible {
        return None;
    }
    let cells: Vec<Var> = problem.open_vars().collect();
    let is_pool = |constraint: &&Constraint| distinct_vars(constraint).as_ref() == Some(&cells);
    let pool = problem.constraints.iter().find(is_pool)?;
    Some((cells, pool))
}

/// Whether a rule says only that some of the pool's `cells`, which are ascending, differ.
pub fn follows_from_pool(rule: &Rule, cells: &[Var]) -> bool {
    let Some(vars) = rule.constraint.and_then(distinct_vars) else { return false };
    vars.len() == rule.cells.len() && vars.iter().all(|var| cells.binary_search(var).is_ok())
}
