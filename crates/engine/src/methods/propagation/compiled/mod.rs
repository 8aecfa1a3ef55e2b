//! Search once a short one has failed, with each small rule compiled so that it prunes fully.
//!
//! `rules` makes a diagram of a rule together with what `groups` knows to be distinct. `implied` finds the
//! short sums that long ones and houses imply, and `crowded` the totals of sums that compete for numbers.
//! If all the rules can be read as `clues`, the `kernel` searches on bit masks. Otherwise the diagrams
//! stand in for their rules in the usual search.

mod clues;
mod crowded;
mod groups;
mod implied;
mod kernel;
mod rules;
mod sum;
mod table;

use super::racers;
use crate::presolve::presolve;
use crate::problem::Problem;
use crate::run::cost::race::*;
use crate::run::race::{Member, Quest, Racer, Team};
use crate::run::threads::locked;
use crate::run::{Control, Feature, Method};
use rules::Compiled;
use std::sync::{Arc, Mutex, OnceLock};

/// What the two members share. The first to be prepared makes it.
struct Prepared {
    form: Form,
    features: Vec<Feature>,
}

enum Form {
    /// The kernel has restarts of its own, so only the first member to ask gets a racer.
    Masks(Mutex<Option<Box<dyn Racer>>>),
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
            let Prepared { form, features } = shared.get_or_init(|| prepare(quest, control)).as_ref()?;
            let racer = match form {
                Form::Masks(kernel) => locked(kernel).take()?,
                Form::Tightened(problem) => racers::one(quest, problem, restart_seed),
            };
            Some(Team { method: Method::Diagrams, racers: vec![racer], features: features.clone() })
        })
    };
    vec![member(None), member(Some(quest.settings.seed))]
}

fn prepare(quest: Quest, control: Control) -> Option<Prepared> {
    let compiled = Compiled::new(quest.problem, quest.settings, control)?;
    let mut features = compiled.features.clone();

    if quest.goal.is_none()
        && quest.settings.techniques.vectors
        && let Some(kernel) = kernel::racer(&compiled, quest.settings, &mut features)
    {
        return Some(Prepared { form: Form::Masks(Mutex::new(Some(kernel))), features });
    }

    let mut problem = compiled.into_problem()?;
    // Presolving would retire the definitions that only the goal reads.
    if quest.goal.is_none() {
        presolve(&mut problem, &quest.settings.techniques);
    }
    Some(Prepared { form: Form::Tightened(problem), features })
}
