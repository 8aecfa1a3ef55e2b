//! Brute force by the oracle, so that these tests depend on no engine.

use loshu_model::{Int, Model};
use loshu_oracle::Truth;

/// Every solution's shown values, ascending.
pub fn solutions(model: &Model) -> Vec<Vec<Int>> {
    let truth = Truth::of_small(model);
    assert!(truth.solutions().iter().all(|solution| model.is_solution(solution)));
    truth.solutions().iter().map(|solution| solution[..model.shown()].to_vec()).collect()
}

/// How many classes the solutions fall into.
pub fn count(model: &Model) -> usize {
    let truth = Truth::of_small(model);
    assert!(truth.solutions().iter().all(|solution| model.is_solution(solution)));
    truth.classes().len()
}
