//! Trying cases: supposing each wrong number for a cell, and following it to a dead end.
//!
//! The solution only says which case not to try. The others are refuted without it.

use crate::level::Tactic;
use crate::proof::{Branch, Outcome, Refutation, Split, advance, supposing};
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
/// How many cells are tried for a split that ends a case.
const MOST_LAST_SPLITS: usize = 6;
/// The work that may go into finding one split, at each depth.
const MOST_WORK: u64 = 5_000_000;

/// The unknowns that are worth splitting on, the best first.
fn candidates(sheet: &Sheet) -> Vec<Var> {
    let rules = sheet.rules;
    let is_seen = |var: &Var| *var < rules.shown || rules.unknowns[*var].role != Role::Cell;
    let open = (0..rules.unknowns.len()).filter(is_seen).filter(|&var| sheet.known(var).is_none());
    let has_few_cases = |&var: &Var| sheet.choice_count(var).is_some_and(|cases| cases <= MOST_CASES);
    let mut candidates: Vec<Var> = open.filter(has_few_cases).collect();
    candidates.sort_by_key(|&var| sheet.choice_count(var));
    candidates.truncate(MOST_CELLS);
    candidates
}

/// A search for splits that gives up after so much work.
struct Trial<'a> {
    meter: &'a Meter<'a>,
    give_up_at: u64,
}

impl Trial<'_> {
    /// Refutes every number of `var` but the survivor, with cases at most `depth` deep.
    fn split(&self, sheet: &Sheet, var: Var, survivor: Option<i64>, depth: usize) -> Option<Split> {
        let mut branches = Vec::new();
        for &value in sheet.choices(var)? {
            if Some(value) != survivor {
                let refutation = self.refute(supposing(sheet, var, value), depth - 1)?;
                branches.push(Branch { value, refutation });
            }
        }
        Some(Split { var, branches, survivor })
    }

    fn refute(&self, mut sheet: Sheet, depth: usize) -> Option<Refutation> {
        let is_late = |_: &Sheet| self.meter.has_passed(self.give_up_at);
        let run = advance(&mut sheet, Tactic::AddingLines, Pick::Plainest, self.meter, is_late);
        let split = match run.outcome {
            Outcome::DeadEnd => None,
            Outcome::Stuck if depth > 0 => Some(self.split_without_survivor(&sheet, depth)?),
            _ => return None,
        };
        Some(Refutation { looks: run.looks, split })
    }

    /// The last split decides, so it is worth looking for; before that, any will do.
    fn split_without_survivor(&self, sheet: &Sheet, depth: usize) -> Option<Split> {
        let candidates = candidates(sheet);
        for &var in candidates.iter().take(MOST_LAST_SPLITS) {
            if let Some(last) = self.split(sheet, var, None, 1) {
                return Some(last);
            }
        }
        if depth == 1 {
            return None;
        }
        self.split(sheet, *candidates.first()?, None, depth)
    }
}

/// The shortest to write out, among the shallowest splits that leave only the solution's number.
pub fn shortest(sheet: &Sheet, solution: &[i64], most_depth: usize, meter: &Meter) -> Option<Split> {
    (1..=most_depth).find_map(|depth| shortest_at_depth(sheet, solution, depth, meter))
}

fn shortest_at_depth(sheet: &Sheet, solution: &[i64], depth: usize, meter: &Meter) -> Option<Split> {
    let trial = Trial { meter, give_up_at: meter.work() + MOST_WORK };
    let split_on = |var: Var| trial.split(sheet, var, Some(solution[var]), depth);
    let mut found: Vec<Split> =
        candidates(sheet).into_iter().filter_map(split_on).take(MOST_COMPARED).collect();

    // Trimming is dear, so only those that may come out shortest get it.
    found.sort_by_key(Split::length);
    found.truncate(MOST_COMPARED / 2);
    found.retain(|split| split.length() <= 8 * MOST_STEPS);
    for split in &mut found {
        split.trim(sheet, meter);
    }
    found.into_iter().min_by_key(Split::length).filter(|split| split.length() <= MOST_STEPS)
}
