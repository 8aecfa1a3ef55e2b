//! A figure of one's own: round cells, on the lines and circles and inside the rings that mark them.

use super::canvas::{Canvas, PLAIN};
use super::cell::{Measure, Outline};
use super::point::{Point, point};
use super::{Scene, enclosure};
use crate::numbers::push_display;
use loshu_lang::{Curve, CurveKind, Figure};

/// How far apart the nearest cells are, in widths of a cell.
const SPACING: f64 = 1.45;
const SPACING_WITH_AREAS: f64 = 1.75;

pub(super) fn draw(scene: &Scene, figure: &Figure, Measure { width, font }: Measure) -> Canvas {
    let areas: Vec<&Curve> = figure.curves_of(CurveKind::Area).collect();
    let step = width * if areas.is_empty() { SPACING } else { SPACING_WITH_AREAS };
    let middles: Vec<Point> = figure.places.iter().map(|place| point(place.x, place.y) * step).collect();

    let mut pen = Pen::default();
    let corner = point(width, width) * 0.5;
    for &middle in &middles {
        pen.reach(middle - corner);
        pen.reach(middle + corner);
    }
    for (a, b) in figure.curves_of(CurveKind::Line).flat_map(Curve::steps) {
        pen.link(middles[a.index()], middles[b.index()], &middles, width);
    }
    for circle in figure.curves_of(CurveKind::Circle) {
        pen.closed_curve(&circle.cells.iter().map(|cell| middles[cell.index()]).collect::<Vec<_>>());
    }
    enclosure::draw(&mut pen, &areas, &middles, width);

    // The curves may bulge beyond the top left cell, so everything is moved clear of the corner.
    let mut curves = Canvas::default();
    curves.path(&pen.data, 1.75, PLAIN);
    let mut canvas = Canvas::default();
    canvas.place(&curves, pen.low * -1.0);
    for (index, &middle) in middles.iter().enumerate() {
        scene.figure_tile(index, Outline::Circle { across: width }, font).draw(&mut canvas, middle - pen.low);
    }
    canvas.reach(pen.high - pen.low);
    canvas
}

/// Path data, with the corners of a box round it.
#[derive(Default)]
pub(super) struct Pen {
    data: String,
    low: Point,
    high: Point,
}

impl Pen {
    fn reach(&mut self, point: Point) {
        self.low = self.low.min(point);
        self.high = self.high.max(point);
    }

    pub fn segment(&mut self, from: Point, to: Point) {
        push_display(&mut self.data, format_args!("M{from} L{to} "));
        self.reach(from);
        self.reach(to);
    }

    fn bezier(&mut self, [a, b, c, d]: [Point; 4]) {
        push_display(&mut self.data, format_args!("M{a} C{b} {c} {d} "));
        for t in (0..=16).map(|step| f64::from(step) / 16.0) {
            let s = 1.0 - t;
            self.reach(a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t));
        }
    }

    pub fn circle(&mut self, centre: Point, radius: f64) {
        let spokes = [point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0), point(0.0, -1.0)];
        self.closed_curve(&spokes.map(|spoke| centre + spoke * radius));
    }

    /// At each point it has the direction of the circle through that point and its neighbours, so points that lie
    /// on a circle give that circle.
    fn closed_curve(&mut self, points: &[Point]) {
        if let [a, b] = *points {
            self.circle((a + b) * 0.5, (a - b).length() / 2.0);
            return;
        }
        let nth = |at: usize| points[at % points.len()];
        let direction = |at: usize| {
            let before = nth(at) - nth(at + points.len() - 1);
            let after = nth(at + 1) - nth(at);
            // Where the curve doubles back, it goes round.
            let is_hairpin = before.dot(after) < 0.0 && before.turned().dot(after).abs() < 1e-6;
            let tangent = if is_hairpin {
                before.turned()
            } else {
                before * after.dot(after) + after * before.dot(before)
            };
            tangent * (1.0 / tangent.length())
        };
        for at in 0..points.len() {
            let from = nth(at);
            let to = nth(at + 1);
            let chord = to - from;
            let handle =
                |way: Point| way * (chord.length() / 1.5 / (1.0 + way.dot(chord) / chord.length()).max(0.7));
            self.bezier([from, from + handle(direction(at)), to - handle(direction(at + 1)), to]);
        }
    }

    /// It bows round any other cell that is in its way, which would seem to be on the line.
    fn link(&mut self, from: Point, to: Point, cells: &[Point], width: f64) {
        let is_in_way =
            |cell: &&Point| ![from, to].contains(cell) && cell.distance_to_segment(from, to) < 0.55 * width;
        let Some(&obstacle) = cells.iter().find(is_in_way) else {
            self.segment(from, to);
            return;
        };
        let along = to - from;
        let away = along.turned() * (1.15 * width / along.length());
        let away = if away.dot(obstacle - from) > 1e-6 { away * -1.0 } else { away };
        self.bezier([from, from + along * 0.2 + away, to - along * 0.2 + away, to]);
    }
}
