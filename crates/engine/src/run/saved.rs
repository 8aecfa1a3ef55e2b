//! The tables of unfinished sweeps, which a checkpoint may keep.
//!
//! They are only a cache: a sweep takes up those that bear its fingerprint, and otherwise starts afresh.

use super::threads::locked;
use loshu_model::Int;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex};

/// An entry is a state in `key` words, then a polynomial of `terms` counts, each of `words` words with
/// the least significant first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub key: usize,
    pub terms: usize,
    pub words: usize,
}

/// Some or all of the states that `steps` steps lead to.
#[derive(Debug)]
pub struct Level {
    pub steps: usize,
    pub shape: Shape,
    /// Each holds whole entries, end to end.
    pub parts: Vec<Vec<u64>>,
}

/// A sweep's count is `total`, and whatever its `levels` lead to.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub levels: Vec<Arc<Level>>,
    pub total: Int,
}

/// The SHA-256 of all that gives a sweep's states their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(pub [u8; 32]);

/// The latest snapshot of each sweep.
#[derive(Debug, Default)]
pub struct SavedTables(Mutex<Contents>);

#[derive(Debug, Default)]
struct Contents {
    snapshots: BTreeMap<Fingerprint, Snapshot>,
    changes: u64,
}

/// In hex.
impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for byte in self.0 {
            write!(f, "{byte:02x}")?;
        }
        Ok(())
    }
}

impl Shape {
    #[inline(always)]
    pub(crate) fn stride(self) -> usize {
        self.key + self.terms * self.words
    }
}

impl Level {
    pub(crate) fn states(&self) -> usize {
        self.bytes() / 8 / self.shape.stride()
    }

    pub(crate) fn bytes(&self) -> usize {
        8 * self.parts.iter().map(Vec::len).sum::<usize>()
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &[u64]> + Clone {
        self.parts.iter().flat_map(|part| part.chunks_exact(self.shape.stride()))
    }
}

impl SavedTables {
    pub fn new(snapshots: BTreeMap<Fingerprint, Snapshot>) -> Self {
        Self(Mutex::new(Contents { snapshots, changes: 0 }))
    }

    /// The tables are shared, not copied.
    pub fn snapshots(&self) -> BTreeMap<Fingerprint, Snapshot> {
        locked(&self.0).snapshots.clone()
    }

    /// How many times any snapshot has changed.
    pub fn changes(&self) -> u64 {
        locked(&self.0).changes
    }

    pub fn is_empty(&self) -> bool {
        locked(&self.0).snapshots.is_empty()
    }

    pub(crate) fn get(&self, fingerprint: Fingerprint) -> Option<Snapshot> {
        locked(&self.0).snapshots.get(&fingerprint).cloned()
    }

    pub(crate) fn put(&self, fingerprint: Fingerprint, snapshot: Snapshot) {
        let mut contents = locked(&self.0);
        contents.snapshots.insert(fingerprint, snapshot);
        contents.changes += 1;
    }

    pub(crate) fn clear(&self) {
        let mut contents = locked(&self.0);
        if !contents.snapshots.is_empty() {
            contents.snapshots.clear();
            contents.changes += 1;
        }
    }
}
