//! Compression, the one part of a step that the compiler cannot vectorise by itself.
//!
//! A vector's chosen lanes are moved to its front by a permutation, and the whole vector is stored
//! just after the lanes chosen so far. The loop is written once, over [`Vector`].
#![allow(unsafe_code, reason = "vector loads and stores in the search's innermost loop")]

use super::kernels::{CHUNK, Lanes};
use super::lane::Lane;
use super::vector::Vector;
use crate::run::cpu::{Cpu, Vectors};

pub const LONGEST_MOVE: usize = 256;

/// A run of at most `LONGEST_MOVE` rows in the arena, and where the chosen ones among them are to go.
pub struct Move<'a, L, I> {
    pub arena: Lanes<'a, L>,
    pub rows: usize,
    /// Where each column starts. Rows whose first column is not zero are chosen.
    pub from: I,
    /// The first column goes to `to`, and each next one `stride` further. This may be where they are.
    pub to: usize,
    pub stride: usize,
}

impl<L: Lane, I: ExactSizeIterator<Item = usize> + Clone> Move<'_, L, I> {
    /// Moves the chosen rows together, and says how many they are. What follows them may be
    /// overwritten, up to the end of the run's last chunk.
    #[inline(always)]
    pub fn compress(self, cpu: Cpu) -> usize {
        match cpu.vectors() {
            _ if L::BITS > 64 => self.row_by_row(),
            Vectors::None => self.row_by_row(),
            #[cfg(any(all(target_arch = "aarch64", target_feature = "neon"), target_feature = "simd128"))]
            // SAFETY: `cpu` proves that the instructions are present.
            Vectors::Narrow => unsafe { self.by_vectors::<super::vector::Narrow>() },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `cpu` proves that the instructions are present.
            Vectors::Avx2 => unsafe { self.by_vectors::<super::vector::Avx2>() },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `cpu` proves that the instructions are present.
            Vectors::Avx512 => unsafe { self.by_vectors::<super::vector::Avx512>() },
        }
    }

    #[inline(always)]
    fn row_by_row(self) -> usize {
        let masks = &self.arena[self.from.clone().next().unwrap_or(0)..][..self.rows];
        let mut chosen = [0u8; LONGEST_MOVE];
        let mut count = 0usize;
        // Without a branch: every row is noted, and one that is not chosen is then overwritten.
        for (row, mask) in masks.iter().enumerate() {
            chosen[count % LONGEST_MOVE] = row as u8;
            count = count.wrapping_add((mask.get() != L::ZERO).into());
        }
        for (column, from) in self.from.enumerate() {
            let from = &self.arena[from..];
            let to = &self.arena[self.to + column * self.stride..];
            for (to, &row) in to.iter().zip(&chosen[..count]) {
                to.set(from[usize::from(row)].get());
            }
        }
        count
    }

    /// # Safety
    /// The processor has `V`'s instructions.
    #[inline(always)]
    #[allow(dead_code, reason = "some processors have no vectors")]
    unsafe fn by_vectors<V: Vector>(self) -> usize {
        let Self { arena, rows, from, to, stride } = self;
        // The lanes in a vector, and the parts in a lane.
        let lanes = V::PARTS * 32 / L::BITS as usize;
        let parts = L::BITS as usize / 32;
        // Several vectors share one pass over the columns, which would otherwise cost more than they do.
        let group = (CHUNK / lanes).min(4);
        let Some(masks) = from.clone().next() else { return 0 };
        let last_start = from.clone().fold(to + (from.len() - 1) * stride, usize::max);
        assert!(last_start + rows.next_multiple_of(CHUNK) <= arena.len());
        let arena = arena.as_ptr().cast::<L>().cast_mut();
        let mut count = 0usize;
        for first in (0..rows).step_by(lanes * group) {
            // A bit for each part of the group that belongs to one of the rows.
            let present: u64 = !(!0 << rows.wrapping_sub(first).min(CHUNK).wrapping_mul(parts));
            // SAFETY: `Cell` allows writing. A vector starts `row` or `count` entries into a column, and
            // `count <= row`, so by the assertion it ends inside the arena.
            unsafe {
                // For each vector: the permutation that puts its chosen rows first, and where they go.
                let mut moves = [(V::front(0), 0); 4];
                for (at, each) in moves[..group].iter_mut().enumerate() {
                    let chosen = V::load(arena.add(masks).add(first).add(at * lanes).cast()).nonzero(parts)
                        & (present >> (at * V::PARTS)) as usize;
                    *each = (V::front(chosen), count);
                    count = count.wrapping_add(V::count(chosen) / parts);
                }
                let mut to = arena.add(to);
                for from in from.clone() {
                    for (at, &(order, count)) in moves[..group].iter().enumerate() {
                        let entries = V::load(arena.add(first).add(from).add(at * lanes).cast());
                        entries.permuted(order).store(to.add(count).cast());
                    }
                    to = to.wrapping_add(stride);
                }
            }
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Techniques;
    use crate::methods::machine::with_lane;
    use std::cell::Cell;

    fn keeps_the_chosen_rows<L: Lane>(cpu: Cpu, rows: usize, rng: &mut fastrand::Rng) {
        const STRIDE: usize = 160;
        let entry = |_| L::ONE.up(L::truncate(rng.i128(0..L::BITS.into()))).only_if(rng.bool());
        let mut arena: Vec<L> = (0..3 * STRIDE).map(entry).collect();
        let row = |arena: &[L], at: usize| [0, 1, 2].map(|column| arena[column * STRIDE + at].bits());
        let chosen: Vec<_> = (0..rows).map(|at| row(&arena, at)).filter(|row| row[0] != 0).collect();
        let cells = Cell::from_mut(&mut arena[..]).as_slice_of_cells();
        let from = [0, STRIDE, 2 * STRIDE].into_iter();
        let count = Move { arena: cells, rows, from, to: 0, stride: STRIDE }.compress(cpu);
        assert_eq!((0..count).map(|at| row(&arena, at)).collect::<Vec<_>>(), chosen, "{cpu:?}");
    }

    #[test]
    fn every_kind_of_vector_keeps_the_chosen_rows() {
        let rng = &mut fastrand::Rng::with_seed(0);
        for techniques in
            [Techniques::NONE, Techniques { wide_vectors: false, ..Techniques::ALL }, Techniques::ALL]
        {
            for width in [32, 64, 128] {
                for rows in 0..=128 {
                    with_lane!(width, L => keeps_the_chosen_rows::<L>(Cpu::new(&techniques), rows, rng));
                }
            }
        }
    }
}
