//! The searches for tight puzzles: diagrams, clauses, other views and an author's order. These fail if one did not run.

use crate::finding::{check_best, check_find};
use crate::harness::{Audit, Question, Trial, agree, demand, forced, varied};
use loshu_engine::{Feature, Finder, Method, Settings, Stats, Thresholds};
use loshu_model::{CellId, Model, NextCell, Phase};
use loshu_oracle::{Dice, Family, parse, seeds};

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
        all.extend((method == Method::Diagrams).then_some(walked));
        all
    };
    Audit { families, settings: &settings, with_objective, ..Audit::of(question, puzzles) }.run()
}

/// Asks for more solutions than there are, so the search must find each and show that there is no other.
fn finds_all(trial: Trial) -> Result<Stats, String> {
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
    let stats = audit(Method::Diagrams, finds_all, &[Family::Clues], 150, false);
    demand("the kernel found one", &stats, 40, |how| how.features.contains(&Feature::DiagramKernel));
    let in_usual_search = |how: &Stats| {
        how.methods.contains(&Method::Diagrams) && !how.features.contains(&Feature::DiagramKernel)
    };
    demand("diagrams stood in for rules", &stats, 10, in_usual_search);
    demand("diagrams ran", &audit(Method::Diagrams, finds_all, &Family::ALL, 30, false), 30, |how| {
        how.methods.contains(&Method::Diagrams)
    });
}

#[test]
fn clauses_lose_no_solution() {
    let stats = audit(Method::Clauses, finds_all, &Family::ALL, 30, false);
    demand("clauses found one", &stats, 50, |how| how.features.contains(&Feature::Learning));
}

#[test]
fn clauses_prove_the_best() {
    let families = [Family::Soup, Family::Sums, Family::Figures, Family::Clues];
    let stats = audit(Method::Clauses, |trial| check_best(trial, false), &families, 40, true);
    demand("clauses found one", &stats, 40, |how| how.features.contains(&Feature::Learning));
}

#[test]
fn other_views_lose_no_solution() {
    for family in [Family::Numberings, Family::Tilings] {
        for question in [finds_all, |trial: Trial| check_find(trial, false)] {
            let stats = audit(Method::Clauses, question, &[family], 60, false);
            demand(&format!("a view of {family:?}"), &stats, 20, |how| how.features.contains(&Feature::View));
        }
    }
}

#[test]
fn a_wide_cell_is_searched_by_its_digits() {
    let mut stats = Vec::new();
    for seed in seeds(3) {
        let (dice, pattern) = (&mut Dice::new(seed), ["1□□□□□□□□□4", "2□□□□□□□□21", "□0□□□□□□□00"]);
        let (low, ending) = (dice.number(100_000..=110_000), dice.pick(&pattern));
        let model = parse(&format!("free x in {low}..{}; x^2 = {ending}", low + 110_000));
        let found = Finder::new(&model, &forced(Method::Clauses)).find(&[], 2, loshu_engine::Control::NONE);
        assert!(
            found.solutions.len() == 2 && found.solutions.iter().all(|it| model.is_solution(it)),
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
    let stats = audit(Method::Dynamic, steered, &[Family::Sums, Family::Figures, Family::Wide], 30, true);
    demand("it was steered", &stats, 50, |how| how.features.contains(&Feature::Steered));
}
