//! Beam search, for cells that draw from one pool and must meet many sums.
//!
//! It fills the cells in a fixed order, and keeps only the most promising partial fillings. If the open
//! cells took the numbers that are left at random, each sum would be roughly normal, which gives the
//! chance that all come out right. That chance is greatest when the numbers left lie close together and
//! no sum is lopsided. Each pass is wider than the last.

use super::fill_order::{FillOrder, Stage, Unfinished, Use};
use crate::problem::Problem;
use crate::run::Feature;
use crate::run::work::{Cost, Progress, Walk};
use fastrand::Rng;

/// The most bytes of partial fillings in one generation.
const MOST_BYTES: usize = 1 << 25;

/// Partial fillings of the same cells, laid end to end.
#[derive(Default)]
struct Generation {
    values: Vec<i64>,
    sums: Vec<i64>,
    used: Vec<bool>,
}

impl Generation {
    fn clear(&mut self) {
        self.values.clear();
        self.sums.clear();
        self.used.clear();
    }
}

/// The partial filling that is being extended.
struct Partial {
    values: Vec<i64>,
    /// What each equation is off by.
    sums: Vec<i64>,
    /// For each of the pool's numbers.
    used: Vec<bool>,
    /// The numbers that the current stage took.
    taken: Vec<usize>,
}

/// A parent, and the place in the pool of the number that would extend it.
#[derive(Clone, Copy)]
struct Candidate {
    /// The logarithm of its chance, but for a constant and some noise.
    promise: f64,
    parent: usize,
    number: usize,
}

pub struct Beam {
    problem: Problem,
    fill_order: FillOrder,
    rng: Rng,
    /// How many candidates this pass keeps at each stage.
    width: usize,
    stage: usize,
    parents: Generation,
    children: Generation,
    /// The next parent to extend. After the last, the candidates become children.
    parent: usize,
    candidates: Vec<Candidate>,
    /// A candidate that promises no more than this will not be kept.
    cutoff: f64,
    partial: Partial,
    nodes: u64,
}

/// The weighted sums of 1, x and x², from which the sum of (x + shift)² follows for any shift.
#[derive(Clone, Copy, Default)]
struct Moments {
    weight: f64,
    sum: f64,
    squares: f64,
}

impl Moments {
    /// For an equation, x is what it is off by, for each unit of its open factors.
    fn with_equation(self, unfinished: &Unfinished, sums: &[i64]) -> Self {
        let Unfinished { equation, factors, precision } = *unfinished;
        let off = sums[equation] as f64;
        Self {
            weight: self.weight + factors * factors * precision,
            sum: self.sum + factors * off * precision,
            squares: self.squares + off * off * precision,
        }
    }

    fn with_number(self, number: i64, weight: f64) -> Self {
        Self {
            weight: self.weight + weight,
            sum: self.sum + number as f64 * weight,
            squares: self.squares + (number as f64).powi(2) * weight,
        }
    }
}

/// Minus twice the logarithm of the chance that so many equations all come out right, but for a constant,
/// when their open cells draw from the numbers that are left.
fn surprise(numbers_left: Moments, unfinished: Moments, equations: usize) -> f64 {
    let count = numbers_left.weight.max(1.0);
    let mean = numbers_left.sum / count;
    let variance = (numbers_left.squares / count - mean * mean).max(0.25);
    let squared_misses = (unfinished.weight * mean + 2.0 * unfinished.sum) * mean + unfinished.squares;
    squared_misses / variance + equations as f64 * variance.ln()
}

impl Partial {
    fn load(&mut self, generation: &Generation, at: usize) {
        fn copy<T: Copy>(to: &mut [T], all: &[T], at: usize) {
            to.copy_from_slice(&all[at * to.len()..][..to.len()]);
        }
        copy(&mut self.values, &generation.values, at);
        copy(&mut self.sums, &generation.sums, at);
        copy(&mut self.used, &generation.used, at);
        self.taken.clear();
    }

    fn save(&self, generation: &mut Generation) {
        generation.values.extend(&self.values);
        generation.sums.extend(&self.sums);
        generation.used.extend(&self.used);
    }

    /// Gives the stage's free cell the pool's `number`, and fills what that forces. Says whether all went well.
    #[inline]
    fn extend(&mut self, stage: &Stage, number: usize, numbers: &[i64], problem: &Problem) -> bool {
        for step in &stage.steps {
            let change = match step.forced_by {
                None => numbers[number],
                Some(Use { equation, factor: 1 }) => -self.sums[equation],
                Some(Use { equation, factor }) => -self.sums[equation] / factor,
            };
            let value = change + step.stand_in.unwrap_or(0);
            if !problem.domain(step.var).contains(value) {
                return false;
            }
            let is_in_pool = step.stand_in.is_none();
            if is_in_pool {
                let place = if step.forced_by.is_none() { Ok(number) } else { numbers.binary_search(&value) };
                let Ok(place) = place else { return false };
                if self.used[place] {
                    return false;
                }
                self.used[place] = true;
                self.taken.push(place);
            }
            self.values[step.var] = value;
            for &Use { equation, factor } in &step.uses {
                self.sums[equation] += factor * change;
            }
        }
        stage.closed.iter().all(|&equation| self.sums[equation] == 0)
            && stage.checks.iter().all(|&id| problem.constraints[id].holds(&self.values))
    }

    /// Takes back `extend`, given the sums as they were before it.
    #[inline]
    fn retract(&mut self, stage: &Stage, old_sums: &[i64]) {
        for taken in self.taken.drain(..) {
            self.used[taken] = false;
        }
        for &equation in &stage.touched {
            self.sums[equation] = old_sums[equation];
        }
    }
}

impl Beam {
    pub fn new(problem: &Problem, seed: u64) -> Option<Self> {
        let fill_order = FillOrder::plan(problem)?;
        let partial = Partial {
            values: problem.least_values(),
            sums: fill_order.sums.clone(),
            used: vec![false; fill_order.numbers.len()],
            taken: Vec::new(),
        };
        let mut beam = Self {
            problem: problem.clone(),
            fill_order,
            rng: Rng::with_seed(seed),
            width: 2,
            stage: 0,
            parents: Generation::default(),
            children: Generation::default(),
            parent: 0,
            candidates: Vec::new(),
            cutoff: f64::NEG_INFINITY,
            partial,
            nodes: 0,
        };
        beam.begin_pass();
        Some(beam)
    }

    fn partial_bytes(&self) -> usize {
        8 * (self.partial.values.len() + self.partial.sums.len()) + self.partial.used.len()
    }

    fn begin_pass(&mut self) {
        self.stage = 0;
        self.width = (2 * self.width).min(1 + MOST_BYTES / self.partial_bytes());
        self.partial.sums.clone_from(&self.fill_order.sums);
        self.partial.used.fill(false);
        self.parents.clear();
        self.partial.save(&mut self.parents);
    }

    /// Rates every way to extend the next parent, and says what that cost.
    fn rate_children(&mut self) -> usize {
        /// Chance keeps passes apart, and a beam from filling with near copies.
        const NOISE: f64 = 1.0;
        let Self { fill_order: FillOrder { stages, numbers, .. }, partial, parent, .. } = self;
        let stage = &stages[self.stage];
        let parent = *parent;
        partial.load(&self.parents, parent);

        // What all the children have in common.
        let unused = numbers.iter().zip(&partial.used).filter(|(_, used)| !**used);
        let unused = unused.fold(Moments::default(), |all, (&number, _)| all.with_number(number, 1.0));
        let far =
            stage.far.iter().fold(Moments::default(), |all, each| all.with_equation(each, &partial.sums));

        for number in 0..numbers.len() {
            if partial.used[number] {
                continue;
            }
            let fits = partial.extend(stage, number, numbers, &self.problem);
            if fits {
                let left =
                    partial.taken.iter().fold(unused, |all, &taken| all.with_number(numbers[taken], -1.0));
                let unfinished =
                    stage.near.iter().fold(far, |all, each| all.with_equation(each, &partial.sums));
                let surprise = surprise(left, unfinished, stage.near.len() + stage.far.len());
                let promise = NOISE * self.rng.f64() - surprise / 2.0;
                if promise > self.cutoff {
                    self.candidates.push(Candidate { promise, parent, number });
                }
            }
            partial.retract(stage, &self.parents.sums[parent * partial.sums.len()..]);
        }

        let tried = unused.weight as usize;
        self.nodes += tried as u64;
        tried * (45 + 100 * stage.checks.len()) + 2 * numbers.len() + self.partial_bytes() / 8
    }

    fn keep_most_promising(&mut self) {
        if self.candidates.len() > self.width {
            let order = |a: &Candidate, b: &Candidate| b.promise.total_cmp(&a.promise);
            let (_, best_dropped, _) = self.candidates.select_nth_unstable_by(self.width, order);
            self.cutoff = best_dropped.promise;
            self.candidates.truncate(self.width);
        }
    }

    fn next_stage(&mut self) {
        std::mem::swap(&mut self.parents, &mut self.children);
        self.children.clear();
        self.stage += 1;
        self.parent = 0;
        self.cutoff = f64::NEG_INFINITY;
        if self.parents.values.is_empty() {
            self.begin_pass();
        }
    }
}

impl Walk for Beam {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        let mut work = 0;
        while work < budget as usize {
            let parents = self.parents.values.len() / self.partial.values.len();
            work += 50 + self.partial_bytes() / 4;
            if self.parent < parents {
                work += self.rate_children();
                self.parent += 1;
                if self.parent == parents || self.candidates.len() > 2 * self.width {
                    self.keep_most_promising();
                }
            } else if let Some(Candidate { parent, number, .. }) = self.candidates.pop() {
                let FillOrder { stages, numbers, .. } = &self.fill_order;
                self.partial.load(&self.parents, parent);
                self.partial.extend(&stages[self.stage], number, numbers, &self.problem);
                if self.stage + 1 < stages.len() {
                    self.partial.save(&mut self.children);
                    continue;
                }
                let wants_more = found(&self.partial.values);
                if !wants_more {
                    break;
                }
            } else {
                self.next_stage();
            }
        }
        Progress::Paused
    }

    fn feature(&self) -> Option<Feature> {
        Some(Feature::Beam)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
