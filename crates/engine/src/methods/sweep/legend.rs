//! What the labels of a sweep's edges mean. With it, a trail from the first state to the last is a solution.

use crate::problem::Var;

/// In the variables of the problem that the transfer was made for. Searched variables that it says
/// nothing of have only one value.
#[expect(clippy::enum_variant_names, reason = "each says how the sweep goes")]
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

impl Legend {
    /// Whether each edge says by itself what it puts where.
    pub fn is_stepwise(&self) -> bool {
        !matches!(self, Self::ByTrail(_))
    }

    /// Whether trails, taken in the order of their labels, are solutions in increasing order.
    pub fn is_in_cell_order(&self) -> bool {
        let Self::ByCell(steps) = self else { return false };
        steps.iter().filter(|step| step.labels > 1).map(|step| step.cell).is_sorted()
    }

    /// How many labels a step of a stepwise legend has.
    pub fn labels(&self, step: usize) -> usize {
        match self {
            Self::ByCell(steps) => steps[step].labels,
            Self::ByValue { cells, .. } => cells.len() + 1,
            Self::ByTrail(_) => 0,
        }
    }

    /// The cell that an edge fills, and its value.
    #[inline]
    pub fn settles(&self, step: usize, label: usize) -> Option<(Var, i64)> {
        match self {
            Self::ByCell(steps) => Some((steps[step].cell, steps[step].least + label as i64)),
            Self::ByValue { cells, least } => Some((cells[label.checked_sub(1)?], least + step as i64)),
            Self::ByTrail(_) => None,
        }
    }

    /// Writes the value of each open cell.
    pub fn fill(&self, trail: &Trail, values: &mut [i64]) {
        if let Self::ByTrail(decode) = self {
            decode(trail, values);
            return;
        }
        for (step, choice) in trail.choices.iter().enumerate() {
            if let Some((cell, value)) = self.settles(step, choice.label.into()) {
                values[cell] = value;
            }
        }
    }
}
