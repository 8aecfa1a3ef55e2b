//! Trials in rounds. Each round has a seed of its own, so any number of threads gives the same stream.

use crate::run::threads::in_parallel;
use crate::run::work::Trials;
use crate::{Control, Method, Stats, Stopped};
use fastrand::Rng;
use loshu_model::Int;
use std::collections::VecDeque;

const MOST_ROUNDS_A_THREAD: usize = 4;

pub struct Rounds {
    trials: Box<dyn Trials>,
    seeds: Rng,
    ready: VecDeque<Vec<Int>>,
    played: usize,
}

impl Rounds {
    pub fn new(trials: Box<dyn Trials>, seed: u64) -> Self {
        Self { trials, seeds: Rng::with_seed(seed), ready: VecDeque::new(), played: 0 }
    }

    pub fn draw(&mut self, threads: usize, control: Control, stats: &mut Stats) -> Result<Vec<Int>, Stopped> {
        loop {
            if let Some(filling) = self.ready.pop_front() {
                return Ok(filling);
            }
            control.check()?;
            // The work grows with what was needed so far, so that one easy solution starts no thread.
            let threads = threads.min(self.played).max(1);
            let each = (self.played / threads).clamp(1, MOST_ROUNDS_A_THREAD);
            let seeds: Vec<Rng> = (0..threads * each).map(|_| self.seeds.fork()).collect();
            let play = |seeds: &[Rng]| {
                seeds.iter().map(|rng| self.trials.round(&mut rng.clone())).collect::<Vec<_>>()
            };
            for (solutions, nodes) in in_parallel(seeds.chunks(each), play).into_iter().flatten() {
                self.ready.extend(solutions);
                stats.record(Method::Planned, nodes);
            }
            self.played = self.played.saturating_add(seeds.len());
        }
    }
}
