//! Numbers the fillings of a table's variables, so that a plan can look them up.

use crate::problem::{Linear, Problem, Var};

const MOST_FILLINGS: u64 = 1 << 14;
/// A larger value could overflow when it is multiplied by its place.
const LARGEST_VALUE: i64 = 1 << 40;

pub struct TableIndex<'a> {
    problem: &'a Problem,
    vars: &'a [Var],
    /// The number of a filling, from 0: a numeral with a digit for each variable.
    pub form: Linear,
    /// How many numbers it uses.
    pub size: usize,
}

impl<'a> TableIndex<'a> {
    /// The column `except` has no part in the number. `None` if the fillings are too many.
    pub fn new(problem: &'a Problem, vars: &'a [Var], except: Option<usize>) -> Option<Self> {
        let mut form = Linear::default();
        let mut size = 1u64;
        for (column, &var) in vars.iter().enumerate() {
            if Some(column) == except {
                continue;
            }
            let domain = problem.domain(var);
            if domain.min().abs() >= LARGEST_VALUE {
                return None;
            }
            form = form.plus_times(size as i64, &Linear::var(var).shifted(-domain.min()));
            size = size.checked_mul(domain.max().abs_diff(domain.min()) + 1)?;
            if size > MOST_FILLINGS {
                return None;
            }
        }
        Some(Self { problem, vars, form, size: size as usize })
    }

    /// `None` if the row has a value that its variable cannot take.
    pub fn of_row(&self, row: &[i64]) -> Option<usize> {
        let mut number = self.form.constant;
        for (&var, &value) in self.vars.iter().zip(row) {
            if !self.problem.domain(var).contains(value) {
                return None;
            }
            number += self.form.factor(var) * value;
        }
        Some(number as usize)
    }
}
