//! Long work without the interpreter's lock, and with an ear for Ctrl-C.

use loshu::{Cancel, Solver};
use loshu_messages::say;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// How long a signal may wait for its handler.
pub const TICK: Duration = Duration::from_millis(50);
/// As much as the command has on its main thread, and some to spare.
const STACK_BYTES: usize = 16 << 20;

/// Asks on a thread of its own, since only the caller's can run Python's signal handlers and
/// `progress`. If either raises, the search is cancelled and left to end by itself.
pub fn ask<T: Send + 'static>(
    py: Python,
    solver: &Solver,
    progress: Option<&Bound<PyAny>>,
    question: impl FnOnce(&mut Solver) -> T + Send + 'static,
) -> PyResult<T> {
    let cancel = Cancel::new();
    let share = Arc::new(AtomicU64::new(0));
    let reported = Arc::clone(&share);
    let was_refused = Arc::new(AtomicBool::new(false));
    let refusal = Arc::clone(&was_refused);
    let solver = solver.clone().cancel_with(&cancel).on_memory_refused(move || refusal.store(true, Relaxed));
    let mut solver = solver.on_progress(move |done| reported.store(done.to_bits(), Relaxed));

    // Nothing is sent: the channel closes when the thread ends, even by a panic.
    let (running, mut ended) = mpsc::channel::<()>();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let _running = running;
        question(&mut solver)
    })?;
    loop {
        let ended = &mut ended;
        if py.detach(move || ended.recv_timeout(TICK)) != Err(mpsc::RecvTimeoutError::Timeout) {
            let answer = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            if was_refused.load(Relaxed) {
                return Err(memory_error());
            }
            return Ok(answer);
        }
        if let Err(raised) = run_handlers(py, progress, f64::from_bits(share.load(Relaxed))) {
            cancel.cancel();
            return Err(raised);
        }
    }
}

fn run_handlers(py: Python, progress: Option<&Bound<PyAny>>, share: f64) -> PyResult<()> {
    py.check_signals()?;
    if let Some(progress) = progress {
        progress.call1((share,))?;
    }
    Ok(())
}

/// For a search that stopped because the system refused it memory.
pub fn memory_error() -> PyErr {
    PyMemoryError::new_err(say::stopped_for_memory().text(crate::messages::language()))
}
