//! A long diagram with few nodes in each layer, in which a vector instruction takes a step from all of them.

use crate::methods::propagation::houses::lanes::Lanes;
use crate::problem::bits::ones;
use crate::problem::global::{Edge, Placing, Walks};

const MOST_NODES: usize = 16;

/// A set of the nodes of one layer.
pub type Nodes = u16;

pub struct Automaton {
    /// One more than the highest bit that any edge has.
    values: usize,
    /// For each place, one for each value.
    steps: Vec<Step>,
}

/// The edges of one value in one layer.
#[derive(Clone, Copy)]
struct Step {
    /// For each node before, the node that it leads to; and for each node after, those that lead to it.
    targets: Lanes<MOST_NODES>,
    sources: Lanes<MOST_NODES>,
}

/// The nodes whose lane has any of `nodes`.
#[inline(always)]
fn linked(lanes: Lanes<MOST_NODES>, nodes: Nodes) -> Nodes {
    (lanes & Lanes([nodes; MOST_NODES])).occupied() as Nodes
}

impl Automaton {
    /// `None` if a layer is too wide.
    pub fn new(walks: &Walks, places: &[Placing]) -> Option<Self> {
        let layers = walks.layers();
        let mut used = 0u64;
        for (edges, place) in layers.iter().zip(places) {
            for edge in edges {
                if edge.to as usize >= MOST_NODES {
                    return None;
                }
                used |= edge.values << place.shift;
            }
        }
        let values = used.checked_ilog2()? as usize + 1;

        let mut steps = vec![Step { targets: Lanes::EMPTY, sources: Lanes::EMPTY }; places.len() * values];
        for ((edges, place), steps) in layers.iter().zip(places).zip(steps.chunks_mut(values)) {
            for &Edge { values, from, to } in edges {
                for value in ones(values << place.shift) {
                    steps[value].targets.0[from as usize] |= 1 << to;
                    steps[value].sources.0[to as usize] |= 1 << from;
                }
            }
        }
        Some(Self { values, steps })
    }

    /// Keeps the values that are on a walk. `reached` is scratch, with an entry for each place. The error is
    /// the place that no walk gets beyond.
    #[inline(always)]
    pub fn narrow(&self, masks: &mut [u64], reached: &mut [Nodes], work: &mut usize) -> Result<(), usize> {
        let known = u64::MAX >> (64 - self.values);
        let mut nodes = 1;
        for (place, steps) in self.steps.chunks_exact(self.values).enumerate() {
            reached[place] = nodes;
            let mut sources = Lanes::EMPTY;
            for value in ones(masks[place] & known) {
                sources = sources | steps[value].sources;
            }
            nodes = linked(sources, nodes);
            *work += 20;
            if nodes == 0 {
                return Err(place);
            }
        }

        for (place, steps) in self.steps.chunks_exact(self.values).enumerate().rev() {
            let mut useful = 0;
            let mut before = 0;
            for value in ones(masks[place] & known) {
                let leading_on = linked(steps[value].targets, nodes) & reached[place];
                useful |= u64::from(leading_on != 0) << value;
                before |= leading_on;
            }
            masks[place] = useful;
            nodes = before;
        }
        Ok(())
    }
}
