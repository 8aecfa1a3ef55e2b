//! Advances one walk a thread, in rounds, and gathers what they find.

use super::Lister;
use crate::run::cost::listing::*;
use crate::run::threads::in_parallel;
use crate::run::work::{Cost, Progress, Walk};
use crate::{Control, Settings, Stats, Stopped};

/// A walk pauses once it has found this many numbers in a round.
const MOST_ENTRIES: usize = 1 << 15;

pub struct Rounds {
    walks: Vec<Box<dyn Walk>>,
    cells: usize,
    round: Cost,
    stats: Stats,
    pub spent: Cost,
    cost: Cost,
}

impl Rounds {
    pub fn new(lister: Lister, cells: usize, settings: &Settings) -> Self {
        let mut stats = Stats::default();
        for method in lister.methods() {
            stats.record(method, 0);
        }
        let cost = lister.cost();
        Self {
            walks: lister.walks(settings.threads_for(cost)),
            cells,
            round: SHORTEST_ROUND,
            stats,
            spent: 0.0,
            cost,
        }
    }

    pub fn stats(&self) -> Stats {
        Stats {
            nodes: self.stats.nodes + self.walks.iter().map(|walk| walk.nodes()).sum::<u64>(),
            ..self.stats.clone()
        }
    }

    pub fn is_finished(&self) -> bool {
        self.walks.is_empty()
    }

    /// Adds the codes of some more solutions to `found`, or of none if there are no more, or it has `spent`
    /// so much in all.
    pub fn more(&mut self, found: &mut Vec<i64>, spent: Cost, control: Control) -> Result<(), Stopped> {
        let before = found.len();
        while found.len() == before && !self.is_finished() && self.spent < spent {
            control.check()?;
            let busy = if self.round < SHORTEST_THREADED_ROUND { 1 } else { self.walks.len() };
            let results = in_parallel(&mut self.walks[..busy], |walk| {
                let mut codes = Vec::new();
                let progress = walk.advance(self.round, &mut |values| {
                    codes.extend_from_slice(&values[..self.cells]);
                    codes.len() < MOST_ENTRIES
                });
                (progress, codes)
            });
            for (at, (progress, codes)) in results.into_iter().enumerate().rev() {
                found.extend(codes);
                if progress == Progress::Finished {
                    self.stats.nodes += self.walks.remove(at).nodes();
                }
            }

            let is_full = found.len() - before >= MOST_ENTRIES;
            self.spent += self.round * busy as f64;
            self.round = (self.round * if is_full { 0.8 } else { 2.0 }).clamp(SHORTEST_ROUND, LONGEST_ROUND);
            // The cost is an estimate, so this nears the end and never claims to reach it.
            let done = self.spent / self.cost.max(1.0);
            (control.progress)(if done < 0.9 { done } else { 1.0 - 0.09 / done });
        }
        Ok(())
    }
}
