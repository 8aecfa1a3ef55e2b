//! Intervals that may have no end.

use crate::{Arithmetic, Domain, Int, Interval};

/// An end of an interval. A low end is never `Above`, nor a high end `Below`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    /// Below every number.
    Below,
    At(Int),
    /// Above every number.
    Above,
}

impl End {
    pub const ZERO: Self = Self::At(Int::ZERO);
    pub const ONE: Self = Self::At(Int::ONE);

    pub fn finite(&self) -> Option<&Int> {
        match self {
            Self::At(value) => Some(value),
            Self::Below | Self::Above => None,
        }
    }

    /// Applies a rising function.
    pub fn map(&self, change: impl FnOnce(&Int) -> Int) -> Self {
        match self {
            Self::At(value) => Self::At(change(value)),
            endless => endless.clone(),
        }
    }
}

impl<T: Into<Int>> From<T> for End {
    fn from(value: T) -> Self {
        Self::At(value.into())
    }
}

impl Arithmetic for End {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    /// Only ends of one side are added, so `Below` never meets `Above`.
    fn try_plus(&self, other: &Self) -> Option<Self> {
        match other {
            Self::At(other) => Some(self.map(|value| value + other)),
            endless => Some(endless.clone()),
        }
    }

    fn try_times(&self, other: &Self) -> Option<Self> {
        Some(match (self, other) {
            (Self::At(a), Self::At(b)) => Self::At(a * b),
            _ if self.is_zero() || other.is_zero() => Self::ZERO,
            _ if (*self > Self::ZERO) == (*other > Self::ZERO) => Self::Above,
            _ => Self::Below,
        })
    }

    fn try_negated(&self) -> Option<Self> {
        self.try_times(&Self::At(Int::NEG_ONE))
    }
}

impl Interval<End> {
    pub const ALL: Self = Self { low: End::Below, high: End::Above };
    pub const EMPTY: Self = Self { low: End::ONE, high: End::ZERO };

    /// The least interval that holds the domain.
    pub fn around(domain: &Domain) -> Self {
        match domain.bounds() {
            Some((low, high)) => Self::new(low.clone(), high.clone()),
            None => Self::EMPTY,
        }
    }

    /// Its ends, if it has both.
    pub fn ends(&self) -> Option<(&Int, &Int)> {
        self.low.finite().zip(self.high.finite())
    }

    /// The number, if it holds just one.
    pub fn single(&self) -> Option<&Int> {
        if self.is_single() { self.low.finite() } else { None }
    }

    /// Whether its ends are at most `span` apart.
    pub fn spans_at_most(&self, span: u64) -> bool {
        self.ends().is_some_and(|(low, high)| high - low <= span.into())
    }

    /// Whether all its whole numbers are in the domain.
    pub fn lies_in(&self, domain: &Domain) -> bool {
        self.ends().is_some_and(|(low, high)| domain.covers(low, high))
    }
}
