//! A long equation of words as one small equation a column, linked by carries.

use super::columns::columns;
use super::wide::{self, Wide};
use crate::problem::{Constraint, Linear, Problem, ValueSet};

/// Shorter equations are quicker whole.
const LONGEST_WHOLE: i64 = i32::MAX as i64;
const LARGEST_DIGIT: i64 = 1 << 20;

/// States `form = 0` column by column, if it is long and made of digits. Says whether it did.
pub fn state_by_columns(problem: &mut Problem, form: &Wide, base: u32) -> bool {
    if !(2..=LARGEST_DIGIT).contains(&base.into()) || !is_long_and_of_digits(form, problem) {
        return false;
    }
    let narrow = |column: &Wide| wide::narrow(column, problem);
    let narrowed: Result<Vec<_>, _> =
        columns(form, base).and_then(|columns| columns.iter().map(narrow).collect());
    let Ok(columns) = narrowed else { return false };

    let base = i64::from(base);
    let mut carry = Linear::default();
    for column in columns {
        let column = column.plus_times(1, &carry);
        let (low, high) = problem.bounds(&column);
        let range = ValueSet::range(low, high).divided(base);
        problem.infeasible |= range.is_empty();
        carry = Linear::var(problem.add_var(range, None));
        problem.constraints.push(Constraint::equation(column.plus_times(-base, &carry), 0));
    }
    problem.constraints.push(Constraint::equation(carry, 0));
    true
}

fn is_long_and_of_digits(form: &Wide, problem: &Problem) -> bool {
    let is_digit =
        |var| problem.domain(var).min() >= -LARGEST_DIGIT && problem.domain(var).max() <= LARGEST_DIGIT;
    let (primitive, _) = wide::primitive(form);
    wide::reach(&primitive, problem) > LONGEST_WHOLE.into() && form.vars().all(is_digit)
}
