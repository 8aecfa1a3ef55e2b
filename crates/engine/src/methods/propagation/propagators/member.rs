//! `truth` is 1 if a form's value is in a set, else 0.

use super::{Propagator, Status, Sum};
use crate::methods::propagation::store::{Outcome, Store};
use crate::problem::Var;

#[derive(Clone)]
pub struct Member {
    pub truth: Var,
    /// That the form's value is in the set, and that it is not.
    pub inside: Sum,
    pub outside: Sum,
}

impl Member {
    /// The truth, if all that the form can come to agree on it.
    fn verdict(&mut self, store: &mut Store) -> Option<bool> {
        const MOST_TRIES: u64 = 256;
        let reach = self.inside.reach(store);
        let set = self.inside.allowed();
        if set.set().covers(reach.low, reach.high) {
            return Some(true);
        }
        if set.at_least(reach.low).is_none_or(|least| least > reach.high) {
            return Some(false);
        }

        // With one term open, its values can say more than its bounds.
        let (var, factor) = self.inside.sole_open()?;
        if let Some(total) = set.set().single() {
            let needed = total - reach.fixed;
            let is_possible = needed % factor == 0 && store.contains(var, needed / factor);
            return if is_possible { None } else { Some(false) };
        }
        if store.size(var) > MOST_TRIES {
            return None;
        }
        let mut truths = store.values(var).map(|value| set.contains(reach.fixed + factor * value));
        let first = truths.next()?;
        if truths.all(|truth| truth == first) { Some(first) } else { None }
    }
}

impl Propagator for Member {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        store.clamp(self.truth, 0, 1)?;
        match store.value(self.truth) {
            Some(0) => self.outside.propagate(store),
            Some(_) => self.inside.propagate(store),
            None => {
                let Some(truth) = self.verdict(store) else { return Ok(Status::Stable) };
                store.fix(self.truth, truth.into())?;
                Ok(Status::Entailed)
            }
        }
    }

    fn is_harmless(&self, store: &Store) -> bool {
        store.covers(self.truth, 0, 1)
    }
}
