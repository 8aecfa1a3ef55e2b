//! The answers that are more than one solution.

use crate::{Fraction, Integer, Method, Puzzle, Solution};
use loshu_draw::answers;
use loshu_model::{Domain, Int};
use std::fmt;
use std::ops::{AddAssign, RangeInclusive};

/// How many solutions there are. `Display` gives [`value`](Self::value).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub(crate) total: Integer,
    pub(crate) classes: Option<Integer>,
}

impl Count {
    /// The classes where they were counted, else the total.
    pub fn value(&self) -> &Integer {
        self.classes().unwrap_or(&self.total)
    }

    /// The number of single solutions.
    pub fn total(&self) -> &Integer {
        &self.total
    }

    /// The number of classes, if the puzzle says `up to` and the solver is not raw.
    pub fn classes(&self) -> Option<&Integer> {
        self.classes.as_ref()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.value().fmt(f)
    }
}

/// Whether a puzzle has exactly one solution (or one class, where it says `up to`).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has none.
    None,
    /// It has just this one.
    Unique(Solution),
    /// It has these two, and perhaps more.
    Several(Solution, Solution),
}

impl Verdict {
    pub(crate) fn printed(&self) -> answers::Verdict<'_> {
        match self {
            Self::None => answers::Verdict::None,
            Self::Unique(only) => answers::Verdict::Unique(only.solved()),
            Self::Several(first, second) => answers::Verdict::Several(first.solved(), second.solved()),
        }
    }

    pub(crate) fn solutions(&self) -> Vec<&Solution> {
        match self {
            Self::None => vec![],
            Self::Unique(only) => vec![only],
            Self::Several(first, second) => vec![first, second],
        }
    }
}

/// How many single solutions give an expression each of its values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub(crate) counts: Vec<(Fraction, Integer)>,
    pub(crate) undefined: Integer,
}

impl Tally {
    /// Each value that occurs, ascending, with its number of solutions.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Fraction, &Integer)> {
        self.counts.iter().map(|(value, count)| (value, count))
    }

    /// The number of solutions on which the expression is undefined.
    pub fn undefined(&self) -> &Integer {
        &self.undefined
    }
}

/// The values that each cell takes in some solution. `Display` draws them.
#[derive(Clone, Debug)]
pub struct PossibleValues {
    pub(crate) puzzle: Puzzle,
    pub(crate) cells: Vec<Domain>,
    pub(crate) has_solution: bool,
}

impl PossibleValues {
    /// For each cell in cell order, its values as ascending ranges. With no solution, all are empty.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Vec<RangeInclusive<Integer>>> {
        let range = |(low, high): &(Int, Int)| Integer(low.clone())..=Integer(high.clone());
        self.cells.iter().map(move |values| values.ranges().iter().map(range).collect())
    }
}

impl fmt::Display for PossibleValues {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        loshu_draw::text::draw_possible_values(&mut text, self.possible(), false);
        f.write_str(text.trim_end())
    }
}

/// A count found by sampling, with a 99% interval: of classes, where [`Count`] would have them.
///
/// `Display` gives `ESTIMATE LOW HIGH`, such as `1.78e19 1.69e19 1.87e19`.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub(crate) value: Integer,
    pub(crate) low: Integer,
    pub(crate) high: Integer,
    pub(crate) exact: bool,
    pub(crate) exact_seconds: f64,
}

impl Estimate {
    /// The best guess.
    pub fn value(&self) -> &Integer {
        &self.value
    }

    /// The interval's lower end.
    pub fn low(&self) -> &Integer {
        &self.low
    }

    /// The interval's upper end; a plain upper bound if too few samples met a solution.
    pub fn high(&self) -> &Integer {
        &self.high
    }

    /// Whether the count was finished instead, so that all three numbers are the same.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// Roughly how many seconds an exact count would take on one core. It may be infinite.
    pub fn seconds_to_count(&self) -> f64 {
        self.exact_seconds
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.exact {
            return write!(f, "{0} {0} {0}", self.value);
        }
        // The ends are rounded outwards, so that the printed interval holds the true one.
        let value = scientific(&self.value, |dropped| dropped >= "5");
        let low = scientific(&self.low, |_| false);
        let high = scientific(&self.high, |dropped| dropped.bytes().any(|digit| digit != b'0'));
        write!(f, "{value} {low} {high}")
    }
}

/// A count to three figures, or in full if it is short. `round_up` sees the digits that are dropped.
fn scientific(count: &Integer, round_up: fn(&str) -> bool) -> String {
    let digits = count.to_string();
    if digits.len() <= 6 {
        return digits;
    }
    let (kept, dropped) = digits.split_at(3);
    let mut kept: u32 = kept.parse().expect("a count is all digits");
    let mut exponent = digits.len() - 1;
    if round_up(dropped) {
        kept += 1;
    }
    if kept == 1000 {
        kept = 100;
        exponent += 1;
    }
    format!("{}.{:02}e{exponent}", kept / 100, kept % 100)
}

/// How answers were reached. The figures may change from one release to the next.
#[derive(Clone, Debug, Default)]
pub struct Stats(pub(crate) loshu_engine::Stats);

impl Stats {
    /// The methods that ran, in order of first use.
    pub fn methods(&self) -> impl Iterator<Item = Method> {
        self.0.methods.iter().copied().map(Method)
    }

    /// The most symmetries that any part of the work was divided by; 1 if none was used.
    pub fn symmetries(&self) -> Integer {
        Integer(self.0.symmetries.clone().unwrap_or(Int::ONE))
    }

    /// Whether tables outgrew [`Solver::memory`](crate::Solver::memory), or what the system would give.
    /// A count then slows down, and a question that cannot do so stops.
    pub fn was_short_of_memory(&self) -> bool {
        self.0.features.contains(&loshu_engine::Feature::ShortOfMemory) || self.was_refused_memory()
    }

    /// For the command, and not stable: whether a count's tables outgrew what the system would give.
    #[doc(hidden)]
    pub fn was_refused_memory(&self) -> bool {
        self.0.features.contains(&loshu_engine::Feature::RefusedMemory)
    }

    /// The partial fillings that were visited.
    pub fn nodes(&self) -> u64 {
        self.0.nodes
    }
}

impl AddAssign<&Self> for Stats {
    fn add_assign(&mut self, other: &Self) {
        self.0.absorb(&other.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_is_rounded_outwards() {
        let text = |value: u64, low: u64, high: u64| {
            Estimate {
                value: value.into(),
                low: low.into(),
                high: high.into(),
                exact: false,
                exact_seconds: 0.0,
            }
            .to_string()
        };
        assert_eq!(text(17_753_889, 16_999_999, 18_000_001), "1.78e7 1.69e7 1.81e7");
        assert_eq!(text(9_994_999, 999_999, 9_990_001), "9.99e6 999999 1.00e7");
        assert_eq!(text(0, 0, 2_000_000), "0 0 2.00e6");
    }
}
