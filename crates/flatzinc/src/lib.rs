//! Turns FlatZinc into a model, and gives the model's solutions as MiniZinc expects them.
//!
//! **Internal to loshu**, with no stable interface. It touches no file. A program passes through:
//!
//! 1. `read`: text or JSON to a [`Flat`], in which every builtin is one of a few functions.
//! 2. `bounds`: ranges for the variables that were declared with wide ones or none.
//! 3. `hidden`: how the variables that are not output follow from those that are.
//! 4. `build`: a model, with the defined variables written out as expressions again.
//! 5. `search` and `counting`: solutions that differ on the output variables, or ever better ones.

mod bounds;
mod build;
mod counting;
mod error;
mod flat;
mod hidden;
mod output;
mod read;
mod search;
mod solver_library;

pub use error::Error;
pub use flat::Flat;
pub use read::{MAX_BYTES, are_same_program, damage_in_model, damage_in_program, rules_for_optionals};
pub use search::{Ending, Search, Summary, solve};
pub use solver_library::{SOLVER_LIBRARY, solver_configuration};
