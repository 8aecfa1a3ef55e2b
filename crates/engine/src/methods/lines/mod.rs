//! Lines as sets: where rows and columns with known sums cross, choose each as a set of numbers.
//!
//! Once the sets of the rows and of the columns are chosen, each number's row and column are known,
//! and only their order is left. Without other lines any order will do. A *diagonal*, which has one
//! cell in each row and each column, is a set too, and the orders that put one or two of them in
//! place are counted by formula. Hidetoshi Mino's count of the magic squares of order 6 works so.
//!
//! `shapes::lines` finds this structure in a problem, and keeps what the count needs of it. `rows` chooses
//! the rows from a `list` of sets, `columns` the columns through an `index` of them, and `diagonals`
//! counts the rest. `given` allows for one given number.

mod bits;
mod columns;
mod diagonals;
mod given;
mod index;
mod list;
mod options;
mod rows;
mod units;

pub use units::{enter, keyed};

/// A set of numbers: bit `i` is the `i`th least of the pool.
type Set = u64;

/// The greatest member, as a set.
#[inline(always)]
fn top(set: Set) -> Set {
    (1 << 63) >> (set | 1).leading_zeros()
}
