//! Pictures and worksheets.

use crate::{Language, PossibleValues, Puzzle, Solution, Solver, Verdict};
use loshu_draw::{Posed, Possible, Solved, svg, worksheet};
use loshu_messages::{Message, say};
use std::fmt;
use std::num::NonZeroUsize;

impl Puzzle {
    /// The unsolved puzzle with its givens, as an SVG document.
    ///
    /// It has no script and no ids, so any number can stand in one web page. Each cell is a group with
    /// its index in `data-cell`; `docs/pictures.md` lists the classes and the CSS variables.
    ///
    /// ```
    /// let svg = loshu::Puzzle::parse("grid 3")?.with_givens("? 7 2  ? 5 ?  ? 3 ?")?.to_svg();
    /// assert_eq!(svg.matches(r#"class="cell given""#).count(), 4);
    /// # Ok::<(), loshu::Error>(())
    /// ```
    pub fn to_svg(&self) -> String {
        svg::unsolved(self.posed()).to_document()
    }

    /// The same in characters.
    pub(crate) fn drawn_unsolved(&self) -> String {
        self.drawing().unsolved(self.posed())
    }

    pub(crate) fn posed(&self) -> Posed<'_> {
        Posed { puzzle: self.compiled(), added: self.added_givens() }
    }
}

impl Solution {
    /// The filled puzzle, with its givens set apart, as an SVG document; see [`Puzzle::to_svg`].
    pub fn to_svg(&self) -> String {
        svg::solved(self.solved()).to_document()
    }

    pub(crate) fn solved(&self) -> Solved<'_> {
        Solved { posed: self.puzzle.posed(), filling: &self.filling }
    }
}

impl PossibleValues {
    /// The puzzle with each cell's values in small print, as an SVG document; see [`Puzzle::to_svg`].
    pub fn to_svg(&self) -> String {
        svg::possible(self.possible()).to_document()
    }

    pub(crate) fn possible(&self) -> Possible<'_> {
        Possible { posed: self.puzzle.posed(), cells: &self.cells, has_solution: self.has_solution }
    }
}

/// A worksheet that prints on A4 or Letter: a title, the rules in plain words, the
/// puzzles, and an answer key that starts a new page.
///
/// ```
/// use loshu::{Language, Puzzle, Solver, Worksheet};
///
/// let magic = Puzzle::parse("grid 3; same(sums(rows, columns, diagonals))")?;
/// let solution = Solver::new().solve(&magic.with_givens("? 7 2  ? 5 ?  ? ? ?")?)?.expect("it has one");
/// let mut sheet = Worksheet::new(Language::English).title("Magic squares");
/// sheet.add(&solution, Some("easy"));
/// assert!(sheet.to_html().contains("add up to the same total"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Worksheet {
    options: worksheet::Options,
    exercises: Vec<Exercise>,
}

#[derive(Clone, Debug)]
struct Exercise {
    solution: Solution,
    label: Option<String>,
}

impl Worksheet {
    /// A worksheet with no puzzles yet.
    pub fn new(language: Language) -> Self {
        let options = worksheet::Options { language, title: None, per_page: None, has_name_line: false };
        Self { options, exercises: Vec::new() }
    }

    /// Replaces the title, which is otherwise the one that its puzzles share.
    #[must_use]
    pub fn title(mut self, title: &str) -> Self {
        self.options.title = Some(title.to_owned());
        self
    }

    /// Puts so many puzzles on each page, under its own instructions. A page has fewer where its cells would be
    /// under 5 mm, or its labels under 8 pt. With 0, as by default, it has as many as leave room to write.
    #[must_use]
    pub fn per_page(mut self, most: usize) -> Self {
        self.options.per_page = NonZeroUsize::new(most);
        self
    }

    /// Whether it starts with a line for a name and a date. By default it does not.
    #[must_use]
    pub fn name_line(mut self, is_wanted: bool) -> Self {
        self.options.has_name_line = is_wanted;
        self
    }

    /// Solves a puzzle and [adds](Self::add) it, if it has just one answer: one solution whatever its `up to`, or one
    /// best solution if it has an objective.
    ///
    /// # Errors
    ///
    /// If it has none or several, or the solver is stopped. Nothing is then added.
    pub fn add_puzzle(
        &mut self,
        solver: &Solver,
        puzzle: &Puzzle,
        label: Option<&str>,
    ) -> Result<(), SheetError> {
        match solver.clone().raw(true).best(true).check(puzzle) {
            Ok(Verdict::Unique(solution)) => self.add(&solution, label),
            Ok(Verdict::None) => return Err(SheetError::NoSolution),
            Ok(Verdict::Several(..)) => return Err(SheetError::SeveralSolutions),
            Err(_) => return Err(SheetError::Stopped),
        }
        Ok(())
    }

    /// Sets the puzzle that `solution` solves, with that puzzle's givens. `label`, such as a level, is
    /// printed by its number. Puzzles with other rules get instructions of their own.
    pub fn add(&mut self, solution: &Solution, label: Option<&str>) {
        self.exercises.push(Exercise { solution: solution.clone(), label: label.map(str::to_owned) });
    }

    /// The whole document. It has no script, and loads nothing.
    pub fn to_html(&self) -> String {
        let exercises: Vec<worksheet::Exercise> = self.exercises.iter().map(Exercise::printed).collect();
        worksheet::to_html(&exercises, &self.options)
    }
}

/// Why a puzzle was not added to a [`Worksheet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetError {
    /// It has no solution.
    NoSolution,
    /// It has more than one answer, so no key would be right.
    SeveralSolutions,
    /// The solver was stopped before that was known.
    Stopped,
}

impl SheetError {
    /// For loshu's own front ends, and not stable: the cause, said of the puzzle that has this name.
    #[doc(hidden)]
    pub fn cause(self, puzzle: Message) -> Message {
        match self {
            Self::NoSolution => say::sheet_of_no_solution(puzzle),
            Self::SeveralSolutions => say::sheet_of_several_solutions(puzzle),
            Self::Stopped => say::answer_not_known(),
        }
    }
}

impl fmt::Display for SheetError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.cause(say::verbatim("the puzzle")).text(Language::English))
    }
}

impl std::error::Error for SheetError {}

impl Exercise {
    fn printed(&self) -> worksheet::Exercise<'_> {
        worksheet::Exercise { solved: self.solution.solved(), label: self.label.as_deref() }
    }
}
