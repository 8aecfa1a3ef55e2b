//! The colours of lines. Each has a pattern of its own, by which it is known in black and white.

use super::Overlay;
use super::lines::push_polyline;
use crate::svg::point::Point;
use loshu_lang::Colour;

/// How far a pattern keeps from the middle of a cell, where its number stands.
const CLEARANCE: f64 = 10.0;
const ZIGZAG_STEP: f64 = 4.6;
const ZIGZAG_HEIGHT: f64 = 3.6;

enum Pattern {
    /// A stroke of this thickness, with these lengths of dashes and gaps.
    Dashed(f64, &'static str),
    Dotted,
    Zigzag,
    Rails,
}

/// `None` for grey, which is the ink's own and has no pattern.
fn look_of(colour: Colour) -> Option<(&'static str, Pattern)> {
    Some(match colour {
        Colour::Grey => return None,
        Colour::Green => ("#1d9142", Pattern::Dashed(2.0, "none")),
        Colour::Purple => ("#9445d1", Pattern::Dotted),
        Colour::Blue => ("#2277dd", Pattern::Dashed(2.2, "7 3.5")),
        Colour::Orange => ("#e2720a", Pattern::Dashed(11.0, "1.5 5.1")),
        Colour::Teal => ("#089a9a", Pattern::Rails),
        Colour::Pink => ("#e0449a", Pattern::Zigzag),
        Colour::Red => ("#d92d27", Pattern::Dashed(6.0, "6 5")),
        Colour::Yellow => ("#b59200", Pattern::Dashed(11.0, "1.5 2.5 1.5 17")),
    })
}

/// The points of a line with their sides taken in turn.
fn zigzag(from: Point, to: Point) -> Vec<Point> {
    let steps = ((to - from).length() / ZIGZAG_STEP).round().max(1.0) as u32;
    let side = from.direction_to(to).turned() * ZIGZAG_HEIGHT;
    let corner = |step: u32| {
        let along = from + (to - from) * (f64::from(step) / f64::from(steps));
        if step.is_multiple_of(2) { along + side } else { along - side }
    };
    (0..=steps).map(corner).collect()
}

impl Overlay<'_> {
    /// Lines in a colour, with `more` attributes.
    pub(super) fn tinted(&mut self, data: &str, thickness: f64, more: &str, colour: Colour) {
        match look_of(colour) {
            None => self.stroke(data, thickness, more),
            Some((ink, _)) => self.stroke_in(data, thickness, more, "tint", ink),
        }
    }

    /// Only a point in the middle of a cell needs any.
    fn clearance(&self, point: Point) -> f64 {
        let spot = ((point.y / self.size.y).ceil() as i32, (point.x / self.size.x).ceil() as i32);
        if (point - self.middle(spot)).length() < 1.0 { CLEARANCE } else { 0.0 }
    }

    /// The colour's pattern on each step between two points.
    pub(super) fn pattern<'a>(&mut self, steps: impl Iterator<Item = &'a [Point; 2]>, colour: Colour) {
        let Some((ink, pattern)) = look_of(colour) else { return };
        let mut data = String::new();
        for &[from, to] in steps {
            let way = from.direction_to(to);
            let from = from + way * self.clearance(from);
            let to = to - way * self.clearance(to);
            match pattern {
                Pattern::Zigzag => push_polyline(&mut data, &zigzag(from, to)),
                Pattern::Rails => {
                    for side in [way.turned() * 4.5, way.turned() * -4.5] {
                        push_polyline(&mut data, &[from + side, to + side]);
                    }
                }
                _ => push_polyline(&mut data, &[from, to]),
            }
        }
        let (thickness, more) = match pattern {
            Pattern::Dashed(thickness, dashes) => (thickness, format!("stroke-dasharray=\"{dashes}\"")),
            Pattern::Dotted => (4.4, "stroke-dasharray=\"0 9.3\" stroke-linecap=\"round\"".into()),
            Pattern::Zigzag | Pattern::Rails => (1.6, String::new()),
        };
        self.stroke_in(&data, thickness, &more, "pattern", ink);
    }
}
