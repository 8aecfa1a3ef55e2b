//! Labels beside the grid, and in its holes.

use super::{Overlay, fitted};
use crate::clues::{Spot, is_hole, stacked_label};
use crate::svg::canvas::{At, FAINT, PLAIN, segment, text_width};
use crate::svg::point::{Point, point};
use loshu_lang::Clue;

const OUTSIDE_FONT: f64 = 19.0;
const HOLE_FONT: f64 = 14.0;
/// Between the numbers of a list, and between them and the grid.
const LIST_GAP: f64 = 8.0;
/// The least room for one of those numbers, so that they stand in rows and columns.
const LIST_SLOT: f64 = 22.0;

impl Overlay<'_> {
    /// A shaded square, cut in two for the sums across and down.
    pub(super) fn hole(&mut self, spot: Spot) {
        let from = self.middle(spot) - self.size * 0.5;
        let to = self.middle(spot) + self.size * 0.5;
        let [left, top, right, bottom] = [from.x, from.y, to.x, to.y].map(At);
        self.shade(spot);
        self.canvas.path(&format!("M{from}H{right}V{bottom}H{left}V{top}L{to}"), 1.0, FAINT);
    }

    /// A label at `spot` for the cells that lie along `step`. Gives the top left corner of the room that it takes.
    pub(super) fn outside(&mut self, clue: &Clue, spot: Spot, step: Spot) -> Point {
        let (down, right) = step;
        let text = &clue.label();
        let middle = self.middle(spot);
        let way = point(right.into(), down.into());
        if let Some(numbers) = stacked_label(self.figure, clue, spot, step) {
            return self.stack(&numbers, middle + self.towards(step, 0.0), way);
        }
        if down != 0 && right != 0 {
            let tip = middle + self.towards(step, 3.0);
            let mut data = String::new();
            for back in [way * 11.0, point(6.0 * way.x, 0.0), point(0.0, 6.0 * way.y)] {
                segment(&mut data, tip - back, tip);
            }
            self.canvas.path(&data, 1.4, PLAIN);
            self.label(
                middle,
                text,
                fitted(text, (OUTSIDE_FONT - 2.0).max(self.least_label), self.size.x - 8.0),
            );
        } else if is_hole(self.figure, spot) {
            let corner = if right > 0 { (-1, 1) } else { (1, -1) };
            let font = fitted(text, HOLE_FONT.max(self.least_label), 26.0);
            self.label(middle + self.towards(corner, 14.0), text, font);
        } else {
            self.label(middle + way * 4.0, text, fitted(text, OUTSIDE_FONT, self.size.x - 8.0));
        }
        self.canvas.reach(middle + self.size * 0.5);
        middle - self.size * 0.5
    }

    /// Numbers that lead `inwards` up to a point on the border.
    fn stack(&mut self, numbers: &[String], border: Point, inwards: Point) -> Point {
        let mut end = border - inwards * LIST_GAP;
        for number in numbers.iter().rev() {
            let font = fitted(number, OUTSIDE_FONT, self.size.x - LIST_GAP);
            let room =
                if inwards.x == 0.0 { LIST_SLOT } else { text_width(number, font).max(LIST_SLOT) + LIST_GAP };
            self.label(end - inwards * (room / 2.0), number, font);
            end = end - inwards * room;
        }
        self.canvas.reach(end);
        end
    }
}
