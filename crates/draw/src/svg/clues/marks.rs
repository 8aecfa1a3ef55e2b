//! Signs and dots between cells, and labels outside them.

use super::{CORNER_FONT, Overlay, circle, fitted};
use crate::clues::{Spot, is_hole};
use crate::svg::canvas::{At, FAINT, INK, PAPER, PLAIN, segment, text_width};
use crate::svg::point::{Point, point};
use loshu_lang::{Clue, Style};

const OUTSIDE_FONT: f64 = 19.0;
/// Of a label in a hole, or between two cells.
const SMALL_FONT: f64 = 14.0;
const WIDEST_SIGN: f64 = 20.0;
const DOT_RADIUS: f64 = 5.0;
const RING_RADIUS: f64 = 8.0;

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
        _ if clue.kind.label.is_empty() => EdgeMark::Dot,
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
            EdgeMark::Dot => {
                // A dot is known by its colour, so no theme changes that.
                let fill = if clue.kind.style == Style::Black { INK } else { PAPER };
                self.disc(middle, DOT_RADIUS, "dot", fill);
            }
            EdgeMark::RingedLabel => {
                self.disc(middle, RING_RADIUS, "patch", PAPER);
                self.label(middle, &label, fitted(&label, CORNER_FONT, 1.8 * RING_RADIUS));
            }
        }
    }

    fn disc(&mut self, middle: Point, radius: f64, class: &str, fill: &str) {
        let data = circle(middle, radius);
        self.canvas.write(format_args!(
            "<path class=\"{class}\" d=\"{data}\" fill=\"{fill}\" pointer-events=\"none\"/>"
        ));
        self.stroke(&data, 1.4, "");
    }

    /// A shaded square, cut in two for the sums across and down.
    pub(super) fn hole(&mut self, spot: Spot) {
        let from = self.middle(spot) - self.size * 0.5;
        let to = self.middle(spot) + self.size * 0.5;
        let [left, top, right, bottom] = [from.x, from.y, to.x, to.y].map(At);
        self.shade(spot);
        self.canvas.path(&format!("M{from}H{right}V{bottom}H{left}V{top}L{to}"), 1.0, FAINT);
    }

    /// A label at `spot` for the cells that lie along `step`.
    pub(super) fn outside(&mut self, text: &str, spot: Spot, step: Spot) {
        let (down, right) = step;
        let middle = self.middle(spot);
        let way = point(right.into(), down.into());
        if down != 0 && right != 0 {
            let tip = middle + self.towards(step, 3.0);
            let mut data = String::new();
            for back in [way * 11.0, point(6.0 * way.x, 0.0), point(0.0, 6.0 * way.y)] {
                segment(&mut data, tip - back, tip);
            }
            self.canvas.path(&data, 1.4, PLAIN);
            self.label(middle, text, fitted(text, OUTSIDE_FONT - 2.0, self.size.x - 8.0));
        } else if is_hole(self.figure, spot) {
            let corner = if right > 0 { (-1, 1) } else { (1, -1) };
            self.label(middle + self.towards(corner, 14.0), text, fitted(text, SMALL_FONT, 26.0));
        } else {
            self.label(middle + way * 4.0, text, fitted(text, OUTSIDE_FONT, self.size.x - 8.0));
        }
        self.canvas.reach(middle + self.size * 0.5);
    }
}
