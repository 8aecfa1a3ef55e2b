//! The lists that a figure provides.

use super::{Figure, Key, Shape};
use crate::error::{Error, Result};
use loshu_messages::{Message, say};
use loshu_model::CellId;
use std::collections::BTreeMap;

type Lines = Vec<Vec<CellId>>;

impl Shape {
    /// The names of its lists, besides `board`.
    pub(crate) fn lists(self) -> &'static [&'static str] {
        match self {
            Self::Grid { .. } => &[
                "rows",
                "columns",
                "across",
                "down",
                "diagonals",
                "broken_diagonals",
                "slants",
                "boxes",
                "corners",
                "adjacent",
                "touching",
                "knight",
            ],
            Self::Row(_) | Self::Ring(_) => &["adjacent"],
            Self::Pyramid(_) => &["rows", "stacks"],
            Self::Triangle(_) => &["lines", "corners"],
            Self::Hexagon(_) => &["rows", "lines", "adjacent"],
            Self::Star(_) => &["lines"],
            Self::Own(_) => &["lines", "circles", "areas", "adjacent"],
        }
    }

    pub(crate) fn noun(self) -> Message {
        match self {
            Self::Grid { .. } => say::shape_grid(),
            Self::Row(_) => say::shape_row(),
            Self::Ring(_) => say::shape_ring(),
            Self::Pyramid(_) => say::shape_pyramid(),
            Self::Triangle(_) => say::shape_triangle(),
            Self::Hexagon(_) => say::shape_hexagon(),
            Self::Star(_) => say::shape_star(),
            Self::Own(_) => say::shape_own(),
        }
    }

    fn lacks(self, name: &str) -> Error {
        Error::new(say::figure_lacks_list(self.noun(), name))
            .with_hint(say::figure_has_lists(self.lists().join("`, `")))
    }
}

impl Figure {
    /// The lines, pairs or stacks called `name`, in order. The `corners` come as one line.
    pub fn lines(&self, name: &str) -> Result<Lines> {
        if !self.shape.lists().contains(&name) {
            return Err(self.shape.lacks(name));
        }
        let mut lines = match (self.shape, name) {
            (Shape::Own(_), _) => {
                let statement = if name == "adjacent" { "lines" } else { name };
                let hint = say::write_like(format!("{statement} (a b c), (c d e)"));
                let error = Error::new(say::nothing_marked(name)).with_hint(hint);
                return Some(self.own_lines(name)).filter(|lines| !lines.is_empty()).ok_or(error);
            }
            (Shape::Grid { rows, columns: 0 }, "rows") => vec![Vec::new(); rows],
            (Shape::Grid { rows: 0, columns }, "columns") => vec![Vec::new(); columns],
            (Shape::Grid { rows: 0, columns: 0 }, "diagonals") => vec![Vec::new(); 2],
            (_, "rows") => self.rows.clone(),
            (Shape::Grid { rows, columns }, _) => self.grid_lines(name, rows as i32, columns as i32)?,
            (Shape::Ring(n), _) => {
                let pairs = if n > 2 { n } else { n.saturating_sub(1) };
                return Ok((0..pairs)
                    .map(|at| vec![CellId(at as u32), CellId(((at + 1) % n) as u32)])
                    .collect());
            }
            (Shape::Row(_), _) => self.patterns(&[&[[0, 1, 0]]]),
            (Shape::Pyramid(_), _) => self.patterns(&[&[[-1, 1, 0], [-1, 0, 1]]]),
            (Shape::Triangle(n), "corners") => self.grouped(|key| key.contains(&(n as i32 - 1)).then_some(0)),
            (Shape::Triangle(_), _) => {
                (0..3).flat_map(|side| self.grouped(|key| (key[side] == 0).then_some(0))).collect()
            }
            (Shape::Hexagon(_), "lines") => {
                (0..3).flat_map(|axis| self.grouped(|key| Some(key[axis]))).collect()
            }
            (Shape::Hexagon(_), _) => self.patterns(&[&[[0, 1, -1]], &[[1, -1, 0]], &[[1, 0, -1]]]),
            (Shape::Star(n), _) => self.star_lines(n),
        };
        for line in &mut lines {
            line.sort();
        }
        // These go by their places, which a hole must not change.
        if !matches!(name, "columns" | "diagonals") {
            lines.sort();
        }
        Ok(lines)
    }

    fn grid_lines(&self, name: &str, rows: i32, columns: i32) -> Result<Lines> {
        if rows != columns && name.ends_with("diagonals") {
            return Err(Error::new(say::square_grid_needed(name, rows, columns)).with_hint(say::use_slants()));
        }
        let both_ways = |line: &dyn Fn(i32) -> Option<i32>| {
            let mut lines = self.grouped(|[row, column, _]| line(row - column));
            lines.extend(self.grouped(|[row, column, _]| line(row + column - (columns - 1))));
            lines
        };
        Ok(match name {
            "columns" => self.grouped(|key| Some(key[1])),
            "across" => self.stretches((0, 1)),
            "down" => self.stretches((1, 0)),
            "diagonals" => both_ways(&|offset| (offset == 0).then_some(0)),
            "broken_diagonals" => both_ways(&|offset| Some(offset.rem_euclid(rows))),
            "slants" => both_ways(&Some),
            "corners" => self.grouped(|[row, column, _]| {
                ([0, rows - 1].contains(&row) && [0, columns - 1].contains(&column)).then_some(0)
            }),
            "adjacent" => self.patterns(&[&[[0, 1, 0]], &[[1, 0, 0]]]),
            "knight" => self.patterns(&[&[[1, -2, 0]], &[[1, 2, 0]], &[[2, -1, 0]], &[[2, 1, 0]]]),
            _ => self.patterns(&[&[[0, 1, 0]], &[[1, -1, 0]], &[[1, 0, 0]], &[[1, 1, 0]]]),
        })
    }

    /// `boxes(height, width)`.
    pub fn tiles(&self, height: usize, width: usize) -> Result<Lines> {
        let Shape::Grid { rows, columns } = self.shape else { return Err(self.shape.lacks("boxes")) };
        if !rows.is_multiple_of(height) || !columns.is_multiple_of(width) {
            return Err(Error::new(say::boxes_do_not_tile(height, width, rows, columns))
                .with_hint(say::boxes_must_divide()));
        }
        Ok(self
            .grouped(|[row, column, _]| Some(row / height as i32 * columns as i32 + column / width as i32)))
    }

    /// The cells of each of the [`boxes`](Self::boxes) that the rules use, if they use any.
    pub fn cells_of_boxes(&self) -> Option<Lines> {
        let (height, width) = self.boxes?;
        self.tiles(height, width).ok()
    }

    /// A grid's blocks of this size that have no hole, in reading order.
    pub(crate) fn windows(&self, height: usize, width: usize) -> Lines {
        let mut block = Vec::new();
        for row in 0..height as i32 {
            block.extend((0..width as i32).map(|column| [row, column, 0]));
        }
        self.patterns(&[&block[1..]])
    }

    /// A grid's longest stretches of two or more cells that go by this step.
    fn stretches(&self, (down, right): (i32, i32)) -> Lines {
        let spots_before =
            self.board().map(|cell| self.spot_of(cell)).map(|(row, column)| (row - down, column - right));
        let starts = spots_before.filter(|&spot| self.cell_at(spot).is_none());
        starts.map(|spot| self.ray(spot, (down, right))).filter(|line| line.len() > 1).collect()
    }

    /// Each line of a star, from point to point.
    fn star_lines(&self, points: usize) -> Lines {
        let cell = |step: usize| self.cells[&[(step % (2 * points)) as i32, 0, 0]];
        (0..points).map(|point| [0, 1, 3, 4].map(|step| cell(2 * point + step)).to_vec()).collect()
    }

    pub(super) fn segments(&self) -> Vec<(CellId, CellId)> {
        let lines = match self.shape {
            Shape::Ring(_) => self.lines("adjacent").unwrap_or_default(),
            Shape::Triangle(_) => self.lines("lines").unwrap_or_default(),
            Shape::Star(points) => self.star_lines(points),
            _ => Vec::new(),
        };
        lines.iter().flat_map(|line| line.windows(2)).map(|pair| (pair[0], pair[1])).collect()
    }

    /// The cells to which `line` gives the same number, for each number.
    fn grouped(&self, line: impl Fn(Key) -> Option<i32>) -> Lines {
        let mut lines = BTreeMap::<i32, Vec<CellId>>::new();
        for (cell, &key) in self.board().zip(&self.keys) {
            if let Some(number) = line(key) {
                lines.entry(number).or_default().push(cell);
            }
        }
        lines.into_values().collect()
    }

    /// Each cell with those at a pattern's offsets from it, wherever they all exist.
    fn patterns(&self, patterns: &[&[Key]]) -> Lines {
        let placed = |key: Key, pattern: &[Key]| -> Option<Vec<CellId>> {
            let offsets = [[0; 3]].iter().chain(pattern);
            offsets
                .map(|offset| self.cells.get(&[0, 1, 2].map(|axis| key[axis] + offset[axis])).copied())
                .collect()
        };
        self.keys
            .iter()
            .flat_map(|&key| patterns.iter().filter_map(move |pattern| placed(key, pattern)))
            .collect()
    }
}
