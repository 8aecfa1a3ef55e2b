//! Runs the counts that lost a contest on a doubtful estimate beside its winner. The first to end is right.
//!
//! They work when the favourite looks at the stop flag, on credit that its work has earned them.

use super::cost::{self, Cost, SLICE};
use super::units::Subtotal;
use super::work::Outsider;
use super::{Control, Feature, Settings, Stats, Stopped};
use loshu_model::Int;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

/// `cost` is what the favourite is expected to take.
pub fn hedged(
    favourite: impl FnOnce(Control, &mut Stats) -> Subtotal,
    cost: Cost,
    outsiders: Vec<Box<dyn Outsider>>,
    settings: &Settings,
    control: Control,
    stats: &mut Stats,
) -> Subtotal {
    if outsiders.is_empty() {
        return favourite(control, stats);
    }
    let share = cost::contest::share_of_outsiders(cost).max(settings.thresholds.least_outside_share);
    let rivals = outsiders.len() as f64;
    let settings =
        &Settings { memory: settings.memory / cost::contest::OUTSIDERS_TO_THE_MEMORY, ..settings.clone() };
    let outsiders = Mutex::new(outsiders);
    let looks = AtomicU64::new(0);
    let winner = OnceLock::new();
    let stop = || {
        let work = SLICE * (looks.fetch_add(1, Relaxed) + 1) as Cost;
        let credit = (share * work + cost::contest::credit_for_overrun(work, cost)) / rivals;
        // One thread at a time works on them, and the others go on with the favourite.
        if let Ok(mut outsiders) = outsiders.try_lock()
            && winner.get().is_none()
            && let Some(win) = spend(&mut outsiders, credit, settings, control.quiet())
        {
            winner.get_or_init(|| win);
        }
        winner.get().is_some() || control.stopped()
    };

    let mut own = Stats::default();
    let subtotal = favourite(Control { stop: &stop, ..control }, &mut own);
    let Some(Win { count, stats: winning }) = winner.into_inner() else {
        stats.absorb(&own);
        return subtotal;
    };
    stats.absorb(&winning);
    stats.absorb(&own);
    stats.features.insert(Feature::Outsider);
    Subtotal { count: count.into(), stopped: false }
}

struct Win {
    count: Int,
    stats: Stats,
}

/// Advances each outsider for as long as its credit lasts. One that gives up, for lack of memory, is dropped.
fn spend(
    outsiders: &mut Vec<Box<dyn Outsider>>,
    credit: Cost,
    settings: &Settings,
    control: Control,
) -> Option<Win> {
    let mut at = 0;
    while let Some(outsider) = outsiders.get_mut(at) {
        let can_afford_step = outsider.spent() + outsider.next_cost() <= credit;
        if !can_afford_step {
            at += 1;
            continue;
        }
        let mut stats = Stats::default();
        match outsider.advance(settings, control, &mut stats) {
            Ok(Some(count)) => return Some(Win { count, stats }),
            Ok(None) => {}
            Err(Stopped) => {
                outsiders.remove(at);
            }
        }
    }
    None
}
