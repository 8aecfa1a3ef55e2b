//! Setting one puzzle to a brief: a random solution, all the clues that it offers, a search for a draft of the
//! level, and then only the givens and clues that are needed.

use crate::brief::Brief;
use crate::compulsory::Compulsory;
use crate::draft::{Draft, Tester};
use crate::inquiry::{Inquiry, Stop, Stopped};
use crate::invention::{Inventor, Layout};
use crate::search::Search;
use crate::setter::{Made, Setter, givens_at};
use fastrand::Rng;
use loshu_draw::clues::{is_visible, look_alike};
use loshu_lang::{ClueKind, ClueMaker, ClueShape, Error, Puzzle};
use loshu_messages::say;
use loshu_model::{CellId, Int};
use loshu_teach::{Level, shuffle};
use std::sync::Arc;

/// How often the first clues are laid out, until they suit the layout.
const LAYOUTS_TRIED: usize = 30;

pub struct Designer {
    brief: Brief,
    /// With the caller's rules. The setter's may differ, to allow for the compulsory clues.
    puzzle: Puzzle,
    layout: Layout,
    /// The kinds of the regions that are laid out before there is a solution.
    region_kinds: Vec<Arc<ClueKind>>,
    compulsory: Compulsory,
    /// The other kinds to invent.
    optional: Vec<Arc<ClueKind>>,
}

impl Designer {
    /// The error is for a brief that does not suit the puzzle.
    pub fn new(puzzle: &Puzzle, brief: &Brief) -> Result<Self, Error> {
        let mut kinds = brief.kinds_in(puzzle)?;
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
        let layout = puzzle.figure.as_ref().map_or_else(Layout::default, |figure| {
            Layout::new(figure, brief.image, brief.keeps_clues, brief.sizes.is_none())
        });
        let compulsory = Compulsory::among(&kinds, &puzzle);
        kinds.retain(|kind| !compulsory.has(kind));
        let divides_grid = brief.keeps_clues || brief.sizes.is_some();
        let (region_kinds, optional) = kinds
            .into_iter()
            .partition(|kind| divides_grid && kind.shape == ClueShape::Region && kind.required() == 0);
        Ok(Self { brief: brief.clone(), puzzle, layout, region_kinds, compulsory, optional })
    }

    pub fn invents(&self) -> bool {
        !self.brief.kinds.is_empty()
    }

    /// The puzzle whose solutions attempts start from.
    pub fn source(&self) -> Puzzle {
        self.source_of(&self.puzzle)
    }

    fn source_of(&self, puzzle: &Puzzle) -> Puzzle {
        let mut source = puzzle.clone();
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
        if self.region_kinds.is_empty() {
            let solution = setter.solution(rng, inquiry, stop)?;
            return self.set(&self.puzzle, setter, solution, rng, inquiry, stop);
        }
        let Some(divided) = self.divided(setter, rng, stop)? else { return Ok(None) };
        let setter = setter.of(self.source_of(&divided));
        let solution =
            setter.solution(rng, &mut Inquiry::new(&setter.puzzle.model, &setter.settings), stop)?;
        self.set(&divided, &setter, solution, rng, inquiry, stop)
    }

    /// The puzzle with regions that cover its grid.
    fn divided(&self, setter: &Setter, rng: &mut Rng, stop: Stop) -> Result<Option<Puzzle>, Stopped> {
        let Some(figure) = &self.puzzle.figure else { return Ok(None) };
        let regions = setter.puzzle.with_clue_maker(&[], |maker| {
            let kinds = &self.region_kinds;
            Inventor { maker, figure, kinds, layout: &self.layout, level: setter.level, rng }
                .regions(setter, stop)
        });
        Ok(regions.unwrap_or(Ok(None))?.and_then(|regions| self.puzzle.with_clues(&regions).ok()))
    }

    /// Sets a puzzle from a solution of the source of `puzzle`, whose `setter` this is.
    fn set(
        &self,
        puzzle: &Puzzle,
        setter: &Setter,
        solution: Vec<Int>,
        rng: &mut Rng,
        inquiry: &mut Inquiry,
        stop: Stop,
    ) -> Result<Option<Made>, Stopped> {
        let own_setter;
        let mut setter = setter;
        if !self.compulsory.is_empty() {
            let Some(marked) = self.marked(puzzle, &solution, rng) else { return Ok(None) };
            own_setter = setter.of(marked);
            setter = &own_setter;
        }
        let designed = setter
            .puzzle
            .with_clue_maker(&solution, |maker| self.design(Tester { setter, maker, stop }, &solution, rng));
        match designed.unwrap_or(Ok(None))? {
            Some(draft) => self.checked(setter, draft, inquiry, stop),
            None => Ok(None),
        }
    }

    /// The puzzle with its compulsory marks, which change its rules over `unmarked` pairs, if it keeps this solution.
    fn marked(&self, puzzle: &Puzzle, solution: &[Int], rng: &mut Rng) -> Option<Puzzle> {
        if !self.compulsory.has_marks() {
            return Some(puzzle.clone());
        }
        let marks =
            puzzle.with_clue_maker(solution, |maker| self.compulsory.marks(maker, puzzle, rng)).ok()?;
        puzzle.with_clues(&marks).ok().filter(|marked| marked.model.is_solution(solution))
    }

    /// The draft as a puzzle, if it is unique and of the level just as it will be printed.
    fn checked(
        &self,
        setter: &Setter,
        draft: Draft,
        inquiry: &mut Inquiry,
        stop: Stop,
    ) -> Result<Option<Made>, Stopped> {
        let given = draft.given.concat();
        if !setter.leaves_a_blank(given.len()) {
            return Ok(None);
        }
        let mut givens = setter.givens(&given, &draft.solution);
        let mut whole = None;
        if self.invents() {
            let mut clues = [draft.runs, draft.clues].concat();
            clues.sort_by(|a, b| (&a.kind.name, &a.cells).cmp(&(&b.kind.name, &b.cells)));
            let Ok(clued) = setter.puzzle.with_clues(&clues) else { return Ok(None) };
            givens.extend_from_slice(&clued.model.givens);
            let Ok(written) = clued.with_written_givens(&givens) else { return Ok(None) };
            if self.clues_of_brief(&written) == self.clues_of_brief(&self.puzzle)
                || !written.model.is_solution(&draft.solution)
            {
                return Ok(None);
            }
            whole = Some(written);
            givens.clear();
        }

        let puzzle = whole.as_ref().unwrap_or(&self.puzzle);
        let ladder = setter.ladder.draft(puzzle.model.clone(), &puzzle.clues);
        let mut check = Inquiry::new(&puzzle.model, &setter.settings);
        let rating = setter.rating(&ladder, &givens, &draft.solution, Some(&mut check), stop)?;
        inquiry.stats.absorb(&check.stats);
        let new_givens = givens_at(&given, &draft.solution);
        Ok(rating.map(|rating| Made { rewritten: whole, new_givens, solution: draft.solution, rating }))
    }

    /// How many of a puzzle's clues are of the kinds to invent.
    fn clues_of_brief(&self, puzzle: &Puzzle) -> usize {
        let is_named = |kind: &ClueKind| self.brief.kinds.iter().any(|name| name.trim() == kind.name);
        puzzle.clues.iter().filter(|clue| is_named(&clue.kind)).count()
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

    /// A draft that meets the brief, if one is found from this solution.
    fn design(&self, tester: Tester, solution: &[Int], rng: &mut Rng) -> Result<Option<Draft>, Stopped> {
        let setter = tester.setter;
        let Some(runs) = self.compulsory.labels(tester.maker, rng) else { return Ok(None) };
        let mut orbits = self.orbits(setter);
        shuffle(&mut orbits, rng);
        let room = self.room(setter).unwrap_or(0);
        let given = if room == 0 { Vec::new() } else { orbits.clone() };
        let mut draft = Draft { solution: solution.to_vec(), runs, clues: Vec::new(), given };

        let Tester { maker, stop, .. } = tester;
        let mut search = Search {
            tester: Tester { setter, maker, stop },
            rng,
            layout: &self.layout,
            kinds: &self.optional,
            orbits: &orbits,
            room,
            is_thinned: false,
        };
        if let Some(mut inventor) = search.inventor()
            && !(0..LAYOUTS_TRIED).any(|_| inventor.complete(&mut draft.clues, &setter.puzzle.clues))
        {
            return Ok(None);
        }
        search.tester.drop_givens(&mut draft)?;
        if draft.given_count() > room && setter.level.is_none_or(|level| level == Level::Hard) {
            search.tester.drop_givens_to(room, &mut draft)?;
        }
        // The search below heads for drafts that need no cases, so it is a slow way to a hard one.
        if setter.level == Some(Level::Hard) && !self.invents() {
            search.tester.trade_givens_to(room, &mut draft, &orbits, search.rng)?;
            if draft.given_count() > room {
                return Ok(None);
            }
        }
        while draft.given_count() > room {
            draft.given.pop();
        }
        Ok(if self.work_on(&mut search, &mut draft)? { Some(draft) } else { None })
    }

    /// Brings a draft to the level, and leaves it only the clues that it must keep. Says whether it could.
    fn work_on(&self, search: &mut Search, draft: &mut Draft) -> Result<bool, Stopped> {
        let level = search.tester.setter.level;
        let drops_clues = !self.brief.keeps_clues && !self.optional.is_empty();
        let is_met = search.improve(draft, if drops_clues { None } else { level })?;
        // Where the clues are beyond the ladder, whatever is unique will have to do.
        if !is_met && (level.is_some_and(|level| level < Level::Hard) || !search.tester.is_unique(draft)?) {
            return Ok(false);
        }
        if !drops_clues {
            return Ok(true);
        }
        shuffle(&mut draft.clues, search.rng);
        search.tester.drop_clues(draft, &self.layout)?;
        search.is_thinned = true;
        Ok(!is_met || search.improve(draft, level)?)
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
