//! A system that refuses memory.
#![cfg(target_os = "linux")]

use std::process::Command;

/// The exit status, standard output and standard error of the command, with only so much memory to be had.
fn within(megabytes: u32, arguments: &[&str]) -> (Option<i32>, String, String) {
    let script = format!("ulimit -c 0 -v {}; exec \"$0\" \"$@\" --threads 1", megabytes * 1000);
    let mut command = Command::new("bash");
    command.args(["-c", &script, crate::PROGRAM]).args(arguments).env_remove("RUST_BACKTRACE");
    let end = command.output().unwrap();
    (end.status.code(), String::from_utf8(end.stdout).unwrap(), String::from_utf8(end.stderr).unwrap())
}

#[test]
fn a_search_that_runs_out_of_memory_says_so_and_what_it_knows() {
    let puzzle = "numbers 1..4 repeat; grid 100; for a, b in touching: a != b";
    let (status, answer, message) = within(70, &["count", "-e", puzzle, "--format", "json", "--lang", "en"]);
    assert_eq!((status, &answer[..]), (Some(3), "{\"at_least\":\"0\",\"exact\":false}\n"), "{message}");
    assert!(message.contains("the system refused more memory"), "{message}");
}

#[test]
fn memory_that_is_refused_all_at_once_is_no_abort() {
    let puzzle = "grid 300; for a, b in touching: abs(a - b) > 1";
    for command in ["count", "solve", "explain"] {
        let arguments = [command, "-e", puzzle];
        let (status, answer, message) = within(50, &arguments);
        assert_eq!((status, &answer[..]), (Some(3), ""), "{command}: {message}");
        assert!(message.contains("memory"), "{command}: {message}");
    }
}

#[test]
fn cells_that_have_one_set_of_values_with_many_gaps_share_it() {
    const PRIME: u64 = 1_000_003;
    let orders = (1..=6000).fold(1, |product, factor| product * factor % PRIME);
    for pool in ["row 12000", "numbers 1..12000 repeat; row 12000; distinct(board)"] {
        let puzzle = format!("{pool}; for i in 1..6000: board[2 * i] = 2 * i");
        let (status, answer, message) = within(250, &["count", "-e", &puzzle, "--mod", &PRIME.to_string()]);
        assert_eq!((status, answer), (Some(0), format!("{orders}\n")), "{pool}: {message}");
    }
}

#[test]
fn rules_that_allow_one_set_of_values_with_many_gaps_share_it() {
    let puzzle = "numbers 1..8000 repeat; row 2000; for a, b in adjacent: prime(a + b)";
    let (status, answer, message) = within(150, &["solve", "-e", puzzle, "--format", "line"]);
    assert_eq!((status, answer.split(' ').count()), (Some(0), 2000), "{message}");
}
