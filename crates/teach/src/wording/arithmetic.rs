//! Sums and equations written out with the numbers that are known.

use super::Narrator;
use super::lists::number;
use crate::rules::{Column, Digit, Role, Sum, Var};
use loshu_lang::{Equation, Piece, printable};
use loshu_model::{CellId, Int};
use std::collections::HashMap;

/// Numbers for some of the empty cells.
pub type Trial<'a> = &'a [(Var, i64)];

pub fn trial(vars: &[Var], values: &[i64]) -> Vec<(Var, i64)> {
    vars.iter().copied().zip(values.iter().copied()).collect()
}

/// A number as an operand: a negative one gets brackets.
pub fn operand(value: impl Into<i128>) -> String {
    let value = value.into();
    if value < 0 { format!("({})", number(value)) } else { value.to_string() }
}

/// `(1, 2, 3)`.
pub fn in_brackets(values: &[i64]) -> String {
    format!("({})", values.iter().map(number).collect::<Vec<_>>().join(", "))
}

/// `1 + 2 + 3`.
pub fn added(values: &[i64]) -> String {
    values.iter().map(|&value| operand(value)).collect::<Vec<_>>().join(" + ")
}

/// `working = result`, unless there is no working to show.
pub fn worked(working: &str, result: i128) -> String {
    if working.contains(['+', '×', '÷']) || working.contains(" − ") {
        format!("{working} = {}", number(result))
    } else {
        number(result)
    }
}

fn multiple(factor: i128, text: String) -> String {
    if factor == 1 { text } else { format!("{factor} × {text}") }
}

/// Terms that each begin with their sign, as ` + 3` and ` − 1` do, as one sum.
pub fn signed_terms(text: &str) -> String {
    match text.strip_prefix(" + ") {
        Some(rest) => rest.to_owned(),
        None => format!("0{text}"),
    }
}

fn sum_of(terms: &[String]) -> String {
    if terms.is_empty() { "0".into() } else { terms.join(" + ") }
}

impl Narrator<'_> {
    fn value(&self, var: Var, trial: Trial) -> Option<i64> {
        let tried = || trial.iter().find(|&&(other, _)| other == var).map(|&(_, value)| value);
        self.sheet.known(var).or_else(tried)
    }

    /// An unknown's number, or what stands for it in arithmetic.
    fn symbol(&self, var: Var, trial: Trial) -> String {
        match (self.value(var, trial), self.sheet.rules.unknowns[var].role) {
            (Some(value), _) => operand(value),
            (None, Role::Total) => say!(self.wording, symbol_for_sum()),
            (None, Role::Carry | Role::Link) => format!("({})", self.name(var)),
            (None, Role::Cell) if self.wording.puzzle.model.cells[var].name.starts_with('□') => "□".into(),
            (None, Role::Cell) => self.wording.own_name(var).unwrap_or_else(|| "?".into()),
        }
    }

    /// A sum with no minus signs: what is taken away stands on the other side.
    pub(super) fn balance(&self, sum: &Sum, trial: Trial) -> String {
        format!("{} = {}", self.positive_part(sum, trial), self.positive_part(&sum.negated(), trial))
    }

    fn positive_part(&self, sum: &Sum, trial: Trial) -> String {
        let mut terms = Vec::new();
        for &(var, factor) in sum.terms.iter().filter(|&&(_, factor)| factor > 0) {
            match (self.sheet.rules.unknowns[var].role, self.sheet.known(var)) {
                (Role::Carry, Some(..=0)) => {}
                (Role::Carry, Some(carry)) => terms.push((factor * i128::from(carry)).to_string()),
                _ => terms.push(multiple(factor, self.symbol(var, trial))),
            }
        }
        if sum.constant > 0 {
            terms.push(sum.constant.to_string());
        }
        sum_of(&terms)
    }

    /// Which cells the blanks of a [`balance`](Self::balance) stand for, where they have no names.
    pub(super) fn legend(&self, sum: &Sum) -> String {
        let (left, right): (Vec<Var>, Vec<Var>) = sum.vars().partition(|&var| sum.factor(var) > 0);
        let is_blank = |&var: &Var| ["?", "□"].contains(&self.symbol(var, &[]).as_str());
        let blanks = left.into_iter().chain(right).filter(is_blank);
        let names = self.wording.and(blanks.map(|var| self.name(var)));
        if names.is_empty() { names } else { say!(self.wording, legend(names)) }
    }

    /// How the last unknown of a sum is worked out by adding and taking away, if it can be.
    pub(super) fn working(&self, sum: &Sum, var: Var) -> Option<String> {
        if sum.terms.iter().any(|(_, factor)| factor.abs() != 1) {
            return None;
        }
        let solved = sum.solved_for(var)?;
        let mut parts: Vec<(i128, i128)> = Vec::new();
        for &(other, sign) in &solved.terms {
            if let Some(value) = self.sheet.known(other) {
                parts.push((sign, value.into()));
            }
        }
        if solved.constant != 0 {
            parts.push((solved.constant.signum(), solved.constant.abs()));
        }

        // What is added comes first.
        parts.sort_by_key(|&(sign, _)| sign < 0);
        let signed = |(sign, value)| format!(" {} {}", if sign < 0 { '−' } else { '+' }, operand(value));
        Some(signed_terms(&parts.into_iter().map(signed).collect::<String>()))
    }

    /// An equation as the user wrote it.
    pub(super) fn filled(&self, equation: &Equation, trial: Trial) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => {
                printable(&self.with_hidden(text, trial)).replace('-', "−").replace('*', "×")
            }
            Piece::Digit(cell) if let Some(value @ 10..) = self.value(cell.index(), trial) => {
                format!("({value})")
            }
            Piece::Cell(cell) | Piece::Digit(cell) => self.symbol(cell.index(), trial),
            Piece::Sign(_) | Piece::Brackets { .. } => String::new(),
        };
        let known = |cell: CellId| Some((cell, Int::from(self.value(cell.index(), trial)?)));
        let known: HashMap<_, _> = equation.cells().filter_map(known).collect();
        let settled = equation.settled(&self.wording.puzzle.signs, true, |cell| known.get(&cell));
        settled.pieces.iter().map(piece).collect()
    }

    /// A hidden cell stands in an equation's text by its name. This puts in its number, where it has one.
    fn with_hidden(&self, text: &str, trial: Trial) -> String {
        let puzzle = self.wording.puzzle;
        let is_in_name = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
        let mut text = text.to_owned();
        for var in puzzle.model.shown()..puzzle.model.shown() + puzzle.hidden_cells() {
            let Some(value) = self.value(var, trial) else { continue };
            let name = &puzzle.model.cells[var].name;
            let places: Vec<usize> = text.rmatch_indices(name).map(|(at, _)| at).collect();
            for at in places {
                if !text[..at].ends_with(is_in_name) && !text[at + name.len()..].starts_with(is_in_name) {
                    text.replace_range(at..at + name.len(), &operand(value));
                }
            }
        }
        text
    }

    pub(super) fn digit(&self, digit: Digit, trial: Trial) -> String {
        match digit {
            Digit::Cell(var) => self.symbol(var, trial),
            Digit::Fixed(value) => value.to_string(),
        }
    }

    /// What a column adds together. A carry of 0 is left out.
    pub(super) fn addends(&self, column: &Column, trial: Trial) -> String {
        let addend = |&(digit, factor): &(Digit, i64)| multiple(factor.into(), self.digit(digit, trial));
        let mut terms: Vec<String> = column.addends.iter().map(addend).collect();
        if let Some(carry) = column.carry_in {
            match self.value(carry, trial) {
                Some(0) => {}
                Some(value) => terms.push(say!(self.wording, carried(value))),
                None => terms.push(say!(self.wording, the_carry())),
            }
        }
        sum_of(&terms)
    }

    /// What a column's addends come to, once they are all known.
    pub(super) fn column_total(&self, column: &Column, trial: Trial) -> Option<i128> {
        let carry = column.carry_in.map(|carry| (Digit::Cell(carry), 1));
        let term = |(digit, factor): (Digit, i64)| match digit {
            Digit::Cell(var) => self.value(var, trial).map(|value| i128::from(value * factor)),
            Digit::Fixed(value) => Some((value * factor).into()),
        };
        column.addends.iter().copied().chain(carry).map(term).sum()
    }
}
