//! Clues: stated one by one, read from a map, or tried on a solution by a generator.

use super::Lowering;
use super::evaluate::not_a_condition;
use crate::Puzzle;
use crate::build::{Origin, Value, sure};
use crate::clues::{self, Clue, ClueKind, ClueShape, Style, standard};
use crate::error::{Error, Result, quoted};
use crate::note::Notes;
use crate::reading::guesses::likely_word;
use crate::reading::mark::Mark;
use crate::reading::{Sentence, Token};
use crate::syntax::{self, Form, Node, Statement, Step};
use loshu_messages::say;
use loshu_model::{CellId, Domain, Expr, ExprId, Int, Model, Rational, Span};
use std::sync::Arc;

/// Besides the values in its own working, an invented clue's constants are sought from 0 up to this.
const MOST_GUESSED: u32 = 45;
const MOST_CONSTANTS: usize = 3;

impl<'a> Lowering<'a> {
    pub(super) fn kind(&self, name: &str) -> Result<Arc<ClueKind>> {
        self.function(name).and_then(|function| function.kind.clone()).ok_or_else(|| {
            let own = self.functions.values().copied().filter(|it| it.kind.is_some());
            let mut names: Vec<&str> = own.map(|it| it.name.text.as_str()).collect();
            names.sort_unstable();
            names.extend(standard::names());
            let hint = likely_word(name, names.iter().copied())
                .unwrap_or_else(|| say::known_kinds(names.join(", ")));
            Error::new(say::not_a_kind(quoted(name))).with_hint(hint)
        })
    }

    /// Whether a rule is a call of a kind of clue.
    pub(super) fn is_clue(&self, rule: &Node) -> bool {
        let name = &rule.tokens[0];
        matches!(rule.form, Form::Call(_))
            && matches!(self.callable(name), Ok(Some(function)) if function.kind.is_some())
    }

    pub(super) fn state_clue(&mut self, call: &'a Node<'a>, span: Span) -> Result<()> {
        let name = &call.tokens[0].text;
        let kind = self.kind(name)?;
        let (Form::Call(arguments), Some(function)) = (&call.form, self.function(name)) else {
            unreachable!("a clue is a call of its kind")
        };
        let values = self.arguments_of(function, arguments).map_err(|error| error.at(span))?;
        let (cells, constants) = values.split_at(kind.shape.cell_parameters());
        let example = if kind.shape == ClueShape::Edge { "r1c1, r1c2" } else { "[r1c1, r1c2]" };
        let example = say::write_like(format!("{name}({example}{})", ", 3".repeat(constants.len())));
        let error = |cause| Error::new(cause).with_hint(example.clone()).at(span);
        let cells = self.plain_cells(cells)?.ok_or_else(|| error(say::clue_needs_cells(name)))?;
        let constants = constants.iter().map(Value::constant).collect::<Option<_>>();
        let constants = constants.ok_or_else(|| error(say::clue_needs_constants(name)))?;
        self.add_clue(Clue::new(&kind, cells, constants), span).map_err(|error| error.at(span))
    }

    /// The cells of a clue's arguments, which are one list or two cells; `None` if they hold anything else.
    fn plain_cells(&mut self, arguments: &[Value]) -> Result<Option<Vec<CellId>>> {
        let values = match arguments {
            [list] if list.may_be_undefined_list() => None,
            [list] => sure(&self.builder.items(list)?).filter(|values| !values.is_empty()),
            pair => Some(pair.to_vec()),
        };
        Ok(values.and_then(|values| values.iter().map(|value| self.builder.as_cell(value)).collect()))
    }

    /// Refuses labels in a grid's holes that no `clues` statement reads.
    pub(super) fn check_labels_are_read(&self, marks: &[Vec<Mark>]) -> Result<()> {
        let reads_holes = |statement: &Statement| {
            matches!(statement.step, Step::Clues(_)) && statement.sentences[0].map.is_none()
        };
        let label =
            marks.iter().flatten().find(|mark| mark.labels().is_some_and(|labels| labels != ("", "")));
        match label {
            Some(label) if !self.statements.iter().any(reads_holes) => {
                Err(Error::new(say::labels_without_kind())
                    .with_hint(say::name_kind_of_labels())
                    .at(label.span))
            }
            _ => Ok(()),
        }
    }

    /// `marks` are those of the figure's drawing.
    pub(super) fn state_clues(
        &mut self,
        names: &[&Token],
        sentence: &Sentence,
        marks: &[Vec<Mark>],
    ) -> Result<()> {
        let kinds = names.iter().map(|name| self.kind(&name.text).map_err(|error| error.at(name.span)));
        let (kinds, figure) = (kinds.collect::<Result<Vec<_>>>()?, self.figure("clues")?);
        let found = match &sentence.map {
            Some(map) => clues::from_map(figure, &kinds, map)?,
            None => clues::from_holes(figure, &kinds, marks)?,
        };
        let is_given =
            |given: &loshu_model::Given| !given.value.is_zero() || self.scope.offers_zero(given.cell);
        self.builder.model.givens.extend(found.givens.into_iter().filter(is_given));
        found
            .clues
            .into_iter()
            .try_for_each(|(clue, span)| self.add_clue(clue, span).map_err(|error| error.at(span)))
    }

    fn add_clue(&mut self, clue: Clue, span: Span) -> Result<()> {
        let mut different = clue.cells.clone();
        different.sort();
        different.dedup();
        let (name, figure) =
            (&clue.kind.name, self.figure.as_ref().filter(|figure| figure.can_draw(&clue.cells)));
        let (cause, hint) = match (clue.kind.shape, figure) {
            (shape, _) if different.len() < clue.cells.len() && shape != ClueShape::Line => {
                (say::cell_twice_in_clue(name), say::name_cells_once())
            }
            (ClueShape::Edge, Some(figure))
                if figure.around(clue.cells[0], false).all(|near| near != clue.cells[1]) =>
            {
                (say::edge_needs_neighbours(name), say::state_as_plain_rule())
            }
            (ClueShape::Outside, Some(figure))
                if figure.approach(&clue.cells, clue.kind.style == Style::Slant).is_none() =>
            {
                (say::outside_needs_ray(name), say::state_as_plain_rule())
            }
            _ => {
                let constants: Vec<Value> = clue.constants.iter().cloned().map(Value::from).collect();
                let condition = self.condition_of(&clue.kind, &clue.cells, constants, span)?;
                let before = self.builder.model.rules.len();
                self.builder.require(&condition, span)?;
                self.clues.push(Clue {
                    condition: self.builder.model.rules.get(before).map(|it| it.condition),
                    ..clue
                });
                return Ok(());
            }
        };
        Err(Error::new(cause).with_hint(hint))
    }

    fn condition_of(
        &mut self,
        kind: &ClueKind,
        cells: &[CellId],
        constants: Vec<Value>,
        span: Span,
    ) -> Result<Value> {
        let function = self.function(&kind.name).ok_or_else(|| self.unknown(&kind.name))?;
        let mut values = match kind.shape {
            ClueShape::Edge => cells.iter().map(|&cell| self.builder.cell(cell)).collect::<Result<_>>()?,
            _ => vec![self.cell_list(cells.iter().copied(), Origin::Other)?],
        };
        values.extend(constants);
        let value = self.apply(function, values, span)?;
        if value.is_condition() { Ok(value) } else { Err(not_a_condition(&value).at(function.body.span())) }
    }
}

/// Makes clues that a solution satisfies, and adds their conditions to a copy of the puzzle's model.
pub struct ClueMaker<'a> {
    lowering: Lowering<'a>,
    /// The solution, and then a value for each stand-in.
    filling: Vec<Int>,
    /// Cells that stand for constants which are still to be found.
    stand_ins: Vec<CellId>,
}

impl Puzzle {
    /// The kind of clue with this name, the puzzle's own or a standard one.
    pub fn clue_kind(&self, name: &str) -> Result<Arc<ClueKind>> {
        self.with_clue_maker(&[], |maker| maker.lowering.kind(name))?
    }

    pub fn with_clue_maker<T>(&self, solution: &[Int], work: impl FnOnce(&mut ClueMaker) -> T) -> Result<T> {
        let (definitions, mut notes) = (syntax::statements(&self.scope.definitions)?, Notes::default());
        let mut model = self.model.clone();
        let stand_ins =
            (0..MOST_CONSTANTS).map(|_| model.add_cell("", Domain::range(-1_000_000, 1_000_000))).collect();
        let lowering = Lowering::resume(self, model, &definitions, &mut notes)?;
        let filling = solution.iter().cloned().chain([Int::ZERO; MOST_CONSTANTS]).collect();
        Ok(work(&mut ClueMaker { lowering, filling, stand_ins }))
    }
}

impl ClueMaker<'_> {
    /// A clue of the kind on these cells that holds in the solution, if there is one that says anything.
    pub fn fit(&mut self, kind: &Arc<ClueKind>, cells: &[CellId]) -> Option<Clue> {
        let count = kind.constants.len();
        let stand_ins = self.stand_ins.get(..count)?.to_vec();
        let found = self.trying(|maker| -> Result<_> {
            let values =
                stand_ins.iter().map(|&cell| maker.lowering.builder.cell(cell)).collect::<Result<_>>()?;
            let condition = maker.lowering.condition_of(kind, cells, values, Span::default())?;
            Ok(condition.id().and_then(|condition| maker.solve(condition, count)))
        });
        // A constant that sets a range or a slice cannot be stood in for, so each value is tried in turn.
        let constants = found.unwrap_or_else(|_| {
            let mut guesses = (0..=MOST_GUESSED).map(|guess| vec![Int::from(guess); count]);
            guesses.find(|guess| self.trying(|maker| maker.holds(kind, cells, guess)).unwrap_or(false))
        })?;
        Some(Clue::new(kind, cells.to_vec(), constants.into_iter().map(Rational::from).collect()))
    }

    /// The clue with its condition, which is now in the [`model`](Self::model) but is no rule of it.
    pub fn lowered(&mut self, clue: Clue) -> Option<Clue> {
        let constants = clue.constants.iter().cloned().map(Value::from).collect();
        let condition =
            self.lowering.condition_of(&clue.kind, &clue.cells, constants, Span::default()).ok()?.id()?;
        Some(Clue { condition: Some(condition), ..clue })
    }

    /// Whether a clue of the kind on these cells would make them all differ, whatever its label.
    pub fn makes_distinct(&mut self, kind: &ClueKind, cells: &[CellId]) -> bool {
        let found = self.trying(|maker| -> Result<bool> {
            let mut values = Vec::new();
            for &stand_in in maker.stand_ins.iter().take(kind.constants.len()) {
                values.push(maker.lowering.builder.cell(stand_in)?);
            }
            let condition = maker.lowering.condition_of(kind, cells, values, Span::default())?;
            let exprs = &maker.lowering.builder.model.exprs;
            let mut parts = Vec::from_iter(condition.id());
            while let Some(part) = parts.pop() {
                match &exprs[part] {
                    Expr::And(inner) => parts.extend(inner),
                    Expr::Distinct(items) if items.len() == cells.len() => {
                        if items
                            .iter()
                            .all(|&item| matches!(exprs[item], Expr::Cell(it) if cells.contains(&it)))
                        {
                            return Ok(true);
                        }
                    }
                    _ => {}
                }
            }
            Ok(false)
        });
        found.unwrap_or(false)
    }

    /// All the cells that a condition is about, which may be more than its clue is drawn on.
    pub fn cells_of(&self, condition: ExprId) -> Vec<CellId> {
        self.lowering.builder.model.exprs.cells(condition)
    }

    /// The puzzle's model with a rule for each of these [`lowered`](Self::lowered) clues.
    pub fn model<'c>(&self, clues: impl IntoIterator<Item = &'c Clue>) -> Model {
        let mut model = self.lowering.builder.model.clone();
        model.cells.truncate(model.cells.len() - MOST_CONSTANTS);
        let conditions = clues.into_iter().filter_map(|clue| clue.condition);
        model
            .rules
            .extend(conditions.map(|condition| loshu_model::Rule { condition, span: Span::default() }));
        model
    }

    /// Forgets the expressions that `work` makes.
    fn trying<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.lowering.builder.model.exprs.len();
        let result = work(self);
        self.lowering.builder.roll_back(before);
        self.lowering.lists.clear();
        result
    }

    fn holds(&mut self, kind: &ClueKind, cells: &[CellId], constants: &[Int]) -> Result<bool> {
        let constants = constants.iter().cloned().map(Value::from).collect();
        let condition = self.lowering.condition_of(kind, cells, constants, Span::default())?.id();
        Ok(condition.is_some_and(|it| self.lowering.builder.model.exprs.holds(it, &self.filling)))
    }

    /// Values for the first `count` stand-ins. Those of the condition's largest parts without them come first, as
    /// they make the tightest clue.
    fn solve(&mut self, condition: ExprId, count: usize) -> Option<Vec<Int>> {
        let (exprs, first) = (&self.lowering.builder.model.exprs, self.stand_ins[0]);
        let (mut guesses, mut open) = (Vec::new(), Vec::from_iter((count > 0).then_some(condition)));
        while let Some(part) = open.pop() {
            if exprs.cells(part).last().is_some_and(|last| *last >= first) {
                open.extend(exprs[part].operands());
            } else if !exprs[part].is_condition() && !matches!(exprs[part], Expr::Constant(_)) {
                guesses.extend(
                    exprs.value(part, &self.filling).as_ref().and_then(loshu_model::number::whole).cloned(),
                );
            }
        }
        guesses.truncate(8);
        guesses.extend((0..=if count > 2 { 9 } else { MOST_GUESSED }).map(Int::from));
        let chosen = |code: usize| {
            (0..count as u32)
                .map(|at| guesses[code / guesses.len().pow(at) % guesses.len()].clone())
                .collect()
        };
        (0..guesses.len().pow(count as u32)).map(chosen).find(|values: &Vec<Int>| {
            self.filling[first.index()..][..count].clone_from_slice(values);
            exprs.holds(condition, &self.filling)
        })
    }
}
