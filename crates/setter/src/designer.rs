//! Setting one puzzle to a brief: a random solution, all the clues that it offers, and then only the givens and
//! clues that are needed.

use crate::compulsory::Compulsory;
use crate::draft::{Draft, Standard};
use crate::inquiry::{ENDLESS, Inquiry, Stop, Stopped, heed};
use crate::invention::{Inventor, Spot};
use crate::setter::{Made, Setter, gentle, givens_at};
use fastrand::Rng;
use loshu_draw::clues::{is_visible, look_alike};
use loshu_lang::{Clue, ClueKind, ClueMaker, ClueShape, Error, Figure, Puzzle};
use loshu_messages::say;
use loshu_model::{CellId, Int};
use loshu_teach::{Level, shuffle};
use std::sync::Arc;

const MOST_RETILINGS: usize = 40;

/// What is asked of new puzzles.
#[derive(Clone, Debug, Default)]
pub struct Brief {
    pub level: Option<Level>,
    /// The kinds of clue to invent.
    pub kinds: Vec<String>,
    pub keeps_clues: bool,
    /// The puzzle's own count too.
    pub max_givens: Option<usize>,
    /// The spot that is given together with each one, in a grid of this size.
    pub image: Option<fn(Spot, Spot) -> Spot>,
}

impl Brief {
    pub(crate) fn asks_only_a_level(&self) -> bool {
        self.kinds.is_empty() && self.max_givens.is_none() && self.image.is_none()
    }
}

pub struct Designer {
    brief: Brief,
    /// With the caller's rules. The setter's may differ, to allow for the compulsory clues.
    puzzle: Puzzle,
    compulsory: Compulsory,
    /// The other kinds to invent.
    optional: Vec<Arc<ClueKind>>,
}

/// What a draft comes to.
struct Design {
    given: Vec<CellId>,
    clues: Vec<Clue>,
}

impl Designer {
    /// The error is for a brief that does not suit the puzzle.
    pub fn new(puzzle: &Puzzle, brief: &Brief) -> Result<Self, Error> {
        let mut kinds = Vec::new();
        for name in &brief.kinds {
            kinds.push(puzzle.clue_kind(name.trim())?);
        }
        let has_grid = puzzle.figure.as_ref().is_some_and(|figure| figure.grid_size().is_some());
        if !has_grid && !kinds.is_empty() {
            return Err(Error::new(say::inventing_needs_grid()).with_hint(say::add_grid()));
        }
        if !has_grid && brief.image.is_some() {
            return Err(Error::new(say::symmetry_needs_grid()).with_hint(say::add_grid()));
        }
        check_kinds(&kinds, puzzle)?;

        // A comment such as "8 solutions" would be false of the new puzzles, which must not need settings either.
        let puzzle = if kinds.is_empty() { puzzle.clone() } else { puzzle.restated()? };
        let compulsory = Compulsory::among(&kinds, &puzzle);
        kinds.retain(|kind| !compulsory.has(kind));
        Ok(Self { brief: brief.clone(), puzzle, compulsory, optional: kinds })
    }

    pub fn invents(&self) -> bool {
        !self.brief.kinds.is_empty()
    }

    /// The puzzle whose solutions attempts start from.
    pub fn source(&self) -> Puzzle {
        let mut source = self.puzzle.clone();
        source.model = self.compulsory.rules_for_solution(&source.model);
        source
    }

    /// How many givens may be added; `None` if the puzzle has too many already.
    pub fn room(&self, setter: &Setter) -> Option<usize> {
        self.brief.max_givens.unwrap_or(usize::MAX).checked_sub(setter.own_givens)
    }

    /// A puzzle that meets the brief, if this attempt makes one. `setter` and `inquiry` are those of the source.
    pub fn attempt(
        &self,
        setter: &Setter,
        rng: &mut Rng,
        inquiry: &mut Inquiry,
        stop: Stop,
    ) -> Result<Option<Made>, Stopped> {
        let solution = setter.solution(rng, inquiry, stop)?;
        let design = if self.compulsory.is_empty() {
            self.design(setter, &solution, rng, stop)?
        } else {
            self.design_round_compulsory_clues(setter, &solution, rng, stop)?
        };
        match design {
            Some(design) => self.checked(setter, design, solution, inquiry, stop),
            None => Ok(None),
        }
    }

    fn design_round_compulsory_clues(
        &self,
        setter: &Setter,
        solution: &[Int],
        rng: &mut Rng,
        stop: Stop,
    ) -> Result<Option<Design>, Stopped> {
        let clues =
            self.puzzle.with_clue_maker(solution, |maker| self.compulsory.clues(maker, &self.puzzle, rng));
        let Ok(Some(clues)) = clues else { return Ok(None) };
        let Some(marked) = self.with_clues(&clues, solution) else { return Ok(None) };
        let setter = Setter::new(marked, setter.added.clone(), setter.level, &setter.settings);
        let Some(mut design) = self.design(&setter, solution, rng, stop)? else { return Ok(None) };
        design.clues.extend(clues);
        Ok(Some(design))
    }

    /// The puzzle with more clues, if it still has this solution. They may change its rules over `unmarked` pairs.
    fn with_clues(&self, clues: &[Clue], solution: &[Int]) -> Option<Puzzle> {
        self.puzzle.with_clues(clues).ok().filter(|clued| clued.model.is_solution(solution))
    }

    /// The design as a puzzle, if it is unique and of the level just as it will be printed.
    fn checked(
        &self,
        setter: &Setter,
        Design { given, mut clues }: Design,
        solution: Vec<Int>,
        inquiry: &mut Inquiry,
        stop: Stop,
    ) -> Result<Option<Made>, Stopped> {
        if !setter.leaves_a_blank(given.len()) || (self.invents() && clues.is_empty()) {
            return Ok(None);
        }
        let mut givens = setter.givens(&given, &solution);
        let mut whole = None;
        if self.invents() {
            clues.sort_by(|a, b| (&a.kind.name, &a.cells).cmp(&(&b.kind.name, &b.cells)));
            let Some(clued) = self.with_clues(&clues, &solution) else { return Ok(None) };
            givens.extend_from_slice(&clued.model.givens);
            let Ok(written) = clued.with_written_givens(&givens) else { return Ok(None) };
            whole = Some(written);
            givens.clear();
        }

        let puzzle = whole.as_ref().unwrap_or(&self.puzzle);
        let level = setter.ladder.draft(puzzle.model.clone(), &puzzle.clues).grade(&givens, stop);
        heed(stop)?;
        if self.brief.level.is_some_and(|wanted| wanted != level) {
            return Ok(None);
        }
        let mut check = Inquiry::new(&puzzle.model, &setter.settings);
        let is_unique = check.is_unique(&givens, ENDLESS, stop)?;
        inquiry.stats.absorb(&check.stats);
        if !is_unique {
            return Ok(None);
        }
        Ok(Some(Made { rewritten: whole, new_givens: givens_at(&given, &solution), solution, level }))
    }

    fn design(
        &self,
        setter: &Setter,
        solution: &[Int],
        rng: &mut Rng,
        stop: Stop,
    ) -> Result<Option<Design>, Stopped> {
        let designed = setter.puzzle.with_clue_maker(solution, |maker| {
            let standard = Standard::Solvable(gentle(self.brief.level));
            let given = self.orbits(setter);
            let mut draft = Draft { setter, maker, solution, stop, standard, clues: Vec::new(), given };
            if !self.work_on(&mut draft, rng)? {
                return Ok(None);
            }
            Ok(Some(Design { given: draft.given.concat(), clues: draft.clues }))
        });
        designed.unwrap_or(Ok(None))
    }

    /// The open cells, in the sets that are given together.
    fn orbits(&self, setter: &Setter) -> Vec<Vec<CellId>> {
        let partner = |cell: CellId| {
            let image = self.brief.image?;
            let figure = self.puzzle.figure.as_ref()?;
            let other = figure.cell_at(image(figure.spot_of(cell), figure.grid_size()?));
            other.filter(|other| *other != cell && setter.open.contains(other))
        };
        let mut orbits = Vec::new();
        for &cell in &setter.open {
            match partner(cell) {
                None => orbits.push(vec![cell]),
                Some(other) if cell < other => orbits.push(vec![cell, other]),
                Some(_) => {}
            }
        }
        orbits
    }

    /// Takes a draft with every cell given to one that meets the brief. Says whether it could.
    fn work_on(&self, draft: &mut Draft, rng: &mut Rng) -> Result<bool, Stopped> {
        let puzzle = &draft.setter.puzzle;
        if let Some(figure) = puzzle.figure.as_ref().filter(|_| !self.optional.is_empty()) {
            draft.clues =
                Inventor { maker: draft.maker, figure, kinds: &self.optional, rng }.invent(&puzzle.clues);
        }
        shuffle(&mut draft.given, rng);
        if !self.cut_givens(draft, rng)? {
            return Ok(false);
        }
        shuffle(&mut draft.clues, rng);
        if !self.brief.keeps_clues {
            draft.drop_clues()?;
        }
        if self.brief.level == Some(Level::Hard) && draft.standard != Standard::Unique {
            return draft.harden(!self.brief.keeps_clues);
        }
        Ok(true)
    }

    /// Drops the givens that are not needed, and more if there is no room for the rest. Says whether they then fit.
    fn cut_givens(&self, draft: &mut Draft, rng: &mut Rng) -> Result<bool, Stopped> {
        let room = self.room(draft.setter).unwrap_or(0);
        let has_cages = draft.clues.iter().any(|clue| clue.kind.shape == ClueShape::Cage);
        // With cages and no room, every given goes below anyway.
        if !has_cages || room > 0 {
            draft.drop_givens()?;
        }
        if draft.given_count() <= room {
            return Ok(true);
        }
        if let Some(figure) = self.puzzle.figure.as_ref().filter(|_| has_cages) {
            while draft.given_count() > room {
                draft.given.pop();
            }
            return self.recage(draft, figure, rng);
        }
        if self.brief.level.is_none_or(|level| level == Level::Hard) {
            draft.standard = Standard::Unique;
            draft.drop_givens()?;
        }
        Ok(draft.given_count() <= room)
    }

    /// Changes the cages where the draft gets stuck, until it does not: first for others, and then for smaller ones.
    fn recage(&self, draft: &mut Draft, figure: &Figure, rng: &mut Rng) -> Result<bool, Stopped> {
        let level = gentle(self.brief.level);
        let mut missed = draft.misses(level);
        for _ in 0..MOST_RETILINGS {
            if missed.is_empty() {
                return Ok(true);
            }
            heed(draft.stop)?;
            let mut inventor = Inventor { maker: draft.maker, figure, kinds: &self.optional, rng };
            let Some(retiled) = inventor.retiled(&draft.clues, &missed) else { continue };
            let before = std::mem::replace(&mut draft.clues, retiled);
            let missed_now = draft.misses(level);
            if missed_now.len() <= missed.len() {
                missed = missed_now;
            } else {
                draft.clues = before;
            }
        }
        while !missed.is_empty() {
            heed(draft.stop)?;
            let mut inventor = Inventor { maker: draft.maker, figure, kinds: &self.optional, rng };
            if !inventor.cut_a_cage(&mut draft.clues, &missed) {
                return Ok(false);
            }
            missed = draft.misses(level);
        }
        Ok(true)
    }
}

/// Refuses kinds that cannot be invented, and those that a picture would not show, or not tell from each other or
/// from those that the puzzle has.
fn check_kinds(kinds: &[Arc<ClueKind>], puzzle: &Puzzle) -> Result<(), Error> {
    for kind in kinds {
        if kind.shape == ClueShape::Twins {
            return Err(
                Error::new(say::twins_are_not_invented(&kind.name)).with_hint(say::state_clues_first())
            );
        }
        if kind.required() > ClueMaker::MOST_CONSTANTS {
            let cause = say::kind_has_too_many_constants(&kind.name, ClueMaker::MOST_CONSTANTS);
            return Err(Error::new(cause).with_hint(say::use_fewer_constants()));
        }
        puzzle.check_rooms_for(kind)?;
        if !is_visible(kind) {
            return Err(Error::new(say::kind_is_not_drawn(&kind.name)).with_hint(say::give_kind_a_mark()));
        }
        let mut others = kinds.iter().chain(puzzle.clues.iter().map(|clue| &clue.kind));
        if let Some(other) = others.find(|other| other.name != kind.name && look_alike(kind, other)) {
            return Err(
                Error::new(say::kinds_look_alike(&kind.name, &other.name)).with_hint(say::tell_kinds_apart())
            );
        }
    }
    Ok(())
}
