//! The places' values, each from 0 to 63, spell a walk through a diagram.

use super::{Conflict, Domains, Filter, GlobalRule};
use crate::problem::bits::ones;
use crate::problem::diagram::Diagram;
use std::sync::Arc;

/// What is known of a node that leads nowhere.
const DEAD: u64 = u64::MAX;
const MOST_LAYERS: usize = 16;

/// Node 0 is the start, and the last is the end.
#[derive(Debug)]
pub struct Walks {
    nodes: Vec<Node>,
    next: Vec<u32>,
    layers: usize,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The values that lead on.
    leading: u64,
    /// Where its row of `next` starts.
    row: u32,
}

/// What passes through a diagram have found out about its nodes. Each pass has its own time.
#[derive(Clone, Default)]
pub struct Visits {
    nodes: Vec<Visit>,
    time: u64,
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

struct Pass<'a> {
    walks: &'a Walks,
    visits: &'a mut Visits,
    places: [Place; MOST_LAYERS],
    steps: usize,
}

#[derive(Clone, Copy, Default)]
struct Place {
    values: u64,
    /// Those of its values that are on a walk.
    useful: u64,
    /// The bit that its value 0 counts as; none if it is not counted.
    zero: u64,
}

impl Visits {
    pub fn new<'a>(all: impl Iterator<Item = &'a Walks>) -> Self {
        let most_nodes = all.map(|walks| walks.nodes.len() + 1).max().unwrap_or(0);
        Self { nodes: vec![Visit::default(); most_nodes], time: 0 }
    }
}

impl Walks {
    /// Of up to 16 layers, with up to 64 choices each.
    pub fn new(diagram: &Diagram) -> Self {
        let mut walks = Self { nodes: Vec::new(), next: Vec::new(), layers: diagram.layers.len() };
        for layer in &diagram.layers {
            let after = (walks.nodes.len() + layer.nodes()) as u64;
            for node in 0..layer.nodes() as u64 {
                let mask = layer.mask(node, 0);
                walks.nodes.push(Node { leading: mask, row: walks.next.len() as u32 });
                let choices = 0..(u64::BITS - mask.leading_zeros()) as usize;
                walks.next.extend(choices.map(|choice| (after + layer.next(node, choice)) as u32));
            }
        }
        walks
    }

    pub fn edges(&self) -> usize {
        self.nodes.iter().map(|node| node.leading.count_ones() as usize).sum()
    }

    /// The values of each walk, in order. `None` if there are more than `most`.
    pub fn all(&self, most: usize) -> Option<Vec<[u8; MOST_LAYERS]>> {
        // Each walk so far, after the node that it has reached.
        let mut walks = vec![(0, [0; MOST_LAYERS])];
        for layer in 0..self.layers {
            let mut longer = Vec::new();
            for (node, mut values) in walks {
                let Node { leading, row } = self.nodes[node];
                for value in ones(leading) {
                    values[layer] = value as u8;
                    longer.push((self.next[row as usize + value] as usize, values));
                }
                if longer.len() > most {
                    return None;
                }
            }
            walks = longer;
        }
        Some(walks.into_iter().map(|(_, values)| values).collect())
    }

    /// Keeps the values that are on a walk, and gives those that every walk takes somewhere.
    pub fn narrow(
        &self,
        masks: &mut [u64],
        placings: &[Placing],
        visits: &mut Visits,
        work: &mut usize,
    ) -> Option<u64> {
        visits.time += 1;
        visits.nodes[self.nodes.len()] = Visit { time: visits.time, needed: 0 };
        let mut pass = Pass { walks: self, visits, places: [Place::default(); MOST_LAYERS], steps: 0 };
        for ((place, mask), placing) in pass.places.iter_mut().zip(&*masks).zip(placings) {
            place.values = mask >> placing.shift;
            place.zero = u64::from(placing.is_counted) << placing.shift;
        }
        let needed = pass.visit(0, 0);
        *work += 8 * pass.steps;
        for ((mask, place), placing) in masks.iter_mut().zip(&pass.places).zip(placings) {
            *mask = place.useful << placing.shift;
        }
        if needed == DEAD { None } else { Some(needed) }
    }
}

impl Pass<'_> {
    /// Marks the values that are on a walk from `node` to the end, and gives those that all such walks take.
    fn visit(&mut self, layer: usize, node: usize) -> u64 {
        // The remainder only spares a check of bounds.
        let layer = layer % MOST_LAYERS;
        let Node { leading, row } = self.walks.nodes[node];
        let zero = self.places[layer].zero;
        let mut values = leading & self.places[layer].values;
        let mut needed = DEAD;
        let mut useful = 0;
        while values != 0 {
            let value = values & values.wrapping_neg();
            values ^= value;
            let next = self.walks.next[(row + value.trailing_zeros()) as usize] as usize;
            let last = self.visits.nodes[next];
            let beyond =
                if last.time == self.visits.time { last.needed } else { self.visit(layer + 1, next) };
            needed &= beyond | value.wrapping_mul(zero);
            useful |= if beyond == DEAD { 0 } else { value };
            self.steps = self.steps.wrapping_add(1);
        }
        self.places[layer].useful |= useful;
        self.visits.nodes[node] = Visit { time: self.visits.time, needed };
        needed
    }
}

impl GlobalRule for Walks {
    fn holds(&self, values: &[i64]) -> bool {
        let mut node = 0;
        for &value in values {
            let Node { leading, row } = self.nodes[node];
            if !(0..64).contains(&value) || leading >> value & 1 == 0 {
                return false;
            }
            node = self.next[row as usize + value as usize] as usize;
        }
        true
    }

    fn filter(self: Arc<Self>) -> Box<dyn Filter> {
        Box::new(WalkFilter { visits: Visits::new(std::iter::once(&*self)), walks: self })
    }
}

struct WalkFilter {
    walks: Arc<Walks>,
    visits: Visits,
}

impl Filter for WalkFilter {
    fn narrow(&mut self, domains: &mut dyn Domains) -> Result<bool, Conflict> {
        let Self { walks, visits } = self;
        let mask = |place: usize| {
            let values =
                std::iter::successors(domains.at_least(place, 0), |value| domains.at_least(place, value + 1));
            values.take_while(|&value| value < 64).fold(0, |mask, value| mask | 1 << value)
        };
        let before: Vec<u64> = (0..walks.layers).map(mask).collect();
        let mut after = before.clone();
        let mut work = 40 * before.len();
        let outcome = walks.narrow(&mut after, &[Placing::default(); MOST_LAYERS], visits, &mut work);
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
