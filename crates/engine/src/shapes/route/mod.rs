//! Puzzles that are a route through some places, from either viewpoint.
//!
//! In a `row` of cells with one rule on neighbours, the places are the numbers. In a `numbering` whose
//! rules speak only of consecutive numbers, the places are the cells, and the numbers say when each is visited.

mod numbering;
mod row;

use super::pairs::Permutation;
use crate::problem::{Constraint, Linear, Problem, ValueSet};
use std::sync::Arc;

/// The orders of all the places in which each step is allowed. They are the problem's solutions, one for one.
#[derive(Clone)]
pub struct Route {
    /// `steps[a][b]`: whether `b` may come just after `a`.
    pub steps: Vec<Vec<bool>>,
    /// Whether each place may be first, and last.
    pub ends: Vec<[bool; 2]>,
    /// The first place comes after the last. Then any may be either.
    pub is_closed: bool,
    /// The places are cells, so that as a row it is another problem.
    pub is_numbering: bool,
}

impl Route {
    /// A route keeps a table of all pairs.
    pub const MOST_PLACES: usize = 512;

    pub fn of(problem: &Problem) -> Option<Self> {
        if !(4..=Self::MOST_PLACES).contains(&problem.open_vars().count()) {
            return None;
        }
        let permutation = &mut Permutation::new(problem)?;
        if permutation.rules.is_empty() {
            return None;
        }
        row::route(permutation)
            .or_else(|| numbering::route(permutation, false))
            .or_else(|| numbering::route(permutation, true))
    }

    /// An open route, and how many of this one's orders each of its orders stands for.
    pub fn opened(&self) -> (Self, usize) {
        if !self.is_closed {
            return (self.clone(), 1);
        }
        let steps = self.steps[1..].iter().map(|from| from[1..].to_vec()).collect();
        let ends = (1..self.ends.len()).map(|place| [self.steps[0][place], self.steps[place][0]]).collect();
        (Self { steps, ends, is_closed: false, ..*self }, self.ends.len())
    }

    /// A closed route, and how many of this one's orders each of its tours stands for.
    pub fn closed(&self) -> (Self, usize) {
        if self.is_closed {
            return (self.clone(), self.ends.len());
        }
        // One more place joins the two ends.
        let mut steps = self.steps.clone();
        for (from, &[_, may_be_last]) in steps.iter_mut().zip(&self.ends) {
            from.push(may_be_last);
        }
        steps.push(self.ends.iter().map(|&[may_be_first, _]| may_be_first).chain([false]).collect());
        (Self { ends: vec![[true; 2]; steps.len()], steps, is_closed: true, ..*self }, 1)
    }

    /// For each place, the others to which a step is allowed, or else is not.
    pub fn successors(&self, allowed: bool) -> Vec<Vec<usize>> {
        let places = 0..self.ends.len();
        let from = |a: usize| places.clone().filter(|&b| a != b && self.steps[a][b] == allowed).collect();
        places.clone().map(from).collect()
    }

    /// The same, if every step may be taken both ways or neither.
    pub fn neighbours(&self, allowed: bool) -> Option<Vec<Vec<usize>>> {
        let is_two_way = |a: usize| (0..a).all(|b| self.steps[a][b] == self.steps[b][a]);
        if (0..self.ends.len()).all(is_two_way) { Some(self.successors(allowed)) } else { None }
    }

    /// Variable `i` is the place that is visited `i`-th.
    pub fn as_row(&self) -> Problem {
        let places = self.ends.len();
        let mut row = Problem::default();
        for visit in 0..places {
            let fits = |place: &usize| {
                let [may_be_first, may_be_last] = self.ends[*place];
                (visit > 0 || may_be_first) && (visit + 1 < places || may_be_last)
            };
            let domain: ValueSet = (0..places).filter(fits).map(|place| place as i64).collect();
            row.infeasible |= domain.is_empty();
            row.add_var(domain, None);
        }
        let table = |is_step: &dyn Fn(usize, usize) -> bool| -> Arc<[i64]> {
            let pairs = (0..places).flat_map(|a| (0..places).map(move |b| [a, b]));
            pairs.filter(|&[a, b]| a != b && is_step(a, b)).flatten().map(|place| place as i64).collect()
        };
        let rows = table(&|a, b| self.steps[a][b]);
        row.constraints.push(Constraint::Distinct((0..places).map(Linear::var).collect()));
        for at in 1..places {
            row.constraints.push(Constraint::Table { vars: vec![at - 1, at], rows: rows.clone() });
        }
        if self.is_closed {
            let rows = table(&|first, last| self.steps[last][first]);
            row.constraints.push(Constraint::Table { vars: vec![0, places - 1], rows });
        }
        row
    }
}
