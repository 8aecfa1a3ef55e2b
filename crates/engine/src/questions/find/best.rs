//! The best solution by the model's objective.

use super::collection::checked;
use super::{Finder, restricted, restrictions};
use crate::methods::registry;
use crate::presolve::{implied, normal_form_with_value, parts};
use crate::problem::{Linear, Problem, ValueSet, Var};
use crate::run::Incumbent;
use crate::run::cost::race::*;
use crate::run::portfolio::{Judge, Portfolio, Quest};
use crate::run::work::Cost;
use crate::{Best, Control, Settings, Stats, Stopped};
use loshu_model::{Comparison, Expr, ExprId, Given, Int, Model, Rational};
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

    pub fn optimise(
        &self,
        model: &Model,
        extra: &[Given],
        settings: &Settings,
        control: Control,
        watcher: Watcher,
    ) -> Best {
        match self {
            Self::Form(problem, form) => by_bounds(model, extra, problem, form, settings, control, watcher),
            Self::Exact(model, value) => by_rules(model, extra, *value, settings, control, watcher),
        }
    }
}

fn by_bounds(
    model: &Model,
    extra: &[Given],
    problem: &Problem,
    form: &Linear,
    settings: &Settings,
    control: Control,
    watcher: Watcher,
) -> Best {
    let mut stats = Stats::default();
    let problem = restrictions(problem, extra).map(|restrictions| restricted(problem, &restrictions));
    let Some(problem) = problem.filter(|problem| !problem.infeasible) else {
        return Best { solution: None, proved: true, stats };
    };
    let (incumbent, ceiling) = (Arc::new(Incumbent::default()), problem.bounds(form).1);
    let needs_definitions = form.vars().any(|var| problem.vars[var].definition.is_some());
    let judge = |values: &[i64]| {
        let mut completed;
        let mut values = &values[..problem.vars.len()];
        if needs_definitions {
            completed = values.to_vec();
            for (var, variable) in problem.vars.iter().enumerate() {
                completed[var] =
                    variable.definition.as_ref().map_or(completed[var], |each| each.value(&completed));
            }
            values = &completed;
        }
        let score = form.value(values);
        if Some(score) > incumbent.score()
            && let Some(filling) = checked(model, extra, &problem, values)
        {
            incumbent.offer(score, values);
            watcher(&filling);
        }
        incumbent.score() < Some(ceiling)
    };
    let mut race = |problem: &Problem, judge: Judge| {
        let quest = Quest { problem, goal: Some((form, &incumbent)), phases: &model.search, settings };
        Portfolio::new(registry::members(quest), judge, settings.thresholds.turn).run(
            settings.threads,
            Cost::INFINITY,
            control,
            &mut stats,
        )
    };
    let parts = if settings.techniques.parts { parts_apart(&problem, form) } else { Vec::new() };
    // From any one solution, each part is made the best while the others are held.
    let proved = race(&problem, &|values| judge(values) && (parts.is_empty() || incumbent.score().is_none()))
        && parts.iter().all(|part| {
            if incumbent.score().is_none_or(|score| score == ceiling) {
                return true;
            }
            let (mut alone, best) = (problem.clone(), incumbent.values());
            for &var in parts.iter().filter(|other| *other != part).flatten() {
                alone.restrict(var, &ValueSet::only(best[var]));
            }
            race(&alone, &judge)
        });
    Best { solution: incumbent.score().map(|_| problem.filling(&incumbent.values())), proved, stats }
}

/// The searched variables of each independent part that the form reads, if there are a few such parts.
fn parts_apart(problem: &Problem, form: &Linear) -> Vec<Vec<Var>> {
    let mut parts: Vec<Vec<Var>> = parts::split(problem, None).into_iter().map(|part| part.vars).collect();
    parts.retain(|vars| vars.iter().any(|&var| form.factor(var) != 0));
    parts.iter_mut().for_each(|vars| vars.retain(|&var| problem.vars[var].definition.is_none()));
    if (2..=MOST_PARTS_APART).contains(&parts.len()) { parts } else { Vec::new() }
}

/// Asks again and again for a solution with the added rule "better than the best so far". After each
/// gain it tries, briefly, for twice that gain.
fn by_rules(
    model: &Model,
    extra: &[Given],
    value: ExprId,
    settings: &Settings,
    control: Control,
    watcher: Watcher,
) -> Best {
    let mut stats = Stats::default();
    let mut ask = |rule: Option<(Comparison, Option<Rational>)>, budget: Cost| {
        let mut model = model.clone();
        model.givens.extend_from_slice(extra);
        if let Some((comparison, bound)) = rule {
            let bound = bound.map_or(value, |bound| model.exprs.add(Expr::Constant(bound)));
            model.require(Expr::Compare(comparison, bound, value));
        }
        let mut found = Finder::new(&model, settings).find_within(&[], 1, budget, control);
        stats.absorb(&found.stats);
        found.solutions.iter().for_each(|filling| watcher(filling));
        (found.solutions.pop(), found.settled)
    };
    let score = |solution: &Option<Vec<Int>>| model.exprs.value(value, solution.as_ref()?);
    let (mut best, mut proved) = ask(None, Cost::INFINITY);
    let mut stride: Option<Rational> = None;
    while best.is_some() {
        proved = false;
        if control.stopped() {
            break;
        }
        let (better, settled) = match (score(&best), &stride) {
            // Only a defined value equals itself.
            (None, _) => ask(Some((Comparison::Equal, None)), Cost::INFINITY),
            (Some(old), Some(stride)) => ask(Some((Comparison::Less, Some(old + stride))), LEAP_BUDGET),
            (old, None) => ask(Some((Comparison::Less, old)), Cost::INFINITY),
        };
        if better.is_some() {
            stride = score(&better).zip(score(&best)).map(|(new, old)| (new - old) * Int::from(2));
            best = better;
        } else if stride.take().is_none() {
            proved = settled;
            break;
        }
    }
    Best { solution: best, proved, stats }
}
