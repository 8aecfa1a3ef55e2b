//! A store with its propagators, run until none has more to say.

use super::propagators::{Propagator, Status};
use super::store::{Checkpoint, Conflict, Outcome, Store};
use crate::problem::Var;
use crate::run::work::Restriction;
use std::sync::Arc;

/// What a caller that cannot pause lets one propagation cost. Bounds can creep for ever: x < y < z < x.
pub const PATIENCE: u64 = 3_000_000;

/// How a propagation that met no conflict ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Propagation {
    /// No propagator has more to say.
    AtRest,
    /// Its work ran out first.
    Interrupted,
}

#[derive(Clone)]
pub struct Network {
    pub store: Store,
    propagators: Vec<Box<dyn Propagator>>,
    /// The problem's searched variables.
    pub searched: Arc<[Var]>,
    /// For each propagator, the searched variables that its conflicts are blamed on.
    pub suspects: Arc<[Vec<Var>]>,
    /// The propagator that met the last conflict.
    pub culprit: Option<usize>,
    /// The state after the first propagation, and how that ended.
    root: Outcome<(Checkpoint, Propagation)>,
}

impl Network {
    pub fn new(
        store: Store,
        propagators: Vec<Box<dyn Propagator>>,
        searched: Arc<[Var]>,
        suspects: Arc<[Vec<Var>]>,
    ) -> Self {
        let mut network = Self { store, propagators, searched, suspects, ..Self::infeasible() };
        network.store.agenda.wake_all();
        if let Ok(ending) = network.propagate(PATIENCE) {
            network.root = Ok((network.store.checkpoint(), ending));
        }
        network
    }

    pub fn infeasible() -> Self {
        Self {
            store: Store::default(),
            propagators: Vec::new(),
            searched: Arc::default(),
            suspects: Arc::default(),
            culprit: None,
            root: Err(Conflict),
        }
    }

    /// Takes back everything but the first propagation.
    pub fn reset(&mut self) -> Outcome {
        let (checkpoint, ending) = self.root?;
        self.undo(checkpoint, ending);
        Ok(())
    }

    /// Starts again from the top, within `restrictions`.
    pub fn reset_within(&mut self, restrictions: &[Restriction]) -> Outcome {
        self.reset()?;
        for &(var, low, high) in restrictions {
            self.store.clamp(var, low, high)?;
        }
        Ok(())
    }

    /// Goes back to where a propagation had this `ending`.
    #[inline]
    pub fn undo(&mut self, checkpoint: Checkpoint, ending: Propagation) {
        self.store.undo(checkpoint);
        // Which propagators were still waiting is forgotten, so all run again.
        if ending == Propagation::Interrupted {
            self.store.agenda.wake_all();
        }
    }

    /// Propagates until all is at rest, or the store's work reaches `until`.
    pub fn propagate(&mut self, until: u64) -> Outcome<Propagation> {
        let store = &mut self.store;
        while let Some(id) = store.agenda.take() {
            let before = store.changes;
            store.spend(10);
            match self.propagators[id].propagate(store) {
                Ok(Status::Entailed) => store.agenda.retire(id),
                Ok(Status::Unstable) if store.changes != before => store.agenda.run_again(id),
                Ok(Status::Postponed) => store.agenda.postpone(id),
                Ok(_) => store.agenda.rest(id),
                Err(conflict) => {
                    store.agenda.rest(id);
                    self.culprit = Some(id);
                    return Err(conflict);
                }
            }
            if store.work >= until {
                return Ok(Propagation::Interrupted);
            }
        }
        Ok(Propagation::AtRest)
    }

    /// Whether every choice from the searched variables' domains is a solution.
    pub fn all_entailed(&self) -> bool {
        let store = &self.store;
        let mut propagators = self.propagators.iter().enumerate();
        propagators.all(|(id, propagator)| store.agenda.is_retired(id) || propagator.is_harmless(store))
    }
}
