//! The words and signs of the text form, one at a time.

use crate::error::{Error, Result, quoted};
use loshu_messages::{Message, say};
use loshu_model::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Integer(i64),
    Float,
    Text,
    Sign,
    End,
}

pub struct Tokens<'a> {
    source: &'a str,
    /// The token that comes next.
    pub kind: Kind,
    pub span: Span,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str) -> Result<Self> {
        let mut tokens = Self { source, kind: Kind::End, span: Span::default() };
        tokens.advance()?;
        Ok(tokens)
    }

    pub fn peek(&self) -> &'a str {
        &self.source[self.span.start..self.span.end]
    }

    /// Moves on, and returns the token that was next.
    pub fn advance(&mut self) -> Result<&'a str> {
        let passed = self.peek();
        let rest = without_blanks(&self.source[self.span.end..]);
        let start = self.source.len() - rest.len();
        let (kind, length) = match rest.as_bytes() {
            // The end is shown where the last token was, not on an empty line.
            [] => {
                self.kind = Kind::End;
                self.span.start = self.span.end;
                return Ok(passed);
            }
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => number(rest),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (Some(Kind::Name), word_length(rest)),
            [b'"', ..] => (Some(Kind::Text), text_length(rest)),
            [b'\'', ..] if let Some(inside) = rest[1..].find('\'') => (Some(Kind::Name), inside + 2),
            [b':', b':', ..] | [b'.', b'.', ..] => (Some(Kind::Sign), 2),
            _ => (Some(Kind::Sign), rest.ceil_char_boundary(1)),
        };
        self.span = Span { start, end: start + length };
        let cause = || say::bad_integer(quoted(&rest[..length]));
        self.kind = kind.ok_or_else(|| Error::new(cause()).at(self.span))?;
        Ok(passed)
    }

    /// Moves past `token` if it is next.
    pub fn take(&mut self, token: &str) -> Result<bool> {
        let is_next = self.peek() == token;
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.take(token)? { Ok(()) } else { Err(self.missing(say::verbatim(quoted(token)))) }
    }

    pub fn expect_all(&mut self, tokens: &[&str]) -> Result<()> {
        for token in tokens {
            self.expect(token)?;
        }
        Ok(())
    }

    pub fn name(&mut self) -> Result<&'a str> {
        if self.kind == Kind::Name { self.advance() } else { Err(self.missing(say::a_name())) }
    }

    pub fn integer(&mut self) -> Result<i64> {
        let Kind::Integer(value) = self.kind else { return Err(self.missing(say::a_whole_number())) };
        self.advance()?;
        Ok(value)
    }

    /// Moves past a bracket, if one opens here, and all that it holds.
    pub fn skip_brackets(&mut self, mut skipped: impl FnMut(&'a str)) -> Result<()> {
        let mut depth = 0usize;
        loop {
            match self.peek() {
                "(" | "[" | "{" => depth += 1,
                _ if depth == 0 => return Ok(()),
                ")" | "]" | "}" => depth -= 1,
                ";" | "" => return Err(self.missing(say::a_closing_bracket())),
                _ => {}
            }
            skipped(self.advance()?);
        }
    }

    pub fn missing(&self, wanted: Message) -> Error {
        let (found, hint) = match self.kind {
            Kind::End => (say::end_of_file(), say::file_may_be_cut_short()),
            _ => (say::verbatim(quoted(self.peek())), say::must_be_flatzinc()),
        };
        Error::new(say::flatzinc_syntax(wanted, found)).with_hint(hint).at(self.span)
    }
}

/// Whether two programs differ at most in comments and spacing. From version 2.9, MiniZinc writes its own
/// command line in a comment.
pub fn are_same_program(first: &str, second: &str) -> bool {
    let compare = || -> Result<bool> {
        let mut first = Tokens::new(first)?;
        let mut second = Tokens::new(second)?;
        while first.kind != Kind::End {
            if first.advance()? != second.advance()? {
                return Ok(false);
            }
        }
        Ok(second.kind == Kind::End)
    };
    first == second || compare().unwrap_or(false)
}

fn without_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if text.starts_with('%') {
            text = text.split_once(['\n', '\r']).map_or("", |(_, rest)| rest);
        } else if let Some((_, rest)) = text.strip_prefix("/*").and_then(|inside| inside.split_once("*/")) {
            text = rest;
        } else {
            return text;
        }
    }
}

fn word_length(text: &str) -> usize {
    text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count()
}

fn text_length(text: &str) -> usize {
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && !is_escaped {
            return at + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    text.len()
}

/// The kind, unless the number is malformed or too large, and the length.
fn number(text: &str) -> (Option<Kind>, usize) {
    let sign = if text.starts_with(['-', '+']) { 1 } else { 0 };
    let mut length = sign + word_length(&text[sign..]);
    let digits = &text[sign..length];
    let (digits, base) = match digits.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0o", digits)) => (digits, 8),
        _ => (digits, 10),
    };
    let has_point = matches!(text.as_bytes()[length..], [b'.', b'0'..=b'9', ..]);
    if base == 10 && (has_point || digits.contains(['e', 'E'])) {
        if has_point {
            length += 1 + word_length(&text[length + 1..]);
        }
        if text[..length].ends_with(['e', 'E']) && text[length..].starts_with(['-', '+']) {
            length += 1 + word_length(&text[length + 1..]);
        }
        return (text[..length].parse::<f64>().ok().map(|_| Kind::Float), length);
    }
    let signed = |size: i128| i64::try_from(if text.starts_with('-') { -size } else { size }).ok();
    (i128::from_str_radix(digits, base).ok().and_then(signed).map(Kind::Integer), length)
}
