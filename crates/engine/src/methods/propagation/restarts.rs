//! The dynamic search as a racer: once straight through, and again and again from random starts.

use crate::methods::propagation::{Event, Search, ValueOrder};
use crate::problem::Var;
use crate::run::cost::race::*;
use crate::run::portfolio::Racer;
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
        match self.search.share_done() {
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
            if let Some(aim) = &self.aim {
                aim.incumbent.score().inspect(|score| self.search.demand(aim.var, score + 1));
            }
            match self.search.run(deadline) {
                Event::Exhausted => return Progress::Finished,
                Event::Solved if found(self.search.solution()) && self.search.deadline(0.0) < deadline => {}
                _ => return Progress::Paused,
            }
        }
    }

    fn nodes(&self) -> u64 {
        self.search.nodes
    }

    fn feature(&self) -> Option<Feature> {
        self.search.brancher.is_steered().then_some(Feature::Steered)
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

    fn incumbent(&self) -> Option<(&Aim, i64)> {
        self.aim.as_ref().and_then(|aim| Some((aim, aim.incumbent.score()?)))
    }

    fn begin(&mut self, kind: RunKind) {
        self.kind = kind;
        self.runs += u64::from(kind == RunKind::Everything);
        self.patience = self.search.conflicts + Self::CONFLICTS * luby(self.runs);
        // Most runs are random; the others pack values from one end, which suits other puzzles.
        let value_orders = [ValueOrder::Random, ValueOrder::Random, ValueOrder::Low, ValueOrder::High];
        self.search.brancher.value_order = value_orders[if self.runs == 1 { 0 } else { self.rng.usize(..4) }];
        let Some((aim, score)) = self.incumbent() else { return self.search.restart(&[]) };
        let (goal, mut kept) = (aim.var, Vec::<Restriction>::new());
        if kind == RunKind::Neighbourhood {
            let values = aim.incumbent.values();
            let cells = values.into_iter().enumerate().take(self.search.cell_count());
            kept.extend(
                cells.filter(|_| self.rng.f64() > self.freedom).map(|(var, value)| (var, value, value)),
            );
        }
        self.search.restart(&kept);
        self.search.demand(goal, score.saturating_add(if kind == RunKind::Leap { self.stride } else { 1 }));
    }

    /// Learns from how the run ended, and begins the next.
    fn move_on(&mut self, ending: Event) {
        match (self.kind, ending) {
            (RunKind::Leap | RunKind::Everything, Event::Solved) => {
                self.stride = self.stride.saturating_mul(2)
            }
            (RunKind::Leap, _) => self.stride /= 2,
            (RunKind::Neighbourhood, Event::Exhausted) => self.freedom = (self.freedom * 1.1).min(0.9),
            (RunKind::Neighbourhood, Event::Paused) => self.freedom /= 1.1,
            _ => {}
        }
        let next = match self.kind {
            _ if self.incumbent().is_none() => RunKind::Everything,
            _ if self.stride > 1 => RunKind::Leap,
            _ if self.rng.u8(..4) == 0 => RunKind::Everything,
            _ => RunKind::Neighbourhood,
        };
        self.begin(next);
    }
}

impl Walk for Restarts {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        let deadline = self.search.deadline(budget);
        while self.search.deadline(0.0) < deadline {
            self.has_tried_neighbourhood |= self.kind == RunKind::Neighbourhood;
            match self.search.run(self.search.deadline(RESTART_STEP.min(budget))) {
                Event::Exhausted if self.kind == RunKind::Everything => return Progress::Finished,
                Event::Solved if !found(self.search.solution()) => break,
                Event::Solved if self.aim.is_none() => {}
                Event::Paused if self.search.conflicts < self.patience => {}
                ending => self.move_on(ending),
            }
        }
        Progress::Paused
    }

    fn nodes(&self) -> u64 {
        self.search.nodes
    }

    fn tried(&self) -> Option<Feature> {
        self.has_tried_neighbourhood.then_some(Feature::Neighbourhood)
    }
}

#[test]
fn run_lengths_follow_lubys_sequence() {
    assert_eq!((1..=15).map(luby).collect::<Vec<_>>(), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
}
