//! Transcripts: lines that start with `$ ` are commands, and the lines after each are what it prints.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub struct Step<'a> {
    pub command: &'a str,
    pub expected: Vec<&'a str>,
}

pub fn steps<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<Step<'a>> {
    let mut steps: Vec<Step> = Vec::new();
    for line in lines {
        match (line.strip_prefix("$ "), steps.last_mut()) {
            (Some(command), _) => steps.push(Step { command, expected: Vec::new() }),
            (None, Some(step)) => step.expected.push(line),
            (None, None) => {}
        }
    }
    steps
}

pub struct Printed {
    pub output: String,
    pub errors: String,
    /// `None` if a signal ended it.
    pub status: Option<i32>,
}

/// Runs one file's commands, in a folder that starts empty.
pub struct Shell {
    folder: PathBuf,
}

impl Shell {
    pub fn new(file: &Path) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file.strip_prefix(crate::ROOT).unwrap());
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        Self { folder }
    }

    /// Runs a line of bash.
    pub fn run(&self, command: &str) -> Printed {
        let path = env::var_os("PATH").unwrap_or_default();
        let tools = Path::new(crate::PROGRAM).parent().unwrap().to_owned();
        let output = Command::new("bash")
            .args(["-o", "pipefail", "-c", command])
            .current_dir(&self.folder)
            .env("PATH", env::join_paths([tools].into_iter().chain(env::split_paths(&path))).unwrap())
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR")
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Printed { output: text(output.stdout), errors: text(output.stderr), status: output.status.code() }
    }
}

impl Step<'_> {
    /// What is wrong with the output, if anything. Empty lines at the end do not count.
    pub fn fault(&self, file: &Path, output: &str) -> Option<String> {
        let expected = self.expected.join("\n");
        if fits(&lines(&expected), &lines(output)) {
            return None;
        }
        Some(format!(
            "{}\n$ {}\n--- expected\n{expected}\n--- printed\n{output}",
            file.display(),
            self.command
        ))
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end_matches('\n').lines().collect()
}

/// An expected line `...` stands for any lines, and `...` within a line for any text.
fn fits(expected: &[&str], printed: &[&str]) -> bool {
    match (expected, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        ([first, rest @ ..], [line, others @ ..]) => line_fits(first, line) && fits(rest, others),
        _ => expected.is_empty() && printed.is_empty(),
    }
}

fn line_fits(expected: &str, line: &str) -> bool {
    let Some((start, rest)) = expected.split_once("...") else { return expected == line };
    let Some(after_start) = line.strip_prefix(start) else { return false };
    let mut endings = (0..=after_start.len()).filter_map(|skipped| after_start.get(skipped..));
    endings.any(|ending| line_fits(rest, ending))
}
