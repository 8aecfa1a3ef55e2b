//! A solution that was stored as its values.

use crate::{Integer, Puzzle, Solution, Solver};
use loshu_model::{CellId, Given};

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
        let givens = (0..).zip(values).map(|(cell, value)| Given { cell: CellId(cell), value }).collect();
        let found = Solver::new().threads(1).raw(true).find(&self.add_givens(givens), 1).ok()?.pop()?;
        Some(Solution::new(self, found.filling))
    }
}
