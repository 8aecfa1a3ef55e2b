//! Long counts: a count split into shards that can run anywhere, saved while it runs, and merged.
//!
//! These are the public types. The files, and the work on them, are in `loshu_stored`.

mod checkpoint;
mod merge;
mod shard;
mod split;

pub use checkpoint::Checkpoint;
pub use merge::Merge;
pub use shard::Shard;
pub use split::Split;

use crate::{Count, Error, ErrorKind, Integer};

fn public_error(error: loshu_stored::Error) -> Error {
    let kind = match error.kind {
        loshu_stored::ErrorKind::Input => ErrorKind::Input,
        loshu_stored::ErrorKind::Limit => ErrorKind::Limit,
        loshu_stored::ErrorKind::Io => ErrorKind::Io,
    };
    Error::saying(kind, error.cause).advising(error.hint)
}

fn public_count(count: loshu_stored::Count) -> Count {
    Count { total: Integer(count.total), classes: count.classes.map(Integer) }
}
