//! Adding a cell to a grid or to a figure of one's own, and taking cells out. In a grid, what is no cell is a hole.

use super::Rewrite;
use super::reshaping::Reshaping;
use super::sketch::SketchText;
use crate::error::{Error, Result};
use crate::outline::{CluePlace, WrittenFigure};
use crate::reading::mark::Meaning;
use crate::{ClueShape, Figure, Puzzle, Shape};
use loshu_messages::say;
use loshu_model::CellId;

/// A row and a column, from 1. In a figure of one's own they count the lines and characters of its drawing.
pub type Spot = (i32, i32);

/// A puzzle whose figure has gained or lost cells.
pub struct Reshaped {
    pub puzzle: Puzzle,
    /// What has become of each cell that the figure had.
    pub moved: Vec<Option<CellId>>,
}

impl Puzzle {
    /// Where each cell of the figure is, if that is a grid or one's own.
    pub fn spots(&self) -> Option<Vec<Spot>> {
        let (figure, written) = self.editable_figure().ok()?;
        if let Shape::Own(_) = figure.shape {
            return Some(SketchText::of(&self.source, written).spots());
        }
        Some(figure.board().map(|cell| figure.spot_of(cell)).collect())
    }

    pub(super) fn editable_figure(&self) -> Result<(&Figure, &WrittenFigure)> {
        match (&self.figure, &self.outline.figure) {
            (Some(figure @ Figure { shape: Shape::Grid { .. } | Shape::Own(_), .. }), Some(written)) => {
                Ok((figure, written))
            }
            _ => Err(Error::new(say::figure_is_fixed()).with_hint(say::draw_own_figure())),
        }
    }

    /// The puzzle without these cells and their givens. A curve goes on through its other cells, if enough are left.
    pub fn without_cells(&self, cells: &[CellId]) -> Result<Reshaped> {
        let (figure, written) = self.editable_figure()?;
        self.check_in_figure(cells)?;
        let (going, staying): (Vec<CellId>, Vec<CellId>) =
            figure.board().partition(|cell| cells.contains(cell));
        if staying.is_empty() {
            return Err(Error::new(say::no_cell_would_be_left()).with_hint(say::add_cell_first()));
        }
        self.check_no_mapped_clue_on(&going)?;

        let mut rewrite = Rewrite::of(&self.source);
        if let Shape::Own(_) = figure.shape {
            SketchText::of(&self.source, written).rub_out(&going, &mut rewrite);
        } else {
            self.draw_holes(figure, written, &going, &mut rewrite);
        }
        let spots = self.spots().unwrap_or_default();
        let left = staying.iter().map(|cell| spots[cell.index()]).collect();
        self.reshaped(&Reshaping::between(&spots, left), rewrite)
    }

    /// The puzzle with a cell in a grid's hole, or at an empty spot in or beside a figure of one's own.
    pub fn with_cell_at(&self, spot: Spot) -> Result<Reshaped> {
        let (figure, written) = self.editable_figure()?;
        let mut rewrite = Rewrite::of(&self.source);
        if let Shape::Own(_) = figure.shape {
            SketchText::of(&self.source, written).write(spot, self.mark_for_new_cell(), &mut rewrite)?;
        } else {
            self.fill_hole(figure, written, spot, &mut rewrite)?;
        }
        let spots = self.spots().unwrap_or_default();
        let mut more = spots.clone();
        more.insert(spots.partition_point(|&other| other < spot), spot);
        self.reshaped(&Reshaping::between(&spots, more), rewrite)
    }

    pub(super) fn check_in_figure(&self, cells: &[CellId]) -> Result<()> {
        if cells.iter().any(|cell| cell.index() >= self.cells_that_take_givens()) {
            return Err(Error::new(say::cell_outside_figure()).with_hint(say::choose_cells_of_figure()));
        }
        Ok(())
    }

    /// A label outside the grid names no cell: it stays with its line.
    fn check_no_mapped_clue_on(&self, cells: &[CellId]) -> Result<()> {
        for (clue, written) in self.clues.iter().zip(&self.outline.clues) {
            let is_mapped = matches!(written.place, CluePlace::Marks(_) | CluePlace::Sign);
            if is_mapped
                && clue.kind.shape != ClueShape::Outside
                && let Some(&cell) = clue.cells.iter().find(|cell| cells.contains(cell))
            {
                return Err(self.still_named(&self.reference(cell), written.span));
            }
        }
        Ok(())
    }

    /// A letter, by which curves and rules can call the cell, for as long as one is free.
    fn mark_for_new_cell(&self) -> char {
        ('a'..='z').find(|letter| !self.declares(&letter.to_string())).unwrap_or('?')
    }

    fn draw_holes(&self, figure: &Figure, written: &WrittenFigure, cells: &[CellId], rewrite: &mut Rewrite) {
        if written.marks.is_empty() {
            let mark = |place: &Option<CellId>| match place {
                Some(cell) if !cells.contains(cell) => " ?",
                _ => " -",
            };
            let row = |row: &Vec<Option<CellId>>| format!(" {}", row.iter().map(mark).collect::<String>());
            rewrite.add_block(written.statement, &figure.table().iter().map(row).collect::<Vec<_>>());
            return;
        }
        for mark in cells.iter().map(|cell| &written.marks[cell.index()]) {
            if mark.meaning() == Meaning::Name {
                rewrite.overwrite(mark.span, "-");
            } else {
                self.write_in_cell(written, mark, "-", rewrite);
            }
        }
    }

    fn fill_hole(
        &self,
        figure: &Figure,
        written: &WrittenFigure,
        spot: Spot,
        rewrite: &mut Rewrite,
    ) -> Result<()> {
        let Some(at) = figure.holes.iter().position(|&(row, column)| (row as i32, column as i32) == spot)
        else {
            return Err(Error::new(say::no_room_for_cell()).with_hint(say::choose_hole()));
        };
        let mark = &written.holes[at];
        if mark.labels().is_some_and(|labels| labels != ("", "")) {
            let error = Error::new(say::hole_holds_clue()).with_hint(say::change_that_first());
            return Err(error.at(mark.span).locate(&self.source, 1));
        }
        self.write_in_cell(written, mark, if written.is_compact { "." } else { "?" }, rewrite);
        Ok(())
    }
}
