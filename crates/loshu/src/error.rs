//! What is wrong with the caller's input.

use crate::Language;
use loshu_messages::{Message, printable, say};
use std::fmt;

/// Bad input: its cause and, where they are known, its place and a hint.
///
/// `Display` gives the whole message, with the line quoted. It is in English, unless
/// [`in_language`](Self::in_language) chooses another.
///
/// ```
/// let error = loshu::Puzzle::parse("grid 3\nsame(sums(rows, colums))").unwrap_err();
/// assert_eq!(error.location().map(|at| (at.line, at.column)), Some((2, 17)));
/// assert!(error.hint().is_some_and(|hint| hint.contains("columns")));
/// assert_eq!(error.code(), "not_declared");
/// assert_eq!(error.in_language(loshu::Language::Chinese).message(), "`colums` 没有声明");
/// ```
#[derive(Clone, Debug)]
pub struct Error {
    inner: loshu_lang::Error,
    kind: ErrorKind,
    language: Language,
    /// The cause and the hint in that language, for `message` and `hint` to lend.
    message: String,
    hint: Option<String>,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input makes no sense.
    Input,
    /// The input is beyond a stated limit on size or nesting.
    Limit,
    /// Reading or writing failed.
    Io,
}

/// A place in the caller's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1, in characters.
    pub column: usize,
    /// How many characters are at fault.
    pub length: usize,
}

impl Error {
    /// An error with no place, for front ends that report their own faults in the same style.
    pub fn new(kind: ErrorKind, cause: impl AsRef<str>) -> Self {
        Self::saying(kind, say::verbatim(cause.as_ref()))
    }

    /// The same error with advice on what to do.
    #[must_use]
    pub fn with_hint(self, hint: impl AsRef<str>) -> Self {
        self.advising(say::verbatim(hint.as_ref()))
    }

    /// The same error, worded in this language. Text given to [`new`](Self::new) stays as it is.
    #[must_use]
    pub fn in_language(self, language: Language) -> Self {
        Self::worded(self.inner, self.kind, language)
    }

    /// For loshu's own front ends, and not stable: an error from the catalogue.
    #[doc(hidden)]
    pub fn saying(kind: ErrorKind, cause: Message) -> Self {
        Self::worded(loshu_lang::Error::new(cause), kind, Language::default())
    }

    /// For loshu's own front ends, and not stable: the same error with a hint from the catalogue.
    #[doc(hidden)]
    #[must_use]
    pub fn advising(self, hint: Message) -> Self {
        Self::worded(self.inner.with_hint(hint), self.kind, self.language)
    }

    /// For loshu's own front ends, and not stable: the same error, with its cause inside a longer one.
    #[doc(hidden)]
    #[must_use]
    pub fn reworded(self, longer: impl FnOnce(Message) -> Message) -> Self {
        let cause = longer(self.cause().clone());
        Self::worded(self.inner.with_cause(cause), self.kind, self.language)
    }

    /// For the command, and not stable: the same error, with advice that may name its options.
    #[doc(hidden)]
    #[must_use]
    pub fn in_command_terms(self) -> Self {
        match self.inner.hint().map(say::in_command_terms) {
            Some(hint) => self.advising(hint),
            None => self,
        }
    }

    pub(crate) fn cause(&self) -> &Message {
        self.inner.cause()
    }

    fn worded(inner: loshu_lang::Error, kind: ErrorKind, language: Language) -> Self {
        let word = |message: &Message| printable(&message.text(language)).into_owned();
        Self { message: word(inner.cause()), hint: inner.hint().map(word), inner, kind, language }
    }

    pub(crate) fn from_lang(inner: loshu_lang::Error) -> Self {
        let is_limit = matches!(inner.kind(), loshu_lang::ErrorKind::Limit);
        Self::worded(inner, if is_limit { ErrorKind::Limit } else { ErrorKind::Input }, Language::default())
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// A name for what is wrong, such as `not_declared`. The wording may change, but this does not.
    pub fn code(&self) -> &'static str {
        self.cause().code()
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// Where it is.
    pub fn location(&self) -> Option<Location> {
        self.inner.place().map(|at| Location { line: at.line, column: at.column, length: at.width })
    }

    /// The whole message, naming the text `origin` (a file name, say), with ANSI colours if asked.
    pub fn render(&self, origin: &str, colour: bool) -> String {
        self.inner.render(origin, colour, self.language)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render("", false))
    }
}

impl std::error::Error for Error {}

impl From<crate::UnknownName> for Error {
    fn from(unknown: crate::UnknownName) -> Self {
        Self::saying(ErrorKind::Input, unknown.cause).advising(unknown.hint)
    }
}

/// The choice called `name`, or an error that lists all the choices of this `sort`.
pub(crate) fn choose<T: fmt::Display>(
    sort: &str,
    name: &str,
    choices: impl Iterator<Item = T>,
) -> Result<T, Error> {
    let mut names = Vec::new();
    for choice in choices {
        let known = choice.to_string();
        if known == name {
            return Ok(choice);
        }
        names.push(known);
    }
    Err(Error::saying(ErrorKind::Input, say::unknown_choice(sort, name))
        .advising(say::choose_from(names.join(", "))))
}
