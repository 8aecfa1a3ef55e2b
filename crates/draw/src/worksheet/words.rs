//! The rules as plain sentences, for programs that draw the puzzle themselves.

use super::instructions::Instructions;
use super::writing_out;
use crate::Posed;
use crate::clues::{Place, Placement};
use loshu_lang::{Clue, ClueKind, Puzzle};
use loshu_messages::Language;
use loshu_teach::Writer;

pub struct Words<'a> {
    /// All that holds, apart from the meanings of the clues below.
    pub sentences: Vec<String>,
    /// The clues that their shapes show beyond doubt.
    pub evident: Vec<&'a Clue>,
    /// Those whose cells must be named.
    pub doubtful: Vec<&'a Clue>,
}

impl<'a> Words<'a> {
    pub fn of(posed: Posed<'a>, language: Language) -> Self {
        let clues = Placement::of(posed.puzzle);
        let sentences = Instructions::of_rules(posed, &clues, Writer(language)).into_sentences();
        let mut words = Self { sentences, evident: Vec::new(), doubtful: clues.listed };
        for drawn in clues.drawn {
            match drawn.place {
                Place::Line { needs_start: true } => words.doubtful.push(drawn.clue),
                _ => words.evident.push(drawn.clue),
            }
        }
        words
    }

    /// The sentences for a kind that `says` nothing.
    pub fn of_kind(puzzle: &Puzzle, kind: &ClueKind, language: Language) -> Vec<String> {
        let writer = Writer(language);
        let mut instructions = Instructions::default();
        let (prose, _) = writing_out::kind(puzzle, kind, writer);
        instructions.say_prose(prose, &[], writer);
        instructions.into_sentences()
    }
}
