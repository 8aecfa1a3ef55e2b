//! Writing givens into a puzzle's text: in its drawing where they fit, and else in a `givens` statement.

use super::Rewrite;
use crate::error::{Error, Result};
use crate::lower::plain;
use crate::outline::{GivenPlace, WrittenFigure};
use crate::reading::characters::is_bar;
use crate::reading::lines;
use crate::reading::mark::{Mark, Meaning};
use crate::{Puzzle, Shape};
use loshu_messages::say;
use loshu_model::{CellId, Given, Int, Span};
use std::collections::{BTreeMap, BTreeSet};

type Givens = BTreeMap<CellId, Int>;

/// Whether new givens are written into the drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Drawn {
    WhereTheyFit,
    Never,
}

impl Puzzle {
    /// The puzzle with a text that states exactly these givens. A cell that is given twice has the first.
    pub fn with_written_givens(&self, givens: &[Given]) -> Result<Self> {
        let wanted: Givens = givens.iter().rev().map(|given| (given.cell, given.value.clone())).collect();
        // A number may change how a drawing is read, as when it is wider than its box. The statement never does.
        for drawn in [Drawn::WhereTheyFit, Drawn::Never] {
            let Ok(puzzle) = self.rewritten(self.givens_rewrite(&wanted, drawn)) else { continue };
            let stated: BTreeSet<_> =
                puzzle.model.givens.iter().map(|given| (&given.cell, &given.value)).collect();
            if stated.into_iter().eq(&wanted) && puzzle.has_cells_of(self) {
                return Ok(puzzle);
            }
        }
        Err(Error::new(say::givens_cannot_be_written()).with_hint(say::state_givens_as_rules()))
    }

    pub(super) fn has_cells_of(&self, other: &Self) -> bool {
        self.model.cells.iter().map(|cell| &cell.name).eq(other.model.cells.iter().map(|cell| &cell.name))
    }

    fn givens_rewrite(&self, wanted: &Givens, drawn: Drawn) -> Rewrite<'_> {
        let mut rewrite = Rewrite::of(&self.source);
        let mut left = wanted.clone();
        for written in self.outline.givens.iter().filter(|written| written.place == GivenPlace::Map) {
            if wanted.get(&written.given.cell) == Some(&written.given.value) {
                left.remove(&written.given.cell);
            } else {
                rewrite.overwrite(written.span, ".");
            }
        }
        if let Some(figure) = &self.outline.figure {
            if !figure.marks.is_empty() {
                self.redraw(figure, wanted, &mut left, drawn, &mut rewrite);
            } else if drawn == Drawn::WhereTheyFit && !left.is_empty() {
                self.add_drawing(figure, &mut left, &mut rewrite);
            }
        }
        match self.outline.givens_statement {
            Some(statement) if left.is_empty() => rewrite.remove_statement(statement),
            Some(statement) => rewrite.replace(statement, self.givens_statement(&left)),
            None if left.is_empty() => {}
            None => rewrite.append(&self.givens_statement(&left)),
        }
        rewrite
    }

    pub(crate) fn givens_statement(&self, givens: &Givens) -> String {
        let cells = (0..).map(CellId).take(self.cells_that_take_givens());
        let entries: Vec<String> =
            cells.map(|cell| givens.get(&cell).map_or("?".into(), Int::to_string)).collect();
        format!("givens {}", entries.join(", "))
    }

    /// Draws a figure that had no drawing, and takes the givens that it shows out of `left`.
    fn add_drawing(&self, written: &WrittenFigure, left: &mut Givens, rewrite: &mut Rewrite) {
        let Some(figure) = &self.figure else { return };
        let mut slots = plain::slots(figure, None);
        plain::fill(&mut slots, left);
        rewrite.add_block(written.statement, &plain::drawing(&slots));
    }

    /// Changes the marks of the drawing, and takes the givens that it then shows out of `left`.
    fn redraw(
        &self,
        figure: &WrittenFigure,
        wanted: &Givens,
        left: &mut Givens,
        drawn: Drawn,
        rewrite: &mut Rewrite,
    ) {
        let in_drawing = self.outline.givens.iter().filter(|written| written.place == GivenPlace::Drawing);
        let old: Givens =
            in_drawing.map(|written| (written.given.cell, written.given.value.clone())).collect();
        let mut shown = Givens::new();
        for (cell, mark) in (0..).map(CellId).zip(&figure.marks) {
            let is_shown = match wanted.get(&cell) {
                Some(value) if old.get(&cell) == Some(value) => true,
                Some(value) if drawn == Drawn::WhereTheyFit && left.contains_key(&cell) => {
                    self.write_in_cell(figure, mark, &value.to_string(), rewrite)
                }
                _ => false,
            };
            if is_shown {
                left.remove(&cell);
                shown.insert(cell, wanted[&cell].clone());
            } else if old.contains_key(&cell) {
                self.write_in_cell(figure, mark, if figure.is_compact { "." } else { "?" }, rewrite);
            }
        }
        // A curve can call a cell by its given only while that cell alone shows it.
        for &(cell, span) in &figure.called_by_given {
            let mut holders = shown.iter().filter(|(_, value)| old.get(&cell) == Some(value));
            if holders.next().map(|(holder, _)| *holder) != Some(cell) || holders.next().is_some() {
                rewrite.replace(span, format!("board[{}]", cell.0 + 1));
            }
        }
    }

    /// Writes `text` in place of a mark, keeping the other marks in their columns. Says whether it could.
    pub(super) fn write_in_cell(
        &self,
        figure: &WrittenFigure,
        mark: &Mark,
        text: &str,
        rewrite: &mut Rewrite,
    ) -> bool {
        if mark.meaning() == Meaning::Name || (figure.is_compact && text.len() > 1) {
            return false;
        }
        if mark.text.is_empty() {
            return self.write_in_empty_box(mark.span, text, rewrite);
        }
        let width = rewrite.width(mark.span);
        let excess = text.len().saturating_sub(width);
        let spare = rewrite.spaces_before(mark.span.start).saturating_sub(1);
        // In a figure of one's own, a cell that is pushed aside is in another place.
        let is_placed = self.figure.as_ref().is_some_and(|figure| matches!(figure.shape, Shape::Own(_)));
        if is_placed && excess > spare {
            return false;
        }
        let span = Span { start: mark.span.start - excess.min(spare), end: mark.span.end };
        let width = if figure.is_compact { 0 } else { width };
        rewrite.replace(span, format!("{text:>width$}"));
        true
    }

    /// The span of an empty box takes in its bars, and that of an empty field its whole row.
    fn write_in_empty_box(&self, span: Span, text: &str, rewrite: &mut Rewrite) -> bool {
        let [left, inside @ .., right] = &lines::glyphs(&self.source, span)[..] else { return false };
        let room = Span { start: left.span.end, end: right.span.start };
        let width = rewrite.width(room);
        let is_box =
            is_bar(left.plain) && is_bar(right.plain) && inside.iter().all(|glyph| glyph.plain == ' ');
        if !is_box || text.len() > width {
            return false;
        }
        rewrite.replace(room, format!("{text:^width$}"));
        true
    }
}
