//! The counts that run beside a favourite. Each is given so much credit that it ends first.

use crate::counting::counts;
use crate::harness::{Audit, LOW, ask, demand, demand_feature, varied};
use loshu_engine::{Control, Feature, Method, Settings, Stats, Techniques, Thresholds, count};
use loshu_oracle::{Dice, Truth, parse, seeds};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const EAGER: Thresholds = Thresholds { least_odds: 1e6, ..LOW };

fn plain_and_varied(thresholds: Thresholds, dice: &mut Dice) -> Vec<Settings> {
    let plain = Settings { thresholds, ..Settings::default() };
    vec![Settings { thresholds, ..varied(&plain, dice) }, plain]
}

#[test]
fn an_outsider_that_ends_first_is_right() {
    let settings = |dice: &mut Dice| plain_and_varied(EAGER, dice);
    let stats = Audit { settings: &settings, ..Audit::of(counts, 3) }.run();
    demand_feature(Feature::Outsider, &stats, 30);
    for method in [Method::MemoByCell, Method::Planned, Method::Dynamic] {
        demand(&format!("{method:?} as an outsider"), &stats, 1, |how| {
            how.features.contains(&Feature::Outsider) && how.methods[0] == method
        });
    }
}

#[test]
fn a_contest_that_ended_too_soon_is_reopened() {
    let settings = |dice: &mut Dice| plain_and_varied(Thresholds { instant: 1e5, ..EAGER }, dice);
    let stats = Audit { settings: &settings, ..Audit::of(counts, 3) }.run();
    demand_feature(Feature::Latecomer, &stats, 10);
}

const SYMMETRIC: &[&str] = &[
    "row 6; for a, b in adjacent: abs(a - b) != 1",
    "ring 6; for a, b in adjacent: a + b != 5",
    "numbers 3, 5, 7, 9, 11, 13; grid 2 by 3; for a, b in adjacent: abs(a - b) > 2",
    "numbers 1, 2, 4, 8, 9, 11; ring 6; for a, b in adjacent: a + b != 10",
    "numbers 0..2 repeat; grid 2 by 3; for a, b in adjacent: a != b",
    "numbers 1..4 repeat; ring 6; for a, b in adjacent: abs(a - b) < 3",
    "row 6; for i in 1..6: board[i] != i",
];

/// A puzzle with a helper cell is not sifted.
const WITH_HELPER: &[&str] = &[
    "numbers 0..2 repeat; grid 2 by 3; hidden h in 0..9; h = sum(board); for a, b in adjacent: a != b",
    "numbers 1, 3, 4 repeat; ring 6; hidden h in 12..20; h = sum(board); for a, b in adjacent: a - b != 2",
    "row 6; hidden h in 9..15; h = sum(board[2..5]); for a, b in adjacent: abs(a - b) != 1",
];

/// One of the puzzles with one rule more, which a symmetry may or may not turn into its opposite.
fn with_a_stray_rule(puzzles: &[&str], symmetry: bool, method: Option<Method>) -> Vec<Stats> {
    let mut stats = Vec::new();
    for seed in seeds(60) {
        let dice = &mut Dice::new(seed);
        let puzzle = dice.pick(puzzles);
        let cells: Vec<String> =
            dice.some(&[1, 2, 3, 4, 5, 6], 3..=3).iter().map(|cell| format!("board[{cell}]")).collect();
        let [a, b, c] = &cells[..] else { unreachable!() };
        let stray = dice
            .pick(&[
                &format!("{a} < {b}"),
                &format!("{a} >= {b}"),
                &format!("{a} + 1 < {b}"),
                &format!("{a} + {b} > 6"),
                &format!("{a} > 3"),
                &format!("{a} < {b} < {c}"),
                &format!("{a} - {b} < {b} - {c}"),
                &format!("{a} < {b}; {c} mod 2 = 1"),
                &format!("{a} / ({b} - 2) < 1"),
            ])
            .clone();
        let text = format!("{puzzle}\n{stray}");
        let model = parse(&text);
        let truth = Truth::of(&model, 1_000_000).expect("it is small");
        for settings in plain_and_varied(EAGER, dice) {
            let techniques = Techniques { symmetry, ..Techniques::ALL };
            let how = ask(counts, &model, &truth, &Settings { techniques, method, ..settings });
            stats.push(how.unwrap_or_else(|fault| panic!("{text}: {fault}")));
        }
    }
    stats
}

#[test]
fn a_stray_rule_is_carried_by_its_share() {
    demand_feature(Feature::ByShare, &with_a_stray_rule(SYMMETRIC, true, Some(Method::Planned)), 15);
}

#[test]
fn a_stray_rule_is_carried_by_cases() {
    demand_feature(Feature::ByCases, &with_a_stray_rule(SYMMETRIC, false, Some(Method::MemoByPath)), 10);
}

#[test]
fn a_stray_rule_is_carried_by_sifting() {
    demand_feature(Feature::BySifting, &with_a_stray_rule(SYMMETRIC, false, None), 15);
}

#[test]
fn a_stray_rule_is_carried_by_givens() {
    demand_feature(Feature::ByGivens, &with_a_stray_rule(WITH_HELPER, false, None), 15);
}

/// Of the 12,198,297,600 × 7! Latin squares of order 7, a sixth have one number in two cells on no common line.
#[test]
fn a_stray_rule_becomes_givens() {
    let model = parse("numbers 1..7 repeat; grid 7; r3c3 < r7c7; for l in rows + columns: distinct(l)");
    let answer = count(&model, &Settings::default(), Control::NONE);
    assert_eq!(answer.total, (12_198_297_600u64 * 5040 / 6 * 5 / 2).into());
    assert!(answer.stats.features.contains(&Feature::ByGivens), "{:?}", answer.stats);
}

/// The derangements of 30, less those that exchange 1 and 2, fall into two halves.
#[test]
fn a_stray_rule_does_not_lose_the_fast_method() {
    let model = parse("row 30; board[1] < board[2]; for i in 1..30: board[i] != i");
    let [all, without_two] = [30, 28].map(|n| {
        let derangements = parse(&format!("row {n}; for i in 1..{n}: board[i] != i"));
        count(&derangements, &Settings::default(), Control::NONE).total
    });
    let answer = count(&model, &Settings::default(), Control::NONE);
    assert_eq!(answer.total, (all - without_two) / 2);
    assert!(answer.stats.features.contains(&Feature::ByCases), "{:?}", answer.stats);
}

/// Its looks at the stop flag are the work that outsiders are credited for.
#[test]
fn cutting_a_count_up_for_threads_adds_few_looks() {
    let model = parse("row 13; for d in 1..11: distinct([board[i + d] - board[i] for i in 1..13 - d])");
    let [alone, shared] = [1, 2].map(|threads| {
        let looks = AtomicU64::new(0);
        let stop = || {
            looks.fetch_add(1, Relaxed);
            false
        };
        let settings = Settings { threads, method: Some(Method::Planned), ..Settings::default() };
        assert_eq!(count(&model, &settings, Control { stop: &stop, ..Control::NONE }).total, 12828.into());
        looks.into_inner()
    });
    assert!(shared < 2 * alone, "{shared} looks on two threads, and {alone} on one");
}
