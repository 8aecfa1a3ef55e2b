//! Holds every way of searching to the brute-force oracle, on seeded random puzzles.
//!
//! For a longer run: `LOSHU_ROUNDS=10 cargo test --test audit`, or `LOSHU_SEEDS=1000..5000` for new puzzles.
//! A failure prints its seed, its settings, and a cut-down puzzle to paste into the program.

mod classes;
mod counting;
mod cross_check;
mod estimating;
mod evaluators;
mod exchange;
mod finding;
mod harness;
mod hidden;
mod houses;
mod layout;
mod listing;
mod meaning;
mod methods;
mod near_misses;
mod oracle;
mod preparing;
mod published;
mod racers;
mod regressions;
mod rewriting;
mod rivals;
mod sampling;
mod shards;
mod states;
mod stopping;
mod sweeps;
mod tight;
mod turns;
mod values;
