//! Knuth's estimate of a search: one random dive, weighted by the choices that it passed by.

use super::branching::{Brancher, Decision, is_halved, middle};
use super::compile::{MOST_BITS, compile};
use super::network::{Network, PATIENCE, Propagation};
use super::store::Store;
use crate::presolve::{Lookout, Stop, Stopped};
use crate::problem::repeatable::Repeatable;
use crate::problem::{Problem, Var};
use crate::run::work::Cost;
use fastrand::Rng;

pub struct Probe {
    /// The natural logarithm of the number of solutions; minus infinity if it met none.
    pub ln_solutions: f64,
    /// What the whole search would cost.
    pub search_cost: Cost,
    /// What this guess cost.
    pub spent: Cost,
}

impl Probe {
    /// All that is known of a search in which a single dive was stopped.
    pub const UNFINISHED: Self =
        Self { ln_solutions: f64::NEG_INFINITY, search_cost: Cost::INFINITY, spent: Cost::INFINITY };
}

pub struct Prober {
    network: Network,
    brancher: Brancher,
    rng: Rng,
}

impl Prober {
    pub fn new(problem: &Problem, seed: u64) -> Self {
        let network = compile(problem, MOST_BITS);
        Self { brancher: Brancher::new(&network), network, rng: Rng::with_seed(seed) }
    }

    /// Only a long dive looks at `stop`.
    pub fn probe(&mut self, stop: Stop) -> Result<Probe, Stopped> {
        let mut lookout = Lookout::new(stop);
        let start = self.network.store.work;
        let mut charged = start;
        // The logarithm of how many nodes of the whole search the current one stands for.
        let mut ln_weight = 0f64;
        let mut search_cost = 0.0;
        let mut is_alive = self.network.reset().is_ok();
        while is_alive {
            let next = self.look_ahead();
            let store = &mut self.network.store;
            store.spend(40);
            let work = store.work - charged;
            charged = store.work;
            // Choosing a variable may also have looked at all of them.
            lookout.spend(work as usize + store.var_count())?;
            search_cost += ln_weight.exp_e() * work as f64;

            match next {
                Next::Conflict => is_alive = false,
                Next::Solved => break,
                Next::Propagate => {}
                Next::Branch(var) => {
                    let size = store.size(var);
                    let decision = random_decision(store, var, &mut self.rng);
                    is_alive = decision.assert(store).is_ok();
                    ln_weight += (size as f64 / store.size(var) as f64).log_e();
                }
            }
        }

        let Network { store, searched, .. } = &self.network;
        let ln_fillings: f64 = searched.iter().map(|&var| (store.size(var) as f64).log_e()).sum();
        let ln_solutions = if is_alive { ln_weight + ln_fillings } else { f64::NEG_INFINITY };
        Ok(Probe { ln_solutions, search_cost, spent: (store.work - start + 40) as f64 })
    }

    /// Propagates for a while, and says what the search would do then.
    fn look_ahead(&mut self) -> Next {
        let network = &mut self.network;
        let Ok(ending) = network.propagate(network.store.work + PATIENCE) else { return Next::Conflict };
        let is_at_rest = ending == Propagation::AtRest;
        if is_at_rest && network.all_entailed() {
            return Next::Solved;
        }
        match self.brancher.constrained_var(network, 0) {
            Some(var) => Next::Branch(var),
            None if is_at_rest => Next::Solved,
            None => Next::Propagate,
        }
    }
}

enum Next {
    Conflict,
    /// Every choice from the domains that are left is a solution.
    Solved,
    Propagate,
    Branch(Var),
}

/// A branch that the search would take, each with a chance in proportion to its values.
fn random_decision(store: &Store, var: Var, rng: &mut Rng) -> Decision {
    let rank = rng.u64(..store.size(var));
    if !is_halved(store, var) {
        return Decision::Is(var, store.nth(var, rank));
    }
    let middle = middle(store, var);
    let is_in_lower_half = rank < store.count(var, store.low(var), middle);
    if is_in_lower_half { Decision::AtMost(var, middle) } else { Decision::Above(var, middle) }
}
