//! Counts that are out of reach, estimated from independent unbiased samples.

use super::classes::Classes;
use super::count::{Job, count};
use super::project;
use crate::methods::registry;
use crate::presolve::normal_form;
use crate::presolve::parts::product;
use crate::problem::Problem;
use crate::problem::repeatable::{Repeatable, ln_mean};
use crate::run::cost::{Cost, SECOND, probing::INSTANTS_WITHIN_REACH};
use crate::run::threads::in_parallel;
use crate::run::work::Guess;
use crate::{Control, Count, Estimate, Settings, Stats};
use dashu_base::BitTest;
use fastrand::Rng;
use loshu_model::{Choices, Int, Model, Rational};

/// With fewer effective samples than this, their mean is too skewed for a normal interval.
const FEWEST_EFFECTIVE: f64 = 12.0;
/// The normal quantile for 99% is 2.58. Skew and a noisy variance need a margin.
const DEVIATIONS: f64 = 2.9;

/// Samples until `control` says stop, unless the exact count is quick.
pub fn estimate(model: &Model, settings: &Settings, control: Control) -> Estimate {
    let model = &*project::spelt_out(model);
    let control = control.quiet();
    let Ok(problem) = normal_form(model, &settings.techniques, control.stop) else {
        let fillings = product(model.cells.iter().map(|cell| cell.domain.size()).collect());
        return Forecast { fillings, cost: Cost::INFINITY }.before_sampling();
    };
    let forecast = Forecast {
        fillings: product(problem.open_vars().map(|var| problem.domain(var).size().into()).collect()),
        cost: Job::new(problem.clone(), settings, control).cost(),
    };

    // Samples would count each way to make a hidden choice.
    let can_sample = !problem.infeasible && matches!(model.choices, Choices::None);
    let is_within_reach = forecast.cost < INSTANTS_WITHIN_REACH * settings.thresholds.instant
        && !registry::forces_probing(settings);
    if is_within_reach || !can_sample {
        let counted = count(model, settings, control);
        if counted.exact || !can_sample {
            return forecast.after_counting(counted);
        }
    }

    let Ok(classes) = Classes::new(model, &problem, settings, control) else {
        return forecast.before_sampling();
    };
    let mut stats = Stats::default();
    let interval = sample(&problem, classes.as_ref(), settings, control, &mut stats);
    forecast.after_sampling(&interval, stats)
}

/// What is known without counting or sampling.
struct Forecast {
    /// No count is greater.
    fillings: Int,
    /// Of an exact count.
    cost: Cost,
}

impl Forecast {
    fn before_sampling(self) -> Estimate {
        self.after_sampling(&LnInterval::of(&[]), Stats::default())
    }

    fn after_counting(self, Count { total, classes, exact, stats }: Count) -> Estimate {
        let value = classes.unwrap_or(total);
        let high = if exact { value.clone() } else { self.fillings };
        Estimate { low: value.clone(), high, value, exact, exact_seconds: self.cost / SECOND, stats }
    }

    fn after_sampling(self, interval: &LnInterval, stats: Stats) -> Estimate {
        let high = match interval.ln_high {
            Some(ln_high) => exp(ln_high).ceil().min(self.fillings),
            None => self.fillings,
        };
        let value = exp(interval.ln_mean).round().min(high.clone());
        let low = exp(interval.ln_low).floor().min(value.clone());
        Estimate { value, low, high, exact: false, exact_seconds: self.cost / SECOND, stats }
    }
}

/// An estimate of the count as a natural logarithm, and then its weight among the others.
type Draw = (f64, f64);

/// What one thread has sampled.
#[derive(Default)]
struct Sampled {
    draws: Vec<Draw>,
    nodes: u64,
    /// Classes differ in size, and some guess did not show the solutions that it met.
    is_blind: bool,
}

fn sample(
    problem: &Problem,
    classes: Option<&Classes>,
    settings: &Settings,
    control: Control,
    stats: &mut Stats,
) -> LnInterval {
    let ln_order = classes.map_or(0.0, |classes| ln(classes.order()));
    let uneven = classes.filter(|classes| !classes.are_all_full());
    let (method, probing) = registry::probing(problem, settings, control);
    let mut seeds = Rng::with_seed(settings.seed);
    let rngs = std::iter::repeat_with(|| seeds.fork()).take(settings.threads.max(1));
    let threads = in_parallel(rngs, |rng| {
        let mut next_guess = probing(rng, control);
        let mut sampled = Sampled::default();
        while !control.stopped() {
            let guess = next_guess();
            if guess.weight == 0.0 {
                break;
            }
            let ln_share =
                uneven.and_then(|classes| ln_classes_a_solution(classes, problem, &guess, control));
            if uneven.is_some() && ln_share.is_none() && control.stopped() && !sampled.draws.is_empty() {
                break;
            }
            sampled.is_blind |= uneven.is_some() && ln_share.is_none() && guess.ln_solutions.is_finite();
            sampled.draws.push((guess.ln_solutions + ln_share.unwrap_or(-ln_order), guess.weight));
            sampled.nodes += guess.nodes;
        }
        sampled
    });

    stats.record(method, threads.iter().map(|thread| thread.nodes).sum());
    let is_blind = threads.iter().any(|thread| thread.is_blind);
    let draws: Vec<Draw> = threads.into_iter().flat_map(|thread| thread.draws).collect();
    let mut interval = LnInterval::of(&draws);
    if is_blind && let Some(ln_high) = &mut interval.ln_high {
        // A class may then be anything from one solution to a full set.
        *ln_high += ln_order;
    }
    interval
}

/// `None` if the guess shows no solution, or if it is stopped.
fn ln_classes_a_solution(
    classes: &Classes,
    problem: &Problem,
    guess: &Guess,
    control: Control,
) -> Option<f64> {
    let mut shares = Vec::new();
    for values in &guess.solutions {
        shares.push((-ln(&classes.size_of_class(&problem.filling(values), control).ok()?), 1.0));
    }
    if shares.is_empty() { None } else { Some(ln_mean(&shares)) }
}

/// The number may be far beyond a float's range.
fn ln(number: &Int) -> f64 {
    let halvings = number.bit_len().saturating_sub(60);
    (number >> halvings).to_f64().value().log_e() + halvings as f64 * std::f64::consts::LN_2
}

/// A mean and the ends of its 99% interval, as natural logarithms.
struct LnInterval {
    ln_mean: f64,
    ln_low: f64,
    /// `None` if the samples do not bound it above.
    ln_high: Option<f64>,
}

impl LnInterval {
    fn of(draws: &[Draw]) -> Self {
        let mean = ln_mean(draws);
        let weights: f64 = draws.iter().map(|&(_, weight)| weight).sum();
        let sum_of_squares = |around: f64| {
            let square = |&(ln, weight): &Draw| (weight / weights * ((ln - mean).exp_e() - around)).powi(2);
            draws.iter().map(square).sum::<f64>()
        };
        let effective = 1.0 / sum_of_squares(0.0);
        if !mean.is_finite() || effective < FEWEST_EFFECTIVE {
            // By Markov's inequality, an unbiased estimate is 100 times too high at most once in 100.
            return Self { ln_mean: mean, ln_low: mean - 100f64.log_e(), ln_high: None };
        }
        // The last term covers rounding, where the samples were whole searches and all agree.
        let margin = DEVIATIONS * (1.0 + 6.0 / effective) * sum_of_squares(1.0).sqrt() + 1e-12;
        Self { ln_mean: mean, ln_low: mean - margin, ln_high: Some(mean + margin) }
    }
}

/// The result may be far beyond a float's range.
fn exp(ln: f64) -> Rational {
    let doublings = ((ln / std::f64::consts::LN_2) as usize).saturating_sub(60);
    let leading =
        Rational::try_from((ln - doublings as f64 * std::f64::consts::LN_2).exp_e()).unwrap_or_default();
    leading * Rational::from(Int::ONE << doublings)
}
