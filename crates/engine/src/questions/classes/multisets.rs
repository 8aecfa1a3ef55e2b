//! Lines that may stand in any order, and that no rule ties to each other, are a multiset. If they must
//! only differ, they are a set.
//!
//! A cycle of l lines, with an exchange within each line, is unchanged if its first line is unchanged by the l-th
//! power of that exchange. So the sum over all orders of the lines follows from counts of one line (Pólya).

use super::burnside::Counts;
use super::conjugacy::{Cycle, each_kind};
use super::rewriting::{Exchange, Numbers, Reading, Rewriter, Substitution, with_rules};
use super::unchanged::Term;
use crate::presolve::Lookout;
use crate::presolve::parts::product;
use crate::{Feature, Stopped};
use loshu_model::{
    CellId, ExprId, Group, Int, Lines, Model, Permutation, Rational, UpTo, Values, common_divisor,
};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// What it costs to multiply two counts.
const A_PRODUCT: usize = 50;

pub struct Multisets {
    /// How many lines there are.
    size: usize,
    all_differ: bool,
    /// One line as a puzzle, and the exchanges that act on all the lines alike.
    line: Model,
    within: UpTo,
}

impl Multisets {
    /// The model has even domains, and respects the group.
    pub fn of(model: &Model, up_to: &UpTo) -> Option<Self> {
        let lines = up_to.lines;
        let transposes = up_to.listed.generators().iter().any(|it| lines.are_transposed_by(it));
        if model.cells.len() != lines.cells() || model.pool.is_some() || transposes {
            return None;
        }
        let rows_first = lines.moving_rows() >= lines.moving_columns();
        [rows_first, !rows_first].into_iter().find_map(|of_rows| Self::of_lines(model, up_to, of_rows))
    }

    fn of_lines(model: &Model, up_to: &UpTo, of_rows: bool) -> Option<Self> {
        let Lines { height, width, rows, columns } = up_to.lines;
        let size = if of_rows { up_to.lines.moving_rows() } else { up_to.lines.moving_columns() };
        let length = if of_rows { width } else { height };
        let line_of = |cell: &CellId| if of_rows { cell.index() / width } else { cell.index() % width };
        let place_of = |cell: usize| if of_rows { cell % width } else { cell / width } as u32;
        let cell_at = |place: usize| if of_rows { place } else { place * width };
        if size == 0 {
            return None;
        }

        let numbers = Numbers::of(up_to);
        let mut rewriter = Rewriter::new(model, &numbers);
        let mut substitution = Substitution::of(&Exchange::identity(up_to, &numbers), model, up_to);
        let rules = rewriter.rules(&substitution);
        let rules = with_rules(model, rewriter.exprs.clone(), rules);
        let is_across =
            |&rule: &ExprId| rules.exprs.cells(rule).array_windows().any(|[a, b]| line_of(a) != line_of(b));
        let (across, along): (BTreeSet<_>, BTreeSet<_>) = rules.conjuncts().into_iter().partition(is_across);
        let all_differ = !across.is_empty();
        if all_differ {
            let mut cells = vec![Vec::new(); size];
            for cell in (0..model.cells.len() as u32).map(CellId) {
                cells[line_of(&cell)].push(cell);
            }
            let mut pairs = (0..size).flat_map(|a| (0..a).map(move |b| (a, b)));
            let is_stated = |(a, b): (usize, usize)| {
                across.contains(&rewriter.differ(&cells[a], &cells[b], &substitution))
            };
            if across.len() != size * (size - 1) / 2 || !pairs.all(is_stated) {
                return None;
            }
        }

        // A line of a solution could stand in any place, so one line may as well bear the rules of all.
        for Reading { cell, .. } in &mut substitution.readings {
            *cell = CellId(place_of(cell.index()));
        }
        let along = with_rules(model, rewriter.exprs, along);
        let mut rewriter = Rewriter::new(&along, &numbers);
        let rules = BTreeSet::from_iter(rewriter.rules(&substitution));
        let cells = (0..length).map(|place| model.cells[cell_at(place)].clone()).collect();
        let line = with_rules(&Model { cells, ..Model::default() }, rewriter.exprs, rules);

        let along =
            |exchange: &Permutation| (0..length).map(|at| place_of(exchange[cell_at(at)] as usize)).collect();
        let generators: Vec<Permutation> = up_to.listed.generators().iter().map(along).collect();
        let within = UpTo {
            listed: Group::generate(length, &generators, usize::MAX)?,
            lines: Lines { height: 1, width: length, rows: false, columns: rows && columns },
            values: Values { sets: up_to.values.sets.clone(), cells: vec![up_to.values.reach(0); length] },
        };
        Some(Self { size, all_differ, line, within })
    }

    /// The number of classes, and of solutions.
    pub fn count(&self, counts: &mut Counts) -> Result<(Rational, Int), Stopped> {
        counts.stats.features.insert(Feature::Multisets);
        let lines = counts.solutions(&self.line)?;
        let choices = |earlier: usize| if self.all_differ { &lines - earlier } else { lines.clone() };
        let solutions = product((0..self.size).map(choices).collect());
        if solutions.is_zero() {
            return Ok((Rational::ZERO, solutions));
        }

        let numbers = &Numbers::of(&self.within);
        let mut lookout = Lookout::new(counts.control.stop);
        let mut sum = Int::ZERO;
        each_kind(&self.within, numbers, self.size, &mut |cell_cycles, value_cycles, alike| {
            // Powers that split each cycle alike have the same powers themselves.
            let mut by_splits: FxHashMap<Vec<usize>, Int> = FxHashMap::default();
            let mut unchanged_lines = Vec::new();
            for exponent in 1..=self.size {
                let splits: Vec<usize> =
                    cell_cycles.iter().chain(value_cycles).map(|it| pieces(it, exponent)).collect();
                if !by_splits.contains_key(&splits) {
                    let term = Term {
                        model: &self.line,
                        values: &self.within.values,
                        numbers,
                        cell_cycles: &power(cell_cycles, exponent),
                        value_cycles: &power(value_cycles, exponent),
                    };
                    by_splits.insert(splits.clone(), counts.unchanged(&term, &mut lookout)?);
                }
                unchanged_lines.push(by_splits[&splits].clone());
            }
            if self.all_differ {
                // A multiset is a set and twice another multiset, whose series is thus divided out.
                for half in (1..=self.size / 2).rev() {
                    let doubled = &unchanged_lines[half - 1] * 2;
                    unchanged_lines[2 * half - 1] -= doubled;
                }
            }
            sum += unchanged_multisets(&unchanged_lines, &mut lookout)? * alike;
            Ok(())
        })?;
        Ok((Rational::from(sum) / Rational::from(self.within.order()), solutions))
    }
}

/// How many multisets an exchange leaves unchanged, from the lines that each of its powers does.
fn unchanged_multisets(unchanged_lines: &[Int], lookout: &mut Lookout) -> Result<Int, Stopped> {
    let mut of_size = vec![Int::ONE];
    for size in 1..=unchanged_lines.len() {
        lookout.spend(A_PRODUCT * size * (1 + size / 20))?;
        let ways: Int =
            unchanged_lines.iter().zip(of_size.iter().rev()).map(|(lines, rest)| lines * rest).sum();
        of_size.push(ways / size);
    }
    Ok(of_size.swap_remove(unchanged_lines.len()))
}

/// How many cycles a power of this one has.
fn pieces(cycle: &Cycle, exponent: usize) -> usize {
    common_divisor(&[cycle.len() as i64, exponent as i64]) as usize
}

fn power(cycles: &[Cycle], exponent: usize) -> Vec<Cycle> {
    let mut powered = Vec::new();
    for cycle in cycles {
        let pieces = pieces(cycle, exponent);
        for first in 0..pieces {
            let steps = 0..cycle.len() / pieces;
            powered.push(steps.map(|step| cycle[(first + step * exponent) % cycle.len()]).collect());
        }
    }
    powered
}
