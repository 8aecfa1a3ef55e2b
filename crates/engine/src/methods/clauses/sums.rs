//! Sums of numbers as clauses. Each function takes the terms of a sum, of which there is at least one.

use super::formula::Formula;
use super::number::Number;
use crate::problem::ValueSet;
use batsat::Lit;

/// A sum is tested against a set with up to so many ranges without a number of its own.
const MOST_RANGES: usize = 3;
/// Two terms get clauses on single values if their sum is to be one of up to so many.
const MOST_TOTALS_BY_VALUE: u64 = 4;
/// The range of a sum whose every total matters.
pub const EVERYTHING: (i64, i64) = (i64::MIN, i64::MAX);

fn bounds(terms: &[Number]) -> (i64, i64) {
    (terms.iter().map(Number::low).sum(), terms.iter().map(Number::high).sum())
}

/// By halves. Totals beyond `range` may be moved to its ends.
pub fn sum(terms: &[Number], range: (i64, i64), formula: &mut Formula) -> Option<Number> {
    if let [only] = terms {
        return Some(only.clone());
    }
    let [first, second] = halves(terms, range, formula)?;
    first.plus(&second, range, formula)
}

/// The sum of each half of the terms, as exactly as a whole sum in `low..=high` needs it.
fn halves(terms: &[Number], (low, high): (i64, i64), formula: &mut Formula) -> Option<[Number; 2]> {
    let range_beside = |others: &[Number]| {
        let (least, most) = bounds(others);
        (low.saturating_sub(most), high.saturating_sub(least))
    };
    let (first, second) = terms.split_at(terms.len() / 2);
    let first_sum = sum(first, range_beside(second), formula)?;
    let second_sum = sum(second, range_beside(first), formula)?;
    Some([first_sum, second_sum])
}

/// That the sum is in `set`.
pub fn is_member(terms: &[Number], set: &ValueSet, formula: &mut Formula) -> Option<Lit> {
    let (low, high) = bounds(terms);
    let inside = set.between(low, high);
    let outside = set.complement(low, high);
    if inside.is_empty() {
        return Some(!formula.truth);
    }
    if outside.is_empty() {
        return Some(formula.truth);
    }
    if outside.size() < inside.size() {
        return Some(!is_member(terms, &outside, formula)?);
    }
    if let [only] = terms {
        return only.within(&inside, formula);
    }

    // A sum is at one of its ends only when every term is.
    if inside.single() == Some(low) {
        formula.reserve(terms.len())?;
        return Some(formula.all(terms.iter().map(|term| !term.reaches(term.low() + 1))));
    }
    if inside.single() == Some(high) {
        formula.reserve(terms.len())?;
        return Some(formula.all(terms.iter().map(|term| term.reaches(term.high()))));
    }

    // The set has no boundary outside this.
    let range = (inside.min().max(outside.min()) - 1, inside.max().min(outside.max()) + 1);
    let [a, b] = halves(terms, range, formula)?;
    let gate = if inside.ranges().len() > MOST_RANGES {
        a.plus(&b, range, formula)?.within(&inside, formula)?
    } else {
        let mut in_ranges = Vec::new();
        for &(first, last) in inside.ranges() {
            let reached = if first == low { formula.truth } else { a.reaches_with(&b, first, formula)? };
            let passed = if last == high { !formula.truth } else { a.reaches_with(&b, last + 1, formula)? };
            in_ranges.push(formula.all([reached, !passed]));
        }
        formula.any(in_ranges)
    };
    if terms.len() == 2 && inside.size() <= MOST_TOTALS_BY_VALUE {
        link_values(gate, [&a, &b], &inside, formula)?;
    }
    Some(gate)
}

/// Says again, value by value, that `gate` holds just when `a + b` is one of `totals`. Between two variables,
/// single values prune more than bounds do.
fn link_values(gate: Lit, [a, b]: [&Number; 2], totals: &ValueSet, formula: &mut Formula) -> Option<()> {
    let partners =
        |value: i64, other: &Number| totals.values().map(|total| other.is(total - value)).collect();
    let clauses_a_value = 1 + totals.size() as usize;

    formula.reserve(a.values.len() * clauses_a_value)?;
    for (value, is_so) in a.cases() {
        let partners: Vec<Lit> = partners(value, b);
        for &partner in &partners {
            formula.require(&[!is_so, !partner, gate]);
        }
        formula.require(&[vec![!gate, !is_so], partners].concat());
    }

    formula.reserve(b.values.len() * clauses_a_value)?;
    for (value, is_so) in b.cases() {
        formula.require(&[vec![!gate, !is_so], partners(value, a)].concat());
    }
    Some(())
}
