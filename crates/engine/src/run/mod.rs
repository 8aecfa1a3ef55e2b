//! What every method runs on: counted work, stopping, threads, keyed units and the race.

mod control;
pub mod cost;
pub mod cpu;
pub mod exchange;
mod incumbent;
pub mod key;
pub mod memory;
mod queue;
pub mod race;
pub mod saved;
pub mod schedule;
mod settings;
mod stats;
pub mod threads;
pub mod turns;
pub mod units;
pub mod work;

pub use crate::presolve::{Stopped, Techniques};
pub use crate::problem::Rewriting;
pub use control::Control;
pub use incumbent::Incumbent;
pub use settings::{Method, Settings, Thresholds};
pub use stats::{Feature, Stats};
