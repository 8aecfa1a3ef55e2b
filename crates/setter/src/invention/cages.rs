//! Cages and regions, which tile the free cells.

use super::{Inventor, set_all};
use loshu_lang::{Clue, ClueKind, ClueShape};
use loshu_model::CellId;
use loshu_teach::shuffle;
use std::cmp::Reverse;

/// How many cages are tried from one cell.
const CAGES_TRIED: usize = 8;

/// Whether a kind may have so many cells. One cell may have any kind that has several sizes.
fn suits(kind: &ClueKind, size: usize) -> bool {
    kind.sizes.contains(&size) || (size == 1 && kind.sizes.start() < kind.sizes.end())
}

impl Inventor<'_, '_> {
    pub(super) fn cages(&mut self, shape: ClueShape, mut is_free: Vec<bool>) -> Vec<Clue> {
        let figure = self.figure;
        let mut cages: Vec<Clue> = Vec::new();
        let mut left = self.shuffled_cells();
        loop {
            left.retain(|cell| is_free[cell.index()]);
            // The most hemmed-in cell goes first, so that few are left over.
            let room =
                |cell: &&CellId| figure.around(**cell, false).filter(|near| is_free[near.index()]).count();
            let Some(&start) = left.iter().min_by_key(room) else { return cages };
            let cage = self
                .fresh_cage(shape, start, &is_free)
                .or_else(|| self.take_enlarged(&mut cages, shape, start))
                .or_else(|| self.cage_on(shape, &[start]));
            is_free[start.index()] = false;
            if let Some(cage) = cage {
                set_all(&mut is_free, &cage.cells, false);
                cages.push(cage);
            }
        }
    }

    fn fresh_cage(&mut self, shape: ClueShape, start: CellId, is_free: &[bool]) -> Option<Clue> {
        for _ in 0..CAGES_TRIED {
            let kind = self.kinds_of(shape).pop()?;
            // The lesser of two sizes, since small cages tell more.
            let sizes: Vec<usize> = kind.sizes.clone().collect();
            let size = self.pick(&sizes).min(self.pick(&sizes))?;
            let cells = self.blob(start, size, |cell| is_free[cell.index()]);
            if kind.sizes.contains(&cells.len())
                && let Some(cage) = self.maker.fit(&kind, &cells)
            {
                return Some(cage);
            }
        }
        None
    }

    /// Takes out a cage beside `cell`, and gives one that has that cell too.
    fn take_enlarged(&mut self, cages: &mut Vec<Clue>, shape: ClueShape, cell: CellId) -> Option<Clue> {
        for at in 0..cages.len() {
            if !self.figure.around(cell, false).any(|near| cages[at].cells.contains(&near)) {
                continue;
            }
            let mut cells = [&cages[at].cells[..], &[cell]].concat();
            cells.sort();
            if let Some(larger) = self.cage_on(shape, &cells) {
                cages.remove(at);
                return Some(larger);
            }
        }
        None
    }

    /// A clue of any of the kinds whose size this is.
    fn cage_on(&mut self, shape: ClueShape, cells: &[CellId]) -> Option<Clue> {
        let kinds = self.kinds_of(shape);
        kinds.iter().filter(|kind| suits(kind, cells.len())).find_map(|kind| self.maker.fit(kind, cells))
    }

    /// Up to `size` connected cells, ascending.
    fn blob(&mut self, start: CellId, size: usize, is_free: impl Fn(CellId) -> bool) -> Vec<CellId> {
        let mut cells = vec![start];
        while cells.len() < size {
            let near = cells.iter().flat_map(|&cell| self.figure.around(cell, false));
            let near: Vec<CellId> = near.filter(|&cell| is_free(cell) && !cells.contains(&cell)).collect();
            let Some(next) = self.pick(&near) else { break };
            cells.push(next);
        }
        cells.sort();
        cells
    }

    /// The clues with other cages in place of those at and beside one of the `missed` cells.
    pub fn retiled(&mut self, clues: &[Clue], missed: &[CellId]) -> Option<Vec<Clue>> {
        let cell = self.pick(missed).filter(|cell| cell.index() < self.figure.places.len())?;
        let near: Vec<CellId> = self.figure.around(cell, false).chain([cell]).collect();
        let is_near =
            |clue: &Clue| clue.kind.shape == ClueShape::Cage && clue.cells.iter().any(|it| near.contains(it));
        let (old, mut kept): (Vec<Clue>, Vec<Clue>) = clues.iter().cloned().partition(is_near);
        let mut is_free = vec![false; self.figure.places.len()];
        for cage in &old {
            set_all(&mut is_free, &cage.cells, true);
        }
        let new = self.cages(ClueShape::Cage, is_free);
        // A cage of one cell is only a given.
        let singles = |cages: &[Clue]| cages.iter().filter(|cage| cage.cells.len() == 1).count();
        if singles(&new) > singles(&old) {
            return None;
        }
        kept.extend(self.lowered(new));
        Some(kept)
    }

    /// Cuts up a largest cage that has a cell which cannot be found. Says whether it could.
    pub fn cut_a_cage(&mut self, clues: &mut Vec<Clue>, missed: &[CellId]) -> bool {
        let is_cuttable = |clue: &Clue| {
            clue.kind.shape == ClueShape::Cage
                && clue.cells.len() > 1
                && clue.cells.iter().any(|cell| missed.contains(cell))
        };
        let mut order: Vec<usize> = (0..clues.len()).filter(|&at| is_cuttable(&clues[at])).collect();
        shuffle(&mut order, self.rng);
        order.sort_by_key(|&at| Reverse(clues[at].cells.len()));
        for at in order {
            if let Some(parts) = self.parts_of(&clues[at].cells, missed) {
                clues.splice(at..=at, parts);
                return true;
            }
        }
        false
    }

    /// Cages for half of the cells, round a missed one, and for each piece of the rest.
    fn parts_of(&mut self, whole: &[CellId], missed: &[CellId]) -> Option<Vec<Clue>> {
        let start = *whole.iter().find(|cell| missed.contains(cell))?;
        let half = self.blob(start, whole.len() / 2, |cell| whole.contains(&cell));
        let rest: Vec<CellId> = whole.iter().copied().filter(|cell| !half.contains(cell)).collect();
        let mut parts = Vec::new();
        for cells in self.figure.pieces(&rest).into_iter().chain([half]) {
            let cage = self.cage_on(ClueShape::Cage, &cells)?;
            parts.push(self.maker.lowered(cage)?);
        }
        Some(parts)
    }
}
