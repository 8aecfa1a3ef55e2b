//! Numbers the sets that cross every row, so that "those that meet this one" is a row of `W` words.

use super::Set;
use super::bits::{Bits, passing, transpose};
use super::list::List;
use crate::problem::bits::ones;

pub struct Index<const W: usize> {
    /// For each number, the sets that have it; for each kind, its sets; for each set, those that meet it.
    pub holding: Box<[Bits<W>; 64]>,
    pub of_kind: Vec<Bits<W>>,
    pub meeting: Vec<Bits<W>>,
}

/// How the sets compare with one of them.
pub struct Comparison<const W: usize> {
    pub after: Bits<W>,
    pub equal: Bits<W>,
}

impl<const W: usize> Index<W> {
    pub fn new(kinds: usize) -> Self {
        Self {
            holding: Box::new([Bits::NONE; 64]),
            of_kind: vec![Bits::NONE; kinds],
            meeting: vec![Bits::NONE; 64 * W],
        }
    }

    /// The sets cross these rows.
    #[inline(always)]
    pub fn fill(&mut self, list: &List, rows: &[Set]) {
        // The first row has the greatest number of all.
        if rows[0].leading_zeros() >= 32 {
            self.fill_holding::<32>(list);
        } else {
            self.fill_holding::<64>(list);
        }
        // Loops of a known length are unrolled.
        match rows.len() {
            4 => self.fill_meeting(list, 4),
            5 => self.fill_meeting(list, 5),
            size => self.fill_meeting(list, size),
        }
    }

    #[inline(always)]
    fn fill_holding<const NUMBERS: usize>(&mut self, list: &List) {
        self.holding[..NUMBERS].fill(Bits::NONE);
        self.of_kind.fill(Bits::NONE);
        for (word, sets) in list.sets().chunks(64).enumerate().take(W) {
            let mut square = [0; 64];
            square[..sets.len()].copy_from_slice(sets);
            transpose::<NUMBERS>(&mut square);
            for (holding, &sets) in self.holding.iter_mut().zip(&square[..NUMBERS]) {
                holding.0[word] = sets;
            }
            if let [only] = &mut self.of_kind[..] {
                only.0[word] = u64::MAX >> (64 - sets.len());
            } else {
                for (kind, of_kind) in (0..).zip(&mut self.of_kind) {
                    of_kind.0[word] = passing(&list.kinds()[64 * word..], |own| own == kind);
                }
            }
        }
    }

    #[inline(always)]
    fn fill_meeting(&mut self, list: &List, size: usize) {
        let holding = &*self.holding;
        for (meeting, &set) in self.meeting.iter_mut().zip(list.sets()) {
            let mut met = Bits::NONE;
            let mut rest = set;
            for _ in 0..size {
                met = met.or(&holding[rest.trailing_zeros() as usize % 64]);
                rest &= rest.wrapping_sub(1);
            }
            *meeting = met;
        }
    }

    /// Compares every set with `pivot`, by their members among `numbers` in that order.
    #[inline(always)]
    pub fn compare(&self, pivot: Set, numbers: impl Iterator<Item = usize>) -> Comparison<W> {
        let mut after = Bits::NONE;
        let mut equal = Bits::ALL;
        for number in numbers {
            let holding = &self.holding[number % 64];
            // All ones if the pivot lacks the number. A set that was equal so far, and has it, then comes after.
            let lacking = (pivot >> (number % 64) & 1).wrapping_sub(1);
            after = after.with(&equal.and(holding), |after, more| after | more & lacking);
            equal = equal.with(holding, |equal, holding| equal & (holding ^ lacking));
        }
        Comparison { after, equal }
    }

    /// The sets of any of these kinds.
    #[inline(always)]
    pub fn of_kinds(&self, kinds: u64) -> Bits<W> {
        ones(kinds).fold(Bits::NONE, |all, kind| all.or(&self.of_kind[kind]))
    }
}
