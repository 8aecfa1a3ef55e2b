//! Sets puzzles, and diagnoses those that others set. This is where the ladder and the engine work together.
//!
//! **Internal to loshu**, with no stable interface. The ladder of `loshu-teach` makes every step and grade by
//! itself. The engine only says how many solutions there are, through `inquiry`.
//!
//! - A [`Generator`] hands out numbered attempts, and keeps the puzzles that are new.
//! - An attempt is made by the `setter`, which adds only givens; or by the `designer`, which works to a [`Brief`]
//!   and has `invention` make clues and the `search` improve a `draft`. The `census` goes through a small family in full.
//! - [`diagnosis`] explains a puzzle with the engine's help: its one solution, or its clash, or what would settle
//!   it, and what it could do without.

mod brief;
mod census;
mod compulsory;
mod designer;
pub mod diagnosis;
mod draft;
mod generator;
mod inquiry;
mod invention;
mod search;
mod setter;

pub use brief::Brief;
pub use generator::{Attempt, GenerateError, Generator};
pub use inquiry::{Stop, Stopped};
pub use setter::Made;
