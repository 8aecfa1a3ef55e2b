//! Every method, with what it offers to each kind of question.

use super::contest::{Contest, Round};
use super::{clauses, join, lines, local, parts, planned, propagation, rivals, sparse, sweep};
use crate::problem::Problem;
use crate::run::cost::{race::HEAD_START, rivals::*};
use crate::run::key::{Advice, Key};
use crate::run::race::{Member, Quest};
use crate::run::units::Units;
use crate::run::work::{Complete, Cost, Probing, Restartable, Trials, Walker};
use crate::run::{Control, Method, Settings};
use crate::symmetry::Broken;

type WalkOffer = fn(&Problem, Option<&dyn Walker>, &Settings, Control) -> Option<Box<dyn Walker>>;
type KeyedOffer = fn(&Broken, &Key, &Advice, &Settings) -> Option<Box<dyn Units>>;
type TrialsOffer = fn(&Problem, &Settings, Control) -> Option<(Box<dyn Trials>, Cost)>;
type ProbeOffer = fn(&Problem, &Settings, Control) -> Option<Probing>;
type StartOffer = fn(&Problem, &Settings) -> Box<dyn Restartable>;

/// A way to enter a contest.
pub(super) struct CountOffer {
    pub round: Round,
    pub enter: fn(&mut Contest),
}

/// A way to search a whole problem, as many times as it is asked.
pub(super) struct CompleteOffer {
    /// `None` if it does not apply, or was stopped.
    pub prepare: fn(&Problem, &Settings, Control) -> Option<Complete>,
    /// Among rivals, when it joins and its part of the work.
    pub delay: Cost,
    pub share: f64,
}

const ON_DOMAINS: CompleteOffer = CompleteOffer { prepare: propagation::complete, delay: 0.0, share: 1.0 };
const ON_DIAGRAMS: CompleteOffer =
    CompleteOffer { prepare: propagation::compiled::complete, delay: DIAGRAMS_DELAY, share: DIAGRAMS_SHARE };
const ON_CLAUSES: CompleteOffer =
    CompleteOffer { prepare: clauses::complete, delay: CLAUSES_DELAY, share: CLAUSES_SHARE };

/// What one method offers.
pub(super) struct Offers {
    pub method: Method,
    /// Enters counters in a contest, each in its round.
    pub count: &'static [CountOffer],
    /// Its speed comes from subproblems that it meets again, so that cutting it into cases wastes work.
    pub shares_subproblems: bool,
    /// Visits every solution. It is shown the best walker so far, and may decline.
    pub walk: Option<WalkOffer>,
    /// Counts the units of a stored key.
    pub keyed: Option<KeyedOffer>,
    /// Guesses at the number of solutions.
    pub probe: Option<ProbeOffer>,
    /// Draws uniform solutions, each at the stated cost.
    pub trials: Option<TrialsOffer>,
    /// Its members of the race that looks for one solution, or the best.
    pub race: Option<for<'a> fn(Quest<'a>) -> Vec<Member<'a>>>,
    /// The short search that comes before the race.
    pub start: Option<StartOffer>,
    /// Its search as one of the rivals that list, and say whether a cell can take a value.
    pub complete: Option<CompleteOffer>,
}

const NOTHING: Offers = Offers {
    method: Method::Dynamic,
    count: &[],
    shares_subproblems: false,
    walk: None,
    keyed: None,
    probe: None,
    trials: None,
    race: None,
    start: None,
    complete: None,
};

const REGISTRY: [Offers; Method::ALL.len()] = [
    Offers {
        method: Method::Lines,
        count: &[CountOffer { round: Round::Structure, enter: lines::enter }],
        keyed: Some(lines::keyed),
        ..NOTHING
    },
    Offers {
        method: Method::MemoByPart,
        count: &[CountOffer { round: Round::Structure, enter: parts::enter }],
        shares_subproblems: true,
        walk: Some(parts::walker),
        race: Some(parts::members),
        ..NOTHING
    },
    Offers {
        method: Method::Planned,
        count: &[
            CountOffer { round: Round::Plain, enter: planned::enter },
            CountOffer { round: Round::Symmetric, enter: planned::enter_symmetric },
        ],
        walk: Some(planned::walker),
        keyed: Some(planned::keyed),
        probe: Some(planned::probing),
        trials: Some(planned::trials),
        race: Some(planned::members),
        ..NOTHING
    },
    Offers {
        method: Method::Join,
        count: &[CountOffer { round: Round::Plain, enter: join::enter }],
        shares_subproblems: true,
        ..NOTHING
    },
    Offers {
        method: Method::MemoByPath,
        count: &[CountOffer { round: Round::Structure, enter: sweep::enter_paths }],
        shares_subproblems: true,
        ..NOTHING
    },
    Offers {
        method: Method::MemoByCover,
        count: &[
            CountOffer { round: Round::Structure, enter: sweep::enter_rooks },
            CountOffer { round: Round::Plain, enter: sweep::enter_cover },
        ],
        shares_subproblems: true,
        ..NOTHING
    },
    Offers {
        method: Method::MemoByLine,
        count: &[CountOffer { round: Round::Structure, enter: sweep::enter_alike_lines }],
        shares_subproblems: true,
        ..NOTHING
    },
    Offers {
        method: Method::Sparse,
        count: &[CountOffer { round: Round::Structure, enter: sparse::enter }],
        ..NOTHING
    },
    Offers {
        method: Method::MemoByValue,
        count: &[CountOffer { round: Round::Plain, enter: sweep::enter_places }],
        shares_subproblems: true,
        ..NOTHING
    },
    Offers {
        method: Method::MemoByRank,
        count: &[
            CountOffer { round: Round::Structure, enter: sweep::enter_narrow_ranks },
            CountOffer { round: Round::Plain, enter: sweep::enter_wide_ranks },
        ],
        shares_subproblems: true,
        ..NOTHING
    },
    Offers {
        method: Method::MemoByCell,
        count: &[
            CountOffer { round: Round::Structure, enter: sweep::enter_large },
            CountOffer { round: Round::Symmetric, enter: sweep::enter_cells },
            CountOffer { round: Round::Symmetric, enter: sweep::enter_weighed },
        ],
        race: Some(sweep::members),
        shares_subproblems: true,
        ..NOTHING
    },
    Offers {
        method: Method::Dynamic,
        count: &[CountOffer { round: Round::Last, enter: propagation::enter }],
        walk: Some(propagation::walker),
        probe: Some(propagation::probing),
        race: Some(propagation::members),
        start: Some(propagation::start),
        complete: Some(ON_DOMAINS),
        ..NOTHING
    },
    Offers { method: Method::Local, race: Some(local::members), ..NOTHING },
    Offers {
        method: Method::Diagrams,
        count: &[CountOffer {
            round: Round::Last,
            enter: |contest| rivals::enter(contest, Method::Diagrams, &ON_DIAGRAMS),
        }],
        race: Some(propagation::compiled::members),
        complete: Some(ON_DIAGRAMS),
        ..NOTHING
    },
    Offers {
        method: Method::Clauses,
        count: &[CountOffer {
            round: Round::Last,
            enter: |contest| rivals::enter(contest, Method::Clauses, &ON_CLAUSES),
        }],
        race: Some(clauses::members),
        complete: Some(ON_CLAUSES),
        ..NOTHING
    },
];

pub(super) fn all() -> Vec<&'static Offers> {
    REGISTRY.iter().collect()
}

fn forced(settings: &Settings) -> Option<&'static Offers> {
    REGISTRY.iter().find(|offers| Some(offers.method) == settings.method)
}

/// The method that the settings force, or all of them if none is forced.
pub(super) fn preferred(settings: &Settings) -> Vec<&'static Offers> {
    forced(settings).map_or_else(all, |offers| vec![offers])
}

/// The method that the settings force, and then, in case that does not apply, all of them.
fn in_turn(settings: &Settings) -> impl Iterator<Item = &'static Offers> + use<> {
    forced(settings).into_iter().chain(all())
}

pub fn shares_subproblems(method: Method) -> bool {
    REGISTRY.iter().any(|offers| offers.method == method && offers.shares_subproblems)
}

/// The forced method's walker, or else the one with the lowest estimated cost.
pub(super) fn walker(problem: &Problem, settings: &Settings, control: Control) -> Box<dyn Walker> {
    if let Some(offer) = forced(settings).and_then(|offers| offers.walk)
        && let Some(walker) = offer(problem, None, settings, control)
    {
        return walker;
    }
    let mut best: Option<Box<dyn Walker>> = None;
    for offer in REGISTRY.iter().filter_map(|offers| offers.walk) {
        let Some(walker) = offer(problem, best.as_deref(), settings, control) else { continue };
        if best.as_ref().is_none_or(|best| walker.cost() <= best.cost()) {
            best = Some(walker);
        }
    }
    let best = best.expect("propagation takes every problem");
    if let Some(offer) = forced(settings).and_then(|offers| offers.complete.as_ref())
        && let Some(complete) = (offer.prepare)(problem, settings, control)
    {
        return rivals::walker(complete, problem, best.as_ref());
    }
    best
}

/// Those of the methods that look for solutions.
pub(super) fn complete_searches(settings: &Settings) -> Vec<&'static CompleteOffer> {
    racing(settings).into_iter().filter_map(|offers| offers.complete.as_ref()).collect()
}

/// `None` if no method that the settings allow has units for this key.
pub fn keyed_units(
    broken: &Broken,
    key: &Key,
    advice: &Advice,
    settings: &Settings,
) -> Option<Box<dyn Units>> {
    // Any method can count the solutions with given cells, but other keys need their own.
    let methods = if matches!(key, Key::Cells(_)) { preferred(settings) } else { all() };
    methods.iter().filter_map(|offers| offers.keyed).find_map(|offer| offer(broken, key, advice, settings))
}

/// The first method that can guess at this problem's count, and its way of guessing.
pub fn probing(problem: &Problem, settings: &Settings, control: Control) -> (Method, Probing) {
    for offers in in_turn(settings) {
        if let Some(offer) = offers.probe
            && let Some(probing) = offer(problem, settings, control)
        {
            return (offers.method, probing);
        }
    }
    unreachable!("propagation takes every problem")
}

/// Whether the settings force a method that can probe.
pub fn forces_probing(settings: &Settings) -> bool {
    forced(settings).is_some_and(|offers| offers.probe.is_some())
}

/// A way to draw uniform solutions, and the cost of each.
pub fn trials(problem: &Problem, settings: &Settings, control: Control) -> Option<(Box<dyn Trials>, Cost)> {
    in_turn(settings).filter_map(|offers| offers.trials).find_map(|offer| offer(problem, settings, control))
}

/// The methods that look for solutions: the one that is forced, if it does, or else all.
fn racing(settings: &Settings) -> Vec<&'static Offers> {
    match forced(settings) {
        Some(offers) if offers.race.is_some() => vec![offers],
        _ => all(),
    }
}

/// The short search that comes before the race, unless a method without one is forced.
pub fn start(problem: &Problem, settings: &Settings) -> Option<Box<dyn Restartable>> {
    let offer = racing(settings).iter().find_map(|offers| offers.start)?;
    Some(offer(problem, settings))
}

/// The members of the race. One of them always finishes in the end.
pub fn members(quest: Quest) -> Vec<Member> {
    let methods = racing(quest.settings);
    let mut members: Vec<Member> =
        methods.iter().filter_map(|offers| offers.race).flat_map(|offer| offer(quest)).collect();
    // Other methods may not apply, or never finish, so when forced they have only a head start.
    if members.is_empty() || methods.iter().all(|offers| offers.walk.is_none()) {
        members.push(propagation::members(quest).swap_remove(0).delayed(HEAD_START));
    }
    members
}
