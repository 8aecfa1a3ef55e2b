//! Counts classes without listing them, where the rules respect the group.
//!
//! By Burnside's lemma, the number of classes is the mean, over the group, of the number of solutions that an
//! element leaves unchanged. One element of each kind stands for the rest.

use super::conjugacy::{ValueKinds, cycles_of, each_of_cells};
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
const A_COUNT: usize = 300_000;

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

    /// The mean that is the number of classes, without the identity's term. The model has even domains.
    pub fn mean_unchanged(&mut self, model: &Model, up_to: &UpTo) -> Result<Rational, Stopped> {
        let numbers = &Numbers::of(up_to);
        let values = &up_to.values;
        let mut lookout = Lookout::new(self.control.stop);
        let mut sum = Int::ZERO;
        each_of_cells(up_to, &mut |cells, of_cells| {
            let cell_cycles = &cycles_of(cells);
            let reached = cell_cycles.iter().filter(|cycle| values.reach(cycle[0] as usize));
            let mut lengths: Vec<usize> = reached.map(Vec::len).collect();
            lengths.sort_unstable();
            lengths.dedup();

            ValueKinds::new(&numbers.sets, &lengths).each(&mut |value_cycles, of_values| {
                lookout
                    .spend(A_CELL * (cells.len() + numbers.all.len()) + AN_EXPRESSION * model.exprs.len())?;
                let term = Term { model, values, numbers, cell_cycles, value_cycles };
                if term.is_identity() {
                    return Ok(());
                }
                let unchanged = match term.unchanged() {
                    Unchanged::Known(count) => count,
                    Unchanged::SolutionsOf(smaller) => {
                        lookout.spend(A_COUNT)?;
                        self.solutions(&smaller)?
                    }
                };
                sum += unchanged * of_cells * of_values;
                Ok(())
            })
        })?;
        if !up_to.is_listed() {
            self.stats.features.insert(Feature::CycleTypes);
        }
        Ok(Rational::from(sum) / Rational::from(up_to.order()))
    }
}
