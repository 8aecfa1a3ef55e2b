//! The questions that the ladder answers about one model.

use crate::deduction::Look;

use crate::level::{Level, Tactic};
use crate::proof::{Outcome, advance};
use crate::rating::{self, Rating};
use crate::rules::clue::Tables;
use crate::rules::{Rules, Var};
use crate::sheet::Sheet;
use crate::tactics::{Meter, Pick};
use crate::trail::Trail;
use crate::walkthrough::{Move, Reach, Walkthrough};
use crate::wording::Narrator;
use crate::{Wording, filling};
use loshu_lang::Clue;
use loshu_model::{CellId, Given, Int, Model};
use std::cell::Cell;
use std::sync::Arc;

/// In a fair puzzle: the steps from one cell to the next, and those within all its cases.
const MOST_STEPS_A_CELL: usize = 5;
const MOST_STEPS_IN_CASES: usize = 20;

/// Once it returns true it must stay true, and the answer in hand then means nothing.
type Stop<'a> = &'a dyn Fn() -> bool;

/// One step in words. Cells are counted from 0, and helper cells are left out.
#[derive(Clone, Debug)]
pub struct Step {
    pub text: String,
    pub tactic: Tactic,
    /// How many supposed cases it lies in.
    pub depth: usize,
    /// Whether it opens a case.
    pub supposes: bool,
    /// Whether it shows that the givens, with the cases that it lies in, cannot hold.
    pub is_dead_end: bool,
    pub placed: Vec<(usize, Int)>,
    /// What each of these cells may still hold.
    pub narrowed: Vec<(usize, Vec<Int>)>,
    /// The cells that the reason is about and those that it decides, ascending.
    pub cells: Vec<usize>,
    /// What it adds to the [`Rating`].
    pub weight: u64,
}

/// Where the steps lead.
#[derive(Clone, Copy)]
pub enum Aim<'a> {
    /// To the only solution.
    Solution(&'a [Int]),
    /// As far as they can without trying cases.
    Forced,
    /// To a dead end; there are no steps if that takes cases.
    DeadEnd,
}

/// What it is like to solve a puzzle by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Review {
    Fair(Level),
    /// It takes too many steps to fill this cell.
    Laborious(CellId),
    Stuck,
}

/// A cell that cannot be found, and how many numbers are still pencilled in for it, if any are.
pub struct Miss {
    pub cell: CellId,
    pub choices: Option<usize>,
}

/// A model as a person sees it. Each question takes givens besides the model's own.
pub struct Ladder {
    model: Model,
    /// `None` if the numbers are too large to reason about.
    rules: Option<Rules>,
}

impl Ladder {
    pub fn new(model: &Model) -> Self {
        Self::with_clues(model.clone(), &[], &Tables::default().into())
    }

    pub fn of(puzzle: &loshu_lang::Puzzle) -> Self {
        Self::with_clues(puzzle.model.clone(), &puzzle.clues, &Tables::default().into())
    }

    /// The ladder of another draft of this puzzle. They share what is known of clues.
    pub fn draft(&self, model: Model, clues: &[Clue]) -> Self {
        let tables = self.rules.as_ref().map(|rules| Arc::clone(&rules.tables)).unwrap_or_default();
        Self::with_clues(model, clues, &tables)
    }

    fn with_clues(model: Model, clues: &[Clue], tables: &Arc<Tables>) -> Self {
        let conditions: Vec<_> = clues.iter().filter_map(|clue| clue.condition).collect();
        Self { rules: Rules::read(&model, &conditions, Arc::clone(tables)), model }
    }

    /// `None` too if the givens cannot even be written in.
    fn sheet(&self, extra: &[Given]) -> Option<Sheet<'_>> {
        let mut givens = Vec::new();
        for Given { cell, value } in self.model.givens.iter().chain(extra) {
            if !self.model.cells[cell.index()].domain.contains(value) {
                return None;
            }
            givens.push((cell.index(), i64::try_from(value).ok()?));
        }
        givens.sort_unstable();
        givens.dedup();
        let has_one_value_a_cell = givens.is_sorted_by(|(cell, _), (next_cell, _)| cell < next_cell);
        if !has_one_value_a_cell {
            return None;
        }
        Some(Sheet::new(self.rules.as_ref()?, &givens))
    }

    /// The steps, all of them or only those up to the first that fills a cell.
    pub fn steps(
        &self,
        extra: &[Given],
        aim: Aim,
        only_next: bool,
        wording: &Wording,
        stop: Stop,
    ) -> Vec<Step> {
        let Some(sheet) = self.sheet(extra) else {
            let Aim::Solution(solution) = aim else { return Vec::new() };
            return self.revelations(extra, solution, only_next, wording);
        };
        let solution = match aim {
            Aim::Solution(filling) => with_auxiliaries(sheet.rules, filling),
            Aim::Forced | Aim::DeadEnd => None,
        };
        let filled = |sheet: &Sheet| (0..sheet.rules.shown).filter_map(|var| sheet.known(var)).count();
        let filled_before = filled(&sheet);
        let is_done = |sheet: &Sheet| sheet.is_solved() || only_next && filled(sheet) > filled_before;

        let meter = Meter::new(stop);
        let mut steps = Vec::new();
        let mut listener =
            |sheet: &Sheet, next: &Move, depth| steps.push(Narrator { wording, sheet }.step(next, depth));
        let mut walkthrough = Walkthrough::new(sheet, &meter, &mut listener);
        if let Aim::DeadEnd = aim {
            walkthrough.refute();
            return steps;
        }
        let reach = solution.as_deref().map_or(Reach::Deductions, Reach::Anything);
        while !is_done(&walkthrough.sheet) {
            let has_gone_on = walkthrough.go_on(reach);
            if !has_gone_on {
                break;
            }
        }

        let sheet = walkthrough.sheet;
        if solution.is_none() && !is_done(&sheet) {
            steps.extend(Narrator { wording, sheet: &sheet }.shared_cells(&meter));
        }
        steps
    }

    /// Steps that only state the solution, for when there is no sheet to reason on.
    fn revelations(
        &self,
        extra: &[Given],
        solution: &[Int],
        only_next: bool,
        wording: &Wording,
    ) -> Vec<Step> {
        let most = if only_next { 1 } else { usize::MAX };
        self.blanks(extra).take(most).map(|cell| wording.revelation(cell, &solution[cell])).collect()
    }

    /// The shown cells that are not given.
    fn blanks<'a>(&'a self, extra: &'a [Given]) -> impl Iterator<Item = usize> {
        let givens = self.model.givens.iter().chain(extra);
        (0..self.model.shown()).filter(move |&cell| givens.clone().all(|given| given.cell.index() != cell))
    }

    /// The rating of the [`steps`](Self::steps) to the only solution. Without that `solution` they use neither
    /// patterns nor cases, and there is no rating if those are needed.
    pub fn rating(&self, extra: &[Given], solution: Option<&[Int]>, stop: Stop) -> Option<Rating> {
        let Some(sheet) = self.sheet(extra) else {
            let revealed = self.blanks(extra).count() as u64;
            return solution.map(|_| Rating::new(Level::Hard, revealed * rating::SEARCH));
        };
        let solution = solution.and_then(|filling| with_auxiliaries(sheet.rules, filling));
        let reach = solution.as_deref().map_or(Reach::Deductions, Reach::Anything);
        let mut level = Level::Easy;
        let mut weight = 0;
        let mut listener = |sheet: &Sheet, next: &Move, depth: usize| {
            level = level.max(next.tactic().level());
            weight += rating::weight(sheet, next, depth);
        };

        let meter = Meter::new(stop);
        let mut walkthrough = Walkthrough::new(sheet, &meter, &mut listener);
        while !walkthrough.sheet.is_solved() {
            let has_gone_on = walkthrough.go_on(reach);
            if !has_gone_on {
                return None;
            }
        }
        Some(Rating::new(level, weight))
    }

    /// Whether the [`steps`](Self::steps) are few enough to ask of a person. Only with the `solution`,
    /// which must be the only one, may they try cases.
    pub fn review(&self, extra: &[Given], solution: Option<&[Int]>, stop: Stop) -> Review {
        let solution = solution.and_then(|filling| with_auxiliaries(self.rules.as_ref()?, filling));
        let reach = solution.as_deref().map_or(Reach::Deductions, Reach::SimpleCases);
        self.climb(extra, reach, MOST_STEPS_A_CELL, stop)
    }

    /// Solves the puzzle without words, and gives up on a cell that takes over `most_steps`.
    fn climb(&self, extra: &[Given], reach: Reach, most_steps: usize, stop: Stop) -> Review {
        let Some(sheet) = self.sheet(extra) else { return Review::Stuck };
        let mut level = Level::Easy;
        let mut steps_since_last_cell = 0;
        let mut steps_in_cases = 0;
        let laborious = Cell::new(None);
        let mut listener = |sheet: &Sheet, next: &Move, depth: usize| {
            level = level.max(next.tactic().level());
            if depth > 0 {
                steps_in_cases += 1;
                return;
            }
            steps_since_last_cell += 1;
            if let Some(var) = next.written().into_iter().find(|&var| var < sheet.rules.shown) {
                let is_long = steps_since_last_cell > most_steps || steps_in_cases > MOST_STEPS_IN_CASES;
                laborious.set(if is_long { Some(CellId(var as u32)) } else { None });
                steps_since_last_cell = 0;
            }
        };

        let meter = Meter::new(stop);
        let mut walkthrough = Walkthrough::new(sheet, &meter, &mut listener);
        while !walkthrough.sheet.is_solved() {
            let has_gone_on = walkthrough.go_on(reach);
            if !has_gone_on {
                return Review::Stuck;
            }
            if let Some(cell) = laborious.get() {
                return Review::Laborious(cell);
            }
        }
        Review::Fair(level)
    }

    /// Whether a cell, or else every cell, can be found without cases and with no tactic above `level`.
    pub fn finds(&self, extra: &[Given], cell: Option<CellId>, level: Level, stop: Stop) -> bool {
        let Some(mut sheet) = self.sheet(extra) else { return false };
        let is_found = |sheet: &Sheet| match cell {
            Some(cell) => sheet.known(cell.index()).is_some(),
            None => sheet.is_solved(),
        };
        let run = advance(&mut sheet, hardest_tactic(level), Pick::First, &Meter::new(stop), is_found);
        run.outcome == Outcome::Reached
    }

    /// Those of `cells` that cannot be found without cases and with no tactic above `level`.
    pub fn misses(&self, extra: &[Given], cells: &[CellId], level: Level, stop: Stop) -> Vec<Miss> {
        let Some(mut sheet) = self.sheet(extra) else {
            return cells.iter().map(|&cell| Miss { cell, choices: None }).collect();
        };
        let is_open = |sheet: &Sheet, cell: &CellId| sheet.known(cell.index()).is_none();
        let are_found = |sheet: &Sheet| !cells.iter().any(|cell| is_open(sheet, cell));
        advance(&mut sheet, hardest_tactic(level), Pick::First, &Meter::new(stop), are_found);
        let missed = cells.iter().filter(|cell| is_open(&sheet, cell));
        missed.map(|&cell| Miss { cell, choices: sheet.choice_count(cell.index()) }).collect()
    }

    /// The cells of the first dead end that is met without cases.
    pub fn trouble_spot(&self, extra: &[Given], stop: Stop) -> Vec<usize> {
        let Some(mut sheet) = self.sheet(extra) else { return Vec::new() };
        let run = advance(&mut sheet, Tactic::AddingLines, Pick::Plainest, &Meter::new(stop), |_| false);
        match run.looks.last() {
            Some(&Look::Repeat(group, _)) if sheet.rules.is_stated(group) => {
                sheet.rules.constraints[group].vars.clone()
            }
            Some(look) if run.outcome == Outcome::DeadEnd => cells_of(&sheet, look),
            _ => Vec::new(),
        }
    }

    /// A solution that depends only on `rng`; `None` if none turns up soon.
    pub fn random_solution(&self, extra: &[Given], rng: &mut fastrand::Rng, stop: Stop) -> Option<Vec<Int>> {
        let values = filling::random(self.sheet(extra)?, rng, &Meter::new(stop))?;
        let filling: Vec<Int> = values.into_iter().map(Int::from).collect();
        if self.model.is_solution(&filling) { Some(filling) } else { None }
    }
}

/// The hardest tactic that a level may use when neither patterns nor cases are wanted.
fn hardest_tactic(level: Level) -> Tactic {
    if level == Level::Easy { Tactic::Trying } else { Tactic::AddingLines }
}

/// A solution with its totals, carries and links. Each sum brings in at most one that is new.
pub(crate) fn with_auxiliaries(rules: &Rules, filling: &[Int]) -> Option<Vec<i64>> {
    let mut values = filling.iter().map(|value| i64::try_from(value).ok()).collect::<Option<Vec<_>>>()?;
    for (sum, _) in (0..rules.constraints.len()).filter_map(|id| rules.sum(id)) {
        if let [ref others @ .., (last, factor)] = sum.terms[..]
            && last == values.len()
        {
            let made: i128 = others.iter().map(|&(var, factor)| factor * i128::from(values[var])).sum();
            values.push(((sum.total() - made) / factor).try_into().ok()?);
        }
    }
    if let Some(route) = rules.route.as_ref().filter(|route| route.first_link.is_some()) {
        let cells = route.after.len();
        let follower = |from: Var| (0..cells).find(|&to| values[to] == values[from] + 1).unwrap_or(cells);
        let followers: Vec<i64> = (0..cells).map(|from| follower(from) as i64).collect();
        values.extend(followers);
    }
    if values.len() == rules.unknowns.len() { Some(values) } else { None }
}

/// The shown cells that a look takes in, ascending.
pub(crate) fn cells_of(sheet: &Sheet, look: &Look) -> Vec<Var> {
    let rules = sheet.rules;
    let of = |id: &usize| rules.constraints[*id].vars.clone();
    let mut cells = match look {
        Look::Last(id) | Look::Ways(id) | Look::Size(id, _) | Look::OnlyPlace(id, _) => of(id),
        Look::FewNumbers(id, _)
        | Look::FewPlaces(id, _)
        | Look::Back(id)
        | Look::Try(id)
        | Look::Glance(id)
        | Look::Clue(id) => of(id),
        Look::Fish { value, bases, .. } => bases.iter().flat_map(|&id| sheet.places(id, *value)).collect(),
        Look::Chain(chain) => chain.iter().flat_map(|link| [link.from.cell, link.to.cell]).collect(),
        Look::Path(sight) => Trail::of(sheet).map(|trail| sight.cells(&trail)).unwrap_or_default(),
        Look::Repeat(id, value) => sheet.holders(*id, *value).collect(),
        Look::OnlyNumber(var) => {
            let stated = rules.unknowns[*var].constraints.iter().filter(|&&id| {
                rules.is_stated(id) && (rules.group(id).is_some() || sheet.sole_open(id).is_some())
            });
            stated.flat_map(of).filter(|&other| sheet.known(other).is_some()).chain([*var]).collect()
        }
        Look::Confined { from, to, .. } => [of(from), of(to)].concat(),
        Look::Leftover(recipe) | Look::Add(recipe) => {
            let stated = recipe.iter().filter(|portion| rules.is_stated(portion.sum));
            stated.flat_map(|portion| of(&portion.sum)).collect()
        }
    };
    cells.retain(|&var| var < rules.shown);
    cells.sort_unstable();
    cells.dedup();
    cells
}
