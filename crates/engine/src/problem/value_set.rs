//! Sets of machine integers.

use loshu_model::Interval;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A set of whole numbers, kept as ascending ranges that do not touch.
///
/// Copies share their ranges, and neither `size` nor hashing reads them all. So thousands of cells can have
/// one domain with thousands of gaps.
#[derive(Clone, Debug, Default, Eq)]
pub struct ValueSet {
    ranges: Arc<[(i64, i64)]>,
    size: u64,
}

impl PartialEq for ValueSet {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.ranges, &other.ranges) || (self.size == other.size && self.ranges == other.ranges)
    }
}

impl Hash for ValueSet {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        const RANGES_HASHED: usize = 32;
        self.size.hash(hasher);
        for range in self.ranges.iter().step_by(1 + self.ranges.len() / RANGES_HASHED) {
            range.hash(hasher);
        }
    }
}

impl ValueSet {
    /// The ranges are ascending, and neither empty nor touching.
    fn new(ranges: impl Into<Arc<[(i64, i64)]>>) -> Self {
        let ranges = ranges.into();
        let size = ranges.iter().map(|&(low, high)| high.abs_diff(low).saturating_add(1)).sum();
        Self { ranges, size }
    }

    /// `low..=high`.
    pub fn range(low: i64, high: i64) -> Self {
        if low <= high { Self::new([(low, high)]) } else { Self::default() }
    }

    pub fn only(value: i64) -> Self {
        Self::range(value, value)
    }

    /// The union of ranges that include both ends, in any order.
    pub fn from_ranges(ranges: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|(low, high)| low <= high).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|&mut (low, high), (_, kept_high)| {
            let touches = low <= *kept_high + 1;
            if touches {
                *kept_high = high.max(*kept_high);
            }
            touches
        });
        Self::new(ranges)
    }

    pub fn ranges(&self) -> &[(i64, i64)] {
        &self.ranges
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// The least member, or 0 if there is none; likewise `max`.
    pub fn min(&self) -> i64 {
        self.ranges.first().map_or(0, |&(low, _)| low)
    }

    pub fn max(&self) -> i64 {
        self.ranges.last().map_or(0, |&(_, high)| high)
    }

    /// From `min` to `max`.
    #[inline]
    pub fn bounds(&self) -> Interval<i64> {
        Interval { low: self.min(), high: self.max() }
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// The member, if there is just one.
    pub fn single(&self) -> Option<i64> {
        match self.ranges[..] {
            [(low, high)] if low == high => Some(low),
            _ => None,
        }
    }

    pub fn contains(&self, value: i64) -> bool {
        self.covers(value, value)
    }

    /// Whether all of `low..=high` is in the set.
    pub fn covers(&self, low: i64, high: i64) -> bool {
        let at = self.ranges.partition_point(|&(_, end)| end < high);
        self.ranges.get(at).is_some_and(|&(start, _)| start <= low)
    }

    /// The members, ascending.
    pub fn values(&self) -> impl Iterator<Item = i64> + Clone + '_ {
        self.ranges.iter().flat_map(|&(low, high)| low..=high)
    }

    /// The member with `index` smaller ones, or else the greatest.
    pub fn nth(&self, mut index: u64) -> i64 {
        for &(low, high) in self.ranges() {
            match index.checked_sub(high.abs_diff(low) + 1) {
                Some(beyond) => index = beyond,
                None => return low + index as i64,
            }
        }
        self.max()
    }

    pub fn between(&self, low: i64, high: i64) -> Self {
        if low <= self.min() && self.max() <= high {
            return self.clone();
        }
        self.intersect(&Self::range(low.max(self.min()), high.min(self.max())))
    }

    pub fn intersect(&self, other: &Self) -> Self {
        if other.covers(self.min(), self.max()) || Arc::ptr_eq(&self.ranges, &other.ranges) {
            return self.clone();
        }
        if self.covers(other.min(), other.max()) {
            return other.clone();
        }
        let mut ranges = Vec::new();
        let mut ours = self.ranges();
        let mut theirs = other.ranges();
        while let [(our_low, our_high), our_rest @ ..] = ours
            && let [(their_low, their_high), their_rest @ ..] = theirs
        {
            let low = *our_low.max(their_low);
            let high = *our_high.min(their_high);
            if low <= high {
                ranges.push((low, high));
            }
            // The range that ends first can meet no other.
            if our_high < their_high {
                ours = our_rest;
            } else {
                theirs = their_rest;
            }
        }
        Self::new(ranges)
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::from_ranges(self.ranges.iter().chain(other.ranges()).copied())
    }

    pub fn without(&self, other: &Self) -> Self {
        self.intersect(&other.complement(self.min(), self.max()))
    }

    /// The numbers in `low..=high` that are not members.
    pub fn complement(&self, low: i64, high: i64) -> Self {
        let starts = std::iter::once(low).chain(self.ranges.iter().map(|&(_, end)| low.max(end + 1)));
        let ends = self.ranges.iter().map(|&(start, _)| high.min(start - 1)).chain([high]);
        Self::new(starts.zip(ends).filter(|(start, end)| start <= end).collect::<Vec<_>>())
    }

    pub fn shifted(&self, by: i64) -> Self {
        if by == 0 {
            return self.clone();
        }
        Self {
            ranges: self.ranges.iter().map(|&(low, high)| (low + by, high + by)).collect(),
            size: self.size,
        }
    }

    pub fn negated(&self) -> Self {
        Self { ranges: self.ranges.iter().rev().map(|&(low, high)| (-high, -low)).collect(), size: self.size }
    }

    /// The numbers x for which `factor × x` is a member. The factor is not zero.
    pub fn divided(&self, factor: i64) -> Self {
        if factor == 1 {
            return self.clone();
        }
        if factor < 0 {
            return self.negated().divided(-factor);
        }
        Self::from_ranges(
            self.ranges.iter().map(|&(low, high)| (-(-low).div_euclid(factor), high.div_euclid(factor))),
        )
    }
}

impl FromIterator<i64> for ValueSet {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self::from_ranges(values.into_iter().map(|value| (value, value)))
    }
}
