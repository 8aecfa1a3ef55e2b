//! What is written in one cell of a drawing, or of a file of givens.

use super::characters::{BOX, is_blank, is_letter};
use super::lexer::empty_brackets;
use super::lines::{Glyph, extent, spell};
use super::token::Token;
use crate::error::Result;
use crate::limits;
use loshu_model::{Int, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Blank,
    Hole,
    Number(Int),
    Name,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Mark {
    /// Empty for an empty field or box.
    pub text: String,
    pub span: Span,
}

impl Mark {
    pub fn new(glyphs: &[Glyph]) -> Self {
        Self { text: spell(glyphs), span: extent(glyphs) }
    }

    /// The marks that spaces and the characters of `separators` set apart.
    pub fn split(glyphs: &[Glyph], separators: impl Fn(char) -> bool) -> Vec<Self> {
        let pieces = glyphs.split(|glyph| glyph.plain.is_whitespace() || separators(glyph.plain));
        pieces.filter(|piece| !piece.is_empty()).map(Self::new).collect()
    }

    /// In characters.
    pub fn length(&self) -> usize {
        self.text.chars().count()
    }

    pub fn meaning(&self) -> Meaning {
        let mut characters = self.text.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Meaning::Blank,
            (Some('-'), None) => Meaning::Hole,
            _ if self.labels().is_some() => Meaning::Hole,
            (Some(only), None) if is_blank(only) => Meaning::Blank,
            // A wide blank, drawn to line up with numbers of several digits.
            (Some(first), _) if is_blank(first) && first != BOX && self.text.chars().all(|c| c == first) => {
                Meaning::Blank
            }
            _ => match integer(&self.text) {
                Some(Ok(value)) => Meaning::Number(value),
                None if Token::new(&self.text, self.span, true).is_name() => Meaning::Name,
                _ => Meaning::Unknown,
            },
        }
    }

    /// The labels down and across in a hole such as `16\7`. Either may be empty, or `?`.
    pub fn labels(&self) -> Option<(&str, &str)> {
        let is_label = |text: &str| text == "?" || text.chars().all(|c| c.is_ascii_digit());
        self.text.split_once('\\').filter(|(down, across)| is_label(down) && is_label(across))
    }

    /// Whether each of its characters could stand for a cell or a hole.
    pub fn is_compact(&self) -> bool {
        self.text.chars().all(|c| c.is_ascii_digit() || is_blank(c) || c == '-')
    }

    /// Whether it could be nothing but part of a drawing: a number, a letter, blanks or holes.
    pub fn is_plain(&self) -> bool {
        let mut characters = self.text.chars();
        let starts_with_letter = characters.next().is_some_and(|c| c.is_alphabetic() || is_letter(c));
        let is_one_letter = starts_with_letter && characters.next().is_none();
        is_one_letter || self.is_compact() || matches!(self.meaning(), Meaning::Number(_))
    }

    /// The `7` of `7.0` or `7,00`, as programs write a whole number in a column that has blanks.
    pub fn without_zero_decimals(&self) -> Option<&str> {
        let (whole, decimals) = self.text.split_once(['.', ','])?;
        let are_zeros = !decimals.is_empty() && decimals.bytes().all(|digit| digit == b'0');
        // `1,000` is a thousand to some and one to others.
        (are_zeros && decimals.len() != 3 && integer(whole).is_some()).then_some(whole)
    }

    /// A mark for each of its characters.
    pub fn characters(&self) -> impl Iterator<Item = Self> + '_ {
        // Where it was typed in other characters, each part has the place of the whole.
        let is_as_typed = self.span.end - self.span.start == self.text.len();
        self.text.char_indices().map(move |(at, c)| {
            let start = self.span.start + at;
            Self {
                text: c.into(),
                span: if is_as_typed { Span { start, end: start + c.len_utf8() } } else { self.span },
            }
        })
    }
}

/// The whole number that `text` spells, if it spells one.
pub fn integer(text: &str) -> Option<Result<Int>> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    if digits.len() > limits::BITS.most / 3 {
        return Some(Err(limits::BITS.exceeded()));
    }
    text.parse().ok().map(Ok)
}

/// The glyphs with a box in place of each pair of empty brackets.
pub fn with_boxes(mut glyphs: &[Glyph]) -> Vec<Glyph> {
    let mut result = Vec::with_capacity(glyphs.len());
    while let Some(&first) = glyphs.first() {
        let length = empty_brackets(glyphs);
        result.push(length.map_or(first, |length| Glyph { plain: BOX, span: extent(&glyphs[..length]) }));
        glyphs = &glyphs[length.unwrap_or(1)..];
    }
    result
}
