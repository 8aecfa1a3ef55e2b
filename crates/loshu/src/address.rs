//! How a person would point to a cell.

use crate::{CellKind, Puzzle};

/// What a cell's name says of it; see [`Puzzle::cell_addresses`]. All its numbers are from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CellAddress {
    /// `board[row, column]`.
    Grid {
        /// From the top.
        row: usize,
        /// From the left.
        column: usize,
    },
    /// `board[n]`, in a figure that has no rows.
    Numbered(usize),
    /// One of the text's boxes.
    Box(usize),
    /// One of its blanks for a sign.
    Sign(usize),
    /// One of its runs whose brackets are open.
    Bracketing(usize),
    /// The text gives it a name, such as a letter.
    Named,
}

impl Puzzle {
    /// What each of the [`cell_names`](Self::cell_names) stands for, for a front end that has its own words for cells.
    ///
    /// ```
    /// use loshu::CellAddress::{Box, Grid, Named};
    ///
    /// let puzzle = loshu::Puzzle::parse("numbers 1..3\ngrid 1 by 2:\n  ? a\n□ < a")?;
    /// assert!(puzzle.cell_addresses().eq([Grid { row: 1, column: 1 }, Named, Box(1)]));
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn cell_addresses(&self) -> impl ExactSizeIterator<Item = CellAddress> {
        self.cell_names()
            .zip(self.cell_kinds())
            .map(|(name, kind)| address(name, kind).unwrap_or(CellAddress::Named))
    }
}

/// Only the names that the language makes up have these forms.
fn address(name: &str, kind: CellKind) -> Option<CellAddress> {
    if let Some(indices) = name.strip_prefix("board[").and_then(|rest| rest.strip_suffix(']')) {
        return Some(match indices.split_once(", ") {
            Some((row, column)) => CellAddress::Grid { row: row.parse().ok()?, column: column.parse().ok()? },
            None => CellAddress::Numbered(indices.parse().ok()?),
        });
    }
    let number = name.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok();
    match kind {
        CellKind::Number if name.starts_with('□') => number.map(CellAddress::Box),
        CellKind::Number => None,
        CellKind::Sign => number.map(CellAddress::Sign),
        CellKind::Bracketing => Some(CellAddress::Bracketing(number.unwrap_or(1))),
    }
}
