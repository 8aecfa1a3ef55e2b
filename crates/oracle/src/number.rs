//! Exact arithmetic: machine integers while they last, then `num`'s fractions.

use loshu_model::{Int, Rational};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};
use std::cmp::Ordering;

/// `Big` never holds a value that fits `Small`, so equal numbers have equal forms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Small(i64),
    Big(Box<BigRational>),
}

use Number::{Big, Small};

impl From<BigRational> for Number {
    fn from(value: BigRational) -> Self {
        match value.numer().to_i64() {
            Some(small) if value.is_integer() => Small(small),
            _ => Big(Box::new(value)),
        }
    }
}

impl From<&Int> for Number {
    fn from(value: &Int) -> Self {
        match i64::try_from(value) {
            Ok(small) => Small(small),
            Err(_) => BigRational::from(through_text::<BigInt>(value)).into(),
        }
    }
}

impl From<&Rational> for Number {
    fn from(value: &Rational) -> Self {
        if value.denominator().is_one() {
            return value.numerator().into();
        }
        BigRational::new(through_text(value.numerator()), through_text(value.denominator())).into()
    }
}

/// Decimal text is all that the two libraries have in common.
fn through_text<T: std::str::FromStr>(value: &impl ToString) -> T {
    value.to_string().parse().ok().expect("a whole number reads back")
}

impl Number {
    pub fn to_rational(&self) -> Rational {
        let value = self.fraction();
        Rational::from_parts(through_text(value.numer()), through_text(value.denom()))
    }

    fn fraction(&self) -> BigRational {
        match self {
            Small(value) => BigInt::from(*value).into(),
            Big(value) => (**value).clone(),
        }
    }

    pub fn is_whole(&self) -> bool {
        match self {
            Small(_) => true,
            Big(value) => value.is_integer(),
        }
    }

    /// By `quick` if both are small and it has an answer, and otherwise by `exact`.
    fn combine(
        &self,
        other: &Self,
        quick: impl Fn(i64, i64) -> Option<i64>,
        exact: impl Fn(BigRational, BigRational) -> BigRational,
    ) -> Self {
        if let (Small(a), Small(b)) = (self, other)
            && let Some(result) = quick(*a, *b)
        {
            return Small(result);
        }
        exact(self.fraction(), other.fraction()).into()
    }

    pub fn plus(&self, other: &Self) -> Self {
        self.combine(other, i64::checked_add, |a, b| a + b)
    }

    pub fn times(&self, other: &Self) -> Self {
        self.combine(other, i64::checked_mul, |a, b| a * b)
    }

    pub fn negated(&self) -> Self {
        self.times(&Small(-1))
    }

    pub fn over(&self, divisor: &Self) -> Option<Self> {
        if *divisor == Small(0) {
            return None;
        }
        let without_remainder = |a: i64, b| if a.checked_rem(b) == Some(0) { Some(a / b) } else { None };
        Some(self.combine(divisor, without_remainder, |a, b| a / b))
    }

    pub fn floor_over(&self, divisor: &Self) -> Option<Self> {
        if *divisor == Small(0) {
            return None;
        }
        let by_positive = |a: i64, b| if b > 0 { Some(a.div_euclid(b)) } else { None };
        Some(self.combine(divisor, by_positive, |a, b| (a / b).floor()))
    }

    pub fn modulo(&self, divisor: &Self) -> Option<Self> {
        Some(self.plus(&self.floor_over(divisor)?.times(divisor).negated()))
    }

    pub fn power(&self, exponent: &Self) -> Option<Self> {
        let Small(exponent) = *exponent else { panic!("the oracle takes only small exponents") };
        let raised = (0..exponent.abs()).fold(Small(1), |all, _| all.times(self));
        if exponent < 0 { Small(1).over(&raised) } else { Some(raised) }
    }

    /// For a whole number.
    pub fn is_square(&self) -> bool {
        let value = self.fraction().to_integer();
        !value.is_negative() && value.sqrt().pow(2) == value
    }

    /// For a whole number: by trial division, or, where that is too slow, by Euler's criterion.
    pub fn is_prime(&self) -> bool {
        match *self {
            Small(n) if n < 1 << 24 => n > 1 && (2..=n.isqrt()).all(|divisor| n % divisor != 0),
            _ if *self < Small(0) => false,
            _ => {
                // A composite that passes every base gives only 1; a prime gives -1 for half of them.
                let n = self.fraction().to_integer();
                let minus_one: BigInt = &n - 1;
                let half: BigInt = &minus_one / 2;
                let powers = (2..200).map(|base| BigInt::from(base).modpow(&half, &n));
                powers.clone().all(|power| power.is_one() || power == minus_one)
                    && powers.clone().any(|power| power == minus_one)
            }
        }
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            _ => self.fraction().cmp(&other.fraction()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
