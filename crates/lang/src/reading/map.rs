//! The indented lines under `clues KIND:`.

use super::characters::is_bar;
use super::drawing::is_border;
use super::lines::{self, Glyph, content, extent};
use super::mark::Mark;
use loshu_model::Span;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Debug, Default)]
pub struct Map {
    pub rows: Vec<Vec<Sign>>,
    /// Where its last line ends in the text, before any comment; 0 if it has none.
    pub end: usize,
}

/// A mark, with the column at which it starts.
#[derive(Clone, Debug)]
pub struct Sign {
    pub mark: Mark,
    pub column: usize,
}

impl Sign {
    /// Its parts, where cells and signs were typed without spaces: `.>.`.
    pub fn apart(&self) -> Vec<Self> {
        let mut parts: Vec<Self> = Vec::new();
        for (at, mark) in self.mark.characters().enumerate() {
            let both = |last: &Self, test: fn(char) -> bool| {
                last.mark.text.ends_with(test) && mark.text.starts_with(test)
            };
            match parts.last_mut() {
                Some(last) if both(last, |c| c.is_ascii_digit()) || both(last, char::is_alphabetic) => {
                    last.mark.text += &mark.text;
                    last.mark.span.end = mark.span.end;
                }
                _ => parts.push(Self { mark, column: self.column + at }),
            }
        }
        parts
    }
}

/// The marks among the `glyphs` of a line, each with its column.
fn signs(text: &str, line: Span, glyphs: &[Glyph]) -> Vec<Sign> {
    let mut signs = Vec::new();
    let mut done = line.start;
    let mut column = 0;
    for mark in Mark::split(glyphs, is_bar) {
        column = lines::width_from(column, &text[done..mark.span.start]);
        done = mark.span.start;
        signs.push(Sign { mark, column });
    }
    signs
}

impl Map {
    /// The map under a header that is indented by `indent`, and how many lines it takes.
    pub fn read(text: &str, lines: &[Span], indent: usize) -> (Self, usize) {
        let mut map = Self::default();
        let mut length = 0;
        for (at, &line) in lines.iter().enumerate() {
            let glyphs = lines::glyphs(text, line);
            let glyphs = content(&glyphs);
            if glyphs.is_empty() {
                continue;
            }
            if lines::indent(&text[line.start..line.end]) <= indent {
                break;
            }
            let signs = signs(text, line, glyphs);
            if !is_border(glyphs) && !signs.is_empty() {
                map.rows.push(signs);
            }
            map.end = extent(glyphs).end;
            length = at + 1;
        }
        (map, length)
    }

    /// Its lines in the plain language.
    pub fn lines(&self) -> Vec<String> {
        let margin = self.rows.iter().map(|row| row[0].column).min().unwrap_or(0);
        let mut lines = Vec::new();
        for row in &self.rows {
            let mut line = " ".to_owned();
            let mut width = 0;
            for sign in row {
                let gap = (sign.column - margin + 1).saturating_sub(width).max(1);
                line += &" ".repeat(gap);
                line += &sign.mark.text;
                width += gap + sign.mark.text.width();
            }
            lines.push(line);
        }
        lines
    }
}
