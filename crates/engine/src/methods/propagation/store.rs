//! The values that each variable may still take, and the trail that takes changes back.
//!
//! A *narrow* variable has a bit for each value. A *wide* one has only its bounds, so a value
//! strictly between them cannot be removed; whoever tries must check again later.

use super::agenda::{Agenda, Change};
use crate::problem::FixedSet;
use crate::problem::bits::{bit, ones, span, window, words_of};
use crate::problem::{ValueSet, Var};
use std::sync::Arc;

pub use crate::problem::global::Conflict;

pub type Outcome<T = ()> = Result<T, Conflict>;

/// A word of a propagator's own state, which backtracking restores.
pub type Slot = usize;

#[derive(Clone, Copy, Debug)]
struct Domain {
    low: i64,
    high: i64,
    size: u64,
    /// The epoch in which the three above were last saved.
    saved: u64,
    /// The value of bit 0 of its first word.
    base: i64,
    /// Where its words start; for a wide variable, its place in `wide`.
    first: u32,
    /// 0 for a wide variable.
    words: u32,
}

/// On the trail: a domain as it was.
#[derive(Clone, Copy, Debug)]
struct OldDomain {
    var: Var,
    low: i64,
    high: i64,
    size: u64,
}

/// On the trail: a word as it was.
#[derive(Clone, Copy, Debug)]
struct OldWord {
    slot: Slot,
    word: u64,
}

/// A state to come back to: how long each trail then was.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checkpoint {
    domains: usize,
    words: usize,
    retired: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Store {
    domains: Vec<Domain>,
    /// The bits of the narrow variables, and the propagators' slots.
    words: Vec<u64>,
    /// The starting values of the wide variables.
    wide: Vec<Arc<FixedSet>>,
    domain_trail: Vec<OldDomain>,
    word_trail: Vec<OldWord>,
    /// It changes at each checkpoint and each undo. A domain goes on the trail at most once in an epoch.
    epoch: u64,
    /// Scratch space that mirrors `words`, and the least and greatest mark of each wide variable.
    marks: Vec<u64>,
    wide_marks: Vec<(i64, i64)>,
    pub agenda: Agenda,
    /// How many times any domain has shrunk.
    pub changes: u64,
    /// Roughly nanoseconds spent.
    pub work: u64,
}

impl Store {
    /// Adds a variable, which is narrow if its values span at most `most_bits`. The set is not empty.
    pub fn add_var(&mut self, set: &ValueSet, most_bits: u64) -> Var {
        const MOST_WORDS: usize = 1 << 21;
        let low = set.min();
        let high = set.max();
        let most_bits = if self.words.len() < MOST_WORDS { most_bits } else { most_bits.min(64) };
        let (first, words) = if high.abs_diff(low) < most_bits {
            let first = self.add_slots(&words_of(set));
            (first, self.words.len() - first)
        } else {
            let like_last = self.wide.last().filter(|last| last.set() == set).cloned();
            self.wide.push(like_last.unwrap_or_else(|| Arc::new(FixedSet::new(set.clone()))));
            self.wide_marks.push((0, 0));
            (self.wide.len() - 1, 0)
        };
        self.domains.push(Domain {
            low,
            high,
            size: set.size(),
            saved: 0,
            base: low,
            first: first as u32,
            words: words as u32,
        });
        self.domains.len() - 1
    }

    /// Adds slots in a row, and gives the first.
    pub fn add_slots(&mut self, values: &[u64]) -> Slot {
        self.words.extend(values);
        self.marks.resize(self.words.len(), 0);
        self.words.len() - values.len()
    }

    pub fn var_count(&self) -> usize {
        self.domains.len()
    }

    #[inline]
    pub fn slot(&self, slot: Slot) -> u64 {
        self.words[slot]
    }

    #[inline]
    pub fn set_slot(&mut self, slot: Slot, value: u64) {
        let old = std::mem::replace(&mut self.words[slot], value);
        if old != value {
            self.word_trail.push(OldWord { slot, word: old });
        }
    }

    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.work = self.work.wrapping_add(work as u64);
    }

    pub fn checkpoint(&mut self) -> Checkpoint {
        self.epoch += 1;
        let retired = self.agenda.retired_count();
        Checkpoint { domains: self.domain_trail.len(), words: self.word_trail.len(), retired }
    }

    pub fn undo(&mut self, to: Checkpoint) {
        self.epoch += 1;
        for OldDomain { var, low, high, size } in self.domain_trail.drain(to.domains..).rev() {
            let domain = &mut self.domains[var];
            domain.low = low;
            domain.high = high;
            domain.size = size;
        }
        for OldWord { slot, word } in self.word_trail.drain(to.words..).rev() {
            self.words[slot] = word;
        }
        self.agenda.undo(to.retired);
    }
}

/// Reading domains.
impl Store {
    #[inline]
    pub fn low(&self, var: Var) -> i64 {
        self.domains[var].low
    }

    #[inline]
    pub fn high(&self, var: Var) -> i64 {
        self.domains[var].high
    }

    #[inline]
    pub fn bounds(&self, var: Var) -> (i64, i64) {
        (self.low(var), self.high(var))
    }

    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        self.domains[var].size
    }

    #[inline]
    pub fn value(&self, var: Var) -> Option<i64> {
        (self.size(var) == 1).then(|| self.low(var))
    }

    #[inline]
    pub fn is_narrow(&self, var: Var) -> bool {
        self.domains[var].words > 0
    }

    /// Bit i says whether the narrow `var` may be `from + i`.
    #[inline]
    pub fn window(&self, var: Var, from: i64) -> u64 {
        let Domain { base, first, words, .. } = self.domains[var];
        let offset = from - base;
        match (words, offset) {
            (1, 0..64) => self.words[first as usize] >> offset,
            (1, -63..0) => self.words[first as usize] << -offset,
            _ => window(&self.words[first as usize..][..words as usize], offset),
        }
    }

    /// For each word of the narrow `var` that its bounds reach, its slot and the value of its bit 0.
    #[inline]
    pub fn word_places(&self, var: Var) -> impl Iterator<Item = (Slot, i64)> + use<> {
        let Domain { low, high, base, first, .. } = self.domains[var];
        let first_word = (low - base) >> 6;
        let last_word = (high - base) >> 6;
        (first_word..last_word + 1).map(move |at| (first as usize + at as usize, base + (at << 6)))
    }

    #[inline]
    pub fn contains(&self, var: Var, value: i64) -> bool {
        let Domain { low, high, base, first, words, .. } = self.domains[var];
        if value < low || value > high {
            false
        } else if words == 0 {
            self.wide[first as usize].contains(value)
        } else {
            let at = (value - base) as usize;
            self.words[first as usize + at / 64] >> (at % 64) & 1 == 1
        }
    }

    /// Whether `var` may take every value in `low..=high`.
    pub fn covers(&self, var: Var, low: i64, high: i64) -> bool {
        self.low(var) <= low && high <= self.high(var) && self.count(var, low, high) == high.abs_diff(low) + 1
    }

    /// How many values of `var` lie in `low..=high`, which is within its bounds.
    pub fn count(&self, var: Var, low: i64, high: i64) -> u64 {
        if !self.is_narrow(var) {
            return self.wide[self.domains[var].first as usize].count(low, high);
        }
        let inside = |(slot, from): (Slot, i64)| (self.words[slot] & span(low, high, from)).count_ones();
        self.word_places(var).map(inside).sum::<u32>().into()
    }

    /// The least value of `var` from `value` up.
    #[inline]
    pub fn at_least(&self, var: Var, value: i64) -> Option<i64> {
        let Domain { low, high, base, first, words, .. } = self.domains[var];
        if value <= low {
            return Some(low);
        }
        if value > high {
            return None;
        }
        if words == 0 {
            return self.wide[first as usize].at_least(value);
        }
        // The bit of `high` ends this at the latest.
        let mut at = (value - base) as usize;
        loop {
            match self.words[first as usize + at / 64] >> (at % 64) {
                0 => at = (at | 63) + 1,
                word => return Some(base + at as i64 + i64::from(word.trailing_zeros())),
            }
        }
    }

    /// The values of `var`, ascending.
    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> + '_ {
        std::iter::successors(Some(self.low(var)), move |value| self.at_least(var, value + 1))
    }

    /// The value of `var` that has `rank` of its values below it.
    pub fn nth(&self, var: Var, mut rank: u64) -> i64 {
        let (mut low, mut high) = self.bounds(var);
        if self.is_narrow(var) {
            for (slot, from) in self.word_places(var) {
                let word = self.words[slot];
                let in_word = u64::from(word.count_ones());
                if rank < in_word {
                    return ones(word).nth(rank as usize).map_or(high, |at| from + at as i64);
                }
                rank -= in_word;
            }
            return high;
        }
        while low < high {
            let middle = low + (high - low) / 2;
            if self.count(var, self.low(var), middle) > rank {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        low
    }
}

/// Shrinking domains. After a conflict, nothing may be read until the next `undo`.
impl Store {
    /// Gives `var` its new bounds and size, and wakes its propagators. Its bits are already right.
    #[inline]
    fn record(&mut self, var: Var, low: i64, high: i64, size: u64) {
        let domain = &mut self.domains[var];
        if domain.saved != self.epoch {
            domain.saved = self.epoch;
            self.domain_trail.push(OldDomain { var, low: domain.low, high: domain.high, size: domain.size });
        }
        let change = match size {
            1 => Change::Fixed,
            _ if (low, high) != (domain.low, domain.high) => Change::Bounds,
            _ => Change::Values,
        };
        domain.low = low;
        domain.high = high;
        domain.size = size;
        self.changes = self.changes.wrapping_add(1);
        let woken = self.agenda.notify(var, change);
        self.spend(12 + woken as usize);
    }

    /// Keeps the values of the narrow `var` that are in `keep(store, slot, value of bit 0)`.
    #[inline]
    pub fn retain(&mut self, var: Var, mut keep: impl FnMut(&Self, Slot, i64) -> u64) -> Outcome {
        let mut low = i64::MAX;
        let mut high = i64::MIN;
        let mut size = self.size(var);
        for (slot, from) in self.word_places(var) {
            let old = self.words[slot];
            let new = old & keep(self, slot, from);
            if new != old {
                self.set_slot(slot, new);
                size -= u64::from((old ^ new).count_ones());
            }
            if new != 0 {
                low = low.min(from + i64::from(new.trailing_zeros()));
                high = from + i64::from(new.ilog2());
            }
            self.spend(2);
        }
        if size == 0 {
            return Err(Conflict);
        }
        if size != self.size(var) {
            self.record(var, low, high, size);
        }
        Ok(())
    }

    /// Keeps the values in `low..=high`.
    #[inline]
    pub fn clamp(&mut self, var: Var, low: i64, high: i64) -> Outcome {
        if low <= self.low(var) && self.high(var) <= high { Ok(()) } else { self.cut(var, low, high) }
    }

    /// As `clamp`, where some value is known to be lost.
    fn cut(&mut self, var: Var, low: i64, high: i64) -> Outcome {
        let low = low.max(self.low(var));
        let high = high.min(self.high(var));
        if low > high {
            return Err(Conflict);
        }
        if self.is_narrow(var) {
            return self.retain(var, |_, _, from| span(low, high, from));
        }
        let set = &self.wide[self.domains[var].first as usize];
        match (set.at_least(low), set.at_most(high)) {
            (Some(low), Some(high)) if low <= high => self.record(var, low, high, set.count(low, high)),
            _ => return Err(Conflict),
        }
        Ok(())
    }

    #[inline]
    pub fn fix(&mut self, var: Var, value: i64) -> Outcome {
        self.clamp(var, value, value)
    }

    /// Removes `value`, unless it lies strictly inside a wide variable's bounds.
    #[inline]
    pub fn remove(&mut self, var: Var, value: i64) -> Outcome {
        if !self.contains(var, value) {
            return Ok(());
        }
        let Domain { low, high, size, base, first, words, .. } = self.domains[var];
        if value == low {
            return self.cut(var, value + 1, high);
        }
        if value == high {
            return self.cut(var, low, value - 1);
        }
        if words > 0 {
            let at = (value - base) as usize;
            let slot = first as usize + at / 64;
            self.set_slot(slot, self.words[slot] & !(1 << (at % 64)));
            self.record(var, low, high, size - 1);
        }
        Ok(())
    }

    /// Removes the values that `other` cannot take, as far as they can be removed.
    pub fn keep_shared(&mut self, var: Var, other: Var) -> Outcome {
        if self.is_narrow(var) && self.is_narrow(other) {
            self.retain(var, |store, _, from| store.window(other, from))
        } else {
            self.clamp(var, self.low(other), self.high(other))
        }
    }
}

/// Collecting the values that have a use, then dropping the rest.
impl Store {
    #[inline]
    pub fn clear_marks(&mut self, var: Var) {
        if self.is_narrow(var) {
            for (slot, _) in self.word_places(var) {
                self.marks[slot] = 0;
            }
        } else {
            self.wide_marks[self.domains[var].first as usize] = (i64::MAX, i64::MIN);
        }
    }

    /// Marks a value that `var` may take.
    #[inline]
    pub fn mark(&mut self, var: Var, value: i64) {
        let Domain { base, first, words, .. } = self.domains[var];
        if words > 0 {
            let at = value - base;
            self.marks[first as usize + at as usize / 64] |= bit(at % 64, 0);
        } else {
            let (low, high) = &mut self.wide_marks[first as usize];
            *low = value.min(*low);
            *high = value.max(*high);
        }
    }

    #[inline]
    pub fn mark_word(&mut self, slot: Slot, word: u64) {
        self.marks[slot] |= word;
    }

    /// Marks `from + i` for each bit i of `word`; they are all values of the narrow `var`.
    #[inline]
    pub fn mark_window(&mut self, var: Var, from: i64, word: u64) {
        let Domain { base, first, .. } = self.domains[var];
        // The window may straddle two words. One that lies outside the variable's has no bit to mark.
        let offset = from - base;
        let at = i64::from(first) + (offset >> 6);
        let shifted = u128::from(word) << (offset & 63);
        for (at, part) in [(at, shifted as u64), (at + 1, (shifted >> 64) as u64)] {
            if part != 0 {
                self.marks[at as usize] |= part;
            }
        }
    }

    #[inline]
    pub fn keep_marked(&mut self, var: Var) -> Outcome {
        if self.is_narrow(var) {
            return self.retain(var, |store, slot, _| store.marks[slot]);
        }
        let (low, high) = self.wide_marks[self.domains[var].first as usize];
        self.clamp(var, low, high)
    }
}
