//! Checkpoints under kills, signals and rivals, and the files of earlier releases.

#![cfg(unix)]

mod exchange;
mod killing;
mod sharing;
mod stored_files;

use std::path::Path;
use std::process::{Command, Output, Stdio};

fn loshu(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loshu"));
    command
        .current_dir(folder)
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn answer(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
}
