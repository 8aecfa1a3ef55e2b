//! The factors of a product that is known divide it, and so does a divisor whose remainder is known.

use crate::problem::{Definition, LIMIT, Linear, Problem, ValueSet, Var};
use loshu_model::{Whole, number};
use rustc_hash::FxHashMap;

/// A variable with no more values is left to the search, which tries them all as quickly.
const FEW_VALUES: u64 = 64;
/// Factors below this are found by trial.
const SMALL_FACTOR: u64 = 1000;

/// The divisors of the numbers met so far.
#[derive(Default)]
pub struct Divisors {
    known: FxHashMap<i64, ValueSet>,
}

impl Divisors {
    /// For a definition with these `results`: the variables under it that must divide something, each with
    /// the values that do so.
    pub fn under(
        &mut self,
        definition: &Definition,
        results: &ValueSet,
        problem: &Problem,
    ) -> Vec<(Var, ValueSet)> {
        let has_many_values =
            |form: &&Linear| matches!(form.terms[..], [(var, _)] if problem.domain(var).size() > FEW_VALUES);
        let (operands, multiple) = match definition {
            Definition::Product(a, b) if has_many_values(&a) || has_many_values(&b) => {
                (vec![a, b], common_multiple(results))
            }
            Definition::Remainder(dividend, divisor) => {
                (vec![divisor], exact_part(dividend, divisor, results, problem))
            }
            _ => return Vec::new(),
        };
        let Some(multiple) = multiple else { return Vec::new() };

        let mut narrowed = Vec::new();
        for form in operands.into_iter().filter(has_many_values) {
            let (var, factor) = form.terms[0];
            let divisors = self.known.entry(multiple).or_insert_with(|| divisors(multiple));
            narrowed.push((var, divisors.shifted(-form.constant).divided(factor)));
        }
        narrowed
    }
}

/// The least positive multiple of all the values, if it is in range.
fn common_multiple(values: &ValueSet) -> Option<i64> {
    let mut multiple = 1i64;
    for value in values.values() {
        let lacking = value.abs() / multiple.common_divisor(&value);
        multiple = multiple.checked_mul(lacking).filter(|multiple| (1..=LIMIT).contains(multiple))?;
    }
    Some(multiple)
}

/// The size of a known dividend less its known remainder, unless that or the divisor may be zero.
fn exact_part(dividend: &Linear, divisor: &Linear, remainders: &ValueSet, problem: &Problem) -> Option<i64> {
    let part = (dividend.as_constant()? - remainders.single()?).abs();
    let &[(var, factor)] = &divisor.terms[..] else { return None };
    let may_be_zero =
        divisor.constant % factor == 0 && problem.domain(var).contains(-divisor.constant / factor);
    if may_be_zero || !(1..=LIMIT).contains(&part) { None } else { Some(part) }
}

/// Of either sign, for a positive number.
fn divisors(number: i64) -> ValueSet {
    let mut divisors = vec![-1, 1];
    for copies in prime_factors(number as u64).chunk_by(|a, b| a == b) {
        let without = divisors.len();
        for at in 0..without * copies.len() {
            divisors.push(divisors[at] * copies[0] as i64);
        }
    }
    divisors.into_iter().collect()
}

/// Ascending, each as often as it divides the number.
fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    for factor in 2..SMALL_FACTOR {
        while number.is_multiple_of(factor) {
            factors.push(factor);
            number /= factor;
        }
    }
    while number > 1 {
        // Pollard's method ends only on a number that is odd and not prime.
        let factor =
            if number::is_prime(&number.into()) { number } else { machine_factor::get_factor(number) };
        assert!(number.is_multiple_of(factor) && number::is_prime(&factor.into()), "{factor} in {number}");
        factors.push(factor);
        number /= factor;
    }
    factors.sort_unstable();
    factors
}
