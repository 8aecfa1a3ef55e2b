//! Classes under values, rows, columns and translation, by each way of counting and listing them.

use crate::counting::counts;
use crate::finding::check_find;
use crate::harness::{Audit, LOW, Question, Trial, Verdict, agree, demand_feature, varied};
use crate::listing::{lists, sorts};
use crate::shards::{Pace, shards_add_up};
use loshu_engine::{
    Control, Feature, Finder, Method, Next, Settings, Solutions, Stats, count, respects_exchanges,
};
use loshu_model::{CellId, Choices, Comparison, Domain, Expr, Int, Model};
use loshu_oracle::{Dice, Family, parse};

fn audit(question: Question, puzzles: u64, settings: &dyn Fn(&mut Dice) -> Vec<Settings>) -> Vec<Stats> {
    Audit { families: &[Family::Exchanges], settings, ..Audit::of(question, puzzles) }.run()
}

fn usual_and_varied(dice: &mut Dice) -> Vec<Settings> {
    vec![Settings::default(), Settings { raw: false, ..varied(&Settings::default(), dice) }]
}

#[test]
fn the_kinds_of_exchange_give_the_oracles_count() {
    // A forced method keeps the listing from taking turns.
    let alone = Settings { thresholds: LOW, method: Some(Method::Planned), ..Settings::default() };
    let stats = audit(counts, 100, &|_| vec![alone.clone()]);
    demand_feature(Feature::CycleTypes, &stats, 40);
    demand_feature(Feature::Multisets, &stats, 5);
    demand_feature(Feature::Closure, &stats, 15);
}

#[test]
fn a_listing_that_takes_turns_gives_the_oracles_count() {
    let eager = Settings { thresholds: LOW, ..Settings::default() };
    demand_feature(Feature::Orderly, &audit(counts, 100, &|_| vec![eager.clone()]), 5);
    audit(counts, 40, &usual_and_varied);
}

#[test]
fn shards_add_up_to_the_classes() {
    let low = Settings { thresholds: LOW, ..Settings::default() };
    audit(|trial| shards_add_up(trial, trial.settings, 2, Pace::AtOnce), 40, &|_| vec![low.clone()]);
}

#[test]
fn the_least_of_each_class_is_listed() {
    demand_feature(Feature::Orderly, &audit(sorts, 100, &usual_and_varied), 10);
}

/// Each solution is then compared with all its images, which only small puzzles can afford.
#[test]
fn classes_are_listed_without_room_to_remember_them() {
    let if_small = |trial: Trial| if trial.model.shown() <= 6 { lists(trial) } else { Ok(Stats::default()) };
    audit(if_small, 60, &|_| vec![Settings { memory: 0, ..Settings::default() }]);
}

#[test]
fn a_finder_tells_classes_apart() {
    audit(|trial| check_find(trial, false), 50, &|_| vec![Settings::default()]);
}

/// Every solution is offered, so each least image is put to the test.
#[test]
fn a_finder_finds_each_class_once() {
    fn all_classes(trial: Trial) -> Verdict {
        let found = Finder::new(trial.model, trial.settings).find(&[], usize::MAX, trial.control);
        agree("classes", trial.representatives(&found.solutions)?.iter().collect(), trial.listed())?;
        Ok(found.stats)
    }
    audit(all_classes, 100, &|_| vec![Settings::default()]);
}

/// The hidden cell has several values in every solution, and perhaps too many to spell out.
#[test]
fn hidden_cells_change_no_class() {
    fn with_hidden_cell(trial: Trial) -> Verdict {
        let Trial { settings, control, .. } = trial;
        let shown = trial.model.shown();
        if shown > 6 {
            return Ok(Stats::default());
        }
        let mut model = Model { helpers: 1, choices: Choices::Free(None), ..trial.model.clone() };
        let hidden = model.add_cell("h", Domain::range(1, if settings.seed == 0 { 3 } else { 100_000 }));
        let [hidden, first] = [hidden, CellId(0)].map(|cell| model.exprs.add(Expr::Cell(cell)));
        model.require(Expr::Compare(Comparison::NotEqual, hidden, first));

        let stats = counts(Trial { model: &model, ..trial })?;
        let mut solutions = Solutions::new(&model, settings, true);
        for least in trial.listed() {
            let Next::Solution(filling) = solutions.next(control) else { return Err("too few".into()) };
            agree("in order", &filling[..shown], least)?;
        }
        agree("after the end", solutions.next(control), Next::Done)?;
        let found = Finder::new(&model, settings).find(&[], 2, control);
        agree("found", found.solutions.len(), trial.listed().len().min(2))?;
        Ok(stats)
    }
    audit(with_hidden_cell, 30, &|_| {
        [0, 1].map(|seed| Settings { seed, thresholds: LOW, ..Settings::default() }).into()
    });
}

const BINARY: &str = "numbers 0..1 repeat";
const LATIN: &str = "for l in rows + columns: distinct(l); up to rows, columns, values";

#[test]
fn groups_too_large_to_list_give_the_published_counts() {
    for (sequence, text, expected) in [
        ("A002724", format!("{BINARY}; grid 9; up to rows, columns"), "21467043671008"),
        ("A002623", format!("{BINARY}; grid 2 by 100; up to rows, columns"), "89726"),
        ("A007139", format!("{BINARY}; grid 5; up to rows, rotation"), "3014"),
        ("A179043", format!("{BINARY}; grid 6; up to translation"), "1908897152"),
        ("A000110", "numbers 1..20 repeat; row 20; up to values".into(), "51724158235372"),
        ("A002076", "numbers 1..3 repeat; ring 20; up to rotation, values".into(), "29058526"),
        ("A040082", format!("numbers 1..6 repeat; grid 6; {LATIN}"), "22"),
        (
            "A002865",
            format!("{BINARY}; grid 9; for l in rows + columns: sum(l) = 2; up to rows, columns"),
            "8",
        ),
    ] {
        let answer = count(&parse(&text), &Settings::default(), Control::NONE);
        assert_eq!(answer.classes.unwrap().to_string(), expected, "{sequence}");
    }
}

/// The two share nothing but the group. A filling with many symmetries must not be slow.
#[test]
fn listing_agrees_with_counting_beyond_the_oracle() {
    for text in [
        format!("{BINARY}; grid 4 by 5; up to rows, columns, values"),
        format!("{BINARY}; grid 5; for l in rows: sum(l) = 2; up to rows, translation"),
        format!("{BINARY}; grid 5; sum(board) = 6; up to rows, symmetry"),
        format!("{BINARY}; grid 6 by 4; distinct(rows); up to rows, columns, values"),
        format!("{BINARY}; grid 4; distinct(rows); distinct(columns); up to rows, columns"),
        "numbers 1..6 repeat; grid 3; up to rows, columns, values".into(),
        "numbers 1..7 repeat; grid 2 by 4; for l in columns: distinct(l); up to columns, values".into(),
        "numbers 1..4 repeat; grid 4; for l in rows: distinct(l); up to columns, values, rows".into(),
        "numbers 1..4, 1..4, 5, 6; ring 10; up to symmetry, values".into(),
    ] {
        let model = parse(&text);
        let alone = Settings { method: Some(Method::MemoByCell), ..Settings::default() };
        assert_eq!(Some(listed(&text)), count(&model, &alone, Control::NONE).classes, "{text}");
    }
    let rooks = format!("{BINARY}; grid 12; for l in rows + columns: sum(l) = 1; up to rows, columns");
    assert_eq!(listed(&rooks), Int::ONE);
    let found = Finder::new(&parse(&rooks), &Settings::default()).find(&[], 2, Control::NONE);
    assert_eq!((found.solutions.len(), found.settled), (1, true));
}

fn listed(text: &str) -> Int {
    let mut solutions = Solutions::new(&parse(text), &Settings::default(), false);
    let mut classes = Int::ZERO;
    while let Next::Solution(_) = solutions.next(Control::NONE) {
        classes += 1;
    }
    classes
}

#[test]
fn respect_is_seen_however_the_rules_are_worded() {
    let respects = |rules: &str| respects_exchanges(&parse(&format!("grid 4; {rules}")));
    let colours = "numbers 1..4 repeat; up to values";
    for rule in [
        "for a, b in adjacent: a != b",
        "for a, b in adjacent: a < b or a > b",
        "for a, b in adjacent: (a - b) mod 4 != 0",
        "for v in 1..4: count([x = v for x in board]) = 4",
        "for v in 1..4: connected(v)",
        "for l in rows: sum([2^x for x in l]) = 30",
    ] {
        assert!(respects(&format!("{colours}; {rule}")), "{rule}");
    }
    for rule in
        ["for v in 1..3: count([x = v for x in board]) <= 4", "for l in rows: sum(l) = 10", "r2c2 = 1"]
    {
        assert!(!respects(&format!("{colours}; {rule}")), "{rule}");
    }
    assert!(respects(&format!("{BINARY}; for l in rows + columns: sum(l) = 2; up to values, rows, columns")));
    for rule in [
        "distinct(rows)",
        "for i in 1..4: for j in 1..i - 1: rows[i] != rows[j]",
        "distinct([sum([2^i * l[i] for i in 1..4]) for l in columns])",
    ] {
        assert!(respects(&format!("{BINARY}; {rule}; up to values, rows, columns")), "{rule}");
    }
    assert!(!respects(&format!(
        "{BINARY}; distinct([sum([i * l[i] for i in 1..4]) for l in rows]); up to columns"
    )));
    assert!(!respects(&format!("{BINARY}; for l in diagonals: sum(l) = 2; up to rows")));
}
