//! An explanation and its parts.

use crate::{Culprit, Integer, Level, Puzzle, Solution, Tactic, Verdict};
use loshu_setter::diagnosis::{Diagnosis, Extent, Finding};
use loshu_teach::Rating;

/// How a person could solve a puzzle, or why it has no single solution; see
/// [`Solver::explain`](crate::Solver::explain). `Display` writes it all out.
///
/// A cell is its index in [`Puzzle::cell_names`].
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) puzzle: Puzzle,
    pub(super) extent: Extent,
    verdict: Verdict,
    steps: Vec<Step>,
    rating: Option<Rating>,
    summary: String,
    differing: Vec<usize>,
    settling: Vec<(usize, Integer)>,
    clash: Vec<Culprit>,
}

impl Explanation {
    pub(super) fn new(puzzle: &Puzzle, extent: Extent, diagnosis: Diagnosis) -> Self {
        let plain = Self {
            puzzle: puzzle.clone(),
            extent,
            verdict: Verdict::None,
            steps: diagnosis.steps.into_iter().map(Step::new).collect(),
            rating: None,
            summary: diagnosis.summary,
            differing: Vec::new(),
            settling: Vec::new(),
            clash: Vec::new(),
        };
        match diagnosis.finding {
            Finding::Clash(clash) => Self { clash, ..plain },
            Finding::Unique { solution, rating } => {
                Self { verdict: Verdict::Unique(Solution::new(puzzle, solution)), rating, ..plain }
            }
            Finding::Several { pair: [first, second], differing, settling } => Self {
                verdict: Verdict::Several(Solution::new(puzzle, first), Solution::new(puzzle, second)),
                differing,
                settling: settling
                    .into_iter()
                    .map(|given| (given.cell.index(), Integer(given.value)))
                    .collect(),
                ..plain
            },
        }
    }

    /// Whether there is exactly one solution, ignoring `up to`.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// With one solution, the way to it. With several, what they are easily seen to share. With none,
    /// the way from the givens to a dead end if that needs no cases; a hint has no such steps.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The level of a puzzle with one solution. A hint has none.
    pub fn level(&self) -> Option<Level> {
        self.rating.map(Rating::level)
    }

    /// A number that orders puzzles within a level: from 0 to 99 for easy ones, 100 to 199 for medium ones and 200
    /// to 299 for hard ones. There is one whenever there is a [`level`](Self::level).
    pub fn rating(&self) -> Option<u32> {
        self.rating.map(Rating::number)
    }

    /// The verdict in words. It is empty for a hint towards the only solution.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// With several solutions, the cells in which the verdict's two differ.
    pub fn differing_cells(&self) -> &[usize] {
        &self.differing
    }

    /// With several solutions, further givens that leave just one.
    pub fn settling_givens(&self) -> &[(usize, Integer)] {
        &self.settling
    }

    /// With no solution, rules and givens that cannot all hold. None of them can be left out, unless
    /// the summary says otherwise.
    pub fn clash(&self) -> &[Culprit] {
        &self.clash
    }
}

/// One step of an [`Explanation`].
#[derive(Clone, Debug)]
pub struct Step {
    text: String,
    tactic: Tactic,
    depth: usize,
    supposes: bool,
    placed: Vec<(usize, Integer)>,
    narrowed: Vec<(usize, Vec<Integer>)>,
    cells: Vec<usize>,
}

impl Step {
    fn new(step: loshu_teach::Step) -> Self {
        let loshu_teach::Step { text, tactic, depth, supposes, placed, narrowed, cells, .. } = step;
        let placed = placed.into_iter().map(|(cell, value)| (cell, Integer(value))).collect();
        let narrowed = narrowed
            .into_iter()
            .map(|(cell, values)| (cell, values.into_iter().map(Integer).collect()))
            .collect();
        Self { text, tactic, depth, supposes, placed, narrowed, cells }
    }

    /// The reason and what follows, in the puzzle's own terms.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The way of reasoning.
    pub fn tactic(&self) -> Tactic {
        self.tactic
    }

    /// How many supposed cases it lies in. Only a step at depth 0 states a fact.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Whether it opens a case. That ends any earlier case at its depth, as does a step at a lesser depth.
    pub fn supposes(&self) -> bool {
        self.supposes
    }

    /// The cells that it fills, with their numbers.
    pub fn placed(&self) -> &[(usize, Integer)] {
        &self.placed
    }

    /// The cells that it rules numbers out for, each with the numbers that are left.
    pub fn narrowed(&self) -> &[(usize, Vec<Integer>)] {
        &self.narrowed
    }

    /// The cells that the reason is about and those that it decides, ascending.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }
}
