//! What can be asked of a model. Each question chooses its methods through the registry.

mod answers;
mod classes;
mod count;
mod estimate;
mod find;
mod list;
mod numerals;
mod optimum;
mod outlook;
mod project;
pub mod sample;
pub mod shard;
mod totals;
mod values;
mod witnesses;

pub use answers::{Best, Count, Distinct, Estimate, Found, Next, PossibleValues, Shortfall, Sum, Tally};
pub use classes::respects_exchanges;
pub use count::{count, count_modulo};
pub use estimate::estimate;
pub use find::Finder;
pub use list::Solutions;
pub use optimum::{Optimum, optimum};
pub use outlook::{Outlook, is_plainly_impossible};
pub use project::spelt_out;
pub use totals::{distinct_fillings, distinct_lists, distinct_short_lists, distinct_values, sum};
pub use values::{possible_values, tally};
