//! Stopping while a large puzzle is prepared.

/// Says whether to stop.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

pub const NEVER: Stop = &|| false;

/// The work was stopped before the answer was known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// In nanoseconds, roughly. Looks at the stop flag also serve as a measure of a search's work, so
/// preparing a small puzzle takes none.
const BEFORE_FIRST_LOOK: usize = 10_000_000;
const BETWEEN_LOOKS: usize = 1_000_000;

/// Looks at the stop flag as counted work goes by.
pub struct Lookout<'a> {
    stop: Stop<'a>,
    until_look: usize,
    has_stopped: bool,
}

impl<'a> Lookout<'a> {
    pub fn new(stop: Stop<'a>) -> Self {
        Self { stop, until_look: BEFORE_FIRST_LOOK, has_stopped: false }
    }

    /// Counts about so many nanoseconds of work. Once it has failed, it always does.
    pub fn spend(&mut self, work: usize) -> Result<(), Stopped> {
        self.until_look = self.until_look.saturating_sub(work);
        if self.until_look == 0 && !self.has_stopped {
            self.until_look = BETWEEN_LOOKS;
            self.has_stopped = (self.stop)();
        }
        self.check()
    }

    /// Fails if an earlier look has seen the stop.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.has_stopped { Err(Stopped) } else { Ok(()) }
    }
}
