//! The two passes over the statements.

use super::cells::Cells;
use super::figure::Drawn;
use super::runs::Ends;
use super::scope::{Binding, Meaning};
use super::segments::no_rooms;
use super::unmarked::{Asked, Marks, Topic};
use super::{Equation, Lowering, Passage, Plain, Scope, repeated};
use crate::build::{Value, sure};
use crate::error::{Error, Result};
use crate::note::Notes;
use crate::reading::{Script, Token};
use crate::syntax::{Node, Rule, Statement, Step};
use crate::{Parameter, Puzzle, Setting};
use loshu_messages::say;
use loshu_model::{Domain, Goal, Objective};

/// Enough for clues that `unmarked` places to be asked about by another `unmarked`, and so on several times.
const MOST_ROUNDS: usize = 6;

/// `unmarked` and `segments` see the clues of the whole text, which are known only at its end. So a text that has one is
/// lowered again, with the marks of the round before, until those stay the same.
pub fn puzzle(
    source: &str,
    script: &Script,
    statements: &[Statement],
    overrides: &[Setting],
    notes: &mut Notes,
) -> Result<Puzzle> {
    let mut marks = Marks::default();
    let mut rounds = 0;
    loop {
        let mut notes_of_round = notes.clone();
        let scope = Scope { marks: marks.clone(), ..Scope::new(script.vocabulary.clone()) };
        let lowering =
            Lowering { source, statements, overrides, ..Lowering::new(scope, &mut notes_of_round) };
        let (puzzle, asked) = lowering.both_passes()?;
        let found = &puzzle.scope.marks;
        let Some(unsettled) = asked.iter().find(|asked| !marks.agree_on(&asked.topic, found)) else {
            if let Some(asked) =
                asked.iter().find(|it| matches!(it.topic, Topic::Rooms) && found.rooms.is_empty())
            {
                return Err(no_rooms().at(asked.span));
            }
            *notes = notes_of_round;
            return Ok(puzzle);
        };
        rounds += 1;
        if rounds == MOST_ROUNDS {
            let kind = if let Topic::Kind(kind) = &unsettled.topic { kind } else { "region" };
            return Err(Error::new(say::marks_depend_on_themselves(kind))
                .with_hint(say::state_as_plain_rule())
                .at(unsettled.span));
        }
        marks = found.clone();
    }
}

impl<'a> Lowering<'a> {
    fn both_passes(mut self) -> Result<(Puzzle, Vec<Asked>)> {
        let mut puzzle = Puzzle::default();
        let (drawn, cells) = self.first_pass(&mut puzzle)?;
        self.second_pass(drawn.as_ref(), &mut puzzle)?;
        self.builder.model.up_to = self.up_to(&cells, &mut puzzle)?.map(Into::into);
        self.outline_constants();
        self.check_overrides()?;
        self.check_has_cells()?;
        self.find_choices();
        self.notes.is_revised |= self.has_revised_lists() || self.has_revised_clues();

        puzzle.signs = self.scope.signs.choices.clone();
        let passage = |statement| Passage::new(statement, self.overrides, &self.scope);
        puzzle.passages = self.statements.iter().map(passage).collect();
        puzzle.plain = Plain::new(
            self.statements,
            self.figure.as_ref(),
            drawn.as_ref(),
            self.overrides,
            puzzle.conventions.as_ref(),
        );
        let Self { builder, mut scope, figure, paths, mut sayings, clues, outline, asked, .. } = self;
        sayings.sort_by_key(|&(condition, _)| condition);
        scope.marks = Marks::of(figure.as_ref(), &clues);
        let puzzle = Puzzle {
            model: builder.model,
            figure,
            paths,
            sayings,
            clues,
            outline,
            scope: scope.into(),
            ..puzzle
        };
        Ok((puzzle, asked))
    }

    /// Finds the cells, their domains and the givens of the drawing. It returns the drawing and the cells.
    fn first_pass(&mut self, puzzle: &mut Puzzle) -> Result<(Option<Drawn>, Cells)> {
        self.declare_lets()?;
        self.read_base()?;
        self.read_signs()?;
        let drawn = self.lay_out_figure()?;
        let mut cells = self.find_cells(drawn.as_ref())?;
        self.mark_curves(drawn.as_ref())?;
        puzzle.conventions = self.fill_domains(&mut cells)?;
        self.outline_cells(&cells, drawn.as_ref());
        if let Some(drawn) = &drawn {
            self.give_drawn(drawn, &cells.pool);
        }
        puzzle.doubts = self.remark_on_cells(&cells);
        let numerals = self.add_numeral_helpers(&cells)?;
        self.forget_values();
        self.builder.has_domains = true;
        self.list_arrays()?;
        self.define_numerals(&numerals)?;
        Ok((drawn, cells))
    }

    fn second_pass(&mut self, drawn: Option<&Drawn>, puzzle: &mut Puzzle) -> Result<()> {
        let marks = drawn.map_or(&[][..], |drawn| &drawn.rows);
        self.check_labels_are_read(marks)?;
        for (now, statement) in self.statements.iter().enumerate() {
            self.now = now;
            let stated = match &statement.step {
                Step::Clues(kinds) => self.state_clues(kinds, statement, marks),
                _ => self.statement(statement, puzzle),
            };
            stated.map_err(|error| error.at(statement.span()))?;
        }
        Ok(())
    }

    fn statement(&mut self, statement: &'a Statement<'a>, puzzle: &mut Puzzle) -> Result<()> {
        match &statement.step {
            Step::Title(_) if puzzle.title.is_some() => {
                return Err(repeated(say::title_statement(), say::keep_one_title()));
            }
            Step::Title(title) => {
                self.remark_on_title(title, statement.span());
                puzzle.title = Some(title.to_string());
            }
            Step::Let(name, node) => {
                let value = self.evaluate_let(self.now)?;
                if let Some(value) = value.constant().filter(|_| !value.is_condition()) {
                    puzzle.parameters.push(Parameter { name: name.text.clone(), value });
                }
                self.show_signs(node, puzzle);
            }
            Step::Objective(goal, node) => {
                self.state_objective(*goal, node)?;
                self.show_objective(node, puzzle);
            }
            Step::Rule(rule) => {
                let clues_before = self.clues.len();
                self.state_rule(rule, puzzle)?;
                self.outline_calls(statement, clues_before);
            }
            Step::Givens(entries) => self.give_listed(entries, statement.span())?,
            Step::Division => self.long_division(&statement.sentences[0], puzzle)?,
            Step::Numbers { .. } => puzzle.pool_span = Some(statement.span()),
            _ => {}
        }
        Ok(())
    }

    fn state_objective(&mut self, goal: Goal, node: &'a Node<'a>) -> Result<()> {
        if self.builder.model.objective.is_some() {
            return Err(repeated(say::objective_statement(), say::keep_one_objective()));
        }
        let mut value = self.evaluate(node)?;
        if value.is_list() {
            value = self.objectives_in_turn(&value).map_err(|error| error.at(node.span()))?;
        }
        self.check_boxes_of_objective(node)?;
        let value = self.builder.id(&value)?;
        self.builder.model.objective = Some(Objective { goal, value });
        self.outline.objective = Some(node.span());
        Ok(())
    }

    /// Records the items of an objective that is a list, and gives the one number that stands for them.
    fn objectives_in_turn(&mut self, list: &Value) -> Result<Value> {
        let are_numbers = |items: &Vec<Value>| !items.is_empty() && !items.iter().any(Value::is_list);
        let Some(items) = sure(&self.builder.items(list)?).filter(are_numbers) else {
            return Err(Error::new(say::objective_of_no_fixed_items()).with_hint(say::take_or_combine()));
        };
        let mut turns = Vec::new();
        for item in items {
            let item = self.builder.only_where(&list.definedness(), item)?;
            let id = self.builder.id(&item)?;
            self.builder.model.turns.push(id);
            turns.push(item);
        }
        self.builder.rank_in_turn(&turns)
    }

    fn state_rule(&mut self, rule: &'a Rule<'a>, puzzle: &mut Puzzle) -> Result<()> {
        let before = self.builder.model.rules.len();
        self.rule(rule, None)?;
        let made = (before..self.builder.model.rules.len()).next_back();
        if let Some(equation) = self.equation(rule) {
            puzzle.equations.push(Equation { rule: made, ..equation });
        }
        Ok(())
    }

    /// Signs are shown where they were written, even outside an equation.
    fn show_signs(&mut self, node: &'a Node<'a>, puzzle: &mut Puzzle) {
        if node.tokens.iter().any(Token::is_sign_blank) {
            puzzle.equations.extend(self.written_out(node));
        }
    }

    /// An objective's boxes and brackets are seen nowhere else either.
    fn show_objective(&mut self, node: &'a Node<'a>, puzzle: &mut Puzzle) {
        let is_blank = |token: &Token| token.is_sign_blank() || self.scope.boxes.contains_key(&token.serial);
        if node.tokens.iter().any(is_blank) || self.scope.signs.bracketed.contains_key(&Ends::of(node)) {
            puzzle.equations.extend(self.written_out(node));
        }
    }

    fn check_has_cells(&mut self) -> Result<()> {
        let is_array = |binding: &Binding| matches!(binding.meaning, Meaning::Array(_));
        let has_size = self.figure.is_some() || self.scope.names.values().any(is_array);
        let model = &mut self.builder.model;
        if model.cells.is_empty() && has_size {
            // A figure or an array of size 0. A search tells solutions by their cells, so it gets one that is not shown.
            model.add_cell("nothing", Domain::range(0, 0));
            model.helpers += 1;
        }
        if model.shown() > 0 || has_size {
            return Ok(());
        }
        let mut sentences = self.statements.iter().flat_map(|statement| statement.sentences);
        let has_empty_list = sentences.any(|sentence| {
            sentence.tokens.array_windows().any(|[open, close]| open.is("[") && close.is("]"))
        });
        let hint = if has_empty_list { say::write_box_for_number() } else { say::add_cells() };
        let error = Error::new(say::no_cells()).with_hint(hint);
        Err(match self.statements.first() {
            Some(first) => error.at(first.span()),
            None => error,
        })
    }
}
