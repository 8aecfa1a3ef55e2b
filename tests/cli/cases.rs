//! The transcripts in `tests/cases`. After a command come its standard output, its standard error with
//! `! ` before each line, and `[exit N]` unless that is 0. Lines that start with `## ` are comments.

use crate::shell::{Printed, Shell};
use crate::transcript::steps;
use crate::{check_each, files};

fn as_in_a_transcript(printed: Printed) -> String {
    let mut text = printed.output;
    for line in printed.errors.lines() {
        text += format!("! {line}").trim_end();
        text += "\n";
    }
    if printed.status != Some(0) {
        text += &format!("[exit {}]\n", printed.status.unwrap_or(-1));
    }
    text
}

#[test]
fn commands_print_what_their_transcripts_say() {
    check_each(&files("tests/cases", "txt"), |file| {
        let shell = Shell::new(&file.path);
        let mut faults = Vec::new();
        for step in steps(file.text.lines().filter(|line| !line.starts_with("## "))) {
            let printed = as_in_a_transcript(shell.run(step.command));
            faults.extend(step.fault(&file.path, &printed));
        }
        faults
    });
}
