//! Questions about only the best solutions.

use crate::{Error, ErrorKind, Puzzle, Solver};
use loshu_engine::{Control, Optimum, Settings, Stats, Stopped, optimum};
use loshu_messages::say;
use loshu_model::Model;
use std::borrow::Cow;

/// Which solutions a question is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    All,
    Best,
}

impl Scope {
    /// Leaves the `model` only the solutions in scope. For the best, it tells what was learnt of them on the way.
    pub(crate) fn narrow(
        self,
        model: &mut Cow<Model>,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<Option<Optimum>, Stopped> {
        if self == Self::All || model.objective.is_none() {
            return Ok(None);
        }
        let optimum = optimum(model, settings, control, stats)?;
        optimum.narrow(model.to_mut());
        Ok(Some(optimum))
    }
}

impl Solver {
    /// Whether to go by only the solutions with the best objective. It bears on counts, lists, verdicts, values,
    /// sums and samples, and not on estimates, explanations or new puzzles. Shards and checkpoints refuse it.
    /// Without an objective, all solutions are best.
    ///
    /// ```
    /// let puzzle = loshu::Puzzle::parse("row 4; maximize board[1] + board[2]")?;
    /// assert_eq!(loshu::Solver::new().best(true).count(&puzzle)?.to_string(), "4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best(mut self, best: bool) -> Self {
        self.scope = if best { Scope::Best } else { Scope::All };
        self
    }

    /// Asks a `question` about the solutions in scope. `None` if it is stopped before those are known.
    pub(crate) fn ask<T>(
        &mut self,
        mut model: Cow<Model>,
        question: impl FnOnce(&Model, &Settings, Control) -> T,
    ) -> Option<T> {
        let Self { scope, settings, stats, supervision, .. } = self;
        supervision.run(|control| {
            scope.narrow(&mut model, settings, control, &mut stats.0).ok()?;
            Some(question(&model, settings, control))
        })
    }

    /// What is stored of a count names its puzzle, and would be taken for a count of all its solutions.
    pub(crate) fn refuse_to_store_best(&self, puzzle: &Puzzle) -> Result<(), Error> {
        if self.scope == Scope::All || puzzle.objective().is_none() {
            return Ok(());
        }
        Err(Error::saying(ErrorKind::Input, say::best_is_not_stored()).advising(say::state_the_best_value()))
    }
}
