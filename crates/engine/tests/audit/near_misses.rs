//! A given, a stray rule or a gap in the pool must not lose a puzzle its method.

use crate::counting::counts;
use crate::finding::check_find;
use crate::harness::{LOW, Question, ask, case, demand, demand_feature, forced, plain_and_varied, varied};
use crate::tight::finds_all;
use loshu_engine::{Control, Feature, Method, Settings, Stats, Thresholds, count};
use loshu_oracle::{Case, Dice, Family, NearMiss, Truth, parse, seeds};

/// The method for which a family is built. `None` if it is built for no one method.
fn fast_method(family: Family) -> Option<Method> {
    match family {
        Family::Routes | Family::Numberings => Some(Method::MemoByPath),
        Family::Barred | Family::Partitions | Family::Tilings => Some(Method::MemoByCover),
        Family::Orders => Some(Method::MemoByValue),
        Family::Matrices | Family::Latin | Family::Neighbours | Family::Colourings => {
            Some(Method::MemoByCell)
        }
        Family::Equations => Some(Method::Join),
        Family::Lines => Some(Method::Lines),
        Family::Sums | Family::Figures | Family::Offsets | Family::Wide => Some(Method::Planned),
        Family::Signs => Some(Method::MemoByPart),
        Family::Comparisons => Some(Method::MemoByRank),
        Family::Crossings | Family::Repeats => Some(Method::MemoByLine),
        Family::FewPieces => Some(Method::Sparse),
        _ => None,
    }
}

fn answer(question: Question, case: &Case, settings: &Settings) -> Stats {
    ask(question, &case.model, &case.truth, settings)
        .unwrap_or_else(|fault| panic!("{fault}\n{settings:?}\n{}", case.text))
}

/// How each near miss was answered, where it has solutions and presolving alone did not answer it.
fn near_misses(
    question: Question,
    edit: NearMiss,
    cases: impl Iterator<Item = (u64, Case)>,
    settings: &dyn Fn(&mut Dice) -> Vec<Settings>,
) -> Vec<Stats> {
    let mut stats = Vec::new();
    for (seed, case) in cases {
        let dice = &mut Dice::new(seed);
        let Some(near_miss) = edit.of(&case, dice) else { continue };
        let answers: Vec<Stats> =
            settings(dice).iter().map(|settings| answer(question, &near_miss, settings)).collect();
        if !near_miss.truth.solutions().is_empty() {
            stats.extend(answers);
        }
    }
    stats.retain(|how| !how.methods.is_empty());
    stats
}

fn cases(family: Family, usual: u64) -> impl Iterator<Item = (u64, Case)> {
    seeds(usual).map(move |seed| (seed, Case::clone(&case(family, seed))))
}

#[test]
fn every_family_keeps_its_method() {
    let mut lost = Vec::new();
    let of_one_method =
        [Family::Signs, Family::Comparisons, Family::Crossings, Family::Repeats, Family::FewPieces];
    for family in Family::ALL.into_iter().chain(of_one_method) {
        let Some(method) = fast_method(family) else {
            for edit in NearMiss::ALL {
                near_misses(counts, edit, cases(family, 2), &|dice| vec![varied(&Settings::default(), dice)]);
            }
            continue;
        };
        let has_the_method =
            |(_, case): &(u64, Case)| answer(counts, case, &forced(method)).methods.contains(&method);
        let fast: Vec<(u64, Case)> = cases(family, 16).filter(has_the_method).collect();
        for edit in NearMiss::ALL {
            let stats =
                near_misses(counts, edit, fast.iter().cloned(), &|dice| plain_and_varied(method, dice));
            let kept = stats.iter().filter(|how| how.methods.contains(&method)).count();
            println!("{family:?} with {edit:?}: {method:?} ran for {kept} of {}", stats.len());
            // These two need lines that are alike, which in a small puzzle few are after an edit.
            let one_in = if matches!(method, Method::Lines | Method::MemoByLine) { 5 } else { 3 };
            // A rule that tells a pool's numbers apart leaves none of them alike.
            let has_lost_its_shape = (family, edit) == (Family::Repeats, NearMiss::StrayRule);
            if one_in * kept < stats.len() && !has_lost_its_shape {
                lost.push((family, edit));
            }
        }
    }
    assert_eq!(lost, [], "these lost their method too often");
}

#[test]
fn a_route_is_swept_between_its_givens() {
    // Of a route's two sweeps, the dearer runs only as an outsider.
    let with_outsiders = Settings {
        thresholds: Thresholds { best_odds: Thresholds::USUAL.best_odds, ..LOW },
        ..forced(Method::MemoByPath)
    };
    let settings = |dice: &mut Dice| vec![with_outsiders.clone(), varied(&with_outsiders, dice)];
    for family in [Family::Routes, Family::Numberings] {
        let stats = near_misses(counts, NearMiss::Given, cases(family, 60), &settings);
        for feature in [Feature::Stretches, Feature::OneWaySteps] {
            for is_by_exclusion in [false, true] {
                demand(&format!("{feature:?}, by exclusion: {is_by_exclusion}"), &stats, 1, |how| {
                    how.features.contains(&feature)
                        && how.features.contains(&Feature::Exclusion) == is_by_exclusion
                });
            }
        }
    }
}

#[test]
fn views_carry_what_is_left_over() {
    let settings = |dice: &mut Dice| plain_and_varied(Method::Clauses, dice);
    for family in [Family::Numberings, Family::Tilings] {
        for edit in [NearMiss::Given, NearMiss::StrayRule] {
            demand_feature(Feature::View, &near_misses(finds_all, edit, cases(family, 24), &settings), 10);
        }
    }
}

#[test]
fn a_row_of_places_carries_what_is_left_over() {
    let settings = |dice: &mut Dice| plain_and_varied(Method::Planned, dice);
    for edit in NearMiss::ALL {
        let stats = near_misses(counts, edit, cases(Family::Numberings, 24), &settings);
        demand_feature(Feature::OtherViewpoint, &stats, 10);
    }
}

#[test]
fn bites_find_routes() {
    let settings = |dice: &mut Dice| plain_and_varied(Method::Local, dice);
    let finds: Question = |trial| check_find(trial, false);
    for edit in [NearMiss::Given, NearMiss::StrayRule] {
        let routes = cases(Family::Routes, 24).chain(cases(Family::Numberings, 24));
        demand_feature(Feature::Backbite, &near_misses(finds, edit, routes, &settings), 1);
    }
}

/// A path through a grid 3 wide, as a row of its places, which brute force is quick to go through.
fn row_of_places(places: usize) -> String {
    let steps = "abs((a - 1) div 3 - (b - 1) div 3) + abs((a - 1) mod 3 - (b - 1) mod 3)";
    format!("row {places}; for a, b in adjacent: {steps} = 1")
}

fn expect_by_path(text: &str, total: usize) {
    let answer = count(&parse(text), &forced(Method::MemoByPath), Control::NONE);
    assert_eq!((answer.total, answer.stats.methods), (total.into(), vec![Method::MemoByPath]), "{text}");
}

/// The random puzzles are too small for two long stretches, and `path` has no part in them.
#[test]
fn a_path_may_have_any_pool_and_any_given() {
    let truth = Truth::of_small(&parse(&row_of_places(15)));
    let pools: [fn(usize) -> usize; 4] = [|k| k, |k| k + k / 6, |k| 3 * k, |k| k * k];
    for number in pools {
        let puzzle =
            format!("numbers {:?}; grid 5 by 3; path(adjacent)", Vec::from_iter((1..=15).map(number)));
        expect_by_path(&puzzle, truth.solutions().len());
        for (turn, place) in [(1, 1), (15, 5), (3, 9), (7, 5), (8, 8), (10, 6)] {
            let total = truth.solutions().iter().filter(|row| row[turn - 1] == place.into()).count();
            expect_by_path(&format!("{puzzle}; board[{place}] = {}", number(turn)), total);
        }
    }
}

/// These givens bring an `abs` or a product down to one cell, which once left a variable that hid the route.
#[test]
fn a_given_leaves_nothing_of_its_rules_behind() {
    for text in [
        "ring 7; for a, b in adjacent: abs(a - b) not in [1, 6]; board[3] = 1".to_string(),
        "row 7; for a, b in adjacent: a * b mod 8 > 2 or a + b = 7; board[1] = 3".to_string(),
        "grid 2 by 4; count([abs(a - b) = 1 for a, b in adjacent]) = 7; r1c1 = 1".to_string(),
        format!("{}; board[1] = 4", row_of_places(12)),
    ] {
        expect_by_path(&text, Truth::of_small(&parse(&text)).solutions().len());
    }
}

/// The rule of `path` speaks only of successors, so only its meaning shows that a path can be walked backwards.
#[test]
fn half_of_the_paths_meet_one_cell_before_another() {
    let model = parse("grid 6; path(adjacent); r1c2 < r3c3");
    let answer = count(&model, &Settings::default(), Control::NONE);
    // OEIS A096969.
    assert_eq!(answer.total, (458_696 / 2).into());
    assert!(answer.stats.features.contains(&Feature::ByShare));
}

/// A rule that a given has left on two cells once took all that reading the others might cost.
#[test]
fn a_long_ladder_may_start_at_a_given() {
    expect_by_path("grid 2 by 2500; path(adjacent); r1c1 = 1", 2500);
}

#[test]
fn lines_take_a_narrowed_cell_by_cases() {
    let answer = count(
        &parse("grid 4; same(sums(rows, columns, diagonals)); r1c1 mod 2 = 0"),
        &forced(Method::Lines),
        Control::NONE,
    );
    // The mirror exchanges the odd numbers and the even, and there are 7,040 squares.
    assert_eq!(answer.total, 3520.into());
    assert!(answer.stats.methods.contains(&Method::Lines));
}
