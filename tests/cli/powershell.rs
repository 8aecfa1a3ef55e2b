//! The first examples that a user of Windows meets.

use crate::manual::blocks;
use crate::shell::Shell;
use crate::support::search_path;
use crate::transcript::steps;
use crate::{check_each, files};
use std::path::Path;
use std::process::{Command, Stdio};

const INSTALLING: &str = include_str!("../../docs/install.md");

/// On Windows it is the old version, which every machine has.
fn powershell(line: &str) -> Command {
    let advised_start = blocks(INSTALLING, "powershell")[0];
    let mut command = Command::new(if cfg!(windows) { "powershell" } else { "pwsh" });
    command.args(["-NoProfile", "-NonInteractive", "-Command", "Invoke-Expression $env:SCRIPT"]);
    command.env("SCRIPT", format!("{advised_start}\n{line}")).env("PATH", search_path()).stdin(Stdio::null());
    command
}

#[test]
#[cfg_attr(not(windows), ignore = "needs PowerShell")]
fn the_readmes_and_the_forms_for_powershell_print_what_they_show() {
    let mut pages = files(".", "md");
    pages.extend(files("docs", "md").into_iter().filter(|page| page.path.ends_with("install.md")));
    assert!(!blocks(INSTALLING, "pwsh-session").is_empty());
    check_each(&pages, |page| {
        let shell = Shell::new(&Path::new("powershell").join(page.path.file_name().unwrap()));
        let examples = [blocks(&page.text, "console"), blocks(&page.text, "pwsh-session")].concat();
        let examples = examples.join("\n").replace("PS> ", "$ ");
        let mut faults = Vec::new();
        for step in steps(examples.lines()) {
            faults.extend(step.fault(&page.path, &shell.screen_of(powershell(step.command))));
        }
        faults
    });
}
