//! Number by number, where the rules only put cells in order, and the order has long chains.
//!
//! A chain fills from its least cell up, so a state is just how many cells each chain has left. A tableau of two
//! rows is two counters, however long it is.

use super::fields::{Closing, Field, Fields, State};
use super::legend::Legend;
use super::transfer::{Recurrence, Step, Transfer, Weight};
use crate::problem::repeatable::Repeatable;
use crate::problem::{Problem, ValueSet, Var};
use crate::run::Feature;
use crate::run::cost::sweep::*;
use crate::shapes::orders::Orders;
use std::collections::BTreeSet;

/// With shorter chains on average, a bit for each cell is as small, and quicker.
const SHORTEST_CHAINS: usize = 3;
/// Each number from the pool's least to its greatest is a step.
const MOST_STEPS: u64 = 1 << 20;

#[derive(Debug)]
struct Ideals {
    least: i64,
    /// For each step, how many later numbers some cell can hold.
    later: Vec<u64>,
    chains: Vec<Chain>,
}

#[derive(Debug)]
struct Chain {
    /// How many of its cells are empty.
    left: Field,
    /// From the greatest down.
    cells: Vec<Cell>,
}

#[derive(Debug)]
struct Cell {
    place: usize,
    domain: ValueSet,
    /// The cells that must be filled before it.
    after: Vec<Position>,
}

/// A cell is filled once its chain has at most so many `left`.
#[derive(Clone, Copy, Debug, Default)]
struct Position {
    chain: usize,
    left: u64,
}

pub fn prepare(problem: &Problem, orders: &Orders) -> Option<Recurrence> {
    let cells = orders.cells.clone();
    let values = problem.union_of_domains(&cells);
    let has_definitions = (0..problem.vars.len()).any(|var| problem.is_defined(var));
    if has_definitions || !orders.sums.is_empty() || values.max().abs_diff(values.min()) >= MOST_STEPS {
        return None;
    }
    let mut lesser = vec![Vec::new(); cells.len()];
    for side in &orders.sides {
        if side.gaps.is_empty() {
            lesser[side.first].push(side.second);
        } else if !side.gaps.covers(1, side.most) {
            return None;
        }
    }
    let chains = chains(&lesser)?;
    if SHORTEST_CHAINS * chains.len() > cells.len() {
        return None;
    }

    let mut fields = Fields::default();
    let chains = lay_out(problem, &cells, &chains, &lesser, &mut fields)?;
    let steps = steps(&chains, &values, &mut fields);
    let mut later = Vec::new();
    let mut left = values.size();
    for number in values.min()..=values.max() {
        left -= u64::from(values.contains(number));
        later.push(left);
    }

    let mut recurrence =
        Recurrence::new(Ideals { least: values.min(), later, chains }, fields.words(), steps);
    recurrence.features.push(Feature::Chains);
    if u16::try_from(cells.len()).is_ok() {
        recurrence.legend = Some(Legend::ByValue { cells, least: values.min() });
    }
    Some(recurrence)
}

/// Parts the places into chains, each ascending. `None` if the order goes round in a circle.
fn chains(lesser: &[Vec<usize>]) -> Option<Vec<Vec<usize>>> {
    let mut greater = vec![Vec::new(); lesser.len()];
    for (place, lesser) in lesser.iter().enumerate() {
        for &less in lesser {
            greater[less].push(place);
        }
    }
    let mut waiting_for: Vec<usize> = lesser.iter().map(Vec::len).collect();
    let mut ready: BTreeSet<usize> = (0..lesser.len()).filter(|&place| waiting_for[place] == 0).collect();

    let mut chains: Vec<Vec<usize>> = Vec::new();
    let mut chain_of = vec![0; lesser.len()];
    while let Some(place) = ready.pop_first() {
        let ends = lesser[place].iter().filter(|&less| chains[chain_of[*less]].last() == Some(less));
        chain_of[place] = ends.map(|&less| chain_of[less]).min().unwrap_or(chains.len());
        match chains.get_mut(chain_of[place]) {
            Some(chain) => chain.push(place),
            None => chains.push(vec![place]),
        }
        for &more in &greater[place] {
            waiting_for[more] -= 1;
            if waiting_for[more] == 0 {
                ready.insert(more);
            }
        }
    }
    if waiting_for.iter().all(|&places| places == 0) { Some(chains) } else { None }
}

fn lay_out(
    problem: &Problem,
    cells: &[Var],
    chains: &[Vec<usize>],
    lesser: &[Vec<usize>],
    fields: &mut Fields,
) -> Option<Vec<Chain>> {
    let mut positions = vec![Position::default(); cells.len()];
    for (chain, places) in chains.iter().enumerate() {
        for (&place, left) in places.iter().rev().zip(0..) {
            positions[place] = Position { chain, left };
        }
    }
    let cell = |&place: &usize| Cell {
        place,
        domain: problem.domain(cells[place]).clone(),
        after: lesser[place].iter().map(|&less| positions[less]).collect(),
    };
    let mut laid_out = Vec::new();
    for places in chains {
        let left = fields.open(places.len() as u64, places.len() as u64)?;
        laid_out.push(Chain { left, cells: places.iter().rev().map(cell).collect() });
    }
    Some(laid_out)
}

fn steps(chains: &[Chain], values: &ValueSet, fields: &mut Fields) -> Vec<Step> {
    let cells: usize = chains.iter().map(|chain| chain.cells.len()).sum();
    let ln_sets: f64 = chains.iter().map(|chain| (chain.cells.len() as f64).log_e_1p()).sum();
    // Without numbers to spare, each level has the sets of just one size.
    let sizes = values.size().saturating_sub(cells as u64).saturating_add(1).min(cells as u64);
    let ln_states = ln_sets - (cells as f64 / sizes as f64).log_e();

    let mut steps = Vec::new();
    for number in values.min()..=values.max() {
        if number == values.max() {
            for chain in chains {
                fields.close(chain.left, Closing::AtZero);
            }
        }
        let state_cost = A_STATE + A_MOVE * chains.len() as f64;
        steps.push(Step { frame: fields.end_step(), ln_states, degree: 0, state_cost, edge_cost: 0.0 });
    }
    steps
}

impl Transfer for Ideals {
    type Scratch = ();

    #[inline(always)]
    fn successors<const W: usize>(
        &self,
        step: usize,
        state: State<W>,
        (): &mut (),
        emit: &mut impl FnMut(State<W>, Weight),
    ) {
        let number = self.least + step as i64;
        let next_of = |chain: &Chain| chain.left.get(&state).checked_sub(1);
        let mut empty = 0;
        for chain in &self.chains {
            let Some(next) = next_of(chain) else { continue };
            if chain.cells[next as usize].domain.max() < number {
                return;
            }
            empty += next + 1;
        }

        let is_filled = |less: &Position| self.chains[less.chain].left.get(&state) <= less.left;
        for chain in &self.chains {
            let Some(next) = next_of(chain) else { continue };
            let cell = &chain.cells[next as usize];
            if cell.after.iter().all(is_filled) && cell.domain.contains(number) {
                let mut filled = state;
                chain.left.set(&mut filled, next);
                emit(filled, Weight::of_choice(cell.place + 1));
            }
        }
        // A number may be left out while there are enough later ones for the empty cells.
        if empty <= self.later[step] {
            emit(state, Weight::ONE);
        }
    }
}
