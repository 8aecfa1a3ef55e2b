//! Putting shards together, which gives a count only if each is there exactly once.

use super::{Shard, Split, public_count, public_error};
use crate::{Count, Error};
use std::fmt;
use std::sync::OnceLock;

/// The shards of one [`Split`], gathered in any order. An error leaves out the shard at fault.
#[derive(Clone, Default)]
pub struct Merge {
    stored: loshu_stored::Merge,
    split: OnceLock<Split>,
}

impl Merge {
    /// No shards yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a shard, unless it is there already, belongs to another split than the first did, or may
    /// have been miscounted by the release that stored it. Messages call it `name`.
    pub fn add(&mut self, name: &str, shard: &Shard) -> Result<(), Error> {
        self.stored.add(name, &shard.stored).map_err(public_error)
    }

    /// Adds the stored shards in `json`, which may hold several, one after another.
    pub fn add_json(&mut self, name: &str, json: impl AsRef<[u8]>) -> Result<(), Error> {
        self.stored.add_json(name, json.as_ref()).map_err(public_error)
    }

    /// The split that the shards belong to, once there is one.
    pub fn split(&self) -> Option<&Split> {
        let stored = self.stored.split()?;
        Some(self.split.get_or_init(|| Split::new(stored.clone())))
    }

    /// The numbers of the shards that it lacks, ascending. Before the first shard none is known.
    pub fn missing(&self) -> Vec<u32> {
        self.stored.missing()
    }

    /// Lower bounds, from the shards so far.
    pub fn at_least(&self) -> Count {
        public_count(self.stored.at_least())
    }

    /// The exact count, unless a shard is missing.
    pub fn count(&self) -> Result<Count, Error> {
        self.stored.count().map(public_count).map_err(public_error)
    }
}

impl fmt::Debug for Merge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Merge")
            .field("split", &self.split())
            .field("at_least", &self.at_least())
            .finish_non_exhaustive()
    }
}
