//! The places that are 1, not 0, form one piece, or none.

use super::{Automaton, Conflict, Domains, Filter, GlobalRule, MOST_MEMORY};
use crate::problem::frontier;
use std::sync::Arc;

#[derive(Debug)]
pub struct Connected {
    pub places: usize,
    pub edges: Vec<(usize, usize)>,
}

impl GlobalRule for Connected {
    fn holds(&self, values: &[i64]) -> bool {
        loshu_model::is_one_piece(&values.iter().map(|&value| value == 1).collect::<Vec<_>>(), &self.edges)
    }

    fn graph(&self) -> Option<(&'static str, &[(usize, usize)])> {
        Some(("connected", &self.edges))
    }

    fn filter(self: Arc<Self>) -> Box<dyn Filter> {
        let neighbours = self.neighbours();
        let visits = vec![Visit::default(); self.places];
        Box::new(Reachability { neighbours, visits, path: Vec::new(), needed: Vec::new() })
    }

    fn automaton(&self, order: &[usize]) -> Option<Box<dyn Automaton>> {
        let (visits, slots) = frontier::visits(&self.neighbours(), order, MOST_MEMORY - 2)?;
        Some(Box::new(Pieces { visits, slots }))
    }
}

impl Connected {
    fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.places];
        for &(a, b) in &self.edges {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        neighbours
    }
}

/// Remembers whether the piece is complete, and then for each slot of the frontier 0 or the number of
/// the piece that it is in so far. Pieces are numbered in the order of their first slots.
#[derive(Debug)]
struct Pieces {
    visits: Vec<frontier::Visit>,
    slots: usize,
}

impl Automaton for Pieces {
    fn memory(&self) -> Vec<u8> {
        [vec![1], vec![self.slots as u8; self.slots]].concat()
    }

    fn advance(&self, visit: usize, value: i64, memory: &mut [u8]) -> bool {
        const NEW: u8 = MOST_MEMORY as u8 - 1;
        let visit = &self.visits[visit];
        let [is_complete, pieces @ ..] = memory else { return false };
        if value == 1 {
            if *is_complete == 1 {
                return false;
            }
            // The place and all the pieces that it touches become one.
            let joined = visit.neighbours.iter().fold(0u64, |joined, &slot| joined | 1 << pieces[slot]) & !1;
            for piece in pieces.iter_mut() {
                *piece = if joined >> *piece & 1 == 1 { NEW } else { *piece };
            }
            pieces[visit.slot] = NEW;
        }
        // A piece that leaves the frontier can grow no more, so it must be the only one.
        for &(slot, _) in &visit.leaving {
            let piece = std::mem::take(&mut pieces[slot]);
            if piece != 0 && pieces.iter().all(|&other| other != piece) {
                if pieces.iter().any(|&other| other != 0) {
                    return false;
                }
                *is_complete = 1;
            }
        }
        // Numbers the pieces afresh. This runs for every state of a sweep, so it has no branch to mispredict.
        let mut numbers = [0; MOST_MEMORY];
        let mut last = 0;
        for piece in pieces {
            let number = &mut numbers[usize::from(*piece) % MOST_MEMORY];
            let is_new = u8::from((*piece != 0) & (*number == 0));
            last += is_new;
            *number += is_new * last;
            *piece = *number;
        }
        true
    }

    fn ln_states(&self, visit: usize) -> f64 {
        self.visits[visit].width as f64
    }
}

struct Reachability {
    neighbours: Vec<Vec<usize>>,
    /// Scratch for the depth-first walk: each place's visit, and the path with each step's next neighbour.
    visits: Vec<Visit>,
    path: Vec<(usize, usize)>,
    /// Scratch: the places that all routes between two inside places go through.
    needed: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// When it was reached, from 1; 0 if it was not.
    time: u32,
    /// The earliest time of a neighbour of its subtree.
    earliest: u32,
    /// Its subtree has a place that is surely inside.
    holds_inside: bool,
}

impl Reachability {
    /// Walks from `start` through the places that may be inside, noting the cut places.
    fn explore(&mut self, start: usize, domains: &dyn Domains) {
        self.visits.fill(Visit::default());
        self.needed.clear();
        self.visits[start] = Visit { time: 1, earliest: 1, holds_inside: true };
        self.path.push((start, 0));
        let mut time = 1;
        while let Some((place, tried)) = self.path.pop() {
            if let Some(&next) = self.neighbours[place].get(tried) {
                self.path.push((place, tried + 1));
                if self.visits[next].time > 0 {
                    self.visits[place].earliest = self.visits[place].earliest.min(self.visits[next].time);
                } else if domains.contains(next, 1) {
                    time += 1;
                    let holds_inside = domains.size(next) == 1;
                    self.visits[next] = Visit { time, earliest: time, holds_inside };
                    self.path.push((next, 0));
                }
            } else if let Some(&(parent, _)) = self.path.last() {
                let below = self.visits[place];
                let above = &mut self.visits[parent];
                if below.holds_inside && below.earliest >= above.time {
                    self.needed.push(parent);
                }
                above.earliest = above.earliest.min(below.earliest);
                above.holds_inside |= below.holds_inside;
            }
        }
    }
}

impl Filter for Reachability {
    fn narrow(&mut self, domains: &mut dyn Domains) -> Result<bool, Conflict> {
        let places = 0..self.visits.len();
        domains.spend(30 * places.len());
        let Some(start) = places.clone().find(|&place| !domains.contains(place, 0)) else { return Ok(false) };
        self.explore(start, domains);
        for place in places {
            let is_cut_off = self.visits[place].time == 0;
            if is_cut_off {
                domains.remove(place, 1)?;
            }
        }
        for &place in &self.needed {
            domains.remove(place, 0)?;
        }
        Ok(false)
    }
}
