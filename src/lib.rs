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
mod source;
mod terminal;
mod usage;
mod watch;
mod wording;

pub use minizinc::set_launcher;

use std::ffi::OsString;

/// Runs the command with these arguments, the program's name first, and returns its exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments: Vec<_> = arguments.into_iter().collect();
    terminal::speak(usage::language(&arguments));
    watch::end_aborts_as_stops();
    let outcome = match commands::program().try_get_matches_from(&arguments) {
        Ok(matches) => usage::refuse_second_language(&arguments).and_then(|()| commands::run(&matches)),
        Err(error) => usage::report(&error),
    };
    outcome::report(outcome) as u8
}
