//! A puzzle in the making: how it stands towards a level, and what it can lose.

use crate::inquiry::{Inquiry, Patience, Stop, Stopped, heed};
use crate::invention::{Layout, pick};
use crate::setter::{Setter, gentle};
use fastrand::Rng;
use loshu_lang::{Clue, ClueMaker};
use loshu_model::{CellId, Given, Int};
use loshu_teach::{Ladder, Level, Review, shuffle};

/// For showing that a draft is unique. If that takes longer, it counts as not unique.
const PATIENCE: Patience = 100;
/// How many trades of givens in a row may bring no gain.
const MOST_IDLE_TRADES: usize = 80;
/// What a cell counts for that has too many numbers to pencil in.
const UNLISTED: usize = 10_000;

#[derive(Clone)]
pub struct Draft {
    pub solution: Vec<Int>,
    /// The labels of a kakuro's runs, which are never dropped.
    pub runs: Vec<Clue>,
    /// The other clues that were invented.
    pub clues: Vec<Clue>,
    /// In the sets that are given together.
    pub given: Vec<Vec<CellId>>,
}

impl Draft {
    pub fn given_count(&self) -> usize {
        self.given.iter().map(Vec::len).sum()
    }

    /// Takes out the clue at this place, and the one at its image.
    pub fn take_clue(&mut self, at: usize, layout: &Layout) -> Vec<Clue> {
        let mut taken = vec![self.clues.remove(at)];
        if let Some(image) = self.clues.iter().position(|other| layout.mirrors(&taken[0], other)) {
            taken.push(self.clues.remove(image));
        }
        taken
    }
}

/// What is left to find when the tactics of a level have done all that they can.
pub struct Doubt {
    pub cells: Vec<CellId>,
    /// How many wrong numbers are still pencilled in.
    pub numbers: usize,
}

/// Tries drafts out.
pub struct Tester<'a, 'b> {
    pub setter: &'a Setter,
    pub maker: &'a mut ClueMaker<'b>,
    pub stop: Stop<'a>,
}

impl Tester<'_, '_> {
    fn givens(&self, draft: &Draft) -> Vec<Given> {
        self.setter.givens(&draft.given.concat(), &draft.solution)
    }

    fn ladder(&self, draft: &Draft) -> Ladder {
        let clues = [&self.setter.puzzle.clues[..], &draft.runs, &draft.clues].concat();
        self.setter.ladder.draft(self.maker.model(draft.runs.iter().chain(&draft.clues)), &clues)
    }

    pub fn doubt(&self, draft: &Draft, level: Level) -> Doubt {
        let misses = self.ladder(draft).misses(&self.givens(draft), &self.setter.open, level, self.stop);
        Doubt {
            cells: misses.iter().map(|miss| miss.cell).collect(),
            numbers: misses.iter().map(|miss| miss.choices.unwrap_or(UNLISTED).max(2) - 1).sum(),
        }
    }

    fn inquiry(&self, draft: &Draft) -> Inquiry {
        Inquiry::new(&self.maker.model(draft.runs.iter().chain(&draft.clues)), &self.setter.settings)
    }

    pub fn is_unique(&self, draft: &Draft) -> Result<bool, Stopped> {
        self.inquiry(draft).is_unique(&self.givens(draft), PATIENCE, self.stop)
    }

    pub fn is_solvable_by_cases(&self, draft: &Draft) -> Result<bool, Stopped> {
        if !self.is_unique(draft)? {
            return Ok(false);
        }
        Ok(self.ladder(draft).review(&self.givens(draft), Some(&draft.solution), self.stop) != Review::Stuck)
    }

    /// Cells that can be found again lead back to the draft as it was.
    fn finds_again(&self, ladder: &Ladder, draft: &Draft, cells: &[CellId]) -> bool {
        ladder.misses(&self.givens(draft), cells, gentle(self.setter.level), self.stop).is_empty()
    }

    pub fn drop_givens(&self, draft: &mut Draft) -> Result<(), Stopped> {
        let ladder = self.ladder(draft);
        for at in (0..draft.given.len()).rev() {
            let cells = draft.given.remove(at);
            if !self.finds_again(&ladder, draft, &cells) {
                draft.given.insert(at, cells);
            }
            heed(self.stop)?;
        }
        Ok(())
    }

    /// Drops givens while the draft stays unique, until it has only so many.
    pub fn drop_givens_to(&self, room: usize, draft: &mut Draft) -> Result<(), Stopped> {
        self.thin(room, draft, &mut self.inquiry(draft))
    }

    /// Gives another of the `orbits` in place of one or more, again and again, until the draft has only so many
    /// givens or that seems hopeless. It stays unique. The engine alone judges, far more quickly than the ladder could.
    pub fn trade_givens_to(
        &self,
        room: usize,
        draft: &mut Draft,
        orbits: &[Vec<CellId>],
        rng: &mut Rng,
    ) -> Result<(), Stopped> {
        let mut inquiry = self.inquiry(draft);
        let mut idle = 0;
        while draft.given_count() > room && idle < orbits.len().min(MOST_IDLE_TRADES) {
            idle += 1;
            let mut traded = draft.clone();
            shuffle(&mut traded.given, rng);
            let Some(new) = pick(orbits, rng).filter(|orbit| !draft.given.contains(orbit)) else { continue };
            traded.given.insert(0, new);
            self.thin(room, &mut traded, &mut inquiry)?;
            if traded.given_count() < draft.given_count() {
                idle = 0;
            }
            if traded.given_count() <= draft.given_count() {
                *draft = traded;
            }
        }
        Ok(())
    }

    /// Drops givens from the last to the first.
    fn thin(&self, room: usize, draft: &mut Draft, inquiry: &mut Inquiry) -> Result<(), Stopped> {
        for at in (0..draft.given.len()).rev() {
            if draft.given_count() <= room {
                break;
            }
            let cells = draft.given.remove(at);
            if !inquiry.is_unique(&self.givens(draft), PATIENCE, self.stop)? {
                draft.given.insert(at, cells);
            }
        }
        Ok(())
    }

    pub fn drop_clues(&self, draft: &mut Draft, layout: &Layout) -> Result<(), Stopped> {
        // Those that are needed go to the end.
        let mut untried = draft.clues.len();
        while untried > 0 {
            let taken = draft.take_clue(0, layout);
            untried = untried.saturating_sub(taken.len());
            let conditions = taken.iter().filter_map(|clue| clue.condition);
            let cells: Vec<CellId> =
                conditions.flat_map(|condition| self.maker.cells_of(condition)).collect();
            if !self.finds_again(&self.ladder(draft), draft, &cells) {
                draft.clues.extend(taken);
            }
            heed(self.stop)?;
        }
        Ok(())
    }
}
