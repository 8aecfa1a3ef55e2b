//! Counts classes without listing them, where the rules respect the group.
//!
//! By Burnside's lemma, the number of classes is the mean, over the group, of the number of solutions that an
//! element leaves unchanged. One element of each kind stands for the rest.

use super::conjugacy::each_kind;
use super::multisets::Multisets;
use super::rewriting::Numbers;
use super::unchanged::{Term, Unchanged};
use crate::presolve::{Lookout, normal_form};
use crate::questions::count::{Counted, Job};
use crate::{Control, Feature, Settings, Stats, Stopped};
use loshu_model::{Int, Model, Rational, UpTo};

/// What a term costs for each cell, and each expression that is rewritten, before any search.
const A_CELL: usize = 100;
const AN_EXPRESSION: usize = 200;
/// What the smallest count costs.
const A_COUNT: usize = 1_000_000;

/// Counts of other models.
pub struct Counts<'a> {
    pub settings: &'a Settings,
    pub control: Control<'a>,
    pub stats: &'a mut Stats,
}

impl Counts<'_> {
    pub fn solutions(&mut self, model: &Model) -> Result<Int, Stopped> {
        let problem = normal_form(model, &self.settings.techniques, self.control.stop)?;
        let job = Job::new(problem, self.settings, self.control);
        let Counted { count, exact } = job.run(self.settings, self.control, self.stats);
        if exact { Ok(count) } else { Err(Stopped) }
    }

    /// How many solutions one exchange leaves unchanged.
    pub fn unchanged(&mut self, term: &Term, lookout: &mut Lookout) -> Result<Int, Stopped> {
        let size = term.model.cells.len() + term.numbers.all.len();
        lookout.spend(A_CELL * size + AN_EXPRESSION * term.model.exprs.len())?;
        match term.unchanged() {
            Unchanged::Known(count) => Ok(count),
            Unchanged::SolutionsOf(smaller) => {
                lookout.spend(A_COUNT)?;
                self.solutions(&smaller)
            }
        }
    }

    /// The mean that is the number of classes, without the identity's term. The model has even domains.
    pub fn mean_unchanged(&mut self, model: &Model, up_to: &UpTo) -> Result<Rational, Stopped> {
        let order = Rational::from(up_to.order());
        if let Some(multisets) = Multisets::of(model, up_to) {
            let (classes, solutions) = multisets.count(self)?;
            return Ok(classes - Rational::from(solutions) / order);
        }

        let numbers = &Numbers::of(up_to);
        let mut lookout = Lookout::new(self.control.stop);
        let mut sum = Int::ZERO;
        each_kind(up_to, numbers, 1, &mut |cell_cycles, value_cycles, alike| {
            let term = Term { model, values: &up_to.values, numbers, cell_cycles, value_cycles };
            if !term.is_identity() {
                sum += self.unchanged(&term, &mut lookout)? * alike;
            }
            Ok(())
        })?;
        if !up_to.is_listed() {
            self.stats.features.insert(Feature::CycleTypes);
        }
        Ok(Rational::from(sum) / order)
    }
}
