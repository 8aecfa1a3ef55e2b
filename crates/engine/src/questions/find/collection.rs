//! The solutions found so far: checked against the model, and no two from one class.

use crate::Stopped;
use crate::presolve::Stop;
use crate::problem::Problem;
use crate::questions::classes::least_image;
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
    /// The least images of the first solutions, which tell their classes apart.
    classes: Vec<Vec<Int>>,
    stop: Stop<'a>,
    /// A stop has kept some solution from being judged, so the end of a search proves nothing.
    pub has_missed: bool,
}

impl<'a> Collection<'a> {
    pub fn new(
        model: &'a Model,
        extra: &'a [Given],
        problem: &'a Problem,
        raw: bool,
        wanted: usize,
        stop: Stop<'a>,
    ) -> Self {
        Self {
            model,
            extra,
            problem,
            raw,
            wanted,
            is_counted: false,
            seen: FxHashSet::default(),
            solutions: Vec::new(),
            classes: Vec::new(),
            stop,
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
            match self.opens_class(&filling) {
                Ok(true) => self.solutions.push(filling),
                Ok(false) => {}
                Err(Stopped) => self.has_missed = true,
            }
        }
        self.wants_more()
    }

    /// Whether it is in the class of none of the solutions. If so, it must be the next of them.
    fn opens_class(&mut self, filling: &[Int]) -> Result<bool, Stopped> {
        let Some(up_to) = self.model.up_to.as_ref().filter(|_| !self.raw) else { return Ok(true) };
        let Some(first) = self.solutions.first() else { return Ok(true) };
        let class_of = |filling: &[Int]| least_image(up_to, &filling[..self.model.shown()], self.stop);
        if self.classes.is_empty() {
            self.classes.push(class_of(first)?);
        }
        let class = class_of(filling)?;
        if self.classes.contains(&class) {
            return Ok(false);
        }
        self.classes.push(class);
        Ok(true)
    }
}
