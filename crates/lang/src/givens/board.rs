//! The cells that givens are for, as they are laid out on paper.

use crate::Puzzle;
use loshu_model::{CellId, Domain, Int};

pub struct Board {
    /// Row by row, with `None` for a hole. Cells without a figure are one row.
    pub rows: Vec<Vec<Option<CellId>>>,
    /// The most places in a row, and the number of places in all; both count holes.
    pub width: usize,
    pub places: usize,
    pub cells: Vec<Cell>,
    /// The most characters that a cell's value takes to write.
    pub longest_value: usize,
    /// On a large sudoku, the greatest number. Letters stand for those from 10 up to it.
    pub last_letter: Option<u32>,
}

pub struct Cell {
    pub name: String,
    pub domain: Domain,
    /// Bit `d` is set if the digit `d` is in the domain.
    pub digits: u16,
    pub zero_is_blank: bool,
    /// How many holes come between it and the cell before.
    pub holes_before: usize,
    /// If it is the first of its row, how long that row is.
    pub starts_row: Option<RowLength>,
}

#[derive(Clone, Copy)]
pub struct RowLength {
    pub cells: usize,
    /// With the holes.
    pub places: usize,
}

impl Board {
    pub fn of(puzzle: &Puzzle) -> Self {
        let rows = match &puzzle.figure {
            Some(figure) => figure.table(),
            None => vec![(0..puzzle.model.shown() as u32).map(|cell| Some(CellId(cell))).collect()],
        };
        let cells = cells(&rows, puzzle);

        let ends = || cells.iter().filter_map(|cell| cell.domain.bounds());
        let zero = Int::ZERO;
        let low = ends().map(|(low, _)| low).fold(&zero, Ord::min);
        let high = ends().map(|(_, high)| high).fold(&zero, Ord::max);
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let is_large = width >= 10 && rows.len() >= 10;
        Self {
            width,
            last_letter: u32::try_from(high).ok().filter(|high| is_large && (10..36).contains(high)),
            places: rows.iter().map(Vec::len).sum(),
            longest_value: low.to_string().len().max(high.to_string().len()),
            rows,
            cells,
        }
    }

    /// The number that a letter stands for.
    pub fn letter(&self, c: char) -> Option<u32> {
        let last = self.last_letter?;
        c.to_digit(36).filter(|value| (10..=last).contains(value))
    }

    pub fn has_holes(&self) -> bool {
        self.places > self.cells.len()
    }

    /// Whether this many marks would be a whole row, or the whole board.
    pub fn is_whole_part(&self, marks: usize) -> bool {
        [self.width, self.places, self.cells.len()].contains(&marks)
    }
}

fn cells(rows: &[Vec<Option<CellId>>], puzzle: &Puzzle) -> Vec<Cell> {
    let mut cells = Vec::new();
    let mut holes_before = 0;
    for row in rows {
        let mut starts_row = Some(RowLength { cells: row.iter().flatten().count(), places: row.len() });
        for place in row {
            let Some(cell) = *place else {
                holes_before += 1;
                continue;
            };
            let declared = &puzzle.model.cells[cell.index()];
            let digits = (0..10).filter(|&digit| declared.domain.contains(&digit.into()));
            cells.push(Cell {
                name: declared.name.clone(),
                domain: declared.domain.clone(),
                digits: digits.map(|digit| 1 << digit).sum(),
                zero_is_blank: !puzzle.scope.offers_zero(cell),
                holes_before,
                starts_row,
            });
            holes_before = 0;
            starts_row = None;
        }
    }
    cells
}
