//! A bound on the objective that takes the sums into account (Lagrangian relaxation).
//!
//! Each sum gets a price. The objective less the priced sums, plus the price of what those may come to,
//! is at least the objective, whatever the prices. Floats only choose them; the bound is exact.

use crate::problem::{Constraint, LIMIT, Linear, Problem, ValueSet, Var};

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

/// The filling that is best for `factors` if the sums are ignored, and the largest pool nearly so.
struct Relaxation<'a> {
    problem: &'a Problem,
    pool: Vec<Var>,
    numbers: Vec<i64>,
}

impl<'a> Relaxation<'a> {
    fn new(problem: &'a Problem) -> Self {
        let pools = problem.constraints.iter().filter_map(|constraint| match constraint {
            Constraint::Distinct(forms) => forms.iter().map(Linear::as_var).collect::<Option<Vec<_>>>(),
            _ => None,
        });
        let fits =
            |pool: &Vec<Var>| (pool.len() as u64..=128).contains(&problem.union_of_domains(pool).size());
        let pool = pools.max_by_key(Vec::len).filter(fits).unwrap_or_default();
        Self { problem, numbers: problem.union_of_domains(&pool).values().collect(), pool }
    }

    fn fill(&mut self, factors: &[f64], values: &mut [f64]) {
        for (var, (value, &factor)) in values.iter_mut().zip(factors).enumerate() {
            let domain = self.problem.domain(var);
            *value = if factor > 0.0 { domain.max() } else { domain.min() } as f64;
        }
        self.pool.sort_by(|&a, &b| factors[a].total_cmp(&factors[b]));
        let spare = self.numbers.len() - self.pool.len();
        for (rank, &var) in self.pool.iter().enumerate() {
            values[var] = self.numbers[if factors[var] < 0.0 { rank } else { rank + spare }] as f64;
        }
    }
}

/// The prices that gave the least bound, by subgradient steps that shrink steadily.
fn choose_prices(problem: &Problem, objective: &Linear, rows: &[Row]) -> Vec<f64> {
    let size = problem.vars.len() + rows.iter().map(|row| row.form.terms.len()).sum::<usize>();
    let rounds = (MOST_WORK / size).min(3000);
    let length = |form: &Linear| form.terms.iter().map(|term| (term.1 as f64).powi(2)).sum::<f64>().sqrt();
    let at = |form: &Linear, values: &[f64]| {
        form.terms.iter().map(|&(var, factor)| factor as f64 * values[var]).sum::<f64>()
            + form.constant as f64
    };
    let lengths: Vec<f64> = rows.iter().map(|row| length(row.form)).collect();
    let (mut prices, mut slopes) = (vec![0.0; rows.len()], vec![0.0; rows.len()]);
    let (mut factors, mut values) = (vec![0.0; problem.vars.len()], vec![0.0; problem.vars.len()]);
    let (mut relaxation, mut best) = (Relaxation::new(problem), (f64::INFINITY, prices.clone()));
    for round in 0..rounds {
        factors.fill(0.0);
        for (form, price) in rows.iter().map(|row| row.form).zip(&prices).chain([(objective, &-1.0)]) {
            form.terms.iter().for_each(|&(var, factor)| factors[var] -= price * factor as f64);
        }
        relaxation.fill(&factors, &mut values);
        let mut bound = at(objective, &values);
        for (((row, &price), slope), length) in rows.iter().zip(&prices).zip(&mut slopes).zip(&lengths) {
            let (sum, low, high) = (at(row.form, &values), row.low as f64, row.high as f64);
            let limit = if price == 0.0 {
                sum.clamp(low, high)
            } else if price > 0.0 {
                high
            } else {
                low
            };
            bound += price * (limit - sum);
            *slope = (limit - sum) / length;
        }
        if bound < best.0 {
            best = (bound, prices.clone());
        }
        let steepness = slopes.iter().map(|slope| slope * slope).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
        let step = length(objective) * 1e-8f64.powf(round as f64 / rounds as f64) / steepness;
        for ((price, slope), length) in prices.iter_mut().zip(&slopes).zip(&lengths) {
            let moved = *price - step * (slope / length);
            *price = if moved * *price < 0.0 { 0.0 } else { moved };
        }
    }
    best.1
}

/// A constraint that every solution keeps, given that `score` equals `objective`.
/// `None` if no sum has a price, or the numbers grow too large.
pub fn bound(problem: &Problem, objective: &Linear, score: Var) -> Option<Constraint> {
    let rows: Vec<Row> = (problem.constraints.iter())
        .filter_map(|constraint| match constraint {
            Constraint::Linear { form, allowed } if !form.terms.is_empty() && form.factor(score) == 0 => {
                let (low, high) = problem.bounds(form);
                let allowed = Some(allowed.between(low, high)).filter(|allowed| !allowed.is_empty())?;
                Some(Row { form, low: allowed.min(), high: allowed.max() })
            }
            _ => None,
        })
        .collect();
    let prices = choose_prices(problem, objective, &rows);
    let magnitude = |form: &Linear| {
        let largest = |var| problem.domain(var).max().max(-problem.domain(var).min()).max(1) as f64;
        form.terms.iter().map(|&(var, factor)| factor.abs() as f64 * largest(var)).sum::<f64>()
            + form.constant.abs() as f64
    };
    let priced = rows.iter().zip(&prices).map(|(row, price)| (price.abs() + 1.0) * magnitude(row.form));
    let largest = 4.0 * (magnitude(objective) + priced.sum::<f64>() + 1.0);
    let scale = DENOMINATORS.into_iter().find(|&scale| scale as f64 * largest < LIMIT as f64)?;
    let prices = prices.iter().map(|price| (price * scale as f64).round() as i64);
    let mut rows = rows.iter().zip(prices).filter(|&(_, price)| price != 0).peekable();
    rows.peek()?;
    // The terms are gathered once, since adding row by row would take quadratic time.
    let Linear { mut terms, mut constant } = objective.minus(&Linear::var(score)).times(scale);
    for (row, price) in rows {
        let limit = if price > 0 { row.high } else { row.low };
        let priced = row.form.shifted(-limit).times(-price);
        terms.extend(priced.terms);
        constant += priced.constant;
    }
    let form = Linear::new(terms, constant);
    Some(Constraint::Linear { form, allowed: ValueSet::range(0, LIMIT) })
}
