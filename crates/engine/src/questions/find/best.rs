//! The best solution by the model's objective.

use super::collection::checked;
use super::{Finder, restricted, restrictions};
use crate::methods::registry;
use crate::presolve::{implied, normal_form_with_value, parts};
use crate::problem::{Linear, Problem, ValueSet, Var};
use crate::run::Incumbent;
use crate::run::cost::race::*;
use crate::run::race::{Judge, Quest, Race};
use crate::run::work::Cost;
use crate::{Best, Control, Found, Settings, Stats, Stopped};
use loshu_model::{Comparison, Expr, ExprId, Given, Int, Model, Rational};
use std::borrow::Cow;
use std::sync::Arc;

pub type Watcher<'a> = &'a (dyn Fn(&[Int]) + Sync);

pub enum Objective {
    /// The greater the form, the better the solution.
    Form(Problem, Linear),
    /// It may be a fraction, undefined or huge. The model is a copy that has the expression to maximise.
    Exact(Model, ExprId),
}

impl Objective {
    pub fn new(
        model: &Model,
        objective: loshu_model::Objective,
        settings: &Settings,
        control: Control,
    ) -> Result<Self, Stopped> {
        let mut model = model.clone();
        let value = match objective.goal {
            loshu_model::Goal::Maximize => objective.value,
            loshu_model::Goal::Minimize => model.exprs.add(Expr::Negate(objective.value)),
        };
        Ok(match normal_form_with_value(&model, value, &settings.techniques, control.stop)? {
            Some((problem, measure)) => {
                Self::Form(implied::stated(problem, &settings.techniques, control.stop)?, measure.form)
            }
            None => Self::Exact(model, value),
        })
    }

    pub fn optimise(&self, request: Request) -> Best {
        match self {
            Self::Form(problem, form) => by_bounds(problem, form, request),
            Self::Exact(model, value) => by_rules(*value, Request { model, ..request }),
        }
    }
}

/// What one search for the best is given, besides its objective.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub model: &'a Model,
    pub extra: &'a [Given],
    pub settings: &'a Settings,
    pub control: Control<'a>,
    pub watcher: Watcher<'a>,
}

/// Branch and bound, in a race whose members share the incumbent.
fn by_bounds(problem: &Problem, form: &Linear, request: Request) -> Best {
    let Request { model, extra, settings, control, watcher } = request;
    let mut stats = Stats::default();
    let problem = restrictions(problem, extra).map(|restrictions| restricted(problem, &restrictions));
    let Some(problem) = problem.filter(|problem| !problem.infeasible) else {
        return Best { solution: None, proved: true, stats };
    };

    let incumbent = Arc::new(Incumbent::default());
    let (_, ceiling) = problem.bounds(form);
    let needs_definitions = form.vars().any(|var| problem.vars[var].definition.is_some());
    let judge = |values: &[i64]| {
        let mut values = Cow::Borrowed(&values[..problem.vars.len()]);
        if needs_definitions {
            work_out_definitions(&problem, values.to_mut());
        }
        let score = form.value(&values);
        if Some(score) > incumbent.score()
            && let Some(filling) = checked(model, extra, &problem, &values)
        {
            incumbent.offer(score, &values);
            watcher(&filling);
        }
        incumbent.score() < Some(ceiling)
    };
    let mut race = |problem: &Problem, judge: Judge| {
        let quest = Quest { problem, goal: Some((form, &incumbent)), phases: &model.search, settings };
        let race = Race::new(registry::members(quest), judge, settings.thresholds.turn);
        race.run(settings.threads, Cost::INFINITY, control, &mut stats)
    };

    // With independent parts, the first race ends at any one solution. Then each part is made the best while
    // the others are held.
    let parts = if settings.techniques.parts { parts_apart(&problem, form) } else { Vec::new() };
    let mut proved =
        race(&problem, &|values| judge(values) && (parts.is_empty() || incumbent.score().is_none()));
    for part in &parts {
        if !proved || incumbent.score().is_none_or(|score| score == ceiling) {
            break;
        }
        let best = incumbent.values();
        let mut alone = problem.clone();
        for &var in parts.iter().filter(|other| *other != part).flatten() {
            alone.restrict(var, &ValueSet::only(best[var]));
        }
        proved = race(&alone, &judge);
    }
    Best { solution: incumbent.score().map(|_| problem.filling(&incumbent.values())), proved, stats }
}

/// A walk need not report the values of defined variables.
fn work_out_definitions(problem: &Problem, values: &mut [i64]) {
    for (var, variable) in problem.vars.iter().enumerate() {
        if let Some(definition) = &variable.definition {
            values[var] = definition.value(values);
        }
    }
}

/// The searched variables of each independent part that the form reads, if there are a few such parts.
fn parts_apart(problem: &Problem, form: &Linear) -> Vec<Vec<Var>> {
    let mut parts: Vec<Vec<Var>> = parts::split(problem, None).into_iter().map(|part| part.vars).collect();
    parts.retain(|vars| vars.iter().any(|&var| form.factor(var) != 0));
    for vars in &mut parts {
        vars.retain(|&var| problem.vars[var].definition.is_none());
    }
    if (2..=MOST_PARTS_APART).contains(&parts.len()) { parts } else { Vec::new() }
}

/// What is asked of the objective's value in one search.
enum Demand {
    Nothing,
    Defined,
    Above(Rational),
}

/// Asks again and again for a solution with the added rule "better than the best so far". After each
/// gain it tries, briefly, for twice that gain.
fn by_rules(value: ExprId, request: Request) -> Best {
    let score = |filling: &[Int]| request.model.exprs.value(value, filling);
    let mut stats = Stats::default();
    let mut ask = |demand: Demand, budget: Cost| {
        let found = find_with(demand, value, budget, request);
        stats.absorb(&found.stats);
        found
    };

    let mut first = ask(Demand::Nothing, Cost::INFINITY);
    let Some(mut best) = first.solutions.pop() else {
        return Best { solution: None, proved: first.settled, stats };
    };
    let mut leap: Option<Rational> = None;
    let proved = loop {
        if request.control.stopped() {
            break false;
        }
        let mut found = match (score(&best), &leap) {
            (None, _) => ask(Demand::Defined, Cost::INFINITY),
            (Some(record), Some(leap)) => ask(Demand::Above(record + leap), LEAP_BUDGET),
            (Some(record), None) => ask(Demand::Above(record), Cost::INFINITY),
        };
        match found.solutions.pop() {
            Some(better) => {
                leap = score(&better).zip(score(&best)).map(|(new, old)| (new - old) * Int::from(2));
                best = better;
            }
            None if leap.is_some() => leap = None,
            None => break found.settled,
        }
    };
    Best { solution: Some(best), proved, stats }
}

fn find_with(demand: Demand, value: ExprId, budget: Cost, request: Request) -> Found {
    let mut model = request.model.clone();
    model.givens.extend_from_slice(request.extra);
    match demand {
        Demand::Nothing => {}
        // Only a defined value equals itself.
        Demand::Defined => model.require(Expr::Compare(Comparison::Equal, value, value)),
        Demand::Above(bound) => {
            let bound = model.exprs.add(Expr::Constant(bound));
            model.require(Expr::Compare(Comparison::Less, bound, value));
        }
    }
    let found = Finder::new(&model, request.settings).find_within(&[], 1, budget, request.control);
    for filling in &found.solutions {
        (request.watcher)(filling);
    }
    found
}
