//! A count in units that can be done in any order, on any thread or machine, and done again.
//!
//! A unit is all the solutions with one *key*, a short list of numbers. The keys form a tree.

use super::key::{Advice, Key};
use super::{Control, Settings, Stats};
use crate::symmetry::Reduction;
use loshu_model::{Int, Rational};

/// How many keys of each length stand for all of them in a survey.
const SURVEYED: usize = 16;

pub trait Units: Send + Sync {
    /// One for each thread.
    fn worker(&self) -> Box<dyn Worker + '_>;

    /// The most numbers that a key can have.
    fn longest_key(&self) -> usize;

    /// How many symmetries the work is divided by.
    fn symmetries(&self) -> Int {
        Int::ONE
    }

    /// Whether one unit can keep several threads busy.
    fn has_threaded_units(&self) -> bool {
        false
    }

    /// What its keys of this length mean, if a file can say that.
    fn meaning(&self, _length: usize) -> Option<(Reduction, Key, Advice)> {
        None
    }
}

/// What some units came to.
#[derive(Clone, Debug, Default)]
pub struct Subtotal {
    /// A fraction, since symmetry may share a solution's weight among several units.
    pub count: Rational,
    /// The work was cut short, so `count` is only a lower bound.
    pub stopped: bool,
}

impl std::iter::Sum for Subtotal {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            count: sum.count + part.count,
            stopped: sum.stopped || part.stopped,
        })
    }
}

/// A key that it is given may be only the start of one, and need not be one that it found itself.
pub trait Worker: Send {
    /// Visits, once each, the numbers that can come next: a cell's, or a whole row's. It may visit
    /// some that lead to no solution.
    fn extend(&mut self, key: &[Int], visit: &mut dyn FnMut(&[Int]));

    /// The weight of all the solutions with this key.
    fn count(&mut self, key: &[Int], settings: &Settings, control: Control, stats: &mut Stats) -> Subtotal;
}

/// The keys of one length.
pub struct Layer {
    pub length: usize,
    /// About how many there are.
    pub keys: f64,
    pub sample: Vec<Vec<Int>>,
}

impl Layer {
    /// The continuations of the sample, of which a reservoir keeps a fair few. `None` if there are none.
    fn next(&self, worker: &mut dyn Worker, rng: &mut fastrand::Rng) -> Option<Self> {
        let mut sample = Vec::new();
        let mut seen = 0u64;
        for key in &self.sample {
            worker.extend(key, &mut |next| {
                seen += 1;
                if sample.len() < SURVEYED {
                    sample.push([key, next].concat());
                } else if let Some(kept) = sample.get_mut(rng.u64(0..seen) as usize) {
                    *kept = [key, next].concat();
                }
            });
        }
        let keys = self.keys * seen as f64 / self.sample.len() as f64;
        Some(Self { length: sample.first()?.len(), keys, sample })
    }
}

/// The layers from the empty key on, until one has `wanted` keys or the keys are whole.
/// A layer with over `most` keys is left out, as is any after the widest.
pub fn survey(units: &dyn Units, wanted: f64, most: f64, control: Control) -> Vec<Layer> {
    let mut worker = units.worker();
    let mut rng = fastrand::Rng::with_seed(0);
    let mut layers = vec![Layer { length: 0, keys: 1.0, sample: vec![Vec::new()] }];
    while let Some(last) = layers.last()
        && last.length < units.longest_key()
        && last.keys < wanted
        && !control.stopped()
    {
        match last.next(worker.as_mut(), &mut rng) {
            Some(next) if next.keys <= most => layers.push(next),
            _ => break,
        }
    }
    let widest = layers.iter().map(|layer| layer.keys).fold(0.0, f64::max);
    layers.truncate(layers.iter().take_while(|layer| layer.keys < widest).count() + 1);
    layers
}
