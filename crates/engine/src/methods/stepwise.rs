//! A count that goes a slice of work at a time, on one thread, as a way to count.

use crate::run::cost::SLICE;
use crate::run::units::{Subtotal, Units, Worker};
use crate::run::work::{Cost, Counter, Outsider, Progress};
use crate::run::{Control, Method, Settings, Stats, Stopped};
use loshu_model::Int;
use std::sync::Arc;

/// A count under way.
pub trait Counting: Send {
    /// Works for about `budget`.
    fn advance(&mut self, budget: Cost) -> Progress;

    /// A lower bound, until it has finished.
    fn so_far(&self) -> Int;

    /// From 0 to 1, if that can be judged.
    fn share_done(&self) -> Option<f64> {
        None
    }

    fn record(&self, stats: &mut Stats);
}

type Start = dyn Fn(&Settings) -> Box<dyn Counting> + Send + Sync;

pub struct Stepwise {
    pub method: Method,
    pub cost: Cost,
    pub merges_states: bool,
    pub start: Arc<Start>,
}

struct Run {
    counting: Box<dyn Counting>,
    estimate: Cost,
    spent: Cost,
}

impl Stepwise {
    fn run(&self, settings: &Settings) -> Run {
        Run { counting: (self.start)(settings), estimate: self.cost, spent: 0.0 }
    }
}

impl Run {
    /// Goes on until it has spent so much in all.
    fn work_until(&mut self, most: Cost, control: Control) -> Result<Progress, Stopped> {
        while self.spent < most {
            self.spent += SLICE;
            if self.counting.advance(SLICE) == Progress::Finished {
                return Ok(Progress::Finished);
            }
            let by_estimate = self.spent / (self.spent + self.estimate);
            (control.progress)(self.counting.share_done().unwrap_or(by_estimate).clamp(0.0, 1.0));
            control.check()?;
        }
        Ok(Progress::Paused)
    }
}

impl Counter for Stepwise {
    fn method(&self) -> Method {
        self.method
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn merges_states(&self) -> bool {
        self.merges_states
    }

    fn as_outsider(&self, settings: &Settings) -> Option<Box<dyn Outsider>> {
        Some(Box::new(self.run(settings)))
    }

    fn into_units(self: Box<Self>) -> Box<dyn Units> {
        self
    }
}

impl Outsider for Run {
    fn spent(&self) -> Cost {
        self.spent
    }

    fn next_cost(&self) -> Cost {
        SLICE
    }

    fn advance(
        &mut self,
        budget: Cost,
        _: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Option<Int>, Stopped> {
        if self.work_until(self.spent + budget, control)? == Progress::Paused {
            return Ok(None);
        }
        self.counting.record(stats);
        Ok(Some(self.counting.so_far()))
    }
}

impl Units for Stepwise {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self)
    }

    fn longest_key(&self) -> usize {
        0
    }
}

impl Worker for &Stepwise {
    fn extend(&mut self, _: &[Int], _: &mut dyn FnMut(&[Int])) {}

    fn count(&mut self, _: &[Int], settings: &Settings, control: Control, stats: &mut Stats) -> Subtotal {
        let mut run = self.run(settings);
        let stopped = run.work_until(Cost::INFINITY, control).is_err();
        run.counting.record(stats);
        Subtotal { count: run.counting.so_far().into(), stopped }
    }
}
