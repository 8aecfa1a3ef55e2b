//! Setting one puzzle: a random solution, with numbers rubbed out while a person could find them again.
//!
//! The ladder makes every choice. The engine only saves it time and checks it, and finds the solution
//! where guessing fails.

use crate::inquiry::{ENDLESS, Inquiry, Patience, Stop, Stopped, Uniqueness, heed, repeatable, without};
use fastrand::Rng;
use loshu_engine::sample::RandomRestarts;
use loshu_engine::{Control, Next, Settings};
use loshu_lang::Puzzle;
use loshu_model::{CellId, Given, Int};
use loshu_teach::{Ladder, Level, Rating, Review, shuffle};
use std::sync::OnceLock;

/// For showing that there is a second solution, which is quicker than trying cases in vain.
const PATIENCE: Patience = 100;
/// Where guessing fails and there are at most this many solutions, one is drawn from their list.
const FEW_SOLUTIONS: usize = 200;
const PATIENCE_FOR_FEW: Patience = 2000;

/// A puzzle with exactly one solution.
pub struct Made {
    /// The whole puzzle with all its givens, if clues were invented for it.
    pub rewritten: Option<Puzzle>,
    /// Those that the generator chose.
    pub new_givens: Vec<Given>,
    pub solution: Vec<Int>,
    pub rating: Rating,
}

/// How many givens an attempt leaves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plenty {
    Few,
    /// Some more than are needed.
    ToSpare,
}

pub struct Setter {
    pub puzzle: Puzzle,
    /// The givens that it came with, besides those in its text.
    pub added: Vec<Given>,
    /// The cells that can be given, and are not yet.
    pub open: Vec<CellId>,
    /// How many of the cells that can be given are so already.
    pub own_givens: usize,
    /// Whether something is left to find when every open cell is given.
    may_give_all: bool,
    pub level: Option<Level>,
    pub ladder: Ladder,
    pub settings: Settings,
    /// Ascending; empty if there are many.
    few_solutions: OnceLock<Vec<Vec<Int>>>,
}

/// The level whose tactics must find each number again as it is rubbed out.
pub fn gentle(wanted: Option<Level>) -> Level {
    if wanted == Some(Level::Easy) { Level::Easy } else { Level::Medium }
}

/// The solution's numbers in these cells.
pub fn givens_at(cells: &[CellId], solution: &[Int]) -> Vec<Given> {
    cells.iter().map(|&cell| Given { cell, value: solution[cell.index()].clone() }).collect()
}

impl Setter {
    pub fn new(puzzle: Puzzle, added: Vec<Given>, level: Option<Level>, settings: &Settings) -> Self {
        let model = &puzzle.model;
        let mut is_given = vec![false; model.cells.len()];
        for given in model.givens.iter().chain(&added) {
            is_given[given.cell.index()] = true;
        }
        // Givens go in the figure, if there is one. A bracketing is never given: where the signs need no brackets,
        // nothing would show that no others may be added.
        let (bracketings, drawn): (Vec<CellId>, Vec<CellId>) =
            (0..model.shown() as u32).map(CellId).partition(|&cell| puzzle.is_bracketing(cell));
        let (givable, outsiders): (Vec<CellId>, Vec<CellId>) =
            drawn.into_iter().partition(|cell| cell.index() < puzzle.cells_that_take_givens());
        let open: Vec<CellId> = givable.iter().copied().filter(|cell| !is_given[cell.index()]).collect();
        let has_only_brackets = open.is_empty() && !bracketings.is_empty();
        Self {
            own_givens: givable.len() - open.len(),
            may_give_all: has_only_brackets || outsiders.iter().any(|cell| !is_given[cell.index()]),
            ladder: Ladder::of(&puzzle),
            settings: repeatable(settings),
            few_solutions: OnceLock::new(),
            puzzle,
            added,
            open,
            level,
        }
    }

    /// A setter with the same demands for another form of the puzzle.
    pub fn of(&self, puzzle: Puzzle) -> Self {
        let ladder = self.ladder.draft(puzzle.model.clone(), &puzzle.clues);
        Self { ladder, ..Self::new(puzzle, self.added.clone(), self.level, &self.settings) }
    }

    /// Whether a puzzle with so many more givens has something to find.
    pub fn leaves_a_blank(&self, new_givens: usize) -> bool {
        self.may_give_all || new_givens < self.open.len()
    }

    /// A puzzle of the level, if this attempt makes one.
    pub fn attempt(
        &self,
        rng: &mut Rng,
        plenty: Plenty,
        inquiry: &mut Inquiry,
        stop: Stop,
    ) -> Result<Option<Made>, Stopped> {
        let solution = self.solution(rng, inquiry, stop)?;
        let Some(mut cells) = self.needed_cells(&solution, rng, inquiry, stop)? else { return Ok(None) };
        if plenty == Plenty::ToSpare {
            let share = rng.u8(..);
            let blanks: Vec<CellId> =
                self.open.iter().copied().filter(|cell| !cells.contains(cell)).collect();
            for blank in blanks {
                let chance = rng.u8(..);
                if chance < share {
                    cells.push(blank);
                }
            }
        }
        self.graded(&cells, &solution, Some(inquiry), stop)
    }

    /// The puzzle in which `cells` are given, if it has a blank and a [`rating`](Self::rating).
    pub fn graded(
        &self,
        cells: &[CellId],
        solution: &[Int],
        inquiry: Option<&mut Inquiry>,
        stop: Stop,
    ) -> Result<Option<Made>, Stopped> {
        if !self.leaves_a_blank(cells.len()) {
            return Ok(None);
        }
        let rating = self.rating(&self.ladder, &self.givens(cells, solution), solution, inquiry, stop)?;
        let new_givens = givens_at(cells, solution);
        Ok(rating.map(|rating| Made { rewritten: None, new_givens, solution: solution.to_vec(), rating }))
    }

    /// The rating of a puzzle, if it is of the level and unique. With no `inquiry` it is known to be unique.
    pub fn rating(
        &self,
        ladder: &Ladder,
        givens: &[Given],
        solution: &[Int],
        inquiry: Option<&mut Inquiry>,
        stop: Stop,
    ) -> Result<Option<Rating>, Stopped> {
        let without_cases = ladder.rating(givens, None, stop);
        heed(stop)?;
        if self.level.is_some_and(|wanted| wanted != without_cases.map_or(Level::Hard, Rating::level)) {
            return Ok(None);
        }
        if let Some(inquiry) = inquiry
            && !inquiry.is_unique(givens, ENDLESS, stop)?
        {
            return Ok(None);
        }
        let rating = without_cases.or_else(|| ladder.rating(givens, Some(solution), stop));
        heed(stop)?;
        Ok(rating)
    }

    /// The solution's numbers in `cells`, and then the givens that were added to the puzzle before.
    pub fn givens(&self, cells: &[CellId], solution: &[Int]) -> Vec<Given> {
        let mut givens = givens_at(cells, solution);
        givens.extend_from_slice(&self.added);
        givens
    }

    /// A random solution: by guessing, else from the list if there are few, else from the engine.
    pub fn solution(&self, rng: &mut Rng, inquiry: &mut Inquiry, stop: Stop) -> Result<Vec<Int>, Stopped> {
        if let Some(solution) = self.ladder.random_solution(&self.added, rng, stop) {
            return Ok(solution);
        }
        let few = match self.few_solutions.get() {
            Some(few) => few,
            None => {
                let found = inquiry.all_if_few(&self.added, FEW_SOLUTIONS, PATIENCE_FOR_FEW, stop)?;
                self.few_solutions.get_or_init(|| found.unwrap_or_default())
            }
        };
        if !few.is_empty() {
            return Ok(few[rng.u64(..few.len() as u64) as usize].clone());
        }

        let mut model = self.puzzle.model.clone();
        model.givens.extend_from_slice(&self.added);
        let settings = Settings { seed: rng.u64(..), ..self.settings.clone() };
        let control = Control { stop, ..Control::NONE };
        let mut restarts = RandomRestarts::new(&model, &settings, control).map_err(|_| Stopped)?;
        match restarts.next(control) {
            Next::Solution(solution) => Ok(solution),
            _ => Err(Stopped),
        }
    }

    /// The cells to give; `None` if this solution and this order of rubbing out do not reach the level.
    fn needed_cells(
        &self,
        solution: &[Int],
        rng: &mut Rng,
        inquiry: &mut Inquiry,
        stop: Stop,
    ) -> Result<Option<Vec<CellId>>, Stopped> {
        let mut cells = self.open.clone();
        shuffle(&mut cells, rng);
        let gentle = gentle(self.level);
        // A cell that can be found again leads back to a puzzle that is known to be solvable.
        if self.ladder.finds(&self.givens(&cells, solution), None, gentle, stop) {
            let can_go = |givens: &[Given], cell| Ok(self.ladder.finds(givens, Some(cell), gentle, stop));
            self.thin(&mut cells, solution, stop, can_go)?;
        }
        if cells.len() == self.open.len() && self.level.is_none_or(|level| level == Level::Hard) {
            // These rules are beyond the ladder, so whatever is unique will have to do.
            self.thin(&mut cells, solution, stop, |givens, _| inquiry.is_unique(givens, ENDLESS, stop))?;
            return Ok(Some(cells));
        }
        if self.level != Some(Level::Hard) {
            let eased = self.eased(&cells, solution, None, stop);
            return Ok(Some(eased.map_or(cells, |(cells, _)| cells)));
        }

        // Without any one of these givens the puzzle needs cases, if it is still unique.
        for at in 0..cells.len() {
            let fewer = without(&cells, at);
            if inquiry.uniqueness(&self.givens(&fewer, solution), PATIENCE, stop)? == Uniqueness::NotUnique {
                continue;
            }
            // Where the engine has not shown that the puzzle is unique, a fair review does.
            if let Some((eased, Level::Hard)) = self.eased(&fewer, solution, Some(solution), stop) {
                return Ok(Some(eased));
            }
        }
        Ok(None)
    }

    /// The cells with each other one that takes too many steps to find, and the level then. `None` if that does not
    /// make the puzzle fair. The steps may try cases only if they have the solution `for_cases`.
    fn eased(
        &self,
        cells: &[CellId],
        solution: &[Int],
        for_cases: Option<&[Int]>,
        stop: Stop,
    ) -> Option<(Vec<CellId>, Level)> {
        let mut eased = cells.to_vec();
        loop {
            match self.ladder.review(&self.givens(&eased, solution), for_cases, stop) {
                Review::Laborious(cell) if self.open.contains(&cell) => eased.push(cell),
                Review::Fair(level) => return Some((eased, level)),
                Review::Laborious(_) | Review::Stuck => return None,
            }
        }
    }

    /// Takes out each cell in turn that `can_go`, when the givens are those of the others.
    fn thin(
        &self,
        cells: &mut Vec<CellId>,
        solution: &[Int],
        stop: Stop,
        mut can_go: impl FnMut(&[Given], CellId) -> Result<bool, Stopped>,
    ) -> Result<(), Stopped> {
        for at in (0..cells.len()).rev() {
            let cell = cells.remove(at);
            if !can_go(&self.givens(cells, solution), cell)? {
                cells.insert(at, cell);
            }
            heed(stop)?;
        }
        Ok(())
    }
}
