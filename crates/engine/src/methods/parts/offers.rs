//! What the values of parts offer to counting, listing and finding.

use super::backwards::{Count, Equation, Listing};
use super::sweep::Sweep;
use crate::methods::Contest;
use crate::methods::stepwise::{Counting, Stepwise};
use crate::problem::Problem;
use crate::problem::repeatable::Repeatable;
use crate::run::cost::parts::*;
use crate::run::race::{Member, Quest, Team};
use crate::run::work::{Cost, LazyWalk, Walk, Walker};
use crate::run::{Control, Method, Settings};
use crate::shapes::circuit::{Circuit, Operation, Rule, Stock};
use loshu_model::Comparison;
use std::sync::Arc;

/// A problem that is a circuit, and perhaps a tree too.
struct Plan {
    problem: Arc<Problem>,
    circuit: Arc<Circuit>,
    equation: Option<Arc<Equation>>,
    ln_fillings: f64,
    memory: usize,
}

impl Plan {
    fn new(problem: &Problem, settings: &Settings) -> Option<Self> {
        if !Circuit::suits(problem) {
            return None;
        }
        let circuit = Arc::new(Circuit::of(problem));
        let mut ln_fillings: f64 =
            problem.open_vars().map(|var| (problem.domain(var).size() as f64).log_e()).sum();
        for stock in problem.constraints.iter().filter_map(|constraint| Stock::of(problem, constraint)) {
            ln_fillings += stock.share_allowed().log_e();
        }
        let problem = Arc::new(problem.clone());
        let equation = Equation::of(&problem, &circuit, settings.memory).map(Arc::new);
        Some(Self { problem, circuit, equation, ln_fillings: ln_fillings.max(0.0), memory: settings.memory })
    }

    fn cost_of_sweep(&self) -> Cost {
        AN_EDGE * (MERGING_POWER * self.ln_fillings).exp_e()
    }

    /// Whether to expect that few of the fillings are solutions.
    fn is_tight(&self) -> bool {
        let is_equation = |rule: &Rule| {
            matches!(self.circuit.gates[rule.gate].operation, Operation::Compare(Comparison::Equal))
        };
        self.circuit.rules.iter().any(is_equation)
    }

    /// The tree, unless other rules would have to be checked on very many of its solutions.
    fn countable(&self) -> Option<&Arc<Equation>> {
        self.equation.as_ref().filter(|equation| equation.is_whole() || equation.has_few_solutions())
    }

    fn sweep(&self, memory: usize) -> Sweep {
        Sweep::new(Arc::clone(&self.problem), Arc::clone(&self.circuit), memory)
    }

    fn counting(&self, settings: &Settings) -> Box<dyn Counting> {
        match self.countable() {
            Some(equation) if equation.is_whole() => Box::new(Count::new(Arc::clone(equation))),
            Some(equation) => Box::new(Listing::new(Arc::clone(equation))),
            None => Box::new(self.sweep(settings.memory)),
        }
    }

    fn walk(&self) -> Box<dyn Walk> {
        match &self.equation {
            Some(equation) => Box::new(Listing::new(Arc::clone(equation))),
            None => Box::new(self.sweep(self.memory)),
        }
    }
}

impl Walker for Plan {
    fn method(&self) -> Method {
        Method::MemoByPart
    }

    fn cost(&self) -> Cost {
        let search = self.equation.as_ref().map_or(self.cost_of_sweep(), |equation| equation.cost);
        search + AN_EDGE * self.ln_solutions().exp_e()
    }

    fn ln_solutions(&self) -> f64 {
        let ln_rarity = if self.is_tight() { FILLINGS_A_SOLUTION.log_e() } else { 0.0 };
        (self.ln_fillings - ln_rarity).max(0.0)
    }

    fn into_walks(self: Box<Self>, _: usize) -> Vec<LazyWalk> {
        vec![Box::new(move || self.walk())]
    }
}

pub fn enter(contest: &mut Contest) {
    let Some(plan) = Plan::new(contest.problem, contest.settings) else { return };
    let cost = plan.countable().map_or(plan.cost_of_sweep(), |equation| equation.cost);
    let start = Arc::new(move |settings: &Settings| plan.counting(settings));
    contest.enter(Some(Stepwise { method: Method::MemoByPart, cost, merges_states: true, start }));
}

pub fn walker(
    problem: &Problem,
    _: Option<&dyn Walker>,
    settings: &Settings,
    _: Control,
) -> Option<Box<dyn Walker>> {
    Some(Box::new(Plan::new(problem, settings)?))
}

pub fn members(quest: Quest) -> Vec<Member> {
    if !Circuit::suits(quest.problem) {
        return Vec::new();
    }
    let prepare = move |_: Control| {
        Team::of_one(Method::MemoByPart, Plan::new(quest.problem, quest.settings)?.walk(), SHARE)
    };
    vec![Member::new(0.0, prepare)]
}
