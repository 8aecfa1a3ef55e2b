//! Random solutions: independent and exactly uniform, or quickly and with no such promise.
//!
//! There are four exact routes. A sweep's trellis has the solution at any rank, and `unranking` counts its
//! way to it. Rejection sampling, on a plan or not, makes trials in which every solution has the same
//! chance, and keeps those that succeed. Floats only choose the route; every random choice is among
//! whole numbers.
//!
//! The route is chosen with the default settings, so that the solutions depend on the seed alone.

mod rejection;
mod restarts;
mod rounds;
mod unranking;

pub use restarts::RandomRestarts;

use super::count::Job;
use super::project;
use crate::methods::{Draws, Lister, registry};
use crate::presolve::normal_form;
use crate::problem::Problem;
use crate::problem::repeatable::Repeatable;
use crate::run::cost::sampling::*;
use crate::run::work::{Cost, Trials};
use crate::{Control, Finder, Next, Settings, Stats, Stopped, Techniques};
use fastrand::Rng;
use loshu_model::{Choices, Int, Model};
use rejection::Rejection;
use rounds::Rounds;
use unranking::Unranking;

/// A search for all solutions is given up at this many.
const FEW_SOLUTIONS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Sweep,
    Unranking,
    RejectionOnPlan,
    Rejection,
}

/// An endless stream of independent, exactly uniform single solutions.
pub struct Sampler {
    source: Source,
    planned_list: Option<PlannedList>,
    planned_sweep: Option<PlannedSweep>,
    cost: Cost,
    settings: Settings,
    rng: Rng,
    pub stats: Stats,
}

/// Trials give way to a list of all the solutions once they have cost as much as that would.
struct PlannedList {
    draws_until: u64,
    problem: Problem,
}

/// Any other route gives way to a sweep likewise, unless that then costs more than `patience`.
struct PlannedSweep {
    draws_until: u64,
    patience: Cost,
    draws: Box<Draws>,
    problem: Problem,
}

enum Source {
    OutOfReach,
    All(Vec<Vec<Int>>),
    Unranking(Box<Unranking>),
    Trials(Rounds),
    Sweep { draws: Box<Draws>, count: Int, problem: Problem },
}

impl Sampler {
    /// Chooses the cheapest route, which takes a second or two at most.
    pub fn new(model: &Model, settings: &Settings, control: Control) -> Result<Self, Stopped> {
        let control = control.quiet();
        let model = &*project::spelt_out(model);
        let problem = normal_form(model, &Techniques::ALL, control.stop)?;
        let sampler = if problem.infeasible {
            Self::with(Source::All(Vec::new()), 0.0, settings)
        } else if let Choices::Free(_) = model.choices {
            // Only a list can tell the solutions from the ways to make their hidden choices.
            match few_solutions(model, unranking::LONGEST_LIST / model.cells.len(), control) {
                Some(all) => Self::with(Source::All(all), 0.0, settings),
                None => Self::with(Source::OutOfReach, Cost::INFINITY, settings),
            }
        } else {
            Self::cheapest(model, problem, settings, control)
        };
        // A stop cuts estimates short, and so may have changed the choice.
        control.check()?;
        Ok(sampler)
    }

    /// Prices the routes, from the quickest to price, and ends early at one that is plainly cheap.
    fn cheapest(model: &Model, problem: Problem, settings: &Settings, control: Control) -> Self {
        let usual = Settings::default();
        let by_trials = |trials: Box<dyn Trials>, cost| {
            Self::with(Source::Trials(Rounds::new(trials, settings.seed)), cost, settings)
        };
        let by_ranks =
            |ranks: Unranking, cost| Self::with(Source::Unranking(Box::new(ranks)), cost, settings);

        let rejection = Rejection::new(model);
        let mut rejection_cost = rejection.pilot(SHORT_PILOT, control);
        if rejection_cost < CHEAP_SOLUTION.max(FEW_TRIALS * rejection.trial_cost) {
            return by_trials(Box::new(rejection), rejection_cost);
        }
        if control.stopped() {
            return Self::with(Source::OutOfReach, Cost::INFINITY, settings);
        }

        let lister = Lister::with_planning(problem.clone(), PLANNING_A_LIST, &usual, control);
        let entries = lister.ln_solutions().exp_e() * model.cells.len() as f64;
        let list_cost = lister.cost() + STORING_COST * entries;
        let count_cost = Job::new(problem.clone(), &usual, control).cost();
        if list_cost < CHEAP_LIST && count_cost < CHEAP_LIST {
            return by_ranks(Unranking::listing_all(problem), list_cost);
        }

        // Trials must beat unranking. Neither is looked into where a sweep is cheap.
        let mut cost = COUNTS_A_RANK * count_cost + RANKING_A_CELL * model.cells.len() as f64;
        let draws = Draws::new(&problem, (MOST_OVERRUN * cost).max(CHEAP_SWEEP), &usual, control);
        if draws.as_ref().is_some_and(|draws| draws.cost() < CHEAP_SWEEP) {
            return by_ranks(Unranking::new(problem.clone()), cost).giving_way_to(draws, problem);
        }
        let mut best: Option<Box<dyn Trials>> = None;
        if let Some((on_plan, plan_cost)) = registry::trials(&problem, &usual, control)
            && plan_cost < cost
        {
            best = Some(on_plan);
            cost = plan_cost;
        }
        if cost > DEAR_SOLUTION {
            if let Some(all) = few_solutions(model, FEW_SOLUTIONS, control) {
                return Self::with(Source::All(all), 0.0, settings);
            }
            rejection_cost = rejection.pilot(LONG_PILOT, control);
        }
        if rejection_cost < cost {
            best = Some(Box::new(rejection));
            cost = rejection_cost;
        }

        let Some(best) = best else {
            return by_ranks(Unranking::new(problem.clone()), cost).giving_way_to(draws, problem);
        };
        let mut sampler = by_trials(best, cost);
        if entries < unranking::LONGEST_LIST as f64 / 2.0 {
            let draws_until = ((list_cost + count_cost) / cost).ceil() as u64;
            sampler.planned_list = Some(PlannedList { draws_until, problem: problem.clone() });
        }
        sampler.giving_way_to(draws, problem)
    }

    /// Once its own draws have cost as much as the sweep would, or at once if that is cheap.
    fn giving_way_to(mut self, draws: Option<Draws>, problem: Problem) -> Self {
        let Some(draws) = draws.map(Box::new) else { return self };
        let draws_until = if draws.cost() < CHEAP_SWEEP { 0 } else { (draws.cost() / self.cost) as u64 };
        let patience = (MOST_OVERRUN * draws.cost().max(CHEAP_SWEEP)).max(self.cost);
        self.cost = self.cost.min(draws.cost());
        self.planned_sweep = Some(PlannedSweep { draws_until, patience, draws, problem });
        self
    }

    /// Takes `route` whatever it costs, if it applies. Trials never end if there is no solution.
    pub fn by(route: Route, model: &Model, settings: &Settings) -> Option<Self> {
        let problem = normal_form(model, &settings.techniques, Control::NONE.stop).ok()?;
        let source = match route {
            Route::Sweep => {
                let draws = Draws::new(&problem, Cost::INFINITY, settings, Control::NONE)?;
                let sampler = Self::with(Source::OutOfReach, Cost::INFINITY, settings);
                return Some(sampler.giving_way_to(Some(draws), problem));
            }
            Route::Unranking => Source::Unranking(Box::new(Unranking::new(problem))),
            Route::RejectionOnPlan => {
                let (trials, _) = registry::trials(&problem, settings, Control::NONE)?;
                Source::Trials(Rounds::new(trials, settings.seed))
            }
            Route::Rejection => Source::Trials(Rounds::new(Box::new(Rejection::new(model)), settings.seed)),
        };
        Some(Self::with(source, 0.0, settings))
    }

    fn with(source: Source, cost: Cost, settings: &Settings) -> Self {
        // Trials use the seed itself, and ranks may follow them.
        let rng = Rng::with_seed(!settings.seed);
        Self {
            source,
            planned_list: None,
            planned_sweep: None,
            cost,
            settings: settings.clone(),
            rng,
            stats: Stats::default(),
        }
    }

    /// Roughly what the first solution costs.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// `Done` means that there is no solution. A stop changes none of the solutions that follow.
    pub fn next(&mut self, control: Control) -> Next {
        self.draw(control.quiet()).into()
    }

    fn draw(&mut self, control: Control) -> Result<Option<Vec<Int>>, Stopped> {
        self.follow_plans(control)?;
        let Self { source, settings, rng, stats, .. } = self;
        let drawn = match source {
            Source::OutOfReach => return Err(Stopped),
            Source::All(all) if all.is_empty() => None,
            Source::All(all) => Some(all[rng.u64(..all.len() as u64) as usize].clone()),
            Source::Unranking(ranks) => ranks.draw(rng, settings, control, stats)?,
            Source::Trials(rounds) => Some(rounds.draw(settings.threads, control, stats)?),
            Source::Sweep { count, .. } if count.is_zero() => None,
            Source::Sweep { draws, count, problem } => {
                let mut ahead = rng.clone();
                let values = draws.solution(unranking::below(count, &mut ahead), settings, control, stats)?;
                *rng = ahead;
                Some(problem.filling(&values))
            }
        };
        if let Some(list) = &mut self.planned_list {
            list.draws_until -= 1;
        }
        if let Some(sweep) = &mut self.planned_sweep {
            sweep.draws_until -= 1;
        }
        Ok(drawn)
    }

    /// Changes to the source that is due, if any is.
    fn follow_plans(&mut self, control: Control) -> Result<(), Stopped> {
        if let Some(due) = self.planned_sweep.as_mut().filter(|sweep| sweep.draws_until == 0) {
            let count = due.draws.count(due.patience, &self.settings, control, &mut self.stats)?;
            if let (Some(PlannedSweep { draws, problem, .. }), Some(count)) =
                (self.planned_sweep.take(), count)
            {
                self.source = Source::Sweep { draws, count, problem };
                self.planned_list = None;
            }
        }
        if let Some(due) = self.planned_list.take_if(|list| list.draws_until == 0) {
            self.source = Source::Unranking(Box::new(Unranking::listing_all(due.problem)));
            self.planned_sweep = None;
        }
        Ok(())
    }
}

/// All the solutions in order, if a short search shows that they are few. Estimates often miss that.
fn few_solutions(model: &Model, most: usize, control: Control) -> Option<Vec<Vec<Int>>> {
    let mut finder = Finder::new(model, &Settings { raw: true, ..Settings::default() });
    let mut found = control.within(SEARCH_FOR_FEW, |control| finder.find(&[], most, control));
    found.solutions.sort();
    (found.settled && found.solutions.len() < most).then_some(found.solutions)
}
