//! How many solutions give an expression each value.

use super::BYTES_A_VALUE;
use crate::methods::Lister;
use crate::presolve::{normal_form, normal_form_with_value, presolve_until};
use crate::problem::repeatable::Repeatable;
use crate::problem::{Constraint, Linear, Problem, ValueSet};
use crate::questions::count::{Counted, Job};
use crate::run::cost::{self, Cost, PREPARING_A_COUNT, values::*};
use crate::symmetry::{Symmetries, interchangeable};
use crate::{Control, Feature, Next, Settings, Solutions, Stats, Stopped, Tally};
use loshu_model::{Choices, ExprId, Int, Model, Rational};
use rustc_hash::FxHashMap;

/// The most values that are counted one by one.
const MOST_VALUES: u64 = 20_000;
/// So many values are remembered however little memory is allowed.
const FEWEST_REMEMBERED: usize = 10_000;

pub fn tally(model: &Model, expr: ExprId, settings: &Settings, control: Control) -> Tally {
    match by_counts(model, expr, settings, control) {
        Ok(Some(tally)) => tally,
        Ok(None) => by_listing(model, expr, settings, control),
        Err(Stopped) => {
            Tally { counts: Vec::new(), undefined: Int::ZERO, exact: false, stats: Stats::default() }
        }
    }
}

fn by_listing(model: &Model, expr: ExprId, settings: &Settings, control: Control) -> Tally {
    let mut solutions = Solutions::new(model, &settings.as_raw(), false);
    let mut counts = FxHashMap::<Rational, u64>::default();
    let mut undefined = 0u64;
    let mut stats = Stats::default();
    // Each value is held twice in the end: in the table, and in the answer, whose room is claimed as it goes.
    let most_values = (settings.memory / BYTES_A_VALUE / 2).max(FEWEST_REMEMBERED);
    let mut answer = Vec::new();
    let exact = loop {
        let filling = match solutions.next(control) {
            Next::Solution(filling) => filling,
            Next::Done => break true,
            Next::Stopped => break false,
        };
        let has_room = counts.len() <= most_values
            && counts.try_reserve(1).is_ok()
            && answer.try_reserve(counts.len() + 1).is_ok();
        if !has_room {
            stats.features.insert(Feature::ShortOfMemory);
            break false;
        }
        match model.exprs.value(expr, &filling) {
            Some(value) => *counts.entry(value).or_default() += 1,
            None => undefined += 1,
        }
    };

    answer.extend(counts.into_iter().map(|(value, count)| (value, count.into())));
    answer.sort_unstable();
    stats.absorb(&solutions.stats());
    Tally { counts: answer, undefined: undefined.into(), exact, stats }
}

/// One count for each value, by all of the counting methods. `None` if listing would be quicker.
fn by_counts(
    model: &Model,
    expr: ExprId,
    settings: &Settings,
    control: Control,
) -> Result<Option<Tally>, Stopped> {
    if let Choices::Free(_) = model.choices {
        return Ok(None);
    }
    let Some((problem, measure)) = normal_form_with_value(model, expr, &settings.techniques, control.stop)?
    else {
        return Ok(None);
    };
    if problem.infeasible {
        return Ok(None);
    }
    let codes = problem.reachable(std::slice::from_ref(&measure.form));
    if codes.size() > MOST_VALUES {
        return Ok(None);
    }
    let must_count = codes.size() <= settings.thresholds.fewest_counts as u64;
    let budget = if must_count { Cost::INFINITY } else { cost_of_listing(model, settings, control)? };
    if PREPARING_A_COUNT * codes.size() as f64 > budget {
        return Ok(None);
    }

    // One job at a time, since thousands of them would take more memory than any one runs in.
    let classes = equally_frequent(&problem, &measure.form, &codes, settings, control);
    let mut tally = Tally { counts: Vec::new(), undefined: Int::ZERO, exact: true, stats: Stats::default() };
    let mut spent = 0.0;
    for (class, stretch) in classes.iter().zip(control.stretches(&vec![1.0; classes.len()])) {
        let control = Control { progress: &stretch, ..control };
        let mut case = problem.clone();
        case.constraints.push(Constraint::equation(measure.form.clone(), class.min()));
        presolve_until(&mut case, &settings.techniques, control.stop);
        let job = Job::new(case, settings, control);
        spent += PREPARING_A_COUNT + job.cost();
        if spent > budget && !control.stopped() {
            return Ok(None);
        }

        let Counted { count, exact } = job.run(settings, control, &mut tally.stats);
        if !count.is_zero() {
            tally.counts.extend(class.values().map(|code| (measure.value(code), count.clone())));
        }
        if !exact {
            tally.exact = false;
            break;
        }
    }
    tally.counts.sort();
    Ok(Some(tally))
}

fn cost_of_listing(model: &Model, settings: &Settings, control: Control) -> Result<Cost, Stopped> {
    let problem = normal_form(model, &settings.techniques, control.stop)?;
    let lister = Lister::with_planning(problem, 0.0, settings, control);
    Ok(lister.cost() + EVALUATING * lister.ln_solutions().exp_e())
}

/// Classes of the form's values that symmetry makes equally frequent.
fn equally_frequent(
    problem: &Problem,
    form: &Linear,
    codes: &ValueSet,
    settings: &Settings,
    control: Control,
) -> Vec<ValueSet> {
    let var = match form.as_var() {
        Some(var) if settings.techniques.symmetry && problem.open_vars().any(|open| open == var) => var,
        _ => return codes.values().map(ValueSet::only).collect(),
    };

    let mut classes = interchangeable::classes(problem);
    classes.retain(|class| codes.contains(class.min()));
    if classes.iter().any(|class| class.size() > 1) {
        return classes;
    }

    let mut symmetries = Symmetries::new(problem, cost::symmetry_budget(SYMMETRY_RIVAL), control.stop);
    let is_mirrored = symmetries.find(&[(var, var)], true).is_some_and(|map| map.to[var] == var);
    let image = |code: i64| if is_mirrored { symmetries.mirrors[var] - code } else { code };
    let lesser = codes.values().filter(|&code| code <= image(code));
    lesser.map(|code| [code, image(code)].into_iter().collect()).collect()
}
