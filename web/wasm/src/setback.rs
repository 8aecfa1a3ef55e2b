//! Why a question has no answer.

use crate::convert::worded;
use loshu::{Error, Stopped};
use loshu_protocol::{Fault, Place, Setback};

pub type Outcome<T> = Result<T, Unanswered>;

pub enum Unanswered {
    Stopped,
    Refused(Error),
}

impl From<Error> for Unanswered {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl<T> From<Stopped<T>> for Unanswered {
    fn from(_: Stopped<T>) -> Self {
        Self::Stopped
    }
}

impl From<Unanswered> for Setback {
    fn from(unanswered: Unanswered) -> Self {
        match unanswered {
            Unanswered::Stopped => Self::Stopped,
            Unanswered::Refused(error) => Self::Refused { fault: fault(&error) },
        }
    }
}

pub fn fault(error: &Error) -> Fault {
    let message_in = |language| error.clone().in_language(language).message().to_owned();
    let hint_in = |language| error.clone().in_language(language).hint().unwrap_or_default().to_owned();
    Fault {
        message: worded(message_in),
        hint: error.hint().map(|_| worded(hint_in)),
        place: error.location().map(|at| Place { line: at.line, column: at.column, length: at.length }),
    }
}
