//! The command, run as a user would run it. The transcripts need bash.

#![cfg(unix)]

mod cases;
mod manual;
mod memory;
mod streams;
mod transcript;

use std::path::{Path, PathBuf};

const PROGRAM: &str = env!("CARGO_BIN_EXE_loshu");
const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The name and text of each file in a folder of the project that has this extension.
fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let paths = Path::new(ROOT).join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect();
    paths.sort();
    assert!(!paths.is_empty(), "{folder} has no .{extension} files");
    paths.into_iter().map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn assert_no_faults(faults: &[String]) {
    assert!(faults.is_empty(), "{} failed:\n\n{}", faults.len(), faults.join("\n\n"));
}
