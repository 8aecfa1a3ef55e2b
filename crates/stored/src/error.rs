//! Why a stored file, or a request about one, is refused.

use loshu_messages::{Message, Part, say};

#[derive(Clone, Debug)]
pub struct Error {
    pub kind: ErrorKind,
    pub cause: Message,
    pub hint: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    Input,
    Limit,
    Io,
}

pub fn refusal(cause: Message, hint: Message) -> Error {
    Error { kind: ErrorKind::Input, cause, hint }
}

/// For a stored file that cannot be what it says.
pub fn damage(detail: impl Part) -> Error {
    refusal(say::damaged_file(detail), say::restore_or_recount())
}
