//! A random solution, found by guessing and the easy rungs. It depends on the random numbers alone.

use crate::level::Tactic;
use crate::proof::{Outcome, advance, supposing};
use crate::rules::Var;
use crate::sheet::Sheet;
use crate::tactics::{Meter, Pick};
use fastrand::Rng;

/// The work after which the puzzle is left to the engine.
const MOST_WORK: u64 = 3_000_000;
/// Guesses nest as deeply as there are cells.
const MOST_CELLS: usize = 700;

pub fn random(mut sheet: Sheet, rng: &mut Rng, meter: &Meter) -> Option<Vec<i64>> {
    let cells = sheet.rules.cells;
    let give_up_at = meter.work() + MOST_WORK;
    let is_late = |_: &Sheet| meter.has_passed(give_up_at);
    if cells > MOST_CELLS || (0..cells).any(|var| sheet.choices(var).is_none()) {
        return None;
    }
    advance(&mut sheet, Tactic::AddingLines, Pick::First, meter, is_late);
    // An early bad guess is cheaper to abandon than to refute.
    let mut allowance = 4 * cells;
    while !is_late(&sheet) {
        let mut guessing = Guessing { rng, meter, give_up_at, guesses: allowance };
        match guessing.complete(sheet.clone()) {
            None if guessing.guesses == 0 => allowance += allowance / 4 + 1,
            found => return found,
        }
    }
    None
}

struct Guessing<'a> {
    rng: &'a mut Rng,
    meter: &'a Meter<'a>,
    give_up_at: u64,
    /// How many more it may make.
    guesses: usize,
}

impl Guessing<'_> {
    fn complete(&mut self, mut sheet: Sheet) -> Option<Vec<i64>> {
        let is_late = |_: &Sheet| self.meter.has_passed(self.give_up_at);
        let run = advance(&mut sheet, Tactic::OnlyChoice, Pick::First, self.meter, is_late);
        if run.outcome != Outcome::Stuck {
            return None;
        }
        let Some(var) = self.next_cell(&sheet) else {
            return (0..sheet.rules.cells).map(|var| sheet.known(var)).collect();
        };

        let mut values = sheet.choices(var)?.to_vec();
        shuffle(&mut values, self.rng);
        for value in values {
            self.guesses = self.guesses.checked_sub(1)?;
            self.meter
                .spend(3 * sheet.rules.unknowns.len() + 30 * sheet.rules.unknowns[var].constraints.len());
            if let Some(filling) = self.complete(supposing(&sheet, var, value)) {
                return Some(filling);
            }
        }
        None
    }

    /// One of the least loose empty cells, by lot.
    fn next_cell(&mut self, sheet: &Sheet) -> Option<Var> {
        let open = (0..sheet.rules.cells).filter(|&var| sheet.known(var).is_none());
        open.min_by_key(|&var| (looseness(sheet, var), self.rng.u32(..)))
    }
}

/// Guesses go where a sum is nearly complete, and then where few numbers are left.
fn looseness(sheet: &Sheet, var: Var) -> (usize, usize) {
    let sums = sheet.rules.unknowns[var].constraints.iter().filter(|&&id| sheet.rules.sum(id).is_some());
    let fewest_open = sums.map(|&id| sheet.open(id).count()).min().unwrap_or(usize::MAX);
    (fewest_open, sheet.choice_count(var).unwrap_or(0))
}

/// Unlike `Rng::shuffle`, it does the same on 32-bit and 64-bit machines.
pub fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for last in 1..items.len() {
        items.swap(last, rng.u64(..=last as u64) as usize);
    }
}
