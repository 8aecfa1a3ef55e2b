//! How many solutions give an expression each value.

use super::BYTES_A_VALUE;
use crate::methods::Lister;
use crate::presolve::{normal_form, normal_form_with_value, presolve_until};
use crate::problem::repeatable::Repeatable;
use crate::problem::{Constraint, Linear, Problem, ValueSet};
use crate::questions::count::Job;
use crate::run::cost::{self, Cost, PREPARING_A_COUNT, values::*};
use crate::symmetry::{Symmetries, interchangeable};
use crate::{Control, Feature, Next, Settings, Solutions, Stats, Tally};
use loshu_model::{Choices, ExprId, Int, Model, Rational};
use rustc_hash::FxHashMap;

/// The most values that are counted one by one.
const MOST_VALUES: u64 = 20_000;
/// So many values are remembered however little memory is allowed.
const FEWEST_REMEMBERED: usize = 10_000;

pub fn tally(model: &Model, expr: ExprId, settings: &Settings, control: Control) -> Tally {
    by_counts(model, expr, settings, control).unwrap_or_else(|| by_listing(model, expr, settings, control))
}

fn by_listing(model: &Model, expr: ExprId, settings: &Settings, control: Control) -> Tally {
    let mut solutions = Solutions::new(model, &Settings { raw: true, ..settings.clone() }, false);
    let (mut counts, mut undefined) = (FxHashMap::<Rational, u64>::default(), 0u64);
    // Each value is held twice in the end: in the table, and in the answer.
    let (most, mut is_full) = ((settings.memory / BYTES_A_VALUE / 2).max(FEWEST_REMEMBERED), false);
    let mut sorted = Vec::new();
    let exact = loop {
        match solutions.next(control) {
            Next::Solution(filling) => {
                is_full = counts.len() > most
                    || counts.try_reserve(1).is_err()
                    || sorted.try_reserve(counts.len() + 1).is_err();
                if is_full {
                    break false;
                }
                *model
                    .exprs
                    .value(expr, &filling)
                    .map_or(&mut undefined, |it| counts.entry(it).or_default()) += 1
            }
            end => break end == Next::Done,
        }
    };
    sorted.extend(counts.into_iter().map(|(value, count)| (value, count.into())));
    sorted.sort_unstable();
    let mut stats = solutions.stats();
    stats.features.extend(is_full.then_some(Feature::ShortOfMemory));
    Tally { counts: sorted, undefined: undefined.into(), exact, stats }
}

/// One count for each value, by all of the counting methods. `None` if listing would be quicker.
fn by_counts(model: &Model, expr: ExprId, settings: &Settings, control: Control) -> Option<Tally> {
    matches!(model.choices, Choices::None).then_some(())?;
    let measured = normal_form_with_value(model, expr, &settings.techniques, control.stop).ok()?;
    let (problem, measure) = measured.filter(|it| !it.0.infeasible)?;
    let codes = Some(problem.reachable(std::slice::from_ref(&measure.form)))
        .filter(|codes| codes.size() <= MOST_VALUES)?;
    let lister = Lister::with_planning(
        normal_form(model, &settings.techniques, control.stop).ok()?,
        0.0,
        settings,
        control,
    );
    let listing = match codes.size() <= settings.thresholds.fewest_counts as u64 {
        true => Cost::INFINITY,
        false => lister.cost() + EVALUATING * lister.ln_solutions().exp_e(),
    };
    (PREPARING_A_COUNT * codes.size() as f64 <= listing).then_some(())?;
    let (classes, mut spent) = (equally_frequent(&problem, &measure.form, &codes, settings, control), 0.0);
    let mut tally = Tally { counts: Vec::new(), undefined: Int::ZERO, exact: true, stats: Stats::default() };
    // One job at a time, since thousands of them would take more memory than any one runs in.
    let counted = control.in_turn(&vec![1.0; classes.len()], |at, control| {
        (spent <= listing).then_some(())?;
        if !tally.exact {
            return Some(());
        }
        let mut case = problem.clone();
        case.constraints.push(Constraint::equation(measure.form.clone(), classes[at].min()));
        presolve_until(&mut case, &settings.techniques, control.stop);
        let job = Job::new(case, settings, control);
        spent += PREPARING_A_COUNT + job.cost();
        (spent <= listing || control.stopped()).then_some(())?;
        let (count, exact) = job.run(settings, control, &mut tally.stats);
        let values = classes[at].values().filter(|_| !count.is_zero());
        tally.counts.extend(values.map(|code| (measure.value(code), count.clone())));
        tally.exact = exact;
        Some(())
    });
    counted.into_iter().collect::<Option<()>>()?;
    tally.counts.sort();
    Some(tally)
}

/// Classes of the form's values that symmetry makes equally frequent.
fn equally_frequent(
    problem: &Problem,
    form: &Linear,
    codes: &ValueSet,
    settings: &Settings,
    control: Control,
) -> Vec<ValueSet> {
    let open = |&var: &usize| settings.techniques.symmetry && problem.open_vars().any(|open| open == var);
    let Some(var) = form.as_var().filter(open) else { return codes.values().map(ValueSet::only).collect() };
    let mut classes = interchangeable::classes(problem);
    classes.retain(|class| codes.contains(class.min()));
    if classes.iter().any(|class| class.size() > 1) {
        return classes;
    }
    let mut symmetries = Symmetries::new(problem, cost::symmetry_budget(SYMMETRY_RIVAL), control.stop);
    let mirrored = symmetries.find(&[(var, var)], true).is_some_and(|map| map.to[var] == var);
    let image = |code: i64| if mirrored { symmetries.mirrors[var] - code } else { code };
    codes
        .values()
        .filter(|&code| code <= image(code))
        .map(|code| [code, image(code)].into_iter().collect())
        .collect()
}
