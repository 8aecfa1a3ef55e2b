//! What people call the parts of a figure: its rows, lines and boxes, and the curves of one's own.

use super::{Curve, CurveKind, Figure, Place, Shape};
use loshu_messages::{Message, say};
use loshu_model::CellId;

/// Two curves are told apart by a measure that differs by more than this.
const CLEAR: f64 = 0.4;

/// A set of cells that has a name in its figure. Numbers start at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Board,
    Row(usize),
    Column(usize),
    Diagonal,
    Antidiagonal,
    Box(usize),
    Line(usize),
    Corners,
    /// An index into [`Figure::curves`].
    Curve(usize),
}

/// A way in which curves can differ.
#[derive(Clone, Copy)]
enum Axis {
    Across,
    Down,
    Outwards,
}

impl Axis {
    fn least(self, noun: Message) -> Message {
        match self {
            Self::Across => say::left_one(noun),
            Self::Down => say::top_one(noun),
            Self::Outwards => say::inner_one(noun),
        }
    }

    fn greatest(self, noun: Message) -> Message {
        match self {
            Self::Across => say::right_one(noun),
            Self::Down => say::bottom_one(noun),
            Self::Outwards => say::outer_one(noun),
        }
    }
}

/// How far each other curve of its kind lies from one curve, along each [`Axis`].
struct Offsets(Vec<[f64; 3]>);

impl Offsets {
    fn along(&self, axis: Axis) -> impl Iterator<Item = f64> {
        self.0.iter().map(move |offset| offset[axis as usize])
    }

    fn spread(&self, axis: Axis) -> f64 {
        self.along(axis).map(f64::abs).fold(0.0, f64::max)
    }

    /// How many are clearly before it.
    fn before(&self, axis: Axis) -> usize {
        self.along(axis).filter(|offset| *offset < -CLEAR).count()
    }

    fn after(&self, axis: Axis) -> usize {
        self.along(axis).filter(|offset| *offset > CLEAR).count()
    }
}

impl Figure {
    /// The name of exactly these cells, in any order.
    pub fn region(&self, cells: &[CellId]) -> Option<Region> {
        let mut cells = cells.to_vec();
        cells.sort();
        cells.dedup();
        let first = self.places.get(cells.first()?.index())?;
        let is_board = self.board().eq(cells.iter().copied());
        if let Shape::Own(_) = self.shape {
            let has_them = |curve: &Curve| {
                curve.cells.len() == cells.len() && curve.cells.iter().all(|cell| cells.contains(cell))
            };
            return self
                .curves
                .iter()
                .position(has_them)
                .map(Region::Curve)
                .or(is_board.then_some(Region::Board));
        }
        let number_among = |lines: Vec<Vec<CellId>>| Some(lines.iter().position(|line| *line == cells)? + 1);
        let number_in = |list| number_among(self.lines(list).ok()?);
        if number_in("rows").is_some() {
            Some(Region::Row(first.row))
        } else if number_in("columns").is_some() {
            Some(Region::Column(first.column))
        } else if number_in("diagonals").is_some() {
            Some(if first.row == first.column { Region::Diagonal } else { Region::Antidiagonal })
        } else if let Some(line) = number_in("lines") {
            Some(Region::Line(line))
        } else if let Some(number) = self.cells_of_boxes().and_then(number_among) {
            Some(Region::Box(number))
        } else if is_board {
            Some(Region::Board)
        } else {
            number_in("corners").map(|_| Region::Corners)
        }
    }

    /// A curve's middle, and how far its cells are from there.
    fn measure(&self, curve: &Curve) -> [f64; 3] {
        let mean = |of: &dyn Fn(&Place) -> f64| {
            curve.cells.iter().map(|cell| of(&self.places[cell.index()])).sum::<f64>()
                / curve.cells.len() as f64
        };
        let x = mean(&|place| place.x);
        let y = mean(&|place| place.y);
        [x, y, mean(&|place| f64::hypot(place.x - x, place.y - y))]
    }

    fn offsets_from(&self, index: usize) -> Offsets {
        let own = self.measure(&self.curves[index]);
        let mut offsets = Vec::new();
        for (at, curve) in self.curves.iter().enumerate() {
            if at != index && curve.kind == self.curves[index].kind {
                let other = self.measure(curve);
                offsets.push([0, 1, 2].map(|axis| other[axis] - own[axis]));
            }
        }
        Offsets(offsets)
    }

    /// What a person calls one of the `curves`, such as "the left circle", if its place tells it from the rest.
    pub fn curve_name(&self, index: usize) -> Option<Message> {
        let kind = self.curves[index].kind;
        let offsets = self.offsets_from(index);
        let others = offsets.0.len();
        if others == 0 {
            return Some(say::only_one(kind.noun()));
        }
        let across = offsets.spread(Axis::Across);
        let down = offsets.spread(Axis::Down);
        let axes: &[Axis] = if across.max(down) <= CLEAR && kind != CurveKind::Line {
            &[Axis::Outwards]
        } else if across >= down {
            &[Axis::Across, Axis::Down]
        } else {
            &[Axis::Down, Axis::Across]
        };
        for &axis in axes {
            if offsets.after(axis) == others {
                return Some(axis.least(kind.noun()));
            }
            if offsets.before(axis) == others {
                return Some(axis.greatest(kind.noun()));
            }
        }
        let main = axes[0];
        let is_between = 2 * offsets.before(main) == others && 2 * offsets.after(main) == others;
        let is_in_file = axes[1..].iter().all(|&axis| 2.0 * offsets.spread(axis) < offsets.spread(main));
        (is_between && is_in_file).then(|| say::middle_one(kind.noun()))
    }
}
