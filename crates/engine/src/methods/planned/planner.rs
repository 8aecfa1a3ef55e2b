//! Chooses the order, spending in proportion to the search that it saves.

use super::compile::{Purpose, compile};
use super::rules::Rules;
use super::sample::{Sample, sample};
use super::sketch::Sketch;
use crate::Control;
use crate::methods::machine::{Machine, Program, with_lane};
use crate::problem::Var;
use crate::run::cost::planned::*;
use crate::run::cpu::Cpu;
use crate::run::work::Cost;
use fastrand::Rng;
use std::sync::Arc;

/// The sizes of samples.
const FIRST_SAMPLE: usize = 192;
const LARGEST_SAMPLE: usize = 4096;
/// With more variables, they are taken in their own order.
const MOST_SKETCHED_VARS: usize = 600;
const WIDEST_BEAM: usize = 128;

#[derive(Clone)]
pub struct Plan {
    pub order: Vec<Var>,
    pub program: Arc<Program>,
    pub purpose: Purpose,
    pub sample: Sample,
}

impl Plan {
    pub fn cost(&self) -> Cost {
        self.sample.search_cost
    }

    /// Compiles an order, and measures it on a sample of this `size`.
    fn new(
        rules: &Rules,
        order: Vec<Var>,
        purpose: Purpose,
        size: usize,
        cpu: Cpu,
        rng: &mut Rng,
    ) -> Option<Self> {
        let program = compile(rules, &order, purpose)?;
        let mut sample = with_lane!(program.width, L => {
            let (sample, _) = sample(&mut Machine::<L>::new(&program, cpu), &program, size, rng);
            sample
        });
        let ops: usize = program.stages.iter().map(|stage| stage.ops.len() + 10).sum();
        sample.spent += OP_COST * ops as f64;
        Some(Self { order, program, purpose, sample })
    }
}

pub struct Planner {
    pub rules: Rules,
    pub best: Plan,
    pub cpu: Cpu,
    rng: Rng,
    spent: Cost,
}

impl Planner {
    /// Starts with one cheap plan, or the better of that and `hint`.
    pub fn new(rules: Rules, purpose: Purpose, hint: Option<&[Var]>, cpu: Cpu) -> Option<Self> {
        let mut rng = Rng::with_seed(0);
        let mut spent = 0.0;
        let mut orders = Vec::new();
        if rules.problem.open_vars().count() <= MOST_SKETCHED_VARS {
            let sketch = Sketch::new(&rules);
            if sketch.cost() < DEAREST_FIRST_SKETCH {
                spent = sketch.cost();
                orders = sketch.orders(1, 0.0, &mut rng);
            }
        }
        orders.extend(hint.map(<[Var]>::to_vec));

        let mut plans = Vec::new();
        for order in orders {
            plans.extend(Plan::new(&rules, order, purpose, FIRST_SAMPLE, cpu, &mut rng));
        }
        spent += plans.iter().map(|plan| plan.sample.spent).sum::<Cost>();
        let best = match plans.into_iter().min_by(|a, b| a.cost().total_cmp(&b.cost())) {
            Some(best) => best,
            None => {
                Plan::new(&rules, rules.problem.open_vars().collect(), purpose, FIRST_SAMPLE, cpu, &mut rng)?
            }
        };
        Some(Self { rules, best, cpu, rng, spent })
    }

    /// Improves the plan by wider beams and by moving single variables, spending at most `most`.
    pub fn refine(&mut self, most: Cost, control: Control) {
        let Self { rules, best, cpu, rng, spent } = self;
        let mut refiner = Refiner { rules, best, cpu: *cpu, rng, spent, most: most.min(MOST) };
        let is_in_reach = (3..=MOST_SKETCHED_VARS).contains(&refiner.best.order.len());
        if is_in_reach && *refiner.spent <= refiner.allowance() {
            refiner.run(control);
        }
    }
}

/// A planner at work.
struct Refiner<'a> {
    rules: &'a Rules,
    best: &'a mut Plan,
    cpu: Cpu,
    rng: &'a mut Rng,
    spent: &'a mut Cost,
    most: Cost,
}

impl Refiner<'_> {
    /// What all the planning may cost. It shrinks as the plan improves.
    fn allowance(&self) -> Cost {
        (SHARE * self.best.cost()).min(self.most)
    }

    fn run(&mut self, control: Control) {
        let sketch = Sketch::new(self.rules);
        let mut tried = vec![self.best.order.clone()];
        let mut proposals: Vec<Vec<Var>> = vec![self.rules.problem.open_vars().collect()];
        let mut width = 2;
        let mut spent_on_beams = 0.0;
        while *self.spent < self.allowance() && !control.stopped() {
            // Beams may have a quarter of the allowance. After them, the best order is varied at random.
            let beam_cost = sketch.cost() * width as f64;
            if proposals.is_empty() && spent_on_beams + beam_cost < self.allowance() / 4.0 {
                proposals = sketch.orders(width, 1.0, self.rng);
                proposals.truncate(2 + width / 16);
                *self.spent += beam_cost;
                spent_on_beams += beam_cost;
                width = (2 * width).min(WIDEST_BEAM);
            }
            let order = match proposals.pop() {
                Some(order) => order,
                None => moved(&self.best.order, self.rng),
            };

            *self.spent += OP_COST;
            if tried.contains(&order) {
                // This brings it to an end where there are few orders to try.
                *self.spent += self.allowance() / 500.0;
            } else {
                self.adopt_if_better(&order);
                tried.push(order);
            }
        }
    }

    fn adopt_if_better(&mut self, order: &[Var]) {
        let levels = self.best.program.depth().max(1) as f64;
        let size = ((self.allowance() / levels / 15_000.0) as usize).clamp(FIRST_SAMPLE, LARGEST_SAMPLE);
        let Some(plan) = self.measure(order.to_vec(), size) else { return };
        let looks_better = plan.cost() < self.best.cost();
        if !looks_better {
            return;
        }
        // Among many noisy samples the lowest is likely luck, so a winner is measured again.
        let new = self.measure(order.to_vec(), 3 * size);
        let old = self.measure(self.best.order.clone(), 3 * size);
        if let (Some(new), Some(old)) = (new, old) {
            *self.best = if new.cost() < old.cost() { new } else { old };
        }
    }

    fn measure(&mut self, order: Vec<Var>, size: usize) -> Option<Plan> {
        let plan = Plan::new(self.rules, order, self.best.purpose, size, self.cpu, self.rng);
        *self.spent += plan.as_ref().unwrap_or(self.best).sample.spent;
        plan
    }
}

/// The order with a short run of it moved elsewhere.
fn moved(order: &[Var], rng: &mut Rng) -> Vec<Var> {
    let mut order = order.to_vec();
    let from = rng.usize(0..order.len());
    let length = if rng.bool() { 1 } else { rng.usize(1..=4.min(order.len() - from)) };
    let run: Vec<Var> = order.drain(from..from + length).collect();
    let to = rng.usize(0..=order.len());
    order.splice(to..to, run);
    order
}
