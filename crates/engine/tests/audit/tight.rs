//! The searches for tight puzzles: diagrams, clauses, other views and an author's order. These fail if one did not run.

use crate::finding::{check_best, check_find};
use crate::harness::{
    Audit, LOW, Question, Trial, Verdict, agree, ask, demand, demand_feature, forced, varied,
};
use loshu_engine::{Feature, Finder, Method, Settings, Stats, Thresholds};
use loshu_model::{CellId, Model, NextCell, Phase};
use loshu_oracle::{Dice, Family, Truth, parse, seeds};

fn audit(
    method: Method,
    question: Question,
    families: &[Family],
    puzzles: u64,
    with_objective: bool,
) -> Vec<Stats> {
    let settings = |dice: &mut Dice| {
        // One keeps small diagrams as tables, and the other walks them.
        let thresholds = |rows_an_edge| Thresholds { rows_an_edge, ..forced(method).thresholds };
        let [tabled, walked] =
            [1000, 0].map(|rows| Settings { thresholds: thresholds(rows), ..forced(method) });
        let mut all = vec![tabled, varied(&forced(method), dice)];
        if method == Method::Diagrams {
            all.push(walked);
        }
        all
    };
    Audit { families, settings: &settings, with_objective, ..Audit::of(question, puzzles) }.run()
}

/// Asks for more solutions than there are, so the search must find each and show that there is no other.
pub fn finds_all(trial: Trial) -> Verdict {
    if trial.listed().len() > 300 {
        return check_find(trial, false);
    }
    let found = Finder::new(trial.model, trial.settings).find(&[], trial.listed().len() + 1, trial.control);
    agree("settled", found.settled, true)?;
    agree("solutions", trial.representatives(&found.solutions)?.iter().collect(), trial.listed())?;
    Ok(found.stats)
}

#[test]
fn diagrams_lose_no_solution() {
    let stats = audit(Method::Diagrams, finds_all, &[Family::Clues], 24, false);
    demand("the kernel found one", &stats, 40, |how| how.features.contains(&Feature::DiagramKernel));
    demand_feature(Feature::ClueTable, &stats, 20);
    let in_usual_search = |how: &Stats| {
        how.methods.contains(&Method::Diagrams) && !how.features.contains(&Feature::DiagramKernel)
    };
    demand("diagrams stood in for rules", &stats, 10, in_usual_search);
    demand("diagrams ran", &audit(Method::Diagrams, finds_all, &Family::ALL, 2, false), 30, |how| {
        how.methods.contains(&Method::Diagrams)
    });
}

#[test]
fn a_rule_on_all_but_one_cell_of_a_house_loses_no_solution() {
    const RULES: [&str; 3] = [
        "sum([few[i] * i for i in 1..5]) mod 7",
        "count([few[i] > max(few[1..i - 1]) for i in 2..5])",
        "abs(few[1] * few[2] - sum(few[3..5]))",
    ];
    let mut stats = Vec::new();
    for seed in seeds(8) {
        let dice = &mut Dice::new(seed);
        let rule = dice.pick(&RULES);
        let value = dice.number(2..=3);
        let first = dice.number(1..=2);
        let text = format!(
            "numbers 1..6 repeat; row 6; distinct(board)
            let few = board[{first}..{first} + 4]; {rule} = {value}"
        );
        let model = parse(&text);
        let truth = Truth::of(&model, 1_000_000).expect("it is small");
        let verdict = ask(finds_all, &model, &truth, &forced(Method::Diagrams));
        stats.push(verdict.unwrap_or_else(|fault| panic!("{text}: {fault}")));
    }
    demand_feature(Feature::CompletedHouse, &stats, 25);
}

/// Two houses, and two sums that each take cells from both and both want small numbers, or large ones.
#[test]
fn sums_that_crowd_each_other_lose_no_solution() {
    let thresholds = Thresholds { shortest_crowded_sum: 2, ..LOW };
    let settings = Settings { thresholds, ..forced(Method::Diagrams) };
    let mut stats = Vec::new();
    for seed in seeds(6) {
        let dice = &mut Dice::new(seed);
        let tight = dice.pick(&[8..=11, 21..=24]);
        let [first, second] = [(); 2].map(|()| dice.number(tight.clone()));
        let text = format!(
            "numbers 1..7 repeat; row 8; distinct(board[1..4]); distinct(board[5..8])
            sum(board[1..2], board[5..6]) = {first}; sum(board[3..4], board[7..8]) = {second}"
        );
        let model = parse(&text);
        let truth = Truth::of(&model, 1_000_000).expect("it is small");
        stats.push(
            ask(finds_all, &model, &truth, &settings).unwrap_or_else(|fault| panic!("{text}: {fault}")),
        );
    }
    demand_feature(Feature::CrowdedSums, &stats, 25);
}

#[test]
fn clauses_lose_no_solution() {
    let stats = audit(Method::Clauses, finds_all, &Family::ALL, 2, false);
    demand("clauses found one", &stats, 50, |how| how.features.contains(&Feature::Learning));
}

#[test]
fn clauses_prove_the_best() {
    let families = [Family::Soup, Family::Sums, Family::Figures, Family::Clues];
    let stats = audit(Method::Clauses, |trial| check_best(trial, false), &families, 8, true);
    demand("clauses found one", &stats, 40, |how| how.features.contains(&Feature::Learning));
}

#[test]
fn other_views_lose_no_solution() {
    for family in [Family::Numberings, Family::Tilings] {
        for question in [finds_all, |trial: Trial| check_find(trial, false)] {
            let stats = audit(Method::Clauses, question, &[family], 12, false);
            demand(&format!("a view of {family:?}"), &stats, 20, |how| how.features.contains(&Feature::View));
        }
    }
}

#[test]
fn a_wide_cell_is_searched_by_its_digits() {
    let mut stats = Vec::new();
    for seed in seeds(1) {
        let dice = &mut Dice::new(seed);
        let pattern = ["1□□□□□□□□□4", "2□□□□□□□□21", "□0□□□□□□□00"];
        let low = dice.number(100_000..=110_000);
        let ending = dice.pick(&pattern);
        let model = parse(&format!("free x in {low}..{}; x^2 = {ending}", low + 110_000));
        let found = Finder::new(&model, &forced(Method::Clauses)).find(&[], 2, loshu_engine::Control::NONE);
        assert!(
            found.solutions.len() == 2 && found.solutions.iter().all(|solution| model.is_solution(solution)),
            "{ending}"
        );
        stats.push(found.stats);
    }
    demand("the digits found one", &stats, 50, |how| how.features.contains(&Feature::View));
}

#[test]
fn an_authors_order_loses_no_solution() {
    let steered = |trial: Trial| {
        let dice = &mut Dice::new(trial.settings.seed);
        let cells: Vec<CellId> = (0..trial.model.cells.len() as u32).map(CellId).collect();
        let picks = [
            NextCell::First,
            NextCell::FewestValues,
            NextCell::MostValues,
            NextCell::LowestValue,
            NextCell::HighestValue,
        ];
        let search = [(); 2].map(|()| Phase {
            cells: dice.some(&cells, 0..=6),
            next: dice.pick(&picks),
            highest_first: dice.percent(50),
        });
        check_best(Trial { model: &Model { search: search.to_vec(), ..trial.model.clone() }, ..trial }, false)
    };
    let stats = audit(Method::Dynamic, steered, &[Family::Sums, Family::Figures, Family::Wide], 6, true);
    demand("it was steered", &stats, 50, |how| how.features.contains(&Feature::Steered));
}
