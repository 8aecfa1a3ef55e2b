//! Cutting a search short.

use loshu_messages::say;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

/// A search sees whether the system still has memory to give at one in so many looks at its stop.
const LOOKS_TO_A_MEMORY_CHECK: u32 = 4;

/// The search was cut short before the answer was known.
///
/// Each question of [`Solver`](crate::Solver) says what its `T` means.
#[derive(Clone, Debug)]
pub struct Stopped<T = ()>(Box<T>);

impl<T> Stopped<T> {
    /// `Ok(answer)` only if the search finished.
    pub(crate) fn unless(finished: bool, answer: T) -> Result<T, Self> {
        if finished { Ok(answer) } else { Err(Self::with(answer)) }
    }

    pub(crate) fn with(so_far: T) -> Self {
        Self(Box::new(so_far))
    }

    /// What was known by then. It is not the answer.
    pub fn so_far(&self) -> &T {
        &self.0
    }
}

impl<T> fmt::Display for Stopped<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&say::stopped_before_answer().text(crate::Language::English))
    }
}

impl<T: fmt::Debug> std::error::Error for Stopped<T> {}

/// Stops searches from another thread. Its clones are all the same switch, and it cannot be reset.
///
/// ```
/// use loshu::{Cancel, Puzzle, Solver};
///
/// let puzzle = Puzzle::parse("grid 7; same(sums(rows, columns, diagonals))")?;
/// let cancel = Cancel::new();
/// let mut solver = Solver::new().cancel_with(&cancel);
/// let search = std::thread::spawn(move || solver.count(&puzzle));
/// cancel.cancel();
/// assert!(search.join().unwrap().is_err());
/// # Ok::<(), loshu::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that watches this switch, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A moment that may never come. Only one that does come reads the clock.
#[derive(Clone, Copy)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(time: Option<Duration>) -> Self {
        Self(time.and_then(|time| Instant::now().checked_add(time)))
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// All the ways in which a caller stops and watches a search.
#[derive(Clone, Default)]
pub(crate) struct Supervision {
    pub timeout: Option<Duration>,
    pub stops: Vec<Arc<dyn Fn() -> bool + Send + Sync>>,
    pub progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    pub on_memory_refused: Option<Arc<dyn Fn() + Send + Sync>>,
}

impl Supervision {
    /// When a question asked now runs out of time.
    pub fn deadline(&self) -> Deadline {
        Deadline::after(self.timeout)
    }

    pub fn wants_stop(&self, deadline: Deadline) -> bool {
        self.stops.iter().any(|stop| stop()) || deadline.has_passed()
    }

    pub fn report(&self, share: f64) {
        if let Some(progress) = &self.progress {
            progress(share);
        }
    }

    pub fn report_refused_memory(&self) {
        if let Some(listener) = &self.on_memory_refused {
            listener();
        }
    }

    /// Runs `search` until it ends, `stop` first says so, or the system runs out of memory.
    pub fn run_until<T>(
        &self,
        stop: impl Fn() -> bool + Sync,
        search: impl FnOnce(loshu_engine::Control) -> T,
    ) -> T {
        let looks = AtomicU32::new(1);
        // The engine needs a stop that stays true, which a caller's function may not be.
        let stopped = AtomicBool::new(false);
        let latched = || {
            if stopped.load(Ordering::Relaxed) {
                return true;
            }
            let look = looks.fetch_add(1, Ordering::Relaxed);
            if stop() {
                stopped.store(true, Ordering::Relaxed);
            } else if look.is_multiple_of(LOOKS_TO_A_MEMORY_CHECK) && loshu_engine::is_memory_refused() {
                self.report_refused_memory();
                stopped.store(true, Ordering::Relaxed);
            }
            stopped.load(Ordering::Relaxed)
        };
        search(loshu_engine::Control { stop: &latched, progress: &|share| self.report(share) })
    }

    /// Runs the search for one question.
    pub fn run<T>(&self, search: impl FnOnce(loshu_engine::Control) -> T) -> T {
        let deadline = self.deadline();
        self.run_until(|| self.wants_stop(deadline), search)
    }
}
