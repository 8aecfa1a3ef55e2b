//! Long counts: a count split into shards that can run anywhere, saved while it runs, and merged.
//!
//! **Internal to loshu**, with no stable interface. The files are stable: docs/long-counts.md describes them.
//!
//! - A [`Split`] divides the count of a [`Subject`]. A [`Checkpoint`] holds what is done of one shard,
//!   and ends as a [`Shard`]. A [`Merge`] adds those up.
//! - `envelope` gives each JSON file its kind, version and checksum. `record` is the stored form of a
//!   split, and `origin` that of its puzzle. `migration` says what is to be believed of earlier versions.
//! - A sweep's levels are written as `words`: beside a checkpoint as its `tables`, or in an [`exchange`].
//! - [`disk`] replaces a file in a way that each system allows.

mod checkpoint;
pub mod disk;
mod envelope;
mod error;
mod exact;
pub mod exchange;
mod merge;
mod migration;
mod origin;
mod record;
mod shard;
mod split;
mod subject;
mod tables;
mod words;

pub use checkpoint::{Checkpoint, Reset};
pub use envelope::MAX_BYTES;
pub use error::{Error, ErrorKind};
pub use merge::Merge;
pub use shard::Shard;
pub use split::{Count, MAX_SHARDS, Split};
pub use subject::Subject;
pub use tables::TABLES_HEADING;
