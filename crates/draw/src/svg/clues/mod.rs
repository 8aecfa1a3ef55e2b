//! Clues on a grid, each by its shape.

mod areas;
mod colours;
mod lines;
mod marks;
mod outside;

use super::Scene;
use super::canvas::{At, Canvas, INK, PAPER, PLAIN, Paint, text_width};
use super::cell::Margins;
use super::point::{Point, point};
use crate::clues::{Drawn, Place, Placement, Spot, is_hole, step_between};
use areas::Outlines;
use loshu_lang::{ClueShape, Figure, Style};
use loshu_model::CellId;
use std::collections::BTreeSet;

const CORNER_FONT: f64 = 11.5;
/// Of a label that may be all there is to see of its clue.
const CELL_FONT: f64 = 16.0;
/// How far a label in a corner keeps from the cell's sides.
const CORNER_GAP: f64 = 3.0;

/// A grid on which clues are being drawn.
struct Overlay<'a> {
    figure: &'a Figure,
    /// Of a cell.
    size: Point,
    canvas: Canvas,
    least_label: f64,
}

/// Each shape has its labels in a corner of its own, so that those of one cell never meet.
struct CornerLabel {
    cell: CellId,
    /// The step from the cell's middle towards the corner.
    corner: Spot,
    text: String,
    font: f64,
}

impl CornerLabel {
    fn all_of(drawn: &Drawn, scene: &Scene) -> Vec<Self> {
        let clue = drawn.clue;
        let text = scene.clues.label(drawn);
        let corner_font = CORNER_FONT.max(scene.least_label);
        let (cell, corner) = match drawn.place {
            Place::Twins { letter } => {
                let firsts = clue.cell_arguments().filter_map(|half| half.iter().min());
                return firsts
                    .map(|&cell| Self {
                        cell,
                        corner: (-1, 1),
                        text: format!("{letter}{text}"),
                        font: corner_font,
                    })
                    .collect();
            }
            _ if text.is_empty() => return Vec::new(),
            Place::Cage { labelled, .. } => (labelled, (-1, -1)),
            Place::Region { labelled } => (labelled, (1, 1)),
            Place::Line { .. } => (clue.cells[0], (1, -1)),
            Place::Cell => (clue.cells[0], (-1, 1)),
            Place::Edge | Place::Corner { .. } | Place::Outside { .. } => return Vec::new(),
        };
        let font = if matches!(drawn.place, Place::Cell) { CELL_FONT.max(corner_font) } else { corner_font };
        vec![Self { cell, corner, text, font }]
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

/// How far all the numbers move down, to keep clear of the enlarged labels of cages.
pub(super) fn lowering(scene: &Scene) -> f64 {
    let has_cages = scene.clues.drawn_as(ClueShape::Cage).next().is_some();
    if has_cages { 0.8 * (scene.least_label - CORNER_FONT).max(0.0) } else { 0.0 }
}

/// For each cell of the figure, what its small print must keep clear of.
pub(super) fn margins(figure: &Figure, scene: &Scene) -> Vec<Margins> {
    let clues = &scene.clues;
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
        for CornerLabel { cell, corner: (down, _), font, .. } in CornerLabel::all_of(drawn, scene) {
            reserve(cell, (down, 0), CORNER_GAP + font);
        }
        if let Place::Corner { spot: (upper_row, _) } = drawn.place {
            for &cell in &drawn.clue.cells {
                let (row, _) = figure.spot_of(cell);
                reserve(cell, (if row == upper_row { 1 } else { -1 }, 0), marks::corner_radius(drawn.clue));
            }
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

/// The grid with the clues over it, and room for those outside. `size` is that of a cell.
pub(super) fn draw(grid: Canvas, scene: &Scene, figure: &Figure, size: Point) -> Canvas {
    let clues = &scene.clues;
    let mut overlay = Overlay { figure, size, canvas: grid, least_label: scene.least_label };
    for hole in labelled_holes(figure, clues) {
        overlay.hole(hole);
    }
    for cell in clues.shaded_cells(figure).into_iter().chain(clues.cells_in(ClueShape::Twins)) {
        overlay.shade(figure.spot_of(cell));
    }
    for cell in filled_cells(scene) {
        overlay.fill(figure.spot_of(cell), ".45");
    }
    for drawn in clues.drawn_as(ClueShape::Cell) {
        overlay.mark_in_cell(drawn.clue);
    }
    overlay.lines(clues);
    let outlines = Outlines::new(figure, clues);
    for drawn in
        [ClueShape::Twins, ClueShape::Region, ClueShape::Cage].into_iter().flat_map(|it| clues.drawn_as(it))
    {
        for cells in drawn.clue.cell_arguments() {
            overlay.outline(cells, outlines.of(drawn));
        }
    }
    // Labels go last, so that no outline crosses one.
    for drawn in &clues.drawn {
        for label in CornerLabel::all_of(drawn, scene) {
            overlay.corner_label(&label, outlines.reach(drawn).is_some());
        }
    }

    let mut top_left = Point::default();
    for drawn in &clues.drawn {
        match drawn.place {
            Place::Edge => overlay.edge(drawn.clue),
            Place::Corner { spot } => overlay.mark_on_corner(drawn.clue, spot),
            Place::Outside { spot, step } => top_left = top_left.min(overlay.outside(drawn.clue, spot, step)),
            _ => {}
        }
    }
    let mut canvas = Canvas::default();
    canvas.place(&overlay.canvas, Point::default() - top_left);
    canvas
}

/// The cells of the kinds `with shading` that hold something other than 0.
fn filled_cells(scene: &Scene) -> BTreeSet<CellId> {
    let shading = scene.clues.drawn.iter().filter(|drawn| drawn.clue.kind.style == Style::Shading);
    let cells = shading.flat_map(|drawn| &drawn.clue.cells).copied();
    cells.filter(|cell| scene.value(cell.index()).is_some_and(|value| !value.is_zero())).collect()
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
        self.stroke_in(data, thickness, more, "plain", INK);
    }

    fn stroke_in(&mut self, data: &str, thickness: f64, more: &str, class: &str, colour: &str) {
        self.canvas.write(format_args!(
            "<path class=\"{class}\" d=\"{data}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{thickness}\" {more} \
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
        self.label_in(middle, text, size, PLAIN);
    }

    fn label_in(&mut self, middle: Point, text: &str, size: f64, paint: Paint) {
        self.canvas.write(format_args!("<g pointer-events=\"none\">"));
        self.canvas.text(middle, text, size, paint);
        if !text.is_empty() {
            self.canvas.note_label(size);
        }
        self.canvas.write(format_args!("</g>\n"));
    }

    fn corner_label(&mut self, label: &CornerLabel, needs_patch: bool) {
        let text = &label.text;
        let font = fitted(text, label.font, self.size.x - 2.0 * CORNER_GAP);
        let width = text_width(text, font);
        // Digits are lower than their size of print, and a large label has no room to spare.
        let height = CORNER_FONT.max(0.85 * label.font);
        let (down, right) = label.corner;
        let inwards = point(-f64::from(right) * (width / 2.0 + 0.5), -f64::from(down) * height / 2.0);
        let middle = self.middle_of(label.cell) + self.towards(label.corner, CORNER_GAP) + inwards;
        if needs_patch {
            self.patch(middle, point(width + 2.0, height));
        }
        self.label(middle, text, font);
    }

    fn shade(&mut self, spot: Spot) {
        self.fill(spot, ".1");
    }

    fn fill(&mut self, spot: Spot, opacity: &str) {
        let left = self.middle(spot) - point(self.size.x / 2.0, 0.0);
        self.stroke(
            &format!("M{left}H{}", At(left.x + self.size.x)),
            self.size.y,
            &format!("opacity=\"{opacity}\""),
        );
    }
}
