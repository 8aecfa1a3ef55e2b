//! The same puzzle with other constants.

use crate::{Error, ErrorKind, Puzzle, PuzzleBuilder};
use loshu_messages::say;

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
        let again = self.parse(puzzle.compiled().source())?;
        if !puzzle.added_givens().is_empty() && !again.cell_names().eq(puzzle.cell_names()) {
            let error = Error::saying(ErrorKind::Input, say::givens_no_longer_fit());
            return Err(error.advising(say::state_givens_as_rules()));
        }
        Ok(again.add_givens(puzzle.added_givens().to_vec()))
    }
}
