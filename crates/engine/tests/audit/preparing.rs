//! A large puzzle heeds a stop while it is being prepared, and takes memory in proportion to its size.

use crate::harness::forced;
use crate::stopping::stopping_at;
use loshu_engine::presolve::normal_form;
use loshu_engine::problem::Problem;
use loshu_engine::{Control, Method, Next, Settings, Solutions, Techniques, count, estimate};
use loshu_model::Int;
use loshu_oracle::parse;
use std::collections::HashMap;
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

fn looks_in_presolve(text: &str) -> u64 {
    let model = parse(text);
    looks(|control| assert!(normal_form(&model, &Techniques::ALL, control.stop).is_ok()))
}

#[test]
fn presolve_looks_at_the_stop_in_proportion_to_its_work() {
    assert_eq!(looks_in_presolve("grid 5; same(sums(rows, columns, diagonals))"), 0);
    for (stage, text) in [
        ("translating one rule", "row 300; sum([board[board[i]] for i in 1..300]) > 0"),
        ("elimination", "grid 70; same(sums(rows, columns))"),
        (
            "listing functions",
            "numbers 1..100 repeat; row 100; for i in 1..99: (board[i] * board[i + 1]) mod (i + 6) != 3",
        ),
    ] {
        let looks = looks_in_presolve(text);
        assert!(looks >= 10, "{stage} took {looks} looks");
    }
}

/// The ranges that the domains and the linear rules hold, with those that are shared counted once.
fn ranges_held(problem: &Problem) -> usize {
    let domains = problem.vars.iter().map(|variable| &variable.domain);
    let allowed = problem.constraints.iter().filter_map(|constraint| match constraint {
        loshu_engine::problem::Constraint::Linear { allowed, .. } => Some(allowed),
        _ => None,
    });
    let held: HashMap<_, _> =
        domains.chain(allowed).map(|set| (set.ranges().as_ptr(), set.ranges().len())).collect();
    held.values().sum()
}

#[test]
fn sets_with_many_gaps_are_held_once() {
    for text in [
        "row 2000; for i in 1..1000: board[2 * i] = 2 * i",
        "numbers 1..2000 repeat; row 2000; distinct(board); for i in 1..1000: board[2 * i] = 2 * i",
        "ring 2000; for a, b in adjacent: prime(a + b)",
    ] {
        let problem = normal_form(&parse(text), &Techniques::ALL, Control::NONE.stop).unwrap();
        let held = ranges_held(&problem);
        assert!((500..10_000).contains(&held), "{text} holds {held} ranges");
    }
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
    let model = parse("grid 150; same(sums(rows)); up to rotation, reflection");
    let settings = Settings::default();
    let presolving =
        looks(|control| assert!(normal_form(&model, &settings.techniques, control.stop).is_ok()));
    let mut solutions = Solutions::new(&model, &settings, false);
    assert_eq!(stopping_at(presolving, |control| solutions.next(control)), Next::Stopped);
    assert!(solutions.stats().methods.is_empty(), "no method should have been chosen");
}

#[test]
fn a_stop_at_any_stage_of_preparing_changes_no_answer() {
    const CELLS: usize = 6000;
    let model = parse(&format!("numbers 1..3 repeat; row {CELLS}; for a, b in adjacent: a != b"));
    let truth = Int::from(3) << (CELLS - 1);
    let settings = Settings::default();
    let all = looks(|control| assert_eq!(count(&model, &settings, control).total, truth));
    let mut stopped = 0;
    for poll in [0, 3, 8, 16, 30].into_iter().filter(|&poll| poll < all) {
        let answer = stopping_at(poll, |control| count(&model, &settings, control));
        assert!(if answer.exact { answer.total == truth } else { answer.total <= truth }, "at poll {poll}");
        stopped += usize::from(!answer.exact);
    }
    assert!(stopped >= 4);
}
