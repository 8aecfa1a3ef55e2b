//! A lesson on pruning: one puzzle, searched in ways that check its rules later or sooner.
//!
//! **Internal to loshu**, with no stable interface.
//!
//! - A `search` walks round a tree. The textbook one (`backtrack`) runs the checks of its `schedule` on the
//!   model as it was written, so that a `cut` can be put down to one rule. `look_ahead` asks the engine.
//! - `steps` shows a search move by move, and `tree` draws the top of it.
//! - `effort` measures a search, and `extrapolate` sizes one that is too long to run.

mod backtrack;
mod cut;
mod effort;
mod extrapolate;
mod look_ahead;
mod schedule;
mod search;
mod steps;
mod sums;
mod tree;

pub use cut::{Cut, Reason};
pub use effort::{Basis, Effort, Quantity, Stopwatch};
pub use search::{Checking, Searcher};
pub use steps::{Step, Steps};
pub use tree::tree_svg;
