//! Words for reasoning about which numbers are left, and where they can go.

use super::Narrator;
use super::lists::{capital, number, plural};
use crate::deduction::Deduction;
use crate::rules::{ConstraintId, Demand, TestKind, Var};

/// Why a cell cannot take a number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    NotItsNumber,
    Used(ConstraintId),
    Breaks(ConstraintId),
    EarlierStep,
}

impl Narrator<'_> {
    fn obstacle(&self, var: Var, value: i64) -> Obstacle {
        let sheet = self.sheet;
        let unknown = &sheet.rules.unknowns[var];
        let is_its_number = unknown.range.contains(&value)
            && unknown.values.as_ref().is_none_or(|values| values.binary_search(&value).is_ok());
        if !is_its_number {
            return Obstacle::NotItsNumber;
        }
        if let Some(&id) = unknown.groups.iter().find(|&&id| sheet.spare(id, value) == 0) {
            return Obstacle::Used(id);
        }
        let is_broken = |&id: &ConstraintId| {
            matches!(sheet.rules.constraints[id].demand, Demand::Test(_, TestKind::Other))
                && sheet.sole_open(id) == Some(var)
                && !sheet.passes(id, &[var], &[value])
        };
        unknown.constraints.iter().copied().find(is_broken).map_or(Obstacle::EarlierStep, Obstacle::Breaks)
    }

    /// Why a cell cannot take any of these numbers, as clauses.
    pub(super) fn obstacles(&self, var: Var, values: impl IntoIterator<Item = i64>) -> String {
        let mut causes: Vec<_> = values.into_iter().map(|value| (self.obstacle(var, value), value)).collect();
        causes.sort_unstable();
        let mut clauses = Vec::new();
        for alike in causes.chunk_by(|&(a, _), &(b, _)| self.are_worded_alike(a, b)) {
            let (obstacle, _) = alike[0];
            let mut values: Vec<i64> = alike.iter().map(|&(_, value)| value).collect();
            values.sort_unstable();
            clauses.push(self.obstacle_clause(obstacle, &values));
        }
        self.wording.clauses(clauses)
    }

    /// The rules that one loop makes may be worded alike, so they share a clause.
    fn are_worded_alike(&self, a: Obstacle, b: Obstacle) -> bool {
        match (a, b) {
            (Obstacle::Breaks(a), Obstacle::Breaks(b)) => a == b || self.subject(a) == self.subject(b),
            _ => a == b,
        }
    }

    fn obstacle_clause(&self, obstacle: Obstacle, values: &[i64]) -> String {
        let wording = self.wording;
        let numbers = wording.all_of(values);
        let is = plural(values.len(), "is", "are");
        let was = plural(values.len(), "was", "were");
        match obstacle {
            Obstacle::NotItsNumber => say!(wording, not_allowed_there(numbers, is)),
            Obstacle::Used(id) if !self.sheet.rules.is_stated(id) => say!(wording, already_used(numbers, is)),
            Obstacle::Used(id) => say!(wording, group_already_has(self.subject(id), numbers)),
            Obstacle::Breaks(test) => say!(wording, would_break_rule(numbers, self.subject(test))),
            Obstacle::EarlierStep => say!(wording, ruled_out_earlier(numbers, was)),
        }
    }

    pub(super) fn only_number(&self, var: Var) -> String {
        let name = self.name(var);
        let left = self.sheet.choices(var).and_then(<[i64]>::first);
        let all = self.sheet.rules.unknowns[var].values.iter().flatten();
        let is_bounded = |&value: &i64| match self.obstacle(var, value) {
            Obstacle::Breaks(id) => self.is_bound_on_remainder(id),
            _ => false,
        };
        let mut lost = all.clone().filter(|&value| Some(value) != left).peekable();
        if let Some(value) = left
            && lost.peek().is_some()
            && lost.all(is_bounded)
        {
            let result = say!(self.wording, cell_is(name, number(value)));
            return say!(self.wording, divisor_must_exceed()) + &say!(self.wording, so_effects(result));
        }
        let why = self.obstacles(var, all.filter(|&value| Some(value) != left).copied());
        let why = if why.is_empty() { why } else { say!(self.wording, because(why)) };
        match left {
            Some(value) => say!(self.wording, can_only_be_because(name, number(value), why)),
            None => say!(self.wording, no_number_left(name, why)),
        }
    }

    pub(super) fn last_number(&self, id: ConstraintId, deduction: &Deduction) -> String {
        let value = number(deduction.effects[0].values[0]);
        if self.sheet.rules.is_stated(id) {
            say!(self.wording, group_lacks_only(self.subject(id), value, self.effects(deduction, Some(id))))
        } else {
            say!(self.wording, only_value_left(value, self.effects(deduction, None)))
        }
    }

    pub(super) fn repeat(&self, id: ConstraintId, value: i64) -> String {
        let cells = self.wording.and(self.sheet.holders(id, value).map(|var| self.name(var)));
        if self.sheet.holders(id, value).count() == 2 {
            return say!(self.wording, value_twice(self.subject(id), number(value), cells));
        }
        say!(self.wording, value_too_often(self.subject(id), number(value), cells))
    }

    pub(super) fn only_place(&self, id: ConstraintId, value: i64, deduction: &Deduction) -> String {
        let wording = self.wording;
        let group = self.subject(id);
        let shown = number(value);
        let copies = self.sheet.spare(id, value);
        let need = match copies {
            1 if self.sheet.rules.is_stated(id) => say!(wording, group_still_needs(group, shown)),
            1 => say!(wording, must_go_somewhere(shown)),
            _ => say!(wording, group_needs_copies(group, shown, copies)),
        };
        let why = self.blocks(id, value);
        if why.is_empty() && !deduction.is_dead_end() {
            return self.last_number(id, deduction);
        }
        let cells = wording.and(deduction.written().map(|(var, _)| self.name(var)));
        let result = match (deduction.is_dead_end(), copies) {
            (false, _) => say!(wording, only_cells_can_take(cells, shown)),
            (true, 1) => say!(wording, no_place_for_it(shown)),
            (true, _) => say!(wording, too_few_places(shown)),
        };
        let why = if why.is_empty() { why } else { say!(wording, reason_sentence(why)) };
        say!(wording, need_and_result(need, why, result))
    }

    /// What keeps a number out of some empty cells of a group, as a sentence without its full stop.
    fn blocks(&self, id: ConstraintId, value: i64) -> String {
        let wording = self.wording;
        let mut barred: Vec<Var> =
            self.sheet.open(id).filter(|&var| !self.sheet.allows(var, value)).collect();

        // As few other groups as will do, each time the one that accounts for the most cells.
        let mut groups = Vec::new();
        while let Some(group) = self.most_telling_group(&barred, value) {
            barred.retain(|&var| !self.sheet.rules.unknowns[var].groups.contains(&group));
            groups.push(group);
        }
        groups.sort_unstable();
        let has = plural(groups.len(), "has", "have");
        let groups = wording.and(groups.iter().map(|&group| self.subject(group)));
        let seen = capital(say!(wording, groups_have_one(groups, has, number(value))));

        let others = self.other_blocks(&barred, value);
        match (groups.is_empty(), others.is_empty()) {
            (true, true) => String::new(),
            (false, true) => seen,
            (true, false) if self.sheet.places(id, value).next().is_none() => {
                say!(wording, in_each_empty_cell(others))
            }
            (true, false) => say!(wording, in_other_empty_cells(others)),
            (false, false) => say!(wording, seen_and_elsewhere(seen, others)),
        }
    }

    /// Of the groups that have used up `value`, the one that holds the most of `cells`.
    fn most_telling_group(&self, cells: &[Var], value: i64) -> Option<ConstraintId> {
        let groups_of = |var: &Var| &self.sheet.rules.unknowns[*var].groups;
        let cells_in =
            |group: &ConstraintId| cells.iter().filter(|var| groups_of(var).contains(group)).count();
        let groups = cells.iter().flat_map(groups_of).copied();
        groups.filter(|&group| self.sheet.spare(group, value) == 0).max_by_key(cells_in)
    }

    /// What keeps a number out of cells whose groups do not, as alternatives.
    fn other_blocks(&self, cells: &[Var], value: i64) -> String {
        let wording = self.wording;
        let mut obstacles: Vec<Obstacle> = cells.iter().map(|&var| self.obstacle(var, value)).collect();
        obstacles.sort_unstable();
        let clause = |obstacle| match obstacle {
            Obstacle::Breaks(test) => say!(wording, it_would_break(self.subject(test))),
            Obstacle::NotItsNumber => say!(wording, it_is_not_allowed()),
            _ => say!(wording, it_was_ruled_out()),
        };
        let mut clauses: Vec<String> = obstacles.into_iter().map(clause).collect();
        clauses.dedup();
        wording.or(clauses)
    }

    /// What follows once other cells have lost some numbers.
    fn aftermath(&self, deduction: &Deduction) -> String {
        let effects = self.effects(deduction, None);
        if deduction.is_dead_end() {
            say!(self.wording, leaves_one_without())
        } else if deduction.written().next().is_some() {
            say!(self.wording, leaves_one_choice(effects))
        } else {
            String::new()
        }
    }

    pub(super) fn confined(
        &self,
        from: ConstraintId,
        to: ConstraintId,
        value: i64,
        deduction: &Deduction,
    ) -> String {
        let reason = say!(self.wording, places_lie_in(self.subject(from), number(value), self.subject(to)));
        reason + &self.aftermath(deduction)
    }

    pub(super) fn few_numbers(&self, id: ConstraintId, cells: &[Var], deduction: &Deduction) -> String {
        let numbers = self.wording.all_of(&self.sheet.all_choices(cells).unwrap_or_default());
        let cells = self.wording.and(cells.iter().map(|&var| self.name(var)));
        let group = self.subject(id);
        say!(self.wording, naked_subset(cells, numbers, group)) + &self.aftermath(deduction)
    }

    pub(super) fn few_places(&self, id: ConstraintId, values: &[i64], deduction: &Deduction) -> String {
        let is_place = |&var: &Var| values.iter().any(|&value| self.sheet.allows(var, value));
        let places = self.sheet.open(id).filter(is_place);
        let cells = self.wording.and(places.map(|var| self.name_within(var, Some(id))));
        let group = self.subject(id);
        let numbers = self.wording.all_of(values);
        say!(self.wording, hidden_subset(group, numbers, cells)) + &self.aftermath(deduction)
    }
}
