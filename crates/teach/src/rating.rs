//! A number for how hard a puzzle is: its level, and within that the weight of all its steps.

use crate::deduction::{Deduction, Look};
use crate::ladder::Step;
use crate::level::Level;
use crate::sheet::Sheet;
use crate::tactics::paths::Sight;
use crate::walkthrough::Move;

/// How many ratings a level has.
const BAND: u64 = 100;
/// The weights of a supposition, and of a number that only a search finds.
const SUPPOSITION: u64 = 1500;
pub const SEARCH: u64 = 10_000;

/// From 0 to 99 for an easy puzzle, 100 to 199 for a medium one, and 200 to 299 for a hard one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating {
    level: Level,
    within_level: u32,
}

impl Rating {
    /// Of all the steps to a solution.
    pub fn of(steps: &[Step]) -> Self {
        let level = steps.iter().map(|step| step.tactic.level()).max().unwrap_or(Level::Easy);
        Self::new(level, steps.iter().map(|step| step.weight).sum())
    }

    pub(crate) fn new(level: Level, weight: u64) -> Self {
        // The weight that is rated in the middle of the level.
        let middling = match level {
            Level::Easy => 300,
            Level::Medium => 800,
            Level::Hard => 3000,
        };
        Self { level, within_level: (BAND * weight / (weight + middling)) as u32 }
    }

    pub fn level(self) -> Level {
        self.level
    }

    pub fn number(self) -> u32 {
        self.level as u32 * BAND as u32 + self.within_level
    }
}

/// How hard a move is to find, where filling the last cell of a line is 1. Within cases it is harder.
pub fn weight(sheet: &Sheet, next: &Move, depth: usize) -> u64 {
    let alone = match next {
        Move::Deduce(deduction) => weight_of_deduction(sheet, deduction) as u64,
        Move::Suppose { .. } => SUPPOSITION,
        Move::Conclude(..) => 0,
        Move::Reveal(..) => SEARCH,
    };
    alone * (1 + depth as u64)
}

fn weight_of_deduction(sheet: &Sheet, deduction: &Deduction) -> usize {
    let open = |id| sheet.open(id).count();
    match deduction.look {
        Look::Last(_) | Look::Repeat(..) => 1,
        Look::OnlyPlace(id, _) => open(id).min(9),
        Look::OnlyNumber(_) => 12,
        Look::Glance(id) => 4 + 2 * open(id),
        Look::Leftover(ref recipe) => 10 + 3 * recipe.len(),
        Look::Try(id) => 15 * open(id),
        Look::Size(id, _) => 20 + 2 * open(id),
        Look::Ways(_) => 20 + deduction.ways.list.len() * deduction.ways.vars.len(),
        Look::Clue(id) if deduction.ways.claimed.is_empty() => 20 + 5 * open(id),
        Look::Clue(id) => 80 + 5 * open(id),
        Look::Confined { .. } => 50,
        Look::FewNumbers(_, ref cells) => 80 * cells.len(),
        Look::FewPlaces(_, ref values) => 90 * values.len(),
        Look::Add(ref recipe) => 40 + 15 * recipe.len(),
        Look::Fish { ref bases, .. } => 100 * bases.len(),
        Look::Back(id) => 200 * open(id),
        Look::Chain(ref chain) => 150 * chain.len(),
        Look::Path(Sight::Next(_)) => 2,
        Look::Path(Sight::Short(_) | Sight::Link { counts_steps: false, .. }) => 10,
        Look::Path(Sight::DeadEnd(_) | Sight::Stretch(_)) => 25 + 3 * deduction.ways.list.len(),
        Look::Path(_) => 70 + 3 * deduction.ways.list.len(),
    }
}
