//! Propagators: each removes values that one constraint or definition rules out.

mod arithmetic;
mod combinations;
mod copies;
mod distinct;
mod element;
mod extreme;
mod global;
mod hall;
mod member;
mod rearranged;
mod sum;
mod table;
#[cfg(test)]
mod tests;

pub use arithmetic::{Arithmetic, Operation};
pub use copies::Copies;
pub use distinct::{Distinct, Group, HiddenSingles};
pub use element::Element;
pub use extreme::Extreme;
pub use global::GlobalFilter;
pub use hall::HallSets;
pub use member::Member;
pub use rearranged::{Bundle, Rearranged};
pub use sum::Sum;
pub use table::Table;

use super::store::{Outcome, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It holds for all the values that are left. A definition says so only once its result is fixed.
    Entailed,
    /// Running again at once would change nothing.
    Stable,
    /// If it changed anything, it must run again.
    Unstable,
    /// What is left to do is slow, and should wait until quicker work is done.
    Postponed,
}

/// It never removes a value that a solution has. Unless another implies it, it reports a conflict
/// when all its variables are fixed and wrong, and a definition fixes its result once its operands are.
pub trait Propagator: Duplicate + Send + Sync {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status>;

    /// Whether it rules out no values of the searched variables, as long as nothing else does: it is
    /// implied by another, or it is a definition whose result has room for whatever may come.
    fn is_harmless(&self, _store: &Store) -> bool {
        false
    }
}

/// Lets a boxed propagator be cloned.
pub trait Duplicate {
    fn duplicate(&self) -> Box<dyn Propagator>;
}

impl<P: Propagator + Clone + 'static> Duplicate for P {
    fn duplicate(&self) -> Box<dyn Propagator> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Propagator> {
    fn clone(&self) -> Self {
        self.as_ref().duplicate()
    }
}

/// Skips a costly, optional step more and more often while it finds nothing.
#[derive(Clone, Debug, Default)]
struct Backoff {
    /// How many calls are skipped after each try, and how many of those are still to come.
    pause: u32,
    left: u32,
}

impl Backoff {
    const LONGEST: u32 = 64;

    fn run(
        &mut self,
        store: &mut Store,
        step: impl FnOnce(&mut Store) -> Outcome<Status>,
    ) -> Outcome<Status> {
        if self.left > 0 {
            self.left -= 1;
            return Ok(Status::Stable);
        }
        let before = store.changes;
        let outcome = step(store);
        let useful = outcome.is_err() || store.changes != before;
        self.pause = if useful { self.pause / 4 } else { Self::LONGEST.min(self.pause + 1) };
        self.left = self.pause;
        outcome
    }
}
