//! Gives each cell a variable with small values, so that a shifted or scaled pool is a plain one.

use crate::problem::{Coding, Constraint, Linear, Problem, ValueSet};
use dashu_base::{Gcd, UnsignedAbs};
use loshu_model::{Domain, Int, Model};

/// Values up to this size stand for themselves.
const SMALL: u32 = 1 << 10;
const WIDEST_SPAN: u64 = 1_000_000_000_000_000_000;

/// The problem with the model's cells, pool and givens, and no rules yet.
pub fn cells_and_pool(model: &Model) -> Problem {
    let mut codings: Vec<Option<Coding>> = vec![None; model.cells.len()];
    let mut problem = Problem::default();
    if let Some(pool) = model.pool.as_ref().filter(|pool| !pool.cells.is_empty()) {
        let entries = || pool.entries.iter().filter(|(_, copies)| *copies > 0);
        let coding = coding_for(&entries().map(|(value, _)| value.clone()).collect());
        let vars: Vec<_> = pool.cells.iter().map(|cell| cell.index()).collect();
        for &var in &vars {
            codings[var] = Some(coding.clone());
        }
        let copies = entries().filter_map(|(value, copies)| Some((coding.encode(value)?, *copies))).collect();
        problem.constraints.push(Constraint::Pool { vars, copies });
    }
    let codings = codings.into_iter().zip(&model.cells);
    problem.codings =
        codings.map(|(coding, cell)| coding.unwrap_or_else(|| coding_for(&cell.domain))).collect();
    for (var, cell) in model.cells.iter().enumerate() {
        let same_as_last = var > 0
            && problem.codings[var] == problem.codings[var - 1]
            && cell.domain == model.cells[var - 1].domain;
        let domain = if same_as_last {
            problem.domain(var - 1).clone()
        } else {
            encode(&problem.codings[var], &cell.domain)
        };
        problem.infeasible |= domain.is_empty();
        problem.add_var(domain, None);
    }
    for given in &model.givens {
        let code = problem.encode(given.cell, &given.value);
        problem.restrict(given.cell.index(), &code.into_iter().collect());
    }
    problem
}

/// A pool with no repeated number only says that its cells differ.
pub fn as_distinct(vars: &[usize], copies: &[(i64, u32)]) -> Option<Constraint> {
    if copies.iter().any(|&(_, copies)| copies != 1) {
        return None;
    }
    Some(Constraint::Distinct(vars.iter().map(|&var| Linear::var(var)).collect()))
}

fn coding_for(domain: &Domain) -> Coding {
    let Some((least, greatest)) = domain.bounds() else {
        return Coding::Affine { offset: Int::ZERO, step: Int::ONE };
    };
    // Numbers that all stand alone may be evenly spaced.
    let step = match domain.ranges() {
        ranges if ranges.len() == 1 || ranges.iter().any(|(low, high)| low != high) => Int::ONE,
        ranges => ranges[1..].iter().fold(Int::ZERO, |step, (value, _)| step.gcd(value - least).into()),
    };
    if (greatest - least) / &step > Int::from(WIDEST_SPAN) {
        return Coding::Listed(domain.values().collect());
    }
    let plain = step.is_one() && least.unsigned_abs() <= SMALL.into();
    Coding::Affine { offset: if plain { Int::ZERO } else { least.clone() }, step }
}

fn encode(coding: &Coding, domain: &Domain) -> ValueSet {
    ValueSet::from_ranges(
        domain.ranges().iter().filter_map(|(low, high)| coding.encode(low).zip(coding.encode(high))),
    )
}
