//! What a sweep needs to know of a problem: the states that each state leads to, step by step.

use super::fields::{Frame, MOST_WORDS, State, widened};
use super::fingerprint::Description;
use crate::run::Feature;
use crate::run::work::Cost;
use loshu_model::Int;
use std::fmt::Debug;

/// Every sweep starts from the state of all zeros, and ends in it.
pub trait Transfer: Debug + Send + Sync + 'static {
    type Scratch: Default;

    fn successors<const W: usize>(
        &self,
        step: usize,
        state: State<W>,
        scratch: &mut Self::Scratch,
        emit: &mut impl FnMut(State<W>, Weight),
    );

    /// Adds all that `successors` reads, which includes the order of the steps.
    fn describe(&self, description: &mut Description) {
        description.add(self);
    }
}

/// An edge multiplies a state's polynomial by `times` × x^`degree`.
#[derive(Clone, Copy, Debug)]
pub struct Weight {
    pub times: u32,
    pub degree: u8,
}

impl Weight {
    pub const ONE: Self = Self { times: 1, degree: 0 };
    pub const MOST_TIMES: u32 = (1 << 24) - 1;

    /// With the number of the state that the edge leaves, in one word.
    #[inline(always)]
    pub fn tag(self, source: usize) -> u64 {
        (source as u64) << 32 | u64::from(self.times) << 8 | u64::from(self.degree)
    }

    #[inline(always)]
    pub fn in_tag(tag: u64) -> Self {
        Self { times: tag as u32 >> 8, degree: tag as u8 }
    }

    #[inline(always)]
    pub fn source_in(tag: u64) -> usize {
        (tag >> 32) as usize
    }
}

pub struct Step {
    pub frame: Frame,
    /// After the step: a rough bound on the number of states, as a logarithm, and the highest power of x.
    pub ln_states: f64,
    pub degree: usize,
    /// Of looking at a state, and of making each edge.
    pub state_cost: Cost,
    pub edge_cost: Cost,
}

/// A transfer with all that is known of it beforehand.
pub struct Recurrence {
    transfer: Box<dyn Edges>,
    pub words: usize,
    pub steps: Vec<Step>,
    /// How many solutions each power of x stands for at the end. Inclusion and exclusion make some negative.
    pub worth: Vec<Int>,
    pub features: Vec<Feature>,
}

/// Some entries of a level, of which the first has the number `first`.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub entries: &'a [u64],
    pub stride: usize,
    pub first: usize,
}

impl Recurrence {
    pub fn new(transfer: impl Transfer, words: usize, steps: Vec<Step>) -> Self {
        Self { transfer: Box::new(transfer), words, steps, worth: vec![Int::ONE], features: Vec::new() }
    }

    /// Appends each edge as its new state and then its tag.
    pub fn edges(&self, step: usize, batch: Batch, edges: &mut Vec<u64>) {
        self.transfer.append(step, &self.steps[step].frame, self.words, batch, edges);
    }

    pub fn describe_transfer(&self, description: &mut Description) {
        self.transfer.describe(description);
    }
}

/// A transfer whose states are of any width.
trait Edges: Send + Sync {
    fn append(&self, step: usize, frame: &Frame, words: usize, batch: Batch, edges: &mut Vec<u64>);

    fn describe(&self, description: &mut Description);
}

impl<T: Transfer> Edges for T {
    fn append(&self, step: usize, frame: &Frame, words: usize, batch: Batch, edges: &mut Vec<u64>) {
        match words {
            1 => append::<T, 1>(self, step, frame, 1, batch, edges),
            2 => append::<T, 2>(self, step, frame, 2, batch, edges),
            ..=8 => append::<T, 8>(self, step, frame, words, batch, edges),
            _ => append::<T, MOST_WORDS>(self, step, frame, words, batch, edges),
        }
    }

    fn describe(&self, description: &mut Description) {
        Transfer::describe(self, description);
    }
}

#[inline(always)]
fn append<T: Transfer, const W: usize>(
    transfer: &T,
    step: usize,
    frame: &Frame,
    words: usize,
    batch: Batch,
    edges: &mut Vec<u64>,
) {
    let opening: State<W> = widened(&frame.opening);
    let due: State<W> = widened(&frame.due);
    let closing: State<W> = widened(&frame.closing);
    let mut scratch = T::Scratch::default();
    for (source, entry) in (batch.first..).zip(batch.entries.chunks_exact(batch.stride)) {
        let mut state = opening;
        for (word, old) in state.iter_mut().zip(&entry[..words]) {
            *word |= old;
        }
        transfer.successors(step, state, &mut scratch, &mut |next: State<W>, weight: Weight| {
            // A width that is known when compiling needs no loops.
            let words = if W <= 2 { W } else { words };
            if (0..words).all(|at| next[at] & due[at] == 0) {
                for at in 0..words {
                    edges.push(next[at] & !closing[at]);
                }
                edges.push(weight.tag(source));
            }
        });
    }
}
