//! What a part's value must be, and what that asks of its operands.
//!
//! A set of values is given as pieces that do not overlap, so that their solutions add up.

use super::tree::Join;
use crate::shapes::circuit::Fraction;
use loshu_model::Comparison;

const ZERO: Fraction = Fraction::ZERO;
const NEGATIVE: Wanted = Wanted::Between(None, Some(ZERO));
const POSITIVE: Wanted = Wanted::Between(Some(ZERO), None);

/// It never allows an undefined value.
#[derive(Clone)]
pub enum Wanted {
    Only(Fraction),
    /// Strictly. An end may be missing.
    Between(Option<Fraction>, Option<Fraction>),
}

pub type Pieces = [Option<Wanted>; 2];

impl Wanted {
    /// The values that compare so with 0.
    pub fn beside_zero(comparison: Comparison) -> Pieces {
        match comparison {
            Comparison::Equal => [Some(Self::Only(ZERO)), None],
            Comparison::NotEqual => [Some(NEGATIVE), Some(POSITIVE)],
            Comparison::Less => [Some(NEGATIVE), None],
            Comparison::LessOrEqual => [Some(NEGATIVE), Some(Self::Only(ZERO))],
        }
    }

    pub fn allows(&self, value: &Fraction) -> bool {
        match self {
            Self::Only(only) => only == value,
            Self::Between(low, high) => {
                low.as_ref().is_none_or(|low| low < value) && high.as_ref().is_none_or(|high| value < high)
            }
        }
    }

    pub fn negated(&self) -> Self {
        self.mapped(Fraction::negated, true)
    }

    /// The values whose sizes it allows.
    pub fn before_abs(&self) -> Pieces {
        match self {
            Self::Only(size) if size.is_zero() => [Some(self.clone()), None],
            Self::Between(_, high) if self.allows(&ZERO) => {
                [Some(Self::Between(high.as_ref().map(Fraction::negated), high.clone())), None]
            }
            _ if self.has_positive() => [Some(self.negated()), Some(self.clone())],
            _ => [None, None],
        }
    }

    /// What the second operand must be, given the first, for the result to be this.
    pub fn of_second(&self, join: Join, first: &Fraction) -> Pieces {
        let scaled = |factor: &Fraction| self.mapped(|value| value.times(factor), *factor < ZERO);
        match join {
            Join::Sum => [Some(self.mapped(|value| value.plus(&first.negated()), false)), None],
            // The result is then 0, or undefined, whatever the second is.
            Join::Product if first.is_zero() && self.allows(&ZERO) => [Some(Self::Between(None, None)), None],
            Join::FirstOverSecond if first.is_zero() && self.allows(&ZERO) => {
                [Some(NEGATIVE), Some(POSITIVE)]
            }
            _ if first.is_zero() => [None, None],
            Join::Product => [Some(scaled(&first.inverse())), None],
            Join::SecondOverFirst => [Some(scaled(first)), None],
            Join::FirstOverSecond => {
                let inverse = scaled(&first.inverse());
                [
                    inverse.negated().positive_inverses().map(|sizes| sizes.negated()),
                    inverse.positive_inverses(),
                ]
            }
        }
    }

    fn has_positive(&self) -> bool {
        match self {
            Self::Only(value) => *value > ZERO,
            Self::Between(_, high) => high.as_ref().is_none_or(|high| *high > ZERO),
        }
    }

    /// The inverses of its positive values.
    fn positive_inverses(&self) -> Option<Self> {
        match self {
            _ if !self.has_positive() => None,
            Self::Only(value) => Some(Self::Only(value.inverse())),
            Self::Between(low, high) => {
                let least = high.as_ref().map_or(ZERO, Fraction::inverse);
                Some(Self::Between(
                    Some(least),
                    low.as_ref().filter(|&low| *low > ZERO).map(Fraction::inverse),
                ))
            }
        }
    }

    /// Its image under a function that keeps the order of values, or reverses it.
    #[inline]
    fn mapped(&self, function: impl Fn(&Fraction) -> Fraction, reverses: bool) -> Self {
        match self {
            Self::Only(value) => Self::Only(function(value)),
            Self::Between(low, high) => {
                let [low, high] = if reverses { [high, low] } else { [low, high] };
                Self::Between(low.as_ref().map(&function), high.as_ref().map(&function))
            }
        }
    }
}
