//! Files that a release wrote of puzzles which now mean something else, or nothing. Never regenerate them.

use crate::{answer, loshu, remarks};
use loshu::{Checkpoint, Merge, Puzzle, Shard, Solver, Split};
use std::fs;
use std::path::Path;
use std::process::Output;

/// It had 53,204 solutions when `columns[1]` was the second column.
const HOLED: &str = "grid:
  - ? ? ?
  ? ? ? ?
  ? ? ? ?
sum(columns[1]) = 12
for a, b in adjacent: abs(a - b) != 1";
const SOLUTIONS: &str = "166722";

const SHARDS: &str = include_str!("stored/revised-shards-v2.jsonl");
const CHECKPOINT: &str = include_str!("stored/revised-checkpoint-v2.json");
/// Of shard 2 of 2.
const SHARD_CHECKPOINT: &str = include_str!("stored/revised-shard-checkpoint-v2.json");
/// Its first cell is given as 3.
const GIVENS_CHECKPOINT: &str = include_str!("stored/revised-givens-checkpoint-v2.json");
/// These take `digits(x)[0]`, which is now an error.
const UNREADABLE_SHARD: &str = include_str!("stored/unreadable-shard-v2.json");
const UNREADABLE_CHECKPOINT: &str = include_str!("stored/unreadable-checkpoint-v2.json");

fn run(folder: &Path, arguments: &[&str]) -> Output {
    loshu(folder, arguments).output().unwrap()
}

fn assert_refused(end: &Output) {
    let message = remarks(end);
    assert!(
        message.contains("an earlier release made it") && message.contains("count all of it again"),
        "{message}"
    );
    assert_eq!((end.status.code(), end.stdout.len()), (Some(2), 0));
}

#[test]
fn the_library_opens_no_such_shard_or_split() {
    for stored in SHARDS.lines().chain([UNREADABLE_SHARD]) {
        assert_eq!(Shard::from_json(stored).unwrap_err().code(), "stored_puzzle_revised");
        assert!(Merge::new().add_json("old", stored).is_err());
    }
    for stored in [SHARDS, CHECKPOINT, GIVENS_CHECKPOINT, UNREADABLE_SHARD, UNREADABLE_CHECKPOINT] {
        assert_eq!(Split::from_json(stored).unwrap_err().code(), "stored_puzzle_revised");
    }
    for stored in [GIVENS_CHECKPOINT, UNREADABLE_CHECKPOINT] {
        assert_eq!(Checkpoint::from_json(stored).unwrap_err().code(), "stored_puzzle_revised");
    }
}

#[test]
fn the_library_starts_such_a_checkpoint_again_in_the_split_of_a_new_count() {
    let checkpoint = Checkpoint::from_json(SHARD_CHECKPOINT).unwrap();
    assert!(checkpoint.was_reset() && checkpoint.is_empty());
    assert!(!Checkpoint::from_json(checkpoint.to_json()).unwrap().was_reset());

    let mut solver = Solver::new();
    let split = solver.split(&Puzzle::parse(HOLED).unwrap(), 2).unwrap().unwrap();
    let mut merge = Merge::new();
    merge.add("new", &solver.count_shard(&split, 1).unwrap().unwrap()).unwrap();
    merge.add("again", &solver.resume(&checkpoint).unwrap().unwrap()).unwrap();
    assert_eq!(merge.count().unwrap().to_string(), SOLUTIONS);
}

#[test]
fn the_command_neither_merges_such_shards_nor_takes_their_split() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("new"), answer(run(folder, &["count", "-e", HOLED, "--shard", "2/2"]))).unwrap();
    for old in [SHARDS.lines().next().unwrap(), UNREADABLE_SHARD] {
        fs::write(folder.join("old"), old).unwrap();
        assert_refused(&run(folder, &["merge", "old", "new"]));
        assert_refused(&run(folder, &["merge", "new", "old"]));
        assert_refused(&run(folder, &["count", "--split", "old", "--shard", "2/2"]));
        assert_refused(&run(folder, &["count", "-e", HOLED, "--split", "old", "--shard", "2/2"]));
    }
}

#[test]
fn the_command_counts_such_a_checkpoint_again_and_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("givens"), "3 0 0 0 0 0 0 0 0 0 0").unwrap();
    fs::write(folder.join("first"), answer(run(folder, &["count", "-e", HOLED, "--shard", "1/2"]))).unwrap();
    let counts: [(&str, &[&str]); 5] = [
        (CHECKPOINT, &["count", "-e", HOLED]),
        (SHARD_CHECKPOINT, &["count", "-e", HOLED, "--shard", "2/2"]),
        (SHARD_CHECKPOINT, &["count", "--split", "first", "--shard", "2/2"]),
        (GIVENS_CHECKPOINT, &["count", "-e", HOLED, "--givens", "givens"]),
        (UNREADABLE_CHECKPOINT, &["count", "-e", "free x in 1..99; digits(x)[1] = 5 or x < 10"]),
    ];
    for (number, (stored, count)) in (1..).zip(counts) {
        fs::write(folder.join("saved"), stored).unwrap();
        let expected = answer(run(folder, count));
        for is_old in [true, false] {
            let end = run(folder, &[count, &["--checkpoint", "saved"]].concat());
            assert_eq!(remarks(&end).contains("starts again"), is_old, "{count:?}: {}", remarks(&end));
            assert_eq!(answer(end), expected, "{count:?}");
        }
        assert_eq!(fs::read_to_string(folder.join(format!("saved.old-{number}"))).unwrap(), stored);
    }
}

#[test]
fn such_a_checkpoint_is_still_refused_for_another_count() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("saved"), CHECKPOINT).unwrap();
    for count in [&["count", "queens"][..], &["count", "-e", HOLED, "--shard", "1/2"]] {
        let end = run(folder, &[count, &["--checkpoint", "saved"]].concat());
        assert!(end.status.code() == Some(2) && remarks(&end).contains("it belongs to"), "{end:?}");
        assert_eq!(fs::read_to_string(folder.join("saved")).unwrap(), CHECKPOINT);
    }
}
