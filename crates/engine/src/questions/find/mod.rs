//! Finding one solution, two, or the best.
//!
//! Most puzzles fall to a short start with a search that is prepared once. The rest go to a race of searches.

mod best;
mod collection;
mod counter;
mod turns;

use super::list::Solutions;
use crate::methods::registry;
use crate::presolve::{implied, normal_form, presolve_until};
use crate::problem::{Problem, ValueSet};
use crate::run::cost::race::{MOST_PLANNED_VARS, START, TURN};
use crate::run::race::{Quest, Race};
use crate::run::threads::locked;
use crate::run::work::{Cost, Progress, Restartable, Restriction};
use crate::shapes::views::View;
use crate::{Best, Control, Feature, Found, Method, Next, Settings, Stats, Stopped};
use collection::Collection;
use loshu_model::{Choices, Given, Model};
use std::sync::{Arc, Mutex};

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
        let problem = normal_form(model, &settings.techniques, control.stop)?;
        let problem = implied::stated(problem, &settings.techniques, control.stop)?;
        // The author's order of search goes first, and only the race follows it.
        let starter = if model.search.is_empty() { registry::start(&problem, settings) } else { None };
        Ok(Self { starter, problem: Arc::new(problem) })
    }
}

/// What the givens say of the variables; `None` if one of them cannot hold.
fn restrictions(problem: &Problem, givens: &[Given]) -> Option<Vec<Restriction>> {
    if problem.infeasible {
        return None;
    }
    let restriction =
        |given: &Given| problem.encode(given.cell, &given.value).map(|code| (given.cell.index(), code, code));
    givens.iter().map(restriction).collect()
}

fn restricted(problem: &Problem, restrictions: &[Restriction]) -> Problem {
    let mut problem = problem.clone();
    for &(var, low, high) in restrictions {
        problem.restrict(var, &ValueSet::range(low, high));
    }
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
        if !self.model.turns.is_empty() {
            let Self { model, settings, .. } = self;
            return turns::optimise(
                objective.goal,
                best::Request { model, extra, settings, control, watcher: better },
            );
        }
        if self.objective.is_none() {
            self.objective =
                best::Objective::new(&self.model, objective, &self.settings, control).ok().map(Arc::new);
        }
        match &self.objective {
            Some(objective) => objective.optimise(best::Request {
                model: &self.model,
                extra,
                settings: &self.settings,
                control,
                watcher: better,
            }),
            None => Best { solution: None, proved: false, stats: Stats::default() },
        }
    }

    /// A search would meet one solution again for each way to make the hidden choices.
    fn find_projections(&self, extra: &[Given], wanted: usize, control: Control) -> Found {
        let model = Model { givens: [&self.model.givens, extra].concat(), ..Model::clone(&self.model) };
        if wanted == 2 && (model.up_to.is_none() || self.settings.raw) {
            return super::project::find_two(&model, &self.settings, control);
        }
        let mut list = Solutions::new(&model, &self.settings, false);
        let mut solutions = Vec::new();
        let settled = loop {
            if solutions.len() == wanted {
                break true;
            }
            match list.next(control) {
                Next::Solution(filling) => solutions.push(filling),
                Next::Done => break true,
                Next::Stopped => break false,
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

        let mut collection = Collection::new(model, extra, problem, settings, wanted, control);
        let mut settled = false;
        if let Some(starter) = starter {
            starter.start_afresh(&restrictions);
            settled = start(starter.as_mut(), &mut collection, settings, control, &mut stats)
                && !collection.has_missed;
        }
        if settled || control.stopped() {
            return Found { solutions: collection.solutions, settled, stats };
        }

        let mut problem = restricted(problem, &restrictions);
        if !extra.is_empty() {
            presolve_until(&mut problem, &settings.techniques, control.stop);
        }
        let collection = Mutex::new(collection);
        let settled = race(&problem, &collection, budget, settings, control, &mut stats)
            && !locked(&collection).has_missed;
        let solutions = std::mem::take(&mut locked(&collection).solutions);
        Found { solutions, settled, stats }
    }
}

/// The short search that comes first. Says whether it has settled the question.
fn start(
    starter: &mut dyn Restartable,
    collection: &mut Collection,
    settings: &Settings,
    control: Control,
    stats: &mut Stats,
) -> bool {
    let nodes_before = starter.nodes();
    let mut spent = 0.0;
    let settled = loop {
        let progress = starter.advance(settings.thresholds.turn, &mut |values| collection.offer(values));
        if progress == Progress::Finished || !collection.wants_more() {
            break true;
        }
        spent += TURN;
        if spent >= START || control.stopped() {
            break false;
        }
    };
    stats.record(Method::Dynamic, starter.nodes() - nodes_before);
    if !collection.solutions.is_empty() {
        stats.features.extend(starter.feature());
    }
    settled
}

/// Races every method on the problem and on each of its views. Says whether that has settled the question.
fn race(
    problem: &Problem,
    collection: &Mutex<Collection>,
    budget: Cost,
    settings: &Settings,
    control: Control,
    stats: &mut Stats,
) -> bool {
    let model = locked(collection).model;
    let views = View::all(model, problem, settings, control);
    if problem.infeasible || views.iter().any(|view| view.problem.infeasible) {
        return true;
    }

    let mut members = Vec::new();
    for view in &views {
        for member in registry::members(Quest { problem: &view.problem, goal: None, phases: &[], settings }) {
            members.push(member.translated(Arc::new(move |values| view.original(problem, values))));
        }
    }
    members.extend(registry::members(Quest { problem, goal: None, phases: &model.search, settings }));
    if settings.method.is_none() && problem.open_vars().count() <= MOST_PLANNED_VARS {
        members.extend(counter::members(collection, settings));
    }

    let judge = |values: &[i64]| locked(collection).offer(values);
    let race = Race::new(members, &judge, settings.thresholds.turn);
    let settled = race.run(settings.threads, budget, control, stats);
    if locked(collection).is_counted {
        stats.features.insert(Feature::CountingRacer);
    }
    settled
}
