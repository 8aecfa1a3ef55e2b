//! Global constraints. Each is one file, with its check, its symmetry and its propagator.

mod connected;
mod exact;
mod walks;

pub use connected::Connected;
pub use exact::Exact;
pub use walks::{Edge, Placing, Visits, Walks};

use super::Linear;
use std::sync::Arc;

/// A rule on the values of some forms, which it knows only by their places in `forms`.
#[derive(Clone, Debug)]
pub struct Global {
    pub forms: Vec<Linear>,
    pub rule: Arc<dyn GlobalRule>,
}

pub trait GlobalRule: std::fmt::Debug + Send + Sync {
    /// Takes a value for each place.
    fn holds(&self, values: &[i64]) -> bool;

    /// A name and a graph on the places, if the rule depends on nothing else. Symmetry is found through it.
    fn graph(&self) -> Option<(&'static str, &[(usize, usize)])> {
        None
    }

    fn filter(self: Arc<Self>) -> Box<dyn Filter>;

    fn as_exact(&self) -> Option<&Exact> {
        None
    }

    /// Checks the places one by one in this order. Without it, a sweep remembers every value.
    fn automaton(&self, _order: &[usize]) -> Option<Box<dyn Automaton>> {
        None
    }
}

/// Its memory starts as zeros. Equal memories have equal futures.
pub trait Automaton: std::fmt::Debug + Send + Sync {
    /// The greatest value of each byte of its memory, of which there are at most [`MOST_MEMORY`].
    fn memory(&self) -> Vec<u8>;

    /// Says whether the rule may still hold, and after the last visit whether it does.
    fn advance(&self, visit: usize, value: i64, memory: &mut [u8]) -> bool;

    /// The logarithm of about how many memories occur after a visit.
    fn ln_states(&self, visit: usize) -> f64;
}

pub const MOST_MEMORY: usize = 64;

/// A global constraint's propagator. It never removes a value that a solution has, and it reports a
/// conflict when all its places are fixed and wrong.
pub trait Filter: Send + Sync {
    /// Says whether the rule holds for all the values that are left.
    fn narrow(&mut self, domains: &mut dyn Domains) -> Result<bool, Conflict>;
}

/// The values that each place may still take. A wide place may keep a value that was removed.
pub trait Domains {
    fn size(&self, place: usize) -> u64;
    fn at_least(&self, place: usize, value: i64) -> Option<i64>;
    fn remove(&mut self, place: usize, value: i64) -> Result<(), Conflict>;
    /// Counts work, roughly in nanoseconds.
    fn spend(&mut self, work: usize);

    fn contains(&self, place: usize, value: i64) -> bool {
        self.at_least(place, value) == Some(value)
    }
}

/// Some variable has no value left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict;

impl Global {
    pub fn new(forms: Vec<Linear>, rule: impl GlobalRule + 'static) -> Self {
        Self { forms, rule: Arc::new(rule) }
    }
}

impl PartialEq for Global {
    fn eq(&self, other: &Self) -> bool {
        self.forms == other.forms && Arc::ptr_eq(&self.rule, &other.rule)
    }
}

impl Eq for Global {}

impl std::hash::Hash for Global {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.forms.hash(state);
    }
}
