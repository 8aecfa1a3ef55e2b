//! Every route of sampling against the oracle: only solutions come, and all equally often.

use crate::harness::{LOW, case};
use crate::stopping::stopping_at;
use loshu_engine::sample::{RandomRestarts, Route, Sampler};
use loshu_engine::{Control, Feature, Method, Next, Settings, Thresholds};
use loshu_model::{Int, Model};
use loshu_oracle::{Case, Family, Truth, parse, seeds};
use std::collections::HashMap;

/// A fair sample is this many standard deviations out about once in a million.
const MOST_DEVIATIONS: f64 = 4.9;

/// Dives then start at the root, so that small puzzles still meet every bound.
fn from_the_top() -> Settings {
    Settings { thresholds: Thresholds { most_entries: 0, ..LOW }, ..Settings::default() }
}

fn draw(sampler: &mut Sampler, count: usize) -> Vec<Vec<Int>> {
    let mut samples = Vec::new();
    for _ in 0..count {
        let Next::Solution(filling) = sampler.next(Control::NONE) else { break };
        samples.push(filling);
    }
    samples
}

/// Pearson's chi-squared for equally likely bins, as a normal deviate by Wilson and Hilferty's formula.
fn deviations(bins: usize, hits: impl Iterator<Item = usize>) -> f64 {
    let mut counts = vec![0.0; bins];
    for bin in hits {
        counts[bin] += 1.0;
    }
    let expected = counts.iter().sum::<f64>() / bins as f64;
    let freedom = bins as f64 - 1.0;
    let chi_squared: f64 = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
    let variance = 2.0 / (9.0 * freedom);
    if bins == 1 { 0.0 } else { ((chi_squared / freedom).cbrt() - 1.0 + variance) / variance.sqrt() }
}

/// Each sample's place among all the solutions.
fn places(truth: &Truth, samples: &[Vec<Int>], text: &str) -> Vec<usize> {
    let all: HashMap<&Vec<Int>, usize> = truth.solutions().iter().zip(0..).collect();
    let place = |sample| *all.get(sample).unwrap_or_else(|| panic!("{sample:?} does not solve\n{text}"));
    samples.iter().map(place).collect()
}

fn cases(each: u64) -> impl Iterator<Item = Case> {
    Family::ALL
        .into_iter()
        .flat_map(move |family| seeds(each).map(move |seed| Case::clone(&case(family, seed))))
}

/// The number of fillings, of which trials must hit a solution.
fn fillings(model: &Model) -> f64 {
    model.cells.iter().map(|cell| cell.domain.size().to_f64().value()).product()
}

#[test]
fn every_route_is_uniform_on_random_puzzles() {
    let mut tested = HashMap::new();
    for Case { text, model, truth } in cases(2).filter(|case| case.truth.solutions().len() <= 200) {
        let solutions = truth.solutions().len();
        let settings = from_the_top();
        let mut samplers = vec![(None, Sampler::new(&model, &settings, Control::NONE).unwrap())];
        for (route, most_fillings) in [
            (Route::Sweep, f64::MAX),
            (Route::Unranking, f64::MAX),
            (Route::RejectionOnPlan, 1e7),
            (Route::Rejection, 2e4),
        ] {
            if matches!(route, Route::Sweep | Route::Unranking)
                || (solutions > 0 && fillings(&model) < most_fillings)
            {
                samplers.extend(Sampler::by(route, &model, &settings).map(|sampler| (Some(route), sampler)));
            }
        }
        for (route, mut sampler) in samplers {
            let samples = draw(&mut sampler, 20 * solutions.max(1));
            assert_eq!(samples.len(), 20 * solutions, "{route:?}\n{text}");
            if solutions > 0 {
                let off = deviations(solutions, places(&truth, &samples, &text).into_iter());
                assert!(off < MOST_DEVIATIONS, "{route:?} is {off} deviations out on\n{text}");
                *tested.entry(format!("{route:?}")).or_insert(0) += 1;
            }
        }
    }
    assert!(
        tested.len() == 5 && tested.values().all(|&puzzles| puzzles >= 2 * seeds(2).count()),
        "{tested:?}"
    );
}

/// These have lopsided searches, so that any route that merely chose at random would be far out.
#[test]
fn samples_are_uniform_and_independent() {
    for text in [
        "numbers 1..6 repeat; row 3; board[1] <= board[2]; board[2] <= board[3]",
        "numbers 1, 1, 1, 2, 3; row 3",
        "numbers 1, 1, 1, 2, 2; row 5",
        "row 7; distinct([board[i] + i for i in 1..7]); distinct([board[i] - i for i in 1..7])",
        "numbers 1..4 repeat; grid 4; for line in rows + columns: distinct(line); increasing(rows[1])",
    ] {
        let model = parse(text);
        let truth = Truth::of(&model, u64::MAX).unwrap();
        let solutions = truth.solutions().len();
        let routes = [Route::Sweep, Route::Unranking, Route::RejectionOnPlan, Route::Rejection];
        for route in routes.into_iter().filter(|&route| route != Route::Rejection || fillings(&model) < 1e4) {
            let mut sampler = Sampler::by(route, &model, &Settings { seed: 7, ..from_the_top() }).unwrap();
            let places = places(&truth, &draw(&mut sampler, 20 * solutions * solutions), text);
            let pairs = places.chunks(2).map(|pair| pair[0] * solutions + pair[1]);
            for off in
                [deviations(solutions, places.iter().copied()), deviations(solutions * solutions, pairs)]
            {
                assert!(off.abs() < MOST_DEVIATIONS, "{route:?} is {off} deviations out on\n{text}");
            }
        }
    }
}

/// Sweeps whose states are sorted, or whose edges are no cells. With no memory they keep no trellis, and must
/// draw the same.
#[test]
fn every_kind_of_sweep_draws_uniformly() {
    for (method, feature, text) in [
        (
            Method::MemoByCell,
            Feature::SortedLines,
            "numbers 0..1 repeat; grid 5; for l in rows + columns: sum(l) = 2",
        ),
        (
            Method::MemoByCell,
            Feature::SortedValues,
            "numbers 1..4 repeat; grid 4; for l in rows + columns: distinct(l)",
        ),
        (
            Method::MemoByRank,
            Feature::DrawnFromSweep,
            "numbers 1..7; row 6; count([a < b for a, b in adjacent]) = 2",
        ),
        (
            Method::MemoByLine,
            Feature::DrawnFromSweep,
            "numbers 0..2 repeat; grid 4; for l in rows + columns: sum(l) = 2",
        ),
        (Method::MemoByValue, Feature::DrawnFromSweep, "grid 3 by 4; for l in rows + columns: increasing(l)"),
    ] {
        let model = parse(text);
        let truth = Truth::of(&model, u64::MAX).unwrap();
        let solutions = truth.solutions().len();
        let settings = Settings { method: Some(method), ..Settings::default() };
        let mut sampler = Sampler::by(Route::Sweep, &model, &settings).unwrap();
        let samples = draw(&mut sampler, 8 * solutions);
        let off = deviations(solutions, places(&truth, &samples, text).into_iter());
        assert!(off.abs() < MOST_DEVIATIONS, "it is {off} deviations out on\n{text}");
        assert!(sampler.stats.features.contains(&feature), "{text}");

        let mut cramped = Sampler::by(Route::Sweep, &model, &Settings { memory: 1000, ..settings }).unwrap();
        assert_eq!(draw(&mut cramped, 3), samples[..3], "{text}");
        assert!(cramped.stats.features.contains(&Feature::DrawnWithoutTrellis), "{text}");
    }
}

#[test]
fn the_test_notices_a_bias() {
    let text = "numbers 1..6 repeat; row 3; board[1] <= board[2]; board[2] <= board[3]";
    let model = parse(text);
    let mut samples = Vec::new();
    let truth = Truth::of(&model, u64::MAX).unwrap();
    let mut restarts = RandomRestarts::new(&model, &Settings::default(), Control::NONE).unwrap();
    for _ in 0..2000 {
        let Next::Solution(filling) = restarts.next(Control::NONE) else { panic!("the solutions ran out") };
        samples.push(filling);
    }
    assert!(
        deviations(truth.solutions().len(), places(&truth, &samples, text).into_iter()) > MOST_DEVIATIONS
    );
}

/// The lists are too long to be made at once, so that ranks go through counts, some beyond 64 bits.
#[test]
fn large_counts_weigh_the_first_cell_rightly() {
    for (text, cells) in
        [("row 7; board[1] < board[2]", 7), ("numbers 1..7 repeat; row 26; board[1] < board[2]", 7)]
    {
        let model = parse(text);
        let mut sampler = Sampler::by(Route::Unranking, &model, &Settings::default()).unwrap();
        let number = |value: &Int| usize::try_from(value).unwrap() - 1;
        let pair = |sample: &Vec<Int>| number(&sample[1]) * (number(&sample[1]) - 1) / 2 + number(&sample[0]);
        let samples = draw(&mut sampler, 210);
        assert!(samples.iter().all(|sample| model.is_solution(sample)));
        assert!(deviations(cells * (cells - 1) / 2, samples.iter().map(pair)) < MOST_DEVIATIONS, "{text}");
        assert!(
            deviations(cells, samples.iter().map(|sample| number(sample.last().unwrap()))) < MOST_DEVIATIONS,
            "{text}"
        );
    }
}

#[test]
fn only_the_seed_changes_the_samples() {
    let model = parse("numbers 0..5 repeat; grid 3; sum(board) = 20; board[1] < board[9]");
    for route in [Route::Sweep, Route::Unranking, Route::RejectionOnPlan, Route::Rejection] {
        let samples = |settings: Settings| draw(&mut Sampler::by(route, &model, &settings).unwrap(), 60);
        let usual = samples(Settings::default());
        assert_eq!(usual, samples(Settings { threads: 3, memory: 0, ..Settings::default() }), "{route:?}");
        assert_ne!(usual, samples(Settings { seed: 1, ..Settings::default() }), "{route:?}");

        let mut sampler = Sampler::by(route, &model, &Settings::default()).unwrap();
        let mut resumed = Vec::new();
        for patience in (0..).map(|turn| turn % 7 * 40) {
            match stopping_at(patience, |control| sampler.next(control)) {
                Next::Solution(filling) if resumed.len() < usual.len() => resumed.push(filling),
                Next::Stopped => {}
                _ => break,
            }
        }
        assert_eq!(usual, resumed, "{route:?}");
    }
}

#[test]
fn threads_do_not_change_a_long_run_of_trials() {
    let model = parse("numbers 1..6 repeat; grid 6; for line in rows + columns: distinct(line)");
    let samples = |threads| {
        draw(
            &mut Sampler::new(&model, &Settings { threads, ..Settings::default() }, Control::NONE).unwrap(),
            3000,
        )
    };
    let alone = samples(1);
    assert!(alone.iter().all(|sample| model.is_solution(sample)));
    assert_eq!(alone, samples(3));
    let last_two = |sample: &Vec<Int>| {
        let [a, b] = [34, 35].map(|cell| usize::try_from(&sample[cell]).unwrap() - 1);
        // The two differ, so the second has five values.
        5 * a + if b > a { b - 1 } else { b }
    };
    assert!(deviations(30, alone.iter().map(last_two)) < MOST_DEVIATIONS);
}

#[test]
fn a_huge_loose_puzzle_is_within_reach() {
    let model = parse("row 20000; board[1] < board[2]");
    let mut sampler = Sampler::new(&model, &Settings::default(), Control::NONE).unwrap();
    assert!(sampler.cost() < 1e8 && model.is_solution(&draw(&mut sampler, 1)[0]));
}

#[test]
fn random_restarts_give_solutions() {
    for Case { text, model, truth } in cases(2) {
        let mut restarts = RandomRestarts::new(&model, &Settings::default(), Control::NONE).unwrap();
        for _ in 0..5 {
            match restarts.next(Control::NONE) {
                Next::Solution(filling) => assert!(truth.solutions().contains(&filling), "{text}"),
                next => assert!(next == Next::Done && truth.solutions().is_empty(), "{text}"),
            }
        }
    }
}
