//! Puzzles too large for the oracle: every method, shards, and a split on one cell must agree.

use crate::harness::{ONLY_FINDING, forced, varied};
use crate::shards::{Pace, finish};
use crate::stopping::stopping_at;
use loshu_engine::shard::{Team, design};
use loshu_engine::{Control, Method, Settings, count};
use loshu_model::{CellId, Comparison, Expr, Int, Model, Rational};
use loshu_oracle::{Dice, parse, seeds};

/// A forced method that does not suit a puzzle is given up after so many looks at the stop flag.
const PATIENCE: u64 = 300;

fn large_puzzle(dice: &mut Dice) -> String {
    let n = dice.number(0..=3);
    match dice.number(0..=7) {
        0 => format!(
            "free a, b, c in 1..{}; a + {} * b = c + {n}",
            dice.number(129..=1500),
            dice.number(1..=3)
        ),
        1 => format!(
            "numbers 1..{}; row 4; board[1] + board[2] = board[3] + {n} * board[4]",
            dice.number(120..=140)
        ),
        2 => format!("numbers 1..{}; grid 2 by 3; same(sums(columns))", dice.number(60..=70)),
        3 => format!(
            "ring {}; for a, b in adjacent: (a + b) mod {} != {n}",
            dice.number(9..=11),
            dice.number(3..=5)
        ),
        4 => format!(
            "grid 3 by 4; for a, b in {}: abs(a - b) > {}",
            dice.pick(&["adjacent", "touching"]),
            1 + n % 2
        ),
        5 => format!(
            "numbers 0..{} repeat; grid 4; same(sums(rows, columns)); board[1] != {n}",
            dice.number(2..=4)
        ),
        6 => format!("numbers 1..{}; □ + □ = □; □ + □ = □; □ × □ = □ + {n}", dice.number(14..=24)),
        _ => format!(
            "numbers 1..5 repeat; grid 4 by 5; for line in rows + columns: distinct(line); board[1] + board[7] > {n}"
        ),
    }
}

/// How many methods, when forced, ran and finished with that total. The others must stay below it.
fn agreeing_methods(text: &str, model: &Model, total: &Int, dice: &mut Dice) -> usize {
    let mut agreeing = 0;
    for method in Method::ALL.into_iter().filter(|method| !ONLY_FINDING.contains(method)) {
        let settings = Settings { memory: Settings::default().memory, ..varied(&forced(method), dice) };
        let answer = stopping_at(PATIENCE, |control| count(model, &settings, control));
        assert!(answer.total == *total || (!answer.exact && answer.total < *total), "{text}\n{settings:?}");
        if answer.exact && answer.stats.methods.contains(&method) {
            agreeing += 1;
        }
    }
    agreeing
}

fn check_shards(text: &str, model: &Model, total: &Int, dice: &mut Dice) {
    let usual = Settings::default();
    let shards = dice.number(1..=5) as u32;
    let designed = design(model, Team::apart(shards), &usual, Control::NONE).unwrap();
    let mut sum = Rational::ZERO;
    for shard in 1..=shards {
        sum += finish(model, &designed, shard, &usual, Pace::AtOnce).ledger.total;
    }
    assert_eq!(sum, total.clone().into(), "{text}\n{designed:?}");
}

/// The solutions with one cell below a pivot, and the others, are all there are.
fn check_halves(text: &str, model: &Model, total: &Int, dice: &mut Dice) {
    let cell = dice.size(0..=model.shown() - 1);
    let pivot = dice.pick(&model.cells[cell].domain.values().collect::<Vec<_>>());
    let mut lower = model.clone();
    let cell_expr = lower.exprs.add(Expr::Cell(CellId(cell as u32)));
    let pivot_expr = lower.exprs.integer(pivot.clone());
    let mut upper = lower.clone();
    lower.require(Expr::Compare(Comparison::Less, cell_expr, pivot_expr));
    upper.require(Expr::Compare(Comparison::LessOrEqual, pivot_expr, cell_expr));

    let [below, above] = [lower, upper].map(|half| count(&half, &Settings::default(), Control::NONE).total);
    assert_eq!(below + above, *total, "{text}\nsplit on cell {cell} at {pivot}");
}

#[test]
fn methods_shards_and_halves_agree() {
    let seeds = seeds(3);
    let mut large = 0;
    let mut agreements = 0;
    for seed in seeds.clone() {
        let dice = &mut Dice::new(seed);
        let text = large_puzzle(dice);
        let model = parse(&text);
        let total = count(&model, &Settings::default(), Control::NONE).total;
        agreements += agreeing_methods(&text, &model, &total, dice);
        check_shards(&text, &model, &total, dice);
        check_halves(&text, &model, &total, dice);
        if total > Int::from(5000) {
            large += 1;
        }
    }
    assert!(
        2 * large >= seeds.count() && agreements >= large * 3 / 2,
        "{agreements} methods agreed on {large} large puzzles"
    );
}
