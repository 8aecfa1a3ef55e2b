//! One solution of a puzzle.

use crate::{Error, Fraction, Integer, Puzzle, Solver};
use loshu_model::{Choices, Int};
use std::fmt;
use std::hash::{Hash, Hasher};

/// A value for every cell, satisfying every rule. `Display` draws it.
///
/// Two solutions are equal when their values are.
#[derive(Clone)]
pub struct Solution {
    pub(crate) puzzle: Puzzle,
    /// The helper cells are in here too.
    pub(crate) filling: Vec<Int>,
    /// Whether those were chosen for the objective, and not just to satisfy the rules.
    has_best_helpers: bool,
}

impl Solution {
    pub(crate) fn new(puzzle: &Puzzle, filling: Vec<Int>) -> Self {
        Self { puzzle: puzzle.clone(), filling, has_best_helpers: false }
    }

    /// One that a search for the best objective found.
    pub(crate) fn best(puzzle: &Puzzle, filling: Vec<Int>) -> Self {
        Self { has_best_helpers: true, ..Self::new(puzzle, filling) }
    }

    pub(crate) fn shown(&self) -> &[Int] {
        &self.filling[..self.puzzle.compiled().model.shown()]
    }

    /// The values in cell order: the figure's in reading order, then the others by first appearance.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Integer> {
        self.shown().iter().cloned().map(Integer)
    }

    /// The value of the cell with one of the [`Puzzle::cell_names`].
    pub fn get(&self, name: &str) -> Option<Integer> {
        let cell = self.puzzle.cell_names().position(|known| known == name)?;
        Some(Integer(self.filling[cell].clone()))
    }

    /// The value of an expression in the puzzle's language: one item for a number, or each item of a
    /// list. An item is `None` where it is undefined, as after a division by zero.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("SEND + MORE = MONEY")?;
    /// let solution = loshu::Solver::new().solve(&puzzle)?.expect("it has a solution");
    /// assert_eq!(solution.evaluate("MONEY")?, [Some(loshu::Integer::from(10652).into())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&self, expression: &str) -> Result<Vec<Option<Fraction>>, Error> {
        let expression = self.puzzle.compiled().expression(expression).map_err(Error::from_lang)?;
        Ok(expression.evaluate(&self.filling).into_iter().map(|value| value.map(Fraction)).collect())
    }

    /// The value of what the puzzle maximizes or minimizes, if there is one and it is defined here. Of a list,
    /// it is the first item. Hidden cells take their best values, which needs a search unless [`Solver::solve`] found
    /// this solution.
    pub fn objective(&self) -> Option<Fraction> {
        self.objectives().into_iter().next()
    }

    /// The same for each item of an objective that is a list, or for its one value.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("free a, b in 0..5; a + b >= 4; minimize [a + b, a]")?;
    /// let best = loshu::Solver::new().solve(&puzzle)?.expect("it has a solution");
    /// assert_eq!(best.objectives(), [4, 0].map(|value| loshu::Integer::from(value).into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn objectives(&self) -> Vec<Fraction> {
        let model = &self.puzzle.compiled().model;
        if !self.has_best_helpers
            && self.leaves_objective_open()
            && let Ok(Some(best)) =
                Solver::new().threads(1).raw(true).solve(&self.puzzle.filled_with(self.shown()))
        {
            return best.objectives();
        }
        model.objectives(&self.filling).into_iter().map(Fraction).collect()
    }

    /// Whether the objective mentions a hidden cell, and those may have other values.
    fn leaves_objective_open(&self) -> bool {
        let model = &self.puzzle.compiled().model;
        let (Some(objective), Choices::Free(_)) = (model.objective, &model.choices) else { return false };
        model.exprs.cells(objective.value).iter().any(|cell| cell.index() >= model.shown())
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.shown() == other.shown()
    }
}

impl Eq for Solution {}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shown().hash(state);
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.puzzle.cell_names().zip(self.values())).finish()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.puzzle.drawing().draw(&mut text, self.solved(), false);
        f.write_str(text.trim_end())
    }
}
