//! The solutions found so far: checked against the model, and no two from one class.

use crate::problem::Problem;
use crate::questions::classes::Sorter;
use crate::{Control, Settings};
use loshu_model::{Given, Int, Model};
use rustc_hash::FxHashSet;

/// The model's filling for these values of the variables, if the model itself agrees that it is a solution.
pub fn checked(model: &Model, extra: &[Given], problem: &Problem, values: &[i64]) -> Option<Vec<Int>> {
    let filling = problem.filling(values);
    let is_solution =
        extra.iter().all(|given| filling[given.cell.index()] == given.value) && model.is_solution(&filling);
    debug_assert!(is_solution, "a search reported {filling:?}, which the model rejects");
    is_solution.then_some(filling)
}

pub struct Collection<'a> {
    pub model: &'a Model,
    pub extra: &'a [Given],
    problem: &'a Problem,
    pub wanted: usize,
    /// It is known that there are at least as many as are wanted.
    pub is_counted: bool,
    /// The cells of all that were offered, as the problem codes them.
    seen: FxHashSet<Vec<i64>>,
    pub solutions: Vec<Vec<Int>>,
    sorter: Sorter<'a>,
    /// A stop has kept some solution from being judged, so the end of a search proves nothing.
    pub has_missed: bool,
}

impl<'a> Collection<'a> {
    pub fn new(
        model: &'a Model,
        extra: &'a [Given],
        problem: &'a Problem,
        settings: &'a Settings,
        wanted: usize,
        control: Control<'a>,
    ) -> Self {
        Self {
            model,
            extra,
            problem,
            wanted,
            is_counted: false,
            seen: FxHashSet::default(),
            solutions: Vec::new(),
            sorter: Sorter::new(model, extra, settings, control.quiet()),
            has_missed: false,
        }
    }

    pub fn wants_more(&self) -> bool {
        self.solutions.len() < self.wanted
    }

    /// Says whether more are wanted.
    pub fn offer(&mut self, values: &[i64]) -> bool {
        if !self.wants_more() {
            return false;
        }
        let is_new = self.seen.insert(values[..self.model.cells.len()].to_vec());
        if is_new && let Some(filling) = checked(self.model, self.extra, self.problem, values) {
            self.has_missed |= self.sorter.take(filling, &mut self.solutions).is_err();
            if self.sorter.has_all {
                self.wanted = self.solutions.len();
            }
        }
        self.wants_more()
    }
}
