//! A sweep as a way to count: as the favourite, or as an outsider that runs beside it.

use super::estimate::{Estimate, estimate};
use super::fingerprint::fingerprint;
use super::progress::Progress;
use super::shared::Shared;
use super::table::Trouble;
use super::transfer::Recurrence;
use crate::methods::Contest;
use crate::run::cost::sweep::*;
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
}

impl Sweep {
    /// Its problem need not be the contest's own. `None` if it has no chance.
    pub fn new(contest: &Contest, method: Method, recurrence: Recurrence, factor: &Int) -> Option<Self> {
        let budget = (ESTIMATING_SHARE * contest.rival()).min(MOST_ESTIMATING);
        let Estimate { costs, bytes } =
            estimate(&recurrence, budget, contest.dearest_outsider(), contest.control)?;
        let whole: Cost = costs.iter().sum();
        let mut left: Vec<f64> =
            costs.iter().rev().scan(0.0, |sum, cost| Some((*sum += cost / whole, *sum).1)).collect();
        left.reverse();
        left.push(0.0);
        // Levels that must be cut meet the same states again.
        let cost = whole
            * (LEVELS_AT_ONCE * bytes / contest.settings.memory.max(1) as f64)
                .clamp(1.0, MOST_CUTTING)
                .sqrt();
        Some(Self {
            method,
            recurrence: Arc::new(recurrence),
            cost,
            left,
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
            progress: Progress::new(&self.recurrence, saved),
        }
    }
}

impl Run {
    /// Takes one level one step on.
    fn step(&mut self, settings: &Settings, control: Control) -> Result<(), Trouble> {
        let Self { sweep, progress, .. } = self;
        let watch =
            |within: f64| (control.progress)(progress.share_done(&sweep.left, within).clamp(0.0, 1.0));
        let next = progress.next_level(&sweep.recurrence, settings, Control { progress: &watch, ..control });
        progress.record(&sweep.recurrence, next)?;
        if let Some(saved) =
            settings.saved.as_ref().filter(|_| progress.spent >= settings.thresholds.cheapest_cut)
        {
            saved.put(sweep.fingerprint(), progress.snapshot.clone());
        }
        Ok(())
    }

    fn record(&self, stats: &mut Stats) {
        let Self { sweep, progress, was_resumed } = self;
        stats.record(sweep.method, progress.edges);
        let met = [
            (progress.was_cut, Feature::CutLevel),
            (progress.was_refused, Feature::RefusedMemory),
            (*was_resumed, Feature::SavedTables),
        ];
        stats.features.extend(
            met.iter().filter(|it| it.0).map(|it| it.1).chain(sweep.recurrence.features.iter().copied()),
        );
    }
}

impl Counter for Sweep {
    fn method(&self) -> Method {
        self.method
    }

    fn cost(&self) -> Cost {
        self.cost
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
        self.progress.next_cost()
    }

    fn spent(&self) -> Cost {
        self.progress.spent
    }

    fn advance(
        &mut self,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Option<Int>, Stopped> {
        self.step(settings, control).map_err(|_| Stopped)?;
        Ok(self.progress.is_finished().then(|| {
            self.record(stats);
            &self.progress.snapshot.total * &self.sweep.factor
        }))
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
            let count = shared.count(self.fingerprint(), &self.left, stats);
            return Subtotal {
                stopped: count.is_err(),
                count: (count.unwrap_or_default() * &self.factor).into(),
            };
        }
        let (mut run, mut polled) = (self.start(settings), 0.0);
        while !run.progress.is_finished() {
            if run.progress.spent >= polled
                && (polled = run.progress.spent + settings.thresholds.instant, control.stopped()).1
            {
                break;
            }
            match run.step(settings, control) {
                Ok(()) => {}
                Err(Trouble::Stopped) => break,
                Err(trouble) if run.progress.cut(&self.recurrence, trouble) => {}
                Err(_) => {
                    stats.features.insert(Feature::ShortOfMemory);
                    break;
                }
            }
        }
        run.record(stats);
        // Under inclusion and exclusion, a part of the sum is no bound.
        let (stopped, is_signed) = (!run.progress.is_finished(), self.recurrence.worth.len() > 1);
        let count =
            if stopped && is_signed { Int::ZERO } else { &run.progress.snapshot.total * &self.factor };
        Subtotal { count: count.into(), stopped }
    }
}
