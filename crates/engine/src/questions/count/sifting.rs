//! A stray rule by sifting: where the other rules have few solutions, those are listed and the rule is checked on each.

use super::{Counted, Job};
use crate::presolve::normal_form;
use crate::questions::{Next, Solutions};
use crate::run::cost::jobs::{MOST_COUNTING_TO_SIFT, SIFTING_A_CELL};
use crate::run::units::{Subtotal, Units, Worker};
use crate::run::work::{Cost, Counter};
use crate::shapes::strays::Stray;
use crate::{Control, Method, Settings, Stats};
use loshu_model::{ExprId, Int, Model};

pub struct Sieve {
    /// The model without the rules that are `checked`.
    rest: Model,
    checked: Vec<ExprId>,
    method: Method,
    cost: Cost,
}

/// `None` unless the rest is counted at once, and for less than `rival`.
pub fn sieve(
    model: &Model,
    strays: &[&Stray],
    rival: Cost,
    settings: &Settings,
    control: Control,
) -> Option<Sieve> {
    // A helper might follow from the others only through a stray rule.
    if model.helpers > 0 {
        return None;
    }
    let mut rest = Model { up_to: None, ..model.clone() };
    let checked = strays.iter().rev().map(|stray| rest.rules.remove(stray.rule).condition).collect();

    let settings = &alone(settings);
    let job = Job::new(normal_form(&rest, &settings.techniques, control.stop).ok()?, settings, control);
    let counting = job.cost();
    let method = job.dearest_method()?;
    if counting > MOST_COUNTING_TO_SIFT.min(rival) {
        return None;
    }
    let Counted { count, exact } =
        control.within(MOST_COUNTING_TO_SIFT, |control| job.run(settings, control, &mut Stats::default()));
    if !exact {
        return None;
    }
    let cost = counting + SIFTING_A_CELL * rest.cells.len() as f64 * count.to_f64().value();
    Some(Sieve { rest, checked, method, cost })
}

/// For an exact count or a list that no file and no other shard knows of.
fn alone(settings: &Settings) -> Settings {
    Settings { modulus: None, saved: None, exchange: None, ..settings.clone() }
}

impl Counter for Sieve {
    fn method(&self) -> Method {
        self.method
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn into_units(self: Box<Self>) -> Box<dyn Units> {
        self
    }
}

impl Units for Sieve {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self)
    }

    fn longest_key(&self) -> usize {
        0
    }
}

impl Worker for &Sieve {
    fn extend(&mut self, _: &[Int], _: &mut dyn FnMut(&[Int])) {}

    fn count(&mut self, _: &[Int], settings: &Settings, control: Control, stats: &mut Stats) -> Subtotal {
        let mut solutions = Solutions::new(&self.rest, &alone(settings), false);
        let mut kept = 0u64;
        let stopped = loop {
            match solutions.next(control.quiet()) {
                Next::Solution(filling) => {
                    if self.checked.iter().all(|&rule| self.rest.exprs.holds(rule, &filling)) {
                        kept += 1;
                    }
                }
                Next::Done => break false,
                Next::Stopped => break true,
            }
        };
        stats.absorb(&solutions.stats());
        Subtotal { count: Int::from(kept).into(), stopped }
    }
}
