//! `result` is the greatest, or the least, of some variables.

use super::{Propagator, Status};
use crate::methods::propagation::store::{Conflict, Outcome, Store};
use crate::problem::Var;

#[derive(Clone)]
pub struct Extreme {
    pub items: Vec<Var>,
    pub result: Var,
    /// For the least, everything below reads the numbers negated.
    pub greatest: bool,
}

impl Extreme {
    /// Negates a range if it is the least that is wanted. Doing it twice changes nothing.
    fn turned(&self, (low, high): (i64, i64)) -> (i64, i64) {
        if self.greatest { (low, high) } else { (-high, -low) }
    }

    fn bounds(&self, store: &Store, var: Var) -> (i64, i64) {
        self.turned(store.bounds(var))
    }

    fn clamp(&self, store: &mut Store, var: Var, low: i64, high: i64) -> Outcome {
        let (low, high) = self.turned((low, high));
        store.clamp(var, low, high)
    }

    /// Bounds on the greatest of the items.
    fn reach(&self, store: &Store) -> (i64, i64) {
        let mut least = -i64::MAX;
        let mut most = -i64::MAX;
        for &item in &self.items {
            let (low, high) = self.bounds(store, item);
            least = least.max(low);
            most = most.max(high);
        }
        (least, most)
    }
}

impl Propagator for Extreme {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        store.spend(10 + 8 * self.items.len());
        let (least, most) = self.reach(store);
        self.clamp(store, self.result, least, most)?;
        if least == most {
            return Ok(Status::Entailed);
        }

        let (low, high) = self.bounds(store, self.result);
        for &item in &self.items {
            self.clamp(store, item, -i64::MAX, high)?;
        }

        // If only one item can reach the result, the two are equal.
        let mut able = self.items.iter().filter(|&&item| {
            let (_, item_high) = self.bounds(store, item);
            item_high >= low
        });
        let &first = able.next().ok_or(Conflict)?;
        if able.next().is_none() {
            store.keep_shared(first, self.result)?;
            store.keep_shared(self.result, first)?;
        }
        Ok(Status::Unstable)
    }

    fn is_harmless(&self, store: &Store) -> bool {
        let (low, high) = self.turned(self.reach(store));
        store.covers(self.result, low, high)
    }
}
