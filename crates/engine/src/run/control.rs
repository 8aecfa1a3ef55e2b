//! How a caller stops and watches a search.

use super::Stopped;
use super::cost::{Cost, SLICE};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The engine's only link to the outside. A time limit is a `stop` that reads a clock.
#[derive(Clone, Copy)]
pub struct Control<'a> {
    /// Asked every millisecond or so, from any thread. Once true, it must stay true for that call.
    pub stop: &'a (dyn Fn() -> bool + Sync),
    /// Told the share of the work that is done, from 0 to 1, where that can be judged.
    pub progress: &'a (dyn Fn(f64) + Sync),
}

impl<'a> Control<'a> {
    /// Runs to the end, unwatched.
    pub const NONE: Control<'static> = Control { stop: &|| false, progress: &|_| {} };

    /// The same stop, with nobody told of the progress.
    pub fn quiet(self) -> Self {
        Self { stop: self.stop, ..Control::NONE }
    }

    /// Also stops `work` once it has cost about `budget`. That is judged by its looks at the stop flag,
    /// which keeps it repeatable.
    pub(crate) fn within<T>(self, budget: Cost, work: impl FnOnce(Control) -> T) -> T {
        self.looking(&AtomicU64::new(0), budget, work)
    }

    /// The same, for work that keeps its own results. Gives its cost, which is over `budget` if that stopped it.
    pub(crate) fn work_within(self, budget: Cost, work: impl FnOnce(Control)) -> Cost {
        let looks = AtomicU64::new(0);
        self.looking(&looks, budget, work);
        looks.into_inner().saturating_sub(1) as Cost * SLICE
    }

    fn looking<T>(self, looks: &AtomicU64, budget: Cost, work: impl FnOnce(Control) -> T) -> T {
        let stop = || {
            let spent = looks.fetch_add(1, Relaxed) as Cost * SLICE;
            spent > budget || self.stopped()
        };
        work(Control { stop: &stop, ..self })
    }

    /// For tasks that run one after another, what each reports its progress to. Each has a stretch of the whole
    /// in proportion to its cost.
    pub(crate) fn stretches(self, costs: &[Cost]) -> Vec<impl Fn(f64) + Sync + use<'a>> {
        let weights = costs.iter().map(|cost| cost.clamp(1.0, f64::from(f32::MAX)));
        let whole: f64 = weights.clone().sum();
        let mut stretches = Vec::new();
        let mut start = 0.0;
        for weight in weights {
            stretches.push(move |done: f64| (self.progress)((start + done * weight) / whole));
            start += weight;
        }
        stretches
    }

    /// Fails if it is time to stop.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.stopped() { Err(Stopped) } else { Ok(()) }
    }

    pub fn stopped(&self) -> bool {
        (self.stop)()
    }
}
