//! What the engine answers. Every filling in here has a value for each cell, helpers included.

use crate::{Stats, Stopped};
use loshu_model::{Domain, Int, Rational};

#[derive(Clone, Debug)]
pub struct Count {
    pub total: Int,
    /// Present when the model has `up to` and the settings are not raw.
    pub classes: Option<Int>,
    /// If false, the search was stopped and both numbers are lower bounds.
    pub exact: bool,
    pub stats: Stats,
}

/// One step through a list of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Next {
    Solution(Vec<Int>),
    /// There are no more.
    Done,
    /// Asking again carries on from here.
    Stopped,
}

impl From<Result<Option<Vec<Int>>, Stopped>> for Next {
    fn from(step: Result<Option<Vec<Int>>, Stopped>) -> Self {
        match step {
            Ok(Some(filling)) => Self::Solution(filling),
            Ok(None) => Self::Done,
            Err(Stopped) => Self::Stopped,
        }
    }
}

/// The first few solutions, from different classes unless the settings are raw.
#[derive(Clone, Debug)]
pub struct Found {
    pub solutions: Vec<Vec<Int>>,
    /// True if there are as many as were wanted, or it is proved that there are no more.
    pub settled: bool,
    pub stats: Stats,
}

/// The best solution seen.
#[derive(Clone, Debug)]
pub struct Best {
    pub solution: Option<Vec<Int>>,
    /// True if it is proved that none is better, or that there is none at all.
    pub proved: bool,
    pub stats: Stats,
}

/// How many solutions give an expression each value.
#[derive(Clone, Debug)]
pub struct Tally {
    /// Ascending by value.
    pub counts: Vec<(Rational, Int)>,
    /// Solutions on which the expression is undefined.
    pub undefined: Int,
    /// If false, the search was stopped and the counts are lower bounds.
    pub exact: bool,
    pub stats: Stats,
}

/// How many different values, fillings or lists the solutions have.
#[derive(Clone, Debug)]
pub struct Distinct {
    pub count: Int,
    /// If false, the search was stopped and the count is a lower bound.
    pub exact: bool,
    pub stats: Stats,
}

/// The sum of an expression over the solutions.
#[derive(Clone, Debug)]
pub struct Sum {
    pub total: Result<Rational, Shortfall>,
    pub stats: Stats,
}

/// Why a sum is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    Stopped,
    /// The expression is undefined on some solution.
    Undefined,
}

/// The values that each shown cell takes in some solution.
#[derive(Clone, Debug)]
pub struct PossibleValues {
    pub cells: Vec<Domain>,
    /// If false, the search was stopped and a cell may have more.
    pub exact: bool,
    pub stats: Stats,
}

/// A sampled count: of classes if the model has `up to` and the settings are not raw.
#[derive(Clone, Debug)]
pub struct Estimate {
    /// Rounded to whole numbers, since a count may be far beyond a float's range.
    pub value: Int,
    /// The ends of a 99% interval. `high` is a plain upper bound if too few samples met a solution.
    pub low: Int,
    pub high: Int,
    /// True if the count was finished instead, so that all three are the same.
    pub exact: bool,
    /// Roughly how long an exact count would take on one core; it may be infinite.
    pub exact_seconds: f64,
    pub stats: Stats,
}
