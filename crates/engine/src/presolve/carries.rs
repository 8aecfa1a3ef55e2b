//! A long equation of words as one small equation a column, linked by carries.

use super::wide::{self, Wide};
use crate::problem::{Constraint, Linear, Problem, ValueSet};
use dashu_base::DivRemEuclid;
use loshu_model::Int;

/// Shorter equations are quicker whole.
const LONGEST_WHOLE: i64 = i32::MAX as i64;
const LARGEST_DIGIT: i64 = 1 << 20;

/// States `form = 0` column by column, if it is long and made of digits. Says whether it did.
pub fn state_by_columns(problem: &mut Problem, form: &Wide, base: u32) -> bool {
    let base = i64::from(base);
    if !(2..=LARGEST_DIGIT).contains(&base) || !is_long_and_of_digits(form, problem) {
        return false;
    }
    let mut rest = form.clone();
    let mut carry = Linear::default();
    while rest != Wide::default() {
        let column = take_column(&mut rest, base).plus_times(1, &carry);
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

/// Removes the lowest digit of each factor and of the constant, and gives the form that those make.
fn take_column(rest: &mut Wide, base: i64) -> Linear {
    let mut terms = Vec::new();
    for (var, factor) in &mut rest.terms {
        terms.push((*var, take_digit(factor, base)));
    }
    rest.terms.retain(|(_, factor)| !factor.is_zero());
    Linear::new(terms, take_digit(&mut rest.constant, base))
}

/// Removes the lowest digit. Digits may be negative, so that a letter that is subtracted in a
/// column shows there as -1 and not as a run of nines.
fn take_digit(number: &mut Int, base: i64) -> i64 {
    let negative = *number < Int::ZERO;
    let (above, digit) = (&*number).div_rem_euclid(Int::from(base));
    let digit = i64::try_from(digit).unwrap_or(0);
    let borrows = 2 * digit > base || (2 * digit == base && negative);
    if borrows {
        *number = above + 1;
        return digit - base;
    }
    *number = above;
    digit
}
