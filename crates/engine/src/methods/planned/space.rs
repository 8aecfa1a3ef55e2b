//! Which bit of a mask stands for which value.

use crate::methods::machine::{Builder, TooWide, Value};
use crate::problem::ValueSet;

pub const MOST_VALUES: u64 = 128;
const LARGEST_INVERSE: i128 = 1 << 14;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Space {
    /// Bit `i` is `low + i`, so that adding to a value is a shift.
    Dense { low: i64, bits: u32 },
    /// Bit `i` is the `i`th of these scattered values.
    Sparse(Vec<i64>),
}

impl Space {
    /// Dense, unless that would need a wider lane. `None` if the values are too many for any.
    pub fn of(values: &ValueSet) -> Option<Self> {
        let span = values.max().abs_diff(values.min()) + 1;
        if span <= 64 || (span <= MOST_VALUES && values.size() > 64) {
            return Some(Self::Dense { low: values.min(), bits: span as u32 });
        }
        if values.size() <= MOST_VALUES { Some(Self::Sparse(values.values().collect())) } else { None }
    }

    pub fn bits(&self) -> u32 {
        match self {
            Self::Dense { bits, .. } => *bits,
            Self::Sparse(values) => values.len() as u32,
        }
    }

    /// The mask of just `value`; 0 if that has no bit.
    pub fn bit(&self, value: i64) -> u128 {
        let place = match self {
            Self::Dense { low, bits } => {
                Some(value - low).filter(|place| (0..i64::from(*bits)).contains(place))
            }
            Self::Sparse(values) => values.binary_search(&value).ok().map(|place| place as i64),
        };
        place.map_or(0, |place| 1 << place)
    }

    /// The members of `set`, each less `shift`.
    pub fn mask(&self, set: &ValueSet, shift: i64) -> u128 {
        match self {
            Self::Dense { low, bits } => {
                let first = low + shift;
                let last = first + i64::from(*bits) - 1;
                let ranges = &set.ranges()[set.ranges().partition_point(|&(_, to)| to < first)..];
                let mut mask = 0;
                for &(from, to) in ranges.iter().take_while(|&&(from, _)| from <= last) {
                    let lowest_bit = from.max(first) - first;
                    let highest_bit = to.min(last) - first;
                    mask |= u128::MAX >> (127 - (highest_bit - lowest_bit)) << lowest_bit;
                }
                mask
            }
            Self::Sparse(values) => values
                .iter()
                .rev()
                .fold(0, |mask, &value| mask << 1 | u128::from(set.contains(value + shift))),
        }
    }

    pub fn value_at(&self, builder: &mut Builder, place: Value) -> Value {
        match self {
            Self::Dense { low, .. } => place.plus(*low),
            Self::Sparse(values) => builder.lookup(values.iter().map(|&value| value.into()).collect(), place),
        }
    }

    /// A value that has no bit gets a place outside the mask, or one whose bit is never set.
    pub fn place_of(&self, builder: &mut Builder, value: Value) -> Result<Value, TooWide> {
        match self {
            Self::Dense { low, .. } => Ok(value.plus(-low)),
            Self::Sparse(_) if value.high - value.low >= LARGEST_INVERSE => Err(TooWide),
            Self::Sparse(values) => {
                let place =
                    |value: i128| values.binary_search(&(value as i64)).map_or(-1, |place| place as i128);
                Ok(builder.lookup((value.low..=value.high).map(place).collect(), value.plus(-value.low)))
            }
        }
    }
}
