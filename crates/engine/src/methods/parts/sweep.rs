//! Cell by cell and depth first, remembering how many solutions each state leads to.
//!
//! For signs by precedence, a state comes out as the running total, the term and the number in hand. Depth first,
//! the first solution comes long before the states have all been met.

use super::schedule::Schedule;
use super::tails::Tails;
use crate::methods::stepwise::Counting;
use crate::problem::{Problem, Var};
use crate::run::cost::parts::*;
use crate::run::work::{Cost, Progress, Walk};
use crate::run::{Feature, Method, Stats};
use crate::shapes::circuit::{Circuit, Fraction, Operation};
use loshu_model::Int;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Working out more items than this, only to choose one, costs more than a sweep for each.
const MOST_ITEMS: usize = 5;
const MOST_CASES: u64 = 1 << 20;
/// A state with so few fillings after it is quicker to work out again than to look up.
const FEW_FILLINGS: usize = 6;
/// What a remembered state takes, besides its values.
const STATE_BYTES: usize = 100;

type Memory = FxHashMap<Box<[Fraction]>, Int>;
/// Takes a solution, and says whether to go on.
type Found<'a> = &'a mut dyn FnMut(&[i64]) -> bool;

pub struct Sweep {
    problem: Arc<Problem>,
    circuit: Arc<Circuit>,
    /// The variables whose values are the cases, and the other open ones.
    choosers: Vec<Var>,
    others: Vec<Var>,
    cases: std::ops::Range<u64>,
    case: Option<Case>,
    most_bytes: usize,
    total: Int,
    nodes: u64,
    has_met_in_the_middle: bool,
}

/// The sweep of one case.
struct Case {
    schedule: Schedule,
    codes: Vec<i64>,
    values: Vec<Fraction>,
    /// One for each step that has been begun.
    path: Vec<Visit>,
    /// For each step but the last few, the solutions that follow each state after it.
    memories: Vec<Memory>,
    tails: Option<Tails>,
    bytes: usize,
    most_bytes: usize,
    state: Vec<Fraction>,
}

#[derive(Default)]
struct Visit {
    tried: usize,
    solutions: Int,
}

impl Sweep {
    pub fn new(problem: Arc<Problem>, circuit: Arc<Circuit>, most_bytes: usize) -> Self {
        let mut choosers = Vec::new();
        let mut cases = 1;
        for gate in &circuit.gates {
            if let (Operation::Element, [index, items @ ..]) = (&gate.operation, &gate.operands[..])
                && let Operation::Input(var) = circuit.gates[*index].operation
                && items.iter().filter(|&&item| !circuit.is_constant(item)).count() > MOST_ITEMS
                && !choosers.contains(&var)
                && problem.domain(var).size() <= MOST_CASES / cases
            {
                choosers.push(var);
                cases *= problem.domain(var).size();
            }
        }
        let others = problem.open_vars().filter(|var| !choosers.contains(var)).collect();
        Self {
            problem,
            circuit,
            choosers,
            others,
            cases: 0..cases,
            case: None,
            most_bytes,
            total: Int::ZERO,
            nodes: 0,
            has_met_in_the_middle: false,
        }
    }

    /// `None` if it is seen at once to have no solution.
    fn begin(&mut self, mut number: u64) -> Option<Case> {
        let mut codes = self.problem.least_values();
        let mut fixed = Vec::new();
        for &var in &self.choosers {
            let domain = self.problem.domain(var);
            codes[var] = domain.nth(number % domain.size());
            fixed.push((var, codes[var]));
            number /= domain.size();
        }
        let circuit = self.circuit.fixing(&fixed);
        if circuit.is_impossible() {
            return None;
        }

        let schedule = Schedule::new(&circuit, &self.problem, &self.others);
        let mut remembered = schedule.steps.len();
        let mut fillings = 1;
        while remembered > 0 && fillings <= FEW_FILLINGS {
            remembered -= 1;
            fillings *= schedule.steps[remembered].codes.len();
        }
        let tails = Tails::of(&schedule);
        if let Some(tails) = &tails {
            remembered = tails.cut;
            self.has_met_in_the_middle = true;
        }
        Some(Case {
            tails,
            codes,
            values: schedule.constants.clone(),
            path: vec![Visit::default()],
            memories: vec![Memory::default(); remembered],
            bytes: 0,
            most_bytes: self.most_bytes,
            state: Vec::new(),
            schedule,
        })
    }

    /// Without `found`, it only counts.
    fn work(&mut self, mut budget: Cost, mut found: Option<Found>) -> Progress {
        while budget > 0.0 {
            let Some(case) = &mut self.case else {
                let Some(number) = self.cases.next() else { return Progress::Finished };
                self.case = self.begin(number);
                budget -= SCHEDULING_A_GATE * self.circuit.gates.len() as f64;
                continue;
            };
            let mut edges = 1;
            let event = case.go_on(found.is_some(), &mut edges);
            budget -= AN_EDGE * edges as f64;
            self.nodes += edges;
            match event {
                Event::Nothing => {}
                Event::Solution => {
                    if found.as_mut().is_some_and(|found| !found(&case.codes)) {
                        break;
                    }
                }
                Event::End(solutions) => {
                    self.total += solutions;
                    self.case = None;
                }
            }
        }
        Progress::Paused
    }
}

enum Event {
    Nothing,
    Solution,
    End(Int),
}

impl Case {
    /// Tries one more code, or goes back a step. A listing passes over only the states that lead nowhere.
    fn go_on(&mut self, is_listing: bool, edges: &mut u64) -> Event {
        let at = self.path.len() - 1;
        let visit = &mut self.path[at];
        let tried = visit.tried;
        visit.tried += 1;
        let Some(step) = self.schedule.steps.get(at) else {
            // With no step at all, the case is itself a solution.
            return if tried == 0 { Event::Solution } else { Event::End(Int::ONE) };
        };
        let Some(&code) = step.codes.get(tried) else { return self.go_back(is_listing) };

        self.codes[step.var] = code;
        if !self.schedule.work_out(step, None, &mut self.values, &mut self.codes) {
            return Event::Nothing;
        }
        if at + 1 == self.schedule.steps.len() {
            visit.solutions += 1;
            return Event::Solution;
        }
        if let Some(memory) = self.memories.get(at) {
            self.state.clear();
            self.state.extend(step.state.iter().map(|&gate| self.values[gate].clone()));
            if let Some(solutions) = memory.get(&self.state[..]) {
                visit.solutions += solutions;
                return Event::Nothing;
            }
        }
        if let Some(tails) = self.tails.as_mut().filter(|tails| tails.cut == at) {
            let solutions = tails.solutions(&self.schedule, &mut self.values, &mut self.codes, edges);
            if solutions == 0 || !is_listing {
                visit.solutions += solutions;
                self.make_room();
                return Event::Nothing;
            }
        }
        self.path.push(Visit::default());
        Event::Nothing
    }

    fn go_back(&mut self, is_listing: bool) -> Event {
        let Visit { solutions, .. } = self.path.pop().unwrap_or_default();
        let Some(at) = self.path.len().checked_sub(1) else { return Event::End(solutions) };
        self.path[at].solutions += &solutions;
        if at < self.memories.len() && (solutions.is_zero() || !is_listing) {
            let state = self.schedule.steps[at].state.iter().map(|&gate| self.values[gate].clone());
            self.memories[at].insert(state.collect(), solutions);
            self.bytes += self.bytes_of_a_state(at);
            self.make_room();
        }
        Event::Nothing
    }

    fn bytes_of_a_state(&self, at: usize) -> usize {
        STATE_BYTES + size_of::<Fraction>() * self.schedule.steps[at].state.len()
    }

    /// The tails may have half the memory. The last states are the cheapest to work out again.
    fn make_room(&mut self) {
        let mut room = self.most_bytes;
        if let Some(tails) = &mut self.tails {
            if tails.bytes > room / 2 {
                tails.forget();
            }
            room -= tails.bytes;
        }
        for at in (0..self.memories.len()).rev() {
            if self.bytes <= room {
                return;
            }
            self.bytes -= self.memories[at].len() * self.bytes_of_a_state(at);
            self.memories[at] = Memory::default();
        }
    }
}

impl Counting for Sweep {
    fn advance(&mut self, budget: Cost) -> Progress {
        self.work(budget, None)
    }

    fn so_far(&self) -> Int {
        let under_way = self.case.iter().flat_map(|case| &case.path).map(|visit| &visit.solutions);
        under_way.sum::<Int>() + &self.total
    }

    fn record(&self, stats: &mut Stats) {
        stats.record(Method::MemoByPart, self.nodes);
        stats.features.insert(Feature::RunningValues);
        if self.has_met_in_the_middle {
            stats.features.insert(Feature::TailTables);
        }
    }
}

impl Walk for Sweep {
    fn advance(&mut self, budget: Cost, found: Found) -> Progress {
        self.work(budget, Some(found))
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn feature(&self) -> Option<Feature> {
        Some(Feature::RunningValues)
    }
}
