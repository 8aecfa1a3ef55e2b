//! Judging a player's position.

use crate::convert::typeset;
use crate::host::solver;
use crate::setback::Outcome;
use loshu::{CellKind, Error, Integer, Puzzle, Solution};
use loshu_protocol::{Clash, ClashKind, Entry, Judgement, Outdone, Standing};
use std::collections::BTreeSet;

/// More than anyone reads, and enough to mark every cell that is drawn.
const MOST_CLASHES: usize = 2000;

pub fn clashes(puzzle: &Puzzle) -> Vec<Clash> {
    let describe = |clash| match clash {
        loshu::Clash::Outside(cell) => Clash { kind: ClashKind::Outside, cells: vec![cell] },
        loshu::Clash::Repeated(cells) => Clash { kind: ClashKind::Repeated, cells },
        loshu::Clash::Broken(cells) => Clash { kind: ClashKind::Broken, cells },
    };
    puzzle.clashes().into_iter().take(MOST_CLASHES).map(describe).collect()
}

/// The filled cells that keep `value` out of the empty ones among `cells`.
pub fn blockers(puzzle: &Puzzle, cells: &[usize], value: &Integer) -> Outcome<Vec<usize>> {
    let givens = puzzle.given_values();
    let mut blockers = Vec::new();
    for &cell in cells.iter().filter(|&&cell| givens.get(cell) == Some(&None)) {
        for clash in with_value(puzzle, cell, value)?.clashes() {
            if let loshu::Clash::Repeated(holders) = clash
                && holders.contains(&cell)
                && let Some(&blocker) = holders.iter().find(|&&holder| holder != cell)
            {
                blockers.push(blocker);
            }
        }
    }
    Ok(blockers)
}

/// The cells that hold 1 for shaded or else 0, as in a nonogram.
pub fn shaded_cells(puzzle: &Puzzle) -> BTreeSet<usize> {
    let domains: Vec<_> = puzzle.cell_ranges().collect();
    let cells = puzzle.clues().filter(|clue| clue.shades).flat_map(|clue| clue.cells);
    cells.filter(|&cell| domains.get(cell).is_some_and(|domain| *domain == [0.into()..=1.into()])).collect()
}

pub fn bracketings(puzzle: &Puzzle) -> Vec<Vec<String>> {
    let runs = |cell| puzzle.bracketed_runs(cell).iter().map(|run| typeset(run)).collect();
    (0..puzzle.cell_names().len()).map(runs).collect()
}

/// Entries are read as on paper: what is not shaded is 0, and a run without brackets goes by precedence.
pub fn standing(puzzle: &Puzzle, entries: &[Entry]) -> Outcome<Standing> {
    let givens = puzzle.given_values();
    let mut values = vec![None; givens.len()];
    for Move { cell, value, .. } in moves_in(puzzle, entries)? {
        values[cell] = Some(value);
    }
    let typed = puzzle.with_given_values(values.clone())?;
    let shaded = shaded_cells(puzzle);

    let mut standing = Standing { filled: 0, open: 0, is_solved: false };
    for (cell, kind) in puzzle.cell_kinds().enumerate().filter(|(cell, _)| givens.get(*cell) == Some(&None)) {
        if kind == CellKind::Bracketing {
            values[cell] = values[cell].take().or_else(|| unbracketed(&typed, cell));
            continue;
        }
        standing.open += 1;
        if values[cell].is_some() {
            standing.filled += 1;
        } else if shaded.contains(&cell) {
            values[cell] = Some(0.into());
        }
    }

    let reached = puzzle.with_given_values(values)?;
    if reached.given_values().contains(&None) {
        return Ok(standing);
    }
    let Some(own) = solver().solve(&reached)? else { return Ok(standing) };
    standing.is_solved = puzzle.objective().is_none()
        || solver().solve(puzzle)?.is_some_and(|best| best.objectives() == own.objectives());
    Ok(standing)
}

/// The value with which `cell` adds no brackets to its run.
fn unbracketed(puzzle: &Puzzle, cell: usize) -> Option<Integer> {
    let runs = puzzle.bracketed_runs(cell);
    let shortest = (0..runs.len()).min_by_key(|&tree| runs[tree].len())?;
    Some((shortest + 1).into())
}

/// An entry in a cell that the puzzle leaves open.
struct Move<'a> {
    name: &'a str,
    cell: usize,
    value: Integer,
}

/// Where the puzzle has an objective, `solve` gives the best solution, and only entries that can still
/// lead to its value are right. Without one all solutions are as good, and any solution will do.
pub fn judge(puzzle: &Puzzle, entries: &[Entry]) -> Outcome<Option<Judgement>> {
    let moves = moves_in(puzzle, entries)?;
    let mut reached = puzzle.clone();
    for Move { cell, value, .. } in &moves {
        reached = with_value(&reached, *cell, value)?;
    }

    // A sound position is often far easier to solve than the puzzle, so that comes first.
    let within_reach = solver().solve(&reached)?;
    if within_reach.is_some() && puzzle.objective().is_none() {
        return Ok(Some(Judgement { wrong: Vec::new(), outdone: None }));
    }
    let Some(best) = solver().solve(puzzle)? else { return Ok(None) };

    let outdone = match within_reach.map(|solution| solution.objectives()).filter(|own| !own.is_empty()) {
        Some(own) if best.objectives() > own => Some(Outdone::ByLarger),
        Some(own) if best.objectives() < own => Some(Outdone::BySmaller),
        _ => None,
    };
    Ok(Some(Judgement { wrong: wrong_moves(puzzle, &moves, best)?, outdone }))
}

fn moves_in<'a>(puzzle: &Puzzle, entries: &'a [Entry]) -> Result<Vec<Move<'a>>, Error> {
    let givens = puzzle.given_values();
    let mut moves = Vec::new();
    for Entry { name, value } in entries {
        if let Some(cell) = puzzle.cell_names().position(|known| known == name)
            && givens.get(cell) == Some(&None)
        {
            moves.push(Move { name, cell, value: value.parse()? });
        }
    }
    Ok(moves)
}

/// The moves that no solution as good as `best` has, along with the right ones before them.
fn wrong_moves(puzzle: &Puzzle, moves: &[Move], best: Solution) -> Outcome<Vec<String>> {
    let goal = best.objectives();
    let mut position = puzzle.clone();
    // It agrees with the position, so a move that it shares needs no search.
    let mut witness = best;
    let mut wrong = Vec::new();
    for Move { name, cell, value } in moves {
        let next = with_value(&position, *cell, value)?;
        if witness.values().nth(*cell).as_ref() == Some(value) {
            position = next;
            continue;
        }
        match solver().solve(&next)? {
            Some(other) if other.objectives() == goal => {
                position = next;
                witness = other;
            }
            _ => wrong.push((*name).to_owned()),
        }
    }
    Ok(wrong)
}

fn with_value(puzzle: &Puzzle, cell: usize, value: &Integer) -> Result<Puzzle, Error> {
    let mut values = vec![None; puzzle.given_values().len()];
    values[cell] = Some(value.clone());
    puzzle.with_given_values(values)
}
