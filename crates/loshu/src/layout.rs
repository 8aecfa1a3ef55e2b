//! The shape of a grid or of a figure of one's own as data, and edits of it.

use crate::editing::cell_ids;
use crate::{Error, Puzzle};
use loshu_lang::{Reshaped, Shape};
use loshu_model::Given;

/// Where a figure's cells are, and what joins them; see [`Puzzle::layout`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The rows and the columns of a grid; none for a figure of one's own.
    pub grid: Option<(usize, usize)>,
    /// The row and the column of each cell of the figure, from 1. In a figure of one's own they count the lines and
    /// the characters of its drawing, so a row is as high as two columns are wide.
    pub spots: Vec<(i32, i32)>,
    /// Those of a figure of one's own, in the order in which they are stated.
    pub curves: Vec<Curve>,
}

/// One of the `lines`, `circles` or `areas` of a figure of one's own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Curve {
    /// Which of the three it is.
    pub kind: CurveKind,
    /// In order, as indices into [`Puzzle::cell_names`].
    pub cells: Vec<usize>,
}

/// How a [`Curve`] marks its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CurveKind {
    /// It goes through them in order.
    Line,
    /// It goes through them, and back to the first.
    Circle,
    /// It goes round them.
    Area,
}

/// Edits of the figure. Comments, givens and curves stay with their cells, and `board[5]` or `lines[2]` in a rule is
/// renumbered. It is an error to remove what a rule or a clue names.
///
/// ```
/// use loshu::{CurveKind, Puzzle};
///
/// let pair = Puzzle::parse("figure:\n  a\n")?.add_cell(2, 3)?.add_curve(CurveKind::Line, &[0, 1])?;
/// assert_eq!(pair.text(), "figure:\n  a\n    b\nlines (a b)\n");
/// assert_eq!(Puzzle::parse("grid 2")?.remove_cells(&[1])?.text(), "grid 2:\n  ? -\n  ? ?");
/// # Ok::<(), loshu::Error>(())
/// ```
impl Puzzle {
    /// The shape of its figure, if that is a grid or one's own. No other can be edited.
    pub fn layout(&self) -> Option<Layout> {
        let figure = self.compiled().figure.as_ref()?;
        let curve = |curve: &loshu_lang::Curve| Curve {
            kind: match curve.kind {
                loshu_lang::CurveKind::Line => CurveKind::Line,
                loshu_lang::CurveKind::Circle => CurveKind::Circle,
                loshu_lang::CurveKind::Area => CurveKind::Area,
            },
            cells: curve.cells.iter().map(|cell| cell.index()).collect(),
        };
        Some(Layout {
            grid: if let Shape::Grid { rows, columns } = figure.shape { Some((rows, columns)) } else { None },
            spots: self.compiled().spots()?,
            curves: figure.curves.iter().map(curve).collect(),
        })
    }

    /// Makes a grid's hole a cell, or adds a cell to a figure of one's own. That grows upwards or to the left for a
    /// [spot](Layout::spots) below 1.
    pub fn add_cell(&self, row: i32, column: i32) -> Result<Self, Error> {
        self.reshaped(self.compiled().with_cell_at((row, column)))
    }

    /// Makes these cells of a grid holes, or takes them out of a figure of one's own. Their givens go with them. A
    /// curve goes on through its other cells, if enough are left.
    pub fn remove_cells(&self, cells: &[usize]) -> Result<Self, Error> {
        self.reshaped(self.compiled().without_cells(&cell_ids(cells)))
    }

    /// Adds a curve to a figure of one's own.
    pub fn add_curve(&self, kind: CurveKind, cells: &[usize]) -> Result<Self, Error> {
        let kind = match kind {
            CurveKind::Line => loshu_lang::CurveKind::Line,
            CurveKind::Circle => loshu_lang::CurveKind::Circle,
            CurveKind::Area => loshu_lang::CurveKind::Area,
        };
        let curve = loshu_lang::Curve { kind, cells: cell_ids(cells) };
        self.edited(|puzzle| puzzle.with_curve(&curve))?.with_added_givens_of(self)
    }

    /// Takes out the curve that has this index in [`Layout::curves`].
    pub fn remove_curve(&self, index: usize) -> Result<Self, Error> {
        self.edited(|puzzle| puzzle.without_curve(index))?.with_added_givens_of(self)
    }

    /// The rule that all the curves have the same sum, if there are curves and no rule yet. For loshu's own front ends,
    /// and not stable.
    #[doc(hidden)]
    pub fn equal_sums_rule(&self) -> Option<String> {
        let figure = self.compiled().figure.as_ref()?;
        let kinds =
            loshu_lang::CurveKind::ALL.into_iter().filter(|&kind| figure.curves_of(kind).next().is_some());
        let lists: Vec<&str> = kinds.map(loshu_lang::CurveKind::list).collect();
        let has_rule =
            self.compiled().passages.iter().any(|it| matches!(it.subject, loshu_lang::Subject::Rule));
        (!lists.is_empty() && !has_rule).then(|| format!("same(sums({}))", lists.join(", ")))
    }

    /// The puzzle that an edit has made, with the added givens in the cells that were theirs.
    fn reshaped(&self, edit: Result<Reshaped, loshu_lang::Error>) -> Result<Self, Error> {
        let Reshaped { puzzle, moved } = edit.map_err(Error::from_lang)?;
        let follow = |given: &Given| {
            Some(Given { cell: (*moved.get(given.cell.index())?)?, value: given.value.clone() })
        };
        Ok(self.edited(|_| Ok(puzzle))?.add_givens(self.added_givens().iter().filter_map(follow).collect()))
    }
}
