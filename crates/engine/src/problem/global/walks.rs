//! The places' values, each from 0 to 63, spell a walk through a diagram.

use super::{Conflict, Domains, Filter, GlobalRule};
use crate::problem::bits::{bit, ones};
use crate::problem::diagram::Diagram;
use std::sync::Arc;

/// What is needed from a node that leads nowhere.
const DEAD: u64 = u64::MAX;
/// The values that can count as needed. Without the last, no walk needs as much as a dead end does.
const COUNTED: u64 = u64::MAX >> 1;

/// Node 0 is the start, and the last is the end.
#[derive(Debug)]
pub struct Walks {
    /// For each node, where its edges start. The end has none.
    first_edges: Vec<u32>,
    edges: Vec<Edge>,
    /// For each layer, and then for the end, the number of its first node.
    first_nodes: Vec<u32>,
}

/// All the values that lead from one node to one other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge {
    pub values: u64,
    pub from: u32,
    pub to: u32,
}

/// Scratch for passes through diagrams. Each pass has its own time.
#[derive(Clone, Default)]
pub struct Visits {
    nodes: Vec<Visit>,
    time: u64,
    /// The nodes of one layer that the masks lead to.
    reached: Vec<u32>,
    /// The edges that they allow from such nodes, layer by layer, and where each layer's start.
    taken: Vec<Edge>,
    layer_starts: Vec<usize>,
}

/// The last visit to a node.
#[derive(Clone, Copy, Default)]
struct Visit {
    time: u64,
    /// The values that every walk from it then took.
    needed: u64,
}

/// How a place's mask is read.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Placing {
    /// The bit that stands for its value 0.
    pub shift: u32,
    /// Whether its value counts as one that a walk takes.
    pub is_counted: bool,
}

impl Visits {
    pub fn new<'a>(all: impl Iterator<Item = &'a Walks>) -> Self {
        let mut nodes = 0;
        let mut edges = 0;
        for walks in all {
            nodes = nodes.max(walks.first_edges.len());
            edges = edges.max(walks.edges.len());
        }
        Self {
            nodes: vec![Visit::default(); nodes],
            reached: vec![0; nodes + 1],
            taken: vec![Edge::default(); edges + 1],
            ..Self::default()
        }
    }

    /// The place that the last pass could not get beyond, if it found no walk.
    pub fn dead_end(&self) -> usize {
        self.layer_starts.len().saturating_sub(1)
    }
}

impl Walks {
    /// Of a diagram with up to 64 choices in each layer.
    pub fn new(diagram: &Diagram) -> Self {
        let mut first_edges = Vec::new();
        let mut edges: Vec<Edge> = Vec::new();
        let mut first_nodes = vec![0];
        for layer in &diagram.layers {
            let next_layer = (first_edges.len() + layer.nodes()) as u64;
            first_nodes.push(next_layer as u32);
            for node in 0..layer.nodes() as u64 {
                let from = first_edges.len() as u32;
                let first = edges.len();
                first_edges.push(first as u32);
                for value in ones(layer.mask(node, 0)) {
                    let to = (next_layer + layer.next(node, value)) as u32;
                    match edges[first..].iter_mut().find(|edge| edge.to == to) {
                        Some(edge) => edge.values |= 1 << value,
                        None => edges.push(Edge { values: 1 << value, from, to }),
                    }
                }
            }
        }
        first_edges.extend([edges.len() as u32; 2]);
        Self { first_edges, edges, first_nodes }
    }

    fn places(&self) -> usize {
        self.first_nodes.len() - 1
    }

    /// The edges of each layer, with the nodes of every layer numbered from 0.
    pub fn layers(&self) -> Vec<Vec<Edge>> {
        let mut layers = Vec::new();
        for &[first, next] in self.first_nodes.array_windows() {
            let edges = (first..next).flat_map(|node| self.edges_from(node));
            layers.push(
                edges.map(|&edge| Edge { from: edge.from - first, to: edge.to - next, ..edge }).collect(),
            );
        }
        layers
    }

    pub fn edges(&self) -> usize {
        self.edges.len()
    }

    #[inline(always)]
    fn edges_from(&self, node: u32) -> &[Edge] {
        let node = node as usize;
        &self.edges[self.first_edges[node] as usize..self.first_edges[node + 1] as usize]
    }

    fn end(&self) -> usize {
        self.first_edges.len() - 2
    }

    /// How many walks there are, or `usize::MAX` if there are more.
    pub fn count(&self) -> usize {
        let mut leading_to = vec![0usize; self.first_edges.len()];
        leading_to[0] = 1;
        for &Edge { values, from, to } in &self.edges {
            let through = leading_to[from as usize].saturating_mul(values.count_ones() as usize);
            leading_to[to as usize] = leading_to[to as usize].saturating_add(through);
        }
        leading_to[self.end()]
    }

    /// The values of all the walks, end to end.
    pub fn all(&self) -> Vec<u8> {
        let mut all = Vec::new();
        self.add_walks_from(0, &mut Vec::new(), &mut all);
        all
    }

    fn add_walks_from(&self, node: u32, so_far: &mut Vec<u8>, all: &mut Vec<u8>) {
        if so_far.len() == self.places() {
            all.extend_from_slice(so_far);
            return;
        }
        for edge in self.edges_from(node) {
            for value in ones(edge.values) {
                so_far.push(value as u8);
                self.add_walks_from(edge.to, so_far, all);
                so_far.pop();
            }
        }
    }

    /// Keeps the values that are on a walk, and gives those that every walk takes somewhere. If there is no
    /// walk, `visits` knows how far one came.
    pub fn narrow(
        &self,
        masks: &mut [u64],
        placings: &[Placing],
        visits: &mut Visits,
        work: &mut usize,
    ) -> Option<u64> {
        let mut taken = self.go_forwards(masks, placings, visits, work)?;
        let Visits { nodes, taken: edges, layer_starts, .. } = visits;
        nodes[self.end()].needed = 0;
        for ((mask, placing), &start) in masks.iter_mut().zip(placings).zip(&*layer_starts).rev() {
            let counted = if placing.is_counted { COUNTED } else { 0 };
            let mut useful = 0;
            for &Edge { values, from, to } in &edges[start..taken] {
                let beyond = nodes[to as usize].needed;
                let values = values << placing.shift;
                let own = if values & values.wrapping_sub(1) == 0 { values & counted } else { 0 };
                nodes[from as usize].needed &= beyond | own;
                useful |= if beyond == DEAD { 0 } else { values };
            }
            *mask = useful;
            taken = start;
        }
        Some(nodes[0].needed)
    }

    /// Notes the edges that the masks allow from the start on, and says how many they are. `None` if they
    /// do not lead to the end. Which edges are taken is too irregular for a branch, so each is written, and
    /// then kept or overwritten.
    #[inline(always)]
    fn go_forwards(
        &self,
        masks: &[u64],
        placings: &[Placing],
        visits: &mut Visits,
        work: &mut usize,
    ) -> Option<usize> {
        visits.time += 1;
        let Visits { nodes, time, reached, taken, layer_starts } = visits;
        let first_visit = Visit { time: *time, needed: DEAD };
        layer_starts.clear();
        nodes[0] = first_visit;
        reached[0] = 0;
        let mut width = 1;
        let mut end = 0;
        for (mask, placing) in masks.iter().zip(placings) {
            let start = end;
            layer_starts.push(start);
            for &node in &reached[..width] {
                for &edge in self.edges_from(node) {
                    let values = edge.values & mask >> placing.shift;
                    taken[end] = Edge { values, ..edge };
                    end = end.wrapping_add(usize::from(values != 0));
                }
            }
            *work += 8 + 8 * width + 4 * (end - start);

            width = 0;
            for edge in &taken[start..end] {
                let visit = &mut nodes[edge.to as usize];
                reached[width] = edge.to;
                width = width.wrapping_add(usize::from(visit.time != first_visit.time));
                *visit = first_visit;
            }
            if width == 0 {
                return None;
            }
        }
        Some(end)
    }
}

impl GlobalRule for Walks {
    fn holds(&self, values: &[i64]) -> bool {
        let mut node = 0;
        for &value in values {
            let Some(edge) = self.edges_from(node).iter().find(|edge| edge.values & bit(value, 0) != 0)
            else {
                return false;
            };
            node = edge.to;
        }
        true
    }

    fn filter(self: Arc<Self>) -> Box<dyn Filter> {
        let visits = Visits::new(std::iter::once(&*self));
        Box::new(WalkFilter { visits, placings: vec![Placing::default(); self.places()], walks: self })
    }
}

struct WalkFilter {
    walks: Arc<Walks>,
    placings: Vec<Placing>,
    visits: Visits,
}

impl Filter for WalkFilter {
    fn narrow(&mut self, domains: &mut dyn Domains) -> Result<bool, Conflict> {
        let Self { walks, placings, visits } = self;
        let mask = |place: usize| {
            let values =
                std::iter::successors(domains.at_least(place, 0), |value| domains.at_least(place, value + 1));
            values.take_while(|&value| value < 64).fold(0, |mask, value| mask | 1 << value)
        };
        let before: Vec<u64> = (0..walks.places()).map(mask).collect();
        let mut after = before.clone();
        let mut work = 40 * before.len();
        let outcome = walks.narrow(&mut after, placings, visits, &mut work);
        domains.spend(work);
        outcome.ok_or(Conflict)?;
        for (place, (before, after)) in before.iter().zip(&after).enumerate() {
            for value in ones(before & !after) {
                domains.remove(place, value as i64)?;
            }
        }
        Ok(after.iter().all(|mask| mask.is_power_of_two()))
    }
}
