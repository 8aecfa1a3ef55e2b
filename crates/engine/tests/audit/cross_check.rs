//! Puzzles too large for the oracle: every method, shards, and a split on one cell must agree.

use crate::harness::{forced, varied};
use crate::shards::finish;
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

#[test]
fn methods_shards_and_halves_agree() {
    let (mut puzzles, mut agreements) = (0, 0);
    for seed in seeds(24) {
        let dice = &mut Dice::new(seed);
        let text = large_puzzle(dice);
        let (model, usual) = (parse(&text), Settings::default());
        let total = count(&model, &usual, Control::NONE).total;
        for method in Method::ALL {
            let settings = Settings { memory: usual.memory, ..varied(&forced(method), dice) };
            let answer = stopping_at(PATIENCE, |control| count(&model, &settings, control));
            assert!(answer.total == total || (!answer.exact && answer.total < total), "{text}\n{settings:?}");
            agreements += usize::from(answer.exact && answer.stats.methods.contains(&method));
        }
        let shards = dice.number(1..=5) as u32;
        let designed = design(&model, Team::apart(shards), &usual, Control::NONE).unwrap();
        let subtotals = (1..=shards).map(|shard| finish(&model, &designed, shard, &usual, false).0.total);
        assert_eq!(
            subtotals.fold(Rational::ZERO, |sum, it| sum + it),
            total.clone().into(),
            "{text}\n{designed:?}"
        );

        let cell = dice.size(0..=model.shown() - 1);
        let pivot = dice.pick(&model.cells[cell].domain.values().collect::<Vec<_>>());
        let half = |is_lower: bool| {
            let mut half = Model::clone(&model);
            let (cell, pivot) =
                (half.exprs.add(Expr::Cell(CellId(cell as u32))), half.exprs.integer(pivot.clone()));
            half.require(if is_lower {
                Expr::Compare(Comparison::Less, cell, pivot)
            } else {
                Expr::Compare(Comparison::LessOrEqual, pivot, cell)
            });
            count(&half, &usual, Control::NONE).total
        };
        assert_eq!(half(true) + half(false), total, "{text}\nsplit on cell {cell} at {pivot}");
        puzzles += usize::from(total > Int::from(5000));
    }
    println!("{puzzles} large puzzles");
    assert!(
        puzzles >= 12 && agreements >= puzzles * 3 / 2,
        "{agreements} methods agreed on {puzzles} large puzzles"
    );
}
