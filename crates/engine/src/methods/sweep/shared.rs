//! A sweep whose tasks are shared with other shards, through an exchange.

use super::level::{Allowance, merge};
use super::progress::{Progress, start, worth};
use super::table::{Trouble, hash};
use super::transfer::Recurrence;
use crate::run::cost::sweep::PARCELS_TO_THE_MEMORY;
use crate::run::exchange::{Exchange, Task};
use crate::run::saved::{Fingerprint, Level, Shape};
use crate::run::{Control, Feature, Method, Settings, Stats, Stopped};
use loshu_model::Int;

pub struct Shared<'a> {
    pub method: Method,
    pub recurrence: &'a Recurrence,
    pub exchange: &'a dyn Exchange,
    pub settings: &'a Settings,
    pub control: Control<'a>,
}

impl Shared<'_> {
    /// `left[k]` is the share of the work that comes after `k` steps.
    pub fn count(&self, fingerprint: Fingerprint, left: &[f64], stats: &mut Stats) -> Result<Int, Stopped> {
        let mut work = |task: Task| {
            (self.control.progress)((1.0 - left[task.round]).clamp(0.0, 1.0));
            self.work(task, stats).map_err(|trouble| {
                if trouble != Trouble::Stopped {
                    stats.features.insert(Feature::ShortOfMemory);
                }
                if trouble == Trouble::Refused {
                    stats.features.insert(Feature::RefusedMemory);
                }
                Stopped
            })
        };
        let ends =
            self.exchange.take_part(fingerprint, self.recurrence.steps.len(), &mut work, self.control)?;
        stats.features.insert(Feature::Exchanged);
        Ok(ends.iter().map(|level| worth(self.recurrence, level)).sum())
    }

    /// Parcels that do not fit in the memory together are taken on in turn, at the price of some repeats.
    fn work(&self, task: Task, stats: &mut Stats) -> Result<(), Trouble> {
        let Task { round, part, parcels, post, show_life } = task;
        let control = Control { progress: &|_| show_life(), ..self.control };
        let first_state = if round == 0 && part == 0 { Some(start(self.recurrence)) } else { None };
        let mut parcels = parcels.chain(first_state);

        while let Some(level) = joined(self.gather(&mut parcels)) {
            let allowance = Allowance { bytes: usize::MAX, expected_states: level.states() / 2 };
            let merged = merge(&level, allowance, self.settings, control)?;
            drop(level);
            self.step(merged, post, control, stats)?;
        }
        Ok(())
    }

    /// The next parcels, until they fill their share of the memory.
    fn gather(&self, parcels: &mut impl Iterator<Item = Level>) -> Vec<Level> {
        let mut gathered = Vec::new();
        let mut bytes = 0;
        for parcel in parcels {
            bytes += parcel.bytes();
            gathered.push(parcel);
            if bytes > self.settings.memory / PARCELS_TO_THE_MEMORY {
                break;
            }
        }
        gathered
    }

    /// Takes a level one step on, in pieces if it must be cut, and posts what it leads to.
    fn step(
        &self,
        level: Level,
        post: &mut dyn FnMut(usize, Level),
        control: Control,
        stats: &mut Stats,
    ) -> Result<(), Trouble> {
        let steps = level.steps;
        let mut progress = Progress::from(self.recurrence, level);
        while !progress.is_finished() {
            let attempt = progress.attempt(self.recurrence, self.settings, control);
            if let Err(trouble) = progress.record(self.recurrence, attempt) {
                progress.recover(self.recurrence, trouble)?;
            } else if let Some(reached) = progress.take_beyond(steps) {
                self.deal(&reached, post);
            }
        }
        stats.record(self.method, progress.edges);
        Ok(())
    }

    /// Posts each state to its part. All of the last level goes to part 0, where it is added up.
    fn deal(&self, level: &Level, post: &mut dyn FnMut(usize, Level)) {
        let parts = if level.steps == self.recurrence.steps.len() { 1 } else { self.exchange.parts() };
        let mut parcels = vec![Vec::new(); parts];
        for entry in level.entries() {
            let part = (dealing_hash(&entry[..level.shape.key]) * parts as u64) >> 32;
            parcels[part as usize].extend_from_slice(entry);
        }
        for (part, entries) in parcels.into_iter().enumerate() {
            if !entries.is_empty() {
                post(part, Level { parts: vec![entries], ..*level });
            }
        }
    }
}

/// 32 bits. Tables go by the state's own hash, which must not be much the same throughout a part.
#[inline(always)]
pub fn dealing_hash(state: &[u64]) -> u64 {
    hash(&[hash(state)]) >> 32
}

/// As one level, in which a state may come more than once.
fn joined(parcels: Vec<Level>) -> Option<Level> {
    let &Level { steps, shape, .. } = parcels.iter().max_by_key(|parcel| parcel.shape.words)?;
    let parts = parcels.into_iter().flat_map(|parcel| widened(parcel, shape)).collect();
    Some(Level { steps, shape, parts })
}

/// Its entries, with as many words to a count as `shape` has.
fn widened(level: Level, shape: Shape) -> Vec<Vec<u64>> {
    if level.shape == shape {
        return level.parts;
    }
    let mut entries = Vec::with_capacity(level.states() * shape.stride());
    for entry in level.entries() {
        entries.extend_from_slice(&entry[..shape.key]);
        for count in entry[shape.key..].chunks_exact(level.shape.words) {
            entries.extend(count.iter().chain(std::iter::repeat(&0)).take(shape.words));
        }
    }
    vec![entries]
}

#[test]
fn parcels_with_shorter_counts_are_widened() {
    let parcel = |words, entry: &[u64]| Level {
        steps: 3,
        shape: Shape { key: 1, terms: 2, words },
        parts: vec![entry.to_vec()],
    };
    let level = joined(vec![parcel(1, &[9, 1, 2]), parcel(2, &[8, 3, 4, 5, 6])]).unwrap();
    assert_eq!(level.entries().collect::<Vec<_>>(), [[9, 1, 0, 2, 0], [8, 3, 4, 5, 6]]);
}
