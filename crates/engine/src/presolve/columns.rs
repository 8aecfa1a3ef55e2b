//! A form with long factors as the columns of a written sum: one small form for each place value.

use super::wide::{TooLarge, Wide};
use dashu_base::{Abs, DivRem};
use loshu_model::Int;

/// The factors may have so many digits each, and so many more in all. With more, the form is no numeral.
const MOST_DIGITS_A_FACTOR: usize = 4;
const MOST_FURTHER_DIGITS: usize = 1 << 16;

/// The forms that add up to `form` when the one at k is taken `base`^k times.
///
/// Digits may be negative, so that a letter that is subtracted shows as -1 and not as a run of nines.
pub fn columns(form: &Wide, base: u32) -> Result<Vec<Wide>, TooLarge> {
    let mut room = MOST_DIGITS_A_FACTOR * form.terms.len() + MOST_FURTHER_DIGITS;
    let mut places = Places { base, values: vec![Int::ONE] };
    let mut columns: Vec<Wide> = Vec::new();
    for (var, factor) in &form.terms {
        for (place, digit) in places.digits(factor) {
            columns.resize(columns.len().max(place + 1), Wide::default());
            columns[place].terms.push((*var, digit));
            room = room.checked_sub(1).ok_or(TooLarge)?;
        }
    }
    for (place, digit) in places.digits(&form.constant) {
        columns.resize(columns.len().max(place + 1), Wide::default());
        columns[place].constant = digit;
    }
    Ok(columns)
}

/// The base of a numeral that is written as a sum: the ratio of its two greatest factors, if that is whole.
pub fn apparent_base(form: &Wide) -> Option<u32> {
    let sizes = || form.terms.iter().map(|(_, factor)| factor.clone().abs());
    let greatest = sizes().max()?;
    let second = sizes().filter(|size| *size < greatest).max()?;
    let (ratio, remainder) = greatest.div_rem(second);
    if remainder.is_zero() { ratio.try_into().ok() } else { None }
}

/// The powers of a base, as far as they have been needed.
struct Places {
    base: u32,
    values: Vec<Int>,
}

impl Places {
    /// Those that are not zero, each with its place. None is larger than half the base.
    fn digits(&mut self, number: &Int) -> Vec<(usize, Int)> {
        let mut digits = Vec::new();
        let mut rest = number.clone();
        while !rest.is_zero() {
            let doubled = (&rest * 2u8).abs();
            while let Some(last) = self.values.last().filter(|&last| *last < doubled) {
                self.values.push(last * self.base);
            }
            let place = self.values.partition_point(|value| *value < doubled) - 1;
            let value = &self.values[place];
            // The nearest multiple, and of two the smaller.
            let digit = (doubled + value - 1u8) / (value * 2u8) * rest.sign();
            rest -= &digit * value;
            digits.push((place, digit));
        }
        digits
    }
}
