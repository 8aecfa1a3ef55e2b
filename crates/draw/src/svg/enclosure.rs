//! Rings that enclose some cells and no others. They are circles of one size where they can be, as in a Venn diagram.

use super::curves::Pen;
use super::point::{Point, point};
use loshu_lang::Curve;

/// How far a ring keeps from the middle of any cell, in widths of a cell.
const CLEARANCE: f64 = 0.64;
/// The places tried for a circle's centre, to each side of the middle of its cells.
const TRIED_CENTRES: i32 = 24;
/// The squares along the longer side of a traced ring.
const MOST_SQUARES: f64 = 160.0;

/// The middles of the cells that a ring must enclose, and of the others.
struct Area {
    inside: Vec<Point>,
    outside: Vec<Point>,
}

/// A centre, with the least and the greatest radius that serve from there.
#[derive(Clone, Copy)]
struct Fit {
    centre: Point,
    least: f64,
    greatest: f64,
}

/// A point, and how far it lies outside a ring; less than 0 within it.
#[derive(Clone, Copy)]
struct Sample {
    at: Point,
    height: f64,
}

fn snuggest(fits: impl IntoIterator<Item = Fit>) -> Option<Fit> {
    fits.into_iter().min_by(|a, b| a.least.total_cmp(&b.least))
}

pub(super) fn draw(pen: &mut Pen, areas: &[&Curve], middles: &[Point], width: f64) {
    let areas: Vec<Area> = areas.iter().map(|area| Area::new(area, middles)).collect();
    let fits: Vec<Vec<Fit>> = areas.iter().map(|area| area.circles(CLEARANCE * width)).collect();
    let smallest: Vec<Option<Fit>> = fits.iter().map(|fits| snuggest(fits.iter().copied())).collect();
    let shared_radius = smallest.iter().flatten().map(|fit| fit.least).fold(0.0, f64::max);

    let mut centres: Vec<Point> = Vec::new();
    for (at, area) in areas.iter().enumerate() {
        // Of the centres that serve, one level with an earlier ring's looks best, and else the snuggest.
        let serving =
            fits[at].iter().copied().filter(|fit| (fit.least..=fit.greatest).contains(&shared_radius));
        let is_level = |fit: &Fit| centres.iter().any(|other| (other.y - fit.centre.y).abs() < 0.1 * width);
        let best = snuggest(serving.clone().filter(is_level)).or_else(|| snuggest(serving));
        match (best, smallest[at]) {
            (Some(best), Some(smallest)) if shared_radius < 1.7 * smallest.least => {
                centres.push(best.centre);
                pen.circle(best.centre, shared_radius);
            }
            (_, Some(smallest)) => pen.circle(smallest.centre, smallest.least),
            // Margins differ, so that rings round the same cell do not run together.
            _ => area.trace(pen, (CLEARANCE + 0.11 * (at % 3 + 1) as f64) * width, CLEARANCE * width),
        }
    }
}

impl Area {
    fn new(area: &Curve, middles: &[Point]) -> Self {
        let inside: Vec<Point> = area.cells.iter().map(|cell| middles[cell.index()]).collect();
        let outside = middles.iter().copied().filter(|middle| !inside.contains(middle)).collect();
        Self { inside, outside }
    }

    fn circles(&self, clearance: f64) -> Vec<Fit> {
        let sum = self.inside.iter().fold(Point::default(), |sum, &cell| sum + cell);
        let middle = sum * (1.0 / self.inside.len() as f64);
        let farthest = |from: Point| self.inside.iter().map(|&it| (it - from).length()).fold(0.0, f64::max);
        let nearest =
            |from: Point| self.outside.iter().map(|&it| (it - from).length()).fold(f64::INFINITY, f64::min);
        let step = farthest(middle) / f64::from(TRIED_CENTRES);
        let mut fits = Vec::new();
        for x in -TRIED_CENTRES..=TRIED_CENTRES {
            for y in -TRIED_CENTRES..=TRIED_CENTRES {
                let centre = middle + point(x.into(), y.into()) * step;
                let fit = Fit {
                    centre,
                    least: farthest(centre) + clearance,
                    greatest: nearest(centre) - clearance,
                };
                if fit.least <= fit.greatest {
                    fits.push(fit);
                }
            }
        }
        fits
    }

    /// The outline of all that is within `margin` of the hull and not within `clearance` of another cell, by
    /// marching squares.
    fn trace(&self, pen: &mut Pen, margin: f64, clearance: f64) {
        let hull = convex_hull(self.inside.clone());
        let near: Vec<Point> = self
            .outside
            .iter()
            .copied()
            .filter(|&cell| distance_to_hull(&hull, cell) < 3.0 * margin)
            .collect();
        let sample = |at: Point| {
            let intrusions = near.iter().map(|&cell| clearance - (cell - at).length());
            Sample { at, height: intrusions.fold(distance_to_hull(&hull, at) - margin, f64::max) }
        };

        let border = point(margin, margin) * 1.3;
        let start = hull.iter().copied().fold(hull[0], Point::min) - border;
        let size = hull.iter().copied().fold(hull[0], Point::max) + border - start;
        let side = (size.x.max(size.y) / MOST_SQUARES).max(margin / 6.0);
        let [columns, rows] = [size.x, size.y].map(|length| (length / side).ceil() as usize);
        let sample_row = |row: usize| -> Vec<Sample> {
            (0..=columns).map(|column| sample(start + point(column as f64, row as f64) * side)).collect()
        };
        let samples: Vec<Vec<Sample>> = (0..=rows).map(sample_row).collect();
        for [upper, lower] in samples.array_windows() {
            for at in 0..columns {
                cross_square(pen, [upper[at], upper[at + 1], lower[at + 1], lower[at], upper[at]]);
            }
        }
    }
}

/// Draws the ring where it crosses one square, whose corners go round and back to the first.
fn cross_square(pen: &mut Pen, corners: [Sample; 5]) {
    let mut crossings = Vec::new();
    for [from, to] in corners.array_windows() {
        if (from.height < 0.0) != (to.height < 0.0) {
            crossings.push(from.at + (to.at - from.at) * (from.height / (from.height - to.height)));
        }
    }
    for ends in crossings.chunks_exact(2) {
        pen.segment(ends[0], ends[1]);
    }
}

/// Its corners in order, and back to the first, by Andrew's monotone chain.
fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = half_hull(&points);
    points.reverse();
    hull.extend(half_hull(&points));
    hull
}

fn half_hull(points: &[Point]) -> Vec<Point> {
    let mut chain: Vec<Point> = Vec::new();
    for &next in points {
        while matches!(chain[..], [.., a, b] if (b - a).turned().dot(next - a) <= 1e-6) {
            chain.pop();
        }
        chain.push(next);
    }
    chain
}

/// It is 0 inside.
fn distance_to_hull(hull: &[Point], at: Point) -> f64 {
    let sides = || hull.array_windows().filter(|[from, to]| from != to);
    let is_inside =
        sides().count() > 2 && sides().all(|&[from, to]| (to - from).turned().dot(at - from) >= 0.0);
    if is_inside {
        return 0.0;
    }
    hull.array_windows().map(|&[from, to]| at.distance_to_segment(from, to)).fold(f64::INFINITY, f64::min)
}
