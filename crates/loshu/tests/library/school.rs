//! Blanks for signs, long division, and questions about all the solutions, each beside a plainer way.

use loshu::{Integer, Puzzle, Solver};
use loshu_oracle::{Family, seeds};
use std::collections::BTreeSet;

fn drawings(text: &str) -> Vec<String> {
    Solver::new().solutions(&Puzzle::parse(text).unwrap()).map(|it| it.unwrap().to_string()).collect()
}

fn holds(statement: &str) -> bool {
    Puzzle::parse(&format!("row 1; {statement}")).is_ok_and(|it| Solver::new().solve(&it).unwrap().is_some())
}

#[test]
fn signs_are_those_that_make_the_written_expression_true() {
    let (numbers, signs) = (["12", "3", "0", "4", "2"], [" + ", " - ", " × ", " ÷ ", ""]);
    let written = |code: usize| {
        let link = |at: usize| format!("{}{}", signs[code / 5usize.pow(at as u32 - 1) % 5], numbers[at]);
        format!("{}{} < 9", numbers[0], (1..5).map(link).collect::<String>())
    };
    let expected: BTreeSet<_> = (0..625).map(written).filter(|it| !it.contains(" 04") && holds(it)).collect();
    let found = drawings(&format!("signs +, -, ×, ÷, join; {} < 9", numbers.join(" ○ ")));
    assert_eq!((found.len(), BTreeSet::from_iter(found)), (expected.len(), expected));
}

#[test]
fn each_bracketing_is_printed_in_its_own_way_and_is_true() {
    let found = drawings("signs +, -, ×, ÷; any brackets; 7 ○ 2 ○ 3 ○ 11 > 4");
    let others = drawings("signs +, -, ×, ÷; any brackets; 7 ○ 2 ○ 3 ○ 11 <= 4");
    assert!(found.iter().chain(&others).all(|statement| holds(statement)));
    assert_eq!(found.iter().chain(&others).collect::<BTreeSet<_>>().len(), 5 * 64);
}

#[test]
fn a_long_division_has_the_solutions_that_working_it_gives() {
    // The lengths of the quotient and of each row, with the place of each product.
    let shape = |dividend: u32, divisor: u32| {
        let (mut left, mut rows) = (0, vec![((dividend / divisor).to_string().len(), 0)]);
        for place in (0..4).rev() {
            left = 10 * left + dividend / 10u32.pow(place) % 10;
            if left >= divisor {
                let numbers = [left, left - left % divisor].into_iter().skip(usize::from(rows.len() == 1));
                rows.extend(numbers.map(|number| (number.to_string().len(), place)));
                left %= divisor;
            }
        }
        (rows, left)
    };
    let count = |places: &[u32]| {
        let fits = |(dividend, divisor): &(u32, u32)| {
            let (rows, left) = shape(*dividend, *divisor);
            left == 3 && places.iter().any(|&place| rows == [(3, 0), (2, 2), (2, place), (2, place)])
        };
        (1000..10_000)
            .flat_map(|dividend| (10..100).map(move |divisor| (dividend, divisor)))
            .filter(fits)
            .count()
    };
    let aligned = "    ***\n**)****\n   **\n     **\n     **\n      3";
    assert_eq!(drawings(aligned).len(), count(&[0]));
    assert_eq!(drawings(&aligned.replace(' ', "")).len(), count(&[0, 1]));
}

#[test]
fn school_puzzles_are_counted_as_brute_force_counts_them() {
    for case in seeds(60).map(|seed| Family::School.case(seed)) {
        let puzzle = Puzzle::parse(&case.text).unwrap();
        let solutions: Vec<_> = Solver::new().raw(true).solutions(&puzzle).map(Result::unwrap).collect();
        let count = Solver::new().count(&puzzle).unwrap();
        assert_eq!(
            (count.total(), solutions.len()),
            (&solutions.len().into(), case.truth.solutions().len()),
            "{}",
            case.text
        );
        for solution in solutions.iter().take(3) {
            assert!(!solution.to_string().is_empty() && !solution.to_svg().contains("NaN"), "{}", case.text);
        }
    }
}

#[test]
fn skipping_gives_the_rest_of_the_sorted_list() {
    let texts = [
        "row 8; board[2] < board[5]",
        "free a in 1..300; free b in 1..90; a mod 7 < b",
        "ring 8; up to rotation",
    ];
    for puzzle in texts.map(|text| Puzzle::parse(text).unwrap()) {
        let all: Vec<_> = Solver::new().sorted_solutions(&puzzle).map(Result::unwrap).collect();
        for skip in [0, 1, 2521, all.len() / 2, all.len() - 1, all.len(), all.len() + 5000] {
            let rest = Solver::new().sorted_solutions_after(&puzzle, &skip.into()).map(Result::unwrap);
            assert!(rest.eq(all.iter().skip(skip).cloned()), "{puzzle:?} after {skip}");
        }
    }
}

#[test]
fn sums_and_distinct_values_agree_with_a_list() {
    let puzzle = Puzzle::parse("free a, b in -20..45; free c in 1..40; a + b != c").unwrap();
    let values =
        |solution: loshu::Solution| solution.values().map(|it| it.to_i64().unwrap()).collect::<Vec<_>>();
    let all: Vec<_> = Solver::new().solutions(&puzzle).map(|it| values(it.unwrap())).collect();
    let sum: i64 = all.iter().map(|it| 3 * it[0] - it[1] * it[2] + 1).sum();
    assert_eq!(Solver::new().sum(&puzzle, "3 * a - b * c + 1").unwrap().unwrap(), Integer::from(sum).into());
    let distinct = |expression, of: fn(&Vec<i64>) -> [i64; 2]| {
        let expected = all.iter().map(of).collect::<BTreeSet<_>>().len();
        assert_eq!(Solver::new().count_distinct(&puzzle, expression).unwrap().unwrap(), expected.into());
    };
    distinct("[a, c]", |it| [it[0], it[2]]);
    distinct("[a + b, c]", |it| [it[0] + it[1], it[2]]);
    assert!(Solver::new().sum(&puzzle, "1 / a").is_err());
}

#[test]
fn lists_that_are_nested_differently_are_distinct() {
    let nonograms = "numbers 0..1 repeat; grid 3";
    for (text, expression, expected) in [
        (nonograms, "[runs(line) for line in rows + columns]", 445),
        (nonograms, "[[] for x in board if x = 1]", 10),
        (nonograms, "[[x for x in rows[1] if x = 1], [x for x in rows[2] if x = 1]]", 16),
        (nonograms, "[rows[1], rows[2]]", 64),
        ("free a, b in -1..12", "[digits(a), digits(b)]", 169),
    ] {
        let puzzle = Puzzle::parse(text).unwrap();
        let distinct = Solver::new().count_distinct(&puzzle, expression).unwrap().unwrap();
        assert_eq!(distinct, expected.into(), "{expression}");
    }
}
