//! Each method and each kind of symmetry, on puzzles built for it. These fail if it did not run.

use crate::counting::counts;
use crate::finding::check_find;
use crate::harness::{Audit, Question, agree, ask, demand, demand_feature, forced, plain_and_varied, varied};
use crate::listing::lists;
use crate::stopping::stopping_at;
use loshu_engine::{Control, Feature, Method, Settings, Stats, Techniques, count};
use loshu_oracle::{Dice, Family, Truth, parse, seeds};

/// Audits `method` on each family, and demands that it ran for at least `percent` of the answers.
fn audit(method: Method, question: Question, families: &[Family], percent: usize) {
    let settings = |dice: &mut Dice| plain_and_varied(method, dice);
    for family in families {
        let stats = Audit { families: &[*family], settings: &settings, ..Audit::of(question, 16) }.run();
        demand(&format!("{method:?} on {family:?}"), &stats, percent, |how| how.methods.contains(&method));
    }
}

#[test]
fn planned_search() {
    audit(Method::Planned, counts, &[Family::Sums, Family::Figures, Family::Offsets, Family::Wide], 50);
    audit(Method::Planned, lists, &[Family::Sums], 50);
}

#[test]
fn dynamic_search() {
    audit(Method::Dynamic, counts, &[Family::Sums, Family::Words, Family::Colourings], 50);
}

/// Demands that `feature` found a solution for at least `percent` of the answers.
fn audit_finding(method: Method, feature: Feature, families: &[Family], percent: usize) {
    let settings = |dice: &mut Dice| plain_and_varied(method, dice);
    let stats =
        Audit { families, settings: &settings, ..Audit::of(|trial| check_find(trial, false), 16) }.run();
    demand_feature(feature, &stats, percent);
}

#[test]
fn repair_finds_solutions() {
    audit_finding(Method::Local, Feature::Repair, &[Family::Figures, Family::Neighbours], 50);
}

#[test]
fn the_mask_kernel_finds_solutions() {
    audit_finding(Method::Dynamic, Feature::MaskKernel, &[Family::Colourings], 10);
}

#[test]
fn the_house_kernel_finds_solutions() {
    audit_finding(Method::Dynamic, Feature::HouseKernel, &[Family::Latin], 30);
}

#[test]
fn a_numbering_is_counted_as_a_row_of_places() {
    let settings = |dice: &mut Dice| plain_and_varied(Method::Planned, dice);
    let stats = Audit { families: &[Family::Numberings], settings: &settings, ..Audit::of(counts, 16) }.run();
    demand_feature(Feature::OtherViewpoint, &stats, 20);
}

#[test]
fn memo_by_cell() {
    audit(Method::MemoByCell, counts, &[Family::Neighbours, Family::Colourings, Family::Figures], 40);
}

#[test]
fn memo_on_cells_in_order() {
    for seed in seeds(20) {
        let dice = &mut Dice::new(seed);
        let cells = dice.number(3..=4);
        let last = dice.number(5..=11);
        let order = dice.pick(&[
            "increasing(board)",
            "for a, b in adjacent: a > b",
            "for a, b in adjacent: a + 1 < b",
            "increasing(board); board[3] - board[1] < 5",
            "board[1] < board[2]; board[1] < board[3]",
            "",
        ]);
        let sum = dice.number(2 * cells..=last * cells / 2 + 4);
        let text = format!("numbers 1..{last}; row {cells}; sum(board) = {sum}; {order}");
        let model = parse(&text);
        let truth = Truth::of(&model, 1_000_000).expect("it is small");
        for settings in plain_and_varied(Method::MemoByCell, dice) {
            ask(counts, &model, &truth, &settings).unwrap_or_else(|fault| panic!("{text}: {fault}"));
        }
    }
    // Remembering every set of numbers would take billions of nodes.
    let wide = parse("numbers 1..60; row 10; increasing(board); sum(board) = 300");
    let answer = count(&wide, &Settings::default(), Control::NONE);
    assert_eq!((answer.total, answer.stats.nodes < 10_000_000), (584_559_486.into(), true));
}

#[test]
fn memo_by_value() {
    audit(Method::MemoByValue, counts, &[Family::Orders], 30);
}

#[test]
fn join() {
    audit(Method::Join, counts, &[Family::Equations], 30);
}

#[test]
fn join_on_a_pool_wider_than_a_mask() {
    let model = parse("numbers 1..140; □ × □ = □; □ ÷ □ = □; □ ^ 2 = □");
    let [joined, searched] =
        [Method::Join, Method::Planned].map(|method| count(&model, &forced(method), Control::NONE));
    assert_eq!((joined.total, joined.stats.methods), (searched.total, vec![Method::Join]));
}

#[test]
fn a_rule_on_two_cells_is_recognised_however_it_is_worded() {
    for rule in ["abs(a - b) > 1", "(a - b)^2 != 1", "max(a, b) - min(a, b) >= 2", "a > b + 1 or b > a + 1"] {
        let model = parse(&format!("row 8; for a, b in adjacent: {rule}"));
        let answer = count(&model, &forced(Method::MemoByValue), Control::NONE);
        assert_eq!((answer.total, answer.stats.methods), (5242.into(), vec![Method::MemoByValue]), "{rule}");
    }
}

#[test]
fn lines_as_sets() {
    audit(Method::Lines, counts, &[Family::Lines], 20);
}

/// These are beyond the oracle, so the plainest search, which the oracle audits, stands in for it.
#[test]
fn lines_as_sets_on_larger_boards() {
    let plain = Settings { techniques: Techniques::NONE, ..forced(Method::Planned) };
    let mut boards = 0;
    for seed in seeds(20) {
        let dice = &mut Dice::new(seed);
        let (text, model) = Family::LargeLines.puzzle(dice);
        let glance = stopping_at(100, |control| count(&model, &forced(Method::Lines), control));
        if !glance.stats.methods.contains(&Method::Lines) {
            continue;
        }
        let expected = count(&model, &plain, Control::NONE);
        for settings in [forced(Method::Lines), varied(&forced(Method::Lines), dice), Settings::default()] {
            let found = count(&model, &Settings { raw: false, ..settings.clone() }, Control::NONE);
            agree("count", (&found.total, &found.classes), (&expected.total, &expected.classes))
                .unwrap_or_else(|fault| panic!("seed {seed}: {fault}\n{settings:?}\n{text}"));
        }
        boards += 1;
    }
    assert!(6 * boards >= seeds(20).count(), "the method ran on only {boards} boards");
}

/// Every kind of cell of a board takes its turn as the given, with one diagonal or two, of one sum or of two.
#[test]
fn lines_as_sets_with_a_given() {
    let plain = Settings { techniques: Techniques::NONE, ..forced(Method::Planned) };
    let main = "a + f + k + p";
    let back = "d + g + j + m";
    let broken = ["b + g + l + m", "c + f + i + p"];
    let mut counted = 0;
    for seed in seeds(20) {
        let dice = &mut Dice::new(seed);
        let second = dice.pick(&[back, back, broken[0], broken[1]]);
        let diagonals = match dice.number(0..=7) {
            0 => String::new(),
            1 => format!("{main} = {}", dice.pick(&[34, 30])),
            2 => format!("{main} = 32; {second} = 36"),
            _ => format!("{main} = 34; {second} = 34"),
        };
        let cells = "a b c d e f g h i j k l m n o p".split(' ').collect::<Vec<_>>();
        let line = |first: usize, step: usize| [0, 1, 2, 3].map(|at| cells[first + at * step]).join(" + ");
        let lines = (0..4).flat_map(|at| [line(4 * at, 1), line(at, 4)]).map(|line| format!("{line} = 34\n"));
        let text = format!(
            "cells {}\nnumbers 1..{}\n{}{diagonals}\n{} = {}",
            cells.join(", "),
            dice.pick(&[16, 16, 16, 17]),
            lines.collect::<String>(),
            dice.pick(&cells),
            dice.number(1..=16),
        );
        let model = parse(&text);
        let expected = count(&model, &plain, Control::NONE).total;
        for settings in plain_and_varied(Method::Lines, dice) {
            let found = count(&model, &settings, Control::NONE);
            assert_eq!(found.total, expected, "seed {seed}\n{settings:?}\n{text}");
            if found.stats.methods.contains(&Method::Lines) {
                counted += 1;
            }
        }
    }
    assert!(counted >= seeds(20).count(), "the method ran only {counted} times");
}

#[test]
fn symmetry_is_used_only_when_allowed() {
    let using = |symmetry| Settings {
        techniques: Techniques { symmetry, ..Techniques::ALL },
        ..forced(Method::Planned)
    };
    for family in [Family::Symmetric, Family::Colourings, Family::Figures, Family::Lines] {
        let settings = |_: &mut Dice| vec![using(true), using(false)];
        let stats = Audit { families: &[family], settings: &settings, ..Audit::of(counts, 16) }.run();
        let (on, off): (Vec<Stats>, Vec<Stats>) =
            stats.chunks(2).map(|pair| (pair[0].clone(), pair[1].clone())).unzip();
        demand(&format!("symmetry on {family:?}"), &on, 20, |how| how.symmetries.is_some());
        demand("no symmetry", &off, 100, |how| how.symmetries.is_none());
    }
}
