//! A count under way, which can be stored at any moment and taken up again.

use crate::envelope::{self, Kind};
use crate::error::{Error, damage, refusal};
use crate::exact::Exact;
use crate::exchange::{Folder, Patience};
use crate::record::SplitRecord;
use crate::{Count, Shard, Split, Subject, migration};
use loshu_engine::saved::SavedTables;
use loshu_engine::shard::{self as engine, Ledger, Team};
use loshu_engine::{Control, Settings, Stats};
use loshu_messages::say;
use loshu_model::{Int, Rational};
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What is done of one shard. A whole count is shard 1 of 1.
pub struct Checkpoint {
    split: Split,
    shard: u32,
    ledger: Mutex<Ledger>,
    pub(crate) tables: Arc<SavedTables>,
    /// Held while it is resumed, since two at once would count the unfinished units twice.
    in_use: Mutex<()>,
    has_used_exchange: AtomicBool,
    reset: Option<Reset>,
}

/// Why the progress in a checkpoint's file was dropped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reset {
    /// The release that stored it may have lost solutions.
    Miscounted,
    /// Its puzzle may have meant something else then. It has a new split too.
    Revised,
}

type StoredKey = Vec<Exact<Int>>;

#[derive(Serialize, Deserialize)]
struct CheckpointFile {
    /// The envelope writes it.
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

impl Checkpoint {
    /// The start of the shard with this number, from 1.
    pub fn new(split: &Split, shard: u32) -> Result<Self, Error> {
        if !split.has_shard(shard) {
            let shards = split.shards();
            return Err(refusal(say::no_such_shard(shard, shards), say::numbered_up_to(shards)));
        }
        Ok(Self::start(split.clone(), shard))
    }

    fn start(split: Split, shard: u32) -> Self {
        Self {
            split,
            shard,
            ledger: Mutex::default(),
            tables: Arc::default(),
            in_use: Mutex::default(),
            has_used_exchange: AtomicBool::new(false),
            reset: None,
        }
    }

    pub fn split(&self) -> &Split {
        &self.split
    }

    pub fn shard(&self) -> u32 {
        self.shard
    }

    /// Whether it holds no finished work, and no tables.
    pub fn is_empty(&self) -> bool {
        !self.ledger().has_finished_work() && self.tables.is_empty()
    }

    /// Whether resuming it has taken part in a shared sweep, whose progress is then in the exchange.
    pub fn has_used_exchange(&self) -> bool {
        self.has_used_exchange.load(Relaxed)
    }

    pub fn reset(&self) -> Option<Reset> {
        self.reset
    }

    /// Counts what it lacks. If `control` stops that, it gives lower bounds on the whole count.
    pub fn resume(
        &self,
        exchange: Option<&Path>,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Result<Shard, Count>, Error> {
        let Ok(_turn) = self.in_use.try_lock() else {
            return Err(refusal(say::checkpoint_in_use(), say::resume_in_one_place()));
        };
        let Self { split, shard, .. } = self;

        let folder =
            exchange.map(|path| Arc::new(Folder::new(path, *shard, split.shards(), Patience::USUAL)));
        let mut settings = settings.clone();
        settings.saved = Some(Arc::clone(&self.tables));
        if let Some(folder) = &folder {
            settings.exchange = Some(folder.clone());
        }

        let model = split.subject().model();
        let advice = split.record().advice();
        let ending =
            engine::resume(&model, (split.units(), &advice), *shard, &self.ledger, &settings, control)
                .map_err(|_| refusal(say::units_cannot_be_counted(), say::use_same_release()))?;
        stats.absorb(&ending.stats);
        if let Some(folder) = folder {
            self.has_used_exchange.fetch_or(folder.was_used(), Relaxed);
            folder.check()?;
        }

        let ledger = self.ledger().clone();
        if !split.units().is_complete(&ledger, *shard) {
            return Ok(Err(split.at_least(&(ledger.total + ending.partial))));
        }
        Ok(Ok(Shard {
            split: split.clone(),
            number: *shard,
            subtotal: ledger.total,
            correction: ledger.correction,
            may_be_miscounted: false,
        }))
    }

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
            split: self.split.record().clone(),
        };
        envelope::seal(Kind::Checkpoint, envelope::VERSION, file)
    }

    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        let file: CheckpointFile = envelope::open(json, Kind::Checkpoint)?;
        let subject = migration::subject_of(&file.split.puzzle, file.version)?;
        if migration::has_changed_meaning(&subject, file.version) {
            return Self::start_again(&subject, &file);
        }
        let split = Split::of_subject(file.split, Arc::new(subject), None)?;

        let restored = |key: StoredKey| key.into_iter().map(Exact::into_inner).collect();
        let ledger = Ledger {
            last: file.last.map(restored),
            unfinished: file.unfinished.into_iter().map(restored).collect(),
            all_begun: file.all_begun,
            total: file.subtotal.into_inner(),
            correction: file.correction.map(Exact::into_inner),
        };
        if !split.has_shard(file.shard) || !split.units().owns(&ledger, file.shard) {
            return Err(damage(say::progress_does_not_fit()));
        }

        if split.may_be_miscounted_in(file.version) {
            return Ok(Self { reset: Some(Reset::Miscounted), ..Self::start(split, file.shard) });
        }
        Ok(Self { ledger: Mutex::new(ledger), ..Self::start(split, file.shard) })
    }

    /// The same shard of as many, in the split that a new count of the puzzle would have.
    fn start_again(subject: &Subject, file: &CheckpointFile) -> Result<Self, Error> {
        let old = file.split.units();
        let settings = Settings { raw: old.classes.is_none(), ..Settings::default() };
        let split = Split::design(subject, Team::apart(old.shards), &settings, Control::NONE)?
            .map_err(|_| migration::changed_meaning())?;
        Ok(Self { reset: Some(Reset::Revised), ..Self::new(&split, file.shard)? })
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
