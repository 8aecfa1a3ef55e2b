//! Parts of a problem that have nothing to do with each other, and cells that no rule mentions.

use crate::presolve::{Lookout, Stop, Stopped, renumber};
use crate::problem::{Constraint, Linear, Problem, ValueSet, Var};
use loshu_model::Int;
use loshu_model::Partition;

/// A part, and for each of its variables that variable's number in the whole.
pub struct Part {
    pub problem: Problem,
    pub vars: Vec<Var>,
}

/// The parts that no constraint but the one numbered `shared` ties together. That one is left out.
pub fn split(problem: &Problem, shared: Option<usize>) -> Vec<Part> {
    let constraints = problem.constraints.iter().enumerate().filter(|&(at, _)| Some(at) != shared);
    let mut constraints: Vec<(&Constraint, Vec<Var>)> = constraints.map(|(_, it)| (it, it.vars())).collect();
    let mut tied = Partition::new(problem.vars.len());
    constraints.iter().for_each(|(_, vars)| tied.join_all(vars));
    for (var, variable) in problem.vars.iter().enumerate() {
        variable.definition.iter().flat_map(|it| it.vars()).for_each(|operand| tied.join(var, operand));
    }
    let mut by_root = vec![Vec::new(); problem.vars.len()];
    constraints.drain(..).for_each(|(constraint, vars)| {
        by_root[tied.root(vars.first().copied().unwrap_or(0))].push(constraint)
    });
    let part = |class: Vec<Var>| {
        let constraints: Vec<Constraint> = by_root[class[0]].iter().copied().cloned().collect();
        let vars = class.iter().map(|&var| problem.vars[var].clone()).collect();
        let mut part = Problem { vars, constraints, ..Problem::default() };
        renumber(&mut part, |var| class.partition_point(|&earlier| earlier < var));
        Part { problem: part, vars: class }
    };
    let matters = |class: &Vec<Var>| {
        let variable = &problem.vars[class[0]];
        class.len() > 1
            || variable.domain.size() > 1
            || variable.definition.is_some()
            || !by_root[class[0]].is_empty()
    };
    tied.classes().into_iter().filter(matters).map(part).collect()
}

/// Takes out the cells that only draw from a pool and may take any of it. Returns the number of ways
/// to fill them, which is the same whatever the other cells hold. A stop may leave some in.
pub fn take_unmentioned(problem: &mut Problem, stop: Stop) -> Int {
    let mut mentions = vec![0; problem.vars.len()];
    for (var, variable) in problem.vars.iter().enumerate() {
        variable
            .definition
            .iter()
            .flat_map(|it| it.vars().into_iter().chain([var, var]))
            .for_each(|var| mentions[var] += 1);
    }
    problem.constraints.iter().flat_map(Constraint::vars).for_each(|var| mentions[var] += 1);
    let mut ways = Int::ONE;
    for mut constraint in std::mem::take(&mut problem.constraints) {
        let vars = constraint.vars();
        let free = |stock: &ValueSet| -> Vec<Var> {
            vars.iter().copied().filter(|&var| mentions[var] == 1 && problem.domain(var) == stock).collect()
        };
        let taken = match &mut constraint {
            Constraint::Distinct(forms)
                if forms.len() == vars.len() && forms.iter().all(|form| form.as_var().is_some()) =>
            {
                let stock = problem.union_of_domains(&vars);
                let taken = free(&stock);
                let others = vars.len() - taken.len();
                ways *= product(
                    (others..vars.len())
                        .map(|used| stock.size().saturating_sub(used as u64).into())
                        .collect(),
                );
                *forms = vars
                    .iter()
                    .filter(|var| taken.binary_search(var).is_err())
                    .map(|&var| Linear::var(var))
                    .collect();
                taken
            }
            Constraint::Pool { copies, .. }
                if free(&copies.iter().map(|entry| entry.0).collect()) == vars
                    && let Ok(arrangements) = arrangements(copies, vars.len(), stop) =>
            {
                ways *= arrangements;
                constraint = Constraint::Distinct(Vec::new());
                vars
            }
            _ => Vec::new(),
        };
        taken
            .into_iter()
            .for_each(|var| problem.vars[var].domain = ValueSet::only(problem.domain(var).min()));
        if !matches!(&constraint, Constraint::Distinct(forms) if forms.len() < 2) {
            problem.constraints.push(constraint);
        }
    }
    ways
}

/// By halves, since a long product is slow from left to right.
pub fn product(mut factors: Vec<Int>) -> Int {
    while factors.len() > 1 {
        factors = factors.chunks(2).map(|pair| pair.iter().product()).collect();
    }
    factors.pop().unwrap_or(Int::ONE)
}

pub fn factorial(n: usize) -> Int {
    product((1..=n).map(Int::from).collect())
}

/// The number of rows of `cells` values that use each value no more often than it has copies.
fn arrangements(copies: &[(i64, u32)], cells: usize, stop: Stop) -> Result<Int, Stopped> {
    if copies.iter().map(|entry| entry.1 as usize).sum::<usize>() == cells {
        return Ok(
            factorial(cells) / product(copies.iter().map(|entry| factorial(entry.1 as usize)).collect())
        );
    }
    let mut ways = vec![Int::ZERO; cells + 1];
    ways[0] = Int::ONE;
    let mut lookout = Lookout::new(stop);
    for &(_, most) in copies {
        for length in (1..=cells).rev() {
            let mut places = Int::ONE;
            for used in 1..=length.min(most as usize) {
                places = places * (length + 1 - used) / used;
                let more = &places * &ways[length - used];
                lookout.spend(100 + dashu_base::BitTest::bit_len(&more) / 16)?;
                ways[length] += more;
            }
        }
    }
    Ok(ways.swap_remove(cells))
}
