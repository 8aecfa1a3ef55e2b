//! Setting new puzzles.

mod brief;
mod generated;
mod generator;

pub use brief::{Brief, Symmetry};
pub use generated::Generated;
pub use generator::Generator;
