//! Clues on a grid, each by its shape.

mod areas;
mod lines;
mod marks;

use super::canvas::{At, Canvas, INK, PAPER, PLAIN, text_width};
use super::cell::Margins;
use super::point::{Point, point};
use crate::clues::{Drawn, Place, Placement, Spot, is_hole};
use areas::Outlines;
use loshu_lang::{ClueShape, Figure};
use loshu_model::CellId;
use std::collections::BTreeSet;

const CORNER_FONT: f64 = 11.5;
/// How far a label in a corner keeps from the cell's sides.
const CORNER_GAP: f64 = 3.0;

/// A grid on which clues are being drawn.
struct Overlay<'a> {
    figure: &'a Figure,
    /// Of a cell.
    size: Point,
    canvas: Canvas,
}

/// Each shape has its labels in a corner of its own, so that those of one cell never meet.
#[derive(Clone, Copy)]
struct CornerLabel<'a> {
    cell: CellId,
    /// The step from the cell's middle towards the corner.
    corner: Spot,
    drawn: &'a Drawn<'a>,
}

impl<'a> CornerLabel<'a> {
    fn of(drawn: &'a Drawn<'a>) -> Option<Self> {
        let (cell, corner) = match drawn.place {
            _ if drawn.clue.kind.label.is_empty() => return None,
            Place::Cage { labelled, .. } => (labelled, (-1, -1)),
            Place::Region { labelled } => (labelled, (1, 1)),
            Place::Line { .. } => (drawn.clue.cells[0], (1, -1)),
            Place::Edge | Place::Outside { .. } => return None,
        };
        Some(Self { cell, corner, drawn })
    }
}

/// The holes that have labels in them.
pub(super) fn labelled_holes(figure: &Figure, clues: &Placement) -> BTreeSet<Spot> {
    let hole = |drawn: &Drawn| match drawn.place {
        Place::Outside { spot, .. } if is_hole(figure, spot) => Some(spot),
        _ => None,
    };
    clues.drawn.iter().filter_map(hole).collect()
}

/// For each cell of the figure, what its small print must keep clear of.
pub(super) fn margins(figure: &Figure, clues: &Placement) -> Vec<Margins> {
    let mut margins = vec![Margins::default(); figure.places.len()];
    let mut reserve = |cell: CellId, (down, right): Spot, depth: f64| {
        let Margins { top_left, bottom_right } = &mut margins[cell.index()];
        let side = if down + right < 0 { top_left } else { bottom_right };
        *side = side.max(if down == 0 { point(depth, 0.0) } else { point(0.0, depth) });
    };
    let outlines = Outlines::new(figure, clues);
    for drawn in &clues.drawn {
        if let Some(depth) = outlines.reach(drawn) {
            for &cell in &drawn.clue.cells {
                for side in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                    reserve(cell, side, depth);
                }
            }
        }
        if let Some(CornerLabel { cell, corner: (down, _), .. }) = CornerLabel::of(drawn) {
            reserve(cell, (down, 0), CORNER_GAP + CORNER_FONT);
        }
        if let (Place::Edge, &[a, b]) = (drawn.place, &drawn.clue.cells[..]) {
            let (down, right) = step_between(figure, a, b);
            let size = marks::edge_size(drawn.clue);
            let depth = if down == 0 { size.x / 2.0 } else { size.y / 2.0 };
            reserve(a, (down, right), depth);
            reserve(b, (-down, -right), depth);
        }
    }
    margins
}

fn step_between(figure: &Figure, from: CellId, to: CellId) -> Spot {
    let (from_row, from_column) = figure.spot_of(from);
    let (to_row, to_column) = figure.spot_of(to);
    (to_row - from_row, to_column - from_column)
}

/// The grid with the clues over it, and room for those outside. `size` is that of a cell.
pub(super) fn draw(grid: Canvas, figure: &Figure, clues: &Placement, size: Point) -> Canvas {
    let mut overlay = Overlay { figure, size, canvas: grid };
    for hole in labelled_holes(figure, clues) {
        overlay.hole(hole);
    }
    for cell in clues.shaded_cells(figure) {
        overlay.shade(figure.spot_of(cell));
    }
    overlay.lines(clues);
    let outlines = Outlines::new(figure, clues);
    for drawn in clues.drawn_as(ClueShape::Region).chain(clues.drawn_as(ClueShape::Cage)) {
        overlay.outline(&drawn.clue.cells, outlines.of(drawn));
    }
    // Labels go last, so that no outline crosses one.
    let labels: Vec<CornerLabel> = clues.drawn.iter().filter_map(CornerLabel::of).collect();
    for label in labels {
        overlay.corner_label(label, outlines.reach(label.drawn).is_some());
    }

    let mut margin = Point::default();
    for drawn in &clues.drawn {
        match drawn.place {
            Place::Edge => overlay.edge(drawn.clue),
            Place::Outside { spot: (row, column), step } => {
                overlay.outside(&drawn.clue.label(), (row, column), step);
                if column == 0 {
                    margin.x = size.x;
                }
                if row == 0 {
                    margin.y = size.y;
                }
            }
            _ => {}
        }
    }
    let mut canvas = Canvas::default();
    canvas.place(&overlay.canvas, margin);
    canvas
}

/// The size of print, at most `usual`, in which the text is no wider than `room`.
fn fitted(text: &str, usual: f64, room: f64) -> f64 {
    usual.min(room / text_width(text, 1.0))
}

fn circle(centre: Point, radius: f64) -> String {
    let top = centre - point(0.0, radius);
    let bottom = centre + point(0.0, radius);
    let radius = At(radius);
    format!("M{top}A{radius} {radius} 0 0 1 {bottom}A{radius} {radius} 0 0 1 {top}Z")
}

impl Overlay<'_> {
    fn middle(&self, (row, column): Spot) -> Point {
        point((f64::from(column) - 0.5) * self.size.x, (f64::from(row) - 0.5) * self.size.y)
    }

    fn middle_of(&self, cell: CellId) -> Point {
        self.middle(self.figure.spot_of(cell))
    }

    /// From a cell's middle to so far inside its side or corner.
    fn towards(&self, (down, right): Spot, inset: f64) -> Point {
        point(f64::from(right) * (self.size.x / 2.0 - inset), f64::from(down) * (self.size.y / 2.0 - inset))
    }

    /// Lines in ink, with `more` attributes.
    fn stroke(&mut self, data: &str, thickness: f64, more: &str) {
        self.canvas.write(format_args!(
            "<path class=\"plain\" d=\"{data}\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"{thickness}\" {more} \
             pointer-events=\"none\"/>\n"
        ));
    }

    /// A patch of paper, for something to be written on.
    fn patch(&mut self, middle: Point, size: Point) {
        let corner = middle - size * 0.5;
        let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(At);
        self.canvas.write(format_args!(
            "<rect class=\"patch\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\" \
             pointer-events=\"none\"/>"
        ));
    }

    fn label(&mut self, middle: Point, text: &str, size: f64) {
        self.canvas.write(format_args!("<g pointer-events=\"none\">"));
        self.canvas.text(middle, text, size, PLAIN);
        self.canvas.write(format_args!("</g>\n"));
    }

    fn corner_label(&mut self, CornerLabel { cell, corner, drawn }: CornerLabel, needs_patch: bool) {
        let text = drawn.clue.label();
        let font = fitted(&text, CORNER_FONT, self.size.x - 2.0 * CORNER_GAP);
        let width = text_width(&text, font);
        let (down, right) = corner;
        let inwards = point(-f64::from(right) * (width / 2.0 + 0.5), -f64::from(down) * CORNER_FONT / 2.0);
        let middle = self.middle_of(cell) + self.towards(corner, CORNER_GAP) + inwards;
        if needs_patch {
            self.patch(middle, point(width + 2.0, CORNER_FONT));
        }
        self.label(middle, &text, font);
    }

    fn shade(&mut self, spot: Spot) {
        let left = self.middle(spot) - point(self.size.x / 2.0, 0.0);
        self.stroke(&format!("M{left}H{}", At(left.x + self.size.x)), self.size.y, "opacity=\".1\"");
    }
}
