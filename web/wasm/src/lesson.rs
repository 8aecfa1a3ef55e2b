//! Watching a search, and comparing the ways of pruning it.

use crate::host::{clock, solver};
use crate::setback::Outcome;
use loshu::{Language, Puzzle, SearchStep, Way};
use loshu_protocol::{self as protocol, Basis, Effort, Film, Move, Quantity};

/// Ten seconds of the player's top speed, and an hour of its usual one.
const MOST_MOVES: usize = 20_000;
const MOST_SECONDS_FOR_MOVES: f64 = 2.0;

pub fn ways(language: Language) -> Vec<protocol::Way> {
    let describe = |way: Way| protocol::Way {
        name: way.name().to_owned(),
        description: way.description(language).into(),
    };
    Way::all().map(describe).collect()
}

pub fn effort(puzzle: &Puzzle, way: Way) -> Outcome<Effort> {
    let effort = solver().trace(puzzle, way, clock)?;
    let basis = match effort.nodes().basis() {
        loshu::Basis::Counted | loshu::Basis::Computed => Basis::Exact,
        loshu::Basis::AtLeast => Basis::AtLeast,
        _ => Basis::Estimated,
    };
    Ok(Effort {
        nodes: Quantity { value: effort.nodes().value().to_string(), basis },
        seconds: Some(effort.seconds()).filter(|seconds| seconds.is_finite()),
        solutions: effort.solutions().map(ToString::to_string),
    })
}

/// The start of a search.
pub fn film(puzzle: &Puzzle, way: Way, language: Language) -> Film {
    let end = clock() + MOST_SECONDS_FOR_MOVES;
    let mut moves = Vec::new();
    for step in puzzle.search_steps(way).in_language(language) {
        if moves.len() == MOST_MOVES || clock() > end {
            return Film { moves, complete: false };
        }
        match step {
            SearchStep::Place { cell, value } => moves.push(Move::Place { cell, value: value.to_string() }),
            SearchStep::Remove { cell } => moves.push(Move::Remove { cell }),
            SearchStep::Cut { rule, cells } => moves.push(Move::Cut { rule, cells }),
            SearchStep::Solved => moves.push(Move::Solved),
            _ => {}
        }
    }
    Film { moves, complete: true }
}
