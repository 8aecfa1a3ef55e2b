//! Puzzles from other programs, and for them.

use crate::{Error, Language, Puzzle, Solution};

impl Puzzle {
    /// Reads a puzzle from another program: a game ID of Simon Tatham's `keen`, `towers`, `unequal`, `solo` or `pattern`, or
    /// with `f-puzzles` or `sudokupad` a long link or its JSON. A rule that loshu lacks is an error that names it.
    /// [`to_plain_text`](Self::to_plain_text) gives the puzzle in the language. A setter's prose is not read: it
    /// becomes a comment there, and one of the [`notes`](Self::notes) says so. So it is with colours. A link whose own
    /// solution breaks its rules is an error.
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
    pub fn detect_source(text: &str) -> Option<&'static str> {
        loshu_formats::source_of(text)
    }

    /// A link that SudokuPad plays, with the rules in words, and that [`import`](Self::import) reads back.
    /// [`Solution::to_sudokupad`] adds the solution. It is an error if the puzzle is no grid of digits, or has a rule
    /// that cannot be put into words.
    pub fn to_sudokupad(&self, language: Language) -> Result<String, Error> {
        loshu_formats::sudokupad_link(self.posed(), None, language).map_err(Error::from_lang)
    }
}

impl Solution {
    /// The link of [`Puzzle::to_sudokupad`], with this as the solution against which players are checked.
    ///
    /// ```
    /// use loshu::{Language, Puzzle, Solver};
    ///
    /// let keen = Puzzle::import("keen", "4:aa_a__a__a_a__a_a,s1a5d2a7s2d2m6m4")?;
    /// let link = Solver::new().solve(&keen)?.expect("it has one").to_sudokupad(Language::English)?;
    /// assert!(link.starts_with("https://sudokupad.app/"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_sudokupad(&self, language: Language) -> Result<String, Error> {
        loshu_formats::sudokupad_link(self.puzzle.posed(), Some(self.shown()), language)
            .map_err(Error::from_lang)
    }
}
