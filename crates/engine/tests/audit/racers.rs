//! The racers that join only late, or on many threads. These fail if one did not run.

use crate::finding::{check_best, check_find};
use crate::harness::{Audit, EAGER, Question, demand_feature, varied};
use crate::tight::finds_all;
use loshu_engine::{Control, Feature, Finder, Method, Settings, Stats, Thresholds};
use loshu_model::Rational;
use loshu_oracle::{Dice, Family, Truth, parse, seeds};

const BEST: Question = |trial| check_best(trial, false);
const FIRST_FEW: Question = |trial| check_find(trial, false);

/// Races with no waiting on one of these numbers of threads, as it stands and with the other settings at random.
fn race(audit: Audit, method: Option<Method>, threads: &[usize]) -> Vec<Stats> {
    let settings = |dice: &mut Dice| {
        let threads = dice.pick(threads);
        let eager = Settings { method, threads, thresholds: EAGER, ..Settings::default() };
        vec![Settings { threads, thresholds: EAGER, ..varied(&eager, dice) }, eager]
    };
    Audit { settings: &settings, ..audit }.run()
}

/// The complete search is divided from four threads on.
const MANY: [usize; 4] = [4, 4, 5, 8];

#[test]
fn a_divided_search_loses_and_repeats_no_solution() {
    for method in [Some(Method::Dynamic), None] {
        for question in [finds_all, FIRST_FEW] {
            demand_feature(Feature::DividedSearch, &race(Audit::of(question, 1), method, &MANY), 30);
        }
    }
}

#[test]
fn a_divided_search_proves_the_best() {
    for method in [Some(Method::Dynamic), None] {
        let audit = Audit { with_objective: true, ..Audit::of(BEST, 1) };
        demand_feature(Feature::DividedSearch, &race(audit, method, &MANY), 30);
    }
}

#[test]
fn a_bound_from_prices_cuts_off_no_best_solution() {
    let audit =
        Audit { families: &[Family::Sums, Family::Figures], with_objective: true, ..Audit::of(BEST, 16) };
    demand_feature(Feature::Priced, &race(audit, Some(Method::Dynamic), &[1]), 5);
}

#[test]
fn a_count_tells_a_race_how_many_solutions_there_are() {
    for question in [finds_all, FIRST_FEW] {
        let audit = Audit { families: &[Family::Sums, Family::Figures], ..Audit::of(question, 8) };
        demand_feature(Feature::CountingRacer, &race(audit, None, &[1]), 15);
    }
}

/// The greatest weighted sum of the products of neighbours, over all orders of `unused` after `last`.
fn best_products(weights: &[i64], last: i64, unused: &mut [i64]) -> i64 {
    let mut best = 0;
    for at in 0..unused.len() {
        unused.swap(0, at);
        let next = unused[0];
        best = best.max(weights[0] * next * last + best_products(&weights[1..], next, &mut unused[1..]));
        unused.swap(0, at);
    }
    best
}

/// The oracle's puzzles are proved before restarts have an incumbent to keep, and this has too many
/// solutions for the oracle to hold.
#[test]
fn a_search_near_the_incumbent_leads_to_the_best() {
    const CELLS: i64 = 8;
    let thresholds = Thresholds { turn: 1000.0, ..EAGER };
    let mut stats = Vec::new();
    for seed in seeds(2) {
        let dice = &mut Dice::new(seed);
        let weights: Vec<i64> = (1..CELLS).map(|_| dice.number(4..=5)).collect();
        let text = format!(
            "row {CELLS}; maximize sum([board[i] * board[i + 1] * {weights:?}[i] for i in 1..{CELLS} - 1])"
        );
        let model = parse(&text);
        let settings = Settings { method: Some(Method::Dynamic), thresholds, seed, ..Settings::default() };
        let best = Finder::new(&model, &settings).best(&[], Control::NONE);
        let solution = best.solution.expect("every order is a solution");
        assert!(best.proved && model.is_solution(&solution), "{text}");

        // The first cell has no neighbour before it.
        let weights = [&[0], &weights[..]].concat();
        let expected = best_products(&weights, 0, &mut (1..=CELLS).collect::<Vec<_>>());
        let found = Truth::value(&model, model.objective.unwrap().value, &solution);
        assert_eq!(found, Some(Rational::from(expected)), "{text}");
        stats.push(best.stats);
    }
    demand_feature(Feature::Neighbourhood, &stats, 30);
}
