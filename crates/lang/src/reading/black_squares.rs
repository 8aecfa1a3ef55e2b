//! `#` in the drawing of a grid: a black square where it stands among the cells, and otherwise a comment.
//!
//! The width of the other rows tells the two apart, so `? # ?` is a row of three, and `? ? ? # 1` has a comment.

use super::characters::{is_bar, is_stroke};
use super::drawing::{is_border, marks};
use super::lines::{self, Glyph, content};
use super::mark::{Mark, Meaning};
use loshu_model::Span;

/// One line of the drawing, comment and all.
pub struct Line {
    pub span: Span,
    pub indent: usize,
    pub glyphs: Vec<Glyph>,
}

fn is_hash(glyph: &Glyph) -> bool {
    glyph.plain == '#'
}

/// Whether the glyphs could only be cells and black squares, and not the words of a comment.
pub fn are_cells(glyphs: &[Glyph]) -> bool {
    let is_cell = |mark: &Mark| {
        let without = Mark { text: mark.text.replace('#', "-"), span: mark.span };
        without.is_plain() || mark.labels().is_some()
    };
    marks(glyphs).iter().all(is_cell)
}

/// How many cells a row has. Without spaces, each character is one.
fn width(row: &[Glyph], is_compact: bool) -> usize {
    let marks = marks(row);
    if is_compact { marks.iter().map(|mark| mark.text.chars().count()).sum() } else { marks.len() }
}

impl Line {
    fn has_hash(&self) -> bool {
        self.glyphs.iter().any(is_hash)
    }

    /// The ways to read it as a row with black squares, shortest first.
    fn readings(&self) -> Vec<&[Glyph]> {
        /// A line of nothing but `#` would otherwise take time with the square of its length.
        const MOST_COMMENT_STARTS: usize = 8;
        let glyphs = lines::trim(&self.glyphs);
        let Some(first) = glyphs.iter().position(is_hash) else { return Vec::new() };
        let follows_gap = |at: &usize| glyphs[*at - 1].plain.is_whitespace();
        let starts = (first + 1..glyphs.len()).rev().filter(|&at| is_hash(&glyphs[at])).filter(follows_gap);
        let mut ends: Vec<usize> = starts.take(MOST_COMMENT_STARTS).collect();
        ends.reverse();
        ends.push(glyphs.len());
        let readings = ends.into_iter().map(|end| lines::trim(&glyphs[..end]));
        readings.filter(|reading| are_cells(&reading[first..])).collect()
    }

    /// The longest of those, if it has bars at both ends, which no comment could close.
    fn walled_reading(&self) -> Option<&[Glyph]> {
        let is_walled = |reading: &&[Glyph]| {
            let before_hash = content(reading);
            let is_closed = is_bar(reading[reading.len() - 1].plain);
            is_closed && before_hash.first().is_some_and(|first| is_stroke(first.plain))
        };
        self.readings().into_iter().rfind(is_walled)
    }
}

/// How wide the rows are.
#[derive(Clone, Copy)]
struct Width {
    cells: usize,
    is_compact: bool,
}

impl Width {
    fn of(row: &[Glyph]) -> Self {
        let is_compact = marks(row).len() == 1;
        Self { cells: width(row, is_compact), is_compact }
    }

    fn fits(self, row: &[Glyph]) -> bool {
        width(row, self.is_compact) == self.cells
    }
}

/// The width of the rows without a `#`, or else one that all the rows can have with their black squares.
fn shared_width(lines: &[Line]) -> Option<Width> {
    let is_plain_row = |line: &&Line| !line.has_hash() && !line.glyphs.is_empty() && !is_border(&line.glyphs);
    if let Some(row) = lines.iter().find(is_plain_row) {
        return Some(Width::of(&row.glyphs));
    }
    let rows: Vec<&Line> = lines
        .iter()
        .filter(|line| !content(&line.glyphs).is_empty() || !line.readings().is_empty())
        .collect();
    let first = rows.first()?;
    if are_numbered_by_comments(&rows) {
        return None;
    }
    let suits = |width: &Width| {
        let can_fit = |line: &&Line| {
            let before_hash = content(&line.glyphs);
            before_hash.is_empty()
                || width.fits(before_hash)
                || line.readings().iter().any(|row| width.fits(row))
        };
        rows.iter().all(can_fit)
    };
    let candidates = [content(&first.glyphs)].into_iter().chain(first.readings());
    candidates.filter(|row| !row.is_empty()).map(Width::of).rfind(suits)
}

/// Whether the rows are whole before their `#`, and have no empty cell or black square after it, as with `# 1`, `# 2`.
fn are_numbered_by_comments(rows: &[&Line]) -> bool {
    let before = |line: &Line| marks(content(&line.glyphs)).len();
    let is_remark = |line: &&Line| {
        let after = line.glyphs.iter().position(is_hash).map_or(&[][..], |at| &line.glyphs[at + 1..]);
        let after = marks(after);
        !after.is_empty()
            && after.iter().all(|mark| mark.meaning() != Meaning::Blank && !mark.text.contains('#'))
    };
    before(rows[0]) > 0 && rows.iter().all(|line| before(line) == before(rows[0]) && is_remark(line))
}

/// What each line draws: its glyphs up to its comment, with any black squares still as `#`.
pub fn drawn_parts(lines: &[Line]) -> Vec<&[Glyph]> {
    if !lines.iter().any(Line::has_hash) {
        return lines.iter().map(|line| content(&line.glyphs)).collect();
    }
    let width = shared_width(lines);
    let margin = lines.iter().filter(|line| !content(&line.glyphs).is_empty()).map(|line| line.indent).min();
    let drawn = |line| {
        let line: &Line = line;
        let before_hash = content(&line.glyphs);
        // A comment may stand to the left of the drawing, but a row does not.
        let is_outdented = line.indent == 0 && margin > Some(0);
        let fitting = || line.readings().into_iter().find(|row| width.is_some_and(|width| width.fits(row)));
        let is_whole = width.is_some_and(|width| width.fits(before_hash));
        match line.walled_reading() {
            Some(row) => row,
            None if is_outdented || is_whole => before_hash,
            None => fitting().unwrap_or(before_hash),
        }
    };
    lines.iter().map(drawn).collect()
}

/// Spells the black squares among a row's marks as holes.
pub fn as_holes(marks: &mut [Mark]) {
    let is_compact = marks.len() == 1;
    for mark in marks {
        // A wide square is drawn to fill its box, or to line up with numbers of several digits.
        let is_wide_square = !is_compact && !mark.text.is_empty() && mark.text.chars().all(|c| c == '#');
        mark.text = if is_wide_square { "-".into() } else { mark.text.replace('#', "-") };
    }
}
