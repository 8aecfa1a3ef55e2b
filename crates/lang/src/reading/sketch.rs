//! The drawing under `figure:`, in which each cell stands where it is written.

use super::characters::{is_letter, is_stroke};
use super::drawing::{Drawing, Row};
use super::lines::{self, Glyph, content, extent};
use super::mark::{Mark, Meaning, with_boxes};
use crate::error::Result;
use crate::limits;
use loshu_model::Span;

/// What a drawing says besides its marks.
#[derive(Clone, Debug, Default)]
pub struct Sketch {
    /// One for each mark.
    pub spots: Vec<Spot>,
    /// The lines in plain characters, with their strokes.
    pub lines: Vec<String>,
}

/// Where a mark is written.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub line: usize,
    /// Twice the column of its middle.
    pub twice_column: usize,
}

/// A mark, or a single stroke.
struct Part<'a> {
    glyphs: &'a [Glyph],
    is_mark: bool,
}

impl Part<'_> {
    /// Whether it could be nothing but part of a drawing.
    fn is_plain(&self) -> bool {
        let is_one_letter =
            matches!(self.glyphs, [only] if only.plain.is_alphabetic() || is_letter(only.plain));
        !self.is_mark
            || is_one_letter
            || matches!(Mark::new(self.glyphs).meaning(), Meaning::Blank | Meaning::Number(_))
    }
}

fn parts(glyphs: &[Glyph]) -> Vec<Part<'_>> {
    let is_decoration = |glyph: &Glyph| is_stroke(glyph.plain) || matches!(glyph.plain, '/' | '\\');
    let is_in_mark = |glyph: &&Glyph| !is_decoration(glyph) && !glyph.plain.is_whitespace();
    let is_gap = |glyph: Option<&Glyph>| glyph.is_none_or(|glyph| glyph.plain.is_whitespace());
    let mut parts = Vec::new();
    let mut at = 0;
    while let Some(first) = glyphs.get(at) {
        let after = glyphs[at + 1..].iter().take_while(is_in_mark).count();
        // In `a -3 b` the dash is a sign, and in `a -3- b` a stroke.
        let is_negative = first.plain == '-'
            && glyphs.get(at + 1).is_some_and(|next| next.plain.is_ascii_digit())
            && is_gap(glyphs[..at].last())
            && is_gap(glyphs.get(at + 1 + after));
        let is_mark = is_negative || is_in_mark(&first);
        let length = if is_mark { 1 + after } else { 1 };
        if !first.plain.is_whitespace() {
            parts.push(Part { glyphs: &glyphs[at..at + length], is_mark });
        }
        at += length;
    }
    parts
}

/// How many of `lines` belong to the drawing under a header that is indented by `indent`.
pub fn length(text: &str, lines: &[Span], indent: usize) -> usize {
    let mut length = 0;
    for (at, line) in lines.iter().enumerate() {
        let glyphs = with_boxes(content(&lines::glyphs(text, *line)));
        let is_rule = glyphs.iter().any(|glyph| "=<>≠≤≥([:;".contains(glyph.plain));
        // Pasting loses indentation, so a line that can only be part of a drawing needs none.
        let is_indented = lines::indent(&text[line.start..line.end]) > indent;
        if is_rule || !(is_indented || parts(&glyphs).iter().all(Part::is_plain)) {
            break;
        }
        if !glyphs.is_empty() {
            length = at + 1;
        }
    }
    length
}

pub fn read(text: &str, lines: &[Span]) -> Result<Drawing> {
    let mut rows = Vec::new();
    let mut sketch = Sketch::default();
    for &line in lines {
        let glyphs = with_boxes(content(&lines::glyphs(text, line)));
        let marks = sketch.add_line(text, line, &glyphs)?;
        if !marks.is_empty() {
            rows.push(Row { marks, span: extent(&glyphs) });
        }
    }
    Ok(Drawing { rows, sketch: Some(sketch) })
}

impl Sketch {
    /// Returns the marks among the line's `glyphs`.
    fn add_line(&mut self, text: &str, line: Span, glyphs: &[Glyph]) -> Result<Vec<Mark>> {
        let mut marks = Vec::new();
        let mut plain = String::new();
        // The column that `plain` has reached.
        let mut written = 0;
        for part in parts(glyphs) {
            let mark = Mark::new(part.glyphs);
            let [start, end] = [mark.span.start, mark.span.end].map(|at| lines::width(&text[line.start..at]));
            limits::SKETCH.check(end.max(self.lines.len())).map_err(|error| error.at(mark.span))?;
            plain += &" ".repeat(start.saturating_sub(written));
            plain += &mark.text;
            // A character that was folded to a narrower one must not open a gap, which could make a sign.
            let touches_next = !text[mark.span.end..line.end].starts_with(char::is_whitespace);
            written = if touches_next { end } else { start + lines::width(&mark.text).min(end - start) };
            if part.is_mark {
                self.spots
                    .push(Spot { line: self.lines.len(), twice_column: (start + end).saturating_sub(1) });
                limits::OWN_CELLS.check(self.spots.len()).map_err(|error| error.at(mark.span))?;
                marks.push(mark);
            }
        }
        if !plain.is_empty() || !self.lines.is_empty() {
            self.lines.push(plain);
        }
        Ok(marks)
    }
}
