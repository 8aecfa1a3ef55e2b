//! Statements to a model.
//!
//! The order of statements does not matter, so there are two passes. The first finds the cells and their
//! domains, and works out only the constants that it needs for that. The second makes the rules.

mod cells;
mod clue_condition;
mod clue_maker;
mod clues;
mod comparisons;
mod curves;
mod declared;
mod division;
mod equation;
mod evaluate;
mod figure;
mod figure_lists;
mod functions;
mod givens;
mod indexing;
mod loops;
mod numerals;
mod outlining;
mod own_functions;
mod pairs;
mod passages;
mod passes;
pub mod plain;
mod pool;
mod revisions;
mod runs;
mod sayings;
mod scope;
mod segments;
mod shown;
mod slips;
mod symmetry;
mod unmarked;
mod uses;
mod words;

pub use clue_condition::parts_without;
pub use clue_maker::ClueMaker;
pub use division::Division;
pub use equation::{Equation, Piece};
pub use passages::{Passage, Subject, words_in};
pub use passes::puzzle;
pub use plain::Plain;
pub use scope::{Meaning, Scope, no_such_constant};
pub use shown::{Shown, constant, expression};
pub use slips::Doubts;
pub use words::Conventions;

use crate::build::{Builder, Value};
use crate::error::{Error, Result};
use crate::note::Notes;
use crate::syntax::{Function, Statement, Step};
use crate::{Clue, Figure, Outline, Puzzle, Setting};
use loshu_messages::{Message, say};
use loshu_model::{ExprId, Model};
use rustc_hash::{FxHashMap, FxHashSet};

/// Stands for the statement in hand when an expression comes after them all, as that of `--show` does.
const AFTER_STATEMENTS: usize = usize::MAX;

/// The state of one lowering.
struct Lowering<'a> {
    /// The puzzle's text; empty once the statements are done.
    source: &'a str,
    builder: Builder,
    scope: Scope,
    figure: Option<Figure>,
    /// The figure's lists that have been used.
    lists: FxHashMap<&'a str, Value>,
    /// Of the last few lists of pairs that `neighbours` was asked about, the latest first.
    neighbourhoods: Vec<pairs::Neighbourhoods>,
    /// The names that loops bind, innermost last.
    locals: Vec<(&'a str, Value)>,
    functions: FxHashMap<&'a str, &'a Function<'a>>,
    /// How many expressions are being worked out, one inside another.
    depth: usize,
    statements: &'a [Statement<'a>],
    /// The statement in hand, which sees the names that those before it declare.
    now: usize,
    /// How many conditions stand guard over the expression in hand, as in `d > 0 implies …`.
    guards: usize,
    /// The indexed lists that have been checked for slips, by their first tokens' serial numbers.
    seen_indices: FxHashSet<usize>,
    paths: Vec<(ExprId, String)>,
    sayings: Vec<(ExprId, Message)>,
    clues: Vec<Clue>,
    outline: Outline,
    /// What `unmarked` and `segments` have asked of the whole text.
    asked: Vec<unmarked::Asked>,
    overrides: &'a [Setting],
    notes: &'a mut Notes,
}

impl<'a> Lowering<'a> {
    fn new(scope: Scope, notes: &'a mut Notes) -> Self {
        Self {
            source: "",
            builder: Builder::default(),
            scope,
            figure: None,
            lists: FxHashMap::default(),
            neighbourhoods: Vec::new(),
            locals: Vec::new(),
            functions: FxHashMap::default(),
            depth: 0,
            statements: &[],
            now: 0,
            guards: 0,
            seen_indices: FxHashSet::default(),
            paths: Vec::new(),
            sayings: Vec::new(),
            clues: Vec::new(),
            outline: Outline::default(),
            asked: Vec::new(),
            overrides: &[],
            notes,
        }
    }

    /// Goes on from a finished puzzle, in a copy of its model. `definitions` are those of its scope.
    fn resume(
        puzzle: &Puzzle,
        model: Model,
        definitions: &'a [Statement<'a>],
        notes: &'a mut Notes,
    ) -> Result<Self> {
        Ok(Self {
            builder: Builder::resume(model)?,
            figure: puzzle.figure.clone(),
            functions: own_functions::by_name(definitions),
            now: AFTER_STATEMENTS,
            ..Self::new(Scope::clone(&puzzle.scope), notes)
        })
    }

    /// Whether a loop or a function has bound this name.
    fn is_local(&self, name: &str) -> bool {
        self.locals.iter().any(|(local, _)| *local == name)
    }

    /// The one statement that `pick` finds something in, made the statement in hand.
    fn sole<T>(
        &mut self,
        what: Message,
        hint: Message,
        pick: impl Fn(&'a Step<'a>) -> Option<T>,
    ) -> Result<Option<(&'a Statement<'a>, T)>> {
        let mut found = None;
        for (at, statement) in self.statements.iter().enumerate() {
            let Some(picked) = pick(&statement.step) else { continue };
            if found.is_some() {
                return Err(repeated(what, hint).at(statement.span()));
            }
            found = Some((at, picked));
        }
        let Some((at, picked)) = found else { return Ok(None) };
        self.look_ahead_to(at)?;
        Ok(Some((&self.statements[at], picked)))
    }
}

fn repeated(what: Message, hint: Message) -> Error {
    Error::new(say::repeated_statement(what)).with_hint(hint)
}
