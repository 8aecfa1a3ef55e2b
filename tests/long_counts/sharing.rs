//! Shards that share a sweep through a folder.

use crate::{answer, loshu, remarks};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;
use std::{fs, thread};

/// OEIS A051252(14).
const RINGS: &str = "4025168862425";

fn shard(folder: &Path, number: u32) -> Command {
    let mut command = loshu(folder, &["count", "prime-ring", "--set", "n=28", "--threads", "1", "--stats"]);
    command.args(["--shard", &format!("{number}/3"), "--exchange", "shared"]);
    command
}

fn merged(folder: &Path, shards: impl IntoIterator<Item = Child>) -> String {
    let lines: Vec<String> = shards.into_iter().map(|it| answer(it.wait_with_output().unwrap())).collect();
    fs::write(folder.join("shards"), lines.join("\n")).unwrap();
    answer(loshu(folder, &["merge", "shards"]).output().unwrap())
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn shards_go_on_after_kills_and_leave_little_behind() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for pause in [60, 110, 170] {
        let mut running = [1, 2, 3].map(|number| shard(folder, number).spawn().unwrap());
        for child in &mut running {
            thread::sleep(Duration::from_millis(pause));
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }
    assert_eq!(merged(folder, [1, 2, 3].map(|number| shard(folder, number).spawn().unwrap())), RINGS);
    let bytes: u64 = files(&folder.join("shared")).iter().map(|it| it.metadata().unwrap().len()).sum();
    assert!((1..10_000).contains(&bytes), "{bytes}");
}

#[test]
fn a_shard_does_the_work_of_those_that_have_not_begun_and_damage_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let has_worked = |number| {
        let output = shard(folder, number).output().unwrap();
        assert!(output.status.success());
        !String::from_utf8(output.stderr).unwrap().contains("nodes: 0\n")
    };
    assert_eq!([3, 1].map(has_worked), [true, false]);
    assert_eq!(merged(folder, [1, 2, 3].map(|number| shard(folder, number).spawn().unwrap())), RINGS);

    let longest = files(&folder.join("shared")).into_iter().max_by_key(|it| it.metadata().unwrap().len());
    let path = longest.unwrap();
    let whole = fs::read(&path).unwrap();
    let flipped = |at: usize| [&whole[..at], &[whole[at] ^ 1], &whole[at + 1..]].concat();
    for damaged in [Vec::new(), whole[..whole.len() - 1].to_vec(), flipped(48), flipped(whole.len() - 8)] {
        fs::write(&path, damaged).unwrap();
        let output = shard(folder, 1).output().unwrap();
        let message = remarks(&output);
        assert!(message.contains("a file in the exchange shared is damaged"), "{message}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    }
}

#[test]
#[cfg(unix)]
fn a_stopped_shard_says_that_its_exchange_holds_the_progress() {
    for options in [&["--shard", "1/2"][..], &["--shard", "2/2", "--checkpoint", "saved"]] {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        // It is out of reach.
        let mut command = loshu(folder, &["count", "prime-ring", "--set", "n=36", "--exchange", "shared"]);
        let mut child = command.args(["--threads", "1"]).args(options).spawn().unwrap();
        crate::wait_until(&mut child, || !files(&folder.join("shared")).is_empty());
        crate::support::signal(&child, "TERM");
        let end = child.wait_with_output().unwrap();
        let hint = remarks(&end);
        assert!(hint.contains("the exchange holds the progress") && !hint.contains("--checkpoint"), "{hint}");
        assert_eq!(end.status.code(), Some(3));
    }
}

#[test]
fn an_exchange_that_is_no_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("shared"), "mine").unwrap();
    let output = shard(folder.path(), 2).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot exchange through shared"));
    assert_eq!((output.status.success(), output.stdout.len()), (false, 0));
    assert_eq!(fs::read_to_string(folder.path().join("shared")).unwrap(), "mine");
}
