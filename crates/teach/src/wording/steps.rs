//! A move as a step in words.

use super::Wording;
use super::lists::{capital, number, plural};
use crate::deduction::{Deduction, Effect, Look, Ways};
use crate::ladder::{Step, cells_of};
use crate::level::Tactic;
use crate::rating;
use crate::rules::{ConstraintId, Demand, Origin, Var};
use crate::sheet::Sheet;
use crate::walkthrough::Move;
use loshu_model::Int;

/// Words for the moves that start from one sheet.
pub struct Narrator<'a> {
    pub wording: &'a Wording<'a>,
    pub sheet: &'a Sheet<'a>,
}

/// What is told of an unknown that a deduction narrows: the numbers that it keeps, or those that it loses.
#[derive(PartialEq)]
enum News {
    Is(String),
    /// The same, of a cell that has lost the numbers which others need.
    IsLeft(String),
    CanOnlyBe(String),
    CannotBe(String),
}

/// A step that changes nothing.
pub(super) fn bare(text: String, tactic: Tactic, cells: Vec<usize>) -> Step {
    Step {
        text: capital(text),
        tactic,
        depth: 0,
        supposes: false,
        is_dead_end: false,
        placed: Vec::new(),
        narrowed: Vec::new(),
        cells,
        weight: 0,
    }
}

impl Wording<'_> {
    pub(crate) fn revelation(&self, cell: usize, value: &Int) -> Step {
        let text = say!(self, search_shows(self.cell(cell), number(value)));
        Step {
            placed: vec![(cell, value.clone())],
            weight: rating::SEARCH,
            ..bare(text, Tactic::Search, vec![cell])
        }
    }
}

impl Narrator<'_> {
    pub fn step(&self, next: &Move, depth: usize) -> Step {
        let step = match *next {
            Move::Reveal(var, value) => self.wording.revelation(var, &value.into()),
            Move::Suppose { var, value, is_first } => {
                let text = self.supposition(var, value, is_first);
                Step { supposes: true, ..self.step_of_cases(text, var, Some(value)) }
            }
            Move::Conclude(var, survivor) => {
                self.step_of_cases(self.conclusion(var, survivor), var, survivor)
            }
            Move::Deduce(ref deduction) => self.step_of_deduction(deduction),
        };
        Step { depth, weight: rating::weight(self.sheet, next, depth), ..step }
    }

    /// A step that gives `var` a value, or else is a dead end.
    fn step_of_cases(&self, text: String, var: Var, value: Option<i64>) -> Step {
        let mut step = bare(text, Tactic::Cases, Vec::new());
        step.is_dead_end = value.is_none();
        if var < self.sheet.rules.shown {
            step.cells.push(var);
            if let Some(value) = value {
                step.placed.push((var, value.into()));
            }
        }
        step
    }

    fn step_of_deduction(&self, deduction: &Deduction) -> Step {
        let look = &deduction.look;
        let mut step = bare(self.reason(deduction), look.tactic(), cells_of(self.sheet, look));
        step.is_dead_end = deduction.is_dead_end();
        for effect in deduction.effects.iter().filter(|effect| effect.var < self.sheet.rules.shown) {
            match effect.written() {
                Some(value) => step.placed.push((effect.var, value.into())),
                None => {
                    let values = effect.values.iter().copied().map(Int::from).collect();
                    step.narrowed.push((effect.var, values));
                }
            }
        }
        let is_decided =
            |effect: &&Effect| effect.written().is_some() || deduction.ways.vars.contains(&effect.var);
        let decided = deduction.effects.iter().filter(is_decided).map(|effect| effect.var);
        step.cells.extend(decided.filter(|&var| var < self.sheet.rules.shown));
        step.cells.sort_unstable();
        step.cells.dedup();
        step
    }

    fn supposition(&self, var: Var, value: i64, is_first: bool) -> String {
        let name = self.name(var);
        let value = self.wording.values_of(var, &[value]);
        let choices = self.wording.values_of(var, self.sheet.choices(var).unwrap_or_default());
        if is_first {
            say!(self.wording, suppose(name, choices, value))
        } else {
            say!(self.wording, now_suppose(name, value))
        }
    }

    fn conclusion(&self, var: Var, survivor: Option<i64>) -> String {
        let name = self.name(var);
        let mut failed = self.sheet.choices(var).unwrap_or_default().to_vec();
        failed.retain(|&value| Some(value) != survivor);
        let tried = self.wording.values_of(var, &failed);
        match survivor.map(|value| self.wording.values_of(var, &[value])) {
            Some(value) if failed.is_empty() => say!(self.wording, can_only_be(name, value)),
            Some(value) => say!(self.wording, case_refuted(name, tried, value)),
            None => say!(self.wording, no_case_works(name)),
        }
    }

    fn reason(&self, deduction: &Deduction) -> String {
        match deduction.look {
            Look::Last(id) | Look::Try(id) | Look::Ways(id) => match &self.sheet.rules.constraints[id].demand
            {
                Demand::Group(_) => self.last_number(id, deduction),
                Demand::Sum(_, Origin::Column(column)) => self.column(id, column, deduction),
                Demand::Sum(sum, _) if self.sheet.open(id).count() <= 1 => {
                    self.last_of_sum(id, sum, deduction)
                }
                Demand::Sum(sum, _) => self.ways_of_sum(id, sum, deduction),
                Demand::Test(_, kind) => self.test(id, *kind, deduction),
            },
            Look::Repeat(id, value) => self.repeat(id, value),
            Look::OnlyNumber(var) => self.only_number(var),
            Look::OnlyPlace(id, value) => self.only_place(id, value, deduction),
            Look::Size(id, var) => self.size(id, var, deduction),
            Look::Confined { from, to, value } => self.confined(from, to, value, deduction),
            Look::FewNumbers(id, ref cells) => self.few_numbers(id, cells, deduction),
            Look::FewPlaces(id, ref values) => self.few_places(id, values, deduction),
            Look::Glance(id) | Look::Clue(id) => self.clue(id, deduction),
            Look::Fish { value, ref bases, ref covers } => self.fish(value, bases, covers, deduction),
            Look::Chain(ref chain) => self.chain(chain, deduction),
            Look::Back(id) => self.working_back(id, deduction),
            Look::Path(sight) => self.path(sight, deduction),
            Look::Leftover(ref recipe) | Look::Add(ref recipe) => self.addition(recipe, deduction),
        }
    }

    /// The sentence that says what follows from a deduction.
    pub(super) fn upshot(&self, deduction: &Deduction, within: Option<ConstraintId>) -> String {
        if deduction.is_dead_end() {
            say!(self.wording, leaves_another_without())
        } else {
            say!(self.wording, so_effects(self.effects(deduction, within)))
        }
    }

    /// A deduction's effects, as clauses. The sentence may have named the constraint `within`.
    pub(super) fn effects(&self, deduction: &Deduction, within: Option<ConstraintId>) -> String {
        let wording = self.wording;
        // Unknowns with the same news share a clause.
        let mut shared: Vec<(News, Vec<String>)> = Vec::new();
        for effect in self.effects_to_tell(deduction) {
            let ways = &deduction.ways;
            let news = match self.news(effect) {
                News::Is(number) if !ways.claimed.is_empty() && !ways.vars.contains(&effect.var) => {
                    News::IsLeft(number)
                }
                news => news,
            };
            let name = self.name_within(effect.var, within);
            match shared.iter_mut().find(|(earlier, _)| *earlier == news) {
                Some((_, names)) => names.push(name),
                None => shared.push((news, vec![name])),
            }
        }

        let mut clauses = Vec::new();
        if !deduction.ways.claimed.is_empty() {
            clauses.push(self.claimed_numbers(&deduction.ways));
        }
        for (news, names) in shared {
            let is_one = names.len() == 1;
            let names = wording.and(names);
            clauses.push(match news {
                News::Is(number) if is_one => say!(wording, cell_is(names, number)),
                News::Is(number) => say!(wording, cells_are_all(names, number)),
                News::IsLeft(number) => say!(wording, that_leaves_for(number, names)),
                News::CanOnlyBe(numbers) => say!(wording, cells_can_only_be(names, numbers)),
                News::CannotBe(numbers) => say!(wording, cells_cannot_be(names, numbers)),
            });
        }
        wording.clauses(clauses)
    }

    fn effects_to_tell<'a>(&self, deduction: &'a Deduction) -> Vec<&'a Effect> {
        // One clause on the claimed numbers stands for all the other cells that lose them.
        let ways = &deduction.ways;
        let is_own = |effect: &&Effect| {
            ways.claimed.is_empty() || effect.written().is_some() || ways.vars.contains(&effect.var)
        };
        // A bracketing's number means nothing to a pupil, who sees the brackets in the equation.
        let is_bracketing = |effect: &&Effect| self.wording.is_bracketing(effect.var);
        let (bracketings, others): (Vec<_>, Vec<_>) =
            deduction.effects.iter().filter(is_own).partition(is_bracketing);
        if others.is_empty() { bracketings } else { others }
    }

    /// Tells of the numbers that are kept, unless fewer are lost.
    fn news(&self, Effect { var, values: kept }: &Effect) -> News {
        let mut lost = self.sheet.choices(*var).unwrap_or_default().to_vec();
        lost.retain(|value| kept.binary_search(value).is_err());
        if kept.len() == 1 {
            News::Is(self.wording.values_of(*var, kept))
        } else if kept.len() <= lost.len().max(2) || lost.is_empty() {
            News::CanOnlyBe(self.wording.values_of(*var, kept))
        } else {
            News::CannotBe(self.wording.values_of(*var, &lost))
        }
    }

    fn claimed_numbers(&self, ways: &Ways) -> String {
        let wording = self.wording;
        let has_others = |id: &ConstraintId| self.sheet.open(*id).count() > ways.vars.len();
        let groups = self.sheet.rules.shared_groups(&ways.vars).filter(has_others);
        let groups = wording.or(groups.map(|id| self.subject(id)));
        let are = plural(ways.claimed.len(), "is", "are");
        say!(wording, needed_here(wording.all_of(&ways.claimed), are, groups))
    }
}
