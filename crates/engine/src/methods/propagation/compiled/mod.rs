//! Search once a short one has failed, with each small rule compiled so that it prunes fully, however it is worded.
//!
//! `rules` makes a diagram of a rule together with what is known to be distinct, and `implied` finds the
//! short sums that long ones and houses imply. If all the rules can be read so, the `kernel` searches on
//! bit masks. Otherwise the diagrams stand in for their rules in the usual search.

mod clues;
mod groups;
mod implied;
mod kernel;
mod rules;
mod sum;
mod table;

use super::racers;
use crate::presolve::presolve;
use crate::problem::Problem;
use crate::run::Method;
use crate::run::cost::race::*;
use crate::run::portfolio::{Member, Quest, Racer, Team};
use crate::run::threads::locked;
use rules::Compiled;
use std::sync::{Arc, Mutex, OnceLock};

enum Form {
    Masks(Mutex<Option<Box<dyn Racer>>>),
    Tightened(Problem),
}

pub fn members(quest: Quest) -> Vec<Member> {
    let shared = Arc::new(OnceLock::new());
    let delay = if quest.settings.method == Some(Method::Diagrams) { 0.0 } else { COMPILING_DELAY };
    let member = |restarts: bool| {
        let shared = Arc::clone(&shared);
        Member::new(delay, move |control| {
            let form = shared.get_or_init(|| {
                let compiled = Compiled::new(quest.problem, quest.settings, control)?;
                let kernel = (quest.goal.is_none() && quest.settings.techniques.vectors)
                    .then(|| kernel::racer(&compiled, quest.settings));
                kernel.flatten().map(|kernel| Form::Masks(Mutex::new(Some(kernel)))).or_else(|| {
                    let mut problem = compiled.into_problem()?;
                    // Presolving would retire the definitions that only the goal reads.
                    if quest.goal.is_none() {
                        presolve(&mut problem, &quest.settings.techniques);
                    }
                    Some(Form::Tightened(problem))
                })
            });
            let racers = match form.as_ref()? {
                Form::Masks(kernel) => vec![locked(kernel).take()?],
                Form::Tightened(problem) => {
                    vec![racers::one(quest, problem, restarts.then_some(quest.settings.seed))?]
                }
            };
            Some(Team { method: Method::Diagrams, racers })
        })
    };
    vec![member(false), member(true)]
}
