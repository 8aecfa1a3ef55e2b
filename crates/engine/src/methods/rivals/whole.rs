//! One complete search as a walker, and as a counter.

use crate::methods::registry::CompleteOffer;
use crate::methods::{Contest, propagation};
use crate::problem::Problem;
use crate::problem::repeatable::Repeatable;
use crate::run::cost::{SLICE, propagation::VISIT, rivals::*};
use crate::run::threads::locked;
use crate::run::units::{Subtotal, Units, Worker};
use crate::run::work::{Complete, Cost, Counter, LazyWalk, Outsider, Progress, Restriction, Walker, finish};
use crate::run::{Control, Feature, Method, Settings, Stats, Stopped};
use loshu_model::Int;
use std::sync::{Arc, Mutex};

const PARTS_A_THREAD: usize = 16;

fn parts_for(problem: &Problem, threads: usize) -> Vec<Vec<Restriction>> {
    propagation::parts(problem, if threads > 1 { PARTS_A_THREAD * threads } else { 1 })
}

/// Walks that between them visit every solution of `problem`, which the search was prepared for, once.
pub fn walks(complete: Complete, problem: &Problem, threads: usize) -> Vec<LazyWalk> {
    let shared = Arc::new(complete);
    let walk = |part: Vec<Restriction>| -> LazyWalk {
        let shared = Arc::clone(&shared);
        Box::new(move || {
            let mut search = Arc::unwrap_or_clone(shared).search;
            search.start_afresh(&part);
            search
        })
    };
    parts_for(problem, threads).into_iter().map(walk).collect()
}

/// It has no estimates of its own, and so gives those of the walker that it `replaces`.
pub fn walker(complete: Complete, problem: &Problem, replaces: &dyn Walker) -> Box<dyn Walker> {
    let problem = problem.clone();
    Box::new(Forced { complete, problem, cost: replaces.cost(), ln_solutions: replaces.ln_solutions() })
}

struct Forced {
    complete: Complete,
    problem: Problem,
    cost: Cost,
    ln_solutions: f64,
}

impl Walker for Forced {
    fn method(&self) -> Method {
        self.complete.method
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn ln_solutions(&self) -> f64 {
        self.ln_solutions
    }

    fn into_walks(self: Box<Self>, threads: usize) -> Vec<LazyWalk> {
        walks(self.complete, &self.problem, threads)
    }
}

/// Against a dear rival it is prepared and tried for a while, which may give the count itself.
pub fn enter(contest: &mut Contest, method: Method, offer: &CompleteOffer) {
    let Contest { settings, control, .. } = *contest;
    let is_forced = settings.method == Some(method);
    let rival = if is_forced { WORTH_A_TRIAL } else { contest.rival() };
    // A numbering is far easier to search as a row of places, for which the contest is held again.
    if rival < WORTH_A_TRIAL || (!is_forced && contest.route().is_some_and(|route| route.is_numbering)) {
        return;
    }
    let broken = contest.broken(|chain, problem| Some(chain.reduction(problem, usize::MAX, false)));
    let expected = contest.ln_solutions.exp_e() / broken.factor.to_f64().value();
    if VISIT * expected > rival {
        return;
    }
    let Some(complete) = (offer.prepare)(&broken.problem, settings, control) else { return };

    let mut tally = Tally { complete, solutions: 0, spent: 0.0, progress: Progress::Paused, nodes: 0 };
    let trial = (TRIAL_SHARE * rival).min(INSTANTS_OF_A_TRIAL * settings.thresholds.instant);
    while tally.spent < trial && tally.may_go_on(control) && !tally.is_flooded() {
        tally.take_step();
    }
    let Some(cost) = tally.cost(expected, rival).or(is_forced.then_some(rival)) else { return };
    contest.enter(Some(Tallier {
        tally: Arc::new(Mutex::new(tally)),
        problem: Arc::new(broken.problem),
        factor: broken.factor,
        method,
        cost,
        threads: settings.threads_for(cost),
    }));
}

/// A count of solutions one by one, as far as it has come.
struct Tally {
    complete: Complete,
    solutions: usize,
    spent: Cost,
    progress: Progress,
    /// Those that have been reported.
    nodes: u64,
}

impl Tally {
    fn may_go_on(&self, control: Control) -> bool {
        self.progress == Progress::Paused && !control.stopped()
    }

    fn take_step(&mut self) {
        self.progress = self.complete.search.advance(SLICE, &mut |_| {
            self.solutions += 1;
            true
        });
        self.spent += SLICE;
    }

    /// Works until it has spent so much in all.
    fn go_on(&mut self, until: Cost, control: Control) {
        while self.spent < until && self.may_go_on(control) {
            self.take_step();
            (control.progress)(self.complete.search.share_done().unwrap_or(0.0).min(1.0));
        }
    }

    /// Whether the solutions are so many that a trial has no more to show.
    fn is_flooded(&self) -> bool {
        self.solutions >= FLOOD && self.spent >= SHORTEST_TRIAL
    }

    /// Of the rest, if about so many solutions are `expected`. While they are scarce, a search may be near its
    /// end whatever it seems to have done, so it is taken to be as good as its rival. `None` if there is no saying.
    fn cost(&self, expected: f64, rival: Cost) -> Option<Cost> {
        if self.progress == Progress::Finished {
            return Some(0.0);
        }
        let share_done = self.complete.search.share_done().filter(|&share| share > 0.0);
        let by_progress = share_done.map(|share| DOUBT * self.spent / share);
        if self.is_flooded() {
            return by_progress;
        }
        let by_solutions = expected * self.spent / (self.solutions + 1) as f64;
        Some(by_solutions.max(rival).min(by_progress.unwrap_or(Cost::INFINITY)))
    }

    fn report(&mut self, stats: &mut Stats) {
        let Complete { method, search, features, .. } = &self.complete;
        stats.record(*method, search.nodes() - self.nodes);
        self.nodes = search.nodes();
        stats.features.extend(features.iter().copied().chain(search.tried()));
    }
}

/// Its copies work on one tally.
#[derive(Clone)]
struct Tallier {
    tally: Arc<Mutex<Tally>>,
    problem: Arc<Problem>,
    /// How many times each solution counts.
    factor: Int,
    method: Method,
    cost: Cost,
    threads: usize,
}

impl Counter for Tallier {
    fn method(&self) -> Method {
        self.method
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn as_outsider(&self, _: &Settings) -> Option<Box<dyn Outsider>> {
        Some(Box::new(self.clone()))
    }

    fn into_units(self: Box<Self>) -> Box<dyn Units> {
        Box::new(InParts { parts: parts_for(&self.problem, self.threads), whole: *self })
    }
}

impl Outsider for Tallier {
    fn spent(&self) -> Cost {
        locked(&self.tally).spent
    }

    fn next_cost(&self) -> Cost {
        SLICE
    }

    fn advance(
        &mut self,
        budget: Cost,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Option<Int>, Stopped> {
        let mut tally = locked(&self.tally);
        if tally.solutions.saturating_mul(tally.complete.bytes_a_solution) > settings.memory {
            return Err(Stopped);
        }
        let until = tally.spent + budget;
        tally.go_on(until, control);
        if tally.progress == Progress::Paused {
            return Ok(None);
        }
        tally.report(stats);
        Ok(Some(&self.factor * tally.solutions))
    }
}

/// A unit's key is the number of its part. The empty key stands for the tally itself, which goes on where it was.
struct InParts {
    whole: Tallier,
    parts: Vec<Vec<Restriction>>,
}

impl Units for InParts {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(PartCounter { units: self, own: None })
    }

    fn longest_key(&self) -> usize {
        usize::from(self.parts.len() > 1)
    }

    fn symmetries(&self) -> Int {
        self.whole.factor.clone()
    }
}

struct PartCounter<'a> {
    units: &'a InParts,
    /// Its copy of the search.
    own: Option<Complete>,
}

impl PartCounter<'_> {
    fn count_whole(&self, control: Control, stats: &mut Stats) -> Subtotal {
        let Tallier { tally, factor, .. } = &self.units.whole;
        let mut tally = locked(tally);
        tally.go_on(Cost::INFINITY, control);
        tally.report(stats);
        Subtotal { count: (factor * tally.solutions).into(), stopped: tally.progress == Progress::Paused }
    }

    fn count_part(&mut self, part: &[Restriction], control: Control, stats: &mut Stats) -> Subtotal {
        let Tallier { tally, factor, .. } = &self.units.whole;
        let Complete { method, search, .. } = self.own.get_or_insert_with(|| locked(tally).complete.clone());
        search.start_afresh(part);
        let nodes_before = search.nodes();
        let mut solutions = 0u64;
        let outcome = finish(search.as_mut(), control, &mut |_| solutions += 1);
        stats.record(*method, search.nodes() - nodes_before);
        stats.features.insert(Feature::DividedSearch);
        Subtotal { count: (factor * solutions).into(), stopped: outcome.is_err() }
    }
}

impl Worker for PartCounter<'_> {
    fn extend(&mut self, _: &[Int], visit: &mut dyn FnMut(&[Int])) {
        for part in 0..self.units.parts.len() {
            visit(&[part.into()]);
        }
    }

    fn count(&mut self, key: &[Int], _: &Settings, control: Control, stats: &mut Stats) -> Subtotal {
        let number = key.first().and_then(|number| usize::try_from(number).ok());
        match number.and_then(|number| self.units.parts.get(number)) {
            Some(part) => self.count_part(part, control, stats),
            None => self.count_whole(control, stats),
        }
    }
}
