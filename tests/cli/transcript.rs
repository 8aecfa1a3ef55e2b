//! Transcripts: lines that start with `$ ` are commands, and the lines after each are what it prints.
//! A command that ends in `# Unix only` is left out elsewhere.

use std::path::Path;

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
    steps.retain(|step| cfg!(unix) || !step.command.ends_with("# Unix only"));
    steps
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
