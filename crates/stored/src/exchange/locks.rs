//! Which shard has a task.
//!
//! A lock ends with its holder, so none waits for a shard that has died. One that is frozen keeps its
//! lock, so a holder shows life by making the lock's file longer. Others judge that by their own clocks,
//! and pass over a silent lock to the task's next one.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// So many signs of life fall within the silence that others allow.
const SIGNS_TO_A_SILENCE: u32 = 15;

/// What one shard has seen of the locks that others hold.
pub struct Locks {
    silence: Duration,
    seen: HashMap<PathBuf, Sighting>,
}

struct Sighting {
    length: u64,
    since: Instant,
}

/// A task is this shard's until this is dropped.
pub struct Claim {
    file: File,
    interval: Duration,
    last_sign: Mutex<Instant>,
}

impl Locks {
    pub fn new(silence: Duration) -> Self {
        Self { silence, seen: HashMap::new() }
    }

    /// Claims the task whose posts go to this file. `None` if a live shard has it.
    pub fn claim(&mut self, posts: &Path) -> io::Result<Option<Claim>> {
        let mut frozen_holders = 0;
        loop {
            let path = posts.with_extension(format!("lock-{frozen_holders}"));
            // Windows does not lock a file that is open only for appending.
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            // Where the file system has no locks, tasks are repeated, and the count stays right.
            if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
                let interval = self.silence / SIGNS_TO_A_SILENCE;
                return Ok(Some(Claim { file, interval, last_sign: Mutex::new(Instant::now()) }));
            }
            if !self.finds_frozen(path, file.metadata()?.len()) {
                return Ok(None);
            }
            frozen_holders += 1;
        }
    }

    /// Notes the length of a lock that is held, and says whether it has long been the same.
    fn finds_frozen(&mut self, lock: PathBuf, length: u64) -> bool {
        if let Some(earlier) = self.seen.get(&lock)
            && earlier.length == length
        {
            return earlier.since.elapsed() >= self.silence;
        }
        self.seen.insert(lock, Sighting { length, since: Instant::now() });
        false
    }

    /// For when a round is over.
    pub fn forget(&mut self) {
        self.seen.clear();
    }
}

impl Claim {
    /// It is cheap, and any thread may call it.
    pub fn show_life(&self) {
        let Ok(mut last_sign) = self.last_sign.try_lock() else { return };
        if last_sign.elapsed() >= self.interval {
            // If this fails, the worst is that another shard does the task too.
            let _ = self.lengthen();
            *last_sign = Instant::now();
        }
    }

    fn lengthen(&self) -> io::Result<()> {
        let mut file = &self.file;
        file.seek(SeekFrom::End(0))?;
        file.write_all(b".")?;
        // Otherwise other machines might not see it until the file is closed.
        file.sync_data()
    }
}
