//! What a turn will cost, and about how many states it leaves.

use super::graph::Work;
use super::sorting::Sorting;
use super::turn::{Cells, Turn};
use crate::methods::sweep::fields::Frame;
use crate::methods::sweep::transfer::Step;
use crate::problem::repeatable::Repeatable;
use crate::run::cost::sweep::*;
use crate::run::work::Cost;

/// The states after a step, and what sorting them saves, all as logarithms.
#[derive(Default)]
pub struct Size {
    pub ln_states: f64,
    pub saved_by_lines: f64,
    pub saved_by_values: f64,
}

/// The logarithm of the ways to order each of some classes.
pub fn ln_orders<T>(classes: &[Vec<T>]) -> f64 {
    classes.iter().flat_map(|class| 2..=class.len()).map(|factor| (factor as f64).log_e()).sum()
}

/// The logarithm of how many more lists there are than multisets, of so many lines with such states.
pub fn saved_by_sorting(lines: usize, ln_states: f64) -> f64 {
    let states = ln_states.exp_e();
    (0..lines).map(|more| (states * (more + 1) as f64 / (states + more as f64)).log_e()).sum()
}

pub fn step(cells: &Cells, turn: &Turn, frame: Frame, size: Size) -> Step {
    let mut ln_states = size.ln_states - size.saved_by_lines;
    if turn.sorting.as_ref().is_some_and(|sorting| !sorting.values.is_empty()) {
        ln_states -= size.saved_by_values.min(ln_states * 0.75);
    }

    let masks = (turn.diagrams.len() + turn.sets.len()) as f64;
    let looking = (turn.loads.len() + turn.limits.len()) as f64 + masks * turn.domain.len() as f64;
    let working: Cost = turn.operations.iter().map(|operation| working_cost(cells, &operation.work)).sum();

    Step {
        frame,
        ln_states,
        degree: 0,
        state_cost: A_STATE + AN_OPTION * looking,
        edge_cost: AN_OPTION * masks + working + turn.sorting.as_ref().map_or(0.0, sorting_cost),
    }
}

fn working_cost(cells: &Cells, work: &Work) -> Cost {
    match work {
        Work::Holds(..) => A_GLOBAL_CHECK,
        Work::Advance { automaton, .. } => A_MOVE * cells.automata[*automaton].fields.len() as f64,
        Work::Define(_) | Work::Lookup(..) => 3.0 * A_MOVE,
        _ => A_MOVE,
    }
}

fn sorting_cost(sorting: &Sorting) -> Cost {
    let rounds_of_colouring = if sorting.values.is_empty() {
        0.0
    } else if sorting.lines.is_empty() {
        1.0
    } else {
        3.0
    };
    let lines: usize = sorting.lines.iter().map(Vec::len).sum();
    A_MOVE * lines as f64 + rounds_of_colouring * COLOURING_A_STOCK * (sorting.stocks.len() + 2) as f64
}
