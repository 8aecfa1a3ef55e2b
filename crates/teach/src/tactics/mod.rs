//! The ladder below trying cases: what can be deduced from a sheet, the easiest first.

mod adding;
pub mod chains;
pub mod clues;
mod elimination;
mod meter;
pub mod paths;
mod patterns;
mod singles;
mod size;
mod subsets;
#[cfg(test)]
mod tests;
mod ways;

pub use meter::Meter;
pub use size::others_reach;
pub use ways::MOST_WAYS;

use crate::deduction::{Deduction, Look};
use crate::level::{Level, Tactic};
use crate::rules::ConstraintId;
use crate::sheet::Sheet;

/// The looks of one kind that are worth taking at a constraint.
type Looks = fn(&Sheet, ConstraintId) -> Vec<Look>;

enum Rung {
    /// It goes through the constraints in turn.
    Each(Looks),
    /// It takes in the whole sheet.
    Whole(fn(&Sheet) -> Vec<Look>),
    /// The same, with a search whose work counts.
    Searching(fn(&Sheet, &Meter) -> Vec<Look>),
}

impl Rung {
    fn looks(&self, sheet: &Sheet, meter: &Meter) -> Vec<Look> {
        match self {
            Self::Whole(looks) => looks(sheet),
            Self::Searching(looks) => looks(sheet, meter),
            Self::Each(looks) => (0..sheet.rules.constraints.len()).flat_map(|id| looks(sheet, id)).collect(),
        }
    }
}

const RUNGS: [(Tactic, Rung); 27] = [
    (Tactic::LastCell, Rung::Each(singles::last_cells)),
    (Tactic::NextCell, Rung::Whole(paths::next_cells)),
    (Tactic::NextCell, Rung::Searching(paths::plain_links)),
    (Tactic::NextCell, Rung::Whole(paths::short_stretches)),
    (Tactic::OnlyChoice, Rung::Whole(singles::cells_without_numbers)),
    (Tactic::OnlyChoice, Rung::Each(singles::only_places)),
    (Tactic::OnlyChoice, Rung::Whole(singles::only_numbers)),
    (Tactic::OneClue, Rung::Each(clues::glances)),
    (Tactic::Leftover, Rung::Whole(adding::leftovers)),
    (Tactic::Trying, Rung::Whole(ways::lone_equation)),
    (Tactic::OnlyWay, Rung::Whole(paths::dead_ends)),
    (Tactic::OnlyWay, Rung::Whole(paths::stretches)),
    (Tactic::OnlyWay, Rung::Searching(paths::errands)),
    (Tactic::OnlyWay, Rung::Searching(paths::counted_links)),
    (Tactic::OnlyWay, Rung::Searching(paths::reaches)),
    (Tactic::Combinations, Rung::Each(ways::looks)),
    (Tactic::Combinations, Rung::Each(clues::with_few_fillings)),
    (Tactic::Combinations, Rung::Each(subsets::confined_numbers)),
    (Tactic::Combinations, Rung::Each(subsets::small_sets)),
    (Tactic::Combinations, Rung::Each(size::looks)),
    (Tactic::Combinations, Rung::Each(clues::with_many_fillings)),
    (Tactic::AddingLines, Rung::Whole(adding::covers)),
    (Tactic::AddingLines, Rung::Whole(adding::pairs)),
    (Tactic::AddingLines, Rung::Whole(elimination::looks)),
    (Tactic::WorkingBack, Rung::Each(ways::with_choices)),
    (Tactic::Patterns, Rung::Whole(patterns::fish)),
    (Tactic::Patterns, Rung::Searching(chains::looks)),
];

/// How many deductions of a rung are compared to find the plainest.
const MOST_COMPARED: usize = 48;

/// Which deduction of the easiest fruitful rung to take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pick {
    First,
    Plainest,
}

/// What follows from one look, if anything.
pub fn deduce(sheet: &Sheet, look: &Look, meter: &Meter) -> Option<Deduction> {
    meter.spend(10);
    let own = look.clone();
    match *look {
        Look::Last(id) => singles::last_cell(sheet, id, meter),
        Look::Repeat(id, value) if singles::is_repeated(sheet, id, value) => Some(Deduction::dead_end(own)),
        Look::Repeat(..) => None,
        Look::OnlyNumber(var) => singles::only_number(sheet, var),
        Look::OnlyPlace(id, value) => singles::only_place(sheet, id, value),
        Look::Ways(id) => ways::deduce(sheet, id, meter),
        Look::Try(id) => ways::try_each(sheet, id, meter),
        Look::Back(id) => ways::work_back(sheet, id, meter),
        Look::Size(id, var) => size::deduce(sheet, id, var, meter),
        Look::Confined { from, to, value } => Deduction::new(own, subsets::confine(sheet, from, to, value)?),
        Look::FewNumbers(id, ref cells) => Deduction::new(own, subsets::few_numbers(sheet, id, cells)?),
        Look::FewPlaces(id, ref values) => Deduction::new(own, subsets::few_places(sheet, id, values)?),
        Look::Glance(id) => clues::glance(sheet, id, meter),
        Look::Clue(id) => clues::deduce(sheet, id, meter),
        Look::Fish { value, ref bases, ref covers } => {
            Deduction::new(own, patterns::catch(sheet, value, bases, covers)?)
        }
        Look::Chain(ref chain) => Deduction::new(own, chains::follow(sheet, chain)?),
        Look::Path(sight) => paths::deduce(sheet, sight, meter),
        Look::Leftover(ref recipe) | Look::Add(ref recipe) => adding::deduce(sheet, recipe, own, meter),
    }
}

/// The next deduction that needs nothing above `hardest`; `None` if there is none, or on a stop.
pub fn next(sheet: &mut Sheet, hardest: Tactic, pick: Pick, meter: &Meter) -> Option<Deduction> {
    let enough = if pick == Pick::First { 1 } else { MOST_COMPARED };
    let mut finds = Finds { deductions: Vec::new(), enough, meter };
    for (number, (tactic, rung)) in RUNGS.iter().enumerate() {
        if *tactic > hardest || !finds.deductions.is_empty() {
            break;
        }
        match rung {
            Rung::Whole(looks) => {
                meter.spend(sheet.rules.unknowns.len());
                finds.take(sheet, &looks(sheet));
            }
            Rung::Searching(looks) => finds.take(sheet, &looks(sheet, meter)),
            Rung::Each(looks) => finds.take_at_each_constraint(sheet, number, *looks),
        }
    }
    let plainest = finds.deductions.into_iter().min_by_key(|deduction| deduction.effort(sheet))?;
    if meter.is_stopped() { None } else { Some(plainest) }
}

/// Deductions, gathered until there are enough to choose from.
struct Finds<'a> {
    deductions: Vec<Deduction>,
    enough: usize,
    meter: &'a Meter<'a>,
}

impl Finds<'_> {
    fn is_over(&self) -> bool {
        self.deductions.len() == self.enough || self.meter.is_stopped()
    }

    fn take(&mut self, sheet: &Sheet, looks: &[Look]) {
        for look in looks {
            if self.is_over() {
                return;
            }
            if let Some(deduction) = deduce(sheet, look, self.meter) {
                self.deductions.push(deduction);
            }
        }
    }

    /// Passes over the constraints in which this rung has found nothing since they last changed.
    fn take_at_each_constraint(&mut self, sheet: &mut Sheet, rung: usize, looks: Looks) {
        let constraints = &sheet.rules.constraints;
        self.meter.spend(constraints.len() / 16);
        for (id, constraint) in constraints.iter().enumerate() {
            if sheet.is_barren(id, rung) {
                continue;
            }
            if self.is_over() {
                return;
            }
            self.meter.spend(constraint.vars.len());
            let before = self.deductions.len();
            self.take(sheet, &looks(sheet, id));
            if self.deductions.len() == before {
                sheet.mark_barren(id, rung);
            }
        }
    }
}

/// The plainest look that fills a cell at once, on the easiest rung that has one, up to `level`.
pub fn decisive(sheet: &Sheet, level: Level, meter: &Meter) -> Option<Look> {
    let fills_a_cell = |deduction: &Deduction| deduction.written().any(|(var, _)| var < sheet.rules.shown);
    for (_, rung) in RUNGS.iter().filter(|(tactic, _)| tactic.level() <= level) {
        let deductions = rung.looks(sheet, meter).into_iter().filter_map(|look| deduce(sheet, &look, meter));
        let plainest = deductions.filter(fills_a_cell).min_by_key(|deduction| deduction.effort(sheet));
        if let Some(deduction) = plainest {
            return Some(deduction.look);
        }
    }
    None
}
