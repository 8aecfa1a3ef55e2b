//! The kinds of clue, as an editor shows and offers them.

use crate::editing::cell_ids;
use crate::{Error, Fraction, Language, Puzzle};
use std::sync::Arc;

/// What a `clue` statement defines, be it the puzzle's own or a standard one.
#[derive(Clone, Debug)]
pub struct ClueKind(pub(crate) Arc<loshu_lang::ClueKind>);

impl ClueKind {
    /// The name that calls it, such as `thermo`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The word after `as`: `cage`, `region`, `line`, `edge`, `outside`, `cell`, `corner` or `twins`.
    pub fn shape(&self) -> &'static str {
        self.0.shape.word()
    }

    /// Its name for people, such as "thermometer".
    pub fn called(&self, language: Language) -> String {
        self.0.noun(language).text(language).trim().to_owned()
    }

    /// Its rule in words, with the defaults of its constants filled in.
    pub fn says(&self, language: Language) -> Option<String> {
        let unsaid = vec![loshu_lang::ClueConstant::NotGiven; self.0.required()];
        loshu_lang::Clue::new(&self.0, Vec::new(), unsaid).instruction(language)
    }

    /// What its label has besides its constants, such as the `+` of `12+`. Most have nothing.
    pub fn sign(&self) -> String {
        self.0.sign()
    }

    /// The names of the constants that make its label.
    pub fn constants(&self) -> &[String] {
        &self.0.constants
    }

    /// The values of the last of those, in a clue that leaves them out.
    pub fn defaults(&self) -> Vec<Fraction> {
        self.0.defaults.iter().cloned().map(Fraction).collect()
    }
}

/// A kind that fits some cells; see [`Puzzle::clue_offers`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ClueOffer {
    /// The kind.
    pub kind: ClueKind,
    /// The cells as [`Puzzle::add_clue`] should get them: a cage's in reading order, and for a clue outside
    /// the grid the whole line that they start.
    pub cells: Vec<usize>,
    /// Whether its label is one list.
    pub takes_list: bool,
}

impl Puzzle {
    /// The kind with this name: the puzzle's own, or else a standard one.
    pub fn clue_kind(&self, name: &str) -> Result<ClueKind, Error> {
        let puzzle = self.compiled();
        match puzzle.clues.iter().find(|clue| clue.kind.name == name) {
            Some(clue) => Ok(ClueKind(Arc::clone(&clue.kind))),
            None => puzzle.clue_kind(name).map(ClueKind).map_err(Error::from_lang),
        }
    }

    /// The kinds that can be drawn on these cells, which are indices into [`cell_names`](Self::cell_names) in the
    /// order of a line. Those that the puzzle uses come first, then its own, then the standard ones.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("grid 3; thermo(rows[3])")?;
    /// let offers = puzzle.clue_offers(&[0, 1])?;
    /// assert_eq!(offers[0].kind.name(), "thermo");
    /// assert!(offers.iter().any(|offer| offer.kind.name() == "skyscraper" && offer.cells == [0, 1, 2]));
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn clue_offers(&self, cells: &[usize]) -> Result<Vec<ClueOffer>, Error> {
        let offers = self.compiled().clue_offers(&cell_ids(cells)).map_err(Error::from_lang)?;
        let public = |offer: loshu_lang::ClueOffer| ClueOffer {
            kind: ClueKind(offer.kind),
            cells: offer.cells.iter().map(|cell| cell.index()).collect(),
            takes_list: offer.takes_list,
        };
        Ok(offers.into_iter().map(public).collect())
    }
}
