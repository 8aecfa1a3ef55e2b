//! Sudokus of each size that the kernel for houses takes, with few enough blanks for the oracle.

use crate::harness::demand;
use loshu_engine::{Control, Feature, Finder, Settings, Techniques};
use loshu_model::{CellId, Given, Model};
use loshu_oracle::{Dice, Truth, parse, seeds};

/// Part of a regular grid, in which one number may be wrong. Blanks gather on a few numbers, so
/// that many puzzles have several solutions.
fn givens(dice: &mut Dice, height: i64, width: i64) -> Vec<Given> {
    let side = height * width;
    let number = |cell: i64| (cell / side % height * width + cell / side / height + cell) % side + 1;
    let rare = [(); 4].map(|()| dice.number(1..=side));
    let mut givens = Vec::new();
    for cell in 0..side * side {
        let blanks_of_its_number = if rare.contains(&number(cell)) { 5 } else { 1 };
        if dice.number(1..=side) > blanks_of_its_number {
            givens.push(Given { cell: CellId(cell as u32), value: number(cell).into() });
        }
    }
    if dice.percent(20) {
        givens[0].value = dice.number(1..=side).into();
    }
    givens
}

#[test]
fn the_house_kernel_finds_every_solution() {
    for (height, width, puzzles) in [(2, 3, 10), (3, 3, 4), (3, 4, 1), (4, 4, 1)] {
        let side = height * width;
        let plain = parse(&format!(
            "numbers 1..{side} repeat; grid {side}
            for house in rows + columns + boxes({height}, {width}): distinct(house)"
        ));
        let settings = [Techniques::ALL, Techniques { wide_vectors: false, ..Techniques::ALL }]
            .map(|techniques| Settings { techniques, ..Settings::default() });
        let mut finders = settings.each_ref().map(|settings| Finder::new(&plain, settings));
        let mut stats = Vec::new();
        for seed in seeds(puzzles) {
            let givens = givens(&mut Dice::new(seed), height, width);
            let puzzle = Model { givens: givens.clone(), ..plain.clone() };
            let Some(truth) = Truth::of(&puzzle, 3_000_000) else { continue };
            for finder in &mut finders {
                let mut found = finder.find(&givens, truth.solutions().len() + 1, Control::NONE);
                found.solutions.sort();
                assert!(found.settled && found.solutions == truth.solutions(), "side {side}, seed {seed}");
                stats.push(found.stats);
            }
        }
        assert!(stats.len() >= seeds(puzzles).count(), "the oracle managed too few of side {side}");
        demand(&format!("side {side}"), &stats, 50, |how| how.features.contains(&Feature::HouseKernel));
    }
}
