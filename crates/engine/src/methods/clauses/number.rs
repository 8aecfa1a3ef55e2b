//! A number as literals: one for each bound (the order encoding), and where needed one for each value.

use super::formula::Formula;
use crate::problem::ValueSet;
use batsat::Lit;

const MOST_VALUES: usize = 1 << 13;

#[derive(Clone)]
pub struct Number {
    /// Ascending.
    pub values: Vec<i64>,
    /// For each value, that the number is at least that. The first always holds.
    pub at_least: Vec<Lit>,
    /// For each value, that the number is that. Empty until `with_equals`.
    pub equals: Vec<Lit>,
}

/// One value of a number, with the literals for being at least that, and for being more.
struct Step {
    value: i64,
    reached: Lit,
    passed: Lit,
}

impl Number {
    /// `None` if there are no values, or too many.
    pub fn new(values: impl Iterator<Item = i64>, formula: &mut Formula) -> Option<Self> {
        let values: Vec<i64> = values.take(MOST_VALUES + 1).collect();
        if !(1..=MOST_VALUES).contains(&values.len()) {
            return None;
        }
        formula.reserve(values.len())?;
        let mut at_least = vec![formula.truth];
        at_least.resize_with(values.len(), || formula.literal());
        for pair in at_least.windows(2) {
            formula.require(&[pair[0], !pair[1]]);
        }
        Some(Self { values, at_least, equals: Vec::new() })
    }

    pub fn constant(value: i64, formula: &Formula) -> Self {
        Self { values: vec![value], at_least: vec![formula.truth], equals: vec![formula.truth] }
    }

    /// 1 if the literal holds, else 0.
    pub fn of_truth(literal: Lit, formula: &Formula) -> Self {
        Self { values: vec![0, 1], at_least: vec![formula.truth, literal], equals: vec![!literal, literal] }
    }

    pub fn with_equals(mut self, formula: &mut Formula) -> Option<Self> {
        if self.equals.is_empty() {
            formula.reserve(3 * self.values.len())?;
            for step in self.steps() {
                self.equals.push(formula.all([step.reached, !step.passed]));
            }
            formula.require(&self.equals);
        }
        Some(self)
    }

    fn never(&self) -> Lit {
        !self.at_least[0]
    }

    /// That it is at least `value`.
    pub fn reaches(&self, value: i64) -> Lit {
        let at = self.values.partition_point(|&own| own < value);
        self.at_least.get(at).copied().unwrap_or(self.never())
    }

    pub fn is(&self, value: i64) -> Lit {
        self.values.binary_search(&value).map_or(self.never(), |at| self.equals[at])
    }

    /// Each value with the literal that says that the number is that.
    pub fn cases(&self) -> impl Iterator<Item = (i64, Lit)> + Clone {
        self.values.iter().copied().zip(self.equals.iter().copied())
    }

    fn steps(&self) -> Vec<Step> {
        let step =
            |&value: &i64| Step { value, reached: self.reaches(value), passed: self.reaches(value + 1) };
        self.values.iter().map(step).collect()
    }

    pub fn low(&self) -> i64 {
        self.values[0]
    }

    pub fn high(&self) -> i64 {
        self.values[self.values.len() - 1]
    }

    /// `factor × self + shift`, on the same literals. `factor` is not 0.
    pub fn scaled(&self, factor: i64, shift: i64) -> Self {
        let mut scaled =
            Self { values: self.values.iter().map(|value| factor * value + shift).collect(), ..self.clone() };
        if factor < 0 {
            scaled.values.reverse();
            scaled.equals.reverse();
            scaled.at_least[1..].reverse();
            for literal in &mut scaled.at_least[1..] {
                *literal = !*literal;
            }
        }
        scaled
    }

    /// Their sum, moved into `low..=high` if it is outside.
    pub fn plus(&self, other: &Self, (low, high): (i64, i64), formula: &mut Formula) -> Option<Self> {
        formula.reserve(2 * self.values.len() * other.values.len())?;
        let sums =
            self.values.iter().flat_map(|a| other.values.iter().map(move |b| (a + b).clamp(low, high)));
        let sum = Self::new(sums.collect::<ValueSet>().values(), formula)?;
        let others = other.steps();
        for a in self.steps() {
            for (at, b) in others.iter().enumerate() {
                let total = (a.value + b.value).clamp(low, high);
                // Beyond the range, only the nearest pairs say anything new.
                if at == 0 || a.value + others[at - 1].value < high {
                    formula.require(&[!a.reached, !b.reached, sum.reaches(total)]);
                }
                if others.get(at + 1).is_none_or(|next| a.value + next.value > low) {
                    formula.require(&[a.passed, b.passed, !sum.reaches(total + 1)]);
                }
            }
        }
        Some(sum)
    }

    /// That their sum is at least `total`, without a number for the sum.
    pub fn reaches_with(&self, other: &Self, total: i64, formula: &mut Formula) -> Option<Lit> {
        if total <= self.low() + other.low() {
            return Some(formula.truth);
        }
        if total > self.high() + other.high() {
            return Some(!formula.truth);
        }
        formula.reserve(2 * self.values.len())?;
        let gate = formula.literal();
        for Step { value, reached, passed } in self.steps() {
            let other_suffices = other.reaches(total - value);
            formula.require(&[!reached, !other_suffices, gate]);
            formula.require(&[passed, other_suffices, !gate]);
        }
        Some(gate)
    }

    /// That it is in `set`.
    pub fn within(&self, set: &ValueSet, formula: &mut Formula) -> Option<Lit> {
        formula.reserve(4 * set.ranges().len())?;
        let mut in_ranges = Vec::new();
        for &(low, high) in set.ranges() {
            let in_range = if low == high && !self.equals.is_empty() {
                self.is(low)
            } else {
                formula.all([self.reaches(low), !self.reaches(high + 1)])
            };
            in_ranges.push(in_range);
        }
        Some(formula.any(in_ranges))
    }
}
