//! The orders of a course that forbids little, by inclusion and exclusion over what it forbids.
//!
//! Some forbidden steps join the places into *blocks*, and a block may be *pinned* to an end of its stretch that is
//! forbidden to it. The blocks that are not pinned may go in any order. So a stretch of n places with k such
//! *faults* counts (−1)^k × (n − k)! times, and twice more for each loose block that can be walked either way.
//!
//! The faults of the longest stretch are the powers of a polynomial. Each other stretch counts its places and its
//! loose blocks in the state, and some last steps multiply by the orders of those.

use super::fields::{Closing, Field, Fields, State};
use super::strands::{
    End, FIRST, Itinerary, Joined, LAST, LOOSE, Link, PINNED, Strands, Vacated, is_too_dense, roles,
};
use super::transfer::{Recurrence, Step, Transfer, Weight};
use crate::problem::repeatable::Repeatable;
use crate::run::Feature;
use crate::run::cost::sweep::*;
use crate::run::work::Cost;
use crate::shapes::indices::Indices;
use crate::shapes::route::{Course, Route};
use loshu_model::Int;

/// A stretch has completed some blocks, or none, or one that is pinned at both ends and so must be all of it.
const SOME: u64 = 0;
const NONE: u64 = 1;
const SPANNING: u64 = 2;
/// Each place that leaves in one turn may double an edge's weight, and may go to any stretch.
const MOST_LEAVING: usize = 28;
const MOST_SHARINGS: usize = 1 << 12;
/// Of one edge in the longest stretch: two steps and two pins.
const MOST_FAULTS: usize = 4;

#[derive(Debug)]
struct Forests {
    strands: Strands,
    /// One for each stretch.
    tallies: Vec<Tally>,
    turns: Vec<Turn>,
    /// For each step after the turns, the stretch that it orders one block of.
    orderings: Vec<usize>,
    /// Whether the shorter stretches have an odd number of faults, once their blocks are all ordered. The last step
    /// then raises the powers by `terms`, to where they are worth the opposite.
    sign: Field,
    terms: u16,
}

#[derive(Debug)]
struct Tally {
    /// The roles that no block is pinned to yet.
    unpinned: Field,
    /// Always `SOME`, unless both of its ends can be pinned.
    blocks: Field,
    /// The longest stretch has none.
    counts: Option<Counts>,
}

#[derive(Clone, Copy, Debug)]
struct Counts {
    /// Each step and each completed block takes one.
    places_left: Field,
    loose_blocks: Field,
}

#[derive(Debug)]
struct Turn {
    slot: usize,
    links: Vec<Link>,
    /// The slots that are given up, each with the roles that its place is forbidden in each stretch.
    leaving: Vec<(usize, Vec<u8>)>,
    /// The places that have yet to leave after it.
    staying: u64,
    /// The stretches with a role that none of those can be pinned to, each with the roles that some can.
    last_pins: Vec<(usize, u64)>,
}

/// An edge in the making.
#[derive(Clone, Copy)]
struct Edge<const W: usize> {
    state: State<W>,
    weight: Weight,
}

/// Sweeps the steps that are forbidden. `None` if some rule is left over, or the factorials need more `memory`.
pub fn by_exclusion(route: &Route, rival: Cost, memory: usize) -> Option<Recurrence> {
    if !route.is_whole() {
        return None;
    }
    let course = route.opened();
    let places = course.places();
    if is_too_dense(places * (places - 1) - course.step_count(), places)
        || !super::factorials_fit(places, memory)
    {
        return None;
    }
    let forbidden = course.complement();
    let itinerary = Itinerary::new(&forbidden, rival)?;
    let most_leaving = itinerary.visits.iter().map(|visit| visit.leaving.len()).max()?;
    if most_leaving > MOST_LEAVING || course.stretches.len().checked_pow(most_leaving as u32)? > MOST_SHARINGS
    {
        return None;
    }

    let mut fields = Fields::default();
    let forests = Forests::new(&forbidden, &itinerary, &mut fields)?;
    let steps = forests.steps(&forbidden, &itinerary, &mut fields);
    let longest = course.stretches[course.longest_stretch()].length;
    let worth = forests.worth(longest, route.copies());
    let is_directed = forests.strands.is_directed();
    let mut recurrence = Recurrence::new(forests, fields.words(), steps);
    recurrence.worth = worth;
    recurrence.features.push(Feature::Exclusion);
    if course.stretches.len() > 1 {
        recurrence.features.push(Feature::Stretches);
    }
    if is_directed {
        recurrence.features.push(Feature::OneWaySteps);
    }
    Some(recurrence)
}

impl Forests {
    fn new(forbidden: &Course, itinerary: &Itinerary, fields: &mut Fields) -> Option<Self> {
        let mut tallies = Vec::new();
        let mut orderings = Vec::new();
        let mut has_pins = false;
        for (at, stretch) in forbidden.stretches.iter().enumerate() {
            let pins =
                FIRST * u64::from(!stretch.firsts.is_empty()) + LAST * u64::from(!stretch.lasts.is_empty());
            has_pins |= pins != 0;
            let blocks = if pins == FIRST | LAST { fields.open(SPANNING, NONE)? } else { Field::default() };
            let mut counts = None;
            if at != forbidden.longest_stretch() {
                let length = stretch.length as u64;
                counts = Some(Counts {
                    places_left: fields.open(length, length)?,
                    loose_blocks: fields.open(length, 0)?,
                });
                orderings.extend(std::iter::repeat_n(at, stretch.length));
            }
            tallies.push(Tally { unpinned: fields.open(pins, pins)?, blocks, counts });
        }
        // A stretch has a fault for each place, less one for each loose block.
        let sign = fields.open(u64::from(!orderings.is_empty()), orderings.len() as u64 % 2)?;
        let strands = Strands::new(forbidden, itinerary, has_pins, fields)?;

        let anywhere = vec![Indices::below(tallies.len()); forbidden.places()];
        let mut staying = forbidden.places() as u64;
        let mut turns = Vec::new();
        for (visit, links) in itinerary.visits.iter().zip(strands.links(forbidden, itinerary, &anywhere)) {
            let pins = |place: usize| {
                forbidden.stretches.iter().map(|stretch| roles(stretch, place) as u8).collect()
            };
            let leaving = visit.leaving.iter().map(|&(slot, place)| (slot, pins(place))).collect();
            staying -= visit.leaving.len() as u64;
            turns.push(Turn { slot: visit.slot, links, leaving, staying, last_pins: Vec::new() });
        }
        let mut pins_to_come = vec![0; tallies.len()];
        for turn in turns.iter_mut().rev() {
            for (stretch, to_come) in pins_to_come.iter_mut().enumerate() {
                let own = turn.leaving.iter().fold(0, |all, (_, pins)| all | u64::from(pins[stretch]));
                if own & !*to_come != 0 {
                    turn.last_pins.push((stretch, *to_come));
                }
                *to_come |= own;
            }
        }

        // A block that spans its stretch has one fault more than places.
        let most_faults = MOST_FAULTS.max(forbidden.stretches[forbidden.longest_stretch()].length + 1);
        let terms = u16::try_from(most_faults + 1).ok()?;
        Some(Self { strands, tallies, turns, orderings, sign, terms })
    }

    /// Of each power, when the longest stretch has so many `places`.
    fn worth(&self, places: usize, copies: usize) -> Vec<Int> {
        let mut worth = vec![Int::ZERO; usize::from(self.terms)];
        let mut orders = Int::from(copies);
        for faults in (0..=places + 1).rev() {
            orders *= places.saturating_sub(faults).max(1);
            worth[faults] = if faults % 2 == 0 { orders.clone() } else { -&orders };
        }
        if !self.orderings.is_empty() {
            let opposites: Vec<Int> = worth.iter().map(|worth| -worth).collect();
            worth.extend(opposites);
        }
        worth
    }

    fn steps(&self, forbidden: &Course, itinerary: &Itinerary, fields: &mut Fields) -> Vec<Step> {
        let most_faults = usize::from(self.terms) - 1;
        let ln_pins: f64 = self.tallies.iter().map(|tally| f64::from(tally.unpinned.bits()) * 0.7).sum();
        let shorter =
            || forbidden.stretches.iter().zip(&self.tallies).filter(|(_, tally)| tally.counts.is_some());

        let mut steps = Vec::new();
        for (at, (turn, visit)) in self.turns.iter().zip(&itinerary.visits).enumerate() {
            if at + 1 == self.turns.len() {
                for tally in &self.tallies {
                    fields.close(tally.blocks, Closing::AsItIs);
                }
            }
            let ln_counts = |length: usize| {
                let done = length.min(at + 1) as f64;
                done.min(turn.staying as f64).log_e_1p() + (done / 3.0).log_e_1p()
            };
            let ln_counts: f64 = shorter().map(|(stretch, _)| ln_counts(stretch.length)).sum();
            let links = turn.links.len() as f64;
            steps.push(Step {
                frame: fields.end_step(),
                ln_states: self.strands.ln_borders(visit.width, 3.0, self.tallies.len())
                    + ln_pins
                    + ln_counts,
                degree: most_faults.min(at + 2),
                state_cost: A_STATE + A_MOVE * links * (visit.neighbours.len() + 1) as f64 / 2.0,
                edge_cost: A_MOVE * turn.leaving.len() as f64,
            });
        }

        let ln_states = shorter().map(|(stretch, _)| (stretch.length as f64).log_e_1p()).sum();
        for done in 1..=self.orderings.len() {
            let degree = if done == self.orderings.len() { 2 * most_faults + 1 } else { most_faults };
            steps.push(Step {
                frame: fields.end_step(),
                ln_states,
                degree,
                state_cost: A_STATE,
                edge_cost: 0.0,
            });
        }
        steps
    }

    /// Takes a forbidden step. `None` if it cannot be taken.
    #[inline(always)]
    fn take<const W: usize>(&self, mut edge: Edge<W>, slot: usize, link: &Link) -> Option<Edge<W>> {
        let joined = self.strands.join(&mut edge.state, slot, link)?;
        match self.tallies[link.stretch].counts {
            Some(counts) if !counts.places_left.take(&mut edge.state) => return None,
            Some(_) => {}
            None => edge.weight.label += 1,
        }
        match joined {
            Joined::Open => Some(edge),
            Joined::Complete { pins } => self.complete_strand(edge, link.stretch, pins),
        }
    }

    /// Pins a block to these ends of a stretch. `None` if one of them is taken.
    #[inline(always)]
    fn pin<const W: usize>(&self, mut edge: Edge<W>, stretch: usize, roles: u64) -> Option<Edge<W>> {
        let tally = &self.tallies[stretch];
        let unpinned = tally.unpinned.get(&edge.state);
        if roles & !unpinned != 0 {
            return None;
        }
        tally.unpinned.set(&mut edge.state, unpinned ^ roles);
        if tally.counts.is_none() {
            edge.weight.label += roles.count_ones() as u16;
        }
        Some(edge)
    }

    /// Completes a block of several places.
    #[inline(always)]
    fn complete_strand<const W: usize>(
        &self,
        mut edge: Edge<W>,
        stretch: usize,
        pins: u8,
    ) -> Option<Edge<W>> {
        if pins == 0 && !self.strands.is_directed() {
            edge.weight.times *= 2;
        }
        self.complete(edge, stretch, pins)
    }

    /// Adds a block with so many `pins` to a stretch. `None` if it has no room.
    #[inline(always)]
    fn complete<const W: usize>(&self, mut edge: Edge<W>, stretch: usize, pins: u8) -> Option<Edge<W>> {
        let state = &mut edge.state;
        let tally = &self.tallies[stretch];
        let is_spanning = pins == 2;
        match tally.blocks.get(state) {
            NONE => tally.blocks.set(state, if is_spanning { SPANNING } else { SOME }),
            SOME if !is_spanning => {}
            _ => return None,
        }
        if let Some(Counts { places_left, loose_blocks }) = tally.counts {
            if !places_left.take(state) {
                return None;
            }
            loose_blocks.set(state, loose_blocks.get(state) + u64::from(pins == 0));
            self.sign.set(state, self.sign.get(state) ^ u64::from(is_spanning));
        }
        Some(edge)
    }

    /// Frees the slots in `leaving`, in every way that their places can end blocks.
    fn leave<const W: usize>(
        &self,
        mut edge: Edge<W>,
        mut leaving: &[(usize, Vec<u8>)],
        emit: &mut impl FnMut(Edge<W>),
    ) {
        while let [(slot, forbidden), rest @ ..] = leaving {
            leaving = rest;
            let mut go_on = |edge: Option<Edge<W>>| {
                if let Some(edge) = edge {
                    self.leave(edge, rest, emit);
                }
            };
            // The choices that pin something, or go to a later stretch, branch off. The plain one goes on here.
            let plain = match self.strands.vacate(&mut edge.state, *slot) {
                Vacated::Inner => Some(edge),
                Vacated::Alone => {
                    for (stretch, &roles) in forbidden.iter().enumerate() {
                        let pinnings =
                            [0, FIRST, LAST, FIRST | LAST].into_iter().skip(usize::from(stretch == 0));
                        for pins in pinnings.filter(|pins| pins & !u64::from(roles) == 0) {
                            let pinned = self.pin(edge, stretch, pins);
                            go_on(
                                pinned.and_then(|edge| self.complete(edge, stretch, pins.count_ones() as u8)),
                            );
                        }
                    }
                    self.complete(edge, 0, 0)
                }
                Vacated::End(end) => {
                    let roles = end.roles & u64::from(forbidden[end.stretch]);
                    for role in [FIRST, LAST].into_iter().filter(|role| role & roles != 0) {
                        go_on(
                            self.pin(edge, end.stretch, role).and_then(|edge| self.end(edge, &end, PINNED)),
                        );
                    }
                    self.end(edge, &end, LOOSE)
                }
            };
            let Some(plain) = plain else { return };
            edge = plain;
        }
        emit(edge);
    }

    /// An end of a strand goes behind the border, as `LOOSE` or `PINNED`.
    #[inline(always)]
    fn end<const W: usize>(&self, mut edge: Edge<W>, end: &End, how: u64) -> Option<Edge<W>> {
        let is_mate_behind = self.strands.tell(&mut edge.state, end.mate, how);
        if !is_mate_behind {
            return Some(edge);
        }
        self.complete_strand(edge, end.stretch, u8::from(how == PINNED) + u8::from(end.mate == PINNED))
    }

    /// Chooses which of the loose blocks that are left in a stretch comes next.
    fn order_a_block<const W: usize>(&self, mut state: State<W>, ordering: usize) -> Edge<W> {
        let mut weight = Weight::ONE;
        if let Some(counts) = self.tallies[self.orderings[ordering]].counts
            && let blocks @ 1.. = counts.loose_blocks.get(&state)
        {
            weight.times = blocks as u32;
            counts.loose_blocks.set(&mut state, blocks - 1);
            let sign = self.sign.get(&state);
            self.sign.set(&mut state, sign ^ 1);
        }
        if ordering + 1 == self.orderings.len() {
            weight.label = self.sign.get(&state) as u16 * self.terms;
            self.sign.set(&mut state, 0);
        }
        Edge { state, weight }
    }
}

impl Transfer for Forests {
    type Scratch = ();

    #[inline(always)]
    fn successors<const W: usize>(
        &self,
        step: usize,
        state: State<W>,
        _: &mut (),
        emit: &mut impl FnMut(State<W>, Weight),
    ) {
        let Some(turn) = self.turns.get(step) else {
            let Edge { state, weight } = self.order_a_block(state, step - self.turns.len());
            emit(state, weight);
            return;
        };
        let mut emit_if_in_time = |Edge { mut state, weight }: Edge<W>| {
            for &(stretch, to_come) in &turn.last_pins {
                let unpinned = self.tallies[stretch].unpinned;
                let of_use = unpinned.get(&state) & to_come;
                unpinned.set(&mut state, of_use);
            }
            let mut counts = self.tallies.iter().filter_map(|tally| tally.counts);
            if counts.all(|counts| counts.places_left.get(&state) <= turn.staying) {
                emit(state, weight);
            }
        };

        let start = Edge { state, weight: Weight::ONE };
        self.leave(start, &turn.leaving, &mut emit_if_in_time);
        for (at, first) in turn.links.iter().enumerate() {
            let Some(once) = self.take(start, turn.slot, first) else { continue };
            self.leave(once, &turn.leaving, &mut emit_if_in_time);
            for second in turn.links[..at].iter().rev().take_while(|link| link.stretch == first.stretch) {
                if let Some(twice) = self.take(once, turn.slot, second) {
                    self.leave(twice, &turn.leaving, &mut emit_if_in_time);
                }
            }
        }
    }
}
