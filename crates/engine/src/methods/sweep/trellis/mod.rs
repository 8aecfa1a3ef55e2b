//! A sweep with all its edges kept, so that it can be passed backwards.
//!
//! An `explorer` makes the trellis. With the completions of each state counted, `draws` gives uniform samples.
//! With its dead ends cut off it gives each cell's values, and its `trails` are the solutions, which `listing`
//! hands out as they come or in order. It is made by a `standby` beside a list, and by a `racer` beside a search.

mod draws;
mod explorer;
mod listing;
mod racer;
mod standby;
mod trails;

pub use draws::Draws;
pub use listing::Listing;
pub use racer::members;
pub use standby::{Need, Standby};

use crate::presolve::Lookout;
use crate::run::Stopped;
use loshu_model::Int;
use std::ops::Range;

/// What looking at an edge costs.
const AN_EDGE: usize = 5;

/// Each node of a layer has edges to nodes of the next. Trails start at node 0, and end after the last layer.
#[derive(Default)]
struct Trellis {
    layers: Vec<Layer>,
}

#[derive(Default)]
struct Layer {
    /// For each node, where its edges end.
    ends: Vec<u32>,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Edge {
    target: u32,
    times: u32,
    label: u16,
}

impl Layer {
    fn nodes(&self) -> usize {
        self.ends.len()
    }

    fn span_of(&self, node: usize) -> Range<usize> {
        node.checked_sub(1).map_or(0, |before| self.ends[before] as usize)..self.ends[node] as usize
    }

    fn edges_of(&self, node: usize) -> &[Edge] {
        &self.edges[self.span_of(node)]
    }

    /// The trails from a node, given those from each node of the next layer.
    fn completions(&self, node: usize, later: &[Int]) -> Int {
        let mut sum = Int::ZERO;
        for edge in self.edges_of(node) {
            match edge.times {
                1 => sum += &later[edge.target as usize],
                times => sum += &later[edge.target as usize] * times,
            }
        }
        sum
    }
}

impl Trellis {
    fn edges(&self) -> usize {
        self.layers.iter().map(|layer| layer.edges.len()).sum()
    }

    /// Of a trellis without dead ends.
    fn is_empty(&self) -> bool {
        self.layers[0].edges.is_empty()
    }

    /// A value for each node of each layer, and for the `end`, each worked out from those of the next layer.
    fn backwards<T>(
        &self,
        end: T,
        lookout: &mut Lookout,
        value: impl Fn(usize, usize, &[T]) -> T,
    ) -> Result<Vec<Vec<T>>, Stopped> {
        let mut values = vec![vec![end]];
        for (step, layer) in self.layers.iter().enumerate().rev() {
            let later = &values[values.len() - 1];
            values.push(Self::of_layer(layer, lookout, |node| value(step, node, later))?);
        }
        values.reverse();
        Ok(values)
    }

    /// The same, if only the value of the start is wanted.
    fn at_start<T>(
        &self,
        end: T,
        lookout: &mut Lookout,
        value: impl Fn(&Layer, usize, &[T]) -> T,
    ) -> Result<T, Stopped> {
        let mut later = vec![end];
        for layer in self.layers.iter().rev() {
            later = Self::of_layer(layer, lookout, |node| value(layer, node, &later))?;
        }
        Ok(later.swap_remove(0))
    }

    fn of_layer<T>(
        layer: &Layer,
        lookout: &mut Lookout,
        value: impl Fn(usize) -> T,
    ) -> Result<Vec<T>, Stopped> {
        lookout.spend(AN_EDGE * layer.edges.len())?;
        Ok((0..layer.nodes()).map(value).collect())
    }

    /// The trails whose edges are all allowed, given their step and label. It has no dead ends, and each
    /// node's edges are in the order of their labels.
    fn only(&self, allows: impl Fn(usize, u16) -> bool, lookout: &mut Lookout) -> Result<Self, Stopped> {
        let leads_on = |step: usize, edge: &Edge, later: &[bool]| {
            later[edge.target as usize] && allows(step, edge.label)
        };
        let is_alive = self.backwards(true, lookout, |step, node, later| {
            self.layers[step].edges_of(node).iter().any(|edge| leads_on(step, edge, later))
        })?;

        const UNREACHED: u32 = u32::MAX;
        let mut layers = Vec::with_capacity(self.layers.len());
        let mut nodes = vec![0];
        for (step, old) in self.layers.iter().enumerate() {
            lookout.spend(AN_EDGE * old.edges.len())?;
            let later = &is_alive[step + 1];
            let mut numbers = vec![UNREACHED; later.len()];
            let mut reached = Vec::new();
            let mut layer = Layer::default();
            for node in nodes {
                let start = layer.edges.len();
                for edge in old.edges_of(node).iter().filter(|edge| leads_on(step, edge, later)) {
                    let number = &mut numbers[edge.target as usize];
                    if *number == UNREACHED {
                        *number = reached.len() as u32;
                        reached.push(edge.target as usize);
                    }
                    layer.edges.push(Edge { target: *number, ..*edge });
                }
                layer.edges[start..].sort_by_key(|edge| edge.label);
                layer.ends.push(layer.edges.len() as u32);
            }
            layer.edges.shrink_to_fit();
            layers.push(layer);
            nodes = reached;
        }
        Ok(Self { layers })
    }
}
