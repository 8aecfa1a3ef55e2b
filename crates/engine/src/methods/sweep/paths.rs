//! Paths through all the places of a graph, by remembering the other end of each piece of path that
//! crosses the border (Knuth's Simpath, *The Art of Computer Programming*, 7.1.4).
//!
//! Where few steps are forbidden, those are swept instead. By inclusion and exclusion, the tours of n
//! places that avoid them are a sum over their forests of paths: one with k steps in c paths counts
//! (−1)^k × 2^c × (n − k − 1)! times.

use super::fields::{Closing, Field, Fields, State};
use super::order::{Border, Link};
use super::transfer::{Recurrence, Step, Transfer, Weight};
use crate::problem::frontier::{self, Visit};
use crate::problem::repeatable::Repeatable;
use crate::run::Feature;
use crate::run::cost::sweep::*;
use crate::run::work::Cost;
use crate::shapes::route::Route;
use loshu_model::Int;

/// A place on the border has no step yet, or two, or ends a piece whose other end is behind the border,
/// or in the slot `mate - FIRST_MATE`.
const FREE: u64 = 0;
const FULL: u64 = 1;
const LOOSE: u64 = 2;
const FIRST_MATE: u64 = 3;
/// Neither end of the path is behind the border. After the first, `ends` says which of the two it can be.
const NO_END: u64 = 4;
/// The roles that a place may have.
const FIRST: u64 = 1;
const LAST: u64 = 2;
const MOST_SLOTS: usize = 48;

#[derive(Debug)]
struct Paths {
    slots: Vec<Field>,
    /// For a forest it is 1 for as long as it may yet be one tour of all the places.
    ends: Field,
    is_forest: bool,
    /// Each place takes up to two steps back to its neighbours on the border.
    visits: Vec<Visit>,
    /// For each place, `FIRST` if it may be that, and `LAST` likewise.
    roles: Vec<u64>,
}

/// Sweeps the steps that are allowed.
pub fn directly(route: &Route, rival: Cost) -> Option<Recurrence> {
    let (route, starts) = route.opened();
    let roles = route.ends.iter().map(|&[first, last]| FIRST * u64::from(first) + LAST * u64::from(last));
    let mut recurrence = sweep(&route.neighbours(true)?, Some(roles.collect()), rival)?;
    recurrence.worth = vec![starts.into()];
    Some(recurrence)
}

/// Sweeps the steps that are forbidden.
pub fn by_exclusion(route: &Route, rival: Cost) -> Option<Recurrence> {
    let (tour, starts) = route.closed();
    let places = tour.ends.len();
    let mut recurrence = sweep(&tour.neighbours(false)?, None, rival)?;
    let mut orders = Int::from(starts);
    recurrence.worth = vec![Int::ZERO; places + 1];
    for (steps, worth) in recurrence.worth.iter_mut().enumerate().rev() {
        orders *= (places - steps).saturating_sub(1).max(1);
        *worth = if steps % 2 == 0 { orders.clone() } else { -&orders };
    }
    recurrence.features.push(Feature::Exclusion);
    Some(recurrence)
}

/// Counts forests if there are no `roles`.
fn sweep(neighbours: &[Vec<usize>], roles: Option<Vec<u64>>, rival: Cost) -> Option<Recurrence> {
    let places = neighbours.len();
    let is_forest = roles.is_none();
    // A graph's border is at some point as wide as its least degree, and about half its mean one.
    let degrees: usize = neighbours.iter().map(Vec::len).sum();
    if places < 3 || degrees > MOST_SLOTS * places {
        return None;
    }
    let links = (0..places).map(|place| Link::of_node(place, neighbours[place].clone(), 1.4));
    let order = Border::new(places, links.collect()).best_order((0..places).collect(), rival);
    let (visits, slot_count) = frontier::visits(neighbours, &order, MOST_SLOTS)?;

    let mut fields = Fields::default();
    let may_tour = neighbours.iter().all(|near| near.len() >= 2);
    let ends = if is_forest { fields.open(1, may_tour.into())? } else { fields.open(NO_END, NO_END)? };
    let most_mate = FIRST_MATE + slot_count as u64 - 1;
    let slots = fields.open_several(slot_count, most_mate)?;

    let mut steps = Vec::new();
    for (at, visit) in visits.iter().enumerate() {
        if at + 1 == places {
            fields.close(ends, if is_forest { Closing::AsItIs } else { Closing::AtZero });
        }
        let near = visit.neighbours.len() as f64;
        steps.push(Step {
            frame: fields.end_step(),
            ln_states: ln_borders(visit.width, is_forest),
            degree: if is_forest { at + 1 } else { 0 },
            state_cost: A_STATE + A_MOVE * near * (near + 1.0) / 2.0,
            edge_cost: A_MOVE * visit.leaving.len() as f64,
        });
    }
    let roles = roles.unwrap_or_else(|| vec![0; places]);
    Some(Recurrence::new(Paths { slots, ends, is_forest, visits, roles }, fields.words(), steps))
}

/// Each place is free, full, in a forest loose, or paired with another. Few pairings ever occur.
fn ln_borders(width: usize, is_forest: bool) -> f64 {
    let alone = if is_forest { 3.0 } else { 2.0 };
    let mut borders = 1.0;
    let mut with_one_fewer = 0.0;
    for others in 0..width {
        let with_one_more = alone * borders + 0.5 * others as f64 * with_one_fewer;
        with_one_fewer = borders;
        borders = with_one_more;
    }
    let ends = if is_forest { 1.0 } else { 1.0 + width as f64 };
    (borders * ends).log_e()
}

impl Paths {
    /// Takes a step between two slots. `None` if there can be none; otherwise its factor.
    #[inline(always)]
    fn join<const W: usize>(&self, state: &mut State<W>, a: usize, b: usize, is_last: bool) -> Option<u32> {
        let one = self.step_from(state, a)?;
        let other = self.step_from(state, b)?;
        let closes_cycle = one == FIRST_MATE + b as u64;
        if closes_cycle {
            // A tour can be taken either way round.
            return if is_last && self.is_tour(state) { Some(2) } else { None };
        }
        for (end, mate) in [(one, other), (other, one)] {
            if end != LOOSE {
                self.slots[(end - FIRST_MATE) as usize].set(state, mate);
            }
        }
        let completes_piece = one == LOOSE && other == LOOSE;
        Some(if self.is_forest && completes_piece { 2 } else { 1 })
    }

    /// Gives a slot one more step, and returns the far end of its piece. `None` if it has two already.
    #[inline(always)]
    fn step_from<const W: usize>(&self, state: &mut State<W>, slot: usize) -> Option<u64> {
        match self.slots[slot].get(state) {
            FREE => Some(FIRST_MATE + slot as u64),
            FULL => None,
            mate => {
                self.slots[slot].set(state, FULL);
                Some(mate)
            }
        }
    }

    /// Whether the cycle that the last visit has closed is a tour of all the places.
    #[inline(always)]
    fn is_tour<const W: usize>(&self, state: &State<W>) -> bool {
        let is_full = |&(slot, _): &(usize, usize)| self.slots[slot].get(state) == FULL;
        self.is_forest
            && self.ends.get(state) == 1
            && self.visits.last().is_some_and(|visit| visit.leaving.iter().all(is_full))
    }

    /// Frees the slots that the visit gives up. Returns the factor, which is 0 if the state is dead.
    #[inline(always)]
    fn leave<const W: usize>(&self, state: &mut State<W>, visit: &Visit) -> u32 {
        let mut times = 1;
        for &(slot, place) in &visit.leaving {
            let mate = self.slots[slot].get(state);
            self.slots[slot].set(state, FREE);
            if mate == FULL {
                continue;
            }
            if mate >= FIRST_MATE {
                self.slots[(mate - FIRST_MATE) as usize].set(state, LOOSE);
            }

            if self.is_forest {
                self.ends.set(state, 0);
                times *= if mate == LOOSE { 2 } else { 1 };
                continue;
            }
            // The place is an end of the path.
            let roles = self.roles[place];
            if mate == FREE || roles == 0 {
                return 0;
            }
            let other_end = self.ends.get(state);
            if other_end == NO_END {
                self.ends.set(state, roles);
            } else {
                self.ends.set(state, 0);
                times *= directions(other_end, roles);
            }
        }
        times
    }
}

/// The ways to walk a path whose two ends may have these roles.
#[inline(always)]
fn directions(one: u64, other: u64) -> u32 {
    let leads = |start: u64, end: u64| (start & FIRST != 0) & (end & LAST != 0);
    u32::from(leads(one, other)) + u32::from(leads(other, one))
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
        let visit = &self.visits[step];
        let is_last = step + 1 == self.visits.len();
        let mut finish = |mut next: State<W>, times: u32, steps: u16| {
            let times = times * self.leave(&mut next, visit);
            if times > 0 {
                emit(next, Weight { times, label: if self.is_forest { steps } else { 0 } });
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
