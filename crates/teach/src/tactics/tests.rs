//! Every deduction of every rung, beside all the solutions that brute force finds.

use super::chains::{self, Shape};
use super::{Meter, Pick, RUNGS, Rung, deduce, next};
use crate::cases;
use crate::deduction::{Deduction, Look};
use crate::ladder::with_auxiliaries;
use crate::level::Tactic;
use crate::rules::{Rules, Var};
use crate::sheet::Sheet;
use fastrand::Rng;
use loshu_model::Model;
use loshu_oracle::{Family, seeds};
use std::collections::BTreeSet;

/// All that each rung can deduce, whether or not an easier one could go first.
fn deductions(sheet: &Sheet, meter: &Meter) -> Vec<(usize, Deduction)> {
    let looks = |(number, (_, rung)): (usize, &(Tactic, Rung))| {
        rung.looks(sheet, meter)
            .into_iter()
            .filter_map(move |look| Some((number, deduce(sheet, &look, meter)?)))
    };
    RUNGS.iter().enumerate().flat_map(looks).collect()
}

/// Some of a solution's numbers, one of which may be changed.
fn givens(rules: &Rules, solutions: &[Vec<i64>], rng: &mut Rng) -> Vec<(Var, i64)> {
    let Some(solution) = rng.choice(solutions) else { return Vec::new() };
    let share = rng.u8(..150);
    let mut givens: Vec<_> =
        (0..rules.shown).filter(|_| rng.u8(..) < share).map(|var| (var, solution[var])).collect();
    let is_changed = rng.u8(..4) == 0;
    if is_changed && let Some((var, value)) = givens.first_mut() {
        let values = rules.unknowns[*var].values.as_deref().unwrap_or_default();
        *value = rng.choice(values).copied().unwrap_or(*value);
    }
    givens
}

fn audit(mut sheet: Sheet, solutions: &[&Vec<i64>], fired: &mut [usize], text: &str) {
    let meter = Meter::new(&|| false);
    loop {
        for solution in solutions {
            assert!(
                (0..solution.len()).all(|var| sheet.allows(var, solution[var])),
                "{solution:?} is crossed out in\n{text}"
            );
        }
        for (rung, deduction) in deductions(&sheet, &meter) {
            fired[rung] += 1;
            let keeps = |solution: &&Vec<i64>| {
                !deduction.is_dead_end()
                    && deduction.effects.iter().all(|effect| effect.values.contains(&solution[effect.var]))
            };
            assert!(solutions.iter().all(keeps), "{deduction:?} loses a solution of\n{text}");
        }
        match next(&mut sheet, Tactic::Patterns, Pick::First, &meter) {
            Some(deduction) if deduction.is_dead_end() => return,
            Some(deduction) => deduction.apply(&mut sheet),
            None => break,
        }
    }
    assert!(!sheet.is_solved() || solutions.len() == 1 || sheet.rules.cells > sheet.rules.shown, "{text}");
    // Cases are told one solution, and must not refute another.
    if solutions.len() < 5
        && let Some(first) = solutions.first()
        && let Some(split) = cases::shortest(&sheet, first, 2, &meter)
    {
        fired[RUNGS.len()] += 1;
        assert!(
            solutions.iter().all(|solution| solution[split.var] == first[split.var]),
            "cases lose a solution of\n{text}"
        );
        assert!(split.holds(&sheet, &meter), "trimming has spoilt the cases of\n{text}");
    }
}

/// The puzzles to audit, each with a seed for its givens.
fn puzzles() -> impl Iterator<Item = (loshu_oracle::Case, u64)> {
    let random = seeds(12).flat_map(|seed| Family::ALL.map(|family| (family.case(seed), seed)));
    let solved = |text: &str, seed| {
        let model = loshu_oracle::parse(text);
        let truth = loshu_oracle::Truth::of(&model, u64::MAX).unwrap();
        (loshu_oracle::Case { text: text.into(), model, truth }, seed)
    };
    let sudoku = move |seed| {
        solved(
            "numbers 1..4 repeat; grid 4; for house in rows + columns + boxes(2, 2): distinct(house)",
            seed,
        )
    };
    let latin = "numbers 1..5 repeat; grid 5; for line in rows + columns: distinct(line); increasing(rows[1]); r2c1 = 2";
    let clues = [
        "row 8; skyscraper(board, 7)",
        "row 7; sandwich(board, 14); xsum(reverse(board), 12); renban(board[1..3])",
    ];
    let written = [solved(latin, 0), solved(latin, 1), solved(clues[0], 2), solved(clues[1], 2)];
    let paths = [
        "grid 3 by 4; path(adjacent)",
        "grid 3; path(touching)",
        "grid 2 by 4; for a in 1..8: for b in 1..8: abs(a - b) in [0, 1, 4] or board[a] + 1 != board[b]",
    ];
    let paths = seeds(3).flat_map(move |seed| {
        paths
            .map(String::from)
            .into_iter()
            .chain([one_way_path(seed)])
            .map(move |text| solved(&text, 3 * seed))
    });
    let arithmetic = [
        "□6□□ mod 72 = 0",
        "□□5□ mod 275 = 0",
        "□□ ÷ □ = 8 …… □",
        "signs +, -, join; 1 ○ 2 ○ 3 ○ 4 ○ 5 = 15",
        "3 × □ + 7 × □ = 23",
        "numbers 2, 3, 7; signs +, -, ×, ÷; any brackets; □ ○ □ ○ □ = 1/2",
    ]
    .map(|text| solved(text, 0));
    random.chain((0..3).map(sudoku)).chain(written).chain(paths).chain(arithmetic)
}

/// Each cell but the last points at the next in a row, and at two more by lot.
fn one_way_path(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut rule = |cell: u8| {
        let others = [cell + 1, rng.u8(1..=9), rng.u8(1..=9)].into_iter().filter(|&other| other != cell);
        let others: Vec<String> = others.map(|other| format!("board[{other}]")).collect();
        format!("; board[{cell}] + 1 in [{}]", others.join(", "))
    };
    "row 9".to_owned() + &(1..9).map(&mut rule).collect::<String>()
}

/// The model's own givens, and those of `more` that are for other cells.
fn all_givens(model: &Model, more: Vec<(Var, i64)>) -> Vec<(Var, i64)> {
    let own = model.givens.iter().map(|given| (given.cell.index(), i64::try_from(&given.value).unwrap_or(0)));
    let mut givens: Vec<_> = own.chain(more).collect();
    givens.sort_by_key(|&(var, _)| var);
    givens.dedup_by_key(|&mut (var, _)| var);
    givens
}

#[test]
fn no_deduction_loses_a_solution() {
    let mut fired = [0; RUNGS.len() + 1];
    for (case, seed) in puzzles() {
        // Any rule can be taken for a clue, and then every kind of expression is tried on ranges.
        let mut clues = Vec::new();
        if seed % 3 == 2 {
            clues.extend(case.model.rules.iter().map(|rule| rule.condition));
        }
        let Some(rules) = Rules::read(&case.model, &clues, Default::default()) else {
            continue;
        };
        let extend =
            |solution: &Vec<_>| with_auxiliaries(&rules, solution).expect("its carries and totals fit");
        let solutions: Vec<Vec<i64>> = case.truth.solutions().iter().map(extend).collect();
        let mut rng = Rng::with_seed(seed);
        for _ in 0..6 {
            let stated = all_givens(&case.model, givens(&rules, &solutions, &mut rng));
            let fits = |solution: &&Vec<i64>| stated.iter().all(|&(var, value)| solution[var] == value);
            let left: Vec<_> = solutions.iter().filter(fits).collect();
            if !solutions.is_empty() || case.model.givens.is_empty() {
                audit(
                    Sheet::new(&rules, &stated),
                    &left,
                    &mut fired,
                    &format!("{}\nwith {stated:?}", case.text),
                );
            }
        }
    }
    assert!(fired.iter().all(|&times| times > 0), "a rung was never tried: {fired:?}");
}

/// From Simon Tatham's Solo. Random givens seldom make wings.
const HARD_SUDOKUS: [&str; 2] = [
    "...9.5.6.9..6....3.8..1...54.1....5..2.....8..3....7.47...8..2.8....9..1.6.1.4...",
    "..6..7.4.....6...17.8.9...5..3...6.268..1..544.5...1..9...2.8.32...5.....3.1..5..",
];

/// Whether a sudoku, with 0 for a blank, can be completed.
fn has_solution(grid: &mut [i64]) -> bool {
    let choices = |cell: usize| {
        let (row, column) = (cell / 9, cell % 9);
        let corner = row / 3 * 27 + column / 3 * 3;
        let seen = (0..9).flat_map(|at| [row * 9 + at, at * 9 + column, corner + at / 3 * 9 + at % 3]);
        seen.fold(0b11_1111_1110_u32, |left, other| left & !(1 << grid[other]))
    };
    let empty = (0..81).filter(|&cell| grid[cell] == 0).map(|cell| (cell, choices(cell)));
    let Some((cell, left)) = empty.min_by_key(|(_, left)| left.count_ones()) else { return true };
    let is_found = (1..=9).filter(|value| left >> value & 1 == 1).any(|value| {
        grid[cell] = value;
        has_solution(grid)
    });
    grid[cell] = 0;
    is_found
}

#[test]
fn no_chain_crosses_out_a_number_that_a_sudoku_can_have() {
    let model = loshu_oracle::parse(
        "numbers 1..9 repeat; grid 9; for house in rows + columns + boxes(3, 3): distinct(house)",
    );
    let rules = Rules::read(&model, &[], Default::default()).unwrap();
    let meter = Meter::new(&|| false);
    let mut shapes = BTreeSet::new();
    let random = seeds(30).map(|seed| (seed, ""));
    for (seed, hard) in random.chain(HARD_SUDOKUS.map(|hard| (0, hard))) {
        let mut rng = Rng::with_seed(seed);
        let digits =
            hard.chars().enumerate().filter_map(|(cell, digit)| Some((cell, digit.to_digit(10)?.into())));
        let mut givens: Vec<(Var, i64)> = digits.collect();
        let solution =
            crate::filling::random(Sheet::new(&rules, &givens), &mut rng, &Meter::new(&|| false)).unwrap();
        if givens.is_empty() {
            givens.extend(solution.iter().copied().enumerate().filter(|_| rng.u8(..3) == 0));
        }
        let mut sheet = Sheet::new(&rules, &givens);
        while !sheet.is_solved() {
            if let Some(deduction) = next(&mut sheet, Tactic::Combinations, Pick::First, &meter) {
                deduction.apply(&mut sheet);
                continue;
            }
            let mut grid: Vec<i64> = (0..81).map(|cell| sheet.known(cell).unwrap_or(0)).collect();
            let looks = chains::looks(&sheet, &meter);
            for look in &looks {
                let Look::Chain(chain) = look else { continue };
                shapes.insert(chains::shape(&sheet, chain));
                for effect in deduce(&sheet, look, &meter).expect("a chain crosses something out").effects {
                    let before = sheet.choices(effect.var).unwrap();
                    for &lost in before.iter().filter(|value| !effect.values.contains(value)) {
                        grid[effect.var] = lost;
                        assert!(!has_solution(&mut grid), "{chain:?} loses a solution of {grid:?}");
                    }
                    grid[effect.var] = 0;
                }
            }
            match looks.first().and_then(|look| deduce(&sheet, look, &meter)) {
                Some(deduction) => deduction.apply(&mut sheet),
                None => {
                    let cell = rng.usize(..81);
                    sheet.write(cell, solution[cell]);
                }
            }
        }
    }
    for shape in [Shape::Skyscraper, Shape::Kite, Shape::XyWing, Shape::WWing, Shape::XyChain, Shape::Other] {
        assert!(shapes.contains(&shape), "there was no {shape:?}");
    }
}
