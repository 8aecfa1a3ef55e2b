//! The values that each cell takes in some solution.

use super::BYTES_A_VALUE;
use crate::methods::{Lister, Need, Standby};
use crate::presolve::normal_form;
use crate::problem::{Constraint, Problem, ValueSet};
use crate::run::cost::{self, Cost, SLICE, values::*};
use crate::run::work::Progress;
use crate::symmetry::{Chain, Symmetries};
use crate::{Control, Feature, Finder, PossibleValues, Settings, Stats, Stopped};
use loshu_model::{CellId, Domain, Given, Int, Model};
use rustc_hash::FxHashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// With more values than this to ask about, listing goes on to the end instead.
const MOST_QUESTIONS: u64 = 200_000;

pub fn possible_values(model: &Model, settings: &Settings, control: Control) -> PossibleValues {
    let Ok(whole) = normal_form(model, &settings.techniques, control.stop) else {
        return PossibleValues {
            cells: vec![Domain::default(); model.shown()],
            exact: false,
            stats: Stats::default(),
        };
    };

    // A cell that nothing mentions can take any of its values, however many. So only one of them is tried.
    let is_free = unmentioned(&whole);
    let mut problem = whole.clone();
    for cell in (0..model.shown()).filter(|&cell| is_free[cell]) {
        problem.restrict(cell, &ValueSet::only(whole.domain(cell).min()));
    }

    let mut survey = Survey {
        problem: &problem,
        settings,
        control,
        seen: vec![FxHashSet::default(); model.shown()],
        symmetry: Chain::default(),
        standby: Standby::new(Need::Values, settings),
        spent: 0.0,
        stats: Stats::default(),
    };
    let exact = survey.complete(model).is_ok();

    let values = |(cell, codes): (usize, &FxHashSet<i64>)| {
        if is_free[cell] && !codes.is_empty() && whole.domain(cell).size() > 1 {
            whole_domain(model, &whole, cell)
        } else {
            codes.iter().map(|&code| whole.codings[cell].decode(code)).collect()
        }
    };
    PossibleValues { cells: survey.seen.iter().enumerate().map(values).collect(), exact, stats: survey.stats }
}

/// For each variable, whether no constraint or definition reads it. Without a solution, none is free.
fn unmentioned(problem: &Problem) -> Vec<bool> {
    let mut is_free = vec![!problem.infeasible; problem.vars.len()];
    let definitions = problem.vars.iter().flat_map(|variable| &variable.definition);
    let operands = definitions.flat_map(|definition| definition.vars());
    for var in problem.constraints.iter().flat_map(Constraint::vars).chain(operands) {
        is_free[var] = false;
    }
    is_free
}

/// The values that a cell's variable stands for, found range by range.
fn whole_domain(model: &Model, problem: &Problem, cell: usize) -> Domain {
    let coding = &problem.codings[cell];
    let values = |&(low, high): &(i64, i64)| {
        model.cells[cell].domain.between(&coding.decode(low), &coding.decode(high)).ranges().to_vec()
    };
    Domain::from_ranges(problem.domain(cell).ranges().iter().flat_map(values))
}

struct Survey<'a> {
    problem: &'a Problem,
    settings: &'a Settings,
    control: Control<'a>,
    /// For each shown cell, the codes that it is known to take.
    seen: Vec<FxHashSet<i64>>,
    symmetry: Chain,
    standby: Standby,
    /// On asking.
    spent: Cost,
    stats: Stats,
}

impl Survey<'_> {
    /// A short listing settles small puzzles, and sees most values of the others. Each that is left is asked about.
    fn complete(&mut self, model: &Model) -> Result<(), Stopped> {
        let questions =
            (0..self.seen.len()).map(|cell| self.problem.domain(cell).size()).fold(0, u64::saturating_add);
        let can_ask = questions <= MOST_QUESTIONS;
        let budget = if can_ask { self.settings.thresholds.short_listing } else { f64::INFINITY };
        if self.list(budget) == Progress::Finished {
            return Ok(());
        }
        if !can_ask {
            return Err(Stopped);
        }

        if self.settings.techniques.symmetry {
            let budget = cost::symmetry_budget(SYMMETRY_RIVAL);
            let mut symmetries = Symmetries::new(self.problem, budget, self.control.stop);
            self.symmetry = Chain::new(&mut symmetries, &self.problem.open_vars().collect::<Vec<_>>());
        }
        self.ask_about_each(questions, &mut Finder::new(model, &self.settings.as_raw()))
    }

    /// Notes the values in one solution after another, until the budget or the memory runs out, or it is stopped.
    fn list(&mut self, mut budget: f64) -> Progress {
        let lister = Lister::new(self.problem.clone(), self.settings, self.control);
        let method = lister.methods().next();
        let mut walk = lister.walk();
        let mut room = self.settings.memory / BYTES_A_VALUE;
        let mut progress = Progress::Paused;
        while progress == Progress::Paused && budget > 0.0 && !self.control.stopped() {
            progress = walk.advance(SLICE, &mut |values| {
                for (codes, &code) in self.seen.iter_mut().zip(values) {
                    if codes.try_reserve(1).is_err() {
                        room = 0;
                    } else if codes.insert(code) {
                        room = room.saturating_sub(1);
                    }
                }
                budget -= SEEING_A_CELL * self.seen.len() as f64;
                room > 0 && budget > 0.0
            });
            budget -= SLICE;
            if room == 0 {
                // Some value may have gone unnoted, even if the walk has ended.
                self.stats.features.insert(Feature::ShortOfMemory);
                progress = Progress::Paused;
                break;
            }
        }
        if let Some(method) = method {
            self.stats.record(method, walk.nodes());
        }
        progress
    }

    /// Looks for a solution with each value not yet seen.
    fn ask_about_each(&mut self, questions: u64, finder: &mut Finder) -> Result<(), Stopped> {
        if self.seen.iter().all(FxHashSet::is_empty) && self.find(finder, &[])?.is_none() {
            return Ok(());
        }
        let problem = self.problem;
        let mut impossible = FxHashSet::default();
        let all =
            (0..self.seen.len()).flat_map(|cell| problem.domain(cell).values().map(move |code| (cell, code)));
        for (asked, (cell, code)) in all.enumerate() {
            (self.control.progress)(asked as f64 / questions as f64);
            if self.seen[cell].contains(&code) || impossible.contains(&(cell, code)) {
                continue;
            }
            if self.spent >= self.standby.patience() && self.let_trellis_take_turn()? {
                break;
            }
            // The finder looks at the stop flag only if its first turn leaves a question open.
            self.control.check()?;
            let given = Given { cell: CellId(cell as u32), value: problem.codings[cell].decode(code) };
            match self.find(finder, &[given])? {
                Some(solution) => self.note_with_images(&solution),
                None => impossible.extend(self.images(cell, code)),
            }
        }
        Ok(())
    }

    /// Says whether that has settled every value.
    fn let_trellis_take_turn(&mut self) -> Result<bool, Stopped> {
        let Some(chart) = self.standby.take_turn(self.problem, self.settings, self.control)? else {
            return Ok(false);
        };
        self.stats.absorb(&chart.stats);
        for (seen, values) in self.seen.iter_mut().zip(chart.values()) {
            seen.extend(values.values());
        }
        Ok(true)
    }

    fn find(&mut self, finder: &mut Finder, givens: &[Given]) -> Result<Option<Vec<Int>>, Stopped> {
        let looks = AtomicU64::new(0);
        let stop = || {
            looks.fetch_add(1, Relaxed);
            self.control.stopped()
        };
        let found = finder.find(givens, 1, Control { stop: &stop, ..Control::NONE });
        self.spent += SLICE * looks.into_inner() as f64;
        self.stats.absorb(&found.stats);
        if found.settled { Ok(found.solutions.into_iter().next()) } else { Err(Stopped) }
    }

    fn note_with_images(&mut self, solution: &[Int]) {
        for (cell, value) in solution.iter().enumerate().take(self.seen.len()) {
            let Some(code) = self.problem.encode(CellId(cell as u32), value) else { continue };
            if self.seen[cell].contains(&code) {
                continue;
            }
            for (var, code) in self.images(cell, code) {
                if let Some(codes) = self.seen.get_mut(var) {
                    codes.insert(code);
                }
            }
        }
    }

    /// The variables and values that are possible exactly if this one is.
    fn images(&self, cell: usize, code: i64) -> FxHashSet<(usize, i64)> {
        let mut images = FxHashSet::from_iter([(cell, code)]);
        if self.problem.domain(cell).size() <= 1 {
            return images;
        }
        let mut open = vec![(cell, code)];
        while let Some((var, code)) = open.pop() {
            for map in &self.symmetry.generators {
                let image =
                    (map.to[var], if map.mirrored { self.symmetry.mirrors[var] - code } else { code });
                let is_new = images.insert(image);
                if is_new {
                    open.push(image);
                }
            }
        }
        images
    }
}
