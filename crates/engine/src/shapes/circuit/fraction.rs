//! Exact fractions that cost no more than machine integers while they are small.

use loshu_model::{Comparison, Int, Rational};
use std::cmp::Ordering;
use std::sync::Arc;

/// Each number has one form, so that equal numbers are equal here.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fraction {
    /// In lowest terms, with a positive denominator. The numerator is never `i64::MIN`.
    Small {
        numerator: i64,
        denominator: i64,
    },
    Large(Arc<Rational>),
    Undefined,
}

use Fraction::{Large, Small, Undefined};

impl Fraction {
    pub const ZERO: Self = Small { numerator: 0, denominator: 1 };

    /// `None` unless it is a small whole number.
    #[inline]
    pub fn whole(&self) -> Option<i64> {
        match *self {
            Small { numerator, denominator: 1 } => Some(numerator),
            _ => None,
        }
    }

    /// `None` if it is undefined.
    pub fn exact(&self) -> Option<Rational> {
        match self {
            Small { numerator, denominator } => {
                Some(Rational::from_parts((*numerator).into(), denominator.unsigned_abs().into()))
            }
            Large(value) => Some(Rational::clone(value)),
            Undefined => None,
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Small { numerator: 0, .. })
    }

    /// As a condition: it is neither 0 nor undefined.
    #[inline]
    pub fn is_true(&self) -> bool {
        !matches!(self, Small { numerator: 0, .. } | Undefined)
    }

    #[inline]
    pub fn negated(&self) -> Self {
        match self {
            &Small { numerator, denominator } => Small { numerator: -numerator, denominator },
            Large(value) => Large(Arc::new(-&**value)),
            Undefined => Undefined,
        }
    }

    pub fn abs(&self) -> Self {
        if *self < Self::ZERO { self.negated() } else { self.clone() }
    }

    #[inline]
    pub fn inverse(&self) -> Self {
        match self {
            Small { numerator: 0, .. } | Undefined => Undefined,
            &Small { numerator, denominator } => {
                Small { numerator: denominator * numerator.signum(), denominator: numerator.abs() }
            }
            Large(value) => (Rational::ONE / &**value).into(),
        }
    }

    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        self.small_sum(other).unwrap_or_else(|| self.exactly(other, |a, b| a + b))
    }

    #[inline]
    pub fn times(&self, other: &Self) -> Self {
        self.small_product(other).unwrap_or_else(|| self.exactly(other, |a, b| a * b))
    }

    #[inline]
    pub fn over(&self, other: &Self) -> Self {
        self.times(&other.inverse())
    }

    /// A test of an undefined number is false.
    #[inline]
    pub fn compares(&self, comparison: Comparison, other: &Self) -> bool {
        *self != Undefined && *other != Undefined && comparison.holds(self, other)
    }

    /// The four numbers of a/b and c/d.
    #[inline]
    fn small_parts(&self, other: &Self) -> Option<[i64; 4]> {
        let &Small { numerator: a, denominator: b } = self else { return None };
        let &Small { numerator: c, denominator: d } = other else { return None };
        Some([a, b, c, d])
    }

    #[inline]
    fn small_sum(&self, other: &Self) -> Option<Self> {
        let [a, b, c, d] = self.small_parts(other)?;
        let numerator = a.checked_mul(d)?.checked_add(c.checked_mul(b)?)?;
        if numerator == i64::MIN {
            return None;
        }
        // Adding a whole number leaves a fraction in lowest terms.
        if b == 1 || d == 1 {
            return Some(Small { numerator, denominator: b * d });
        }
        Some(Self::reduced(numerator, b.checked_mul(d)?))
    }

    #[inline]
    fn small_product(&self, other: &Self) -> Option<Self> {
        let [a, b, c, d] = self.small_parts(other)?;
        let numerator = a.checked_mul(c).filter(|&product| product != i64::MIN)?;
        Some(Self::reduced(numerator, b.checked_mul(d)?))
    }

    #[inline]
    fn reduced(numerator: i64, denominator: i64) -> Self {
        if denominator == 1 {
            return Small { numerator, denominator };
        }
        let common = dashu_base::Gcd::gcd(numerator.unsigned_abs(), denominator.unsigned_abs()) as i64;
        Small { numerator: numerator / common, denominator: denominator / common }
    }

    #[cold]
    fn exactly(&self, other: &Self, combine: fn(Rational, Rational) -> Rational) -> Self {
        if *self == Undefined || *other == Undefined {
            return Undefined;
        }
        self.exact().zip(other.exact()).map_or(Undefined, |(a, b)| combine(a, b).into())
    }
}

/// By size. An undefined value comes first.
impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match self.small_parts(other) {
            Some([a, b, c, d]) => (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b))),
            None => self.exact().cmp(&other.exact()),
        }
    }
}

impl PartialOrd for Fraction {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Rational> for Fraction {
    fn from(value: Rational) -> Self {
        match (i64::try_from(value.numerator()), i64::try_from(value.denominator())) {
            (Ok(numerator), Ok(denominator)) if numerator != i64::MIN => Small { numerator, denominator },
            _ => Large(Arc::new(value)),
        }
    }
}

impl From<Int> for Fraction {
    fn from(value: Int) -> Self {
        Rational::from(value).into()
    }
}

impl From<i64> for Fraction {
    #[inline]
    fn from(value: i64) -> Self {
        if value == i64::MIN { Int::from(value).into() } else { Small { numerator: value, denominator: 1 } }
    }
}

impl From<bool> for Fraction {
    #[inline]
    fn from(truth: bool) -> Self {
        Small { numerator: truth.into(), denominator: 1 }
    }
}
