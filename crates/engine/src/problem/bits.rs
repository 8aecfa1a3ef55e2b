//! Sets of numbers as runs of 64-bit words, read 64 numbers at a time from any starting point.

use crate::problem::ValueSet;

/// Bits `offset..offset + 64` of `words`. Those past either end are 0.
#[inline]
pub fn window(words: &[u64], offset: i64) -> u64 {
    let word = |at: i64| usize::try_from(at).ok().and_then(|at| words.get(at)).copied().unwrap_or(0);
    let at = offset >> 6;
    let shift = offset & 63;
    ((u128::from(word(at + 1)) << 64 | u128::from(word(at))) >> shift) as u64
}

/// The word that holds just `value`, when bit 0 stands for `from`; 0 if it lies outside.
#[inline]
pub fn bit(value: i64, from: i64) -> u64 {
    // A difference that wraps is far outside 0..64, as the true one is.
    let at = value.wrapping_sub(from) as u64;
    if at < 64 { 1 << at } else { 0 }
}

/// The word that holds `low..=high`, when bit 0 stands for `from`.
#[inline]
pub fn span(low: i64, high: i64, from: i64) -> u64 {
    let first = low.saturating_sub(from).max(0);
    let last = high.saturating_sub(from).min(63);
    if first > last { 0 } else { (u64::MAX << first) & (u64::MAX >> (63 - last)) }
}

/// The places of a word's set bits, ascending. The length is known beforehand, which spares a check for each.
#[inline(always)]
pub fn ones(mut word: u64) -> impl ExactSizeIterator<Item = usize> {
    (0..word.count_ones()).map(move |_| {
        let place = word.trailing_zeros() as usize % 64;
        word &= word.wrapping_sub(1);
        place
    })
}

/// The words of `set`, with bit 0 standing for its least member.
pub fn words_of(set: &ValueSet) -> Vec<u64> {
    let base = set.min();
    let mut words = vec![0; (set.max() - base) as usize / 64 + 1];
    for &(low, high) in set.ranges() {
        for at in (low - base) / 64..=(high - base) / 64 {
            words[at as usize] |= span(low, high, base + 64 * at);
        }
    }
    words
}
