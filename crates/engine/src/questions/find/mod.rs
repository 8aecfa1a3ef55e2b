//! Finding one solution, two, or the best.
//!
//! Most puzzles fall to a short start with a search that is prepared once. The rest go to a portfolio of searches.

mod best;
mod collection;
mod counter;
mod views;

use super::list::Solutions;
use crate::methods::registry;
use crate::presolve::{implied, normal_form, presolve_until};
use crate::problem::{Problem, ValueSet};
use crate::run::cost::race::{MOST_PLANNED_VARS, START, TURN};
use crate::run::portfolio::{Portfolio, Quest};
use crate::run::threads::locked;
use crate::run::work::{Cost, Progress, Restartable, Restriction};
use crate::{Best, Control, Feature, Found, Method, Next, Settings, Stats, Stopped};
use collection::Collection;
use loshu_model::{Choices, Given, Model};
use std::sync::{Arc, Mutex};
use views::View;

/// Answers many questions about one model, each with its own extra givens.
#[derive(Clone)]
pub struct Finder {
    model: Arc<Model>,
    settings: Settings,
    /// These are made when first needed, so that making them can be stopped.
    prepared: Option<Prepared>,
    objective: Option<Arc<best::Objective>>,
}

#[derive(Clone)]
struct Prepared {
    problem: Arc<Problem>,
    starter: Option<Box<dyn Restartable>>,
}

impl Prepared {
    fn new(model: &Model, settings: &Settings, control: Control) -> Result<Self, Stopped> {
        let problem = implied::stated(
            normal_form(model, &settings.techniques, control.stop)?,
            &settings.techniques,
            control.stop,
        )?;
        // The author's order of search goes first, and only the portfolio follows it.
        let starter = model.search.is_empty().then(|| registry::start(&problem, settings)).flatten();
        Ok(Self { starter, problem: Arc::new(problem) })
    }
}

/// What the givens say of the variables; `None` if one of them cannot hold.
fn restrictions(problem: &Problem, givens: &[Given]) -> Option<Vec<Restriction>> {
    let restriction =
        |given: &Given| problem.encode(given.cell, &given.value).map(|code| (given.cell.index(), code, code));
    givens.iter().map(restriction).collect::<Option<_>>().filter(|_| !problem.infeasible)
}

fn restricted(problem: &Problem, restrictions: &[Restriction]) -> Problem {
    let mut problem = problem.clone();
    restrictions.iter().for_each(|&(var, low, high)| problem.restrict(var, &ValueSet::range(low, high)));
    problem
}

impl Finder {
    pub fn new(model: &Model, settings: &Settings) -> Self {
        Self { model: Arc::new(model.clone()), settings: settings.clone(), prepared: None, objective: None }
    }

    /// Up to `wanted` solutions that have the `extra` givens too.
    pub fn find(&mut self, extra: &[Given], wanted: usize, control: Control) -> Found {
        self.find_within(extra, wanted, Cost::INFINITY, control)
    }

    /// The best solution by the model's objective; any solution if it has none.
    pub fn best(&mut self, extra: &[Given], control: Control) -> Best {
        self.improve(extra, control, &|_| {})
    }

    /// Like [`best`](Self::best), but shows `better` each record on the way, from any thread and so
    /// perhaps out of order.
    pub fn improve(&mut self, extra: &[Given], control: Control, better: best::Watcher) -> Best {
        let Some(objective) = self.model.objective else {
            let Found { mut solutions, settled, stats } = self.find(extra, 1, control);
            return Best { solution: solutions.pop(), proved: settled, stats };
        };
        let prepare =
            || best::Objective::new(&self.model, objective, &self.settings, control).ok().map(Arc::new);
        self.objective = self.objective.take().or_else(prepare);
        match &self.objective {
            Some(objective) => objective.optimise(&self.model, extra, &self.settings, control, better),
            None => Best { solution: None, proved: false, stats: Stats::default() },
        }
    }

    /// A search would meet one solution again for each way to make the hidden choices.
    fn find_projections(&self, extra: &[Given], wanted: usize, control: Control) -> Found {
        let model = Model { givens: [&self.model.givens, extra].concat(), ..Model::clone(&self.model) };
        let (mut list, mut solutions) = (Solutions::new(&model, &self.settings, false), Vec::new());
        let settled = loop {
            match if solutions.len() < wanted { list.next(control) } else { Next::Done } {
                Next::Solution(filling) => solutions.push(filling),
                end => break end == Next::Done,
            }
        };
        Found { solutions, settled, stats: list.stats() }
    }

    fn find_within(&mut self, extra: &[Given], wanted: usize, budget: Cost, control: Control) -> Found {
        if wanted > 1 && matches!(self.model.choices, Choices::Free(_)) {
            return self.find_projections(extra, wanted, control);
        }
        let Self { model, settings, prepared, .. } = self;
        if prepared.is_none() {
            *prepared = Prepared::new(model, settings, control).ok();
        }
        let Some(Prepared { problem, starter }) = prepared else {
            return Found { solutions: Vec::new(), settled: false, stats: Stats::default() };
        };
        let mut stats = Stats::default();
        let Some(restrictions) = restrictions(problem, extra).filter(|_| wanted > 0) else {
            return Found { solutions: Vec::new(), settled: true, stats };
        };
        let (seen, solutions) = Default::default();
        let mut collection = Collection {
            model,
            extra,
            problem,
            raw: settings.raw,
            wanted,
            is_counted: false,
            seen,
            solutions,
        };
        let mut settled = false;
        if let Some(starter) = starter {
            starter.start_afresh(&restrictions);
            let (nodes, mut spent) = (starter.nodes(), 0.0);
            while !settled && spent < START && (spent == 0.0 || !control.stopped()) {
                let progress =
                    starter.advance(settings.thresholds.turn, &mut |values| collection.offer(values));
                settled = progress == Progress::Finished || !collection.wants_more();
                spent += TURN;
            }
            stats.record(Method::Dynamic, starter.nodes() - nodes);
            stats.features.extend(starter.feature().filter(|_| !collection.solutions.is_empty()));
        }
        if !settled && !control.stopped() {
            let mut problem = restricted(problem, &restrictions);
            if !extra.is_empty() {
                presolve_until(&mut problem, &settings.techniques, control.stop);
            }
            let shared = Mutex::new(collection);
            let judge = |values: &[i64]| locked(&shared).offer(values);
            let views = View::all(model, &problem, settings, control);
            let problem = &problem;
            let mut members = Vec::new();
            for view in views.iter().filter(|view| !view.problem.infeasible) {
                let seen =
                    registry::members(Quest { problem: &view.problem, goal: None, phases: &[], settings });
                members.extend(
                    seen.into_iter()
                        .map(|it| it.translated(Arc::new(move |values| view.original(problem, values)))),
                );
            }
            members.extend(registry::members(Quest { problem, goal: None, phases: &model.search, settings }));
            if settings.method.is_none() && problem.open_vars().count() <= MOST_PLANNED_VARS {
                members.extend(counter::members(&shared, settings));
            }
            let portfolio = Portfolio::new(members, &judge, settings.thresholds.turn);
            settled = problem.infeasible
                || views.iter().any(|view| view.problem.infeasible)
                || portfolio.run(settings.threads, budget, control, &mut stats);
            if locked(&shared).is_counted {
                stats.features.insert(Feature::CountingRacer);
            }
            return Found { solutions: std::mem::take(&mut locked(&shared).solutions), settled, stats };
        }
        Found { solutions: collection.solutions, settled, stats }
    }
}
