//! Search with propagation as a way to count, to list and to estimate.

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
use crate::run::work::{Cost, Counter, Guess, LazyWalk, Probing, Restartable, Walker};
use crate::run::{Control, Method, Settings};
use loshu_model::Int;

const PROBES: std::ops::Range<usize> = 4..2000;
const MOST_PARTS: f64 = 400.0;

struct Probed {
    problem: Problem,
    factor: Int,
    cost: Cost,
    ln_solutions: f64,
    fewest_parts: f64,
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
        let floor = if visits.is_nan() { 0.0 } else { VISIT * visits };
        (floor <= rival && rival > INSTANTS_TO_PROBE * settings.thresholds.instant).then_some(())?;
        // A list needs a walker even after a stop, so that it can be resumed.
        let _ = implied::state(&mut problem, &settings.techniques, control.stop);
        let mut prober = Prober::new(&problem, 0);
        let (mut spent, mut costs, mut solutions, mut probes) = (0.0, 0.0, 0.0, 0);
        loop {
            let probe = prober.probe(control.stop).unwrap_or(Probe::UNFINISHED);
            (spent, costs, probes) = (spent + probe.spent, costs + probe.search_cost, probes + 1);
            solutions += probe.ln_solutions.exp_e();
            let doubt = if solutions > 0.0 { PROBING_DOUBT } else { BLIND_DOUBT };
            let cost = floor.max(doubt * costs / probes as f64);
            let enough =
                cost > rival || rival.is_infinite() || spent > PROBING_SHARE * cost || probes == PROBES.end;
            if (enough && probes >= PROBES.start) || spent > MOST_PROBING || control.stopped() {
                let (ln_solutions, fewest_parts) =
                    (visits.max(solutions / probes as f64).log_e(), settings.thresholds.fewest_units);
                return Some(Self { problem, factor, cost, ln_solutions, fewest_parts });
            }
        }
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
    let (visits, rival) =
        rival.map_or((0.0, Cost::INFINITY), |rival| (rival.ln_solutions().exp_e(), rival.cost()));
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
        let (mut prober, mut guesses) = (Prober::new(&problem, rng.u64(..)), 0..);
        Box::new(move || {
            let dives = 0..=guesses.next().unwrap_or(0) / cost::probing::GUESSES_A_SIZE;
            let dives = dives.take_while(|&dive| dive == 0 || !control.stopped());
            let probes = dives.map_while(|_| prober.probe(control.stop).ok());
            let batch: Vec<_> = probes.map(|probe| (probe.ln_solutions, 1.0)).collect();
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
    houses(problem, &settings.techniques).unwrap_or_else(|| Box::new(Search::new(problem)))
}
