//! Clause learning, by the `batsat` library, on the problem as a formula.
//!
//! `formula` has the gates, `number` a variable as literals, `sums` the linear forms, and `encode` the rules.

mod encode;
mod formula;
mod number;
mod sums;

use crate::run::cost::clauses::*;
use crate::run::race::{Member, Quest, Team};
use crate::run::work::{Cost, Progress, Walk};
use crate::run::{Control, Feature, Incumbent, Method};
use batsat::{Lit, SolverInterface, lbool};
use encode::{Encoding, encode};
use formula::{Formula, Solver};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

struct Learner {
    encoding: Encoding,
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
            let learner = Learner::new(quest, most_clauses, control)?;
            // Another attempt may have succeeded on another thread meanwhile.
            let was_made = is_made.swap(true, Relaxed);
            if was_made { None } else { Team::of_one(Method::Clauses, Box::new(learner), SHARE) }
        })
    };
    ATTEMPTS.into_iter().map(member).collect()
}

impl Learner {
    /// `None` if the problem has no formula of at most `most_clauses`, or it was stopped.
    fn new(quest: Quest, most_clauses: usize, control: Control) -> Option<Self> {
        let most_clauses = most_clauses.min(quest.settings.memory / BYTES_A_CLAUSE).max(FEWEST_CLAUSES);
        let formula = Formula::new(quest.settings.seed, most_clauses);
        let (goal, incumbent) = quest.goal.unzip();
        Some(Self {
            encoding: encode(quest.problem, goal, formula, control)?,
            incumbent: incumbent.cloned(),
            values: quest.problem.least_values(),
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
        let outcome = solver.solve_limited(&[]);

        let cost = work(solver) - before + A_PROPAGATION * f64::from(solver.num_vars());
        self.credit -= cost;
        self.spent += cost;
        self.step_cost = cost / solver.cb().taken().max(1) as f64;
        outcome
    }

    /// Reads the solver's solution, and forbids it.
    fn take_solution(&mut self) {
        let Encoding { formula, searched, .. } = &mut self.encoding;
        let mut otherwise = Vec::new();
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
}
