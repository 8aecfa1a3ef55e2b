//! Puzzles from other programs.

use crate::{Error, Puzzle};

impl Puzzle {
    /// Reads a puzzle from another program: a game ID of Simon Tatham's `keen`, `towers`, `unequal`, `solo` or `pattern`, or
    /// with `f-puzzles` a link or its JSON. A rule that loshu lacks is an error that names it.
    /// [`to_plain_text`](Self::to_plain_text) gives the puzzle in the language. A setter's prose is not read: it
    /// becomes a comment there, and one of the [`notes`](Self::notes) says so.
    ///
    /// ```
    /// let keen = loshu::Puzzle::import("keen", "4:aa_a__a__a_a__a_a,s1a5d2a7s2d2m6m4")?;
    /// assert_eq!(loshu::Solver::new().count(&keen)?.to_string(), "1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn import(source: &str, text: &str) -> Result<Self, Error> {
        let puzzle = loshu_formats::import(source, text).map_err(Error::from_lang)?;
        Ok(Self::new(puzzle, None))
    }

    /// The names that [`import`](Self::import) takes.
    pub fn import_sources() -> impl Iterator<Item = &'static str> {
        loshu_formats::sources()
    }

    /// The source with which to [`import`](Self::import) a pasted text, if it looks like another program's: a link,
    /// the JSON of f-puzzles, or a game ID with or without its game's name before it.
    pub fn import_source(text: &str) -> Option<&'static str> {
        loshu_formats::source_of(text)
    }
}
