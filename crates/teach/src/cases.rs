//! Trying cases: supposing each wrong number for a cell, and following it to a dead end.
//!
//! The solution only says which case not to try. The others are refuted without it.

use crate::level::Tactic;
use crate::proof::{Outcome, Refutation, Split, advance, supposing};
use crate::rules::{Role, Var};
use crate::sheet::Sheet;
use crate::tactics::{Meter, Pick};

/// How many cells are considered, those with the fewest numbers first, and how many numbers one may have.
const MOST_CELLS: usize = 24;
const MOST_CASES: usize = 12;
/// How deep cases may lie within cases, and how many steps one split may take.
pub const MOST_DEPTH: usize = 3;
const MOST_STEPS: usize = 150;
/// How many splits are compared. The shorter half of them are cut down first.
const MOST_COMPARED: usize = 10;
/// The work that may go into finding one split, at each depth.
const MOST_WORK: u64 = 5_000_000;

/// The unknowns that are worth splitting on, the best first.
fn candidates(sheet: &Sheet) -> Vec<Var> {
    let rules = sheet.rules;
    let is_seen = |var: &Var| *var < rules.shown || rules.unknowns[*var].role != Role::Cell;
    let open = (0..rules.unknowns.len()).filter(is_seen).filter(|&var| sheet.known(var).is_none());
    let mut counted: Vec<_> = open.filter_map(|var| Some((sheet.choices(var)?.len(), var))).collect();
    counted.sort_unstable();
    counted.into_iter().filter(|it| it.0 <= MOST_CASES).take(MOST_CELLS).map(|it| it.1).collect()
}

struct Trial<'a> {
    meter: &'a Meter<'a>,
    give_up_at: u64,
}

impl Trial<'_> {
    fn split(&self, sheet: &Sheet, var: Var, survivor: Option<i64>, depth: usize) -> Option<Split> {
        let wrong = sheet.choices(var)?.iter().filter(|&&value| Some(value) != survivor);
        let branch = |&value: &i64| Some((value, self.refute(supposing(sheet, var, value), depth - 1)?));
        Some(Split { var, branches: wrong.map(branch).collect::<Option<_>>()?, survivor })
    }

    fn refute(&self, mut sheet: Sheet, depth: usize) -> Option<Refutation> {
        let is_late = |_: &Sheet| self.meter.has_passed(self.give_up_at);
        let (looks, end) = advance(&mut sheet, Tactic::AddingLines, Pick::Plainest, self.meter, is_late);
        let split = match end {
            Outcome::DeadEnd => None,
            Outcome::Stuck if depth > 0 => {
                // The last split decides, so it is worth looking for; before that, any will do.
                let last =
                    candidates(&sheet).into_iter().take(6).find_map(|var| self.split(&sheet, var, None, 1));
                let deeper =
                    || self.split(&sheet, *candidates(&sheet).first().filter(|_| depth > 1)?, None, depth);
                Some(last.or_else(deeper)?)
            }
            _ => return None,
        };
        Some(Refutation { looks, split })
    }
}

/// The shortest to write out, among the shallowest splits that leave only the solution's number.
pub fn shortest(sheet: &Sheet, solution: &[i64], most_depth: usize, meter: &Meter) -> Option<Split> {
    let at_depth = |depth: usize| {
        let trial = Trial { meter, give_up_at: meter.work() + MOST_WORK };
        let splits = candidates(sheet)
            .into_iter()
            .filter_map(|var| trial.split(sheet, var, Some(solution[var]), depth));
        let mut found: Vec<Split> = splits.take(MOST_COMPARED).collect();
        found.sort_by_key(Split::length);
        found.truncate(MOST_COMPARED / 2);
        found.retain(|split| split.length() <= 8 * MOST_STEPS);
        found.iter_mut().for_each(|split| split.trim(sheet, meter));
        found.into_iter().min_by_key(Split::length).filter(|split| split.length() <= MOST_STEPS)
    };
    (1..=most_depth).find_map(at_depth)
}
