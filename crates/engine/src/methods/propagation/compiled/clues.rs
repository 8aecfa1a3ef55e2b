//! A compiled problem as a board of cells that differ, and clues on a bit mask for each cell.

use super::groups::plain_group;
use super::rules::Compiled;
use super::sum::Sum;
use super::table::Table;
use crate::methods::propagation::houses::board::Board;
use crate::methods::propagation::houses::mask::Mask;
use crate::problem::bits::words_of;
use crate::problem::global::{Placing, Walks};
use crate::problem::{Constraint, Var};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub enum Work {
    Diagram(Arc<Walks>, Vec<Placing>),
    Table(Arc<Table>),
    Sum(Sum),
}

pub struct Clue<const W: usize> {
    pub work: Work,
    pub cells: Vec<usize>,
    /// Those of its cells that differ from some cell.
    pub with_peers: Mask<W>,
}

pub struct Puzzle<const W: usize> {
    pub board: Board<W>,
    /// Quick ones come first.
    pub clues: Vec<Clue<W>>,
    /// For each cell: its variable and what its bit 0 stands for, its values, and a bit for each of its clues.
    pub vars: Vec<(Var, i64)>,
    pub masks: Vec<u64>,
    pub watchers: Vec<u64>,
}

impl<const W: usize> Puzzle<W> {
    /// `vars` are those that are searched. `None` if any rule is not a group, a diagram or a sum, or
    /// if a cell has too many values.
    pub fn new(
        Compiled { problem, groups, diagrams, covers_definitions, .. }: &Compiled,
        vars: &[Var],
        rows_an_edge: usize,
    ) -> Option<Self> {
        let has_peers = |var: &&Var| !groups.peers[**var].is_empty();
        let common = vars.iter().filter(has_peers).map(|&var| problem.domain(var).min()).min().unwrap_or(0);
        let base = |var: Var| if has_peers(&&var) { common } else { problem.domain(var).min() };
        let fits =
            |&var: &Var| problem.domain(var).max().abs_diff(base(var)) < 64 && base(var).abs() < 1 << 20;
        (*covers_definitions && vars.iter().all(fits)).then_some(())?;
        let bases: Vec<i64> = (0..problem.vars.len()).map(base).collect();
        let above = |var: Var| (problem.domain(var).min() - base(var)) as u32;
        let cell = |var: &Var| vars.partition_point(|earlier| earlier < var);
        let clue = |work: Work, own: &[Var]| Clue {
            work,
            cells: own.iter().map(cell).collect(),
            with_peers: own.iter().filter(has_peers).map(cell).collect(),
        };
        let mut clues = Vec::new();
        for constraint in problem.constraints.iter().filter(|it| plain_group(it, problem).is_none()) {
            let Constraint::Linear { form, allowed } = constraint else { return None };
            form.terms.iter().all(|term| term.1.abs() < 1 << 30).then_some(())?;
            let sum = Sum::new(form, allowed, &bases, groups);
            let cells = sum.cells.clone();
            clues.push((30 * cells.len(), clue(Work::Sum(sum), &cells)));
        }
        let mut tables = FxHashMap::default();
        for (own, walks) in diagrams {
            let placing = |var: &Var| Placing { shift: above(*var), is_counted: has_peers(&var) };
            let placings: Vec<Placing> = own.iter().map(placing).collect();
            let table = tables
                .entry((Arc::as_ptr(walks), placings.clone()))
                .or_insert_with(|| Table::new(walks, &placings, rows_an_edge).map(Arc::new));
            let work = table.clone().map_or_else(|| Work::Diagram(Arc::clone(walks), placings), Work::Table);
            clues.push((walks.edges(), clue(work, own)));
        }
        clues.sort_by_key(|&(cost, _)| cost);
        let clues: Vec<Clue<W>> = clues.into_iter().map(|(_, clue)| clue).collect();
        let words = clues.len().div_ceil(64);
        let mut watchers = vec![0; vars.len() * words];
        for (at, clue) in clues.iter().enumerate() {
            clue.cells.iter().for_each(|cell| watchers[cell * words + at / 64] |= 1 << (at % 64));
        }
        let masks: Vec<u64> =
            vars.iter().map(|&var| words_of(problem.domain(var))[0] << above(var)).collect();
        let board = Board::new(&masks, groups.all.iter().map(|group| group.iter().map(cell).collect()));
        Some(Self {
            board,
            clues,
            vars: vars.iter().map(|&var| (var, bases[var])).collect(),
            masks,
            watchers,
        })
    }
}
