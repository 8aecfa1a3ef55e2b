//! The codes of a problem's solutions, from a search until a trellis that is made beside it takes over.

use super::rounds::Rounds;
use super::sorted::Sorted;
use crate::methods::{Challenge, Lister, Listing, Need, Standby};
use crate::problem::Problem;
use crate::run::cost::listing::*;
use crate::{Control, Settings, Stats, Stopped};
use loshu_model::Int;
use rustc_hash::FxHashSet;

pub struct Relay {
    problem: Problem,
    search: Search,
    standby: Standby,
    listing: Option<Listing>,
    /// How many solutions the search has handed out.
    found: u64,
    /// If those came in no order, which they were: the trellis must leave them out.
    seen: FxHashSet<Box<[i64]>>,
}

enum Search {
    AsFound(Box<Rounds>),
    Sorted(Box<Sorted>),
    /// The listing was there from the start.
    Spared,
}

impl Relay {
    pub fn new(
        problem: Problem,
        challenge: Challenge,
        sorted: bool,
        settings: &Settings,
        control: Control,
    ) -> Self {
        if sorted {
            let search = Search::Sorted(Box::new(Sorted::new(problem.clone(), challenge, settings)));
            return Self::of(problem, search, Standby::new(Need::SortedSolutions, settings));
        }
        let lister = Lister::new(problem.clone(), settings, control);
        let rounds = Rounds::new(lister, problem.codings.len(), settings).challenged(challenge);
        let search = Search::AsFound(Box::new(rounds));
        Self::of(problem, search, Standby::new(Need::Solutions, settings))
    }

    pub fn of_listing(problem: Problem, listing: Listing, settings: &Settings) -> Self {
        let standby = Standby::new(Need::SortedSolutions, settings);
        Self { listing: Some(listing), ..Self::of(problem, Search::Spared, standby) }
    }

    fn of(problem: Problem, search: Search, standby: Standby) -> Self {
        Self { problem, search, standby, listing: None, found: 0, seen: FxHashSet::default() }
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.listing.as_ref().map(Listing::stats).unwrap_or_default();
        match &self.search {
            Search::AsFound(rounds) => stats.absorb(&rounds.stats()),
            Search::Sorted(sorted) => stats.absorb(&sorted.stats),
            Search::Spared => {}
        }
        stats
    }

    /// Puts the cells of some more solutions in `found`, which is empty, and stays so only at the end.
    pub fn more(
        &mut self,
        found: &mut Vec<i64>,
        settings: &Settings,
        control: Control,
    ) -> Result<(), Stopped> {
        while self.listing.is_none() {
            let is_finished = self.search_some(found, settings, control)?;
            if !found.is_empty() || is_finished {
                self.note(found, settings);
                return Ok(());
            }
            self.let_trellis_take_turn(settings, control)?;
        }

        let cells = self.problem.codings.len();
        let mut batch = Vec::new();
        while found.is_empty()
            && let Some(listing) = &mut self.listing
        {
            control.check()?;
            batch.clear();
            listing.more(&mut batch, settings.thresholds.most_entries, control)?;
            if batch.is_empty() {
                break;
            }
            for codes in batch.chunks(cells).filter(|&codes| !self.seen.contains(codes)) {
                found.extend_from_slice(codes);
            }
        }
        Ok(())
    }

    /// Says whether the search is finished. One that is as quick as a trellis would be never runs out of time.
    fn search_some(
        &mut self,
        found: &mut Vec<i64>,
        settings: &Settings,
        control: Control,
    ) -> Result<bool, Stopped> {
        let earned = self.found as f64 * READING_A_CELL * self.problem.codings.len() as f64;
        let spent = self.standby.patience() + earned;
        Ok(match &mut self.search {
            Search::AsFound(rounds) => {
                rounds.more(found, spent, control)?;
                rounds.is_finished()
            }
            Search::Sorted(sorted) => {
                sorted.more(found, spent, settings, control)?;
                sorted.is_finished()
            }
            Search::Spared => true,
        })
    }

    fn note(&mut self, found: &[i64], settings: &Settings) {
        let cells = self.problem.codings.len().max(1);
        self.found += (found.len() / cells) as u64;
        if !matches!(self.search, Search::AsFound(_)) || self.standby.patience().is_infinite() {
            return;
        }
        if self.found as usize * cells > settings.thresholds.most_entries / 4 {
            self.standby.give_up();
            self.seen = FxHashSet::default();
            return;
        }
        self.seen.extend(found.chunks(cells).map(Box::from));
    }

    fn let_trellis_take_turn(&mut self, settings: &Settings, control: Control) -> Result<(), Stopped> {
        let Some(chart) = self.standby.take_turn(&self.problem, settings, control)? else { return Ok(()) };
        let cells = self.problem.codings.len();
        self.listing = Some(match self.search {
            Search::AsFound(_) => chart.into_listing(cells),
            _ => chart.sorted_listing(cells, Int::from(self.found), control)?,
        });
        Ok(())
    }
}
