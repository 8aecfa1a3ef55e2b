//! A large puzzle heeds a stop while it is being prepared.

use crate::harness::forced;
use crate::stopping::stopping_at;
use loshu_engine::{Control, Finder, Method, Next, Settings, Solutions, Techniques, count, estimate};
use loshu_model::{Int, Model};
use loshu_oracle::parse;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How often `work` looks at the stop flag.
fn looks(work: impl FnOnce(Control)) -> u64 {
    let looks = AtomicU64::new(0);
    let stop = || {
        looks.fetch_add(1, Relaxed);
        false
    };
    work(Control { stop: &stop, ..Control::NONE });
    looks.into_inner()
}

/// To find no solution, a finder only presolves.
fn looks_in_presolve(model: &Model) -> u64 {
    looks(|control| assert!(Finder::new(model, &Settings::default()).find(&[], 0, control).settled))
}

#[test]
fn presolve_looks_at_the_stop_in_proportion_to_its_work() {
    assert_eq!(looks_in_presolve(&parse("grid 5; same(sums(rows, columns, diagonals))")), 0);
    for (stage, text) in [
        ("translating one rule", "row 300; sum([board[board[i]] for i in 1..300]) > 0"),
        ("elimination", "grid 70; same(sums(rows, columns))"),
        (
            "listing functions",
            "numbers 1..100 repeat; row 100; for i in 1..99: (board[i] * board[i + 1]) mod (i + 6) != 3",
        ),
    ] {
        let looks = looks_in_presolve(&parse(text));
        assert!(looks >= 10, "{stage} took {looks} looks");
    }
}

#[test]
fn the_formula_for_a_large_pool_with_spare_copies_is_stopped() {
    let model = parse("numbers 1..600, 1..600; row 1000");
    let presolving = looks_in_presolve(&model);
    assert!(!stopping_at(presolving + 5, |control| count(&model, &Settings::default(), control)).exact);
}

#[test]
fn a_long_dive_is_stopped() {
    let model = parse("row 3000; distinct([board[i] + i for i in 1..3000])");
    let settings = Settings { techniques: Techniques::NONE, ..forced(Method::Dynamic) };
    let mut solutions = Solutions::new(&model, &settings, false);
    assert_eq!(stopping_at(20, |control| solutions.next(control)), Next::Stopped);
    assert_eq!(solutions.stats().nodes, 0, "the looks were all taken by the dive that estimates the search");
    let guess = stopping_at(20, |control| estimate(&model, &settings, control));
    assert!(!guess.exact && guess.low.is_zero() && guess.high > Int::from(u64::MAX));
}

#[test]
fn the_search_for_symmetry_is_stopped() {
    let model = parse("grid 100; for a, b in adjacent: a + b > 5; up to rotation, reflection");
    let settings = Settings::default();
    let presolving = looks_in_presolve(&model);
    let mut solutions = Solutions::new(&model, &settings, false);
    assert_eq!(stopping_at(presolving, |control| solutions.next(control)), Next::Stopped);
    assert!(solutions.stats().methods.is_empty(), "no method should have been chosen");
}

#[test]
fn a_stop_at_any_stage_of_preparing_changes_no_answer() {
    // Rows without two ones side by side are counted by Fibonacci's numbers.
    const CELLS: usize = 6000;
    let model = parse(&format!("numbers 0..1 repeat; row {CELLS}; for a, b in adjacent: a + b < 2"));
    let mut before = Int::ONE;
    let mut truth = Int::ONE;
    for _ in 0..CELLS {
        let next = before + &truth;
        before = truth;
        truth = next;
    }
    let settings = forced(Method::MemoByCell);
    let all = looks(|control| assert_eq!(count(&model, &settings, control).total, truth));
    let mut stopped = 0;
    for poll in [0, 3, 8, 16, 30].into_iter().filter(|&poll| poll < all) {
        let answer = stopping_at(poll, |control| count(&model, &settings, control));
        assert!(if answer.exact { answer.total == truth } else { answer.total <= truth }, "at poll {poll}");
        if !answer.exact {
            stopped += 1;
        }
    }
    assert!(stopped >= 4);
}
