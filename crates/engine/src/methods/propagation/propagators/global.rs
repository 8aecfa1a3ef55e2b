//! Runs a global constraint's own propagator on the store.

use super::{Propagator, Status};
use crate::methods::propagation::store::{Outcome, Store};
use crate::problem::Var;
use crate::problem::global::{Domains, Filter, GlobalRule};
use std::sync::Arc;

pub struct GlobalFilter {
    vars: Vec<Var>,
    rule: Arc<dyn GlobalRule>,
    filter: Box<dyn Filter>,
}

impl GlobalFilter {
    pub fn new(vars: Vec<Var>, rule: &Arc<dyn GlobalRule>) -> Self {
        Self { vars, rule: Arc::clone(rule), filter: Arc::clone(rule).filter() }
    }
}

/// A filter is only scratch space, so a copy starts with a new one.
impl Clone for GlobalFilter {
    fn clone(&self) -> Self {
        Self::new(self.vars.clone(), &self.rule)
    }
}

impl Propagator for GlobalFilter {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let is_entailed = self.filter.narrow(&mut Places { vars: &self.vars, store })?;
        Ok(if is_entailed { Status::Entailed } else { Status::Unstable })
    }
}

/// The store as the constraint sees it: by the places of its own variables.
struct Places<'a> {
    vars: &'a [Var],
    store: &'a mut Store,
}

impl Domains for Places<'_> {
    fn size(&self, place: usize) -> u64 {
        self.store.size(self.vars[place])
    }

    fn at_least(&self, place: usize, value: i64) -> Option<i64> {
        self.store.at_least(self.vars[place], value)
    }

    fn remove(&mut self, place: usize, value: i64) -> Outcome {
        self.store.remove(self.vars[place], value)
    }

    fn spend(&mut self, work: usize) {
        self.store.spend(work);
    }
}
