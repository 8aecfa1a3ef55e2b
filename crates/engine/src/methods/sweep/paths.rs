//! Paths through all the places of a graph, by remembering the other end of each piece of path that
//! crosses the border (Knuth's Simpath, *The Art of Computer Programming*, 7.1.4).
//!
//! Where few steps are forbidden, those are swept instead. By inclusion and exclusion, the tours of n
//! places that avoid them are a sum over their forests of paths: one with k steps in c paths counts
//! (−1)^k × 2^c × (n − k − 1)! times.

use super::fields::{Field, Fields, State};
use super::order::{Border, Link};
use super::transfer::{Recurrence, Step, Transfer, Weight};
use crate::presolve::viewpoint::Route;
use crate::problem::frontier::{self, Visit};
use crate::problem::repeatable::Repeatable;
use crate::run::Feature;
use crate::run::cost::sweep::*;
use crate::run::work::Cost;
use loshu_model::Int;

/// A place on the border has no step yet, or two, or ends a piece whose other end is behind the border,
/// or in the slot `mate - FIRST_MATE`.
const FREE: u64 = 0;
const FULL: u64 = 1;
const LOOSE: u64 = 2;
const FIRST_MATE: u64 = 3;
/// Neither end of the path is behind the border. After the first, `ends` says which of the two it can be.
const NO_END: u64 = 4;
const MOST_SLOTS: usize = 48;

#[derive(Debug)]
struct Paths {
    slots: Vec<Field>,
    /// For a forest it is 1 for as long as it may yet be one tour of all the places.
    ends: Field,
    is_forest: bool,
    /// Each place takes up to two steps back to its neighbours on the border.
    visits: Vec<Visit>,
    /// For each place, a bit if it may be first and one if it may be last.
    roles: Vec<u64>,
}

/// Sweeps the steps that are allowed.
pub fn directly(route: &Route, rival: Cost) -> Option<Recurrence> {
    let (route, starts) = route.opened();
    let ends: Vec<u64> =
        route.ends.iter().map(|&[first, last]| u64::from(first) + 2 * u64::from(last)).collect();
    let mut recurrence = sweep(&route.neighbours(true)?, Some(&ends), rival)?;
    recurrence.worth = vec![starts.into()];
    Some(recurrence)
}

/// Sweeps the steps that are forbidden.
pub fn by_exclusion(route: &Route, rival: Cost) -> Option<Recurrence> {
    let (tour, starts) = route.closed();
    let (places, mut recurrence) = (tour.ends.len(), sweep(&tour.neighbours(false)?, None, rival)?);
    let mut orders = Int::from(starts);
    recurrence.worth = vec![Int::ZERO; places + 1];
    for (steps, worth) in recurrence.worth.iter_mut().enumerate().rev() {
        orders *= (places - steps).saturating_sub(1).max(1);
        *worth = if steps % 2 == 0 { orders.clone() } else { -&orders };
    }
    recurrence.features.push(Feature::Exclusion);
    Some(recurrence)
}

/// Counts forests if there are no `ends`.
fn sweep(neighbours: &[Vec<usize>], ends: Option<&[u64]>, rival: Cost) -> Option<Recurrence> {
    let (places, is_forest) = (neighbours.len(), ends.is_none());
    // A graph's border is at some point as wide as its least degree, and about half its mean one.
    (places >= 3 && neighbours.iter().map(Vec::len).sum::<usize>() <= MOST_SLOTS * places).then_some(())?;
    let links = (0..places).map(|place| Link::of_node(place, neighbours[place].clone(), 1.4));
    let order = Border::new(places, links.collect()).best_order((0..places).collect(), rival);
    let (visits, slots) = frontier::visits(neighbours, &order, MOST_SLOTS)?;
    let roles = ends.map_or_else(|| vec![0; places], <[u64]>::to_vec);
    let mut fields = Fields::default();
    let may_tour = u64::from(neighbours.iter().all(|near| near.len() >= 2));
    let ends = if is_forest { fields.open(1, may_tour) } else { fields.open(NO_END, NO_END) }?;
    let most_mate = FIRST_MATE + slots as u64 - 1;
    let slots: Vec<Field> = (0..slots).map(|_| fields.open(most_mate, FREE)).collect::<Option<_>>()?;
    let step = |(at, visit): (usize, &Visit)| {
        if at + 1 == places {
            fields.close(ends, !is_forest);
        }
        let near = visit.neighbours.len() as f64;
        Step {
            frame: fields.end_step(),
            ln_states: ln_borders(visit.width, is_forest),
            degree: if is_forest { at + 1 } else { 0 },
            state_cost: A_STATE + A_MOVE * near * (near + 1.0) / 2.0,
            edge_cost: A_MOVE * visit.leaving.len() as f64,
        }
    };
    let steps = visits.iter().enumerate().map(step).collect();
    Some(Recurrence::new(Paths { slots, ends, is_forest, visits, roles }, fields.words(), steps))
}

/// Each place is free, full, in a forest loose, or paired with another. Few pairings ever occur.
fn ln_borders(width: usize, is_forest: bool) -> f64 {
    let alone = if is_forest { 3.0 } else { 2.0 };
    let (_, borders) = (0..width).fold((0.0, 1.0), |(fewer, borders), others| {
        (borders, alone * borders + 0.5 * others as f64 * fewer)
    });
    (borders * if is_forest { 1.0 } else { 1.0 + width as f64 }).log_e()
}

impl Paths {
    /// Takes a step between two slots. `None` if there can be none; otherwise its factor.
    #[inline(always)]
    fn join<const W: usize>(&self, state: &mut State<W>, a: usize, b: usize, is_last: bool) -> Option<u32> {
        let mut far_end = |slot: usize| match self.slots[slot].get(state) {
            FREE => Some(FIRST_MATE + slot as u64),
            FULL => None,
            mate => {
                self.slots[slot].set(state, FULL);
                Some(mate)
            }
        };
        let (one, other) = (far_end(a)?, far_end(b)?);
        if one == FIRST_MATE + b as u64 {
            let is_tour = is_last && self.is_forest && self.ends.get(state) == 1;
            return (is_tour
                && self.visits.last()?.leaving.iter().all(|it| self.slots[it.0].get(state) == FULL))
            .then_some(2);
        }
        for (end, mate) in [(one, other), (other, one)] {
            if end != LOOSE {
                self.slots[(end - FIRST_MATE) as usize].set(state, mate);
            }
        }
        Some(if self.is_forest && one == LOOSE && other == LOOSE { 2 } else { 1 })
    }

    /// The factor, which is 0 if the state is dead.
    #[inline(always)]
    fn leave<const W: usize>(&self, state: &mut State<W>, visit: &Visit) -> u32 {
        let mut times = 1;
        for &(slot, place) in &visit.leaving {
            let (mate, roles) = (self.slots[slot].get(state), self.roles[place]);
            self.slots[slot].set(state, FREE);
            if mate == FULL {
                continue;
            }
            if mate >= FIRST_MATE {
                self.slots[(mate - FIRST_MATE) as usize].set(state, LOOSE);
            }
            let (ends, factor) = match self.ends.get(state) {
                _ if self.is_forest => (0, if mate == LOOSE { 2 } else { 1 }),
                _ if mate == FREE || roles == 0 => return 0,
                NO_END => (roles, 1),
                other => (0, (other & roles >> 1 & 1) + (other >> 1 & roles & 1)),
            };
            self.ends.set(state, ends);
            times *= factor as u32;
        }
        times
    }
}

impl Transfer for Paths {
    type Scratch = ();

    #[inline(always)]
    fn successors<const W: usize>(
        &self,
        step: usize,
        state: State<W>,
        _: &mut (),
        emit: &mut impl FnMut(State<W>, Weight),
    ) {
        let (visit, is_last) = (&self.visits[step], step + 1 == self.visits.len());
        let mut finish = |mut next: State<W>, times: u32, steps: u8| {
            let times = times * self.leave(&mut next, visit);
            if times > 0 {
                emit(next, Weight { times, degree: if self.is_forest { steps } else { 0 } });
            }
        };
        finish(state, 1, 0);
        for (at, &first) in visit.neighbours.iter().enumerate() {
            let mut once = state;
            let Some(times) = self.join(&mut once, visit.slot, first, is_last) else { continue };
            finish(once, times, 1);
            for &second in &visit.neighbours[..at] {
                let mut twice = once;
                if let Some(more) = self.join(&mut twice, visit.slot, second, is_last) {
                    finish(twice, times * more, 2);
                }
            }
        }
    }
}
