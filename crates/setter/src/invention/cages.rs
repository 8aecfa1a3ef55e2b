//! Cages and regions that tile the free cells, and that a solution satisfies.

use super::{Inventor, cells_of, set_all};
use loshu_lang::{Clue, ClueKind, ClueShape};
use loshu_model::CellId;
use loshu_teach::Level;
use std::sync::Arc;

/// How many cages are tried from one cell. The first half must leave room for others.
const CAGES_TRIED: usize = 16;

impl Inventor<'_, '_> {
    /// It marks the cells that they take.
    pub(super) fn cages(&mut self, shape: ClueShape, is_free: &mut [bool]) -> Vec<Clue> {
        let mut cages: Vec<Clue> = Vec::new();
        let mut is_untried = is_free.to_vec();
        while let Some(start) = self.most_hemmed_in(&is_untried) {
            let kinds = self.kinds_of(shape);
            let new = self
                .fresh_cages(shape, start, &is_untried)
                .or_else(|| self.take_enlarged(&mut cages, &kinds, start, &is_untried))
                .or_else(|| self.cages_on(&kinds, &[start], |cell| is_untried[cell.index()]));
            is_untried[start.index()] = false;
            for cage in new.unwrap_or_default() {
                set_all(&mut is_untried, &cage.cells, false);
                set_all(is_free, &cage.cells, false);
                cages.push(cage);
            }
        }
        cages
    }

    /// Such a cell goes first, so that few are left over.
    pub(super) fn most_hemmed_in(&mut self, is_free: &[bool]) -> Option<CellId> {
        let figure = self.figure;
        let free = cells_of(figure).filter(|cell| is_free[cell.index()]);
        let room = |cell: CellId| figure.around(cell, false).filter(|near| is_free[near.index()]).count();
        free.min_by_key(|&cell| (room(cell), self.rng.u32(..)))
    }

    fn fresh_cages(&mut self, shape: ClueShape, start: CellId, is_free: &[bool]) -> Option<Vec<Clue>> {
        for tried in 0..CAGES_TRIED {
            let kinds = self.kinds_of(shape);
            let sizes: Vec<usize> = kinds.first()?.sizes.clone().collect();
            let (one, other) = (self.pick(&sizes)?, self.pick(&sizes)?);
            // Small cages tell more.
            let size = match self.level {
                Some(Level::Hard) => one.max(other),
                Some(Level::Medium) => one,
                _ => one.min(other),
            };
            let cells = self.blob(start, size.max(2).min(sizes[sizes.len() - 1]), is_free);
            if cells.len() >= sizes[0]
                && (2 * tried >= CAGES_TRIED || self.leaves_room(&kinds, &cells, is_free))
                && let Some(cages) = self.cages_on(&kinds[..1], &cells, |cell| is_free[cell.index()])
            {
                return Some(cages);
            }
        }
        None
    }

    /// Whether each piece that these cells and their image leave free has a size that the kinds can fill.
    pub(super) fn leaves_room(&self, kinds: &[Arc<ClueKind>], cells: &[CellId], is_free: &[bool]) -> bool {
        let least = kinds.iter().map(|kind| *kind.sizes.start()).min().unwrap_or(1);
        let most = kinds.iter().map(|kind| *kind.sizes.end()).max().unwrap_or(1);
        let taken = self.layout.areas(cells).concat();
        let left: Vec<CellId> =
            cells_of(self.figure).filter(|cell| is_free[cell.index()] && !taken.contains(cell)).collect();
        self.figure.pieces(&left).iter().all(|piece| piece.len().div_ceil(most) * least <= piece.len())
    }

    /// Takes out a cage beside `cell`, with its image, and gives ones that have that cell too.
    fn take_enlarged(
        &mut self,
        cages: &mut Vec<Clue>,
        kinds: &[Arc<ClueKind>],
        cell: CellId,
        is_free: &[bool],
    ) -> Option<Vec<Clue>> {
        for at in 0..cages.len() {
            if !self.figure.around(cell, false).any(|near| cages[at].cells.contains(&near)) {
                continue;
            }
            let old = self.layout.areas(&cages[at].cells).concat();
            let cells = [&cages[at].cells[..], &[cell]].concat();
            if let Some(larger) = self.cages_on(kinds, &cells, |it| is_free[it.index()] || old.contains(&it))
            {
                cages.retain(|cage| !old.contains(&cage.cells[0]));
                return Some(larger);
            }
        }
        None
    }

    /// Clues on these cells and on their image, each of the first kind that fits.
    fn cages_on(
        &mut self,
        kinds: &[Arc<ClueKind>],
        cells: &[CellId],
        is_free: impl Fn(CellId) -> bool,
    ) -> Option<Vec<Clue>> {
        let layout = self.layout;
        let mut cages = Vec::new();
        for area in layout.areas(cells) {
            if !area.iter().all(|&cell| is_free(cell)) {
                return None;
            }
            let mut suitable = kinds.iter().filter(|kind| layout.suits(kind, area.len()));
            cages.push(suitable.find_map(|kind| self.maker.fit(kind, &area))?);
        }
        Some(cages)
    }

    /// Up to `size` connected free cells.
    pub(super) fn blob(&mut self, start: CellId, size: usize, is_free: &[bool]) -> Vec<CellId> {
        let mut cells = vec![start];
        while cells.len() < size {
            let near = cells.iter().flat_map(|&cell| self.figure.around(cell, false));
            let near: Vec<CellId> =
                near.filter(|cell| is_free[cell.index()] && !cells.contains(cell)).collect();
            let Some(next) = self.pick(&near) else { break };
            cells.push(next);
        }
        cells
    }
}
