//! A count under way, which can be stored at any moment and taken up again.

use super::envelope::{self, Exact, Kind};
use super::exchange::Folder;
use super::record::SplitRecord;
use super::{Shard, Split, damage, refusal};
use crate::{Count, Error, Puzzle, Solver, Stopped};
use loshu_engine::Settings;
use loshu_engine::saved::SavedTables;
use loshu_engine::shard::{self as engine, Ledger};
use loshu_messages::say;
use loshu_model::{Int, Rational};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What is done of a count, or of one shard of it.
///
/// [`Solver::resume`] adds to it. Meanwhile any thread may store it with [`to_json`](Self::to_json).
///
/// ```
/// use loshu::{Checkpoint, Merge, Puzzle, Solver};
///
/// let puzzle = Puzzle::parse("grid 4; same(sums(rows, columns, diagonals))")?;
/// let stored = Solver::new().checkpoint(&puzzle)??.to_json();
///
/// let shard = Solver::new().resume(&Checkpoint::from_json(stored)?)??;
/// let mut merge = Merge::new();
/// merge.add("the only shard", &shard)?;
/// assert_eq!(merge.count()?.to_string(), "7040");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint {
    split: Split,
    shard: u32,
    ledger: Mutex<Ledger>,
    /// Held while a solver works on it, since two would count the unfinished units twice.
    in_use: Mutex<()>,
    was_reset: bool,
    pub(super) tables: Arc<SavedTables>,
}

type StoredKey = Vec<Exact<Int>>;

#[derive(Serialize, Deserialize)]
struct CheckpointFile {
    #[serde(skip_serializing)]
    version: u64,
    shard: u32,
    subtotal: Exact<Rational>,
    correction: Option<Exact<Rational>>,
    last: Option<StoredKey>,
    unfinished: Vec<StoredKey>,
    all_begun: bool,
    split: SplitRecord,
}

impl Solver {
    /// The start of a whole count, as the one shard of a split that suits this solver's
    /// [`method`](Self::method) and techniques.
    pub fn checkpoint(&self, puzzle: &Puzzle) -> Result<Result<Checkpoint, Stopped>, Error> {
        match self.split_by(puzzle, 1, &self.settings)? {
            Ok(split) => Checkpoint::new(&split, 1).map(Ok),
            Err(stopped) => Ok(Err(stopped)),
        }
    }

    /// Counts what the checkpoint lacks. If stopped, it has lower bounds on the whole count. The outer
    /// error is for a checkpoint that another solver is at work on, or whose units cannot be counted,
    /// and for an [`exchange`](Self::exchange) that cannot be used.
    pub fn resume(&mut self, checkpoint: &Checkpoint) -> Result<Result<Shard, Stopped<Count>>, Error> {
        let Checkpoint { split, shard, ledger, in_use, .. } = checkpoint;
        let _turn =
            in_use.try_lock().map_err(|_| refusal(say::checkpoint_in_use(), say::resume_in_one_place()))?;
        let (model, units) = (split.puzzle().model(), (&split.0.units, &split.0.record.advice()));
        let folder = self.exchange.as_ref().map(|path| Arc::new(Folder::new(path, *shard, split.shards())));
        let (saved, exchange) = (Some(Arc::clone(&checkpoint.tables)), folder.clone().map(|it| it as _));
        let settings = &Settings { saved, exchange, ..self.settings.clone() };
        let ending =
            self.supervision.run(|control| engine::resume(&model, units, *shard, ledger, settings, control));
        let ending = ending.map_err(|_| refusal(say::units_cannot_be_counted(), say::use_same_release()))?;
        self.stats.0.absorb(&ending.stats);
        folder.map_or(Ok(()), |folder| folder.check())?;
        let ledger = checkpoint.ledger().clone();
        Ok(match split.0.units.is_complete(&ledger, *shard) {
            true => Ok(Shard {
                split: split.clone(),
                number: *shard,
                subtotal: ledger.total,
                correction: ledger.correction,
                may_be_miscounted: false,
            }),
            false => Err(Stopped::with(split.at_least(&(ledger.total + ending.partial)))),
        })
    }
}

impl Checkpoint {
    /// The start of the shard with this number, from 1.
    pub fn new(split: &Split, shard: u32) -> Result<Self, Error> {
        split.has_shard(shard)?;
        Ok(Self {
            split: split.clone(),
            shard,
            ledger: Mutex::default(),
            in_use: Mutex::default(),
            was_reset: false,
            tables: Arc::default(),
        })
    }

    /// The split that it belongs to.
    pub fn split(&self) -> &Split {
        &self.split
    }

    /// The number of its shard, from 1.
    pub fn shard(&self) -> u32 {
        self.shard
    }

    /// Whether it holds no finished work, and no tables.
    pub fn is_empty(&self) -> bool {
        !self.ledger().has_finished_work() && self.tables.is_empty()
    }

    /// Whether [`from_json`](Self::from_json) dropped its progress, which the release that stored it may
    /// have miscounted. Resuming then counts from the start.
    pub fn was_reset(&self) -> bool {
        self.was_reset
    }

    /// One line of JSON, which later releases will read too.
    pub fn to_json(&self) -> String {
        let Ledger { last, unfinished, all_begun, total, correction } = self.ledger().clone();
        let stored = |key: Vec<Int>| key.into_iter().map(Exact).collect();
        let file = CheckpointFile {
            version: envelope::VERSION,
            shard: self.shard,
            subtotal: Exact(total),
            correction: correction.map(Exact),
            last: last.map(stored),
            unfinished: unfinished.into_iter().map(stored).collect(),
            all_begun,
            split: self.split.0.record.clone(),
        };
        envelope::seal(Kind::Checkpoint, envelope::VERSION, file)
    }

    /// Reads a stored checkpoint, unless it is damaged. [`Split::verify`] tells whose it is.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let file: CheckpointFile = envelope::open(json.as_ref(), &[Kind::Checkpoint])?;
        let restored = |key: StoredKey| key.into_iter().map(|number| number.0).collect();
        let ledger = Ledger {
            last: file.last.map(restored),
            unfinished: file.unfinished.into_iter().map(restored).collect(),
            all_begun: file.all_begun,
            total: file.subtotal.0,
            correction: file.correction.map(|it| it.0),
        };
        let split = Split::from_record(file.split, None)?;
        if split.has_shard(file.shard).is_err() || !split.0.units.owns(&ledger, file.shard) {
            return Err(damage(say::progress_does_not_fit()));
        }
        let was_reset = split.may_be_miscounted_in(file.version);
        let ledger = Mutex::new(if was_reset { Ledger::default() } else { ledger });
        Ok(Self {
            split,
            shard: file.shard,
            ledger,
            in_use: Mutex::default(),
            was_reset,
            tables: Arc::default(),
        })
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
