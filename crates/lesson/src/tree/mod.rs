//! The top of a search tree as a picture. It grows from left to right, with a line for each leaf.

mod artist;
mod grower;

use crate::Searcher;
use loshu_lang::Puzzle;
use loshu_model::{Int, Model};

/// One or more values of a cell that have the same end.
struct Branch {
    cell: usize,
    /// None at all stand for the values that were not looked at.
    values: Vec<Int>,
    end: End,
}

/// What becomes of a node.
enum End {
    Branches(Vec<Branch>),
    /// With its reason.
    Cut(String),
    Solved,
    /// The search goes on.
    Unseen,
}

/// An SVG document, with `caption` under its title. `model` is the puzzle's, perhaps with more givens.
pub fn tree_svg(puzzle: &Puzzle, model: &Model, searcher: Searcher, caption: &str) -> String {
    artist::document(puzzle, &grower::grow(puzzle, model, searcher), caption)
}
