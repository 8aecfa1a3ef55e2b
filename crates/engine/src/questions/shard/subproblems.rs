//! Counts each unit as a problem of its own, by whichever method suits it. Any key of cells will do.

use super::Band;
use crate::presolve::presolve;
use crate::problem::{Problem, ValueSet};
use crate::questions::count::{Counted, Job};
use crate::run::units::{Subtotal, Units, Worker};
use crate::symmetry::Broken;
use crate::{Control, Settings, Stats, Techniques};
use loshu_model::{Int, Rational};

pub struct Subproblems {
    pub broken: Broken,
    pub bands: Vec<Band>,
    pub techniques: Techniques,
}

/// The solutions that have this key in the `bands`, and this number of ties if it is given.
pub fn subproblem(
    broken: &Broken,
    bands: &[Band],
    key: &[Int],
    ties: Option<i64>,
    techniques: &Techniques,
) -> Problem {
    let whole = &broken.problem;
    let mut problem = whole.clone();
    if whole.infeasible {
        return problem;
    }
    for (band, number) in bands.iter().zip(key) {
        problem.restrict(band.cell, &band.codes(whole, number));
    }
    if let (Some(share), Some(ties)) = (broken.share, ties) {
        problem.restrict(share, &ValueSet::only(ties));
    }
    presolve(&mut problem, techniques);
    problem
}

impl Subproblems {
    pub fn unit(&self, key: &[Int], ties: Option<i64>) -> Problem {
        subproblem(&self.broken, &self.bands, key, ties, &self.techniques)
    }
}

impl Units for Subproblems {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self)
    }

    fn longest_key(&self) -> usize {
        self.bands.len()
    }

    fn symmetries(&self) -> Int {
        self.broken.factor.clone()
    }

    fn has_threaded_units(&self) -> bool {
        true
    }
}

impl Worker for &Subproblems {
    fn extend(&mut self, key: &[Int], visit: &mut dyn FnMut(&[Int])) {
        let problem = self.unit(key, None);
        let band = &self.bands[key.len()];
        if !problem.infeasible {
            band.numbers(&problem, problem.domain(band.cell).clone(), visit);
        }
    }

    fn count(&mut self, key: &[Int], settings: &Settings, control: Control, stats: &mut Stats) -> Subtotal {
        // Only a plan can weigh solutions as it goes, so here each number of ties is a count of its own.
        let ties =
            self.broken.share.map_or(ValueSet::only(1), |share| self.broken.problem.domain(share).clone());
        let mut subtotal = Rational::ZERO;
        for ties in ties.values().filter(|&ties| ties > 0) {
            if control.stopped() {
                return Subtotal { count: subtotal, stopped: true };
            }
            let job = Job::new(self.unit(key, Some(ties)), settings, control);
            let Counted { count, exact } = job.run(settings, control, stats);
            subtotal += Rational::from(count * &self.broken.factor) / Rational::from(ties);
            if !exact {
                return Subtotal { count: subtotal, stopped: true };
            }
        }
        // The ledger keeps the unit from now on.
        if let Some(tables) = &settings.saved {
            tables.clear();
        }
        Subtotal { count: subtotal, stopped: false }
    }
}
