//! Parts of a problem that have nothing to do with each other, and cells that no rule mentions.

use crate::presolve::{Lookout, Stop, Stopped, renumber};
use crate::problem::{Constraint, Definition, Linear, Problem, ValueSet, Var, copies_in_all};
use dashu_base::BitTest;
use loshu_model::{Int, Partition, number};

/// A part, and for each of its variables that variable's number in the whole.
pub struct Part {
    pub problem: Problem,
    pub vars: Vec<Var>,
}

impl Part {
    /// The problem of some `vars`, ascending, and of constraints that read no others.
    pub fn new(whole: &Problem, vars: Vec<Var>, constraints: Vec<Constraint>) -> Self {
        let variables = vars.iter().map(|&var| whole.vars[var].clone()).collect();
        let mut problem = Problem { vars: variables, constraints, ..Problem::default() };
        renumber(&mut problem, |var| vars.partition_point(|&earlier| earlier < var));
        Self { problem, vars }
    }
}

/// The parts that no constraint but the one numbered `shared` ties together. That one is left out.
pub fn split(problem: &Problem, shared: Option<usize>) -> Vec<Part> {
    let mut tied = Partition::new(problem.vars.len());
    // Each constraint, after one of its variables.
    let mut anchored = Vec::new();
    for (at, constraint) in problem.constraints.iter().enumerate() {
        if Some(at) != shared {
            let vars = constraint.vars();
            tied.join_all(&vars);
            anchored.push((vars.first().copied().unwrap_or(0), constraint));
        }
    }
    for (var, variable) in problem.vars.iter().enumerate() {
        for operand in variable.definition.iter().flat_map(Definition::vars) {
            tied.join(var, operand);
        }
    }
    let mut by_root = vec![Vec::new(); problem.vars.len()];
    for (anchor, constraint) in anchored {
        by_root[tied.root(anchor)].push(constraint.clone());
    }

    let mut parts = Vec::new();
    for class in tied.classes() {
        let root = class[0];
        let constraints = std::mem::take(&mut by_root[root]);
        let is_settled = class.len() == 1 && problem.domain(root).size() <= 1 && !problem.is_defined(root);
        if !is_settled || !constraints.is_empty() {
            parts.push(Part::new(problem, class, constraints));
        }
    }
    parts
}

/// Takes out the cells that only draw from a pool and may take any of it. Returns the number of ways
/// to fill them, which is the same whatever the other cells hold. A stop may leave some in.
pub fn take_unmentioned(problem: &mut Problem, stop: Stop) -> Int {
    let is_mentioned_once = mentioned_once(problem);
    let mut ways = Int::ONE;
    for constraint in std::mem::take(&mut problem.constraints) {
        let vars = constraint.vars();
        let is_free = |var: Var, stock: &ValueSet| is_mentioned_once[var] && problem.domain(var) == stock;
        let are_all_free = |stock: &ValueSet| vars.iter().all(|&var| is_free(var, stock));
        match constraint {
            Constraint::Distinct(forms)
                if forms.len() == vars.len() && forms.iter().all(|form| form.as_var().is_some()) =>
            {
                let stock = problem.union_of_domains(&vars);
                let (free, others): (Vec<Var>, Vec<Var>) =
                    vars.iter().partition(|&&var| is_free(var, &stock));
                let choices = (others.len()..vars.len()).map(|used| stock.size().saturating_sub(used as u64));
                ways *= product(choices.map(Int::from).collect());
                for var in free {
                    problem.retire(var);
                }
                if others.len() > 1 {
                    let forms = others.into_iter().map(Linear::var).collect();
                    problem.constraints.push(Constraint::Distinct(forms));
                }
            }
            Constraint::Pool { copies, .. }
                if are_all_free(&copies.iter().map(|&(value, _)| value).collect())
                    && let Ok(arrangements) = arrangements(&copies, vars.len(), stop) =>
            {
                ways *= arrangements;
                for var in vars {
                    problem.retire(var);
                }
            }
            Constraint::Distinct(forms) if forms.len() < 2 => {}
            other => problem.constraints.push(other),
        }
    }
    ways
}

/// For each variable, whether it is searched, and just one constraint or definition reads it.
fn mentioned_once(problem: &Problem) -> Vec<bool> {
    let definitions = problem.vars.iter().flat_map(|variable| &variable.definition);
    let read =
        definitions.flat_map(Definition::vars).chain(problem.constraints.iter().flat_map(Constraint::vars));
    let mut mentions = vec![0; problem.vars.len()];
    for var in read {
        mentions[var] += 1;
    }
    (0..mentions.len()).map(|var| mentions[var] == 1 && !problem.is_defined(var)).collect()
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
    let counts = copies.iter().map(|&(_, copies)| copies as usize);
    if copies_in_all(copies) == cells {
        return Ok(factorial(cells) / product(counts.map(factorial).collect()));
    }
    let mut lookout = Lookout::new(stop);
    let may_go_on = |term: &Int| lookout.spend(100 + term.bit_len() / 16).is_ok();
    let mut ways = number::arrangements(counts, cells, may_go_on).ok_or(Stopped)?;
    Ok(ways.swap_remove(cells))
}
