//! The rows that draw a figure.

use super::characters::{is_bar, is_blank, is_letter, is_stroke};
use super::lines::{self, Glyph, content, extent};
use super::mark::{Mark, Meaning, with_boxes};
use super::sketch::Sketch;
use super::{black_squares, boxed};
use crate::error::{Error, Result};
use crate::limits;
use crate::note::Notes;
use loshu_messages::say;
use loshu_model::Span;

#[derive(Clone, Debug)]
pub struct Row {
    pub marks: Vec<Mark>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub rows: Vec<Row>,
    /// Present under `figure:`.
    pub sketch: Option<Sketch>,
}

/// The statement that a drawing stands under.
#[derive(Clone, Copy)]
pub struct Header {
    pub indent: usize,
    /// Only a grid has holes, and so black squares.
    pub is_grid: bool,
}

/// Whether the line is only a drawn line: `+--+--+`, `├──┼──┤`, `------+------`, `|:-:|:-:|`.
pub fn is_border(glyphs: &[Glyph]) -> bool {
    let is_level = |glyph: &Glyph| is_stroke(glyph.plain) && !is_bar(glyph.plain);
    // Dashes that stand apart are holes.
    let is_solid = |glyph: &Glyph| is_level(glyph) && glyph.plain != '-';
    let joins = |pair: &[Glyph]| {
        pair.iter().any(is_level) && pair.iter().all(|glyph| glyph.plain != ' ' && glyph.plain != '\t')
    };
    glyphs.iter().all(|glyph| is_stroke(glyph.plain) || matches!(glyph.plain, ' ' | '\t' | ':'))
        && (glyphs.iter().any(is_solid) || glyphs.windows(2).any(joins))
}

/// Whether the line can only be the start of drawn boxes, and not the line under a column of numbers.
pub fn starts_boxes(glyphs: &[Glyph]) -> bool {
    if glyphs.len() < 3 {
        return false;
    }
    if is_border(glyphs) {
        return glyphs.iter().any(|glyph| matches!(glyph.plain, '+' | '┌'..='╋' | '╒'..='╰'));
    }
    is_bar(glyphs[0].plain) && glyphs.iter().filter(|glyph| is_bar(glyph.plain)).count() > 2
}

/// How many of `lines` belong to the drawing under a header.
///
/// Pasting loses indentation, so a line that can only be part of a drawing needs none.
pub fn length(text: &str, lines: &[Span], header: Header) -> usize {
    let mut length = 0;
    let mut has_indented_row = false;
    for (at, line) in lines.iter().enumerate() {
        let whole = with_boxes(&lines::glyphs(text, *line));
        let glyphs = content(&whole);
        if glyphs.is_empty() {
            // What looks like a comment may be a row that starts with a black square.
            if header.is_grid && !lines::trim(&whole).is_empty() && starts_with_cells(&whole) {
                length = at + 1;
            }
            continue;
        }
        let is_rule = glyphs.iter().any(|glyph| "=<>≠≤≥(:".contains(glyph.plain));
        let is_indented = lines::indent(&text[line.start..line.end]) > header.indent && !is_rule;
        let is_drawn =
            is_border(glyphs) || is_bar(glyphs[0].plain) || marks(glyphs).iter().all(Mark::is_plain);
        let follows = at == length || !has_indented_row;
        let has_bars = glyphs.iter().any(|glyph| is_bar(glyph.plain));
        let belongs = is_indented || (is_drawn && (follows || has_bars));
        if !belongs {
            break;
        }
        has_indented_row |= is_indented && !is_border(glyphs);
        length = at + 1;
    }
    length
}

/// Whether a line that starts with `#` goes on as a row would, up to any further `#`.
fn starts_with_cells(line: &[Glyph]) -> bool {
    black_squares::are_cells(content(&lines::trim(line)[1..]))
}

pub fn marks(glyphs: &[Glyph]) -> Vec<Mark> {
    Mark::split(glyphs, |c| is_bar(c) || c == ',')
}

fn fields(line: &[Glyph]) -> impl DoubleEndedIterator<Item = &[Glyph]> {
    line.split(|glyph| glyph.plain == ',').map(lines::trim)
}

/// The lines that draw something, without their comments.
fn drawn_lines(text: &str, spans: &[Span], header: Header, notes: &mut Notes) -> Result<Vec<boxed::Line>> {
    let read = |&span: &Span| black_squares::Line {
        span,
        indent: lines::indent(&text[span.start..span.end]),
        glyphs: with_boxes(lines::trim(&lines::glyphs(text, span))),
    };
    let lines: Vec<_> = spans.iter().map(read).collect();
    let parts = if header.is_grid {
        black_squares::drawn_parts(&lines)
    } else {
        lines.iter().map(|line| content(&line.glyphs)).collect()
    };
    let mut drawn = Vec::new();
    for (line, part) in lines.iter().zip(parts).filter(|(_, part)| !part.is_empty()) {
        if let Some(square) = part.iter().find(|glyph| glyph.plain == '#') {
            notes.add(square.span, say::hash_as_black_square());
            notes.is_revised = true;
        }
        drawn.push(boxed::Line { start: line.span.start, glyphs: part.to_vec() });
        limits::CELLS.check(drawn.len() / 2).map_err(|error| error.at(line.span))?;
    }
    Ok(drawn)
}

/// The rows of a drawing that has no box for each cell.
fn open_rows(drawn: &[boxed::Line]) -> Result<Vec<Row>> {
    let lines: Vec<&[Glyph]> =
        drawn.iter().map(|line| &line.glyphs[..]).filter(|line| !is_border(line)).collect();
    // As in a spreadsheet. A comma that only ends a row leaves no blank.
    let has_empty_fields = lines.iter().any(|line| fields(line).rev().skip(1).any(<[Glyph]>::is_empty));
    let mut rows = Vec::new();
    for line in lines {
        let span = extent(line);
        let field = |field: &[Glyph]| match field {
            [] => Mark { text: String::new(), span },
            _ => Mark::new(field),
        };
        let marks = if has_empty_fields { fields(line).map(field).collect() } else { marks(line) };
        if marks.is_empty() {
            return Err(Error::new(say::empty_drawn_row()).with_hint(say::close_rows_with_bars()).at(span));
        }
        rows.push(Row { marks, span });
    }
    Ok(rows)
}

impl Drawing {
    pub fn read(text: &str, lines: &[Span], header: Header, notes: &mut Notes) -> Result<Self> {
        let drawn = boxed::without_underscores(drawn_lines(text, lines, header, notes)?);
        let mut rows = match boxed::rows(text, &drawn, notes)? {
            Some(rows) => rows,
            None => open_rows(&drawn)?,
        };
        for row in &mut rows {
            black_squares::as_holes(&mut row.marks);
        }
        Ok(Self { rows, sketch: None })
    }

    pub fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.rows.iter().flat_map(|row| &row.marks)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.marks().filter(|mark| mark.meaning() == Meaning::Name).map(|mark| mark.text.as_str())
    }

    /// The same drawing with one character a cell, as sudokus are written; `None` if it cannot be that.
    pub fn by_characters(&self) -> Option<Self> {
        let is_cell = |c: char| c.is_ascii_digit() || is_blank(c) || is_letter(c) || c == '-';
        let characters = || self.marks().flat_map(|mark| mark.text.chars());
        // Marks of unequal lengths are numbers, not groups of cells.
        let is_even = |row: &Row| {
            row.marks.array_windows().all(|[a, b]| a.text.chars().count() == b.text.chars().count())
        };
        let can_be_spread = characters().all(is_cell)
            && self.marks().all(|mark| !mark.text.is_empty())
            && characters().count() <= limits::CELLS.most
            && self.rows.iter().all(is_even);
        if !can_be_spread {
            return None;
        }
        let spread =
            |row: &Row| Row { marks: row.marks.iter().flat_map(Mark::characters).collect(), span: row.span };
        Some(Self { rows: self.rows.iter().map(spread).collect(), sketch: None })
    }
}
