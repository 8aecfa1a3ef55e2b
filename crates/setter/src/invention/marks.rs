//! Marks in cells, between them and on their corners, and labels outside them.

use super::{Inventor, Spot};
use loshu_lang::{Clue, ClueKind, ClueShape, Style};
use loshu_model::CellId;
use loshu_teach::shuffle;

impl Inventor<'_, '_> {
    /// A mark on each pair of neighbours that has none among the puzzle's `own` clues, where some kind fits.
    pub(super) fn edges(&mut self, own: &[&Clue]) -> Vec<Clue> {
        let mut edges = Vec::new();
        for pair in self.figure.lines("adjacent").unwrap_or_default() {
            let is_marked = own.iter().any(|clue| pair.iter().all(|cell| clue.cells.contains(cell)));
            if !is_marked {
                edges.extend(self.edge(pair[0], pair[1]));
            }
        }
        edges
    }

    fn edge(&mut self, first: CellId, second: CellId) -> Option<Clue> {
        for kind in self.kinds_of(ClueShape::Edge) {
            let mut clue = self.maker.fit(&kind, &[first, second]);
            // A mark that points neither way would not say which cell is the first.
            if clue.is_none() && kind.is_pointed() {
                clue = self.maker.fit(&kind, &[second, first]);
            }
            if clue.is_some() {
                return clue;
            }
        }
        None
    }

    pub(super) fn in_cells(&mut self, is_free: &[bool]) -> Vec<Clue> {
        let cells = (0..is_free.len() as u32).map(CellId).filter(|cell| is_free[cell.index()]);
        cells.filter_map(|cell| self.any_kind_on(ClueShape::Cell, &[cell])).collect()
    }

    /// A mark on each corner that has none among the puzzle's `own` clues, where some kind fits.
    pub(super) fn corners(&mut self, own: &[&Clue]) -> Vec<Clue> {
        let figure = self.figure;
        let taken: Vec<Spot> = own.iter().filter_map(|clue| figure.corner_of(&clue.cells)).collect();
        let spots = (0..figure.places.len() as u32)
            .map(|cell| figure.spot_of(CellId(cell)))
            .filter(|spot| !taken.contains(spot));
        let blocks = spots.filter_map(|spot| figure.round_corner(spot));
        blocks.filter_map(|cells| self.any_kind_on(ClueShape::Corner, &cells)).collect()
    }

    /// One clue at each place round the grid that the puzzle's `own` leave free. A hole has room for one across and one down.
    pub(super) fn outside(&mut self, own: &[&Clue]) -> Vec<Clue> {
        let figure = self.figure;
        let (rows, columns) = figure.grid_size().unwrap_or_default();
        let approach = |clue: &&Clue| figure.approach(&clue.cells, clue.kind.style == Style::Slant);
        // Where each of those stands, and the step by which it looks into the grid.
        let own: Vec<(Spot, Spot)> = own.iter().filter_map(approach).collect();
        let mut clues = Vec::new();
        for row in 0..=rows + 1 {
            for column in (0..=columns + 1).filter(|&column| figure.cell_at((row, column)).is_none()) {
                let is_hole = (1..=rows).contains(&row) && (1..=columns).contains(&column);
                let taken =
                    own.iter().filter(|&&(spot, _)| spot == (row, column)).map(|&(_, step)| step).collect();
                clues.extend(self.labels_at((row, column), is_hole, taken));
            }
        }
        clues
    }

    /// `taken` has the ways in which the labels that are there already look.
    fn labels_at(&mut self, spot: Spot, is_hole: bool, mut taken: Vec<Spot>) -> Vec<Clue> {
        let is_straight = |(down, right): Spot| down == 0 || right == 0;
        let mut clues = Vec::new();
        for kind in self.kinds_of(ClueShape::Outside) {
            let mut steps = self.ways_to_look(&kind);
            shuffle(&mut steps, self.rng);
            for step in steps {
                let can_share =
                    |&other: &Spot| is_hole && other != step && is_straight(other) && is_straight(step);
                let cells = self.figure.ray(spot, step);
                if cells.len() > 1
                    && taken.iter().all(can_share)
                    && let Some(clue) = self.maker.fit(&kind, &cells)
                    // A list is read from the left or from the top, as in a nonogram.
                    && (step > (0, 0) || !is_straight(step) || clue.listed_label().is_none())
                {
                    taken.push(step);
                    clues.push(clue);
                }
            }
        }
        clues
    }

    /// With holes, labels go only before and above their cells.
    fn ways_to_look(&self, kind: &ClueKind) -> Vec<Spot> {
        match kind.style {
            Style::Slant => vec![(1, 1), (1, -1), (-1, 1), (-1, -1)],
            _ if self.figure.holes.is_empty() => vec![(0, 1), (1, 0), (0, -1), (-1, 0)],
            _ => vec![(0, 1), (1, 0)],
        }
    }
}
