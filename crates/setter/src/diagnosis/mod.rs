//! Explaining a puzzle with the engine's help.
//!
//! The engine says whether there is one solution, several or none, and finds what settles it or what clashes. The
//! steps and the level are the ladder's alone.

mod clash;
mod redundancy;
mod several;

use crate::inquiry::{ENDLESS, Inquiry, Stop, Stopped, heed};
use loshu_engine::{Settings, Stats};
use loshu_lang::Puzzle;
use loshu_messages::Language;
use loshu_model::{Given, Int, Model};
use loshu_teach::{Aim, Ladder, Rating, Step, Wording};

/// A rule or a given that takes part in a clash, or that is redundant.
#[derive(Clone, Debug)]
pub struct Culprit {
    text: String,
    line: Option<usize>,
    cells: Vec<usize>,
}

impl Culprit {
    /// What it is, in words.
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

/// How far the steps go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// Up to the first that fills a cell.
    Hint,
}

pub enum Finding {
    /// Rules and givens that cannot all hold.
    Clash(Vec<Culprit>),
    /// A hint has no rating.
    Unique { solution: Vec<Int>, rating: Option<Rating> },
    /// `settling` are further givens that leave only the first of the pair.
    Several { pair: [Vec<Int>; 2], differing: Vec<usize>, settling: Vec<Given> },
}

pub struct Diagnosis {
    pub finding: Finding,
    pub steps: Vec<Step>,
    /// The finding in words.
    pub summary: String,
}

/// A puzzle to diagnose, and how.
pub struct Case<'a> {
    pub puzzle: &'a Puzzle,
    /// Givens besides those in its text.
    pub added: &'a [Given],
    pub language: Language,
    pub settings: &'a Settings,
    pub stop: Stop<'a>,
}

impl Case<'_> {
    /// What the engine did is added to `stats`.
    pub fn explain(&self, extent: Extent, stats: &mut Stats) -> Result<Diagnosis, Stopped> {
        let mut inquiry = Inquiry::new(&self.puzzle.model, self.settings);
        let diagnosis = self.diagnose(extent, &mut inquiry);
        stats.absorb(&inquiry.stats);
        // Steps that were cut short mean nothing.
        heed(self.stop)?;
        diagnosis
    }

    fn diagnose(&self, extent: Extent, inquiry: &mut Inquiry) -> Result<Diagnosis, Stopped> {
        let solutions = inquiry.find(self.added, 2, ENDLESS, self.stop)?.ok_or(Stopped)?;
        let ladder = Ladder::of(self.puzzle);
        let wording = Wording::new(self.puzzle, self.language);
        match &solutions[..] {
            [] => self.explain_clash(&ladder, &wording, extent),
            [only] => Ok(self.explain_solution(&ladder, &wording, extent, only)),
            [first, second, ..] => {
                let several::Several { count, pair, settling } =
                    several::examine(self, [first, second], inquiry)?;
                let differing: Vec<usize> =
                    (0..self.puzzle.model.shown()).filter(|&cell| pair[0][cell] != pair[1][cell]).collect();
                Ok(Diagnosis {
                    steps: ladder.steps(self.added, Aim::Forced, extent == Extent::Hint, &wording, self.stop),
                    summary: wording.several(count, &differing, &settling),
                    finding: Finding::Several { pair, differing, settling },
                })
            }
        }
    }

    fn explain_clash(
        &self,
        ladder: &Ladder,
        wording: &Wording,
        extent: Extent,
    ) -> Result<Diagnosis, Stopped> {
        let whole = self.whole_model();
        let clash =
            clash::find(&whole, &ladder.trouble_spot(self.added, self.stop), self.settings, self.stop)?;
        let culprits = clash.culprits(wording);
        let mut steps = Vec::new();
        if extent == Extent::Whole {
            // On the whole board, since steps from the clash alone would speak of filled cells as empty.
            steps = ladder.steps(self.added, Aim::DeadEnd, false, wording, self.stop);
        }
        let summary = wording.clash(culprits.len(), clash.is_minimal);
        Ok(Diagnosis { finding: Finding::Clash(culprits), steps, summary })
    }

    fn explain_solution(
        &self,
        ladder: &Ladder,
        wording: &Wording,
        extent: Extent,
        only: &[Int],
    ) -> Diagnosis {
        let steps = ladder.steps(self.added, Aim::Solution(only), extent == Extent::Hint, wording, self.stop);
        let (rating, summary) = match extent {
            Extent::Whole => (Some(Rating::of(&steps)), wording.grade(&steps)),
            Extent::Hint if steps.is_empty() => (None, wording.grade(&steps)),
            Extent::Hint => (None, String::new()),
        };
        Diagnosis { finding: Finding::Unique { solution: only.to_vec(), rating }, steps, summary }
    }

    /// The model with all the givens in it.
    fn whole_model(&self) -> Model {
        let mut model = self.puzzle.model.clone();
        model.givens.extend_from_slice(self.added);
        model
    }
}
