//! Pieces of path that cross the border of a sweep over a graph, remembered by their ends (Knuth's Simpath,
//! *The Art of Computer Programming*, 7.1.4).
//!
//! Each end knows its *mate* at the other end. Where that matters, it also has a *tag*: the stretch of the course
//! that the strand was guessed to be in, and which way the strand runs.

use super::fields::{Field, Fields, State};
use super::order::{self, Border};
use crate::problem::frontier::{self, Visit};
use crate::problem::repeatable::Repeatable;
use crate::run::work::Cost;
use crate::shapes::indices::Indices;
use crate::shapes::route::{Course, Stretch};

/// A place on the border has no step yet, or two, or ends a strand whose other end is behind the border. That
/// end may be pinned to an end of its stretch. Greater values name the slot of the mate.
const FREE: u64 = 0;
const FULL: u64 = 1;
pub const LOOSE: u64 = 2;
pub const PINNED: u64 = 3;
/// The roles that a place may have in a stretch, as bits.
pub const FIRST: u64 = 1;
pub const LAST: u64 = 2;
const MOST_SLOTS: usize = 48;

#[derive(Debug)]
pub struct Strands {
    mates: Vec<Field>,
    /// None if there is one stretch, and steps go both ways.
    tags: Vec<Field>,
    /// The value that names slot 0.
    first_mate: u64,
    /// If steps have a direction it is 1, and is the bit of a tag that marks the end that a strand runs to.
    head: u64,
}

/// A step between the place that is being visited and one on the border.
#[derive(Debug)]
pub struct Link {
    pub slot: usize,
    pub place: usize,
    pub stretch: usize,
    /// What the visited place must have, if it ends a strand already.
    tag: u64,
}

/// An order of the places, and their slots on the border.
pub struct Itinerary {
    pub order: Vec<usize>,
    pub visits: Vec<Visit>,
    slots: usize,
}

/// An end of a strand that has left the border.
pub struct End {
    /// `LOOSE`, `PINNED` or a slot.
    pub mate: u64,
    pub stretch: usize,
    /// Those that the strand's direction leaves it.
    pub roles: u64,
}

pub fn roles(stretch: &Stretch, place: usize) -> u64 {
    FIRST * u64::from(stretch.firsts.contains(place)) + LAST * u64::from(stretch.lasts.contains(place))
}

/// Whether no order of the places has a narrow enough border: it is at some point about half the mean degree.
pub fn is_too_dense(steps: usize, places: usize) -> bool {
    steps > MOST_SLOTS * places
}

impl Itinerary {
    pub fn new(course: &Course, rival: Cost) -> Option<Self> {
        let places = course.places();
        if is_too_dense(course.step_count(), places) {
            return None;
        }
        let neighbours = course.neighbours();
        let links = (0..places).map(|place| order::Link::of_node(place, neighbours[place].clone(), 1.4));
        let order = Border::new(places, links.collect()).best_order((0..places).collect(), rival);
        let (visits, slots) = frontier::visits(&neighbours, &order, MOST_SLOTS)?;
        Some(Self { order, visits, slots })
    }
}

impl Strands {
    pub fn new(course: &Course, itinerary: &Itinerary, has_pins: bool, fields: &mut Fields) -> Option<Self> {
        let first_mate = if has_pins { PINNED + 1 } else { LOOSE + 1 };
        let head = u64::from(course.is_directed());
        let mates = fields.open_several(itinerary.slots, first_mate + itinerary.slots as u64 - 1)?;
        let most_tag = ((course.stretches.len() as u64) << head) - 1;
        let tags = if most_tag == 0 { Vec::new() } else { fields.open_several(itinerary.slots, most_tag)? };
        Some(Self { mates, tags, first_mate, head })
    }

    pub fn is_directed(&self) -> bool {
        self.head == 1
    }

    /// For each visit, the steps that it may take, by stretch. `through` has the stretches that each place can be in.
    pub fn links(&self, course: &Course, itinerary: &Itinerary, through: &[Indices]) -> Vec<Vec<Link>> {
        let mut holders = vec![0; itinerary.slots];
        let mut all = Vec::new();
        for (&own, visit) in itinerary.order.iter().zip(&itinerary.visits) {
            holders[visit.slot] = own;
            let mut links = Vec::new();
            for stretch in through[own].iter().filter(|&stretch| course.stretches[stretch].length > 1) {
                for &slot in visit.neighbours.iter().filter(|&&slot| through[holders[slot]].contains(stretch))
                {
                    let place = holders[slot];
                    let tail = (stretch as u64) << self.head;
                    if course.steps[place].contains(own) {
                        links.push(Link { slot, place, stretch, tag: tail });
                    }
                    if self.is_directed() && course.steps[own].contains(place) {
                        links.push(Link { slot, place, stretch, tag: tail | self.head });
                    }
                }
            }
            all.push(links);
        }
        all
    }

    /// Of about how many borders of this width occur. Each place is `alone` in one of so many ways, or paired with
    /// another, though few pairings ever occur. About half of the places end a strand, in one of the `stretches`.
    pub fn ln_borders(&self, width: usize, alone: f64, stretches: usize) -> f64 {
        let mut borders = 1.0;
        let mut with_one_fewer = 0.0;
        for others in 0..width {
            let with_one_more = alone * borders + 0.5 * others as f64 * with_one_fewer;
            with_one_fewer = borders;
            borders = with_one_more;
        }
        borders.log_e() + width as f64 / 2.0 * ((stretches.max(1) << self.head) as f64).log_e()
    }

    /// Takes a step between the slot `own` and another. `None` if there can be no such step.
    #[inline(always)]
    pub fn join<const W: usize>(&self, state: &mut State<W>, own: usize, link: &Link) -> Option<Joined> {
        let one = self.step_from(state, own, link.tag)?;
        let other = self.step_from(state, link.slot, link.tag ^ self.head)?;
        let closes_cycle = one == self.first_mate + link.slot as u64;
        if closes_cycle {
            return None;
        }
        let is_one_behind = self.tell(state, one, other);
        let is_other_behind = self.tell(state, other, one);
        if is_one_behind && is_other_behind {
            return Some(Joined::Complete { pins: u8::from(one == PINNED) + u8::from(other == PINNED) });
        }
        Some(Joined::Open)
    }

    /// Gives a slot one more step, and returns the far end of its strand. `None` if it has two already, or its
    /// strand is in another stretch or runs the other way.
    #[inline(always)]
    fn step_from<const W: usize>(&self, state: &mut State<W>, slot: usize, tag: u64) -> Option<u64> {
        let mate = self.mates[slot].get(state);
        if mate == FULL {
            return None;
        }
        if let Some(field) = self.tags.get(slot) {
            if mate != FREE && field.get(state) != tag {
                return None;
            }
            field.set(state, if mate == FREE { tag ^ self.head } else { 0 });
        }
        if mate == FREE {
            return Some(self.first_mate + slot as u64);
        }
        self.mates[slot].set(state, FULL);
        Some(mate)
    }

    /// Gives the `end` of a strand a new `mate`, unless it is behind the border. Says whether it is.
    #[inline(always)]
    pub fn tell<const W: usize>(&self, state: &mut State<W>, end: u64, mate: u64) -> bool {
        let Some(slot) = end.checked_sub(self.first_mate) else { return true };
        self.mates[slot as usize].set(state, mate);
        false
    }

    /// The place that is being visited takes no step, now or later.
    #[inline(always)]
    pub fn set_apart<const W: usize>(&self, state: &mut State<W>, slot: usize) {
        self.mates[slot].set(state, FULL);
    }

    /// Frees a slot, and says what its place was.
    #[inline(always)]
    pub fn vacate<const W: usize>(&self, state: &mut State<W>, slot: usize) -> Vacated {
        let mate = self.mates[slot].get(state);
        self.mates[slot].set(state, FREE);
        match mate {
            FULL => return Vacated::Inner,
            FREE => return Vacated::Alone,
            _ => {}
        }
        let mut tag = 0;
        if let Some(field) = self.tags.get(slot) {
            tag = field.get(state);
            field.set(state, 0);
        }
        let roles = match (self.is_directed(), tag & self.head) {
            (false, _) => FIRST | LAST,
            (true, 0) => FIRST,
            (true, _) => LAST,
        };
        Vacated::End(End { mate, stretch: (tag >> self.head) as usize, roles })
    }
}

pub enum Joined {
    Open,
    /// Both ends are behind the border, and so many of them are pinned.
    Complete {
        pins: u8,
    },
}

pub enum Vacated {
    Inner,
    Alone,
    End(End),
}

impl Link {
    /// Whether the step leads to the visited place, where steps have a direction.
    pub fn is_inward(&self) -> bool {
        self.tag & 1 == 0
    }
}
