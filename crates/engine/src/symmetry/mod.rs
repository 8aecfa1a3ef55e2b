//! Symmetry found in the rules. It is for speed alone, and never changes an answer.
//!
//! Exchanges of cells, with or without the *mirror* that sends each value v to low + high - v, are
//! the automorphisms of a coloured `graph`, found by `search` and used in `breaking`. Values that
//! are only ever compared for equality are `interchangeable`.

mod breaking;
mod graph;
pub mod interchangeable;
mod search;

pub use breaking::{Broken, Chain, Least, Reduction};
pub use search::Symmetries;
