//! A sweep under way: the levels that are still to be taken to the end, within a bound on memory.
//!
//! A level whose successor would not fit is cut in two, and each half goes on alone.

use super::cutting::halves;
use super::evaluator::counts_of;
use super::level::{Allowance, Attempt, advance, edge_cost};
use super::table::Trouble;
use super::transfer::Recurrence;
use crate::run::cost::sweep::LEVEL;
use crate::run::saved::{Level, Shape, Snapshot};
use crate::run::work::Cost;
use crate::{Control, Settings};
use loshu_model::Int;
use std::sync::Arc;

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
    pub was_reduced: bool,
}

impl Progress {
    pub fn new(recurrence: &Recurrence, saved: Option<Snapshot>) -> Self {
        match saved.filter(|saved| saved.levels.iter().all(|level| fits(recurrence, level))) {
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
            was_reduced: false,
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
        let undone: f64 = levels.clone().map(|(level, share)| share * left[level.steps]).sum();
        let Some((last, share)) = levels.clone().next_back() else { return 1.0 };
        let next_step = left[last.steps] - left.get(last.steps + 1).unwrap_or(&0.0);
        1.0 - undone + share * within * next_step
    }

    fn held_bytes(&self) -> usize {
        self.snapshot.levels.iter().map(|level| level.bytes()).sum()
    }

    /// Tries to take the last level one step on. `None` if it has taken all its steps.
    pub fn attempt(&self, recurrence: &Recurrence, settings: &Settings, control: Control) -> Option<Attempt> {
        let from = self.snapshot.levels.last().filter(|level| level.steps < recurrence.steps.len())?;

        let memory = settings.memory.min(self.most_bytes);
        let room = memory.saturating_sub(self.held_bytes()).max(memory / 32);
        // One state cannot be cut, so it has to go on whatever it leads to.
        let bytes = if from.states() > 1 { room } else { usize::MAX };

        let expected_states = (from.states() as f64 * self.expected_growth(from.steps)) as usize;
        if self.was_cut && expected_states * (8 * from.shape.stride() + SLOT_BYTES) > bytes {
            return Some(Attempt { level: Err(Trouble::Full), edges: 0, looking: 0.0, was_reduced: false });
        }
        Some(advance(recurrence, from, Allowance { bytes, expected_states }, settings, control))
    }

    /// As when this step was last taken, or else as in the step before.
    fn expected_growth(&self, step: usize) -> f64 {
        let before = step.checked_sub(1).and_then(|before| self.growth[before]);
        self.growth[step].or(before).unwrap_or(1.0).min(2.0)
    }

    /// Takes in what [`attempt`](Self::attempt) gave. If that was trouble, no level changes.
    pub fn record(&mut self, recurrence: &Recurrence, attempt: Option<Attempt>) -> Result<(), Trouble> {
        let Some(Attempt { level, edges, looking, was_reduced }) = attempt else {
            if let Some(ended) = self.take_last() {
                self.snapshot.total += worth(recurrence, &ended);
            }
            return Ok(());
        };
        self.edges += edges as u64;
        self.was_reduced |= was_reduced;
        let next = level?;
        let Some(from) = self.snapshot.levels.pop() else { return Ok(()) };

        let states = from.states() as f64;
        let cost = looking
            + edges as f64 * edge_cost(recurrence, from.steps, next.shape.stride(), next.bytes() as f64);
        self.spent = self.spent + LEVEL + cost;
        self.state_cost = cost / states;
        self.growth[from.steps] = Some(next.states() as f64 / states);

        if next.states() > 0 {
            self.snapshot.levels.push(Arc::new(next));
        } else {
            self.shares.pop();
        }
        Ok(())
    }

    fn take_last(&mut self) -> Option<Arc<Level>> {
        self.shares.pop();
        self.snapshot.levels.pop()
    }

    /// Gives up the last level, if it has taken more than so many steps.
    pub fn take_beyond(&mut self, steps: usize) -> Option<Arc<Level>> {
        if self.snapshot.levels.last()?.steps > steps { self.take_last() } else { None }
    }

    /// Meets a lack of memory by cutting the last level in two. A stop is handed on, and so is the lack
    /// if even a cut cannot be made.
    pub fn recover(&mut self, recurrence: &Recurrence, trouble: Trouble) -> Result<(), Trouble> {
        if trouble == Trouble::Stopped {
            return Err(trouble);
        }
        if trouble == Trouble::Refused {
            self.most_bytes = (2 * self.held_bytes()).min(self.most_bytes / 4 * 3);
            self.was_refused = true;
        }
        let level = self.snapshot.levels.last().filter(|level| level.states() > 1).ok_or(trouble)?;
        let mut halves = halves(recurrence, level).ok_or(trouble)?;
        // The smaller waits, which leaves more room meanwhile.
        if halves[0].states() >= halves[1].states() {
            halves.reverse();
        }

        let share_of_a_state = self.shares.last().unwrap_or(&0.0) / level.states() as f64;
        self.take_last();
        for half in halves {
            self.shares.push(share_of_a_state * half.states() as f64);
            self.snapshot.levels.push(Arc::new(half));
        }
        self.was_cut = true;
        Ok(())
    }
}

/// Whether a saved level has a shape that this sweep can give.
fn fits(recurrence: &Recurrence, level: &Level) -> bool {
    if level.steps > recurrence.steps.len() {
        return false;
    }
    let degree = recurrence.steps[..level.steps].last().map_or(0, |step| step.degree);
    let Shape { key, terms, words } = level.shape;
    key == recurrence.words
        && terms == degree + 1
        && (1..1 << 24).contains(&words)
        && level.parts.iter().all(|part| part.len().is_multiple_of(level.shape.stride()))
}

/// The state of all zeros, which is reached in one way.
pub fn start(recurrence: &Recurrence) -> Level {
    only_state(0, &vec![0; recurrence.words])
}

/// A level of one state, which is reached in one way.
pub fn only_state(steps: usize, state: &[u64]) -> Level {
    Level {
        steps,
        shape: Shape { key: state.len(), terms: 1, words: 1 },
        parts: vec![[state, &[1]].concat()],
    }
}

/// The solutions that a last level stands for.
pub fn worth(recurrence: &Recurrence, level: &Level) -> Int {
    let mut total = Int::ZERO;
    for entry in level.entries() {
        for (count, worth) in counts_of(entry, level.shape).zip(&recurrence.worth) {
            total += count * worth;
        }
    }
    total
}
