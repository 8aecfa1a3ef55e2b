//! `loshu count --checkpoint FILE`.

use super::held_file::{HeldFile, name_aside};
use super::shard::Place;
use super::tables_file::TablesFile;
use crate::commands::merge::refusing;
use crate::outcome::Failure;
use crate::terminal;
use crate::watch::Gauges;
use loshu::{Checkpoint, Count, Error, ErrorKind, Puzzle, Shard, Solver, Split, Stopped};
use loshu_messages::{Message, say};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

/// How often the saver looks whether a save is due.
const TICK: Duration = Duration::from_millis(50);
const LONGEST_INTERVAL: Duration = Duration::from_secs(60);

/// What a checkpoint has to be of.
pub struct Task<'a> {
    pub puzzle: &'a Puzzle,
    pub raw: bool,
    pub place: Place,
    pub split: Option<&'a Split>,
}

/// What a checkpoint's file is good for.
enum Found {
    Nothing,
    Progress(Checkpoint),
    /// With its bytes. It was begun when its puzzle may have meant something else.
    Revised(Vec<u8>),
}

impl Task<'_> {
    /// An error if the file is not this task's to use or replace.
    fn examine(&self, stored: Option<Vec<u8>>) -> Result<Found, Error> {
        let Some(bytes) = stored else { return Ok(Found::Nothing) };
        let checkpoint = match Checkpoint::from_json(&bytes) {
            // Whose it was can no longer be told, and the user may have had to reword the puzzle.
            Err(error) if error.code() == "stored_puzzle_revised" => return Ok(Found::Revised(bytes)),
            read => read?,
        };
        let split = checkpoint.split();
        if self.split.is_none() {
            split.verify(self.puzzle, self.raw)?;
        }

        let place = Place { number: checkpoint.shard(), shards: split.shards() };
        if place != self.place {
            return Err(of_another_count(say::belongs_to_another_shard(place.name(), self.place.name())));
        }

        if checkpoint.is_revised() {
            // Its split is void, so a `--split` can only be of the same puzzle, raw or not.
            split.verify(self.puzzle, false).or_else(|_| split.verify(self.puzzle, true))?;
            return Ok(Found::Revised(bytes));
        }
        if self.split.is_some_and(|wanted| wanted != split) {
            return Err(of_another_count(say::belongs_to_another_split()));
        }
        Ok(Found::Progress(checkpoint))
    }
}

fn of_another_count(cause: Message) -> Error {
    Error::saying(ErrorKind::Input, cause).advising(say::give_each_count_a_file())
}

/// A count that was stopped.
pub struct Unfinished {
    pub stopped: Stopped<Count>,
    /// What became of its work, if it has a checkpoint or an exchange.
    pub hint: Option<Message>,
}

/// Counts from the checkpoint at `path`, or from `start` if it holds nothing of use, and saves as it goes.
pub fn resume(
    path: &Path,
    task: &Task,
    solver: &mut Solver,
    gauges: &Gauges,
    start: impl FnOnce(&Solver) -> Result<Checkpoint, Failure>,
) -> Result<Result<Shard, Unfinished>, Failure> {
    let (checkpoint, mut files) = open(path, task, || start(solver))?;
    // It is better to learn now than in a week that the file cannot be written.
    files.save(&checkpoint).map_err(|error| unusable(path, &error))?;

    let counted = thread::scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        let save = || files.save(&checkpoint);
        thread::Builder::new()
            .spawn_scoped(scope, move || keep_saving(save, gauges, &ended))
            .map_err(|error| unusable(path, &error))?;
        let counted = solver.resume(&checkpoint);
        drop(running);
        counted.map_err(|error| refused(path, error))
    })?;

    if let Err(error) = files.save(&checkpoint) {
        // A finished count is printed all the same.
        if counted.is_err() {
            let error = Error::saying(ErrorKind::Io, say::cannot_save(path.display(), error));
            return Err(Failure::within("")(error.advising(say::resume_from_last_save())));
        }
        warn(&error);
    }
    Ok(counted.map_err(|stopped| Unfinished { stopped, hint: Some(what_is_kept(&checkpoint)) }))
}

/// The two files of a checkpoint.
struct Files {
    held: HeldFile,
    tables: TablesFile,
}

impl Files {
    fn save(&mut self, checkpoint: &Checkpoint) -> io::Result<()> {
        self.held.replace(checkpoint.to_json() + "\n")?;
        self.tables.save(checkpoint)
    }
}

fn open(
    path: &Path,
    task: &Task,
    start: impl FnOnce() -> Result<Checkpoint, Failure>,
) -> Result<(Checkpoint, Files), Failure> {
    let unusable = |error: io::Error| unusable(path, &error);
    let (held, stored) = HeldFile::open(path, Split::MAX_BYTES as u64 + 1).map_err(unusable)?;
    let is_new = stored.is_none();

    let mut checkpoint = match task.examine(stored).map_err(|error| refused(path, error))? {
        Found::Nothing => start()?,
        Found::Progress(checkpoint) => checkpoint,
        Found::Revised(bytes) => {
            let checkpoint = start()?;
            // The release that made it could still finish it.
            let copy = name_aside(path);
            fs::write(&copy, bytes).map_err(unusable)?;
            terminal::note(say::checkpoint_revised(path.display(), copy.display()));
            checkpoint
        }
    };
    if checkpoint.was_reset() {
        terminal::note(say::checkpoint_reset(path.display()));
    }

    let tables = if is_new {
        TablesFile::create(path, &mut checkpoint)
    } else {
        TablesFile::open(path, &mut checkpoint)
    };
    Ok((checkpoint, Files { held, tables: tables.map_err(unusable)? }))
}

fn what_is_kept(checkpoint: &Checkpoint) -> Message {
    if checkpoint.has_used_exchange() {
        say::work_is_in_exchange()
    } else if checkpoint.is_empty() {
        say::nothing_is_saved()
    } else {
        say::work_is_saved()
    }
}

/// Short runs save within a second, so that even they get somewhere. Long ones lose about 1% to a kill.
fn interval(elapsed: Duration) -> Duration {
    (elapsed / 2).clamp(2 * TICK, Duration::from_secs(1)).max(elapsed / 100).min(LONGEST_INTERVAL)
}

/// Saves until the sender of `ended` is dropped.
fn keep_saving(mut save: impl FnMut() -> io::Result<()>, gauges: &Gauges, ended: &mpsc::Receiver<()>) {
    let start = Instant::now();
    let mut due = interval(Duration::ZERO);
    let mut was_failing = false;
    while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        // The watcher ends the program if a search is slow to stop, so a stop cannot wait for the search.
        if start.elapsed() < due && !gauges.should_stop() {
            continue;
        }
        let saved = save();
        if !was_failing && let Err(error) = &saved {
            warn(error);
        }
        was_failing = saved.is_err();
        due = start.elapsed() + interval(start.elapsed());
    }
}

fn warn(error: &io::Error) {
    terminal::note(say::checkpoint_not_saved(error));
}

fn refused(path: &Path, error: Error) -> Failure {
    refusing(say::cannot_use_checkpoint(path.display()))(error)
}

fn unusable(path: &Path, error: &io::Error) -> Failure {
    let (cause, hint) = match error.kind() {
        io::ErrorKind::WouldBlock => (say::in_use_by_another_count(), say::wait_or_stop()),
        _ => (say::verbatim(error), say::name_writable_file()),
    };
    refused(path, Error::saying(ErrorKind::Io, cause).advising(hint))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saves_come_every_second_at_first_and_then_less_often() {
        let intervals =
            [0, 1, 5, 100, 1000, 1_000_000].map(|time| interval(Duration::from_secs(time)).as_millis());
        assert_eq!(intervals, [100, 500, 1000, 1000, 10_000, 60_000]);
    }
}
