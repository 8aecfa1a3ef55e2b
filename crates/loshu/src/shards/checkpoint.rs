//! A count under way, which can be stored at any moment and taken up again.

use super::{Shard, Split, public_count, public_error};
use crate::best::Scope;
use crate::{Count, Error, Puzzle, Solver, Stopped};
use loshu_engine::shard::Team;
use loshu_stored::Reset;
use std::fmt;
use std::io::{self, Read, Write};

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
pub struct Checkpoint {
    stored: loshu_stored::Checkpoint,
    split: Split,
}

impl Solver {
    /// The start of a whole count, as the one shard of a split that suits this solver's
    /// [`method`](Self::method) and techniques.
    pub fn checkpoint(&self, puzzle: &Puzzle) -> Result<Result<Checkpoint, Stopped>, Error> {
        match self.split_by(puzzle, Team::apart(1), &self.settings)? {
            Ok(split) => Checkpoint::new(&split, 1).map(Ok),
            Err(stopped) => Ok(Err(stopped)),
        }
    }

    /// Counts what the checkpoint lacks. If stopped, it has lower bounds on the whole count. The outer
    /// error is for a checkpoint that another solver is at work on, or whose units cannot be counted,
    /// and for an [`exchange`](Self::exchange) that cannot be used.
    pub fn resume(&mut self, checkpoint: &Checkpoint) -> Result<Result<Shard, Stopped<Count>>, Error> {
        if self.scope == Scope::Best {
            self.refuse_to_store_best(checkpoint.split.puzzle())?;
        }
        let exchange = self.exchange.as_deref();
        let stats = &mut self.stats.0;
        let ending = self
            .supervision
            .run(|control| checkpoint.stored.resume(exchange, &self.settings, control, stats));
        Ok(match ending.map_err(public_error)? {
            Ok(stored) => Ok(Shard { stored, split: checkpoint.split.clone() }),
            Err(so_far) => Err(Stopped::with(public_count(so_far))),
        })
    }
}

impl Checkpoint {
    /// What every stream of tables starts with.
    pub const TABLES_HEADING: &[u8] = loshu_stored::TABLES_HEADING;

    /// The start of the shard with this number, from 1.
    pub fn new(split: &Split, shard: u32) -> Result<Self, Error> {
        let stored = loshu_stored::Checkpoint::new(&split.stored, shard).map_err(public_error)?;
        Ok(Self { stored, split: split.clone() })
    }

    /// The split that it belongs to.
    pub fn split(&self) -> &Split {
        &self.split
    }

    /// The number of its shard, from 1.
    pub fn shard(&self) -> u32 {
        self.stored.shard()
    }

    /// Whether it holds no finished work, and no tables.
    pub fn is_empty(&self) -> bool {
        self.stored.is_empty()
    }

    /// For the command, and not stable: whether resuming it has left progress in an exchange.
    #[doc(hidden)]
    pub fn has_used_exchange(&self) -> bool {
        self.stored.has_used_exchange()
    }

    /// Whether [`from_json`](Self::from_json) dropped its progress, which the release that stored it may
    /// have miscounted, or made under another meaning of its puzzle. Resuming then counts from the start,
    /// in the second case by a new [`split`](Self::split).
    pub fn was_reset(&self) -> bool {
        self.stored.reset().is_some()
    }

    /// For the command, and not stable: whether it was reset since its puzzle's meaning may have changed.
    #[doc(hidden)]
    pub fn is_revised(&self) -> bool {
        self.stored.reset() == Some(Reset::Revised)
    }

    /// One line of JSON, which later releases will read too.
    pub fn to_json(&self) -> String {
        self.stored.to_json()
    }

    /// Reads a stored checkpoint, unless it is damaged, or is an earlier release's and its puzzle can no
    /// longer be made out. [`Split::verify`] tells whose it is.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let stored = loshu_stored::Checkpoint::from_json(json.as_ref()).map_err(public_error)?;
        Ok(Self { split: Split::new(stored.split().clone()), stored })
    }

    /// A number that changes whenever the tables do. `None` if there are none.
    ///
    /// A method that merges partial fillings keeps its progress in tables, which
    /// [`to_json`](Self::to_json) leaves out. Without them it starts its unit again, and is still right.
    pub fn tables_revision(&self) -> Option<u64> {
        self.stored.tables_revision()
    }

    /// Stores the tables. Any thread may do so while the count goes on.
    pub fn write_tables(&self, to: impl Write) -> io::Result<()> {
        self.stored.write_tables(to)
    }

    /// Takes up stored tables, unless they are damaged. Those of another count or another release are
    /// harmless, and unused.
    pub fn read_tables(&mut self, from: impl Read) -> Result<(), Error> {
        self.stored.read_tables(from).map_err(public_error)
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Checkpoint")
            .field("split", &self.split)
            .field("shard", &self.shard())
            .finish_non_exhaustive()
    }
}
