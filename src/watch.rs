//! The thread that watches a search: it keeps the time limit, heeds Ctrl-C and draws the progress.

use crate::outcome::{self, Failure, Outcome};
use crate::output::{self, Output};
use crate::{signals, terminal, wording};
use loshu::{Solver, Stats};
use loshu_messages::say;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(100);
/// Work that ends sooner shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(500);
/// How long a search may take to heed a stop before the program ends without it.
const GRACE: Duration = Duration::from_millis(1500);
/// The same for reading a puzzle's text, which heeds none and has nothing to lose.
const GRACE_FOR_READING: Duration = Duration::from_millis(300);

/// What the work and its watcher tell each other.
#[derive(Default)]
pub struct Gauges {
    interrupted: Arc<AtomicBool>,
    halted: AtomicBool,
    awaiting_input: AtomicBool,
    reading_puzzle: AtomicBool,
    memory_refused: AtomicBool,
    /// What the watcher prints if it has to end the program with nothing known.
    parting_answer: Mutex<Option<&'static str>>,
    /// The bits of the share that is done; zero while it is unknown.
    share: AtomicU64,
    pub solutions: AtomicU64,
    pub puzzles: AtomicU64,
}

impl Gauges {
    pub fn should_stop(&self) -> bool {
        self.halted.load(Relaxed) || self.interrupted.load(Relaxed)
    }

    pub fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    pub fn set_share(&self, share: f64) {
        self.share.store(share.to_bits(), Relaxed);
    }

    /// Runs a read that may wait for a person or another program.
    pub fn awaiting_input<T>(&self, read: impl FnOnce() -> T) -> T {
        self.awaiting_input.store(true, Relaxed);
        let result = read();
        self.awaiting_input.store(false, Relaxed);
        result
    }

    /// Runs the reading of a puzzle, which cannot be stopped.
    pub fn reading_puzzle<T>(&self, read: impl FnOnce() -> T) -> T {
        self.reading_puzzle.store(true, Relaxed);
        let result = read();
        self.reading_puzzle.store(false, Relaxed);
        result
    }

    pub fn set_parting_answer(&self, answer: Option<&'static str>) {
        *self.parting_answer.lock().unwrap_or_else(PoisonError::into_inner) = answer;
    }

    /// The solver, made to heed a stop and to report a refusal of memory here.
    pub fn watching(self: &Arc<Self>, solver: Solver) -> Solver {
        let for_stop = Arc::clone(self);
        let for_memory = Arc::clone(self);
        solver
            .stop_when(move || for_stop.should_stop())
            .on_memory_refused(move || for_memory.memory_refused.store(true, Relaxed))
    }

    /// The outcome, with a word on memory if it is a stop and the system has refused some.
    pub fn naming_memory(&self, outcome: Outcome, stats: &Stats) -> Outcome {
        match outcome {
            Err(Failure::Stopped(known))
                if self.memory_refused.load(Relaxed) || stats.was_refused_memory() =>
            {
                Err(Failure::Stopped(say::lines(known, say::memory_refused())))
            }
            other => other,
        }
    }

    fn show(&self, elapsed: Duration) {
        let share = Some(f64::from_bits(self.share.load(Relaxed))).filter(|&share| share > 0.0);
        let puzzles = self.puzzles.load(Relaxed);
        let solutions = self.solutions.load(Relaxed);
        let mut parts = Vec::new();
        if puzzles > 0 {
            parts.push(say::puzzles(puzzles));
        }
        if solutions > 0 {
            parts.push(say::solutions(solutions));
        }
        let seconds = elapsed.as_secs_f64();
        parts.push(match share {
            Some(share) => say::time_left(wording::duration(seconds * (1.0 - share) / share)),
            None => say::searching_for(wording::duration(seconds)),
        });
        terminal::show_progress(share, parts.into_iter().map(terminal::word).collect::<Vec<_>>().join(", "));
    }
}

/// Watches until it is dropped.
pub struct Watch {
    pub gauges: Arc<Gauges>,
    thread: Option<WatcherThread>,
}

struct WatcherThread {
    /// Dropping it wakes and ends the thread.
    lifeline: mpsc::Sender<()>,
    handle: JoinHandle<()>,
}

impl Watch {
    pub fn start(timeout: Option<Duration>, output: &Output) -> Result<Self, Failure> {
        let gauges = Arc::<Gauges>::default();
        let watcher = Watcher {
            gauges: Arc::clone(&gauges),
            output: output.clone(),
            deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
        };
        let (lifeline, ended) = mpsc::channel();
        let handle = thread::Builder::new()
            .spawn(move || watcher.run(&ended))
            .map_err(|error| Failure::usage(say::cannot_start_thread(error), say::raise_system_limits()))?;
        signals::flag_interrupts(Arc::clone(&gauges.interrupted));
        Ok(Self { gauges, thread: Some(WatcherThread { lifeline, handle }) })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some(WatcherThread { lifeline, handle }) = self.thread.take() {
            drop(lifeline);
            let _ = handle.join();
        }
        terminal::hide_progress();
    }
}

struct Watcher {
    gauges: Arc<Gauges>,
    output: Output,
    deadline: Option<Instant>,
}

impl Watcher {
    fn run(&self, ended: &mpsc::Receiver<()>) {
        let attended = terminal::can_show_progress();
        let mut busy_since = Instant::now();
        let mut stopped_at: Option<Instant> = None;
        loop {
            let time_left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            if time_left == Some(Duration::ZERO) {
                self.gauges.halt();
            }
            if self.gauges.should_stop() {
                self.end_if_stuck(stopped_at.get_or_insert_with(Instant::now).elapsed());
            }
            if self.gauges.awaiting_input.load(Relaxed) {
                busy_since = Instant::now();
                terminal::hide_progress();
            } else if attended && busy_since.elapsed() >= QUIET_TIME {
                self.gauges.show(busy_since.elapsed());
            }
            let pause = time_left.filter(|left| !left.is_zero()).map_or(TICK, |left| left.min(TICK));
            if ended.recv_timeout(pause) != Err(RecvTimeoutError::Timeout) {
                return;
            }
        }
    }

    /// Ends the program if the work cannot see that it should stop, as when it waits for input.
    fn end_if_stuck(&self, waited: Duration) {
        let patience = if self.gauges.awaiting_input.load(Relaxed) {
            TICK
        } else if self.gauges.reading_puzzle.load(Relaxed) {
            GRACE_FOR_READING
        } else {
            GRACE
        };
        // A slow reader gets its answers whole, unless the user has asked to stop.
        let may_end = self.output.is_drained() || (self.gauges.interrupted.load(Relaxed) && waited >= GRACE);
        if waited >= patience && may_end {
            terminal::hide_progress();
            if let Some(answer) = *self.gauges.parting_answer.lock().unwrap_or_else(PoisonError::into_inner) {
                // The status says that it was stopped, even if this cannot be written.
                let _ = output::print(answer);
            }
            let status = outcome::report(Err(Failure::Stopped(say::answer_not_known())));
            std::process::exit(status as i32);
        }
    }
}
