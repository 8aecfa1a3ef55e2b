//! Writing numbers.

use loshu_model::{Domain, Int};
use std::fmt::{self, Write};

/// Appends anything that can be displayed.
pub fn push_display(out: &mut String, value: impl fmt::Display) {
    // Writing to a string cannot fail.
    let _ = write!(out, "{value}");
}

/// Appends a number in decimal. Listing spends its time here, so small numbers skip `fmt`.
#[inline]
pub fn push_integer(out: &mut String, value: &Int) {
    match u8::try_from(value) {
        Ok(small) => {
            if small >= 100 {
                out.push(char::from(b'0' + small / 100));
            }
            if small >= 10 {
                out.push(char::from(b'0' + small / 10 % 10));
            }
            out.push(char::from(b'0' + small % 10));
        }
        Err(_) => push_display(out, value),
    }
}

/// The one character for a digit of any base up to 36.
pub fn digit_symbol(value: &Int) -> Option<char> {
    char::from_digit(u32::try_from(value).ok()?, 36)
}

/// A set of values with no spaces in it, such as `1..4,7,8`.
pub fn value_set(values: &Domain) -> String {
    let range = |(low, high): &(Int, Int)| match high - low {
        gap if gap.is_zero() => low.to_string(),
        gap if gap.is_one() => format!("{low},{high}"),
        _ => format!("{low}..{high}"),
    };
    values.ranges().iter().map(range).collect::<Vec<_>>().join(",")
}

/// How many characters the longest of these values has.
pub fn widest_value(domain: &Domain) -> usize {
    domain.bounds().map_or(1, |(low, high)| low.to_string().len().max(high.to_string().len()))
}
