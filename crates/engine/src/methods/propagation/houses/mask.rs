//! Sets of up to 64 × W cells or houses.

use std::ops::{BitAnd, BitOr, Not};

#[derive(Clone, Copy, Debug)]
pub struct Mask<const W: usize>([u64; W]);

impl<const W: usize> Mask<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// All of `0..end`.
    pub fn below(end: usize) -> Self {
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32)))
    }

    /// Word by word. A plain loop becomes vector instructions even in a quick build.
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for at in 0..W {
            self.0[at] = combine(self.0[at], other.0[at]);
        }
        self
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn contains(&self, at: usize) -> bool {
        // The `% W` changes no index, and spares a bounds check.
        self.0[at / 64 % W] >> (at % 64) & 1 == 1
    }

    pub fn insert(&mut self, at: usize) {
        self.0[at / 64] |= 1 << (at % 64);
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().fold(0, |len, word| len.wrapping_add(word.count_ones()))
    }

    /// The least member of a set that is not empty; likewise `last`.
    #[inline(always)]
    pub fn first(self) -> usize {
        if let [low, high] = self.0[..] {
            return (u128::from(high) << 64 | u128::from(low)).trailing_zeros() as usize;
        }
        let at = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        64 * at + self.0[at].trailing_zeros() as usize
    }

    #[inline(always)]
    pub fn last(self) -> usize {
        if let [low, high] = self.0[..] {
            return (u128::from(high) << 64 | u128::from(low) | 1).ilog2() as usize;
        }
        let at = self.0.iter().rposition(|&word| word != 0).unwrap_or(0);
        64 * at + (self.0[at] | 1).ilog2() as usize
    }

    #[inline(always)]
    pub fn without_first(mut self) -> Self {
        // This is `x & (x - 1)`, carried across the words.
        let mut borrow = true;
        for word in &mut self.0 {
            let (less, has_borrowed) = word.overflowing_sub(borrow.into());
            *word &= less;
            borrow = has_borrowed;
        }
        self
    }

    #[inline(always)]
    pub fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            if self.is_empty() {
                return None;
            }
            let first = self.first();
            self = self.without_first();
            Some(first)
        })
    }
}

impl<const W: usize> FromIterator<usize> for Mask<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut mask = Self::EMPTY;
        for at in members {
            mask.insert(at);
        }
        mask
    }
}

impl<const W: usize> BitAnd for Mask<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const W: usize> BitOr for Mask<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const W: usize> Not for Mask<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |a, _| !a)
    }
}

/// At each index, the members of more than so many of `sets`.
#[inline(always)]
pub fn in_more_than<S, const N: usize>(sets: impl Iterator<Item = S>, empty: S) -> [S; N]
where
    S: Copy + BitAnd<Output = S> + BitOr<Output = S>,
{
    let mut over = [empty; N];
    for set in sets {
        for count in (1..N).rev() {
            over[count] = over[count] | (over[count - 1] & set);
        }
        over[0] = over[0] | set;
    }
    over
}

/// Of the widest mask.
pub const MOST_CELLS: usize = 640;

/// Evaluates `$body` with `$words` naming a width of mask that holds so many cells. `None` if none does.
macro_rules! with_words {
    ($cells:expr, $words:ident => $body:expr) => {
        match $cells {
            0..=128 => {
                const $words: usize = 2;
                Some($body)
            }
            129..=256 => {
                const $words: usize = 4;
                Some($body)
            }
            257..=$crate::methods::propagation::houses::mask::MOST_CELLS => {
                const $words: usize = 10;
                Some($body)
            }
            _ => None,
        }
    };
}
pub(crate) use with_words;
