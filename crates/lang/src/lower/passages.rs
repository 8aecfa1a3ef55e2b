//! A puzzle's statements one by one, for those who tell them to a reader.

use super::Scope;
use super::plain::nested;
use crate::reading::token::spell;
use crate::syntax::{Statement, Step};
use crate::{ClueKind, Puzzle, Setting};
use loshu_model::{CellId, Span};
use std::collections::HashSet;
use std::sync::Arc;

/// One statement, with any rules that are indented under it.
#[derive(Clone, Debug)]
pub struct Passage {
    pub span: Span,
    pub subject: Subject,
    /// In the plain language, without any drawing, map or words of a clue.
    pub text: String,
    /// Its boxes and its blanks for signs, in the order in which they stand in `text`.
    pub blanks: Vec<CellId>,
}

/// What a passage is about.
#[derive(Clone, Debug)]
pub enum Subject {
    Title,
    /// A `let` of this name.
    Definition(String),
    Kind(Arc<ClueKind>),
    /// `numbers` or `free`.
    Numbers,
    Hidden,
    Objective,
    Rule,
    Other,
}

impl Passage {
    pub(super) fn new(statement: &Statement, overrides: &[Setting], scope: &Scope) -> Self {
        let subject = match &statement.step {
            Step::Title(_) => Subject::Title,
            Step::Let(name, _) => Subject::Definition(name.text.clone()),
            Step::Function(function) => match &function.kind {
                Some(kind) => Subject::Kind(Arc::clone(kind)),
                None => Subject::Definition(function.name.text.clone()),
            },
            Step::Numbers { .. } | Step::Free(..) => Subject::Numbers,
            Step::Hidden(..) => Subject::Hidden,
            Step::Objective(..) => Subject::Objective,
            Step::Rule(_) => Subject::Rule,
            _ => Subject::Other,
        };
        let mut blanks = Vec::new();
        let mut span = statement.whole_span();
        for token in statement.tokens() {
            blanks.extend(scope.boxes.get(&token.serial).into_iter().flatten());
            blanks.extend(scope.signs.blanks.get(&token.serial));
            span.start = span.start.min(token.span.start);
        }
        Self { span, subject, text: Self::text_of(statement, overrides), blanks }
    }

    fn text_of(statement: &Statement, overrides: &[Setting]) -> String {
        if let Step::Let(name, _) = &statement.step
            && let Some(setting) = Setting::last_for(&name.text, overrides)
        {
            return setting.statement();
        }
        if let Step::Function(function) = &statement.step
            && let Some(kind) = &function.kind
        {
            return kind.definition.clone();
        }
        match statement.sentences {
            [header, only] => format!("{} {}", spell(&header.tokens), spell(&only.tokens)),
            sentences => nested(sentences).join("\n"),
        }
    }

    /// The name that it defines.
    pub fn defines(&self) -> Option<&str> {
        match &self.subject {
            Subject::Definition(name) => Some(name),
            Subject::Kind(kind) => Some(&kind.name),
            _ => None,
        }
    }
}

/// The names, words and numbers in some text of the plain language.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').filter(|word| !word.is_empty())
}

impl Puzzle {
    /// The definitions that `words` need, directly or through each other, in order. Their words are added to `words`.
    pub fn definitions_behind<'a>(&'a self, words: &mut HashSet<&'a str>) -> Vec<&'a Passage> {
        let mut needed = Vec::new();
        // A name is defined before it is used, so one pass from the end finds them all.
        for passage in self.passages.iter().rev() {
            if passage.defines().is_some_and(|name| words.contains(name)) {
                words.extend(words_in(&passage.text));
                needed.push(passage);
            }
        }
        needed.reverse();
        needed
    }

    /// The place among the passages of the one in which a rule starts.
    pub fn passage_at(&self, rule: Span) -> Option<usize> {
        let at = self.passages.partition_point(|passage| passage.span.start <= rule.start).checked_sub(1)?;
        if matches!(self.passages[at].subject, Subject::Rule) { Some(at) } else { None }
    }
}
