//! Sets of whole numbers.

use crate::{Int, Whole};

/// A set of whole numbers, kept as ascending ranges that do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Domain {
    ranges: Vec<(Int, Int)>,
}

impl Domain {
    /// `low..=high`.
    pub fn range(low: impl Into<Int>, high: impl Into<Int>) -> Self {
        Self::from_ranges([(low.into(), high.into())])
    }

    /// The union of ranges that include both ends, in any order.
    pub fn from_ranges(ranges: impl IntoIterator<Item = (Int, Int)>) -> Self {
        let mut sorted: Vec<_> = ranges.into_iter().filter(|(low, high)| low <= high).collect();
        sorted.sort();
        let mut ranges: Vec<(Int, Int)> = Vec::new();
        for (low, high) in sorted {
            match ranges.last_mut() {
                Some((_, end)) if low <= &*end + 1 => *end = high.max(end.clone()),
                _ => ranges.push((low, high)),
            }
        }
        Self { ranges }
    }

    pub fn ranges(&self) -> &[(Int, Int)] {
        &self.ranges
    }

    /// The least and the greatest member.
    pub fn bounds(&self) -> Option<(&Int, &Int)> {
        let (low, _) = self.ranges.first()?;
        let (_, high) = self.ranges.last()?;
        Some((low, high))
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    pub fn size(&self) -> Int {
        self.ranges.iter().map(|(low, high)| high - low + 1).sum()
    }

    pub fn contains(&self, value: &Int) -> bool {
        self.covers(value, value)
    }

    /// Whether every number from `low` to `high` is a member.
    pub fn covers(&self, low: &Int, high: &Int) -> bool {
        let at = self.ranges.partition_point(|(_, end)| end < high);
        self.ranges.get(at).is_some_and(|(start, _)| start <= low)
    }

    /// A short cut for a single range of machine integers. `None` leaves the question to `contains`.
    #[inline(always)]
    pub(crate) fn contains_word(&self, value: i64) -> Option<bool> {
        let [(low, high)] = &self.ranges[..] else { return None };
        Some((i64::from_int(low)?..=i64::from_int(high)?).contains(&value))
    }

    /// The members between `low` and `high`, both included.
    pub fn between(&self, low: &Int, high: &Int) -> Self {
        Self::from_ranges(self.ranges.iter().map(|(a, b)| (a.max(low).clone(), b.min(high).clone())))
    }

    /// The members, ascending.
    pub fn values(&self) -> impl Iterator<Item = Int> + '_ {
        self.ranges.iter().flat_map(|(low, high)| {
            std::iter::successors(Some(low.clone()), move |value| (value < high).then(|| value + 1))
        })
    }
}

impl FromIterator<Int> for Domain {
    fn from_iter<I: IntoIterator<Item = Int>>(values: I) -> Self {
        Self::from_ranges(values.into_iter().map(|value| (value.clone(), value)))
    }
}
