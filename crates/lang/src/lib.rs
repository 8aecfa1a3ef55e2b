//! Turns a puzzle's text into a model, and a file of givens into its entries.
//!
//! **Internal to loshu**, with no stable interface. A puzzle passes through these stages:
//!
//! 1. `encoding`: bytes to text.
//! 2. `reading`: text, as people type and paste it, to sentences of the plain language. Every token
//!    keeps its place in the user's own text.
//! 3. `syntax`: sentences to statements and trees.
//! 4. `lower`: statements to a model, through `build`, which folds constants and keeps the `limits`.
//!
//! The puzzle keeps an `outline` of where its parts stand in the text, by which `edit` changes them.

use loshu_messages::Note;

mod build;
mod clues;
mod edit;
mod encoding;
mod error;
mod figure;
mod givens;
mod limits;
mod lower;
mod note;
mod outline;
mod prose;
mod puzzle;
mod reading;
mod setting;
mod signs;
mod syntax;

pub use clues::{Clue, ClueConstant, ClueKind, ClueOffer, ClueShape, Colour, Spot, Style};
pub use edit::Reshaped;
pub use encoding::{Encoding, decode};
pub use error::{Error, ErrorKind, Quote, printable};
pub use figure::{Curve, CurveKind, Figure, Place, Region, Shape};
pub use givens::{Entry, GivensReader};
pub use limits::TEXT_BYTES as MAX_PUZZLE_BYTES;
pub use lower::{ClueMaker, Conventions, Division, Doubts, Equation, Passage, Piece, Subject, words_in};
pub use outline::{CellKind, Constant, Outline, WrittenCell, WrittenClue, WrittenGiven};
pub use prose::{Prose, Topic, raised};
pub use puzzle::{Expression, Parameter, Puzzle, compile};
pub use setting::Setting;
pub use signs::{Bracketing, Sign, Slot};
