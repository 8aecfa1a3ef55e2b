//! Figures: where their cells are, the lists that they provide, and their motions.

mod automorphisms;
mod lists;
mod motions;
mod naming;
mod own;
mod points;

pub use naming::Region;
pub use own::{Curve, CurveKind};

use loshu_messages::{Message, say};
use loshu_model::CellId;
use points::Point;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Grid {
        rows: usize,
        columns: usize,
    },
    Row(usize),
    Ring(usize),
    Pyramid(usize),
    Triangle(usize),
    Hexagon(usize),
    Star(usize),
    /// Drawn under `figure:`, with this many cells.
    Own(usize),
}

/// Where a cell is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// From 1.
    pub row: usize,
    /// From 1. In a grid holes count; elsewhere it is the cell's place in its row.
    pub column: usize,
    /// The centre. `y` grows downwards, the least of each is 0, and the nearest cells are 1 apart.
    pub x: f64,
    pub y: f64,
}

/// Exact coordinates. A grid or a row has (row, column, 0); a ring or a star, the steps clockwise from
/// the top; a pyramid or a triangle, the distances from its sides; a hexagon, cube coordinates.
type Key = [i32; 3];

/// A figure. Its cells are the first of the model's.
#[derive(Clone, Debug)]
pub struct Figure {
    pub shape: Shape,
    pub places: Vec<Place>,
    /// The rows as they are drawn. A ring is one row.
    pub rows: Vec<Vec<CellId>>,
    /// A grid's holes, by row and column.
    pub holes: Vec<(usize, usize)>,
    /// The segments that a picture draws between cells.
    pub strokes: Vec<(CellId, CellId)>,
    /// The height and width in `boxes(h, w)`, if the rules use it.
    pub boxes: Option<(usize, usize)>,
    /// The lines, circles and areas of a figure of one's own.
    pub curves: Vec<Curve>,
    keys: Vec<Key>,
    cells: FxHashMap<Key, CellId>,
}

impl Shape {
    /// The sentence that tells a reader the order of its cells.
    pub fn numbering(self) -> Message {
        match self {
            Self::Grid { rows: 1, .. } | Self::Row(_) => say::cells_from_left(),
            Self::Ring(_) => say::cells_clockwise(),
            _ => say::cells_in_reading_order(),
        }
    }

    /// How many cells it has, holes included.
    pub(crate) fn size(self) -> usize {
        match self {
            Self::Grid { rows, columns } => rows.saturating_mul(columns),
            Self::Row(n) | Self::Ring(n) | Self::Own(n) => n,
            Self::Pyramid(n) => n.saturating_mul(n + 1) / 2,
            Self::Triangle(n) => 3 * (n - 1),
            Self::Hexagon(n) => n.saturating_mul(3 * (n - 1)).saturating_add(1),
            Self::Star(n) => 2 * n,
        }
    }
}

impl Figure {
    /// `holes` are in reading order.
    pub(crate) fn new(shape: Shape, holes: Vec<(usize, usize)>) -> Self {
        let mut points = shape.points();
        let left = points.iter().map(|point| point.x).fold(f64::INFINITY, f64::min);
        let top = points.iter().map(|point| point.y).fold(f64::INFINITY, f64::min);
        let mut figure = Self::without_cells(shape);
        for (row, level) in (1..).zip(in_rows(shape, &mut points)) {
            let mut cells = Vec::new();
            for (column, point) in (1..).zip(level.iter()) {
                if holes.binary_search(&(row, column)).is_err() {
                    let place = Place { row, column, x: point.x - left, y: point.y - top };
                    cells.push(figure.add_cell(point.key, place));
                }
            }
            if !cells.is_empty() {
                figure.rows.push(cells);
            }
        }
        figure.holes = holes;
        figure.strokes = figure.segments();
        figure
    }

    fn without_cells(shape: Shape) -> Self {
        Self {
            shape,
            places: Vec::new(),
            rows: Vec::new(),
            holes: Vec::new(),
            strokes: Vec::new(),
            boxes: None,
            curves: Vec::new(),
            keys: Vec::new(),
            cells: FxHashMap::default(),
        }
    }

    fn add_cell(&mut self, key: Key, place: Place) -> CellId {
        let cell = CellId(self.places.len() as u32);
        self.places.push(place);
        self.keys.push(key);
        self.cells.insert(key, cell);
        cell
    }

    pub(crate) fn board(&self) -> impl Iterator<Item = CellId> + use<> {
        (0..self.places.len() as u32).map(CellId)
    }

    /// Whether `board[row, column]` has a meaning.
    pub fn has_rows(&self) -> bool {
        matches!(self.shape, Shape::Grid { .. } | Shape::Pyramid(_) | Shape::Hexagon(_))
    }

    /// The rows as they are written, with `None` for each hole.
    pub fn table(&self) -> Vec<Vec<Option<CellId>>> {
        let Shape::Grid { rows, columns } = self.shape else {
            return self.rows.iter().map(|row| row.iter().copied().map(Some).collect()).collect();
        };
        let row =
            |row| (0..columns as i32).map(|column| self.cells.get(&[row, column, 0]).copied()).collect();
        (0..rows as i32).map(row).collect()
    }

    /// What the language calls a cell.
    pub(crate) fn name(&self, cell: CellId) -> String {
        let Place { row, column, .. } = self.places[cell.index()];
        if self.has_rows() { format!("board[{row}, {column}]") } else { format!("board[{}]", cell.0 + 1) }
    }
}

/// The points row by row, from the top and from the left. A ring is one row, which is in order already.
fn in_rows(shape: Shape, points: &mut [Point]) -> Vec<&mut [Point]> {
    if let Shape::Ring(_) = shape {
        return vec![points];
    }
    points.sort_by(|a, b| a.y.total_cmp(&b.y));
    let mut rows: Vec<_> = points.chunk_by_mut(|a, b| (a.y - b.y).abs() < 1e-7).collect();
    for row in &mut rows {
        row.sort_by(|a, b| a.x.total_cmp(&b.x));
    }
    rows
}
