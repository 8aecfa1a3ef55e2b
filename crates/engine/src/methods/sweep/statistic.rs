//! A linear form as what each edge of a sweep adds to it.

use super::legend::Legend;
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Linear, Problem, Var};
use dashu_base::Gcd;

/// Of a legend's labels, over all its steps.
const MOST_GAINS: usize = 1 << 24;

/// The form's value on a trail is `least + unit × total`, where the total is that of its edges' gains.
#[derive(Debug)]
pub struct Statistic {
    /// By step and label.
    pub gains: Vec<Vec<u64>>,
    pub least: i64,
    pub unit: i64,
    /// No total is greater.
    pub span: u64,
}

/// The open cells that a variable depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Support {
    Nothing,
    Only(Var),
    Several,
}

/// A form as a constant and a function of each open cell.
struct Addends<'a> {
    problem: &'a Problem,
    form: &'a Linear,
    constant: i64,
    /// For each cell, the variables that depend on it alone, ascending, if the form reads any of them.
    dependents: Vec<Vec<Var>>,
    /// Right for the variables that depend on nothing.
    values: Vec<i64>,
}

/// A problem with the same solutions, in which each term of the form depends on at most one cell.
pub struct Localised {
    pub problem: Problem,
    pub form: Linear,
    /// The new cells, each with the defined variable that it equals.
    copies: Vec<(Var, Var)>,
}

fn supports(problem: &Problem) -> Vec<Support> {
    let mut supports: Vec<Support> = Vec::with_capacity(problem.vars.len());
    for (var, variable) in problem.vars.iter().enumerate() {
        let mut support = Support::Nothing;
        match &variable.definition {
            _ if variable.domain.size() <= 1 => {}
            None => support = Support::Only(var),
            Some(definition) => {
                for operand in definition.vars() {
                    support = match (support, supports[operand]) {
                        (Support::Nothing, other) | (other, Support::Nothing) => other,
                        (one, other) if one == other => one,
                        _ => Support::Several,
                    };
                }
            }
        }
        supports.push(support);
    }
    supports
}

/// Whether each term depends on at most one cell.
pub fn is_local(problem: &Problem, form: &Linear) -> bool {
    let supports = supports(problem);
    form.vars().all(|var| supports[var] != Support::Several)
}

impl Localised {
    /// A term that reads several cells becomes a cell of its own, which a rule ties to them.
    pub fn new(problem: &Problem, form: &Linear) -> Self {
        let supports = supports(problem);
        let mut problem = problem.clone();
        let mut terms = form.terms.clone();
        let mut copies = Vec::new();
        for (var, _) in terms.iter_mut().filter(|(var, _)| supports[*var] == Support::Several) {
            let copy = problem.add_var(problem.domain(*var).clone(), None);
            problem.constraints.push(Constraint::equation(Linear::new([(*var, 1), (copy, -1)], 0), 0));
            copies.push((copy, *var));
            *var = copy;
        }
        Self { problem, form: Linear::new(terms, form.constant), copies }
    }

    pub fn has_new_cells(&self) -> bool {
        !self.copies.is_empty()
    }

    /// An `order` of the old cells, with each new one just after the last that it reads.
    pub fn extend_order(&self, order: &[Var]) -> Vec<Var> {
        let mut turns = vec![0; self.problem.vars.len()];
        for (turn, &cell) in order.iter().enumerate() {
            turns[cell] = turn;
        }
        for (var, variable) in self.problem.vars.iter().enumerate() {
            if let Some(definition) = &variable.definition {
                turns[var] = definition.vars().into_iter().map(|operand| turns[operand]).max().unwrap_or(0);
            }
        }
        let mut extended = order.to_vec();
        for &(copy, original) in &self.copies {
            turns[copy] = turns[original];
            extended.push(copy);
        }
        extended.order_by_key(|&cell| turns[cell]);
        extended
    }
}

impl<'a> Addends<'a> {
    /// `None` if a term reads several cells.
    fn new(problem: &'a Problem, form: &'a Linear) -> Option<Self> {
        let supports = supports(problem);
        let mut addends = Self {
            problem,
            form,
            constant: form.constant,
            dependents: vec![Vec::new(); problem.vars.len()],
            values: problem.least_values(),
        };
        for var in (0..supports.len()).filter(|&var| supports[var] == Support::Nothing) {
            addends.work_out(var);
        }

        let mut is_read = vec![false; supports.len()];
        for &(var, factor) in &form.terms {
            match supports[var] {
                Support::Nothing => addends.constant += factor * addends.values[var],
                Support::Only(cell) => is_read[cell] = true,
                Support::Several => return None,
            }
        }
        for (var, &support) in supports.iter().enumerate() {
            if let Support::Only(cell) = support
                && is_read[cell]
            {
                addends.dependents[cell].push(var);
            }
        }
        Some(addends)
    }

    /// A value outside the domain is in no solution, so any other will do that cannot overflow.
    fn work_out(&mut self, var: Var) {
        let variable = &self.problem.vars[var];
        let value = variable.definition.as_ref().map_or(self.values[var], |rule| rule.value(&self.values));
        self.values[var] = value.clamp(variable.domain.min(), variable.domain.max());
    }

    /// What the form gains when `cell` holds `value`.
    fn of(&mut self, cell: Var, value: i64) -> i64 {
        if self.dependents[cell].is_empty() {
            return 0;
        }
        self.values[cell] = value;
        let mut addend = 0;
        for at in 0..self.dependents[cell].len() {
            let var = self.dependents[cell][at];
            self.work_out(var);
            addend += self.form.factor(var) * self.values[var];
        }
        addend
    }
}

impl Statistic {
    /// `None` unless the legend's labels settle the cells, and each term reads at most one.
    pub fn new(problem: &Problem, form: &Linear, legend: &Legend, steps: usize) -> Option<Self> {
        if !legend.is_stepwise() || (0..steps).map(|step| legend.labels(step)).sum::<usize>() > MOST_GAINS {
            return None;
        }
        let mut addends = Addends::new(problem, form)?;

        // Each cell's least addend goes into the constant, so that no gain is negative.
        let mut ranges: Vec<Option<(i64, i64)>> = vec![None; problem.vars.len()];
        for step in 0..steps {
            for (cell, value) in (0..legend.labels(step)).filter_map(|label| legend.settles(step, label)) {
                let addend = addends.of(cell, value);
                let (low, high) = ranges[cell].unwrap_or((addend, addend));
                ranges[cell] = Some((low.min(addend), high.max(addend)));
            }
        }
        if ranges.iter().zip(&addends.dependents).any(|(range, read)| range.is_none() && !read.is_empty()) {
            return None;
        }
        let mut gain = |step: usize, label: usize| {
            let (cell, value) = legend.settles(step, label)?;
            let (low, _) = ranges[cell]?;
            Some(addends.of(cell, value).abs_diff(low))
        };
        let mut gains: Vec<Vec<u64>> = Vec::with_capacity(steps);
        for step in 0..steps {
            gains.push((0..legend.labels(step)).map(|label| gain(step, label).unwrap_or(0)).collect());
        }

        let unit = gains.iter().flatten().copied().filter(|&gain| gain > 0).reduce(Gcd::gcd).unwrap_or(1);
        for gain in gains.iter_mut().flatten() {
            *gain /= unit;
        }
        let least = addends.constant + ranges.iter().flatten().map(|&(low, _)| low).sum::<i64>();
        let span: u64 = ranges.iter().flatten().map(|&(low, high)| high.abs_diff(low)).sum();
        Some(Self { gains, least, unit: i64::try_from(unit).ok()?, span: span / unit })
    }

    pub fn value(&self, total: u64) -> i64 {
        self.least + self.unit * total as i64
    }

    /// After each step, a bound on the totals so far.
    pub fn greatest_totals(&self) -> Vec<u64> {
        let mut totals = Vec::with_capacity(self.gains.len());
        let mut total = 0;
        for gains in &self.gains {
            total = self.span.min(total + gains.iter().max().unwrap_or(&0));
            totals.push(total);
        }
        totals
    }
}
