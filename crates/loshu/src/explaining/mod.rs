//! Explaining a puzzle in steps, and finding what it could do without.

mod explanation;
mod report;

pub use explanation::{Explanation, Step};

use crate::{Culprit, Language, Puzzle, Solver, Stopped};
use loshu_engine::Stats;
use loshu_setter::diagnosis::{Case, Extent};

/// Teaching, and checking a setter's work.
impl Solver {
    /// Solves a puzzle in steps that a person can follow, or says why it has no single solution. It goes
    /// by single solutions, and no setting changes the steps to the only one.
    ///
    /// ```
    /// use loshu::{Language, Level, Puzzle, Solver};
    ///
    /// let magic = Puzzle::parse("grid 3; same(sums(rows, columns, diagonals))")?;
    /// let explanation = Solver::new().explain(&magic.with_givens("?72?5??3?")?, Language::English)?;
    /// assert_eq!(explanation.level(), Some(Level::Easy));
    /// assert_eq!(explanation.steps()[1].text(), "Row 1 adds up to 15, so its first cell is 15 − 7 − 2 = 6.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&mut self, puzzle: &Puzzle, language: Language) -> Result<Explanation, Stopped> {
        self.explain_to(Extent::Whole, puzzle, language)
    }

    /// Like [`explain`](Self::explain), but the steps end with the first that fills a cell.
    pub fn hint(&mut self, puzzle: &Puzzle, language: Language) -> Result<Explanation, Stopped> {
        self.explain_to(Extent::Hint, puzzle, language)
    }

    /// The clues and givens without any one of which there is still exactly one solution, ignoring `up to`. A puzzle
    /// that is not unique has none.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("grid 1 by 3; thermo(board); greater(r1c3, r1c2)")?;
    /// let spare = loshu::Solver::new().redundant(&puzzle, loshu::Language::English)?;
    /// assert_eq!(spare.iter().map(|it| it.text()).collect::<Vec<_>>(), ["The sign between cell 3 and cell 2"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn redundant(&mut self, puzzle: &Puzzle, language: Language) -> Result<Vec<Culprit>, Stopped> {
        self.diagnose(puzzle, language, |case, stats| case.redundant(stats))
    }

    /// The clues without any one of which the solutions are the same, as indices into [`Puzzle::clues`]. Unlike
    /// [`redundant`](Self::redundant), it serves a puzzle that is not yet unique. One with no solution has none.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("grid 2; thermo(rows[1]); greater(r1c2, r1c1); odd(r2c1)")?;
    /// assert_eq!(loshu::Solver::new().needless_clues(&puzzle)?, [0, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn needless_clues(&mut self, puzzle: &Puzzle) -> Result<Vec<usize>, Stopped> {
        self.diagnose(puzzle, Language::English, |case, stats| case.needless_clues(stats))
    }

    fn explain_to(
        &mut self,
        extent: Extent,
        puzzle: &Puzzle,
        language: Language,
    ) -> Result<Explanation, Stopped> {
        let diagnosis = self.diagnose(puzzle, language, |case, stats| case.explain(extent, stats))?;
        Ok(Explanation::new(puzzle, extent, diagnosis))
    }

    fn diagnose<T>(
        &mut self,
        puzzle: &Puzzle,
        language: Language,
        ask: impl FnOnce(&Case, &mut Stats) -> Result<T, loshu_setter::Stopped>,
    ) -> Result<T, Stopped> {
        let answer = self.supervision.run(|control| {
            let case = Case {
                puzzle: puzzle.compiled(),
                added: puzzle.added_givens(),
                language,
                settings: &self.settings,
                stop: control.stop,
            };
            ask(&case, &mut self.stats.0)
        });
        answer.map_err(|_| Stopped::with(()))
    }
}
