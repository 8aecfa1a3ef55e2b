//! The best solution so far, which all the searches of an objective share.

use crate::run::threads::locked;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

#[derive(Debug)]
pub struct Incumbent {
    score: AtomicI64,
    values: Mutex<Vec<i64>>,
}

impl Default for Incumbent {
    fn default() -> Self {
        Self { score: i64::MIN.into(), values: Mutex::default() }
    }
}

impl Incumbent {
    /// The value of the form that is being maximised.
    pub fn score(&self) -> Option<i64> {
        Some(self.score.load(Relaxed)).filter(|&score| score > i64::MIN)
    }

    /// Empty until there is a solution.
    pub fn values(&self) -> Vec<i64> {
        locked(&self.values).clone()
    }

    pub fn offer(&self, score: i64, values: &[i64]) {
        let mut best = locked(&self.values);
        let record = self.score.fetch_max(score, Relaxed);
        if record < score {
            values.clone_into(&mut best);
        }
    }
}
