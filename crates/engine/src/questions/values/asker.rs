//! Says, again and again, whether a cell can take a value.
//!
//! Rivals that are prepared only once have the first try. If they are slow, the question gets a race of its
//! own, which is dear to prepare, but knows the value from the start and has local search too.

use crate::methods::Rivals;
use crate::problem::{Problem, Var};
use crate::run::cost::{race::TURN, values::*};
use crate::run::work::{Cost, Progress};
use crate::shapes::views::View;
use crate::{Control, Feature, Finder, Settings, Stats, Stopped};
use loshu_model::{CellId, Given, Model};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct Asker<'a> {
    problem: &'a Problem,
    control: Control<'a>,
    rivals: Rivals,
    finder: Finder,
    /// How long the rivals may try. It follows what the races have cost.
    patience: Cost,
    /// On all the questions.
    pub spent: Cost,
    stats: Stats,
}

impl<'a> Asker<'a> {
    /// `problem` is the model's normal form, in which cells that no rule mentions may have been fixed.
    pub fn new(model: &Model, problem: &'a Problem, settings: &Settings, control: Control<'a>) -> Self {
        let views = View::all(model, problem, settings, control);
        Self {
            problem,
            control,
            rivals: Rivals::new(Arc::new(problem.clone()), views, settings),
            finder: Finder::new(model, &settings.as_raw()),
            patience: FIRST_PATIENCE,
            spent: 0.0,
            stats: Stats::default(),
        }
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.stats.clone();
        stats.absorb(&self.rivals.stats);
        stats
    }

    /// The codes of a solution's cells, if there is one in which this cell has this code.
    pub fn solution_with(&mut self, cell: Var, code: i64) -> Result<Option<Vec<i64>>, Stopped> {
        self.rivals.ask(cell, code);
        let mut solution = None;
        let progress = self.rivals.advance(self.patience, self.control, &mut |values| {
            solution.get_or_insert_with(|| values.to_vec());
            false
        });
        // An easy question ends early in its one turn.
        self.spent += (self.rivals.spent() - TURN).max(EASY_QUESTION);
        if solution.is_some() || progress == Progress::Finished {
            self.stats.features.insert(Feature::PreparedAnswer);
            return Ok(solution);
        }
        self.race(&[Given { cell: CellId(cell as u32), value: self.problem.coding(cell).decode(code) }])
    }

    /// The same for any givens, without the rivals.
    pub fn race(&mut self, givens: &[Given]) -> Result<Option<Vec<i64>>, Stopped> {
        // A race looks at the stop flag once a turn.
        let turns = AtomicU64::new(0);
        let stop = || {
            turns.fetch_add(1, Relaxed);
            self.control.stopped()
        };
        let found = self.finder.find(givens, 1, Control { stop: &stop, ..Control::NONE });
        let cost = TURN * turns.into_inner() as Cost;
        self.spent += cost;
        self.patience = (self.patience * PATIENCE_A_RACE * cost.max(TURN)).sqrt();
        self.stats.absorb(&found.stats);
        if !found.settled {
            return Err(Stopped);
        }

        let Some(filling) = found.solutions.first() else { return Ok(None) };
        let codes = self.problem.codings.iter().zip(filling).map(|(coding, value)| coding.encode(value));
        Ok(Some(codes.map(|code| code.expect("a solution's values have codes")).collect()))
    }
}
