//! Runs work on several threads, or on the caller's alone.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Calls `work` on each item, each on a thread of its own. The first runs on the caller's, as does
/// any item for which no thread can be started.
pub fn in_parallel<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    // Each waits in a slot, since a thread that fails to start would take its item with it.
    let slots: Vec<_> = items.into_iter().map(|item| Mutex::new(Some(item))).collect();
    let run = |slot: &Mutex<Option<T>>| {
        let item = locked(slot).take().expect("each item is taken once");
        work(item)
    };
    if slots.len() <= 1 {
        return slots.iter().map(run).collect();
    }
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for slot in &slots[1..] {
            threads.push(thread::Builder::new().spawn_scoped(scope, || run(slot)));
        }
        let mut results = vec![run(&slots[0])];
        for (slot, thread) in slots[1..].iter().zip(threads) {
            results.push(match thread {
                Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                Err(_) => run(slot),
            });
        }
        results
    })
}

/// A panic on another thread is passed on when that thread is joined, so poison is no news.
pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
