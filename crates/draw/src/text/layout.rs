//! Where a figure's cells go on a page of characters.

use super::clues::Sketch;
use super::{PAGE_WIDTH, Pen, pad};
use loshu_lang::{Figure, Puzzle, Shape};
use unicode_width::UnicodeWidthStr;

/// A round figure with more cells than this is drawn another way.
const MOST_ROUND_CELLS: usize = 40;
/// The distortion, in steps between cells, that is as bad as one more column of radius.
const COST_OF_A_COLUMN: f64 = 0.03;

/// A figure as a run of slots, each after some fixed text.
#[derive(Default)]
pub(super) struct Layout {
    slots: Vec<Slot>,
    end: String,
}

struct Slot {
    before: String,
    cell: usize,
    width: usize,
}

/// Something to put on the page, with its left end at this line and column.
pub(super) struct Mark {
    line: usize,
    column: usize,
    content: Content,
}

enum Content {
    Cell { cell: usize, width: usize },
    Text(String),
}

impl Mark {
    pub fn text(line: usize, column: usize, text: String) -> Self {
        Self { line, column, content: Content::Text(text) }
    }

    pub fn cell(line: usize, column: usize, cell: usize, width: usize) -> Self {
        Self { line, column, content: Content::Cell { cell, width } }
    }
}

impl Layout {
    /// A layout with room for `widths[cell]` characters in each cell.
    pub fn new(puzzle: &Puzzle, figure: &Figure, widths: &[usize]) -> Self {
        let Some(width) = widths.iter().copied().max() else { return Self::from_marks(Vec::new()) };
        let sketch = Sketch::new(puzzle, figure);
        let mut layout = Self::from_marks(match figure.shape {
            _ if let Some(marks) = sketch.marks(figure, width) => marks,
            Shape::Grid { rows, columns } => grid(figure, rows, columns, widths),
            Shape::Own(_) => super::own::marks(figure, width),
            Shape::Row(_) => rows(figure, width),
            Shape::Pyramid(_) | Shape::Triangle(_) | Shape::Hexagon(_) | Shape::Star(6) => {
                lattice(figure, width)
            }
            Shape::Ring(cells) => round(figure, width).unwrap_or_else(|| circuit(cells, width)),
            Shape::Star(_) => round(figure, width).unwrap_or_else(|| rows(figure, width)),
        });
        for clue in sketch.listed {
            layout.end.extend([&puzzle.call(clue), "\n"]);
        }
        layout
    }

    fn from_marks(mut marks: Vec<Mark>) -> Self {
        marks.sort_by_key(|mark| (mark.line, mark.column));
        let mut slots = Vec::new();
        let mut text = String::new();
        let mut line = marks.first().map_or(0, |mark| mark.line);
        let mut column = 0;
        for mark in marks {
            while line < mark.line {
                text.push('\n');
                line += 1;
                column = 0;
            }
            pad(&mut text, mark.column.saturating_sub(column));
            column = mark.column;
            match mark.content {
                Content::Cell { cell, width } => {
                    slots.push(Slot { before: std::mem::take(&mut text), cell, width });
                    column += width;
                }
                Content::Text(fixed) => {
                    text.push_str(&fixed);
                    column += fixed.width();
                }
            }
        }
        Self { slots, end: text + "\n" }
    }

    /// Appends the figure. `label` writes a cell's text, in ASCII.
    pub fn draw(&self, out: &mut String, pen: &Pen, label: impl Fn(&mut String, usize)) {
        let mut text = String::new();
        for slot in &self.slots {
            text.clear();
            label(&mut text, slot.cell);
            out.push_str(&slot.before);
            pad(out, slot.width.saturating_sub(text.len()));
            pen.write(out, slot.cell, &text);
        }
        out.push_str(&self.end);
    }
}

/// Single digits read well one space apart; anything longer needs two.
fn gap(width: usize) -> usize {
    if width == 1 { 1 } else { 2 }
}

/// Columns, with nothing in the holes and rules between the boxes. The rules are ASCII, since
/// terminals disagree on the width of box-drawing characters.
fn grid(figure: &Figure, rows: usize, columns: usize, widths: &[usize]) -> Vec<Mark> {
    let mut column_widths = vec![1; columns];
    for (place, &width) in figure.places.iter().zip(widths) {
        column_widths[place.column - 1] = width.max(column_widths[place.column - 1]);
    }
    let gap = gap(column_widths.iter().copied().max().unwrap_or(1));
    let (box_height, box_width) = figure.boxes.unwrap_or((rows, columns));

    // Where each column of cells starts, and where the bars between boxes stand.
    let mut starts = Vec::new();
    let mut bars = Vec::new();
    let mut next = 0;
    for (column, width) in column_widths.iter().enumerate() {
        if column > 0 && column % box_width == 0 {
            bars.push(next);
            next += 1 + gap;
        }
        starts.push(next);
        next += width + gap;
    }

    let line_of = |row: usize| row + row / box_height;
    let mut marks = Vec::new();
    for (cell, place) in figure.places.iter().enumerate() {
        let column = place.column - 1;
        marks.push(Mark::cell(line_of(place.row - 1), starts[column], cell, column_widths[column]));
    }
    let rule: String =
        (0..next - gap).map(|at| if bars.binary_search(&at).is_ok() { '+' } else { '-' }).collect();
    for row in 0..rows {
        let line = line_of(row);
        marks.extend(bars.iter().map(|&column| Mark::text(line, column, "|".into())));
        if row > 0 && row % box_height == 0 {
            marks.push(Mark::text(line - 1, 0, rule.clone()));
        }
    }
    marks
}

/// The figure's rows, flush left.
fn rows(figure: &Figure, width: usize) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (line, row) in figure.rows.iter().enumerate() {
        for (at, cell) in row.iter().enumerate() {
            marks.push(Mark::cell(line, at * (width + 1), cell.index(), width));
        }
    }
    marks
}

/// Cells on a triangular lattice, where each row is half a step off the one above.
fn lattice(figure: &Figure, width: usize) -> Vec<Mark> {
    let half_step = (width + 3) / 2;
    let lines_a_row = if half_step > 2 { 2 } else { 1 };
    let mut marks = Vec::new();
    for (cell, place) in figure.places.iter().enumerate() {
        let half_steps = (place.x * 2.0).round() as usize;
        marks.push(Mark::cell((place.row - 1) * lines_a_row, half_steps * half_step, cell, width));
    }
    marks
}

/// A round figure at one scale.
struct Draft {
    marks: Vec<Mark>,
    /// How large and how distorted it is.
    cost: f64,
}

/// Cells at their true places, on the small scale that best keeps the shape; `None` if it is too large.
fn round(figure: &Figure, width: usize) -> Option<Vec<Mark>> {
    if figure.places.len() > MOST_ROUND_CELLS {
        return None;
    }
    // A character is about twice as tall as it is wide; a little flatter is still round to the eye.
    let mut drafts = Vec::new();
    for columns in (width + 2..width + 7).map(|columns| columns as f64) {
        for percent in 42..=52 {
            drafts.extend(draft(figure, width, columns, columns * f64::from(percent) / 100.0));
        }
    }
    drafts.into_iter().min_by(|a, b| a.cost.total_cmp(&b.cost)).map(|best| best.marks)
}

/// The figure with so many columns and lines to a step; `None` if it does not fit.
fn draft(figure: &Figure, width: usize, columns: f64, lines: f64) -> Option<Draft> {
    let middle = figure.places.iter().map(|place| place.x).fold(0.0, f64::max) / 2.0;
    // Shrinking a little settles ties in rounding alike for mirror images.
    let snap = |exact: f64| (exact * 0.999_99).round();
    let centre = snap(middle * columns);
    let mut marks = Vec::new();
    let mut distortion = 0.0f64;
    for (cell, place) in figure.places.iter().enumerate() {
        let line = snap(place.y * lines);
        let column = centre + snap((place.x - middle) * columns);
        distortion = distortion.max((line / lines - place.y).abs());
        marks.push(Mark::cell(line as usize, column as usize, cell, width));
    }
    marks.sort_by_key(|mark| (mark.line, mark.column));
    let apart = marks.array_windows().all(|[a, b]| a.line < b.line || a.column + width < b.column);
    let fits = 2 * centre as usize + width <= PAGE_WIDTH;
    if !apart || !fits {
        return None;
    }
    Some(Draft { marks, cost: distortion + centre * COST_OF_A_COLUMN })
}

/// A long ring, clockwise round a rectangle from its top left corner.
fn circuit(cells: usize, width: usize) -> Vec<Mark> {
    let step = width + gap(width);
    let across = (PAGE_WIDTH / step).max(2).min(cells.div_ceil(2));
    let down = cells.saturating_sub(2 * across).div_ceil(2);
    let top = (0..across).map(|at| (0, at));
    let right = (1..=down).map(|line| (line, across - 1));
    let bottom = (0..across).rev().map(|at| (down + 1, at));
    let left = (1..=down).rev().map(|line| (line, 0));
    let path = top.chain(right).chain(bottom).chain(left);
    (0..cells).zip(path).map(|(cell, (line, at))| Mark::cell(line, at * step, cell, width)).collect()
}
