//! Numbers of any size in JSON.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt::Display;
use std::str::FromStr;

/// A whole number or a fraction. It is stored as a string, so that no reader rounds it.
#[derive(Clone, PartialEq, Eq)]
pub struct Exact<T>(pub T);

impl<T> Exact<T> {
    pub fn into_inner(self) -> T {
        self.0
    }
}

impl<T: Display> Serialize for Exact<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr> Deserialize<'de> for Exact<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        if is_number(&text)
            && let Ok(number) = text.parse()
        {
            return Ok(Self(number));
        }
        Err(serde::de::Error::custom("a number is malformed"))
    }
}

/// Such as `-3` or `111/8`. The parsers of big numbers take more than that, a denominator of 0 too.
fn is_number(text: &str) -> bool {
    let is_natural = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (numerator, denominator) = unsigned.split_once('/').unwrap_or((unsigned, "1"));
    is_natural(numerator) && is_natural(denominator) && !denominator.starts_with('0')
}
