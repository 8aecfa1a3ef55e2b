//! One sweep forwards that tells of a form over all the solutions: its tally, its sum or its greatest value.

use super::cells;
use super::evaluator::{Evaluator, Kind, counts_of};
use super::legible::{Legible, Request, Variant, is_forced};
use super::progress::Progress;
use super::statistic::Statistic;
use super::table::Trouble;
use super::transfer::Recurrence;
use crate::problem::{Linear, Problem, ValueSet};
use crate::run::cost::sweep::*;
use crate::run::saved::Level;
use crate::run::work::Cost;
use crate::run::{Control, Feature, Settings, Stats, Stopped};
use loshu_model::Int;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A polynomial has no more terms. With more than a few, it may do better to keep the total in the state.
const MOST_TERMS: u64 = 1 << 16;
const FEW_TERMS: u64 = 128;
/// The answer takes about so many times the room of the last levels.
const ANSWER_TO_THE_LEVELS: usize = 16;

pub struct Evaluation {
    sweep: Legible,
    statistic: Arc<Statistic>,
    progress: Progress,
    /// The levels that have taken all the steps.
    ends: Vec<Arc<Level>>,
    bytes_of_ends: usize,
}

/// Which of two ways of answering ended first.
pub enum First<T> {
    Sweep(Box<Evaluation>),
    Other(T),
}

/// The sweep with this evaluator, and the `degrees` of its steps.
fn evaluated(
    recurrence: &Recurrence,
    evaluator: Evaluator,
    degrees: impl Iterator<Item = u64>,
) -> Option<Recurrence> {
    let mut evaluated = weighable(recurrence, &evaluator.statistic)?;
    for (step, degree) in evaluated.steps.iter_mut().zip(degrees) {
        step.degree = degree as usize;
    }
    evaluated.features.push(match evaluator.kind {
        Kind::Polynomial => Feature::Polynomial,
        Kind::Sum => Feature::SumOfTotals,
        Kind::Best => Feature::BestTotal,
    });
    evaluated.evaluator = Some(evaluator);
    Some(evaluated)
}

/// A sweep whose edges gain what their labels say. Sorting lines only moves cells about, so it does no harm
/// where all cells gain alike.
fn weighable(recurrence: &Recurrence, statistic: &Statistic) -> Option<Recurrence> {
    if !cells::sorts(recurrence) {
        return Some(recurrence.literal());
    }
    let are_alike = statistic.gains.windows(2).all(|pair| pair[0] == pair[1]);
    let sorts_values = recurrence.features.contains(&Feature::SortedValues);
    if are_alike && !sorts_values { Some(recurrence.without_legend()) } else { None }
}

/// The totals up to `most`, as powers of x.
fn polynomial(recurrence: &Recurrence, statistic: &Arc<Statistic>, most: u64) -> Option<Recurrence> {
    if most >= MOST_TERMS {
        return None;
    }
    let degrees = statistic.greatest_totals().into_iter().map(|total| total.min(most));
    evaluated(recurrence, Evaluator { kind: Kind::Polynomial, statistic: Arc::clone(statistic) }, degrees)
}

/// Counts the trails on which the statistic has an `allowed` value. One entry then serves all its totals.
pub fn with_value_in(
    recurrence: &Recurrence,
    statistic: &Arc<Statistic>,
    allowed: &ValueSet,
) -> Option<Recurrence> {
    let most = (allowed.max().min(statistic.value(statistic.span)) - statistic.least) / statistic.unit;
    let most = u64::try_from(most).ok()?;
    let mut weighed = polynomial(recurrence, statistic, most)?;
    let [worth] = &recurrence.worth[..] else { return None };
    let worth_of = |total: u64| worth * u8::from(allowed.contains(statistic.value(total)));
    weighed.worth = (0..=most).map(worth_of).collect();
    weighed.features.push(Feature::RuleAsPolynomial);
    Some(weighed)
}

fn variants(kind: Kind, recurrence: &Recurrence, statistic: Arc<Statistic>) -> Vec<Variant> {
    let mut recurrences = Vec::new();
    if kind == Kind::Polynomial {
        recurrences.extend(polynomial(recurrence, &statistic, statistic.span));
        if statistic.span > FEW_TERMS {
            recurrences.extend(weighable(recurrence, &statistic).map(|plain| plain.with_total(statistic)));
        }
    } else {
        recurrences.extend(evaluated(recurrence, Evaluator { kind, statistic }, std::iter::repeat(1)));
    }
    recurrences.into_iter().map(|recurrence| Variant::new(recurrence, 1.0)).collect()
}

impl Evaluation {
    /// `None` if no sweep applies, or each would cost more than `dearest`.
    pub fn new(
        kind: Kind,
        problem: &Problem,
        form: &Linear,
        dearest: Cost,
        settings: &Settings,
        control: Control,
    ) -> Option<Self> {
        let request = Request::new(problem, dearest, settings, control);
        let sweep =
            request.cheapest_with(form, |recurrence, statistic| variants(kind, recurrence, statistic))?;
        if sweep.recurrence.steps.is_empty() {
            return None;
        }
        Some(Self {
            statistic: sweep.statistic.clone()?,
            progress: Progress::new(&sweep.recurrence, None),
            sweep,
            ends: Vec::new(),
            bytes_of_ends: 0,
        })
    }

    /// Takes turns with another way, under growing budgets, since either estimate may be far out. `other`
    /// gives `None` when it has spent its budget, and its last turn has no limit. The sweep is prepared only
    /// if a short first turn has not been enough.
    pub fn or_else<T>(
        prepare: impl FnOnce() -> Option<Self>,
        mut other: impl FnMut(Cost) -> Option<T>,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<First<T>, Stopped> {
        let mut other_turn = |budget: Cost| {
            let is_skipped = budget.is_finite() && is_forced(settings);
            if is_skipped { None } else { other(budget) }
        };
        if let Some(answer) = other_turn(INSTANTS_BEFORE_A_LEGIBLE * settings.thresholds.instant) {
            return Ok(First::Other(answer));
        }
        control.check()?;
        if let Some(mut evaluation) = prepare() {
            let mut budget = TURN_GROWTH * evaluation.sweep.cost;
            loop {
                if let Some(answer) = other_turn(budget / TURN_GROWTH.powi(2)) {
                    return Ok(First::Other(answer));
                }
                match evaluation.advance(budget, settings, control) {
                    Ok(()) if evaluation.progress.is_finished() => {
                        evaluation.record(stats);
                        return Ok(First::Sweep(Box::new(evaluation)));
                    }
                    Ok(()) => budget *= TURN_GROWTH,
                    Err(_) => break,
                }
            }
        }
        control.check()?;
        other_turn(Cost::INFINITY).map(First::Other).ok_or(Stopped)
    }

    /// Goes on until it is finished, or has `spent` so much in all.
    fn advance(&mut self, spent: Cost, settings: &Settings, control: Control) -> Result<(), Trouble> {
        let Self { sweep: Legible { recurrence, .. }, progress, .. } = self;
        let steps = recurrence.steps.len();
        let mut next_poll = 0.0;
        while !progress.is_finished() && progress.spent < spent {
            if progress.spent >= next_poll {
                if control.stopped() {
                    return Err(Trouble::Stopped);
                }
                (control.progress)(progress.spent / (progress.spent + self.sweep.cost));
                next_poll = progress.spent + settings.thresholds.instant;
            }
            let attempt = progress.attempt(recurrence, settings, control.quiet());
            if let Err(trouble) = progress.record(recurrence, attempt) {
                progress.recover(recurrence, trouble)?;
            } else if let Some(end) = progress.take_beyond(steps - 1) {
                self.bytes_of_ends += end.bytes();
                self.ends.push(end);
            }
            if ANSWER_TO_THE_LEVELS * self.bytes_of_ends > settings.memory.max(FEWEST_BYTES) {
                return Err(Trouble::Full);
            }
        }
        Ok(())
    }

    fn record(&self, stats: &mut Stats) {
        self.sweep.record(self.progress.edges, stats);
        if self.progress.was_cut {
            stats.features.insert(Feature::CutLevel);
        }
    }

    /// The last word of each last state, and its counts.
    fn last_entries(&self) -> impl Iterator<Item = (u64, Vec<Int>)> {
        self.ends.iter().flat_map(|level| {
            level.entries().map(|entry| (entry[level.shape.key - 1], counts_of(entry, level.shape).collect()))
        })
    }

    fn worth(&self) -> &Int {
        &self.sweep.recurrence.worth[0]
    }

    /// For [`Kind::Polynomial`]: how many solutions give the form each value, ascending.
    pub fn tally(&self) -> Vec<(i64, Int)> {
        let is_in_state = self.sweep.recurrence.evaluator.is_none();
        let mut tally = BTreeMap::<u64, Int>::new();
        for (word, counts) in self.last_entries() {
            let first = if is_in_state { word } else { 0 };
            for (total, count) in (first..).zip(counts).filter(|(_, count)| !count.is_zero()) {
                *tally.entry(total).or_default() += count;
            }
        }
        tally.into_iter().map(|(total, count)| (self.statistic.value(total), count * self.worth())).collect()
    }

    /// For [`Kind::Sum`]: the sum of the form, and the number of solutions.
    pub fn sum(&self) -> (Int, Int) {
        let mut sum = Int::ZERO;
        let mut solutions = Int::ZERO;
        for (_, counts) in self.last_entries() {
            sum += &counts[0] * self.statistic.least + &counts[1] * self.statistic.unit;
            solutions += &counts[0];
        }
        (sum * self.worth(), solutions * self.worth())
    }

    /// For [`Kind::Best`]: the form's greatest value, and how many solutions have it. `None` if there are none.
    pub fn best(&self) -> Option<(i64, Int)> {
        let greatest = self.last_entries().map(|(_, counts)| counts[1].clone()).max()?;
        let best = self.last_entries().filter(|(_, counts)| counts[1] == greatest);
        let count: Int = best.map(|(_, counts)| counts[0].clone()).sum();
        Some((self.statistic.value(u64::try_from(greatest).ok()?), count * self.worth()))
    }
}
