//! Files that a release wrote, which every later release must still merge and finish. Never regenerate them.

use crate::{answer, loshu, remarks};
use loshu::{Checkpoint, Merge, Shard, Solver, Split};

const CHECKPOINT: &str = include_str!("stored/checkpoint-v1.json");
const SHARDS_V2: &str = include_str!("stored/constants-v2.jsonl");
const SHARDS: [(&str, &str); 6] = [
    // Its wide cell comes after the key, so it was counted rightly.
    (include_str!("stored/wide-v1.jsonl"), "814800"),
    (include_str!("stored/lines-v1.jsonl"), "880"),
    (include_str!("stored/cells-v1.jsonl"), "352"),
    (include_str!("stored/classes-v1.jsonl"), "30"),
    (include_str!("stored/givens-v1.jsonl"), "416"),
    (SHARDS_V2, "3604"),
];

#[test]
fn stored_shards_merge_and_each_can_be_counted_again_from_another() {
    for (stored, count) in SHARDS {
        let mut merge = Merge::new();
        merge.add_json("stored", stored).unwrap();
        assert_eq!(merge.count().unwrap().to_string(), count);
        let split = Split::from_json(Split::from_json(stored).unwrap().to_json()).unwrap();
        for shard in stored.lines().map(|line| Shard::from_json(line).unwrap()) {
            for mut solver in [Solver::new(), Solver::new().method("dynamic".parse().unwrap())] {
                assert_eq!(solver.count_shard(&split, shard.number()).unwrap().unwrap(), shard);
            }
        }
    }
}

#[test]
fn a_stored_checkpoint_is_finished() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("saved"), CHECKPOINT).unwrap();
    let puzzle = Checkpoint::from_json(CHECKPOINT).unwrap().split().puzzle().to_plain_text();
    let output = loshu(folder.path(), &["count", "-e", &puzzle, "--checkpoint", "saved"]).output();
    assert_eq!(answer(output.unwrap()), "365596");
}

#[test]
fn a_checkpoint_of_version_2_goes_on_from_its_progress() {
    let stored = include_str!("stored/checkpoint-v2.json");
    let checkpoint = Checkpoint::from_json(stored).unwrap();
    assert!(!checkpoint.was_reset() && !checkpoint.is_empty());

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("saved"), stored).unwrap();
    let arguments = ["count", "queens", "--set", "n=13", "--checkpoint", "saved"];
    let output = loshu(folder.path(), &arguments).output().unwrap();
    assert_eq!(remarks(&output), "");
    assert_eq!(answer(output), "73712");
}

/// Those of version 2 list every plain constant, and those of version 3 only the ones that were set.
#[test]
fn shards_of_versions_2_and_3_merge() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| answer(loshu(folder.path(), arguments).output().unwrap());
    let text = "let n = 8; let gap = 1; row n; for a, b in adjacent: abs(a - b) != gap; board[1] < board[n]";
    let old = SHARDS_V2.lines().next().unwrap();
    std::fs::write(folder.path().join("old"), old).unwrap();
    let second = run(&["count", "-e", text, "--set", "gap=2", "--split", "old", "--shard", "2/3"]);
    let third = run(&["count", "--split", "old", "--shard", "3/3"]);
    assert!(second.contains(r#""version":3"#));
    std::fs::write(folder.path().join("new"), second + &third).unwrap();
    assert_eq!(run(&["merge", "old", "new"]), "3604");
    assert_eq!(run(&["merge", "new", "old"]), "3604");

    let afresh = run(&["count", "-e", text, "--set", "gap=2", "--shard", "1/3"]);
    assert!(old.contains(r#"{"gap":"2","n":"8"}"#) && afresh.contains(r#"{"gap":"2"}"#));
    let puzzle = Split::from_json(afresh).unwrap().puzzle().clone();
    assert!(Split::from_json(old).unwrap().verify(&puzzle, false).is_ok());
}

#[test]
fn a_checkpoint_that_may_be_miscounted_says_so_and_counts_again() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("saved"), include_str!("stored/miscounted-checkpoint-v1.json"))
        .unwrap();
    for is_old in [true, false] {
        let arguments = ["count", "-e", "free a, b in 1..130; a < b", "--checkpoint", "saved"];
        let output = loshu(folder.path(), &arguments).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("starts again"), is_old);
        assert_eq!(answer(output), "8385");
    }
    assert!(!Checkpoint::from_json(CHECKPOINT).unwrap().was_reset());
}

#[test]
fn shards_that_may_be_miscounted_open_but_merge_only_once_counted_again() {
    let stored = include_str!("stored/miscounted-shards-v1.jsonl");
    let mut mended = Merge::new();
    let refusal = Merge::new().add_json("old", stored).unwrap_err();
    assert!(refusal.hint().unwrap().contains("`loshu count --split old --shard 1/3`"));
    for shard in stored.lines().map(|line| Shard::from_json(line).unwrap()) {
        assert!(Merge::new().add_json("stored again", shard.to_json()).is_err());
        let again = Solver::new().count_shard(shard.split(), shard.number()).unwrap().unwrap();
        mended.add_json("new", again.to_json()).unwrap();
    }
    assert_eq!(mended.count().unwrap().to_string(), "19900");
}

#[test]
fn no_changed_or_missing_byte_goes_unnoticed() {
    let shard = SHARDS[2].0.lines().next_back().unwrap();
    let is_read = |bytes: &[u8]| Shard::from_json(bytes).is_ok() || Checkpoint::from_json(bytes).is_ok();
    for stored in [shard, CHECKPOINT.trim_end()].map(str::as_bytes) {
        assert!(is_read(stored));
        for at in 0..stored.len() {
            let mut changed = stored.to_vec();
            changed[at] ^= 1;
            assert!(!is_read(&changed) && !is_read(&stored[..at]), "byte {at}");
        }
    }
}

#[test]
fn layout_and_encoding_do_not_matter() {
    let stored = SHARDS[1].0.lines().next().unwrap();
    let pretty = format!("{:#}\n", serde_json::from_str::<serde_json::Value>(stored).unwrap());
    let windows = format!("\u{feff}{}", pretty.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [pretty.into_bytes(), windows.into_bytes(), utf16] {
        assert_eq!(Shard::from_json(bytes).unwrap(), Shard::from_json(stored).unwrap());
    }
}
