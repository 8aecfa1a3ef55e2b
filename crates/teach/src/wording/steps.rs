//! A move as a step in words.

use super::Wording;
use super::lists::{capital, number, plural};
use crate::deduction::{Deduction, Look};
use crate::ladder::{Step, cells_of};
use crate::lesson::Move;
use crate::level::Tactic;
use crate::rules::{ConstraintId, Demand, Origin, Var};
use crate::sheet::Sheet;
use loshu_model::Int;

/// Words for the moves that start from one sheet.
pub struct Narrator<'a> {
    pub wording: &'a Wording<'a>,
    pub sheet: &'a Sheet<'a>,
}

pub(super) fn bare(text: String, tactic: Tactic, cells: Vec<usize>) -> Step {
    let (placed, narrowed) = Default::default();
    Step {
        text: capital(text),
        tactic,
        depth: 0,
        supposes: false,
        is_dead_end: false,
        placed,
        narrowed,
        cells,
    }
}

impl Wording<'_> {
    pub(crate) fn revelation(&self, cell: usize, value: &Int) -> Step {
        let (name, shown) = (self.cell(cell), number(value));
        let text = say!(self, search_shows(name, shown));
        Step { placed: vec![(cell, value.clone())], ..bare(text, Tactic::Search, vec![cell]) }
    }
}

impl Narrator<'_> {
    pub fn step(&self, next: &Move, depth: usize) -> Step {
        let shown = self.sheet.rules.shown;
        let about = |text: String, var: Var, value: Option<i64>| Step {
            placed: value.filter(|_| var < shown).map(|value| (var, value.into())).into_iter().collect(),
            is_dead_end: value.is_none(),
            ..bare(text, Tactic::Cases, (var < shown).then_some(var).into_iter().collect())
        };
        let step = match *next {
            Move::Reveal(var, value) => self.wording.revelation(var, &value.into()),
            Move::Suppose { var, value, is_first } => {
                Step { supposes: true, ..about(self.supposition(var, value, is_first), var, Some(value)) }
            }
            Move::Conclude(var, value) => about(self.conclusion(var, value), var, value),
            Move::Deduce(ref deduction) => {
                let effects = deduction.effects.iter().filter(|effect| effect.0 < shown);
                let effects = effects
                    .map(|(var, values)| (*var, values.iter().map(|&it| it.into()).collect::<Vec<Int>>()));
                let (placed, narrowed): (Vec<_>, _) = effects.partition(|it| it.1.len() == 1);
                Step {
                    placed: placed.into_iter().map(|(var, mut values)| (var, values.remove(0))).collect(),
                    narrowed,
                    is_dead_end: deduction.is_dead_end(),
                    ..bare(
                        self.reason(deduction),
                        deduction.look.tactic(),
                        cells_of(self.sheet, &deduction.look),
                    )
                }
            }
        };
        Step { depth, ..step }
    }

    fn supposition(&self, var: Var, value: i64, is_first: bool) -> String {
        let (name, value) = (self.name(var), self.wording.values_of(var, &[value]));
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
            Some(value) if failed.is_empty() => {
                say!(self.wording, can_only_be(name, value))
            }
            Some(value) => say!(self.wording, case_refuted(name, tried, value)),
            None => say!(self.wording, no_case_works(name)),
        }
    }

    fn reason(&self, deduction: &Deduction) -> String {
        match deduction.look {
            Look::Last(id) | Look::Ways(id) => match &self.sheet.rules.constraints[id].demand {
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
            Look::Clue(id) => self.clue(id, deduction),
            Look::Fish { value, ref bases, ref covers } => self.fish(value, bases, covers, deduction),
            Look::Wing { pivot, wings } => self.wing(pivot, wings, deduction),
            Look::Add(ref recipe) => self.addition(recipe, deduction),
        }
    }

    /// A deduction's effects, as clauses. The sentence may have named the constraint `within`.
    pub(super) fn effects(&self, deduction: &Deduction, within: Option<ConstraintId>) -> String {
        /// Numbers that an unknown is left with, or else that it loses: how many, and which.
        type News = (bool, usize, String);
        let (wording, claimed) = (self.wording, &deduction.ways.claimed);
        let own = deduction.effects.iter().filter(|(var, values)| {
            claimed.is_empty() || values.len() == 1 || deduction.ways.vars.contains(var)
        });
        // A bracketing's number means nothing to a pupil, who sees the brackets in the equation.
        let (bracketings, others): (Vec<_>, Vec<_>) = own.partition(|(var, _)| wording.is_bracketing(*var));
        let mut said: Vec<(News, Vec<String>)> = Vec::new();
        for (var, values) in if others.is_empty() { bracketings } else { others } {
            let mut lost = self.sheet.choices(*var).unwrap_or_default().to_vec();
            lost.retain(|value| values.binary_search(value).is_err());
            let is_kept = values.len() <= lost.len().max(2) || lost.is_empty();
            let told = if is_kept { values } else { &lost };
            let (news, name) =
                ((is_kept, told.len(), wording.values_of(*var, told)), self.name_within(*var, within));
            match said.iter_mut().find(|it| it.0 == news) {
                Some((_, names)) => names.push(name),
                None => said.push((news, vec![name])),
            }
        }
        let clause = |((is_kept, count, numbers), names): (News, Vec<String>)| {
            let (is, names) = (plural(names.len(), "is", "are"), wording.and(names));
            match (is_kept, count) {
                (true, 1) => say!(wording, cells_are(names, is, numbers)),
                (true, _) => say!(wording, cells_can_only_be(names, numbers)),
                (false, _) => say!(wording, cells_cannot_be(names, numbers)),
            }
        };
        let claim = (!claimed.is_empty()).then(|| {
            let (numbers, are) = (wording.all_of(claimed), plural(claimed.len(), "is", "are"));
            let groups = self.sheet.rules.shared_groups(&deduction.ways.vars);
            let has_others = |id: &ConstraintId| self.sheet.open(*id).count() > deduction.ways.vars.len();
            let groups = wording.or(groups.filter(has_others).map(|id| self.subject(id)));
            say!(wording, needed_here(numbers, are, groups))
        });
        wording.clauses(claim.into_iter().chain(said.into_iter().map(clause)).collect())
    }
}
