//! A puzzle as the check sees it. `write` turns it into text, and `reference` says what it means.

use crate::meaning::reference::clues::ClueKind;
use crate::meaning::reference::figures::Figure;
use crate::meaning::reference::forms::Form;

/// An index into `Puzzle::cells`. The figure's cells come first, in `board` order.
pub type CellId = usize;

#[derive(Clone, Default)]
pub struct Puzzle {
    pub cells: Vec<Cell>,
    pub arrays: Vec<Array>,
    pub pool: Option<Pool>,
    pub figure: Option<Figure>,
    pub base: Option<i64>,
    pub allows_leading_zeros: bool,
    pub signs: Vec<Sign>,
    pub has_any_brackets: bool,
    /// The words of two or more symbols, wherever they stand.
    pub words: Vec<Vec<Symbol>>,
    /// The symbols of words with a point. They hold digits, and any of them may be 0.
    pub decimals: Vec<Symbol>,
    /// Those that the fields above do not stand for.
    pub statements: Vec<Statement>,
}

#[derive(Clone)]
pub struct Cell {
    /// How the text refers to it.
    pub name: String,
    pub kind: CellKind,
    pub given: Option<i64>,
}

#[derive(Clone, PartialEq)]
pub enum CellKind {
    InFigure,
    /// Made by `cells`.
    Named,
    Free(Vec<i64>),
    /// With its values.
    InArray(Vec<i64>),
    Letter,
    Box,
    Numeral,
    /// A `○`, which holds the place of its sign in the list.
    Sign,
    /// The number of a run's tree, among so many.
    Tree(usize),
}

/// Cells under one name, which hold `low` or the number after it. Without sizes it is one cell.
#[derive(Clone)]
pub struct Array {
    pub name: String,
    pub sizes: Vec<usize>,
    pub cells: Vec<CellId>,
    pub low: i64,
    pub is_hidden: bool,
}

#[derive(Clone)]
pub struct Pool {
    pub entries: Vec<i64>,
    pub repeats: bool,
}

#[derive(Clone)]
pub enum Statement {
    Rule(Term),
    For(Loops, Vec<Statement>),
    Let(Definition),
    Clue(Clue),
    Objective { keyword: &'static str, value: Term },
    UpTo(Exchanges),
}

#[derive(Clone)]
pub struct Definition {
    pub name: String,
    /// A value has none.
    pub parameters: Vec<String>,
    pub body: Term,
    /// It is stated by `clue`, and not by `let`.
    pub is_clue_kind: bool,
}

/// A standard clue that is drawn.
#[derive(Clone)]
pub struct Clue {
    pub kind: &'static ClueKind,
    pub cells: Vec<CellId>,
    pub label: Option<Term>,
    pub wording: ClueWording,
}

#[derive(Clone)]
pub enum ClueWording {
    Call,
    CallInLoop,
    /// The lines of a map that holds this clue alone.
    Map(Vec<String>),
    /// `down\across`, in the hole at this place of the grid's own drawing.
    InHole {
        row: usize,
        column: usize,
        mark: String,
    },
}

#[derive(Clone)]
pub enum Exchanges {
    Rotation,
    Reflection,
    Symmetry,
    Rows,
    Columns,
    Translation,
    Values,
    /// Each exchange is some cycles that happen together.
    Cycles(Vec<Vec<Vec<CellId>>>),
}

#[derive(Clone)]
pub enum Term {
    Number(i64),
    Cell(CellId),
    /// The name of a `let`, a parameter or a loop's item.
    Name(String),
    /// One of the figure's lists, such as `rows` or `boxes(1, 2)`.
    FigureList(String),
    Word(Vec<Symbol>),
    /// The symbols before a point, and after it.
    Decimal(Vec<Symbol>, Vec<Symbol>),
    /// How many blanks hold one of these.
    Uses(Vec<Sign>),
    /// An array, with no indices, one or two.
    Item(Array, Vec<Term>),
    List(Vec<Term>),
    Comprehension(Box<Term>, Box<Loops>),
    /// A function, test, operator, index or slice.
    Apply(&'static Form, Vec<Term>),
    /// A call of a `Definition`.
    Call(String, Vec<Term>),
    /// A standard clue that is only a test.
    ClueTest(Box<Clue>),
    /// The neighbours that no clue of these kinds marks.
    Unmarked(Vec<&'static str>),
    Run(Run),
}

#[derive(Clone)]
pub struct Loops {
    pub loops: Vec<Loop>,
    pub filter: Option<Term>,
}

#[derive(Clone)]
pub struct Loop {
    pub pattern: Vec<String>,
    pub list: Term,
}

#[derive(Clone, Copy)]
pub enum Symbol {
    Digit(i64),
    Cell(CellId),
}

/// Numbers with a sign, or a blank for one, between each two.
#[derive(Clone)]
pub struct Run {
    pub operands: Vec<Term>,
    pub links: Vec<Link>,
    /// The cell that chooses its brackets.
    pub tree: Option<CellId>,
}

#[derive(Clone, Copy)]
pub enum Link {
    Written(Sign),
    Blank(CellId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    Plus,
    Minus,
    Times,
    Divide,
    Join,
}

impl Puzzle {
    pub fn base(&self) -> i64 {
        self.base.unwrap_or(10)
    }

    pub fn add_cell(&mut self, name: impl Into<String>, kind: CellKind) -> CellId {
        self.cells.push(Cell { name: name.into(), kind, given: None });
        self.cells.len() - 1
    }

    pub fn cells_of(&self, kind: &CellKind) -> Vec<CellId> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].kind == *kind).collect()
    }

    pub fn is_hidden(&self, cell: CellId) -> bool {
        self.arrays.iter().any(|array| array.is_hidden && array.cells.contains(&cell))
    }

    pub fn definition(&self, name: &str) -> &Definition {
        for statement in &self.statements {
            if let Statement::Let(definition) = statement
                && definition.name == name
            {
                return definition;
            }
        }
        panic!("{name} is not defined")
    }
}
