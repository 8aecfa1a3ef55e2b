//! Improving a draft by small changes to its clues, its solution and its givens, until it is of the level.
//!
//! A change is made where the level's tactics get stuck, and is kept if it leaves no more doubt than there was.

use crate::draft::{Doubt, Draft, Tester};
use crate::inquiry::{Stopped, heed};
use crate::invention::{Inventor, Layout, pick};
use crate::setter::{gentle, givens_at};
use fastrand::Rng;
use loshu_lang::{Clue, ClueKind, ClueShape};
use loshu_model::{CellId, Given, Int};
use loshu_teach::Level;
use std::sync::Arc;

/// How many changes in a row may bring no gain: for each cell, and in all. A draft that is too easy has a third.
const IDLE_A_CELL: usize = 3;
const MOST_IDLE: usize = 200;
/// A cell's new number is one of its lowest so many.
const MOST_NUMBERS: usize = 100;

#[derive(Clone, Copy)]
enum Change {
    /// Other clues round a cell.
    Clues,
    /// Another number in a cell, and labels to suit.
    Number,
    MoveGiven,
    DropGiven,
    DropClue,
}

pub struct Search<'a, 'b> {
    pub tester: Tester<'a, 'b>,
    pub rng: &'a mut Rng,
    pub layout: &'a Layout,
    /// The kinds of the clues that may be laid afresh.
    pub kinds: &'a [Arc<ClueKind>],
    /// The open cells, in the sets that are given together.
    pub orbits: &'a [Vec<CellId>],
    /// How many givens a draft may have.
    pub room: usize,
    /// Once the clues that are not needed have gone, none is laid afresh, and more may go.
    pub is_thinned: bool,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn inventor(&mut self) -> Option<Inventor<'_, 'b>> {
        let setter = self.tester.setter;
        Some(Inventor {
            maker: self.tester.maker,
            figure: setter.puzzle.figure.as_ref()?,
            kinds: self.kinds,
            layout: self.layout,
            level: setter.level,
            rng: self.rng,
        })
    }

    /// Says whether the draft is now of the `wanted` level; with none, whether it is solved without cases.
    pub fn improve(&mut self, draft: &mut Draft, wanted: Option<Level>) -> Result<bool, Stopped> {
        let level = gentle(self.tester.setter.level);
        let mut doubt = self.tester.doubt(draft, level);
        if self.fits(draft, &doubt, wanted)? {
            return Ok(true);
        }
        let most_idle = MOST_IDLE.min(IDLE_A_CELL * self.tester.setter.open.len());
        let mut idle = 0;
        while idle < if doubt.numbers > 0 { most_idle } else { most_idle / 3 } {
            heed(self.tester.stop)?;
            idle += 1;
            let Some(changed) = self.changed(draft, &doubt) else { continue };
            let new_doubt = self.tester.doubt(&changed, level);
            let is_no_worse = new_doubt.numbers <= doubt.numbers;
            // Trying cases is dear, so a hard draft is tried again only after a gain.
            let is_worth_trying = new_doubt.numbers < doubt.numbers || doubt.numbers == 0;
            if is_worth_trying && self.fits(&changed, &new_doubt, wanted)? {
                *draft = changed;
                return Ok(true);
            }
            if new_doubt.numbers < doubt.numbers {
                idle = 0;
            }
            if is_no_worse {
                *draft = changed;
                doubt = new_doubt;
            }
        }
        Ok(false)
    }

    fn fits(&self, draft: &Draft, doubt: &Doubt, wanted: Option<Level>) -> Result<bool, Stopped> {
        let is_solved = doubt.numbers == 0;
        Ok(match wanted {
            Some(Level::Hard) => !is_solved && self.tester.is_solvable_by_cases(draft)?,
            Some(Level::Medium) => is_solved && self.tester.doubt(draft, Level::Easy).numbers > 0,
            _ => is_solved,
        })
    }

    /// The draft after a random change, if that could be made.
    fn changed(&mut self, draft: &Draft, doubt: &Doubt) -> Option<Draft> {
        let is_too_easy = doubt.cells.is_empty();
        let cell = pick(if is_too_easy { &self.tester.setter.open } else { &doubt.cells }, self.rng)?;
        let change = pick(&self.changes(draft, is_too_easy), self.rng)?;
        let mut draft = draft.clone();
        self.tester.maker.set_solution(&draft.solution);
        match change {
            Change::Clues => self.change_clues(&mut draft, cell)?,
            Change::Number => self.change_number(&mut draft, cell)?,
            Change::MoveGiven => self.move_given(&mut draft, cell)?,
            Change::DropGiven => {
                draft.given.remove(self.place_among(draft.given.len()));
            }
            Change::DropClue => {
                draft.take_clue(self.place_among(draft.clues.len()), self.layout);
            }
        }
        Some(draft)
    }

    /// Those that could help. One that stands twice is made twice as often.
    fn changes(&self, draft: &Draft, is_too_easy: bool) -> Vec<Change> {
        let mut changes = Vec::new();
        let has_free_places = |kind: &Arc<ClueKind>| {
            matches!(kind.shape, ClueShape::Cage | ClueShape::Region | ClueShape::Line)
        };
        if !self.is_thinned && self.kinds.iter().any(has_free_places) {
            changes.extend([Change::Clues; 4]);
        }
        if !self.is_thinned && (!self.kinds.is_empty() || !draft.runs.is_empty()) {
            changes.push(Change::Number);
        }
        if !draft.given.is_empty() || self.room > 0 && !is_too_easy {
            changes.push(Change::MoveGiven);
        }
        if is_too_easy && !draft.given.is_empty() {
            changes.push(Change::DropGiven);
        }
        if is_too_easy && self.is_thinned && !draft.clues.is_empty() {
            changes.extend([Change::DropClue; 2]);
        }
        changes
    }

    fn place_among(&mut self, count: usize) -> usize {
        self.rng.u64(..count as u64) as usize
    }

    fn change_clues(&mut self, draft: &mut Draft, cell: CellId) -> Option<()> {
        let puzzle = &self.tester.setter.puzzle;
        let figure = puzzle.figure.as_ref()?;
        let mut near: Vec<CellId> = figure.around(cell, false).filter(|_| self.rng.u8(..4) > 0).collect();
        near.push(cell);
        draft.clues.retain(|clue| !clue.cells.iter().any(|cell| near.contains(cell)));
        self.inventor()?.complete(&mut draft.clues, &puzzle.clues).then_some(())
    }

    fn change_number(&mut self, draft: &mut Draft, cell: CellId) -> Option<()> {
        let solution = self.solution_near(&draft.solution, cell)?;
        self.tester.maker.set_solution(&solution);
        let runs: Option<_> = draft.runs.iter().map(|run| self.relabelled(run, &solution, draft)).collect();
        draft.clues = draft.clues.iter().filter_map(|clue| self.relabelled(clue, &solution, draft)).collect();
        draft.runs = runs?;
        draft.solution = solution;
        let own = &self.tester.setter.puzzle.clues;
        self.inventor()?.complete(&mut draft.clues, own).then_some(())
    }

    /// A solution with another number in `cell`. If more must change, it is cells that hold its old or new number.
    fn solution_near(&mut self, solution: &[Int], cell: CellId) -> Option<Vec<Int>> {
        let setter = self.tester.setter;
        let model = &setter.puzzle.model;
        let old = &solution[cell.index()];
        let others: Vec<Int> =
            model.cells[cell.index()].domain.values().take(MOST_NUMBERS).filter(|new| new != old).collect();
        let new = pick(&others, self.rng)?;
        let mut near = solution.to_vec();
        near[cell.index()] = new.clone();
        if model.is_solution(&near) {
            return Some(near);
        }
        let mut kept = setter.open.clone();
        kept.retain(|other| ![old, &new].contains(&&solution[other.index()]));
        let mut givens = givens_at(&kept, solution);
        givens.extend_from_slice(&setter.added);
        givens.push(Given { cell, value: new });
        setter.ladder.random_solution(&givens, self.rng, self.tester.stop)
    }

    /// The clue as it must be for the `solution` that takes the place of the draft's.
    fn relabelled(&mut self, clue: &Clue, solution: &[Int], draft: &Draft) -> Option<Clue> {
        let maker = &mut *self.tester.maker;
        let is_unchanged = |cell: &CellId| solution[cell.index()] == draft.solution[cell.index()];
        if maker.cells_of(clue.condition?).iter().all(is_unchanged) {
            return Some(clue.clone());
        }
        let fitted = maker.fit(&clue.kind, &clue.cells)?;
        maker.lowered(fitted)
    }

    /// Gives `cell` in place of others.
    fn move_given(&mut self, draft: &mut Draft, cell: CellId) -> Option<()> {
        let orbit = self.orbits.iter().find(|orbit| orbit.contains(&cell) && !draft.given.contains(orbit))?;
        let most = self.room.min(draft.given_count().max(orbit.len()));
        while !draft.given.is_empty() && draft.given_count() + orbit.len() > most {
            draft.given.remove(self.place_among(draft.given.len()));
        }
        draft.given.push(orbit.clone());
        (draft.given_count() <= self.room).then_some(())
    }
}
