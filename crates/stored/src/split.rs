//! How a count is divided among shards.

use crate::envelope::{self, Kind};
use crate::error::{Error, damage, refusal};
use crate::origin::Origin;
use crate::record::SplitRecord;
use crate::{Subject, migration};
use loshu_engine::shard::{self as engine, Team};
use loshu_engine::{Control, Settings, Stopped};
use loshu_messages::say;
use loshu_model::{Int, Rational};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};

pub const MAX_SHARDS: u32 = 1_000_000;

/// A puzzle, and the units that its count is divided into. It is cheap to clone.
#[derive(Clone)]
pub struct Split(Arc<Parts>);

struct Parts {
    subject: Arc<Subject<'static>>,
    units: engine::Split,
    /// The same two, as they are stored.
    record: SplitRecord,
    /// It is dear to work out, so the shards of one merge share it.
    may_be_miscounted_in_version_1: Arc<OnceLock<bool>>,
}

/// A number of solutions, and of classes if those are counted.
#[derive(Default)]
pub struct Count {
    pub total: Int,
    pub classes: Option<Int>,
}

#[derive(Serialize, Deserialize)]
struct SplitFile {
    /// The envelope writes it.
    #[serde(skip_serializing)]
    version: u64,
    split: SplitRecord,
}

impl Split {
    /// The outer error is for a number of shards out of range, and for a puzzle that cannot be stored.
    pub fn design(
        subject: &Subject,
        team: Team,
        settings: &Settings,
        control: Control,
    ) -> Result<Result<Self, Stopped>, Error> {
        if !(1..=MAX_SHARDS).contains(&team.shards) {
            return Err(refusal(say::bad_shard_count(team.shards), say::choose_up_to(MAX_SHARDS)));
        }
        let (origin, subject) = Origin::of(subject)?;
        let model = subject.model();
        if let loshu_model::Choices::Free(_) = model.choices {
            return Err(refusal(say::hidden_cells_bar_units(), say::fix_hidden()));
        }
        let designed = engine::design(&model, team, settings, control);
        Ok(designed.map(|(units, advice)| {
            Self(Arc::new(Parts {
                subject: Arc::new(subject),
                record: SplitRecord::new(origin, units.clone(), advice),
                units,
                may_be_miscounted_in_version_1: Arc::default(),
            }))
        }))
    }

    pub fn shards(&self) -> u32 {
        self.units().shards
    }

    pub fn subject(&self) -> &Subject<'static> {
        &self.0.subject
    }

    pub(crate) fn units(&self) -> &engine::Split {
        &self.0.units
    }

    pub(crate) fn record(&self) -> &SplitRecord {
        &self.0.record
    }

    pub(crate) fn counts_classes(&self) -> bool {
        self.units().classes.is_some()
    }

    /// An error unless it is a split of this puzzle's count, which is `raw` or not.
    pub fn verify(&self, subject: &Subject, raw: bool) -> Result<(), Error> {
        if !self.subject().is_same_as(subject) {
            return Err(refusal(say::belongs_to_another_puzzle(), say::puzzles_must_be_same()));
        }
        let wants_classes = !raw && subject.puzzle.model.up_to.is_some();
        let cause = match (self.counts_classes(), wants_classes) {
            (true, false) => say::counts_other_things(say::whole_classes(), say::single_solutions()),
            (false, true) => say::counts_other_things(say::single_solutions(), say::whole_classes()),
            _ => return Ok(()),
        };
        Err(refusal(cause, say::raw_throughout()))
    }

    pub fn to_json(&self) -> String {
        let file = SplitFile { version: envelope::VERSION, split: self.record().clone() };
        envelope::seal(Kind::Split, file.version, file)
    }

    /// Reads a stored split, or that of a stored checkpoint, or that of the first of some stored shards.
    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        let first = envelope::documents(json, Kind::Shard)?.swap_remove(0);
        let file: SplitFile = envelope::unseal(first, &[Kind::Shard, Kind::Split, Kind::Checkpoint])?;
        Self::from_record(file.split, file.version, None)
    }

    /// For a record in a file of this version. `known` spares reading the same puzzle again.
    pub(crate) fn from_record(
        record: SplitRecord,
        version: u64,
        known: Option<&Self>,
    ) -> Result<Self, Error> {
        let known = known.filter(|known| known.record().puzzle == record.puzzle);
        let subject = match known {
            Some(known) => Arc::clone(&known.0.subject),
            None => Arc::new(migration::subject_of(&record.puzzle, version)?),
        };
        if migration::has_changed_meaning(&subject, version) {
            return Err(migration::changed_meaning());
        }
        Self::of_subject(record, subject, known)
    }

    /// `subject` is the puzzle that the record was made for, and so is that of `known`.
    pub(crate) fn of_subject(
        record: SplitRecord,
        subject: Arc<Subject<'static>>,
        known: Option<&Self>,
    ) -> Result<Self, Error> {
        let units = record.units();
        if !units.fits(&subject.stated_model()) || units.shards > MAX_SHARDS {
            return Err(damage(say::units_do_not_fit()));
        }

        let twin =
            known.filter(|known| *known.units() == units && known.record().advice() == record.advice());
        let may_be_miscounted_in_version_1 = match twin {
            Some(twin) => Arc::clone(&twin.0.may_be_miscounted_in_version_1),
            None => Arc::default(),
        };
        Ok(Self(Arc::new(Parts { subject, units, record, may_be_miscounted_in_version_1 })))
    }

    /// Whether a subtotal in a file of this version may lack solutions.
    pub(crate) fn may_be_miscounted_in(&self, version: u64) -> bool {
        let work_out = || {
            let model = self.subject().model();
            migration::may_be_miscounted_in_version_1(&model, self.units(), &self.record().advice())
        };
        version == 1 && *self.0.may_be_miscounted_in_version_1.get_or_init(work_out)
    }

    pub(crate) fn has_shard(&self, number: u32) -> bool {
        (1..=self.shards()).contains(&number)
    }

    /// Lower bounds, from the weight of some of the solutions.
    pub(crate) fn at_least(&self, weight: &Rational) -> Count {
        let total = weight.ceil().max(Int::ZERO);
        let classes = match &self.subject().puzzle.model.up_to {
            Some(up_to) if self.counts_classes() => Some(up_to.fewest_classes(&total)),
            _ => None,
        };
        Count { total, classes }
    }
}

/// Two splits are equal when the shards of one can stand in for those of the other.
impl PartialEq for Split {
    fn eq(&self, other: &Self) -> bool {
        self.units() == other.units()
            && (self.record().puzzle == other.record().puzzle || self.subject().is_same_as(other.subject()))
    }
}

impl Eq for Split {}
