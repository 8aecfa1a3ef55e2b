//! Where clues can stand in a grid.

use crate::{Figure, Shape};
use loshu_model::CellId;
use std::collections::BTreeSet;

/// A row and a column, from 1; or a step between two such places.
pub type Spot = (i32, i32);

const STRAIGHT: [Spot; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const SLANTED: [Spot; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

impl Figure {
    /// The rows and columns of a figure on which clues can be drawn.
    pub fn grid_size(&self) -> Option<Spot> {
        match self.shape {
            Shape::Grid { rows, columns } => Some((rows as i32, columns as i32)),
            Shape::Row(columns) => Some((1, columns as i32)),
            _ => None,
        }
    }

    pub fn spot_of(&self, cell: CellId) -> Spot {
        let place = self.places[cell.index()];
        (place.row as i32, place.column as i32)
    }

    pub fn cell_at(&self, spot: Spot) -> Option<CellId> {
        let found = self.places.binary_search_by_key(&spot, |place| (place.row as i32, place.column as i32));
        found.ok().map(|at| CellId(at as u32))
    }

    /// Whether a clue on these cells can be drawn.
    pub fn can_draw(&self, cells: &[CellId]) -> bool {
        self.grid_size().is_some() && cells.iter().all(|cell| cell.index() < self.places.len())
    }

    /// The cells after a place, up to the border or a hole.
    pub fn ray(&self, (row, column): Spot, (down, right): Spot) -> Vec<CellId> {
        (1..).map_while(|steps| self.cell_at((row + steps * down, column + steps * right))).collect()
    }

    /// The place before a straight run of cells, if no cell is there, and the step from one to the next.
    pub fn approach(&self, cells: &[CellId], is_slanted: bool) -> Option<(Spot, Spot)> {
        let (row, column) = self.spot_of(*cells.first()?);
        // A single cell lies on both kinds of run, so the kind that is expected comes first.
        let steps = if is_slanted { [SLANTED, STRAIGHT] } else { [STRAIGHT, SLANTED] };
        let ways =
            steps.as_flattened().iter().map(|&step @ (down, right)| ((row - down, column - right), step));
        let open = ways.filter(|&(before, _)| self.cell_at(before).is_none());
        let whole = open.clone().find(|&(before, step)| self.ray(before, step) == cells);
        whole.or_else(|| open.clone().find(|&(before, step)| self.ray(before, step).starts_with(cells)))
    }

    /// The top left one of four different cells, if they meet at a corner.
    pub fn corner_of(&self, cells: &[CellId]) -> Option<Spot> {
        let spot = self.spot_of(*cells.iter().min()?);
        (cells.len() == 4 && self.round_corner(spot)?.iter().all(|cell| cells.contains(cell))).then_some(spot)
    }

    /// The four cells round the bottom right corner of a place, in reading order.
    pub fn round_corner(&self, (row, column): Spot) -> Option<Vec<CellId>> {
        let spots = [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)];
        spots.into_iter().map(|spot| self.cell_at(spot)).collect()
    }

    /// The cells that share a side with one, and with `corners` those that share a corner too.
    pub fn around(&self, cell: CellId, corners: bool) -> impl Iterator<Item = CellId> {
        const STEPS: [Spot; 8] = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
        let (row, column) = self.spot_of(cell);
        let steps = if corners { &STEPS[..] } else { &STEPS[..4] };
        steps.iter().filter_map(move |(down, right)| self.cell_at((row + down, column + right)))
    }

    /// The connected pieces of some cells, each ascending.
    pub fn pieces(&self, cells: &[CellId]) -> Vec<Vec<CellId>> {
        let mut left: BTreeSet<CellId> = cells.iter().copied().collect();
        let mut pieces = Vec::new();
        while let Some(first) = left.pop_first() {
            let mut piece = vec![first];
            let mut at = 0;
            while let Some(&cell) = piece.get(at) {
                for near in self.around(cell, false) {
                    if left.remove(&near) {
                        piece.push(near);
                    }
                }
                at += 1;
            }
            piece.sort();
            pieces.push(piece);
        }
        pieces
    }
}
