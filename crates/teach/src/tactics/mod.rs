//! The ladder below trying cases: what can be deduced from a sheet, the easiest first.

mod adding;
pub mod clues;
mod elimination;
pub mod patterns;
mod singles;
mod size;
mod subsets;
#[cfg(test)]
mod tests;
mod ways;

pub use size::others_reach;
pub use ways::MOST_WAYS;

use crate::deduction::{Deduction, Look};
use crate::level::Tactic;
use crate::rules::ConstraintId;
use crate::sheet::Sheet;
use std::cell::Cell;

/// A kind of look that is taken at each constraint in turn.
type Looks = fn(&Sheet, ConstraintId) -> Vec<Look>;

enum Rung {
    Each(Looks),
    Whole(fn(&Sheet) -> Vec<Look>),
}

impl Rung {
    fn looks(&self, sheet: &Sheet) -> Vec<Look> {
        match self {
            Self::Whole(looks) => looks(sheet),
            Self::Each(looks) => (0..sheet.rules.constraints.len()).flat_map(|id| looks(sheet, id)).collect(),
        }
    }
}

const RUNGS: [(Tactic, Rung); 15] = [
    (Tactic::LastCell, Rung::Each(singles::last_cells)),
    (Tactic::OnlyChoice, Rung::Whole(singles::cells_without_numbers)),
    (Tactic::OnlyChoice, Rung::Each(singles::only_places)),
    (Tactic::OnlyChoice, Rung::Whole(singles::only_numbers)),
    (Tactic::Combinations, Rung::Each(ways::looks)),
    (Tactic::Combinations, Rung::Each(clues::with_few_fillings)),
    (Tactic::Combinations, Rung::Each(subsets::confined_numbers)),
    (Tactic::Combinations, Rung::Each(subsets::small_sets)),
    (Tactic::Combinations, Rung::Each(size::looks)),
    (Tactic::Combinations, Rung::Each(clues::with_many_fillings)),
    (Tactic::AddingLines, Rung::Whole(adding::covers)),
    (Tactic::AddingLines, Rung::Whole(adding::pairs)),
    (Tactic::AddingLines, Rung::Whole(elimination::looks)),
    (Tactic::Patterns, Rung::Whole(patterns::fish)),
    (Tactic::Patterns, Rung::Whole(patterns::wings)),
];

/// How many deductions of a rung are compared to find the plainest.
const MOST_COMPARED: usize = 48;

/// Which deduction of the easiest fruitful rung to take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    First,
    Plainest,
}

/// Counts work without a clock, so that where the ladder gives up is the same on every machine.
pub struct Meter<'a> {
    work: Cell<u64>,
    next_poll: Cell<u64>,
    stopped: Cell<bool>,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Meter<'a> {
    pub fn new(stop: &'a dyn Fn() -> bool) -> Self {
        Self { work: Cell::new(0), next_poll: Cell::new(0), stopped: Cell::new(false), stop }
    }

    /// A unit is some tens of nanoseconds.
    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    pub fn is_stopped(&self) -> bool {
        if self.work() >= self.next_poll.get() && !self.stopped.get() {
            self.next_poll.set(self.work() + 10_000);
            self.stopped.set((self.stop)());
        }
        self.stopped.get()
    }

    pub fn has_passed(&self, work: u64) -> bool {
        self.work() > work || self.is_stopped()
    }
}

/// What follows from one look, if anything.
pub fn deduce(sheet: &Sheet, look: &Look, meter: &Meter) -> Option<Deduction> {
    meter.spend(10);
    let own = look.clone();
    match *look {
        Look::Last(id) => singles::last_cell(sheet, id, meter),
        Look::Repeat(id, value) => singles::is_repeated(sheet, id, value).then(|| Deduction::dead_end(own)),
        Look::OnlyNumber(var) => singles::only_number(sheet, var),
        Look::OnlyPlace(id, value) => singles::only_place(sheet, id, value),
        Look::Ways(id) => ways::deduce(sheet, id, meter),
        Look::Size(id, var) => size::deduce(sheet, id, var, meter),
        Look::Confined { from, to, value } => Deduction::new(own, subsets::confine(sheet, from, to, value)?),
        Look::FewNumbers(id, ref cells) => Deduction::new(own, subsets::few_numbers(sheet, id, cells)?),
        Look::FewPlaces(id, ref values) => Deduction::new(own, subsets::few_places(sheet, id, values)?),
        Look::Clue(id) => clues::deduce(sheet, id, meter),
        Look::Fish { value, ref bases, ref covers } => {
            Deduction::new(own, patterns::catch(sheet, value, bases, covers)?)
        }
        Look::Wing { pivot, wings } => Deduction::new(own, patterns::clip(sheet, pivot, wings)?),
        Look::Add(ref recipe) => adding::deduce(sheet, recipe, meter),
    }
}

/// The next deduction that needs nothing above `hardest`; `None` if there is none, or on a stop.
pub fn next(sheet: &mut Sheet, hardest: Tactic, pick: Pick, meter: &Meter) -> Option<Deduction> {
    let enough = if pick == Pick::First { 1 } else { MOST_COMPARED };
    let mut found = Vec::new();
    for (number, (_, rung)) in RUNGS.iter().enumerate().take_while(|(_, rung)| rung.0 <= hardest) {
        let take = |sheet: &Sheet, looks: Vec<Look>, found: &mut Vec<Deduction>| {
            let wanted = enough - found.len();
            let looks = looks.iter().take_while(|_| !meter.is_stopped());
            found.extend(looks.filter_map(|look| deduce(sheet, look, meter)).take(wanted));
        };
        match rung {
            Rung::Whole(looks) => {
                meter.spend(sheet.rules.unknowns.len());
                take(sheet, looks(sheet), &mut found);
            }
            Rung::Each(looks) => {
                meter.spend(sheet.rules.constraints.len() / 16);
                for id in 0..sheet.rules.constraints.len() {
                    let before = found.len();
                    if sheet.is_barren(id, number) {
                        continue;
                    }
                    if before == enough || meter.is_stopped() {
                        break;
                    }
                    meter.spend(sheet.rules.constraints[id].vars.len());
                    take(sheet, looks(sheet, id), &mut found);
                    if found.len() == before {
                        sheet.mark_barren(id, number);
                    }
                }
            }
        }
        if !found.is_empty() {
            break;
        }
    }
    found.into_iter().min_by_key(|it| it.effort(sheet)).filter(|_| !meter.is_stopped())
}

/// The plainest look that fills a cell at once, on the easiest rung that has one.
pub fn decisive(sheet: &Sheet, meter: &Meter) -> Option<Look> {
    let fills_a_cell = |deduction: &Deduction| deduction.written().any(|(var, _)| var < sheet.rules.shown);
    let best = |(_, rung): &(Tactic, Rung)| {
        let deductions = rung.looks(sheet).into_iter().filter_map(|look| deduce(sheet, &look, meter));
        deductions.filter(fills_a_cell).min_by_key(|it| it.effort(sheet))
    };
    RUNGS.iter().filter(|rung| rung.0 < Tactic::Patterns).find_map(best).map(|deduction| deduction.look)
}
