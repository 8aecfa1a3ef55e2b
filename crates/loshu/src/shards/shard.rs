//! What one shard of a count came to.

use super::{Checkpoint, Split, public_error};
use crate::{Error, Solver, Stopped};
use std::fmt;

/// The finished count of one shard of a [`Split`]. Only a [`Merge`](crate::Merge) of them all is an answer.
///
/// Counting a shard again gives an equal one, whatever the solver's settings.
#[derive(Clone, PartialEq, Eq)]
pub struct Shard {
    pub(super) stored: loshu_stored::Shard,
    pub(super) split: Split,
}

impl Solver {
    /// Counts the shard with this number, from 1. The outer error is for a shard that the split lacks.
    pub fn count_shard(&mut self, split: &Split, number: u32) -> Result<Result<Shard, Stopped>, Error> {
        Ok(self.resume(&Checkpoint::new(split, number)?)?.map_err(|_| Stopped::with(())))
    }
}

impl Shard {
    /// Its number, from 1.
    pub fn number(&self) -> u32 {
        self.stored.number()
    }

    /// The split that it belongs to, from which any other shard can be counted.
    pub fn split(&self) -> &Split {
        &self.split
    }

    /// One line of JSON, which later releases will read too.
    pub fn to_json(&self) -> String {
        self.stored.to_json()
    }

    /// Reads a stored shard, unless it is damaged, or its puzzle may have meant something else to the
    /// release that stored it.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Error> {
        let stored = loshu_stored::Shard::from_json(json.as_ref()).map_err(public_error)?;
        Ok(Self { split: Split::new(stored.split().clone()), stored })
    }
}

impl fmt::Debug for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Shard")
            .field("split", &self.split)
            .field("number", &self.number())
            .field("subtotal", self.stored.subtotal())
            .finish_non_exhaustive()
    }
}
