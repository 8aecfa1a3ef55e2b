//! Exact numbers, and the arithmetic on them that the puzzle language defines.

use dashu_base::{BitTest, SquareRoot, UnsignedAbs};
use dashu_int::{UBig, fast_div::ConstDivisor};

/// A whole number of any size.
pub type Int = dashu_int::IBig;
/// A fraction in lowest terms.
pub type Rational = dashu_ratio::RBig;

/// The value as a whole number, if it is one.
pub fn whole(value: &Rational) -> Option<&Int> {
    value.denominator().is_one().then(|| value.numerator())
}

/// The quotient rounded down, and the remainder that goes with it. `None` for a zero divisor.
pub fn floor_div_mod(dividend: &Int, divisor: &Int) -> Option<(Int, Int)> {
    if divisor.is_zero() {
        return None;
    }
    let quotient = dividend / divisor;
    let remainder = dividend % divisor;
    let was_rounded_up = !remainder.is_zero() && remainder.sign() != divisor.sign();
    if was_rounded_up { Some((quotient - 1, remainder + divisor)) } else { Some((quotient, remainder)) }
}

/// `base ^ exponent`, with `0 ^ 0 = 1`. `None` for a negative power of zero.
///
/// The caller keeps the result to a size that fits in memory.
pub fn power(base: &Rational, exponent: &Int) -> Option<Rational> {
    let negative = *exponent < Int::ZERO;
    if base.is_zero() && negative {
        return None;
    }
    let magnitude = exponent.unsigned_abs();
    // Only 0, 1 and -1 can have an exponent this large, and for them its parity is all that matters.
    let of_same_parity = if magnitude.bit(0) { 3 } else { 2 };
    let steps = usize::try_from(&magnitude).unwrap_or(of_same_parity);
    let raised = base.pow(steps);
    Some(if negative { Rational::ONE / raised } else { raised })
}

/// How many rows of 0, 1, …, `longest` numbers can be made from so many copies of each number.
///
/// This can take long, so `may_go_on` is shown each term that is added up. `None` if it says no.
pub fn arrangements(
    copies: impl IntoIterator<Item = usize>,
    longest: usize,
    mut may_go_on: impl FnMut(&Int) -> bool,
) -> Option<Vec<Int>> {
    let mut ways = vec![Int::ZERO; longest + 1];
    ways[0] = Int::ONE;
    for copies in copies {
        for length in (1..=longest).rev() {
            // The ways to choose `used` places in the row for this number.
            let mut places = Int::ONE;
            for used in 1..=length.min(copies) {
                places = places * (length + 1 - used) / used;
                let more = &places * &ways[length - used];
                if !may_go_on(&more) {
                    return None;
                }
                ways[length] += more;
            }
        }
    }
    Some(ways)
}

/// Whether `value` is a perfect square.
pub fn is_square(value: &Int) -> bool {
    UBig::try_from(value.clone()).is_ok_and(|value| value.sqrt().sqr() == value)
}

/// [`is_prime`] is proved for numbers of up to this many bits; front ends refuse larger ones.
pub const MAX_PRIME_BITS: usize = 81;

/// Whether `value` is a prime: the Miller–Rabin test on the first 13 primes, which no composite
/// below 3.3 × 10²⁴ passes (OEIS A014233).
pub fn is_prime(value: &Int) -> bool {
    const WITNESSES: [u8; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
    if *value < Int::from(2) {
        return false;
    }
    let value = value.unsigned_abs();
    if let Some(factor) = WITNESSES.into_iter().find(|&witness| &value % witness == 0) {
        return value == UBig::from(factor);
    }
    if value < UBig::from(43u32 * 43) {
        return true;
    }
    let before = &value - UBig::ONE;
    let twos = before.trailing_zeros().unwrap_or(0);
    let odd_part = &before >> twos;
    let ring = ConstDivisor::new(value);
    let one = ring.reduce(1u8);
    let minus_one = ring.reduce(before);
    WITNESSES.into_iter().all(|witness| {
        let first = ring.reduce(witness).pow(&odd_part);
        first == one
            || std::iter::successors(Some(first), |x| Some(x.sqr())).take(twos).any(|x| x == minus_one)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_rounds_down() {
        for (a, b, quotient, remainder) in [(7, 2, 3, 1), (-7, 2, -4, 1), (7, -2, -4, -1), (-7, -2, 3, -1)] {
            assert_eq!(floor_div_mod(&a.into(), &b.into()), Some((quotient.into(), remainder.into())));
        }
        assert_eq!(floor_div_mod(&Int::ONE, &Int::ZERO), None);
    }

    #[test]
    fn primes_agree_with_trial_division() {
        for n in -3..5000i64 {
            assert_eq!(is_prime(&n.into()), n > 1 && (2..n).all(|d| n % d != 0), "{n}");
        }
        assert!(is_prime(&((1u64 << 61) - 1).into()));
        assert!(!is_prime(&3_215_031_751u64.into()), "a strong pseudoprime to 2, 3, 5 and 7");
    }
}
