//! Statements to a model.
//!
//! The order of statements does not matter, so there are two passes. The first finds the cells and their
//! domains, and works out only the constants that it needs for that. The second makes the rules.

mod cells;
mod clues;
mod comparisons;
mod curves;
mod division;
mod equation;
mod evaluate;
mod figure;
mod figure_lists;
mod functions;
mod indexing;
mod loops;
mod numerals;
mod own_functions;
mod pairs;
mod passages;
mod plain;
mod pool;
mod runs;
mod scope;
mod slips;
mod symmetry;
mod words;

use loshu_messages::{Message, say};

pub use clues::ClueMaker;
pub use division::Division;
pub use equation::{Equation, Piece};
pub use passages::{Passage, Subject, words_in};
pub use plain::Plain;
pub use scope::Scope;
pub use slips::Doubts;
pub use words::Conventions;

use crate::build::{Builder, Value};
use crate::error::{Error, Result};
use crate::note::Notes;
use crate::reading::{Script, Token};
use crate::syntax::{self, Function, Node, Statement, Step};
use crate::{Clue, Figure, Parameter, Puzzle, Setting};
use loshu_model::{ExprId, Model, Objective};
use rustc_hash::{FxHashMap, FxHashSet};

/// The state of one lowering.
struct Lowering<'a> {
    builder: Builder,
    scope: Scope,
    figure: Option<Figure>,
    /// The figure's lists that have been used.
    lists: FxHashMap<&'a str, Value>,
    /// The names that loops bind, innermost last.
    locals: Vec<(&'a str, Value)>,
    functions: FxHashMap<&'a str, &'a Function<'a>>,
    /// How many expressions are being worked out, one inside another.
    depth: usize,
    statements: &'a [Statement<'a>],
    /// Whether the first pass is over.
    has_domains: bool,
    /// The statement in hand, which sees the names that those before it declare.
    now: usize,
    /// How many conditions stand guard over the expression in hand, as in `d > 0 implies …`.
    guards: usize,
    /// The indexed lists that have been checked for slips, by their first tokens' serial numbers.
    seen_indices: FxHashSet<usize>,
    paths: Vec<(ExprId, String)>,
    clues: Vec<Clue>,
    overrides: &'a [Setting],
    notes: &'a mut Notes,
}

/// An expression to show: one value, or the items of a list, each after its condition for being there.
#[derive(Clone, Debug)]
pub enum Shown {
    One(ExprId),
    Many(Vec<(ExprId, ExprId)>),
}

pub fn puzzle(
    script: &Script,
    statements: &[Statement],
    overrides: &[Setting],
    notes: &mut Notes,
) -> Result<Puzzle> {
    let scope = Scope::new(script.vocabulary.clone());
    let mut lowering = Lowering { statements, overrides, ..Lowering::new(scope, notes) };
    lowering.declare_lets()?;
    lowering.read_base()?;
    lowering.read_signs()?;
    let drawing = lowering.lay_out_figure()?;
    let mut cells = lowering.find_cells(drawing.as_ref())?;
    lowering.mark_curves(drawing.as_ref())?;
    let conventions = lowering.fill_domains(&mut cells)?;
    lowering.place_givens(drawing.as_ref(), &cells);
    let doubts = lowering.remark_on_cells(&cells);
    let numerals = lowering.add_numeral_helpers(&cells)?;
    lowering.forget_values();
    lowering.has_domains = true;
    lowering.define_numerals(numerals)?;
    let mut puzzle =
        Puzzle { conventions, doubts, signs: lowering.scope.signs.choices.clone(), ..Puzzle::default() };
    let marks = drawing.as_ref().map_or(&[][..], |drawn| &drawn.rows);
    let reads_holes = |it: &Statement| matches!(it.step, Step::Clues(_)) && it.sentences[0].map.is_none();
    let label = marks.iter().flatten().find(|mark| mark.labels().is_some_and(|labels| labels != ("", "")));
    if let Some(label) = label.filter(|_| !statements.iter().any(reads_holes)) {
        return Err(Error::new(say::labels_without_kind())
            .with_hint(say::name_kind_of_labels())
            .at(label.span));
    }
    for (now, statement) in statements.iter().enumerate() {
        lowering.now = now;
        let stated = match &statement.step {
            Step::Clues(kinds) => lowering.state_clues(kinds, &statement.sentences[0], marks),
            _ => lowering.statement(statement, &mut puzzle),
        };
        stated.map_err(|error| error.at(statement.span()))?;
    }
    lowering.builder.model.up_to = lowering.group()?;
    lowering.check_overrides()?;
    if lowering.builder.model.cells.is_empty() {
        let is_empty_list = |pair: &[Token]| pair[0].is("[") && pair[1].is("]");
        let has_brackets = script.sentences.iter().any(|it| it.tokens.windows(2).any(is_empty_list));
        let hint = if has_brackets { say::write_box_for_number() } else { say::add_cells() };
        let error = Error::new(say::no_cells()).with_hint(hint);
        return Err(statements.iter().take(1).fold(error, |error, first| error.at(first.span())));
    }
    let signs = &lowering.scope.signs;
    puzzle.choices = signs.blanks.values().chain(signs.bracketed.values()).copied().collect();
    puzzle.passages = statements.iter().map(|it| Passage::new(it, overrides, &lowering.scope)).collect();
    puzzle.plain = Plain::new(
        statements,
        lowering.figure.as_ref(),
        drawing.as_ref(),
        overrides,
        puzzle.conventions.as_ref(),
    );
    let Lowering { builder, scope, figure, paths, clues, .. } = lowering;
    Ok(Puzzle { model: builder.model, figure, paths, clues, scope: scope.into(), ..puzzle })
}

/// Lowers a further expression into a copy of a puzzle's model.
pub fn expression(puzzle: &Puzzle, node: &Node, notes: &mut Notes) -> Result<(Model, Shown)> {
    let definitions = syntax::statements(&puzzle.scope.definitions)?;
    let mut lowering = Lowering {
        builder: Builder::resume(puzzle.model.clone())?,
        figure: puzzle.figure.clone(),
        functions: own_functions::by_name(&definitions),
        ..Lowering::after_statements(Scope::clone(&puzzle.scope), notes)
    };
    let value = lowering.evaluate(node)?;
    let mut builder = lowering.builder;
    if !value.is_list() {
        let id = builder.id(&value)?;
        return Ok((builder.model, Shown::One(id)));
    }
    let (mut shown, mut open) = (Vec::new(), vec![crate::build::Item::from(value)]);
    while let Some(item) = open.pop() {
        if item.value.is_list() {
            for inner in builder.items(&item.value)?.into_iter().rev() {
                open.push(builder.within(item.present, inner)?);
            }
        } else {
            let id = builder.id(&item.value)?;
            builder.weigh(id)?;
            shown.push((builder.id(&item.presence())?, id));
        }
    }
    Ok((builder.model, Shown::Many(shown)))
}

/// The value of an expression that has no puzzle.
pub fn constant(node: &Node) -> Result<Value> {
    Lowering::after_statements(Scope::default(), &mut Notes::default()).evaluate(node)
}

impl<'a> Lowering<'a> {
    fn new(scope: Scope, notes: &'a mut Notes) -> Self {
        Self {
            builder: Builder::default(),
            scope,
            figure: None,
            lists: FxHashMap::default(),
            locals: Vec::new(),
            functions: FxHashMap::default(),
            depth: 0,
            statements: &[],
            has_domains: false,
            now: 0,
            guards: 0,
            seen_indices: FxHashSet::default(),
            paths: Vec::new(),
            clues: Vec::new(),
            overrides: &[],
            notes,
        }
    }

    fn after_statements(scope: Scope, notes: &'a mut Notes) -> Self {
        Self { has_domains: true, now: usize::MAX, ..Self::new(scope, notes) }
    }

    fn statement(&mut self, statement: &'a Statement<'a>, puzzle: &mut Puzzle) -> Result<()> {
        match &statement.step {
            Step::Title(title) if puzzle.title.is_none() => puzzle.title = Some(title.to_string()),
            Step::Title(_) => {
                return Err(repeated(say::title_statement(), say::keep_one_title()));
            }
            Step::Let(name, _) => {
                let value = self.evaluate_let(self.now)?;
                if let Some(value) = value.constant().filter(|_| !value.is_condition()) {
                    puzzle.parameters.push(Parameter { name: name.text.clone(), value });
                }
            }
            Step::Objective(goal, node) if self.builder.model.objective.is_none() => {
                let value = self.number(node)?;
                let value = self.builder.id(&value)?;
                self.builder.model.objective = Some(Objective { goal: *goal, value });
            }
            Step::Objective(..) => {
                return Err(repeated(say::objective_statement(), say::keep_one_objective()));
            }
            Step::Rule(rule) => {
                let before = self.builder.model.rules.len();
                self.rule(rule, None)?;
                let made = (before..self.builder.model.rules.len()).next_back();
                puzzle.equations.extend(self.equation(rule).map(|it| Equation { rule: made, ..it }));
            }
            Step::Division => self.long_division(&statement.sentences[0], puzzle)?,
            Step::Numbers { .. } => puzzle.pool_span = Some(statement.span()),
            _ => {}
        }
        // Signs are shown where they were written, even outside an equation.
        if let Step::Let(_, node) | Step::Objective(_, node) = &statement.step
            && node.tokens.iter().any(Token::is_sign_blank)
        {
            puzzle.equations.extend(self.written_out(node));
        }
        Ok(())
    }

    /// The one statement that `pick` finds something in, made the statement in hand.
    fn sole<T>(
        &mut self,
        what: Message,
        hint: Message,
        pick: impl Fn(&'a Step<'a>) -> Option<T>,
    ) -> Result<Option<(&'a Statement<'a>, T)>> {
        let numbered = self.statements.iter().enumerate();
        let mut found = numbered.filter_map(|(at, statement)| Some((at, statement, pick(&statement.step)?)));
        let Some((at, statement, picked)) = found.next() else { return Ok(None) };
        if let Some((_, second, _)) = found.next() {
            return Err(repeated(what, hint).at(second.span()));
        }
        self.look_ahead_to(at)?;
        Ok(Some((statement, picked)))
    }
}

fn repeated(what: Message, hint: Message) -> Error {
    Error::new(say::repeated_statement(what)).with_hint(hint)
}
