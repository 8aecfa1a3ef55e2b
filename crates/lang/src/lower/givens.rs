//! The givens that a text states: in its drawing, in maps of clues, and after `givens`.

use super::Lowering;
use super::figure::Drawn;
use crate::error::{Error, Result, quoted};
use crate::outline::{GivenPlace, WrittenGiven};
use crate::reading::mark::Meaning;
use crate::syntax::GivenEntry;
use crate::{Figure, Puzzle};
use loshu_messages::say;
use loshu_model::{CellId, Domain, Given, Model, Span};

impl Puzzle {
    /// How many cells take givens: those of the figure, or all if there is none.
    pub fn cells_that_take_givens(&self) -> usize {
        cells_that_take_givens(self.figure.as_ref(), &self.model)
    }
}

fn cells_that_take_givens(figure: Option<&Figure>, model: &Model) -> usize {
    figure.map_or(model.shown(), |figure| figure.places.len())
}

impl Lowering<'_> {
    /// States a given, unless it is a 0 that stands for a blank.
    pub(super) fn give(&mut self, given: Given, span: Span, place: GivenPlace) {
        if !given.value.is_zero() || self.scope.offers_zero(given.cell) {
            self.builder.model.givens.push(given.clone());
            self.outline.givens.push(WrittenGiven { given, span, place });
        }
    }

    pub(super) fn give_drawn(&mut self, drawn: &Drawn, pool: &Domain) {
        // Where 0 is one of two numbers and the blanks have a mark of their own, nobody means it as a blank.
        let is_binary =
            pool.size() == 2.into() && drawn.cells.iter().any(|mark| mark.meaning() == Meaning::Blank);
        for (cell, mark) in (0..).map(CellId).zip(&drawn.cells) {
            let Meaning::Number(value) = mark.meaning() else { continue };
            if value.is_zero() && pool.contains(&value) && !is_binary {
                self.notes.add(mark.span, say::drawn_zero_is_given());
            } else if !value.is_zero() && !pool.contains(&value) {
                self.notes.add(mark.span, say::given_not_in_pool(quoted(&value)));
            }
            self.give(Given { cell, value }, mark.span, GivenPlace::Drawing);
        }
    }

    /// `givens 3, ?, 5`.
    pub(super) fn give_listed(&mut self, entries: &[GivenEntry], statement: Span) -> Result<()> {
        if self.outline.givens_statement.is_some() {
            return Err(super::repeated(say::verbatim("`givens`"), say::keep_one()));
        }
        self.outline.givens_statement = Some(statement);
        let cells = cells_that_take_givens(self.figure.as_ref(), &self.builder.model);
        if entries.len() != cells {
            return Err(Error::new(say::wrong_givens_statement(
                say::values(entries.len()),
                say::cells(cells),
            ))
            .with_hint(say::one_entry_a_cell()));
        }
        for (cell, entry) in (0..).map(CellId).zip(entries) {
            let Some(value) = entry.value.clone() else { continue };
            if !value.is_zero() && !self.builder.model.cells[cell.index()].domain.contains(&value) {
                self.notes.add(entry.span, say::given_not_in_pool(quoted(&value)));
            }
            self.give(Given { cell, value }, entry.span, GivenPlace::Statement);
        }
        Ok(())
    }
}
