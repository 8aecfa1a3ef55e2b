//! A set of numbers that never changes, arranged for quick questions.

use super::bits::{window, words_of};
use crate::problem::ValueSet;
use std::sync::Arc;

/// Its copies share their tables.
#[derive(Clone, Debug)]
pub struct FixedSet {
    set: ValueSet,
    /// How many members come before each range.
    before: Arc<[u64]>,
    /// The members upwards from the least, and downwards from the greatest; empty if too spread.
    upwards: Arc<[u64]>,
    downwards: Arc<[u64]>,
}

impl FixedSet {
    const MOST_BITS: u64 = 1 << 16;

    pub fn new(set: ValueSet) -> Self {
        let mut before = Vec::with_capacity(set.ranges().len());
        let mut members = 0;
        for &(low, high) in set.ranges() {
            before.push(members);
            members += high.abs_diff(low) + 1;
        }
        let has_words = set.ranges().len() > 1 && set.max().abs_diff(set.min()) < Self::MOST_BITS;
        let (upwards, downwards) = if has_words {
            (words_of(&set).into(), words_of(&set.negated()).into())
        } else {
            Default::default()
        };
        Self { set, before: before.into(), upwards, downwards }
    }

    pub fn set(&self) -> &ValueSet {
        &self.set
    }

    pub fn contains(&self, value: i64) -> bool {
        if self.upwards.is_empty() {
            self.set.contains(value)
        } else {
            window(&self.upwards, value - self.set.min()) & 1 == 1
        }
    }

    /// The least member from `value` up.
    #[inline]
    pub fn at_least(&self, value: i64) -> Option<i64> {
        let ranges = self.set.ranges();
        let &(low, _) = ranges.get(ranges.partition_point(|&(_, high)| high < value))?;
        Some(low.max(value))
    }

    /// The greatest member from `value` down.
    #[inline]
    pub fn at_most(&self, value: i64) -> Option<i64> {
        let ranges = self.set.ranges();
        let &(_, high) = ranges[..ranges.partition_point(|&(low, _)| low <= value)].last()?;
        Some(high.min(value))
    }

    /// How many members lie in `low..=high`.
    pub fn count(&self, low: i64, high: i64) -> u64 {
        self.count_up_to(high) - self.count_up_to(low - 1)
    }

    fn count_up_to(&self, value: i64) -> u64 {
        let ranges = self.set.ranges();
        let Some(last) = ranges.partition_point(|&(low, _)| low <= value).checked_sub(1) else { return 0 };
        let (low, high) = ranges[last];
        self.before[last] + high.min(value).abs_diff(low) + 1
    }

    /// Bit i says whether `start + i × step` is a member, if that can be read off at once.
    #[inline]
    pub fn window(&self, start: i64, step: i64) -> Option<u64> {
        match step {
            _ if self.upwards.is_empty() => None,
            1 => Some(window(&self.upwards, start - self.set.min())),
            -1 => Some(window(&self.downwards, self.set.max() - start)),
            _ => None,
        }
    }
}

/// Arranges each set once, however many rules or cells have it.
#[derive(Default)]
pub struct FixedSets(rustc_hash::FxHashMap<ValueSet, FixedSet>);

impl FixedSets {
    pub fn of(&mut self, set: &ValueSet) -> FixedSet {
        self.0.entry(set.clone()).or_insert_with(|| FixedSet::new(set.clone())).clone()
    }
}
