//! Lines, whatever ends them.

use super::characters::fold;
use loshu_model::Span;
use unicode_width::UnicodeWidthChar;

/// The lines of a text, without their ends.
pub fn split(text: &str) -> impl Iterator<Item = Span> + '_ {
    let is_end = |c| matches!(c, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let mut next_start = Some(0);
    std::iter::from_fn(move || {
        let start = next_start.take()?;
        let Some((length, ending)) = text[start..].char_indices().find(|&(_, c)| is_end(c)) else {
            return Some(Span { start, end: text.len() });
        };
        let end = start + length;
        let ending_length = if text[end..].starts_with("\r\n") { 2 } else { ending.len_utf8() };
        next_start = Some(end + ending_length);
        Some(Span { start, end })
    })
}

/// The number (from 1) and the extent of the line that holds a byte.
pub fn around(text: &str, byte: usize) -> (usize, Span) {
    (1..).zip(split(text)).take_while(|(_, line)| line.start <= byte).last().unwrap_or_default()
}

/// A character in its plain form, with the place of the form that was typed.
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub plain: char,
    pub span: Span,
}

/// The visible characters of part of a text.
pub fn glyphs(text: &str, part: Span) -> Vec<Glyph> {
    let glyph = |(at, typed): (usize, char)| {
        let start = part.start + at;
        Some(Glyph { plain: fold(typed)?, span: Span { start, end: start + typed.len_utf8() } })
    };
    text[part.start..part.end].char_indices().filter_map(glyph).collect()
}

/// The glyphs without a comment, and without spaces at either end.
pub fn content(glyphs: &[Glyph]) -> &[Glyph] {
    trim(glyphs.split(|glyph| glyph.plain == '#').next().unwrap_or_default())
}

pub fn trim(glyphs: &[Glyph]) -> &[Glyph] {
    let shows = |glyph: &Glyph| !glyph.plain.is_whitespace();
    match (glyphs.iter().position(shows), glyphs.iter().rposition(shows)) {
        (Some(first), Some(last)) => &glyphs[first..=last],
        _ => &[],
    }
}

/// Whether it is the line that opens or closes a block of code in Markdown.
pub fn is_fence(glyphs: &[Glyph]) -> bool {
    glyphs.iter().take_while(|glyph| glyph.plain == '`').count() >= 3 && glyphs.len() < 16
}

pub fn spell(glyphs: &[Glyph]) -> String {
    glyphs.iter().map(|glyph| glyph.plain).collect()
}

pub fn extent(glyphs: &[Glyph]) -> Span {
    match (glyphs.first(), glyphs.last()) {
        (Some(first), Some(last)) => Span { start: first.span.start, end: last.span.end },
        _ => Span::default(),
    }
}

/// The column that follows `c`, when `c` stands at `column` and is `width` wide unless it is a tab.
pub fn advance(column: usize, c: char, width: usize) -> usize {
    if c == '\t' { (column / 4 + 1) * 4 } else { column + width }
}

/// How far a line is indented, in columns.
pub fn indent(line: &str) -> usize {
    let spaces = line.chars().filter(|&c| fold(c).is_some()).take_while(|c| c.is_whitespace());
    spaces.fold(0, |column, c| advance(column, c, if c == '\u{3000}' { 2 } else { 1 }))
}

/// The columns that the start of a line takes on a terminal.
pub fn width(start: &str) -> usize {
    width_from(0, start)
}

/// The column that follows some text, when that starts at `column`.
pub fn width_from(column: usize, text: &str) -> usize {
    text.chars().fold(column, |column, c| advance(column, c, c.width().unwrap_or(0)))
}

/// The column of its line at which a byte of the text stands.
pub fn column(text: &str, byte: usize) -> usize {
    let start = text[..byte].rfind(['\n', '\r']).map_or(0, |at| at + 1);
    width(&text[start..byte])
}
