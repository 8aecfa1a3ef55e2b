//! The questions that the ladder answers about one model.

use crate::deduction::Look;
use crate::lesson::{Lesson, Move, Reach};
use crate::level::{Level, Tactic};
use crate::proof::{Outcome, advance};
use crate::rules::clue::Tables;
use crate::rules::{Rules, Var};
use crate::sheet::Sheet;
use crate::tactics::{Meter, Pick};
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
    /// The cells that the reason is about, ascending.
    pub cells: Vec<usize>,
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
        Self::with_clues(
            model,
            clues,
            &self.rules.as_ref().map(|rules| Arc::clone(&rules.tables)).unwrap_or_default(),
        )
    }

    fn with_clues(model: Model, clues: &[Clue], tables: &Arc<Tables>) -> Self {
        let conditions: Vec<_> = clues.iter().filter_map(|clue| clue.condition).collect();
        Self { rules: Rules::read(&model, &conditions, Arc::clone(tables)), model }
    }

    /// `None` too if the givens cannot even be written in.
    fn sheet(&self, extra: &[Given]) -> Option<Sheet<'_>> {
        let written = |given: &Given| {
            self.model.cells[given.cell.index()].domain.contains(&given.value).then_some(())?;
            Some((given.cell.index(), i64::try_from(&given.value).ok()?))
        };
        let mut givens: Vec<_> = self.model.givens.iter().chain(extra).map(written).collect::<Option<_>>()?;
        givens.sort_unstable();
        givens.dedup();
        givens.is_sorted_by(|a, b| a.0 < b.0).then_some(())?;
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
            let is_open =
                |cell: &usize| self.model.givens.iter().chain(extra).all(|it| it.cell.index() != *cell);
            let open = (0..self.model.shown()).filter(is_open).take(if only_next { 1 } else { usize::MAX });
            return open.map(|cell| wording.revelation(cell, &solution[cell])).collect();
        };
        let solution =
            if let Aim::Solution(filling) = aim { with_auxiliaries(sheet.rules, filling) } else { None };
        let (meter, mut steps) = (Meter::new(stop), Vec::new());
        let mut listener =
            |sheet: &Sheet, next: &Move, depth| steps.push(Narrator { wording, sheet }.step(next, depth));
        let filled = |sheet: &Sheet| (0..sheet.rules.shown).filter_map(|var| sheet.known(var)).count();
        let (before, mut lesson) = (filled(&sheet), Lesson::new(sheet, &meter, &mut listener));
        if let Aim::DeadEnd = aim {
            lesson.refute();
        } else {
            let is_done = |sheet: &Sheet| sheet.is_solved() || only_next && filled(sheet) > before;
            let reach = solution.as_deref().map_or(Reach::Deductions, Reach::Anything);
            while !is_done(&lesson.sheet) && lesson.go_on(reach) {}
            let sheet = lesson.sheet;
            if solution.is_none() && !is_done(&sheet) {
                steps.extend(Narrator { wording, sheet: &sheet }.shared_cells(&meter));
            }
        }
        steps
    }

    /// The level of the hardest of the [`steps`](Self::steps) to the only solution.
    pub fn grade(&self, extra: &[Given], stop: Stop) -> Level {
        match self.climb(extra, Reach::Deductions, usize::MAX, stop) {
            Review::Fair(level) => level,
            _ => Level::Hard,
        }
    }

    /// Whether the [`steps`](Self::steps) are few enough to ask of a person. Only with the `solution`,
    /// which must be the only one, may they try cases.
    pub fn review(&self, extra: &[Given], solution: Option<&[Int]>, stop: Stop) -> Review {
        let solution = self.rules.as_ref().zip(solution).and_then(|(rules, it)| with_auxiliaries(rules, it));
        self.climb(
            extra,
            solution.as_deref().map_or(Reach::Deductions, Reach::SimpleCases),
            MOST_STEPS_A_CELL,
            stop,
        )
    }

    fn climb(&self, extra: &[Given], reach: Reach, most_steps: usize, stop: Stop) -> Review {
        let Some(sheet) = self.sheet(extra) else { return Review::Stuck };
        let (meter, mut level, laborious) = (Meter::new(stop), Level::Easy, Cell::new(None));
        let (mut steps, mut steps_in_cases) = (0, 0);
        let mut listener = |sheet: &Sheet, next: &Move, depth: usize| {
            level = level.max(next.tactic().level());
            *(if depth == 0 { &mut steps } else { &mut steps_in_cases }) += 1;
            if let Some(var) = next.written().find(|&var| depth == 0 && var < sheet.rules.shown) {
                let is_long = std::mem::take(&mut steps) > most_steps || steps_in_cases > MOST_STEPS_IN_CASES;
                laborious.set(is_long.then_some(CellId(var as u32)));
            }
        };
        let mut lesson = Lesson::new(sheet, &meter, &mut listener);
        while !lesson.sheet.is_solved() {
            if !lesson.go_on(reach) {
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
        let is_found =
            |sheet: &Sheet| cell.map_or_else(|| sheet.is_solved(), |it| sheet.known(it.index()).is_some());
        let hardest = if level == Level::Easy { Tactic::OnlyChoice } else { Tactic::AddingLines };
        advance(&mut sheet, hardest, Pick::First, &Meter::new(stop), is_found).1 == Outcome::Reached
    }

    /// Those of `cells` that cannot be found without cases and with no tactic above `level`.
    pub fn misses(&self, extra: &[Given], cells: &[CellId], level: Level, stop: Stop) -> Vec<CellId> {
        let Some(mut sheet) = self.sheet(extra) else { return cells.to_vec() };
        let hardest = if level == Level::Easy { Tactic::OnlyChoice } else { Tactic::AddingLines };
        let is_open = |sheet: &Sheet, cell: &CellId| sheet.known(cell.index()).is_none();
        advance(&mut sheet, hardest, Pick::First, &Meter::new(stop), |sheet| {
            !cells.iter().any(|it| is_open(sheet, it))
        });
        cells.iter().copied().filter(|cell| is_open(&sheet, cell)).collect()
    }

    /// The cells of the first dead end that is met without cases.
    pub fn trouble_spot(&self, extra: &[Given], stop: Stop) -> Vec<usize> {
        let Some(mut sheet) = self.sheet(extra) else { return Vec::new() };
        let (looks, end) =
            advance(&mut sheet, Tactic::AddingLines, Pick::Plainest, &Meter::new(stop), |_| false);
        looks.last().filter(|_| end == Outcome::DeadEnd).map_or_else(Vec::new, |look| cells_of(&sheet, look))
    }

    /// A solution that depends only on `rng`; `None` if none turns up soon.
    pub fn random_solution(&self, extra: &[Given], rng: &mut fastrand::Rng, stop: Stop) -> Option<Vec<Int>> {
        let values = filling::random(self.sheet(extra)?, rng, &Meter::new(stop))?;
        Some(values.into_iter().map(Int::from).collect::<Vec<_>>()).filter(|it| self.model.is_solution(it))
    }
}

/// A solution with its totals and carries. Each sum brings in at most one that is new.
pub(crate) fn with_auxiliaries(rules: &Rules, filling: &[Int]) -> Option<Vec<i64>> {
    let mut values = filling.iter().map(|value| i64::try_from(value).ok()).collect::<Option<Vec<_>>>()?;
    for (sum, _) in (0..rules.constraints.len()).filter_map(|id| rules.sum(id)) {
        if let Some((&(_, factor), others)) = sum.terms.split_last().filter(|it| it.0.0 == values.len()) {
            let made: i128 = others.iter().map(|&(var, factor)| factor * i128::from(values[var])).sum();
            values.push(((sum.total - made) / factor).try_into().ok()?);
        }
    }
    (values.len() == rules.unknowns.len()).then_some(values)
}

/// The shown cells that a look takes in, ascending.
pub(crate) fn cells_of(sheet: &Sheet, look: &Look) -> Vec<Var> {
    let rules = sheet.rules;
    let of = |id: &usize| rules.constraints[*id].vars.clone();
    let mut cells = match look {
        Look::Last(id) | Look::Ways(id) | Look::Size(id, _) | Look::OnlyPlace(id, _) => of(id),
        Look::FewNumbers(id, _) | Look::FewPlaces(id, _) | Look::Clue(id) => of(id),
        Look::Fish { value, bases, .. } => bases.iter().flat_map(|&id| sheet.places(id, *value)).collect(),
        Look::Wing { pivot, wings } => vec![*pivot, wings[0], wings[1]],
        Look::Repeat(id, value) => sheet.holders(*id, *value).collect(),
        Look::OnlyNumber(var) => {
            let stated = rules.unknowns[*var].constraints.iter().filter(|&&id| {
                rules.constraints[id].rule.is_some()
                    && (rules.group(id).is_some() || sheet.sole_open(id).is_some())
            });
            stated.flat_map(of).filter(|&other| sheet.known(other).is_some()).chain([*var]).collect()
        }
        Look::Confined { from, to, .. } => [of(from), of(to)].concat(),
        Look::Add(recipe) => recipe
            .iter()
            .filter(|it| rules.constraints[it.0].rule.is_some())
            .flat_map(|it| of(&it.0))
            .collect(),
    };
    cells.retain(|&var| var < rules.shown);
    cells.sort_unstable();
    cells.dedup();
    cells
}
