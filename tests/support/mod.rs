//! Starting other programs, for the tests of the command.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_loshu");

/// A `PATH` on which `loshu` is the program under test.
pub fn search_path() -> OsString {
    let own = Path::new(PROGRAM).parent().unwrap().to_owned();
    let usual = env::var_os("PATH").unwrap_or_default();
    env::join_paths([own].into_iter().chain(env::split_paths(&usual))).unwrap()
}

pub fn bash(script: &str) -> Command {
    let mut bash = if cfg!(windows) { bash_of_git() } else { Command::new("bash") };
    // As an argument, the script would have to survive Windows' own rules for quotes.
    bash.args(["-o", "pipefail", "-c", r#"eval "$SCRIPT""#]).env("SCRIPT", script).env("PATH", search_path());
    bash
}

/// The `bash` on Windows' own path starts Linux. Git brings one that runs Windows programs.
fn bash_of_git() -> Command {
    const NEEDED: &str = "this test needs Git for Windows";
    let tools = Command::new("git").arg("--exec-path").output().expect(NEEDED).stdout;
    let tools = PathBuf::from(String::from_utf8_lossy(&tools).trim_end());
    let mut places = tools.ancestors().map(|folder| folder.join("bin").join("bash.exe"));
    let mut bash = Command::new(places.find(|place| place.is_file()).expect(NEEDED));
    // It would otherwise rewrite arguments that look like paths.
    bash.env("MSYS2_ARG_CONV_EXCL", "*").env("LC_ALL", "C.UTF-8");
    bash
}

/// `name` is such as `TERM`.
#[cfg(unix)]
pub fn signal(child: &std::process::Child, name: &str) {
    assert!(bash(&format!("kill -{name} {}", child.id())).status().unwrap().success());
}
