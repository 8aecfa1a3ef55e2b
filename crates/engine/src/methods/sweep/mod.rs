//! Counting without visiting: partial fillings with the same future are merged, level by level.
//!
//! There is one sweep, and several ideas of a state: `cells` takes one cell at a time, `places` one number,
//! `multiset` one row across alike lines, `paths` and `forests` one place of a route, and `cover` one item to
//! be covered. Each makes a `transfer` on packed `fields`, in an `order` that is searched for, and `offers`
//! enters it in a contest as a `counter`.
//!
//! `estimate` prices it. `progress` takes it to its end one `level` at a time, each gathered in a `table`,
//! `cutting` those that do not fit. It does so alone or `shared` among shards, and its states are saved and
//! shared under its `fingerprint`.

mod cells;
mod counter;
mod cover;
mod cutting;
mod estimate;
mod fields;
mod fingerprint;
mod forests;
mod legend;
mod level;
mod multiset;
mod offers;
mod order;
mod paths;
mod places;
mod progress;
mod shared;
mod strands;
mod table;
mod transfer;

pub use cells::tabulate;
pub use offers::{
    enter_alike_lines, enter_cells, enter_cover, enter_large, enter_paths, enter_places, enter_ranks,
    enter_rooks,
};

fn ln_choose(all: usize, chosen: usize) -> f64 {
    let ln_factorial = |n: usize| libm::lgamma(n as f64 + 1.0);
    all.checked_sub(chosen).map_or(0.0, |rest| ln_factorial(all) - ln_factorial(chosen) - ln_factorial(rest))
}

/// Whether the factorials up to `n`, which inclusion and exclusion weighs its terms by, fit in so many bytes. A few
/// megabytes always do.
fn factorials_fit(n: usize, memory: usize) -> bool {
    n.saturating_mul(n).saturating_mul(n.max(2).ilog2() as usize) / 16 <= memory.max(1 << 24)
}
