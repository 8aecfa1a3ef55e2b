//! Counting: a problem is broken into a `job` of smaller ones, and a contest picks a method for each.

mod job;

pub use job::Job;

use super::classes::Classes;
use super::project;
use crate::presolve::normal_form;
use crate::{Control, Count, Settings, Stats};
use loshu_model::{Choices, Int, Model};

/// The number of solutions, and of classes if the model has `up to`.
pub fn count(model: &Model, settings: &Settings, control: Control) -> Count {
    if let Choices::Free(_) = model.choices {
        return project::count(model, settings, control);
    }
    let mut stats = Stats::default();
    let prepare = || {
        let problem = normal_form(model, &settings.techniques, control.stop)?;
        let classes = Classes::new(model, &problem, settings, control)?;
        Ok::<_, crate::Stopped>((problem, classes))
    };
    let Ok((problem, classes)) = prepare() else {
        let classes = (model.up_to.is_some() && !settings.raw).then_some(Int::ZERO);
        return Count { total: Int::ZERO, classes, exact: false, stats };
    };
    let (total, exact) = Job::new(problem, settings, control).run(settings, control, &mut stats);
    match classes {
        Some(classes) if exact => classes.count(total, settings, control, stats),
        _ => Count { classes: classes.map(|classes| classes.at_least(&total)), total, exact, stats },
    }
}
