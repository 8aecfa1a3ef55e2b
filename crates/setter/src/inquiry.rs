//! Questions to the engine about one model with various givens.

use loshu_engine::{Control, Finder, Settings, Stats};
use loshu_model::{Given, Int, Model};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// How often a search may look at its stop flag, which it does about every millisecond. Unlike a
/// time, that is the same on every run.
pub type Patience = u32;
pub const ENDLESS: Patience = Patience::MAX;

/// Once it returns true, it stays true.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The work was cut short.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

pub fn heed(stop: Stop) -> Result<(), Stopped> {
    if stop() { Err(Stopped) } else { Ok(()) }
}

/// The caller's settings, but by single solutions, and on one thread so that the answers can be repeated.
pub fn repeatable(settings: &Settings) -> Settings {
    Settings { threads: 1, raw: true, ..settings.clone() }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Uniqueness {
    Unique,
    /// There are several solutions, or none.
    NotUnique,
    /// Patience ran out.
    Unknown,
}

#[derive(Clone)]
pub struct Inquiry {
    finder: Finder,
    pub stats: Stats,
}

impl Inquiry {
    pub fn new(model: &Model, settings: &Settings) -> Self {
        Self { finder: Finder::new(model, &repeatable(settings)), stats: Stats::default() }
    }

    /// As many solutions as are `wanted`, or all if there are fewer, ascending. `None` if patience ran out.
    pub fn find(
        &mut self,
        givens: &[Given],
        wanted: usize,
        patience: Patience,
        stop: Stop,
    ) -> Result<Option<Vec<Vec<Int>>>, Stopped> {
        let polls = AtomicU32::new(0);
        let is_over = || {
            if stop() {
                return true;
            }
            let earlier_polls = polls.fetch_add(1, Relaxed);
            patience != ENDLESS && earlier_polls >= patience
        };
        let mut found = self.finder.find(givens, wanted, Control { stop: &is_over, ..Control::NONE });
        self.stats.absorb(&found.stats);
        heed(stop)?;
        if !found.settled {
            // With endless patience, only the engine's own limits can have ended the search.
            return if patience == ENDLESS { Err(Stopped) } else { Ok(None) };
        }
        found.solutions.sort();
        Ok(Some(found.solutions))
    }

    /// Every solution, ascending, if there are at most so many and patience lasts.
    pub fn all_if_few(
        &mut self,
        givens: &[Given],
        most: usize,
        patience: Patience,
        stop: Stop,
    ) -> Result<Option<Vec<Vec<Int>>>, Stopped> {
        Ok(self.find(givens, most + 1, patience, stop)?.filter(|all| all.len() <= most))
    }

    pub fn uniqueness(
        &mut self,
        givens: &[Given],
        patience: Patience,
        stop: Stop,
    ) -> Result<Uniqueness, Stopped> {
        Ok(match self.find(givens, 2, patience, stop)? {
            Some(solutions) if solutions.len() == 1 => Uniqueness::Unique,
            Some(_) => Uniqueness::NotUnique,
            None => Uniqueness::Unknown,
        })
    }

    /// Whether it is shown to have exactly one solution before patience runs out.
    pub fn is_unique(&mut self, givens: &[Given], patience: Patience, stop: Stop) -> Result<bool, Stopped> {
        Ok(self.uniqueness(givens, patience, stop)? == Uniqueness::Unique)
    }
}

/// The items, but for the one at this place.
pub fn without<T: Clone>(items: &[T], at: usize) -> Vec<T> {
    [&items[..at], &items[at + 1..]].concat()
}
