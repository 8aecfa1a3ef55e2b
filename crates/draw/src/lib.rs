//! Turns puzzles and answers into text, pictures and worksheets.
//!
//! **Internal to loshu**, with no stable interface. It knows no search. What it shows of a puzzle is the
//! whole puzzle: a given or a clue that a drawing cannot show beyond doubt is written out under it.
//!
//! - [`clues`] decides which clues are drawn, and which are listed.
//! - [`text`] draws in characters, and [`svg`] in pictures.
//! - [`worksheet`] puts pictures on a page, under the rules in words.
//! - [`answers`] writes the answers to questions, in each output format.

pub mod answers;
mod cells;
pub mod clues;
mod numbers;
pub mod svg;
pub mod text;
pub mod worksheet;

pub use numbers::value_set;

use loshu_lang::Puzzle;
use loshu_model::{Domain, Given, Int, Rational};

/// A puzzle as it is put to someone: its text, and any givens besides.
#[derive(Clone, Copy)]
pub struct Posed<'a> {
    pub puzzle: &'a Puzzle,
    pub added: &'a [Given],
}

impl<'a> Posed<'a> {
    /// Those of its text, and then the others.
    pub fn givens(self) -> impl Iterator<Item = &'a Given> {
        self.puzzle.model.givens.iter().chain(self.added)
    }

    /// For each cell, its given.
    fn given_values(self) -> Vec<Option<&'a Int>> {
        let mut values = vec![None; self.puzzle.model.cells.len()];
        for given in self.givens() {
            values[given.cell.index()] = Some(&given.value);
        }
        values
    }
}

/// A puzzle with one of its solutions.
#[derive(Clone, Copy)]
pub struct Solved<'a> {
    pub posed: Posed<'a>,
    /// The helper cells are in here too.
    pub filling: &'a [Int],
}

impl<'a> Solved<'a> {
    fn shown(self) -> &'a [Int] {
        &self.filling[..self.posed.puzzle.model.shown()]
    }

    /// The value of what the puzzle maximizes or minimizes, or of each item of that list; none where it is undefined.
    fn objectives(self) -> Vec<Rational> {
        self.posed.puzzle.model.objectives(self.filling)
    }
}

/// A puzzle with the values that each shown cell takes in some solution.
#[derive(Clone, Copy)]
pub struct Possible<'a> {
    pub posed: Posed<'a>,
    pub cells: &'a [Domain],
    /// A puzzle without cells does not show it by its values.
    pub has_solution: bool,
}
