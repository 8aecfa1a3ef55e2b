//! Going through a puzzle's solutions one at a time.

use crate::stop::{Deadline, Supervision};
use crate::{Integer, Puzzle, Solution, Solver, Stats, Stopped};
use loshu_engine::Next;
use std::fmt;

/// A puzzle's solutions, found as they are asked for; see [`Solver::solutions`].
///
/// If the search is stopped it yields one [`Stopped`] and then ends, until it is resumed. The solver's
/// timeout covers the whole list.
///
/// ```
/// let puzzle = loshu::Puzzle::parse("row 12")?;
/// for solution in loshu::Solver::new().solutions(&puzzle).take(3) {
///     assert_eq!(solution?.values().len(), 12);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "nothing is searched until solutions are asked for"]
pub struct Solutions {
    puzzle: Puzzle,
    search: loshu_engine::Solutions,
    supervision: Supervision,
    deadline: Deadline,
    halted: bool,
}

impl Solutions {
    pub(crate) fn new(solver: &Solver, puzzle: &Puzzle, sorted: bool) -> Self {
        Self::of(loshu_engine::Solutions::new(&puzzle.model(), &solver.settings, sorted), solver, puzzle)
    }

    pub(crate) fn skipping(solver: &Solver, puzzle: &Puzzle, skip: &Integer) -> Self {
        let search = loshu_engine::Solutions::sorted_after(&puzzle.model(), &solver.settings, skip.0.clone());
        Self::of(search, solver, puzzle)
    }

    fn of(search: loshu_engine::Solutions, solver: &Solver, puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            search,
            supervision: solver.supervision.clone(),
            deadline: solver.supervision.deadline(),
            halted: false,
        }
    }

    /// After a stop, carries on from the same place with a fresh timeout. Nothing is lost or repeated.
    pub fn resume(&mut self) {
        self.deadline = self.supervision.deadline();
        self.halted = false;
    }

    /// How the solutions so far were found.
    pub fn stats(&self) -> Stats {
        Stats(self.search.stats())
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.halted {
            return None;
        }
        let stop = || self.supervision.wants_stop(self.deadline);
        // The engine need not look at `stop` while it has solutions in hand.
        let next = if stop() {
            Next::Stopped
        } else {
            self.supervision.run_until(stop, |control| self.search.next(control))
        };
        self.halted = !matches!(next, Next::Solution(_));
        match next {
            Next::Solution(filling) => Some(Ok(Solution::new(&self.puzzle, filling))),
            Next::Stopped => Some(Err(Stopped::with(()))),
            Next::Done => None,
        }
    }
}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solutions").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
