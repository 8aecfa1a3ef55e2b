//! Planned search: the order of the branches is fixed beforehand, so each level's work is known and
//! can be compiled to a few operations on masks.
//!
//! [`Rules`] sorts a problem's constraints into what the compiler needs. `sketch` proposes orders
//! from a rough model and its `pass_rates`, `compile` turns an order into a program, `sample` measures it,
//! and [`Planner`] repeats that for as long as the search is worth. `search` runs the winner, `units`
//! counts by it, `rejection` draws solutions from it, and `offers` holds what the registry lists.
//!
//! The compiler learns from `deduce` what each branch settles, and lists that as `duties`. A variable's
//! values are bits of a `space`; `masks`, `stock`, `tables` and `functions` make the operations.

mod compile;
mod deduce;
mod duties;
mod functions;
mod masks;
mod offers;
mod pass_rates;
mod planner;
mod rejection;
mod rules;
mod sample;
mod search;
mod sketch;
mod space;
mod stock;
mod tables;
mod units;

use compile::{Purpose, compile};
use deduce::Knowledge;
pub use offers::{enter, enter_symmetric, keyed, members, probing, walker};
use planner::Planner;
pub use rejection::trials;
use rules::{Rule, Rules};
use sample::sample;
