//! Invented clues that must stand wherever they can, because a reader learns something from their absence too.
//!
//! A kakuro's run has no rule without its label, though a reader takes its numbers to differ. And a rule over
//! `unmarked` pairs holds wherever a mark is left out. So neither is ever dropped, and the solution is drawn from
//! rules that allow for them.

use crate::invention::{Inventor, Layout};
use fastrand::Rng;
use loshu_lang::{Clue, ClueKind, ClueMaker, ClueShape, Figure, Passage, Puzzle, Style, Subject, words_in};
use loshu_model::{CellId, Expr, Model, Span};
use loshu_teach::{Statement, shuffle, statements};
use std::collections::HashSet;
use std::sync::Arc;

#[derive(Default)]
pub struct Compulsory {
    /// The outside kinds that make their cells differ, and the runs that have no label yet.
    run_kinds: Vec<Arc<ClueKind>>,
    runs: Vec<Vec<CellId>>,
    /// The kinds of edge that an `unmarked` names, and the statements that depend on where they stand.
    mark_kinds: Vec<Arc<ClueKind>>,
    unmarked_rules: Vec<Span>,
}

impl Compulsory {
    /// Which of the `kinds` are compulsory in this puzzle.
    pub fn among(kinds: &[Arc<ClueKind>], puzzle: &Puzzle) -> Self {
        let mut compulsory = Self::default();
        let Some(figure) = &puzzle.figure else { return compulsory };

        let runs = unlabelled_runs(puzzle, figure);
        if let Some(run) = runs.iter().find(|run| !is_distinct_already(&puzzle.model, run)) {
            for kind in
                kinds.iter().filter(|kind| kind.shape == ClueShape::Outside && kind.style != Style::Slant)
            {
                if puzzle.with_clue_maker(&[], |maker| maker.makes_distinct(kind, run)).unwrap_or(false) {
                    compulsory.run_kinds.push(Arc::clone(kind));
                }
            }
        }
        if !compulsory.run_kinds.is_empty() {
            compulsory.runs = runs;
        }

        for kind in kinds.iter().filter(|kind| kind.shape == ClueShape::Edge) {
            let rules = puzzle.passages.iter().filter(|passage| is_about_unmarked(puzzle, passage, kind));
            let spans: Vec<Span> = rules.map(|passage| passage.span).collect();
            if !spans.is_empty() {
                compulsory.mark_kinds.push(Arc::clone(kind));
                compulsory.unmarked_rules.extend(spans);
            }
        }
        compulsory
    }

    pub fn is_empty(&self) -> bool {
        self.run_kinds.is_empty() && self.mark_kinds.is_empty()
    }

    pub fn has(&self, kind: &ClueKind) -> bool {
        self.run_kinds.iter().chain(&self.mark_kinds).any(|own| own.name == kind.name)
    }

    /// The rules to draw a solution from: every run's numbers differ, and no pair is unmarked yet.
    pub fn rules_for_solution(&self, model: &Model) -> Model {
        let mut model = model.clone();
        let is_unmarked_rule =
            |start: usize| self.unmarked_rules.iter().any(|span| (span.start..span.end).contains(&start));
        model.rules.retain(|rule| !is_unmarked_rule(rule.span.start));
        for run in &self.runs {
            let cells = run.iter().map(|&cell| model.exprs.add(Expr::Cell(cell))).collect();
            model.require(Expr::Distinct(cells));
        }
        model
    }

    pub fn has_marks(&self) -> bool {
        !self.mark_kinds.is_empty()
    }

    /// The marks that the maker's solution calls for.
    pub fn marks(&self, maker: &mut ClueMaker, puzzle: &Puzzle, rng: &mut Rng) -> Vec<Clue> {
        let mut marks = Vec::new();
        if let Some(figure) = &puzzle.figure {
            let layout = &Layout::default();
            let mut inventor = Inventor { maker, figure, kinds: &self.mark_kinds, layout, level: None, rng };
            inventor.complete(&mut marks, &puzzle.clues);
        }
        marks
    }

    /// The labels of the runs in the maker's solution; `None` if some run can have none.
    pub fn labels(&self, maker: &mut ClueMaker, rng: &mut Rng) -> Option<Vec<Clue>> {
        let mut kinds = self.run_kinds.clone();
        let mut labels = Vec::new();
        for run in &self.runs {
            shuffle(&mut kinds, rng);
            let label = kinds.iter().find_map(|kind| maker.fit(kind, run))?;
            labels.push(maker.lowered(label)?);
        }
        Some(labels)
    }
}

/// The runs of several cells, across and down, that no clue of the puzzle labels.
fn unlabelled_runs(puzzle: &Puzzle, figure: &Figure) -> Vec<Vec<CellId>> {
    let is_labelled = |run: &[CellId]| {
        puzzle.clues.iter().any(|clue| clue.kind.shape == ClueShape::Outside && clue.cells == run)
    };
    let mut runs = Vec::new();
    for first in (0..figure.places.len() as u32).map(CellId) {
        let (row, column) = figure.spot_of(first);
        for (down, right) in [(0, 1), (1, 0)] {
            let before = (row - down, column - right);
            if figure.cell_at(before).is_some() {
                continue;
            }
            let run = figure.ray(before, (down, right));
            if run.len() > 1 && !is_labelled(&run) {
                runs.push(run);
            }
        }
    }
    runs
}

/// Whether the pool, or one `distinct`, keeps the cells different.
fn is_distinct_already(model: &Model, run: &[CellId]) -> bool {
    if let Some(pool) = &model.pool
        && pool.entries.iter().all(|&(_, copies)| copies <= 1)
    {
        return true;
    }
    let covers_run = |statement: Statement| {
        let Statement::Different(items) = statement else { return false };
        run.iter().all(|&cell| items.iter().any(|&item| model.exprs[item] == Expr::Cell(cell)))
    };
    let mut stated = model.rules.iter().flat_map(|rule| statements(&model.exprs, rule.condition));
    stated.any(|(_, statement)| covers_run(statement))
}

/// Whether it is a rule that, with its definitions, names both `unmarked` and the kind.
fn is_about_unmarked(puzzle: &Puzzle, passage: &Passage, kind: &ClueKind) -> bool {
    if !matches!(passage.subject, Subject::Rule) {
        return false;
    }
    let mut words: HashSet<&str> = words_in(&passage.text).collect();
    puzzle.definitions_behind(&mut words);
    words.contains("unmarked") && words.contains(kind.name.as_str())
}

pub fn is_named_in_unmarked(puzzle: &Puzzle, kind: &ClueKind) -> bool {
    kind.shape == ClueShape::Edge
        && puzzle.passages.iter().any(|passage| is_about_unmarked(puzzle, passage, kind))
}
