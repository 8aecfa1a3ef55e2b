//! Solutions in cell order, in bounded memory.
//!
//! The problem is split on its first open cell, lower values first, until a piece is small enough to
//! list by the fastest search and to sort. Where that has long been fruitless, the splits that lead to the piece
//! in hand are counted, the first first, and all that lies within an empty one is dropped.

use super::rounds::Rounds;
use crate::methods::{Challenge, Lister};
use crate::presolve::presolve_until;
use crate::problem::repeatable::Repeatable;
use crate::problem::{Problem, ValueSet, Var};
use crate::questions::count::Job;
use crate::run::cost::PREPARING_A_COUNT;
use crate::run::cost::listing::*;
use crate::run::work::Cost;
use crate::{Control, Feature, Settings, Stats, Stopped};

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
    /// The piece that is being listed, with its solutions so far.
    in_hand: Option<InHand>,
    spent: Cost,
    /// So many splits of the path need no count.
    vouched: usize,
    /// What had been spent when the last solution was found, and what must have been before the next count.
    fruitful: Cost,
    next_count: Cost,
    /// For the whole, until that has been tried.
    challenge: Option<Challenge>,
    pub stats: Stats,
}

#[derive(Clone)]
struct Narrowing {
    cell: Var,
    values: ValueSet,
    /// Only lower parts are counted. An upper one that is empty soon has no more of them.
    is_lower: bool,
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

struct InHand {
    problem: Problem,
    ln_excess: f64,
    rounds: Rounds,
    codes: Vec<i64>,
    /// It is too dear by its estimate, and is listed only for a while, with rivals.
    is_on_trial: bool,
}

impl Sorted {
    pub fn new(problem: Problem, challenge: Challenge, settings: &Settings) -> Self {
        let first = Piece { depth: 0, narrowing: None, problem: Some(problem.clone()), ln_excess: 0.0 };
        Self {
            whole: problem,
            path: Vec::new(),
            pending: vec![first],
            piece_cost: settings.thresholds.cheapest_sorted_piece,
            challenge: Some(challenge),
            in_hand: None,
            spent: 0.0,
            vouched: 0,
            fruitful: 0.0,
            next_count: FRUITLESS,
            stats: Stats::default(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.in_hand.is_none() && self.pending.is_empty()
    }

    /// Puts the codes of the next solutions in `found`, which stays empty only at the end, or once it has
    /// `spent` so much in all.
    pub fn more(
        &mut self,
        found: &mut Vec<i64>,
        spent: Cost,
        settings: &Settings,
        control: Control,
    ) -> Result<(), Stopped> {
        while found.is_empty() && self.spent < spent && !self.is_finished() {
            control.check()?;
            if self.in_hand.is_none()
                && let Some(piece) = self.pending.pop()
            {
                self.take_up(piece, settings, control);
            } else if !self.drop_if_empty(settings, control) {
                let is_all_vouched = self.vouched == self.path.len();
                let pause = if is_all_vouched { spent } else { spent.min(self.next_count) };
                self.list_some(found, pause, settings, control)?;
            }
        }
        if !found.is_empty() {
            self.vouched = self.path.len();
            self.fruitful = self.spent;
            self.next_count = self.spent + FRUITLESS;
        }
        Ok(())
    }

    /// Counts the first split that is not vouched for, if that is due. Says whether it was empty, and is gone.
    /// A count that drops nothing is followed by as much other work, and one that is given up by far more.
    fn drop_if_empty(&mut self, settings: &Settings, control: Control) -> bool {
        while self.path.get(self.vouched).is_some_and(|narrowing| !narrowing.is_lower) {
            self.vouched += 1;
        }
        if self.spent < self.next_count || self.vouched == self.path.len() {
            return false;
        }
        let problem = self.problem_after(self.vouched + 1, settings, control);
        let fruitless = self.spent - self.fruitful;
        let budget = COUNTING_SHARE * fruitless;
        let mut cost = PREPARING_A_COUNT;
        let counted = control.quiet().within(budget, |control| {
            let job = Job::new(problem, settings, control);
            cost += job.cost().min(budget);
            job.run(settings, control, &mut self.stats)
        });
        self.spent += cost;

        if counted.exact && counted.count.is_zero() {
            self.stats.features.insert(Feature::EmptyPiece);
            self.pending.retain(|piece| piece.depth <= self.vouched);
            if let Some(piece) = self.in_hand.take() {
                self.stats.absorb(&piece.rounds.stats());
            }
            return true;
        }
        self.vouched += 1;
        self.next_count = self.spent + if counted.exact { cost } else { fruitless };
        false
    }

    /// What so many splits of the path leave.
    fn problem_after(&self, splits: usize, settings: &Settings, control: Control) -> Problem {
        let mut problem = self.whole.clone();
        for Narrowing { cell, values, .. } in &self.path[..splits] {
            problem.restrict(*cell, values);
        }
        presolve_until(&mut problem, &settings.techniques, control.stop);
        problem
    }

    /// Starts to list a piece, or splits it if it looks too large.
    fn take_up(&mut self, piece: Piece, settings: &Settings, control: Control) {
        let Piece { depth, narrowing, problem, ln_excess } = piece;
        self.path.truncate(depth);
        self.path.extend(narrowing);
        self.vouched = self.vouched.min(depth);
        if self.drop_if_empty(settings, control) {
            return;
        }
        let problem = problem.unwrap_or_else(|| self.problem_after(self.path.len(), settings, control));
        self.spent += NARROWING_A_RULE * (problem.vars.len() + problem.constraints.len()) as f64;
        let is_divisible = first_open_cell(&problem).is_some();
        if is_divisible && ln_excess > 0.0 {
            self.split(&problem, ln_excess, settings, control);
            return;
        }

        // By its estimates, a piece must fill at most half the room for sorting, and be cheap to list.
        let cells = problem.codings.len();
        let lister = Lister::with_planning(problem.clone(), self.piece_cost / 20.0, settings, control);
        self.spent += PREPARING_A_COUNT;
        let room = settings.thresholds.most_entries as f64;
        let ln_too_long = lister.ln_solutions() + (2.0 * cells as f64 / room).log_e();
        let ln_too_dear = (lister.cost() / self.piece_cost).log_e();
        let measured = ln_too_long.max(ln_too_dear);
        let challenge = self.challenge.take().filter(|challenge| challenge.is_open() && ln_too_long <= 0.0);
        if is_divisible && measured > 0.0 {
            let ln_excess = measured.min(MOST_LN_EXCESS);
            let Some(challenge) = challenge else {
                self.split(&problem, ln_excess, settings, control);
                return;
            };
            // A tight puzzle has few solutions, and its rivals may find them all long before any estimate says.
            let rounds = Rounds::new(lister, cells, settings).challenged(challenge);
            self.in_hand = Some(InHand { problem, ln_excess, rounds, codes: Vec::new(), is_on_trial: true });
            return;
        }
        self.piece_cost = (self.piece_cost + lister.cost() / 4.0).min(DEAREST_PIECE);
        let rounds = Rounds::new(lister, cells, settings);
        self.in_hand = Some(InHand { problem, ln_excess, rounds, codes: Vec::new(), is_on_trial: false });
    }

    /// Goes on with the piece in hand. At its end it is sorted into `found`, and if it grows too long it is split.
    fn list_some(
        &mut self,
        found: &mut Vec<i64>,
        spent: Cost,
        settings: &Settings,
        control: Control,
    ) -> Result<(), Stopped> {
        let Some(InHand { problem, rounds, codes, is_on_trial, .. }) = &mut self.in_hand else {
            return Ok(());
        };
        let before = rounds.spent;
        let patience = if *is_on_trial { LONGEST_TRIAL } else { Cost::INFINITY };
        rounds.more(codes, patience.min(before + spent - self.spent), control.quiet())?;
        self.spent += rounds.spent - before;

        let has_failed_trial =
            *is_on_trial && !rounds.is_finished() && (!rounds.is_challenged() || rounds.spent >= patience);
        let is_too_long = has_failed_trial
            || (codes.len() > settings.thresholds.most_entries && first_open_cell(problem).is_some());
        let is_over = |piece: &mut InHand| is_too_long || piece.rounds.is_finished();
        let Some(InHand { problem, ln_excess, rounds, codes, .. }) = self.in_hand.take_if(is_over) else {
            return Ok(());
        };
        self.stats.absorb(&rounds.stats());
        if is_too_long {
            self.split(&problem, ln_excess, settings, control);
            return Ok(());
        }
        let mut rows: Vec<&[i64]> = codes.chunks(problem.codings.len()).collect();
        rows.sort_unstable();
        found.extend(rows.into_iter().flatten());
        Ok(())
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
                narrowing: Some(Narrowing { cell, is_lower: values.max() <= middle, values }),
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
