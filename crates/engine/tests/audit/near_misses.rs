//! A given, a stray rule or a gap in the pool must not lose a puzzle its method.

use crate::counting::counts;
use crate::finding::check_find;
use crate::harness::{Question, ask, case, demand, demand_feature, forced, plain_and_varied, varied};
use crate::tight::finds_all;
use loshu_engine::{Feature, Method, Settings, Stats};
use loshu_oracle::{Case, Dice, Family, NearMiss, seeds};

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
        _ => None,
    }
}

fn answer(question: Question, case: &Case, settings: &Settings) -> Stats {
    ask(question, &case.model, &case.truth, settings)
        .unwrap_or_else(|fault| panic!("{fault}\n{settings:?}\n{}", case.text))
}

/// How each near miss was answered, where presolving alone did not answer it.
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
        stats.extend(settings(dice).iter().map(|settings| answer(question, &near_miss, settings)));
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
    for family in Family::ALL {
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
            if 2 * kept < stats.len() {
                lost.push((family, edit));
            }
        }
    }
    assert_eq!(lost, [], "these lost their method more often than not");
}

#[test]
fn a_route_is_swept_between_its_givens() {
    let settings = |dice: &mut Dice| plain_and_varied(Method::MemoByPath, dice);
    for family in [Family::Routes, Family::Numberings] {
        let stats = near_misses(counts, NearMiss::Given, cases(family, 100), &settings);
        for feature in [Feature::Stretches, Feature::OneWaySteps] {
            for is_by_exclusion in [false, true] {
                demand(&format!("{feature:?}, by exclusion: {is_by_exclusion}"), &stats, 2, |how| {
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
