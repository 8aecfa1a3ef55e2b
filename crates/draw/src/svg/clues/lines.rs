//! Thermometers, arrows and other lines.

use super::{Overlay, circle};
use crate::clues::{Place, Placement, has_head, step_between};
use crate::numbers::push_display;
use crate::svg::canvas::segment;
use crate::svg::point::{Point, point};
use loshu_lang::{Clue, ClueKind, ClueShape, Colour, Style};
use loshu_model::CellId;
use std::collections::HashMap;

const ROUND: &str = "stroke-linecap=\"round\" stroke-linejoin=\"round\"";
/// How far a line stops from the middle of its last cell, if another line is there too.
const END_GAP: f64 = 14.0;
/// Of the link between two cells that are apart, which must show on both sides of the grid's own lines.
const LINK_THICKNESS: f64 = 7.0;

/// The thickness of a kind's stroke, and its other attributes.
fn stroke_of(kind: &ClueKind) -> (f64, &'static str) {
    match kind.style {
        Style::Arrow => (2.2, "opacity=\".5\""),
        Style::Dashes => (7.0, "opacity=\".28\" stroke-dasharray=\"0 11\""),
        Style::Bulb => (13.0, "opacity=\".2\""),
        _ if kind.colour != Colour::Grey => (11.0, "opacity=\".28\""),
        Style::Circles | Style::Diamonds => (4.0, "opacity=\".35\""),
        _ => (8.0, "opacity=\".22\""),
    }
}

/// A closed outline with its corners at so many times `size` from a point.
fn polygon(middle: Point, size: f64, corners: [(f64, f64); 4]) -> String {
    let mut data = String::new();
    let points = [0, 1, 2, 3, 0].map(|at| middle + Point::from(corners[at]) * size);
    push_polyline(&mut data, &points);
    data
}

pub(super) fn push_polyline(data: &mut String, points: &[Point]) {
    for (at, point) in points.iter().enumerate() {
        push_display(data, format_args!("{}{point}", if at == 0 { 'M' } else { 'L' }));
    }
}

impl Overlay<'_> {
    pub(super) fn lines(&mut self, clues: &Placement) {
        let mut visits: HashMap<CellId, usize> = HashMap::new();
        for line in clues.drawn_as(ClueShape::Line) {
            // A loop's first cell is its last too, and it meets nothing there.
            let cells = &line.clue.cells;
            let once_each = if cells.first() == cells.last() { &cells[1..] } else { cells };
            for &cell in once_each {
                *visits.entry(cell).or_default() += 1;
            }
        }
        for drawn in &clues.drawn {
            if let Place::Line { needs_start } = drawn.place {
                self.line(drawn.clue, needs_start, |cell| visits.get(&cell) > Some(&1));
            }
        }
    }

    fn line(&mut self, clue: &Clue, needs_start: bool, is_shared: impl Fn(CellId) -> bool) {
        let ClueKind { style, colour, .. } = *clue.kind;
        let (thickness, look) = stroke_of(&clue.kind);
        let mut course = self.course(&clue.cells);
        let start = course.stretches[0][0];
        let radius = 0.39 * self.size.y;
        let mut data = String::new();

        let first = clue.cells[0];
        let last = clue.cells[clue.cells.len() - 1];
        let has_ends = matches!(style, Style::Circles | Style::Diamonds);
        if has_ends {
            self.ends(&clue.kind, [first, last]);
            course.shorten_start(radius + thickness / 2.0);
            course.shorten_end(radius + thickness / 2.0);
        } else if first != last {
            // Two lines that met end to end would look like one.
            if !has_head(clue) && is_shared(first) {
                course.shorten_start(END_GAP);
            }
            if style != Style::Arrow && is_shared(last) {
                course.shorten_end(END_GAP);
            }
        }
        match style {
            Style::Arrow => {
                data += &circle(start, radius);
                course.shorten_start(radius);
                self.push_arrowhead(&mut data, &mut course);
            }
            // Rings of the line's own thickness fill the bulb, and one path is one shade throughout.
            Style::Bulb => data.extend([radius - thickness / 2.0, radius / 4.0].map(|it| circle(start, it))),
            _ if needs_start => {
                let middle = if has_ends { start } else { course.stretches[0][0] };
                let square =
                    polygon(middle, 0.31 * self.size.y, [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]);
                self.stroke(&square, 2.2, &format!("{ROUND} opacity=\".5\""));
            }
            _ => {}
        }

        for stretch in &course.stretches {
            match stretch[..] {
                [only] if style != Style::Arrow && !has_ends => data += &circle(only, thickness / 2.0),
                _ => push_polyline(&mut data, stretch),
            }
        }
        self.tinted(&data, thickness, &format!("{ROUND} {look}"), colour);
        for link in &course.links {
            let mut data = String::new();
            push_polyline(&mut data, link);
            let look = if style == Style::Dashes { look } else { "opacity=\".22\"" };
            self.tinted(&data, LINK_THICKNESS, &format!("{ROUND} {look}"), colour);
        }
        let pieces = course.stretches.iter().chain(&course.links);
        self.pattern(pieces.flat_map(|points| points.array_windows()), colour);
    }

    /// A circle or a diamond round the number in each of two cells.
    fn ends(&mut self, kind: &ClueKind, cells: [CellId; 2]) {
        let mut data = String::new();
        for middle in cells.map(|cell| self.middle_of(cell)) {
            data += &match kind.style {
                Style::Circles => circle(middle, 0.39 * self.size.y),
                _ => polygon(middle, 0.45 * self.size.y, [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]),
            };
        }
        self.tinted(&data, 2.6, &format!("{ROUND} opacity=\".6\""), kind.colour);
    }

    fn course(&self, cells: &[CellId]) -> Course {
        let mut course = Course { stretches: vec![vec![self.middle_of(cells[0])]], links: Vec::new() };
        for &[from, to] in cells.array_windows() {
            let (down, right) = step_between(self.figure, from, to);
            if down.abs() > 1 || right.abs() > 1 {
                course.links.push(self.link(from, to));
                course.stretches.push(Vec::new());
            }
            let last = course.stretches.len() - 1;
            course.stretches[last].push(self.middle_of(to));
        }
        course
    }

    /// The way between cells that are apart: out by a corner, and along the grid's own lines. So it enters no other cell.
    fn link(&self, from: CellId, to: CellId) -> Vec<Point> {
        // Where both are in one row or column, it keeps above them or to their left, except at the border.
        let (row, column) = self.figure.spot_of(from);
        let side = |step: i32, place: i32| if step > 0 || (step == 0 && place == 1) { 1 } else { -1 };
        let facing = |(down, right): (i32, i32)| (side(down, row), side(right, column));
        let exit = self.middle_of(from) + self.towards(facing(step_between(self.figure, from, to)), 0.0);
        let entry = self.middle_of(to) + self.towards(facing(step_between(self.figure, to, from)), 0.0);
        vec![self.middle_of(from), exit, point(entry.x, exit.y), entry, self.middle_of(to)]
    }

    fn push_arrowhead(&self, data: &mut String, course: &mut Course) {
        let Some([.., before, end]) = course.last_piece().map(|points| &points[..]) else { return };
        let way = before.direction_to(*end);
        let tip = *end + way * (0.3 * self.size.y);
        segment(data, *end, tip);
        for side in [-0.7, 0.7] {
            segment(data, tip - way * 8.0 + way.turned() * (8.0 * side), tip);
        }
    }
}

/// A line's points: stretches through cells that touch, with a link from each to the next.
struct Course {
    stretches: Vec<Vec<Point>>,
    links: Vec<Vec<Point>>,
}

impl Course {
    /// The stretch or link that leaves the first cell.
    fn first_piece(&mut self) -> Option<&mut Vec<Point>> {
        self.stretches.first_mut().filter(|points| points.len() > 1).or(self.links.first_mut())
    }

    /// The stretch or link that reaches the last cell.
    fn last_piece(&mut self) -> Option<&mut Vec<Point>> {
        self.stretches.last_mut().filter(|points| points.len() > 1).or(self.links.last_mut())
    }

    fn shorten_start(&mut self, length: f64) {
        if let Some([start, next, ..]) = self.first_piece().map(|points| &mut points[..]) {
            *start = *start + start.direction_to(*next) * length;
        }
    }

    fn shorten_end(&mut self, length: f64) {
        if let Some([.., before, end]) = self.last_piece().map(|points| &mut points[..]) {
            *end = *end + end.direction_to(*before) * length;
        }
    }
}
