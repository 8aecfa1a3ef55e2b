//! Long counts: a count split into shards that can run anywhere, saved while it runs, and merged.
//!
//! `envelope` gives every file its kind, version and checksum. `record` is the stored form of a split,
//! and `origin` that of its puzzle. Shards share sweeps through an `exchange`. docs/long-counts.md describes the formats.

mod checkpoint;
mod envelope;
mod exchange;
mod merge;
mod origin;
mod posts;
mod record;
mod restore;
mod shard;
mod split;
mod tables;
mod words;

use loshu_messages::{Message, Part, say};

pub use checkpoint::Checkpoint;
pub use merge::Merge;
pub use shard::Shard;
pub use split::Split;

use crate::{Error, ErrorKind};

fn refusal(cause: Message, hint: Message) -> Error {
    Error::saying(ErrorKind::Input, cause).advising(hint)
}

/// For a stored file that cannot be what it says.
fn damage(detail: impl Part) -> Error {
    refusal(say::damaged_file(detail), say::restore_or_recount())
}
