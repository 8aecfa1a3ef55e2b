//! Makes a trellis of a sweep, a slice of work at a time.

use super::{Edge, Layer, Trellis};
use crate::methods::sweep::legible::Legible;
use crate::methods::sweep::level::edge_cost;
use crate::methods::sweep::table::{Table, Trouble, make_room};
use crate::methods::sweep::transfer::{Batch, Weight};
use crate::run::Control;
use crate::run::cost::SLICE;
use crate::run::work::{Cost, Progress};

/// The states that are expanded at once.
const BATCH: usize = 64;

/// What becomes of a level's states once their edges are made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum States {
    Dropped,
    /// So that they can be looked up, and more added.
    Kept,
}

pub struct Explorer {
    pub sweep: Legible,
    pub(super) trellis: Trellis,
    /// Before each step, and after the last. A state's number is its node.
    tables: Vec<Table>,
    states: States,
    /// All the states before this step have their edges.
    step: usize,
    pub bytes: usize,
    pub spent: Cost,
    edges: Vec<u64>,
    targets: Vec<u32>,
}

impl Layer {
    fn bytes(&self) -> usize {
        size_of::<u32>() * self.ends.capacity() + size_of::<Edge>() * self.edges.capacity()
    }
}

impl Explorer {
    /// `None` if the sweep has no steps, or there is no memory even to start.
    pub fn new(sweep: Legible, states: States) -> Option<Self> {
        let steps = sweep.recurrence.steps.len();
        if steps == 0 {
            return None;
        }
        let zeros = vec![0; sweep.recurrence.words];
        let mut explorer = Self {
            sweep,
            trellis: Trellis { layers: (0..steps).map(|_| Layer::default()).collect() },
            tables: (0..=steps).map(|_| Table::default()).collect(),
            states,
            step: 0,
            bytes: 0,
            spent: 0.0,
            edges: Vec::new(),
            targets: Vec::new(),
        };
        explorer.node(steps, &zeros).ok()?;
        explorer.node(0, &zeros).ok()?;
        Some(explorer)
    }

    /// The node of a state that so many `steps` have led to. A new one waits for [`advance`](Self::advance).
    pub fn node(&mut self, steps: usize, state: &[u64]) -> Result<usize, Trouble> {
        self.edges.clear();
        self.edges.extend_from_slice(state);
        self.edges.push(Weight::ONE.tag(0));
        self.number_targets(steps)?;
        let node = self.targets[0] as usize;
        if self.trellis.layers.get(steps).is_some_and(|layer| node >= layer.nodes()) {
            self.step = self.step.min(steps);
        }
        Ok(node)
    }

    fn number_targets(&mut self, steps: usize) -> Result<(), Trouble> {
        let table = &mut self.tables[steps];
        self.bytes -= table.bytes();
        self.targets.clear();
        let numbered = table.number(&self.edges, self.sweep.recurrence.words, &mut self.targets);
        self.bytes += table.bytes();
        numbered
    }

    /// Goes on until every node has its edges, or it has `spent` so much in all. Only a stop can be recovered from.
    pub fn advance(&mut self, spent: Cost, most_bytes: usize, control: Control) -> Result<Progress, Trouble> {
        let mut next_poll = self.spent + SLICE;
        while self.step < self.trellis.layers.len() {
            if self.spent >= spent {
                return Ok(Progress::Paused);
            }
            if self.spent >= next_poll {
                if control.stopped() {
                    return Err(Trouble::Stopped);
                }
                next_poll = self.spent + SLICE;
            }
            if self.trellis.layers[self.step].nodes() < self.tables[self.step].len() {
                self.expand_some()?;
            } else {
                self.end_step();
            }
            if self.bytes > most_bytes {
                return Err(Trouble::Full);
            }
        }
        Ok(Progress::Finished)
    }

    fn expand_some(&mut self) -> Result<(), Trouble> {
        let step = self.step;
        let recurrence = &self.sweep.recurrence;
        let words = recurrence.words;
        let first = self.trellis.layers[step].nodes();
        let states = BATCH.min(self.tables[step].len() - first);
        let entries = &self.tables[step].entries()[first * words..][..states * words];
        self.edges.clear();
        let refused = recurrence.edges(step, Batch { entries, stride: words, first: 0 }, &mut self.edges);

        let made = self.edges.len() / (words + 1);
        let an_edge = edge_cost(recurrence, step, words, self.tables[step + 1].bytes() as f64);
        self.spent +=
            recurrence.steps[step].looking_cost(states as f64, refused as f64) + made as f64 * an_edge;
        self.number_targets(step + 1)?;

        let layer = &mut self.trellis.layers[step];
        if layer.edges.len() + made > u32::MAX as usize {
            return Err(Trouble::Full);
        }
        let before = layer.bytes();
        make_room(&mut layer.edges, made)?;
        make_room(&mut layer.ends, states)?;
        self.bytes += layer.bytes() - before;
        for (edge, &target) in self.edges.chunks_exact(words + 1).zip(&self.targets) {
            let Weight { times, label } = Weight::in_tag(edge[words]);
            layer.ends.resize(first + Weight::source_in(edge[words]), layer.edges.len() as u32);
            layer.edges.push(Edge { target, times, label });
        }
        layer.ends.resize(first + states, layer.edges.len() as u32);
        Ok(())
    }

    fn end_step(&mut self) {
        if self.states == States::Dropped {
            let layer = &mut self.trellis.layers[self.step];
            self.bytes -= layer.bytes() + std::mem::take(&mut self.tables[self.step]).bytes();
            layer.ends.shrink_to_fit();
            layer.edges.shrink_to_fit();
            self.bytes += layer.bytes();
        }
        self.step += 1;
    }

    /// Frees all that it has made, after which it is of no more use.
    pub fn clear(&mut self) {
        self.trellis = Trellis::default();
        self.tables = Vec::new();
    }
}
