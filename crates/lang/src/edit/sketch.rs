//! The text under `figure:` as a sheet of characters, on which one mark changes and no other moves.

use super::Rewrite;
use super::figure::Spot;
use crate::error::{Error, Result};
use crate::limits;
use crate::outline::WrittenFigure;
use crate::reading::lines;
use loshu_messages::say;
use loshu_model::{CellId, Span};
use std::ops::Range;

/// How far a drawing stands in from its statement, and a comment from a drawing.
const MARGIN: usize = 2;

pub struct SketchText {
    /// From the line of the first mark to that of the last.
    span: Span,
    /// Those lines, with spaces for tabs.
    lines: Vec<String>,
    marks: Vec<PlacedMark>,
    /// Of the statement.
    indent: usize,
}

struct PlacedMark {
    line: usize,
    columns: Range<usize>,
}

impl PlacedMark {
    fn middle(&self) -> usize {
        self.columns.start + self.columns.len().saturating_sub(1) / 2
    }
}

impl SketchText {
    pub fn of(source: &str, written: &WrittenFigure) -> Self {
        let line_of = |span: Span| {
            let (_, line) = lines::around(source, span.start);
            line
        };
        let header = line_of(written.statement);
        let start = line_of(written.marks[0].span).start;
        let end = line_of(written.marks[written.marks.len() - 1].span).end;
        let mut sketch = Self {
            span: Span { start, end },
            lines: Vec::new(),
            marks: Vec::new(),
            indent: lines::indent(&source[header.start..header.end]),
        };
        let text = &source[start..end];
        let mut marks = written.marks.iter().map(|mark| mark.span).peekable();
        for line in lines::split(text) {
            let column = |byte: usize| lines::width(&text[line.start..byte - start]);
            while let Some(mark) = marks.next_if(|mark| mark.start - start < line.end) {
                let columns = column(mark.start)..column(mark.end);
                sketch.marks.push(PlacedMark { line: sketch.lines.len(), columns });
            }
            sketch.lines.push(with_plain_spaces(&text[line.start..line.end]));
        }
        sketch
    }

    /// The column of text that is a spot's column 1.
    fn left(&self) -> usize {
        self.marks.iter().map(PlacedMark::middle).min().unwrap_or(0)
    }

    pub fn spots(&self) -> Vec<Spot> {
        let left = self.left();
        self.marks.iter().map(|mark| (mark.line as i32 + 1, (mark.middle() - left) as i32 + 1)).collect()
    }

    pub fn rub_out(mut self, cells: &[CellId], rewrite: &mut Rewrite) {
        for cell in cells {
            let PlacedMark { line, columns } = &self.marks[cell.index()];
            self.lines[*line] = written_over(&self.lines[*line], columns, ' ');
        }
        let first = self.lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(0);
        let last = self.lines.iter().rposition(|line| !line.trim().is_empty()).unwrap_or(0);
        rewrite.replace_lines(self.span, &self.lines[first..=last]);
    }

    /// The drawing moves down or right, if the spot is above it or left of its margin.
    pub fn write(mut self, (row, column): Spot, mark: char, rewrite: &mut Rewrite) -> Result<()> {
        limits::SKETCH.check(row.unsigned_abs().max(column.unsigned_abs()) as usize)?;
        let line = row as isize - 1;
        let column = column as isize - 1 + self.left() as isize;
        // Marks that touch would be read as one.
        let touches = |other: &PlacedMark| {
            other.line as isize == line
                && (other.columns.start as isize - 1..=other.columns.end as isize).contains(&column)
        };
        if self.marks.iter().any(touches) {
            return Err(Error::new(say::no_room_for_cell()).with_hint(say::choose_empty_spot()));
        }

        let margin = self.left().min(self.indent + MARGIN) as isize;
        let shift = " ".repeat((margin - column).max(0) as usize);
        for line in self.lines.iter_mut().filter(|line| !line.is_empty()) {
            line.insert_str(0, &shift);
        }
        self.lines.splice(..0, vec![String::new(); (-line).max(0) as usize]);
        let line = line.max(0) as usize;
        let column = column.max(margin) as usize;
        self.lines.resize(self.lines.len().max(line + 1), String::new());
        self.lines[line] = written_over(&self.lines[line], &(column..column + 1), mark);
        rewrite.replace_lines(self.span, &self.lines);
        Ok(())
    }
}

/// The line with as many spaces for each tab or wide space as it takes columns.
fn with_plain_spaces(line: &str) -> String {
    let mut plain = String::new();
    let mut column = 0;
    for symbol in line.chars() {
        let next = lines::width_from(column, &symbol.to_string());
        if symbol.is_whitespace() {
            plain += &" ".repeat(next - column);
        } else {
            plain.push(symbol);
        }
        column = next;
    }
    plain
}

/// The line with `filler` in these columns. Its comment moves only to get out of the way.
fn written_over(line: &str, columns: &Range<usize>, filler: char) -> String {
    let glyphs = lines::glyphs(line, Span { start: 0, end: line.len() });
    let hash = glyphs.iter().find(|glyph| glyph.plain == '#');
    let (drawn, comment) = line.split_at(hash.map_or(line.len(), |hash| hash.span.start));
    let byte_at = |column: usize| {
        let mut bytes = drawn.char_indices().map(|(at, _)| at);
        bytes.find(|&at| lines::width(&drawn[..at]) >= column).unwrap_or(drawn.len())
    };

    let mut text = padded(&drawn[..byte_at(columns.start)], columns.start);
    text.extend(columns.clone().map(|_| filler));
    text += &drawn[byte_at(columns.end)..];
    let text = text.trim_end();
    if comment.is_empty() {
        return text.to_owned();
    }
    padded(text, lines::width(drawn).max(lines::width(text) + MARGIN)) + comment
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(lines::width(text))))
}
