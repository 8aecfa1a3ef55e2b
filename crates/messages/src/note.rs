//! A remark that stops nothing.

use crate::{Language, Message, printable, say};
use std::fmt;

/// Something that was assumed in reading, or that looks like a slip. `Display` gives it in English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    line: Option<usize>,
    message: Message,
}

impl Note {
    #[doc(hidden)]
    pub fn new(line: Option<usize>, message: Message) -> Self {
        Self { line, message }
    }

    /// A name for its kind, such as `backwards_range`. The wording may change, but this does not.
    pub fn code(&self) -> &'static str {
        self.message.code()
    }

    /// The line that it is about, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    #[doc(hidden)]
    #[must_use]
    pub fn in_command_terms(&self) -> Self {
        Self::new(self.line, say::in_command_terms(&self.message))
    }

    /// What it says, after its line.
    pub fn text(&self, language: Language) -> String {
        let message = match self.line {
            Some(line) => say::on_line(line, &self.message),
            None => self.message.clone(),
        };
        printable(&message.text(language)).into_owned()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(Language::English))
    }
}
