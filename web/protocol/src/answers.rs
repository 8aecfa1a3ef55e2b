//! What the module answers.

use crate::{ClueOffer, Exercise, Fault, Layout, Level, Source, StatedClue, Worded};
use serde::Serialize;
use ts_rs::TS;

/// Each answers the [`Question`](crate::Question) of the same name.
#[derive(Serialize, TS)]
#[serde(tag = "topic", content = "value", rename_all = "camelCase")]
pub enum Answer {
    Gallery(Vec<Example>),
    Decode(String),
    /// None if the text is no other program's.
    Import(Option<Pasted>),
    /// The source as one text.
    Write(String),
    SetConstant(String),
    ClueOffers(Vec<ClueOffer>),
    EditClue(Source),
    /// As indices into the reading's clues.
    NeedlessClues(Vec<usize>),
    Paste(Fitted),
    Reshape(Source),
    /// None if the rules allow no other puzzle.
    Others(Option<Others>),
    /// A puzzle like the `first` of its series. None if none was found.
    Another(Option<Source>),
    /// The text with a new hand. None if it has no hand, or no other that can be solved was found.
    Deal(Option<String>),
    Read(Box<Reading>),
    Draw(Picture),
    /// For each cell that brackets a run, how the run reads with each of its values.
    Bracketings(Vec<Vec<String>>),
    Clashes(Vec<Clash>),
    Blockers(Vec<usize>),
    /// None if the puzzle itself has no solution.
    Judge(Option<Judgement>),
    Standing(Standing),
    /// A worksheet of just this puzzle, as HTML. None if it has no solution.
    Instructions(Option<String>),
    Check(Check),
    Best(Best),
    CountBest(Count),
    Possible(Possible),
    Count(Count),
    Split(String),
    Shard(String),
    Merge(Count),
    List(Page),
    Explain(Explanation),
    Ways(Vec<Way>),
    Effort(Effort),
    Moves(Film),
    Generate(Batch),
    Worksheet(Worksheet),
    Share(Sharing),
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Example {
    pub name: String,
    pub text: String,
    /// The text, cut where the value of a [`Constant`] stands.
    pub around_constants: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct Pasted {
    pub source: Source,
    /// What was assumed or passed over in reading it, which the source no longer tells.
    pub notes: Vec<Worded>,
}

/// A pasted board as the givens of some rules.
#[derive(Serialize, TS)]
pub struct Fitted {
    pub pasted: Pasted,
    /// The constant that was changed to make the board fit, with its new value.
    pub resized: Option<Constant>,
    /// Whether its numbers break a rule as they stand.
    pub clashes: bool,
}

/// SVG from the library, or none where it is too large to show.
#[derive(Serialize, TS)]
pub struct Picture(pub Option<String>);

/// Each range's two ends, ascending. Of very many, some before the last are left out.
#[derive(Serialize, TS)]
pub struct Ranges(pub Vec<[String; 2]>);

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    pub title: Option<String>,
    pub notes: Vec<Worded>,
    pub conventions: Option<Worded>,
    /// Empty where there is no picture.
    pub cells: Vec<Cell>,
    pub clashes: Vec<Clash>,
    pub constants: Vec<Constant>,
    /// None unless the figure can gain and lose cells.
    pub layout: Option<Layout>,
    pub has_clues: bool,
    /// Those of a drawn kind; none where there is no picture.
    pub clues: Vec<StatedClue>,
    pub has_figure: bool,
    /// The numbers that are dealt, in a game of signs and brackets; else empty.
    pub hand: Vec<String>,
    /// The same for puzzles that differ only in title, comments and spacing.
    pub fingerprint: String,
    /// Whether an earlier release may have taken the text to mean something else.
    pub revised: bool,
    pub picture: Picture,
}

/// A whole number, or a short list of them, that `let` names.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Constant {
    pub name: String,
    pub numbers: Vec<String>,
    pub is_list: bool,
    /// Whether the figure's size depends on it.
    pub is_size: bool,
}

#[derive(Serialize, TS)]
pub struct Cell {
    pub name: String,
    pub address: Address,
    /// Where it is written, if its name only tells its place among others. It counts as the editor
    /// does: in UTF-16 units, with one for each line break.
    pub offset: Option<usize>,
    pub typable: bool,
    /// The given that the text states.
    pub stated: Option<String>,
    /// What it may take before any rule is applied.
    pub values: Ranges,
    /// What its values stand for, from 1, if it holds a sign or a bracketing; else empty.
    pub labels: Vec<String>,
    /// Whether its 1 and 0 stand for shaded and unshaded.
    pub shades: bool,
}

/// How a person would point to a cell. All count from 1.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Address {
    Grid { row: usize, column: usize },
    Numbered { number: usize },
    Box { number: usize },
    Sign { number: usize },
    Bracketing,
    Named,
}

/// A mistake that can be seen without filling another cell.
#[derive(Serialize, TS)]
pub struct Clash {
    pub kind: ClashKind,
    pub cells: Vec<usize>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ClashKind {
    Outside,
    Repeated,
    Broken,
}

/// Of a player's entries. Where the puzzle asks for the best solution, no other counts.
#[derive(Serialize, TS)]
pub struct Judgement {
    /// By name, the entries that no solution has along with the right ones before them.
    pub wrong: Vec<String>,
    /// Set where the entries break no rule, but cannot lead to the best value.
    pub outdone: Option<Outdone>,
}

/// How far a player has come.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// Of the cells that are seen in the picture and left to the player.
    pub filled: usize,
    pub open: usize,
    pub is_solved: bool,
}

/// How other puzzles are made from the same rules.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Others {
    Set,
    Dealt,
}

/// Which way the best value lies from the one that a player can reach.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Outdone {
    ByLarger,
    BySmaller,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    None,
    Unique,
    Several,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Check {
    pub verdict: Verdict,
    pub picture: Picture,
    pub has_objective: bool,
}

#[derive(Serialize, TS)]
pub struct Best {
    pub value: Option<String>,
    pub picture: Picture,
}

#[derive(Serialize, TS)]
pub struct Possible {
    pub picture: Picture,
    pub cells: Vec<Ranges>,
}

#[derive(Serialize, TS)]
pub struct Count {
    /// If false, the numbers are lower bounds.
    pub exact: bool,
    pub total: String,
    pub classes: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Page {
    pub pictures: Vec<Picture>,
    pub more: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Explanation {
    pub verdict: Verdict,
    pub level: Option<Level>,
    pub steps: Vec<Step>,
    pub summary: String,
    pub differing: Vec<usize>,
    /// With several solutions, givens that would leave one.
    pub settling: Vec<Placement>,
    /// Whether the one that they leave is the best, where the puzzle asks for that.
    pub settles_on_best: bool,
    pub clash: Vec<Culprit>,
}

#[derive(Serialize, TS)]
pub struct Step {
    pub text: String,
    pub depth: usize,
    /// It opens a case, and so ends any earlier one of the same depth.
    pub supposes: bool,
    pub cells: Vec<usize>,
    pub placed: Vec<Placement>,
}

#[derive(Serialize, TS)]
pub struct Placement {
    pub cell: usize,
    pub value: String,
}

/// A rule or a given that has a part in a clash.
#[derive(Serialize, TS)]
pub struct Culprit {
    pub text: String,
    pub cells: Vec<usize>,
}

/// A way of pruning a search.
#[derive(Serialize, TS)]
pub struct Way {
    pub name: String,
    pub description: String,
}

#[derive(Serialize, TS)]
pub struct Effort {
    pub nodes: Quantity,
    /// None if it is beyond any float.
    pub seconds: Option<f64>,
    /// None if the search was not run to its end.
    pub solutions: Option<String>,
}

#[derive(Serialize, TS)]
pub struct Quantity {
    pub value: String,
    pub basis: Basis,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Basis {
    Exact,
    Estimated,
    AtLeast,
}

/// A search, or the start of one.
#[derive(Serialize, TS)]
pub struct Film {
    pub moves: Vec<Move>,
    pub complete: bool,
}

#[derive(Serialize, TS)]
#[serde(tag = "move", rename_all = "camelCase")]
pub enum Move {
    Place { cell: usize, value: String },
    Remove { cell: usize },
    Cut { rule: String, cells: Vec<usize> },
    Solved,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Worksheet {
    /// None if every puzzle is left out.
    pub html: Option<String>,
    /// For each puzzle, why it is left out, if it is.
    pub flaws: Vec<Option<Flaw>>,
    /// Whether it has several puzzles, and all have the same solution.
    pub has_one_answer: bool,
}

/// Why a puzzle is not fit to be set.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Flaw {
    Unreadable,
    NoSolution,
    Several,
    /// The time ran out before that was known.
    Undecided,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Sharing {
    pub flaw: Option<Flaw>,
    /// None if the puzzle is not of SudokuPad's sort.
    pub sudoku_pad: Option<Export>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Export {
    Link(String),
    Refusal(Fault),
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Batch {
    pub exercises: Vec<Exercise>,
    /// Why there are fewer puzzles than were asked for.
    pub shortfall: Option<Shortfall>,
    /// The level that fell short, where there were several.
    pub sought_level: Option<Level>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Shortfall {
    NoSolution,
    Exhausted,
    GaveUp,
    /// The givens fix a bracketing, which a sheet could not show.
    HiddenGiven,
}
