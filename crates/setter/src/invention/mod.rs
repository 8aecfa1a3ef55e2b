//! Clues that a solution happens to satisfy. Only a kind's shape says where to try it.

mod cages;
mod lines;
mod marks;

use fastrand::Rng;
use loshu_draw::clues::is_visible;
use loshu_lang::{Clue, ClueKind, ClueMaker, ClueShape, Figure};
use loshu_model::CellId;
use loshu_teach::shuffle;
use std::sync::Arc;

/// A row and a column, from 1; or a step between two such places.
pub type Spot = (i32, i32);

pub struct Inventor<'a, 'b> {
    pub maker: &'a mut ClueMaker<'b>,
    pub figure: &'a Figure,
    pub kinds: &'a [Arc<ClueKind>],
    pub rng: &'a mut Rng,
}

impl Inventor<'_, '_> {
    /// As many clues as can be drawn beside each other and those that the puzzle has.
    pub fn invent(&mut self, own: &[Clue]) -> Vec<Clue> {
        use ClueShape::*;
        let mut clues = Vec::new();
        for shape in [Region, Cage, Line, Edge, Outside, Cell, Corner] {
            if self.kinds_of(shape).is_empty() {
                continue;
            }
            // A clue that is not drawn is in nobody's way.
            let is_in_way = |clue: &&Clue| {
                clue.kind.shape == shape && self.figure.can_draw(&clue.cells) && is_visible(&clue.kind)
            };
            let in_way: Vec<&Clue> = own.iter().filter(is_in_way).collect();
            let mut is_free = vec![true; self.figure.places.len()];
            for clue in &in_way {
                set_all(&mut is_free, &clue.cells, false);
            }
            clues.extend(match shape {
                Region | Cage => self.cages(shape, is_free),
                Line => self.lines(is_free),
                Edge => self.edges(&in_way),
                Outside => self.outside(&in_way),
                Cell => self.in_cells(&is_free),
                Corner => self.corners(&in_way),
                Twins => Vec::new(),
            });
        }
        self.lowered(clues)
    }

    /// A clue on these cells, of whichever kind of this shape fits.
    pub fn any_kind_on(&mut self, shape: ClueShape, cells: &[CellId]) -> Option<Clue> {
        self.kinds_of(shape).iter().find_map(|kind| self.maker.fit(kind, cells))
    }

    /// The clues with their conditions.
    fn lowered(&mut self, clues: Vec<Clue>) -> Vec<Clue> {
        let mut lowered = Vec::new();
        for clue in clues {
            lowered.extend(self.maker.lowered(clue));
        }
        lowered
    }

    /// In random order.
    fn kinds_of(&mut self, shape: ClueShape) -> Vec<Arc<ClueKind>> {
        let mut kinds: Vec<_> = self.kinds.iter().filter(|kind| kind.shape == shape).cloned().collect();
        shuffle(&mut kinds, self.rng);
        kinds
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        if items.is_empty() {
            return None;
        }
        Some(items[self.rng.u64(..items.len() as u64) as usize])
    }

    fn shuffled_cells(&mut self) -> Vec<CellId> {
        let mut cells: Vec<CellId> = (0..self.figure.places.len() as u32).map(CellId).collect();
        shuffle(&mut cells, self.rng);
        cells
    }
}

fn set_all(flags: &mut [bool], cells: &[CellId], value: bool) {
    for cell in cells {
        flags[cell.index()] = value;
    }
}
