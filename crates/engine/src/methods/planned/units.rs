//! Counts by one plan, in units that are keyed by the variables of its first branches.

use super::rules::{DIGIT, Rules};
use super::search::Cursor;
use crate::methods::machine::{Branch, Lane, Machine, Program, Rows, with_lane};
use crate::problem::{ValueSet, Var};
use crate::run::cost::SLICE;
use crate::run::cpu::Cpu;
use crate::run::key::{Advice, Band, Key};
use crate::run::units::{Subtotal, Units, Worker};
use crate::run::work::Progress;
use crate::run::{Control, Method, Settings, Stats};
use crate::symmetry::Reduction;
use loshu_model::{Int, Rational};
use std::sync::Arc;

/// A branch on a variable that is not in the key multiplies the rows of each unit, so few may come before its end.
const MOST_UNKEYED_ROWS: u64 = 4096;

pub struct PlanUnits {
    pub rules: Rules,
    pub order: Vec<Var>,
    pub program: Arc<Program>,
    pub reduction: Reduction,
    pub bands: Vec<Band>,
    pub cpu: Cpu,
}

/// The longest key of the variables below `cells` that suits a program. Any start of it will do too.
pub fn bands(program: &Program, rules: &Rules, cells: usize) -> Vec<Band> {
    let mut bands = Vec::new();
    let mut unkeyed_rows = 1;
    // Each variable once, at its last digit.
    for &Branch { var, .. } in program.branches.iter().filter(|branch| branch.place_value == 1) {
        if var >= cells {
            unkeyed_rows *= rules.problem.domain(var).size();
            if unkeyed_rows > MOST_UNKEYED_ROWS {
                break;
            }
        } else if unkeyed_rows > 1 && rules.high_digits[var] > 0 {
            // Its digits would multiply those rows again.
            break;
        } else {
            bands.extend(Band::narrowing(&rules.problem, var));
        }
    }
    bands
}

impl Units for PlanUnits {
    fn worker(&self) -> Box<dyn Worker + '_> {
        with_lane!(self.program.width, L => {
            Box::new(PlanWorker::<L> { units: self, cursor: Cursor::new(&self.program, self.cpu) })
        })
    }

    fn longest_key(&self) -> usize {
        self.bands.len()
    }

    fn symmetries(&self) -> Int {
        self.reduction.weight.clone()
    }

    fn meaning(&self, length: usize) -> Option<(Reduction, Key, Advice)> {
        let advice = Advice { method: None, order: self.order.clone() };
        Some((self.reduction.clone(), Key::Cells(self.bands[..length].to_vec()), advice))
    }
}

impl PlanUnits {
    /// The values of `var` in the units whose keys start so.
    fn codes(&self, var: Var, key: &[Int]) -> ValueSet {
        let problem = &self.rules.problem;
        let mut codes = problem.domain(var).clone();
        for (band, number) in self.bands.iter().zip(key).filter(|(band, _)| band.cell == var) {
            codes = codes.intersect(&band.codes(problem, number));
        }
        codes
    }

    /// The level after the last that branches on a variable of these bands.
    fn level_after(&self, bands: &[Band]) -> usize {
        let is_keyed = |branch: &Branch| bands.iter().any(|band| band.cell == branch.var);
        self.program.branches.iter().rposition(is_keyed).map_or(0, |last| last + 1)
    }

    /// The level after the last digit of the variable that `level` branches on.
    fn level_after_digits(&self, level: usize) -> usize {
        level + 1 + self.program.branches[level].place_value.ilog(DIGIT) as usize
    }

    /// What `rows` of `level` lead to, once its variable has a value among `codes`. Its digits so far make `base`.
    fn assign<L: Lane>(
        &self,
        machine: &mut Machine<L>,
        level: usize,
        rows: &Rows<L>,
        codes: &ValueSet,
        base: i64,
    ) -> Rows<L> {
        let Branch { var, place_value } = self.program.branches[level];
        if place_value == 1 {
            let shift = if self.rules.high_digits[var] > 0 { base } else { 0 };
            let wanted = self.rules.spaces[var].as_ref().map_or(0, |space| space.mask(codes, shift));
            return machine.expanded(level, &with_candidates_among(rows, wanted));
        }
        let mut entries = Vec::new();
        for digit in 0..DIGIT {
            let base = base + digit * place_value;
            if !codes.between(base, base + place_value - 1).is_empty() {
                let with_digit = machine.expanded(level, &with_candidates_among(rows, 1 << digit));
                entries.extend(self.assign(machine, level + 1, &with_digit, codes, base).entries);
            }
        }
        Rows { columns: machine.columns(self.level_after_digits(level)), entries }
    }

    /// The rows with this key at level `end`, which is the first of a variable.
    fn rows<L: Lane>(&self, machine: &mut Machine<L>, key: &[Int], end: usize) -> Rows<L> {
        let mut rows = machine.root();
        let mut level = 0;
        while level < end {
            let var = self.program.branches[level].var;
            let least = self.rules.problem.domain(var).min();
            rows = self.assign(machine, level, &rows, &self.codes(var, key), least);
            level = self.level_after_digits(level);
        }
        rows
    }
}

/// The rows with only the `wanted` candidates, less those that then have none.
fn with_candidates_among<L: Lane>(rows: &Rows<L>, wanted: u128) -> Rows<L> {
    let mut entries = Vec::new();
    for row in rows.iter() {
        let candidates = row[0] & L::truncate(wanted as i128);
        if candidates != L::ZERO {
            entries.push(candidates);
            entries.extend_from_slice(&row[1..]);
        }
    }
    Rows { columns: rows.columns, entries }
}

/// The solutions found, by the number of ties that divides the weight of each.
struct Harvest {
    by_ties: Vec<u64>,
    /// Whether the last level has the ties as its second column. If not, each solution has one.
    has_ties: bool,
}

impl Harvest {
    fn new(program: &Program) -> Self {
        let ties = program.columns(program.depth()).get(1);
        let beyond_most_ties = ties.map_or(2, |column| column.low as usize + (1 << column.bits));
        Self { by_ties: vec![0; beyond_most_ties], has_ties: ties.is_some() }
    }

    /// Adds the rows of the machine's last level.
    #[inline(always)]
    fn add<L: Lane>(&mut self, machine: &Machine<L>) {
        let depth = machine.depth();
        let solutions = machine.column(depth, 0).iter().map(|mask| u64::from(mask.ones()));
        if self.has_ties {
            let by_ties = &mut self.by_ties[..];
            for (found, ties) in solutions.zip(machine.column(depth, 1)) {
                by_ties[ties.signed() as usize] += found;
            }
        } else {
            // One batch cannot overflow, and a checked sum does not vectorise.
            self.by_ties[1] += solutions.fold(0, u64::wrapping_add);
        }
    }

    fn weight(&self) -> Rational {
        let mut weight = Rational::ZERO;
        for (ties, &found) in self.by_ties.iter().enumerate().filter(|&(_, &found)| found > 0) {
            weight += Rational::from_parts(found.into(), ties.into());
        }
        weight
    }
}

struct PlanWorker<'a, L> {
    units: &'a PlanUnits,
    cursor: Cursor<L>,
}

impl<L: Lane> Worker for PlanWorker<'_, L> {
    fn extend(&mut self, key: &[Int], visit: &mut dyn FnMut(&[Int])) {
        let units = self.units;
        let band = &units.bands[key.len()];
        let level = units.program.branches.iter().position(|branch| branch.var == band.cell).unwrap_or(0);
        let rows = units.rows(&mut self.cursor.machine, key, level);
        let candidates = rows.iter().fold(0, |all, row| all | row[0].bits());
        if candidates == 0 {
            return;
        }

        let mut codes = units.codes(band.cell, key);
        // The candidates of a wide cell are only its first digits, so there every code is offered.
        if units.rules.high_digits[band.cell] == 0
            && let Some(space) = &units.rules.spaces[band.cell]
        {
            codes = codes.values().filter(|&code| space.bit(code) & candidates != 0).collect();
        }
        band.numbers(&units.rules.problem, codes, visit);
    }

    fn count(&mut self, key: &[Int], _: &Settings, control: Control, stats: &mut Stats) -> Subtotal {
        let units = self.units;
        let top = units.level_after(&units.bands[..key.len()]);
        let rows = units.rows(&mut self.cursor.machine, key, top);
        self.cursor.start(top, rows);

        let mut harvest = Harvest::new(&units.program);
        let stopped = loop {
            let progress = self.cursor.advance(SLICE, |machine| {
                units.cpu.run(
                    #[inline(always)]
                    |_| harvest.add(machine),
                );
                true
            });
            if progress == Progress::Finished {
                break false;
            }
            if control.stopped() {
                // The machine must be left empty for the next key.
                self.cursor.start(0, self.cursor.machine.root());
                break true;
            }
        };
        stats.record(Method::Planned, std::mem::take(&mut self.cursor.machine.nodes));
        Subtotal { count: harvest.weight() * Rational::from(units.reduction.weight.clone()), stopped }
    }
}
