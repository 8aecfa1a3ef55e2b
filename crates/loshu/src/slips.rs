//! Why a puzzle with boxes or shapes may have no solution, though its author expects one.

use crate::{Note, Puzzle, Solution, Solver, Verdict};
use loshu_messages::{Message, say};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// How often each search may ask whether to stop, which it does every millisecond or so.
const PATIENCE: u32 = 100;
/// The pools that are tried, narrowest first.
const WIDER_POOLS: [&str; 5] = ["0..9", "0..99", "0..9999", "0..999999", "-9999..9999"];
const MOST_SHOWN_CELLS: usize = 8;

impl Puzzle {
    /// A note on the likely slip, if it has no solution and a convention may be to blame: that a box or a
    /// shape is one digit, or that `○` is the same number everywhere. Only then does this search, and briefly.
    ///
    /// ```
    /// let note = loshu::Puzzle::parse("□ + 15 = 32")?.note_on_no_solution().expect("17 is no digit");
    /// assert!(note.to_string().ends_with("`numbers 0..99 repeat` there is one: □1 = 17"));
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn note_on_no_solution(&self) -> Option<Note> {
        let compiled = self.compiled();
        let doubts = &compiled.doubts;
        if !(doubts.default_digits || doubts.circle.is_some()) || self.check_briefly()? != Verdict::None {
            return None;
        }
        let circle = doubts.circle.map(say::circle_is_one_number);
        let base = compiled
            .conventions
            .as_ref()
            .map(|conventions| conventions.base)
            .filter(|_| doubts.default_digits);
        let digits = base.map(|base| self.try_wider_pools(base - 1));
        let message = match (digits, circle) {
            (Some(digits), Some(circle)) => say::digits_or_circle(digits, circle),
            (digits, circle) => digits.or(circle)?,
        };
        Some(Note::new(None, message))
    }

    fn try_wider_pools(&self, last_digit: u32) -> Message {
        let pools = WIDER_POOLS.map(|range| format!("numbers {range} repeat"));
        for pool in &pools {
            let Ok(wider) = self.edited(|puzzle| puzzle.with_statement(pool)) else { continue };
            let outcome = match wider.add_givens(self.added_givens().to_vec()).check_briefly() {
                Some(Verdict::Unique(only)) => say::has_one_solution(values(&only)),
                Some(Verdict::Several(first, _)) => say::has_several_solutions(values(&first)),
                Some(Verdict::None) | None => continue,
            };
            return say::wider_pool_solves(last_digit, pool, outcome);
        }
        say::digits_do_not_solve(last_digit, &pools[2])
    }

    fn check_briefly(&self) -> Option<Verdict> {
        let asked = AtomicU32::new(0);
        Solver::new().threads(1).stop_when(move || asked.fetch_add(1, Relaxed) >= PATIENCE).check(self).ok()
    }
}

fn values(solution: &Solution) -> String {
    let cells = solution.puzzle.cell_names().zip(solution.values());
    let is_cut = cells.len() > MOST_SHOWN_CELLS;
    let mut shown: Vec<String> =
        cells.take(MOST_SHOWN_CELLS).map(|(name, value)| format!("{name} = {value}")).collect();
    if is_cut {
        shown.push("…".into());
    }
    shown.join(", ")
}
