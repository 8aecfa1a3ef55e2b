//! A puzzle as data: its constants, givens, clues and cells with their places in its text, and edits of them.

use crate::{Error, ErrorKind, Fraction, Integer, Puzzle};
use loshu_lang::{ClueConstant, Style};
use loshu_messages::say;
use loshu_model::{CellId, Span};
use std::fmt;
use std::ops::Range;

/// A number or a list that `let` names, and that depends on no cell; see [`Puzzle::constants`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Constant {
    /// Its name.
    pub name: String,
    /// The bytes of [`Puzzle::text`] that give its value.
    pub span: Range<usize>,
    /// Whether the size of the figure depends on it.
    pub sizes_figure: bool,
}

/// A given that the text states; see [`Puzzle::written_givens`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrittenGiven {
    /// Its cell, as an index into [`Puzzle::cell_names`].
    pub cell: usize,
    /// Its value.
    pub value: Integer,
    /// The bytes of [`Puzzle::text`] that state it.
    pub span: Range<usize>,
}

/// A cage, a line or another clue; see [`Puzzle::clues`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clue {
    /// The name of its kind, such as `cage`.
    pub kind: String,
    /// Its cells, as indices into [`Puzzle::cell_names`].
    pub cells: Vec<usize>,
    /// The numbers of its label, those of a list one by one. A `?` and a default are not among them.
    pub constants: Vec<Fraction>,
    /// Its label as [`Puzzle::add_clue`] takes it, without its kind's sign.
    pub label: String,
    /// Whether a `for` makes it, so that [`Puzzle::replace_clue`] refuses it.
    pub is_in_loop: bool,
    /// Whether its kind is drawn; one that is defined `with nothing` is not.
    pub is_drawn: bool,
    /// Whether its kind is drawn `with shading`, as a nonogram's is.
    pub shades: bool,
    /// The bytes of [`Puzzle::text`] that hold its call, or its label or sign in a map.
    pub span: Range<usize>,
}

/// What a cell holds; see [`Puzzle::cell_kinds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CellKind {
    /// A number.
    Number,
    /// One of the puzzle's signs, numbered from 1.
    Sign,
    /// One of the ways to bracket a run, numbered from 1.
    Bracketing,
}

/// What [`Solver::solve`](crate::Solver::solve) makes best; see [`Puzzle::objective`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Objective {
    /// Whether the puzzle says `maximize`, and not `minimize`.
    pub maximizes: bool,
    /// The bytes of [`Puzzle::text`] that hold the expression. A puzzle that was read from FlatZinc has none.
    pub span: Option<Range<usize>>,
}

/// An index that is too large stays one that no cell has.
pub(crate) fn cell_ids(cells: &[usize]) -> Vec<CellId> {
    cells.iter().map(|&cell| CellId(cell.try_into().unwrap_or(u32::MAX))).collect()
}

fn bytes(span: Span) -> Range<usize> {
    span.start..span.end
}

/// What a puzzle's text says, and where. A puzzle that was read from FlatZinc has no constants, givens or clues.
impl Puzzle {
    /// The text that it was read from, with its comments, and without any givens added since.
    pub fn text(&self) -> &str {
        self.flatzinc().map_or(self.compiled().source(), |origin| &origin.text)
    }

    /// The constants that [`edit_constant`](Self::edit_constant) can change.
    pub fn constants(&self) -> impl Iterator<Item = Constant> {
        self.compiled().outline.constants.iter().map(|constant| Constant {
            name: constant.name.clone(),
            span: bytes(constant.value),
            sizes_figure: constant.sizes_figure,
        })
    }

    /// The numbers of its pool, ascending, if the text lists them one by one and they do not `repeat`.
    pub fn listed_numbers(&self) -> Option<Vec<Integer>> {
        Some(self.compiled().listed_numbers()?.into_iter().map(Integer).collect())
    }

    /// The givens in its drawing, its maps and its `givens` statement.
    pub fn written_givens(&self) -> impl Iterator<Item = WrittenGiven> {
        self.compiled().outline.givens.iter().map(|written| WrittenGiven {
            cell: written.given.cell.index(),
            value: Integer(written.given.value.clone()),
            span: bytes(written.span),
        })
    }

    /// Its clues, in the order in which they are stated.
    pub fn clues(&self) -> impl Iterator<Item = Clue> {
        let compiled = self.compiled();
        compiled.clues.iter().zip(&compiled.outline.clues).map(|(clue, written)| Clue {
            kind: clue.kind.name.clone(),
            cells: clue.cells.iter().map(|cell| cell.index()).collect(),
            constants: clue.constants.iter().flat_map(ClueConstant::numbers).cloned().map(Fraction).collect(),
            label: clue.typed_label(),
            is_in_loop: written.is_in_loop(),
            is_drawn: clue.kind.style != Style::Nothing,
            shades: clue.kind.style == Style::Shading,
            span: bytes(written.span),
        })
    }

    /// Whether its cells stand in a grid or another figure.
    pub fn has_figure(&self) -> bool {
        self.compiled().figure.is_some()
    }

    /// What each cell holds, in cell order.
    pub fn cell_kinds(&self) -> impl ExactSizeIterator<Item = CellKind> {
        (0..self.cell_names().len()).map(|cell| match self.compiled().cell_kind(CellId(cell as u32)) {
            loshu_lang::CellKind::Number => CellKind::Number,
            loshu_lang::CellKind::Sign => CellKind::Sign,
            loshu_lang::CellKind::Bracketing => CellKind::Bracketing,
        })
    }

    /// For each cell, the bytes of [`text`](Self::text) that make it: its box, mark or name, the first word with
    /// its letter, or the run that it brackets. A cell of a figure that is not drawn has none.
    pub fn cell_spans(&self) -> impl ExactSizeIterator<Item = Option<Range<usize>>> {
        let written = &self.compiled().outline.cells;
        (0..self.cell_names().len()).map(|cell| written.get(cell)?.span.map(bytes))
    }

    /// Its `maximize` or `minimize`, which [`Solver::solve`](crate::Solver::solve) heeds, and other questions under
    /// [`Solver::best`](crate::Solver::best).
    pub fn objective(&self) -> Option<Objective> {
        let compiled = self.compiled();
        let maximizes = compiled.model.objective?.goal == loshu_model::Goal::Maximize;
        Some(Objective { maximizes, span: compiled.outline.objective.map(bytes) })
    }
}

/// Edits. Each gives a puzzle whose [`text`](Self::text) has that one change, and keeps its comments and layout.
///
/// ```
/// let puzzle = loshu::Puzzle::parse("let n = 3  # the length\nrow n")?;
/// let edited = puzzle.edit_constant("n", 2)?.edit_givens([None, Some(1)])?;
/// assert_eq!(edited.text(), "let n = 2  # the length\nrow n:\n  ? 1");
/// # Ok::<(), loshu::Error>(())
/// ```
impl Puzzle {
    /// Writes a title, on one line, in place of any that it has. A blank one leaves it with none.
    ///
    /// ```
    /// let titled = loshu::Puzzle::parse("row 2  # short")?.edit_title("One")?;
    /// assert_eq!(titled.edit_title("Two\nwords")?.text(), "title Two words\nrow 2  # short");
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn edit_title(&self, title: &str) -> Result<Self, Error> {
        self.edited(|puzzle| puzzle.with_title(title))?.with_added_givens_of(self)
    }

    /// Writes another value for a constant. Givens that were added are kept, which is an error if the cells change.
    pub fn edit_constant(&self, name: &str, value: impl fmt::Display) -> Result<Self, Error> {
        self.edited(|puzzle| puzzle.with_constant(name, &value.to_string()))?.with_added_givens_of(self)
    }

    /// Makes these numbers the pool, each to be used once. Under `numbers cards` they are written in `let cards`.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("let cards = [8, 3]; numbers cards; row 2")?;
    /// assert_eq!(puzzle.listed_numbers(), Some(vec![3.into(), 8.into()]));
    /// assert_eq!(puzzle.edit_numbers([5, 5])?.text(), "let cards = [5, 5]; numbers cards; row 2");
    /// assert_eq!(loshu::Puzzle::parse("numbers 1..3; row 2")?.listed_numbers(), None);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn edit_numbers(&self, numbers: impl IntoIterator<Item = impl Into<Integer>>) -> Result<Self, Error> {
        let numbers: Vec<_> = numbers.into_iter().map(|number| number.into().0).collect();
        self.edited(|puzzle| puzzle.with_numbers(&numbers))?.with_added_givens_of(self)
    }

    /// Makes the text state exactly these givens, which are as for [`with_given_values`](Self::with_given_values).
    /// Any that were added are dropped.
    pub fn edit_givens(
        &self,
        values: impl IntoIterator<Item = Option<impl Into<Integer>>>,
    ) -> Result<Self, Error> {
        let givens = self.givens_from_values(values)?;
        self.edited(|puzzle| puzzle.with_written_givens(&givens))
    }

    /// States one more clue. Its `cells` are indices into [`cell_names`](Self::cell_names). Its `label` is as a
    /// setter would type it: `15`, `12+`, `3, 1`, `?` or nothing.
    pub fn add_clue(&self, kind: &str, cells: &[usize], label: &str) -> Result<Self, Error> {
        self.edited(|puzzle| puzzle.with_clue(&puzzle.typed_clue(kind, cell_ids(cells), label)?))?
            .with_added_givens_of(self)
    }

    /// States such a clue for the one with this index in [`clues`](Self::clues). It is written where that one stood,
    /// or at the end if that was in a map which cannot hold it.
    pub fn replace_clue(
        &self,
        index: usize,
        kind: &str,
        cells: &[usize],
        label: &str,
    ) -> Result<Self, Error> {
        if index >= self.compiled().clues.len() {
            return Err(Error::saying(ErrorKind::Input, say::no_such_clue(index)));
        }
        self.edited(|puzzle| {
            puzzle.with_clue_replaced(index, &puzzle.typed_clue(kind, cell_ids(cells), label)?)
        })?
        .with_added_givens_of(self)
    }

    /// Takes out the clues for which `goes` holds. The givens in their maps stay.
    pub fn remove_clues(&self, goes: impl FnMut(Clue) -> bool) -> Result<Self, Error> {
        let going: Vec<bool> = self.clues().map(goes).collect();
        self.edited(|puzzle| puzzle.without_clues(|at| going[at]))?.with_added_givens_of(self)
    }

    /// Adds a statement at the end of the text.
    pub fn add_statement(&self, statement: &str) -> Result<Self, Error> {
        self.edited(|puzzle| puzzle.with_statement(statement))?.with_added_givens_of(self)
    }

    /// The puzzle that an edit makes, without any added givens.
    pub(crate) fn edited(
        &self,
        edit: impl FnOnce(&loshu_lang::Puzzle) -> Result<loshu_lang::Puzzle, loshu_lang::Error>,
    ) -> Result<Self, Error> {
        if self.flatzinc().is_some() {
            return Err(Error::saying(ErrorKind::Input, say::flatzinc_cannot_be_edited()));
        }
        Ok(Self::new(edit(self.compiled()).map_err(Error::from_lang)?, None))
    }

    /// This puzzle with the givens that were added to an earlier reading of it.
    pub(crate) fn with_added_givens_of(&self, earlier: &Self) -> Result<Self, Error> {
        if !earlier.added_givens().is_empty() && !self.cell_names().eq(earlier.cell_names()) {
            let error = Error::saying(ErrorKind::Input, say::givens_no_longer_fit());
            return Err(error.advising(say::state_givens_as_rules()));
        }
        Ok(self.add_givens(earlier.added_givens().to_vec()))
    }
}
