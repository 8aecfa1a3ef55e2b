//! A puzzle that has one solution, and loses the givens and clues that it does not need.

use crate::inquiry::{Inquiry, Patience, Stop, Stopped, heed};
use crate::setter::Setter;
use loshu_lang::{Clue, ClueMaker};
use loshu_model::{CellId, Given, Int};
use loshu_teach::{Ladder, Level, Review};

/// For showing that a draft is still unique. If that takes longer, it keeps what it would have lost.
const PATIENCE: Patience = 300;
/// How many givens and clues are tried, one of which a hard puzzle must lose.
const MOST_TRIED_FOR_HARD: usize = 12;

/// What a draft must still be after it loses something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standard {
    /// Solved by the tactics of this level.
    Solvable(Level),
    Unique,
}

pub struct Draft<'a, 'b> {
    pub setter: &'a Setter,
    pub maker: &'a mut ClueMaker<'b>,
    pub solution: &'a [Int],
    pub stop: Stop<'a>,
    pub standard: Standard,
    /// Those that were invented.
    pub clues: Vec<Clue>,
    /// In the sets that are given together.
    pub given: Vec<Vec<CellId>>,
}

impl Draft<'_, '_> {
    pub fn given_count(&self) -> usize {
        self.given.iter().map(Vec::len).sum()
    }

    /// The open cells that the tactics of a level cannot find.
    pub fn misses(&self, level: Level) -> Vec<CellId> {
        self.ladder().misses(&self.givens(), &self.setter.open, level, self.stop)
    }

    fn givens(&self) -> Vec<Given> {
        self.setter.givens(&self.given.concat(), self.solution)
    }

    fn ladder(&self) -> Ladder {
        let clues = [&self.setter.puzzle.clues[..], &self.clues].concat();
        self.setter.ladder.draft(self.maker.model(&self.clues), &clues)
    }

    fn inquiry(&self) -> Inquiry {
        Inquiry::new(&self.maker.model(&self.clues), &self.setter.settings)
    }

    /// Cells that can be found again lead back to a draft that is known to be solvable.
    fn finds_again(&self, ladder: &Ladder, cells: &[CellId], level: Level) -> bool {
        ladder.misses(&self.givens(), cells, level, self.stop).is_empty()
    }

    pub fn drop_givens(&mut self) -> Result<(), Stopped> {
        let ladder = self.ladder();
        let mut inquiry = None;
        for at in (0..self.given.len()).rev() {
            let cells = self.given.remove(at);
            let can_go = match self.standard {
                Standard::Solvable(level) => self.finds_again(&ladder, &cells, level),
                Standard::Unique => {
                    let inquiry = inquiry.get_or_insert_with(|| self.inquiry());
                    inquiry.is_unique(&self.givens(), PATIENCE, self.stop)?
                }
            };
            if !can_go {
                self.given.insert(at, cells);
            }
            heed(self.stop)?;
        }
        Ok(())
    }

    pub fn drop_clues(&mut self) -> Result<(), Stopped> {
        for at in (0..self.clues.len()).rev() {
            let clue = self.clues.remove(at);
            let cells = clue.condition.map(|condition| self.maker.cells_of(condition)).unwrap_or_default();
            let can_go = match self.standard {
                Standard::Solvable(level) => self.finds_again(&self.ladder(), &cells, level),
                Standard::Unique => self.inquiry().is_unique(&self.givens(), PATIENCE, self.stop)?,
            };
            if !can_go {
                self.clues.insert(at, clue);
            }
            heed(self.stop)?;
        }
        Ok(())
    }

    /// Without any one more of its parts it is hard, if it is still unique. Says whether one could go.
    pub fn harden(&mut self, may_drop_clue: bool) -> Result<bool, Stopped> {
        let givens_tried = self.given.len().min(MOST_TRIED_FOR_HARD);
        for at in 0..givens_tried {
            let cells = self.given.remove(at);
            if self.is_solvable_by_cases()? {
                return Ok(true);
            }
            self.given.insert(at, cells);
        }
        if !may_drop_clue {
            return Ok(false);
        }
        for at in 0..self.clues.len().min(MOST_TRIED_FOR_HARD - givens_tried) {
            let clue = self.clues.remove(at);
            if self.is_solvable_by_cases()? {
                return Ok(true);
            }
            self.clues.insert(at, clue);
        }
        Ok(false)
    }

    fn is_solvable_by_cases(&self) -> Result<bool, Stopped> {
        let givens = self.givens();
        let is_unique = self.inquiry().is_unique(&givens, PATIENCE, self.stop)?;
        Ok(is_unique && self.ladder().review(&givens, Some(self.solution), self.stop) != Review::Stuck)
    }
}
