//! The ways to fill a puzzle's cells, before any rule is read.

use super::meanings::to_digits;
use super::value::number;
use crate::meaning::tree::{CellId, CellKind, Pool, Puzzle, Symbol};
use num_traits::ToPrimitive;

/// A value for each of `Puzzle::cells`.
pub type Filling = Vec<i64>;

/// Every filling that the pool, the givens and the conventions of words allow.
pub fn fillings(puzzle: &Puzzle) -> Vec<Filling> {
    let pool = pool_of(puzzle);
    let mut fillings: Vec<Filling> = vec![Vec::new()];
    for cell in 0..puzzle.cells.len() {
        let values = values_of(puzzle, &pool, cell);
        let mut longer = Vec::new();
        for start in &fillings {
            longer.extend(values.iter().map(|&value| [&start[..], &[value]].concat()));
        }
        longer.retain(|start| pool.repeats || left_over(puzzle, &pool, start).is_some());
        fillings = longer;
    }

    if !puzzle.cells_of(&CellKind::Numeral).is_empty() {
        fillings.retain(|filling| left_over(puzzle, &pool, filling) == Some(Vec::new()));
    }
    fillings.retain(|filling| puzzle.words.iter().all(|word| is_numeral(puzzle, word, filling)));
    let digits = 0..puzzle.base();
    fillings
        .retain(|filling| puzzle.decimals.iter().all(|&symbol| digits.contains(&digit_of(symbol, filling))));
    fillings
}

/// The stated pool, or the one that stands in for it.
pub fn pool_of(puzzle: &Puzzle) -> Pool {
    if let Some(pool) = &puzzle.pool {
        return pool.clone();
    }
    let cells = puzzle.cells_of(&CellKind::InFigure).len() + puzzle.cells_of(&CellKind::Named).len();
    let entries = if cells > 0 { (1..=cells as i64).collect() } else { (0..puzzle.base()).collect() };
    Pool { entries, repeats: false }
}

fn values_of(puzzle: &Puzzle, pool: &Pool, cell: CellId) -> Vec<i64> {
    let mut values = match &puzzle.cells[cell].kind {
        CellKind::InFigure | CellKind::Named | CellKind::Letter | CellKind::Box => pool.entries.clone(),
        CellKind::Free(values) | CellKind::InArray(values) => values.clone(),
        CellKind::Numeral => numerals_from(&pool.entries, puzzle.base()),
        CellKind::Sign => (1..=puzzle.signs.len() as i64).collect(),
        CellKind::Tree(trees) => (1..=*trees as i64).collect(),
    };
    values.retain(|&value| puzzle.cells[cell].given.is_none_or(|given| given == value));
    values.sort();
    values.dedup();
    values
}

/// Every number that some of these digits spell, in some order.
fn numerals_from(digits: &[i64], base: i64) -> Vec<i64> {
    let mut numerals = Vec::new();
    for (at, &last) in digits.iter().enumerate() {
        let others = [&digits[..at], &digits[at + 1..]].concat();
        numerals.push(last);
        numerals.extend(numerals_from(&others, base).iter().map(|high| high * base + last));
    }
    numerals
}

/// What the givens and the first cells leave of the pool; `None` if they take more than it holds.
fn left_over(puzzle: &Puzzle, pool: &Pool, start: &[i64]) -> Option<Vec<i64>> {
    let mut taken = Vec::new();
    for (at, cell) in puzzle.cells.iter().enumerate() {
        let Some(value) = start.get(at).copied().or(cell.given) else { continue };
        match cell.kind {
            CellKind::InFigure | CellKind::Named | CellKind::Letter => taken.push(value),
            CellKind::Box if puzzle.pool.is_some() => taken.push(value),
            CellKind::Numeral => {
                taken.extend(to_digits(&number(value), puzzle.base()).iter().filter_map(ToPrimitive::to_i64));
            }
            _ => {}
        }
    }

    let mut left = pool.entries.clone();
    for value in taken {
        let at = left.iter().position(|&entry| entry == value)?;
        left.remove(at);
    }
    Some(left)
}

pub fn digit_of(symbol: Symbol, filling: &[i64]) -> i64 {
    match symbol {
        Symbol::Digit(digit) => digit,
        Symbol::Cell(cell) => filling[cell],
    }
}

fn is_numeral(puzzle: &Puzzle, word: &[Symbol], filling: &[i64]) -> bool {
    let holds_digits = word.iter().all(|&symbol| (0..puzzle.base()).contains(&digit_of(symbol, filling)));
    holds_digits && (puzzle.allows_leading_zeros || digit_of(word[0], filling) != 0)
}
