//! What a step calls the ladder's unknowns and constraints.

use super::Narrator;
use crate::rules::{Constraint, ConstraintId, Demand, Origin, Role, TestKind, Var};
use crate::statements::division;
use loshu_lang::Equation;
use loshu_messages::{Message, say};

impl Narrator<'_> {
    pub(super) fn name(&self, var: Var) -> String {
        let rules = self.sheet.rules;
        match rules.unknowns[var].role {
            Role::Cell => self.wording.cell(var),
            Role::Link => say!(self.wording, the_next_cell()),
            Role::Total => say!(self.wording, the_common_sum()),
            Role::Carry => {
                let column =
                    rules.unknowns[var].constraints.last().map(|&id| self.subject(id)).unwrap_or_default();
                say!(self.wording, carry_into(column))
            }
        }
    }

    /// An unknown, in a sentence that may have named a constraint.
    pub(super) fn name_within(&self, var: Var, within: Option<ConstraintId>) -> String {
        let rules = self.sheet.rules;
        let Some(id) = within.filter(|&id| rules.constraints[id].vars.contains(&var)) else {
            return self.name(var);
        };
        match (rules.unknowns[var].role, rules.sum(id)) {
            (Role::Cell, _) => self.wording.cell_within(var, rules.constraints[id].rule, self.line_cells(id)),
            (_, Some((_, Origin::Column(column)))) if column.carry_out == Some(var) => {
                say!(self.wording, carry_out_of_this())
            }
            (_, Some((_, Origin::Column(_)))) => say!(self.wording, carry_into_this()),
            _ => self.name(var),
        }
    }

    /// The cells of a group or a plain sum; none for anything else.
    fn line_cells(&self, id: ConstraintId) -> &[Var] {
        let rules = self.sheet.rules;
        match rules.constraints[id].demand {
            Demand::Group(_) | Demand::Sum(_, Origin::Group(_)) => &rules.constraints[id].vars,
            _ => rules.line(id).unwrap_or_default(),
        }
    }

    /// The name of a constraint's cells, if they are a line of the figure.
    pub(super) fn line(&self, id: ConstraintId) -> Option<String> {
        let cells = self.line_cells(id);
        if cells.is_empty() {
            return None;
        }
        match self.sheet.rules.constraints[id].rule.and_then(|rule| self.wording.clue_of(rule)) {
            Some(clue) => Some(self.wording.clue(clue)),
            None => self.wording.line(cells),
        }
    }

    /// Which of the sums in `a + b = b + c = 11` it is.
    fn place_in_chain(&self, id: ConstraintId) -> Option<usize> {
        let constraints = &self.sheet.rules.constraints;
        let rule = constraints[id].rule?;
        let is_written = self.wording.puzzle.equations.iter().any(|equation| equation.rule == Some(rule));
        let is_chain = is_written && self.wording.equation(rule).is_none();
        let is_its_sum = |constraint: &&Constraint| {
            constraint.rule == Some(rule) && matches!(constraint.demand, Demand::Sum(_, Origin::Equation))
        };
        if !is_chain || constraints.iter().filter(is_its_sum).count() <= 1 {
            return None;
        }
        Some(constraints[..id].iter().filter(is_its_sum).count())
    }

    pub(super) fn written_equation(&self, id: ConstraintId) -> Option<&Equation> {
        let (_, equation) = self.wording.equation(self.sheet.rules.constraints[id].rule?)?;
        Some(equation)
    }

    /// Whether it is the part of a written division which says that the remainder is less than the divisor.
    pub(super) fn is_bound_on_remainder(&self, id: ConstraintId) -> bool {
        let model = &self.wording.puzzle.model;
        let Constraint { demand: Demand::Test(part, _), rule: Some(rule), .. } =
            self.sheet.rules.constraints[id]
        else {
            return false;
        };
        self.wording.equation(rule).is_some()
            && division(&model.exprs, model.rules[rule].condition).is_some_and(|[_, bound]| bound == part)
    }

    /// What a constraint is called at the start of a sentence.
    pub(super) fn subject(&self, id: ConstraintId) -> String {
        let wording = self.wording;
        let constraint = &self.sheet.rules.constraints[id];
        let Some(rule) = constraint.rule else { return say!(wording, the_puzzle()) };
        if let Some(line) = self.line(id) {
            return line;
        }
        if let Some(clue) = wording.clue_of(rule) {
            return wording.clue(clue);
        }

        if self.is_bound_on_remainder(id) {
            return say!(wording, rule_in_words(say!(wording, divisor_exceeds_remainder())));
        }

        let cells = self.line_cells(id);
        match &constraint.demand {
            Demand::Sum(_, Origin::Equation) if let Some(place) = self.place_in_chain(id) => {
                say!(wording, sum_by_place(wording.ordinal(place)))
            }
            Demand::Sum(_, Origin::Column(column)) => {
                let column = self.place_value(column.place, column.base);
                if wording.equations.len() == 1 {
                    column
                } else {
                    say!(wording, column_of_equation(column, wording.rule(rule)))
                }
            }
            Demand::Group(_) | Demand::Sum(_, Origin::Group(_) | Origin::Line(_)) if cells.len() > 1 => {
                self.group_of(cells)
            }
            Demand::Test(part, TestKind::Other | TestKind::Onward | TestKind::Equation) => {
                wording.part_of_rule(rule, &self.sheet.rules.exprs, *part)
            }
            _ => wording.rule(rule),
        }
    }

    /// Cells that have no name together.
    fn group_of(&self, cells: &[Var]) -> String {
        const MOST_NAMED: usize = 5;
        let wording = self.wording;
        match *cells {
            [first, .., last] if cells.len() > MOST_NAMED => {
                say!(wording, group_between(self.name(first), self.name(last)))
            }
            _ => say!(wording, group_of(wording.and(cells.iter().map(|&var| self.name(var))))),
        }
    }

    fn place_value(&self, place: usize, base: u32) -> String {
        const PLACES: [fn() -> Message; 6] = [
            say::ones_column,
            say::tens_column,
            say::hundreds_column,
            say::thousands_column,
            say::ten_thousands_column,
            say::hundred_thousands_column,
        ];
        match PLACES.get(place) {
            Some(column) if base == 10 => column().text(self.wording.language),
            _ => say!(self.wording, column_from_right(self.wording.ordinal(place))),
        }
    }
}
