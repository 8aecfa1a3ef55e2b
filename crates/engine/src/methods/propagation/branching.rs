//! Choosing the next variable, and how to divide its values.

use super::network::Network;
use super::store::{Outcome, Store};
use crate::problem::Var;
use fastrand::Rng;
use loshu_model::{CellId, NextCell, Phase};

/// A domain with more values than this is halved, not tried a value at a time.
const MOST_TRIED: u64 = 128;
/// Looking at more open variables than this for one choice would make large problems quadratic.
const MOST_CANDIDATES: usize = 2048;

/// The first branch of a choice; the second is its negation.
#[derive(Clone, Copy, Debug)]
pub enum Decision {
    Is(Var, i64),
    AtMost(Var, i64),
    Above(Var, i64),
}

impl Decision {
    pub fn assert(self, store: &mut Store) -> Outcome {
        match self {
            Self::Is(var, value) => store.fix(var, value),
            Self::AtMost(var, value) => store.clamp(var, i64::MIN, value),
            Self::Above(var, value) => store.clamp(var, value + 1, i64::MAX),
        }
    }

    pub fn refute(self, store: &mut Store) -> Outcome {
        match self {
            Self::Is(var, value) => store.remove(var, value),
            Self::AtMost(var, value) => Self::Above(var, value).assert(store),
            Self::Above(var, value) => Self::AtMost(var, value).assert(store),
        }
    }
}

/// Which of a variable's values to try first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueOrder {
    Low,
    High,
    Random,
}

/// The greatest value of the lower half of an open variable's domain.
pub fn middle(store: &Store, var: Var) -> i64 {
    let (low, high) = store.bounds(var);
    if store.is_narrow(var) { store.nth(var, store.size(var) / 2 - 1) } else { low + (high - low) / 2 }
}

/// Whether a choice on `var` halves its domain, and does not try one value.
pub fn is_halved(store: &Store, var: Var) -> bool {
    !store.is_narrow(var) || store.size(var) > MOST_TRIED
}

/// Takes the variable with the fewest values for the conflicts that it has been part of.
#[derive(Clone)]
pub struct Brancher {
    /// For each variable. It grows with the conflicts that the variable is suspected of.
    blame: Vec<f32>,
    pub value_order: ValueOrder,
    /// The variables that have an order of their own.
    preferences: Vec<Option<ValueOrder>>,
    /// Their cells come before all others.
    phases: Vec<Phase<CellId>>,
    /// If present, it also breaks ties between variables.
    pub rng: Option<Rng>,
}

impl Brancher {
    pub fn new(network: &Network) -> Self {
        let vars = network.store.var_count();
        let mut brancher = Self {
            blame: vec![0.0; vars],
            value_order: ValueOrder::Low,
            preferences: vec![None; vars],
            phases: Vec::new(),
            rng: None,
        };
        brancher.forget(network);
        brancher
    }

    /// Goes back to blaming each variable once for each of its propagators.
    pub fn forget(&mut self, network: &Network) {
        self.blame.fill(1.0);
        for &var in network.suspects.iter().flatten() {
            self.blame[var] += 1.0;
        }
    }

    /// Leaves `var` until nothing else is open.
    pub fn avoid(&mut self, var: Var) {
        self.blame[var] = f32::NEG_INFINITY;
    }

    pub fn prefer(&mut self, var: Var, value_order: ValueOrder) {
        self.preferences[var] = Some(value_order);
    }

    /// Follows the author's order of search.
    pub fn steer(&mut self, phases: &[Phase<CellId>]) {
        // Backwards, so that a cell's first phase has the last word.
        for phase in phases.iter().rev() {
            let order = if phase.highest_first { ValueOrder::High } else { ValueOrder::Low };
            for cell in &phase.cells {
                self.prefer(cell.index(), order);
            }
        }
        self.phases = phases.to_vec();
    }

    pub fn is_steered(&self) -> bool {
        !self.phases.is_empty()
    }

    fn next_in_phases(&self, store: &mut Store) -> Option<Var> {
        for Phase { cells, next, .. } in &self.phases {
            store.spend(3 * cells.len());
            let open = cells.iter().map(|cell| cell.index()).filter(|&var| store.size(var) > 1);
            let best = open.min_by_key(|&var| match next {
                NextCell::First => 0,
                NextCell::FewestValues => store.size(var) as i64,
                NextCell::MostValues => -(store.size(var) as i64),
                NextCell::LowestValue => store.low(var),
                NextCell::HighestValue => -store.high(var),
            });
            if best.is_some() {
                return best;
            }
        }
        None
    }

    pub fn note_conflict(&mut self, network: &mut Network) {
        let Some(culprit) = network.culprit.take() else { return };
        for &var in &network.suspects[culprit] {
            self.blame[var] += 1.0;
        }
    }

    /// The best open variable from `searched[start..]` that some propagator still cares about.
    pub fn constrained_var(&mut self, network: &mut Network, start: usize) -> Option<Var> {
        if let Some(var) = self.next_in_phases(&mut network.store) {
            return Some(var);
        }
        let store = &network.store;
        let mut best = None;
        let mut best_score = 0.0;
        let mut looked = 0;
        let mut candidates = 0;
        for &var in &network.searched[start..] {
            looked += 1;
            if store.size(var) == 1 {
                continue;
            }
            let noise = self.rng.as_mut().map_or(1.0, |rng| 1.0 + rng.f32() / 16.0);
            let score = noise * self.blame[var] / store.size(var) as f32;
            if score > best_score && store.agenda.active(var).next().is_some() {
                best = Some(var);
                best_score = score;
            }
            candidates += 1;
            if candidates >= MOST_CANDIDATES && best.is_some() {
                break;
            }
        }
        network.store.spend(looked + 3 * candidates);
        best
    }

    pub fn decide(&mut self, store: &Store, var: Var) -> Decision {
        let value_order = self.preferences[var].unwrap_or(self.value_order);
        let mut goes_high = value_order == ValueOrder::High;
        if value_order == ValueOrder::Random
            && let Some(rng) = &mut self.rng
        {
            if store.is_narrow(var) {
                return Decision::Is(var, store.nth(var, rng.u64(..store.size(var))));
            }
            goes_high = rng.bool();
        }
        match (is_halved(store, var), goes_high) {
            (false, false) => Decision::Is(var, store.low(var)),
            (false, true) => Decision::Is(var, store.high(var)),
            (true, false) => Decision::AtMost(var, middle(store, var)),
            (true, true) => Decision::Above(var, middle(store, var)),
        }
    }
}
