//! Which propagators have yet to run.

use crate::problem::Var;
use std::collections::VecDeque;
use std::sync::Arc;

/// How much a domain changed. Each kind includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Values,
    Bounds,
    Fixed,
}

/// A slower propagator runs only when all the quicker ones are at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Quick,
    Medium,
    Slow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Asleep,
    /// Waiting or running.
    Awake,
    /// Its constraint holds whatever happens below this node.
    Retired,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    state: State,
    pace: Pace,
}

/// When one propagator is to run.
pub struct Trigger {
    /// The variables that it reads.
    pub scope: Vec<Var>,
    /// The least change of one of them that wakes it.
    pub wake: Change,
    pub pace: Pace,
}

/// The propagators that read a variable, those that the least change wakes first.
#[derive(Debug, Default)]
struct Watchers {
    ids: Vec<u32>,
    /// How many of them each kind of change wakes.
    woken: [u32; 3],
}

impl Watchers {
    /// Takes the least change that wakes each propagator, and its number.
    fn new(mut readers: Vec<(Change, u32)>) -> Self {
        readers.sort_unstable();
        readers.dedup();
        let woken = [Change::Values, Change::Bounds, Change::Fixed]
            .map(|change| readers.partition_point(|&(least, _)| least <= change) as u32);
        Self { ids: readers.into_iter().map(|(_, id)| id).collect(), woken }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Agenda {
    /// For each variable.
    watchers: Arc<[Watchers]>,
    /// For each propagator.
    entries: Vec<Entry>,
    /// For each pace, those that wait.
    queues: [VecDeque<u32>; 3],
    /// In the order that they retired.
    retired: Vec<u32>,
}

impl Agenda {
    /// Takes a trigger for each propagator. All start asleep.
    pub fn new(vars: usize, triggers: &[Trigger]) -> Self {
        let mut readers = vec![Vec::new(); vars];
        for (id, trigger) in triggers.iter().enumerate() {
            for &var in &trigger.scope {
                readers[var].push((trigger.wake, id as u32));
            }
        }
        Self {
            watchers: readers.into_iter().map(Watchers::new).collect(),
            entries: triggers
                .iter()
                .map(|trigger| Entry { state: State::Asleep, pace: trigger.pace })
                .collect(),
            ..Self::default()
        }
    }

    /// Wakes those that watch `var`, and says how many they are.
    #[inline]
    pub fn notify(&mut self, var: Var, change: Change) -> u32 {
        let watchers = &self.watchers[var];
        let woken = watchers.woken[change as usize];
        for &id in &watchers.ids[..woken as usize] {
            let entry = &mut self.entries[id as usize];
            if entry.state == State::Asleep {
                entry.state = State::Awake;
                self.queues[entry.pace as usize].push_back(id);
            }
        }
        woken
    }

    pub fn wake_all(&mut self) {
        for id in 0..self.entries.len() {
            if self.entries[id].state == State::Asleep {
                self.run_again(id);
            }
        }
    }

    /// The next to run. It stays awake, deaf to its own changes, until it is told what to do next.
    #[inline]
    pub fn take(&mut self) -> Option<usize> {
        self.queues.iter_mut().find_map(VecDeque::pop_front).map(|id| id as usize)
    }

    #[inline]
    pub fn run_again(&mut self, id: usize) {
        let Entry { state, pace } = &mut self.entries[id];
        *state = State::Awake;
        self.queues[*pace as usize].push_back(id as u32);
    }

    /// Whether any propagator that is not slow is waiting.
    #[inline]
    pub fn has_quicker_work(&self) -> bool {
        self.queues[..Pace::Slow as usize].iter().any(|queue| !queue.is_empty())
    }

    /// Runs it again once all quicker work is done.
    pub fn postpone(&mut self, id: usize) {
        self.queues[Pace::Slow as usize].push_back(id as u32);
    }

    #[inline]
    pub fn rest(&mut self, id: usize) {
        self.entries[id].state = State::Asleep;
    }

    #[inline]
    pub fn retire(&mut self, id: usize) {
        self.entries[id].state = State::Retired;
        self.retired.push(id as u32);
    }

    pub fn is_retired(&self, id: usize) -> bool {
        self.entries[id].state == State::Retired
    }

    /// The propagators of `var` that have not retired.
    #[inline]
    pub fn active(&self, var: Var) -> impl Iterator<Item = usize> + '_ {
        self.watchers[var].ids.iter().map(|&id| id as usize).filter(|&id| !self.is_retired(id))
    }

    pub fn retired_count(&self) -> usize {
        self.retired.len()
    }

    /// Empties the queues, and recalls all but the first `retired` to retire.
    pub fn undo(&mut self, retired: usize) {
        while let Some(id) = self.take() {
            self.rest(id);
        }
        for id in self.retired.drain(retired..) {
            self.entries[id as usize].state = State::Asleep;
        }
    }
}
