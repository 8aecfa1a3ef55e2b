//! Words for adding lines together.

use super::Narrator;
use super::arithmetic::{added, operand, worked};
use super::lists::{capital, number};
use super::steps::bare;
use crate::deduction::{Deduction, Look};
use crate::ladder::{Step, cells_of};
use crate::rules::{ConstraintId, Origin, Portion, Recipe, Role, Sum, Var, upright};
use crate::tactics::{self, Meter};
use crate::walkthrough::Move;
use loshu_lang::Region;
use std::collections::BTreeMap;

/// Beyond this many terms the known numbers hide the point, and are added up first.
const MOST_TERMS: usize = 10;
/// More numbers than this are not written out one by one.
const MOST_ADDED: usize = 16;

/// A recipe that adds some lines, once each, and sets the pool's numbers against them.
struct AgainstPool<'a> {
    lines: &'a [Portion],
    /// The sum of the pool's numbers, and how often it is taken away.
    pool: ConstraintId,
    times: i128,
}

/// What a line adds up to.
#[derive(PartialEq)]
enum LineTotal {
    Common(Var),
    Stated(i128),
}

fn turned_round(recipe: &Recipe) -> Recipe {
    recipe.iter().map(|&Portion { sum, times }| Portion { sum, times: -times }).collect()
}

impl Narrator<'_> {
    pub(super) fn addition(&self, recipe: &Recipe, deduction: &Deduction) -> String {
        let wording = self.wording;
        let recipe = &self.smaller_from_larger(recipe);
        let mut sum = self.sheet.rules.combine(recipe);
        if let Some(text) = self.common_sum(recipe, &sum, deduction) {
            return text;
        }
        let opening = self
            .comparison(recipe)
            .or_else(|| self.substitution(recipe, &sum))
            .or_else(|| self.double_count(recipe, &sum));
        let opening = match opening {
            Some(opening) => opening,
            // Cages that lie within a house are taken from it, not it from them.
            None if sum.terms.iter().all(|&(_, factor)| factor < 0) => {
                sum = sum.negated();
                self.instructions(&turned_round(recipe))
            }
            None => self.instructions(recipe),
        };

        // The result is written out in full, and then again with only its empty cells if that helps.
        let rest = upright(self.sheet.remainder(&sum));
        let written = if sum.terms.len() > MOST_TERMS { rest.clone() } else { sum };
        let is_last = rest.terms.len() <= 1;
        let rest = if is_last { rest } else { rest.in_lowest_terms() };
        let balance = self.balance(&written, &[]);
        let short = self.balance(&rest, &[]);
        let is_same_turned_round = short.rsplit(" = ").eq(balance.split(" = "));
        let adds_nothing = short == balance || is_same_turned_round || is_last && rest.is_plain();
        let shortened = if adds_nothing { String::new() } else { say!(wording, that_is(short)) };

        if is_last {
            return opening + &balance + &shortened + &self.outcome(&written, &rest, None, deduction);
        }
        let reason = self.digit_and_carry(None, &rest, deduction);
        let reason = reason.unwrap_or_else(|| self.listing_of_sum(&rest, deduction, None));
        say!(wording, balance_of_sum(opening, balance, shortened, self.legend(&rest))) + &reason
    }

    /// The same, turned round if it takes one equation from another with a smaller total.
    fn smaller_from_larger(&self, recipe: &Recipe) -> Recipe {
        let rules = self.sheet.rules;
        let is_equation = |portion: &Portion| matches!(rules.sum(portion.sum), Some((_, Origin::Equation)));
        let is_turned =
            recipe.len() == 2 && recipe.iter().all(is_equation) && rules.combine(recipe).total() < 0;
        if is_turned { turned_round(recipe) } else { recipe.clone() }
    }

    /// The start of a sentence on two equations, one of which says what an unknown is in terms of others.
    fn substitution(&self, recipe: &Recipe, combined: &Sum) -> Option<String> {
        let rules = self.sheet.rules;
        let [first, second] = recipe[..] else { return None };
        [[first, second], [second, first]].into_iter().find_map(|[source, target]| {
            let (said, Origin::Equation) = rules.sum(source.sum)? else { return None };
            let (other, Origin::Equation) = rules.sum(target.sum)? else { return None };
            let stands_alone = |&&(var, factor): &&(Var, i128)| {
                factor.abs() == 1
                    && factor * said.constant <= 0
                    && said.terms.iter().all(|&(another, its)| another == var || its * factor < 0)
            };
            let &(var, factor) =
                said.terms.iter().filter(stands_alone).find(|&&(var, _)| combined.factor(var) == 0)?;
            if said.terms.len() < 2 || target.times.abs() != 1 || self.sheet.known(var).is_some() {
                return None;
            }
            let said = self.balance(&said.times(factor), &[]);
            let target =
                say!(self.wording, line_with_balance(self.subject(target.sum), self.balance(other, &[])));
            Some(say!(self.wording, substitute(self.subject(source.sum), said, self.name(var), target)))
        })
    }

    fn how_often(&self, times: i128) -> String {
        let wording = self.wording;
        match times {
            1 => say!(wording, once()),
            2 => say!(wording, twice()),
            3 => say!(wording, three_times()),
            4 => say!(wording, four_times()),
            _ => say!(wording, so_many_times(times)),
        }
    }

    /// Which lines these are; `None` if they are all that the puzzle has.
    fn some_lines(&self, lines: &[Portion]) -> Option<String> {
        if let Some(name) = self.rows_or_columns(lines) {
            return Some(name);
        }
        let rules = self.sheet.rules;
        let is_stated_line = |&id: &ConstraintId| rules.is_stated(id) && rules.line(id).is_some();
        if (0..rules.constraints.len()).filter(is_stated_line).count() <= lines.len() {
            return None;
        }
        Some(self.wording.and(lines.iter().map(|line| self.subject(line.sum))))
    }

    /// The numbers of a full group, added up.
    fn group_total(&self, id: ConstraintId) -> Option<String> {
        let (sum, &Origin::Group(group)) = self.sheet.rules.sum(id)? else { return None };
        let supply = &self.sheet.rules.group(group)?.supply;
        let values: Vec<i64> =
            supply.iter().flat_map(|&(value, copies)| std::iter::repeat_n(value, copies)).collect();
        let working = match values[..] {
            [first, second, _, _, .., last] if values.is_sorted_by(|a, b| a + 1 == *b) => {
                format!("{} + … + {}", added(&[first, second]), operand(last))
            }
            _ if values.len() <= MOST_ADDED => added(&values),
            _ => String::new(),
        };
        Some(worked(&working, sum.total()))
    }

    fn against_pool<'a>(&self, recipe: &'a Recipe) -> Option<AgainstPool<'a>> {
        let rules = self.sheet.rules;
        let (last, lines) = recipe.split_last()?;
        let is_line_taken_once = |line: &Portion| line.times == 1 && rules.line(line.sum).is_some();
        if rules.is_stated(last.sum) || !lines.iter().all(is_line_taken_once) {
            return None;
        }
        Some(AgainstPool { lines, pool: last.sum, times: -last.times })
    }

    /// Lines with a common sum that hold each of the pool's numbers equally often.
    fn common_sum(&self, recipe: &Recipe, sum: &Sum, deduction: &Deduction) -> Option<String> {
        let wording = self.wording;
        let rules = self.sheet.rules;
        let AgainstPool { lines, pool, times } = self.against_pool(recipe)?;
        let count = lines.len();
        let [(total, factor)] = sum.terms[..] else { return None };
        if rules.unknowns[total].role != Role::Total || -factor != count as i128 {
            return None;
        }

        let (_, value) = deduction.written().next()?;
        let (pool_sum, _) = rules.sum(pool)?;
        let all = operand(pool_sum.total());
        let made = if times == 1 { all } else { format!("{times} × {all}") };
        let numbers = self.group_total(pool)?;
        let lines = capital(self.some_lines(lines).unwrap_or_else(|| say!(wording, the_lines(count))));
        let often = self.how_often(times);
        Some(say!(wording, common_sum_from_total(numbers, lines, often, made, count, number(value))))
    }

    /// The start of a sentence on lines that hold all of the pool's numbers, and some of them more often.
    fn double_count(&self, recipe: &Recipe, sum: &Sum) -> Option<String> {
        let wording = self.wording;
        let AgainstPool { lines, pool, times } = self.against_pool(recipe)?;
        if times <= 0 || lines.len() <= 1 {
            return None;
        }
        let numbers = self.group_total(pool)?;
        let others = self.cells_counted_more(sum, times)?;

        let stated_total = |line: &Portion| match self.total_of_line(line.sum)? {
            LineTotal::Stated(total) => Some(total),
            LineTotal::Common(_) => None,
        };
        let made = match lines.iter().map(stated_total).sum::<Option<i128>>() {
            Some(made) => say!(wording, which_makes(number(made))),
            None => String::new(),
        };
        let lines = self.some_lines(lines).unwrap_or_else(|| say!(wording, the_sums(lines.len())));
        Some(say!(wording, counted_more(numbers, lines, made, others, self.how_often(times))))
    }

    /// Clauses on the cells that are left in `sum` when the pool is taken away so many `times`. `None` if
    /// there are none, or the lines hold one of them less often.
    fn cells_counted_more(&self, sum: &Sum, times: i128) -> Option<String> {
        let wording = self.wording;
        let mut by_count = BTreeMap::<i128, Vec<String>>::new();
        for &(var, factor) in sum.terms.iter().filter(|&&(var, _)| var < self.sheet.rules.cells) {
            if factor < 0 {
                return None;
            }
            by_count.entry(factor + times).or_default().push(self.name(var));
        }
        if by_count.is_empty() {
            return None;
        }
        let clause = |(count, cells)| say!(wording, cells_counted(wording.and(cells), self.how_often(count)));
        Some(wording.clauses(by_count.into_iter().map(clause).collect()))
    }

    /// Where there are several solutions: what adding all the lines shows of the cells that they share.
    pub fn shared_cells(&self, meter: &Meter) -> Option<Step> {
        let rules = self.sheet.rules;
        for recipe in &rules.covers {
            let sum = rules.combine(recipe);
            let Some(opening) = self.double_count(recipe, &sum) else { continue };
            let look = Look::Add(recipe.clone());
            if let Some(deduction) = tactics::deduce(self.sheet, &look, meter) {
                return Some(self.step(&Move::Deduce(deduction), 0));
            }
            if self.sheet.remainder(&sum).terms.len() > 1 {
                let text = opening + &self.balance(&sum, &[]) + &say!(self.wording, full_stop());
                return Some(bare(text, look.tactic(), cells_of(self.sheet, &look)));
            }
        }
        None
    }

    /// One name for several rows or several columns.
    fn rows_or_columns(&self, lines: &[Portion]) -> Option<String> {
        let wording = self.wording;
        let mut rows = Vec::new();
        let mut columns = Vec::new();
        for line in lines {
            match wording.region(self.sheet.rules.line(line.sum)?)? {
                Region::Row(row) => rows.push(row as i64),
                Region::Column(column) => columns.push(column as i64),
                _ => return None,
            }
        }
        match (rows.len(), columns.len()) {
            (2.., 0) => Some(say!(wording, rows_named(wording.all_of(&rows)))),
            (0, 2..) => Some(say!(wording, columns_named(wording.all_of(&columns)))),
            _ => None,
        }
    }

    fn total_of_line(&self, id: ConstraintId) -> Option<LineTotal> {
        match self.sheet.rules.sum(id)? {
            (_, Origin::Line(total)) => Some(LineTotal::Common(*total)),
            (sum, _) => Some(LineTotal::Stated(sum.total())),
        }
    }

    /// The start of a sentence on two lines with the same sum.
    fn comparison(&self, recipe: &Recipe) -> Option<String> {
        let rules = self.sheet.rules;
        let [first, second] = recipe[..] else { return None };
        let is_difference = first.times.abs() == 1 && first.times == -second.times;
        if !is_difference || self.total_of_line(first.sum)? != self.total_of_line(second.sum)? {
            return None;
        }
        let second_cells = rules.line(second.sum)?;
        let shared = rules.line(first.sum)?.iter().filter(|cell| second_cells.contains(cell));
        let shared = self.wording.and(shared.map(|&cell| self.name(cell)));
        let first = self.line(first.sum)?;
        let second = self.line(second.sum)?;
        Some(if shared.is_empty() {
            say!(self.wording, same_sum_gives(first, second))
        } else {
            say!(self.wording, same_sum_sharing(first, second, shared))
        })
    }

    /// The start of a sentence that says what to add and what to take away.
    fn instructions(&self, recipe: &Recipe) -> String {
        let wording = self.wording;
        let (added, taken): (Vec<Portion>, Vec<Portion>) =
            recipe.iter().partition(|portion| portion.times > 0);
        let plus = wording.and(added.iter().map(|&portion| self.portion(portion)));
        let minus = wording.and(taken.iter().map(|&portion| self.portion(portion)));
        let instruction = if taken.is_empty() {
            say!(wording, add_up(plus))
        } else if added.len() == 1 {
            say!(wording, take_away(plus, minus))
        } else {
            say!(wording, add_and_take_away(plus, minus))
        };
        instruction + &say!(wording, that_leaves())
    }

    /// What a portion is called, without its sign.
    fn portion(&self, Portion { sum: id, times }: Portion) -> String {
        let wording = self.wording;
        let rules = self.sheet.rules;
        let subject = self.subject(id);
        let name = match (self.group_total(id), rules.sum(id)) {
            (Some(total), _) if !rules.is_stated(id) => say!(wording, all_the_numbers(total)),
            (Some(total), _) => say!(wording, line_with_total(subject, total)),
            (None, Some((sum, _))) if self.line(id).is_none() => {
                say!(wording, line_with_balance(subject, self.balance(sum, &[])))
            }
            _ => subject,
        };
        match times.abs() {
            1 => name,
            2 => say!(wording, twice_line(name)),
            times => say!(wording, times_line(times, name)),
        }
    }
}
