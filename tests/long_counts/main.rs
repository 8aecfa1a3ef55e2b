//! Checkpoints under kills, signals and rivals, and the files of earlier releases.

mod exchange;
mod killing;
mod revised;
mod sharing;
mod slurm;
mod stored_files;
#[path = "../support/mod.rs"]
mod support;
mod tables;

use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::thread;
use std::time::Duration;

fn loshu(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(support::PROGRAM);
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

fn remarks(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn wait_until(child: &mut Child, condition: impl Fn() -> bool) {
    while !condition() {
        assert!(child.try_wait().unwrap().is_none(), "the count ended too soon");
        thread::sleep(Duration::from_millis(5));
    }
}
