//! Depth-first search on bit masks, kept both ways round: the houses read the cells of each value, and the
//! clues the values of each cell. A choice copies all the masks, so nothing is undone.

use super::clues::{Clue, Puzzle, Work};
use super::rules::Compiled;
use crate::Settings;
use crate::methods::propagation::houses::board::{Layer, Node};
use crate::methods::propagation::houses::mask::{Mask, with_words};
use crate::problem::Var;
use crate::problem::bits::ones;
use crate::problem::global::Visits;
use crate::run::cost::race::{WIDE_KERNEL_SHARE, share_of_narrow_kernel};
use crate::run::cpu::Cpu;
use crate::run::portfolio::Racer;
use crate::run::work::{Cost, Progress, Walk};
use crate::run::{Feature, Method};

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

/// `None` if the problem does not fit the masks. It adds to `features` those that it uses.
pub fn racer(
    compiled: &Compiled,
    settings: &Settings,
    features: &mut Vec<Feature>,
) -> Option<Box<dyn Racer>> {
    let problem = &compiled.problem;
    let vars: Vec<Var> =
        (0..problem.vars.len()).filter(|&var| problem.vars[var].definition.is_none()).collect();
    with_words!(vars.len(), W => {
        let puzzle = Puzzle::<W>::new(compiled, &vars, settings.thresholds.rows_an_edge)?;
        let is_narrow = puzzle.masks.iter().all(|mask| mask.count_ones() <= 16) && !puzzle.clues.is_empty();
        if puzzle.clues.iter().any(|clue| matches!(clue.work, Work::Table(_))) {
            features.push(Feature::ClueTable);
        }
        let search = Search::new(&puzzle, compiled);
        Box::new(Kernel { puzzle, search, cpu: Cpu::new(&settings.techniques), is_narrow, spent: 0.0 }) as _
    })
}

struct Kernel<const W: usize> {
    puzzle: Puzzle<W>,
    search: Search<W>,
    cpu: Cpu,
    /// It has clues, on cells of few values.
    is_narrow: bool,
    spent: Cost,
}

impl<const W: usize> Racer for Kernel<W> {
    fn walk(&mut self) -> &mut dyn Walk {
        self
    }

    fn share(&self) -> f64 {
        if self.is_narrow { share_of_narrow_kernel(self.spent) } else { WIDE_KERNEL_SHARE }
    }

    fn outclasses(&self) -> &'static [Method] {
        if self.is_narrow { &[Method::Dynamic, Method::Local] } else { &[] }
    }
}

#[derive(Clone)]
struct Position<const W: usize> {
    open: Mask<W>,
    layers: Vec<Layer<W>>,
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

struct Search<const W: usize> {
    now: Position<W>,
    filled: Vec<u8>,
    /// The position before each choice that stands, and its cell and value. Spare positions follow.
    earlier: Vec<Position<W>>,
    choices: Vec<(usize, usize)>,
    /// The clues to apply.
    waiting: Vec<u64>,
    blame: Vec<f32>,
    /// The cell that was last chosen, or `None` at the root.
    chosen: Option<usize>,
    is_exhausted: bool,
    conflicts: u64,
    patience: u64,
    nodes: u64,
    work: usize,
    values: Vec<i64>,
    own: Vec<u64>,
    extremes: Vec<(u64, u64)>,
    visits: Visits,
}

impl<const W: usize> Search<W> {
    fn new(Puzzle { board, clues, masks, .. }: &Puzzle<W>, compiled: &Compiled) -> Self {
        let (cells, mut blame) = (masks.len(), vec![1.0; masks.len()]);
        let housed = board.houses.iter().flat_map(|house| house.members());
        for cell in clues.iter().flat_map(|clue| clue.cells.iter().copied()).chain(housed) {
            blame[cell] += FIRST_BLAME;
        }
        let mut waiting = vec![0; clues.len().div_ceil(64)];
        (0..clues.len()).for_each(|at| waiting[at / 64] |= 1 << (at % 64));
        let longest = clues.iter().map(|clue| clue.cells.len()).max().unwrap_or(0);
        let shown = board.start.iter().map(|layer| layer.cells).collect();
        Self {
            now: Position {
                open: Mask::below(cells),
                layers: board.start.clone(),
                masks: masks.clone(),
                shown,
            },
            filled: vec![0; cells],
            earlier: Vec::new(),
            choices: Vec::new(),
            waiting,
            blame,
            chosen: None,
            is_exhausted: false,
            conflicts: 0,
            patience: *RESTARTS.start(),
            nodes: 0,
            work: 0,
            values: compiled.problem.least_values(),
            own: vec![0; longest],
            extremes: vec![(0, 0); longest],
            visits: Visits::new(compiled.diagrams.iter().map(|it| &*it.1)),
        }
    }

    #[inline(always)]
    fn announce(&mut self, puzzle: &Puzzle<W>, cell: usize) {
        let watchers = &puzzle.watchers[cell * self.waiting.len()..];
        self.waiting.iter_mut().zip(watchers).for_each(|(waiting, watchers)| *waiting |= watchers);
    }

    /// Takes values from a cell, both ways round.
    #[inline(always)]
    fn remove(&mut self, puzzle: &Puzzle<W>, cell: usize, values: u64) {
        let (Position { layers, masks, shown, .. }, others) =
            (&mut self.now, !puzzle.board.cells[cell].alone);
        masks[cell] &= !values;
        for value in ones(values) {
            (layers[value].cells, shown[value]) = (layers[value].cells & others, shown[value] & others);
        }
        self.announce(puzzle, cell);
    }

    /// Works the houses until they rest, and shows the clues what that changed.
    #[inline(always)]
    fn search_houses(&mut self, puzzle: &Puzzle<W>) -> Option<()> {
        let Position { open, layers, masks, shown } = &mut self.now;
        let mut node = Node { board: &puzzle.board, open: *open, layers, filled: &mut self.filled };
        self.work += 15 * W * masks.len().min(shown.len());
        node.propagate().ok()?;
        let (filled, mut changed) = (*open & !node.open, Mask::EMPTY);
        *open = node.open;
        for (value, (shown, layer)) in shown.iter_mut().zip(&*layers).enumerate() {
            let lost = *shown & !layer.cells & *open;
            lost.members().for_each(|cell| masks[cell] &= !(1 << (value % 64)));
            (*shown, changed) = (layer.cells, changed | lost);
        }
        for cell in filled.members() {
            let mask = 1 << (self.filled[cell] % 64);
            if std::mem::replace(&mut masks[cell], mask) != mask {
                changed = changed | puzzle.board.cells[cell].alone;
            }
        }
        self.work += 30 * (changed | filled).len() as usize;
        changed.members().for_each(|cell| self.announce(puzzle, cell));
        Some(())
    }

    /// On a conflict, gives the clue that met it, if one did.
    #[inline(always)]
    fn propagate(&mut self, puzzle: &Puzzle<W>) -> Result<(), Option<usize>> {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            self.search_houses(puzzle).ok_or(None)?;
            while let Some(word) = self.waiting.iter().position(|&word| word != 0) {
                let bit = self.waiting[word].trailing_zeros() as usize;
                let clue = &puzzle.clues[64 * word + bit];
                self.waiting[word] &= !(1 << bit);
                if self.apply(puzzle, clue).ok_or(Some(64 * word + bit))? {
                    has_changed = true;
                    self.waiting[word] &= !(u64::from(!matches!(clue.work, Work::Sum(_))) << bit);
                    // The houses can wait for the other clues, unless there is a cell to fill.
                    let Position { open, masks, .. } = &self.now;
                    if (clue.with_peers & *open).members().any(|cell| masks[cell].is_power_of_two()) {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether it changed anything.
    #[inline(always)]
    fn apply(&mut self, puzzle: &Puzzle<W>, clue: &Clue<W>) -> Option<bool> {
        let own = &mut self.own[..clue.cells.len()];
        own.iter_mut().zip(&clue.cells).for_each(|(own, &cell)| *own = self.now.masks[cell]);
        self.work += 20 + 4 * own.len();
        let mut needed = match &clue.work {
            Work::Diagram(walks, placings) => {
                walks.narrow(own, placings, &mut self.visits, &mut self.work)?
            }
            Work::Table(table) => table.narrow(own, &mut self.work)?,
            Work::Sum(sum) => {
                self.work += 12 * own.len();
                sum.narrow(own, &mut self.extremes).map(|()| 0)?
            }
        };
        let mut has_changed = false;
        for (place, &cell) in clue.cells.iter().enumerate() {
            let (before, after) = (self.now.masks[cell], self.now.masks[cell] & self.own[place]);
            needed &= !if after.is_power_of_two() && clue.with_peers.contains(cell) { after } else { 0 };
            if before != after {
                (after != 0).then_some(())?;
                self.remove(puzzle, cell, before & !after);
                has_changed = true;
            }
        }
        // A value that the clue needs is lost to any cell that differs from all that can hold it.
        for value in ones(needed) {
            let cells = self.now.layers[value].cells & self.now.open;
            let places = Some(cells & clue.with_peers).filter(|places| !places.is_empty())?;
            let lost = puzzle.board.seeing(places, cells);
            self.now.layers[value].cells = cells & !lost;
            has_changed |= !lost.is_empty();
        }
        Some(has_changed)
    }

    /// The cell with the most blame for each of its values, or a value with just two places in a house.
    #[inline(always)]
    fn choose(&mut self, puzzle: &Puzzle<W>) -> Option<(usize, usize)> {
        let Position { open, layers, masks, .. } = &self.now;
        // Positive floats are ordered as their bits are.
        let rank = |cell: usize, options: u32| {
            u64::from((self.blame[cell] / (options as f32 - DISCOUNT).abs()).to_bits()) << 32
                | u64::from(!(cell as u16)) << 8
        };
        let by_cell =
            |cell: usize| rank(cell, masks[cell].count_ones()) | u64::from(masks[cell].trailing_zeros());
        let mut best = open.members().map(by_cell).max()?;
        let cell_of = |best: u64| usize::from(!((best >> 8) as u16));
        self.work += 4 * masks.len();
        // A choice that has just failed is followed up on its own cell.
        let is_fresh = self.choices.last().is_some_and(|it| Some(it.0) == self.chosen);
        if is_fresh && masks[cell_of(best)].count_ones() > 2 {
            for (value, layer) in layers.iter().enumerate() {
                for house in layer.needy.members() {
                    let places = layer.cells & puzzle.board.houses[house];
                    if places.len() == 2 {
                        best = best.max(rank(places.first(), 2).max(rank(places.last(), 2)) | value as u64);
                    }
                }
                self.work += 2 * puzzle.board.houses.len();
            }
        }
        Some((cell_of(best), best as usize % 64))
    }

    #[inline(always)]
    fn note_conflict(&mut self, culprit: Option<&Clue<W>>) {
        self.waiting.fill(0);
        culprit.iter().flat_map(|clue| &clue.cells).for_each(|&cell| self.blame[cell] += 1.0);
        self.chosen.inspect(|&cell| self.blame[cell] += CHOSEN_BLAME);
        self.conflicts += 1;
        if self.conflicts.is_multiple_of(CONFLICTS_A_DECAY) {
            self.blame.iter_mut().for_each(|blame| *blame = (*blame / 2.0).max(0.01));
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, puzzle: &Puzzle<W>) {
        let Some((cell, value)) = self.choices.pop() else { return self.is_exhausted = true };
        std::mem::swap(&mut self.now, &mut self.earlier[self.choices.len()]);
        self.remove(puzzle, cell, 1 << value);
        self.chosen = Some(cell);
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
                self.note_conflict(culprit.map(|at| &puzzle.clues[at]));
                if self.conflicts >= self.patience
                    && RESTARTS.contains(&self.patience)
                    && self.choices.len() > 1
                {
                    self.patience *= 4;
                    self.choices.clear();
                    self.now.copy_from(&self.earlier[0]);
                    self.chosen = None;
                } else {
                    self.backtrack(puzzle);
                }
                continue;
            }
            let Some((cell, value)) = self.choose(puzzle) else {
                for (&(var, base), mask) in puzzle.vars.iter().zip(&self.now.masks) {
                    self.values[var] = base + i64::from(mask.trailing_zeros());
                }
                self.backtrack(puzzle);
                self.work += 100 * puzzle.vars.len();
                if found(&self.values) { continue } else { break }
            };
            match self.earlier.get_mut(self.choices.len()) {
                Some(spare) => spare.copy_from(&self.now),
                None => self.earlier.push(self.now.clone()),
            }
            self.choices.push((cell, value));
            self.remove(puzzle, cell, self.now.masks[cell] & !(1 << value));
            self.chosen = Some(cell);
        }
        if self.is_exhausted { Progress::Finished } else { Progress::Paused }
    }
}

impl<const W: usize> Walk for Kernel<W> {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        self.spent += budget;
        self.cpu.run(
            #[inline(always)]
            |_| self.search.advance(&self.puzzle, budget, found),
        )
    }

    fn nodes(&self) -> u64 {
        self.search.nodes
    }

    fn feature(&self) -> Option<Feature> {
        Some(Feature::DiagramKernel)
    }
}
