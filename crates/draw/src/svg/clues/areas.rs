//! The outlines of cages and regions.

use super::Overlay;
use crate::clues::{Drawn, Place, Placement, Spot};
use crate::svg::canvas::{PLAIN, segment};
use crate::svg::figure::BORDER;
use loshu_lang::{ClueShape, Figure};
use loshu_model::CellId;
use std::collections::HashSet;

/// How far an outline lies inside its cells, and each further one inside the last.
const INSET: f64 = 4.0;
const NEXT_INSET: f64 = 3.0;

#[derive(Clone, Copy)]
pub(super) enum Outline {
    /// Thick, along the sides of the cells.
    Wall,
    /// Thick, but inside the cells, since boxes have the walls.
    Inner,
    Dashed {
        inset: f64,
    },
    /// Fine, just inside the cells.
    Hairline,
}

/// How one puzzle's cages and regions are outlined.
pub(super) struct Outlines {
    cages_have_walls: bool,
    regions_are_inner: bool,
}

impl Outlines {
    pub fn new(figure: &Figure, clues: &Placement) -> Self {
        let has_regions = clues.drawn_as(ClueShape::Region).next().is_some();
        let caged: usize = clues.drawn_as(ClueShape::Cage).map(|cage| cage.clue.cells.len()).sum();
        let cages_tile = caged == figure.places.len() && clues.cells_in(ClueShape::Cage).len() == caged;
        Self {
            // Cages that are all the grid's divisions get thick walls, as in KenKen.
            cages_have_walls: cages_tile && figure.boxes.is_none() && !has_regions,
            regions_are_inner: has_regions && figure.boxes.is_some(),
        }
    }

    pub fn of(&self, area: &Drawn) -> Outline {
        match area.place {
            Place::Cage { depth, .. } if !self.cages_have_walls => {
                let depth = if self.regions_are_inner { depth + 1 } else { depth };
                Outline::Dashed { inset: INSET + NEXT_INSET * depth as f64 }
            }
            Place::Region { .. } if self.regions_are_inner => Outline::Inner,
            Place::Twins { .. } => Outline::Hairline,
            _ => Outline::Wall,
        }
    }

    /// How far into its cells the clue's outline reaches, if it has one that lies inside them.
    pub fn reach(&self, drawn: &Drawn) -> Option<f64> {
        match self.of(drawn) {
            Outline::Wall | Outline::Hairline => None,
            Outline::Inner => Some(INSET + 1.5),
            Outline::Dashed { inset } => Some(inset + 1.0),
        }
    }
}

impl Overlay<'_> {
    pub(super) fn outline(&mut self, cells: &[CellId], outline: Outline) {
        match outline {
            Outline::Wall => {
                let data = self.border(cells, 0.0);
                self.canvas.path(&data, BORDER, PLAIN);
            }
            Outline::Inner => {
                let data = self.border(cells, INSET);
                self.canvas.path(&data, 2.2, PLAIN);
            }
            Outline::Hairline => self.stroke(&self.border(cells, 2.5), 2.0, "opacity=\".35\""),
            Outline::Dashed { inset } => {
                self.stroke(&self.border(cells, inset), 1.0, "stroke-dasharray=\"4 3\"");
            }
        }
    }

    /// Path data for the border of some cells, so far inside them.
    fn border(&self, cells: &[CellId], inset: f64) -> String {
        let spots: Vec<Spot> = cells.iter().map(|&cell| self.figure.spot_of(cell)).collect();
        let inside: HashSet<&Spot> = spots.iter().collect();
        let mut data = String::new();
        for &(row, column) in &spots {
            let has = |(down, right): Spot| inside.contains(&(row + down, column + right));
            for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter(|&side| !has(side)) {
                // Each end stops short at an outer corner, and runs on to an inner one.
                let end = |along: Spot| {
                    let (along_down, along_right) = along;
                    let short = match (has(along), has((along_down + down, along_right + right))) {
                        (false, _) => inset,
                        (true, true) => -inset,
                        (true, false) => 0.0,
                    };
                    self.middle((row, column))
                        + self.towards((down, right), inset)
                        + self.towards(along, short)
                };
                segment(&mut data, end((right, down)), end((-right, -down)));
            }
        }
        data
    }
}
