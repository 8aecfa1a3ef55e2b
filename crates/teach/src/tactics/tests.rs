//! Every deduction of every rung, beside all the solutions that brute force finds.

use super::{Meter, Pick, RUNGS, Rung, deduce, next};
use crate::cases;
use crate::deduction::Deduction;
use crate::ladder::with_auxiliaries;
use crate::level::Tactic;
use crate::rules::{Rules, Var};
use crate::sheet::Sheet;
use fastrand::Rng;
use loshu_model::Model;
use loshu_oracle::{Family, seeds};

/// All that each rung can deduce, whether or not an easier one could go first.
fn deductions(sheet: &Sheet, meter: &Meter) -> Vec<(usize, Deduction)> {
    let looks = |(number, (_, rung)): (usize, &(Tactic, Rung))| {
        rung.looks(sheet).into_iter().filter_map(move |look| Some((number, deduce(sheet, &look, meter)?)))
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
    random.chain((0..3).map(sudoku)).chain(written)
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
