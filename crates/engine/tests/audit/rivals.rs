//! The searches that find, where they count, list and give each cell's values. These fail if one did not run.

use crate::counting::counts;
use crate::harness::{Audit, EAGER, LOW, Question, ask, demand, demand_feature, forced, varied};
use crate::listing::{lists, sorts};
use crate::tight::finds_all;
use crate::values::check_possible_values;
use loshu_engine::{Feature, Method, Settings, Stats, Thresholds};
use loshu_oracle::{Dice, Family, Truth, parse, seeds};

const VALUES: Question = |trial| check_possible_values(trial, false);
const TIGHT: [Family; 5] = [Family::Clues, Family::Latin, Family::Numberings, Family::Tilings, Family::Soup];

/// On one thread, on several, and with every other setting at random.
fn audit(method: Method, question: Question, families: &[Family], puzzles: u64) -> Vec<Stats> {
    let settings = |dice: &mut Dice| {
        vec![forced(method), Settings { threads: 3, ..forced(method) }, varied(&forced(method), dice)]
    };
    Audit { families, settings: &settings, ..Audit::of(question, puzzles) }.run()
}

#[test]
fn diagrams_and_clauses_count() {
    for method in [Method::Diagrams, Method::Clauses] {
        let stats = audit(method, counts, &TIGHT, 4);
        demand(&format!("{method:?} counted"), &stats, 30, |how| how.methods.contains(&method));
        demand_feature(Feature::DividedSearch, &stats, 10);
    }
}

#[test]
fn diagrams_and_clauses_list() {
    for method in [Method::Diagrams, Method::Clauses] {
        let stats = audit(method, lists, &TIGHT, 2);
        demand(&format!("{method:?} listed"), &stats, 30, |how| how.methods.contains(&method));
    }
}

#[test]
fn a_search_that_is_prepared_once_gives_each_cells_values() {
    for method in [Method::Dynamic, Method::Diagrams, Method::Clauses] {
        let stats = audit(method, VALUES, &TIGHT, 4);
        demand_feature(Feature::PreparedAnswer, &stats, 20);
    }
    demand_feature(Feature::View, &audit(Method::Dynamic, VALUES, &[Family::Numberings], 16), 5);
}

/// With a short head start the rivals share the solutions with the listing, and with a long one they have all.
fn challenged(question: Question, puzzles: u64) -> Vec<Stats> {
    let settings = |dice: &mut Dice| {
        let ahead = |head_start_of_rivals, thresholds| Settings {
            thresholds: Thresholds { head_start_of_rivals, ..thresholds },
            ..Settings::default()
        };
        let roomy = Thresholds { most_entries: Thresholds::USUAL.most_entries, ..EAGER };
        let threads = dice.pick(&[1, 3]);
        vec![
            ahead(1e9, roomy),
            ahead(dice.pick(&[1e3, 1e4, 1e5]), roomy),
            Settings { threads, ..ahead(1e9, dice.pick(&[EAGER, LOW])) },
        ]
    };
    Audit { families: &TIGHT, settings: &settings, ..Audit::of(question, puzzles) }.run()
}

#[test]
fn rivals_beside_a_listing_lose_and_repeat_no_solution() {
    let stats = challenged(lists, 4);
    demand_feature(Feature::RivalFinished, &stats, 20);
    demand_feature(Feature::RivalTookOver, &stats, 5);
    demand_feature(Feature::View, &stats, 5);
    demand("diagrams joined", &stats, 10, |how| how.methods.contains(&Method::Diagrams));
    challenged(VALUES, 1);
}

#[test]
fn rivals_may_end_a_sorted_list() {
    let thresholds =
        Thresholds { head_start_of_rivals: 1e9, cheapest_sorted_piece: 1.0, ..Thresholds::USUAL };
    let settings = |_: &mut Dice| vec![Settings { thresholds, ..Settings::default() }];
    let stats = Audit { families: &[Family::Clues], settings: &settings, ..Audit::of(sorts, 6) }.run();
    demand_feature(Feature::RivalFinished, &stats, 30);
}

/// Asks a text in every way, of one method.
fn ask_all(text: &str, method: Method, stats: &mut Vec<Stats>) {
    let model = parse(text);
    let truth = Truth::of(&model, 3_000_000).expect("it is small");
    for question in [finds_all, counts, VALUES] {
        stats.push(
            ask(question, &model, &truth, &forced(method)).unwrap_or_else(|fault| panic!("{text}: {fault}")),
        );
    }
}

/// A line winds through 18 cells, which short rules keep to a few thousand fillings.
#[test]
fn a_long_rule_has_a_diagram_whatever_its_order() {
    const RULES: [&str; 5] = [
        "sum(line) mod 3 = 0; for i in 2..18: sum(line[1..i - 1]) mod (k + 2) + line[i] <= k + 3",
        "count([line[i] < line[i + 1] for i in 1..17]) = k + 3",
        "sum([line[i] * i * i for i in 1..18]) mod 37 = k",
        "count([b = line[1] for b in line]) = k + 5; count([b = line[2] for b in line]) != k + 5",
        "count([line[i] = max(line[1..i]) for i in 1..18]) = k",
    ];
    let mut stats = Vec::new();
    for seed in seeds(10) {
        let dice = &mut Dice::new(seed);
        let line: Vec<String> = dice.order(18).iter().map(|cell| format!("board[{}]", cell + 1)).collect();
        let text = format!(
            "numbers 1..3 repeat; row 18; distinct(board[1..3]); distinct(board[4..6])
            for i in 4..9: board[2 * i - 1] + board[2 * i] = 3
            let line = [{}]; let k = {}; {}\n{}",
            line.join(", "),
            dice.number(2..=4),
            dice.pick(&["", "board[2] != 1", "board[1] < board[8]"]),
            RULES[seed as usize % RULES.len()],
        );
        ask_all(&text, Method::Diagrams, &mut stats);
    }
    demand_feature(Feature::LongDiagram, &stats, 30);
    demand_feature(Feature::NarrowAutomaton, &stats, 10);
    let is_walked = |how: &Stats| {
        how.features.contains(&Feature::LongDiagram) && !how.features.contains(&Feature::NarrowAutomaton)
    };
    demand("a long diagram was walked", &stats, 5, is_walked);
}

#[test]
fn rules_that_compare_one_cell_with_many_keep_their_solutions() {
    const SHARING: [&str; 3] = [
        "for a in board: count([b = a for b in board]) in [a, k]",
        "for a in board: count([b < a for b in board]) != k",
        "for a in board: count([b = a + 1 for b in board]) + a >= k",
    ];
    const RANKING: [&str; 3] = [
        "count([b < board[1] for b in board]) = k",
        "count([b - (board[8] > 2) >= board[2] for b in board[3..7]]) = k - 1",
        "count([b > board[5] for b in board]) - count([b < board[5] for b in board[1..4]]) = k - 2",
    ];
    for (rules, figure) in [
        (SHARING, "numbers 1..4 repeat; row 6"),
        (RANKING, "numbers 1..4 repeat; row 8; distinct(board[1..4]); distinct(board[5..8])"),
    ] {
        let mut stats = Vec::new();
        for seed in seeds(9) {
            let dice = &mut Dice::new(seed);
            let given = dice.pick(&["", "", "board[3] = 2", "board[4] != 1"]);
            let rule = rules[seed as usize % rules.len()];
            let text = format!("{figure}; let k = {}; {given}\n{rule}", dice.number(1..=5));
            ask_all(&text, Method::Clauses, &mut stats);
        }
        demand_feature(Feature::Pivots, &stats, 25);
    }
}
