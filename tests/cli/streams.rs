//! Signals, and pipes that stay open.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(crate::PROGRAM);
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
#[cfg(unix)]
fn a_signal_ends_a_list_with_whole_lines_and_their_number() {
    use std::io::Read;
    for name in ["INT", "TERM"] {
        let mut child = start(&["list", "-e", "row 20", "--format", "line"]);
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let mut text = String::new();
        stdout.read_line(&mut text).unwrap();
        crate::support::signal(&child, name);
        stdout.read_to_string(&mut text).unwrap();
        let end = child.wait_with_output().unwrap();
        assert_eq!(end.status.code(), Some(3));
        assert!(text.lines().all(|line| line.split(' ').count() == 20));
        let message = String::from_utf8(end.stderr).unwrap();
        assert!(message.contains(&format!("at least {} solution", text.lines().count())), "{message}");
    }
}

#[test]
fn a_batch_answers_before_its_input_ends_and_can_be_stopped_while_it_waits() {
    let mut child = start(&["check", "magic", "--set", "n=3", "--givens", "-", "--format", "line"]);
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all("072050030\n".repeat(20).as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.next().unwrap().unwrap(), "unique 6 7 2 1 5 9 8 3 4");
    #[cfg(unix)]
    crate::support::signal(&child, "INT");
    #[cfg(not(unix))]
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(if cfg!(unix) { 3 } else { 0 }));
}

#[test]
fn a_closed_pipe_is_no_error_and_ends_the_work() {
    let mut child = start(&["list", "-e", "row 30", "--format", "line"]);
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let end = child.wait_with_output().unwrap();
    assert_eq!((end.status.code(), &end.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_timeout_ends_the_wait_for_a_puzzle() {
    let mut child = start(&["count", "-", "--timeout", "0.1"]);
    let _open = child.stdin.take();
    let end = child.wait_with_output().unwrap();
    assert_eq!((end.status.code(), end.stdout.len()), (Some(3), 0));
}

#[test]
fn a_count_in_json_that_is_stopped_before_it_has_a_puzzle_prints_its_usual_answer() {
    let mut waiting = start(&["count", "-", "--format", "json", "--timeout", "0.1"]);
    let _open = waiting.stdin.take();
    let waiting = waiting.wait_with_output().unwrap();
    let searching = start(&["count", "magic", "--set", "n=9", "--format", "json", "--timeout", "0.1"]);
    let searching = searching.wait_with_output().unwrap();
    assert_eq!((waiting.status.code(), &waiting.stdout), (Some(3), &searching.stdout));
    assert!(waiting.stdout.starts_with(b"{\"at_least\""));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let commands =
        ["count magic", "list magic", "check magic", "read magic", "examples", "completions bash", "--help"];
    for command in commands {
        let full = std::fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        let end = Command::new(crate::PROGRAM).args(command.split(' ')).stdout(full).output().unwrap();
        assert_eq!(end.status.code(), Some(2), "{command}");
        assert!(String::from_utf8(end.stderr).unwrap().contains("cannot write"), "{command}");
    }
}
