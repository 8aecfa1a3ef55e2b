//! The places' values, each from 0 to 63, spell a walk through a diagram.

use super::{Conflict, Domains, Filter, GlobalRule};
use crate::problem::bits::ones;
use crate::problem::diagram::Diagram;
use std::sync::Arc;

/// What is known of a node that leads nowhere.
const DEAD: u64 = u64::MAX;

/// Node 0 is the start, and the last is the end.
#[derive(Debug)]
pub struct Walks {
    /// For each node, the values that lead on, and where its row of `next` starts.
    nodes: Vec<(u64, u32)>,
    next: Vec<u32>,
    layers: usize,
}

/// For each node: when it was last visited, and the values that every walk from it then took.
#[derive(Clone, Default)]
pub struct Visits {
    nodes: Vec<(u64, u64)>,
    time: u64,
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
    /// For each place: the values that it has, those of them that are on a walk, and the bit that its 0 counts as.
    places: [(u64, u64, u64); 16],
    steps: usize,
}

impl Visits {
    pub fn new<'a>(all: impl Iterator<Item = &'a Walks>) -> Self {
        Self { nodes: vec![(0, 0); all.map(|walks| walks.nodes.len() + 1).max().unwrap_or(0)], time: 0 }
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
                walks.nodes.push((mask, walks.next.len() as u32));
                let choices = 0..(u64::BITS - mask.leading_zeros()) as usize;
                walks.next.extend(choices.map(|choice| (after + layer.next(node, choice)) as u32));
            }
        }
        walks
    }

    pub fn edges(&self) -> usize {
        self.nodes.iter().map(|node| node.0.count_ones() as usize).sum()
    }

    /// The values of each walk, in order. `None` if there are more than `most`.
    pub fn all(&self, most: usize) -> Option<Vec<[u8; 16]>> {
        let mut walks = vec![(0, [0; 16])];
        for layer in 0..self.layers {
            let onward = |&(node, mut values): &(usize, [u8; 16])| {
                let (leading, row) = self.nodes[node];
                ones(leading).map(move |value| {
                    values[layer] = value as u8;
                    (self.next[row as usize + value] as usize, values)
                })
            };
            walks = walks.iter().flat_map(onward).take(most + 1).collect();
            (walks.len() <= most).then_some(())?;
        }
        Some(walks.into_iter().map(|walk| walk.1).collect())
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
        visits.nodes[self.nodes.len()] = (visits.time, 0);
        let mut pass = Pass { walks: self, visits, places: [(0, 0, 0); 16], steps: 0 };
        for ((place, mask), placing) in pass.places.iter_mut().zip(&*masks).zip(placings) {
            *place = (mask >> placing.shift, 0, u64::from(placing.is_counted) << placing.shift);
        }
        let needed = pass.visit(0, 0);
        *work += 8 * pass.steps;
        for ((mask, place), placing) in masks.iter_mut().zip(&pass.places).zip(placings) {
            *mask = place.1 << placing.shift;
        }
        (needed != DEAD).then_some(needed)
    }
}

impl Pass<'_> {
    fn visit(&mut self, layer: usize, node: usize) -> u64 {
        let ((leading, row), (values, _, zero)) = (self.walks.nodes[node], self.places[layer % 16]);
        let (mut needed, mut useful, mut values) = (DEAD, 0, leading & values);
        while values != 0 {
            let value = values & values.wrapping_neg();
            values ^= value;
            let next = self.walks.next[(row + value.trailing_zeros()) as usize] as usize;
            let (time, known) = self.visits.nodes[next];
            let beyond = if time == self.visits.time { known } else { self.visit(layer + 1, next) };
            needed &= beyond | value.wrapping_mul(zero);
            useful |= if beyond == DEAD { 0 } else { value };
            self.steps = self.steps.wrapping_add(1);
        }
        self.places[layer % 16].1 |= useful;
        self.visits.nodes[node] = (self.visits.time, needed);
        needed
    }
}

impl GlobalRule for Walks {
    fn holds(&self, values: &[i64]) -> bool {
        let follow = |node: usize, &value: &i64| {
            let (leading, row) = self.nodes[node];
            ((0..64).contains(&value) && leading >> value & 1 == 1)
                .then(|| self.next[row as usize + value as usize] as usize)
        };
        values.iter().try_fold(0, follow).is_some()
    }

    fn filter(self: Arc<Self>) -> Box<dyn Filter> {
        Box::new((Visits::new(std::iter::once(&*self)), self))
    }
}

impl Filter for (Visits, Arc<Walks>) {
    fn narrow(&mut self, domains: &mut dyn Domains) -> Result<bool, Conflict> {
        let (visits, walks) = self;
        let mask = |place: usize| {
            let values =
                std::iter::successors(domains.at_least(place, 0), |value| domains.at_least(place, value + 1));
            values.take_while(|&value| value < 64).fold(0, |mask, value| mask | 1 << value)
        };
        let before: Vec<u64> = (0..walks.layers).map(mask).collect();
        let (mut after, mut work) = (before.clone(), 40 * before.len());
        let outcome = walks.narrow(&mut after, &[Placing::default(); 16], visits, &mut work);
        domains.spend(work);
        outcome.ok_or(Conflict)?;
        for (place, (before, after)) in before.iter().zip(&after).enumerate() {
            ones(before & !after).try_for_each(|value| domains.remove(place, value as i64))?;
        }
        Ok(after.iter().all(|mask| mask.is_power_of_two()))
    }
}
