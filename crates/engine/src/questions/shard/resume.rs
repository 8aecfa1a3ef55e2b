//! Counts one shard of a stored split.

use super::subproblems::{Subproblems, subproblem};
use super::{Advice, Key, Ledger, Split, Unfit};
use crate::methods::registry;
use crate::presolve::normal_form;
use crate::problem::Problem;
use crate::questions::classes::Classes;
use crate::questions::count::Job;
use crate::run::schedule::count_shard;
use crate::run::threads::locked;
use crate::run::units::Units;
use crate::symmetry::Broken;
use crate::{Control, Settings, Stats, Techniques};
use loshu_model::{Model, Rational};
use std::sync::Mutex;

#[derive(Debug, Default)]
pub struct Ending {
    /// The weight that was found in units that were cut short. It is in no ledger.
    pub partial: Rational,
    pub stats: Stats,
}

struct Shard<'a> {
    model: &'a Model,
    /// The model's normal form.
    whole: Problem,
    split: &'a Split,
    advice: &'a Advice,
    number: u32,
    ledger: &'a Mutex<Ledger>,
    control: Control<'a>,
}

/// Counts what the ledger lacks, until it is complete or `control` says stop. The split fits the model,
/// the ledger fits the split, and nobody else writes to the ledger meanwhile.
pub fn resume(
    model: &Model,
    (split, advice): (&Split, &Advice),
    number: u32,
    ledger: &Mutex<Ledger>,
    settings: &Settings,
    control: Control,
) -> Result<Ending, Unfit> {
    let mut ending = Ending::default();
    let Ok(whole) = normal_form(model, &settings.techniques, control.stop) else { return Ok(ending) };
    let shard = Shard { model, whole, split, advice, number, ledger, control };

    if !locked(ledger).has_all_units() {
        shard.count_units(settings, &mut ending)?;
    }
    if shard.lacks_only_correction() {
        shard.count_correction(settings, &mut ending.stats)?;
    }
    Ok(ending)
}

impl Shard<'_> {
    fn count_units(&self, settings: &Settings, ending: &mut Ending) -> Result<(), Unfit> {
        let mut settings = settings.clone();
        settings.method = settings.method.or(self.advice.method);
        // Only a count that is one unit is shared. It belongs to shard 1, and the others can only help it.
        if self.split.key.length() > 0 {
            settings.exchange = None;
        }
        let deal = self.split.deal(self.number);
        let is_helper = settings.exchange.is_some() && !deal.has(&[]);

        let broken = self.split.reduction.apply(&self.whole, &settings.techniques);
        if is_helper {
            let only_unit = broken.as_ref().ok_or(Unfit)?;
            if !self.help_with(only_unit, &settings, &mut ending.stats) {
                return Ok(());
            }
        }

        let units = broken.and_then(|broken| self.units_of(broken, &settings));
        let units = units.or_else(|| self.units_with_other_sums(&settings)).ok_or(Unfit)?;
        ending.stats.record_symmetries(units.symmetries());
        ending.partial = count_shard(&*units, deal, self.ledger, &settings, self.control, &mut ending.stats);
        Ok(())
    }

    /// Takes part in the unit's shared sweeps, and drops their count. Says whether they came to an end.
    fn help_with(&self, only_unit: &Broken, settings: &Settings, stats: &mut Stats) -> bool {
        // Shard 1 prepares its unit in the same way, and so makes the same sweeps.
        let problem = subproblem(only_unit, &[], &[], None, &settings.techniques);
        let help = Job::new(problem, settings, self.control).shared_only(settings);
        help.run(settings, self.control, stats).exact
    }

    /// A method's own units if it has any for the key, or else subproblems.
    fn units_of(&self, broken: Broken, settings: &Settings) -> Option<Box<dyn Units>> {
        if let Some(units) = registry::keyed_units(&broken, &self.split.key, self.advice, settings) {
            return Some(units);
        }
        let Key::Cells(bands) = &self.split.key else { return None };
        Some(Box::new(Subproblems { broken, bands: bands.clone(), techniques: settings.techniques }))
    }

    /// Implied sums decide which lines are seen, and the split may have been made either way.
    fn units_with_other_sums(&self, settings: &Settings) -> Option<Box<dyn Units>> {
        let otherwise = Techniques { implied_sums: !settings.techniques.implied_sums, ..settings.techniques };
        let whole = normal_form(self.model, &otherwise, Control::NONE.stop).ok()?;
        self.units_of(self.split.reduction.apply(&whole, &settings.techniques)?, settings)
    }

    fn lacks_only_correction(&self) -> bool {
        let ledger = locked(self.ledger);
        ledger.has_all_units() && !self.split.is_complete(&ledger, self.number)
    }

    fn count_correction(&self, settings: &Settings, stats: &mut Stats) -> Result<(), Unfit> {
        let Some(formula) = &self.split.classes else { return Ok(()) };
        let settings = Settings { raw: false, exchange: None, ..settings.clone() };
        let Ok(classes) = Classes::new(self.model, &self.whole, &settings, self.control) else {
            return Ok(());
        };
        let classes = classes.ok_or(Unfit)?;
        let correction = classes.correction(&formula.per_solution, &settings, self.control.quiet(), stats);
        let Ok(correction) = correction else { return Ok(()) };

        if let Some(tables) = &settings.saved {
            tables.clear();
        }
        locked(self.ledger).correction = Some(correction);
        Ok(())
    }
}
