//! A puzzle as files store it: its text, the constants that were set, and the givens that were added.

use crate::Subject;
use crate::error::{Error, damage, refusal};
use crate::exact::Exact;
use loshu_flatzinc::Flat;
use loshu_lang::{Puzzle, Setting};
use loshu_messages::{Message, say};
use loshu_model::{CellId, Given, Int};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::BTreeMap;

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    language: Notation,
    text: String,
    /// Each is a number or a list, as `--set` takes it.
    constants: BTreeMap<String, String>,
    givens: Vec<(u32, Exact<Int>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Notation {
    Loshu,
    FlatZinc,
}

impl Origin {
    /// It is read back once, so that no file can stand for another puzzle than the one that was counted.
    /// That reading is returned too: it is the one that a stored split speaks of.
    pub fn of(subject: &Subject) -> Result<(Self, Subject<'static>), Error> {
        let (language, text) = match &subject.flatzinc {
            Some(text) => (Notation::FlatZinc, &text[..]),
            None => (Notation::Loshu, subject.puzzle.source()),
        };
        let settings = subject.puzzle.settings.iter();
        let givens = subject.sorted_givens().into_iter();
        let origin = Self {
            language,
            text: text.to_owned(),
            constants: settings.map(|setting| (setting.name().to_owned(), setting.value_text())).collect(),
            givens: givens.map(|(cell, value)| (cell, Exact(value.clone()))).collect(),
        };
        match origin.read() {
            Ok(again) if again.is_same_as(subject) => Ok((origin, again)),
            _ => Err(refusal(say::cannot_be_stored(), say::count_in_one_piece())),
        }
    }

    /// The puzzle as this release reads it.
    pub fn read(&self) -> Result<Subject<'static>, Error> {
        let puzzle = self.compile().map_err(|cause| damage(say::stored_puzzle_unreadable(cause)))?;
        self.with_givens(puzzle)
    }

    pub fn has_givens(&self) -> bool {
        !self.givens.is_empty()
    }

    /// An error is just its cause, since its place is in a text that the user does not see.
    pub fn compile(&self) -> Result<Puzzle, Message> {
        match self.language {
            Notation::Loshu => self.compile_loshu().map_err(|error| error.cause().clone()),
            Notation::FlatZinc => self.compile_flatzinc().map_err(|error| error.cause),
        }
    }

    fn compile_loshu(&self) -> Result<Puzzle, loshu_lang::Error> {
        let settings = self.constants.iter().map(|(name, value)| Setting::parse(&format!("{name}={value}")));
        loshu_lang::compile(&self.text, &settings.collect::<Result<Vec<_>, _>>()?)
    }

    fn compile_flatzinc(&self) -> Result<Puzzle, loshu_flatzinc::Error> {
        let mut puzzle = Puzzle::default();
        puzzle.model = Flat::read(&self.text)?.exact_model()?;
        Ok(puzzle)
    }

    /// Completes what [`compile`](Self::compile) gave.
    pub fn with_givens(&self, puzzle: Puzzle) -> Result<Subject<'static>, Error> {
        let mut givens = Vec::new();
        for (cell, Exact(value)) in &self.givens {
            if *cell as usize >= puzzle.model.shown() {
                return Err(damage(say::given_for_missing_cell()));
            }
            givens.push(Given { cell: CellId(*cell), value: value.clone() });
        }
        let flatzinc = match self.language {
            Notation::Loshu => None,
            Notation::FlatZinc => Some(Cow::Owned(self.text.clone())),
        };
        Ok(Subject { puzzle: Cow::Owned(puzzle), flatzinc, added_givens: Cow::Owned(givens) })
    }
}
