//! Counts that are out of reach, estimated from independent unbiased samples.

use super::classes::Classes;
use super::count::{Job, count};
use super::project;
use crate::methods::registry;
use crate::presolve::normal_form;
use crate::problem::Problem;
use crate::problem::repeatable::{Repeatable, ln_mean};
use crate::run::cost::{Cost, SECOND, probing::INSTANTS_WITHIN_REACH};
use crate::run::threads::in_parallel;
use crate::run::work::Guess;
use crate::{Control, Estimate, Settings, Stats};
use fastrand::Rng;
use loshu_model::{Choices, Int, Model, Rational};

/// With fewer effective samples than this, their mean is too skewed for a normal interval.
const FEWEST_EFFECTIVE: f64 = 12.0;
/// The normal quantile for 99% is 2.58. Skew and a noisy variance need a margin.
const DEVIATIONS: f64 = 2.9;

/// An estimate of the count as a natural logarithm, with its weight among the others.
type Draw = (f64, f64);

/// Samples until `control` says stop, unless the exact count is quick.
pub fn estimate(model: &Model, settings: &Settings, control: Control) -> Estimate {
    let (model, control) = (&*project::spelt_out(model), control.quiet());
    let problem = normal_form(model, &settings.techniques, control.stop).ok();
    let cost = problem.clone().map_or(Cost::INFINITY, |problem| Job::new(problem, settings, control).cost());
    let most: Int = match &problem {
        Some(problem) => crate::presolve::parts::product(
            problem.open_vars().map(|var| problem.domain(var).size().into()).collect(),
        ),
        None => crate::presolve::parts::product(model.cells.iter().map(|cell| cell.domain.size()).collect()),
    };
    // Samples would count each way to make a hidden choice.
    let problem = problem.filter(|problem| !problem.infeasible && matches!(model.choices, Choices::None));
    let is_within_reach =
        cost < INSTANTS_WITHIN_REACH * settings.thresholds.instant && !registry::forces_probing(settings);
    if is_within_reach || problem.is_none() {
        let counted = count(model, settings, control);
        let (value, exact, stats) = (counted.classes.unwrap_or(counted.total), counted.exact, counted.stats);
        if exact || problem.is_none() {
            let high = if exact { value.clone() } else { most };
            return Estimate { low: value.clone(), high, value, exact, exact_seconds: cost / SECOND, stats };
        }
    }
    let problem = problem.unwrap_or_default();
    let Ok(classes) = Classes::new(model, &problem, settings, control) else {
        let stats = Stats::default();
        return Estimate {
            value: Int::ZERO,
            low: Int::ZERO,
            high: most,
            exact: false,
            exact_seconds: cost / SECOND,
            stats,
        };
    };
    let ln_order = classes.as_ref().map_or(0.0, |classes| (classes.order() as f64).log_e());
    let uneven = classes.as_ref().filter(|classes| !classes.are_all_full());
    let ((method, probing), mut seeds) =
        (registry::probing(&problem, settings, control), Rng::with_seed(settings.seed));
    let threads = in_parallel((0..settings.threads.max(1)).map(|_| seeds.fork()), |rng| {
        let (mut guess, mut draws, mut nodes, mut is_blind) = (probing(rng, control), Vec::new(), 0, false);
        while !control.stopped() {
            let guess = guess();
            if guess.weight == 0.0 {
                break;
            }
            let ln_share = uneven.and_then(|classes| ln_classes_a_solution(classes, &problem, &guess));
            is_blind |= uneven.is_some() && ln_share.is_none() && guess.ln_solutions.is_finite();
            draws.push((guess.ln_solutions + ln_share.unwrap_or(-ln_order), guess.weight));
            nodes += guess.nodes;
        }
        (draws, nodes, is_blind)
    });
    let mut stats = Stats::default();
    stats.record(method, threads.iter().map(|it| it.1).sum());
    // Where the solutions were not shown, a class may be anything from one solution to a full set.
    let ln_doubt = if threads.iter().any(|it| it.2) { ln_order } else { 0.0 };
    let (value, low, high) = interval(&threads.into_iter().flat_map(|it| it.0).collect::<Vec<Draw>>());
    let high = high.map(|high| high + ln_doubt);
    let high = high.map_or(most.clone(), |high| exp(high).ceil().min(most));
    let value = exp(value).round().min(high.clone());
    Estimate {
        low: exp(low).floor().min(value.clone()),
        value,
        high,
        exact: false,
        exact_seconds: cost / SECOND,
        stats,
    }
}

/// `None` if the guess shows no solution.
fn ln_classes_a_solution(classes: &Classes, problem: &Problem, guess: &Guess) -> Option<f64> {
    let shares =
        guess.solutions.iter().map(|values| 1.0 / classes.size_of_class(&problem.filling(values)) as f64);
    (!guess.solutions.is_empty()).then(|| (shares.sum::<f64>() / guess.solutions.len() as f64).log_e())
}

/// Logarithms of the mean and of the ends of its 99% interval. The samples may not bound it above.
fn interval(draws: &[Draw]) -> (f64, f64, Option<f64>) {
    let (mean, weights) = (ln_mean(draws), draws.iter().map(|draw| draw.1).sum::<f64>());
    let sum_of_squares = |around: f64| {
        draws
            .iter()
            .map(|&(ln, weight)| (weight / weights * ((ln - mean).exp_e() - around)).powi(2))
            .sum::<f64>()
    };
    let effective = 1.0 / sum_of_squares(0.0);
    if !mean.is_finite() || effective < FEWEST_EFFECTIVE {
        // By Markov's inequality, an unbiased estimate is 100 times too high at most once in 100.
        return (mean, mean - 100f64.log_e(), None);
    }
    // The last term covers rounding, where the samples were whole searches and all agree.
    let margin = DEVIATIONS * (1.0 + 6.0 / effective) * sum_of_squares(1.0).sqrt() + 1e-12;
    (mean, mean - margin, Some(mean + margin))
}

fn exp(ln: f64) -> Rational {
    let doublings = ((ln / std::f64::consts::LN_2) as usize).saturating_sub(60);
    let leading =
        Rational::try_from((ln - doublings as f64 * std::f64::consts::LN_2).exp_e()).unwrap_or_default();
    leading * Rational::from(Int::ONE << doublings)
}
