//! How a count is divided among shards.

use super::public_error;
use crate::{Error, Puzzle, Solver, Stopped, flatzinc};
use loshu_engine::Settings;
use loshu_engine::shard::Team;
use loshu_stored::Subject;
use std::borrow::Cow;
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
/// let mut solver = Solver::new();
/// let mut merge = Merge::new();
/// let split = solver.split(&puzzle, 3)??;
/// for number in 1..=3 {
///     let json = solver.count_shard(&split, number)??.to_json();
///     merge.add(&format!("{number}.json"), &Shard::from_json(json)?)?;
/// }
/// assert_eq!(merge.count()?.to_string(), "7040");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Split {
    pub(super) stored: loshu_stored::Split,
    /// It is a copy of the stored split's, so it is made only when it is asked for.
    puzzle: Arc<OnceLock<Puzzle>>,
}

impl Solver {
    /// Divides a count into this many shards. The split depends on the puzzle, on `shards`, on
    /// [`raw`](Self::raw) and on whether there is an [`exchange`](Self::exchange), and on no other setting.
    /// The outer error is for a number of shards that is not from 1 to [`Split::MAX_SHARDS`].
    pub fn split(&self, puzzle: &Puzzle, shards: u32) -> Result<Result<Split, Stopped>, Error> {
        let team = Team { shards, has_exchange: self.exchange.is_some() };
        self.split_by(puzzle, team, &Settings { raw: self.settings.raw, ..Settings::default() })
    }

    pub(super) fn split_by(
        &self,
        puzzle: &Puzzle,
        team: Team,
        settings: &Settings,
    ) -> Result<Result<Split, Stopped>, Error> {
        self.refuse_to_store_best(puzzle)?;
        let subject = subject_of(puzzle);
        let designed =
            self.supervision.run(|control| loshu_stored::Split::design(&subject, team, settings, control));
        Ok(designed.map_err(public_error)?.map(Split::new).map_err(|_| Stopped::with(())))
    }
}

impl Split {
    /// The limit on the number of shards. Later releases may raise it.
    pub const MAX_SHARDS: u32 = loshu_stored::MAX_SHARDS;
    /// The limit on the size of a stored split, checkpoint, or file of shards.
    pub const MAX_BYTES: usize = loshu_stored::MAX_BYTES;

    pub(super) fn new(stored: loshu_stored::Split) -> Self {
        Self { stored, puzzle: Arc::default() }
    }

    /// How many shards there are.
    pub fn shards(&self) -> u32 {
        self.stored.shards()
    }

    /// The puzzle, with its constants and givens.
    pub fn puzzle(&self) -> &Puzzle {
        self.puzzle.get_or_init(|| puzzle_of(self.stored.subject()))
    }

    /// An error unless it is a split of this puzzle's count, which is `raw` or not. Comments, spacing
    /// and line endings may differ.
    pub fn verify(&self, puzzle: &Puzzle, raw: bool) -> Result<(), Error> {
        self.stored.verify(&subject_of(puzzle), raw).map_err(public_error)
    }

    /// One line of JSON, which later releases will read too.
    pub fn to_json(&self) -> String {
        self.stored.to_json()
    }

    /// Reads a stored split, or the split that a stored shard or checkpoint belongs to. Of several
    /// shards, it reads the first. It is an error if the puzzle may have meant something else to the
    /// release that stored it.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        loshu_stored::Split::from_json(json.as_ref()).map(Self::new).map_err(public_error)
    }
}

fn subject_of(puzzle: &Puzzle) -> Subject<'_> {
    Subject {
        puzzle: Cow::Borrowed(puzzle.compiled()),
        flatzinc: puzzle.flatzinc().map(|origin| Cow::Borrowed(&origin.text[..])),
        added_givens: Cow::Borrowed(puzzle.added_givens()),
    }
}

fn puzzle_of(subject: &Subject) -> Puzzle {
    let flatzinc = subject.flatzinc.as_deref().map(|text| flatzinc::Origin { text: text.to_owned() });
    Puzzle::new(subject.puzzle.as_ref().clone(), flatzinc).add_givens(subject.added_givens.to_vec())
}

/// Two splits are equal when the shards of one can stand in for those of the other.
impl PartialEq for Split {
    fn eq(&self, other: &Self) -> bool {
        self.stored == other.stored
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
