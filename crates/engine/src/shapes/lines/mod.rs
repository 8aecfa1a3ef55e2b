//! Finds rows, columns and diagonals among a problem's equations, however its cells are named.

mod layout;

pub use layout::{Gap, LARGEST_WITH_TWO_DIAGONALS, Layout};

use crate::presolve::scopes;
use crate::problem::bits::ones;
use crate::problem::{Constraint, Linear, Problem, ValueSet, Var};
use crate::shapes::LeftOver;
use crate::shapes::pool::Pool;
use std::collections::BTreeSet;

/// Numbers, and cells, are bits of one word.
const MOST_NUMBERS: u64 = 64;
const MOST_CELLS: usize = 64;
/// Of values of the common sum.
const MOST_SUMS: u64 = 2000;
const LARGEST_NUMBER: i64 = 1 << 40;

/// A problem that is one pool under the sums of lines.
#[derive(Clone)]
pub struct Board {
    /// One for each value of the one variable, if any, that the sums depend on.
    pub layouts: Vec<Layout>,
    /// The cells of each row and of each column, ascending.
    pub rows: Vec<Vec<Var>>,
    pub columns: Vec<Vec<Var>>,
    pub left_over: LeftOver,
}

impl Board {
    /// `None` unless that is the whole of the problem.
    pub fn find(problem: &Problem) -> Option<Self> {
        Self::read(problem).filter(|board| board.left_over.is_empty())
    }

    pub fn read(problem: &Problem) -> Option<Self> {
        let Pool { constraint: pool, vars: cells } = Pool::largest(problem)?;
        let numbers = problem.union_of_domains(&cells);
        let fits = numbers.size() <= MOST_NUMBERS
            && numbers.min() > -LARGEST_NUMBER
            && numbers.max() < LARGEST_NUMBER;
        if !fits || cells.len() > MOST_CELLS || cells.iter().any(|&cell| problem.is_defined(cell)) {
            return None;
        }

        let others: Vec<Var> = problem.open_vars().filter(|var| !cells.contains(var)).collect();
        let (common, common_values) = match others[..] {
            [] => (None, &ValueSet::only(0)),
            [var] if problem.domain(var).size() <= MOST_SUMS => (Some(var), problem.domain(var)),
            _ => return None,
        };
        let rules = scopes::rules(problem)?;
        let mut lines = Vec::new();
        let mut other_rules = Vec::new();
        for (at, rule) in rules.iter().enumerate() {
            let equation = rule.constraint.and_then(Constraint::as_equation);
            match equation.and_then(|(form, value)| Line::of(&form.shifted(-value), &cells, common)) {
                Some(line) => lines.push(line),
                None if at == pool => {}
                None => other_rules.push(at),
            }
        }
        let grid = Grid::find(&lines, cells.len()).or_else(|| Grid::find_with_gap(&lines, cells.len()))?;

        let mut layouts = Vec::new();
        let mut narrowed = BTreeSet::new();
        for value in common_values.values() {
            // Lines imply bounds on their cells. A domain that says more than that is left over.
            for (at, &cell) in cells.iter().enumerate() {
                if !implied_domain(at, &lines, &numbers, value).without(problem.domain(cell)).is_empty() {
                    narrowed.insert(cell);
                }
            }
            let layout = grid.layout(&numbers, value)?;
            let can_be_filled = layout.rows.iter().sum::<i64>() == layout.columns.iter().sum::<i64>();
            if can_be_filled {
                layouts.push(layout);
            }
        }

        let cells_of = |line: &Line| {
            let mut own: Vec<Var> = ones(line.cells & !grid.gap).map(|at| cells[at]).collect();
            own.sort_unstable();
            own
        };
        Some(Self {
            layouts,
            rows: grid.rows.iter().map(cells_of).collect(),
            columns: grid.columns.iter().map(cells_of).collect(),
            left_over: LeftOver::of(&rules, other_rules).with_cells(narrowed),
        })
    }

    /// With rows and columns exchanged.
    pub fn transposed(&self) -> Self {
        let layouts = self.layouts.iter().map(Layout::transposed).collect();
        Self {
            layouts,
            rows: self.columns.clone(),
            columns: self.rows.clone(),
            left_over: self.left_over.clone(),
        }
    }
}

/// The numbers that the bounds of its lines leave the cell at this place.
fn implied_domain(cell: usize, lines: &[Line], numbers: &ValueSet, common: i64) -> ValueSet {
    let mut left = numbers.clone();
    for line in lines.iter().filter(|line| line.cells >> cell & 1 == 1) {
        let others = i64::from(line.cells.count_ones()) - 1;
        let sum = line.sum(common);
        left = left.between(sum - others * numbers.max(), sum - others * numbers.min());
    }
    left
}

/// Some cells, as a mask, which add up to `constant + slope × the common sum's variable`.
#[derive(Clone, Copy)]
struct Line {
    cells: u64,
    constant: i64,
    slope: i64,
}

impl Line {
    /// `None` unless the form, which is zero, plainly adds up some of `cells`.
    fn of(form: &Linear, cells: &[Var], common: Option<Var>) -> Option<Self> {
        let terms = || form.terms.iter().filter(|&&(var, _)| Some(var) != common);
        let &(_, sign) = terms().next()?;
        let mut mask = 0;
        for &(var, factor) in terms() {
            if factor != sign || sign.abs() != 1 {
                return None;
            }
            mask |= 1 << cells.iter().position(|&cell| cell == var)?;
        }
        let slope = common.map_or(0, |var| -sign * form.factor(var));
        if slope.abs() > 1 {
            return None;
        }
        Some(Self { cells: mask, constant: -sign * form.constant, slope })
    }

    fn sum(&self, common: i64) -> i64 {
        self.constant + self.slope * common
    }

    /// Whether it has just one cell of each of them.
    fn crosses(&self, others: &[Self]) -> bool {
        others.iter().all(|other| (self.cells & other.cells).count_ones() == 1)
    }
}

/// Two partitions of the cells that cross, and up to two lines that cross both.
struct Grid {
    rows: Vec<Line>,
    columns: Vec<Line>,
    diagonals: Vec<Line>,
    /// The bit of a cell that the problem lacks, or 0.
    gap: u64,
}

impl Grid {
    /// `None` unless every line has a part in it.
    fn find(lines: &[Line], cells: usize) -> Option<Self> {
        // A row is parallel to other rows only: a diagonal or a column meets every one of them.
        let parallel_to = |first: &Line| -> Vec<Line> {
            let is_parallel = |line: &Line| line.cells == first.cells || line.cells & first.cells == 0;
            lines.iter().copied().filter(is_parallel).collect()
        };
        let partitions: Vec<Vec<Line>> =
            lines.iter().take(64).map(parallel_to).filter(|family| is_partition(family, cells)).collect();
        for rows in &partitions {
            for columns in &partitions {
                if let Some(grid) = Self::with_partitions(rows, columns, lines, cells) {
                    return Some(grid);
                }
            }
        }
        None
    }

    fn with_partitions(rows: &[Line], columns: &[Line], lines: &[Line], cells: usize) -> Option<Self> {
        if rows.len() * columns.len() != cells || !rows.iter().all(|row| row.crosses(columns)) {
            return None;
        }
        let is_other = |line: &Line| rows.iter().chain(columns).all(|known| known.cells != line.cells);
        let diagonals: Vec<Line> = lines.iter().copied().filter(is_other).collect();
        let are_few = match diagonals[..] {
            [] | [_] => true,
            [first, second] => rows.len() <= LARGEST_WITH_TWO_DIAGONALS && first.cells != second.cells,
            _ => false,
        };
        let has_every_line = rows.len() + columns.len() + diagonals.len() == lines.len();
        if !are_few
            || !has_every_line
            || !diagonals.iter().all(|line| line.crosses(rows) && line.crosses(columns))
        {
            return None;
        }
        Some(Self { rows: rows.to_vec(), columns: columns.to_vec(), diagonals, gap: 0 })
    }

    /// A square board with one more cell, which the short lines pass through.
    fn find_with_gap(lines: &[Line], cells: usize) -> Option<Self> {
        let size = (cells + 1).isqrt();
        if size * size != cells + 1 || cells >= MOST_CELLS {
            return None;
        }
        let gap = 1 << cells;
        let mut lines = lines.to_vec();
        for line in &mut lines {
            if (line.cells.count_ones() as usize) < size {
                line.cells |= gap;
            }
        }
        Some(Self { gap, ..Self::find(&lines, cells + 1)? })
    }

    /// For one value of the common sum. `None` if the sums are too varied for the diagonals or the gap,
    /// or the gap's number cannot join the pool.
    fn layout(&self, numbers: &ValueSet, common: i64) -> Option<Layout> {
        let mut numbers: Vec<i64> = numbers.values().collect();
        let mut gap = None;
        let mut given = 0;
        if let Some(row) = self.rows.iter().position(|row| row.cells & self.gap != 0) {
            // The given is what its row falls short of another by.
            let other_row = if row == 0 { 1 } else { 0 };
            given = self.rows[other_row].sum(common) - self.rows[row].sum(common);
            let Err(number) = numbers.binary_search(&given) else { return None };
            if numbers.len() as u64 == MOST_NUMBERS {
                return None;
            }
            numbers.insert(number, given);
            let diagonal_row = self.diagonals.first().map_or(row, |first| self.meeting_row(self.gap, first));
            gap = Some(Gap { number, row, diagonal_row });
        }

        let whole_sum = |line: &Line| line.sum(common) + if line.cells & self.gap == 0 { 0 } else { given };
        let [mut rows, mut columns, diagonals] = [&self.rows, &self.columns, &self.diagonals]
            .map(|lines| lines.iter().map(whole_sum).collect::<Vec<i64>>());
        rows.sort_unstable();
        columns.sort_unstable();
        let is_uniform = rows.first() == rows.last() && columns.first() == columns.last();
        if !is_uniform && (!diagonals.is_empty() || gap.is_some()) {
            return None;
        }
        Some(Layout { numbers, rows, columns, diagonals, pattern: self.pattern(), gap })
    }

    /// The row where `diagonal` meets the column of `cell`.
    fn meeting_row(&self, cell: u64, diagonal: &Line) -> usize {
        let holding =
            |lines: &[Line], cell: u64| lines.iter().position(|line| line.cells & cell != 0).unwrap_or(0);
        let column = self.columns[holding(&self.columns, cell)];
        holding(&self.rows, column.cells & diagonal.cells)
    }

    /// See [`Layout::pattern`].
    fn pattern(&self) -> Vec<usize> {
        let [first, second] = &self.diagonals[..] else { return Vec::new() };
        self.rows.iter().map(|row| self.meeting_row(row.cells & first.cells, second)).collect()
    }
}

/// Whether several lines hold each of so many cells just once.
fn is_partition(lines: &[Line], cells: usize) -> bool {
    let total_length: u32 = lines.iter().map(|line| line.cells.count_ones()).sum();
    let union = lines.iter().fold(0, |all, line| all | line.cells);
    lines.len() > 1 && total_length as usize == cells && union.count_ones() == total_length
}
