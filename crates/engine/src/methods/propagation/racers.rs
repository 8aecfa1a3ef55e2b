//! Search with propagation as members of the race.

use super::counting::split;
use super::houses::houses;
use super::restarts::{Aim, Complete, Restarts};
use super::{Search, ValueOrder, prices};
use crate::problem::{Constraint, Linear, Problem, ValueSet};
use crate::run::cost::race::{KERNEL_SHARE, MOST_PLANNED_VARS, PRICES_DELAY, RESTARTS_DELAY, STEERED_SHARE};
use crate::run::race::{Member, Quest, Racer, Team};
use crate::run::work::Walk;
use crate::run::{Feature, Incumbent, Method};
use std::sync::Arc;

/// With fewer threads, the other racers leave none to spare for dividing the complete search.
const FEWEST_THREADS_TO_DIVIDE: usize = 4;

/// The first of them always finishes in the end.
pub fn members(quest: Quest) -> Vec<Member> {
    let mut members = Vec::new();
    if !quest.phases.is_empty() {
        members.push(Member::new(0.0, move |_| steered(quest)));
    }
    members.push(Member::new(0.0, move |_| Some(straight_through(quest))));
    for seed in quest.seeds() {
        members.push(Member::new(RESTARTS_DELAY, move |_| {
            Some(Team::new(Method::Dynamic, vec![one(quest, quest.problem, Some(seed))]))
        }));
    }
    members.push(Member::new(RESTARTS_DELAY, move |_| {
        Team::of_one(Method::Dynamic, houses(quest.problem, &quest.settings.techniques)?, KERNEL_SHARE)
    }));
    if quest.goal.is_some() {
        members.push(Member::new(PRICES_DELAY, move |_| priced(quest)));
    }
    members
}

/// A search of `problem` for the quest's goal: with restarts if there is a seed, or else straight through.
pub fn one(quest: Quest, problem: &Problem, seed: Option<u64>) -> Box<dyn Racer> {
    let complete = complete(quest, problem);
    let Some(seed) = seed else { return Box::new(complete) };
    let walk: Box<dyn Walk> = Box::new(Restarts::new(complete.search, complete.aim, seed));
    Box::new((walk, 1.0))
}

/// In the author's order of search.
fn steered(quest: Quest) -> Option<Team> {
    let mut complete = complete(quest, quest.problem);
    complete.search.brancher.steer(quest.phases);
    Team::of_one(Method::Dynamic, Box::new(complete), STEERED_SHARE)
}

fn straight_through(quest: Quest) -> Team {
    let threads = quest.settings.threads;
    if threads < FEWEST_THREADS_TO_DIVIDE || quest.problem.vars.len() > MOST_PLANNED_VARS {
        return Team::new(Method::Dynamic, vec![one(quest, quest.problem, None)]);
    }
    let parts = split(quest.problem, 2 * threads.min(64));
    let mut team = Team::new(Method::Dynamic, parts.iter().map(|part| one(quest, part, None)).collect());
    if parts.len() > 1 {
        team.features.push(Feature::DividedSearch);
    }
    team
}

/// Straight through, with one more bound on the goal. `None` if prices give none.
fn priced(quest: Quest) -> Option<Team> {
    let (form, incumbent) = quest.goal?;
    let (mut problem, aim) = with_goal(quest.problem, form, incumbent);
    problem.constraints.push(prices::bound(&problem, form, aim.var)?);
    let racer: Box<dyn Racer> = Box::new(aimed(&problem, form, aim));
    Some(Team { method: Method::Dynamic, racers: vec![racer], features: vec![Feature::Priced] })
}

fn complete(quest: Quest, problem: &Problem) -> Complete {
    let Some((form, incumbent)) = quest.goal else {
        return Complete { search: Search::new(problem), aim: None };
    };
    let (problem, aim) = with_goal(problem, form, incumbent);
    aimed(&problem, form, aim)
}

/// The problem with one more variable, which holds the goal's value.
fn with_goal(problem: &Problem, goal: &Linear, incumbent: &Arc<Incumbent>) -> (Problem, Aim) {
    let mut problem = problem.clone();
    let (low, high) = problem.bounds(goal);
    let var = problem.add_var(ValueSet::range(low, high), None);
    problem.constraints.push(Constraint::equation(goal.minus(&Linear::var(var)), 0));
    (problem, Aim { var, incumbent: Arc::clone(incumbent) })
}

/// A search that tries first the values that raise the goal. The problem's last constraint, which bounds the
/// goal's variable, has the last word on which those are.
fn aimed(problem: &Problem, goal: &Linear, aim: Aim) -> Complete {
    let mut search = Search::new(problem);
    search.brancher.avoid(aim.var);
    if let Some(Constraint::Linear { form: bound, .. }) = problem.constraints.last() {
        for &(var, factor) in goal.terms.iter().chain(&bound.terms) {
            search.brancher.prefer(var, if factor > 0 { ValueOrder::High } else { ValueOrder::Low });
        }
    }
    Complete { search, aim: Some(aim) }
}
