//! A small vector machine that takes a batch of partial fillings through one level of a search.
//!
//! A partial filling is a *row* of numbers and masks, whose first is the mask of candidates for
//! the next branch. Rows wait in one stack a level, column by column. A step takes the top rows of
//! a stack, tries the lowest candidate of each, and pushes the rows that still have a future.
//! Every operation runs over the whole batch, so there is no branch to mispredict.
//!
//! A `builder` takes arithmetic on each `value`, and `layout` gives it places, which makes a `program`.
//! `run` interprets that on a `lane` of some width, by `kernels` and by `compress`, which alone needs `vector`.

mod builder;
mod compress;
mod kernels;
mod lane;
mod layout;
mod program;
mod run;
mod value;
#[allow(dead_code, reason = "some processors have no vectors")]
mod vector;

pub use builder::{Builder, TooWide};
pub use compress::{LONGEST_MOVE, Move};
pub use kernels::CHUNK;
pub use lane::Lane;
pub(crate) use lane::with_lane;
pub use program::{Branch, Check, Kind, Program};
pub use run::{BATCH, Frontier, Machine, Rows};
pub use value::{Reg, Value};
