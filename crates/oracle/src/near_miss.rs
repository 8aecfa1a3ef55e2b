//! A puzzle after one of the small edits that a user makes, and that spoil an exact shape.

use crate::{Case, Dice, Truth, print};
use loshu_model::{CellId, Comparison, Domain, Expr, Given, Int, Model};

const MOST_STEPS: u64 = 500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NearMiss {
    /// One cell is given, or now and then two or three.
    Given,
    /// One more rule, on one cell or two.
    StrayRule,
    /// The greater numbers of the pool are each raised by one.
    GapInPool,
}

impl NearMiss {
    pub const ALL: [Self; 3] = [Self::Given, Self::StrayRule, Self::GapInPool];

    /// A given or a rule is one that some solution obeys. `None` if the edit does not apply, or brute force
    /// then takes too long.
    pub fn of(self, case: &Case, dice: &mut Dice) -> Option<Case> {
        let solutions = case.truth.solutions();
        if solutions.is_empty() || case.model.shown() < 2 {
            return None;
        }
        let solution = &solutions[dice.size(0..=solutions.len() - 1)];
        let cells = dice.order(case.model.shown());
        let mut model = case.model.clone();
        match self {
            Self::Given => {
                for &cell in cells.iter().take(dice.pick(&[1, 1, 1, 2, 2, 3])) {
                    model.givens.push(Given { cell: CellId(cell as u32), value: solution[cell].clone() });
                }
            }
            Self::StrayRule => add_stray_rule(&mut model, [cells[0], cells[1]], solution, dice),
            Self::GapInPool => open_gap(&mut model, &solution[cells[0]]),
        }
        let truth = Truth::of(&model, MOST_STEPS)?;
        Some(Case { text: print(&model), model, truth })
    }
}

fn add_stray_rule(model: &mut Model, mut cells: [usize; 2], solution: &[Int], dice: &mut Dice) {
    cells.sort_by_key(|&cell| &solution[cell]);
    let [less, more] = cells.map(|cell| model.exprs.add(Expr::Cell(CellId(cell as u32))));
    let [low, high] = cells.map(|cell| &solution[cell]);
    let rule = match dice.number(0..=3) {
        0 | 1 => Expr::Compare(Comparison::LessOrEqual, less, more),
        2 => Expr::In(more, Domain::range(low.clone(), high + 1)),
        _ => {
            let sum = model.exprs.add(Expr::Sum(vec![less, more]));
            Expr::In(sum, Domain::range(low + high - 2, low + high + 1))
        }
    };
    model.require(rule);
}

/// Raises the numbers from `gap` on: in the pool, or without one in every shown cell's domain.
fn open_gap(model: &mut Model, gap: &Int) {
    let raised = |value: &Int| if value >= gap { value + 1 } else { value.clone() };
    // It may name the values that are exchanged.
    model.up_to = None;
    let mut cells: Vec<usize> = (0..model.shown()).collect();
    if let Some(pool) = &mut model.pool {
        cells = pool.cells.iter().map(|cell| cell.index()).collect();
        for (value, _) in &mut pool.entries {
            *value = raised(value);
        }
    }
    for &cell in &cells {
        let domain = &mut model.cells[cell].domain;
        let parts = |(low, high): &(Int, Int)| {
            [(low.clone(), high.clone().min(gap - 1)), (low.max(gap) + 1, high + 1)]
        };
        *domain = Domain::from_ranges(domain.ranges().iter().flat_map(parts));
    }
    for given in model.givens.iter_mut().filter(|given| cells.contains(&given.cell.index())) {
        given.value = raised(&given.value);
    }
}
