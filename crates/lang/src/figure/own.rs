//! A figure of one's own: cells where they were written, and the curves that mark them.

use super::{Figure, Key, Place, Shape};
use crate::reading::sketch::Spot;
use loshu_messages::{Message, say};
use loshu_model::CellId;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum CurveKind {
    /// Through its cells, in order.
    Line,
    /// The same, and back to the first.
    Circle,
    /// Round its cells.
    Area,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Curve {
    pub kind: CurveKind,
    pub cells: Vec<CellId>,
}

impl CurveKind {
    pub const ALL: [Self; 3] = [Self::Line, Self::Circle, Self::Area];

    /// The name of the statement and of the list.
    pub fn list(self) -> &'static str {
        crate::reading::vocabulary::CURVES[self as usize]
    }

    pub(crate) fn fewest_cells(self) -> usize {
        if self == Self::Area { 1 } else { 2 }
    }

    pub fn noun(self) -> Message {
        match self {
            Self::Line => say::curve_line(),
            Self::Circle => say::curve_circle(),
            Self::Area => say::curve_area(),
        }
    }
}

impl Curve {
    /// The cells that follow each other on it.
    pub fn steps(&self) -> impl Iterator<Item = (CellId, CellId)> {
        let steps = match self.kind {
            CurveKind::Area => 0,
            CurveKind::Circle if self.cells.len() > 2 => self.cells.len(),
            _ => self.cells.len() - 1,
        };
        (0..steps).map(|at| (self.cells[at], self.cells[(at + 1) % self.cells.len()]))
    }
}

/// Each spot's line and doubled column, from the first of each.
fn keys_of(spots: &[Spot]) -> Vec<Key> {
    // A mark of two characters stands in line with those of one above or below either half.
    let exact: BTreeSet<usize> =
        spots.iter().map(|spot| spot.twice_column).filter(|twice| twice.is_multiple_of(2)).collect();
    let snapped = |&Spot { twice_column, .. }: &Spot| {
        if twice_column.is_multiple_of(2) {
            return twice_column;
        }
        [twice_column + 1, twice_column - 1]
            .into_iter()
            .find(|near| exact.contains(near))
            .unwrap_or(twice_column)
    };
    let top = spots[0].line;
    let left = spots.iter().map(snapped).min().unwrap_or(0);
    spots.iter().map(|spot| [(spot.line - top) as i32, (snapped(spot) - left) as i32, 0]).collect()
}

/// Across and down. A character is about twice as tall as it is wide.
fn position(&[line, twice_column, _]: &Key) -> [f64; 2] {
    [f64::from(twice_column) / 2.0, 2.0 * f64::from(line)]
}

fn least_distance(keys: &[Key]) -> Option<f64> {
    let distance = |a: &Key, b: &Key| {
        let ([ax, ay], [bx, by]) = (position(a), position(b));
        f64::hypot(ax - bx, ay - by)
    };
    let distances =
        keys.iter().enumerate().flat_map(|(at, a)| keys[..at].iter().map(move |b| distance(a, b)));
    distances.reduce(f64::min)
}

impl Figure {
    /// `spots` are in reading order.
    pub(crate) fn own(spots: &[Spot]) -> Self {
        let keys = keys_of(spots);
        let unit = least_distance(&keys).unwrap_or(1.0).max(0.5);
        let mut figure = Self::without_cells(Shape::Own(spots.len()));
        for (row, level) in (1..).zip(keys.chunk_by(|a, b| a[0] == b[0])) {
            let mut cells = Vec::new();
            for (column, key) in (1..).zip(level) {
                let [x, y] = position(key);
                cells.push(figure.add_cell(*key, Place { row, column, x: x / unit, y: y / unit }));
            }
            figure.rows.push(cells);
        }
        figure
    }

    /// In a figure of one's own, the line on which a cell was written and twice the column of its middle.
    pub fn spot(&self, cell: CellId) -> (usize, usize) {
        let [line, twice, _] = self.keys[cell.index()];
        (line as usize, twice as usize)
    }

    pub fn curves_of(&self, kind: CurveKind) -> impl Iterator<Item = &Curve> {
        self.curves.iter().filter(move |curve| curve.kind == kind)
    }

    pub(super) fn own_lines(&self, name: &str) -> Vec<Vec<CellId>> {
        if let Some(kind) = CurveKind::ALL.into_iter().find(|kind| kind.list() == name) {
            return self.curves_of(kind).map(|curve| curve.cells.clone()).collect();
        }
        let pairs = self.curves.iter().flat_map(Curve::steps).map(|(a, b)| vec![a.min(b), a.max(b)]);
        pairs.collect::<BTreeSet<_>>().into_iter().collect()
    }
}
