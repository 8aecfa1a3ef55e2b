//! What the readers of a sum can tell apart, and so all that need be remembered of a part of it.

use crate::problem::{Definition, ValueSet};
use loshu_model::{Interval, Whole};

/// A greater modulus would save nothing.
const LARGEST_MODULUS: i64 = 1 << 32;
/// A set is not looked through for a period with more ranges in it.
const MOST_RANGES_A_PERIOD: usize = 32;

/// What of a value its readers need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    All,
    /// Values beyond these are as good as these.
    Between(Interval<i64>),
    /// The same, and each is as good as the one that it rounds down to.
    Rounded(Interval<i64>, Rounding),
    Modulo(i64),
}

/// Down to the nearest number that leaves one of these `remainders`. Where only multiples of `step` are still
/// to be added, as in a numeral that is read from the right, the digits so far matter only as a carry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rounding {
    step: i64,
    remainders: [i64; 2],
}

/// How a whole form is read.
#[derive(Clone, Copy)]
pub enum Reading<'a> {
    Value,
    /// All that matters is whether it is in the set.
    Test(&'a ValueSet),
    /// It must be in the set.
    Required(&'a ValueSet),
    Modulo(i64),
}

/// What a reading asks of the sum of all a form's terms.
pub struct Demand {
    need: Need,
    feasible: Option<Interval<i64>>,
    /// The sums that are read otherwise than the sum one less, if there are just one or two.
    boundaries: Option<[i64; 2]>,
}

/// Some of a form's terms: the bounds of their sum, and the common divisor of their factors.
#[derive(Clone, Copy)]
pub struct Terms {
    pub bounds: Interval<i64>,
    pub divisor: i64,
}

impl Need {
    #[inline(always)]
    pub fn of(self, value: i64) -> i64 {
        match self {
            Self::All => value,
            Self::Between(Interval { low, high }) => value.max(low).min(high),
            Self::Rounded(Interval { low, high }, Rounding { step, remainders }) => {
                let [first, second] = remainders.map(|remainder| (value - remainder).rem_euclid(step));
                (value - first.min(second)).max(low).min(high)
            }
            Self::Modulo(modulus) => value.rem_euclid(modulus),
        }
    }

    /// What two readers need together.
    pub fn and(self, other: Self) -> Self {
        use Need::*;
        match (self, other) {
            (Rounded(one, rounding), Rounded(other, same)) if rounding == same => {
                Rounded(one.hull(other), same)
            }
            (Between(one) | Rounded(one, _), Between(other) | Rounded(other, _)) => Between(one.hull(other)),
            (Modulo(one), Modulo(other)) => match (one / one.common_divisor(&other)).checked_mul(other) {
                Some(both) if both < LARGEST_MODULUS => Modulo(both),
                _ => All,
            },
            _ => All,
        }
    }
}

impl<'a> Reading<'a> {
    pub fn of_operand(definition: &'a Definition, operand: usize) -> Self {
        match definition {
            Definition::Member(_, set) => Self::Test(set),
            Definition::Remainder(_, divisor) if operand == 0 => match divisor.as_constant().map(i64::abs) {
                Some(modulus) if (1..LARGEST_MODULUS).contains(&modulus) => Self::Modulo(modulus),
                _ => Self::Value,
            },
            _ => Self::Value,
        }
    }

    /// For terms whose sum is from `low` to `high`, and to which the form adds a `constant`.
    pub fn demand(self, Interval { low, high }: Interval<i64>, constant: i64) -> Demand {
        let plain = |need| Demand { need, feasible: None, boundaries: None };
        let set = match self {
            Self::Value => return plain(Need::All),
            Self::Modulo(modulus) => return plain(Need::Modulo(modulus)),
            Self::Test(set) | Self::Required(set) => set,
        };
        let inside = set.between(low + constant, high + constant).shifted(-constant);
        let outside = inside.complement(low, high);
        let feasible = match self {
            Self::Required(_) if inside.is_empty() => Some(Interval { low: high + 1, high: low - 1 }),
            Self::Required(_) => Some(inside.bounds()),
            _ => None,
        };
        if inside.is_empty() || outside.is_empty() {
            return Demand { feasible, ..plain(Need::All) };
        }

        let first = inside.min().max(outside.min());
        let last = inside.max().min(outside.max()) + 1;
        let has_no_others = inside.ranges().len() + outside.ranges().len() <= 3;
        Demand {
            need: Need::Between(Interval { low: first - 1, high: last }),
            feasible,
            boundaries: if has_no_others { Some([first, last]) } else { None },
        }
    }
}

impl Demand {
    /// What is needed of the sum of the terms that are `done`.
    pub fn need(&self, done: Terms, rest: Terms) -> Need {
        let Need::Between(whole) = self.need else { return self.need };
        let range = before(whole, rest);
        let step = rest.divisor;
        match self.boundaries {
            Some(boundaries) if step > 2 && done.divisor % step != 0 => {
                // Readers know nothing of sums that cannot occur, so none may be rounded to one.
                let low = range.low.max(done.bounds.low);
                let remainders = boundaries.map(|boundary| boundary.rem_euclid(step));
                Need::Rounded(Interval { low, ..range }, Rounding { step, remainders })
            }
            _ => Need::Between(range),
        }
    }

    /// What a partial sum must be, if it matters.
    pub fn feasible(&self, rest: Terms) -> Option<Interval<i64>> {
        Some(before(self.feasible?, rest))
    }
}

/// What a partial sum must be for the whole to come into a range.
fn before(whole: Interval<i64>, rest: Terms) -> Interval<i64> {
    Interval { low: whole.low - rest.bounds.high, high: whole.high - rest.bounds.low }
}

/// A set that repeats itself, as the remainders that its members leave.
pub struct Periodic {
    pub period: i64,
    pub remainders: ValueSet,
}

impl Periodic {
    /// Only what the set has from `low` to `high` counts.
    pub fn of(set: &ValueSet, (low, high): (i64, i64)) -> Option<Self> {
        let (_, ranges) = set.ranges().split_first()?;
        let (&(start, _), later) = ranges.split_first()?;
        let mut periods = later.iter().take(MOST_RANGES_A_PERIOD).map(|&(again, _)| again - start);
        let repeats = |&period: &i64| {
            period < LARGEST_MODULUS
                && period <= (high - low) / 2
                && set.between(low, high - period).shifted(period) == set.between(low + period, high)
        };
        let period = periods.find(repeats)?;
        let multiple = low + (-low).rem_euclid(period);
        Some(Self { period, remainders: set.between(multiple, multiple + period - 1).shifted(-multiple) })
    }
}
