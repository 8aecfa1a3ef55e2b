//! The rotations and reflections of a figure.

use super::{Figure, Key, Shape};
use loshu_model::Permutation;

impl Shape {
    /// Where the least turn takes a cell of a figure that is no grid.
    fn turned(self, [a, b, c]: Key) -> Key {
        match self {
            Self::Ring(cells) => [(a + 1) % cells as i32, 0, 0],
            Self::Star(points) => [(a + 2) % (2 * points as i32), 0, 0],
            Self::Hexagon(_) => [-b, -c, -a],
            _ => [b, c, a],
        }
    }

    /// Where the mirror takes one.
    fn mirrored(self, [a, b, c]: Key) -> Key {
        match self {
            Self::Ring(_) | Self::Star(_) => [(-a).rem_euclid(self.size() as i32), 0, 0],
            _ => [a, c, b],
        }
    }
}

impl Figure {
    /// Motions that generate all those named which map the figure onto itself.
    pub(crate) fn motions(&self, rotation: bool, reflection: bool) -> Vec<Permutation> {
        let mut motions = Vec::new();
        match self.shape {
            Shape::Own(_) => {}
            Shape::Grid { .. } | Shape::Row(_) => motions = self.grid_motions(rotation, reflection),
            shape => {
                if rotation {
                    motions.extend(self.permutation(|key| Some(shape.turned(key))));
                }
                if reflection {
                    motions.extend(self.permutation(|key| Some(shape.mirrored(key))));
                }
            }
        }
        motions
    }

    /// A product of motions may fit where its factors do not, so all eight are tried.
    fn grid_motions(&self, rotation: bool, reflection: bool) -> Vec<Permutation> {
        let mut motions = Vec::new();
        let most_turns = if rotation { 3 } else { 0 };
        for turns in 0..=most_turns {
            if turns > 0 {
                motions.extend(self.grid_motion(turns, false));
            }
            if reflection {
                motions.extend(self.grid_motion(turns, true));
            }
        }
        motions
    }

    /// Quarter turns about the centre, after swapping left and right if it `mirrors`.
    fn grid_motion(&self, turns: usize, mirrors: bool) -> Option<Permutation> {
        // The centre may lie between cells, so distances from it are doubled.
        let [middle_row, middle_column] = [0, 1].map(|axis| {
            let along = || self.keys.iter().map(|key| key[axis]);
            along().min().unwrap_or(0) + along().max().unwrap_or(0)
        });
        self.permutation(|[row, column, _]| {
            let mut down = 2 * row - middle_row;
            let mut right = 2 * column - middle_column;
            if mirrors {
                right = -right;
            }
            for _ in 0..turns {
                (down, right) = (right, -down);
            }
            let row = down + middle_row;
            let column = right + middle_column;
            (row % 2 == 0 && column % 2 == 0).then_some([row / 2, column / 2, 0])
        })
    }

    /// `None` unless every cell lands on a cell.
    fn permutation(&self, motion: impl Fn(Key) -> Option<Key>) -> Option<Permutation> {
        self.keys.iter().map(|&key| Some(self.cells.get(&motion(key)?)?.0)).collect()
    }
}
