//! What was assumed while reading.

use crate::reading::lines;
use loshu_messages::{Message, Note};
use loshu_model::Span;

/// The notes on one puzzle, each said once.
#[derive(Clone, Default)]
pub struct Notes {
    said: Vec<(Span, Message)>,
    /// See [`Puzzle::is_revised`](crate::Puzzle::is_revised).
    pub is_revised: bool,
}

impl Notes {
    /// More than this would bury the answer.
    const MOST: usize = 30;

    pub fn add(&mut self, span: Span, message: Message) {
        if self.said.len() < Self::MOST && self.said.iter().all(|(_, said)| *said != message) {
            self.said.push((span, message));
        }
    }

    /// The notes in the order of the text, each with its line.
    pub fn locate(mut self, source: &str) -> Vec<Note> {
        self.said.sort_by_key(|(span, _)| span.start);
        let located = |(span, message): (Span, Message)| {
            let (line, _) = lines::around(source, span.start);
            Note::new(Some(line), message)
        };
        self.said.into_iter().map(located).collect()
    }

    /// The notes on a text that is no part of the puzzle, and so has no line in it.
    pub fn unplaced(self) -> Vec<Note> {
        self.said.into_iter().map(|(_, message)| Note::new(None, message)).collect()
    }
}
