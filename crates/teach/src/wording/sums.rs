//! Words for reasoning about one line, equation or column.

use super::Narrator;
use super::arithmetic::{Trial, added, trial, worked};
use super::lists::number;
use crate::deduction::{Deduction, Ways};
use crate::rules::{Column, ConstraintId, Origin, Role, Sum};
use loshu_lang::ClueShape;
use std::collections::BTreeSet;

impl Narrator<'_> {
    /// What a line adds up to, if that is known and the line is no written equation.
    pub(super) fn line_total(&self, id: ConstraintId) -> Option<i128> {
        if self.sheet.rules.line(id)?.len() <= 1 {
            return None;
        }
        match self.sheet.rules.sum(id)? {
            (_, Origin::Line(total)) => self.sheet.known(*total).map(Into::into),
            (sum, _) if self.line(id).is_some() => Some(sum.total()),
            _ => None,
        }
    }

    /// A line's numbers added up, once it is full.
    fn full_line(&self, id: ConstraintId) -> Option<String> {
        let cells = self.sheet.rules.line(id).filter(|cells| cells.len() > 1)?;
        let values: Vec<i64> = cells.iter().map(|&var| self.sheet.known(var)).collect::<Option<_>>()?;
        Some(worked(&added(&values), values.iter().copied().map(i128::from).sum()))
    }

    fn written_out(&self, id: ConstraintId, sum: &Sum, trial: Trial) -> String {
        match self.written_equation(id) {
            Some(equation) => self.filled(equation, trial),
            None => self.balance(sum, trial),
        }
    }

    /// What a sum says, as the start of a sentence.
    pub(super) fn demand(&self, id: ConstraintId, sum: &Sum) -> String {
        let subject = self.subject(id);
        let filled = self.written_out(id, sum, &[]);
        match self.line_total(id).map(number) {
            Some(total) => say!(self.wording, adds_up_to(subject, total)),
            None if self.written_equation(id).is_some() => say!(self.wording, sum_reads(subject, filled)),
            None => say!(self.wording, sum_needs(subject, filled)),
        }
    }

    pub(super) fn last_of_sum(&self, id: ConstraintId, sum: &Sum, deduction: &Deduction) -> String {
        let wording = self.wording;
        let subject = self.subject(id);
        match (self.full_line(id), self.line_total(id).map(number)) {
            (Some(made), Some(total)) => say!(wording, wrong_total(subject, made, total)),
            (Some(made), None) if !deduction.is_dead_end() => say!(wording, is_common_sum(subject, made)),
            (None, None) if self.is_lone_cage(id) && !deduction.is_dead_end() => {
                say!(wording, clue_has_one_cell(subject, self.effects(deduction, None)))
            }
            _ => self.demand(id, sum) + &self.outcome(sum, &self.sheet.remainder(sum), Some(id), deduction),
        }
    }

    fn is_lone_cage(&self, id: ConstraintId) -> bool {
        let clue = self.sheet.rules.constraints[id].rule.and_then(|rule| self.wording.clue_of(rule));
        clue.is_some_and(|clue| clue.kind.shape == ClueShape::Cage && clue.cells.len() == 1)
    }

    /// The end of a sentence that has stated a sum with at most one unknown.
    pub(super) fn outcome(
        &self,
        sum: &Sum,
        rest: &Sum,
        within: Option<ConstraintId>,
        deduction: &Deduction,
    ) -> String {
        let wording = self.wording;
        let Some(&(var, factor)) = rest.terms.first() else {
            return say!(wording, which_is_wrong());
        };
        let name = self.name_within(var, within);
        if rest.total() % factor != 0 {
            return say!(wording, no_whole_number(name));
        }
        let value = rest.total() / factor;

        let is_word =
            within.is_some_and(|id| matches!(self.sheet.rules.sum(id), Some((_, Origin::Addition))));
        let working = if is_word {
            String::new()
        } else if factor.abs() > 1 {
            format!("{} ÷ {}", number(rest.total() * factor.signum()), factor.abs())
        } else {
            self.working(sum, var).unwrap_or_default()
        };
        let result = worked(&working, value);
        if !deduction.is_dead_end() {
            return say!(wording, so_cell_is(name, result));
        }
        let why = match i64::try_from(value) {
            Ok(value) => self.obstacles(var, [value]),
            Err(_) => say!(wording, that_is_not_allowed()),
        };
        say!(wording, would_be_but(name, result, why))
    }

    /// The sentences that list the ways and say what follows.
    pub(super) fn listing(
        &self,
        ways: impl ExactSizeIterator<Item = String>,
        deduction: &Deduction,
        within: Option<ConstraintId>,
    ) -> String {
        let wording = self.wording;
        let listed = match ways.len() {
            0 => return say!(wording, numbers_left_cannot()),
            1 => say!(wording, only_way(wording.and(ways))),
            _ => say!(wording, only_ways(wording.and(ways))),
        };
        listed + &self.upshot(deduction, within)
    }

    /// Like [`listing`](Self::listing), for the ways to make a sum of empty cells.
    pub(super) fn listing_of_sum(
        &self,
        rest: &Sum,
        deduction: &Deduction,
        within: Option<ConstraintId>,
    ) -> String {
        let ways = &deduction.ways;
        if !rest.is_plain() {
            let way = |values: &Vec<i64>| self.balance(rest, &trial(&ways.vars, values));
            return self.listing(ways.list.iter().map(way), deduction, within);
        }
        let listing = self.listing(ways.list.iter().map(|way| added(way)), deduction, within);
        let is_decisive = deduction.written().any(|(var, _)| ways.vars.contains(&var));
        if is_decisive { self.reminder(ways, within) + &listing } else { listing }
    }

    /// Which of the ways' numbers each cell cannot take. Sets do not show why a number goes to one cell and
    /// not to another.
    fn reminder(&self, ways: &Ways, within: Option<ConstraintId>) -> String {
        let wording = self.wording;
        let numbers: BTreeSet<i64> = ways.list.iter().flatten().copied().collect();
        let mut clauses = Vec::new();
        for &var in ways.vars.iter().filter(|&&var| var < self.sheet.rules.cells) {
            let barred: Vec<i64> =
                numbers.iter().copied().filter(|&value| !self.sheet.allows(var, value)).collect();
            if !barred.is_empty() {
                clauses.push(say!(
                    wording,
                    cell_cannot_be(self.name_within(var, within), wording.one_of(&barred))
                ));
            }
        }
        if clauses.is_empty() { String::new() } else { say!(wording, we_know(wording.clauses(clauses))) }
    }

    pub(super) fn ways_of_sum(&self, id: ConstraintId, sum: &Sum, deduction: &Deduction) -> String {
        let wording = self.wording;
        let demand = self.demand(id, sum);
        let rest = self.sheet.remainder(sum);
        let count = rest.terms.len();
        let needed = number(rest.total());
        let legend = if self.written_equation(id).is_some() { String::new() } else { self.legend(sum) };
        let is_untouched = self.sheet.rules.line(id).is_some_and(|cells| cells.len() == count);
        let opening = match self.line_total(id) {
            Some(_) if is_untouched => say!(wording, demand(demand)),
            Some(_) => say!(wording, demand_of_empty_cells(demand, count, needed)),
            None if rest.is_plain() && !is_untouched => {
                say!(wording, demand_of_missing_numbers(demand, legend, needed))
            }
            None => say!(wording, demand_with_legend(demand, legend)),
        };
        if rest.is_plain() {
            return opening + &self.listing_of_sum(&rest, deduction, Some(id));
        }
        let ways = &deduction.ways;
        let way = |values: &Vec<i64>| self.written_out(id, sum, &trial(&ways.vars, values));
        opening + &self.listing(ways.list.iter().map(way), deduction, Some(id))
    }

    /// What a column of an addition asks for, without a full stop.
    pub(super) fn column_demand(&self, id: ConstraintId, column: &Column) -> String {
        let wording = self.wording;
        let subject = self.subject(id);
        let place = if column.is_turned {
            say!(wording, adding_back_in(subject))
        } else {
            say!(wording, in_column(subject))
        };
        let addends = self.addends(column, &[]);
        let made = match self.column_total(column, &[]) {
            Some(total) => worked(&addends, total),
            None => addends,
        };
        let result = self.digit(column.result, &[]);
        let carried = match column.carry_out {
            Some(carry) => self.sheet.known(carry),
            None => Some(0),
        };
        match carried {
            Some(0) => say!(wording, must_make(place, made, result)),
            Some(carry) => say!(wording, must_end_and_carry(place, made, result, carry)),
            None => say!(wording, must_end_in(place, made, result)),
        }
    }

    /// Why a digit and a carry can make their sum in only one way: the digit cannot take the other numbers.
    pub(super) fn digit_and_carry(
        &self,
        within: Option<ConstraintId>,
        rest: &Sum,
        deduction: &Deduction,
    ) -> Option<String> {
        let &[(digit, 1), (carry, 1)] = &rest.terms[..] else { return None };
        let roles = [digit, carry].map(|var| self.sheet.rules.unknowns[var].role);
        if roles != [Role::Cell, Role::Carry] || deduction.is_dead_end() {
            return None;
        }
        let digit_with = |&carried: &i64| i64::try_from(rest.total() - i128::from(carried)).ok();
        let needed: Vec<i64> = self.sheet.choices(carry)?.iter().rev().filter_map(digit_with).collect();
        let barred: Vec<i64> =
            needed.iter().copied().filter(|&value| !self.sheet.allows(digit, value)).collect();
        if barred.is_empty() {
            return None;
        }

        let name = self.name_within(digit, within);
        let why = self.obstacles(digit, barred);
        let effects = self.effects(deduction, within);
        Some(say!(self.wording, digit_would_be(name, self.wording.one_of(&needed), why, effects)))
    }

    pub(super) fn column(&self, id: ConstraintId, column: &Column, deduction: &Deduction) -> String {
        let wording = self.wording;
        let ways = &deduction.ways;
        let demand = self.column_demand(id, column);
        let effects = self.effects(deduction, Some(id));
        if deduction.is_dead_end() && ways.list.is_empty() {
            return say!(wording, demand_cannot_be_met(demand));
        }
        if !deduction.is_dead_end() && (ways.list.is_empty() || self.column_total(column, &[]).is_some()) {
            return say!(wording, demand_so(demand, effects));
        }
        // The leading digit of a longer result is nothing but the carry.
        if let Some(carry) = column.carry_in
            && column.addends.is_empty()
            && !deduction.is_dead_end()
        {
            let most = self.sheet.bounds(carry).high;
            let loses_zero = self.sheet.allows(carry, 0) && ways.list.iter().all(|way| !way.contains(&0));
            let result = self.digit(column.result, &[]);
            let zero = if loses_zero { say!(wording, and_not_zero(result)) } else { String::new() };
            return say!(wording, carry_is_at_most(demand, most, zero, effects));
        }

        let rest = self.sheet.rules.sum(id).map(|(sum, _)| self.sheet.remainder(sum)).unwrap_or_default();
        if let Some(text) = self.digit_and_carry(Some(id), &rest, deduction) {
            return say!(wording, demand(demand)) + &text;
        }
        if rest.is_plain() {
            let names = wording.and(ways.vars.iter().map(|&var| self.name_within(var, Some(id))));
            let opening = say!(wording, demand_of_cells(demand, names, number(rest.total())));
            return opening + &self.listing_of_sum(&rest, deduction, Some(id));
        }
        let way = |values: &Vec<i64>| {
            let trial = trial(&ways.vars, values);
            let addends = self.addends(column, &trial);
            match self.column_total(column, &trial) {
                Some(total) => format!("{addends} = {total}"),
                None => addends,
            }
        };
        say!(wording, demand(demand)) + &self.listing(ways.list.iter().map(way), deduction, Some(id))
    }
}
