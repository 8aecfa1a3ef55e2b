//! Passing over the first solutions of a sorted list by counting them.
//!
//! The list is a row of pieces, each with the first cells fixed and the next one narrowed. A piece is dropped if it
//! has no more solutions than are still to be skipped, and else cut in two. A trellis, which is made in turns
//! with those counts, goes straight to any rank.

use super::Solutions;
use crate::methods::{Need, Standby};
use crate::presolve::normal_form;
use crate::questions::count;
use crate::run::cost::{Cost, PREPARING_A_COUNT, SLICE};
use crate::{Control, Next, Settings, Stats, Stopped};
use loshu_model::{Choices, Domain, Int, Model};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A wider domain is cut in halves.
const MOST_TRIED_SINGLY: u32 = 64;
/// Solutions that are listed between two looks at the stop flag, which come every millisecond or so.
const LISTED_A_LOOK: u64 = 1000;
const FIRST_PATIENCE: u64 = 50;

pub struct Skipping {
    /// The solutions that are to be passed over, and those that still are.
    skip: Int,
    left: Int,
    model: Model,
    settings: Settings,
    /// The piece that is being listed.
    listing: Option<Solutions>,
    /// The pieces after it, the last first.
    pending: Vec<Piece>,
    /// The domains of the cells before the one that was last cut. Each pending piece has those before its own cell.
    fixed: Vec<Domain>,
    /// The looks that a count may take beyond what listing would. It doubles with each that is given up.
    patience: u64,
    standby: Standby,
    /// By the counts.
    spent: Cost,
    /// Of the counts, and of the pieces that are done.
    stats: Stats,
}

struct Piece {
    /// The cell that it narrows, and to what.
    cell: usize,
    domain: Domain,
    is_worth_counting: bool,
}

impl Skipping {
    pub fn new(model: &Model, settings: &Settings, skip: Int) -> Self {
        let whole = Piece { cell: 0, domain: model.cells[0].domain.clone(), is_worth_counting: false };
        Self {
            skip: skip.clone(),
            left: skip,
            standby: Standby::new(Need::SortedSolutions, settings),
            spent: 0.0,
            model: model.clone(),
            settings: settings.clone(),
            listing: None,
            pending: vec![whole],
            fixed: Vec::new(),
            patience: FIRST_PATIENCE,
            stats: Stats::default(),
        }
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.stats.clone();
        if let Some(listing) = &self.listing {
            stats.absorb(&listing.stats());
        }
        stats
    }

    pub fn next(&mut self, control: Control) -> Result<Option<Vec<Int>>, Stopped> {
        loop {
            if self.listing.is_none() {
                self.listing = self.next_listing(control)?;
            }
            let Some(listing) = &mut self.listing else { return Ok(None) };
            match listing.next(control) {
                Next::Solution(_) if self.left > Int::ZERO => self.left -= Int::ONE,
                Next::Solution(filling) => return Ok(Some(filling)),
                Next::Stopped => return Err(Stopped),
                Next::Done => {
                    self.stats.absorb(&listing.stats());
                    self.listing = None;
                }
            }
        }
    }

    /// The next piece to list, after dropping all that can be. After a stop it can be asked again.
    fn next_listing(&mut self, control: Control) -> Result<Option<Solutions>, Stopped> {
        while let Some(piece) = self.pending.last() {
            control.check()?;
            let mut model = self.model.clone();
            let domains = self.fixed[..piece.cell].iter().chain([&piece.domain]);
            for (cell, domain) in model.cells.iter_mut().zip(domains) {
                cell.domain = domain.clone();
            }

            let Some(cell) = self.cell_to_cut(&model) else {
                self.pending.pop();
                return Ok(Some(Solutions::new(&model, &self.settings, true)));
            };
            let is_worth_counting = piece.is_worth_counting;
            if self.spent >= self.standby.patience()
                && let Some(rest) = self.by_trellis(control)?
            {
                return Ok(Some(rest));
            }
            let count = if is_worth_counting { self.count(&model, control)? } else { None };
            self.pending.pop();
            match count {
                Some(count) if count <= self.left => self.left -= count,
                _ => self.cut(&model, cell),
            }
        }
        Ok(None)
    }

    /// All that comes after the skipped solutions, if the trellis is finished in this turn.
    fn by_trellis(&mut self, control: Control) -> Result<Option<Solutions>, Stopped> {
        let problem = normal_form(&self.model, &self.settings.techniques, control.stop)?;
        let Some(chart) = self.standby.take_turn(&problem, &self.settings, control)? else { return Ok(None) };
        let listing = chart.sorted_listing(problem.codings.len(), self.skip.clone(), control)?;
        self.pending.clear();
        self.left = Int::ZERO;
        Ok(Some(Solutions::of_listing(problem, listing, &self.settings)))
    }

    /// The first open cell of a piece, unless the piece is to be listed.
    fn cell_to_cut(&self, piece: &Model) -> Option<usize> {
        // The least of a class need not lie in the same piece as the rest of it.
        let has_classes = piece.up_to.is_some() && !self.settings.raw;
        let has_choices = matches!(piece.choices, Choices::Free(_));
        if has_classes || has_choices || self.left <= self.settings.thresholds.few_skipped.into() {
            return None;
        }
        piece.cells[..piece.shown()].iter().position(|cell| cell.domain.size() > Int::ONE)
    }

    /// `None` if it takes longer than listing would.
    fn count(&mut self, piece: &Model, control: Control) -> Result<Option<Int>, Stopped> {
        let looks_to_list = u64::try_from(&self.left).unwrap_or(u64::MAX) / LISTED_A_LOOK;
        let most_looks = looks_to_list.saturating_add(self.patience);
        let looks = AtomicU64::new(0);
        let stop = || {
            let earlier = looks.fetch_add(1, Relaxed);
            earlier > most_looks || control.stopped()
        };
        let count = count(piece, &self.settings, Control { stop: &stop, ..control.quiet() });
        self.stats.absorb(&count.stats);
        self.spent += PREPARING_A_COUNT + SLICE * looks.into_inner() as f64;
        if count.exact {
            return Ok(Some(count.total));
        }

        control.check()?;
        if count.total <= self.left {
            self.patience = self.patience.saturating_mul(2);
        }
        Ok(None)
    }

    fn cut(&mut self, piece: &Model, cell: usize) {
        let domain = &piece.cells[cell].domain;
        let Some((low, high)) = domain.bounds() else { return };
        let is_wide = domain.size() > MOST_TRIED_SINGLY.into();
        let middle = if is_wide { low + (high - low) / 2 } else { low.clone() };
        self.fixed = piece.cells[..cell].iter().map(|cell| cell.domain.clone()).collect();

        // The second part most likely holds the solution that is sought.
        let second = domain.between(&(&middle + Int::ONE), high);
        self.pending.push(Piece { cell, domain: second, is_worth_counting: false });
        self.pending.push(Piece { cell, domain: domain.between(low, &middle), is_worth_counting: true });
    }
}
