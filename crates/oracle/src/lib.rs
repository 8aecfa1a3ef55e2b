//! For loshu's tests: a brute-force solver, and seeded random puzzles small enough for it.
//!
//! The solver reads a model's data and nothing else. Its arithmetic, its evaluator and its classes
//! are its own, on another big-number library, so that it cannot share a mistake with the engine.
//!
//! `Family::Sums.case(7)` is a puzzle with its text, its model and all its solutions. The oracle's own tests
//! are in the engine's audit, where they share its puzzles.

mod evaluate;
mod near_miss;
mod number;
mod print;
mod random;
mod rewrite;
mod search;
mod shrink;
mod truth;

pub use near_miss::NearMiss;
pub use print::{print, print_expr};
pub use random::{Case, Dice, Family, random_number, seeds};
pub use rewrite::shuffled;
pub use shrink::shrink;
pub use truth::Truth;

/// The model of a puzzle that is known to be well formed.
pub fn parse(text: &str) -> loshu_model::Model {
    loshu_lang::compile(text, &[]).unwrap_or_else(|error| panic!("{error}\nin\n{text}")).model
}
