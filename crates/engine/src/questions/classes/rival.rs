//! Lists the classes beside a count of them, since a large group may have many kinds of element and few classes.
//!
//! It takes a turn whenever the count looks at the stop flag, and stops the count if it ends first.

use super::Classes;
use super::orderly::{Orderly, Step};
use crate::run::cost::{Cost, SLICE};
use crate::run::threads::locked;
use crate::{Control, Method, Settings, Stats, Stopped};
use loshu_model::Int;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The least that listing a class costs.
const A_CLASS: Cost = 2e4;
/// Its work for each unit of the count's, before and after the number of solutions is known.
const EARLY_SHARE: f64 = 0.25;
const SHARE: f64 = 1.0;
/// With a smaller group, listing the classes hardly ever beats counting the solutions.
const LEAST_EARLY_ORDER: u32 = 100_000;
/// How many instants a count goes on alone.
const HEAD_START: f64 = 20.0;

pub struct Rival<'a> {
    classes: &'a Classes,
    settings: &'a Settings,
    control: Control<'a>,
    state: Mutex<State>,
    has_won: AtomicBool,
}

struct State {
    listing: Option<Orderly>,
    listed: Listed,
    /// The work of the count so far, and how much it must do before listing can be quicker.
    clock: Cost,
    delay: Cost,
    share: f64,
    /// The work that listing has been granted.
    credit: Cost,
}

/// The classes that were listed, and the solutions in them.
#[derive(Default)]
pub struct Listed {
    pub classes: Int,
    pub solutions: Int,
    pub are_all: bool,
}

impl<'a> Rival<'a> {
    pub fn new(classes: &'a Classes, settings: &'a Settings, control: Control<'a>) -> Self {
        let state = State {
            listing: None,
            listed: Listed::default(),
            clock: 0.0,
            delay: Cost::INFINITY,
            share: EARLY_SHARE,
            credit: 0.0,
        };
        let rival = Self { classes, settings, control, state: state.into(), has_won: false.into() };
        if classes.order >= LEAST_EARLY_ORDER.into() {
            locked(&rival.state).delay = rival.delay(&Int::ZERO);
        }
        rival
    }

    /// Tells it how many solutions there are.
    pub fn expect(&self, solutions: &Int) {
        let mut state = locked(&self.state);
        state.delay = self.delay(solutions);
        state.share = SHARE;
    }

    fn delay(&self, solutions: &Int) -> Cost {
        let Classes { up_to, respected, .. } = self.classes;
        if !respected || up_to.is_listed() || self.settings.method.is_some_and(|it| it != Method::Dynamic) {
            return Cost::INFINITY;
        }
        let fewest = up_to.fewest_classes(solutions).to_f64().value();
        HEAD_START * self.settings.thresholds.instant + A_CLASS * fewest
    }

    /// The count's stop flag.
    pub fn stops_count(&self) -> bool {
        if let Ok(mut state) = self.state.try_lock() {
            state.clock += SLICE;
            // A stop leaves the listing as it is, and is seen below.
            if state.clock >= state.delay && self.take_turn(&mut state).is_ok() {
                self.has_won.store(state.listed.are_all, Relaxed);
            }
        }
        self.has_won.load(Relaxed) || self.control.stopped()
    }

    fn take_turn(&self, state: &mut State) -> Result<(), Stopped> {
        let State { listing, listed, share, credit, .. } = state;
        let listing = match listing {
            Some(listing) => listing,
            None => listing.insert(Orderly::new(self.classes, self.settings, self.control)?),
        };
        *credit += *share * SLICE;
        while !listed.are_all && listing.spent() < *credit {
            match listing.advance(self.control)? {
                Step::Class { symmetries, .. } => {
                    listed.classes += 1;
                    listed.solutions += &self.classes.order / symmetries;
                }
                Step::Paused => {}
                Step::Done => listed.are_all = true,
            }
        }
        Ok(())
    }

    pub fn finish(self, stats: &mut Stats) -> Listed {
        let mut state = locked(&self.state);
        if let Some(listing) = state.listing.as_ref().filter(|_| state.listed.are_all) {
            stats.absorb(&listing.stats());
        }
        std::mem::take(&mut state.listed)
    }
}
