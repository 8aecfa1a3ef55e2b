//! How many solutions give an expression each value: by one sweep, by a count for each value, or by listing.

use super::BYTES_A_VALUE;
use crate::methods::{Evaluation, First, Kind, Lister, Need, Standby};
use crate::presolve::{Measure, normal_form, normal_form_with_value, presolve_until};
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
/// A cell with no more values makes so short a polynomial that a trellis would gain nothing.
const FEW_VALUES: u64 = 8;
/// So many values are remembered however little memory is allowed.
const FEWEST_REMEMBERED: usize = 10_000;

/// An expression as a form in the variables of a problem.
struct Measured<'a> {
    problem: Problem,
    measure: Measure,
    /// The form's values, in classes that are equally frequent. `None` if they are too many to count each.
    classes: Option<Vec<ValueSet>>,
    settings: &'a Settings,
    control: Control<'a>,
}

pub fn tally(model: &Model, expr: ExprId, settings: &Settings, control: Control) -> Tally {
    match without_listing(model, expr, settings, control) {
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

/// `None` if listing would be quicker.
fn without_listing(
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
    let must_count = codes.size() <= settings.thresholds.fewest_counts as u64;
    let listing = if must_count { Cost::INFINITY } else { cost_of_listing(model, settings, control)? };
    let may_count = codes.size() <= MOST_VALUES && PREPARING_A_COUNT * codes.size() as f64 <= listing;
    let classes = may_count.then(|| equally_frequent(&problem, &measure.form, &codes, settings, control));
    Measured { problem, measure, classes, settings, control }.tally(listing)
}

impl Measured<'_> {
    /// `None` if it would cost more than `listing`.
    fn tally(&self, listing: Cost) -> Result<Option<Tally>, Stopped> {
        let Self { problem, measure, settings, control, .. } = self;
        let prepare =
            || Evaluation::new(Kind::Polynomial, problem, &measure.form, listing, settings, *control);
        let mut standby = Standby::new(Need::Values, settings);
        let other = |budget: Cost| {
            let budget_in_reach = budget.min(listing);
            match self.by_counts(budget_in_reach).or_else(|| self.by_trellis(&mut standby, budget_in_reach)) {
                None if budget < listing => None,
                tally => Some(tally),
            }
        };
        let mut stats = Stats::default();
        match Evaluation::or_else(prepare, other, settings, *control, &mut stats)? {
            First::Other(tally) => Ok(tally),
            First::Sweep(sweep) => {
                let counts = sweep.tally().into_iter().map(|(code, count)| (measure.value(code), count));
                Ok(Some(Tally { counts: counts.collect(), undefined: Int::ZERO, exact: true, stats }))
            }
        }
    }

    /// For one cell with many values. `None` if the trellis is not finished in the turns that `budget` earns it.
    fn by_trellis(&self, standby: &mut Standby, budget: Cost) -> Option<Tally> {
        let Self { problem, measure, settings, control, .. } = self;
        let &[(cell, factor)] = &measure.form.terms[..] else { return None };
        if problem.is_defined(cell) || problem.domain(cell).size() <= FEW_VALUES {
            return None;
        }
        while standby.patience().is_finite() && standby.patience() <= budget {
            let Some(chart) = standby.take_turn(problem, settings, *control).ok()? else { continue };
            let value = |code: i64| measure.value(factor * code + measure.form.constant);
            let frequencies = chart.frequencies(cell, *control).ok()?;
            let mut counts: Vec<_> =
                frequencies.into_iter().map(|(code, count)| (value(code), count)).collect();
            counts.sort();
            return Some(Tally { counts, undefined: Int::ZERO, exact: true, stats: chart.stats });
        }
        None
    }

    /// One count for each value, by all of the counting methods. `None` if that would cost more than `budget`.
    fn by_counts(&self, budget: Cost) -> Option<Tally> {
        let Self { problem, measure, settings, control, .. } = self;
        let classes = self.classes.as_ref()?;
        let mut spent = PREPARING_A_COUNT * classes.len() as f64;
        if spent > budget {
            return None;
        }

        // One job at a time, since thousands of them would take more memory than any one runs in.
        let mut tally =
            Tally { counts: Vec::new(), undefined: Int::ZERO, exact: true, stats: Stats::default() };
        for (class, stretch) in classes.iter().zip(control.stretches(&vec![1.0; classes.len()])) {
            let control = Control { progress: &stretch, ..*control };
            let mut case = problem.clone();
            case.constraints.push(Constraint::equation(measure.form.clone(), class.min()));
            presolve_until(&mut case, &settings.techniques, control.stop);
            let job = Job::new(case, settings, control);
            spent += job.cost();
            if spent > budget && !control.stopped() {
                return None;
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
        Some(tally)
    }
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
