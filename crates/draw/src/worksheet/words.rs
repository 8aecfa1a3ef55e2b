//! The rules as plain sentences, for programs that draw the puzzle themselves.

use super::instructions::Instructions;
use crate::Posed;
use crate::clues::{Place, Placement};
use loshu_lang::Clue;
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
    /// The error is a statement that has no words.
    pub fn of(posed: Posed<'a>, language: Language) -> Result<Self, String> {
        let clues = Placement::of(posed.puzzle);
        let quotes_rules = false;
        let sentences =
            Instructions::of_rules(posed, &clues, quotes_rules, Writer(language)).into_sentences()?;
        let mut words = Self { sentences, evident: Vec::new(), doubtful: clues.listed };
        for drawn in clues.drawn {
            match drawn.place {
                Place::Line { needs_start: true } => words.doubtful.push(drawn.clue),
                _ => words.evident.push(drawn.clue),
            }
        }
        Ok(words)
    }
}
