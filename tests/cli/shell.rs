//! Running the commands of a transcript. Only those that need a shell get one, which is bash.

use crate::PROGRAM;
use crate::support::bash;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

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
        let name = file.strip_prefix(crate::ROOT).unwrap_or(file);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(&folder).unwrap();
        Self { folder }
    }

    pub fn run(&self, line: &str) -> Printed {
        let output = self.prepared(command(line)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Printed { output: text(output.stdout), errors: text(output.stderr), status: output.status.code() }
    }

    /// What a terminal would show: standard output and standard error together.
    pub fn screen(&self, line: &str) -> String {
        self.screen_of(command(line))
    }

    pub fn screen_of(&self, command: Command) -> String {
        let (reader, writer) = io::pipe().unwrap();
        let mut child =
            self.prepared(command).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        let shown = io::read_to_string(reader).unwrap();
        child.wait().unwrap();
        shown
    }

    fn prepared(&self, mut command: Command) -> Command {
        command.current_dir(&self.folder).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }
}

fn command(line: &str) -> Command {
    without_shell(line).unwrap_or_else(|| {
        let mut command = bash(line);
        command.stdin(Stdio::null());
        command
    })
}

/// For `loshu WORDS` and `echo WORDS | loshu WORDS`.
fn without_shell(line: &str) -> Option<Command> {
    let mut command = Command::new(PROGRAM);
    let Some(echoed) = line.strip_prefix("echo ") else {
        command.args(words(line.strip_prefix("loshu ")?)?).stdin(Stdio::null());
        return Some(command);
    };
    let (input, arguments) = echoed.split_once(" | loshu ")?;
    let (reader, mut writer) = io::pipe().unwrap();
    writeln!(writer, "{}", words(input)?.join(" ")).unwrap();
    command.args(words(arguments)?).stdin(reader);
    Some(command)
}

/// `None` if there is more to them than spaces and single quotes.
fn words(text: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut is_quoted = false;
    for character in text.chars() {
        if character == '\'' {
            is_quoted = !is_quoted;
            word.get_or_insert_default();
        } else if is_quoted || character.is_alphanumeric() || "-_=.,/:+^".contains(character) {
            word.get_or_insert_default().push(character);
        } else if character == ' ' {
            words.extend(word.take());
        } else {
            return None;
        }
    }
    words.extend(word);
    if is_quoted { None } else { Some(words) }
}

#[test]
fn plain_commands_need_no_shell() {
    assert_eq!(words("count  -e 'a | b'c ''").unwrap(), ["count", "-e", "a | bc", ""]);
    assert!(without_shell("echo '0 7 ?' | loshu check magic --set n=3 --givens -").is_some());
    for line in
        ["loshu list magic | head", "loshu merge ?.json", "loshu count magic > a", "echo 'a | loshu b'"]
    {
        assert!(without_shell(line).is_none(), "{line}");
    }
}
