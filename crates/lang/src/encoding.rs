//! Bytes to text: by the byte-order mark, else in the encoding that was named, else as UTF-8.
//!
//! Bytes that do not decode become [`DAMAGE`], which is an error wherever it would be read.

use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::note::Notes;
use crate::reading::{self, lines};
use loshu_messages::say;
use loshu_model::Span;

/// What stands in a text for bytes that do not decode.
pub const DAMAGE: char = char::REPLACEMENT_CHARACTER;

/// A way of saving text as bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    pub const UTF_8: Self = Self(encoding_rs::UTF_8);

    /// The encoding with this name in the WHATWG Encoding Standard; UTF-8 if there is no name.
    pub fn named(label: Option<&str>) -> Result<Self> {
        let Some(label) = label else { return Ok(Self::UTF_8) };
        match encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()) {
            Some(encoding) => Ok(Self(encoding)),
            None => Err(Error::new(say::unknown_encoding(quoted(label))).with_hint(say::usual_encodings())),
        }
    }

    /// The text of a file of any kind. `find_damage` gives the offset of the first [`DAMAGE`] that would be read.
    pub fn decode(self, bytes: &[u8], find_damage: impl FnOnce(&str) -> Option<usize>) -> Result<String> {
        let (text, used, is_damaged) = self.0.decode(bytes);
        if is_damaged && let Some(offset) = find_damage(&text) {
            return Err(Self(used).undecodable(offset).locate(&text, 1));
        }
        Ok(text.into_owned())
    }

    /// The error for the [`DAMAGE`] at this offset.
    pub(crate) fn undecodable(self, offset: usize) -> Error {
        let span = Span { start: offset, end: offset + DAMAGE.len_utf8() };
        Error::new(say::invalid_encoding(self.0.name())).with_hint(say::save_as_utf8()).at(span)
    }
}

/// The text of a puzzle's file.
pub fn decode(bytes: &[u8], encoding: Encoding) -> Result<String> {
    limits::TEXT.check(bytes.len())?;
    encoding.decode(bytes, |text| damage_before_comment(text).or_else(|| damage_in_token(text)))
}

fn damage_before_comment(text: &str) -> Option<usize> {
    lines::split(text).find_map(|line| {
        let glyphs = lines::glyphs(text, line);
        let damage = lines::content(&glyphs).iter().find(|glyph| glyph.plain == DAMAGE)?;
        Some(damage.span.start)
    })
}

/// In a title, or between quotes, a `#` starts no comment.
fn damage_in_token(text: &str) -> Option<usize> {
    let script = reading::read(text, &mut Notes::default()).ok()?;
    let mut tokens = script.sentences.iter().flat_map(|sentence| &sentence.tokens);
    let damaged = tokens.find(|token| token.text.contains(DAMAGE))?;
    Some(damaged.span.start + text[damaged.span.start..].find(DAMAGE)?)
}
