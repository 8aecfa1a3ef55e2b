//! Many small questions on all threads, answered in order.

use crate::{Cancel, Solver, Stats};
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// How far the work may run ahead of the oldest unanswered item, which bounds the memory.
const WINDOW: usize = 1024;
/// As much as a program's main thread usually has, so that both take equally deep expressions.
const STACK_BYTES: usize = 8 << 20;

impl Solver {
    /// Calls `ask` on each of `items`, an item to a thread, and gives the answers to `deliver` in the
    /// items' order. It reads the items lazily, in constant memory, and ends at `deliver`'s first error.
    ///
    /// The solvers that `ask` gets have this one's settings, but one thread each, a share of its memory and no progress.
    ///
    /// ```
    /// use loshu::{Error, Puzzle, Solver, Verdict};
    ///
    /// let magic = Puzzle::parse("grid 3; same(sums(rows, columns, diagonals))")?;
    /// let file = "072050030\n000050000\n".as_bytes();
    /// let mut unique = Vec::new();
    /// Solver::new().batch(
    ///     magic.read_givens(file),
    ///     |solver, puzzle| puzzle.map(|puzzle| solver.check(&puzzle)),
    ///     |answer| {
    ///         unique.push(matches!(answer?, Ok(Verdict::Unique(_))));
    ///         Ok::<(), Error>(())
    ///     },
    /// )?;
    /// assert_eq!(unique, [true, false]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn batch<I, T: Send, E: Send>(
        &mut self,
        items: impl Iterator<Item = I> + Send,
        ask: impl Fn(&mut Solver, I) -> T + Sync,
        deliver: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let queue = Queue {
            items: Mutex::new(items.fuse().enumerate()),
            answers: Mutex::new(Answers { waiting: VecDeque::new(), delivered: 0, deliver, error: None }),
            room: Condvar::new(),
            abandoned: Cancel::new(),
        };
        let mut template = self.clone().threads(1).cancel_with(&queue.abandoned);
        template.settings.memory /= self.settings.threads;
        template.stats = Stats::default();
        template.supervision.progress = None;
        let work = |mut solver: Solver| {
            queue.work(|item| ask(&mut solver, item));
            solver.stats
        };

        thread::scope(|scope| {
            let mut others = Vec::new();
            for _ in 1..self.settings.threads {
                let solver = template.clone();
                match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || work(solver)) {
                    Ok(other) => others.push(other),
                    // The system has no more threads to give, so those that we have do all the work.
                    Err(_) => break,
                }
            }
            self.stats += &work(template);
            for other in others {
                self.stats += &other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
        });
        lock(&queue.answers).error.take().map_or(Ok(()), Err)
    }
}

struct Queue<S, T, D, E> {
    items: Mutex<S>,
    answers: Mutex<Answers<T, D, E>>,
    /// Signalled when a full window moves on.
    room: Condvar,
    abandoned: Cancel,
}

struct Answers<T, D, E> {
    /// The answers from number `delivered` on, with gaps for those still being worked out.
    waiting: VecDeque<Option<T>>,
    delivered: usize,
    deliver: D,
    error: Option<E>,
}

impl<S, T, D, E> Queue<S, T, D, E> {
    fn abandon(&self) {
        self.abandoned.cancel();
        // Taking the lock makes sure that no thread is between its test and its wait.
        drop(lock(&self.answers));
        self.room.notify_all();
    }
}

impl<I, S: Iterator<Item = (usize, I)>, T, D: FnMut(T) -> Result<(), E>, E> Queue<S, T, D, E> {
    fn work(&self, mut ask: impl FnMut(I) -> T) {
        let _guard = AbandonOnPanic(self);
        while !self.abandoned.is_cancelled() {
            let Some((number, item)) = lock(&self.items).next() else { return };
            let goes_on = self.hand_in(number, ask(item));
            if !goes_on {
                self.abandon();
                return;
            }
        }
    }

    /// Delivers what is now in order, and waits while the window is full. False if the batch has failed.
    fn hand_in(&self, number: usize, answer: T) -> bool {
        let mut answers = lock(&self.answers);
        if answers.error.is_some() || self.abandoned.is_cancelled() {
            return false;
        }
        let place = number - answers.delivered;
        if answers.waiting.len() <= place {
            answers.waiting.resize_with(place + 1, || None);
        }
        answers.waiting[place] = Some(answer);
        if place == 0 && answers.waiting.len() > WINDOW {
            self.room.notify_all();
        }
        while let Some(answer) = answers.waiting.pop_front_if(|it| it.is_some()).flatten() {
            answers.delivered += 1;
            if let Err(error) = (answers.deliver)(answer) {
                answers.error = Some(error);
                return false;
            }
        }
        while number >= answers.delivered + WINDOW && !self.abandoned.is_cancelled() {
            answers = self.room.wait(answers).unwrap_or_else(PoisonError::into_inner);
        }
        true
    }
}

/// Keeps the other threads from waiting for ever on an answer that will not come.
struct AbandonOnPanic<'a, S, T, D, E>(&'a Queue<S, T, D, E>);

impl<S, T, D, E> Drop for AbandonOnPanic<'_, S, T, D, E> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.abandon();
        }
    }
}

/// A poisoned lock means that a thread has panicked, which joining it will pass on.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
