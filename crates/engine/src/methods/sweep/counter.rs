//! A sweep as a way to count: as the favourite, or as an outsider that runs beside it.

use super::estimate::{Estimate, estimate};
use super::fingerprint::fingerprint;
use super::progress::Progress;
use super::shared::Shared;
use super::table::Trouble;
use super::transfer::Recurrence;
use crate::methods::Contest;
use crate::run::cost::sweep::*;
use crate::run::cost::turns::{FIRST_EVIDENCE, LONGEST_TURN};
use crate::run::exchange::Exchange;
use crate::run::saved::Fingerprint;
use crate::run::units::{Subtotal, Units, Worker};
use crate::run::work::{Cost, Counter, Outsider};
use crate::run::{Control, Feature, Method, Settings, Stats, Stopped};
use loshu_model::Int;
use std::sync::{Arc, OnceLock};

#[derive(Clone)]
pub struct Sweep {
    method: Method,
    recurrence: Arc<Recurrence>,
    cost: Cost,
    /// For each number of steps, the share of the work that comes after them.
    left: Vec<f64>,
    /// Each solution counts this many times.
    factor: Int,
    /// Most sweeps never need it.
    fingerprint: Arc<OnceLock<Fingerprint>>,
}

struct Run {
    sweep: Sweep,
    progress: Progress,
    was_resumed: bool,
    /// As an outsider: the work on steps that were cut short, and on the last of them if that is the next step.
    lost: Cost,
    lost_on_next_step: Cost,
}

impl Sweep {
    /// Its problem need not be the contest's own. `None` if it has no chance.
    pub fn new(contest: &Contest, method: Method, recurrence: Recurrence, factor: &Int) -> Option<Self> {
        let budget = (ESTIMATING_SHARE * contest.rival()).min(MOST_ESTIMATING);
        let Estimate { costs, bytes } =
            estimate(&recurrence, budget, contest.dearest_outsider(), contest.control)?;
        let whole: Cost = costs.iter().sum();
        // Levels that must be cut meet the same states again.
        let excess = LEVELS_AT_ONCE * bytes / contest.settings.memory.max(1) as f64;
        Some(Self {
            method,
            recurrence: Arc::new(recurrence),
            cost: whole * excess.clamp(1.0, MOST_CUTTING).sqrt(),
            left: shares_left(&costs, whole),
            factor: factor.clone(),
            fingerprint: Arc::default(),
        })
    }

    fn fingerprint(&self) -> Fingerprint {
        *self.fingerprint.get_or_init(|| fingerprint(&self.recurrence))
    }

    /// The exchange, if there is one and the levels are worth its while.
    fn exchange<'a>(&self, settings: &'a Settings) -> Option<&'a dyn Exchange> {
        let steps = self.recurrence.steps.len();
        let least = settings.thresholds.cheapest_cut * (steps as f64 / STEPS_TO_A_CUT).max(1.0);
        settings.exchange.as_deref().filter(|_| steps > 0 && self.cost >= least)
    }

    fn start(&self, settings: &Settings) -> Run {
        let tables = settings.saved.as_ref().filter(|tables| !tables.is_empty());
        let saved = tables.and_then(|tables| tables.get(self.fingerprint()));
        Run {
            sweep: self.clone(),
            was_resumed: saved.is_some(),
            lost: 0.0,
            lost_on_next_step: 0.0,
            progress: Progress::new(&self.recurrence, saved),
        }
    }
}

/// For each number of steps, the share of the `whole` cost that comes after them.
fn shares_left(costs: &[Cost], whole: Cost) -> Vec<f64> {
    let mut left = vec![0.0; costs.len() + 1];
    for (step, cost) in costs.iter().enumerate().rev() {
        left[step] = left[step + 1] + cost / whole;
    }
    left
}

impl Run {
    /// Takes one level one step on.
    fn step(&mut self, settings: &Settings, control: Control) -> Result<(), Trouble> {
        let Self { sweep, progress, .. } = self;
        let watch =
            |within: f64| (control.progress)(progress.share_done(&sweep.left, within).clamp(0.0, 1.0));
        let attempt = progress.attempt(&sweep.recurrence, settings, Control { progress: &watch, ..control });
        progress.record(&sweep.recurrence, attempt)?;
        (control.progress)(progress.share_done(&sweep.left, 0.0).clamp(0.0, 1.0));
        if let Some(tables) = &settings.saved
            && progress.spent >= settings.thresholds.cheapest_cut
        {
            tables.put(sweep.fingerprint(), progress.snapshot.clone());
        }
        Ok(())
    }

    /// Goes on to the end, and cuts the levels that do not fit.
    fn finish(&mut self, settings: &Settings, control: Control) -> Result<(), Trouble> {
        // A step of less than a slice does not look at the stop flag itself.
        let mut next_poll = 0.0;
        while !self.progress.is_finished() {
            if self.progress.spent >= next_poll {
                if control.stopped() {
                    return Err(Trouble::Stopped);
                }
                next_poll = self.progress.spent + settings.thresholds.instant;
            }
            if let Err(trouble) = self.step(settings, control) {
                self.progress.recover(&self.sweep.recurrence, trouble)?;
            }
        }
        Ok(())
    }

    fn solutions_so_far(&self) -> Int {
        &self.progress.snapshot.total * &self.sweep.factor
    }

    fn record(&self, stats: &mut Stats) {
        stats.record(self.sweep.method, self.progress.edges);
        stats.features.extend(&self.sweep.recurrence.features);
        if self.progress.was_cut {
            stats.features.insert(Feature::CutLevel);
        }
        if self.progress.was_refused {
            stats.features.insert(Feature::RefusedMemory);
        }
        if self.progress.was_reduced {
            stats.features.insert(Feature::Residue);
        }
        if self.was_resumed {
            stats.features.insert(Feature::SavedTables);
        }
    }
}

impl Counter for Sweep {
    fn method(&self) -> Method {
        self.method
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn merges_states(&self) -> bool {
        true
    }

    fn as_outsider(&self, settings: &Settings) -> Option<Box<dyn Outsider>> {
        Some(Box::new(self.start(settings)))
    }

    fn is_shared(&self, settings: &Settings) -> bool {
        self.exchange(settings).is_some()
    }

    fn into_units(self: Box<Self>) -> Box<dyn Units> {
        self
    }
}

impl Outsider for Run {
    fn next_cost(&self) -> Cost {
        self.progress.next_cost().max(self.lost_on_next_step)
    }

    fn spent(&self) -> Cost {
        self.progress.spent + self.lost
    }

    /// Takes one step. That is lost if it is cut short, so it may go well past the budget.
    fn advance(
        &mut self,
        budget: Cost,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Option<Int>, Stopped> {
        let mut outcome = Ok(());
        let patience = LONGEST_TURN * budget.max(FIRST_EVIDENCE);
        let spent = control.work_within(patience, |control| outcome = self.step(settings, control));
        self.lost_on_next_step = 0.0;
        if let Err(trouble) = outcome {
            self.lost += spent.max(LEVEL);
            if trouble == Trouble::Stopped {
                self.lost_on_next_step = spent;
            } else {
                self.progress.recover(&self.sweep.recurrence, trouble).map_err(|_| Stopped)?;
            }
        }
        if !self.progress.is_finished() {
            return Ok(None);
        }
        self.record(stats);
        Ok(Some(self.solutions_so_far()))
    }
}

impl Units for Sweep {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(self)
    }

    fn longest_key(&self) -> usize {
        0
    }

    fn symmetries(&self) -> Int {
        self.factor.clone()
    }
}

impl Worker for &Sweep {
    fn extend(&mut self, _: &[Int], _: &mut dyn FnMut(&[Int])) {}

    fn count(&mut self, _: &[Int], settings: &Settings, control: Control, stats: &mut Stats) -> Subtotal {
        if let Some(exchange) = self.exchange(settings) {
            let shared =
                Shared { method: self.method, recurrence: &self.recurrence, exchange, settings, control };
            return match shared.count(self.fingerprint(), &self.left, stats) {
                Ok(count) => Subtotal { count: (count * &self.factor).into(), stopped: false },
                Err(Stopped) => Subtotal { stopped: true, ..Subtotal::default() },
            };
        }

        let mut run = self.start(settings);
        let ending = run.finish(settings, control);
        run.record(stats);
        if ending.is_err_and(|trouble| trouble != Trouble::Stopped) {
            stats.features.insert(Feature::ShortOfMemory);
        }
        let stopped = ending.is_err();
        // Under inclusion and exclusion, a part of the sum is no bound.
        let is_signed = self.recurrence.worth.len() > 1;
        let count = if stopped && is_signed { Int::ZERO } else { run.solutions_so_far() };
        Subtotal { count: count.into(), stopped }
    }
}
