//! The machine's word: a mask, or a signed number in two's complement.
//!
//! Arithmetic wraps, since a row that has already failed may hold anything. The builder proves that
//! the numbers of every other row fit.

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub trait Lane:
    Copy
    + Default
    + Ord
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + 'static
{
    const BITS: u32;
    const ZERO: Self;
    const ONE: Self;

    fn truncate(value: i128) -> Self;
    fn signed(self) -> i64;
    fn bits(self) -> u128;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// As signed numbers.
    fn less(self, other: Self) -> bool;
    /// Shifts by a count that is read as unsigned; a count past the width gives zero.
    fn up(self, count: Self) -> Self;
    fn down(self, count: Self) -> Self;
    /// Shifts up and then down, by counts below the width.
    fn moved(self, up: u32, down: u32) -> Self;
    /// How many bits are set.
    fn ones(self) -> u32;
    /// The place of the lowest set bit; anything for zero.
    fn lowest(self) -> Self;
    /// The quotient rounded down; zero for a zero divisor.
    fn quotient(self, divisor: Self) -> Self;

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.sub(Self::ONE)
    }

    /// The mask of just the set bit that has `rank` others below it; zero if there is none.
    #[inline(always)]
    fn nth_bit(self, rank: u32) -> Self {
        let from_there = (0..rank).fold(self, |mask, _| mask.without_lowest());
        from_there ^ from_there.without_lowest()
    }

    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::ZERO }
    }

    /// Shifts up by a signed count.
    #[inline(always)]
    fn shift(self, count: Self) -> Self {
        self.up(count) | self.down(Self::ZERO.sub(count))
    }
}

/// Through a float's exponent, which vectorises where a count of zeros does not.
#[inline(always)]
fn lowest_of_32(mask: u32) -> u32 {
    let bit = (mask & mask.wrapping_neg()) as i32;
    ((bit as f32).to_bits() >> 23 & 0xff).wrapping_sub(127)
}

#[inline(always)]
fn lowest_of_64(mask: u64) -> u64 {
    let bit = mask & mask.wrapping_neg();
    u64::from(lowest_of_32((bit | bit >> 32) as u32)) + if bit >> 32 == 0 { 0 } else { 32 }
}

#[inline(always)]
fn lowest_of_128(mask: u128) -> u128 {
    mask.trailing_zeros().into()
}

/// Doubles hold the quotient of 32-bit numbers closely enough for the floor to be exact, and adding
/// 1.5 × 2⁵² leaves that whole number in the low bits.
#[inline(always)]
fn quotient_of_32(dividend: u32, divisor: u32) -> u32 {
    let floor = (f64::from(dividend as i32) / f64::from(divisor as i32)).floor();
    (floor + 6_755_399_441_055_744.0).to_bits() as u32
}

#[inline(always)]
fn quotient_of_64(dividend: i64, divisor: i64) -> i64 {
    let quotient = dividend.checked_div(divisor).unwrap_or(0);
    let was_rounded_up = quotient.wrapping_mul(divisor) != dividend && (dividend < 0) != (divisor < 0);
    quotient.wrapping_sub(was_rounded_up.into())
}

macro_rules! lane {
    ($unsigned:ty, $signed:ty, $lowest:expr, $quotient:expr) => {
        impl Lane for $unsigned {
            const BITS: u32 = <$unsigned>::BITS;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn truncate(value: i128) -> Self {
                value as Self
            }
            #[inline(always)]
            fn signed(self) -> i64 {
                self as $signed as i64
            }
            #[inline(always)]
            fn bits(self) -> u128 {
                self.into()
            }
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn mul(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }
            #[inline(always)]
            fn less(self, other: Self) -> bool {
                (self as $signed) < other as $signed
            }
            #[inline(always)]
            fn up(self, count: Self) -> Self {
                if count < Self::BITS.into() { self << count } else { 0 }
            }
            #[inline(always)]
            fn down(self, count: Self) -> Self {
                if count < Self::BITS.into() { self >> count } else { 0 }
            }
            #[inline(always)]
            fn moved(self, up: u32, down: u32) -> Self {
                self.wrapping_shl(up).wrapping_shr(down)
            }
            #[inline(always)]
            fn ones(self) -> u32 {
                self.count_ones()
            }
            #[inline(always)]
            fn lowest(self) -> Self {
                $lowest(self)
            }
            #[inline(always)]
            fn quotient(self, divisor: Self) -> Self {
                $quotient(self, divisor).only_if(divisor != 0)
            }
        }
    };
}

lane!(u32, i32, lowest_of_32, quotient_of_32);
lane!(u64, i64, lowest_of_64, |a, b| quotient_of_64(a as i64, b as i64) as u64);
lane!(u128, i128, lowest_of_128, |a, b| quotient_of_64(a as i64, b as i64) as u128);

/// Evaluates `$body` with `$lane` naming the lane type that is `$width` bits wide.
macro_rules! with_lane {
    ($width:expr, $lane:ident => $body:expr) => {
        match $width {
            32 => {
                type $lane = u32;
                $body
            }
            64 => {
                type $lane = u64;
                $body
            }
            _ => {
                type $lane = u128;
                $body
            }
        }
    };
}
pub(crate) use with_lane;

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::floor_div_mod;

    fn agrees_with_plain_arithmetic<L: Lane>() {
        for place in 0..L::BITS {
            assert!(
                (!L::ZERO).up(L::truncate(place.into())).lowest() == L::truncate(place.into()),
                "bit {place}"
            );
        }
        let numbers =
            [0, 1, 2, 3, 7, 10, 999_999_999, (1 << 30) - 1, 1 << 30].into_iter().flat_map(|n: i64| [n, -n]);
        for (a, b) in numbers.clone().flat_map(|a| numbers.clone().map(move |b| (a, b))) {
            assert_eq!(L::truncate(a.into()).quotient(L::truncate(b.into())).signed(), floor_div_mod(a, b).0);
        }
    }

    #[test]
    fn every_width_agrees_with_plain_arithmetic() {
        for width in [32, 64, 128] {
            with_lane!(width, L => agrees_with_plain_arithmetic::<L>());
        }
    }
}
