//! The command, run as a user would run it.

mod cases;
mod manual;
mod memory;
mod powershell;
mod shell;
mod streams;
#[path = "../support/mod.rs"]
mod support;
mod transcript;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use support::PROGRAM;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Clone)]
struct File {
    path: PathBuf,
    text: String,
}

/// Each file in a folder of the project that has this extension.
fn files(folder: &str, extension: &str) -> Vec<File> {
    let mut files = Vec::new();
    for entry in Path::new(ROOT).join(folder).read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension() == Some(extension.as_ref()) {
            files.push(File { text: std::fs::read_to_string(&path).unwrap(), path });
        }
    }
    assert!(!files.is_empty(), "{folder} has no .{extension} files");
    files.sort_by_key(|file| file.path.clone());
    files
}

/// Fails with all the faults that `check` finds. Files are checked side by side, one on each core.
fn check_each(files: &[File], check: impl Fn(&File) -> Vec<String> + Sync) {
    let next = AtomicUsize::new(0);
    let faults = Mutex::new(Vec::new());
    let work = || {
        loop {
            let at = next.fetch_add(1, Ordering::Relaxed);
            let Some(file) = files.get(at) else { return };
            let found = check(file);
            faults.lock().unwrap().extend(found);
        }
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });

    let faults = faults.into_inner().unwrap();
    assert!(faults.is_empty(), "{} failed:\n\n{}", faults.len(), faults.join("\n\n"));
}
