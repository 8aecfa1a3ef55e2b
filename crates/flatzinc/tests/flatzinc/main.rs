//! These tests need no MiniZinc. The script `check` has those that do.

mod hidden;
mod random;
mod reading;
mod unbounded;

use loshu_flatzinc::{Ending, Flat, Search};
use std::sync::Mutex;

/// What is printed, a line for each solution, and why it ended.
fn solve(text: &str, wanted: u64) -> (Vec<String>, Ending) {
    let flat = Flat::read(text).unwrap_or_else(|error| panic!("{error:?} in\n{text}"));
    let printed = Mutex::new(Vec::new());
    let print = |solution: &str| printed.lock().unwrap().push(solution.trim_end().replace('\n', " "));
    let summary =
        loshu_flatzinc::solve(&flat, Search { wanted, threads: 1, seed: 0, stop: &|| false }, &print);
    (printed.into_inner().unwrap(), summary.ending)
}

/// Every solution, sorted. The search must be complete.
fn all(text: &str) -> Vec<String> {
    let (mut solutions, ending) = solve(text, u64::MAX);
    assert_eq!(ending, Ending::Complete, "{text}");
    solutions.sort();
    solutions
}
