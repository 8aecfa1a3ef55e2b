//! Counting: a problem is broken into a `job` of smaller ones, and a contest ranks the methods for each.
//!
//! Rules that stand in a method's way are also taken by `cases` on their cells, which make a sum of `terms`.
//! `carrying` leaves a stray rule out, and allows for it by its `shares` under a symmetry or by `sifting` a list.

mod carrying;
mod cases;
mod job;
mod shares;
mod sifting;
mod terms;

pub use job::{Counted, Job};

use super::classes::Classes;
use super::project;
use crate::presolve::normal_form;
use crate::problem::Problem;
use crate::{Control, Count, Feature, Settings, Stats, Stopped};
use loshu_model::{Choices, Int, Model};

/// The number of solutions, and of classes if the model has `up to`.
pub fn count(model: &Model, settings: &Settings, control: Control) -> Count {
    if let Choices::Free(_) = model.choices {
        return project::count(model, settings, control);
    }
    prepare_and_count(model, settings, control).unwrap_or_else(|Stopped| {
        let has_classes = model.up_to.is_some() && !settings.raw;
        Count {
            total: Int::ZERO,
            classes: has_classes.then_some(Int::ZERO),
            exact: false,
            stats: Stats::default(),
        }
    })
}

/// The [`count`], right only modulo a positive `modulus`. Classes, and tables that are saved or shared, are
/// counted exactly: the first take a division, and the others outlive the question.
pub fn count_modulo(model: &Model, modulus: &Int, settings: &Settings, control: Control) -> Count {
    let has_classes = model.up_to.is_some() && !settings.raw;
    let is_stored = settings.saved.is_some() || settings.exchange.is_some();
    if has_classes || is_stored || matches!(model.choices, Choices::Free(_)) {
        return count(model, settings, control);
    }
    count(model, &Settings { modulus: Some(modulus.clone()), ..settings.clone() }, control)
}

/// Fails only if it is stopped before any counting.
fn prepare_and_count(model: &Model, settings: &Settings, control: Control) -> Result<Count, Stopped> {
    let problem = normal_form(model, &settings.techniques, control.stop)?;
    if let Some(classes) = Classes::new(model, &problem, settings, control)? {
        return Ok(classes.count(settings, control));
    }
    let mut stats = Stats::default();
    let Counted { count: total, exact } = solutions(model, problem, settings, control, &mut stats);
    Ok(Count { classes: None, total, exact, stats })
}

/// The number of single solutions of a model, whose normal form is `problem`.
pub fn solutions(
    model: &Model,
    problem: Problem,
    settings: &Settings,
    control: Control,
    stats: &mut Stats,
) -> Counted {
    stats.features.extend(problem.rewritings.iter().copied().map(Feature::Rewritten));
    carrying::count(Job::new(problem, settings, control), model, settings, control, stats)
}
