//! The user's own text, made fit to stand in a message.

use std::borrow::Cow;
use std::fmt;

/// In characters.
const LONGEST_QUOTE: usize = 40;

/// The text with each character that could steer a terminal replaced by one that cannot.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let replace = |c| match c {
        '\t' => ' ',
        c if steers(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    if text.contains(steers) { text.chars().map(replace).collect() } else { text.into() }
}

/// The user's text in backquotes, cut short if it is long.
pub fn quoted(text: impl fmt::Display) -> String {
    let text = text.to_string();
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}
