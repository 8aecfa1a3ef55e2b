//! What the page asks.

use crate::{Clue, Language, Level, Reshaping, Source};
use serde::Deserialize;
use ts_rs::TS;

/// Each has the [`Answer`](crate::Answer) of the same name.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    Gallery {},
    Decode { bytes: Vec<u8>, encoding: Option<String> },
    Import { text: String, titles: Vec<(String, String)> },
    Write { source: Source },
    SetConstant { text: String, name: String, value: String },
    ClueOffers { text: String, cells: Vec<usize> },
    EditClue { source: Source, old: Option<Clue>, new: Option<Clue> },
    NeedlessClues { source: Source },
    Reshape { source: Source, change: Reshaping },
    Paste { text: String, board: String },
    Others { source: Source, rules: String },
    Another { source: Source, first: Source, rules: String, level: Option<Level>, seed: u32 },
    Deal { text: String, first: String, level: Level, seed: u32 },
    Read { source: Source },
    Draw { source: Source },
    Bracketings { source: Source },
    Clashes { source: Source },
    Blockers { source: Source, cells: Vec<usize>, value: String },
    Judge { source: Source, entries: Vec<Entry> },
    Standing { source: Source, entries: Vec<Entry> },
    Instructions { source: Source, language: Language },
    Check { source: Source },
    Best { source: Source },
    CountBest { source: Source },
    Possible { source: Source },
    Count { source: Source },
    Split { source: Source, shards: u32 },
    Shard { split: String, number: u32 },
    Merge { shards: Vec<String> },
    List(PageWanted),
    Explain { source: Source, language: Language, whole: bool },
    Ways { language: Language },
    Effort { source: Source, way: String },
    Moves { source: Source, way: String, language: Language },
    Generate { order: Order },
    Worksheet { puzzles: Vec<Captioned>, layout: SheetLayout, language: Language },
    Share { source: Source, language: Language },
}

/// A number that a player has written.
#[derive(Deserialize, TS)]
pub struct Entry {
    pub name: String,
    pub value: String,
}

#[derive(Deserialize, TS)]
pub struct PageWanted {
    pub source: Source,
    pub sorted: bool,
    pub skip: usize,
    pub take: usize,
}

/// All that decides a worksheet's puzzles.
#[derive(Deserialize, TS)]
pub struct Order {
    pub source: Source,
    /// Whether to start from the rules alone, without the source's givens and clues.
    pub afresh: bool,
    /// They share the amount, in this order. With none, any level will do.
    pub levels: Vec<Level>,
    /// The fewest and the most cells of an invented clue, in place of what its kind says.
    pub sizes: Option<[usize; 2]>,
    pub amount: u16,
    pub seed: u32,
}

/// A puzzle for a worksheet, with what is printed by its number.
#[derive(Deserialize, TS)]
pub struct Captioned {
    pub source: Source,
    pub caption: Option<String>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SheetLayout {
    /// With 0, as many as leave room to write.
    pub per_page: usize,
    pub name_line: bool,
}
