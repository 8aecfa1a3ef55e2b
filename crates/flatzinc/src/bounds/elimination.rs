//! Bounds that only several linear rules give together, as `x + y = 10` and `x - y = 2` do.
//!
//! The unbounded variables are eliminated one by one: by an equation if there is one, else by the
//! method of Fourier and Motzkin. The rows that arise form a triangle, up which bounds then travel.

use super::{Interval, is_open};
use crate::flat::{Flat, Linear, Test, Var};
use dashu_base::{Abs, BitTest, DivEuclid};
use loshu_model::Int;

/// The terms that all the new rows may have.
const BUDGET: usize = 200_000;
const MOST_FACTOR_BITS: usize = 192;

/// `form = 0` or `form ≤ 0`.
struct Row {
    form: Linear,
    is_equation: bool,
}

/// Adds linear rules that follow from the program's own.
pub fn add_consequences(flat: &mut Flat, ranges: &[Interval]) {
    let mut rows = rows(flat, ranges);
    for row in &rows {
        row.state(flat);
    }

    let mut budget = BUDGET;
    for var in (0..ranges.len()).rev().filter(|&var| is_open(&ranges[var])) {
        budget = budget.saturating_sub(rows.len() / 16);
        let with_var: Vec<Row> = rows.extract_if(.., |row| !row.form.factor(var).is_zero()).collect();
        for (row, pivot) in cancelling_pairs(&with_var, var) {
            let cost = row.form.terms.len() + pivot.form.terms.len();
            if cost > budget {
                return;
            }
            budget -= cost;
            if let Some(new) = row.without(var, pivot) {
                new.state(flat);
                rows.push(new);
            }
        }
    }
}

/// Each row with an equation, if there is one; else each upper bound on `var` with each lower bound.
fn cancelling_pairs(rows: &[Row], var: Var) -> Box<dyn Iterator<Item = (&Row, &Row)> + '_> {
    if let Some(equation) = rows.iter().find(|row| row.is_equation) {
        return Box::new(rows.iter().map(move |row| (row, equation)));
    }
    let uppers = rows.iter().filter(move |row| row.form.factor(var) > Int::ZERO);
    let lowers = rows.iter().filter(move |row| row.form.factor(var) < Int::ZERO);
    Box::new(uppers.flat_map(move |upper| lowers.clone().map(move |lower| (upper, lower))))
}

/// The linear rules on unbounded variables, and the one end that such a variable may have.
fn rows(flat: &Flat, ranges: &[Interval]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (test, is_equation) in [(Test::Zero, true), (Test::AtMostZero, false)] {
        let forms = flat.relations.iter().filter_map(|relation| relation.required_form(&test));
        let open = forms.filter(|form| form.vars().any(|var| is_open(&ranges[var])));
        rows.extend(open.map(|form| Row::reduced(form.clone(), is_equation)));
    }
    for (var, range) in ranges.iter().enumerate().filter(|(_, range)| is_open(range)) {
        if let Some(low) = range.low.finite() {
            rows.push(Row { form: Linear::var(var).negated().shifted(low.clone()), is_equation: false });
        }
        if let Some(high) = range.high.finite() {
            rows.push(Row { form: Linear::var(var).shifted(-high), is_equation: false });
        }
    }
    rows
}

impl Row {
    /// Without the common divisor, which whole numbers allow to be rounded away.
    fn reduced(mut form: Linear, is_equation: bool) -> Self {
        let common = form.common_divisor();
        if is_equation && !(&form.constant % &common).is_zero() {
            // No whole numbers meet it, which `1 = 0` says too.
            return Self { form: Linear::constant(Int::ONE), is_equation };
        }
        form.divide_factors(&common);
        form.constant = -(-form.constant).div_euclid(common);
        Self { form, is_equation }
    }

    /// A positive multiple of this row, plus the multiple of `pivot` that cancels `var`. `None` if its
    /// factors grow too large.
    fn without(&self, var: Var, pivot: &Self) -> Option<Self> {
        let own = self.form.factor(var);
        let other = pivot.form.factor(var);
        let form = self.form.times(other.clone().abs()).plus_times(-own * other.signum(), &pivot.form);
        let row = Self::reduced(form, self.is_equation);
        if row.form.terms.iter().any(|(_, factor)| factor.bit_len() > MOST_FACTOR_BITS) {
            return None;
        }
        Some(row)
    }

    fn state(&self, flat: &mut Flat) {
        flat.require(self.form.clone(), if self.is_equation { Test::Zero } else { Test::AtMostZero });
    }
}
