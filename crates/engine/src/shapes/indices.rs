//! Sets of places, as ranges: small both when they hold few and when they lack few.

use crate::problem::ValueSet;
use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Indices(ValueSet);

impl Indices {
    pub fn below(end: usize) -> Self {
        Self(ValueSet::range(0, end as i64 - 1))
    }

    /// They may overlap, and come in any order.
    pub fn from_ranges(ranges: impl IntoIterator<Item = Range<usize>>) -> Self {
        Self(ValueSet::from_ranges(
            ranges.into_iter().map(|range| (range.start as i64, range.end as i64 - 1)),
        ))
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        self.0.ranges().iter().map(|&(low, high)| low as usize..high as usize + 1)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.ranges().flatten()
    }

    pub fn len(&self) -> usize {
        self.0.size() as usize
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, index: usize) -> bool {
        self.0.contains(index as i64)
    }

    pub fn intersect(&self, other: &Self) -> Self {
        Self(self.0.intersect(&other.0))
    }

    pub fn union(&self, other: &Self) -> Self {
        Self(self.0.union(&other.0))
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.without(&other.0))
    }

    pub fn but(&self, index: usize) -> Self {
        self.without(&Self::from_iter([index]))
    }

    /// For each index below `end`, the `sets` that hold it. It takes time for their ranges, not their members.
    pub fn transposed(sets: &[Self], end: usize) -> Vec<Self> {
        let mut changes = vec![Vec::new(); end + 1];
        for (holder, set) in sets.iter().enumerate() {
            for range in set.ranges() {
                changes[range.start.min(end)].push(holder);
                changes[range.end.min(end)].push(holder);
            }
        }

        // Where the ranges of the present holders start and end.
        let mut edges = BTreeSet::new();
        let mut holders = Self::default();
        let mut transposed = Vec::with_capacity(end);
        for changed in &changes[..end] {
            for edge in changed.iter().flat_map(|&holder| [holder, holder + 1]) {
                if !edges.remove(&edge) {
                    edges.insert(edge);
                }
            }
            if !changed.is_empty() {
                let edges: Vec<usize> = edges.iter().copied().collect();
                holders = Self::from_ranges(edges.chunks(2).map(|pair| pair[0]..pair[1]));
            }
            transposed.push(holders.clone());
        }
        transposed
    }
}

impl FromIterator<usize> for Indices {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        Self(indices.into_iter().map(|index| index as i64).collect())
    }
}
