//! One shard's part in one shared sweep.

use super::Folder;
use super::locks::{Claim, Locks};
use super::posts::{Draft, Inbox};
use crate::disk;
use loshu_engine::exchange::Task;
use loshu_engine::saved::{Fingerprint, Level};
use loshu_engine::{Control, Stopped};
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io, iter, thread};

/// A shard with nothing to do looks again after the shortest pause, and then ever more seldom.
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);
const FIRST_RETRY: Duration = Duration::from_millis(10);

type Work<'a> = &'a mut dyn FnMut(Task) -> Result<(), Stopped>;

pub struct Sweep<'a> {
    folder: &'a Folder,
    path: PathBuf,
    rounds: usize,
    locks: Locks,
}

/// What came of one look at the folder.
enum Outcome {
    /// With what the last round posted.
    SweepIsOver(Vec<Level>),
    RoundIsOver,
    /// Others have all the tasks that are left of the round.
    Waiting,
}

/// Why a task was not done.
pub enum Setback {
    Stopped,
    Failed(io::Error),
}

impl From<io::Error> for Setback {
    fn from(error: io::Error) -> Self {
        Self::Failed(error)
    }
}

impl<'a> Sweep<'a> {
    pub fn new(folder: &'a Folder, fingerprint: Fingerprint, rounds: usize) -> Self {
        let path = folder.path.join(format!("{fingerprint}-{}", folder.parts));
        Self { folder, path, rounds, locks: Locks::new(folder.patience.silence) }
    }

    /// Does tasks until all the rounds are done, by anyone. Gives what the last posted to part 0.
    pub fn finish(mut self, work: Work, control: Control) -> Result<Vec<Level>, Setback> {
        // A folder that cannot be made is not worth waiting for.
        fs::create_dir_all(&self.path)?;

        let mut pause = SHORTEST_PAUSE;
        let mut retries = 0;
        while !control.stopped() {
            match self.look(work, control) {
                Ok(Outcome::SweepIsOver(parcels)) => return Ok(parcels),
                Ok(Outcome::RoundIsOver) => {
                    pause = SHORTEST_PAUSE;
                    retries = 0;
                    self.locks.forget();
                }
                Ok(Outcome::Waiting) => {
                    thread::sleep(pause);
                    pause = (pause + pause / 8).min(LONGEST_PAUSE);
                }
                Err(Setback::Failed(error)) if may_pass(&error) && retries < self.folder.patience.retries => {
                    sleep_unless_stopped(FIRST_RETRY * 2u32.pow(retries), control);
                    retries += 1;
                }
                Err(setback) => return Err(setback),
            }
        }
        Err(Setback::Stopped)
    }

    /// Finds the latest round, and helps with it.
    fn look(&mut self, work: Work, control: Control) -> Result<Outcome, Setback> {
        // If the folder was removed meanwhile, the sweep starts again.
        fs::create_dir_all(&self.path)?;
        let Some(round) = self.begun_rounds()?.into_iter().max() else {
            self.begin_round(0)?;
            return Ok(Outcome::Waiting);
        };
        if round >= self.rounds {
            let mut inbox = self.inbox(self.rounds, 0);
            let parcels = iter::from_fn(|| inbox.next_parcel().transpose());
            return Ok(Outcome::SweepIsOver(parcels.collect::<io::Result<_>>()?));
        }
        match self.help_with(round, work, control) {
            // The others have gone on, and cleared this round away.
            Err(Setback::Failed(_)) if self.begun_rounds()?.iter().any(|&later| later > round) => {
                Ok(Outcome::RoundIsOver)
            }
            outcome => outcome,
        }
    }

    /// Does the tasks that no live shard has, starting with its own.
    fn help_with(&mut self, round: usize, work: Work, control: Control) -> Result<Outcome, Setback> {
        let Folder { shard, parts, .. } = *self.folder;
        let mut is_done = true;
        for turn in 0..parts {
            let part = (shard as usize - 1 + turn) % parts;
            let posts = self.posts(round, part);
            if posts.try_exists()? {
                continue;
            }
            let Some(claim) = self.locks.claim(&posts)? else {
                is_done = false;
                continue;
            };
            if control.stopped() {
                return Err(Setback::Stopped);
            }
            // The last holder may have finished between the look and the claim.
            if !posts.try_exists()? {
                self.perform(round, part, &claim, work)?;
            }
        }
        if !is_done {
            return Ok(Outcome::Waiting);
        }
        self.begin_round(round + 1)?;
        self.clear_rounds_before(round)?;
        Ok(Outcome::RoundIsOver)
    }

    /// The engine knows nothing of files, so a failure ends its parcels or drops its posts, and is
    /// reported once it has returned.
    fn perform(&self, round: usize, part: usize, claim: &Claim, work: Work) -> Result<(), Setback> {
        let mut inbox = self.inbox(round, part);
        let mut read = Ok(());
        let next_parcel = || {
            claim.show_life();
            inbox.next_parcel().unwrap_or_else(|error| {
                read = Err(error);
                None
            })
        };

        let posts = self.posts(round, part);
        let mut draft = Draft::create(&posts)?;
        let mut written = Ok(());
        let mut post = |receiver: usize, parcel: Level| {
            claim.show_life();
            if written.is_ok() {
                written = draft.post(receiver, &parcel);
            }
        };

        let parcels = &mut iter::from_fn(next_parcel).fuse();
        let task = Task { round, part, parcels, post: &mut post, show_life: &|| claim.show_life() };
        work(task).map_err(|_| Setback::Stopped)?;
        read?;
        written?;
        Ok(draft.publish(&posts)?)
    }

    /// What the tasks of the round before posted to a part.
    fn inbox(&self, round: usize, part: usize) -> Inbox {
        let senders = if round == 0 { 0 } else { self.folder.parts };
        Inbox::new((0..senders).map(|sender| self.posts(round - 1, sender)).collect(), part)
    }

    fn begun_rounds(&self) -> io::Result<Vec<usize>> {
        let mut rounds = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            if let Ok(round) = entry?.file_name().to_string_lossy().parse() {
                rounds.push(round);
            }
        }
        Ok(rounds)
    }

    fn begin_round(&self, round: usize) -> io::Result<()> {
        match fs::create_dir(self.round(round)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
            outcome => outcome,
        }
    }

    fn clear_rounds_before(&self, round: usize) -> io::Result<()> {
        for earlier in self.begun_rounds()? {
            if earlier < round {
                // Others may be clearing the same files.
                let _ = fs::remove_dir_all(self.round(earlier));
            }
        }
        Ok(())
    }

    fn round(&self, round: usize) -> PathBuf {
        self.path.join(round.to_string())
    }

    fn posts(&self, round: usize, part: usize) -> PathBuf {
        self.round(round).join(part.to_string())
    }
}

/// A network file system shows one machine's changes to the others only after a while.
fn may_pass(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::StaleNetworkFileHandle)
        || disk::is_busy(error)
}

fn sleep_unless_stopped(mut time: Duration, control: Control) {
    while !time.is_zero() && !control.stopped() {
        let pause = time.min(LONGEST_PAUSE);
        thread::sleep(pause);
        time -= pause;
    }
}
