//! What the page asks the WebAssembly module, and what that answers. The build derives the page's
//! TypeScript types from these, in a crate apart so that it need not compile the library for the host.
//!
//! Whole numbers of a puzzle travel as text, since they may be of any size. A cell is its index in cell
//! order, unless it is said to be named.

mod answers;
mod clues;
mod layout;
mod questions;

pub use answers::*;
pub use clues::*;
pub use layout::*;
pub use questions::*;

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use ts_rs::TS;

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    En,
    Zh,
}

#[derive(Clone, Copy, Deserialize, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Medium,
    Hard,
}

/// A puzzle's text, and the numbers typed into its figure.
#[derive(Deserialize, PartialEq, Serialize, TS)]
pub struct Source {
    pub text: String,
    /// By the names of their cells.
    #[ts(type = "Record<string, string>")]
    pub givens: BTreeMap<String, String>,
}

/// A puzzle on a worksheet.
#[derive(Deserialize, Serialize, TS)]
pub struct Exercise {
    pub source: Source,
    pub level: Level,
    /// It orders the puzzles of a level. Earlier releases stored none.
    pub rating: Option<u32>,
}

/// An [`Answer`], or why there is none.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Reply {
    Answer(Box<Answer>),
    Setback(Setback),
}

#[derive(Serialize, TS)]
#[serde(tag = "state", rename_all = "camelCase")]
pub enum Setback {
    Stopped,
    /// The input is at fault.
    Refused {
        fault: Fault,
    },
    /// The page or the library is at fault.
    Failed {
        cause: String,
    },
}

#[derive(Serialize, TS)]
pub struct Fault {
    pub message: Worded,
    pub hint: Option<Worded>,
    pub place: Option<Place>,
}

/// From 1, in Unicode characters.
#[derive(Serialize, TS)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    pub length: usize,
}

/// The same words in each language, so that the page can change its own without asking again.
#[derive(Serialize, TS)]
pub struct Worded {
    pub en: String,
    pub zh: String,
}
