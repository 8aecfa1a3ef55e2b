//! Whole sets of solutions, in any order and sorted.

use crate::harness::{Audit, Trial, Verdict, agree, some_settings};
use loshu_engine::{Next, Solutions};
use loshu_model::Int;

/// Checks a whole list, whose steps `next` takes.
pub fn check_list(trial: Trial, sorted: bool, mut next: impl FnMut(&mut Solutions) -> Next) -> Verdict {
    let mut solutions = Solutions::new(trial.model, trial.settings, sorted);
    let expected = trial.listed();
    let mut found = Vec::<Vec<Int>>::new();
    while found.len() <= expected.len() {
        match next(&mut solutions) {
            Next::Solution(solution) => found.push(solution),
            Next::Done => break,
            Next::Stopped => return Err("it stopped unasked".into()),
        }
    }
    let representatives = trial.representatives(&found)?;
    if let Some(missing) = expected.iter().find(|solution| representatives.binary_search(solution).is_err()) {
        return Err(format!("{missing:?} is missing"));
    }
    if sorted {
        for (found, expected) in found.iter().zip(expected) {
            agree("in order", found, expected)?;
        }
    }
    agree("after the end", next(&mut solutions), Next::Done)?;
    Ok(solutions.stats())
}

pub fn lists(trial: Trial) -> Verdict {
    check_list(trial, false, |solutions| solutions.next(trial.control))
}

pub fn sorts(trial: Trial) -> Verdict {
    check_list(trial, true, |solutions| solutions.next(trial.control))
}

#[test]
fn a_list_has_one_member_of_each_class() {
    Audit { settings: &some_settings, ..Audit::of(lists, 2) }.run();
}

#[test]
fn a_sorted_list_has_the_least_member_of_each_class_in_order() {
    Audit { settings: &some_settings, ..Audit::of(sorts, 1) }.run();
}

/// With room for so few numbers, only one waiting piece keeps its problem, and the others are made again.
#[test]
fn a_sorted_list_makes_its_waiting_pieces_again() {
    let model = loshu_oracle::parse("row 5; board[1] < board[4]");
    let thresholds = loshu_engine::Thresholds { most_entries: 10, ..loshu_engine::Thresholds::USUAL };
    let mut solutions =
        Solutions::new(&model, &loshu_engine::Settings { thresholds, ..Default::default() }, true);
    let mut found = Vec::new();
    while let Next::Solution(solution) = solutions.next(loshu_engine::Control::NONE) {
        found.push(solution);
    }
    assert!(found.is_sorted_by(|a, b| a < b) && found.iter().all(|solution| model.is_solution(solution)));
    assert_eq!(found.len(), 60);
}
