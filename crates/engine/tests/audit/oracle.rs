//! Checks the oracle against published counts, and the model and the language against the oracle.

use crate::harness::case;
use loshu_model::Int;
use loshu_oracle::{Dice, Family, Truth, parse, print, random_number, seeds, shrink};

fn solve(text: &str) -> Truth {
    Truth::of(&parse(text), 50_000_000).expect("small enough for brute force")
}

#[test]
fn the_oracle_gives_published_counts() {
    let queens = "numbers 0..1 repeat; grid 6; for line in rows + columns: sum(line) = 1
for line in slants: sum(line) <= 1; up to rotation, reflection";
    for (text, total, classes) in [
        ("grid 3; same(sums(rows, columns, diagonals)); up to rotation, reflection", 8, 1),
        ("triangle 4; same(sums(lines)); up to rotation, reflection", 864, 144),
        ("numbers 0..1 repeat; ring 6; up to rotation", 64, 14),
        ("grid 3; for line in rows + columns: increasing(line); up to rotation, reflection", 42, 21),
        ("numbers 1..13; □ + □ = □; □ - □ = □; □ × □ = □; □ ÷ □ = □", 64, 64),
        ("numbers 1, 1, 2, 2, 3; row 5", 30, 30),
        (queens, 4, 1),
    ] {
        let truth = solve(text);
        assert_eq!((truth.solutions().len(), truth.classes().len()), (total, classes), "{text}");
    }
}

#[test]
fn most_random_puzzles_have_solutions() {
    let tried = seeds(4).count();
    let solved = Family::ALL
        .map(|family| seeds(4).filter(|&seed| !case(family, seed).truth.solutions().is_empty()).count());
    for (family, solved) in Family::ALL.iter().zip(solved) {
        // A few seeds may be unlucky.
        assert!(20 * (solved + 1) >= 13 * tried, "{family:?}: {solved} of {tried}");
    }
    assert!(4 * solved.iter().sum::<usize>() >= 3 * tried * solved.len(), "{solved:?} of {tried} each");
}

#[test]
fn the_model_evaluates_as_the_oracle_does() {
    for seed in seeds(200) {
        let dice = &mut Dice::new(seed);
        let (_, mut model) = dice.pick(&[Family::Soup, Family::Extremes]).puzzle(dice);
        let mut exprs: Vec<_> = model.rules.iter().map(|rule| rule.condition).collect();
        exprs.push(random_number(&mut model, dice));
        for _ in 0..10 {
            let options = model.cells.iter().map(|cell| cell.domain.values().collect::<Vec<_>>());
            let filling: Vec<Int> = options.map(|values| dice.pick(&values)).collect();
            for &expr in &exprs {
                let expected = Truth::value(&model, expr, &filling);
                assert_eq!(model.exprs.value(expr, &filling), expected, "{filling:?} in\n{}", print(&model));
            }
        }
    }
}

#[test]
fn a_printed_model_reads_back_with_the_same_solutions() {
    let mut tried = 0;
    let mut read = 0;
    for seed in seeds(12) {
        for family in [Family::Soup, Family::Extremes, Family::Symmetric] {
            let model = case(family, seed).model.clone();
            let differs = |model: &_| {
                let reread = loshu_lang::compile(&print(model), &[]).ok()?.model;
                let before = Truth::of(model, 400_000)?;
                let after = Truth::of(&reread, 400_000)?;
                Some(before.solutions() != after.solutions() || before.classes() != after.classes())
            };
            let verdict = differs(&model);
            if verdict == Some(true) {
                panic!("misread:\n{}", print(&shrink(&model, |model| differs(model) == Some(true))));
            }
            tried += 1;
            if verdict.is_some() {
                read += 1;
            }
        }
    }
    assert!(2 * read > tried, "the language took only {read} of {tried}");
}
