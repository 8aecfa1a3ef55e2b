//! Meeting in the middle, where a rule says what a long sum comes to.
//!
//! What the last few steps add to the sum does not depend on the total so far. So it is tabulated once for each
//! state without its total, and each total looks up what it lacks.

use super::schedule::Schedule;
use crate::shapes::circuit::{Fraction, Gate, GateId, Operation};
use loshu_model::Comparison;
use rustc_hash::FxHashMap;

/// The tail has this power of all the fillings, up to a number that is tabulated in an instant.
const POWER: f64 = 0.25;
const MOST_FILLINGS: f64 = 2000.0;
const ENTRY_BYTES: usize = 64;

/// The fillings of the tail that add each value.
type Table = FxHashMap<Fraction, u32>;

pub struct Tails {
    /// The step after which the tail begins.
    pub cut: usize,
    /// The gates of the total up to there, of the whole sum, and of the rule.
    total: GateId,
    sum: GateId,
    rule: GateId,
    target: Fraction,
    /// The rest of the state.
    others: Vec<GateId>,
    tables: FxHashMap<Box<[Fraction]>, Table>,
    key: Vec<Fraction>,
    pub bytes: usize,
}

impl Tails {
    pub fn of(schedule: &Schedule) -> Option<Self> {
        let Schedule { gates, steps, .. } = schedule;
        let mut readers = vec![0; gates.len()];
        for &operand in gates.iter().flat_map(|gate| &gate.operands) {
            readers[operand] += 1;
        }
        let is_own_sum = |gate: GateId| {
            matches!(gates[gate].operation, Operation::Sum) && readers[gate] == 1 && !schedule.is_rule[gate]
        };
        let equation = |rule: GateId| {
            let Gate { operation: Operation::Compare(Comparison::Equal), operands } = &gates[rule] else {
                return None;
            };
            let sum = operands.iter().copied().find(|&side| is_own_sum(side))?;
            let target = operands
                .iter()
                .copied()
                .find(|&side| matches!(gates[side].operation, Operation::Constant(_)))?;
            Some((rule, sum, target))
        };
        let (rule, sum, target) = (0..gates.len())
            .rev()
            .filter(|&gate| schedule.is_rule[gate] && readers[gate] == 0)
            .find_map(equation)?;

        let all: f64 = steps.iter().map(|step| step.codes.len() as f64).product();
        let wanted = libm::pow(all, POWER);
        let mut cut = steps.len().checked_sub(1)?;
        let mut fillings = 1.0;
        while cut > 0 && fillings < wanted && fillings * steps[cut].codes.len() as f64 <= MOST_FILLINGS {
            fillings *= steps[cut].codes.len() as f64;
            cut -= 1;
        }

        // Each partial sum has the one before it as its first operand.
        let is_in_tail = |gate: GateId| steps[cut + 1..].iter().any(|step| step.gates.contains(&gate));
        let mut total = sum;
        while is_in_tail(total) {
            total = Some(gates[total].operands[0]).filter(|&earlier| is_own_sum(earlier))?;
        }
        if total == sum {
            return None;
        }
        let others = steps[cut].state.iter().copied().filter(|&gate| gate != total).collect();
        let target = schedule.constants[target].clone();
        Some(Self {
            cut,
            total,
            sum,
            rule,
            target,
            others,
            tables: FxHashMap::default(),
            key: Vec::new(),
            bytes: 0,
        })
    }

    /// The solutions that follow the `values` after the cut. It counts the `edges` of any table that it makes.
    pub fn solutions(
        &mut self,
        schedule: &Schedule,
        values: &mut [Fraction],
        codes: &mut [i64],
        edges: &mut u64,
    ) -> u32 {
        let lacking = self.target.plus(&values[self.total].negated());
        let ways = |table: &Table| table.get(&lacking).copied().unwrap_or(0);
        self.key.clear();
        self.key.extend(self.others.iter().map(|&gate| values[gate].clone()));
        if let Some(table) = self.tables.get(&self.key[..]) {
            return ways(table);
        }

        let total = std::mem::replace(&mut values[self.total], Fraction::ZERO);
        let mut table = Table::default();
        *edges += self.tabulate(self.cut + 1, schedule, values, codes, &mut table);
        values[self.total] = total;
        let solutions = ways(&table);
        self.bytes += ENTRY_BYTES * (table.len() + self.key.len());
        self.tables.insert(self.key[..].into(), table);
        solutions
    }

    pub fn forget(&mut self) {
        self.tables = FxHashMap::default();
        self.bytes = 0;
    }

    /// Gives the number of edges.
    fn tabulate(
        &self,
        at: usize,
        schedule: &Schedule,
        values: &mut [Fraction],
        codes: &mut [i64],
        table: &mut Table,
    ) -> u64 {
        let Some(step) = schedule.steps.get(at) else {
            if values[self.sum] != Fraction::Undefined {
                *table.entry(values[self.sum].clone()).or_default() += 1;
            }
            return 0;
        };
        let mut edges = step.codes.len() as u64;
        for &code in &step.codes {
            codes[step.var] = code;
            if schedule.work_out(step, Some(self.rule), values, codes) {
                edges += self.tabulate(at + 1, schedule, values, codes, table);
            }
        }
        edges
    }
}
