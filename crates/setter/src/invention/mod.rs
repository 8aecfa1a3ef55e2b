//! Clues that a solution happens to satisfy. Only a kind's shape says where to try it.

mod cages;
mod layout;
mod lines;
mod marks;
mod regions;

pub use layout::{Image, Layout};

pub use loshu_lang::Spot;

use fastrand::Rng;
use loshu_draw::clues::is_visible;
use loshu_lang::{Clue, ClueKind, ClueMaker, ClueShape, Figure};
use loshu_model::CellId;
use loshu_teach::{Level, shuffle};
use std::sync::Arc;

pub struct Inventor<'a, 'b> {
    pub maker: &'a mut ClueMaker<'b>,
    pub figure: &'a Figure,
    pub kinds: &'a [Arc<ClueKind>],
    pub layout: &'a Layout,
    pub level: Option<Level>,
    pub rng: &'a mut Rng,
}

impl Inventor<'_, '_> {
    /// Adds as many clues as can be drawn beside these and the puzzle's `own`. Says whether they suit the layout.
    pub fn complete(&mut self, clues: &mut Vec<Clue>, own: &[Clue]) -> bool {
        use ClueShape::*;
        self.layout.keep_symmetric(clues, own);
        let mut new = Vec::new();
        for shape in [Region, Cage, Line, Edge, Outside, Cell, Corner] {
            if !self.kinds.iter().any(|kind| kind.shape == shape) {
                continue;
            }
            let kept = self.in_way(shape, clues);
            let in_way = [&self.in_way(shape, own)[..], &kept].concat();
            let mut is_free = self.free_of(&in_way);
            let more = match shape {
                Region | Cage => self.cages(shape, &mut is_free),
                Line => self.lines(&mut is_free, &in_way),
                Edge => self.edges(&in_way),
                Outside => self.outside(&in_way),
                Cell => self.in_cells(&is_free),
                Corner => self.corners(&in_way),
                Twins => Vec::new(),
            };
            let invented: Vec<&Clue> = kept.into_iter().chain(&more).collect();
            if matches!(shape, Region | Cage) && !self.layout.accepts(&invented, &is_free) {
                return false;
            }
            new.extend(more);
        }
        clues.extend(self.lowered(new));
        self.layout.keep_symmetric(clues, own);
        true
    }

    /// Those of a shape that are drawn. The others are in nobody's way.
    fn in_way<'c>(&self, shape: ClueShape, clues: &'c [Clue]) -> Vec<&'c Clue> {
        let is_in_way = |clue: &&Clue| {
            clue.kind.shape == shape && self.figure.can_draw(&clue.cells) && is_visible(&clue.kind)
        };
        clues.iter().filter(is_in_way).collect()
    }

    /// For each cell, whether it is in none of the clues.
    fn free_of(&self, clues: &[&Clue]) -> Vec<bool> {
        let mut is_free = vec![true; self.figure.places.len()];
        for clue in clues {
            set_all(&mut is_free, &clue.cells, false);
        }
        is_free
    }

    /// A clue on these cells, of whichever kind of this shape fits.
    fn any_kind_on(&mut self, shape: ClueShape, cells: &[CellId]) -> Option<Clue> {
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

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        pick(items, self.rng)
    }
}

/// Unlike `Rng::choice`, it does the same on 32-bit and 64-bit machines.
pub fn pick<T: Clone>(items: &[T], rng: &mut Rng) -> Option<T> {
    if items.is_empty() {
        return None;
    }
    Some(items[rng.u64(..items.len() as u64) as usize].clone())
}

fn cells_of(figure: &Figure) -> impl Iterator<Item = CellId> + use<> {
    (0..figure.places.len() as u32).map(CellId)
}

fn set_all(flags: &mut [bool], cells: &[CellId], value: bool) {
    for cell in cells {
        flags[cell.index()] = value;
    }
}
