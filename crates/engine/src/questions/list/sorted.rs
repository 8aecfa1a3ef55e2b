//! Solutions in cell order, in bounded memory.
//!
//! The problem is split on its first open cell, lower values first, until a piece is small enough to
//! list by the fastest search and to sort.

use super::{Lister, Rounds};
use crate::problem::Problem;
use crate::problem::repeatable::Repeatable;
use crate::run::cost::listing::*;
use crate::run::work::Cost;
use crate::{Control, Settings, Stats, Stopped};

/// A wider domain is split in halves.
const MOST_TRIED_SINGLY: u64 = 64;
/// An estimate may be infinite, and splitting must wear the excess down.
const MOST_LN_EXCESS: f64 = 700.0;

pub struct Sorted {
    /// What is left, the last first.
    pending: Vec<Piece>,
    piece_cost: Cost,
    pub stats: Stats,
}

struct Piece {
    problem: Problem,
    /// The logarithm of how many times too large it is known to be. While that is high it is not measured.
    ln_excess: f64,
}

impl Sorted {
    pub fn new(problem: Problem) -> Self {
        Self {
            pending: vec![Piece { problem, ln_excess: 0.0 }],
            piece_cost: CHEAPEST_PIECE,
            stats: Stats::default(),
        }
    }

    /// Puts the codes of the next solutions in `found`, which stays empty only at the end.
    pub fn more(
        &mut self,
        found: &mut Vec<i64>,
        settings: &Settings,
        control: Control,
    ) -> Result<(), Stopped> {
        while found.is_empty()
            && let Some(mut piece) = self.pending.pop()
        {
            match self.list(&mut piece, settings, control) {
                Ok(Some(codes)) => {
                    let mut rows: Vec<&[i64]> = codes.chunks(piece.problem.codings.len()).collect();
                    rows.sort_unstable();
                    found.extend(rows.into_iter().flatten());
                }
                Ok(None) => self.split(&piece, settings, control),
                Err(Stopped) => {
                    self.pending.push(piece);
                    return Err(Stopped);
                }
            }
        }
        Ok(())
    }

    /// `None` if the piece is too large.
    fn list(
        &mut self,
        piece: &mut Piece,
        settings: &Settings,
        control: Control,
    ) -> Result<Option<Vec<i64>>, Stopped> {
        control.check()?;
        let cells = piece.problem.codings.len();
        let divisible = first_open_cell(&piece.problem).is_some();
        let most_entries = settings.thresholds.most_entries;
        if divisible && piece.ln_excess > 0.0 {
            return Ok(None);
        }

        // By its estimates, a piece must fill at most half the room for sorting, and be cheap to list.
        let lister = Lister::with_planning(piece.problem.clone(), self.piece_cost / 20.0, settings, control);
        let ln_too_long = lister.ln_solutions() + (2.0 * cells as f64 / most_entries as f64).log_e();
        let ln_too_dear = (lister.cost() / self.piece_cost).log_e();
        let ln_excess = ln_too_long.max(ln_too_dear);
        if divisible && ln_excess > 0.0 {
            piece.ln_excess = ln_excess.min(MOST_LN_EXCESS);
            return Ok(None);
        }
        self.piece_cost = (self.piece_cost + lister.cost() / 4.0).min(DEAREST_PIECE);

        let mut rounds = Rounds::new(lister, cells, settings);
        let mut codes = Vec::new();
        let listed = loop {
            let before = codes.len();
            match rounds.more(&mut codes, control.quiet()) {
                Err(Stopped) => break Err(Stopped),
                Ok(()) if codes.len() == before => break Ok(Some(codes)),
                Ok(()) if divisible && codes.len() > most_entries => break Ok(None),
                Ok(()) => {}
            }
        };
        self.stats.absorb(&rounds.stats());
        listed
    }

    fn split(&mut self, piece: &Piece, settings: &Settings, control: Control) {
        let Some(cell) = first_open_cell(&piece.problem) else { return };
        let domain = piece.problem.domain(cell);
        let middle =
            if domain.size() <= MOST_TRIED_SINGLY { domain.min() } else { domain.nth(domain.size() / 2 - 1) };
        for part in [domain.between(middle + 1, domain.max()), domain.between(domain.min(), middle)] {
            let problem = piece.problem.restricted(cell, &part, &settings.techniques, control.stop);
            let ln_excess = piece.ln_excess - 2.0 * (domain.size() as f64 / part.size() as f64).log_e();
            if !problem.infeasible {
                self.pending.push(Piece { problem, ln_excess });
            }
        }
    }
}

fn first_open_cell(problem: &Problem) -> Option<usize> {
    (0..problem.codings.len()).find(|&cell| problem.domain(cell).size() > 1 && !problem.infeasible)
}
