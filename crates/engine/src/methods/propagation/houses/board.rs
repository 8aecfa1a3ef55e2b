//! Singles and locked candidates, on one mask of cells for each value.

use super::mask::{Mask, in_more_than};
use crate::methods::propagation::store::{Conflict, Outcome};
use crate::problem::bits::ones;

#[derive(Clone, Copy)]
pub struct Cell<const W: usize> {
    /// The set of just this cell.
    pub alone: Mask<W>,
    /// The cells that it must differ from.
    pub peers: Mask<W>,
    /// The numbers of the houses that it lies in.
    houses: Mask<W>,
}

/// What is known of one value.
#[derive(Clone, Copy)]
pub struct Layer<const W: usize> {
    /// The cells that may take it. Bits of filled cells linger until the next sweep.
    pub cells: Mask<W>,
    /// `cells` when the houses were last searched for it.
    searched: Mask<W>,
    /// The houses that still need it.
    pub needy: Mask<W>,
}

/// How good a cell is to guess at, with the cell in the low 16 bits, so that finding the best needs no branch.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u32);

impl Rank {
    #[inline(always)]
    pub fn cell(self) -> usize {
        usize::from(self.0 as u16)
    }
}

pub struct Board<const W: usize> {
    pub cells: Vec<Cell<W>>,
    pub houses: Vec<Mask<W>>,
    /// For each value, its layer before anything is filled.
    pub start: Vec<Layer<W>>,
}

impl<const W: usize> Board<W> {
    /// Each cell has a bit for each value that it may take. The cells of a group differ.
    pub fn new(values: &[u64], groups: impl Iterator<Item = Mask<W>>) -> Self {
        let blank = |cell| Cell { alone: Mask::from_iter([cell]), peers: Mask::EMPTY, houses: Mask::EMPTY };
        let mut cells: Vec<Cell<W>> = (0..values.len()).map(blank).collect();
        let layer = |value: u32| Layer {
            cells: (0..values.len()).filter(|&cell| values[cell] >> value & 1 == 1).collect(),
            searched: (0..values.len()).collect(),
            needy: Mask::EMPTY,
        };
        let layers = u64::BITS - values.iter().fold(0, |all, own| all | own).leading_zeros();
        let mut start: Vec<Layer<W>> = (0..layers).map(layer).collect();

        let mut houses = Vec::new();
        for group in groups {
            for cell in group.members() {
                cells[cell].peers = cells[cell].peers | (group & !cells[cell].alone);
            }
            let reached = group.members().fold(0, |all, cell| all | values[cell]);
            let is_house = reached.count_ones() <= group.len();
            // A house that finds no room in a mask still keeps its cells apart.
            if is_house && houses.len() < 64 * W {
                for value in ones(reached) {
                    start[value].needy.insert(houses.len());
                }
                for cell in group.members() {
                    cells[cell].houses.insert(houses.len());
                }
                houses.push(group);
            }
        }
        Self { cells, houses, start }
    }

    /// Greater for a cell with more open peers.
    #[inline(always)]
    pub fn rank(&self, cell: usize, open: Mask<W>) -> Rank {
        Rank((self.cells[cell].peers & open).len() << 16 | cell as u32)
    }

    /// Those of `among` that differ from all of `places`, which is not empty.
    #[inline(always)]
    pub fn seeing(&self, places: Mask<W>, among: Mask<W>) -> Mask<W> {
        // Mostly the two ends already leave nothing.
        let seen = self.cells[places.first()].peers & self.cells[places.last()].peers & among & !places;
        if seen.is_empty() {
            return seen;
        }
        places.without_first().members().fold(seen, |seen, cell| seen & self.cells[cell].peers)
    }
}

/// One node of a search.
pub struct Node<'a, const W: usize> {
    pub board: &'a Board<W>,
    pub open: Mask<W>,
    pub layers: &'a mut [Layer<W>],
    /// The value that each cell was last filled with, which for a filled cell is on the current path.
    pub filled: &'a mut [u8],
}

impl<const W: usize> Node<'_, W> {
    #[inline(always)]
    fn fill(&mut self, cell: usize, value: usize) {
        let Cell { alone, peers, houses } = self.board.cells[cell];
        let layer = &mut self.layers[value];
        self.open = self.open & !alone;
        layer.cells = layer.cells & !peers;
        layer.needy = layer.needy & !houses;
        self.filled[cell] = value as u8;
    }

    /// Fills the cells that have one value left, until there are none.
    #[inline(always)]
    fn fill_lone_values(&mut self) -> Outcome {
        loop {
            let [once, twice] = in_more_than(self.layers.iter().map(|layer| layer.cells), Mask::EMPTY);
            let lone = self.open & !twice;
            if lone.is_empty() {
                return Ok(());
            }
            let without_values = lone & !once;
            if !without_values.is_empty() {
                return Err(Conflict);
            }
            for cell in lone.members() {
                let holds = self.layers.iter().rev().map(|layer| u64::from(layer.cells.contains(cell)));
                let values = holds.fold(0, |values, holds| values << 1 | holds);
                // Filling an earlier one may have taken its value.
                if values == 0 {
                    return Err(Conflict);
                }
                self.fill(cell, values.trailing_zeros() as usize);
            }
        }
    }

    /// A value goes to its only place in a house, and leaves any cell that sees all its places there.
    /// Says whether anything changed.
    #[inline(always)]
    fn search_houses(&mut self, value: usize) -> Outcome<bool> {
        let board = self.board;
        let layer = &mut self.layers[value];
        let before = layer.cells & self.open;
        let lost = layer.searched & !before;
        layer.cells = before;
        layer.searched = before;

        // Only a house that has lost a place since the last search can have news.
        let touched = lost.members().fold(Mask::EMPTY, |houses, cell| houses | board.cells[cell].houses);
        for house in (touched & layer.needy).members() {
            let layer = &mut self.layers[value];
            let places = layer.cells & board.houses[house];
            if places.is_empty() {
                return Err(Conflict);
            }
            if places.without_first().is_empty() {
                self.fill(places.first(), value);
            } else {
                layer.cells = layer.cells & !board.seeing(places, layer.cells);
            }
        }
        let after = self.layers[value].cells & self.open;
        Ok(!(before & !after).is_empty())
    }

    /// Goes round the values until a whole round changes nothing.
    #[inline(always)]
    pub fn propagate(&mut self) -> Outcome {
        self.fill_lone_values()?;
        let mut value = 0;
        let mut quiet_values = 0;
        while quiet_values < self.layers.len() && !self.open.is_empty() {
            let layer = &self.layers[value];
            let lost = layer.searched & !(layer.cells & self.open);
            let has_changed = if lost.is_empty() { false } else { self.search_houses(value)? };
            if has_changed {
                self.fill_lone_values()?;
                quiet_values = 0;
            } else {
                quiet_values += 1;
            }
            value = if value + 1 == self.layers.len() { 0 } else { value + 1 };
        }
        Ok(())
    }
}
