//! Judging a player's position.

use crate::host::solver;
use crate::setback::Outcome;
use loshu::{Error, Integer, Puzzle, Solution};
use loshu_protocol::{Clash, ClashKind, Entry, Judgement, Outdone};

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
