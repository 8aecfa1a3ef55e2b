//! A sweep under way: the levels that are still to be taken to the end, within a bound on memory.
//!
//! A level whose successor would not fit is cut in two, and each half goes on alone. The cut is by a bit
//! of the state that seldom changes, so that the halves go on to meet few of the same states.

use super::level::{Allowance, advance, edge_cost};
use super::table::Trouble;
use super::transfer::{Batch, Recurrence, Weight};
use crate::run::cost::sweep::LEVEL;
use crate::run::saved::{Level, Shape, Snapshot};
use crate::run::work::Cost;
use crate::{Control, Settings};
use loshu_model::Int;
use std::sync::Arc;

/// The states by which a cut is chosen.
const SAMPLED: usize = 512;
/// What a state takes in a table's slots, besides its entry.
const SLOT_BYTES: usize = 10;

pub struct Progress {
    pub snapshot: Snapshot,
    /// For each level, the share of all the work from there on that it holds.
    shares: Vec<f64>,
    /// For each step, the states that one state led to when it was last taken.
    growth: Vec<Option<f64>>,
    /// It is lowered when the system refuses memory.
    most_bytes: usize,
    pub edges: u64,
    pub spent: Cost,
    /// What a state cost in the last step.
    state_cost: Cost,
    pub was_cut: bool,
    pub was_refused: bool,
}

impl Progress {
    pub fn new(recurrence: &Recurrence, saved: Option<Snapshot>) -> Self {
        let fits = |level: &Arc<Level>| {
            let Shape { key, terms, words } = level.shape;
            let degree =
                level.steps.checked_sub(1).map_or(Some(0), |at| Some(recurrence.steps.get(at)?.degree));
            (key, Some(terms)) == (recurrence.words, degree.map(|degree| degree + 1))
                && (1..1 << 24).contains(&words)
                && level.parts.iter().all(|part| part.len().is_multiple_of(level.shape.stride()))
        };
        match saved.filter(|saved| saved.levels.iter().all(fits)) {
            Some(snapshot) => Self::at(recurrence, snapshot),
            None => Self::from(recurrence, start(recurrence)),
        }
    }

    pub fn from(recurrence: &Recurrence, level: Level) -> Self {
        Self::at(recurrence, Snapshot { levels: vec![Arc::new(level)], total: Int::ZERO })
    }

    fn at(recurrence: &Recurrence, snapshot: Snapshot) -> Self {
        Self {
            shares: vec![1.0 / snapshot.levels.len() as f64; snapshot.levels.len()],
            snapshot,
            growth: vec![None; recurrence.steps.len()],
            most_bytes: usize::MAX,
            edges: 0,
            spent: 0.0,
            state_cost: 0.0,
            was_cut: false,
            was_refused: false,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.snapshot.levels.is_empty()
    }

    /// About what the next step will cost.
    pub fn next_cost(&self) -> Cost {
        self.snapshot.levels.last().map_or(0.0, |level| level.states() as f64 * self.state_cost)
    }

    /// The share of the work that is done once the next step has got so far. `left[k]` is the share of
    /// a whole sweep that comes after `k` steps.
    pub fn share_done(&self, left: &[f64], within: f64) -> f64 {
        let levels = self.snapshot.levels.iter().zip(&self.shares);
        let in_step = levels.clone().next_back().map_or(0.0, |(level, share)| {
            share * within * (left[level.steps] - left.get(level.steps + 1).unwrap_or(&0.0))
        });
        1.0 - levels.map(|(level, share)| share * left[level.steps]).sum::<f64>() + in_step
    }

    /// Takes the last level one step on. Nothing changes if there is trouble.
    pub fn next_level(
        &self,
        recurrence: &Recurrence,
        settings: &Settings,
        control: Control,
    ) -> (Result<Option<Level>, Trouble>, usize) {
        let Some(from) = self.snapshot.levels.last().filter(|level| level.steps < recurrence.steps.len())
        else {
            return (Ok(None), 0);
        };
        let memory = settings.memory.min(self.most_bytes);
        let held: usize = self.snapshot.levels.iter().map(|level| level.bytes()).sum();
        let bytes = if from.states() > 1 { memory.saturating_sub(held).max(memory / 32) } else { usize::MAX };
        let growth = self.growth[from.steps].or(from.steps.checked_sub(1).and_then(|last| self.growth[last]));
        let expected_states = (from.states() as f64 * growth.unwrap_or(1.0).min(2.0)) as usize;
        if self.was_cut && expected_states * (8 * from.shape.stride() + SLOT_BYTES) > bytes {
            return (Err(Trouble::Full), 0);
        }
        let (level, edges) =
            advance(recurrence, from, Allowance { bytes, expected_states }, settings, control);
        (level.map(Some), edges)
    }

    /// Takes in what `next_level` gave, and hands on its trouble.
    pub fn record(
        &mut self,
        recurrence: &Recurrence,
        (next, edges): (Result<Option<Level>, Trouble>, usize),
    ) -> Result<(), Trouble> {
        self.edges += edges as u64;
        let next = next?;
        let Some(from) = self.snapshot.levels.pop() else { return Ok(()) };
        let Some(next) = next else {
            self.shares.pop();
            self.snapshot.total += worth(recurrence, &from);
            return Ok(());
        };
        let states = from.states() as f64;
        let cost = states * recurrence.steps[from.steps].state_cost
            + edges as f64 * edge_cost(recurrence, from.steps, next.shape.stride(), next.bytes() as f64);
        (self.spent, self.state_cost) = (self.spent + LEVEL + cost, cost / states);
        self.growth[from.steps] = Some(next.states() as f64 / states);
        if next.states() > 0 {
            self.snapshot.levels.push(Arc::new(next));
        } else {
            self.shares.pop();
        }
        Ok(())
    }

    /// Gives up the last level, if it has taken more than so many steps.
    pub fn take_beyond(&mut self, steps: usize) -> Option<Arc<Level>> {
        let level = self.snapshot.levels.pop_if(|level| level.steps > steps)?;
        self.shares.pop();
        Some(level)
    }

    /// Cuts the last level in two. `false` if even that cannot be done in the memory that there is.
    pub fn cut(&mut self, recurrence: &Recurrence, trouble: Trouble) -> bool {
        if trouble == Trouble::Refused {
            let held: usize = self.snapshot.levels.iter().map(|level| level.bytes()).sum();
            (self.most_bytes, self.was_refused) = ((2 * held).min(self.most_bytes / 4 * 3), true);
        }
        let Some(level) = self.snapshot.levels.last().filter(|level| level.states() > 1) else {
            return false;
        };
        let bit = lasting_bit(recurrence, level);
        let half = |side: usize| {
            let is_ours = move |(number, entry): &(usize, &[u64])| {
                side == bit.map_or(number % 2, |bit| (entry[bit / 64] >> (bit % 64) & 1) as usize)
            };
            let entries = level.entries().enumerate().filter(is_ours);
            let mut part = Vec::new();
            part.try_reserve_exact(entries.clone().count() * level.shape.stride()).ok()?;
            entries.for_each(|(_, entry)| part.extend_from_slice(entry));
            Some(Arc::new(Level { steps: level.steps, shape: level.shape, parts: vec![part] }))
        };
        let (Some(first), Some(second)) = (half(0), half(1)) else { return false };
        // The smaller waits, which leaves more room meanwhile.
        let halves = if first.states() < second.states() { [first, second] } else { [second, first] };
        let share = self.shares.pop().unwrap_or(0.0) / level.states() as f64;
        self.shares.extend(halves.iter().map(|half| share * half.states() as f64));
        self.snapshot.levels.pop();
        self.snapshot.levels.extend(halves);
        self.was_cut = true;
        true
    }
}

/// The state of all zeros, which is reached in one way.
pub fn start(recurrence: &Recurrence) -> Level {
    let shape = Shape { key: recurrence.words, terms: 1, words: 1 };
    Level { steps: 0, shape, parts: vec![[vec![0; shape.key], vec![1]].concat()] }
}

/// The solutions that a last level stands for.
pub fn worth(recurrence: &Recurrence, level: &Level) -> Int {
    let number = |words: &[u64]| words.iter().rev().fold(Int::ZERO, |high, &word| (high << 64) + word);
    let terms = level
        .entries()
        .flat_map(|entry| entry[level.shape.key..].chunks_exact(level.shape.words).zip(&recurrence.worth));
    terms.map(|(count, worth)| number(count) * worth).sum()
}

/// A bit that about half of the states have, and that the next few steps seldom change.
fn lasting_bit(recurrence: &Recurrence, level: &Level) -> Option<usize> {
    const STEPS: usize = 4;
    let (key, gap) = (level.shape.key, level.states().div_ceil(SAMPLED));
    let sample: Vec<u64> = level.entries().step_by(gap).flat_map(|entry| &entry[..key]).copied().collect();
    // Each walk is the number of the sampled state that it left, and the state that it has reached.
    let (mut origins, mut reached): (Vec<usize>, _) = ((0..sample.len() / key).collect(), sample.clone());
    for step in (level.steps..recurrence.steps.len()).take(STEPS) {
        let mut edges = Vec::new();
        recurrence.edges(step, Batch { entries: &reached, stride: key, first: 0 }, &mut edges);
        let kept = edges.chunks_exact(key + 1).step_by((edges.len() / (key + 1) / SAMPLED) | 1);
        origins = kept.clone().map(|edge| origins[Weight::of_tag(edge[key]).0]).collect();
        reached = kept.flat_map(|edge| &edge[..key]).copied().collect();
    }
    let has = |states: &[u64], number: usize, bit: usize| states[number * key + bit / 64] >> (bit % 64) & 1;
    let badness = |bit: usize| {
        let states = sample.len() / key;
        let share = (0..states).map(|number| has(&sample, number, bit)).sum::<u64>() as f64 / states as f64;
        let changes = origins
            .iter()
            .enumerate()
            .map(|(at, &origin)| has(&reached, at, bit) ^ has(&sample, origin, bit));
        let changed = changes.sum::<u64>() as f64 / origins.len().max(1) as f64;
        (0.1..=0.9).contains(&share).then_some((changed + (share - 0.5).abs(), bit))
    };
    (0..64 * key).filter_map(badness).min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}
