//! Words for how an explanation ends: the grade, several solutions, or a clash.

use super::Wording;
use super::lists::{capital, number};
use crate::{Rating, Step, Tactic};
use loshu_model::Given;

impl Wording<'_> {
    /// The closing words, after all the steps to the only solution.
    pub fn grade(&self, steps: &[Step]) -> String {
        let Some(hardest) = steps.iter().map(|step| step.tactic).max() else {
            return say!(self, all_filled());
        };
        let level = hardest.level().label(self.language);
        let tactic = match hardest {
            Tactic::LastCell => say!(self, tactic_last_cell()),
            Tactic::OnlyChoice => say!(self, tactic_only_choice()),
            Tactic::NextCell => say!(self, tactic_next_cell()),
            Tactic::OnlyWay => say!(self, tactic_only_way()),
            Tactic::OneClue => say!(self, tactic_one_clue()),
            Tactic::Leftover => say!(self, tactic_leftover()),
            Tactic::Trying => say!(self, tactic_trying()),
            Tactic::Combinations => say!(self, tactic_combinations()),
            Tactic::AddingLines => say!(self, tactic_adding_lines()),
            Tactic::WorkingBack => say!(self, tactic_working_back()),
            Tactic::Patterns => say!(self, tactic_patterns()),
            Tactic::Cases => say!(self, tactic_cases()),
            Tactic::Search => say!(self, tactic_search()),
        };
        say!(self, only_solution(level, tactic, Rating::of(steps).number()))
    }

    /// `count` is the number of solutions, if it is known.
    pub fn several(&self, count: Option<usize>, differing: &[usize], settling: &[Given]) -> String {
        let cells = self.and(differing.iter().map(|&cell| self.cell(cell)));
        let opening = match count {
            Some(2) => say!(self, two_solutions(cells)),
            Some(count) => say!(self, several_counted(count, cells)),
            None => say!(self, several_solutions(cells)),
        };
        let givens: Vec<String> = settling.iter().map(|given| self.statement(given)).collect();
        let givens = givens.join(&say!(self, clause_comma()));
        let remedy = match settling.len() {
            1 => say!(self, one_given_settles(givens)),
            count => say!(self, givens_settle(count, givens)),
        };
        format!("{opening}\n{remedy}")
    }

    fn statement(&self, given: &Given) -> String {
        let cell = given.cell.index();
        let value = match i64::try_from(&given.value) {
            Ok(value) => self.values_of(cell, &[value]),
            Err(_) => number(&given.value),
        };
        say!(self, cell_is(self.cell(cell), value))
    }

    /// The sentence above the parts of a clash.
    pub fn clash(&self, parts: usize, is_minimal: bool) -> String {
        let cause = match (parts, is_minimal) {
            (0, _) => say!(self, clash_of_empty_cell()),
            (1, _) => say!(self, clash_of_one()),
            (_, true) => say!(self, minimal_clash()),
            (_, false) => say!(self, larger_clash()),
        };
        say!(self, no_solution_because(cause))
    }

    pub fn given_in_clash(&self, given: &Given) -> String {
        let statement = self.statement(given);
        if self.puzzle.model.cells[given.cell.index()].domain.contains(&given.value) {
            say!(self, given_in_clash(statement))
        } else {
            say!(self, impossible_given_in_clash(statement))
        }
    }

    /// The pool as a part of a clash, with its line in the source.
    pub fn pool_in_clash(&self) -> (String, Option<usize>) {
        let mut entries = self.puzzle.model.pool.iter().flat_map(|pool| &pool.entries);
        let has_repeats = entries.any(|&(_, copies)| copies > 1);
        let meaning = if has_repeats { say!(self, used_as_listed()) } else { say!(self, none_used_twice()) };
        (say!(self, rule_in_clash(meaning)), self.puzzle.pool_span.map(|span| self.line_of(span)))
    }

    /// A rule as a part of a clash, with its line in the source.
    pub fn rule_in_clash(&self, rule: usize) -> (String, Option<usize>) {
        let model = &self.puzzle.model;
        let span = model.rules[rule].span;
        if self.quote(span).is_empty() {
            return (capital(self.rule(rule)), None);
        }
        if let Some(clue) = self.clue_of(rule) {
            return (capital(self.clue(clue)), Some(self.line_of(span)));
        }
        (say!(self, rule_in_clash(self.rule_alone(rule))), Some(self.line_of(span)))
    }
}
