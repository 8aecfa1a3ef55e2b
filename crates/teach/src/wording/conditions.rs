//! Words for rules that are neither groups nor sums, and for what is too large or too small.

use super::arithmetic::trial;
use super::lists::number;
use super::{Narrator, has_remainder};
use crate::deduction::Deduction;
use crate::rules::{ConstraintId, Demand, Origin, TestKind, Var, deciding_places};
use crate::tactics::{MOST_WAYS, others_reach};
use loshu_lang::ClueShape;
use std::collections::BTreeSet;

/// Which ends of its range an unknown loses. One that has nothing left loses both.
#[derive(Clone, Copy)]
enum Loss {
    Low,
    High,
    Both,
}

impl Narrator<'_> {
    /// A sentence that brings up a test, with what is known of its cells.
    fn introduction(&self, id: ConstraintId) -> String {
        let wording = self.wording;
        let subject = self.subject(id);
        if self.is_bound_on_remainder(id) {
            return say!(wording, divisor_must_exceed());
        }
        if let Some(equation) = self.written_equation(id) {
            let reading = say!(wording, rule_reads(subject, self.filled(equation, &[])));
            if has_remainder(equation) {
                return reading + &say!(wording, dividend_is_made());
            }
            return reading;
        }
        let constraint = &self.sheet.rules.constraints[id];
        let known: Vec<String> =
            constraint.vars.iter().filter_map(|&var| self.sheet.known(var)).map(number).collect();
        let clue = constraint.rule.and_then(|rule| wording.clue_of(rule));
        if !known.is_empty() && clue.is_some_and(|clue| clue.kind.shape == ClueShape::Cage) {
            return say!(wording, clue_already_has(subject, wording.and(known)));
        }
        if constraint.vars.iter().any(|&var| wording.spells_numerals(var)) {
            return say!(wording, look_at_rule(subject));
        }
        let cell = |&var: &Var| match self.sheet.known(var) {
            Some(value) => say!(wording, cell_with_value(self.name(var), wording.values_of(var, &[value]))),
            None => self.name(var),
        };
        let cells = wording.and(constraint.vars.iter().map(cell));
        say!(wording, look_at(subject, cells))
    }

    pub(super) fn test(&self, id: ConstraintId, kind: TestKind, deduction: &Deduction) -> String {
        let wording = self.wording;
        let ending = match kind {
            TestKind::Ending(1) => say!(wording, same_last_digit()),
            TestKind::Ending(places) => say!(wording, same_last_digits(places)),
            TestKind::Multiple(factor) => match deciding_places(factor) {
                Some(1) => say!(wording, multiple_by_last_digit(factor)),
                Some(places) => say!(wording, multiple_by_last_digits(factor, places)),
                None if factor == 11 => say!(wording, multiple_of_eleven()),
                None => say!(wording, multiple_by_digit_sum(factor)),
            },
            _ => String::new(),
        };
        self.introduction(id) + &ending + &self.finding(id, kind, deduction)
    }

    /// What trying the numbers of a test's empty cells shows.
    fn finding(&self, id: ConstraintId, kind: TestKind, deduction: &Deduction) -> String {
        let wording = self.wording;
        let list = &deduction.ways.list;
        let effects = self.effects(deduction, Some(id));
        let open: Vec<Var> = self.sheet.open(id).collect();
        let names = wording.and(open.iter().map(|&var| self.name_within(var, Some(id))));

        let written = self.written_equation(id);
        let way = |values: &Vec<i64>| match written {
            Some(equation) if kind == TestKind::Equation => self.filled(equation, &trial(&open, values)),
            _ => {
                let written = open.iter().zip(values).map(|(&var, &value)| wording.values_of(var, &[value]));
                format!("({})", written.collect::<Vec<_>>().join(", "))
            }
        };
        // The ways need no heading if they are whole equations, or the introduction listed just their cells.
        let are_cells_clear = match written {
            Some(_) => kind == TestKind::Equation,
            None => open.len() == self.sheet.rules.constraints[id].vars.len(),
        };
        // One way stands for all that differ from it only in their brackets.
        let mut seen = BTreeSet::new();
        let mut different: Vec<&Vec<i64>> = list.iter().collect();
        different.retain(|values| {
            let unbracketed = open.iter().zip(*values).filter(|&(&var, _)| !wording.is_bracketing(var));
            seen.insert(unbracketed.map(|(_, &value)| value).collect::<Vec<_>>())
        });
        match open.len() {
            0 => say!(wording, does_not_hold()),
            _ if deduction.is_dead_end() && list.is_empty() => say!(wording, nothing_left_fits(names)),
            1 if list.len() <= 1 => say!(wording, only_one_number_fits(effects)),
            1 => say!(wording, trying_each_shows(effects)),
            _ if open.iter().any(|&var| wording.spells_numerals(var)) && !deduction.is_dead_end() => {
                say!(wording, trying_each_shows(effects))
            }
            _ if !deduction.is_dead_end() && different.len() < list.len() => {
                let ways = wording.or(different.into_iter().map(way));
                say!(wording, only_ways_but_for_brackets(ways)) + &self.upshot(deduction, Some(id))
            }
            _ if list.len() > MOST_WAYS && !deduction.is_dead_end() => {
                say!(wording, trying_pairs_shows(effects))
            }
            _ if are_cells_clear => self.listing(list.iter().map(way), deduction, Some(id)),
            _ => say!(wording, try_cells(names)) + &self.listing(list.iter().map(way), deduction, Some(id)),
        }
    }

    pub(super) fn size(&self, id: ConstraintId, var: Var, deduction: &Deduction) -> String {
        let wording = self.wording;
        let name = self.name_within(var, Some(id));
        let before = self.sheet.bounds(var);
        let kept = deduction.effects.first().map_or(&[][..], |effect| &effect.values);
        let loss = if kept.first() == Some(&before.low) {
            Loss::High
        } else if kept.last() == Some(&before.high) {
            Loss::Low
        } else {
            Loss::Both
        };
        let limit = match (kept, loss) {
            ([], _) => say!(wording, no_number_fits(name)),
            ([only], _) => say!(wording, bounded_to(name, number(only))),
            ([least, .., most], Loss::Both) => {
                say!(wording, bounded_between(name, number(least), number(most)))
            }
            ([least, ..], Loss::Low) => say!(wording, bounded_below(name, number(least))),
            ([.., most], Loss::High) => say!(wording, bounded_above(name, number(most))),
        };

        let opening = match &self.sheet.rules.constraints[id].demand {
            Demand::Sum(sum, _) if self.line_total(id).is_some() => {
                let rest = self.sheet.remainder(sum);
                let others = others_reach(self.sheet, &rest, var);
                let reach = match loss {
                    Loss::Both => say!(wording, reach_between(number(others.low), number(others.high))),
                    Loss::Low => say!(wording, reach_at_most(number(others.high))),
                    Loss::High => say!(wording, reach_at_least(number(others.low))),
                };
                let needed = number(rest.total());
                return say!(wording, still_needs_without(self.subject(id), needed, name, reach, limit));
            }
            Demand::Sum(_, Origin::Column(column)) => {
                self.column_demand(id, column) + &say!(wording, full_stop())
            }
            Demand::Sum(sum, _) => self.demand(id, sum) + &say!(wording, full_stop()),
            _ => self.introduction(id),
        };
        let fault = match loss {
            Loss::Both => say!(wording, too_small_or_large()),
            Loss::Low => say!(wording, less_is_too_small()),
            Loss::High => say!(wording, more_is_too_large()),
        };
        let fault = if kept.is_empty() { say!(wording, each_too_small_or_large()) } else { fault };
        say!(wording, with_numbers_left(opening, limit, fault))
    }
}
