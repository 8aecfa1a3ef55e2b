//! Names, and what they stand for.

use super::declared::Array;
use super::runs::Signs;
use super::unmarked::Marks;
use super::{AFTER_STATEMENTS, Lowering};
use crate::Setting;
use crate::build::Value;
use crate::error::{Error, Result, did_you_mean, quoted};
use crate::reading::guesses::{likely_word, row_and_column};
use crate::reading::vocabulary::{FIGURE_LISTS, FUNCTIONS};
use crate::reading::{Kind, Sentence, Token, Vocabulary};
use crate::syntax::Step;
use loshu_messages::{Message, say};
use loshu_model::CellId;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::ops::Range;

/// What a puzzle's names and words mean.
#[derive(Clone, Debug)]
pub struct Scope {
    pub vocabulary: Vocabulary,
    pub(crate) names: FxHashMap<String, Binding>,
    /// The boxes of each word that has any, by its serial number.
    pub(crate) boxes: FxHashMap<usize, Vec<CellId>>,
    /// The statements that define functions, for expressions that come later.
    pub(super) definitions: Vec<Sentence>,
    pub(super) signs: Signs,
    pub(crate) base: u32,
    pub(crate) leading_zeros: bool,
    /// For each cell, whether 0 is among the numbers that it draws from.
    pub(super) zeros: Vec<bool>,
    /// Where the hidden cells are among the model's.
    pub(crate) hidden: Range<usize>,
    /// The clues that `unmarked` sees.
    pub(super) marks: Marks,
}

#[derive(Clone, Debug)]
pub struct Binding {
    /// The first statement that sees it.
    pub from: usize,
    pub meaning: Meaning,
}

#[derive(Clone, Debug)]
pub enum Meaning {
    Cell(CellId),
    Array(Array),
    /// A hidden cell or array, until all the shown cells are found.
    Hidden,
    /// With its value, once that is worked out.
    Let(Option<Value>),
    Function,
}

impl Scope {
    pub(super) fn new(vocabulary: Vocabulary) -> Self {
        Self {
            vocabulary,
            names: FxHashMap::default(),
            boxes: FxHashMap::default(),
            definitions: Vec::new(),
            signs: Signs::default(),
            base: 10,
            leading_zeros: false,
            zeros: Vec::new(),
            hidden: 0..0,
            marks: Marks::default(),
        }
    }

    /// Whether a 0 written for this cell is a given, and not a blank.
    pub fn offers_zero(&self, cell: CellId) -> bool {
        self.zeros.get(cell.index()) == Some(&true)
    }
}

impl Default for Scope {
    fn default() -> Self {
        Self::new(Vocabulary::default())
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn declare(&mut self, name: &str, from: usize, meaning: Meaning) -> Result<()> {
        match self.scope.names.insert(name.into(), Binding { from, meaning }) {
            None => Ok(()),
            Some(_) => Err(Error::new(say::name_used_twice(quoted(name))).with_hint(say::declare_once())),
        }
    }

    pub(super) fn cell_name(&self, cell: CellId) -> &str {
        &self.builder.model.cells[cell.index()].name
    }

    pub(super) fn declare_lets(&mut self) -> Result<()> {
        for (at, statement) in self.statements.iter().enumerate() {
            let (name, meaning) = match &statement.step {
                Step::Let(name, _) => (name, Meaning::Let(None)),
                Step::Function(function) => {
                    self.scope.definitions.extend_from_slice(statement.sentences);
                    (&function.name, Meaning::Function)
                }
                _ => continue,
            };
            self.declare(&name.text, at + 1, meaning).map_err(|error| error.at(name.span))?;
        }
        self.functions = super::own_functions::by_name(self.statements);
        Ok(())
    }

    /// Works out the `let` that is statement `at`.
    pub(super) fn evaluate_let(&mut self, at: usize) -> Result<Value> {
        let Step::Let(name, node) = &self.statements[at].step else { unreachable!("only a `let` binds one") };
        self.now = at;
        let mut value = self.evaluate(node)?;
        if let Some(setting) = Setting::last_for(&name.text, self.overrides) {
            check_replaceable(&value, setting).map_err(|error| error.at(name.span))?;
            value = setting.value.constant().map_or_else(|| setting.value.clone(), Value::from);
        }
        let binding = Binding { from: at + 1, meaning: Meaning::Let(Some(value.clone())) };
        self.scope.names.insert(name.text.clone(), binding);
        Ok(value)
    }

    /// Refuses a setting that has replaced nothing.
    pub(super) fn check_overrides(&self) -> Result<()> {
        let is_let =
            |name: &str| matches!(self.scope.names.get(name), Some(Binding { meaning: Meaning::Let(_), .. }));
        let Some(unknown) = self.overrides.iter().find(|setting| !is_let(&setting.name)) else {
            return Ok(());
        };
        let constants: Vec<&str> =
            self.outline.constants.iter().map(|constant| constant.name.as_str()).collect();
        Err(no_such_constant(&unknown.name, &constants))
    }

    /// The statements that define the `wanted` names which statement `at` uses, directly or through each other.
    pub(super) fn definitions_needed_by(&self, at: usize, wanted: fn(&Meaning) -> bool) -> BTreeSet<usize> {
        let mut needed = BTreeSet::new();
        let mut users = vec![at];
        while let Some(user) = users.pop() {
            for token in self.statements[user].tokens() {
                let Some(Binding { from, meaning }) = self.scope.names.get(&token.text) else { continue };
                if matches!(meaning, Meaning::Cell(_)) || !wanted(meaning) || *from > user {
                    continue;
                }
                if needed.insert(from - 1) {
                    users.push(from - 1);
                }
            }
        }
        needed
    }

    /// Takes statement `at` in hand out of its turn, after the `let`s that it needs.
    pub(super) fn look_ahead_to(&mut self, at: usize) -> Result<()> {
        let is_pending = |meaning: &Meaning| !matches!(meaning, Meaning::Let(Some(_)));
        for earlier in self.definitions_needed_by(at, is_pending) {
            if matches!(self.statements[earlier].step, Step::Let(..)) {
                self.evaluate_let(earlier)?;
            }
        }
        self.now = at;
        Ok(())
    }

    /// Ends the first pass: its values were made before the cells had domains.
    pub(super) fn forget_values(&mut self) {
        self.builder.forget_expressions();
        self.lists.clear();
        self.paths.clear();
        self.sayings.clear();
        for binding in self.scope.names.values_mut() {
            if let Meaning::Let(value) = &mut binding.meaning {
                *value = None;
            }
        }
    }

    /// The value of a name or a word.
    pub(super) fn look_up(&mut self, token: &'a Token) -> Result<Value> {
        let name = token.text.as_str();
        self.builder.spend((name.len() + self.locals.len()) / 32)?;
        if let Some((_, value)) = self.locals.iter().rfind(|(local, _)| *local == name) {
            return Ok(value.clone());
        }
        let visible = self.scope.names.get(name).filter(|binding| binding.from <= self.now);
        match visible.map(|binding| &binding.meaning) {
            Some(Meaning::Cell(cell)) => self.builder.cell(*cell),
            Some(Meaning::Array(array)) => match array.list() {
                Some(list) => Ok(list.clone()),
                None => self.array_list(&array.clone()),
            },
            Some(Meaning::Hidden) => {
                Err(Error::new(say::size_not_constant(quoted(name))).with_hint(say::write_or_name_number()))
            }
            Some(Meaning::Let(Some(value))) => Ok(value.clone()),
            Some(Meaning::Function) => {
                Err(Error::new(say::function_without_arguments(quoted(name)))
                    .with_hint(say::call_syntax(name)))
            }
            _ if token.kind == Kind::Word && !self.scope.names.contains_key(name) => self.word(token),
            _ if self.figure.is_some() && FIGURE_LISTS.contains(&name) && !self.is_declared_later(name) => {
                self.figure_list(name)
            }
            _ => match row_and_column(name) {
                Some((row, column)) if self.figure.is_some() && !self.scope.names.contains_key(name) => {
                    self.board_at(&row.into(), &column.into())
                }
                _ => Err(self.unknown(name)),
            },
        }
    }

    /// Whether the user's own meaning is the only one that the name could have here.
    fn is_declared_later(&self, name: &str) -> bool {
        let provides = |figure: &crate::Figure| name == "board" || figure.shape.lists().contains(&name);
        self.scope.names.contains_key(name) && !self.figure.as_ref().is_some_and(provides)
    }

    /// Whether the base or the figure's size is being worked out.
    pub(super) fn is_before_cells(&self) -> bool {
        !self.builder.has_domains && self.builder.model.cells.is_empty()
    }

    pub(super) fn unknown(&self, name: &str) -> Error {
        let typed = quoted(name);
        if self.scope.names.contains_key(name) {
            return Error::new(say::used_before_declared(typed)).with_hint(say::move_declaration_up());
        }
        if name == "?" {
            return Error::new(say::stray_question_mark()).with_hint(say::write_box_for_number());
        }
        let is_list = self.scope.vocabulary.has_figure && FIGURE_LISTS.contains(&name);
        if self.is_before_cells() && (is_list || self.scope.vocabulary.declared.contains(name)) {
            return Error::new(say::size_not_constant(typed)).with_hint(say::write_or_name_number());
        }
        if FIGURE_LISTS.contains(&name) || (self.figure.is_none() && row_and_column(name).is_some()) {
            return Error::new(say::list_without_figure(typed)).with_hint(say::add_figure());
        }
        if FUNCTIONS.contains(&name) && !name.starts_with("neighbo") {
            return Error::new(say::function_without_arguments(typed)).with_hint(say::call_syntax(name));
        }
        Error::new(say::not_declared(typed)).with_hint(self.hint_for_unknown(name))
    }

    fn hint_for_unknown(&self, name: &str) -> Message {
        /// A longer name is not quoted back in an example.
        const LONGEST_QUOTED: usize = 40;
        let mut known: Vec<&str> = self.scope.names.keys().map(String::as_str).collect();
        known.extend(self.locals.iter().map(|(local, _)| *local));
        if let Some(figure) = &self.figure {
            known.extend(figure.shape.lists());
            known.push("board");
            if figure.has_rows() {
                known.push("boxes");
            }
        }
        if let Some(hint) = likely_word(name, known) {
            hint
        } else if let Some((row, column)) = self.cell_meant_by(name) {
            say::write_board_at(row, column)
        } else if self.now == AFTER_STATEMENTS {
            say::use_own_names()
        } else if name.bytes().all(|byte| byte == b'_') {
            say::write_box_for_number()
        } else if name.len() > LONGEST_QUOTED {
            say::declare_first()
        } else {
            say::declare_name_first(name)
        }
    }
}

/// A setting replaces a constant number by a number, and a constant list by a list.
fn check_replaceable(value: &Value, setting: &Setting) -> Result<()> {
    let name = &setting.name;
    if value.is_constant() && value.is_list() != setting.value.is_list() {
        let error = Error::new(say::setting_of_other_kind(quoted(name), value.description()));
        let example = format!("{name}={}", if value.is_list() { "[2, 3, 5]" } else { "5" });
        return Err(error.with_hint(say::write_like(example)));
    }
    if !value.is_constant() || value.is_condition() {
        return Err(Error::new(say::cannot_be_set(quoted(name))).with_hint(say::fix_with_rule()));
    }
    Ok(())
}

/// `constants` are those that the puzzle has.
pub fn no_such_constant(name: &str, constants: &[&str]) -> Error {
    const MOST_LISTED: usize = 12;
    let hint = match did_you_mean(name, constants.iter().copied()) {
        Some(hint) => hint,
        None if constants.is_empty() => say::puzzle_has_no_constants(),
        None => say::puzzle_has_constants(constants[..constants.len().min(MOST_LISTED)].join("`, `")),
    };
    Error::new(say::no_such_constant(quoted(name))).with_hint(hint)
}
