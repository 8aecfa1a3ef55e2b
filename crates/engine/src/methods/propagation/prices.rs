//! A bound on the objective that takes the sums into account (Lagrangian relaxation).
//!
//! Each sum gets a price. The objective less the priced sums, plus the price of what those may come to,
//! is at least the objective, whatever the prices. Floats only choose them; the bound is exact.

use crate::problem::{Constraint, LIMIT, Linear, Problem, ValueSet, Var};
use crate::shapes::pool::Pool;

/// Terms that the search for prices may touch.
const MOST_WORK: usize = 2_000_000;
/// Prices are multiples of one over a divisor of this, which suits most small fractions.
const DENOMINATORS: [i64; 4] = [720_720, 5040, 60, 1];

/// `low <= form <= high`.
struct Row<'a> {
    form: &'a Linear,
    low: i64,
    high: i64,
}

/// A constraint that every solution keeps, given that `score` equals `objective`.
/// `None` if no sum has a price, or the numbers grow too large.
pub fn bound(problem: &Problem, objective: &Linear, score: Var) -> Option<Constraint> {
    let rows = rows(problem, score);
    let prices = choose_prices(problem, objective, &rows);

    // Prices become whole numbers, by the finest scale at which the bound stays well within the limit.
    let priced =
        rows.iter().zip(&prices).map(|(row, price)| (price.abs() + 1.0) * magnitude(row.form, problem));
    let largest = 4.0 * (magnitude(objective, problem) + priced.sum::<f64>() + 1.0);
    let scale = DENOMINATORS.into_iter().find(|&scale| scale as f64 * largest < LIMIT as f64)?;
    let prices: Vec<i64> = prices.iter().map(|price| (price * scale as f64).round() as i64).collect();
    if prices.iter().all(|&price| price == 0) {
        return None;
    }

    // The first part is zero, and each row adds its price times its slack, which is never negative.
    // The terms are gathered once, since adding row by row would take quadratic time.
    let Linear { mut terms, mut constant } = objective.minus(&Linear::var(score)).times(scale);
    for (row, price) in rows.iter().zip(prices).filter(|&(_, price)| price != 0) {
        let limit = if price > 0 { row.high } else { row.low };
        let priced = row.form.shifted(-limit).times(-price);
        terms.extend(priced.terms);
        constant += priced.constant;
    }
    let form = Linear::new(terms, constant);
    Some(Constraint::Linear { form, allowed: ValueSet::range(0, LIMIT) })
}

/// The problem's sums, but for the one that defines `score`.
fn rows(problem: &Problem, score: Var) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for constraint in &problem.constraints {
        let Constraint::Linear { form, allowed } = constraint else { continue };
        if form.terms.is_empty() || form.factor(score) != 0 {
            continue;
        }
        let (low, high) = problem.bounds(form);
        let allowed = allowed.between(low, high);
        if !allowed.is_empty() {
            rows.push(Row { form, low: allowed.min(), high: allowed.max() });
        }
    }
    rows
}

/// At least the size of any partial sum of the form.
fn magnitude(form: &Linear, problem: &Problem) -> f64 {
    let largest = |var| problem.domain(var).max().max(-problem.domain(var).min()).max(1) as f64;
    let terms = form.terms.iter().map(|&(var, factor)| factor.abs() as f64 * largest(var));
    terms.sum::<f64>() + form.constant.abs() as f64
}

/// Of the form's factors, as a vector.
fn length(form: &Linear) -> f64 {
    form.terms.iter().map(|&(_, factor)| (factor as f64).powi(2)).sum::<f64>().sqrt()
}

/// The prices that gave the least bound, by subgradient steps that shrink steadily.
fn choose_prices(problem: &Problem, objective: &Linear, rows: &[Row]) -> Vec<f64> {
    let size = problem.vars.len() + rows.iter().map(|row| row.form.terms.len()).sum::<usize>();
    let rounds = (MOST_WORK / size).min(3000);
    let lengths: Vec<f64> = rows.iter().map(|row| length(row.form)).collect();
    let mut relaxation = Relaxation::new(problem);
    let mut prices = vec![0.0; rows.len()];
    let mut slopes = vec![0.0; rows.len()];
    let mut best_bound = f64::INFINITY;
    let mut best_prices = prices.clone();
    for round in 0..rounds {
        relaxation.fill(objective, rows, &prices);

        // The bound that these prices give, and how it changes with each.
        let mut bound = relaxation.value_of(objective);
        for (at, row) in rows.iter().enumerate() {
            let slack = row.slack(relaxation.value_of(row.form), prices[at]);
            bound += prices[at] * slack;
            slopes[at] = slack / lengths[at];
        }
        if bound < best_bound {
            best_bound = bound;
            best_prices.clone_from(&prices);
        }

        // A step downhill. A price that would change its sign stops at zero.
        let steepness = slopes.iter().map(|slope| slope * slope).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
        let step = length(objective) * 1e-8f64.powf(round as f64 / rounds as f64) / steepness;
        for (at, price) in prices.iter_mut().enumerate() {
            let moved = *price - step * (slopes[at] / lengths[at]);
            *price = if moved * *price < 0.0 { 0.0 } else { moved };
        }
    }
    best_prices
}

impl Row<'_> {
    /// From `sum` to the limit that a price of this sign presses on.
    fn slack(&self, sum: f64, price: f64) -> f64 {
        let limit = if price == 0.0 {
            sum.clamp(self.low as f64, self.high as f64)
        } else if price > 0.0 {
            self.high as f64
        } else {
            self.low as f64
        };
        limit - sum
    }
}

/// The problem without its sums. Of its other constraints it keeps only the largest pool, and that loosely.
struct Relaxation<'a> {
    problem: &'a Problem,
    pool: Vec<Var>,
    /// The pool's numbers, ascending.
    numbers: Vec<i64>,
    /// For each variable: its factor in the priced objective, and its value in the best filling for that.
    factors: Vec<f64>,
    values: Vec<f64>,
}

impl<'a> Relaxation<'a> {
    fn new(problem: &'a Problem) -> Self {
        let fits =
            |pool: &Vec<Var>| (pool.len() as u64..=128).contains(&problem.union_of_domains(pool).size());
        let pool = Pool::largest(problem).map(|pool| pool.vars).filter(fits).unwrap_or_default();
        Self {
            problem,
            numbers: problem.union_of_domains(&pool).values().collect(),
            pool,
            factors: vec![0.0; problem.vars.len()],
            values: vec![0.0; problem.vars.len()],
        }
    }

    /// Finds the filling that is best for the objective less the priced rows.
    fn fill(&mut self, objective: &Linear, rows: &[Row], prices: &[f64]) {
        let Self { problem, pool, numbers, factors, values } = self;
        factors.fill(0.0);
        for (row, price) in rows.iter().zip(prices) {
            for &(var, factor) in &row.form.terms {
                factors[var] -= price * factor as f64;
            }
        }
        for &(var, factor) in &objective.terms {
            factors[var] += factor as f64;
        }

        for (var, value) in values.iter_mut().enumerate() {
            let domain = problem.domain(var);
            *value = if factors[var] > 0.0 { domain.max() } else { domain.min() } as f64;
        }
        // In the pool, negative factors take the least numbers and the others the greatest, each in order.
        pool.sort_by(|&a, &b| factors[a].total_cmp(&factors[b]));
        let spare = numbers.len() - pool.len();
        for (rank, &var) in pool.iter().enumerate() {
            values[var] = numbers[if factors[var] < 0.0 { rank } else { rank + spare }] as f64;
        }
    }

    fn value_of(&self, form: &Linear) -> f64 {
        let terms = form.terms.iter().map(|&(var, factor)| factor as f64 * self.values[var]);
        terms.sum::<f64>() + form.constant as f64
    }
}
