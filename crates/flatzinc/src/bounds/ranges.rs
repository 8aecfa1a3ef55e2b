//! The range that a term, a form or a function can reach while the variables stay in theirs.

use super::{End, Interval};
use crate::flat::{Condition, Function, Linear, Term, Test, Variable};
use dashu_base::{BitTest, UnsignedAbs};
use loshu_model::{Comparison, Int};

/// A bound with more bits than this is given up, so that repeated products stay cheap.
const MOST_BITS: usize = 256;

/// The range without any end that is too large to be worth keeping.
pub fn tamed(range: Interval) -> Interval {
    let is_kept = |end: &End| end.finite().is_some_and(|value| value.bit_len() <= MOST_BITS);
    Interval {
        low: if is_kept(&range.low) { range.low } else { End::Below },
        high: if is_kept(&range.high) { range.high } else { End::Above },
    }
}

pub fn form_range(form: &Linear, ranges: &[Interval]) -> Interval {
    form.bounds(|var| ranges[var].clone())
}

impl Variable {
    pub fn declared_range(&self) -> Interval {
        self.domain.as_ref().map_or(Interval::ALL, Interval::around)
    }
}

impl Term {
    pub fn range(self, ranges: &[Interval]) -> Interval {
        match self {
            Self::Var(var) => ranges[var].clone(),
            Self::Constant(value) => Interval::only(value),
        }
    }
}

impl Condition {
    /// Whether it holds, if the ranges settle that.
    pub fn truth(&self, ranges: &[Interval]) -> Option<bool> {
        let range = form_range(&self.form, ranges);
        if let Some(value) = range.single() {
            return Some(self.test.passes(value));
        }
        let zero = Interval::only(0);
        match &self.test {
            Test::Zero => range.compare(Comparison::Equal, &zero),
            Test::NotZero => range.compare(Comparison::NotEqual, &zero),
            Test::AtMostZero => range.compare(Comparison::LessOrEqual, &zero),
            Test::In(set) if range.lies_in(set) => Some(true),
            Test::In(set) if range.meet(&Interval::around(set)).is_empty() => Some(false),
            Test::In(_) => None,
        }
    }
}

impl Function {
    /// Holds every value that it has while its operands stay in their `ranges`.
    pub fn range(&self, ranges: &[Interval]) -> Interval {
        let of = |term: &Term| term.range(ranges);
        let either_truth = || Interval::new(0, 1);
        let range = match self {
            Self::Holds(condition) => Some(condition.truth(ranges).map_or_else(either_truth, Interval::only)),
            Self::AllDifferent(_) | Self::Table(..) => Some(either_truth()),
            Self::Times(a, b) if a == b => Some(of(a).sizes().times(&of(a).sizes())),
            Self::Times(a, b) => Some(of(a).times(&of(b))),
            Self::Divide(a, b) => Some(quotients(&of(a), &of(b))),
            Self::Remainder(a, b) => Some(remainders(of(a), &of(b))),
            Self::Power(a, b) => Some(powers(&of(a), &of(b))),
            Self::Abs(a) => Some(of(a).sizes()),
            Self::Min(items) => items.iter().map(of).reduce(Interval::lesser),
            Self::Max(items) => items.iter().map(of).reduce(Interval::greater),
            Self::Element(_, items) => items.iter().map(of).reduce(Interval::hull),
            Self::Cases(cases) => {
                cases.iter().map(|(_, value)| form_range(value, ranges)).reduce(Interval::hull)
            }
        };
        tamed(range.unwrap_or(Interval::EMPTY))
    }
}

// FlatZinc divides towards zero and has whole negative powers, so these three are not the model's.

fn quotients(dividend: &Interval, divisor: &Interval) -> Interval {
    let least_divisor = divisor.sizes().low.finite().map_or(Int::ONE, |size| size.clone().max(Int::ONE));
    let divided = |end: &End| end.map(|value| value / &least_divisor);
    let largest = Interval { low: divided(&dividend.low), high: divided(&dividend.high) };

    let least_sign = if divisor.low < End::ZERO { -1 } else { 0 };
    let greatest_sign = if divisor.high > End::ZERO { 1 } else { 0 };
    largest.times(&Interval::new(least_sign, greatest_sign))
}

fn remainders(dividend: Interval, divisor: &Interval) -> Interval {
    let below_divisor = Interval::within(divisor.sizes().high.map(|size| size - 1));
    dividend.hull(Interval::only(0)).meet(&below_divisor)
}

fn powers(base: &Interval, exponent: &Interval) -> Interval {
    let steps = exponent.high.finite().and_then(|high| usize::try_from(high.max(&Int::ZERO)).ok());
    let size = match (base.sizes().high.finite(), steps) {
        (Some(size), _) if *size <= Int::ONE => End::ONE,
        (Some(size), Some(steps)) if steps <= MOST_BITS => End::At(size.unsigned_abs().pow(steps).into()),
        _ => End::Above,
    };
    let is_even = exponent.single().is_some_and(|exponent| exponent % 2 == 0);
    let all = Interval::within(size);
    if base.low >= End::ZERO || is_even { all.sizes() } else { all }
}
