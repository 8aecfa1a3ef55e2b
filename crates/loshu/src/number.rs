//! Exact numbers, as the public interface has them.

use crate::{Error, ErrorKind};
use loshu_messages::say;
use loshu_model::{Int, Rational};
use std::fmt;
use std::str::FromStr;

/// A whole number of any size.
///
/// For arithmetic, convert it to a primitive or, through its decimal text, to a big-number type.
///
/// ```
/// let count: loshu::Integer = "17753889197660635632".parse()?;
/// assert_eq!(count.to_i64(), None);
/// assert_eq!(count.to_i128(), Some(17_753_889_197_660_635_632));
/// # Ok::<(), loshu::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(pub(crate) Int);

impl Integer {
    /// The value, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        i64::try_from(&self.0).ok()
    }

    /// The value, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        i128::try_from(&self.0).ok()
    }

    /// What is left after dividing by `modulus`, from 0 up; `None` unless that is positive.
    pub fn modulo(&self, modulus: &Self) -> Option<Self> {
        let (_, rest) =
            loshu_model::number::floor_div_mod(&self.0, &modulus.0).filter(|_| modulus.0 > Int::ZERO)?;
        Some(Self(rest))
    }

    /// A JSON number, or a string where a reader of floats would round it.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        loshu_draw::answers::exact_json_number(&self.0)
    }

    /// The nearest float, which may be infinite.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }
}

macro_rules! integer_from {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Integer {
            fn from(value: $primitive) -> Self {
                Self(value.into())
            }
        }
    )*};
}

integer_from!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl FromStr for Integer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
        let is_decimal = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        match text.parse() {
            Ok(value) if is_decimal => Ok(Self(value)),
            _ => Err(Error::saying(ErrorKind::Input, say::not_an_integer(text))),
        }
    }
}

/// The exact value of an expression, in lowest terms. It prints as `7` or `7/2`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(pub(crate) Rational);

impl Fraction {
    /// The number above the line, which carries the sign.
    pub fn numerator(&self) -> Integer {
        Integer(self.0.numerator().clone())
    }

    /// The number below the line, which is positive.
    pub fn denominator(&self) -> Integer {
        Integer(self.0.denominator().clone().into())
    }

    /// The value, if it is whole.
    pub fn to_integer(&self) -> Option<Integer> {
        loshu_model::number::whole(&self.0).cloned().map(Integer)
    }
}

impl From<Integer> for Fraction {
    fn from(value: Integer) -> Self {
        Self(value.0.into())
    }
}

macro_rules! format_as_inner {
    ($($wrapper:ty: $style:ident),*) => {$(
        impl fmt::$style for $wrapper {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                fmt::Display::fmt(&self.0, f)
            }
        }
    )*};
}

format_as_inner!(Integer: Display, Integer: Debug, Fraction: Display, Fraction: Debug);
