//! The ways of searching, one to a folder. `registry` says what each offers, and is the only way in.

mod clauses;
mod contest;
mod join;
mod lines;
mod lister;
mod local;
mod machine;
mod parts;
mod pieces;
mod planned;
mod propagation;
pub mod registry;
mod rivals;
mod sparse;
mod stepwise;
mod sweep;

pub use contest::{Contest, Ranking, Round, Ticket};
pub use lister::Lister;
pub use propagation::{Event, Search, ValueOrder};
pub use rivals::{Challenge, Rivals, Verdict};
pub use sweep::{Draws, Evaluation, First, Kind, Listing, Need, Standby};
