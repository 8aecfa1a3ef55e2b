//! How much work each way of searching takes.

use super::{Basis, Way};
use crate::{Integer, Puzzle, Solver, Stopped};
use loshu_engine::Settings;
use loshu_lesson::Stopwatch;
use std::fmt;

/// A number with more digits is shown as a power of ten.
const LONGEST_IN_FULL: usize = 21;
const LONGEST_ESTIMATE: usize = 3;

/// A number, and how it is known.
///
/// `Display` marks the basis: `1,234`, `=6,227,020,800`, `~1.2e9` or `>=1,234`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quantity {
    value: Integer,
    basis: Basis,
}

impl Quantity {
    fn new(quantity: loshu_lesson::Quantity) -> Self {
        Self { value: Integer(quantity.value), basis: quantity.basis }
    }

    /// The number.
    pub fn value(&self) -> &Integer {
        &self.value
    }

    /// How it is known.
    pub fn basis(&self) -> Basis {
        self.basis
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits = self.value.to_string();
        let longest = if self.basis == Basis::Estimated { LONGEST_ESTIMATE } else { LONGEST_IN_FULL };
        let number = if digits.len() > longest { as_power_of_ten(&digits) } else { with_commas(digits) };
        f.pad(&format!("{}{number}", self.basis.mark()))
    }
}

/// Three digits or more, rounded to two: `1.2e9`.
fn as_power_of_ten(digits: &str) -> String {
    let first_three: u32 = digits[..3].parse().unwrap_or(0);
    match (first_three + 5) / 10 {
        100 => format!("1.0e{}", digits.len()),
        tenths => format!("{}.{}e{}", tenths / 10, tenths % 10, digits.len() - 1),
    }
}

fn with_commas(mut digits: String) -> String {
    let mut at = digits.len();
    while at > 3 {
        at -= 3;
        digits.insert(at, ',');
    }
    digits
}

/// The work of finding all of a puzzle's single solutions one way; see [`Solver::trace`].
#[derive(Clone, Debug)]
pub struct Effort {
    fillings: Quantity,
    nodes: Quantity,
    seconds: f64,
    solutions: Option<Integer>,
}

impl Effort {
    /// The complete fillings that are tried. The engine rules numbers out before it places them, so its
    /// figure is the number of solutions.
    pub fn fillings(&self) -> &Quantity {
        &self.fillings
    }

    /// How often a number is placed.
    pub fn nodes(&self) -> &Quantity {
        &self.nodes
    }

    /// The time on one thread. Without [`solutions`](Self::solutions) it is an estimate, and may be infinite.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// How many solutions it found, if it was run to its end.
    pub fn solutions(&self) -> Option<&Integer> {
        self.solutions.as_ref()
    }
}

impl Solver {
    /// Searches for all single solutions one way, on one thread. A search that would take more than a
    /// second or two is cut short, and its figures are computed or estimated. `clock` gives the time
    /// in seconds, from any start.
    ///
    /// ```
    /// use loshu::{Puzzle, Solver, Way};
    ///
    /// let puzzle = Puzzle::parse("grid 3; same(sums(rows, columns, diagonals))")?;
    /// let start = std::time::Instant::now();
    /// let effort = Solver::new().trace(&puzzle, Way::Fillings, || start.elapsed().as_secs_f64())?;
    /// assert_eq!(effort.fillings().to_string(), "362,880");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trace(
        &mut self,
        puzzle: &Puzzle,
        way: Way,
        clock: impl Fn() -> f64 + Sync,
    ) -> Result<Effort, Stopped> {
        let settings = Settings { threads: 1, raw: true, ..self.settings.clone() };
        let model = puzzle.model();
        self.supervision.run(|control| {
            let stopwatch = Stopwatch { model: &model, settings: &settings, control, clock: &clock };
            let mut effort = stopwatch.effort(way.searcher(), &mut self.stats.0);
            // A search meets a solution once for each way to fill its hidden cells.
            if effort.solutions.is_some() && matches!(model.choices, loshu_model::Choices::Free(_)) {
                let count = loshu_engine::count(&model, &settings, control);
                effort.solutions = if count.exact { Some(count.total) } else { None };
            }
            if effort.solutions.is_none() && control.stopped() {
                return Err(Stopped::with(()));
            }
            Ok(Effort {
                fillings: Quantity::new(effort.fillings),
                nodes: Quantity::new(effort.nodes),
                seconds: effort.seconds,
                solutions: effort.solutions.map(Integer),
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use loshu_model::Int;

    #[test]
    fn a_quantity_shows_its_basis() {
        let shown = [
            (Int::from(0), Basis::Counted),
            (Int::from(362_880), Basis::Counted),
            (Int::from(6_227_020_800u64), Basis::Computed),
            (Int::from(10).pow(30) * 265, Basis::Computed),
            (Int::from(9_960), Basis::Estimated),
            (Int::from(1_234), Basis::AtLeast),
        ]
        .map(|(value, basis)| Quantity { value: Integer(value), basis }.to_string());
        assert_eq!(shown, ["0", "362,880", "=6,227,020,800", "=2.7e32", "~1.0e4", ">=1,234"]);
    }
}
