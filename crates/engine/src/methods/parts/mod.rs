//! Puzzles of signs and brackets, by the exact values of their parts.
//!
//! A comparison that reads each cell once is a `tree`. The values of its small parts are put in `tables`, and
//! its large parts are solved `backwards` from the value that is `wanted`. Any other circuit gets a `schedule`,
//! and a `sweep` that remembers the values which later cells still need, and looks up its `tails`.

mod backwards;
mod offers;
mod schedule;
mod sweep;
mod tables;
mod tails;
mod tree;
mod wanted;

pub use offers::{enter, members, walker};
