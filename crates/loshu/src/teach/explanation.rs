//! An explanation and its parts.

use super::{Level, Tactic};
use crate::{Integer, Puzzle, Verdict};

/// How a person could solve a puzzle, or why it has no single solution; see
/// [`Solver::explain`](crate::Solver::explain). `Display` writes it all out.
///
/// A cell is its index in [`Puzzle::cell_names`].
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) puzzle: Puzzle,
    pub(super) is_hint: bool,
    pub(super) verdict: Verdict,
    pub(super) steps: Vec<Step>,
    pub(super) level: Option<Level>,
    pub(super) summary: String,
    pub(super) differing: Vec<usize>,
    pub(super) settling: Vec<(usize, Integer)>,
    pub(super) clash: Vec<Culprit>,
}

impl Explanation {
    /// Whether there is exactly one solution, ignoring `up to`.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// With one solution, the way to it. With several, what they are easily seen to share. With none,
    /// the way from the [`clash`](Self::clash) to a dead end if that needs no cases; a hint has no such steps.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The level of a puzzle with one solution. A hint has none.
    pub fn level(&self) -> Option<Level> {
        self.level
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
    pub(super) text: String,
    pub(super) tactic: Tactic,
    pub(super) depth: usize,
    pub(super) supposes: bool,
    pub(super) placed: Vec<(usize, Integer)>,
    pub(super) narrowed: Vec<(usize, Vec<Integer>)>,
    pub(super) cells: Vec<usize>,
}

impl Step {
    pub(super) fn from_ladder(step: loshu_teach::Step) -> Self {
        let loshu_teach::Step { text, tactic, depth, supposes, placed, narrowed, cells, .. } = step;
        let placed = placed.into_iter().map(|(cell, value)| (cell, Integer(value))).collect();
        let narrowed =
            narrowed.into_iter().map(|(cell, values)| (cell, values.into_iter().map(Integer).collect()));
        Self { text, tactic, depth, supposes, placed, narrowed: narrowed.collect(), cells }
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

    /// The cells that the reason is about, ascending.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }
}

/// A rule or a given that takes part in a clash, or that is [redundant](crate::Solver::redundant).
#[derive(Clone, Debug)]
pub struct Culprit {
    pub(super) text: String,
    pub(super) line: Option<usize>,
    pub(super) cells: Vec<usize>,
}

impl Culprit {
    /// What it is; a rule is quoted from the source.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line of the source, from 1, for a rule that is written there.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cells that it is about, ascending; none for the pool.
    pub fn cells(&self) -> &[usize] {
        &self.cells
    }
}
