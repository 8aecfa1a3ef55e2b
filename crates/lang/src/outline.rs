//! Where a puzzle's constants, givens, clues and cells stand in its text. The [edits](crate::edit) go by this.

use crate::CurveKind;
use crate::reading::mark::Mark;
use loshu_model::{CellId, Given, Span};

#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub constants: Vec<Constant>,
    /// The givens that the text states, in the order of the model's.
    pub givens: Vec<WrittenGiven>,
    /// One for each of the puzzle's clues.
    pub clues: Vec<WrittenClue>,
    /// One for each shown cell.
    pub cells: Vec<WrittenCell>,
    /// The expression after `maximize` or `minimize`.
    pub objective: Option<Span>,
    pub(crate) figure: Option<WrittenFigure>,
    pub(crate) givens_statement: Option<Span>,
}

/// A number or a list that `let` names, and that depends on no cell.
#[derive(Clone, Debug)]
pub struct Constant {
    pub name: String,
    /// What follows the `=`.
    pub value: Span,
    /// Whether the size of the figure depends on it.
    pub sizes_figure: bool,
}

#[derive(Clone, Debug)]
pub struct WrittenGiven {
    pub given: Given,
    pub span: Span,
    pub(crate) place: GivenPlace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GivenPlace {
    Drawing,
    /// A map of clues.
    Map,
    /// The `givens` statement.
    Statement,
}

#[derive(Clone, Debug)]
pub struct WrittenClue {
    /// Its call, or its label or sign in a map.
    pub span: Span,
    /// The whole statement that states it, with any map.
    pub(crate) statement: Span,
    pub(crate) place: CluePlace,
}

impl WrittenClue {
    pub fn is_in_loop(&self) -> bool {
        matches!(self.place, CluePlace::CallInLoop | CluePlace::CallAmongRules)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum CluePlace {
    /// A call that is a statement of its own, with the arguments that are its cells.
    Call {
        cells: Span,
    },
    /// A call, under a `for` that states nothing but clues.
    CallInLoop,
    /// A call, under a `for` that has other rules too.
    CallAmongRules,
    /// These marks of a map, each of which is `.` where there is no clue.
    Marks(Vec<Span>),
    /// A sign between two cells of a map.
    Sign,
    /// The label in a hole such as `16\7`, for the cells below it or to its right.
    Down(Mark),
    Across(Mark),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    Number,
    /// A `○`, whose values number the puzzle's signs.
    Sign,
    /// The tree of a run under `any brackets`.
    Bracketing,
}

#[derive(Clone, Debug)]
pub struct WrittenCell {
    pub kind: CellKind,
    /// The symbol, name or mark that makes it; `None` in a figure that is not drawn.
    pub span: Option<Span>,
}

#[derive(Clone, Debug)]
pub(crate) struct WrittenFigure {
    /// Without its drawing.
    pub statement: Span,
    /// What is written in each cell; none if there is no drawing.
    pub marks: Vec<Mark>,
    /// What is written in each of a grid's holes.
    pub holes: Vec<Mark>,
    /// Whether the drawing has one character a cell.
    pub is_compact: bool,
    pub curve_statements: Vec<(CurveKind, Span)>,
    /// Where `lines`, `circles` and `areas` call a cell by its given.
    pub called_by_given: Vec<(CellId, Span)>,
}
