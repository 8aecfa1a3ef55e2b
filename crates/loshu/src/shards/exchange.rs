//! A folder through which shards share sweeps.
//!
//! A sweep has a folder for its latest rounds, in which each finished task is a file named after its
//! part. A round's folder is made only once the round before is done. A lock keeps two shards from one
//! task, and ends with its holder, so none waits for a shard that has died or not yet begun.

use super::posts::{self, Draft};
use crate::{Error, ErrorKind};
use loshu_engine::exchange::{Exchange, Task};
use loshu_engine::saved::{Fingerprint, Level};
use loshu_engine::{Control, Stopped};
use loshu_messages::say;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

/// Each task reads a file of every other's, so more would spend their time on that.
const MOST_PARTS: u32 = 256;
/// A shard with nothing to do looks again after the first of these, and then ever more seldom.
const PAUSES: (Duration, Duration) = (Duration::from_millis(1), Duration::from_millis(200));

type Work<'a> = &'a mut dyn FnMut(Task) -> Result<(), Stopped>;

#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    shard: u32,
    parts: usize,
    failure: OnceLock<io::Error>,
}

/// Why a task was not done.
enum Setback {
    Stopped,
    Failed(io::Error),
}

impl From<io::Error> for Setback {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

struct Sweep<'a> {
    folder: &'a Folder,
    path: PathBuf,
}

impl Folder {
    pub fn new(path: &Path, shard: u32, shards: u32) -> Self {
        Self { path: path.into(), shard, parts: shards.min(MOST_PARTS) as usize, failure: OnceLock::new() }
    }

    /// What went wrong with the folder, if a count stopped for that.
    pub fn check(&self) -> Result<(), Error> {
        let Some(error) = self.failure.get() else { return Ok(()) };
        let path = self.path.display();
        Err(match error.kind() {
            io::ErrorKind::InvalidData => Error::saying(ErrorKind::Input, say::exchange_is_damaged(path))
                .advising(say::remove_exchange()),
            _ => Error::saying(ErrorKind::Io, say::cannot_exchange(path, error))
                .advising(say::name_shared_folder()),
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
        work: Work,
        control: Control,
    ) -> Result<Vec<Level>, Stopped> {
        let name = format!("{sweep}-{}", self.parts);
        Sweep { folder: self, path: self.path.join(name) }.finish(rounds, work, control).map_err(|setback| {
            if let Setback::Failed(error) = setback {
                let _ = self.failure.set(error);
            }
            Stopped
        })
    }
}

impl Sweep<'_> {
    fn finish(&self, rounds: usize, work: Work, control: Control) -> Result<Vec<Level>, Setback> {
        fs::create_dir_all(&self.path)?;
        let mut pause = PAUSES.0;
        while !control.stopped() {
            let round = self.rounds()?.into_iter().max().unwrap_or(0);
            if round >= rounds {
                return Ok(self.parcels(rounds, 0).collect::<io::Result<_>>()?);
            }
            match self.help_with(round, work, control) {
                Ok(true) => pause = PAUSES.0,
                Ok(false) => {
                    std::thread::sleep(pause);
                    pause = (pause + pause / 8).min(PAUSES.1);
                }
                // The others have gone on, and cleared this round away.
                Err(Setback::Failed(_)) if self.rounds()?.iter().any(|&later| later > round) => {}
                Err(setback) => return Err(setback),
            }
        }
        Err(Setback::Stopped)
    }

    fn rounds(&self) -> io::Result<Vec<usize>> {
        let number = |entry: fs::DirEntry| entry.file_name().to_str()?.parse().ok();
        fs::read_dir(&self.path)?.filter_map(|entry| entry.map(number).transpose()).collect()
    }

    fn round(&self, round: usize) -> PathBuf {
        self.path.join(round.to_string())
    }

    fn posts(&self, round: usize, part: usize) -> PathBuf {
        self.round(round).join(part.to_string())
    }

    /// Does the tasks that nobody has, starting with its own. Says whether the round is then done.
    fn help_with(&self, round: usize, work: Work, control: Control) -> Result<bool, Setback> {
        let Folder { shard, parts, .. } = *self.folder;
        fs::create_dir_all(self.round(round))?;
        let mut is_done = true;
        for part in (0..parts).map(|turn| (shard as usize - 1 + turn) % parts) {
            let posts = self.posts(round, part);
            if posts.try_exists()? {
                continue;
            }
            let lock = File::options().append(true).create(true).open(posts.with_extension("lock"))?;
            // Where the file system has no locks, tasks are repeated, and the count stays right.
            if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
                is_done = false;
            } else if control.stopped() {
                return Err(Setback::Stopped);
            } else if !posts.try_exists()? {
                let draft = posts.with_extension(format!("by-{shard}"));
                self.perform(round, part, &draft, work).inspect_err(|_| drop(fs::remove_file(&draft)))?;
                fs::rename(draft, posts)?;
            }
        }
        if is_done {
            fs::create_dir_all(self.round(round + 1))?;
            let earlier = self.rounds()?.into_iter().filter(|&earlier| earlier < round);
            // Others may be clearing the same files.
            earlier.for_each(|earlier| drop(fs::remove_dir_all(self.round(earlier))));
        }
        Ok(is_done)
    }

    fn perform(&self, round: usize, part: usize, path: &Path, work: Work) -> Result<(), Setback> {
        let (mut draft, mut read, mut written) = (Draft::create(path)?, Ok(()), Ok(()));
        let mut parcels =
            self.parcels(round, part).map_while(|it| it.map_err(|error| read = Err(error)).ok()).fuse();
        let mut post = |part, parcel: Level| {
            written = std::mem::replace(&mut written, Ok(())).and_then(|()| draft.post(part, &parcel));
        };
        work(Task { round, part, parcels: &mut parcels, post: &mut post }).map_err(|_| Setback::Stopped)?;
        drop(parcels);
        Ok(read.and(written).and_then(|()| draft.finish())?)
    }

    /// What the tasks of the round before posted to a part.
    fn parcels(&self, round: usize, part: usize) -> impl Iterator<Item = io::Result<Level>> {
        let senders = if round == 0 { 0 } else { self.folder.parts };
        (0..senders).flat_map(move |sender| {
            let opened = posts::parcels(&self.posts(round - 1, sender), part);
            let (parcels, failure) = opened.map_or_else(|error| (None, Some(error)), |it| (Some(it), None));
            failure.map(Err).into_iter().chain(parcels.into_iter().flatten())
        })
    }
}
