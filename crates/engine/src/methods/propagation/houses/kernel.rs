//! The search of a board of small houses that has no other rules.

use super::by_house::{ByHouse, Layer, Open};
use crate::problem::{Problem, Var};
use crate::run::Feature;
use crate::run::cpu::Cpu;
use crate::run::work::{Cost, Progress, Restartable, Restriction, Walk};
use std::sync::Arc;

/// What all the copies of a kernel have in common.
struct Shared<const W: usize, const H: usize> {
    marks: ByHouse<W, H>,
    /// Each cell's variable, each variable's cell, and each layer's value.
    vars: Vec<Var>,
    cell_of: Vec<Option<usize>>,
    values: Vec<i64>,
}

pub struct Kernel<const W: usize, const H: usize> {
    shared: Arc<Shared<W, H>>,
    cpu: Cpu,
    /// The nodes still to search, the current one last: their open cells, and their layers end to end.
    open: Vec<Open<W, H>>,
    layers: Vec<Layer<H>>,
    /// The value that each cell was last filled with, which for a filled cell is on the current path.
    filled: Vec<u8>,
    solution: Vec<i64>,
    nodes: u64,
}

impl<const W: usize, const H: usize> Kernel<W, H> {
    pub fn new(marks: ByHouse<W, H>, problem: &Problem, vars: Vec<Var>, values: Vec<i64>, cpu: Cpu) -> Self {
        let mut cell_of = vec![None; problem.vars.len()];
        for (cell, &var) in vars.iter().enumerate() {
            cell_of[var] = Some(cell);
        }
        let filled = vec![0; vars.len()];
        let solution = problem.least_values();
        let shared = Arc::new(Shared { marks, vars, cell_of, values });
        let mut kernel =
            Self { shared, cpu, open: Vec::new(), layers: Vec::new(), filled, solution, nodes: 0 };
        kernel.start_afresh(&[]);
        kernel
    }

    /// Makes the givens the only node to search. If they clash, it leaves none.
    #[inline(always)]
    fn place(&mut self, givens: &[Restriction]) {
        let Shared { marks, cell_of, values, .. } = &*self.shared;
        let (mut open, layers) = marks.start();
        self.open.clear();
        self.layers.clear();
        self.layers.extend_from_slice(layers);
        for &(var, low, high) in givens {
            let Some(cell) = cell_of[var] else {
                if (low..=high).contains(&self.solution[var]) {
                    continue;
                }
                return;
            };
            if low != high {
                for outside in (0..values.len()).filter(|&at| !(low..=high).contains(&values[at])) {
                    if !open.contains(cell) && usize::from(self.filled[cell]) == outside {
                        return;
                    }
                    marks.forbid(&mut self.layers[outside], cell);
                }
                continue;
            }
            let Ok(value) = values.binary_search(&low) else { return };
            let layer = &mut self.layers[value];
            if open.contains(cell) {
                if !marks.allows(layer, cell) {
                    return;
                }
                marks.fill(&mut open, layer, cell);
                self.filled[cell] = value as u8;
            } else if usize::from(self.filled[cell]) != value {
                return;
            }
        }
        self.open.push(open);
    }

    #[inline(always)]
    fn search(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        let Shared { marks, vars, values, .. } = &*self.shared;
        let node_cost = 50 + (H * values.len()) as u64;
        let last_node = self.nodes.saturating_add(1 + budget as u64 / node_cost);
        while let Some(mut open) = self.open.pop() {
            self.nodes += 1;
            let start = self.layers.len() - values.len();
            let alive = marks.propagate(&mut open, &mut self.layers[start..], &mut self.filled).is_ok();
            if alive && !open.is_empty() {
                let layers = &self.layers[start..];
                let cell = marks.guess(&open, layers);
                let value = layers.iter().position(|layer| marks.allows(layer, cell));
                let value = value.expect("propagation leaves each open cell a value");
                // The node stays, less the guess, under a copy that takes it.
                self.layers.extend_from_within(start..);
                marks.forbid(&mut self.layers[start + value], cell);
                self.open.push(open);
                marks.fill(&mut open, &mut self.layers[start + values.len() + value], cell);
                self.filled[cell] = value as u8;
                self.open.push(open);
            } else {
                self.layers.truncate(start);
                if alive {
                    for (&var, &layer) in vars.iter().zip(&self.filled) {
                        self.solution[var] = values[usize::from(layer)];
                    }
                    let wants_more = found(&self.solution);
                    if !wants_more {
                        break;
                    }
                }
            }
            if self.nodes >= last_node {
                break;
            }
        }
        if self.open.is_empty() { Progress::Finished } else { Progress::Paused }
    }
}

impl<const W: usize, const H: usize> Restartable for Kernel<W, H> {
    fn start_afresh(&mut self, givens: &[Restriction]) {
        self.cpu.run(
            #[inline(always)]
            |_| self.place(givens),
        );
    }

    fn duplicate(&self) -> Box<dyn Restartable> {
        Box::new(Self {
            shared: self.shared.clone(),
            open: self.open.clone(),
            layers: self.layers.clone(),
            filled: self.filled.clone(),
            solution: self.solution.clone(),
            ..*self
        })
    }
}

impl<const W: usize, const H: usize> Walk for Kernel<W, H> {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        self.cpu.run(
            #[inline(always)]
            |_| self.search(budget, found),
        )
    }

    fn feature(&self) -> Option<Feature> {
        Some(Feature::HouseKernel)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
