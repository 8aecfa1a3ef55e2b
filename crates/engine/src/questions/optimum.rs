//! The best value of the objective, as a rule that leaves only the best solutions. Every other question is
//! then asked as usual.

use super::Finder;
use crate::methods::{Evaluation, First, Kind};
use crate::presolve::normal_form_with_value;
use crate::run::work::Cost;
use crate::{Control, Settings, Stats, Stopped};
use loshu_model::{Choices, Comparison, Expr, Goal, Int, Model, Rational};
use std::cell::OnceCell;

#[derive(Clone, Debug, Default)]
pub struct Optimum {
    /// `None` if all solutions are as good: there are none, or no objective has a value on any.
    pub value: Option<Rational>,
    /// Of an objective that is a list, the value of each item, if they are known. They are far smaller.
    turns: Vec<Rational>,
    /// How many single solutions are best, if that came at no further cost.
    pub count: Option<Int>,
}

impl Optimum {
    /// Leaves only the best solutions to the model that it was found for, or to one that has more expressions.
    pub fn narrow(&self, model: &mut Model) {
        let turns = std::mem::take(&mut model.turns);
        let (Some(objective), Some(value)) = (model.objective.take(), &self.value) else { return };
        let mut equations = vec![(objective.value, value)];
        if !turns.is_empty() && turns.len() == self.turns.len() {
            equations = turns.into_iter().zip(&self.turns).collect();
        }
        for (item, value) in equations {
            let value = model.exprs.add(Expr::Constant(value.clone()));
            model.require(Expr::Compare(Comparison::Equal, item, value));
        }
        // The model in which the choices are spelt out lacks the new rule.
        if let Choices::Free(spelt_out) = &mut model.choices {
            *spelt_out = None;
        }
    }
}

/// A search for the best takes turns with a sweep, which also counts them.
pub fn optimum(
    model: &Model,
    settings: &Settings,
    control: Control,
    stats: &mut Stats,
) -> Result<Optimum, Stopped> {
    let Some(objective) = model.objective else { return Ok(Optimum::default()) };
    let settings = &settings.as_raw();
    let is_least = objective.goal == Goal::Minimize;

    let measure = OnceCell::new();
    let prepare = || {
        let normal = normal_form_with_value(model, objective.value, &settings.techniques, control.stop);
        let (problem, its_measure) = normal.ok()??;
        let form = if is_least { its_measure.form.negated() } else { its_measure.form.clone() };
        measure.get_or_init(|| its_measure);
        Evaluation::new(Kind::Best, &problem, &form, Cost::INFINITY, settings, control)
    };
    let mut finder = Finder::new(model, settings);
    let mut searching = Stats::default();
    let search = |budget: Cost| {
        let best = control.within(budget, |control| finder.best(&[], control));
        searching.absorb(&best.stats);
        best.proved.then_some(best.solution)
    };
    let first = Evaluation::or_else(prepare, search, settings, control, stats);
    stats.absorb(&searching);

    let none_at_all = Optimum { count: Some(Int::ZERO), ..Optimum::default() };
    Ok(match first? {
        First::Other(None) => none_at_all,
        First::Other(Some(best)) => Optimum {
            value: model.exprs.value(objective.value, &best),
            turns: model.objectives(&best),
            count: None,
        },
        First::Sweep(sweep) => {
            let (Some((code, count)), Some(measure)) = (sweep.best(), measure.get()) else {
                return Ok(none_at_all);
            };
            // A sweep counts each way to make the hidden choices.
            let count = matches!(model.choices, Choices::None).then_some(count);
            Optimum {
                value: Some(measure.value(if is_least { -code } else { code })),
                turns: Vec::new(),
                count,
            }
        }
    })
}
