//! Interval arithmetic: from bounds on some numbers, bounds on what is made of them.
//!
//! As with a single number, a `try_` method gives `None` where an end does not fit, and its plain
//! twin stops the program.

use crate::arithmetic::OVERFLOW;
use crate::number::floor_div_mod;
use crate::{Arithmetic, Comparison, Int, Whole};

/// The numbers from `low` to `high`, both included. The ends are whole, but what lies between need not be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Interval<N> {
    pub low: N,
    pub high: N,
}

impl<N: Arithmetic> Interval<N> {
    #[inline]
    pub fn new(low: impl Into<N>, high: impl Into<N>) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    #[inline]
    pub fn only(value: impl Into<N>) -> Self {
        let value = value.into();
        Self { low: value.clone(), high: value }
    }

    /// From the lesser of two numbers to the greater.
    #[inline]
    pub fn between(a: N, b: N) -> Self {
        if a <= b { Self { low: a, high: b } } else { Self { low: b, high: a } }
    }

    /// The numbers of at most this size.
    pub fn within(size: N) -> Self {
        Self { low: size.negated(), high: size }
    }

    /// The same interval in a kind of number that holds all of this kind.
    #[inline]
    pub fn widened<M: From<N>>(self) -> Interval<M> {
        Interval { low: self.low.into(), high: self.high.into() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    /// Whether it holds just one number.
    #[inline]
    pub fn is_single(&self) -> bool {
        self.low == self.high
    }

    #[inline]
    pub fn contains(&self, value: &N) -> bool {
        self.low <= *value && *value <= self.high
    }

    /// The numbers that are in both.
    pub fn meet(&self, other: &Self) -> Self {
        Self { low: (&self.low).max(&other.low).clone(), high: (&self.high).min(&other.high).clone() }
    }

    /// The least interval that holds both.
    #[inline]
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Bounds on the lesser of two numbers.
    #[inline]
    pub fn lesser(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.min(other.high) }
    }

    /// Bounds on the greater of two numbers.
    #[inline]
    pub fn greater(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    /// Whether a number in this interval compares so with one in `other`, if that is the same for all of them.
    #[inline]
    pub fn compare(&self, comparison: Comparison, other: &Self) -> Option<bool> {
        let are_apart = self.high < other.low || other.high < self.low;
        let are_one_number = self == other && self.is_single();
        let (always, never) = match comparison {
            Comparison::Equal => (are_one_number, are_apart),
            Comparison::NotEqual => (are_apart, are_one_number),
            Comparison::Less => (self.high < other.low, self.low >= other.high),
            Comparison::LessOrEqual => (self.high <= other.low, self.low > other.high),
        };
        if always || never { Some(always) } else { None }
    }

    #[inline]
    pub fn try_negated(&self) -> Option<Self> {
        Some(Self { low: self.high.try_negated()?, high: self.low.try_negated()? })
    }

    #[inline]
    pub fn try_plus(&self, other: &Self) -> Option<Self> {
        Some(Self { low: self.low.try_plus(&other.low)?, high: self.high.try_plus(&other.high)? })
    }

    /// Bounds on the product with one number.
    #[inline]
    pub fn try_scaled(&self, factor: &N) -> Option<Self> {
        Some(Self::between(self.low.try_times(factor)?, self.high.try_times(factor)?))
    }

    #[inline]
    pub fn try_times(&self, other: &Self) -> Option<Self> {
        Some(self.try_scaled(&other.low)?.hull(self.try_scaled(&other.high)?))
    }

    /// Bounds on the absolute value.
    #[inline]
    pub fn try_sizes(&self) -> Option<Self> {
        let sizes = self.try_negated()?.greater(self.clone());
        Some(Self { low: sizes.low.max(N::ZERO), high: sizes.high })
    }

    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        self.try_plus(other).expect(OVERFLOW)
    }

    #[inline]
    pub fn scaled(&self, factor: &N) -> Self {
        self.try_scaled(factor).expect(OVERFLOW)
    }

    #[inline]
    pub fn times(&self, other: &Self) -> Self {
        self.try_times(other).expect(OVERFLOW)
    }

    #[inline]
    pub fn sizes(&self) -> Self {
        self.try_sizes().expect(OVERFLOW)
    }
}

impl<N: Whole> Interval<N> {
    /// `None` if an end does not fit.
    pub fn from_ints(low: &Int, high: &Int) -> Option<Self> {
        Some(Self { low: N::from_int(low)?, high: N::from_int(high)? })
    }

    fn to_ints(&self) -> Interval<Int> {
        Interval { low: self.low.to_int(), high: self.high.to_int() }
    }

    /// Bounds on the quotient, rounded down, by a whole divisor other than 0. `None` if there is no such
    /// divisor, or an end does not fit.
    pub fn floor_quotients(&self, divisor: &Self) -> Option<Self> {
        let dividend = self.to_ints();
        let divisor = divisor.to_ints();
        let by_one_divisor = |by: &Int| {
            let (first, _) = floor_div_mod(&dividend.low, by)?;
            let (last, _) = floor_div_mod(&dividend.high, by)?;
            Some(Interval::between(first, last))
        };

        // The extremes are at the ends of the divisor's negative part and of its positive part.
        let ends = [&divisor.low, &divisor.high, &Int::NEG_ONE, &Int::ONE];
        let ends = ends.into_iter().filter(|end| divisor.contains(end));
        let quotients = ends.filter_map(by_one_divisor).reduce(Interval::hull)?;
        Self::from_ints(&quotients.low, &quotients.high)
    }

    /// Bounds on what a division by a number in this interval leaves over, which has that number's sign.
    pub fn remainders(&self) -> Self {
        let low = if self.low < N::ZERO { self.low.plus(&N::ONE) } else { N::ZERO };
        let high = if self.high > N::ZERO { self.high.plus(&N::ONE.negated()) } else { N::ZERO };
        Self { low, high }
    }

    /// Bounds on a power with a whole exponent. `None` if an end does not fit, or the exponent may be
    /// negative, or the base may be and the exponent is not one small number.
    ///
    /// The caller keeps the result to a size that fits in memory.
    pub fn powers(&self, exponent: &Self) -> Option<Self> {
        const MOST_MULTIPLICATIONS: usize = 64;
        let least = usize::try_from(exponent.low.to_int()).ok()?;
        let most = usize::try_from(exponent.high.to_int()).ok()?;
        if self.low >= N::ZERO {
            let base = self.to_ints();
            let low = base.low.pow(least).min(base.low.pow(most));
            let high = base.high.pow(least).max(base.high.pow(most));
            return Self::from_ints(&low, &high);
        }
        if least != most || most > MOST_MULTIPLICATIONS {
            return None;
        }
        (0..most).try_fold(Self::only(N::ONE), |power, _| power.try_times(self))
    }
}

impl<N> From<Interval<N>> for (N, N) {
    #[inline]
    fn from(interval: Interval<N>) -> Self {
        (interval.low, interval.high)
    }
}

impl<N> From<(N, N)> for Interval<N> {
    #[inline]
    fn from((low, high): (N, N)) -> Self {
        Self { low, high }
    }
}
