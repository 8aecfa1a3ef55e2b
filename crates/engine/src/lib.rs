//! Turns a model into answers: simplify, find symmetry, choose a method, search.
//!
//! **Internal to loshu**, with no stable interface. It touches no file, terminal or clock, and
//! starts threads only when [`Settings::threads`] is over 1. Each folder uses only those before it:
//! `problem`, `presolve`, `symmetry`, `run`, `methods`, `questions`.

mod methods;
pub mod presolve;
pub mod problem;
mod questions;
mod run;
mod symmetry;

pub use presolve::{Stopped, Techniques};
pub use questions::*;
pub use run::memory::is_memory_refused;
pub use run::{Control, Feature, Method, Settings, Stats, Thresholds, exchange, saved};
