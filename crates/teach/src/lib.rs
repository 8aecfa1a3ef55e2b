//! Solves a puzzle as a person would, and says how.
//!
//! **Internal to loshu**, with no stable interface. It shares no code with the engine, so tuning the
//! engine never changes a grade. It reads no clock: its limits count work.
//!
//! - `statements` splits a rule into its parts, and `claims` knows those that have words.
//! - `rules` reads a model as groups, sums and tests, and a `sheet` holds what is known about them.
//! - `trail` reads a sheet as a path, where the rules make one.
//! - `tactics` are the rungs of the ladder, and `cases` the last of them.
//! - `walkthrough` climbs it, keeping only the steps that `proof` finds are needed, and `rating` weighs them.
//! - `wording` puts the steps into words. Only it knows of figures and of the source.

mod cases;
pub mod claims;
mod deduction;
mod filling;
mod ladder;
mod level;
mod proof;
mod rating;
mod rules;
mod sheet;
mod statements;
mod tactics;
mod trail;
mod walkthrough;
mod wording;

pub use filling::shuffle;
pub use ladder::{Aim, Ladder, Miss, Review, Step};
pub use level::{Level, Tactic, UnknownName};
pub use rating::Rating;
pub use statements::{Statement, statements};
pub use wording::{Wording, Writer};
