//! The rules that a shape does not account for.

use crate::presolve::parts::Part;
use crate::presolve::scopes::Rule;
use crate::problem::{Problem, Var};

/// Each list is ascending.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LeftOver {
    /// Their places among the problem's constraints.
    pub constraints: Vec<usize>,
    /// The searched variables under them, and any others that are in the way. Once these have values, the
    /// shape is whole.
    pub cells: Vec<Var>,
    /// The variables that are worked out between.
    defined: Vec<Var>,
}

impl LeftOver {
    /// The `chosen` ones of all the problem's [`rules`](crate::presolve::scopes::rules).
    pub(super) fn of(rules: &[Rule], chosen: impl IntoIterator<Item = usize>) -> Self {
        let mut left = Self::default();
        for at in chosen {
            // The constraints come first among the rules, in their order.
            if rules[at].constraint.is_some() {
                left.constraints.push(at);
            }
            left.cells.extend(&rules[at].cells);
            left.defined.extend(&rules[at].defined);
        }
        for list in [&mut left.constraints, &mut left.cells, &mut left.defined] {
            list.sort_unstable();
            list.dedup();
        }
        left
    }

    pub(super) fn with_cells(mut self, cells: impl IntoIterator<Item = Var>) -> Self {
        self.cells.extend(cells);
        self.cells.sort_unstable();
        self.cells.dedup();
        self
    }

    pub fn is_empty(&self) -> bool {
        self.constraints.is_empty() && self.cells.is_empty() && self.defined.is_empty()
    }

    /// All that they read, ascending.
    pub(super) fn vars(&self) -> Vec<Var> {
        let mut vars = [&self.cells[..], &self.defined].concat();
        vars.sort_unstable();
        vars
    }

    /// As a problem of their own.
    pub(super) fn part(&self, problem: &Problem) -> Part {
        let constraints = self.constraints.iter().map(|&at| problem.constraints[at].clone());
        Part::new(problem, self.vars(), constraints.collect())
    }
}
