//! What one shard of a count came to.

use crate::Split;
use crate::envelope::{self, Kind};
use crate::error::{Error, damage};
use crate::exact::Exact;
use crate::record::SplitRecord;
use loshu_messages::say;
use loshu_model::Rational;
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Eq)]
pub struct Shard {
    pub(crate) split: Split,
    pub(crate) number: u32,
    pub(crate) subtotal: Rational,
    pub(crate) correction: Option<Rational>,
    /// It was read from a file whose subtotal is not to be believed.
    pub(crate) may_be_miscounted: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ShardFile {
    /// The envelope writes it.
    #[serde(skip_serializing)]
    version: u64,
    shard: u32,
    subtotal: Exact<Rational>,
    correction: Option<Exact<Rational>>,
    split: SplitRecord,
}

impl Shard {
    /// From 1.
    pub fn number(&self) -> u32 {
        self.number
    }

    pub fn split(&self) -> &Split {
        &self.split
    }

    /// The weight of its solutions.
    pub fn subtotal(&self) -> &Rational {
        &self.subtotal
    }

    pub fn to_json(&self) -> String {
        // Storing it again must not vouch for it.
        let version = if self.may_be_miscounted { 1 } else { envelope::VERSION };
        let file = ShardFile {
            version,
            shard: self.number,
            subtotal: Exact(self.subtotal.clone()),
            correction: self.correction.clone().map(Exact),
            split: self.split.record().clone(),
        };
        envelope::seal(Kind::Shard, version, file)
    }

    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        Self::from_file(envelope::open(json, Kind::Shard)?, None)
    }

    /// `known` spares reading the same puzzle again.
    pub(crate) fn from_file(file: ShardFile, known: Option<&Split>) -> Result<Self, Error> {
        let split = Split::from_record(file.split, file.version, known)?;
        let Exact(subtotal) = file.subtotal;
        let is_sound = split.has_shard(file.shard)
            && subtotal >= Rational::ZERO
            && file.correction.is_some() == split.units().has_correction(file.shard);
        if !is_sound {
            return Err(damage(say::result_does_not_fit()));
        }
        Ok(Self {
            may_be_miscounted: split.may_be_miscounted_in(file.version),
            split,
            number: file.shard,
            subtotal,
            correction: file.correction.map(Exact::into_inner),
        })
    }
}
