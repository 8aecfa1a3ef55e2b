//! Clues, as the page draws them.

use crate::Worded;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Deserialize, Serialize, TS)]
pub struct Clue {
    pub kind: String,
    pub cells: Vec<usize>,
    /// As it is typed.
    pub label: String,
}

#[derive(Serialize, TS)]
pub struct ClueKind {
    pub name: String,
    /// The word after `as`.
    pub shape: String,
    pub called: Worded,
    /// What its label has besides its constants.
    pub sign: String,
}

/// A clue of the text.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct StatedClue {
    pub kind: ClueKind,
    pub cells: Vec<usize>,
    pub label: String,
    /// If a `for` makes it, the line of its call, from 1.
    pub loop_line: Option<usize>,
}

/// A kind that fits the selected cells.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ClueOffer {
    pub kind: ClueKind,
    pub says: Worded,
    /// As a clue of the kind has them.
    pub cells: Vec<usize>,
    /// The names of those that make its label, and the values of the last ones if they are left out.
    pub constants: Vec<String>,
    pub defaults: Vec<String>,
    pub takes_list: bool,
}
