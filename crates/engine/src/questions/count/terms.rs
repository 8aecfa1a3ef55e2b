//! A count as a weighted sum of other counts, each of which is prepared when its turn comes.

use super::{Counted, Job};
use crate::problem::Problem;
use crate::run::units::{Subtotal, Units, Worker};
use crate::run::work::{Cost, Counter};
use crate::{Control, Method, Settings, Stats};
use loshu_model::{Int, Rational};

#[derive(Clone)]
pub struct Term {
    pub problem: Problem,
    pub weight: Rational,
}

pub struct Terms {
    pub how_many: usize,
    /// Makes the term with this number.
    pub term: Box<dyn Fn(usize) -> Term + Send + Sync>,
    /// What most of the work is expected to go to, and the cost of it all.
    pub method: Method,
    pub cost: Cost,
}

impl Counter for Terms {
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

/// A unit's key is the number of its term.
impl Units for Terms {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self)
    }

    fn longest_key(&self) -> usize {
        1
    }

    fn has_threaded_units(&self) -> bool {
        true
    }
}

impl Worker for &Terms {
    fn extend(&mut self, _: &[Int], visit: &mut dyn FnMut(&[Int])) {
        for term in 0..self.how_many {
            visit(&[term.into()]);
        }
    }

    fn count(&mut self, key: &[Int], settings: &Settings, control: Control, stats: &mut Stats) -> Subtotal {
        // The empty key stands for all the terms.
        let keyed = key.first().and_then(|term| usize::try_from(term).ok());
        let numbers = keyed.map_or(0..self.how_many, |term| term..term + 1);

        let mut total = Rational::ZERO;
        for (number, stretch) in numbers.clone().zip(control.stretches(&vec![1.0; numbers.len()])) {
            let control = Control { progress: &stretch, ..control };
            let Term { problem, weight } = (self.term)(number);
            // Other shards know nothing of these counts. A residue that is to be divided needs a greater modulus.
            let modulus = settings.modulus.as_ref().map(|modulus| modulus * weight.denominator());
            let settings = &Settings { exchange: None, modulus, ..settings.clone() };
            let Counted { count, exact } = Job::new(problem, settings, control).run(settings, control, stats);
            if !exact {
                return Subtotal { stopped: true, ..Subtotal::default() };
            }
            total += weight * Rational::from(count);
        }
        Subtotal { count: total, stopped: false }
    }
}
