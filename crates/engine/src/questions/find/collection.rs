//! The solutions found so far: checked against the model, and no two from one class.

use crate::problem::Problem;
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
    raw: bool,
    pub wanted: usize,
    /// It is known that there are at least as many as are wanted.
    pub is_counted: bool,
    /// The cells of all that were offered, as the problem codes them.
    seen: FxHashSet<Vec<i64>>,
    pub solutions: Vec<Vec<Int>>,
}

impl<'a> Collection<'a> {
    pub fn new(model: &'a Model, extra: &'a [Given], problem: &'a Problem, raw: bool, wanted: usize) -> Self {
        Self {
            model,
            extra,
            problem,
            raw,
            wanted,
            is_counted: false,
            seen: FxHashSet::default(),
            solutions: Vec::new(),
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
        if is_new
            && let Some(filling) = checked(self.model, self.extra, self.problem, values)
            && !self.has_image_of(&filling)
        {
            self.solutions.push(filling);
        }
        self.wants_more()
    }

    fn has_image_of(&self, filling: &[Int]) -> bool {
        let mut motions = self.model.up_to.iter().filter(|_| !self.raw).flat_map(|group| group.elements());
        motions.any(|motion| {
            let is_image = |other: &Vec<Int>| {
                motion.iter().zip(filling).all(|(&to, value)| other[to as usize] == *value)
            };
            self.solutions.iter().any(is_image)
        })
    }
}
