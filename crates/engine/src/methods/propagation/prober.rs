//! Knuth's estimate of a search: one random dive, weighted by the choices that it passed by.

use super::branching::{Brancher, Decision, is_halved, middle};
use super::compile::{MOST_BITS, compile};
use super::network::{Network, PATIENCE};
use crate::presolve::{Lookout, Stop, Stopped};
use crate::problem::Problem;
use crate::problem::repeatable::Repeatable;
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
        let network = &mut self.network;
        let start = network.store.work;
        let (mut ln_weight, mut search_cost, mut charged) = (0f64, 0.0, start);
        let mut alive = network.reset().is_ok();
        while alive {
            let outcome = network.propagate(network.store.work + PATIENCE);
            let at_leaf = outcome == Ok(true) && network.all_entailed();
            let var =
                if outcome.is_ok() && !at_leaf { self.brancher.constrained_var(network, 0) } else { None };
            let store = &mut network.store;
            store.spend(40);
            // Choosing a variable may also have looked at all of them.
            lookout.spend((store.work - charged) as usize + store.var_count())?;
            search_cost +=
                ln_weight.exp_e() * (store.work - std::mem::replace(&mut charged, store.work)) as f64;
            let Some(var) = var else {
                if outcome == Ok(false) {
                    continue;
                }
                alive = outcome.is_ok();
                break;
            };
            let (size, rank) = (store.size(var), self.rng.u64(..store.size(var)));
            let decision = match is_halved(store, var).then(|| middle(store, var)) {
                None => Decision::Is(var, store.nth(var, rank)),
                Some(middle) if rank < store.count(var, store.low(var), middle) => {
                    Decision::AtMost(var, middle)
                }
                Some(middle) => Decision::Above(var, middle),
            };
            alive = decision.assert(store).is_ok();
            ln_weight += (size as f64 / store.size(var) as f64).log_e();
        }
        let ln_sizes = network.searched.iter().map(|&var| (network.store.size(var) as f64).log_e());
        let ln_solutions = if alive { ln_weight + ln_sizes.sum::<f64>() } else { f64::NEG_INFINITY };
        Ok(Probe { ln_solutions, search_cost, spent: (network.store.work - start + 40) as f64 })
    }
}
