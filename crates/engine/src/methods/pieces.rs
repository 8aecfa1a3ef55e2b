//! Lists the parts of a problem for [`Pieces`], for as long as that costs much less than the best count so far.

use super::Lister;
use crate::presolve::presolve;
use crate::problem::Problem;
use crate::problem::repeatable::Repeatable;
use crate::run::cost::{SLICE, pieces::*};
use crate::run::work::{Cost, Progress};
use crate::shapes::pieces::{PartLister, Pieces};
use crate::{Control, Settings};

/// `None` unless the problem has this shape, and its parts can be listed for much less than `rival`.
pub fn find(problem: &Problem, rival: Cost, settings: &Settings, control: Control) -> Option<Pieces> {
    let allowance = (rival / 3.0).min(MOST_LISTING);
    Pieces::of(problem, &mut Budgeted { allowance, settings, control })
}

struct Budgeted<'a> {
    /// What listing may still cost.
    allowance: Cost,
    settings: &'a Settings,
    control: Control<'a>,
}

impl PartLister for Budgeted<'_> {
    fn list(&mut self, mut part: Problem, found: &mut dyn FnMut(&[i64]) -> bool) -> bool {
        presolve(&mut part, &self.settings.techniques);
        let lister = Lister::new(part, &Settings { method: None, ..self.settings.clone() }, self.control);
        let expected = lister.cost() + SOLUTION_COST * lister.ln_solutions().exp_e();
        let is_affordable = expected <= self.allowance;
        if !is_affordable {
            return false;
        }

        // The estimate may be far too low.
        let patience = (OVERRUN * expected).max(LEAST_PATIENCE).min(self.allowance.max(SLICE));
        let mut walk = lister.walk();
        let mut spent = 0.0;
        let mut wants_more = true;
        loop {
            let progress = walk.advance(SLICE, &mut |values| {
                wants_more = found(values);
                spent += SOLUTION_COST;
                true
            });
            if progress == Progress::Finished {
                break;
            }
            spent += SLICE;
            if spent > patience || !wants_more || self.control.stopped() {
                return false;
            }
        }
        self.allowance -= expected.max(spent);
        true
    }
}
