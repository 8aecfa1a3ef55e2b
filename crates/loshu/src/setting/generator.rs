//! A stream of different puzzles.

use super::{Brief, Generated};
use crate::stop::Deadline;
use crate::{Error, Example, GenerateError, Level, Puzzle, Solver, Stats};
use loshu_setter::Attempt;
use std::convert::Infallible;
use std::fmt;
use std::ops::Range;

/// Different puzzles, made as they are asked for; see [`Solver::generate`].
///
/// Its last item is always an error, which says why there are no more. The solver's timeout covers them all.
#[must_use = "nothing is made until puzzles are asked for"]
pub struct Generator {
    /// `None` after its error.
    inner: Option<loshu_setter::Generator>,
    puzzle: Puzzle,
    solver: Solver,
    deadline: Deadline,
    level: Option<Level>,
}

/// Setting puzzles.
impl Solver {
    /// Adds givens to a puzzle, in ever different ways that each leave exactly one solution, ignoring
    /// `up to`. With a `level`, they are all of just that level. The [`seed`](Self::seed) decides which
    /// they are, and the number of threads does not.
    ///
    /// ```
    /// use loshu::{Level, Puzzle, Solver};
    ///
    /// let magic = Puzzle::parse("grid 4; same(sums(rows, columns, diagonals))")?;
    /// for made in Solver::new().seed(7).generate(&magic, Some(Level::Easy)).take(3) {
    ///     let made = made?;
    ///     assert_eq!(Solver::new().count(made.puzzle())?.to_string(), "1");
    ///     println!("{made}\n");
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate(&self, puzzle: &Puzzle, level: Option<Level>) -> Generator {
        let rules = puzzle.compiled().clone();
        let inner = loshu_setter::Generator::new(rules, puzzle.added_givens(), level, &self.settings);
        Generator::new(self, puzzle, inner)
    }

    /// Like [`generate`](Self::generate), but it can invent clues, and bound and lay out the givens. The error is for
    /// a brief that does not suit the puzzle, or for kinds of clue that a picture would not show or tell apart.
    ///
    /// ```
    /// use loshu::{Brief, Puzzle, Solver};
    ///
    /// let latin = Puzzle::parse("numbers 1..4 repeat; grid 4; for line in rows + columns: distinct(line)")?;
    /// let brief = Brief::new().clue("plus").clue("times").max_givens(0);
    /// let made = Solver::new().generate_to(&latin, &brief)?.next().expect("it ends with an error")?;
    /// assert_eq!(Solver::new().count(&Puzzle::parse(&made.text())?)?.to_string(), "1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate_to(&self, puzzle: &Puzzle, brief: &Brief) -> Result<Generator, Error> {
        let mut rules = puzzle.compiled().clone();
        // A built-in puzzle with clues of another kind is another puzzle. A setter's own title is theirs to change.
        let is_new = |kind: &String| rules.clues.iter().all(|clue| clue.kind.name != kind.trim());
        let has_built_in_title =
            Example::all().any(|example| rules.title.as_deref() == Some(example.title()));
        if has_built_in_title && brief.0.kinds.iter().any(is_new) {
            rules = rules.with_title("").map_err(Error::from_lang)?;
        }
        let inner =
            loshu_setter::Generator::to_brief(&rules, puzzle.added_givens(), &brief.0, &self.settings);
        Ok(Generator::new(self, puzzle, inner.map_err(Error::from_lang)?))
    }
}

impl Generator {
    fn new(solver: &Solver, puzzle: &Puzzle, inner: loshu_setter::Generator) -> Self {
        let mut solver = solver.clone();
        solver.stats = Stats::default();
        let deadline = solver.supervision.deadline();
        Self { level: inner.level(), inner: Some(inner), puzzle: puzzle.clone(), deadline, solver }
    }

    /// The level that it sought last, if the brief names any. After an error, that is the one that fell short.
    pub fn level(&self) -> Option<Level> {
        self.level
    }

    /// What the engine did to check the puzzles so far.
    pub fn stats(&self) -> &Stats {
        &self.solver.stats
    }
}

impl Iterator for Generator {
    type Item = Result<Generated, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        let inner = self.inner.as_mut()?;
        let supervision = self.solver.supervision.clone();
        let made = supervision.run_until(
            || supervision.wants_stop(self.deadline),
            |control| {
                inner.next_puzzle(control.stop, &mut |numbers, attempt| {
                    spread(&mut self.solver, numbers, attempt)
                })
            },
        );
        self.solver.stats.0.absorb(&std::mem::take(&mut inner.stats));
        self.level = inner.level();
        if made.is_err() {
            self.inner = None;
        }
        Some(made.map(|made| Generated::new(&self.puzzle, made)))
    }
}

/// Makes the attempts with these numbers on the solver's threads.
fn spread(
    solver: &mut Solver,
    numbers: Range<u64>,
    attempt: &(dyn Fn(u64) -> Attempt + Sync),
) -> Vec<Attempt> {
    let mut attempts = Vec::new();
    let keep = |made| {
        attempts.push(made);
        Ok::<(), Infallible>(())
    };
    let Ok(()) = solver.batch(numbers, |_, number| attempt(number), keep);
    attempts
}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Generator").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
