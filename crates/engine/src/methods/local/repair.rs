//! Local search on any problem: starts from a full filling, and mends one broken rule at a time.

use super::moves::Filling;
use crate::problem::{Linear, Problem, ValueSet};
use crate::run::Feature;
use crate::run::Incumbent;
use crate::run::work::{Cost, Progress, Walk};
use fastrand::Rng;
use std::sync::Arc;

/// A way of getting out of dead ends. No one way suits every puzzle, so they take turns.
#[derive(Clone, Copy)]
struct Phase {
    /// A move that raises the cost by this much is kept one time in e.
    temperature: f32,
    /// What a rule's weight gains when no move mends it.
    insistence: f32,
}

const PHASES: [Phase; 6] = [
    Phase { temperature: 0.2, insistence: 0.05 },
    Phase { temperature: 0.7, insistence: 0.0 },
    Phase { temperature: 0.05, insistence: 0.5 },
    Phase { temperature: 1.1, insistence: 0.0 },
    Phase { temperature: 0.2, insistence: 0.05 },
    Phase { temperature: 0.4, insistence: 0.0 },
];
/// The moves tried for one rule before going on to the next.
const TRIES: usize = 30;
/// Weights fade by a tenth once in this many failures.
const FAILURES_TO_FADE: u64 = 100;

/// The rule that the incumbent is beaten.
struct Goal {
    rule: usize,
    incumbent: Arc<Incumbent>,
}

pub struct Repair {
    filling: Filling,
    rng: Rng,
    goal: Option<Goal>,
    /// The rule last worked on.
    cursor: usize,
    /// One of [`PHASES`], and the count of moves at which it ends.
    phase: usize,
    phase_end: u64,
    moves: u64,
    failures: u64,
}

impl Repair {
    /// With a goal, it looks for ever greater values of the form.
    pub fn new(problem: &Problem, goal: Option<(&Linear, &Arc<Incumbent>)>, seed: u64) -> Option<Self> {
        let mut rng = Rng::with_seed(seed);
        let mut filling = Filling::new(problem, &mut rng)?;
        let goal = match goal {
            Some((form, incumbent)) => {
                // Until there is an incumbent, any value will do.
                let (low, high) = problem.bounds(form);
                let rule = filling.violations.require(form, &ValueSet::range(low, high));
                Some(Goal { rule, incumbent: incumbent.clone() })
            }
            None => None,
        };
        let phase_end = 20_000 + 200 * problem.vars.len() as u64;
        Some(Self { filling, rng, goal, cursor: 0, phase: 0, phase_end, moves: 0, failures: 0 })
    }

    /// Looks once round the rules, from the one after the cursor.
    fn next_broken(&mut self) -> Option<usize> {
        let violations = &mut self.filling.violations;
        let count = violations.rules.len();
        let mut round = (self.cursor + 1..count).chain(0..count.min(self.cursor + 1)).enumerate();
        let found = round.find(|&(_, rule)| violations.is_broken(rule));
        violations.work += 10 + 2 * found.map_or(count, |(passed, _)| passed) as u64;
        let (_, rule) = found?;
        self.cursor = rule;
        Some(rule)
    }

    /// Tries one move for `rule`, and keeps it if `accept` likes the rise in cost.
    #[inline]
    fn try_move(&mut self, rule: usize, accept: impl FnOnce(f32, &mut Rng) -> bool) -> bool {
        self.moves += 1;
        self.filling.violations.work += 40;
        let Some(change) = self.filling.propose(rule, &mut self.rng) else { return false };
        let rise = self.filling.attempt(change, rule);
        let kept = rise.is_some_and(|rise| accept(rise, &mut self.rng));
        if kept {
            self.filling.keep(change);
        } else {
            self.filling.take_back();
        }
        kept
    }

    /// Tries moves for a broken rule until one is kept. If none is, the rule gains weight.
    fn mend(&mut self, rule: usize) {
        if self.moves > self.phase_end {
            self.phase = (self.phase + 1) % PHASES.len();
            self.phase_end = self.moves + self.moves / 3;
            self.filling.violations.relax(0.0);
        }
        let Phase { temperature, insistence } = PHASES[self.phase];
        let accept = |rise: f32, rng: &mut Rng| {
            rise <= 0.0 || (rise < 16.0 * temperature && rng.f32() < (-rise / temperature).exp())
        };
        for _ in 0..TRIES {
            let is_kept = self.try_move(rule, accept);
            if is_kept {
                return;
            }
        }

        *self.filling.violations.weight_mut(rule) += insistence;
        self.failures += 1;
        if self.failures.is_multiple_of(FAILURES_TO_FADE) {
            self.filling.violations.relax(0.9);
        }
    }

    /// Steps off a solution, so that another can be found.
    fn shake(&mut self) {
        for _ in 0..4 {
            let rule = self.rng.usize(..self.filling.violations.rules.len());
            self.try_move(rule, |_, _| true);
        }
    }
}

impl Walk for Repair {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        let deadline = self.filling.violations.work.saturating_add(budget as u64);
        while self.filling.violations.work < deadline {
            if let Some(goal) = &self.goal
                && let Some(score) = goal.incumbent.score()
            {
                self.filling.violations.raise(goal.rule, score + 1);
            }
            if let Some(rule) = self.next_broken() {
                self.mend(rule);
                continue;
            }
            let violations = &mut self.filling.violations;
            violations.work += 50 * violations.values.len() as u64;
            let wants_more = found(&violations.values);
            if !wants_more || violations.rules.is_empty() {
                break;
            }
            // With a goal, the new incumbent breaks a rule by itself.
            if self.goal.is_none() {
                self.shake();
            }
        }
        Progress::Paused
    }

    fn feature(&self) -> Option<Feature> {
        Some(Feature::Repair)
    }

    fn nodes(&self) -> u64 {
        self.moves
    }
}
