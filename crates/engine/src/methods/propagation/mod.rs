//! Search with propagation, choosing the next variable as it goes. It handles every problem.
//!
//! `compile` turns a problem into a `network`: a `store` of domains, the `propagators`, and an `agenda` of
//! those yet to run. `search` walks the tree that `branching` makes. `counting`, `prober` and `racers` put
//! that to use, and `offers` holds what the registry lists. `houses` and `compiled` are quicker searches
//! on bit masks, for the problems that fit them.

mod agenda;
mod branching;
mod compile;
pub mod compiled;
mod counting;
mod houses;
mod network;
mod offers;
mod prices;
mod prober;
mod propagators;
mod racers;
mod restarts;
mod search;
mod store;

pub use branching::ValueOrder;
pub use counting::parts;
pub use offers::{complete, enter, probing, start, walker};
pub use racers::members;
pub use search::{Event, Search};
