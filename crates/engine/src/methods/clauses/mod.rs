//! Clause learning, by the `batsat` library, on the problem as a formula.
//!
//! `formula` has the gates, `number` a variable as literals, `sums` the linear forms, and `encode` the rules.
//! `pivots` and `ranks` first restate the rules that compare one cell with many.

mod encode;
mod formula;
mod number;
mod pivots;
mod ranks;
mod sums;

use crate::presolve::presolve_until;
use crate::problem::{Constraint, Linear, Problem};
use crate::run::cost::clauses::*;
use crate::run::race::{Member, Quest, Team};
use crate::run::work::{Complete, Cost, Progress, Restartable, Restriction, Walk};
use crate::run::{Control, Feature, Incumbent, Method, Settings};
use batsat::{Lit, SolverInterface, lbool};
use encode::{Encoding, encode};
use formula::{Formula, Solver};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

struct Learner {
    /// What the formula is made from, since a solver cannot be copied.
    problem: Arc<Problem>,
    seed: u64,
    /// Whether that is the puzzle restated.
    is_restated: bool,
    encoding: Encoding,
    /// What the solver assumes. The first switches on the clauses that forbid the solutions so far, and the
    /// others are restrictions. So all that it learns stays true when it starts afresh.
    assumptions: Vec<Lit>,
    /// With a goal, how great it has been.
    incumbent: Option<Arc<Incumbent>>,
    /// The last solution.
    values: Vec<i64>,
    /// A pause makes the solver start again, so it works in long spells, once it has earned them.
    credit: Cost,
    spent: Cost,
    /// Of one of its steps, as last seen.
    step_cost: Cost,
}

/// A small formula is tried soon, and a large one only once the puzzle has proved hard.
pub fn members(quest: Quest) -> Vec<Member> {
    let is_forced = quest.settings.method == Some(Method::Clauses);
    let is_made = Arc::new(AtomicBool::new(false));
    let member = |(delay, most_clauses): (Cost, usize)| {
        let is_made = Arc::clone(&is_made);
        Member::new(if is_forced { 0.0 } else { delay }, move |control| {
            if is_made.load(Relaxed) || quest.problem.infeasible {
                return None;
            }
            let (goal, incumbent) = quest.goal.unzip();
            let mut learner = Learner::new(quest.problem, goal, most_clauses, quest.settings, control)?;
            learner.incumbent = incumbent.cloned();
            // Another attempt may have succeeded on another thread meanwhile.
            let was_made = is_made.swap(true, Relaxed);
            if was_made { None } else { Team::of_one(Method::Clauses, Box::new(learner), SHARE) }
        })
    };
    ATTEMPTS.into_iter().map(member).collect()
}

pub fn complete(problem: &Problem, settings: &Settings, control: Control) -> Option<Complete> {
    if problem.infeasible {
        return None;
    }
    let learner = Learner::new(problem, None, MOST_CLAUSES_OF_A_RIVAL, settings, control)?;
    let bytes_a_solution = BYTES_A_CLAUSE + size_of::<Lit>() * learner.encoding.searched.len();
    Some(Complete {
        method: Method::Clauses,
        search: Box::new(learner),
        features: Vec::new(),
        bytes_a_solution,
    })
}

/// A problem with the same solutions that is easier to learn about, if there is one.
fn restated(problem: &Problem, settings: &Settings, control: Control) -> Option<Problem> {
    let narrowings = ranks::narrowings(problem);
    let by_cases = pivots::by_cases(problem);
    if narrowings.is_empty() && by_cases.is_none() {
        return None;
    }
    let mut restated = by_cases.unwrap_or_else(|| problem.clone());
    for (pivot, kept) in narrowings {
        restated.restrict(pivot, &kept);
    }
    if !restated.infeasible {
        presolve_until(&mut restated, &settings.techniques, control.stop);
    }
    if restated.infeasible {
        // Only a problem that is not yet known to be so has a formula.
        return Some(Problem {
            constraints: vec![Constraint::equation(Linear::constant(0), 1)],
            ..problem.clone()
        });
    }
    Some(restated)
}

impl Learner {
    /// `None` if the problem has no formula of at most `most_clauses`, or it was stopped.
    fn new(
        problem: &Problem,
        goal: Option<&Linear>,
        most_clauses: usize,
        settings: &Settings,
        control: Control,
    ) -> Option<Self> {
        // Restating presolves, which would drop what only a goal reads.
        let restated = if goal.is_none() { restated(problem, settings, control) } else { None };
        let is_restated = restated.is_some();
        let problem = Arc::new(restated.unwrap_or_else(|| problem.clone()));
        let most_clauses = most_clauses.min(settings.memory / BYTES_A_CLAUSE).max(FEWEST_CLAUSES);
        Some(Self { is_restated, ..Self::encoding(problem, goal, settings.seed, most_clauses, control)? })
    }

    fn encoding(
        problem: Arc<Problem>,
        goal: Option<&Linear>,
        seed: u64,
        most_clauses: usize,
        control: Control,
    ) -> Option<Self> {
        let mut encoding = encode(&problem, goal, Formula::new(seed, most_clauses), control)?;
        Some(Self {
            assumptions: vec![encoding.formula.literal()],
            encoding,
            incumbent: None,
            values: problem.least_values(),
            problem,
            seed,
            is_restated: false,
            credit: 0.0,
            spent: 0.0,
            step_cost: A_FIRST_STEP,
        })
    }

    fn demand_better(&mut self) {
        if let Some(goal) = &self.encoding.goal
            && let Some(score) = self.incumbent.as_ref().and_then(|incumbent| incumbent.score())
        {
            self.encoding.formula.require(&[goal.reaches(score + 1)]);
        }
    }

    /// Runs the solver for about `spell`, and pays for what it took. The outcome is undefined if it paused.
    fn solve_for(&mut self, spell: Cost) -> lbool {
        let work = |solver: &Solver| {
            A_PROPAGATION * solver.num_propagations() as f64 + A_CONFLICT * solver.num_conflicts() as f64
        };
        let solver = &mut self.encoding.formula.solver;
        let before = work(solver);
        let steps = (spell / self.step_cost) as u64;
        solver.cb().allow(steps.max(FEWEST_STEPS));
        let outcome = solver.solve_limited(&self.assumptions);

        let cost = work(solver) - before + A_PROPAGATION * f64::from(solver.num_vars());
        self.credit -= cost;
        self.spent += cost;
        self.step_cost = cost / solver.cb().taken().max(1) as f64;
        outcome
    }

    /// Reads the solver's solution, and forbids it.
    fn take_solution(&mut self) {
        let Encoding { formula, searched, .. } = &mut self.encoding;
        let mut otherwise = vec![!self.assumptions[0]];
        for (var, number) in searched {
            let holds = |&literal: &Lit| formula.solver.value_lit(literal) == lbool::TRUE;
            let at = number.at_least.partition_point(holds) - 1;
            self.values[*var] = number.values[at];
            otherwise.push(!number.equals[at]);
        }
        formula.require(&otherwise);
    }
}

impl Walk for Learner {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        self.credit += budget;
        let spell = (SPELL_SHARE * self.spent).clamp(SHORTEST_SPELL, LONGEST_SPELL);
        while self.credit > 0.0 {
            self.demand_better();
            let outcome = self.solve_for(spell);
            if outcome == lbool::FALSE {
                return Progress::Finished;
            }
            if outcome == lbool::TRUE {
                self.take_solution();
                let wants_more = found(&self.values);
                if !wants_more {
                    break;
                }
            }
        }
        Progress::Paused
    }

    fn nodes(&self) -> u64 {
        self.encoding.formula.solver.num_decisions()
    }

    fn feature(&self) -> Option<Feature> {
        Some(Feature::Learning)
    }

    fn tried(&self) -> Option<Feature> {
        if self.is_restated { Some(Feature::Pivots) } else { None }
    }
}

impl Restartable for Learner {
    fn start_afresh(&mut self, restrictions: &[Restriction]) {
        let Encoding { formula, searched, .. } = &mut self.encoding;
        formula.require(&[!self.assumptions[0]]);
        self.assumptions = vec![formula.literal()];
        for &(var, low, high) in restrictions {
            match searched.binary_search_by_key(&var, |&(open, _)| open) {
                Ok(at) => {
                    let (_, number) = &searched[at];
                    self.assumptions.extend([number.reaches(low), !number.reaches(high + 1)]);
                }
                Err(_) if (low..=high).contains(&self.values[var]) => {}
                Err(_) => self.assumptions.push(!formula.truth),
            }
        }
        self.credit = 0.0;
        self.spent = 0.0;
    }

    fn duplicate(&self) -> Box<dyn Restartable> {
        let copy = Self::encoding(Arc::clone(&self.problem), None, self.seed, usize::MAX, Control::NONE);
        Box::new(copy.expect("the problem has had a formula before"))
    }
}
