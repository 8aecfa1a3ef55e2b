//! A folder through which shards share sweeps.
//!
//! Each `sweep` has a folder for its latest rounds, in which each finished task is a file of `posts`, named
//! after its part. A round's folder is made only once the round before is done. `locks` keep two shards
//! from one task. No count depends on them: a task that is done twice posts the same twice, under one name.

mod locks;
mod posts;
mod sweep;

use crate::error::{Error, ErrorKind, refusal};
use loshu_engine::exchange::{Exchange, Task};
use loshu_engine::saved::{Fingerprint, Level};
use loshu_engine::{Control, Stopped};
use loshu_messages::say;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use sweep::{Setback, Sweep};

/// Each task reads a file of every other's, so more would spend their time on that.
const MOST_PARTS: u32 = 256;

/// How long a shard bears with the file system, and with other shards.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// How often in a round a stale or missing file is tried again: after 10 ms, 20 ms, 40 ms and so on.
    pub retries: u32,
    /// The holder of a task is taken to be frozen once it has shown no life for so long.
    pub silence: Duration,
}

impl Patience {
    /// The retries take 82 seconds. An NFS client may remember for 60 that a file was not there.
    pub const USUAL: Self = Self { retries: 13, silence: Duration::from_secs(30) };
}

#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    /// From 1.
    shard: u32,
    parts: usize,
    patience: Patience,
    was_used: AtomicBool,
    failure: OnceLock<io::Error>,
}

impl Folder {
    pub fn new(path: &Path, shard: u32, shards: u32, patience: Patience) -> Self {
        Self {
            path: path.into(),
            shard,
            parts: shards.min(MOST_PARTS) as usize,
            patience,
            was_used: AtomicBool::new(false),
            failure: OnceLock::new(),
        }
    }

    /// Whether any sweep has gone through it.
    pub fn was_used(&self) -> bool {
        self.was_used.load(Relaxed)
    }

    /// What went wrong with the folder, if a count stopped for that.
    pub fn check(&self) -> Result<(), Error> {
        let Some(error) = self.failure.get() else { return Ok(()) };
        let path = self.path.display();
        Err(match error.kind() {
            io::ErrorKind::InvalidData => refusal(say::exchange_is_damaged(path), say::remove_exchange()),
            io::ErrorKind::NotFound if self.path.is_dir() => {
                refusal(say::exchange_lacks_file(path), say::remove_exchange())
            }
            _ => {
                let cause = say::cannot_exchange(path, error);
                Error { kind: ErrorKind::Io, cause, hint: say::name_shared_folder() }
            }
        })
    }
}

impl Exchange for Folder {
    fn parts(&self) -> usize {
        self.parts
    }

    fn take_part(
        &self,
        sweep: Fingerprint,
        rounds: usize,
        work: &mut dyn FnMut(Task) -> Result<(), Stopped>,
        control: Control,
    ) -> Result<Vec<Level>, Stopped> {
        self.was_used.store(true, Relaxed);
        match Sweep::new(self, sweep, rounds).finish(work, control) {
            Ok(parcels) => Ok(parcels),
            Err(Setback::Stopped) => Err(Stopped),
            Err(Setback::Failed(error)) => {
                // The engine knows only of stops. `check` tells the first failure.
                self.failure.get_or_init(|| error);
                Err(Stopped)
            }
        }
    }
}
