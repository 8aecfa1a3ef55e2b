//! Pictures and worksheets.

use crate::{Language, PossibleValues, Puzzle, Solution};
use loshu_draw::{Posed, Possible, Solved, svg, worksheet};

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

/// A worksheet that prints on A4 or Letter: a title, a name line, the rules in plain words, the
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
    language: Language,
    title: Option<String>,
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
        Self { language, title: None, exercises: Vec::new() }
    }

    /// Replaces the title, which is otherwise the first puzzle's.
    #[must_use]
    pub fn title(mut self, title: &str) -> Self {
        self.title = Some(title.to_owned());
        self
    }

    /// Sets the puzzle that `solution` solves, with that puzzle's givens. `label`, such as a level, is
    /// printed by its number. Puzzles with other rules get instructions of their own.
    pub fn add(&mut self, solution: &Solution, label: Option<&str>) {
        self.exercises.push(Exercise { solution: solution.clone(), label: label.map(str::to_owned) });
    }

    /// The whole document. It has no script, and loads nothing.
    pub fn to_html(&self) -> String {
        let exercises: Vec<worksheet::Exercise> = self.exercises.iter().map(Exercise::printed).collect();
        worksheet::to_html(&exercises, self.title.as_deref(), self.language)
    }
}

impl Exercise {
    fn printed(&self) -> worksheet::Exercise<'_> {
        worksheet::Exercise { solved: self.solution.solved(), label: self.label.as_deref() }
    }
}
