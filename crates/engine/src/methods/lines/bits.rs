//! A few words of bits, with operations that do not branch.

#[derive(Clone, Copy)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const NONE: Self = Self([0; W]);
    pub const ALL: Self = Self([!0; W]);

    /// Word by word.
    #[inline(always)]
    pub fn with(self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }

    #[inline(always)]
    pub fn and(self, other: &Self) -> Self {
        self.with(other, |a, b| a & b)
    }

    #[inline(always)]
    pub fn or(self, other: &Self) -> Self {
        self.with(other, |a, b| a | b)
    }

    #[inline(always)]
    pub fn without(self, other: &Self) -> Self {
        self.with(other, |a, b| a & !b)
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.0.iter().fold(0u32, |count, word| count.wrapping_add(word.count_ones()))
    }

    /// The first member, and whether there is one.
    #[inline(always)]
    pub fn first(&self) -> (usize, bool) {
        // From the last word back. An empty word has 64 trailing zeros, to which those of the later words add.
        let first = self.0.iter().rev().fold(0usize, |later, &word| {
            let all_if_empty = usize::from(word == 0).wrapping_neg();
            (word.trailing_zeros() as usize).wrapping_add(later & all_if_empty)
        });
        (first, first < 64 * W)
    }
}

/// A bit for each of up to 64 items, set if it passes.
#[inline(always)]
pub fn passing<T: Copy>(items: &[T], passes: impl Fn(T) -> bool) -> u64 {
    let mut passed = 0;
    for (at, &item) in items.iter().take(64).enumerate() {
        passed |= u64::from(passes(item)) << (at % 64);
    }
    passed
}

/// Exchanges the rows and columns of a square of bits, by swapping ever smaller quarters. Only the
/// first `ROWS` rows of the result are made, which is 32 or 64.
#[inline(always)]
pub fn transpose<const ROWS: usize>(square: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_quarters<const HALF: usize>(rows: &mut [u64]) {
        let low_halves = u64::MAX / ((1 << HALF) + 1);
        for block in rows.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = block.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let different = (*upper >> HALF ^ *lower) & low_halves;
                *upper ^= different << HALF;
                *lower ^= different;
            }
        }
    }
    swap_quarters::<32>(square);
    swap_quarters::<16>(&mut square[..ROWS]);
    swap_quarters::<8>(&mut square[..ROWS]);
    swap_quarters::<4>(&mut square[..ROWS]);
    swap_quarters::<2>(&mut square[..ROWS]);
    swap_quarters::<1>(&mut square[..ROWS]);
}
