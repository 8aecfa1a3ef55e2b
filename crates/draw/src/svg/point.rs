//! Points and vectors in a picture.

use super::canvas::At;
use std::fmt;
use std::ops::{Add, Mul, Sub};

/// `y` grows downwards. `Display` writes it as path data does.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, scale: f64) -> Self {
        point(self.x * scale, self.y * scale)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", At(self.x), At(self.y))
    }
}

impl Point {
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// A quarter turn.
    pub fn turned(self) -> Self {
        point(-self.y, self.x)
    }

    /// The lesser of each coordinate.
    pub fn min(self, other: Self) -> Self {
        point(self.x.min(other.x), self.y.min(other.y))
    }

    /// The greater of each coordinate.
    pub fn max(self, other: Self) -> Self {
        point(self.x.max(other.x), self.y.max(other.y))
    }

    /// The vector of length 1 from here towards another point.
    pub fn direction_to(self, other: Self) -> Self {
        (other - self) * (1.0 / (other - self).length().max(1e-9))
    }

    pub fn distance_to_segment(self, from: Self, to: Self) -> f64 {
        let along = to - from;
        let share = ((self - from).dot(along) / along.dot(along).max(1e-9)).clamp(0.0, 1.0);
        (from + along * share - self).length()
    }
}
