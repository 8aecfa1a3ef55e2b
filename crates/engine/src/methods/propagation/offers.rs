//! Search with propagation as a way to count, to list and to estimate.

use super::compiled;
use super::counting::{Parts, split};
use super::houses::houses;
use super::prober::{Probe, Prober};
use super::search::Search;
use crate::methods::Contest;
use crate::presolve::implied;
use crate::problem::Problem;
use crate::problem::repeatable::{Repeatable, ln_mean};
use crate::run::cost::{self, propagation::*};
use crate::run::units::Units;
use crate::run::work::{Complete, Cost, Counter, Guess, LazyWalk, Probing, Restartable, Walker};
use crate::run::{Control, Method, Settings};
use loshu_model::Int;

const FEWEST_PROBES: usize = 4;
const MOST_PROBES: usize = 2000;
const MOST_PARTS: f64 = 400.0;

/// A search, with what random dives make of its size.
struct Probed {
    problem: Problem,
    /// How many times each solution counts.
    factor: Int,
    cost: Cost,
    ln_solutions: f64,
    fewest_parts: f64,
}

/// Totals over the dives so far.
#[derive(Default)]
struct Dives {
    count: usize,
    spent: Cost,
    search_costs: Cost,
    solutions: f64,
}

impl Dives {
    fn add(&mut self, probe: Probe) {
        self.count += 1;
        self.spent += probe.spent;
        self.search_costs += probe.search_cost;
        self.solutions += probe.ln_solutions.exp_e();
    }

    fn search_cost(&self) -> Cost {
        let doubt = if self.solutions > 0.0 { PROBING_DOUBT } else { BLIND_DOUBT };
        doubt * self.search_costs / self.count as f64
    }

    /// For a search that now seems to cost `cost`. More dives are of use only while they could change the choice.
    fn are_enough(&self, cost: Cost, rival: Cost) -> bool {
        let is_decided = cost > rival || rival.is_infinite();
        let have_had_their_share = self.spent > PROBING_SHARE * cost || self.count == MOST_PROBES;
        self.spent > MOST_PROBING || (self.count >= FEWEST_PROBES && (is_decided || have_had_their_share))
    }
}

impl Probed {
    /// `visits` is another estimate of the solutions. It gives up once it is clear that `rival` costs less.
    fn new(
        mut problem: Problem,
        factor: Int,
        visits: f64,
        rival: Cost,
        settings: &Settings,
        control: Control,
    ) -> Option<Self> {
        let least_cost = if visits.is_nan() { 0.0 } else { VISIT * visits };
        let is_worth_probing = least_cost <= rival && rival > INSTANTS_TO_PROBE * settings.thresholds.instant;
        if !is_worth_probing {
            return None;
        }
        // A list needs a walker even after a stop, so that it can be resumed.
        let _ = implied::state(&mut problem, &settings.techniques, control.stop);

        let mut prober = Prober::new(&problem, 0);
        let mut dives = Dives::default();
        // Through thousands of cells that all differ, one dive can cost more than the rival's whole count.
        let patience = MOST_PROBING.max(PROBING_SHARE * rival);
        let cost = loop {
            let dive = |control: Control| dives.add(prober.probe(control.stop).unwrap_or(Probe::UNFINISHED));
            if control.work_within(patience, dive) > patience {
                return None;
            }
            let cost = least_cost.max(dives.search_cost());
            if dives.are_enough(cost, rival) || control.stopped() {
                break cost;
            }
        };
        let ln_solutions = visits.max(dives.solutions / dives.count as f64).log_e();
        Some(Self { problem, factor, cost, ln_solutions, fewest_parts: settings.thresholds.fewest_units })
    }
}

pub fn enter(contest: &mut Contest) {
    let broken = contest.broken(|chain, problem| Some(chain.reduction(problem, usize::MAX, false)));
    let visits = contest.ln_solutions.exp_e() / broken.factor.to_f64().value();
    contest.enter(Probed::new(
        broken.problem,
        broken.factor,
        visits,
        contest.rival(),
        contest.settings,
        contest.control,
    ));
}

impl Counter for Probed {
    fn method(&self) -> Method {
        Method::Dynamic
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn into_units(self: Box<Self>) -> Box<dyn Units> {
        let parts = (self.cost / cost::THREADED_UNIT).clamp(self.fewest_parts, MOST_PARTS);
        Box::new(Parts::new(&self.problem, parts as usize, self.factor))
    }
}

pub fn walker(
    problem: &Problem,
    rival: Option<&dyn Walker>,
    settings: &Settings,
    control: Control,
) -> Option<Box<dyn Walker>> {
    let visits = rival.map_or(0.0, |rival| rival.ln_solutions().exp_e());
    let rival = rival.map_or(Cost::INFINITY, Walker::cost);
    Some(Box::new(Probed::new(problem.clone(), Int::ONE, visits, rival, settings, control)?))
}

impl Walker for Probed {
    fn method(&self) -> Method {
        Method::Dynamic
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn ln_solutions(&self) -> f64 {
        self.ln_solutions
    }

    fn into_walks(self: Box<Self>, threads: usize) -> Vec<LazyWalk> {
        let parts = if threads > 1 { split(&self.problem, 16 * threads) } else { vec![self.problem] };
        parts.into_iter().map(|part| -> LazyWalk { Box::new(move || Box::new(Search::new(&part))) }).collect()
    }
}

/// Dives are averaged in growing batches, which keeps the guesses few.
pub fn probing(problem: &Problem, settings: &Settings, control: Control) -> Option<Probing> {
    let mut problem = problem.clone();
    let _ = implied::state(&mut problem, &settings.techniques, control.stop);
    Some(Box::new(move |mut rng, control| {
        let mut prober = Prober::new(&problem, rng.u64(..));
        let mut guesses = 0;
        Box::new(move || {
            let dives = 1 + guesses / cost::probing::GUESSES_A_SIZE;
            guesses += 1;
            // Each dive's logarithm, and its weight.
            let mut batch = Vec::new();
            while batch.len() < dives && (batch.is_empty() || !control.stopped()) {
                let Ok(probe) = prober.probe(control.stop) else { break };
                batch.push((probe.ln_solutions, 1.0));
            }
            Guess {
                ln_solutions: ln_mean(&batch),
                weight: batch.len() as f64,
                nodes: batch.len() as u64,
                solutions: Vec::new(),
            }
        })
    }))
}

pub fn start(problem: &Problem, settings: &Settings) -> Box<dyn Restartable> {
    houses(problem, &settings.techniques)
        .or_else(|| compiled::of_groups(problem, settings))
        .unwrap_or_else(|| Box::new(Search::new(problem)))
}

pub fn complete(problem: &Problem, settings: &Settings, control: Control) -> Option<Complete> {
    let problem = implied::stated(problem.clone(), &settings.techniques, control.stop).ok()?;
    let search = start(&problem, settings);
    Some(Complete { method: Method::Dynamic, search, features: Vec::new(), bytes_a_solution: 0 })
}
