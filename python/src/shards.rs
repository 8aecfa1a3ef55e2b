//! Merging shards.

use crate::convert::{Whole, raised, whole};
use crate::puzzle::Puzzle;
use loshu::Split;
use loshu_messages::say;
use pyo3::prelude::*;

#[pyclass(module = "loshu._native")]
pub struct Merge {
    merge: loshu::Merge,
    puzzle: loshu::Puzzle,
    raw: bool,
}

#[pymethods]
impl Merge {
    /// It takes shards of this count only.
    #[new]
    fn new(puzzle: &Puzzle, raw: bool) -> Self {
        Self { merge: loshu::Merge::new(), puzzle: puzzle.inner.clone(), raw }
    }

    fn add(&mut self, name: &str, json: &[u8]) -> PyResult<()> {
        let is_first = self.merge.split().is_none();
        self.merge.add_json(name, json).map_err(raised)?;
        // The later shards are checked against the first.
        if is_first
            && let Some(split) = self.merge.split()
            && let Err(error) = split.verify(&self.puzzle, self.raw)
        {
            return Err(raised(error.reworded(|cause| say::cannot_merge(name, cause))));
        }
        Ok(())
    }

    /// As JSON, with its number of shards; `None` before the first shard.
    fn split(&self) -> Option<(String, u32)> {
        self.merge.split().map(|split| (split.to_json(), Split::shards(split)))
    }

    fn missing(&self) -> Vec<u32> {
        self.merge.missing()
    }

    fn count(&self) -> PyResult<Whole> {
        self.merge.count().map(|count| whole(count.value())).map_err(raised)
    }
}
