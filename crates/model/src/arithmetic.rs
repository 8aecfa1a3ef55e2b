//! The kinds of number that linear forms, intervals and the evaluator can be worked out in.
//!
//! None of them wraps or rounds. Where a result does not fit, a `try_` method gives `None`, and the
//! others stop the program, as an overflow does.

use crate::number::whole;
use crate::{Int, Rational};
use dashu_base::Gcd;

pub(crate) const OVERFLOW: &str = "a number is too large for its type";

/// Numbers that can be compared, added and multiplied.
pub trait Arithmetic: Clone + Ord {
    const ZERO: Self;
    const ONE: Self;

    fn is_zero(&self) -> bool;
    fn try_plus(&self, other: &Self) -> Option<Self>;
    fn try_times(&self, other: &Self) -> Option<Self>;
    fn try_negated(&self) -> Option<Self>;

    #[inline]
    fn plus(&self, other: &Self) -> Self {
        self.try_plus(other).expect(OVERFLOW)
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self.try_times(other).expect(OVERFLOW)
    }

    #[inline]
    fn negated(&self) -> Self {
        self.try_negated().expect(OVERFLOW)
    }
}

/// Whole numbers: `i64`, `i128` and [`Int`].
pub trait Whole: Arithmetic {
    /// `None` if it does not fit.
    fn from_int(value: &Int) -> Option<Self>;
    fn to_int(&self) -> Int;
    /// The greatest common divisor, which is never negative. That of two zeros is 0.
    fn common_divisor(&self, other: &Self) -> Self;
    /// The quotient, rounded towards zero. The divisor is not zero.
    fn divided(&self, divisor: &Self) -> Self;

    /// `None` if it is not whole, or does not fit.
    #[inline]
    fn from_fraction(value: &Rational) -> Option<Self> {
        Self::from_int(whole(value)?)
    }
}

/// The greatest common divisor of some numbers, which is positive; 1 if all are zero.
#[inline]
pub fn common_divisor<'a, N: Whole + 'a>(numbers: impl IntoIterator<Item = &'a N>) -> N {
    let mut common = N::ZERO;
    for number in numbers {
        common = common.common_divisor(number);
        if common == N::ONE {
            break;
        }
    }
    common.max(N::ONE)
}

macro_rules! machine_integer {
    ($type:ty) => {
        impl Arithmetic for $type {
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline]
            fn is_zero(&self) -> bool {
                *self == 0
            }

            #[inline]
            fn try_plus(&self, other: &Self) -> Option<Self> {
                self.checked_add(*other)
            }

            #[inline]
            fn try_times(&self, other: &Self) -> Option<Self> {
                self.checked_mul(*other)
            }

            #[inline]
            fn try_negated(&self) -> Option<Self> {
                self.checked_neg()
            }
        }

        impl Whole for $type {
            #[inline(always)]
            fn from_int(value: &Int) -> Option<Self> {
                value.try_into().ok()
            }

            #[inline]
            fn to_int(&self) -> Int {
                (*self).into()
            }

            #[inline]
            fn common_divisor(&self, other: &Self) -> Self {
                if *self == 0 {
                    return other.abs();
                }
                self.unsigned_abs().gcd(other.unsigned_abs()).try_into().expect(OVERFLOW)
            }

            #[inline]
            fn divided(&self, divisor: &Self) -> Self {
                self / divisor
            }
        }
    };
}

machine_integer!(i64);
machine_integer!(i128);

macro_rules! number_of_any_size {
    ($type:ty) => {
        impl Arithmetic for $type {
            const ZERO: Self = <$type>::ZERO;
            const ONE: Self = <$type>::ONE;

            #[inline]
            fn is_zero(&self) -> bool {
                <$type>::is_zero(self)
            }

            #[inline]
            fn try_plus(&self, other: &Self) -> Option<Self> {
                Some(self + other)
            }

            #[inline]
            fn try_times(&self, other: &Self) -> Option<Self> {
                Some(self * other)
            }

            #[inline]
            fn try_negated(&self) -> Option<Self> {
                Some(-self)
            }
        }
    };
}

number_of_any_size!(Int);
number_of_any_size!(Rational);

impl Whole for Int {
    fn from_int(value: &Int) -> Option<Self> {
        Some(value.clone())
    }

    fn to_int(&self) -> Int {
        self.clone()
    }

    fn common_divisor(&self, other: &Self) -> Self {
        if self.is_zero() && other.is_zero() {
            return Self::ZERO;
        }
        self.gcd(other).into()
    }

    fn divided(&self, divisor: &Self) -> Self {
        self / divisor
    }
}
