//! Where the cells of each built-in shape are.

use super::{Key, Shape};
use std::f64::consts::PI;

/// A cell's exact coordinates and its centre. `y` grows downwards, and the nearest cells are 1 apart.
#[derive(Clone, Copy)]
pub struct Point {
    pub key: Key,
    pub x: f64,
    pub y: f64,
}

/// The distance between the rows of a triangular lattice.
fn rise() -> f64 {
    3f64.sqrt() / 2.0
}

impl Shape {
    /// Its points, in any order.
    pub(super) fn points(self) -> Vec<Point> {
        match self {
            Self::Grid { rows, columns } => grid(rows, columns),
            Self::Row(cells) | Self::Own(cells) => grid(1, cells),
            Self::Ring(cells) => ring(cells),
            Self::Pyramid(side) => pyramid(side as i32),
            Self::Triangle(side) => triangle(side as i32),
            Self::Hexagon(side) => hexagon(side as i32),
            Self::Star(points) => star(points),
        }
    }
}

fn grid(rows: usize, columns: usize) -> Vec<Point> {
    let mut points = Vec::new();
    for row in 0..rows as i32 {
        for column in 0..columns as i32 {
            points.push(Point { key: [row, column, 0], x: column.into(), y: row.into() });
        }
    }
    points
}

/// One of so many `steps` clockwise from the top of a circle.
fn on_circle(step: usize, steps: usize, radius: f64) -> Point {
    let angle = 2.0 * PI * step as f64 / steps as f64;
    Point { key: [step as i32, 0, 0], x: radius * angle.sin(), y: -radius * angle.cos() }
}

fn ring(cells: usize) -> Vec<Point> {
    let radius = 0.5 / (PI / cells.max(2) as f64).sin();
    (0..cells).map(|step| on_circle(step, cells, radius)).collect()
}

/// Points and crossings alternate round the centre.
fn star(points: usize) -> Vec<Point> {
    let half_step = PI / points as f64;
    // These are for an outer radius of 1.
    let inner = (2.0 * half_step).cos() / half_step.cos();
    let point_to_crossing = (1.0 + inner * inner - 2.0 * inner * half_step.cos()).sqrt();
    let between_crossings = 2.0 * inner * half_step.sin();

    let outer = 1.0 / point_to_crossing.min(between_crossings);
    let radius = |step: usize| if step.is_multiple_of(2) { outer } else { outer * inner };
    (0..2 * points).map(|step| on_circle(step, 2 * points, radius(step))).collect()
}

/// Cell `at` of a `row` in a triangle, both from 0.
fn stacked(side: i32, row: i32, at: i32) -> Point {
    let key = [side - 1 - row, row - at, at];
    Point { key, x: f64::from(at) - f64::from(row) / 2.0, y: f64::from(row) * rise() }
}

fn pyramid(side: i32) -> Vec<Point> {
    (0..side).flat_map(|row| (0..=row).map(move |at| stacked(side, row, at))).collect()
}

fn triangle(side: i32) -> Vec<Point> {
    let last = side - 1;
    let mut points = vec![stacked(side, 0, 0)];
    for row in 1..last {
        points.extend([stacked(side, row, 0), stacked(side, row, row)]);
    }
    points.extend((0..=last).map(|at| stacked(side, last, at)));
    points
}

fn hexagon(side: i32) -> Vec<Point> {
    let reach = side - 1;
    let mut points = Vec::new();
    for row in -reach..=reach {
        for second in -reach..=reach {
            let third = -row - second;
            if third.abs() <= reach {
                let x = f64::from(second - third) / 2.0;
                points.push(Point { key: [row, second, third], x, y: f64::from(row) * rise() });
            }
        }
    }
    points
}
