//! Finds the cells, in cell order.

use super::Lowering;
use super::figure::Drawn;
use super::pool::Listing;
use super::runs::{Ends, Run};
use super::scope::{Binding, Meaning};
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::reading::characters::BOX;
use crate::reading::token::local_names;
use crate::reading::{Kind, Token, decimals, mark};
use crate::signs::trees;
use crate::syntax::{Node, Statement};
use loshu_messages::say;
use loshu_model::{CellId, Domain, Span};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Of the figure, or named by `cells`.
    Placed,
    Letter,
    Box,
    /// Of `free` or `hidden`, with its statement.
    Free(usize),
    Numeral,
    Sign,
    /// With the number of its trees.
    Bracketing(usize),
}

pub struct Found {
    pub role: Role,
    /// Where it first appears.
    pub span: Span,
    /// Whether it is in a word of several symbols.
    pub is_digit: bool,
    /// Whether it starts such a word.
    pub leads: bool,
}

impl Found {
    /// It is symbol `at` of a word of several.
    fn mark_as_digit(&mut self, word: &Token, at: usize) {
        self.is_digit = true;
        // `A.BC` may be below 1.
        self.leads |= at == 0 && word.text.chars().nth(1) != Some(decimals::POINT);
    }
}

/// What the first pass learns of the cells.
#[derive(Default)]
pub struct Cells {
    /// One for each shown cell, and then for each hidden one.
    pub found: Vec<Found>,
    /// The values of those that draw from the pool.
    pub pool: Domain,
    pub listing: Listing,
    pub has_long_words: bool,
    /// How many of them are boxes.
    boxes: usize,
    /// The words that have a hidden letter, to be gone through again once it has its cell.
    with_hidden: Vec<Token>,
}

impl Cells {
    pub fn with(&self, wanted: impl Fn(Role) -> bool) -> impl Iterator<Item = (CellId, &Found)> {
        (0..).map(CellId).zip(&self.found).filter(move |(_, found)| wanted(found.role))
    }

    pub fn first(&self, role: Role) -> Option<&Found> {
        self.found.iter().find(|found| found.role == role)
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn find_cells(&mut self, drawn: Option<&Drawn>) -> Result<Cells> {
        let mut cells = Cells::default();
        if let (Some(figure), Some(written)) = (&self.figure, &self.outline.figure) {
            let span = written.statement;
            let names: Vec<String> = figure.board().map(|cell| figure.name(cell)).collect();
            for name in names {
                self.add_cell(&mut cells, name, Role::Placed, span)?;
            }
        }
        if let Some(drawn) = drawn {
            self.name_drawn_cells(drawn)?;
        }
        for (at, statement) in self.statements.iter().enumerate() {
            self.declare_cells(&mut cells, at)?;
            self.find_in_statement(&mut cells, statement)?;
        }
        self.add_hidden_cells(&mut cells)?;
        for word in std::mem::take(&mut cells.with_hidden) {
            self.mark_hidden_letters(&mut cells, &word).map_err(|error| error.at(word.span))?;
        }
        Ok(cells)
    }

    /// Until it has its domain, a cell is taken to be 0.
    pub(super) fn add_cell(
        &mut self,
        cells: &mut Cells,
        name: String,
        role: Role,
        span: Span,
    ) -> Result<CellId> {
        limits::CELLS.check(cells.found.len() + 1).map_err(|error| error.at(span))?;
        cells.found.push(Found { role, span, is_digit: false, leads: false });
        Ok(self.builder.model.add_cell(name, Domain::default()))
    }

    fn name_drawn_cells(&mut self, drawn: &Drawn) -> Result<()> {
        let marks = (0..).map(CellId).zip(&drawn.cells);
        for (cell, mark) in marks.filter(|(_, mark)| mark.meaning() == mark::Meaning::Name) {
            // A letter is the same cell everywhere, so it needs no declaration before its use.
            let is_letter = Token::new(&mark.text, mark.span, true).kind == Kind::Word;
            self.declare(&mark.text, if is_letter { 0 } else { drawn.at + 1 }, Meaning::Cell(cell))
                .map_err(|error| error.with_hint(say::name_cells_apart()).at(mark.span))?;
            self.builder.model.cells[cell.index()].name = mark.text.clone();
        }
        Ok(())
    }

    /// The letters, boxes, signs and bracketings of a statement, in the order of its tokens.
    fn find_in_statement(&mut self, cells: &mut Cells, statement: &'a Statement<'a>) -> Result<()> {
        let locals = statement.sentences.iter().flat_map(|sentence| local_names(&sentence.tokens));
        let locals: FxHashSet<&str> = locals.map(|name| name.text.as_str()).collect();
        let mut runs = self.runs_to_bracket(statement);
        runs.sort_by_key(|run| Reverse(Ends::of(run).last));
        for token in statement.tokens() {
            // A declared name hides a longer word that is spelt like it.
            let is_hidden = || {
                locals.contains(token.text.as_str())
                    || (token.text.chars().count() > 1 && self.scope.names.contains_key(&token.text))
            };
            if token.kind == Kind::Word && !is_hidden() {
                self.find_in_word(cells, token, &locals).map_err(|error| error.at(token.span))?;
            }
            if token.is_sign_blank() {
                let name = format!("○{}", self.scope.signs.blanks.len() + 1);
                let cell = self.add_cell(cells, name, Role::Sign, token.span)?;
                self.scope.signs.blanks.insert(token.serial, cell);
            }
            while let Some(run) = runs.pop_if(|run| Ends::of(run).last == token.serial) {
                self.add_bracketing(cells, run)?;
            }
        }
        Ok(())
    }

    fn add_bracketing(&mut self, cells: &mut Cells, run: &'a Node<'a>) -> Result<()> {
        let numbers = Run::of(run).operands.len();
        limits::BRACKETED.check(numbers).map_err(|error| error.at(run.span()))?;
        let name = format!("brackets {}", self.scope.signs.bracketed.len() + 1);
        let cell = self.add_cell(cells, name, Role::Bracketing(trees(numbers)), run.span())?;
        self.scope.signs.bracketed.insert(Ends::of(run), cell);
        Ok(())
    }

    fn find_in_word(&mut self, cells: &mut Cells, word: &Token, locals: &FxHashSet<&str>) -> Result<()> {
        let is_long = word.text.chars().count() > 1;
        cells.has_long_words |= is_long;
        let mut has_hidden = false;
        for (at, symbol) in decimals::symbols(&word.text).enumerate().filter(|(_, it)| !it.is_ascii_digit()) {
            let name = symbol.to_string();
            let cell = match self.scope.names.get(&name) {
                _ if symbol == BOX => self.add_box(cells, word)?,
                Some(Binding { meaning: Meaning::Let(_) | Meaning::Array(_) | Meaning::Hidden, .. })
                    if !is_long =>
                {
                    continue;
                }
                Some(Binding {
                    meaning: Meaning::Let(_) | Meaning::Array(_) | Meaning::Function, ..
                }) => {
                    return Err(not_a_letter(symbol, word));
                }
                _ if locals.contains(name.as_str()) => return Err(not_a_letter(symbol, word)),
                Some(Binding { meaning: Meaning::Hidden, .. }) => {
                    has_hidden = true;
                    continue;
                }
                Some(&Binding { meaning: Meaning::Cell(cell), .. }) => cell,
                None => {
                    let cell = self.add_cell(cells, name.clone(), Role::Letter, word.span)?;
                    self.declare(&name, 0, Meaning::Cell(cell))?;
                    cell
                }
            };
            if is_long {
                cells.found[cell.index()].mark_as_digit(word, at);
            }
        }
        if has_hidden {
            cells.with_hidden.push(word.clone());
        }
        self.remark_on_word(word);
        Ok(())
    }

    fn mark_hidden_letters(&self, cells: &mut Cells, word: &Token) -> Result<()> {
        for (at, symbol) in decimals::symbols(&word.text).enumerate() {
            if let Some(cell) = self.letter(symbol, word)? {
                cells.found[cell.index()].mark_as_digit(word, at);
            }
        }
        Ok(())
    }

    fn add_box(&mut self, cells: &mut Cells, word: &Token) -> Result<CellId> {
        cells.boxes += 1;
        let cell = self.add_cell(cells, format!("{BOX}{}", cells.boxes), Role::Box, word.span)?;
        self.scope.boxes.entry(word.serial).or_default().push(cell);
        Ok(cell)
    }
}

pub fn not_a_letter(symbol: char, word: &Token) -> Error {
    Error::new(say::name_as_letter(symbol, quoted(&word.text))).with_hint(say::use_lower_case_name())
}
