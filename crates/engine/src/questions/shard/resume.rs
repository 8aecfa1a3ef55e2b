//! Counts one shard of a stored split.

use super::subproblems::Subproblems;
use super::{Advice, Key, Ledger, Split, Unfit};
use crate::methods::registry;
use crate::presolve::normal_form;
use crate::problem::{Problem, Var};
use crate::questions::classes::Classes;
use crate::questions::count::Job;
use crate::run::schedule::count_shard;
use crate::run::threads::locked;
use crate::run::units::Units;
use crate::{Control, Settings, Stats, Techniques};
use loshu_model::{Model, Rational};
use std::sync::Mutex;

#[derive(Debug, Default)]
pub struct Ending {
    /// The weight that was found in units that were cut short. It is in no ledger.
    pub partial: Rational,
    pub stats: Stats,
}

/// Counts what the ledger lacks, until it is complete or `control` says stop. The split fits the model,
/// the ledger fits the split, and nobody else writes to the ledger meanwhile.
pub fn resume(
    model: &Model,
    (split, advice): (&Split, &Advice),
    shard: u32,
    ledger: &Mutex<Ledger>,
    settings: &Settings,
    control: Control,
) -> Result<Ending, Unfit> {
    let mut ending = Ending::default();
    let Ok(whole) = normal_form(model, &settings.techniques, control.stop) else { return Ok(ending) };
    if !locked(ledger).has_all_units() {
        // A count that is one unit belongs to shard 1, and the others can only help it.
        let exchange = settings.exchange.clone().filter(|_| split.key.length() == 0);
        let settings = &Settings { method: settings.method.or(advice.method), exchange, ..settings.clone() };
        if settings.exchange.is_some() && !split.deal(shard).has(&[]) {
            let broken = split.reduction.apply(&whole, &settings.techniques).ok_or(Unfit)?;
            let unit =
                Subproblems { broken, bands: Vec::new(), techniques: settings.techniques }.unit(&[], None);
            let help = Job::new(unit, settings, control).shared_only(settings);
            if !help.run(settings, control, &mut ending.stats).1 {
                return Ok(ending);
            }
        }
        let units = units_for(&whole, split, advice, settings).or_else(|| {
            // Implied sums decide which lines are seen, and the split may have been made either way.
            let otherwise =
                Techniques { implied_sums: !settings.techniques.implied_sums, ..settings.techniques };
            units_for(&normal_form(model, &otherwise, Control::NONE.stop).ok()?, split, advice, settings)
        });
        let units = units.ok_or(Unfit)?;
        ending.stats.record_symmetries(units.symmetries());
        ending.partial =
            count_shard(&*units, split.deal(shard), ledger, settings, control, &mut ending.stats);
    }
    let wants_correction = |ledger: &Ledger| ledger.has_all_units() && !split.is_complete(ledger, shard);
    if let Some(formula) = split.classes.as_ref().filter(|_| wants_correction(&locked(ledger))) {
        let settings = Settings { raw: false, exchange: None, ..settings.clone() };
        let Ok(classes) = Classes::new(model, &whole, &settings, control) else { return Ok(ending) };
        let classes = classes.ok_or(Unfit)?;
        let correction =
            classes.correction(&formula.per_solution, &settings, control.quiet(), &mut ending.stats);
        settings.saved.iter().filter(|_| correction.is_ok()).for_each(|tables| tables.clear());
        locked(ledger).correction = correction.ok();
    }
    Ok(ending)
}

fn units_for(whole: &Problem, split: &Split, advice: &Advice, settings: &Settings) -> Option<Box<dyn Units>> {
    let broken = split.reduction.apply(whole, &settings.techniques)?;
    registry::keyed_units(&broken, &split.key, advice, settings).or_else(|| match &split.key {
        Key::Cells(bands) => {
            Some(Box::new(Subproblems { broken, bands: bands.clone(), techniques: settings.techniques }))
        }
        Key::Lines(_) => None,
    })
}

/// Whether the advised plan may branch on a variable of over 128 values before its key is complete.
///
/// The settings that a shard was counted with are not known, so this takes the widest that any leave a
/// variable. Nor are the numbers of the variables that are no cells, so any of them may be the wide one.
pub fn is_keyed_past_digits(model: &Model, split: &Split, advice: &Advice) -> bool {
    const MOST_VALUES: u64 = 128;
    let (Key::Cells(key), Ok(problem)) =
        (&split.key, normal_form(model, &Techniques::NONE, Control::NONE.stop))
    else {
        return false;
    };
    let Some(last) = key.last().filter(|_| !advice.order.is_empty() && !problem.infeasible) else {
        return false;
    };
    let is_wide = |var: Var| problem.domain(var).size() > MOST_VALUES;
    let mut earlier = advice.order.iter().take_while(|&&var| var != last.cell);
    key.iter().any(|band| is_wide(band.cell))
        || (earlier.any(|&var| var >= model.shown())
            && problem.open_vars().any(|var| var >= model.shown() && is_wide(var)))
}
