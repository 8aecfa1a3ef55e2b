//! A solution that was stored as its values.

use crate::{Integer, Puzzle, Solution, Solver};
use loshu_model::{CellId, Given, Int};

impl Puzzle {
    /// The solution with these [`values`](Solution::values), if they are one.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("row 3; board[1] = 2")?;
    /// assert!(puzzle.solution_from([2, 3, 1]).is_some());
    /// assert!(puzzle.solution_from([1, 2, 3]).is_none());
    /// assert!(puzzle.solution_from([2, 3]).is_none());
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn solution_from(&self, values: impl IntoIterator<Item = impl Into<Integer>>) -> Option<Solution> {
        let model = self.model();
        let values: Vec<_> = values.into_iter().take(model.shown() + 1).map(|value| value.into().0).collect();
        if values.len() != model.shown() {
            return None;
        }
        if model.helpers == 0 {
            return model.is_solution(&values).then(|| Solution::new(self, values));
        }

        // The values of the helpers are not stored, so they have to be found again.
        let found = Solver::new().threads(1).raw(true).find(&self.filled_with(&values), 1).ok()?.pop()?;
        Some(Solution::new(self, found.filling))
    }

    /// The puzzle with a given for each shown cell.
    pub(crate) fn filled_with(&self, values: &[Int]) -> Self {
        let given = |(cell, value): (u32, &Int)| Given { cell: CellId(cell), value: value.clone() };
        self.add_givens((0..).zip(values).map(given).collect())
    }
}
