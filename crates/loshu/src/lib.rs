//! Count, list, complete and check puzzles of the kind "put these numbers in these cells so that the
//! rules hold".
//!
//! A [`Puzzle`] is read from text. A [`Solver`] answers questions about it, and a [`Printer`] writes
//! the answers for people or programs.
//!
//! ```
//! use loshu::{Puzzle, Solver};
//!
//! let mut solver = Solver::new();
//!
//! let magic = Puzzle::parse("grid 4; same(sums(rows, columns, diagonals))")?;
//! assert_eq!(solver.count(&magic)?.to_string(), "7040");
//!
//! let sum = Puzzle::parse("SEND + MORE = MONEY")?;
//! let solution = solver.solve(&sum)?.expect("it has a solution");
//! assert_eq!(solution.get("Y"), Some(2.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An `Ok` answer is exact. A search that was cut short gives [`Stopped`], which holds what was known
//! by then.
//!
//! The library opens files only for [`Solver::exchange`]. It reads the clock only for that,
//! [`Solver::timeout`] and [`Solver::estimate_for`], and with one thread it starts no other, so it
//! runs on `wasm32-unknown-unknown`.

#![warn(missing_docs, missing_debug_implementations)]

mod address;
mod answers;
mod batch;
mod best;
mod clue_kinds;
mod decoding;
mod editing;
mod error;
mod explaining;
mod flatzinc;
mod gallery;
mod givens;
mod import;
mod layout;
mod lesson;
mod method;
mod number;
mod pictures;
mod position;
mod printer;
mod puzzle;
mod reparse;
mod restore;
mod samples;
mod setting;
mod shards;
mod slips;
mod solution;
mod solutions;
mod solver;
mod stop;
mod totals;

pub use address::CellAddress;
pub use answers::{Count, Estimate, PossibleValues, Stats, Tally, Verdict};
pub use clue_kinds::{ClueKind, ClueOffer};
pub use decoding::{decode, decode_foreign};
pub use editing::{CellKind, Clue, Constant, Objective, WrittenGiven};
pub use error::{Error, ErrorKind, Location};
pub use explaining::{Explanation, Step};
pub use gallery::Example;
pub use givens::GivensReader;
pub use layout::{Curve, CurveKind, Layout};
pub use lesson::{Basis, Effort, Quantity, SearchStep, SearchSteps, Way};
pub use loshu_messages::{Language, Note};
pub use loshu_setter::GenerateError;
pub use loshu_setter::diagnosis::Culprit;
pub use loshu_teach::{Level, Tactic, UnknownName};
pub use method::{Method, Technique};
pub use number::{Fraction, Integer};
pub use pictures::{SheetError, Worksheet};
pub use position::Clash;
pub use printer::{Format, Printer};
pub use puzzle::{Puzzle, PuzzleBuilder};
pub use samples::{SampleError, Samples};
pub use setting::{Brief, Generated, Generator, Symmetry};
pub use shards::{Checkpoint, Merge, Shard, Split};
pub use solution::Solution;
pub use solutions::Solutions;
pub use solver::Solver;
pub use stop::{Cancel, Stopped};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct LibraryManual;
