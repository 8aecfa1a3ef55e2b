//! Marks between two cells, in one, and where four meet.

use super::lines::push_polyline;
use super::{CORNER_FONT, Overlay, circle, fitted};
use crate::clues::{Spot, drawn_style};
use crate::svg::canvas::{INK, PAPER, Paint, segment, text_width};
use crate::svg::point::{Point, point};
use loshu_lang::{Clue, Style};

/// Of a label between two cells.
const SMALL_FONT: f64 = 14.0;
const WIDEST_SIGN: f64 = 20.0;
const DOT_RADIUS: f64 = 5.0;
const RING_RADIUS: f64 = 8.0;
const CORNER_RADIUS: f64 = 14.0;
/// A dot is known by its colour, so no theme changes that, nor what is written on it.
const ON_BLACK: Paint = Paint { class: "on-black", colour: PAPER };
const ON_WHITE: Paint = Paint { class: "on-white", colour: INK };

/// The ways in which an edge is drawn.
enum EdgeMark {
    /// `>` or `<`, turned to suit the cells.
    Pointer,
    Label,
    Dot,
    RingedLabel,
}

fn edge_mark(clue: &Clue) -> EdgeMark {
    match clue.kind.style {
        _ if clue.kind.is_pointed() => EdgeMark::Pointer,
        _ if clue.label().is_empty() => EdgeMark::Dot,
        Style::Plain => EdgeMark::Label,
        _ => EdgeMark::RingedLabel,
    }
}

/// How much of the grid an edge's mark covers.
pub(super) fn edge_size(clue: &Clue) -> Point {
    match edge_mark(clue) {
        EdgeMark::Pointer => point(17.0, 17.0),
        EdgeMark::Label => {
            point(text_width(&clue.label(), SMALL_FONT).min(WIDEST_SIGN) + 4.0, SMALL_FONT + 2.0)
        }
        EdgeMark::Dot => point(DOT_RADIUS, DOT_RADIUS) * 2.0,
        EdgeMark::RingedLabel => point(RING_RADIUS, RING_RADIUS) * 2.0,
    }
}

pub(super) fn corner_radius(clue: &Clue) -> f64 {
    if clue.label().is_empty() { DOT_RADIUS } else { CORNER_RADIUS }
}

impl Overlay<'_> {
    pub(super) fn edge(&mut self, clue: &Clue) {
        let first = self.middle_of(clue.cells[0]);
        let second = self.middle_of(clue.cells[1]);
        let middle = (first + second) * 0.5;
        let label = clue.label();
        match edge_mark(clue) {
            EdgeMark::Pointer => {
                let way = first.direction_to(second) * if label == ">" { 4.0 } else { -4.0 };
                let mut data = String::new();
                for side in [1.5, -1.5] {
                    segment(&mut data, middle - way + way.turned() * side, middle + way);
                }
                self.patch(middle, edge_size(clue));
                self.stroke(&data, 2.2, "stroke-linecap=\"round\"");
            }
            EdgeMark::Label => {
                self.patch(middle, edge_size(clue));
                self.label(middle, &label, fitted(&label, SMALL_FONT, WIDEST_SIGN));
            }
            EdgeMark::Dot | EdgeMark::RingedLabel => {
                let paint = self.dot(clue, middle, edge_size(clue).x / 2.0);
                if !label.is_empty() {
                    self.label_in(middle, &label, fitted(&label, CORNER_FONT, 1.8 * RING_RADIUS), paint);
                }
            }
        }
    }

    /// A grey disc or square behind the cell's number.
    pub(super) fn mark_in_cell(&mut self, clue: &Clue) {
        let middle = self.middle_of(clue.cells[0]);
        let across = 0.72 * self.size.y;
        let (half, cap) = match drawn_style(&clue.kind, &clue.label()) {
            Style::Circle => (0.0, "round"),
            Style::Square => (across / 2.0, "butt"),
            _ => return,
        };
        let mut data = String::new();
        push_polyline(&mut data, &[middle - point(half, 0.0), middle + point(half, 0.0)]);
        self.stroke(&data, across, &format!("stroke-linecap=\"{cap}\" opacity=\".2\""));
    }

    /// A ring at the bottom right of a cell. The numbers of a list stand in two rows, if they are more than two.
    pub(super) fn mark_on_corner(&mut self, clue: &Clue, spot: Spot) {
        let middle = self.middle(spot) + self.towards((1, 1), 0.0);
        let paint = self.dot(clue, middle, corner_radius(clue));
        let numbers = clue.listed_label().unwrap_or_else(|| vec![clue.label()]);
        let rows: Vec<String> =
            numbers.chunks(numbers.len().div_ceil(2).max(2)).map(|row| row.join(" ")).collect();
        for (at, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_empty()) {
            let down = (at as f64 - (rows.len() - 1) as f64 / 2.0) * (CORNER_FONT - 1.0);
            self.label_in(
                middle + point(0.0, down),
                row,
                fitted(row, CORNER_FONT, 1.5 * CORNER_RADIUS),
                paint,
            );
        }
    }

    /// A black or a white disc. Gives the paint that can be read on it.
    fn dot(&mut self, clue: &Clue, middle: Point, radius: f64) -> Paint {
        let (fill, paint) = if clue.kind.style == Style::Black { (INK, ON_BLACK) } else { (PAPER, ON_WHITE) };
        let data = circle(middle, radius);
        self.canvas.write(format_args!(
            "<path class=\"dot\" d=\"{data}\" fill=\"{fill}\" pointer-events=\"none\"/>"
        ));
        self.stroke(&data, 1.4, "");
        paint
    }
}
