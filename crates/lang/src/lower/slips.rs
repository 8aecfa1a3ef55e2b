//! Notes on what makes sense as it is written, but was probably meant otherwise.

use super::Lowering;
use super::cells::{Cells, Role};
use super::evaluate::Link;
use crate::Shape;
use crate::build::{Item, Range, Value};
use crate::error::{Error, Result, quoted};
use crate::reading::characters::{BOX, is_shape};
use crate::reading::guesses::cell_reference;
use crate::reading::token::spell;
use crate::reading::{Kind, Token};
use crate::syntax::{Form, Node, Operator, Statement, Step};
use loshu_messages::say;
use loshu_model::{Int, Span};

/// The shapes that are blanks in a drawing, but letters in a rule.
const CIRCLES: [char; 2] = ['○', '〇'];

/// What would explain a puzzle's having no solution.
#[derive(Clone, Debug, Default)]
pub struct Doubts {
    /// Whether its unknowns are single digits only because it states no pool.
    pub default_digits: bool,
    /// A circle that stands in several places, and that no note mentions yet.
    pub circle: Option<char>,
}

/// A word that looks like the name of a grid's cell.
struct Reference<'a> {
    word: &'a Token,
    row: usize,
    column: usize,
}

fn has_boxes(token: &Token) -> bool {
    token.kind == Kind::Word && token.text.contains(BOX)
}

/// The 2 of `□2`, which is what answers call the second box.
fn number_of_box(word: &Token) -> Option<usize> {
    word.text.strip_prefix(BOX).filter(|digits| !digits.starts_with('0'))?.parse().ok()
}

impl<'a> Lowering<'a> {
    fn rule_tokens(&self) -> impl Iterator<Item = &'a Token> + use<'a> {
        let rules = self.statements.iter().filter(|statement| {
            matches!(statement.step, Step::Rule(_) | Step::Let(..) | Step::Function(_) | Step::Division)
        });
        rules.flat_map(Statement::tokens)
    }

    fn states_pool(&self) -> bool {
        self.statements.iter().any(|statement| matches!(statement.step, Step::Numbers { .. }))
    }

    fn shares_out_pool(&self) -> bool {
        self.statements.iter().any(|statement| matches!(statement.step, Step::Numbers { repeat: false, .. }))
    }

    /// The row and the column of the grid's cell that a word such as `R1C2` points at.
    pub(super) fn cell_meant_by(&self, word: &str) -> Option<(usize, usize)> {
        let Shape::Grid { rows, columns } = self.figure.as_ref()?.shape else { return None };
        // Two letters and two numbers in this order are no accident, even if they miss the grid.
        let is_plain = word.chars().filter(char::is_ascii_alphabetic).count() == 2;
        cell_reference(word)
            .filter(|(row, column)| is_plain || ((1..=rows).contains(row) && *column <= columns))
    }

    /// The first word that points at a cell of the grid, and whose letters mean nothing else.
    fn first_reference(&self) -> Option<Reference<'a>> {
        let declared = &self.scope.vocabulary.declared;
        let is_free = |word: &&Token| {
            word.kind == Kind::Word
                && !declared.contains(&word.text)
                && word.text.chars().all(|symbol| !declared.contains(&symbol.to_string()))
        };
        self.rule_tokens().filter(is_free).find_map(|word| {
            let (row, column) = self.cell_meant_by(&word.text)?;
            Some(Reference { word, row, column })
        })
    }

    /// The real cause, where such a word's letters leave the puzzle without a pool.
    pub(super) fn cell_reference_error(&self) -> Option<Error> {
        let Reference { word, row, column } = self.first_reference()?;
        let error = Error::new(say::cell_reference(quoted(&word.text)));
        Some(error.with_hint(say::write_board_at(row, column)).at(word.span))
    }

    pub(super) fn remark_on_cells(&mut self, cells: &Cells) -> Doubts {
        if let Some(Reference { word, row, column }) = self.first_reference() {
            self.notes.add(word.span, say::cell_reference_as_word(quoted(&word.text), row, column));
        }
        self.remark_on_bare_board(cells);
        self.remark_on_numbered_boxes();
        let names = cells.with(|role| role == Role::Letter).map(|(cell, _)| self.cell_name(cell));
        let letters: Vec<char> = names.filter_map(|name| name.chars().next()).collect();
        let has_blanks = cells.first(Role::Box).is_some()
            || letters.iter().any(|&letter| is_shape(letter) || CIRCLES.contains(&letter));
        let is_algebra = !letters.is_empty() && !cells.has_long_words;
        let circle = match letters[..] {
            [only] if CIRCLES.contains(&only) => self.remark_on_circle(only, cells),
            _ => None,
        };
        Doubts { default_digits: !self.states_pool() && (has_blanks || is_algebra), circle }
    }

    /// `○ + ○ = 8` is a usual puzzle as it stands, so it is only returned as a doubt.
    fn remark_on_circle(&mut self, circle: char, cells: &Cells) -> Option<char> {
        let mut holders = self.rule_tokens().flat_map(|token| token.text.matches(circle).map(move |_| token));
        let second = holders.nth(1)?;
        let is_tied_down =
            cells.found.len() > 1 || self.rule_tokens().any(|token| token.kind == Kind::Number);
        if is_tied_down && !self.shares_out_pool() && !cells.has_long_words {
            return Some(circle);
        }
        self.notes.add(second.span, say::circle_is_one_number(circle));
        None
    }

    /// A sudoku that was pasted in its boxes reads as a grid whose numbers must all differ.
    fn remark_on_bare_board(&mut self, cells: &Cells) {
        let mut givens: Vec<_> = self.builder.model.givens.iter().map(|given| &given.value).collect();
        givens.sort();
        let has_repeats = givens.array_windows().any(|[a, b]| a == b);
        if has_repeats && !self.states_pool() && self.rule_tokens().next().is_none() {
            self.notes.add(cells.found[0].span, say::board_without_rules());
        }
    }

    /// Answers call the boxes `□1`, `□2` and so on, but in a rule those are numbers of two digits.
    fn remark_on_numbered_boxes(&mut self) {
        let words = self.statements.iter().flat_map(Statement::tokens).filter(|token| has_boxes(token));
        let unnumbered = words.filter(|word| number_of_box(word).is_none());
        let others: usize = unnumbered.map(|word| word.text.matches(BOX).count()).sum();
        for statement in self.statements {
            let mut own = statement.tokens().filter(|token| has_boxes(token));
            let points_at_box = |word: &Token| number_of_box(word).is_some_and(|number| number <= others);
            if let Some(first) = own.next().filter(|first| points_at_box(first))
                && own.all(points_at_box)
            {
                self.notes.add(first.span, say::numbered_box_is_word(quoted(&first.text)));
            }
        }
    }

    /// A box in an objective is a new cell, so it is refused where it was surely meant as one of a rule's.
    pub(super) fn check_boxes_of_objective(&mut self, objective: &Node) -> Result<()> {
        let Some(word) = objective.tokens.iter().find(|token| has_boxes(token)) else { return Ok(()) };
        if !self.rule_tokens().any(has_boxes) {
            return Ok(());
        }
        let is_in_rule = self.rule_tokens().any(|token| token.text == word.text);
        let is_alone = objective.tokens.len() == 1;
        let cause = say::box_of_objective_is_new(quoted(&word.text));
        // Only a pool that runs out ties new boxes to the others.
        if !self.shares_out_pool() || (is_alone && is_in_rule) {
            return Err(Error::new(cause).with_hint(say::name_box_for_objective(&word.text)).at(word.span));
        }
        if is_in_rule {
            self.notes.add(word.span, cause);
        }
        Ok(())
    }

    /// A title takes its whole line, so a rule after a `;` would be lost.
    pub(super) fn remark_on_title(&mut self, title: &str, span: Span) {
        let Some((_, rest)) = title.split_once([';', '；']) else { return };
        let has_call =
            rest.as_bytes().array_windows().any(|[name, open]| name.is_ascii_lowercase() && *open == b'(');
        if has_call || rest.contains(['=', '<', '>', '≠', '≤', '≥']) {
            self.notes.add(span, say::title_takes_line(quoted(rest.trim())));
        }
    }

    /// `i + 1..n` and `2..n` are meant to run out, so only other ranges are remarked on.
    pub(super) fn remark_on_range(&mut self, whole: &Node, [low, high]: [&Node; 2], range: &Range) {
        let is_written_out = |end: &Node| !end.tokens.iter().any(Token::is_name);
        let grows = is_written_out(low) && !is_written_out(high);
        let is_remainder = !is_written_out(high) && whole.tokens.iter().any(Token::is_arithmetic);
        if range.is_empty()
            && !grows
            && !is_remainder
            && !whole.tokens.iter().any(|token| self.is_local(&token.text))
        {
            let note =
                say::backwards_range(quoted(spell(whole.tokens)), spell(high.tokens), spell(low.tokens));
            self.notes.add(whole.span(), note);
        }
    }

    /// In some languages `[1..n]` is the range itself. Here it is a list whose one item is that range.
    pub(super) fn remark_on_loop(&mut self, pattern: &[&Token], list: &Node) {
        if let ([name], Form::List(items)) = (pattern, &list.form)
            && let [only] = &items[..]
            && only.operator() == Some(Operator::Range)
        {
            self.notes.add(list.span(), say::range_in_brackets(&name.text, spell(only.tokens)));
        }
    }

    /// `a != b != c` leaves `a = c` open.
    pub(super) fn remark_on_chain(&mut self, first: &Node, links: &[Link]) {
        if links.len() > 1 && links.iter().all(|(operator, _)| *operator == Operator::NotEqual) {
            self.notes.add(first.span(), say::chain_of_differences());
        }
    }

    /// Many languages count from 0, and a table of constants is often written so.
    pub(super) fn remark_on_index(&mut self, item: &Node, list: &Value, indices: &[Value]) {
        if !self.builder.has_domains || self.guards > 0 || indices.iter().all(Value::is_constant) {
            return;
        }
        // Bounds cost steps, so each place in the text is looked at once, however often a loop comes by.
        let is_new = self.seen_indices.insert(item.tokens[0].serial);
        let can_be_zero = |index: &Value| !index.is_constant() && self.builder.can_be_zero(index);
        if is_new && list.is_constant() && indices.iter().any(can_be_zero) {
            self.notes.add(item.span(), say::index_can_be_zero(quoted(spell(item.tokens))));
        }
    }

    /// `number(7, 109)` is 179, where 7109 may be meant.
    pub(super) fn remark_on_digits(&mut self, function: &Token, items: &[Item]) {
        let base = Int::from(self.scope.base);
        let greatest = |item: &Item| match self.builder.as_cell(&item.value) {
            Some(cell) => {
                self.builder.model.cells[cell.index()].domain.bounds().map(|(_, high)| high.clone())
            }
            None => item.value.integer(),
        };
        // A long first item is still written as it is: `number(12, 3)` is 123.
        if let Some(wide) = items.iter().skip(1).filter_map(greatest).find(|value| *value >= base) {
            self.notes.add(function.span, say::item_is_no_digit(quoted(wide), self.scope.base));
        }
    }
}
