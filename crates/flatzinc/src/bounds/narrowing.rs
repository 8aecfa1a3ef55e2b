//! What one relation says about the ranges of its variables.

use super::{End, Interval, form_range};
use crate::flat::{Condition, Function, Linear, Relation, Term, Test, Var};
use dashu_base::{BitTest, DivEuclid, SquareRoot, UnsignedAbs};
use loshu_model::{Arithmetic, Int};

/// False only if a relation with a constant result cannot hold.
pub fn may_hold(relation: &Relation, ranges: &[Interval]) -> bool {
    let Term::Constant(result) = relation.result else { return true };
    relation.function.range(ranges).contains(&result.into())
}

/// Ranges that the relation's variables must lie in.
pub fn consequences(relation: &Relation, ranges: &[Interval]) -> Vec<(Var, Interval)> {
    let result = relation.result.range(ranges);
    let truth = result.single().map(Int::is_one);
    let mut consequences = Consequences { ranges, found: Vec::new() };
    consequences.add(relation.result, relation.function.range(ranges));

    // From the result back to the operands.
    match (&relation.function, truth) {
        (Function::Holds(condition), Some(truth)) => consequences.of_condition(condition, truth),
        (Function::Table(items, rows), Some(true)) => consequences.of_table(items, rows),
        (Function::Times(a, b), _) => consequences.of_product(*a, *b, &result.sizes()),
        (Function::Divide(a, b), _) => consequences.of_quotient(*a, *b, &result.sizes()),
        (Function::Power(base, exponent), _) => consequences.of_power(*base, *exponent, &result.sizes()),
        (Function::Abs(a), _) => consequences.add(*a, Interval::within(result.high)),
        (Function::Min(items), _) => consequences.add_all(items, &Interval { high: End::Above, ..result }),
        (Function::Max(items), _) => consequences.add_all(items, &Interval { low: End::Below, ..result }),
        _ => {}
    }
    consequences.found
}

struct Consequences<'a> {
    ranges: &'a [Interval],
    found: Vec<(Var, Interval)>,
}

impl Consequences<'_> {
    fn add(&mut self, term: Term, range: Interval) {
        if let Term::Var(var) = term {
            self.found.push((var, range));
        }
    }

    fn add_all(&mut self, terms: &[Term], range: &Interval) {
        for &term in terms {
            self.add(term, range.clone());
        }
    }

    /// The range of a term's absolute value.
    fn sizes(&self, term: Term) -> Interval {
        term.range(self.ranges).sizes()
    }

    fn of_condition(&mut self, condition: &Condition, truth: bool) {
        let allowed = allowed(condition, truth, self.ranges);
        if let Some(most) = allowed.high.finite() {
            self.of_upper_bound(&condition.form, most);
        }
        if let Some(least) = allowed.low.finite() {
            self.of_upper_bound(&condition.form.negated(), &-least);
        }
    }

    /// Where `form ≤ most`, each term is at most what the others leave when they are least.
    fn of_upper_bound(&mut self, form: &Linear, most: &Int) {
        let least = |(var, factor): &(Var, Int)| self.ranges[*var].scaled(&factor.clone().into()).low;
        let leasts: Vec<End> = form.terms.iter().map(least).collect();
        let endless = leasts.iter().filter(|least| least.finite().is_none()).count();
        let slack = most - &form.constant - leasts.iter().filter_map(End::finite).sum::<Int>();

        for ((var, factor), least) in form.terms.iter().zip(&leasts) {
            let room = match (least.finite(), endless) {
                (Some(least), 0) => &slack + least,
                (None, 1) => slack.clone(),
                // Another term can be as small as it likes.
                _ => continue,
            };
            let range = if *factor > Int::ZERO {
                Interval { low: End::Below, high: End::At(room.div_euclid(factor)) }
            } else {
                Interval { low: End::At(-room.div_euclid(-factor)), high: End::Above }
            };
            self.found.push((*var, range));
        }
    }

    fn of_table(&mut self, items: &[Term], rows: &[i64]) {
        for (column, item) in items.iter().enumerate() {
            let values = rows.iter().copied().skip(column).step_by(items.len());
            let low = values.clone().fold(i64::MAX, i64::min);
            let high = values.fold(i64::MIN, i64::max);
            self.add(*item, Interval::new(low, high));
        }
    }

    fn of_product(&mut self, a: Term, b: Term, product_sizes: &Interval) {
        if a == b {
            self.add(a, Interval::within(product_sizes.high.map(root)));
            return;
        }
        for (factor, other) in [(a, b), (b, a)] {
            let End::At(least) = self.sizes(other).low else { continue };
            // Beside a factor of 0, anything will do.
            if least.is_zero() && product_sizes.low <= End::ZERO {
                continue;
            }
            let divisor = least.max(Int::ONE);
            self.add(factor, Interval::within(product_sizes.high.map(|size| size / divisor)));
        }
    }

    fn of_quotient(&mut self, dividend: Term, divisor: Term, quotient_sizes: &Interval) {
        let largest = quotient_sizes.high.plus(&End::ONE).times(&self.sizes(divisor).high);
        self.add(dividend, Interval::within(largest));
        if quotient_sizes.low > End::ZERO {
            self.add(divisor, Interval::within(self.sizes(dividend).high));
        }
    }

    fn of_power(&mut self, base: Term, exponent: Term, power_sizes: &Interval) {
        let least_exponent = exponent.range(self.ranges).low;
        if least_exponent > End::ONE {
            self.add(base, Interval::within(power_sizes.high.map(root)));
        } else if least_exponent > End::ZERO {
            self.add(base, Interval::within(power_sizes.high.clone()));
        }
        if self.sizes(base).low > End::ONE {
            // A negative exponent then gives 0.
            let low = if power_sizes.low > End::ZERO { End::ZERO } else { End::Below };
            let high = power_sizes.high.map(|size| size.bit_len().into());
            self.add(exponent, Interval { low, high });
        }
    }
}

fn root(size: &Int) -> Int {
    size.unsigned_abs().sqrt().into()
}

/// Where the form lies when the condition has this truth.
fn allowed(condition: &Condition, truth: bool, ranges: &[Interval]) -> Interval {
    let positive = Interval { low: End::ONE, high: End::Above };
    match (&condition.test, truth) {
        (Test::Zero, true) | (Test::NotZero, false) => Interval::only(0),
        (Test::Zero, false) | (Test::NotZero, true) => match form_range(&condition.form, ranges) {
            range if range.low == End::ZERO => positive,
            range if range.high == End::ZERO => Interval::new(End::Below, -1),
            _ => Interval::ALL,
        },
        (Test::AtMostZero, true) => Interval { low: End::Below, high: End::ZERO },
        (Test::AtMostZero, false) => positive,
        (Test::In(set), true) => Interval::around(set),
        (Test::In(_), false) => Interval::ALL,
    }
}
