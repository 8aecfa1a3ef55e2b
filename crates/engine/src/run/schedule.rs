//! Works through a shard's units, and keeps a ledger that is true at every moment.

use super::cost::turns::LONGEST_TURN;
use super::cost::{self, Cost};
pub use super::queue::Deal;
use super::queue::{Queue, Unit};
use super::threads::{in_parallel, locked};
use super::units::{Subtotal, Units, survey};
use super::work::{Counter, Outsider};
use super::{Control, Feature, Settings, Stats, Stopped};
use loshu_model::{Int, Rational};
use std::sync::Mutex;

/// What is done of one shard. All keys in it are whole.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    /// Every unit up to and including this one has been begun.
    pub last: Option<Vec<Int>>,
    /// Those of them that were not finished.
    pub unfinished: Vec<Vec<Int>>,
    /// There is no unit after `last`.
    pub all_begun: bool,
    /// The weight of the solutions in the finished units.
    pub total: Rational,
    pub correction: Option<Rational>,
}

impl Ledger {
    /// Units without solutions leave no trace while the last that was begun is unfinished.
    pub fn has_finished_work(&self) -> bool {
        self.total != Rational::ZERO
            || self.has_all_units()
            || self.last.as_ref().is_some_and(|last| !self.unfinished.contains(last))
    }

    pub fn has_all_units(&self) -> bool {
        self.all_begun && self.unfinished.is_empty()
    }
}

/// Counts all the units, as shard 1 of 1.
pub fn count_whole(
    units: &dyn Units,
    cost: Cost,
    settings: &Settings,
    control: Control,
    stats: &mut Stats,
) -> Subtotal {
    let settings = &Settings { threads: settings.threads_for(cost), ..settings.clone() };
    let unit = if settings.threads > 1 { cost::THREADED_UNIT } else { cost::WATCHED_UNIT };
    let deal = whole_deal(units, (cost / unit).max(settings.thresholds.fewest_units), cost, control);
    let ledger = Mutex::default();
    let partial = count_shard(units, deal, &ledger, settings, control, stats);
    let ledger = locked(&ledger);
    Subtotal { count: partial + &ledger.total, stopped: !ledger.has_all_units() }
}

/// About `wanted` units, all for one shard.
fn whole_deal(units: &dyn Units, wanted: f64, cost: Cost, control: Control) -> Deal {
    let wanted = wanted.min(cost::MOST_WANTED_UNITS);
    let most = (cost / cost::CHEAPEST_UNIT).clamp(wanted, cost::MOST_KEYS_A_SHARD);
    let length = survey(units, wanted, most, control).last().map_or(0, |layer| layer.length);
    Deal { shard: 1, shards: 1, length, dealt: length }
}

/// Any count as an outsider. Its ledger keeps the units that are done, and those under way when a turn ends are
/// begun again. Turns grow, so that this loses little.
pub struct InUnits {
    units: Box<dyn Units>,
    deal: Deal,
    ledger: Mutex<Ledger>,
    stats: Stats,
    spent: Cost,
    /// What the first turn should have, to finish a unit.
    first_turn: Cost,
}

impl InUnits {
    /// Enough for the first that are done to correct its forecast.
    const FEWEST_UNITS_A_THREAD: f64 = 16.0;

    pub fn new(counter: Box<dyn Counter>, settings: &Settings, control: Control) -> Self {
        let cost = counter.cost();
        let fewest = Self::FEWEST_UNITS_A_THREAD * settings.threads.max(1) as f64;
        let units = counter.into_units();
        let deal = whole_deal(&*units, (cost / cost::WATCHED_UNIT).max(fewest), cost, control);
        let first_turn = if deal.length == 0 { LONGEST_TURN * cost } else { cost::WATCHED_UNIT };
        Self { units, deal, ledger: Mutex::default(), stats: Stats::default(), spent: 0.0, first_turn }
    }
}

impl Outsider for InUnits {
    fn spent(&self) -> Cost {
        self.spent
    }

    fn next_cost(&self) -> Cost {
        self.spent.max(self.first_turn).max(cost::WATCHED_UNIT)
    }

    fn advance(
        &mut self,
        budget: Cost,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Option<Int>, Stopped> {
        // A checkpoint's tables belong to the favourite's unit.
        let settings = &Settings { saved: None, ..settings.clone() };
        let mut is_cut_short = false;
        let spent = control.work_within(budget, |control| {
            count_shard(&*self.units, self.deal, &self.ledger, settings, control, &mut self.stats);
            is_cut_short = control.stopped();
        });
        self.spent += spent;

        let ledger = locked(&self.ledger);
        if !ledger.has_all_units() {
            // Only a lack of memory ends a turn early.
            return if is_cut_short { Ok(None) } else { Err(Stopped) };
        }
        stats.absorb(&self.stats);
        stats.record_symmetries(self.units.symmetries());
        Ok(Some(whole_number(&ledger.total)))
    }
}

/// The weight of all the units of a count.
pub fn whole_number(total: &Rational) -> Int {
    let count = total.floor();
    assert!(*total == count.clone().into(), "weights must add up to a whole number");
    count
}

/// Hands units to the threads, and enters each in the ledger as it does.
struct Dispatcher<'a> {
    queue: Queue<'a>,
    /// The units that an earlier run left unfinished.
    again: Vec<Vec<Int>>,
    ledger: &'a Mutex<Ledger>,
    share_done: f64,
}

impl Dispatcher<'_> {
    fn begin(&mut self, control: Control) -> Option<Unit> {
        if let Some(key) = self.again.pop() {
            control.check().ok()?;
            return Some(Unit { key, share: 0.0 });
        }
        if locked(self.ledger).all_begun {
            return None;
        }
        let unit = self.queue.next(control).ok()?;
        let mut ledger = locked(self.ledger);
        match &unit {
            Some(Unit { key, .. }) => {
                ledger.last = Some(key.clone());
                ledger.unfinished.push(key.clone());
            }
            None => ledger.all_begun = true,
        }
        unit
    }

    fn finish(&mut self, unit: &Unit, weight: Rational) {
        let mut ledger = locked(self.ledger);
        ledger.unfinished.retain(|key| *key != unit.key);
        ledger.total += weight;
        self.share_done += unit.share;
    }
}

/// Counts the units that the ledger lacks, until none is left or `control` says stop. Nobody else writes to
/// the ledger meanwhile. Returns the weight that was found in units that were cut short.
pub fn count_shard(
    units: &dyn Units,
    deal: Deal,
    ledger: &Mutex<Ledger>,
    settings: &Settings,
    control: Control,
    stats: &mut Stats,
) -> Rational {
    let Ledger { last, unfinished: again, .. } = locked(ledger).clone();
    let Ok(queue) = Queue::new(units.worker(), deal, last.as_deref(), control) else { return Rational::ZERO };
    // A few large units take turns with all the threads and all the memory.
    let in_turn = queue.is_shorter_than(if units.has_threaded_units() { 4 * settings.threads } else { 2 });
    let workers = if in_turn { 1 } else { settings.threads.max(1) };
    let each = Settings {
        threads: settings.threads / workers,
        memory: settings.memory / workers,
        saved: settings.saved.clone().filter(|_| workers == 1),
        ..settings.clone()
    };
    let is_lone_unit = deal.length == 0;
    let share_done = if is_lone_unit { 0.0 } else { (1.0 - queue.share_left()).max(0.0) };
    let dispatcher = Mutex::new(Dispatcher { queue, again, ledger, share_done });

    // Progress within a unit is told only while no other is under way.
    let watched_share = |unit: &Unit| match workers {
        _ if is_lone_unit => 1.0,
        1 => unit.share,
        _ => 0.0,
    };
    let work = |_| {
        let mut worker = units.worker();
        let mut stats = Stats::default();
        loop {
            let mut dispatching = locked(&dispatcher);
            let Some(unit) = dispatching.begin(control) else { return (Rational::ZERO, stats) };
            let done = dispatching.share_done;
            drop(dispatching);

            let share = watched_share(&unit);
            let progress = |within: f64| (control.progress)((done + share * within).min(1.0));
            progress(0.0);
            let within =
                if share > 0.0 { Control { progress: &progress, ..control } } else { control.quiet() };
            let part = worker.count(&unit.key, &each, within, &mut stats);
            if part.stopped {
                return (part.count, stats);
            }
            locked(&dispatcher).finish(&unit, part.count);
            if deal.shards > 1 && deal.dealt > 0 {
                stats.features.insert(Feature::DividedShard);
            }
        }
    };

    let mut cut_short = Rational::ZERO;
    for (weight, own) in in_parallel(0..workers, work) {
        cut_short += weight;
        stats.absorb(&own);
    }
    cut_short
}
