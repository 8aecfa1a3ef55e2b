//! A stopped search never looks like an answer, and never claims too much.

use crate::finding::{check_best, check_find};
use crate::harness::{Audit, Trial, Verdict, agree, forced, some_settings, varied};
use crate::listing::check_list;
use crate::values::{check_possible_values, check_tally};
use loshu_engine::{Control, Method, Next, Settings, Solutions, Stats, count};
use loshu_model::Int;
use loshu_oracle::parse;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Runs `work` under a control that says stop from poll `polls` on, counted from 0.
pub fn stopping_at<T>(polls: u64, work: impl FnOnce(Control) -> T) -> T {
    let asked = AtomicU64::new(0);
    work(Control { stop: &|| asked.fetch_add(1, Relaxed) >= polls, ..Control::NONE })
}

fn at_each_early_poll(trial: Trial, check: fn(Trial) -> Verdict) -> Verdict {
    for polls in [0, 1, 2, 4, 9] {
        stopping_at(polls, |control| check(Trial { control, ..trial }))
            .map_err(|fault| format!("stopped at poll {polls}: {fault}"))?;
    }
    Ok(Stats::default())
}

/// An exact count must be right, and any other no more than that.
fn check_bound(what: &str, found: &Int, exact: bool, truth: Int) -> Result<(), String> {
    if exact || *found > truth { agree(what, found, &truth) } else { Ok(()) }
}

#[test]
fn a_stopped_count_is_a_lower_bound() {
    fn bounds(trial: Trial) -> Verdict {
        let answer = count(trial.model, trial.settings, trial.control);
        check_bound("total", &answer.total, answer.exact, trial.truth.solutions().len().into())?;
        let classes = answer.classes.as_ref().unwrap_or(&answer.total);
        check_bound("classes", classes, answer.exact, trial.listed().len().into())?;
        Ok(answer.stats)
    }
    Audit::of(|trial| at_each_early_poll(trial, bounds), 1).run();
}

#[test]
fn other_stopped_answers_claim_no_more_than_is_true() {
    let claims = |trial: Trial| {
        at_each_early_poll(trial, |trial| check_tally(trial, true))?;
        at_each_early_poll(trial, |trial| check_possible_values(trial, true))?;
        at_each_early_poll(trial, |trial| check_find(trial, true))?;
        at_each_early_poll(trial, |trial| check_best(trial, true))
    };
    let settings = |dice: &mut _| vec![varied(&Settings::default(), dice)];
    Audit { with_objective: true, settings: &settings, ..Audit::of(claims, 1) }.run();
}

/// The next step, asked for again with a little more patience each time that it stops.
fn next_by_fits_and_starts(solutions: &mut Solutions, stops: &mut u64) -> Next {
    let mut polls = 0;
    loop {
        let step = stopping_at(polls, |control| solutions.next(control));
        if step != Next::Stopped {
            return step;
        }
        *stops += 1;
        polls += 1;
    }
}

#[test]
fn a_stopped_list_carries_on() {
    let resumes = |trial: Trial| {
        check_list(trial, trial.settings.seed % 2 == 1, |solutions| {
            next_by_fits_and_starts(solutions, &mut 0)
        })
    };
    Audit { settings: &some_settings, ..Audit::of(resumes, 1) }.run();
}

/// The random puzzles are mostly over before the first poll; this one is not.
#[test]
fn a_long_list_that_is_stopped_loses_nothing() {
    let model = parse("row 10; for gap in 1..8: distinct([board[i + gap] - board[i] for i in 1..10 - gap])");
    for method in [Method::Planned, Method::Dynamic] {
        let mut solutions = Solutions::new(&model, &forced(method), true);
        let mut stops = 0;
        let mut found = Vec::new();
        while let Next::Solution(solution) = next_by_fits_and_starts(&mut solutions, &mut stops) {
            found.push(solution);
        }
        assert!(found.is_sorted_by(|a, b| a < b) && found.iter().all(|solution| model.is_solution(solution)));
        assert_eq!(found.len(), 2160, "{method:?}: the Costas arrays of order 10");
        assert!(stops > 0, "{method:?} never stopped");
    }
}

#[test]
fn each_method_can_be_stopped_in_the_middle() {
    let magic = "grid 5; same(sums(rows, columns, diagonals)); up to rotation, reflection";
    let apart = "grid 4 by 5; for a, b in touching: abs(a - b) != 1";
    let ring = "ring 24; board[1] = 1; for a, b in adjacent: prime(a + b)";
    let homework = "numbers 1..60; □ + □ = □; □ - □ = □; □ × □ = □; □ ÷ □ = □";
    for (method, text, total, classes) in [
        (Method::Planned, magic, 2_202_441_792u64, 275_305_224u64),
        (Method::Dynamic, magic, 2_202_441_792, 275_305_224),
        (Method::Lines, magic, 2_202_441_792, 275_305_224),
        (Method::MemoByValue, apart, 2_519_619_726_250_060, 0),
        (Method::MemoByCell, ring, 6_395_634_044, 0),
        (Method::Join, homework, 13_822_196_032, 0),
    ] {
        let model = parse(text);
        let mut stopped = 0;
        for (polls, threads) in [(0, 1), (1, 1), (4, 3), (15, 1), (60, 3), (150, 1)] {
            let settings = Settings { threads, ..forced(method) };
            let answer = stopping_at(polls, |control| count(&model, &settings, control));
            let found_classes = answer.classes.unwrap_or_default();
            for (what, found, truth) in [("total", answer.total, total), ("classes", found_classes, classes)]
            {
                check_bound(what, &found, answer.exact, truth.into())
                    .unwrap_or_else(|fault| panic!("{method:?} stopped at poll {polls}: {fault}"));
            }
            if !answer.exact {
                stopped += 1;
            }
        }
        assert!(stopped >= 2, "{method:?} hardly ever stopped");
    }
}

#[test]
fn a_stop_is_heeded_while_a_large_puzzle_is_prepared() {
    let model = parse("ring 20000; for a, b in adjacent: prime(a + b)");
    let settings = Settings::default();
    let stop = Control { stop: &|| true, ..Control::NONE };
    let found = loshu_engine::Finder::new(&model, &settings).find(&[], 1, stop);
    assert!(!found.settled && found.stats.methods.is_empty());
    assert!(!count(&model, &settings, stop).exact);
    assert_eq!(Solutions::new(&model, &settings, false).next(stop), Next::Stopped);
}
