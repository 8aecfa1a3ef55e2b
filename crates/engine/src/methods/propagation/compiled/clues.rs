//! A compiled problem as a board of cells that differ, and clues on a bit mask for each cell.

use super::automaton::Automaton;
use super::groups::plain_group;
use super::rules::{Compiled, MOST_SHORT_CELLS, PlacedDiagram};
use super::sum::Sum;
use super::table::Table;
use crate::methods::propagation::houses::board::Board;
use crate::methods::propagation::houses::mask::Mask;
use crate::problem::bits::words_of;
use crate::problem::global::{Placing, Walks};
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Var};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// These keep a sum over masks far from overflow.
const LARGEST_BASE: i64 = 1 << 20;
const LARGEST_FACTOR: i64 = 1 << 30;
/// A cell of a sum costs about as much as so many edges of a diagram.
const EDGES_A_SUMMAND: usize = 30;

/// How a clue narrows its cells' masks.
#[derive(Clone)]
pub enum Pruner {
    Diagram(Arc<Walks>, Vec<Placing>),
    Table(Arc<Table>),
    Automaton(Arc<Automaton>),
    Sum(Arc<Sum>),
}

pub struct Clue<const W: usize> {
    pub pruner: Pruner,
    pub cells: Vec<usize>,
    /// Those of its cells that differ from some cell.
    pub with_peers: Mask<W>,
    /// Of applying it, in edges of a diagram.
    pub cost: usize,
}

impl<const W: usize> Clue<W> {
    /// Whether it is the diagram of a long rule, in any form.
    pub fn is_long_walk(&self) -> bool {
        self.cells.len() > MOST_SHORT_CELLS && !matches!(self.pruner, Pruner::Sum(_))
    }
}

/// Cells are numbered from 0, in the order of their variables.
pub struct Puzzle<const W: usize> {
    pub board: Board<W>,
    /// Quick ones come first.
    pub clues: Vec<Clue<W>>,
    /// For each cell, its variable.
    pub vars: Vec<Var>,
    /// For each variable, the value that its bit 0 stands for.
    pub bases: Vec<i64>,
    /// For each cell, a bit for each of its values.
    pub masks: Vec<u64>,
    /// For each cell, some words with a bit for each of its clues.
    pub watchers: Vec<u64>,
}

impl<const W: usize> Puzzle<W> {
    /// `vars` are those that are searched. `None` if any rule is not a group, a diagram or a sum, or
    /// if a cell has too many values.
    pub fn new(compiled: &Compiled, vars: Vec<Var>, rows_an_edge: usize) -> Option<Self> {
        let reader = Reader::new(compiled, vars);
        if !compiled.covers_definitions || !reader.fits_masks() {
            return None;
        }
        let mut clues = reader.sums()?;
        clues.extend(reader.diagrams(rows_an_edge));
        clues.order_by_key(|clue| clue.cost);

        let words = clues.len().div_ceil(64);
        let mut watchers = vec![0; reader.vars.len() * words];
        for (at, clue) in clues.iter().enumerate() {
            for cell in &clue.cells {
                watchers[cell * words + at / 64] |= 1 << (at % 64);
            }
        }

        let masks: Vec<u64> = reader.vars.iter().map(|&var| reader.mask(var)).collect();
        let groups =
            compiled.groups.all.iter().map(|group| group.iter().map(|&var| reader.cell(var)).collect());
        let board = Board::new(&masks, groups);
        Some(Self { board, clues, vars: reader.vars, bases: reader.bases, masks, watchers })
    }
}

/// Turns variables into cells and values into bits.
struct Reader<'a> {
    compiled: &'a Compiled,
    vars: Vec<Var>,
    bases: Vec<i64>,
}

impl<'a> Reader<'a> {
    fn new(compiled: &'a Compiled, vars: Vec<Var>) -> Self {
        // Cells that must differ have to agree on what each bit stands for. Others start at their own least value.
        let has_peers = |var: Var| !compiled.groups.peers[var].is_empty();
        let least = compiled.problem.least_values();
        let common = vars.iter().filter(|&&var| has_peers(var)).map(|&var| least[var]).min().unwrap_or(0);
        let bases = (0..least.len()).map(|var| if has_peers(var) { common } else { least[var] }).collect();
        Self { compiled, vars, bases }
    }

    fn has_peers(&self, var: Var) -> bool {
        !self.compiled.groups.peers[var].is_empty()
    }

    fn fits_masks(&self) -> bool {
        self.vars.iter().all(|&var| {
            let base = self.bases[var];
            self.compiled.problem.domain(var).max().abs_diff(base) < 64 && base.abs() < LARGEST_BASE
        })
    }

    fn cell(&self, var: Var) -> usize {
        self.vars.partition_point(|&earlier| earlier < var)
    }

    /// The bit of the variable's least value.
    fn lowest_bit(&self, var: Var) -> u32 {
        (self.compiled.problem.domain(var).min() - self.bases[var]) as u32
    }

    fn mask(&self, var: Var) -> u64 {
        words_of(self.compiled.problem.domain(var))[0] << self.lowest_bit(var)
    }

    fn clue<const W: usize>(&self, pruner: Pruner, vars: &[Var], cost: usize) -> Clue<W> {
        Clue {
            pruner,
            cells: vars.iter().map(|&var| self.cell(var)).collect(),
            with_peers: vars.iter().filter(|&&var| self.has_peers(var)).map(|&var| self.cell(var)).collect(),
            cost,
        }
    }

    /// The constraints that are left, but for the groups. `None` unless they are all sums.
    fn sums<const W: usize>(&self) -> Option<Vec<Clue<W>>> {
        let Compiled { problem, groups, .. } = self.compiled;
        let mut clues = Vec::new();
        for constraint in &problem.constraints {
            if plain_group(constraint, problem).is_some() {
                continue;
            }
            let Constraint::Linear { form, allowed } = constraint else { return None };
            if form.terms.iter().any(|&(_, factor)| factor.abs() >= LARGEST_FACTOR) {
                return None;
            }
            let sum = Sum::new(form, allowed, &self.bases, groups);
            let vars = sum.cells.clone();
            clues.push(self.clue(Pruner::Sum(Arc::new(sum)), &vars, EDGES_A_SUMMAND * vars.len()));
        }
        Some(clues)
    }

    /// Each diagram, in the form that is quickest to apply. Clues of one shape share that too.
    fn diagrams<const W: usize>(&self, rows_an_edge: usize) -> Vec<Clue<W>> {
        let placing = |&var: &Var| Placing { shift: self.lowest_bit(var), is_counted: self.has_peers(var) };
        let mut pruners = FxHashMap::default();
        let mut clues = Vec::new();
        for PlacedDiagram { cells, walks } in &self.compiled.diagrams {
            let placings: Vec<Placing> = cells.iter().map(placing).collect();
            let pruner = pruners
                .entry((Arc::as_ptr(walks), placings.clone()))
                .or_insert_with(|| pruner_of(walks, placings, rows_an_edge));
            clues.push(self.clue(pruner.clone(), cells, walks.edges()));
        }
        clues
    }
}

fn pruner_of(walks: &Arc<Walks>, placings: Vec<Placing>, rows_an_edge: usize) -> Pruner {
    if placings.len() > MOST_SHORT_CELLS {
        if let Some(automaton) = Automaton::new(walks, &placings) {
            return Pruner::Automaton(Arc::new(automaton));
        }
    } else if let Some(table) = Table::new(walks, &placings, rows_an_edge) {
        return Pruner::Table(Arc::new(table));
    }
    Pruner::Diagram(Arc::clone(walks), placings)
}
