//! Depth-first search on bit masks, kept both ways round: the houses read the cells of each value, and the
//! clues the values of each cell. A choice copies all the masks, so nothing is undone.

use super::automaton::Nodes;
use super::clues::{Clue, Pruner, Puzzle};
use super::rules::Compiled;
use super::sum::Extremes;
use crate::Settings;
use crate::methods::propagation::houses::board::{Layer, Node};
use crate::methods::propagation::houses::mask::{Mask, with_words};
use crate::methods::propagation::store::{Conflict, Outcome};
use crate::problem::Var;
use crate::problem::bits::{ones, span};
use crate::problem::global::Visits;
use crate::run::Feature;
use crate::run::cpu::Cpu;
use crate::run::work::{Cost, Progress, Restartable, Restriction, Walk};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// What a cell starts with for each of its clues and houses. A conflict adds 1 to the cells of its clue.
const FIRST_BLAME: f32 = 9.0;
/// What a conflict adds to the cell that was chosen last.
const CHOSEN_BLAME: f32 = 3.0;
/// It is taken from a choice's options, which favours those with two: either way they fill a cell.
const DISCOUNT: f32 = 1.6;
/// Blame is halved after so many conflicts, so that it follows the search.
const CONFLICTS_A_DECAY: u64 = 1 << 12;
/// The first choices are made blindly, so the search starts again after this many conflicts, then four
/// times as many, and so on up to the last.
const RESTARTS: std::ops::RangeInclusive<u64> = 64..=1 << 14;
/// A restart would meet solutions again, so they are remembered. Once there are so many, restarts end instead.
const MOST_REMEMBERED: usize = 256;

/// With more edges of long diagrams, each node of the search is slow.
const FEW_LONG_EDGES: usize = 20_000;
/// A long clue that fails blames only so many cells, up to where its walks ended.
const BLAMED_OF_A_LONG_CLUE: usize = 5;

/// A search on bit masks.
pub struct OnMasks {
    pub search: Box<dyn Restartable>,
    /// It has clues on cells of few values. Any long ones are small, and lie across houses.
    pub is_narrow: bool,
}

/// `None` if the problem does not fit the masks. It adds to `features` those that it uses.
pub fn prepare(compiled: &Compiled, settings: &Settings, features: &mut Vec<Feature>) -> Option<OnMasks> {
    let problem = &compiled.problem;
    let vars: Vec<Var> = (0..problem.vars.len()).filter(|&var| !problem.is_defined(var)).collect();
    with_words!(vars.len(), W => {
        let puzzle = Puzzle::<W>::new(compiled, vars, settings.thresholds.rows_an_edge)?;
        let long_edges: usize = puzzle.clues.iter().filter(|clue| clue.is_long_walk()).map(|clue| clue.cost).sum();
        let most_long_edges = if puzzle.board.houses.is_empty() { 0 } else { FEW_LONG_EDGES };
        let is_narrow = puzzle.masks.iter().all(|mask| mask.count_ones() <= 16)
            && !puzzle.clues.is_empty()
            && long_edges <= most_long_edges;
        features.extend(puzzle.clues.iter().filter_map(|clue| match clue.pruner {
            Pruner::Table(_) => Some(Feature::ClueTable),
            Pruner::Automaton(_) => Some(Feature::NarrowAutomaton),
            _ => None,
        }));
        let search = Search::new(&puzzle, compiled);
        let kernel = Kernel { puzzle: Arc::new(puzzle), search, cpu: Cpu::new(&settings.techniques) };
        OnMasks { search: Box::new(kernel), is_narrow }
    })
}

#[derive(Clone)]
struct Kernel<const W: usize> {
    puzzle: Arc<Puzzle<W>>,
    search: Search<W>,
    cpu: Cpu,
}

/// A node of the search.
#[derive(Clone)]
struct Position<const W: usize> {
    /// The cells that the houses have not filled.
    open: Mask<W>,
    /// For each value, what the houses know of it.
    layers: Vec<Layer<W>>,
    /// For each cell, its values as the clues see them.
    masks: Vec<u64>,
    /// For each value, the cells whose masks have it.
    shown: Vec<Mask<W>>,
}

impl<const W: usize> Position<W> {
    #[inline(always)]
    fn copy_from(&mut self, other: &Self) {
        self.open = other.open;
        self.layers.copy_from_slice(&other.layers);
        self.masks.copy_from_slice(&other.masks);
        self.shown.copy_from_slice(&other.shown);
    }
}

/// A guess that a cell has the value of this bit.
#[derive(Clone, Copy)]
struct Choice {
    cell: usize,
    value: usize,
}

/// A choice with its merit, in one word, so that finding the best needs no branch.
/// From the top it holds the merit, the cell (the earlier, the greater) and the value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(u64);

impl Ranked {
    #[inline(always)]
    fn new(Choice { cell, value }: Choice, blame: f32, options: u32) -> Self {
        // Positive floats are ordered as their bits are.
        let merit = (blame / (options as f32 - DISCOUNT).abs()).to_bits();
        Self(u64::from(merit) << 32 | u64::from(!(cell as u16)) << 8 | value as u64)
    }

    #[inline(always)]
    fn choice(self) -> Choice {
        Choice { cell: usize::from(!((self.0 >> 8) as u16)), value: self.0 as usize % 64 }
    }
}

/// What met a conflict.
#[derive(Clone, Copy)]
enum Culprit {
    Houses,
    Clue(usize),
}

#[derive(Clone)]
struct Search<const W: usize> {
    /// Where every search starts. The first to propagate it keeps the outcome, for the others.
    root: Position<W>,
    is_root_propagated: bool,
    /// Those that wait for that.
    restrictions: Vec<Restriction>,
    now: Position<W>,
    /// The value that the houses last filled each cell with.
    filled: Vec<u8>,
    /// The choices that stand, and the position before each. Spare positions follow those.
    choices: Vec<Choice>,
    earlier: Vec<Position<W>>,
    /// A bit for each clue that is yet to be applied.
    waiting: Vec<u64>,
    /// For each cell.
    blame: Vec<f32>,
    /// The cell that was last chosen, or `None` at the root.
    chosen: Option<usize>,
    is_exhausted: bool,
    conflicts: u64,
    /// The count of conflicts at which it next starts again.
    patience: u64,
    /// The first few solutions.
    met: FxHashSet<Vec<i64>>,
    /// The share of the whole search that is under this node, and under the second branch of each choice.
    share: f64,
    other_shares: Vec<f64>,
    nodes: u64,
    /// In this turn.
    work: usize,
    /// A value for each of the problem's variables.
    solution: Vec<i64>,
    /// Scratch for applying one clue.
    clue_masks: Vec<u64>,
    extremes: Vec<Extremes>,
    visits: Visits,
    reached: Vec<Nodes>,
    /// The place at which the walks of the last diagram that failed came to an end.
    dead_end: usize,
}

impl<const W: usize> Search<W> {
    fn new(puzzle: &Puzzle<W>, compiled: &Compiled) -> Self {
        let Puzzle { board, clues, masks, .. } = puzzle;
        let cells = masks.len();
        let mut blame = vec![1.0; cells];
        let housed = board.houses.iter().flat_map(|house| house.members());
        for cell in clues.iter().flat_map(|clue| clue.cells.iter().copied()).chain(housed) {
            blame[cell] += FIRST_BLAME;
        }
        let longest = clues.iter().map(|clue| clue.cells.len()).max().unwrap_or(0);
        let root = Position {
            open: Mask::below(cells),
            layers: board.start.clone(),
            masks: masks.clone(),
            shown: board.start.iter().map(|layer| layer.cells).collect(),
        };
        let mut search = Self {
            now: root.clone(),
            root,
            is_root_propagated: false,
            restrictions: Vec::new(),
            filled: vec![0; cells],
            choices: Vec::new(),
            earlier: Vec::new(),
            waiting: vec![0; clues.len().div_ceil(64)],
            blame,
            chosen: None,
            is_exhausted: false,
            conflicts: 0,
            patience: 0,
            met: FxHashSet::default(),
            share: 1.0,
            other_shares: Vec::new(),
            nodes: 0,
            work: 0,
            solution: compiled.problem.least_values(),
            reached: vec![0; longest],
            dead_end: 0,
            clue_masks: vec![0; longest],
            extremes: vec![Extremes::default(); longest],
            visits: Visits::new(compiled.diagrams.iter().map(|diagram| &*diagram.walks)),
        };
        search.start_afresh(puzzle, &[]);
        search
    }

    /// The blame stays, since it says where the puzzle is hard.
    fn start_afresh(&mut self, puzzle: &Puzzle<W>, restrictions: &[Restriction]) {
        self.now.copy_from(&self.root);
        self.choices.clear();
        self.other_shares.clear();
        self.share = 1.0;
        self.chosen = None;
        self.is_exhausted = false;
        self.conflicts = 0;
        self.patience = *RESTARTS.start();
        self.met.clear();
        self.restrictions = restrictions.to_vec();
        self.waiting.fill(0);
        if self.is_root_propagated {
            self.restrict(puzzle);
            return;
        }
        for at in 0..puzzle.clues.len() {
            self.waiting[at / 64] |= 1 << (at % 64);
        }
    }

    fn restrict(&mut self, puzzle: &Puzzle<W>) {
        for (var, low, high) in std::mem::take(&mut self.restrictions) {
            let cell = puzzle.vars.binary_search(&var).expect("only searched variables are restricted");
            let mask = self.now.masks[cell];
            let kept = mask & span(low, high, puzzle.bases[var]);
            self.is_exhausted |= kept == 0;
            self.remove(puzzle, cell, mask & !kept);
        }
    }

    /// Makes the clues of a cell that has changed wait to be applied.
    #[inline(always)]
    fn wake_clues(&mut self, puzzle: &Puzzle<W>, cell: usize) {
        let watchers = &puzzle.watchers[cell * self.waiting.len()..];
        for (waiting, watchers) in self.waiting.iter_mut().zip(watchers) {
            *waiting |= watchers;
        }
    }

    /// Takes values from a cell, both ways round.
    #[inline(always)]
    fn remove(&mut self, puzzle: &Puzzle<W>, cell: usize, values: u64) {
        let Position { layers, masks, shown, .. } = &mut self.now;
        let others = !puzzle.board.cells[cell].alone;
        masks[cell] &= !values;
        for value in ones(values) {
            layers[value].cells = layers[value].cells & others;
            shown[value] = shown[value] & others;
        }
        self.wake_clues(puzzle, cell);
    }

    /// Works the houses until they rest, and shows the clues what that changed.
    #[inline(always)]
    fn search_houses(&mut self, puzzle: &Puzzle<W>) -> Outcome {
        let Position { open, layers, masks, shown } = &mut self.now;
        let mut node = Node { board: &puzzle.board, open: *open, layers, filled: &mut self.filled };
        self.work += 15 * W * masks.len().min(shown.len());
        node.propagate()?;
        let filled = *open & !node.open;
        *open = node.open;

        let mut changed = Mask::EMPTY;
        for (value, (shown, layer)) in shown.iter_mut().zip(&*layers).enumerate() {
            let lost = *shown & !layer.cells & *open;
            for cell in lost.members() {
                masks[cell] &= !(1 << (value % 64));
            }
            *shown = layer.cells;
            changed = changed | lost;
        }
        for cell in filled.members() {
            let mask = 1 << (self.filled[cell] % 64);
            if masks[cell] != mask {
                masks[cell] = mask;
                changed = changed | puzzle.board.cells[cell].alone;
            }
        }

        self.work += 30 * (changed | filled).len() as usize;
        for cell in changed.members() {
            self.wake_clues(puzzle, cell);
        }
        Ok(())
    }

    /// Works the houses and the clues in turn, until the clues change nothing.
    #[inline(always)]
    fn propagate(&mut self, puzzle: &Puzzle<W>) -> Result<(), Culprit> {
        loop {
            self.search_houses(puzzle).map_err(|Conflict| Culprit::Houses)?;
            let has_changed = self.apply_waiting(puzzle)?;
            if !has_changed {
                return Ok(());
            }
        }
    }

    /// Applies the clues that wait, the quickest first. Says whether any changed anything.
    #[inline(always)]
    fn apply_waiting(&mut self, puzzle: &Puzzle<W>) -> Result<bool, Culprit> {
        let mut any_changed = false;
        while let Some(word) = self.waiting.iter().position(|&word| word != 0) {
            let bit = self.waiting[word].trailing_zeros() as usize;
            let number = 64 * word + bit;
            let clue = &puzzle.clues[number];
            self.waiting[word] &= !(1 << bit);
            let has_changed = self.apply(puzzle, clue).map_err(|Conflict| Culprit::Clue(number))?;
            if !has_changed {
                continue;
            }
            any_changed = true;

            // Its own changes have woken it, but only a sum can learn more from them.
            let has_pruned_fully = !matches!(clue.pruner, Pruner::Sum(_));
            self.waiting[word] &= !(u64::from(has_pruned_fully) << bit);

            // The houses can wait for the other clues, unless there is a cell to fill.
            let Position { open, masks, .. } = &self.now;
            if (clue.with_peers & *open).members().any(|cell| masks[cell].is_power_of_two()) {
                break;
            }
        }
        Ok(any_changed)
    }

    /// Narrows a copy of the clue's masks, in `clue_masks`. Gives the values that some cell of it must take.
    #[inline(always)]
    fn prune(&mut self, clue: &Clue<W>) -> Outcome<u64> {
        let masks = &mut self.clue_masks[..clue.cells.len()];
        for (mask, &cell) in masks.iter_mut().zip(&clue.cells) {
            *mask = self.now.masks[cell];
        }
        self.work += 20 + 4 * masks.len();
        match &clue.pruner {
            Pruner::Diagram(walks, placings) => {
                let needed = walks.narrow(masks, placings, &mut self.visits, &mut self.work);
                self.dead_end = self.visits.dead_end();
                needed.ok_or(Conflict)
            }
            Pruner::Automaton(automaton) => {
                let Err(dead_end) = automaton.narrow(masks, &mut self.reached, &mut self.work) else {
                    return Ok(0);
                };
                self.dead_end = dead_end;
                Err(Conflict)
            }
            Pruner::Table(table) => table.narrow(masks, &mut self.work).ok_or(Conflict),
            Pruner::Sum(sum) => {
                self.work += 12 * masks.len();
                sum.narrow(masks, &mut self.extremes)?;
                Ok(0)
            }
        }
    }

    /// Says whether it changed anything.
    #[inline(always)]
    fn apply(&mut self, puzzle: &Puzzle<W>, clue: &Clue<W>) -> Outcome<bool> {
        let mut needed = self.prune(clue)?;
        let mut has_changed = false;
        for (place, &cell) in clue.cells.iter().enumerate() {
            let before = self.now.masks[cell];
            let after = before & self.clue_masks[place];
            // The houses see to a value that has found its cell.
            let placed = if after.is_power_of_two() && clue.with_peers.contains(cell) { after } else { 0 };
            needed &= !placed;
            if before != after {
                if after == 0 {
                    return Err(Conflict);
                }
                self.remove(puzzle, cell, before & !after);
                has_changed = true;
            }
        }

        // A value that the clue needs is lost to any cell that differs from all that can hold it.
        for value in ones(needed) {
            let cells = self.now.layers[value].cells & self.now.open;
            let places = cells & clue.with_peers;
            if places.is_empty() {
                return Err(Conflict);
            }
            let lost = puzzle.board.seeing(places, cells);
            self.now.layers[value].cells = cells & !lost;
            has_changed |= !lost.is_empty();
        }
        Ok(has_changed)
    }

    /// The cell with the most blame for each of its values, or a value with just two places in a house.
    /// `None` if every cell is filled.
    #[inline(always)]
    fn choose(&mut self, puzzle: &Puzzle<W>) -> Option<Choice> {
        let Position { open, layers, masks, .. } = &self.now;
        let rank = |cell, value, options| Ranked::new(Choice { cell, value }, self.blame[cell], options);
        let least_value_of =
            |cell: usize| rank(cell, masks[cell].trailing_zeros() as usize, masks[cell].count_ones());
        let mut best = open.members().map(least_value_of).max()?;
        self.work += 4 * masks.len();

        // A choice that has just failed is followed up on its own cell.
        let is_fresh = self.choices.last().is_some_and(|last| Some(last.cell) == self.chosen);
        if is_fresh && masks[best.choice().cell].count_ones() > 2 {
            for (value, layer) in layers.iter().enumerate() {
                for house in layer.needy.members() {
                    let places = layer.cells & puzzle.board.houses[house];
                    if places.len() == 2 {
                        best = best.max(rank(places.first(), value, 2).max(rank(places.last(), value, 2)));
                    }
                }
                self.work += 2 * puzzle.board.houses.len();
            }
        }
        Some(best.choice())
    }

    /// Saves the position, and takes the first branch of a choice.
    #[inline(always)]
    fn descend(&mut self, puzzle: &Puzzle<W>, choice: Choice) {
        match self.earlier.get_mut(self.choices.len()) {
            Some(spare) => spare.copy_from(&self.now),
            None => self.earlier.push(self.now.clone()),
        }
        self.choices.push(choice);
        let share = self.share / f64::from(self.now.masks[choice.cell].count_ones());
        self.other_shares.push(self.share - share);
        self.share = share;
        self.remove(puzzle, choice.cell, self.now.masks[choice.cell] & !(1 << choice.value));
        self.chosen = Some(choice.cell);
    }

    /// Takes the other branch of the latest choice.
    #[inline(always)]
    fn backtrack(&mut self, puzzle: &Puzzle<W>) {
        self.share = self.other_shares.pop().unwrap_or(0.0);
        let Some(Choice { cell, value }) = self.choices.pop() else {
            self.is_exhausted = true;
            return;
        };
        std::mem::swap(&mut self.now, &mut self.earlier[self.choices.len()]);
        self.remove(puzzle, cell, 1 << value);
        self.chosen = Some(cell);
    }

    #[inline(always)]
    fn note_conflict(&mut self, puzzle: &Puzzle<W>, culprit: Culprit) {
        self.waiting.fill(0);
        if let Culprit::Clue(number) = culprit {
            let clue = &puzzle.clues[number];
            let mut blamed = &clue.cells[..];
            if clue.is_long_walk() {
                blamed = &blamed[(self.dead_end + 1).saturating_sub(BLAMED_OF_A_LONG_CLUE)..=self.dead_end];
            }
            for &cell in blamed {
                self.blame[cell] += 1.0;
            }
        }
        if let Some(cell) = self.chosen {
            self.blame[cell] += CHOSEN_BLAME;
        }
        self.conflicts += 1;
        if self.conflicts.is_multiple_of(CONFLICTS_A_DECAY) {
            for blame in &mut self.blame {
                *blame = (*blame / 2.0).max(0.01);
            }
        }
    }

    #[inline(always)]
    fn is_restart_due(&self) -> bool {
        let may_restart = RESTARTS.contains(&self.patience) && self.met.len() < MOST_REMEMBERED;
        may_restart && self.conflicts >= self.patience && self.choices.len() > 1
    }

    /// Takes back all the choices. What has been refuted at the root stays so.
    #[inline(always)]
    fn restart(&mut self) {
        self.patience *= 4;
        self.choices.clear();
        self.share += self.other_shares.drain(..).sum::<f64>();
        self.now.copy_from(&self.earlier[0]);
        self.chosen = None;
    }

    /// Says whether it is new.
    #[inline(always)]
    fn read_solution(&mut self, puzzle: &Puzzle<W>) -> bool {
        for (&var, mask) in puzzle.vars.iter().zip(&self.now.masks) {
            self.solution[var] = puzzle.bases[var] + i64::from(mask.trailing_zeros());
        }
        self.work += 5 * puzzle.vars.len();
        if self.met.len() < MOST_REMEMBERED {
            return self.met.insert(self.solution.clone());
        }
        let has_restarted = self.patience > *RESTARTS.start();
        !(has_restarted && self.met.contains(&self.solution))
    }

    #[inline(always)]
    fn advance(
        &mut self,
        puzzle: &Puzzle<W>,
        budget: Cost,
        found: &mut dyn FnMut(&[i64]) -> bool,
    ) -> Progress {
        self.work = 0;
        while !self.is_exhausted && (self.work as Cost) < budget {
            self.nodes += 1;
            if let Err(culprit) = self.propagate(puzzle) {
                self.note_conflict(puzzle, culprit);
                if self.is_restart_due() {
                    self.restart();
                } else {
                    self.backtrack(puzzle);
                }
            } else if !self.is_root_propagated {
                self.root.copy_from(&self.now);
                self.is_root_propagated = true;
                self.restrict(puzzle);
            } else if let Some(choice) = self.choose(puzzle) {
                self.descend(puzzle, choice);
            } else {
                let is_new = self.read_solution(puzzle);
                self.backtrack(puzzle);
                let wants_more = !is_new || found(&self.solution);
                if !wants_more {
                    break;
                }
            }
        }
        if self.is_exhausted { Progress::Finished } else { Progress::Paused }
    }
}

impl<const W: usize> Walk for Kernel<W> {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        self.cpu.run(
            #[inline(always)]
            |_| self.search.advance(&self.puzzle, budget, found),
        )
    }

    fn nodes(&self) -> u64 {
        self.search.nodes
    }

    fn feature(&self) -> Option<Feature> {
        Some(if self.puzzle.clues.is_empty() { Feature::MaskKernel } else { Feature::DiagramKernel })
    }

    fn share_done(&self) -> Option<f64> {
        Some((1.0 - self.search.share - self.search.other_shares.iter().sum::<f64>()).max(0.0))
    }
}

impl<const W: usize> Restartable for Kernel<W> {
    fn start_afresh(&mut self, restrictions: &[Restriction]) {
        self.search.start_afresh(&self.puzzle, restrictions);
    }

    fn duplicate(&self) -> Box<dyn Restartable> {
        Box::new(self.clone())
    }
}
