//! Going through a puzzle's solutions one at a time.

use crate::best::Scope;
use crate::stop::{Deadline, Supervision};
use crate::{Integer, Puzzle, Solution, Solver, Stats, Stopped};
use loshu_engine::{Control, Next, Settings};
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
    order: Order,
    scope: Scope,
    settings: Settings,
    /// Made when the first solution is asked for, since the best must be found first.
    search: Option<loshu_engine::Solutions>,
    /// Of finding the best.
    narrowing: loshu_engine::Stats,
    supervision: Supervision,
    deadline: Deadline,
    halted: bool,
}

pub(crate) enum Order {
    AsFound,
    Sorted,
    SortedAfter(Integer),
}

impl Solutions {
    pub(crate) fn new(solver: &Solver, puzzle: &Puzzle, order: Order) -> Self {
        Self {
            puzzle: puzzle.clone(),
            order,
            scope: solver.scope,
            settings: solver.settings.clone(),
            search: None,
            narrowing: loshu_engine::Stats::default(),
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
        let mut stats = self.search.as_ref().map(loshu_engine::Solutions::stats).unwrap_or_default();
        stats.absorb(&self.narrowing);
        Stats(stats)
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.halted {
            return None;
        }
        let stop = || self.supervision.wants_stop(self.deadline);
        let search_on = |control: Control| {
            let settings = &self.settings;
            if let Some(search) = &mut self.search {
                return search.next(control);
            }
            let mut model = self.puzzle.model();
            if self.scope.narrow(&mut model, settings, control, &mut self.narrowing).is_err() {
                return Next::Stopped;
            }
            let search = match &self.order {
                Order::AsFound => loshu_engine::Solutions::new(&model, settings, false),
                Order::Sorted => loshu_engine::Solutions::new(&model, settings, true),
                Order::SortedAfter(skip) => {
                    loshu_engine::Solutions::sorted_after(&model, settings, skip.0.clone())
                }
            };
            self.search.insert(search).next(control)
        };
        // The engine need not look at `stop` while it has solutions in hand.
        let next = if stop() { Next::Stopped } else { self.supervision.run_until(stop, search_on) };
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
