//! Any statement in words, for a reader who does not know the language.
//!
//! It follows the syntax tree, so it is as short as the text, however many rules a loop makes. Each form has one
//! `phrase`, and brackets keep those apart. Functions and short `let`s are worded where they are used.

mod calls;
mod kinds;
mod loops;
mod names;
mod phrase;
mod terms;

pub use phrase::raised;

use crate::note::Notes;
use crate::syntax::{self, Declared, Node, Statement, Step};
use crate::{Puzzle, reading};
use loshu_messages::{Language, Message, say};
use loshu_model::Goal;
use phrase::{Grip, Phrase};
use rustc_hash::FxHashMap;

/// In bytes, over all the phrases of one topic. Functions that call each other can double them again and again.
const MOST_WORK: usize = 4_000_000;
/// Of phrases within phrases, through any number of definitions.
const DEEPEST: usize = 120;

/// What is to be put into words.
#[derive(Clone, Copy, Debug)]
pub enum Topic<'a> {
    /// A statement, by its place among the passages. A rule gives a clause, and any other a sentence.
    Statement(usize),
    /// What a function of this name gives, for an equation that is drawn with it.
    Function(&'a str),
}

#[derive(Clone, Debug)]
pub struct Prose {
    pub text: String,
    /// Sentences on the names in it, and on how cells are counted.
    pub notes: Vec<String>,
}

impl Puzzle {
    /// The words for each topic, unless it has none or they would be endless. It reads the whole text again.
    pub fn prose(&self, topics: &[Topic], language: Language) -> Vec<Option<Prose>> {
        if !topics.is_empty()
            && !self.passages.is_empty()
            && let Ok(script) = reading::read(&self.source, &mut Notes::default())
            && let Ok(statements) = syntax::statements(&script.sentences)
        {
            return topics
                .iter()
                .map(|&topic| Speaker::new(self, &statements, language).tell(topic))
                .collect();
        }
        vec![None; topics.len()]
    }
}

/// Words one topic. A method gives `None` when the limits are passed.
struct Speaker<'a> {
    puzzle: &'a Puzzle,
    statements: &'a [Statement<'a>],
    language: Language,
    /// The statement whose names are in sight.
    now: usize,
    /// What the names of loops and parameters stand for.
    locals: Vec<(&'a str, Phrase)>,
    /// The letters that stand for something at this point, in a caller too.
    letters: Vec<String>,
    /// The `let`s that have been worded, by statement.
    lets: FxHashMap<usize, Phrase>,
    notes: Vec<String>,
    /// Whether anything depends on the order of a list.
    uses_order: bool,
    uses_figure: bool,
    work: usize,
    depth: usize,
}

impl<'a> Speaker<'a> {
    fn new(puzzle: &'a Puzzle, statements: &'a [Statement<'a>], language: Language) -> Self {
        Self {
            puzzle,
            statements,
            language,
            now: statements.len(),
            locals: Vec::new(),
            letters: Vec::new(),
            lets: FxHashMap::default(),
            notes: Vec::new(),
            uses_order: false,
            uses_figure: false,
            work: 0,
            depth: 0,
        }
    }

    fn tell(mut self, topic: Topic) -> Option<Prose> {
        let text = match topic {
            Topic::Statement(at) => self.statement(at)?,
            Topic::Function(name) => self.meaning_of_function(name)?,
        };
        if self.uses_order
            && self.uses_figure
            && let Some(figure) = &self.puzzle.figure
        {
            self.note(figure.shape.numbering());
        }
        Some(Prose { text, notes: self.notes })
    }

    fn statement(&mut self, at: usize) -> Option<String> {
        self.now = at;
        let sentence = match &self.statements.get(at)?.step {
            Step::Rule(rule) => return Some(self.rule(rule)?.text),
            Step::Function(function) => self.kind(function)?,
            Step::Objective(goal, node) => self.objective(*goal, node)?,
            Step::Numbers { entries, .. } => say::numbers_in_full(self.entries(entries)?),
            Step::Free(cells, entries) => {
                say::for_cells_choose(self.declared(cells)?, self.entries(entries)?)
            }
            Step::Hidden(cells, entries) => say::must_exist(self.declared(cells)?, self.entries(entries)?),
            _ => return None,
        };
        Some(self.say(sentence))
    }

    fn objective(&mut self, goal: Goal, node: &'a Node<'a>) -> Option<Message> {
        let value = self.phrase(node)?;
        Some(match (goal, value.is_list()) {
            (Goal::Maximize, false) => say::make_largest(value.text),
            (Goal::Minimize, false) => say::make_smallest(value.text),
            (Goal::Maximize, true) => say::make_largest_in_turn(value.text),
            (Goal::Minimize, true) => say::make_smallest_in_turn(value.text),
        })
    }

    /// The numbers that cells may take.
    fn entries(&mut self, nodes: &'a [Node<'a>]) -> Option<String> {
        let entries = self.phrases(nodes)?;
        Some(self.joined(&entries).text)
    }

    /// The names of new cells. An array goes by its first and its last.
    fn declared(&mut self, cells: &'a [Declared<'a>]) -> Option<String> {
        let mut names = Vec::new();
        for Declared { name, sizes } in cells {
            let name = &name.text;
            let sizes: Vec<String> = self.phrases(sizes)?.into_iter().map(|size| size.text).collect();
            if sizes.is_empty() {
                names.push(name.clone());
                continue;
            }
            let first = format!("{name}[{}]", vec!["1"; sizes.len()].join(", "));
            names.push(self.say(say::from_to(first, format!("{name}[{}]", sizes.join(", ")))));
        }
        Some(self.and(names))
    }

    fn say(&self, message: Message) -> String {
        message.text(self.language)
    }

    fn note(&mut self, sentence: Message) {
        let sentence = self.say(sentence);
        if !self.notes.contains(&sentence) {
            self.notes.push(sentence);
        }
    }

    /// A number or a condition.
    fn single(&self, message: Message, grip: Grip) -> Phrase {
        Phrase::new(self.say(message), grip)
    }

    fn list(&self, message: Message) -> Phrase {
        self.single(message, Grip::Words).with_depth(1)
    }

    fn lines(&self, message: Message) -> Phrase {
        self.single(message, Grip::Words).with_depth(2)
    }

    /// `a, b and c`.
    fn and(&self, mut items: Vec<String>) -> String {
        let last = items.pop().unwrap_or_default();
        if items.is_empty() {
            return last;
        }
        items.join(&self.say(say::list_comma())) + &self.say(say::list_and()) + &last
    }
}
