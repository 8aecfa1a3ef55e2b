//! A search to watch: as a stream of steps, or as a picture of its tree.

use super::Way;
use crate::{Integer, Language, Puzzle};
use loshu_lesson::{Reason, Step, Steps};
use std::fmt;

/// One step of a search. A cell is its index in [`Puzzle::cell_names`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchStep {
    /// A number goes into an empty cell.
    Place {
        /// The cell.
        cell: usize,
        /// The number.
        value: Integer,
    },
    /// What is placed cannot lead to a solution.
    Cut {
        /// The rule that shows it, for people. The wording may change.
        rule: String,
        /// The rule's cells.
        cells: Vec<usize>,
    },
    /// What is placed is a solution.
    Solved,
    /// The latest number is taken out again.
    Remove {
        /// Its cell.
        cell: usize,
    },
}

impl Puzzle {
    /// Every step of a search for all the single solutions, lazily. Take as many as you can show: the
    /// first ways have billions.
    ///
    /// ```
    /// use loshu::{Puzzle, SearchStep, Way};
    ///
    /// let puzzle = Puzzle::parse("row 3; board[1] > board[2]")?;
    /// let steps: Vec<_> = puzzle.search_steps(Way::Rules).take(1000).collect();
    /// assert_eq!(steps[0], SearchStep::Place { cell: 0, value: 1.into() });
    /// assert_eq!(steps.iter().filter(|step| **step == SearchStep::Solved).count(), 3);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn search_steps(&self, way: Way) -> SearchSteps {
        let steps = Steps::new(self.model().into_owned(), way.searcher());
        SearchSteps { steps, puzzle: self.clone(), language: Language::default() }
    }

    /// The top of the tree that `way` searches, as an SVG document. Each cut branch is labelled with the
    /// rule that cut it. A small tree is drawn whole.
    pub fn search_tree_svg(&self, way: Way) -> String {
        loshu_lesson::tree_svg(
            self.compiled(),
            &self.model(),
            way.searcher(),
            way.description(Language::English),
        )
    }
}

/// The steps of a search; see [`Puzzle::search_steps`].
#[must_use = "nothing is searched until steps are asked for"]
pub struct SearchSteps {
    steps: Steps,
    puzzle: Puzzle,
    language: Language,
}

impl SearchSteps {
    /// Words the dead ends in this language, and not in English.
    pub fn in_language(self, language: Language) -> Self {
        Self { language, ..self }
    }
}

impl Iterator for SearchSteps {
    type Item = SearchStep;

    fn next(&mut self) -> Option<SearchStep> {
        Some(match self.steps.next()? {
            Step::Place { cell, value } => SearchStep::Place { cell, value: Integer(value) },
            Step::Cut(cut) => {
                let Reason { message, cells } = cut.reason(self.puzzle.compiled());
                SearchStep::Cut { rule: message.text(self.language), cells }
            }
            Step::Solved => SearchStep::Solved,
            Step::Remove { cell } => SearchStep::Remove { cell },
        })
    }
}

impl fmt::Debug for SearchSteps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SearchSteps").finish_non_exhaustive()
    }
}
