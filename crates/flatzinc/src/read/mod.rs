//! Reading either form of FlatZinc.

mod builtins;
mod json;
mod names;
mod optionals;
mod ozn;
mod search;
mod text;
mod tokens;
mod value;

pub use optionals::rules_for_optionals;
pub use tokens::are_same_program;

use crate::error::{Error, Result};
use crate::flat::Flat;
use loshu_messages::say;
use tokens::{Kind, Tokens};

/// The most bytes in a program.
pub const MAX_BYTES: usize = 500_000_000;

/// In MiniZinc or its data, the offset of the first U+FFFD outside a comment. It stands for bytes that did not decode.
pub fn damage_in_model(text: &str) -> Option<usize> {
    first_damage(text, |_| true)
}

/// The same in FlatZinc, whose text form has strings only in annotations that are passed over.
pub fn damage_in_program(text: &str) -> Option<usize> {
    let has_names_in_strings = is_json(text);
    first_damage(text, |kind| kind != Kind::Text || has_names_in_strings)
}

fn first_damage(text: &str, is_read: impl Fn(Kind) -> bool) -> Option<usize> {
    let mut tokens = Tokens::new(text).ok()?;
    while tokens.kind != Kind::End {
        if is_read(tokens.kind)
            && let Some(offset) = tokens.peek().find(char::REPLACEMENT_CHARACTER)
        {
            return Some(tokens.span.start + offset);
        }
        // A malformed number is for the reader to report.
        let _ = tokens.advance();
    }
    None
}

fn is_json(source: &str) -> bool {
    source.trim_start().starts_with('{')
}

impl Flat {
    /// Reads the text form or the JSON form.
    pub fn read(source: &str) -> Result<Self> {
        if source.len() > MAX_BYTES {
            return Err(Error::limit(say::flatzinc_too_large(), say::try_smaller_size()));
        }
        if is_json(source) { json::read(source) } else { text::read(source) }
    }
}
