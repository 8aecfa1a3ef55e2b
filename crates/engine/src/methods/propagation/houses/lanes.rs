//! A set of cells as one short word for each house, so that a vector instruction looks at many houses.

use std::ops::{BitAnd, BitOr, Not};

pub const PLACES_A_HOUSE: usize = 16;

/// Bit `place` of lane `house`. `H` is a multiple of 16, and at most 64.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Lanes<const H: usize>(pub [u16; H]);

impl<const H: usize> Lanes<H> {
    pub const EMPTY: Self = Self([0; H]);

    /// Lane by lane, which the compiler turns into vector instructions.
    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for house in 0..H {
            self.0[house] = combine(self.0[house], other.0[house]);
        }
        self
    }

    /// Lanes `4 × at` to `4 × at + 3`, as one word.
    #[inline(always)]
    pub fn word(&self, at: usize) -> u64 {
        (0..4).fold(0, |word, lane| word | u64::from(self.0[4 * at + lane]) << (16 * lane))
    }

    /// A bit for each lane that is not zero.
    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        let mut houses = 0;
        let (sixteens, _) = self.0.as_chunks();
        for (at, lanes) in sixteens.iter().enumerate() {
            houses |= u64::from(occupied(lanes)) << (16 * at);
        }
        houses
    }
}

#[cfg(not(target_arch = "x86_64"))]
use occupied_anywhere as occupied;

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn occupied_anywhere(lanes: &[u16; 16]) -> u16 {
    (0..16).fold(0, |houses, at| houses | if lanes[at] == 0 { 0 } else { 1 << at })
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(
    unsafe_code,
    reason = "the compiler does not find this instruction, on which each step of a sudoku waits"
)]
fn occupied(lanes: &[u16; 16]) -> u16 {
    use std::arch::x86_64::*;
    // SAFETY: every x86-64 processor has SSE2, and any 32 bytes are two vectors.
    unsafe {
        let [low, high] = std::mem::transmute::<[u16; 16], [__m128i; 2]>(*lanes);
        // Packing saturates, so only zero becomes zero.
        !_mm_movemask_epi8(_mm_cmpeq_epi8(_mm_packs_epi16(low, high), _mm_setzero_si128())) as u16
    }
}

impl<const H: usize> BitAnd for Lanes<H> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl<const H: usize> BitOr for Lanes<H> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl<const H: usize> Not for Lanes<H> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |a, _| !a)
    }
}

#[test]
fn each_bit_occupies_its_lane_on_any_processor() {
    for (lane, place) in (0..16).flat_map(|lane| (0..16).map(move |place| (lane, place))) {
        let lanes = std::array::from_fn(|at| u16::from(at == lane) << place);
        assert_eq!((occupied(&lanes), occupied_anywhere(&lanes)), (1 << lane, 1 << lane));
    }
}
