//! Advances one walk a thread, in rounds, and gathers what they find.

use crate::methods::{Challenge, Lister, Verdict};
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
    /// How long the rounds have taken, and how long they all should, with their threads side by side.
    elapsed: Cost,
    expected: Cost,
    challenge: Option<Challenge>,
}

impl Rounds {
    pub fn new(lister: Lister, cells: usize, settings: &Settings) -> Self {
        let mut stats = Stats::default();
        for method in lister.methods() {
            stats.record(method, 0);
        }
        let cost = lister.cost();
        let threads = settings.threads_for(cost);
        Self {
            walks: lister.walks(threads),
            cells,
            round: SHORTEST_ROUND,
            stats,
            spent: 0.0,
            cost,
            elapsed: 0.0,
            expected: cost / threads as f64,
            challenge: None,
        }
    }

    /// With rivals beside the walks.
    pub fn challenged(self, challenge: Challenge) -> Self {
        Self { challenge: Some(challenge), ..self }
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.stats.clone();
        stats.nodes += self.walks.iter().map(|walk| walk.nodes()).sum::<u64>();
        if let Some(challenge) = &self.challenge {
            stats.absorb(challenge.stats());
        }
        stats
    }

    /// Whether it has met few solutions so far, and has rivals that may end it soon.
    pub fn is_challenged(&self) -> bool {
        self.challenge.as_ref().is_some_and(Challenge::is_open)
    }

    /// With the rivals' work.
    pub fn elapsed(&self) -> Cost {
        self.elapsed + self.challenge.as_ref().map_or(0.0, Challenge::spent)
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
            self.take_round(found, control);
        }
        Ok(())
    }

    /// Adds the codes of the solutions that one round finds, which may be none.
    pub fn take_round(&mut self, found: &mut Vec<i64>, control: Control) {
        let before = found.len();
        self.let_rivals_catch_up(found, control);

        let busy =
            if self.round < SHORTEST_THREADED_ROUND { self.walks.len().min(1) } else { self.walks.len() };
        let results = in_parallel(&mut self.walks[..busy], |walk| {
            let mut codes = Vec::new();
            let progress = walk.advance(self.round, &mut |values| {
                codes.extend_from_slice(&values[..self.cells]);
                codes.len() < MOST_ENTRIES
            });
            (progress, codes)
        });
        for (at, (progress, codes)) in results.into_iter().enumerate().rev() {
            match &mut self.challenge {
                Some(challenge) => challenge.sift(&codes, found),
                None => found.extend(codes),
            }
            if progress == Progress::Finished {
                self.stats.nodes += self.walks.remove(at).nodes();
            }
        }

        let is_full = found.len() - before >= MOST_ENTRIES;
        self.spent += self.round * busy as f64;
        self.elapsed += self.round;
        self.round = (self.round * if is_full { 0.8 } else { 2.0 }).clamp(SHORTEST_ROUND, LONGEST_ROUND);
        // The cost is an estimate, so this nears the end and never claims to reach it.
        let done = self.spent / self.cost.max(1.0);
        (control.progress)(if done < 0.9 { done } else { 1.0 - 0.09 / done });
    }

    fn let_rivals_catch_up(&mut self, found: &mut Vec<i64>, control: Control) {
        let Some(challenge) = &mut self.challenge else { return };
        let successors = match challenge.catch_up(self.elapsed, self.expected, found, control) {
            Verdict::GoOn => return,
            Verdict::Finished => Vec::new(),
            Verdict::Replaced(walks) => walks,
        };
        for walk in std::mem::replace(&mut self.walks, successors) {
            self.stats.nodes += walk.nodes();
        }
    }
}
