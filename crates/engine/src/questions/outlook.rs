//! What simplifying alone shows of a puzzle, with no search.

use crate::presolve::{NEVER, Techniques, implied, normal_form};
use crate::problem::{Problem, ValueSet};
use loshu_model::{Int, Model};
use std::sync::Arc;

/// The values that simplifying leaves each cell. A cell is its index in the model.
#[derive(Clone)]
pub struct Outlook {
    problem: Arc<Problem>,
}

impl Outlook {
    pub fn of(model: &Model) -> Self {
        let problem = simplified(model, &Techniques::ALL);
        let problem = implied::stated(problem, &Techniques::ALL, NEVER).expect("nothing stops it");
        Self { problem: Arc::new(problem) }
    }

    /// Whether it shows that there is no solution. Nothing else may then be asked.
    pub fn is_hopeless(&self) -> bool {
        self.problem.infeasible
    }

    /// How many values a cell has left.
    pub fn choices(&self, cell: usize) -> u64 {
        self.problem.domain(cell).size()
    }

    /// The value of a cell that has `rank` smaller ones left, and the outlook once it is placed.
    pub fn choose(&self, cell: usize, rank: u64) -> (Int, Self) {
        let code = self.problem.domain(cell).nth(rank);
        let value = self.problem.coding(cell).decode(code);
        if self.choices(cell) == 1 {
            return (value, self.clone());
        }
        let problem = self.problem.restricted(cell, &ValueSet::only(code), &Techniques::ALL, NEVER);
        (value, Self { problem: Arc::new(problem) })
    }

    /// The least value that each cell has left.
    pub fn least_filling(&self) -> Vec<Int> {
        self.problem.filling(&self.problem.least_values())
    }
}

/// Whether simplifying, with these techniques, shows that there is no solution.
pub fn is_plainly_impossible(model: &Model, techniques: &Techniques) -> bool {
    simplified(model, techniques).infeasible
}

fn simplified(model: &Model, techniques: &Techniques) -> Problem {
    normal_form(model, techniques, NEVER).expect("nothing stops it")
}
