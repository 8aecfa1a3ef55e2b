//! Dividing a search into parts, and counting them.

use super::branching::middle;
use super::network::{Network, PATIENCE};
use super::search::{Event, Search};
use super::store::Outcome;
use crate::problem::{Problem, ValueSet, Var};
use crate::run::cost::{SLICE, propagation::MOST_DIVIDING};
use crate::run::units::{Subtotal, Units, Worker};
use crate::run::work::{Restartable, Restriction};
use crate::run::{Control, Method, Settings, Stats};
use loshu_model::Int;
use std::collections::VecDeque;

/// A part of a search.
type Part = Vec<Restriction>;

/// Halves one domain after another, breadth first, and drops the halves that propagation refutes.
fn divide(search: &mut Search, wanted: usize) -> Vec<Part> {
    let deadline = search.deadline(MOST_DIVIDING);
    let mut divisible = VecDeque::from([Part::new()]);
    let mut indivisible = Vec::new();
    while divisible.len() + indivisible.len() < wanted && search.store().work < deadline {
        let Some(part) = divisible.pop_front() else { break };
        let outcome = narrow_to(&mut search.network, &part);
        if outcome.is_err() {
            continue;
        }
        let Some(var) = var_to_halve(search) else {
            indivisible.push(part);
            continue;
        };
        let (low, high) = search.store().bounds(var);
        let middle = middle(search.store(), var);
        for half in [(var, low, middle), (var, middle + 1, high)] {
            divisible.push_back([&part[..], &[half]].concat());
        }
    }
    divisible.into_iter().chain(indivisible).collect()
}

/// Starts again from the top, within `part`, and propagates for a while.
fn narrow_to(network: &mut Network, part: &[Restriction]) -> Outcome {
    network.reset_within(part)?;
    network.propagate(network.store.work + PATIENCE)?;
    Ok(())
}

/// The variable that the search would branch on.
fn var_to_halve(search: &mut Search) -> Option<Var> {
    let constrained = search.brancher.constrained_var(&mut search.network, 0);
    if constrained.is_some() || !search.fixes_all {
        return constrained;
    }
    search.network.searched.iter().copied().find(|&var| search.store().size(var) > 1)
}

/// About so many parts of `problem`, always the same ones. Each solution is in exactly one.
pub fn parts(problem: &Problem, wanted: usize) -> Vec<Part> {
    if wanted <= 1 {
        return vec![Part::new()];
    }
    divide(&mut Search::new(problem), wanted)
}

/// The same parts, each as a problem.
pub fn split(problem: &Problem, wanted: usize) -> Vec<Problem> {
    let restricted = |part: Part| {
        let mut problem = problem.clone();
        for (var, low, high) in part {
            problem.restrict(var, &ValueSet::range(low, high));
        }
        problem
    };
    parts(problem, wanted).into_iter().map(restricted).collect()
}

/// A unit's key is the number of its part.
pub struct Parts {
    search: Search,
    parts: Vec<Part>,
    factor: Int,
}

impl Parts {
    /// Each solution counts `factor` times.
    pub fn new(problem: &Problem, parts: usize, factor: Int) -> Self {
        let mut search = Search::new(problem);
        search.fixes_all = false;
        let parts = divide(&mut search, parts);
        Self { search, parts, factor }
    }
}

impl Units for Parts {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(PartCounter { units: self, search: self.search.clone() })
    }

    fn longest_key(&self) -> usize {
        1
    }

    fn symmetries(&self) -> Int {
        self.factor.clone()
    }
}

struct PartCounter<'a> {
    units: &'a Parts,
    search: Search,
}

impl Worker for PartCounter<'_> {
    fn extend(&mut self, _: &[Int], visit: &mut dyn FnMut(&[Int])) {
        for part in 0..self.units.parts.len() {
            visit(&[part.into()]);
        }
    }

    fn count(&mut self, key: &[Int], _: &Settings, control: Control, stats: &mut Stats) -> Subtotal {
        let Self { units, search } = self;
        // The empty key stands for the whole search.
        let number = key.first().and_then(|number| usize::try_from(number).ok());
        let part = number.and_then(|number| units.parts.get(number));
        search.start_afresh(part.map_or(&[], Vec::as_slice));

        let mut count = Int::ZERO;
        let mut deadline = search.deadline(SLICE);
        let stopped = loop {
            match search.run(deadline) {
                Event::Exhausted => break false,
                Event::Solved => {
                    // Any choice from the domains that are left is a solution.
                    let sizes = search.network.searched.iter().map(|&var| search.store().size(var));
                    count += sizes.filter(|&size| size > 1).fold(Int::ONE, |all, size| all * size);
                }
                Event::Paused if control.stopped() => break true,
                Event::Paused => deadline = search.deadline(SLICE),
            }
        };
        stats.record(Method::Dynamic, std::mem::take(&mut search.nodes));
        Subtotal { count: (count * &units.factor).into(), stopped }
    }
}
