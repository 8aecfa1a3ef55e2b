//! Search once a short one has failed, with each narrow rule compiled so that it prunes fully.
//!
//! `rules` makes a diagram of a rule together with what `groups` knows to be distinct, in one of
//! its `orders`. `implied` finds the short sums that long ones and houses imply, and `crowded` the totals of
//! sums that compete for numbers.
//! If all the rules can be read as `clues`, the `kernel` searches on bit masks, with a diagram as a `table`
//! or an `automaton` where that is quicker. Otherwise the diagrams stand in for their rules in the usual search.

mod automaton;
mod clues;
mod crowded;
mod groups;
mod implied;
mod kernel;
mod orders;
mod rules;
mod sum;
mod table;

use super::houses::mask::MOST_CELLS;
use super::{Search, racers};
use crate::presolve::presolve;
use crate::problem::Problem;
use crate::run::cost::race::*;
use crate::run::race::{Member, Quest, Racer, Team};
use crate::run::threads::locked;
use crate::run::work::{Complete, Cost, Progress, Restartable, Walk};
use crate::run::{Control, Feature, Method, Settings};
use kernel::OnMasks;
use rules::Compiled;
use std::sync::{Arc, Mutex, OnceLock};

/// In a race, the two members share it, and the first to be prepared makes it.
struct Prepared {
    form: Form,
    features: Vec<Feature>,
}

enum Form {
    /// The kernel has restarts of its own, so only the first member to ask gets a racer.
    Masks(Mutex<Option<OnMasks>>),
    /// The problem with diagrams in place of rules, for the usual search.
    Tightened(Problem),
}

/// One member that searches straight through, and one with restarts.
pub fn members(quest: Quest) -> Vec<Member> {
    let shared = Arc::new(OnceLock::new());
    let delay = if quest.settings.method == Some(Method::Diagrams) { 0.0 } else { COMPILING_DELAY };
    let member = |restart_seed: Option<u64>| {
        let shared = Arc::clone(&shared);
        Member::new(delay, move |control| {
            let make = || prepare(quest.problem, quest.goal.is_some(), quest.settings, control);
            let Prepared { form, features } = shared.get_or_init(make).as_ref()?;
            let racer = match form {
                Form::Masks(kernel) => Box::new(KernelRacer { kernel: locked(kernel).take()?, spent: 0.0 }),
                Form::Tightened(problem) => racers::one(quest, problem, restart_seed),
            };
            Some(Team { method: Method::Diagrams, racers: vec![racer], features: features.clone() })
        })
    };
    vec![member(None), member(Some(quest.settings.seed))]
}

/// The same search, straight through, for the questions that want every solution.
pub fn complete(problem: &Problem, settings: &Settings, control: Control) -> Option<Complete> {
    let Prepared { form, features } = prepare(problem, false, settings, control)?;
    let search = match form {
        Form::Masks(kernel) => locked(&kernel).take()?.search,
        Form::Tightened(problem) => Box::new(Search::new(&problem)),
    };
    Some(Complete { method: Method::Diagrams, search, features, bytes_a_solution: 0 })
}

/// The kernel, if the only rules are that cells differ, so that there is nothing to compile.
pub fn of_groups(problem: &Problem, settings: &Settings) -> Option<Box<dyn Restartable>> {
    let has_only_groups = problem.vars.iter().all(|variable| variable.definition.is_none())
        && problem.constraints.iter().all(|constraint| groups::plain_group(constraint, problem).is_some());
    if !has_only_groups || !settings.techniques.vectors || problem.vars.len() > MOST_CELLS {
        return None;
    }
    let compiled = Compiled::new(problem, settings, Control::NONE)?;
    Some(kernel::prepare(&compiled, settings, &mut Vec::new())?.search)
}

fn prepare(problem: &Problem, has_goal: bool, settings: &Settings, control: Control) -> Option<Prepared> {
    let compiled = Compiled::new(problem, settings, control)?;
    let mut features = compiled.features.clone();

    if !has_goal
        && settings.techniques.vectors
        && let Some(kernel) = kernel::prepare(&compiled, settings, &mut features)
    {
        return Some(Prepared { form: Form::Masks(Mutex::new(Some(kernel))), features });
    }

    let mut problem = compiled.into_problem()?;
    // Presolving would retire the definitions that only the goal reads.
    if !has_goal {
        presolve(&mut problem, &settings.techniques);
    }
    Some(Prepared { form: Form::Tightened(problem), features })
}

struct KernelRacer {
    kernel: OnMasks,
    spent: Cost,
}

impl Racer for KernelRacer {
    fn walk(&mut self) -> &mut dyn Walk {
        self
    }

    fn share(&self) -> f64 {
        if self.kernel.is_narrow { share_of_narrow_kernel(self.spent) } else { WIDE_KERNEL_SHARE }
    }

    fn outclasses(&self) -> &'static [Method] {
        if self.kernel.is_narrow { &[Method::Dynamic, Method::Local] } else { &[] }
    }
}

impl Walk for KernelRacer {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        self.spent += budget;
        self.kernel.search.advance(budget, found)
    }

    fn nodes(&self) -> u64 {
        self.kernel.search.nodes()
    }

    fn feature(&self) -> Option<Feature> {
        self.kernel.search.feature()
    }
}
