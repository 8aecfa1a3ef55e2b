//! Lists of sets with known sums, filtered a vector at a time.

use super::Set;
use crate::methods::machine::{CHUNK, LONGEST_MOVE, Move};
use crate::run::cpu::Cpu;
use std::cell::Cell;

const MOST_SETS: usize = 1 << 18;

/// Sets of one size, each with its *kind*: the number of its sum.
#[derive(Clone, Default)]
pub struct List {
    /// The sets, and if there are several kinds, those from `room` on.
    columns: Vec<u64>,
    room: usize,
    len: usize,
}

impl List {
    /// All the sets of `size` numbers that have one of the sums. `None` if they are too many.
    pub fn of_sums(numbers: &[i64], size: usize, sums: &[i64]) -> Option<Self> {
        let mut gatherer = Gatherer { sets: Vec::new(), steps_left: 16 * MOST_SETS };
        let mut kinds = Vec::new();
        for (kind, &sum) in sums.iter().enumerate() {
            gatherer.add_sets(numbers, size, sum, 0)?;
            kinds.resize(gatherer.sets.len(), kind as u64);
        }

        let len = gatherer.sets.len();
        let room = len + 2 * CHUNK;
        let mut columns = gatherer.sets;
        columns.resize(room, 0);
        if sums.len() > 1 {
            columns.extend(kinds);
            columns.resize(2 * room, 0);
        }
        Some(Self { columns, room, len })
    }

    #[inline(always)]
    pub fn sets(&self) -> &[Set] {
        &self.columns[..self.len]
    }

    /// Empty if there is only one kind.
    #[inline(always)]
    pub fn kinds(&self) -> &[u64] {
        self.columns.get(self.room..self.room + self.len).unwrap_or_default()
    }

    #[inline(always)]
    pub fn kind(&self, at: usize) -> usize {
        self.kinds().get(at).map_or(0, |&kind| kind as usize)
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds the members of `from` that pass. In all, it takes each at most once.
    #[inline(always)]
    pub fn add_passing(&mut self, from: &Self, passes: impl Fn(Set) -> bool, cpu: Cpu) {
        let has_kinds = from.columns.len() > from.room;
        if self.room < from.len + LONGEST_MOVE + CHUNK {
            self.room = from.len + 2 * LONGEST_MOVE;
            self.columns = vec![0; if has_kinds { 2 * self.room } else { self.room }];
        }
        for first in (0..from.len).step_by(LONGEST_MOVE) {
            let rows = (from.len - first).min(LONGEST_MOVE);
            let to = self.len;
            let stride = self.room;

            // A stretch is copied with each set that fails made empty, and then the empty ones are squeezed out.
            let (sources, _) = from.columns[first..][..rows.next_multiple_of(CHUNK)].as_chunks::<CHUNK>();
            let (targets, _) = self.columns[to..].as_chunks_mut::<CHUNK>();
            for (target, source) in targets.iter_mut().zip(sources) {
                let mut sets = *source;
                for set in &mut sets {
                    *set &= u64::from(passes(*set)).wrapping_neg();
                }
                *target = sets;
            }
            if has_kinds {
                self.columns[stride + to..][..rows].copy_from_slice(&from.kinds()[first..][..rows]);
            }
            let arena = Cell::from_mut(&mut self.columns[..]).as_slice_of_cells();
            self.len += if has_kinds {
                Move { arena, rows, from: [to, stride + to].into_iter(), to, stride }.compress(cpu)
            } else {
                Move { arena, rows, from: [to].into_iter(), to, stride }.compress(cpu)
            };
        }
    }
}

/// Lists sets by their sums, for as long as that is quick.
struct Gatherer {
    sets: Vec<Set>,
    steps_left: usize,
}

impl Gatherer {
    /// Adds `set` with each choice of `size` more numbers that make `sum`. `None` if that takes too long.
    fn add_sets(&mut self, numbers: &[i64], size: usize, sum: i64, set: Set) -> Option<()> {
        if self.steps_left == 0 || self.sets.len() > MOST_SETS {
            return None;
        }
        self.steps_left -= 1;
        if size == 0 {
            if sum == 0 {
                self.sets.push(set);
            }
            return Some(());
        }

        // The greatest of the numbers is chosen first.
        let least_of_others: i64 = numbers.iter().take(size - 1).sum();
        let greatest_up_to = |last: usize| numbers[last + 1 - size..=last].iter().sum::<i64>();
        for last in size - 1..numbers.len() {
            if least_of_others + numbers[last] <= sum && sum <= greatest_up_to(last) {
                self.add_sets(&numbers[..last], size - 1, sum - numbers[last], set | 1 << last)?;
            }
        }
        Some(())
    }
}
