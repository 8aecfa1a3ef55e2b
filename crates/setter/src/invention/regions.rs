//! Regions that cover the grid, laid out before there is a solution.
//!
//! They have no label to suit a solution with, so hardly any solution can be divided into them afterwards.

use super::{Inventor, set_all};
use crate::inquiry::{Inquiry, Patience, Stop, Stopped, heed};
use crate::setter::Setter;
use loshu_lang::{Clue, ClueKind, ClueShape};
use loshu_model::{CellId, Int};

/// For finding a solution with one more region.
const PATIENCE: Patience = 20;
/// How many shapes are tried from one cell, and for how many of them a solution is sought.
const SHAPES_TRIED: usize = 60;
const SHAPES_SOLVED: usize = 4;
/// How often regions are laid or taken up, for each cell of the grid.
const TURNS_A_CELL: usize = 3;

impl Inventor<'_, '_> {
    /// Lays one region after another while a solution remains, and takes some up where none can be laid.
    pub fn regions(&mut self, setter: &Setter, stop: Stop) -> Result<Option<Vec<Clue>>, Stopped> {
        let is_free_at_first = self.free_of(&self.in_way(ClueShape::Region, &setter.puzzle.clues));
        let mut regions: Vec<Clue> = Vec::new();
        for _ in 0..TURNS_A_CELL * is_free_at_first.len() {
            heed(stop)?;
            let mut is_free = is_free_at_first.clone();
            for region in &regions {
                set_all(&mut is_free, &region.cells, false);
            }
            let Some(start) = self.most_hemmed_in(&is_free) else { return Ok(Some(regions)) };
            if let Some(new) = self.next_regions(&regions, start, &is_free, setter, stop)? {
                regions.extend(new);
                continue;
            }
            let near: Vec<CellId> = self.figure.around(start, true).collect();
            let near = self.layout.areas(&near).concat();
            regions.retain(|region| !region.cells.iter().any(|cell| near.contains(cell)));
        }
        Ok(None)
    }

    /// A region at `start`, and its image.
    fn next_regions(
        &mut self,
        laid: &[Clue],
        start: CellId,
        is_free: &[bool],
        setter: &Setter,
        stop: Stop,
    ) -> Result<Option<Vec<Clue>>, Stopped> {
        let mut unsolved = Vec::new();
        for _ in 0..SHAPES_TRIED {
            let Some(new) =
                self.shaped(start, is_free, &setter.puzzle.model.cells[start.index()].domain.size())
            else {
                continue;
            };
            if unsolved.contains(&new[0].cells) {
                continue;
            }
            let new = self.lowered(new);
            let mut inquiry = Inquiry::new(&self.maker.model(laid.iter().chain(&new)), &setter.settings);
            if inquiry.find(&setter.added, 1, PATIENCE, stop)?.is_some_and(|found| !found.is_empty()) {
                return Ok(Some(new));
            }
            unsolved.extend(new.into_iter().take(1).map(|region| region.cells));
            if unsolved.len() == SHAPES_SOLVED {
                break;
            }
        }
        Ok(None)
    }

    /// A random region and its image, if they leave room for others. A cell may hold so many `numbers`.
    fn shaped(&mut self, start: CellId, is_free: &[bool], numbers: &Int) -> Option<Vec<Clue>> {
        let kinds = self.kinds_of(ClueShape::Region);
        let kind = kinds.first()?;
        let size = self.large_size(kind, numbers)?;
        let mut cells = self.blob(start, size, is_free);
        // A region that meets its image is one with it, so it must stop short.
        while self.layout.areas(&cells)[0].len() > size && cells.len() > 1 {
            cells.pop();
        }
        let areas = self.layout.areas(&cells);
        let can_stand = |area: &Vec<CellId>| {
            kind.sizes.contains(&area.len()) && area.iter().all(|cell| is_free[cell.index()])
        };
        if !areas.iter().all(can_stand) || !self.leaves_room(&kinds, &cells, is_free) {
            return None;
        }
        Some(areas.into_iter().map(|area| Clue::new(kind, area, Vec::new())).collect())
    }

    /// Large regions tell more, but one with more cells than there are numbers seldom holds.
    fn large_size(&mut self, kind: &ClueKind, numbers: &Int) -> Option<usize> {
        let mut sizes: Vec<usize> = kind.sizes.clone().filter(|&size| Int::from(size) <= *numbers).collect();
        if sizes.is_empty() {
            sizes.extend(kind.sizes.clone());
        }
        (0..4).map(|_| self.pick(&sizes)).max()?
    }
}
