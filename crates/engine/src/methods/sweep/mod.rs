//! Counting without visiting: partial fillings with the same future are merged, level by level.
//!
//! There is one sweep, and several ideas of a state: `cells` takes one cell at a time, `places` and `ideals`
//! one number, `ranked` one rank, `multiset` one row across alike lines, `paths` and `forests` one place of a
//! route, and `cover` one item to be covered. Each makes a `transfer` on packed `fields`, in an `order` that is
//! searched for, and `offers` enters it in a contest as a `counter`.
//!
//! `estimate` prices it. `progress` takes it to its end one `level` at a time, each gathered in a `table`,
//! `cutting` those that do not fit. It does so alone or `shared` among shards, and its states are saved and
//! shared under its `fingerprint`.
//!
//! Other questions take a `legible` sweep, whose `legend` says what its edges choose. That makes a form a
//! `statistic`, and an `evaluation` adds up what its `evaluator` says in place of a number. A count can do so
//! too, for a rule that is `weighed`. A `trellis` keeps the edges, for a pass backwards.

mod cells;
mod counter;
mod cover;
mod cutting;
mod estimate;
mod evaluation;
mod evaluator;
mod fields;
mod fingerprint;
mod forests;
mod ideals;
mod legend;
mod legible;
mod level;
mod multiset;
mod offers;
mod order;
mod paths;
mod places;
mod progress;
mod ranked;
mod shared;
mod statistic;
mod strands;
mod subsets;
mod table;
mod transfer;
mod trellis;
mod weighed;

pub use cells::tabulate;
pub use evaluation::{Evaluation, First};
pub use evaluator::Kind;
pub use offers::{
    enter_alike_lines, enter_cells, enter_cover, enter_large, enter_narrow_ranks, enter_paths, enter_places,
    enter_rooks, enter_wide_ranks,
};
pub use trellis::{Draws, Listing, Need, Standby, members};
pub use weighed::enter_weighed;

fn ln_choose(all: usize, chosen: usize) -> f64 {
    let ln_factorial = |n: usize| libm::lgamma(n as f64 + 1.0);
    all.checked_sub(chosen).map_or(0.0, |rest| ln_factorial(all) - ln_factorial(chosen) - ln_factorial(rest))
}

/// Whether the factorials up to `n`, which inclusion and exclusion weighs its terms by, fit in so many bytes. A few
/// megabytes always do.
fn factorials_fit(n: usize, memory: usize) -> bool {
    n.saturating_mul(n).saturating_mul(n.max(2).ilog2() as usize) / 16 <= memory.max(1 << 24)
}
