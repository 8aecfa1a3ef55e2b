//! What is asked of the places of invented clues.

use super::Spot;
use loshu_lang::{Clue, ClueKind, ClueShape, Figure};
use loshu_model::CellId;

/// The spot that goes together with each one, in a grid of this size.
pub type Image = fn(Spot, Spot) -> Spot;

/// At most one cell in so many is alone in a cage, which makes it only a given.
const CELLS_TO_A_SINGLE: usize = 27;

#[derive(Default)]
pub struct Layout {
    /// Each cell's image; empty if no symmetry is asked for, or the holes lack it.
    images: Vec<CellId>,
    /// Whether cages and regions must cover the grid.
    pub covers: bool,
    /// Whether a cell that is left over may be a clue by itself, though its kind has no such size.
    pub allows_singles: bool,
}

impl Layout {
    pub fn new(figure: &Figure, image: Option<Image>, covers: bool, allows_singles: bool) -> Self {
        let image_of = |cell: CellId| figure.cell_at(image?(figure.spot_of(cell), figure.grid_size()?));
        let images: Option<_> = super::cells_of(figure).map(image_of).collect();
        Self { images: images.unwrap_or_default(), covers, allows_singles }
    }

    pub fn suits(&self, kind: &ClueKind, size: usize) -> bool {
        let has_several_sizes = kind.sizes.start() < kind.sizes.end();
        kind.sizes.contains(&size) || (size == 1 && self.allows_singles && has_several_sizes)
    }

    /// The cells themselves, if there is no symmetry.
    pub fn image(&self, cells: &[CellId]) -> Vec<CellId> {
        cells.iter().map(|cell| *self.images.get(cell.index()).unwrap_or(cell)).collect()
    }

    /// An area and its image, each ascending. They are one area if they overlap.
    pub fn areas(&self, cells: &[CellId]) -> Vec<Vec<CellId>> {
        let image = self.image(cells);
        let overlap = image.iter().any(|cell| cells.contains(cell));
        let mut areas = if overlap { vec![[cells, &image].concat()] } else { vec![cells.to_vec(), image] };
        for area in &mut areas {
            area.sort();
            area.dedup();
        }
        areas
    }

    /// Whether `other` stands at the image of `clue`.
    pub fn mirrors(&self, clue: &Clue, other: &Clue) -> bool {
        if clue.kind.shape != other.kind.shape || clue.cells.len() != other.cells.len() {
            return false;
        }
        let image = self.image(&clue.cells);
        // A list always stands to the left or above, so only its line counts.
        if clue.kind.shape == ClueShape::Outside && clue.listed_label().is_none() {
            return image == other.cells;
        }
        image.iter().all(|cell| other.cells.contains(cell))
    }

    /// Leaves out the clues that have none at their image.
    pub fn keep_symmetric(&self, clues: &mut Vec<Clue>, own: &[Clue]) {
        if self.images.is_empty() {
            return;
        }
        let all = [own, clues].concat();
        clues.retain(|clue| all.iter().any(|other| self.mirrors(clue, other)));
    }

    /// Whether cages or regions, which leave these cells free, are fit to print.
    pub fn accepts(&self, tiles: &[&Clue], is_free: &[bool]) -> bool {
        let is_single = |clue: &&&Clue| clue.cells.len() == 1 && *clue.kind.sizes.end() > 1;
        let has_few_singles =
            tiles.iter().filter(is_single).count() <= (is_free.len() / CELLS_TO_A_SINGLE).max(1);
        !self.covers || (has_few_singles && !is_free.contains(&true))
    }
}
