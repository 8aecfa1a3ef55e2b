//! Visits all the solutions of a problem, each of its cases by the method that suits it.

use super::registry;
use crate::presolve::cases;
use crate::problem::Problem;
use crate::problem::repeatable::Repeatable;
use crate::run::cost::listing::MOST_PLANNING;
use crate::run::work::{Cost, LazyWalk, Progress, Walk, Walker};
use crate::run::{Control, Method, Settings};

pub struct Lister {
    cases: Vec<Box<dyn Walker>>,
}

impl Lister {
    pub fn new(problem: Problem, settings: &Settings, control: Control) -> Self {
        Self::with_planning(problem, MOST_PLANNING, settings, control)
    }

    /// It spends at most `planning` on making each case cheaper.
    pub fn with_planning(problem: Problem, planning: Cost, settings: &Settings, control: Control) -> Self {
        let mut cases = Vec::new();
        for case in cases::split(problem, &settings.techniques, control.stop) {
            let mut walker = registry::walker(&case, settings, control);
            walker.refine(planning, control);
            cases.push(walker);
        }
        Self { cases }
    }

    pub fn cost(&self) -> Cost {
        self.cases.iter().map(|case| case.cost()).sum()
    }

    pub fn ln_solutions(&self) -> f64 {
        self.cases.iter().map(|case| case.ln_solutions().exp_e()).sum::<f64>().log_e()
    }

    pub fn methods(&self) -> impl Iterator<Item = Method> + '_ {
        self.cases.iter().map(|case| case.method())
    }

    pub fn walk(self) -> Box<dyn Walk> {
        self.walks(1).swap_remove(0)
    }

    /// Exactly `parts` walks, which between them visit every solution once.
    pub fn walks(self, parts: usize) -> Vec<Box<dyn Walk>> {
        // Where the cases are many, they are shared out whole.
        let walks_a_case = if self.cases.len() < 4 * parts { parts } else { 1 };
        let walks: Vec<LazyWalk> =
            self.cases.into_iter().flat_map(|case| case.into_walks(walks_a_case)).collect();
        in_queues(walks, parts)
    }
}

/// Deals walks out to exactly so many, which each take theirs in turn.
pub fn in_queues(walks: Vec<LazyWalk>, parts: usize) -> Vec<Box<dyn Walk>> {
    let mut queues: Vec<InTurn> = (0..parts).map(|_| InTurn::default()).collect();
    // A queue is taken from its end.
    for (at, walk) in walks.into_iter().enumerate().rev() {
        queues[at % parts].waiting.push(walk);
    }
    queues.into_iter().map(|queue| -> Box<dyn Walk> { Box::new(queue) }).collect()
}

/// Several walks, one after another.
#[derive(Default)]
struct InTurn {
    current: Option<Box<dyn Walk>>,
    waiting: Vec<LazyWalk>,
    finished_nodes: u64,
}

impl Walk for InTurn {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        if self.current.is_none() {
            self.current = self.waiting.pop().map(|start| start());
        }
        if let Some(walk) = &mut self.current {
            let progress = walk.advance(budget, found);
            if progress == Progress::Finished {
                self.finished_nodes += walk.nodes();
                self.current = None;
            }
        }
        if self.current.is_none() && self.waiting.is_empty() { Progress::Finished } else { Progress::Paused }
    }

    fn nodes(&self) -> u64 {
        self.finished_nodes + self.current.as_ref().map_or(0, |walk| walk.nodes())
    }
}
