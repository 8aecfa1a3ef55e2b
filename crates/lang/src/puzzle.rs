//! A compiled puzzle, and what can be asked of it without searching.

use crate::error::{Error, Result};
use crate::givens::Board;
use crate::lower::{self, Plain, Scope, Shown};
use crate::note::Notes;
use crate::{
    CellKind, Clue, Conventions, Division, Doubts, Encoding, Entry, Equation, Figure, GivensReader, Note,
    Outline, Setting, Sign, limits, reading, syntax,
};
use loshu_messages::{Message, say};
use loshu_model::{CellId, Expr, ExprId, Int, Model, Rational, Span};
use std::sync::Arc;

/// A constant number named by `let`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: String,
    pub value: Rational,
}

/// A puzzle as it was understood.
#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    pub model: Model,
    pub title: Option<String>,
    /// The constants that may be replaced, with their present values.
    pub parameters: Vec<Parameter>,
    /// The constants that were replaced when it was read.
    pub settings: Vec<Setting>,
    pub notes: Vec<Note>,
    /// Whether version 1 of the language may have given this text other solutions. A count that was stored
    /// then must not be finished now.
    pub is_revised: bool,
    /// What holds of words, if it has any.
    pub conventions: Option<Conventions>,
    pub figure: Option<Figure>,
    /// The comparisons that are worth showing with their values filled in.
    pub equations: Vec<Equation>,
    pub clues: Vec<Clue>,
    pub divisions: Vec<Division>,
    /// Each `path` through one of the figure's own lists of pairs, with that list's name.
    pub paths: Vec<(ExprId, String)>,
    /// What a `○` may hold, in the order of its values.
    pub signs: Vec<Sign>,
    /// Its `numbers` statement, if it has one.
    pub pool_span: Option<Span>,
    /// How its boxes, shapes and letters may have been meant, if it has no solution as it stands.
    pub doubts: Doubts,
    /// Its statements, in order.
    pub passages: Vec<crate::Passage>,
    pub outline: Outline,
    /// Ascending by their conditions.
    pub(crate) sayings: Vec<(ExprId, Message)>,
    /// Its last `up to` statement, if it has one.
    pub(crate) up_to_span: Option<Span>,
    pub(crate) source: String,
    pub(crate) plain: Plain,
    pub(crate) scope: Arc<Scope>,
}

/// Compiles a puzzle, with `overrides` in place of the constants that they name.
pub fn compile(text: &str, overrides: &[Setting]) -> Result<Puzzle> {
    limits::TEXT.check(text.len())?;
    let mut notes = Notes::default();
    let mut stages = || {
        let script = reading::read(text, &mut notes)?;
        lower::puzzle(text, &script, &syntax::statements(&script.sentences)?, overrides, &mut notes)
    };
    let puzzle = stages().map_err(|error| reading::misplaced::explain(error, text).locate(text, 1))?;
    Ok(Puzzle {
        source: text.into(),
        settings: overrides.to_vec(),
        is_revised: notes.is_revised,
        notes: notes.locate(text),
        ..puzzle
    })
}

impl Puzzle {
    /// An error if `up to` names more exchanges than are allowed where the rules do not respect them. Only a
    /// search can tell whether they do.
    pub fn check_exchanges(&self, are_respected: impl FnOnce(&Model) -> bool) -> Result<()> {
        let (Some(up_to), Some(span)) = (&self.model.up_to, self.up_to_span) else { return Ok(()) };
        if up_to.order() <= limits::GROUP.most.into() || are_respected(&self.model) {
            return Ok(());
        }
        Err(limits::GROUP
            .exceeded()
            .with_hint(say::exchanges_against_rules())
            .at(span)
            .locate(&self.source, 1))
    }

    /// The clue whose rule has this condition.
    pub fn clue_with(&self, condition: ExprId) -> Option<&Clue> {
        self.clues.iter().find(|clue| clue.condition == Some(condition))
    }

    /// The equations that are drawn as they stand.
    pub fn drawn_equations(&self) -> impl Iterator<Item = &Equation> {
        self.equations.iter().filter(|equation| !equation.is_working)
    }

    pub fn cell_kind(&self, cell: CellId) -> CellKind {
        self.outline.cells.get(cell.index()).map_or(CellKind::Number, |written| written.kind)
    }

    /// What the cell may hold, if it is a blank for a sign; else nothing.
    pub fn signs_of(&self, cell: CellId) -> &[Sign] {
        if self.cell_kind(cell) == CellKind::Sign { &self.signs } else { &[] }
    }

    /// `□₁₂` for the box `□12`, so that its number is not taken for digits that follow it.
    pub fn subscripted(&self, cell: CellId) -> String {
        let lowered = |digit: u32| char::from_u32(u32::from('₀') + digit);
        let name = self.model.cells[cell.index()].name.chars();
        name.map(|symbol| symbol.to_digit(10).and_then(lowered).unwrap_or(symbol)).collect()
    }

    /// Whether the cell holds a way of bracketing a run.
    pub fn is_bracketing(&self, cell: CellId) -> bool {
        self.cell_kind(cell) == CellKind::Bracketing
    }

    /// Whether the word is a name of the puzzle's own.
    pub fn declares(&self, word: &str) -> bool {
        self.scope.vocabulary.declared.contains(word)
    }

    /// How many of the model's helpers are hidden cells. They come first, and the rest spell numerals.
    pub fn hidden_cells(&self) -> usize {
        self.scope.hidden.len()
    }

    /// The sentence that says what a condition does, if the language knows one.
    pub fn saying(&self, condition: ExprId) -> Option<&Message> {
        let at = self.sayings.binary_search_by_key(&condition, |&(said, _)| said).ok()?;
        Some(&self.sayings[at].1)
    }

    /// The base of its words and numerals.
    pub fn base(&self) -> u32 {
        self.scope.base
    }

    pub fn allows_leading_zeros(&self) -> bool {
        self.scope.leading_zeros
    }

    /// The user's text, which the rules' spans index.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The puzzle in the plain language. Compiling it gives the same solutions.
    pub fn plain(&self) -> String {
        self.plain.text()
    }

    /// Starts its plain text, which otherwise drops comments, with these comment lines.
    pub fn keep_comment(&mut self, comment: String) {
        self.plain.comment = comment;
    }

    /// Compiles a further number, condition or list over this puzzle's names.
    pub fn expression(&self, text: &str) -> Result<Expression> {
        self.lower_expression(text).map_err(|error| error.at(whole(text)).locate(text, 1))
    }

    fn lower_expression(&self, text: &str) -> Result<Expression> {
        limits::TEXT.check(text.len())?;
        let mut notes = Notes::default();
        let tokens = reading::read_expression(text, &self.scope.vocabulary, &mut notes)?;
        let (model, shown) = lower::expression(self, &syntax::lone_expression(&tokens)?, &mut notes)?;
        Ok(Expression { model, shown, text: text.into(), notes: notes.unplaced() })
    }

    /// A reader of givens for this puzzle.
    pub fn givens_reader(&self, encoding: Encoding) -> GivensReader {
        GivensReader::new(Board::of(self), encoding)
    }

    /// All the entries in a text of givens.
    pub fn read_givens(&self, text: &str) -> Result<Vec<Entry>> {
        let mut reader = self.givens_reader(Encoding::UTF_8);
        reader.push(text.as_bytes());
        reader.finish();
        reader.collect()
    }
}

fn whole(text: &str) -> Span {
    Span { start: 0, end: text.len() }
}

/// Something to work out on each solution.
#[derive(Clone, Debug)]
pub struct Expression {
    /// The puzzle's model, with this expression's nodes added.
    model: Model,
    shown: Shown,
    text: String,
    notes: Vec<Note>,
}

impl Expression {
    /// What looks like a slip in it.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Its value, or its values if it is a list; `None` where one is undefined.
    pub fn evaluate(&self, filling: &[Int]) -> Vec<Option<Rational>> {
        let exprs = &self.model.exprs;
        match &self.shown {
            Shown::One(id) => vec![exprs.value(*id, filling)],
            Shown::Many { items, .. } => {
                let present = items.iter().filter(|item| exprs.holds(item.present, filling));
                present.map(|item| exprs.value(item.value, filling)).collect()
            }
        }
    }

    /// Numbers that are the same on two fillings just if the expression is, so that `[[1], [2, 3]]` is not taken for
    /// `[[1, 2], [3]]`. `None` where anything in it is undefined.
    pub fn key(&self, filling: &[Int]) -> Option<Vec<Rational>> {
        let mut key: Vec<Rational> = self.evaluate(filling).into_iter().collect::<Option<_>>()?;
        if let Shown::Many { nesting, .. } = &self.shown
            && !nesting.is_empty()
        {
            let numbers = key.len();
            for part in nesting.iter().filter(|part| self.model.exprs.holds(part.present, filling)) {
                key.push((2 * part.depth + usize::from(part.is_list)).into());
            }
            key.push(numbers.into());
        }
        Some(key)
    }

    /// Its cells, if it is a list of nothing else.
    pub fn cells(&self) -> Option<Vec<CellId>> {
        let (items, false) = self.items()? else { return None };
        self.model.exprs.as_cells(&items)
    }

    /// The puzzle's model, with this expression's nodes added.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// If it is a list whose items are always there: those, and whether the list has them sorted.
    pub fn items(&self) -> Option<(Vec<ExprId>, bool)> {
        let Shown::Many { items, unsorted, nesting } = &self.shown else { return None };
        if !nesting.is_empty() {
            return None;
        }
        let values =
            unsorted.as_ref().unwrap_or(items).iter().map(|item| match self.model.exprs[item.present] {
                Expr::Truth(true) => Some(item.value),
                _ => None,
            });
        Some((values.collect::<Option<_>>()?, unsorted.is_some()))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.shown, Shown::Many { .. })
    }

    /// The expression within a model of the puzzle. A list has none.
    pub fn single(&self) -> Result<(&Model, ExprId)> {
        match self.shown {
            Shown::One(id) => Ok((&self.model, id)),
            Shown::Many { .. } => Err(Error::new(say::list_not_number())
                .with_hint(say::take_or_combine())
                .at(whole(&self.text))
                .locate(&self.text, 1)),
        }
    }
}
