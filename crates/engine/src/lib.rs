//! Turns a model into answers: simplify, find symmetry, choose a method, search.
//!
//! **Internal to loshu**, with no stable interface. It touches no file, terminal or clock, and
//! starts threads only when [`Settings::threads`] is over 1.
//!
//! Other crates see only what is exported here. The stages are private, and each uses only those before it:
//! `problem`, `presolve`, `symmetry`, `run`, `shapes`, `methods`, `questions`.

mod methods;
mod presolve;
mod problem;
mod questions;
mod run;
mod shapes;
mod symmetry;

// The questions.
pub use questions::{
    Finder, Outlook, Solutions, is_plainly_impossible, respects_exchanges, sample, spelt_out,
};
pub use questions::{
    count, distinct_fillings, distinct_lists, distinct_values, estimate, possible_values, sum, tally,
};

pub use questions::{Optimum, count_modulo, distinct_short_lists, optimum};

// Their answers.
pub use questions::{Best, Count, Distinct, Estimate, Found, Next, PossibleValues, Shortfall, Sum, Tally};
pub use run::{Feature, Rewriting, Stats};

// Settings, and stopping.
pub use run::memory::is_memory_refused;
pub use run::{Control, Method, Settings, Stopped, Techniques, Thresholds};

// Long counts: splits, and the tables that a checkpoint keeps or shards exchange.
pub use questions::shard;
pub use run::{exchange, saved};
