//! Search with propagation as members of the portfolio.

use super::counting::split;
use super::houses::houses;
use super::restarts::{Aim, Complete, Restarts};
use super::{Search, ValueOrder, prices};
use crate::problem::{Constraint, Linear, Problem, ValueSet};
use crate::run::cost::race::{KERNEL_SHARE, MOST_PLANNED_VARS, PRICES_DELAY, RESTARTS_DELAY, STEERED_SHARE};
use crate::run::portfolio::{Member, Quest, Racer, Team};
use crate::run::work::Walk;
use crate::run::{Feature, Method};

/// The first of them always finishes in the end.
pub fn members(quest: Quest) -> Vec<Member> {
    let mut members = vec![Member::new(0.0, move |_| straight_through(quest, false))];
    members.extend(quest.seeds().map(|seed| {
        Member::new(RESTARTS_DELAY, move |_| {
            Some(Team::new(Method::Dynamic, vec![one(quest, quest.problem, Some(seed))?]))
        })
    }));
    members.push(Member::new(RESTARTS_DELAY, move |_| {
        Team::of_one(Method::Dynamic, houses(quest.problem, &quest.settings.techniques)?, KERNEL_SHARE)
    }));
    members.splice(
        0..0,
        quest.phases.first().map(|_| {
            Member::new(0.0, move |_| {
                let mut steered = search(quest, quest.problem, false)?;
                steered.search.brancher.steer(quest.phases);
                Team::of_one(Method::Dynamic, Box::new(steered), STEERED_SHARE)
            })
        }),
    );
    members.extend(quest.goal.map(|_| Member::new(PRICES_DELAY, move |_| straight_through(quest, true))));
    members
}

/// A search of `problem` for the quest's goal: with restarts if there is a seed, or else straight through.
pub fn one(quest: Quest, problem: &Problem, seed: Option<u64>) -> Option<Box<dyn Racer>> {
    let complete = search(quest, problem, false)?;
    let Some(seed) = seed else { return Some(Box::new(complete)) };
    let walk: Box<dyn Walk> = Box::new(Restarts::new(complete.search, complete.aim, seed));
    Some(Box::new((walk, 1.0)))
}

/// With a goal, the search has one more variable, which holds the goal's value. `None` if it is to
/// be `priced`, and prices give no bound.
fn search(quest: Quest, problem: &Problem, priced: bool) -> Option<Complete> {
    let Some((form, incumbent)) = quest.goal else {
        return Some(Complete { search: Search::new(problem), aim: None });
    };
    let mut problem = problem.clone();
    let (low, high) = problem.bounds(form);
    let var = problem.add_var(ValueSet::range(low, high), None);
    problem.constraints.push(Constraint::equation(form.minus(&Linear::var(var)), 0));
    if priced {
        problem.constraints.push(prices::bound(&problem, form, var)?);
    }
    let mut search = Search::new(&problem);
    search.brancher.avoid(var);
    if let Some(Constraint::Linear { form: bound, .. }) = problem.constraints.last() {
        for &(term, factor) in form.terms.iter().chain(&bound.terms) {
            search.brancher.prefer(term, if factor > 0 { ValueOrder::High } else { ValueOrder::Low });
        }
    }
    Some(Complete { search, aim: Some(Aim { var, incumbent: incumbent.clone() }) })
}

/// It is split only if the other racers leave threads to spare.
fn straight_through(quest: Quest, priced: bool) -> Option<Team> {
    let racer = |part: &Problem| Some(Box::new(search(quest, part, priced)?) as Box<dyn Racer>);
    let racers = match quest.settings.threads {
        threads @ 4.. if !priced && quest.problem.vars.len() <= MOST_PLANNED_VARS => {
            split(quest.problem, 2 * threads.min(64)).iter().map(racer).collect::<Option<_>>()?
        }
        _ => vec![racer(quest.problem)?],
    };
    let mut team = Team::new(Method::Dynamic, racers);
    if priced {
        team.features.push(Feature::Priced);
    }
    if team.racers.len() > 1 {
        team.features.push(Feature::DividedSearch);
    }
    Some(team)
}
