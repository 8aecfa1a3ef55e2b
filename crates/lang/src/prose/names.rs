//! The words for names, and for the items of lists.

use super::Speaker;
use super::phrase::{Grip, Known, Phrase};
use crate::build::Value;
use crate::lower::Meaning;
use crate::reading::characters::BOX;
use crate::reading::guesses::row_and_column;
use crate::reading::token::spell;
use crate::reading::{Kind, Token};
use crate::syntax::{Node, Step};
use crate::{CellKind, CurveKind, Puzzle, Setting, Shape};
use loshu_messages::{Language, say};
use loshu_model::{CellId, Rational};

/// A list that is longer than this, in characters, keeps the name that `let` gave it.
const LONGEST_UNNAMED: usize = 60;

fn number(value: &Rational) -> Phrase {
    let text = value.to_string().replace('-', "−");
    let grip = if text.contains(['−', '/']) { Grip::Name } else { Grip::Atom };
    Phrase::new(text, grip)
}

impl<'a> Speaker<'a> {
    pub(super) fn name(&mut self, token: &'a Token) -> Option<Phrase> {
        let name = token.text.as_str();
        if let Some((_, phrase)) = self.locals.iter().rfind(|(local, _)| *local == name) {
            return Some(phrase.clone());
        }
        Some(match self.meaning(name) {
            Some((at, Meaning::Let(Some(value)))) => self.named_by_let(at, value)?,
            Some((_, Meaning::Array(_))) => {
                let all = self.single(say::all_of_array(name), Grip::Name);
                all.with_depth(1).known_as(Known::Array(name.into()))
            }
            Some(_) => Phrase::new(name, Grip::Atom),
            None if token.kind == Kind::Word => Phrase::new(self.word(token), Grip::Atom),
            None if row_and_column(name).is_some() => self.cell_by_place(name.into()),
            None => self.figure_list(name)?,
        })
    }

    /// What one of the puzzle's own names means here, after the statement that declares it.
    pub(super) fn meaning(&self, name: &str) -> Option<(usize, &'a Meaning)> {
        let binding = self.puzzle.scope.names.get(name).filter(|binding| binding.from <= self.now)?;
        Some((binding.from.saturating_sub(1), &binding.meaning))
    }

    /// Whether a reader may meet the name. One for a constant number is always replaced by that.
    pub(super) fn is_seen_as_name(&self, name: &str) -> bool {
        self.puzzle.scope.names.contains_key(name) && !self.puzzle.parameters.iter().any(|it| it.name == name)
    }

    fn named_by_let(&mut self, at: usize, value: &Value) -> Option<Phrase> {
        if let Some(phrase) = self.lets.get(&at) {
            return Some(phrase.clone());
        }
        let Step::Let(name, node) = &self.statements[at].step else { return None };
        let is_number = value.constant().is_some() && !value.is_condition();
        let mut phrase = if is_number || Setting::last_for(&name.text, &self.puzzle.settings).is_some() {
            self.constant(value)
        } else {
            self.elsewhere(at, Vec::new(), node)?
        };
        if phrase.is_list() && phrase.text.chars().count() > LONGEST_UNNAMED {
            let name = self.say(say::in_quotes(&name.text));
            self.note(say::name_stands_for(&name, &phrase.text));
            phrase = Phrase::new(name, Grip::Atom).with_depth(phrase.depth);
        }
        self.lets.insert(at, phrase.clone());
        Some(phrase)
    }

    /// Words the body of the definition that is statement `at`, which sees only these `locals`.
    pub(super) fn elsewhere(
        &mut self,
        at: usize,
        locals: Vec<(&'a str, Phrase)>,
        body: &'a Node<'a>,
    ) -> Option<Phrase> {
        let callers_locals = std::mem::replace(&mut self.locals, locals);
        let callers_statement = std::mem::replace(&mut self.now, at);
        let phrase = self.phrase(body);
        self.locals = callers_locals;
        self.now = callers_statement;
        phrase
    }

    pub(super) fn constant(&self, value: &Value) -> Phrase {
        match value {
            Value::Range(range) => {
                self.single(say::from_to(&range.low, &range.high), Grip::Name).with_depth(1)
            }
            Value::List(list) => {
                self.list_of(&list.items.iter().map(|item| self.constant(&item.value)).collect::<Vec<_>>())
            }
            _ => number(&value.constant().unwrap_or_default()),
        }
    }

    /// The value of arithmetic such as `n^2 + 1`, whose names a reader is never told.
    pub(super) fn worked_out(&self, node: &Node) -> Option<Phrase> {
        let is_constant = |token: &Token| {
            self.locals.iter().all(|(local, _)| *local != token.text)
                && self.meaning(&token.text).is_some()
                && !self.is_seen_as_name(&token.text)
        };
        let is_plain = |token: &Token| {
            token.kind == Kind::Number
                || token.is_any(&["+", "-", "*", "×", "/", "÷", "^", "div", "mod", "(", ")"])
        };
        if !node.tokens.iter().all(|token| is_plain(token) || is_constant(token))
            || !node.tokens.iter().any(is_constant)
            || self.puzzle.outline.cells.iter().any(|cell| cell.kind == CellKind::Bracketing)
        {
            return None;
        }
        let value = self.puzzle.expression(&spell(node.tokens)).ok()?.evaluate(&[]).pop()??;
        Some(number(&value))
    }

    /// With each box numbered as it is in the picture.
    fn word(&self, word: &Token) -> String {
        let mut boxes = self.puzzle.scope.boxes.get(&word.serial).into_iter().flatten();
        let mut text = String::new();
        for symbol in word.text.chars() {
            if symbol == BOX
                && let Some(&cell) = boxes.next()
            {
                text += &self.puzzle.subscripted(cell);
            } else {
                text.push(symbol);
            }
        }
        text
    }

    fn cell_by_place(&mut self, name: String) -> Phrase {
        self.note(say::cell_by_row_and_column());
        Phrase::new(name, Grip::Atom)
    }

    fn figure_list(&mut self, name: &str) -> Option<Phrase> {
        let figure = self.puzzle.figure.as_ref()?;
        self.uses_figure = true;
        let lines = |words| self.single(words, Grip::Name).with_depth(2);
        let phrase = match name {
            "board" => lines(say::the_board()).with_depth(1).known_as(Known::Board),
            "corners" => lines(say::the_corners()).with_depth(1),
            "rows" => lines(say::all_rows()).known_as(Known::Rows),
            "columns" => lines(say::all_columns()).known_as(Known::Columns),
            "diagonals" => lines(say::all_diagonals()),
            "broken_diagonals" => lines(say::all_broken_diagonals()),
            "slants" => lines(say::all_slants()),
            "across" => lines(say::all_stretches_across()),
            "down" => lines(say::all_stretches_down()),
            "adjacent" => lines(say::all_adjacent_pairs()),
            "touching" => lines(say::all_touching_pairs()),
            "knight" => lines(say::all_knight_pairs()),
            "stacks" => lines(say::all_stacks()),
            "lines" => lines(say::all_lines()),
            "circles" => lines(say::all_circles()),
            "areas" => lines(say::all_areas()),
            _ => return None,
        };
        // In a figure of one's own they need not run in reading order.
        if let Shape::Own(_) = figure.shape
            && let Some(kind) = CurveKind::ALL.into_iter().find(|kind| kind.list() == name)
        {
            let sentence = self.puzzle.curves_in_words(kind, self.language)?;
            self.note(say::verbatim(sentence));
        }
        Some(phrase)
    }

    pub(super) fn index(&mut self, list: &'a Node<'a>, brackets: &'a [Vec<Node<'a>>]) -> Option<Phrase> {
        self.uses_order = true;
        let mut list = self.phrase(list)?;
        let mut indices = Vec::new();
        for nodes in brackets {
            indices.extend(self.phrases(nodes)?);
            if indices.iter().any(Phrase::is_list) {
                list = self.item(list, &std::mem::take(&mut indices));
            }
        }
        Some(self.item(list, &indices))
    }

    /// One item of a list, or a slice of it.
    fn item(&mut self, list: Phrase, indices: &[Phrase]) -> Phrase {
        let is_slice = indices.iter().any(Phrase::is_list);
        let depth = list.depth.saturating_sub(indices.len()) + usize::from(is_slice);
        let place =
            |index: &Phrase| if index.is_list() { index.text.clone() } else { index.within(Grip::Atom) };
        let places: Vec<String> = indices.iter().map(place).collect();
        let is_number = |place: &String| place.bytes().all(|byte| byte.is_ascii_digit());
        let whole = list.as_object();
        let (words, grip) = match (&list.known, &places[..]) {
            (_, []) => return list,
            (Some(Known::Array(name)), _) => {
                let places: Vec<&str> = indices.iter().map(|index| index.text.as_str()).collect();
                (say::verbatim(format!("{name}[{}]", places.join(", "))), Grip::Atom)
            }
            (Some(Known::Board), [row, column]) if is_number(row) && is_number(column) => {
                return self.cell_by_place(format!("r{row}c{column}"));
            }
            (Some(Known::Board), [rows, columns]) if is_slice => {
                (say::board_slice(rows, columns), Grip::Words)
            }
            (Some(Known::Board), [row, column]) => (say::cell_at(row, column), Grip::Name),
            (Some(Known::Board), [places]) if is_slice => (say::cells_numbered(places), Grip::Name),
            (Some(Known::Board), [place]) => (say::cell_numbered(place), Grip::Name),
            (Some(Known::Rows), [rows]) if is_slice => (say::rows_named(rows), Grip::Name),
            (Some(Known::Rows), [row]) => (say::numbers_of(say::row_numbered(row)), Grip::Name),
            (Some(Known::Columns), [columns]) if is_slice => (say::columns_named(columns), Grip::Name),
            (Some(Known::Columns), [column]) => (say::numbers_of(say::column_numbered(column)), Grip::Name),
            (_, [places]) if is_slice => (say::items_of(places, whole), Grip::Words),
            (_, [place]) => (say::item_of(place, whole), Grip::Words),
            (_, [outer, inner @ ..]) if indices[0].is_list() => {
                (say::items_of_each(inner.join(", "), outer, whole), Grip::Words)
            }
            _ => {
                let inner = self.item(list, &indices[..1]);
                return self.item(inner, &indices[1..]);
            }
        };
        self.single(words, grip).with_depth(depth)
    }
}

impl Puzzle {
    /// Sentences on the cells of each line, circle or area of a figure of one's own.
    pub fn curves_in_words(&self, kind: CurveKind, language: Language) -> Option<String> {
        let figure = self.figure.as_ref()?;
        let is_unnamed = |cell: CellId| self.model.cells[cell.index()].name == figure.name(cell);
        let name = |&cell: &CellId| match is_unnamed(cell) {
            true => say::cell_numbered(cell.index() + 1).text(language),
            false => self.model.cells[cell.index()].name.clone(),
        };
        let comma = say::list_comma().text(language);
        let curves = || figure.curves_of(kind).map(|curve| &curve.cells);
        let written: Vec<String> = curves()
            .map(|cells| format!("({})", cells.iter().map(name).collect::<Vec<_>>().join(&comma)))
            .collect();
        let list = match kind {
            CurveKind::Line => say::all_lines(),
            CurveKind::Circle => say::all_circles(),
            CurveKind::Area => say::all_areas(),
        };
        let mut sentences = say::figure_list_is(list, written.join(&comma));
        if curves().flatten().any(|&cell| is_unnamed(cell)) {
            sentences = say::sentences(sentences, figure.shape.numbering());
        }
        Some(sentences.text(language))
    }
}
