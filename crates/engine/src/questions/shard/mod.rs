//! A count cut into units whose meaning depends on the model alone, so that any planner can count them.
//!
//! A [`Reduction`] keeps one solution for all its symmetric images, with a weight. Each solution that
//! is kept has a [`Key`], a short list of numbers, and a *unit* is all the solutions with one key. A
//! hash of the key's first numbers deals the units to the shards. docs/long-counts.md defines all this.
//!
//! `design` chooses a split, and `resume` counts a shard of it: by a method that has units for its key,
//! or else as `subproblems`, by any method at all.

mod design;
mod resume;
mod subproblems;
mod widths;

pub use crate::run::key::{Advice, Band, Key, LineKey};
pub use crate::run::schedule::Ledger;
pub use crate::symmetry::{Least, Reduction};
pub use design::{Team, design};
pub use resume::{Ending, resume};
pub use widths::{Widths, widths};

use crate::run::schedule::Deal;
use loshu_model::{Choices, Int, Model, Rational};

/// Cells are numbered from 0, and are never helpers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    pub shards: u32,
    pub reduction: Reduction,
    pub key: Key,
    /// How many of a key's numbers decide its shard.
    pub dealt: usize,
    /// Present if classes are counted.
    pub classes: Option<ClassFormula>,
}

/// The classes are `per_solution` times the solutions, plus a correction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassFormula {
    pub per_solution: Rational,
    /// Whether the correction has to be counted, as one more unit of the last shard. If not, it is 0.
    pub corrected: bool,
}

/// The split asks for something that the model, as this release reads it, does not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unfit;

impl Split {
    /// Whether it makes sense for this model. It says nothing of whether the weights are right.
    pub fn fits(&self, model: &Model) -> bool {
        let shown = |cell: &usize| *cell < model.shown();
        let key_fits = match &self.key {
            Key::Cells(bands) => bands.iter().all(|band| shown(&band.cell) && band.width > Int::ZERO),
            Key::Lines(lines) => {
                lines.rows.iter().chain(&lines.columns).flatten().all(shown)
                    && (1..=lines.rows.len()).contains(&lines.taken)
                    && self.dealt.is_multiple_of(lines.columns.len())
                    && self.reduction == Reduction::none()
            }
        };
        key_fits
            && matches!(model.choices, Choices::None)
            && self.shards > 0
            && self.dealt <= self.key.length()
            && self.reduction.cells().all(|cell| shown(&cell))
            && self.reduction.weight > Int::ZERO
            && (self.classes.is_none() || model.up_to.is_some())
    }

    fn deal(&self, shard: u32) -> Deal {
        Deal { shard, shards: self.shards, length: self.key.length(), dealt: self.dealt }
    }

    pub fn is_complete(&self, ledger: &Ledger, shard: u32) -> bool {
        ledger.has_all_units() && ledger.correction.is_some() == self.has_correction(shard)
    }

    /// Whether the ledger can be that of this shard.
    pub fn owns(&self, ledger: &Ledger, shard: u32) -> bool {
        ledger.last.iter().chain(&ledger.unfinished).all(|key| self.deal(shard).has(key))
            && (ledger.correction.is_none() || self.has_correction(shard))
    }

    pub fn has_correction(&self, shard: u32) -> bool {
        shard == self.shards && self.classes.as_ref().is_some_and(|formula| formula.corrected)
    }
}
