//! Counting: at once, or in shards that the page shares among its workers.

use crate::host::{report, solver};
use crate::setback::Outcome;
use loshu::{Merge, Puzzle, Shard, Split};
use loshu_protocol::Count;

fn exactly(count: &loshu::Count) -> Count {
    Count { exact: true, total: count.total().to_string(), classes: count.classes().map(ToString::to_string) }
}

fn at_least(count: &loshu::Count) -> Count {
    Count { exact: false, ..exactly(count) }
}

pub fn count(puzzle: &Puzzle) -> Count {
    match solver().count(puzzle) {
        Ok(count) => exactly(&count),
        Err(stopped) => at_least(stopped.so_far()),
    }
}

pub fn count_best(puzzle: &Puzzle) -> Outcome<Count> {
    Ok(exactly(&solver().best(true).count(puzzle)?))
}

pub fn split(puzzle: &Puzzle, shards: u32) -> Outcome<String> {
    Ok(solver().split(puzzle, shards)??.to_json())
}

pub fn shard(split: &str, number: u32) -> Outcome<String> {
    let split = Split::from_json(split)?;
    Ok(solver().on_progress(report).count_shard(&split, number)??.to_json())
}

/// A lower bound, while any shard is missing.
pub fn merge(shards: &[String]) -> Outcome<Count> {
    let mut merge = Merge::new();
    for shard in shards {
        let shard = Shard::from_json(shard)?;
        merge.add(&shard.number().to_string(), &shard)?;
    }
    match merge.count() {
        Ok(count) => Ok(exactly(&count)),
        Err(_) => Ok(at_least(&merge.at_least())),
    }
}
