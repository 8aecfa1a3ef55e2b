//! Setting one puzzle: a random solution, with numbers rubbed out while a person could find them again.
//!
//! The ladder makes every choice. The engine only saves it time and checks it, and finds the solution
//! where guessing fails.

use super::inquiry::{ENDLESS, Inquiry, Patience, Stop};
use super::{Generated, Level};
use crate::{Puzzle, Solution, Stopped};
use fastrand::Rng;
use loshu_engine::sample::RandomRestarts;
use loshu_engine::{Control, Next, Settings};
use loshu_model::{CellId, Given, Int};
use loshu_teach::{Ladder, Review, shuffle};
use std::sync::OnceLock;

/// For showing that there is a second solution, which is quicker than trying cases in vain.
const PATIENCE: Patience = 100;
/// Where guessing fails and there are at most this many solutions, one is drawn from their list.
const FEW_SOLUTIONS: usize = 200;
const PATIENCE_FOR_FEW: Patience = 2000;

pub struct Setter {
    pub puzzle: Puzzle,
    /// The cells that can be given, and are not yet.
    pub open: Vec<CellId>,
    /// Whether some cells can never be given, since they lie outside the figure.
    pub has_outsiders: bool,
    level: Option<Level>,
    pub ladder: Ladder,
    pub settings: Settings,
    /// Ascending; empty if there are many.
    few_solutions: OnceLock<Vec<Vec<Int>>>,
}

impl Setter {
    pub fn new(puzzle: &Puzzle, level: Option<Level>, settings: Settings) -> Self {
        let givens = puzzle.given_values();
        Self {
            puzzle: puzzle.clone(),
            open: (0..)
                .zip(&givens)
                .filter(|(_, given)| given.is_none())
                .map(|(cell, _)| CellId(cell))
                .collect(),
            has_outsiders: givens.len() < puzzle.cell_names().len(),
            level,
            ladder: Ladder::of(puzzle.compiled()),
            settings,
            few_solutions: OnceLock::new(),
        }
    }

    /// A puzzle of the level, if this attempt makes one. If it `is_lavish`, it has givens to spare.
    pub fn attempt(
        &self,
        rng: &mut Rng,
        is_lavish: bool,
        inquiry: &mut Inquiry,
        stop: Stop,
    ) -> Result<Option<Generated>, Stopped> {
        let solution = self.solution(rng, inquiry, stop)?;
        let Some(mut cells) = self.needed_cells(&solution, rng, inquiry, stop)? else { return Ok(None) };
        if is_lavish {
            let share = rng.u8(..);
            let blanks: Vec<CellId> =
                self.open.iter().copied().filter(|cell| !cells.contains(cell)).collect();
            cells.extend(blanks.into_iter().filter(|_| rng.u8(..) < share));
        }
        let made = self.graded(&cells, &solution, stop)?;
        let is_unique = made.is_some()
            && inquiry.is_unique(&self.givens(&cells, &solution), ENDLESS, stop)? == Some(true);
        Ok(made.filter(|_| is_unique))
    }

    /// The puzzle in which `cells` are given, if it has a blank and is of the level. It must be unique.
    pub fn graded(
        &self,
        cells: &[CellId],
        solution: &[Int],
        stop: Stop,
    ) -> Result<Option<Generated>, Stopped> {
        let level = self.ladder.grade(&self.givens(cells, solution), stop);
        Stopped::unless(!stop(), ())?;
        let is_wanted =
            self.level.is_none_or(|it| it == level) && (self.has_outsiders || cells.len() < self.open.len());
        let puzzle = || self.puzzle.add_givens(self.givens(cells, solution)[..cells.len()].to_vec());
        Ok(is_wanted.then(|| Generated {
            solution: Solution::new(&puzzle(), solution.to_vec()),
            level,
            has_new_clues: false,
        }))
    }

    /// The solution's numbers in `cells`, and then the givens that were added to the puzzle before.
    pub fn givens(&self, cells: &[CellId], solution: &[Int]) -> Vec<Given> {
        let given = |&cell: &CellId| Given { cell, value: solution[cell.index()].clone() };
        cells.iter().map(given).chain(self.puzzle.added_givens().iter().cloned()).collect()
    }

    pub fn solution(&self, rng: &mut Rng, inquiry: &mut Inquiry, stop: Stop) -> Result<Vec<Int>, Stopped> {
        if let Some(solution) = self.ladder.random_solution(self.puzzle.added_givens(), rng, stop) {
            return Ok(solution);
        }
        if self.few_solutions.get().is_none() {
            let found =
                inquiry.find(self.puzzle.added_givens(), FEW_SOLUTIONS + 1, PATIENCE_FOR_FEW, stop)?;
            self.few_solutions
                .get_or_init(|| found.filter(|all| all.len() <= FEW_SOLUTIONS).unwrap_or_default());
        }
        if let Some(all) = self.few_solutions.get().filter(|all| !all.is_empty()) {
            return Ok(all[rng.u64(..all.len() as u64) as usize].clone());
        }
        let (settings, control) =
            (Settings { seed: rng.u64(..), ..self.settings.clone() }, Control { stop, ..Control::NONE });
        match RandomRestarts::new(&self.puzzle.model(), &settings, control).map(|mut it| it.next(control)) {
            Ok(Next::Solution(solution)) => Ok(solution),
            _ => Err(Stopped::with(())),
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
        let gentle = if self.level == Some(Level::Easy) { Level::Easy } else { Level::Medium };
        // A cell that can be found again leads back to a puzzle that is known to be solvable.
        if self.ladder.finds(&self.givens(&cells, solution), None, gentle, stop) {
            self.thin(&mut cells, solution, stop, |givens, cell| {
                Ok(self.ladder.finds(givens, Some(cell), gentle, stop))
            })?;
        }
        if cells.len() == self.open.len() && self.level.is_none_or(|level| level == Level::Hard) {
            // These rules are beyond the ladder, so whatever is unique will have to do.
            let can_go = |givens: &[Given], _| Ok(inquiry.is_unique(givens, ENDLESS, stop)? == Some(true));
            self.thin(&mut cells, solution, stop, can_go)?;
            return Ok(Some(cells));
        }
        if self.level != Some(Level::Hard) {
            self.ease(&mut cells, solution, false, stop);
            return Ok(Some(cells));
        }
        // Without any one of these givens the puzzle needs cases, if it is still unique.
        for at in 0..cells.len() {
            let mut fewer = [&cells[..at], &cells[at + 1..]].concat();
            if inquiry.is_unique(&self.givens(&fewer, solution), PATIENCE, stop)? != Some(false)
                && self.ease(&mut fewer, solution, true, stop) == Review::Fair(Level::Hard)
            {
                return Ok(Some(fewer));
            }
        }
        Ok(None)
    }

    /// Gives each cell that takes too many steps to find. Where the engine has not shown that the
    /// puzzle is unique, a fair review does.
    fn ease(&self, cells: &mut Vec<CellId>, solution: &[Int], with_cases: bool, stop: Stop) -> Review {
        let mut eased = cells.clone();
        loop {
            match self.ladder.review(&self.givens(&eased, solution), with_cases.then_some(solution), stop) {
                Review::Laborious(cell) if self.open.contains(&cell) => eased.push(cell),
                review @ Review::Fair(_) => {
                    *cells = eased;
                    return review;
                }
                review => return review,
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
            Stopped::unless(!stop(), ())?;
        }
        Ok(())
    }
}
