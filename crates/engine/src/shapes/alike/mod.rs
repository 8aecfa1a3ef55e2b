//! Many lines that are alike, crossed by one row after another.
//!
//! Lines with the same future are of one *kind*, and all that matters is how many there are of each. A
//! `matrix` has them as the columns of its `crossings`. In a `word` each number of the pool is a line, which
//! the cell that takes it crosses.

mod crossings;
mod matrix;
mod word;

use crate::problem::{Problem, ValueSet};

/// Rules that are not lines, such as the sum of all the cells, are carried as so many running totals.
pub const MOST_TOTALS: usize = 4;
/// Before any one row.
const MOST_KINDS: usize = 64;
const MOST_CHOICES: usize = 1 << 18;
/// With fewer lines of one kind, there is little to merge.
const FEWEST_ALIKE: usize = 3;

pub type Totals = [i64; MOST_TOTALS];

/// No sum in it is negative.
pub struct AlikeLines {
    pub rows: Vec<Row>,
    /// What each total may come to.
    pub totals: Vec<ValueSet>,
    /// Writes the searched variables' values, given what happened in each row.
    pub fill: Box<Fill>,
}

type Fill = dyn Fn(&[Crossed], &mut [i64]) + Send + Sync;

/// What one solution has in a row. Lines are numbered in the order in which they enter.
pub struct Crossed {
    /// The line that the row is, if it is one.
    pub own: Option<usize>,
    /// Each line, and the `filling` of its choice.
    pub fillings: Vec<(usize, usize)>,
}

/// Kinds are numbered anew for each row.
pub struct Row {
    /// The kind of each line that it is the first to cross.
    pub entering: Vec<usize>,
    /// How many lines there then are, at most.
    pub lines: usize,
    pub need: Need,
    /// For each kind, what a line may have where the row crosses it.
    pub choices: Vec<Vec<Choice>>,
}

/// What the sum of a row may be.
pub enum Need {
    Known(ValueSet),
    /// The row is itself one of the lines, as in a symmetric matrix. Any line of these kinds will do, so it is
    /// one of the first that has any.
    OfALine(Vec<(usize, ValueSet)>),
}

pub struct Choice {
    /// What it adds to the row's sum, and to the totals.
    pub sum: i64,
    pub totals: Totals,
    /// The line's kind before the next row; `None` if it matters no more.
    pub next: Option<usize>,
    /// Which way of filling the crossing it is.
    pub filling: usize,
}

impl AlikeLines {
    pub fn of(problem: &Problem) -> Option<Self> {
        word::read(problem).or_else(|| matrix::read(problem))
    }
}

/// Numbers the kinds before one row, as they are met.
struct Kinds<K>(Vec<K>);

impl<K: PartialEq> Kinds<K> {
    /// `None` if there are too many.
    fn number(&mut self, kind: K) -> Option<usize> {
        if let Some(at) = self.0.iter().position(|known| *known == kind) {
            return Some(at);
        }
        self.0.push(kind);
        if self.0.len() <= MOST_KINDS { Some(self.0.len() - 1) } else { None }
    }
}

fn added(a: Totals, b: Totals) -> Totals {
    std::array::from_fn(|at| a[at] + b[at])
}
