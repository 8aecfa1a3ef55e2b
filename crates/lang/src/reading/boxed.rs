//! Grids drawn as boxes, with `+--+` or box-drawing characters.

use super::characters::{is_bar, is_stroke};
use super::drawing::{Row, is_border};
use super::lines::{self, Glyph, extent};
use super::mark::Mark;
use crate::error::{Error, Result};
use crate::limits;
use crate::note::Notes;
use loshu_messages::say;
use unicode_width::UnicodeWidthChar;

/// A line of a drawing, trimmed.
pub struct Line {
    /// Where the whole line starts, indentation included.
    pub start: usize,
    pub glyphs: Vec<Glyph>,
}

type Width = fn(char) -> Option<usize>;

impl Line {
    /// The column at which each glyph is seen.
    fn columns(&self, text: &str, width: Width) -> Vec<usize> {
        let mut columns = Vec::new();
        let mut column = 0;
        let mut done = self.start;
        for glyph in &self.glyphs {
            for skipped in text[done..glyph.span.start].chars() {
                column = lines::advance(column, skipped, width(skipped).unwrap_or(0));
            }
            done = glyph.span.start;
            columns.push(column);
        }
        columns
    }

    fn bars(&self, text: &str, width: Width) -> Vec<usize> {
        let columns = self.columns(text, width).into_iter().zip(&self.glyphs);
        columns.filter(|(_, glyph)| is_bar(glyph.plain)).map(|(column, _)| column).collect()
    }
}

/// What is in each box of a line that starts and ends with a bar; `None` if a box holds several marks.
pub fn compartments(glyphs: &[Glyph]) -> Option<Vec<Mark>> {
    let bars: Vec<usize> = (0..glyphs.len()).filter(|&at| is_bar(glyphs[at].plain)).collect();
    if bars.len() < 2 || bars[0] != 0 || bars[bars.len() - 1] != glyphs.len() - 1 {
        return None;
    }
    let compartment = |pair: &[usize]| match lines::trim(&glyphs[pair[0] + 1..pair[1]]) {
        [] => Some(Mark { text: String::new(), span: extent(&glyphs[pair[0]..=pair[1]]) }),
        inside => inside.iter().all(|glyph| !glyph.plain.is_whitespace()).then(|| Mark::new(inside)),
    };
    // Two bars side by side are one thick wall.
    bars.windows(2).filter(|pair| pair[1] > pair[0] + 1).map(compartment).collect()
}

/// For boxes several lines tall, the one line to keep of each row; `None` if they are not such.
///
/// Each line comes with the number of borders above it, and whether it is empty.
pub fn lines_of_tall_boxes(lines: &[(usize, bool)]) -> Option<Vec<usize>> {
    let bands: Vec<_> = lines.chunk_by(|(a, _), (b, _)| a == b).collect();
    let height = bands.first()?.len();
    if height == 1 || bands.len() == 1 {
        return None;
    }
    let mut kept = Vec::new();
    for (at, band) in bands.iter().enumerate() {
        let mut written =
            band.iter().enumerate().filter(|(_, (_, is_empty))| !is_empty).map(|(line, _)| line);
        kept.push(at * height + written.next().unwrap_or(0));
        if band.len() != height || written.next().is_some() {
            return None;
        }
    }
    Some(kept)
}

/// Boxes whose floors are underscores, as in `|___|_5_|`, with one line a row. Any other drawing stays as it is.
pub fn without_underscores(lines: Vec<Line>) -> Vec<Line> {
    let has_floor = |line: &Line| line.glyphs.iter().any(|glyph| glyph.plain == '_');
    let is_bare =
        |line: &Line| line.glyphs.iter().all(|glyph| matches!(glyph.plain, '_' | ' ') || is_bar(glyph.plain));
    let is_walled = |line: &Line| is_bar(line.glyphs[0].plain);
    let rows = match lines.split_first() {
        Some((roof, rows)) if is_bare(roof) && !is_walled(roof) && rows.first().is_some_and(is_walled) => {
            rows
        }
        _ => return lines,
    };
    let kept = rows.split_inclusive(has_floor).flat_map(|row| {
        let written: Vec<_> = row.iter().filter(|line| !is_bare(line)).collect();
        if written.is_empty() { vec![&row[0]] } else { written }
    });
    let clear = |glyph: &Glyph| if glyph.plain == '_' { Glyph { plain: ' ', ..*glyph } } else { *glyph };
    kept.map(|line| Line { start: line.start, glyphs: line.glyphs.iter().map(clear).collect() }).collect()
}

/// A row of boxes, with the borders around it.
#[derive(Clone)]
struct Strip<'a> {
    line: &'a Line,
    marks: Vec<Mark>,
    /// How many borders come before it.
    band: usize,
}

/// The rows of a drawing that gives each cell a box, with a hole where one is missing; `None` for any other.
pub fn rows(text: &str, lines: &[Line], notes: &mut Notes) -> Result<Option<Vec<Row>>> {
    let mut strips = Vec::new();
    let mut borders = Vec::new();
    for line in lines {
        if is_border(&line.glyphs) {
            borders.push(line);
        } else if let Some(marks) = compartments(&line.glyphs).filter(|marks| !marks.is_empty()) {
            strips.push(Strip { line, marks, band: borders.len() });
        } else {
            return Ok(None);
        }
    }
    let Some(widest) = strips.iter().map(|strip| strip.marks.len()).max() else { return Ok(None) };
    let span = extent(&strips[0].line.glyphs);
    let is_empty = |strip: &Strip| strip.marks.iter().all(|mark| mark.text.is_empty());
    let bands: Vec<_> = strips.iter().map(|strip| (strip.band, is_empty(strip))).collect();
    if let Some(kept) = lines_of_tall_boxes(&bands).filter(|_| strips.len() != widest) {
        notes.add(span, say::tall_boxes());
        strips = kept.into_iter().map(|at| strips[at].clone()).collect();
    }
    // Chinese fonts draw the box characters twice as wide.
    for width in [UnicodeWidthChar::width as Width, UnicodeWidthChar::width_cjk] {
        if let Some(rows) = aligned(text, &strips, &borders, width).map_err(|error| error.at(span))? {
            return Ok(Some(rows));
        }
    }
    match strips.iter().find(|strip| strip.marks.len() != widest) {
        None => Ok(Some(strips.into_iter().map(|strip| row(&strip, strip.marks.clone())).collect())),
        Some(short) => Err(Error::new(say::boxes_not_aligned())
            .with_hint(say::line_up_bars())
            .at(extent(&short.line.glyphs))),
    }
}

fn row(strip: &Strip, marks: Vec<Mark>) -> Row {
    Row { marks, span: extent(&strip.line.glyphs) }
}

/// The rows, if the bars of every strip stand on one set of columns.
fn aligned(text: &str, strips: &[Strip], borders: &[&Line], width: Width) -> Result<Option<Vec<Row>>> {
    let bars: Vec<Vec<usize>> = strips.iter().map(|strip| strip.line.bars(text, width)).collect();
    let mut walls = bars.concat();
    walls.sort_unstable();
    walls.dedup();
    let gaps = || walls.windows(2).map(|pair| pair[1] - pair[0]);
    let is_regular = gaps().min() == gaps().max() || bars.iter().any(|bars| bars.len() == walls.len());
    let is_single = bars.iter().zip(strips).all(|(bars, strip)| bars.len() == strip.marks.len() + 1);
    if !is_regular || !is_single || gaps().any(|gap| gap < 2) {
        return Ok(None);
    }
    limits::CELLS.check(strips.len().saturating_mul(walls.len() - 1))?;
    let covers: Vec<_> = borders.iter().map(|border| Cover::of(text, border, &walls, width)).collect();
    let rows = strips.iter().zip(&bars).map(|(strip, bars)| {
        let marks = between_walls(strip, bars, &walls, &covers)?;
        Some(row(strip, marks))
    });
    Ok(rows.collect())
}

/// The columns at which a border has a stroke.
struct Cover(Vec<usize>);

impl Cover {
    /// `None` for a border that is out of line with the walls, and so tells nothing.
    fn of(text: &str, border: &Line, walls: &[usize], width: Width) -> Option<Self> {
        let columns = border.columns(text, width).into_iter().zip(&border.glyphs);
        let strokes: Vec<usize> =
            columns.filter(|(_, glyph)| is_stroke(glyph.plain)).map(|(at, _)| at).collect();
        let ends = [strokes.first()?, strokes.last()?];
        ends.iter().all(|end| walls.binary_search(end).is_ok()).then_some(Self(strokes))
    }

    fn is_open_between(&self, left: usize, right: usize) -> bool {
        let next_stroke = self.0.get(self.0.partition_point(|&at| at <= left));
        next_stroke.is_none_or(|&at| at >= right)
    }
}

/// A mark for the room between each two walls: a hole where the strip has no box. `None` if a mark spans several.
fn between_walls(
    strip: &Strip,
    bars: &[usize],
    walls: &[usize],
    covers: &[Option<Cover>],
) -> Option<Vec<Mark>> {
    let hole = Mark { text: "-".into(), span: extent(&strip.line.glyphs) };
    let mut marks = vec![hole; walls.len() - 1];
    let lid_and_floor = &covers[strip.band.saturating_sub(1)..covers.len().min(strip.band + 1)];
    for (mark, &[left, right]) in strip.marks.iter().zip(bars.array_windows()) {
        let column = walls.partition_point(|&wall| wall < left);
        let is_one_box = walls[column + 1] == right;
        if !mark.text.is_empty() && !is_one_box {
            return None;
        }
        // A gap lies between two boxes. At the end of a row, a missing lid is a border that has slipped.
        let is_inner = left > bars[0] && right < bars[bars.len() - 1];
        let is_gap =
            is_inner && lid_and_floor.iter().flatten().any(|cover| cover.is_open_between(left, right));
        if is_one_box && !(mark.text.is_empty() && is_gap) {
            marks[column] = mark.clone();
        }
    }
    Some(marks)
}
