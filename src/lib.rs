//! The `loshu` command. It only converts and prints: answers and formats come from the `loshu` library.
//!
//! This is a library only so that other packages can offer the same command. It has no stable interface.

mod commands;
mod job;
mod minizinc;
mod options;
mod outcome;
mod output;
mod remarks;
mod signals;
mod source;
mod terminal;
mod usage;
mod watch;
mod wording;

pub use minizinc::set_launcher;

use std::ffi::OsString;
use std::{panic, thread};

/// For a thread that reads and solves: as much as a main thread has on Linux, and some to spare.
const STACK_BYTES: usize = 16 << 20;

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<_> = arguments.into_iter().collect();
    // Windows gives the main thread only 1 MB of stack.
    if cfg!(windows) {
        let arguments = arguments.clone();
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || run_here(&arguments));
        if let Ok(worker) = worker {
            return worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        }
    }
    run_here(&arguments)
}

fn run_here(arguments: &[OsString]) -> u8 {
    terminal::speak(usage::language(arguments));
    #[cfg(unix)]
    signals::end_aborts_as_stops();
    let outcome = match commands::program().try_get_matches_from(arguments) {
        Ok(matches) => usage::refuse_second_language(arguments).and_then(|()| commands::run(&matches)),
        Err(error) => usage::report(&error),
    };
    outcome::report(outcome) as u8
}
