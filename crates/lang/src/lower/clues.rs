//! Clues: stated one by one, or read from a map.

use super::Lowering;
use crate::build::{Value, sure};
use crate::clues::{self, Clue, ClueConstant, ClueKind, ClueShape, Style, standard};
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::outline::{CluePlace, GivenPlace, WrittenClue};
use crate::reading::guesses::likely_word;
use crate::reading::mark::Mark;
use crate::reading::{Sentence, Token};
use crate::syntax::{Form, Node, Rule, Statement, Step};
use loshu_messages::say;
use loshu_model::{CellId, Span};
use std::collections::BTreeSet;
use std::sync::Arc;

impl<'a> Lowering<'a> {
    pub(super) fn kind(&self, name: &str) -> Result<Arc<ClueKind>> {
        if let Some(kind) = self.defined_kind(name) {
            return Ok(kind);
        }
        let names = self.kind_names();
        let hint =
            likely_word(name, names.iter().copied()).unwrap_or_else(|| say::known_kinds(names.join(", ")));
        Err(Error::new(say::not_a_kind(quoted(name))).with_hint(hint))
    }

    pub(super) fn defined_kind(&self, name: &str) -> Option<Arc<ClueKind>> {
        self.function(name)?.kind.clone()
    }

    /// Those of the puzzle's own kinds, and then those of the standard ones.
    pub(super) fn kind_names(&self) -> Vec<&'a str> {
        let own = self.functions.values().filter(|function| function.kind.is_some());
        let mut names: Vec<&str> = own.map(|function| function.name.text.as_str()).collect();
        names.sort_unstable();
        names.extend(standard::names());
        names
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
        self.check_call(function, arguments.len()).map_err(|error| error.at(span))?;
        let (cell_arguments, label) = arguments.split_at(kind.shape.cell_parameters());
        let example =
            say::write_like(format!("{name}({}{})", kind.shape.example(), ", 3".repeat(label.len())));
        let error = |cause| Error::new(cause).with_hint(example.clone()).at(span);

        let mut groups = Vec::new();
        for argument in cell_arguments {
            let value = self.evaluate(argument)?;
            let cells = self.plain_cells(&value)?;
            let hidden = cells.iter().flatten().copied().find(|&cell| self.is_hidden(cell));
            // In `even(a + b)` nothing could be drawn, but the meaning is plain.
            if kind.shape == ClueShape::Cell && !value.is_list() && (cells.is_none() || hidden.is_some()) {
                let condition = self.condition(call)?;
                return self.builder.require(&condition, span);
            }
            if let Some(hidden) = hidden {
                return Err(self.hidden_error(hidden).at(span));
            }
            if kind.shape.takes_single_cells() && value.is_list() {
                return Err(error(say::clue_takes_no_list(name)));
            }
            groups.push(cells.ok_or_else(|| error(say::clue_needs_cells(name)))?);
        }
        if groups.iter().any(|cells| cells.len() != groups[0].len()) {
            return Err(error(say::twins_differ_in_size(name)));
        }
        let cells = groups.concat();
        let mut constants = Vec::new();
        for argument in label {
            constants
                .push(self.clue_constant(argument)?.ok_or_else(|| error(say::clue_needs_constants(name)))?);
        }
        let start = cell_arguments[0].span().start;
        let end = cell_arguments[cell_arguments.len() - 1].span().end;
        // `outline_calls` completes this once the whole statement is done.
        let written =
            WrittenClue { span, statement: span, place: CluePlace::Call { cells: Span { start, end } } };
        self.add_clue(Clue::new(&kind, cells, constants), written)
    }

    /// Tells the clues from the `first` on, which a rule has just stated, what else that rule is.
    pub(super) fn outline_calls(&mut self, statement: &Statement, first: usize) {
        let Some(rule) = statement.rule().filter(|_| first < self.clues.len()) else { return };
        let has_other_rules = !rule.conditions().into_iter().all(|condition| self.is_clue(condition));
        let whole = statement.whole_span();
        for written in &mut self.outline.clues[first..] {
            written.statement = whole;
            if has_other_rules {
                written.place = CluePlace::CallAmongRules;
            } else if matches!(rule, Rule::For(..)) {
                written.place = CluePlace::CallInLoop;
            }
        }
    }

    /// The cell that a value is, or the cells that it lists; `None` if it holds anything else.
    pub(super) fn plain_cells(&mut self, value: &Value) -> Result<Option<Vec<CellId>>> {
        if value.may_be_undefined_list() {
            return Ok(None);
        }
        let values = sure(&self.builder.items(value)?).filter(|values| !values.is_empty());
        Ok(values.and_then(|values| values.iter().map(|value| self.builder.as_cell(value)).collect()))
    }

    /// `None` unless the argument is `?`, a constant number or a list of those.
    fn clue_constant(&mut self, argument: &'a Node<'a>) -> Result<Option<ClueConstant>> {
        if argument.tokens[0].is("?") {
            return Ok(Some(ClueConstant::NotGiven));
        }
        let value = self.evaluate(argument)?;
        if !value.is_list() || !value.is_constant() {
            return Ok(value.constant().map(ClueConstant::Number));
        }
        let numbers: Option<_> =
            self.builder.items(&value)?.iter().map(|item| item.value.constant()).collect();
        Ok(numbers.map(ClueConstant::List))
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

    /// `clues KIND, …`, with a map or with labels among the `marks` of the figure's drawing.
    pub(super) fn state_clues(
        &mut self,
        names: &[&Token],
        statement: &Statement,
        marks: &[Vec<Mark>],
    ) -> Result<()> {
        let mut kinds = Vec::new();
        for name in names {
            kinds.push(self.kind(&name.text).map_err(|error| error.at(name.span))?);
        }
        let figure = self.figure("clues")?;
        let Sentence { map, .. } = &statement.sentences[0];
        let found = match map {
            Some(map) => clues::from_map(figure, &kinds, map)?,
            None => clues::from_holes(figure, &kinds, marks)?,
        };
        for (given, span) in found.givens {
            self.give(given, span, GivenPlace::Map);
        }
        let statement = statement.whole_span();
        for clues::Marked { clue, span, place } in found.clues {
            self.add_clue(clue, WrittenClue { span, statement, place })?;
        }
        Ok(())
    }

    fn add_clue(&mut self, mut clue: Clue, written: WrittenClue) -> Result<()> {
        let span = written.span;
        self.check_cells(&clue).map_err(|error| error.at(span))?;
        for constant in &clue.constants {
            limits::LABEL.check(constant.numbers().len()).map_err(|error| error.at(span))?;
        }
        let condition = self.condition_of_label(&mut clue, span).map_err(|error| error.at(span))?;
        let before = self.builder.model.rules.len();
        self.builder.require(&condition, span).map_err(|error| error.at(span))?;
        let condition = self.builder.model.rules.get(before).map(|rule| rule.condition);
        self.clues.push(Clue { condition, ..clue });
        self.outline.clues.push(written);
        Ok(())
    }

    /// Refuses cells on which a clue of its shape cannot stand.
    fn check_cells(&self, Clue { kind, cells, .. }: &Clue) -> Result<()> {
        let has_repeats = cells.iter().collect::<BTreeSet<_>>().len() < cells.len();
        if has_repeats && kind.shape != ClueShape::Line {
            return Err(Error::new(say::cell_twice_in_clue(&kind.name)).with_hint(say::name_cells_once()));
        }
        let Some(figure) = self.figure.as_ref().filter(|figure| figure.can_draw(cells)) else {
            return Ok(());
        };
        let cause = match kind.shape {
            ClueShape::Edge if figure.around(cells[0], false).all(|near| near != cells[1]) => {
                say::edge_needs_neighbours(&kind.name)
            }
            ClueShape::Outside if figure.approach(cells, kind.style == Style::Slant).is_none() => {
                say::outside_needs_ray(&kind.name)
            }
            ClueShape::Corner if figure.corner_of(cells).is_none() => say::corner_needs_block(&kind.name),
            _ => return Ok(()),
        };
        Err(Error::new(cause).with_hint(say::state_as_plain_rule()))
    }
}
