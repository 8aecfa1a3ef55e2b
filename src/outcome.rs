//! How a command ends: its exit status, and its last words.

use crate::terminal;
use loshu::{Error, ErrorKind};
use loshu_messages::{Message, say};
use std::io;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Answered = 0,
    /// `solve` found none, or `check` found a puzzle that is not unique.
    Negative = 1,
    BadInput = 2,
    Stopped = 3,
}

pub enum Failure {
    /// `origin` names the text that the error points into.
    Input {
        error: Error,
        origin: String,
    },
    Write(io::Error),
    /// What was known when the search was stopped.
    Stopped(Message),
}

pub type Outcome = Result<Status, Failure>;

impl Failure {
    pub fn usage(cause: Message, hint: Message) -> Self {
        Self::within("")(Error::saying(ErrorKind::Input, cause).advising(hint))
    }

    /// For `map_err`, on the errors in one text.
    pub fn within(origin: &str) -> impl Fn(Error) -> Self {
        move |error| Self::Input { error, origin: origin.to_owned() }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

/// Says what went wrong, if anything, and gives the exit status.
pub fn report(outcome: Outcome) -> Status {
    match outcome {
        Ok(status) => status,
        // The reader has all that it wants, as with `loshu list … | head`.
        Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Answered,
        Err(Failure::Write(error)) => {
            let error = Error::saying(ErrorKind::Io, say::cannot_write_answer(error));
            report(Err(Failure::within("")(error.advising(say::output_incomplete()))))
        }
        Err(Failure::Input { error, origin }) => {
            let error = error.in_command_terms().in_language(terminal::language());
            terminal::write_line(error.render(&origin, terminal::stderr_has_colour()));
            Status::BadInput
        }
        Err(Failure::Stopped(known)) => {
            terminal::say(say::stopped(known));
            Status::Stopped
        }
    }
}
