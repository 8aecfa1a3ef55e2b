//! Rejection sampling on a plan: random dives in which every solution has the same chance.
//!
//! Each level has a *bound* on its number of candidates: the values that a stock of numbers has left
//! by then. A dive rolls a die with that many faces, takes the candidate that the roll names, and ends
//! if there is no such candidate. So it reaches any one solution with a chance of one over the product
//! of the bounds. Dives start from a random row of an early level, whose rows are all listed.

use super::deduce::Level;
use super::rules::Group;
use super::{Knowledge, Planner, Purpose, Rule, Rules, compile, sample};
use crate::Techniques;
use crate::methods::machine::{BATCH, Frontier, Lane, Machine, Program, Rows, with_lane};
use crate::problem::repeatable::Repeatable;
use crate::problem::{Problem, Var};
use crate::run::cost::sampling::*;
use crate::run::cpu::Cpu;
use crate::run::work::{Cost, MOST_CELLS_A_ROUND, Trials};
use crate::run::{Control, Settings};
use fastrand::Rng;
use loshu_model::Int;
use std::sync::Arc;

const DIVES_A_ROUND: usize = 1 << 15;

struct Dives<L> {
    problem: Problem,
    program: Arc<Program>,
    /// For each level.
    bounds: Vec<u32>,
    start_level: usize,
    starts: Rows<L>,
}

/// The dives of one order.
struct Measured {
    dives: Box<dyn Trials>,
    /// Of a solution: infinite if a sample of the search met none.
    cost: Cost,
}

/// The dives with the best order found, and the cost of a solution.
pub fn trials(problem: &Problem, settings: &Settings, control: Control) -> Option<(Box<dyn Trials>, Cost)> {
    let most_entries = 2 * settings.thresholds.most_entries;
    let rules = Rules::new(problem, &settings.techniques)?;
    let mut planner = Planner::new(rules, Purpose::List, None, Cpu::new(&Techniques::ALL))?;
    planner.refine(PLANNING, control);
    let rules = &planner.rules;

    // The best order for a search need not have the best odds.
    let mut order = Order::new(rules, &planner.best.order)?;
    if let Some(plain) = Order::new(rules, &[])
        && plain.ln_odds < order.ln_odds
    {
        order = plain;
    }
    let mut best = measure(rules, &order, most_entries)?;
    if let Some(climbed) = order.climb(rules, (CLIMBING_SHARE * best.cost).min(MOST_CLIMBING), control)
        && let Some(other) = measure(rules, &climbed, most_entries)
        && other.cost < best.cost
    {
        best = other;
    }
    Some((best.dives, best.cost))
}

#[derive(Clone)]
struct Order {
    branches: Vec<Var>,
    /// For each branch, the most candidates that it can have.
    bounds: Vec<u32>,
    /// The logarithm of the product of the bounds.
    ln_odds: f64,
}

impl Order {
    /// Follows `wanted` as [`compile`] does.
    fn new(rules: &Rules, wanted: &[Var]) -> Option<Self> {
        let mut knowledge = Knowledge::new(rules);
        let mut stocks: Vec<u32> = rules.groups.iter().map(Group::stock).collect();
        let level = knowledge.start().ok()?;
        draw(&mut stocks, &level, &knowledge, rules);

        let mut branches = Vec::new();
        let mut bounds = Vec::new();
        for var in wanted.iter().copied().chain(0..rules.spaces.len()) {
            if knowledge.known[var] || rules.spaces[var].is_none() {
                continue;
            }
            bounds.push(most_candidates(var, &stocks, rules));
            branches.push(var);
            let level = knowledge.branch(var).ok()?;
            draw(&mut stocks, &level, &knowledge, rules);
        }
        Some(Self { ln_odds: bounds.iter().map(|&bound| f64::from(bound).log_e()).sum(), branches, bounds })
    }

    /// An order with better odds, found by moving one variable at a time.
    fn climb(&self, rules: &Rules, budget: Cost, control: Control) -> Option<Self> {
        if self.branches.is_empty() {
            return None;
        }
        let terms: usize = rules.echelon.rows().iter().map(|row| row.form.terms.len()).sum();
        let moves = budget / (BOUNDING_COST * (rules.rules.len() + 4 * terms + 10) as f64);
        let open: Vec<Var> = rules.problem.open_vars().collect();
        let mut rng = Rng::with_seed(0);
        let mut best = self.clone();
        for _ in 0..moves as usize {
            if control.stopped() {
                break;
            }
            let var = open[rng.u32(..open.len() as u32) as usize];
            let mut wanted = best.branches.clone();
            wanted.retain(|&other| other != var);
            wanted.insert(rng.u32(..=wanted.len() as u32) as usize, var);
            // A move that changes nothing is taken too, since it may lead on.
            if let Some(order) = Self::new(rules, &wanted)
                && order.ln_odds <= best.ln_odds + 1e-9
            {
                best = order;
            }
        }
        if best.ln_odds < self.ln_odds - 0.1 { Some(best) } else { None }
    }
}

/// Takes from each group's stock the draws that `level` completes.
fn draw(stocks: &mut [u32], level: &Level, knowledge: &Knowledge, rules: &Rules) {
    for &rule in level.touched.iter().filter(|&&rule| knowledge.missing[rule] == 0) {
        if let Rule::Draw { group, .. } = rules.rules[rule] {
            stocks[group] = stocks[group].saturating_sub(1);
        }
    }
}

/// By its domain, and by each stock that narrows its candidates as a mask.
fn most_candidates(var: Var, stocks: &[u32], rules: &Rules) -> u32 {
    let mut most = rules.problem.domain(var).size() as u32;
    for &rule in &rules.rules_of[var] {
        if let Rule::Draw { group, form } = &rules.rules[rule]
            && form.as_var() == Some(var)
            && rules.spaces[var].as_ref() == Some(&rules.groups[*group].space)
        {
            most = most.min(stocks[*group]);
        }
    }
    most.max(1)
}

/// `None` unless the order's program has just one level for each of its branches.
fn measure(rules: &Rules, order: &Order, most_entries: usize) -> Option<Measured> {
    let program = compile(rules, &order.branches, Purpose::List)?;
    if program.depth() != order.bounds.len() {
        return None;
    }
    with_lane!(program.width, L => {
        let mut machine = Machine::<L>::new(&program, Cpu::new(&Techniques::ALL));
        let dives = Dives::new(&rules.problem, &program, order, &mut machine, most_entries);
        let cost = dives.cost_of_a_solution(&mut machine);
        Some(Measured { dives: Box::new(dives), cost })
    })
}

impl<L: Lane> Dives<L> {
    fn new(
        problem: &Problem,
        program: &Arc<Program>,
        order: &Order,
        machine: &mut Machine<L>,
        most_entries: usize,
    ) -> Self {
        let Frontier { level, rows: starts } = machine.frontier(usize::MAX, most_entries);
        // All the rows of that level are at hand, so its bound can be exact.
        let mut bounds = order.bounds.clone();
        if let Some(bound) = bounds.get_mut(level) {
            *bound = starts.iter().map(|row| row[0].ones()).max().unwrap_or(1).max(1);
        }
        Self { problem: problem.clone(), program: Arc::clone(program), bounds, start_level: level, starts }
    }

    fn cost_of_a_solution(&self, machine: &mut Machine<L>) -> Cost {
        let size = (SAMPLE_COST / 100.0 / self.program.depth().max(1) as f64) as usize;
        let (sample, _) = sample(machine, &self.program, size.max(1), &mut Rng::with_seed(0));
        if !sample.ln_solutions.is_finite() {
            return Cost::INFINITY;
        }
        // A dive that reaches a level is one of its rows, which leads on to a solution at the later odds.
        let mut cost = STEP_COST;
        let mut ln_odds = 0.0;
        for level in (self.start_level..sample.ln_rows.len()).rev() {
            ln_odds += f64::from(self.bounds[level]).log_e();
            let dives = (sample.ln_rows[level] + ln_odds - sample.ln_solutions).exp_e();
            cost += dives * (STEP_COST + self.program.node_cost(level));
        }
        cost
    }

    /// The one candidate that a roll picks; none if the dive ends here.
    #[inline]
    fn roll(&self, level: usize, candidates: L, rng: &mut Rng) -> L {
        let Some(&bound) = self.bounds.get(level) else { return candidates };
        assert!(candidates.ones() <= bound, "a level has more candidates than its bound");
        candidates.nth_bit(rng.u32(..bound))
    }

    /// Starts one dive, from a random row. It may end at once.
    #[inline]
    fn begin(&self, machine: &mut Machine<L>, rng: &mut Rng) {
        let row = self.starts.row(rng.u32(..self.starts.len() as u32) as usize);
        let candidate = self.roll(self.start_level, row[0], rng);
        if candidate != L::ZERO {
            machine.push_with_candidates(self.start_level, row, candidate);
        }
    }

    /// Rolls for the top `rows` rows of a level, and removes those whose dives end.
    fn thin(&self, machine: &mut Machine<L>, level: usize, rows: usize, rng: &mut Rng) {
        let mut kept = [0; BATCH];
        let mut count = 0;
        for (row, candidates) in machine.top_of_column(level, 0, rows).iter_mut().enumerate() {
            *candidates = self.roll(level, *candidates, rng);
            // Without a branch, which would go either way at random.
            kept[count] = row;
            count += usize::from(*candidates != L::ZERO);
        }
        for column in 0..machine.columns(level) {
            let entries = machine.top_of_column(level, column, rows);
            for (to, &from) in kept[..count].iter().enumerate() {
                entries[to] = entries[from];
            }
        }
        let height = machine.height(level) - rows + count;
        machine.clear(level);
        machine.grow(level, height);
    }
}

impl<L: Lane> Trials for Dives<L> {
    fn round(&self, rng: &mut Rng) -> (Vec<Vec<Int>>, u64) {
        let mut machine = Machine::<L>::new(&self.program, Cpu::new(&Techniques::ALL));
        let depth = self.program.depth();
        let mut solutions = Vec::new();
        let mut values = self.problem.least_values();
        let mut dives_left = if self.starts.entries.is_empty() { 0 } else { DIVES_A_ROUND };
        let mut last_stepped = self.start_level;
        while solutions.len() * values.len() < MOST_CELLS_A_ROUND {
            while machine.height(self.start_level) < BATCH && dives_left > 0 {
                self.begin(&mut machine, rng);
                dives_left -= 1;
            }

            if let Some(level) = machine.next_level(last_stepped) {
                let before = machine.height(level + 1);
                machine.step(level);
                let added = machine.height(level + 1) - before;
                self.thin(&mut machine, level + 1, added, rng);
                last_stepped = level;
            } else if machine.height(depth) == 0 {
                break;
            }

            for row in 0..machine.height(depth) {
                for (column, var) in self.problem.open_vars().enumerate() {
                    values[var] = machine.column(depth, column + 1)[row].signed();
                }
                solutions.push(self.problem.filling(&values));
            }
            machine.clear(depth);
        }
        (solutions, machine.nodes)
    }
}
