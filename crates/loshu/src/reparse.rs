//! The same puzzle with other constants.

use crate::{Error, Puzzle, PuzzleBuilder};

impl PuzzleBuilder {
    /// Reads a puzzle's text again with this builder's constants, and no others. Givens that were added
    /// are kept, which is an error if the cells change.
    ///
    /// ```
    /// let small = loshu::Puzzle::parse("let n = 3; row n")?;
    /// let large = loshu::Puzzle::builder().set("n", 5).reparse(&small)?;
    /// assert_eq!(large.cell_names().len(), 5);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn reparse(&self, puzzle: &Puzzle) -> Result<Puzzle, Error> {
        self.parse(puzzle.compiled().source())?.with_added_givens_of(puzzle)
    }
}
