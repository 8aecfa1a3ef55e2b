//! Counts that are killed, signalled, or started twice.

use crate::{answer, loshu, remarks, wait_until};
use serde_json::Value;
use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

/// It is out of reach, and its units are short.
const ENDLESS: [&str; 8] =
    ["count", "queens", "--set", "n=17", "--method", "dynamic", "--checkpoint", "saved"];

const STATUS_OF_A_KILL: Option<i32> = if cfg!(windows) { Some(1) } else { None };

fn saved(folder: &Path) -> Option<Value> {
    fs::read(folder.join("saved")).ok().map(|bytes| serde_json::from_slice(&bytes).expect("it is never torn"))
}

/// Kills it at ever later moments until it ends by itself, and returns how many kills left part of the work done.
fn survives_kills(puzzle: &[&str], method: &str) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let expected = answer(loshu(folder, &["count"]).args(puzzle).output().unwrap());
    let mut longest = 40;
    let mut part_done = 0;
    for kills in 0u64.. {
        let mut command = loshu(folder, &["count", "--checkpoint", "saved", "--stats", "--method", method]);
        let mut child =
            command.args(puzzle).args(["--threads", &(1 + kills % 3).to_string()]).spawn().unwrap();
        thread::sleep(Duration::from_millis(kills.wrapping_mul(0x9e37_79b9) % longest));
        child.kill().unwrap();
        let end = child.wait_with_output().unwrap();
        if end.status.code() != STATUS_OF_A_KILL {
            assert!(kills > 0);
            assert_eq!(answer(end), expected, "{method}");
            break;
        }
        if saved(folder).is_some_and(|it| it["subtotal"] != "0" && it["all_begun"] == false) {
            part_done += 1;
        }
        longest += longest / 6;
    }
    let fresh = loshu(folder, &["count", "--checkpoint", "fresh", "--stats", "--method", method])
        .args(puzzle)
        .output();
    let stats = String::from_utf8(fresh.unwrap().stderr).unwrap();
    assert!(stats.lines().any(|line| line.starts_with("method:") && line.contains(method)), "{stats}");
    part_done
}

#[test]
fn searches_end_exactly_after_kills_at_any_moment() {
    let planned = survives_kills(&["queens", "--set", "n=15"], "planned");
    let dynamic = survives_kills(&["queens", "--set", "n=13"], "dynamic");
    assert!(planned + dynamic > 0, "no kill came in the middle of a count");
}

#[test]
fn the_other_methods_end_exactly_after_kills_at_any_moment() {
    survives_kills(&["-e", "grid 3 by 7; same(sums(rows)); same(sums(columns))"], "lines");
    survives_kills(&["-e", "numbers 1..24; grid 8 by 3; for a, b, c in rows: a + b = 2 * c"], "join");
    survives_kills(&["prime-ring", "--set", "n=16"], "memo-cell");
    survives_kills(&["tableaux", "--set", "n=9"], "memo-value");
}

#[test]
fn a_sweep_goes_on_from_its_tables_unless_they_are_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let tables = folder.join("saved.tables");
    // A sweep that is any cheaper keeps no tables.
    let puzzle = "grid 7; for a, b in touching: abs(a - b) != 1";
    let count = || loshu(folder, &["count", "-e", puzzle, "--checkpoint", "saved", "--stats"]);
    let mut child = count().args(["--threads", "1"]).spawn().unwrap();
    wait_until(&mut child, || tables.exists());
    child.kill().unwrap();
    child.wait().unwrap();
    let checkpoint = fs::read(folder.join("saved")).unwrap();
    let whole = fs::read(&tables).unwrap();
    let resumed_from = |bytes: &[u8]| {
        fs::write(folder.join("saved"), &checkpoint).unwrap();
        fs::write(&tables, bytes).unwrap();
        let end = count().output().unwrap();
        (remarks(&end), end)
    };
    let nodes = |stats: &str| -> u64 {
        stats.lines().find_map(|line| line.strip_prefix("nodes:")).unwrap().trim().parse().unwrap()
    };

    let (resuming, resumed) = resumed_from(&whole);
    let (repeating, repeated) = resumed_from(&whole[..whole.len() - 1]);
    assert_eq!(answer(resumed), answer(repeated));
    assert!(
        nodes(&resuming) < nodes(&repeating) && repeating.contains("is damaged"),
        "{resuming}{repeating}"
    );
    assert!(!tables.exists());
}

#[test]
#[cfg(unix)]
fn a_signal_saves_and_the_next_run_goes_on_from_there() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let subtotal = || saved(folder).map_or(0, |it| it["subtotal"].as_str().unwrap().parse::<u64>().unwrap());
    for name in ["INT", "TERM"] {
        let before = subtotal();
        let mut child = loshu(folder, &ENDLESS).spawn().unwrap();
        wait_until(&mut child, || subtotal() > before);
        crate::support::signal(&child, name);
        let end = child.wait_with_output().unwrap();
        assert_eq!((end.status.code(), end.stdout.len()), (Some(3), 0));
        assert!(subtotal() > before);
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1, "it left a stray file");
}

#[test]
fn a_checkpoint_in_use_is_refused_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut holder = loshu(folder, &ENDLESS).args(["--threads", "1"]).spawn().unwrap();
    wait_until(&mut holder, || saved(folder).is_some());
    #[cfg(unix)]
    std::os::unix::fs::symlink("saved", folder.join("link")).unwrap();
    let other_name = if cfg!(unix) { "link" } else { "SAVED" };
    let rival = |name| loshu(folder, &ENDLESS[..7]).args([name, "--timeout", "5"]).output().unwrap();
    let ends = ["saved", other_name, "./saved"].map(rival);
    holder.kill().unwrap();
    holder.wait().unwrap();
    for end in ends {
        assert_eq!(end.status.code(), Some(2));
        assert!(String::from_utf8(end.stderr).unwrap().contains("in use"));
    }
}
