//! Several counts of one problem take turns, and the first to end is right.
//!
//! The favourite is never interrupted: the outsiders work when it looks at the stop flag, on credit that its
//! work has earned them. An outsider's share is its odds of being the quicker. Those follow from two forecasts,
//! which start as estimates and are corrected by the progress that each count has made.

use super::cost::turns::*;
use super::cost::{Cost, SLICE};
use super::schedule::InUnits;
use super::threads::locked;
use super::units::Subtotal;
use super::work::{Counter, Outsider};
use super::{Control, Feature, Settings, Stats, Stopped, Thresholds};
use crate::problem::repeatable::Repeatable;
use loshu_model::Int;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, TryLockError};

/// A count that may run beside the favourite.
pub struct Entrant {
    pub counter: Box<dyn Counter>,
    /// How it sees the problem, if not plainly.
    pub feature: Option<Feature>,
}

/// Given the favourite's work so far, the counts that are now worth preparing, and were not before.
pub type Latecomers<'a> = Box<dyn FnMut(Cost, Control) -> Vec<Entrant> + Send + 'a>;

/// All that may run beside a favourite.
pub struct Field<'a> {
    pub entrants: Vec<Entrant>,
    pub latecomers: Latecomers<'a>,
    /// The bytes that their tables may take between them.
    pub memory: usize,
}

pub fn in_turns(
    favourite: impl FnOnce(Control, &mut Stats) -> Subtotal,
    estimate: Estimate,
    field: Field,
    settings: &Settings,
    control: Control,
    stats: &mut Stats,
) -> Subtotal {
    let Field { entrants, latecomers, memory } = field;
    let turns = Turns {
        estimate,
        looks: AtomicU64::new(0),
        done: Share::default(),
        furthest: Share::default(),
        is_overtaken: AtomicBool::new(false),
        outsiders: Mutex::new(Outsiders {
            candidates: entrants.into_iter().map(Candidate::new).collect(),
            latecomers,
            next_call: 0.0,
        }),
        winner: OnceLock::new(),
        // Only the favourite is known to other shards.
        settings: Settings { memory, exchange: None, ..settings.clone() },
        control,
    };
    let stop = || turns.look();
    let progress = |done: f64| turns.report(&turns.done, done);
    let mut own = Stats::default();
    let subtotal = favourite(Control { stop: &stop, progress: &progress }, &mut own);

    let Some(Win { count, stats: winning }) = turns.winner.into_inner() else {
        stats.absorb(&own);
        return subtotal;
    };
    stats.absorb(&winning);
    stats.absorb(&own);
    stats.features.insert(Feature::Outsider);
    Subtotal { count: count.into(), stopped: false }
}

/// The greatest share of a count that has been reported done, by any thread.
#[derive(Default)]
struct Share(AtomicU64);

impl Share {
    fn raise(&self, done: f64) {
        // Floats above zero are in the order of their bits.
        if done > 0.0 {
            self.0.fetch_max(done.to_bits(), Relaxed);
        }
    }

    fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Relaxed))
    }
}

/// What a count is expected to cost, before it starts.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub cost: Cost,
    /// See [`Counter::merges_states`].
    pub merges_states: bool,
}

impl Estimate {
    pub fn of(counter: &dyn Counter) -> Self {
        Self { cost: counter.cost(), merges_states: counter.merges_states() }
    }

    /// What the count will cost in all, now that it has spent so much on this share of its work. The estimate
    /// weighs as much as some work at the estimated pace. A search's is the surer, and its progress the coarser.
    fn corrected(self, spent: Cost, done: f64) -> Cost {
        let cost = self.cost.clamp(1.0, Cost::from(f32::MAX));
        let weight = if self.merges_states { FIRST_EVIDENCE.min(cost) } else { TRUST_IN_A_SEARCH * cost };
        ((spent + weight) / (done + weight / cost)).max(spent)
    }
}

struct Turns<'a> {
    /// Of the favourite: its estimate, its looks at the stop flag, and its progress.
    estimate: Estimate,
    looks: AtomicU64,
    done: Share,
    /// The progress of whichever count has got furthest, which is what the caller is told.
    furthest: Share,
    is_overtaken: AtomicBool,
    outsiders: Mutex<Outsiders<'a>>,
    winner: OnceLock<Win>,
    settings: Settings,
    control: Control<'a>,
}

struct Outsiders<'a> {
    candidates: Vec<Candidate>,
    latecomers: Latecomers<'a>,
    next_call: Cost,
}

struct Win {
    count: Int,
    stats: Stats,
}

impl Turns<'_> {
    fn report(&self, share: &Share, done: f64) {
        share.raise(done);
        self.furthest.raise(done);
        (self.control.progress)(self.furthest.get());
    }

    /// The favourite looks at the stop flag, which stands for a slice of its work.
    fn look(&self) -> bool {
        let work = SLICE * (self.looks.fetch_add(1, Relaxed) + 1) as Cost;
        if work > self.settings.thresholds.head_start && self.winner.get().is_none() {
            match self.outsiders.try_lock() {
                Ok(mut outsiders) => self.give_turns(&mut outsiders, work),
                // Other threads go on with the favourite, unless an outsider has better use for their cores.
                Err(TryLockError::WouldBlock) if self.is_overtaken.load(Relaxed) => {
                    drop(locked(&self.outsiders));
                }
                Err(_) => {}
            }
        }
        self.winner.get().is_some() || self.control.stopped()
    }

    /// Lets the outsiders work, the likeliest first, until none has credit for another turn.
    fn give_turns(&self, outsiders: &mut Outsiders, work: Cost) {
        if work >= outsiders.next_call {
            outsiders.next_call = GROWTH_BETWEEN_CALLS * work;
            let latecomers = (outsiders.latecomers)(work, self.control.quiet());
            outsiders.candidates.extend(latecomers.into_iter().map(Candidate::new));
        }

        let to_beat = self.estimate.corrected(work, self.done.get());
        let earned = work - self.settings.thresholds.head_start;
        let Thresholds { least_odds, best_odds, .. } = self.settings.thresholds;
        let candidates = &mut outsiders.candidates;
        loop {
            let odds: Vec<f64> = candidates.iter().map(|candidate| candidate.odds(to_beat)).collect();
            let credit =
                |at: usize| odds[at].min(best_odds).max(least_odds) * earned - candidates[at].spent();
            let able = (0..odds.len()).filter(|&at| credit(at) >= candidates[at].next_cost());
            let Some(at) = able.max_by(|&a, &b| odds[a].total_cmp(&odds[b])) else { return };
            if self.winner.get().is_some() || self.control.stopped() {
                return;
            }
            self.is_overtaken.store(odds[at] > 1.0, Relaxed);

            let budget = credit(at);
            let share_of_memory = odds[at] / odds.iter().sum::<f64>();
            let memory = (share_of_memory * self.settings.memory as f64) as usize;
            let settings = Settings { memory, ..self.settings.clone() };
            match candidates[at].take_turn(budget, &settings, self) {
                Ok(None) => {}
                Ok(Some(win)) => {
                    self.winner.get_or_init(|| win);
                }
                Err(Stopped) => {
                    candidates.remove(at);
                }
            }
        }
    }
}

struct Candidate {
    /// Until it has been made as cheap as it can be. Then it is `running`.
    waiting: Option<Box<dyn Counter>>,
    running: Option<Box<dyn Outsider>>,
    feature: Option<Feature>,
    estimate: Estimate,
    spent_on_refining: Cost,
    done: Share,
}

impl Candidate {
    fn new(Entrant { counter, feature }: Entrant) -> Self {
        Self {
            estimate: Estimate::of(&*counter),
            waiting: Some(counter),
            running: None,
            feature,
            spent_on_refining: 0.0,
            done: Share::default(),
        }
    }

    fn spent_on_counting(&self) -> Cost {
        self.running.as_ref().map_or(0.0, |running| running.spent())
    }

    fn spent(&self) -> Cost {
        self.spent_on_refining + self.spent_on_counting()
    }

    fn next_cost(&self) -> Cost {
        match &self.running {
            Some(running) => running.next_cost(),
            None => self.spent_on_refining.max(SLICE),
        }
    }

    fn forecast(&self) -> Cost {
        self.estimate.corrected(self.spent_on_counting(), self.done.get())
    }

    /// Of its being clearly quicker than a count that costs `to_beat`. The logarithm of a forecast's error is
    /// taken to be logistic. No sample shows how many states will meet, so there the error grows with the way to go.
    fn odds(&self, to_beat: Cost) -> f64 {
        let cost = self.forecast();
        let mut doubt = DOUBT;
        if self.estimate.merges_states {
            let way_to_go = cost / (self.spent_on_counting() + FIRST_EVIDENCE);
            doubt += DOUBT_OF_MERGING * way_to_go.max(1.0).log_e();
        }
        let ln_odds = (to_beat / (CLEARLY_QUICKER * cost)).log_e() / doubt;
        ln_odds.exp_e().clamp(f64::MIN_POSITIVE, f64::from(f32::MAX))
    }

    /// An error means that it gives up.
    fn take_turn(
        &mut self,
        credit: Cost,
        settings: &Settings,
        turns: &Turns,
    ) -> Result<Option<Win>, Stopped> {
        // However much credit it has, its forecast must be able to prove wrong.
        let budget = credit.min(LONGEST_TURN * self.forecast()).max(self.next_cost());
        let Some(running) = &mut self.running else {
            self.refine(budget, settings, turns.control.quiet());
            return Ok(None);
        };
        let progress = |done: f64| turns.report(&self.done, done);
        let mut stats = Stats::default();
        let count = running.advance(
            budget,
            settings,
            Control { progress: &progress, ..turns.control },
            &mut stats,
        )?;
        stats.features.extend(self.feature);
        Ok(count.map(|count| Win { count, stats }))
    }

    /// Once that is done within a turn, the count starts.
    fn refine(&mut self, budget: Cost, settings: &Settings, control: Control) {
        let Some(mut counter) = self.waiting.take() else { return };
        let spent = control.work_within(budget, |control| counter.refine(Cost::INFINITY, control));
        self.spent_on_refining += spent;
        self.estimate = Estimate::of(&*counter);
        if spent > budget {
            self.waiting = Some(counter);
            return;
        }
        let own = counter.as_outsider(settings);
        self.running = Some(own.unwrap_or_else(|| Box::new(InUnits::new(counter, settings, control))));
    }
}
