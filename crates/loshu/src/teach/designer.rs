//! Setting one puzzle to a brief: a random solution, all the clues that it offers, and then only the givens and
//! clues that are needed.

use super::inquiry::{ENDLESS, Inquiry, Patience, Stop};
use super::invention::Inventor;
use super::setter::Setter;
use super::{Brief, Generated, Level, Symmetry};
use crate::{Error, ErrorKind, Puzzle, Solution, Stopped};
use fastrand::Rng;
use loshu_lang::{Clue, ClueKind, ClueMaker, Figure};
use loshu_messages::say;
use loshu_model::{CellId, Given, Int};
use loshu_teach::{Ladder, Review, shuffle};
use std::sync::Arc;

/// For showing that a draft is still unique. If that takes longer, it keeps what it would have lost.
const PATIENCE: Patience = 300;
/// How many givens and clues are tried, one of which a hard puzzle must lose.
const MOST_TRIED_FOR_HARD: usize = 12;
const MOST_RETILINGS: usize = 40;

pub struct Designer {
    brief: Brief,
    pub kinds: Vec<Arc<ClueKind>>,
    /// The open cells, in the sets that are given together.
    orbits: Vec<Vec<CellId>>,
    /// How many givens may be added; `None` if the puzzle has too many already.
    pub room: Option<usize>,
}

impl Designer {
    pub fn new(setter: &Setter, brief: &Brief) -> Result<Self, Error> {
        let puzzle = setter.puzzle.compiled();
        let kinds = brief.kinds.iter().map(|name| puzzle.clue_kind(name.trim()).map_err(Error::from_lang));
        let kinds = kinds.collect::<Result<Vec<_>, _>>()?;
        let grid = puzzle.figure.as_ref().and_then(|figure| Some((figure, figure.grid_size()?)));
        if grid.is_none() && (!kinds.is_empty() || brief.symmetry.is_some()) {
            let cause =
                if kinds.is_empty() { say::symmetry_needs_grid() } else { say::inventing_needs_grid() };
            return Err(Error::saying(ErrorKind::Input, cause).advising(say::add_grid()));
        }
        let image = |cell: CellId| {
            let (figure, (rows, columns)) = grid?;
            let (row, column) = figure.spot_of(cell);
            figure.cell_at((
                if brief.symmetry? == Symmetry::Rotation { rows + 1 - row } else { row },
                columns + 1 - column,
            ))
        };
        let orbit = |&cell: &CellId| match image(cell)
            .filter(|other| *other != cell && setter.open.contains(other))
        {
            Some(other) => (cell < other).then(|| vec![cell, other]),
            None => Some(vec![cell]),
        };
        let own = setter.puzzle.given_values().iter().flatten().count();
        let room = brief.max_givens.unwrap_or(usize::MAX).checked_sub(own);
        Ok(Self { brief: brief.clone(), kinds, orbits: setter.open.iter().filter_map(orbit).collect(), room })
    }

    /// A puzzle that meets the brief, if this attempt makes one.
    pub fn attempt(
        &self,
        setter: &Setter,
        rng: &mut Rng,
        inquiry: &mut Inquiry,
        stop: Stop,
    ) -> Result<Option<Generated>, Stopped> {
        let (puzzle, solution) = (setter.puzzle.compiled(), setter.solution(rng, inquiry, stop)?);
        let designed = puzzle.with_clue_maker(&solution, |maker| {
            let level = if self.brief.level == Some(Level::Easy) { Level::Easy } else { Level::Medium };
            let (clues, given) = (Vec::new(), self.orbits.clone());
            let mut draft =
                Draft { setter, maker, solution: &solution, stop, level: Some(level), clues, given };
            self.design(&mut draft, rng).map(|is_done| is_done.then(|| (draft.givens(), draft.clues)))
        });
        let Some((givens, clues)) = designed.unwrap_or(Ok(None))? else { return Ok(None) };
        let has_new_clues = !self.kinds.is_empty();
        let added = givens.len() - setter.puzzle.added_givens().len();
        let made = match has_new_clues {
            true => Puzzle::parse(&puzzle.plain_with(&givens, &clues)).ok().filter(|_| !clues.is_empty()),
            false => (setter.has_outsiders || added < setter.open.len())
                .then(|| setter.puzzle.add_givens(givens[..added].to_vec())),
        };
        let Some(made) = made.filter(|made| made.model().is_solution(&solution)) else { return Ok(None) };
        let ladder = setter.ladder.draft(made.compiled().model.clone(), &made.compiled().clues);
        let level = ladder.grade(made.added_givens(), stop);
        let mut check = Inquiry::new(&made.compiled().model, &setter.settings);
        let is_wanted = self.brief.level.is_none_or(|wanted| wanted == level)
            && check.is_unique(made.added_givens(), ENDLESS, stop)? == Some(true);
        inquiry.stats.absorb(&check.stats);
        Stopped::unless(!stop(), ())?;
        Ok(is_wanted.then(|| Generated { solution: Solution::new(&made, solution), level, has_new_clues }))
    }

    fn design(&self, draft: &mut Draft, rng: &mut Rng) -> Result<bool, Stopped> {
        let (puzzle, room) = (draft.setter.puzzle.compiled(), self.room.unwrap_or(0));
        let figure = puzzle.figure.as_ref().filter(|_| !self.kinds.is_empty());
        if let Some(figure) = figure {
            draft.clues =
                Inventor { maker: draft.maker, figure, kinds: &self.kinds, rng }.invent(&puzzle.clues);
        }
        shuffle(&mut draft.given, rng);
        let has_cages = draft.clues.iter().any(|clue| clue.kind.shape == loshu_lang::ClueShape::Cage);
        if !(has_cages && room == 0) {
            draft.drop_givens()?;
        }
        if let Some(figure) = figure.filter(|_| has_cages && draft.given_count() > room) {
            while draft.given_count() > room {
                draft.given.pop();
            }
            if !self.recage(draft, figure, rng)? {
                return Ok(false);
            }
        }
        if draft.given_count() > room && self.brief.level.is_none_or(|level| level == Level::Hard) {
            draft.level = None;
            draft.drop_givens()?;
        }
        if draft.given_count() > room {
            return Ok(false);
        }
        shuffle(&mut draft.clues, rng);
        if !self.brief.keeps_clues {
            draft.drop_clues()?;
        }
        if self.brief.level == Some(Level::Hard)
            && draft.level.is_some()
            && !draft.harden(!self.brief.keeps_clues)?
        {
            return Ok(false);
        }
        draft.clues.sort_by(|a, b| (&a.kind.name, &a.cells).cmp(&(&b.kind.name, &b.cells)));
        Ok(true)
    }

    /// Changes the cages where the draft gets stuck, until it does not: first for others, and then for smaller ones.
    fn recage(&self, draft: &mut Draft, figure: &Figure, rng: &mut Rng) -> Result<bool, Stopped> {
        let (mut missed, mut round) = (draft.misses(&draft.ladder(), &draft.setter.open), 0);
        while !missed.is_empty() {
            Stopped::unless(!(draft.stop)(), ())?;
            let (mut inventor, before) =
                (Inventor { maker: draft.maker, figure, kinds: &self.kinds, rng }, draft.clues.clone());
            round += 1;
            if round <= MOST_RETILINGS {
                let Some(clues) = inventor.retiled(&before, &missed) else { continue };
                draft.clues = clues;
            } else if !inventor.refine(&mut draft.clues, &missed) {
                return Ok(false);
            }
            match draft.misses(&draft.ladder(), &draft.setter.open) {
                more if more.len() > missed.len() && round <= MOST_RETILINGS => draft.clues = before,
                fewer => missed = fewer,
            }
        }
        Ok(true)
    }
}

/// A puzzle that has one solution, and loses what it does not need.
struct Draft<'a, 'b> {
    setter: &'a Setter,
    maker: &'a mut ClueMaker<'b>,
    solution: &'a [Int],
    stop: Stop<'a>,
    /// The tactics that must solve it; `None` if it need only be unique.
    level: Option<Level>,
    clues: Vec<Clue>,
    given: Vec<Vec<CellId>>,
}

impl Draft<'_, '_> {
    fn givens(&self) -> Vec<Given> {
        self.setter.givens(&self.given.concat(), self.solution)
    }

    fn given_count(&self) -> usize {
        self.given.iter().map(Vec::len).sum()
    }

    fn ladder(&self) -> Ladder {
        let clues = [&self.setter.puzzle.compiled().clues[..], &self.clues].concat();
        self.setter.ladder.draft(self.maker.model(&self.clues), &clues)
    }

    fn misses(&self, ladder: &Ladder, cells: &[CellId]) -> Vec<CellId> {
        ladder.misses(&self.givens(), cells, self.level.unwrap_or(Level::Medium), self.stop)
    }

    fn inquiry(&self) -> Inquiry {
        Inquiry::new(&self.maker.model(&self.clues), &self.setter.settings)
    }

    /// Cells that can be found again lead back to a draft that is known to be solvable.
    fn drop_givens(&mut self) -> Result<(), Stopped> {
        let (ladder, mut inquiry) = (self.ladder(), self.level.is_none().then(|| self.inquiry()));
        for at in (0..self.given.len()).rev() {
            let cells = self.given.remove(at);
            let can_go = match &mut inquiry {
                Some(inquiry) => inquiry.is_unique(&self.givens(), PATIENCE, self.stop)? == Some(true),
                None => self.misses(&ladder, &cells).is_empty(),
            };
            if !can_go {
                self.given.insert(at, cells);
            }
            Stopped::unless(!(self.stop)(), ())?;
        }
        Ok(())
    }

    fn drop_clues(&mut self) -> Result<(), Stopped> {
        for at in (0..self.clues.len()).rev() {
            let clue = self.clues.remove(at);
            let cells = clue.condition.map(|it| self.maker.cells_of(it)).unwrap_or_default();
            let can_go = match self.level {
                Some(_) => self.misses(&self.ladder(), &cells).is_empty(),
                None => self.inquiry().is_unique(&self.givens(), PATIENCE, self.stop)? == Some(true),
            };
            if !can_go {
                self.clues.insert(at, clue);
            }
            Stopped::unless(!(self.stop)(), ())?;
        }
        Ok(())
    }

    /// Without any one more of its parts it is hard, if it is still unique. Says whether one could go.
    fn harden(&mut self, may_drop_clue: bool) -> Result<bool, Stopped> {
        let (given, clues) = (self.given.clone(), self.clues.clone());
        for at in (0..given.len() + if may_drop_clue { clues.len() } else { 0 }).take(MOST_TRIED_FOR_HARD) {
            match at.checked_sub(given.len()) {
                None => drop(self.given.remove(at)),
                Some(at) => drop(self.clues.remove(at)),
            }
            if self.inquiry().is_unique(&self.givens(), PATIENCE, self.stop)? == Some(true)
                && self.ladder().review(&self.givens(), Some(self.solution), self.stop) != Review::Stuck
            {
                return Ok(true);
            }
            (self.given, self.clues) = (given.clone(), clues.clone());
        }
        Ok(false)
    }
}
