//! The values that an expression, or each cell, takes.

mod asker;
mod possible;
mod tally;

pub use possible::possible_values;
pub use tally::tally;

/// What one remembered value takes in a table, with its share of the empty room.
pub(super) const BYTES_A_VALUE: usize = 96;
