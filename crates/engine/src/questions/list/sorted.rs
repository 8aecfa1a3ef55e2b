//! Solutions in cell order, in bounded memory.
//!
//! The problem is split on its first open cell, lower values first, until a piece is small enough to
//! list by the fastest search and to sort.

use super::{Lister, Rounds};
use crate::presolve::presolve_until;
use crate::problem::repeatable::Repeatable;
use crate::problem::{Problem, ValueSet, Var};
use crate::run::cost::listing::*;
use crate::run::work::Cost;
use crate::{Control, Settings, Stats, Stopped};

/// A wider domain is split in halves.
const MOST_TRIED_SINGLY: u64 = 64;
/// An estimate may be infinite, and splitting must wear the excess down.
const MOST_LN_EXCESS: f64 = 700.0;
/// There may be a piece waiting for each cell, so only the next few keep their problems: as many as have
/// this many variables and constraints in all, or fewer if a sort may hold fewer numbers.
const MOST_KEPT_SIZE: usize = 1 << 18;

pub struct Sorted {
    whole: Problem,
    /// The splits that lead from the whole to the piece in hand.
    path: Vec<Narrowing>,
    /// What is left, the last first.
    pending: Vec<Piece>,
    piece_cost: Cost,
    pub stats: Stats,
}

#[derive(Clone)]
struct Narrowing {
    cell: Var,
    values: ValueSet,
}

struct Piece {
    /// How many splits of the path come before its own.
    depth: usize,
    /// The whole has none.
    narrowing: Option<Narrowing>,
    /// If it is not kept, it is made again from the path.
    problem: Option<Problem>,
    /// The logarithm of how many times too large it is known to be. While that is high it is not measured.
    ln_excess: f64,
}

/// What came of trying to list a piece.
enum Listed {
    /// The codes of all its solutions, end to end.
    All(Vec<i64>),
    TooLarge {
        ln_excess: f64,
    },
}

impl Sorted {
    pub fn new(problem: Problem) -> Self {
        let first = Piece { depth: 0, narrowing: None, problem: Some(problem.clone()), ln_excess: 0.0 };
        Self {
            whole: problem,
            path: Vec::new(),
            pending: vec![first],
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
            self.path.truncate(piece.depth);
            self.path.extend(piece.narrowing.clone());
            let problem = piece.problem.take().unwrap_or_else(|| self.problem_at_path(settings, control));
            match self.list(&problem, piece.ln_excess, settings, control) {
                Ok(Listed::All(codes)) => {
                    let mut rows: Vec<&[i64]> = codes.chunks(self.whole.codings.len()).collect();
                    rows.sort_unstable();
                    found.extend(rows.into_iter().flatten());
                }
                Ok(Listed::TooLarge { ln_excess }) => self.split(&problem, ln_excess, settings, control),
                Err(Stopped) => {
                    self.pending.push(Piece { problem: Some(problem), ..piece });
                    return Err(Stopped);
                }
            }
        }
        Ok(())
    }

    fn problem_at_path(&self, settings: &Settings, control: Control) -> Problem {
        let mut problem = self.whole.clone();
        for Narrowing { cell, values } in &self.path {
            problem.restrict(*cell, values);
        }
        presolve_until(&mut problem, &settings.techniques, control.stop);
        problem
    }

    fn list(
        &mut self,
        problem: &Problem,
        ln_excess: f64,
        settings: &Settings,
        control: Control,
    ) -> Result<Listed, Stopped> {
        control.check()?;
        let cells = problem.codings.len();
        let is_divisible = first_open_cell(problem).is_some();
        let most_entries = settings.thresholds.most_entries;
        if is_divisible && ln_excess > 0.0 {
            return Ok(Listed::TooLarge { ln_excess });
        }

        // By its estimates, a piece must fill at most half the room for sorting, and be cheap to list.
        let lister = Lister::with_planning(problem.clone(), self.piece_cost / 20.0, settings, control);
        let ln_too_long = lister.ln_solutions() + (2.0 * cells as f64 / most_entries as f64).log_e();
        let ln_too_dear = (lister.cost() / self.piece_cost).log_e();
        let measured = ln_too_long.max(ln_too_dear);
        if is_divisible && measured > 0.0 {
            return Ok(Listed::TooLarge { ln_excess: measured.min(MOST_LN_EXCESS) });
        }
        self.piece_cost = (self.piece_cost + lister.cost() / 4.0).min(DEAREST_PIECE);

        let mut rounds = Rounds::new(lister, cells, settings);
        let mut codes = Vec::new();
        let listed = loop {
            let before = codes.len();
            match rounds.more(&mut codes, control.quiet()) {
                Err(Stopped) => break Err(Stopped),
                Ok(()) if codes.len() == before => break Ok(Listed::All(codes)),
                Ok(()) if is_divisible && codes.len() > most_entries => {
                    break Ok(Listed::TooLarge { ln_excess });
                }
                Ok(()) => {}
            }
        };
        self.stats.absorb(&rounds.stats());
        listed
    }

    fn split(&mut self, problem: &Problem, ln_excess: f64, settings: &Settings, control: Control) {
        let Some(cell) = first_open_cell(problem) else { return };
        let domain = problem.domain(cell);
        let middle =
            if domain.size() <= MOST_TRIED_SINGLY { domain.min() } else { domain.nth(domain.size() / 2 - 1) };
        for values in [domain.between(middle + 1, domain.max()), domain.between(domain.min(), middle)] {
            let part = problem.restricted(cell, &values, &settings.techniques, control.stop);
            if part.infeasible {
                continue;
            }
            self.pending.push(Piece {
                depth: self.path.len(),
                ln_excess: ln_excess - 2.0 * (domain.size() as f64 / values.size() as f64).log_e(),
                narrowing: Some(Narrowing { cell, values }),
                problem: Some(part),
            });
        }
        self.forget_distant_problems(settings);
    }

    fn forget_distant_problems(&mut self, settings: &Settings) {
        let size = self.whole.vars.len() + self.whole.constraints.len();
        let kept = (MOST_KEPT_SIZE.min(settings.thresholds.most_entries) / size).max(1);
        for piece in self.pending.iter_mut().rev().skip(kept).take_while(|piece| piece.problem.is_some()) {
            piece.problem = None;
        }
    }
}

fn first_open_cell(problem: &Problem) -> Option<Var> {
    if problem.infeasible {
        return None;
    }
    (0..problem.codings.len()).find(|&cell| problem.domain(cell).size() > 1)
}
