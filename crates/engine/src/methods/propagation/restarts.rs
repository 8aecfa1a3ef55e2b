//! The dynamic search as a racer: once straight through, and again and again from random starts.

use crate::methods::propagation::{Event, Search, ValueOrder};
use crate::problem::Var;
use crate::run::cost::race::*;
use crate::run::race::Racer;
use crate::run::work::{Cost, Progress, Restriction, Walk};
use crate::run::{Feature, Incumbent};
use fastrand::Rng;
use std::sync::Arc;

/// A variable to make as great as possible, and how great it has been.
#[derive(Clone)]
pub struct Aim {
    pub var: Var,
    pub incumbent: Arc<Incumbent>,
}

/// One pass over everything. With an aim it is branch and bound: it skips what cannot beat the incumbent.
pub struct Complete {
    pub search: Search,
    pub aim: Option<Aim>,
}

impl Racer for Complete {
    fn walk(&mut self) -> &mut dyn Walk {
        self
    }

    /// The nearer its end looks, the more it gets.
    fn share(&self) -> f64 {
        match self.search.share_done().unwrap_or(0.0) {
            1e-2.. => 6.0,
            1e-4.. => 3.0,
            1e-9.. => 1.0,
            _ => 0.4,
        }
    }
}

impl Walk for Complete {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        let deadline = self.search.deadline(budget);
        loop {
            if let Some(aim) = &self.aim
                && let Some(score) = aim.incumbent.score()
            {
                self.search.demand(aim.var, score + 1);
            }
            match self.search.run(deadline) {
                Event::Exhausted => return Progress::Finished,
                Event::Paused => return Progress::Paused,
                Event::Solved => {
                    let wants_more = found(self.search.solution());
                    if !wants_more || self.search.has_reached(deadline) {
                        return Progress::Paused;
                    }
                }
            }
        }
    }

    fn nodes(&self) -> u64 {
        self.search.nodes
    }

    fn feature(&self) -> Option<Feature> {
        if self.search.brancher.is_steered() { Some(Feature::Steered) } else { None }
    }
}

/// What one run looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RunKind {
    /// Any solution, or any that beats the incumbent.
    Everything,
    /// One that beats the incumbent by a stride.
    Leap,
    /// Large neighbourhood search: one that beats the incumbent and agrees with it on many variables.
    Neighbourhood,
}

/// Short random runs, of lengths in Luby's sequence. What they learn about conflicts carries over.
pub struct Restarts {
    search: Search,
    aim: Option<Aim>,
    rng: Rng,
    /// How many runs have looked for everything, which is its place in Luby's sequence.
    runs: u64,
    kind: RunKind,
    /// The count of conflicts at which this run ends.
    patience: u64,
    /// Doubles when a leap succeeds and halves when it fails, so a wide objective takes few steps.
    stride: i64,
    /// The share of variables that a neighbourhood leaves free. It tends to what can just be searched.
    freedom: f64,
    has_tried_neighbourhood: bool,
}

/// 1, 1, 2, 1, 1, 2, 4, 1, …, for `run` from 1.
fn luby(mut run: u64) -> u64 {
    while !(run + 1).is_power_of_two() {
        run -= (1 << run.ilog2()) - 1;
    }
    run.div_ceil(2)
}

impl Restarts {
    /// Of the shortest run.
    const CONFLICTS: u64 = 50;

    pub fn new(mut search: Search, aim: Option<Aim>, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        search.brancher.rng = Some(rng.fork());
        let mut restarts = Self {
            search,
            aim,
            rng,
            runs: 0,
            kind: RunKind::Everything,
            patience: 0,
            stride: 1,
            freedom: 0.3,
            has_tried_neighbourhood: false,
        };
        restarts.begin(RunKind::Everything);
        restarts
    }

    /// The incumbent's, if there is an aim and any solution has been found.
    fn best_score(&self) -> Option<i64> {
        self.aim.as_ref()?.incumbent.score()
    }

    fn begin(&mut self, kind: RunKind) {
        self.kind = kind;
        if kind == RunKind::Everything {
            self.runs += 1;
        }
        self.patience = self.search.conflicts + Self::CONFLICTS * luby(self.runs);
        self.search.brancher.value_order = self.next_value_order();

        let (Some(aim), Some(score)) = (&self.aim, self.best_score()) else {
            self.search.restart(&[]);
            return;
        };
        let mut kept: Vec<Restriction> = Vec::new();
        if kind == RunKind::Neighbourhood {
            for (var, value) in aim.incumbent.values().into_iter().enumerate().take(self.search.cell_count())
            {
                let roll = self.rng.f64();
                if roll > self.freedom {
                    kept.push((var, value, value));
                }
            }
        }
        let gain = if kind == RunKind::Leap { self.stride } else { 1 };
        self.search.restart(&kept);
        self.search.demand(aim.var, score.saturating_add(gain));
    }

    /// Half the runs are random; the others pack values from one end, which suits other puzzles.
    fn next_value_order(&mut self) -> ValueOrder {
        if self.runs == 1 {
            return ValueOrder::Random;
        }
        [ValueOrder::Random, ValueOrder::Random, ValueOrder::Low, ValueOrder::High][self.rng.usize(..4)]
    }

    /// Learns from how the run ended, and begins the next.
    fn move_on(&mut self, ending: Event) {
        match (self.kind, ending) {
            (RunKind::Leap | RunKind::Everything, Event::Solved) => {
                self.stride = self.stride.saturating_mul(2);
            }
            (RunKind::Leap, _) => self.stride /= 2,
            (RunKind::Neighbourhood, Event::Exhausted) => self.freedom = (self.freedom * 1.1).min(0.9),
            (RunKind::Neighbourhood, Event::Paused) => self.freedom /= 1.1,
            _ => {}
        }
        let next = self.next_kind();
        self.begin(next);
    }

    fn next_kind(&mut self) -> RunKind {
        if self.best_score().is_none() {
            return RunKind::Everything;
        }
        if self.stride > 1 {
            return RunKind::Leap;
        }
        // Only a run that looks for everything can prove the incumbent best.
        let roll = self.rng.u8(..4);
        if roll == 0 { RunKind::Everything } else { RunKind::Neighbourhood }
    }
}

impl Walk for Restarts {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        let deadline = self.search.deadline(budget);
        while !self.search.has_reached(deadline) {
            self.has_tried_neighbourhood |= self.kind == RunKind::Neighbourhood;
            let event = self.search.run(self.search.deadline(RESTART_STEP.min(budget)));
            let has_run_ended = match event {
                Event::Exhausted if self.kind == RunKind::Everything => return Progress::Finished,
                Event::Exhausted => true,
                Event::Paused => self.search.conflicts >= self.patience,
                Event::Solved => {
                    let wants_more = found(self.search.solution());
                    if !wants_more {
                        break;
                    }
                    // With an aim, the next run demands more.
                    self.aim.is_some()
                }
            };
            if has_run_ended {
                self.move_on(event);
            }
        }
        Progress::Paused
    }

    fn nodes(&self) -> u64 {
        self.search.nodes
    }

    fn tried(&self) -> Option<Feature> {
        if self.has_tried_neighbourhood { Some(Feature::Neighbourhood) } else { None }
    }
}

#[test]
fn run_lengths_follow_lubys_sequence() {
    assert_eq!((1..=15).map(luby).collect::<Vec<_>>(), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}
