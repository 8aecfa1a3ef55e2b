//! Left-over rules by cases: once their cells have values, the shape that they stood in the way of is whole.

use super::Job;
use super::terms::{Term, Terms};
use crate::presolve::{normal_form, presolve};
use crate::problem::{Problem, ValueSet, Var};
use crate::run::cost::PREPARING_A_COUNT;
use crate::run::turns::Entrant;
use crate::run::work::Cost;
use crate::shapes::obstacles;
use crate::shapes::strays::Stray;
use crate::{Control, Feature, Method, Settings};
use loshu_model::{Model, Rational};

const MOST_CASES: f64 = 1e5;
const MOST_STRAY_CASES: f64 = 256.0;

/// `None` if the problem nearly has no shape, or if even preparing the cases would cost more than `rival`.
pub fn by_cases(problem: &Problem, rival: Cost, settings: &Settings, control: Control) -> Option<Entrant> {
    let mut choices = Vec::new();
    for left_over in obstacles(problem) {
        // With all its cells but one given, a rule only narrows the last one's domain, which may do no harm.
        choices.extend(left_over.cells.get(1..).map(<[Var]>::to_vec));
        choices.push(left_over.cells);
    }
    let all = choices.into_iter().filter_map(|cells| cases(problem, cells, rival, settings, control));
    let is_not_forced = |terms: &Terms| settings.method.is_some_and(|forced| forced != terms.method);
    let best = all.min_by(|a, b| is_not_forced(a).cmp(&is_not_forced(b)).then(a.cost.total_cmp(&b.cost)))?;
    Some(Entrant { counter: Box::new(best), feature: Some(Feature::ByCases) })
}

/// The same for the cells of a model's stray rules, if they have few fillings. A sweep that sorts its lines and
/// values can take givens where it cannot take a rule.
pub fn on_stray_cells(
    model: &Model,
    strays: &[&Stray],
    rival: Cost,
    settings: &Settings,
    control: Control,
) -> Option<Terms> {
    let mut cells: Vec<Var> = strays.iter().flat_map(|stray| &stray.cells).map(|cell| cell.index()).collect();
    cells.sort_unstable();
    cells.dedup();
    // The job has taken its problem apart. Making it again here spares every quick count a copy.
    let problem = normal_form(model, &settings.techniques, control.stop).ok()?;
    if problem.infeasible || cells.iter().any(|&cell| problem.is_defined(cell)) {
        return None;
    }
    cases(&problem, cells, rival.min(MOST_STRAY_CASES * PREPARING_A_COUNT), settings, control)
}

/// A term for each filling of `cells`, priced by one of them.
fn cases(
    problem: &Problem,
    cells: Vec<Var>,
    rival: Cost,
    settings: &Settings,
    control: Control,
) -> Option<Terms> {
    let how_many: f64 = cells.iter().map(|&cell| problem.domain(cell).size() as f64).product();
    let preparing = PREPARING_A_COUNT.min(settings.thresholds.cheapest_cut);
    if how_many <= 1.0 || how_many > MOST_CASES || how_many * preparing > rival {
        return None;
    }
    let typical = Job::new(typical_case(problem, &cells, settings, control)?, settings, control);
    let cost = how_many * (preparing + typical.cost());
    let method = typical.dearest_method().unwrap_or(Method::Planned);

    let whole = problem.clone();
    let techniques = settings.techniques;
    let values: Vec<Vec<i64>> = cells.iter().map(|&cell| whole.domain(cell).values().collect()).collect();
    let term = move |mut number: usize| {
        let mut problem = whole.clone();
        for (&cell, values) in cells.iter().zip(&values) {
            problem.restrict(cell, &ValueSet::only(values[number % values.len()]));
            number /= values.len();
        }
        presolve(&mut problem, &techniques);
        Term { problem, weight: Rational::ONE }
    };
    Some(Terms { how_many: how_many as usize, term: Box::new(term), method, cost })
}

/// Gives each cell the first value from the middle of its domain on that is not plainly impossible.
fn typical_case(problem: &Problem, cells: &[Var], settings: &Settings, control: Control) -> Option<Problem> {
    let mut case = problem.clone();
    for &cell in cells {
        let domain = case.domain(cell).clone();
        let middle = domain.size() as usize / 2;
        let values = domain.values().skip(middle).chain(domain.values().take(middle));
        let with = |value| case.restricted(cell, &ValueSet::only(value), &settings.techniques, control.stop);
        case = values.map(with).find(|case| !case.infeasible)?;
    }
    Some(case)
}
