//! The order in which a beam fills the cells: short equations first, which leaves the densest corner
//! of the puzzle, with most ways to come out right, for last.

use crate::problem::{Linear, Problem, Var};
use crate::shapes::pool::Pool;

const MOST_NUMBERS: u64 = 1 << 11;
const MOST_TERMS: usize = 1 << 14;
const FEWEST_EQUATIONS: usize = 3;

/// An equation that a variable is in, and its factor there.
#[derive(Clone, Copy)]
pub struct Use {
    pub equation: usize,
    pub factor: i64,
}

/// One variable being filled.
pub struct Step {
    pub var: Var,
    /// The equation that forces it. The first step of a stage has none.
    pub forced_by: Option<Use>,
    pub uses: Vec<Use>,
    /// A variable outside the pool counts as this value until it is filled.
    pub stand_in: Option<i64>,
}

/// An equation with pool cells still open.
#[derive(Clone, Copy)]
pub struct Unfinished {
    pub equation: usize,
    /// The sum of those cells' factors, and one over the sum of their squares.
    pub factors: f64,
    pub precision: f64,
}

/// A free choice and all that it forces.
pub struct Stage {
    pub steps: Vec<Step>,
    /// The equations that it changes; those of them that it completes; and the other constraints that it completes.
    pub touched: Vec<usize>,
    pub closed: Vec<usize>,
    pub checks: Vec<usize>,
    /// What is unfinished after it: what it changes, and what it does not.
    pub near: Vec<Unfinished>,
    pub far: Vec<Unfinished>,
}

pub struct FillOrder {
    pub stages: Vec<Stage>,
    /// The pool's numbers, ascending.
    pub numbers: Vec<i64>,
    /// What each equation is off by at the start.
    pub sums: Vec<i64>,
}

impl FillOrder {
    /// `None` unless the problem is one pool under several equations, which force any other variables.
    pub fn plan(problem: &Problem) -> Option<Self> {
        let pool = Pool::largest(problem)?;
        let numbers = problem.union_of_domains(&pool.vars);
        let equations: Vec<Linear> = problem.equations().collect();
        let terms: usize = equations.iter().map(|form| form.terms.len()).sum();
        if numbers.size() > MOST_NUMBERS
            || terms > MOST_TERMS
            || equations.len() < FEWEST_EQUATIONS
            || problem.vars.iter().any(|var| var.definition.is_some())
        {
            return None;
        }

        let mut planner = Planner::new(problem, equations, &pool.vars);
        let mut stages = Vec::new();
        while let Some(stage) = planner.next_stage() {
            stages.push(stage);
        }
        if planner.open.contains(&true) {
            return None;
        }

        // Any other constraint is checked as soon as all its variables are filled.
        let mut stage_of = vec![0; problem.vars.len()];
        for (at, stage) in stages.iter().enumerate() {
            for step in &stage.steps {
                stage_of[step.var] = at;
            }
        }
        for (id, constraint) in problem.constraints.iter().enumerate() {
            if id != pool.constraint && constraint.as_equation().is_none() {
                let last_stage = constraint.vars().iter().map(|&var| stage_of[var]).max()?;
                stages[last_stage].checks.push(id);
            }
        }
        let sums = planner.equations.iter().map(|form| planner.starting_sum(form)).collect();
        Some(Self { stages, numbers: numbers.values().collect(), sums })
    }
}

struct Planner<'a> {
    problem: &'a Problem,
    equations: Vec<Linear>,
    /// For each variable.
    uses: Vec<Vec<Use>>,
    in_pool: Vec<bool>,
    open: Vec<bool>,
    /// How many open variables each equation has.
    gaps: Vec<usize>,
}

impl<'a> Planner<'a> {
    fn new(problem: &'a Problem, equations: Vec<Linear>, pool: &[Var]) -> Self {
        let mut in_pool = vec![false; problem.vars.len()];
        for &var in pool {
            in_pool[var] = true;
        }
        let mut open = in_pool.clone();
        for var in problem.open_vars() {
            open[var] = true;
        }
        let mut uses = vec![Vec::new(); problem.vars.len()];
        for (equation, form) in equations.iter().enumerate() {
            for &(var, factor) in &form.terms {
                uses[var].push(Use { equation, factor });
            }
        }
        let gaps = equations.iter().map(|form| form.vars().filter(|&var| open[var]).count()).collect();
        Self { problem, equations, uses, in_pool, open, gaps }
    }

    fn stand_in(&self, var: Var) -> Option<i64> {
        let domain = self.problem.domain(var);
        if self.in_pool[var] { None } else { Some(domain.min().midpoint(domain.max())) }
    }

    /// With the pool's cells as 0, and the others as their stand-ins.
    fn starting_sum(&self, form: &Linear) -> i64 {
        let outside = form.terms.iter().map(|&(var, factor)| factor * self.stand_in(var).unwrap_or(0));
        form.constant + outside.sum::<i64>()
    }

    fn fill(&mut self, var: Var, forced_by: Option<Use>) -> Step {
        self.open[var] = false;
        for each in &self.uses[var] {
            self.gaps[each.equation] -= 1;
        }
        Step { var, forced_by, uses: self.uses[var].clone(), stand_in: self.stand_in(var) }
    }

    /// The open cell of the pool whose equations are nearest to complete.
    fn most_urgent(&self) -> Option<Var> {
        let urgency = |var: Var| {
            self.uses[var].iter().map(|each| (self.gaps[each.equation] as f64).powi(-2)).sum::<f64>()
        };
        let choices = (0..self.open.len()).filter(|&var| self.open[var] && self.in_pool[var]);
        let (_, chosen) = choices.map(|var| (urgency(var), var)).max_by(|(a, _), (b, _)| a.total_cmp(b))?;
        Some(chosen)
    }

    /// `None` once the pool's cells are all filled.
    fn next_stage(&mut self) -> Option<Stage> {
        let chosen = self.most_urgent()?;
        let mut steps = vec![self.fill(chosen, None)];
        while let Some(equation) = self.gaps.iter().position(|&gaps| gaps == 1) {
            let &(var, factor) = self.equations[equation].terms.iter().find(|&&(var, _)| self.open[var])?;
            steps.push(self.fill(var, Some(Use { equation, factor })));
        }

        let mut touched: Vec<usize> =
            steps.iter().flat_map(|step| &step.uses).map(|each| each.equation).collect();
        touched.sort_unstable();
        touched.dedup();
        let closed = touched.iter().copied().filter(|&equation| self.gaps[equation] == 0).collect();
        let unfinished = (0..self.equations.len()).filter_map(|equation| self.unfinished(equation));
        let (near, far) = unfinished.partition(|each| touched.contains(&each.equation));
        Some(Stage { steps, touched, closed, checks: Vec::new(), near, far })
    }

    fn unfinished(&self, equation: usize) -> Option<Unfinished> {
        let mut factors = 0.0;
        let mut squares = 0.0;
        for &(var, factor) in &self.equations[equation].terms {
            if self.open[var] && self.in_pool[var] {
                factors += factor as f64;
                squares += (factor as f64).powi(2);
            }
        }
        if squares > 0.0 { Some(Unfinished { equation, factors, precision: 1.0 / squares }) } else { None }
    }
}
