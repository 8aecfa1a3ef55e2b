//! What the labels of a sweep's edges mean. With it, a trail from the first state to the last is a solution.

use crate::problem::Var;

/// In the variables of the problem that the transfer was made for. Searched variables that it says
/// nothing of have only one value.
pub enum Legend {
    /// Each step fills one cell.
    ByCell(Vec<CellStep>),
    /// Step `k` places the number `least + k`. A label is one more than its place among the `cells`, or 0
    /// if it goes nowhere.
    ByValue { cells: Vec<Var>, least: i64 },
    /// Only a whole trail says what the cells hold. It writes them into a value for each variable.
    ByTrail(Box<Decoder>),
}

pub type Decoder = dyn Fn(&Trail, &mut [i64]) + Send + Sync;

/// A label is the cell's value less `least`.
#[derive(Clone, Copy)]
pub struct CellStep {
    pub cell: Var,
    pub least: i64,
    pub labels: usize,
}

/// One solution's way through a sweep.
#[derive(Clone, Default)]
pub struct Trail {
    /// One for each step.
    pub choices: Vec<Choice>,
    /// Which of the solutions that the last state is worth.
    pub copy: usize,
}

/// An edge that was taken.
#[derive(Clone, Copy)]
pub struct Choice {
    pub label: u16,
    /// Which of the `times` ways that it stands for.
    pub copy: u32,
}
