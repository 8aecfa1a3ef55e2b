//! The kinds of clue that can be drawn on some cells, for an editor to offer.

use super::{ClueKind, ClueShape, Style};
use crate::error::Result;
use crate::{Figure, Puzzle};
use loshu_model::CellId;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A kind that fits some cells.
pub struct ClueOffer {
    pub kind: Arc<ClueKind>,
    /// As a clue of the kind would have them.
    pub cells: Vec<CellId>,
    pub takes_list: bool,
}

impl Puzzle {
    /// The kinds that fit these cells, which are in the order of a line. Those in use come first, then the
    /// puzzle's own, then the standard ones.
    pub fn clue_offers(&self, cells: &[CellId]) -> Result<Vec<ClueOffer>> {
        self.with_clue_maker(&[], |maker| {
            let mut kinds = maker.kinds();
            kinds.sort_by_cached_key(|kind| self.clues.iter().all(|clue| clue.kind.name != kind.name));
            let mut offers = Vec::new();
            for kind in kinds {
                if let Some(cells) = self.arranged(&kind, cells) {
                    let takes_list = maker.takes_list(&kind, &cells);
                    offers.push(ClueOffer { kind, cells, takes_list });
                }
            }
            offers
        })
    }

    fn arranged(&self, kind: &ClueKind, cells: &[CellId]) -> Option<Vec<CellId>> {
        // A clue that the text states can be changed, even where it could not have been drawn.
        if self.clues.iter().any(|clue| clue.kind.name == kind.name && clue.cells == cells) {
            return Some(cells.to_vec());
        }
        let figure = self.figure.as_ref().filter(|figure| figure.can_draw(cells))?;
        let has_one_size = kind.sizes.start() == kind.sizes.end();
        if cells.is_empty()
            || sorted(cells).len() < cells.len()
            || kind.style == Style::Nothing
            || (has_one_size && kind.shape != ClueShape::Outside && !kind.sizes.contains(&cells.len()))
        {
            return None;
        }
        let touches = |pair: &[CellId], corners| figure.around(pair[0], corners).any(|near| near == pair[1]);
        let is_line = cells.len() > 1 && cells.windows(2).all(|pair| touches(pair, true));
        match kind.shape {
            ClueShape::Cage => Some(sorted(cells)),
            ClueShape::Region if cells.len() > 1 => Some(sorted(cells)),
            ClueShape::Corner if figure.corner_of(cells).is_some() => Some(sorted(cells)),
            ClueShape::Line if is_line => Some(cells.to_vec()),
            ClueShape::Edge if cells.len() == 2 && touches(cells, false) => Some(cells.to_vec()),
            ClueShape::Cell if cells.len() == 1 => Some(cells.to_vec()),
            ClueShape::Outside => whole_ray(figure, cells, kind.style == Style::Slant),
            ClueShape::Twins => twins(figure, cells),
            _ => None,
        }
    }
}

fn sorted(cells: &[CellId]) -> Vec<CellId> {
    cells.iter().copied().collect::<BTreeSet<_>>().into_iter().collect()
}

/// The row, the column or the diagonal that starts with these cells.
fn whole_ray(figure: &Figure, cells: &[CellId], is_slanted: bool) -> Option<Vec<CellId>> {
    let (before, step @ (down, right)) = figure.approach(cells, is_slanted)?;
    let ray = figure.ray(before, step);
    // One cell does not tell which of its two diagonals is meant.
    if (down * right != 0) != is_slanted || (is_slanted && cells.len() == 1 && ray.len() > 1) {
        return None;
    }
    Some(ray)
}

/// The two halves of the cells, each in reading order, if they have the same shape.
fn twins(figure: &Figure, cells: &[CellId]) -> Option<Vec<CellId>> {
    let (first, second) = cells.split_at(cells.len() / 2);
    let halves = [sorted(first), sorted(second)];
    let mut shifts = BTreeSet::new();
    for (&cell, &twin) in halves[0].iter().zip(&halves[1]) {
        let (row, column) = figure.spot_of(cell);
        let (twin_row, twin_column) = figure.spot_of(twin);
        shifts.insert((twin_row - row, twin_column - column));
    }
    (first.len() == second.len() && shifts.len() == 1).then(|| halves.concat())
}
