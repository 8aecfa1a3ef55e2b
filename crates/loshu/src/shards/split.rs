//! How a count is divided among shards.

use super::envelope::{self, Kind};
use super::exchange::Folder;
use super::origin::{Origin, are_same};
use super::record::SplitRecord;
use super::{damage, refusal};
use crate::{Count, Error, Integer, Puzzle, Solver, Stopped};
use loshu_engine::{Settings, shard as engine};
use loshu_messages::say;
use loshu_model::{Int, Rational};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::{Arc, OnceLock};

/// A puzzle's count, divided into shards that can be counted anywhere and in any order.
///
/// It holds the puzzle, and is cheap to clone.
///
/// ```
/// use loshu::{Merge, Puzzle, Shard, Solver};
///
/// let puzzle = Puzzle::parse("grid 4; same(sums(rows, columns, diagonals))")?;
/// let (mut solver, mut merge) = (Solver::new(), Merge::new());
/// let split = solver.split(&puzzle, 3)??;
/// for number in 1..=3 {
///     let json = solver.count_shard(&split, number)??.to_json();
///     merge.add(&format!("{number}.json"), &Shard::from_json(json)?)?;
/// }
/// assert_eq!(merge.count()?.to_string(), "7040");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Split(pub(super) Arc<Parts>);

pub(super) struct Parts {
    puzzle: Puzzle,
    pub units: engine::Split,
    pub record: SplitRecord,
    miscounted_in_version_1: Arc<OnceLock<bool>>,
}

#[derive(Serialize, Deserialize)]
struct SplitFile {
    split: SplitRecord,
}

impl Solver {
    /// Divides a count into this many shards. The split depends on the puzzle, on `shards`, on
    /// [`raw`](Self::raw) and on whether there is an [`exchange`](Self::exchange), and on no other setting.
    /// The outer error is for a number of shards that is
    /// not from 1 to [`Split::MAX_SHARDS`].
    pub fn split(&self, puzzle: &Puzzle, shards: u32) -> Result<Result<Split, Stopped>, Error> {
        let exchange = self.exchange.as_ref().map(|path| Arc::new(Folder::new(path, 1, shards)) as _);
        self.split_by(puzzle, shards, &Settings { raw: self.settings.raw, exchange, ..Settings::default() })
    }

    pub(super) fn split_by(
        &self,
        puzzle: &Puzzle,
        shards: u32,
        settings: &Settings,
    ) -> Result<Result<Split, Stopped>, Error> {
        if !(1..=Split::MAX_SHARDS).contains(&shards) {
            let cause = say::bad_shard_count(shards);
            return Err(refusal(cause, say::choose_up_to(Split::MAX_SHARDS)));
        }
        let (origin, puzzle) = Origin::of(puzzle)?;
        let designed =
            self.supervision.run(|control| engine::design(&puzzle.model(), shards, settings, control));
        Ok(designed.map_err(|_| Stopped::with(())).map(|(units, advice)| {
            let record = SplitRecord::new(origin, units.clone(), advice);
            Split(Arc::new(Parts { puzzle, units, record, miscounted_in_version_1: Arc::default() }))
        }))
    }
}

impl Split {
    /// The limit on the number of shards. Later releases may raise it.
    pub const MAX_SHARDS: u32 = 1_000_000;
    /// The limit on the size of a stored split, checkpoint, or file of shards.
    pub const MAX_BYTES: usize = envelope::MAX_BYTES;

    /// How many shards there are.
    pub fn shards(&self) -> u32 {
        self.0.units.shards
    }

    /// The puzzle, with its constants and givens.
    pub fn puzzle(&self) -> &Puzzle {
        &self.0.puzzle
    }

    /// An error unless it is a split of this puzzle's count, which is `raw` or not. Comments, spacing
    /// and line endings may differ.
    pub fn verify(&self, puzzle: &Puzzle, raw: bool) -> Result<(), Error> {
        let counts_classes = self.0.units.classes.is_some();
        if !are_same(self.puzzle(), puzzle) {
            let hint = say::puzzles_must_be_same();
            Err(refusal(say::belongs_to_another_puzzle(), hint))
        } else if counts_classes != (!raw && puzzle.compiled().model.up_to.is_some()) {
            let (own, other) = if counts_classes {
                (say::whole_classes(), say::single_solutions())
            } else {
                (say::single_solutions(), say::whole_classes())
            };
            Err(refusal(say::counts_other_things(own, other), say::raw_throughout()))
        } else {
            Ok(())
        }
    }

    /// One line of JSON, which later releases will read too.
    pub fn to_json(&self) -> String {
        envelope::seal(Kind::Split, envelope::VERSION, SplitFile { split: self.0.record.clone() })
    }

    /// Reads a stored split, or the split that a stored shard or checkpoint belongs to. Of several
    /// shards, it reads the first.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let first = envelope::documents(json.as_ref(), Kind::Shard)?.swap_remove(0);
        let file: SplitFile = envelope::unseal(first, &[Kind::Shard, Kind::Split, Kind::Checkpoint])?;
        Self::from_record(file.split, None)
    }

    /// `known` spares reading the same puzzle again.
    pub(super) fn from_record(record: SplitRecord, known: Option<&Self>) -> Result<Self, Error> {
        let known = known.filter(|known| known.0.record.puzzle == record.puzzle);
        let puzzle = known.map_or_else(|| record.puzzle.puzzle(), |known| Ok(known.puzzle().clone()))?;
        let units = record.units();
        if !units.fits(&puzzle.compiled().model) || units.shards > Self::MAX_SHARDS {
            return Err(damage(say::units_do_not_fit()));
        }
        let twin = known.filter(|known| known.0.units == units && known.0.record.advice() == record.advice());
        let miscounted_in_version_1 =
            twin.map(|twin| Arc::clone(&twin.0.miscounted_in_version_1)).unwrap_or_default();
        Ok(Self(Arc::new(Parts { puzzle, units, record, miscounted_in_version_1 })))
    }

    /// Whether a subtotal in a file of this version may lack solutions. The release that wrote version 1
    /// took each variable for one level of a plan, though one with over 128 values has several.
    pub(super) fn may_be_miscounted_in(&self, version: u64) -> bool {
        let Parts { puzzle, units, record, miscounted_in_version_1 } = &*self.0;
        let is_affected = || engine::is_keyed_past_digits(&puzzle.model(), units, &record.advice());
        version == 1 && *miscounted_in_version_1.get_or_init(is_affected)
    }

    pub(super) fn has_shard(&self, number: u32) -> Result<(), Error> {
        if (1..=self.shards()).contains(&number) {
            return Ok(());
        }
        let shards = self.shards();
        Err(refusal(say::no_such_shard(number, shards), say::numbered_up_to(shards)))
    }

    /// Lower bounds, from the weight of some of the solutions.
    pub(super) fn at_least(&self, weight: &Rational) -> Count {
        let (total, group) = (weight.ceil().max(Int::ZERO), self.puzzle().compiled().model.up_to.as_ref());
        let order = group.filter(|_| self.0.units.classes.is_some()).map(|group| group.elements().len());
        Count { classes: order.map(|order| Integer((&total + order - 1) / order)), total: Integer(total) }
    }
}

/// Two splits are equal when the shards of one can stand in for those of the other.
impl PartialEq for Split {
    fn eq(&self, other: &Self) -> bool {
        self.0.units == other.0.units
            && (self.0.record.puzzle == other.0.record.puzzle || are_same(self.puzzle(), other.puzzle()))
    }
}

impl Eq for Split {}

impl fmt::Debug for Split {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Split")
            .field("puzzle", self.puzzle())
            .field("shards", &self.shards())
            .finish_non_exhaustive()
    }
}
