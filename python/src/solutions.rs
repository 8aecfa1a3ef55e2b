//! A lazy list of solutions.
//!
//! A thread for each solution would cost more than most solutions do. So the search runs on the
//! caller's thread, and looks for signals whenever it asks whether to stop.

use crate::puzzle::Solution;
use crate::waiting::{TICK, memory_error};
use pyo3::prelude::*;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Instant;

struct Listener {
    caller: ThreadId,
    last_look: Instant,
    raised: Option<PyErr>,
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn is_interrupted(listener: &Mutex<Listener>) -> bool {
    let state = locked(listener);
    if state.raised.is_some() || state.last_look.elapsed() < TICK || state.caller != thread::current().id() {
        return state.raised.is_some();
    }
    // A handler may take any time, and the other threads must not wait for it.
    drop(state);
    let raised = Python::attach(|py| py.check_signals()).err();
    let mut state = locked(listener);
    state.last_look = Instant::now();
    state.raised = raised;
    state.raised.is_some()
}

#[pyclass(frozen, module = "loshu._native")]
pub struct Solutions {
    search: Mutex<loshu::Solutions>,
    listener: Arc<Mutex<Listener>>,
}

impl Solutions {
    pub fn new(
        solver: &loshu::Solver,
        puzzle: &loshu::Puzzle,
        sorted: bool,
        skip: Option<loshu::Integer>,
    ) -> Self {
        let listener = Listener { caller: thread::current().id(), last_look: Instant::now(), raised: None };
        let listener = Arc::new(Mutex::new(listener));
        let shared = Arc::clone(&listener);
        let solver = solver.clone().stop_when(move || is_interrupted(&shared));
        let shared = Arc::clone(&listener);
        let solver = solver.on_memory_refused(move || locked(&shared).raised = Some(memory_error()));
        let search = match skip {
            Some(skip) => solver.sorted_solutions_after(puzzle, &skip),
            None if sorted => solver.sorted_solutions(puzzle),
            None => solver.solutions(puzzle),
        };
        Self { search: Mutex::new(search), listener }
    }
}

#[pymethods]
impl Solutions {
    /// Whether it was in time, and the next solution. After a stop of either kind it can go on.
    fn next(&self, py: Python) -> PyResult<(bool, Option<Solution>)> {
        py.detach(|| {
            let mut search = locked(&self.search);
            let mut listener = locked(&self.listener);
            listener.caller = thread::current().id();
            listener.last_look = Instant::now();
            drop(listener);

            let was_in_time = match search.next() {
                // If a signal came with a solution, the next call is stopped at once and raises it.
                Some(Ok(solution)) => return Ok((true, Some(Solution(solution)))),
                Some(Err(_)) => {
                    search.resume();
                    false
                }
                None => true,
            };
            match locked(&self.listener).raised.take() {
                Some(raised) => Err(raised),
                None => Ok((was_in_time, None)),
            }
        })
    }
}
