//! The name by which a sweep knows its own saved tables and its own folder in an exchange.
//!
//! States that meant something else would give a wrong count, so it covers all that gives them their meaning.

use super::shared::dealing_hash;
use super::transfer::{Batch, Recurrence};
use crate::run::saved::Fingerprint;
use sha2::{Digest, Sha256};
use std::fmt::{self, Debug, Write};

/// It is raised whenever the same transfer comes to read its states otherwise, or they are dealt or
/// filed otherwise.
const MEANING_OF_STATES: u32 = 2;
/// The states that are followed through each step.
const WALKED_STATES: usize = 8;

/// The SHA-256 of some values, as `Debug` writes them. That is the same on every machine, and leaves out
/// no field that is added later.
#[derive(Default)]
pub struct Description(Sha256);

impl Description {
    pub fn add(&mut self, value: impl Debug) {
        writeln!(self, "{value:?}").expect("hashing cannot fail");
    }
}

impl Write for Description {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.update(text);
        Ok(())
    }
}

/// It reads the whole of the transfer, so it is for sweeps that are long enough to be saved or shared.
pub fn fingerprint(recurrence: &Recurrence) -> Fingerprint {
    let mut description = Description::default();
    description.add((env!("CARGO_PKG_VERSION"), MEANING_OF_STATES));
    description.add((recurrence.words, &recurrence.worth));
    for step in &recurrence.steps {
        description.add((&step.frame, step.degree));
    }
    if let Some(evaluator) = &recurrence.evaluator {
        description.add(evaluator);
    }
    recurrence.describe_transfer(&mut description);
    describe_walk(recurrence, &mut description);
    Fingerprint(description.0.finalize().into())
}

/// Takes a few states through the steps. This tells apart two builds of one version whose code reads the
/// same transfer in different ways.
fn describe_walk(recurrence: &Recurrence, description: &mut Description) {
    let words = recurrence.words;
    let mut states = vec![0; words];
    let mut edges = Vec::new();
    for step in 0..recurrence.steps.len() {
        edges.clear();
        recurrence.edges(step, Batch { entries: &states, stride: words, first: 0 }, &mut edges);
        description.add(&edges);

        states.clear();
        let gap = (edges.len() / (words + 1)).div_ceil(WALKED_STATES).max(1);
        for edge in edges.chunks_exact(words + 1).step_by(gap) {
            description.add(dealing_hash(&edge[..words]));
            states.extend_from_slice(&edge[..words]);
        }
    }
}
