//! Counting work.

use std::cell::Cell;

const WORK_BETWEEN_POLLS: u64 = 10_000;

/// Counts work without a clock, so that where the ladder gives up is the same on every machine.
pub struct Meter<'a> {
    work: Cell<u64>,
    next_poll: Cell<u64>,
    stopped: Cell<bool>,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Meter<'a> {
    pub fn new(stop: &'a dyn Fn() -> bool) -> Self {
        Self { work: Cell::new(0), next_poll: Cell::new(0), stopped: Cell::new(false), stop }
    }

    /// A unit is some tens of nanoseconds.
    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    pub fn is_stopped(&self) -> bool {
        if self.work() >= self.next_poll.get() && !self.stopped.get() {
            self.next_poll.set(self.work() + WORK_BETWEEN_POLLS);
            self.stopped.set((self.stop)());
        }
        self.stopped.get()
    }

    /// Whether more than this has been spent in all, or there was a stop.
    pub fn has_passed(&self, work: u64) -> bool {
        self.work() > work || self.is_stopped()
    }
}
