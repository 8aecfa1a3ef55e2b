//! Cuts a level in two by a bit of the state that seldom changes, so that the halves go on to meet few of
//! the same states.

use super::transfer::{Batch, Recurrence, Weight};
use crate::run::saved::Level;

/// A cut is chosen by so many states, which are followed for so many steps.
const SAMPLED: usize = 512;
const STEPS: usize = 4;

/// `None` if there is no memory for them.
pub fn halves(recurrence: &Recurrence, level: &Level) -> Option<[Level; 2]> {
    let bit = lasting_bit(recurrence, level);
    let side_of = |number: usize, entry: &[u64]| match bit {
        Some(bit) => has_bit(entry, bit),
        None => number % 2 == 1,
    };
    let half = |side: bool| {
        let entries = level.entries().enumerate().filter(|&(number, entry)| side_of(number, entry) == side);
        let mut part = Vec::new();
        part.try_reserve_exact(entries.clone().count() * level.shape.stride()).ok()?;
        for (_, entry) in entries {
            part.extend_from_slice(entry);
        }
        Some(Level { parts: vec![part], ..*level })
    };
    Some([half(false)?, half(true)?])
}

fn has_bit(state: &[u64], bit: usize) -> bool {
    state[bit / 64] >> (bit % 64) & 1 == 1
}

/// A bit that about half of the states have, and that the next few steps seldom change.
fn lasting_bit(recurrence: &Recurrence, level: &Level) -> Option<usize> {
    let key = level.shape.key;
    let gap = level.states().div_ceil(SAMPLED);
    let sample: Vec<&[u64]> = level.entries().step_by(gap).map(|entry| &entry[..key]).collect();
    let Walks { origins, reached } = walk(recurrence, level.steps, &sample);

    let mut best = None;
    let mut least_badness = f64::INFINITY;
    for bit in 0..64 * key {
        let share = sample.iter().filter(|state| has_bit(state, bit)).count() as f64 / sample.len() as f64;
        if !(0.1..=0.9).contains(&share) {
            continue;
        }
        let walks = origins.iter().zip(reached.chunks_exact(key));
        let changes = walks.filter(|&(&origin, end)| has_bit(sample[origin], bit) != has_bit(end, bit));
        let badness = changes.count() as f64 / origins.len().max(1) as f64 + (share - 0.5).abs();
        if badness < least_badness {
            least_badness = badness;
            best = Some(bit);
        }
    }
    best
}

struct Walks {
    /// For each walk, the number of the sampled state that it left.
    origins: Vec<usize>,
    /// The states that they have reached, end to end.
    reached: Vec<u64>,
}

/// Follows some of the edges from the `sample`, which has taken so many `steps`.
fn walk(recurrence: &Recurrence, steps: usize, sample: &[&[u64]]) -> Walks {
    let key = recurrence.words;
    let mut walks = Walks { origins: (0..sample.len()).collect(), reached: sample.concat() };
    for step in (steps..recurrence.steps.len()).take(STEPS) {
        let mut edges = Vec::new();
        recurrence.edges(step, Batch { entries: &walks.reached, stride: key, first: 0 }, &mut edges);
        // An even gap might keep the same one of each state's two edges.
        let gap = (edges.len() / (key + 1) / SAMPLED) | 1;

        let mut next = Walks { origins: Vec::new(), reached: Vec::new() };
        for edge in edges.chunks_exact(key + 1).step_by(gap) {
            next.origins.push(walks.origins[Weight::source_in(edge[key])]);
            next.reached.extend_from_slice(&edge[..key]);
        }
        walks = next;
    }
    walks
}
