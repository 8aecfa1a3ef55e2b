//! An exchange among frozen shards and files that come late. The sweep is one that only relays a number.

use loshu_engine::exchange::{Exchange, Task};
use loshu_engine::saved::{Fingerprint, Level, Shape};
use loshu_engine::{Control, Stopped};
use loshu_stored::exchange::{Folder, Patience};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

const SWEEP: Fingerprint = Fingerprint([7; 32]);
const ROUNDS: usize = 3;
/// Each of two parts passes on one more than it was sent, to both: 1, then 3, then 7, twice.
const END: u64 = 14;

/// It takes a lock for frozen if it is the same at two looks in a row.
const HASTY: Patience = Patience { silence: Duration::ZERO, ..Patience::USUAL };

fn sum(parcels: impl Iterator<Item = Level>) -> u64 {
    parcels.map(|parcel| parcel.parts[0][0]).sum()
}

fn relay(task: Task) -> Result<(), Stopped> {
    let number = 1 + sum(task.parcels);
    for part in 0..2 {
        let shape = Shape { key: 0, terms: 1, words: 1 };
        (task.post)(part, Level { steps: task.round + 1, shape, parts: vec![vec![number]] });
    }
    Ok(())
}

/// Runs a shard, which calls `is_stopped` before each look at the folder.
fn take_part(
    folder: &Folder,
    mut work: impl FnMut(Task) -> Result<(), Stopped>,
    is_stopped: impl Fn() -> bool + Sync,
) -> Option<u64> {
    let control = Control { stop: &is_stopped, ..Control::NONE };
    let parcels = folder.take_part(SWEEP, ROUNDS, &mut work, control).ok()?;
    Some(sum(parcels.into_iter()))
}

/// False for so many calls, and then true.
fn after(calls: usize) -> impl Fn() -> bool + Sync {
    let made = AtomicUsize::new(0);
    move || made.fetch_add(1, Relaxed) >= calls
}

/// Stops a sweep in round 1, and gives a file that this round needs.
fn stop_part_way(path: &Path) -> PathBuf {
    let first_round_only = |task: Task| if task.round == 0 { relay(task) } else { Err(Stopped) };
    assert_eq!(take_part(&Folder::new(path, 1, 2, Patience::USUAL), first_round_only, || false), None);
    path.join(format!("{SWEEP}-2/0/1"))
}

#[test]
fn the_task_of_a_frozen_shard_is_taken_over_and_it_may_wake_again() {
    // A job that is requeued has the number of the one that froze.
    for number in [1, 2] {
        let path = tempfile::tempdir().unwrap();
        let other = Folder::new(path.path(), number, 2, HASTY);
        let mut others_end = None;
        let freezing = |task: Task| {
            if task.round == 1 {
                others_end = take_part(&other, relay, after(1000));
            }
            relay(task)
        };
        let end = take_part(&Folder::new(path.path(), 1, 2, Patience::USUAL), freezing, || false);
        assert_eq!((others_end, end), (Some(END), Some(END)));
    }
}

#[test]
fn a_task_is_left_to_a_holder_that_shows_life_or_has_not_long_been_silent() {
    let patient = Patience { silence: Duration::MAX, ..Patience::USUAL };
    for (patience, shows_life) in [(HASTY, true), (patient, false)] {
        let path = tempfile::tempdir().unwrap();
        let other = Folder::new(path.path(), 2, 2, patience);
        let mut others_tasks = Vec::new();
        let slow = |task: Task| {
            if task.round == 0 && task.part == 0 {
                let others_work = |task: Task| {
                    others_tasks.push((task.round, task.part));
                    relay(task)
                };
                let has_waited = after(20);
                let show_life = task.show_life;
                let is_stopped = || {
                    if shows_life {
                        show_life();
                    }
                    has_waited()
                };
                assert_eq!(take_part(&other, others_work, is_stopped), None);
            }
            relay(task)
        };
        assert_eq!(take_part(&Folder::new(path.path(), 1, 2, HASTY), slow, || false), Some(END));
        assert_eq!(others_tasks, [(0, 1)]);
    }
}

#[test]
fn a_file_that_comes_late_is_waited_for() {
    let path = tempfile::tempdir().unwrap();
    let needed = stop_part_way(path.path());
    let hidden = path.path().join("hidden");
    fs::rename(&needed, &hidden).unwrap();

    let mut attempts = 0;
    let work = |task: Task| {
        attempts += 1;
        if attempts == 3 {
            fs::rename(&hidden, &needed).unwrap();
        }
        relay(task)
    };
    let folder = Folder::new(path.path(), 1, 2, Patience::USUAL);
    assert_eq!(take_part(&folder, work, || false), Some(END));
    assert!(folder.check().is_ok());
    assert_eq!(attempts, 2 + 4, "two in vain, and then two rounds");
}

#[test]
fn a_file_that_never_comes_is_refused() {
    let path = tempfile::tempdir().unwrap();
    fs::remove_file(stop_part_way(path.path())).unwrap();
    let folder = Folder::new(path.path(), 1, 2, Patience { retries: 2, ..Patience::USUAL });
    assert_eq!(take_part(&folder, relay, || false), None);
    assert_eq!(folder.check().unwrap_err().cause.code(), "exchange_lacks_file");
}

/// It removes files that are open, which Windows allows on NTFS, and Wine 8 does not.
#[test]
fn a_sweep_whose_folder_is_removed_starts_again() {
    let path = tempfile::tempdir().unwrap();
    let exchange = path.path().join("exchange");
    let mut tasks = 0;
    let work = |task: Task| {
        tasks += 1;
        if tasks == 3 {
            fs::remove_dir_all(&exchange).unwrap();
        }
        relay(task)
    };
    assert_eq!(take_part(&Folder::new(&exchange, 1, 2, Patience::USUAL), work, || false), Some(END));
    assert_eq!(tasks, 3 + 2 * ROUNDS);
}

/// Windows locks a file only if it is open for reading or writing, and not just for appending.
#[test]
#[cfg(target_os = "linux")]
fn a_lock_is_open_for_writing() {
    const WRITE_ONLY: u32 = 0o1;
    const APPEND: u32 = 0o2000;
    let path = tempfile::tempdir().unwrap();
    let lock = path.path().canonicalize().unwrap().join(format!("{SWEEP}-2/0/0.lock-0"));
    let mut flags = None;
    let inspecting = |_: Task| {
        let mut open_files = fs::read_dir("/proc/self/fd").unwrap().map(Result::unwrap);
        let held =
            open_files.find(|file| file.path().read_link().is_ok_and(|target| target == lock)).unwrap();
        let about = fs::read_to_string(Path::new("/proc/self/fdinfo").join(held.file_name())).unwrap();
        let octal = about.lines().find_map(|line| line.strip_prefix("flags:")).unwrap();
        flags = u32::from_str_radix(octal.trim(), 8).ok();
        Err(Stopped)
    };
    take_part(&Folder::new(path.path(), 1, 2, Patience::USUAL), inspecting, || false);
    assert_eq!(flags.unwrap() & (WRITE_ONLY | APPEND), WRITE_ONLY);
}
