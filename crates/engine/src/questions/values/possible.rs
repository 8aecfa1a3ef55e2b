//! The values that each cell takes in some solution.
//!
//! A solution vouches for a value in every cell. A listing brings some, and may end. Each value that is left is
//! put to the `asker`.

use super::BYTES_A_VALUE;
use super::asker::Asker;
use crate::methods::{Challenge, Lister, Need, Standby};
use crate::presolve::normal_form;
use crate::problem::{Constraint, Problem, ValueSet};
use crate::questions::list::Rounds;
use crate::run::cost::{self, listing::MOST_PLANNING, sweep::TURN_GROWTH, values::*};
use crate::run::work::{Cost, Progress};
use crate::symmetry::{Chain, Symmetries};
use crate::{Control, Feature, PossibleValues, Settings, Stats, Stopped};
use loshu_model::{Domain, Model};
use rustc_hash::FxHashSet;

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
        model,
        problem: &problem,
        listing: listing(model, &problem, FIRST_PLANNING, settings, control),
        is_well_planned: false,
        listing_work: 0.0,
        room: settings.memory / BYTES_A_VALUE,
        settings,
        control,
        seen: vec![FxHashSet::default(); model.shown()],
        symmetry: Chain::default(),
        standby: Standby::new(Need::Values, settings),
        stats: Stats::default(),
    };
    let exact = survey.complete().is_ok();
    survey.stats.absorb(&survey.listing.stats());

    let values = |(cell, codes): (usize, &FxHashSet<i64>)| {
        if is_free[cell] && !codes.is_empty() && whole.domain(cell).size() > 1 {
            whole_domain(model, &whole, cell)
        } else {
            codes.iter().map(|&code| whole.codings[cell].decode(code)).collect()
        }
    };
    PossibleValues { cells: survey.seen.iter().enumerate().map(values).collect(), exact, stats: survey.stats }
}

fn listing(
    model: &Model,
    problem: &Problem,
    planning: Cost,
    settings: &Settings,
    control: Control,
) -> Rounds {
    let lister = Lister::with_planning(problem.clone(), planning, settings, control);
    Rounds::new(lister, problem.codings.len(), settings).challenged(Challenge::new(model, problem, settings))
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
    model: &'a Model,
    problem: &'a Problem,
    listing: Rounds,
    /// Most questions are settled in less time than a good plan takes, so the first listing has a hasty one.
    is_well_planned: bool,
    /// Of noting what it has found.
    listing_work: Cost,
    /// How many more values it may note.
    room: usize,
    settings: &'a Settings,
    control: Control<'a>,
    /// For each shown cell, the codes that it is known to take.
    seen: Vec<FxHashSet<i64>>,
    symmetry: Chain,
    standby: Standby,
    stats: Stats,
}

impl Survey<'_> {
    /// A short listing settles small puzzles, and sees most values of the others. Each that is left is asked about.
    fn complete(&mut self) -> Result<(), Stopped> {
        let questions =
            (0..self.seen.len()).map(|cell| self.problem.domain(cell).size()).fold(0, u64::saturating_add);
        if self.list(self.settings.thresholds.short_listing) == Progress::Finished {
            return Ok(());
        }
        if questions > MOST_QUESTIONS {
            self.plan_well();
            return if self.list(Cost::INFINITY) == Progress::Finished { Ok(()) } else { Err(Stopped) };
        }

        if self.settings.techniques.symmetry {
            let budget = cost::symmetry_budget(SYMMETRY_RIVAL);
            let mut symmetries = Symmetries::new(self.problem, budget, self.control.stop);
            self.symmetry = Chain::new(&mut symmetries, &self.problem.open_vars().collect::<Vec<_>>());
        }
        let mut asker = Asker::new(self.model, self.problem, self.settings, self.control);
        let outcome = self.ask_about_each(questions, &mut asker);
        self.stats.absorb(&asker.stats());
        outcome
    }

    /// Starts the listing again, with a plan that is worth a long run.
    fn plan_well(&mut self) {
        self.stats.absorb(&self.listing.stats());
        self.stats.features.insert(Feature::PlannedAgain);
        self.listing = listing(self.model, self.problem, MOST_PLANNING, self.settings, self.control);
        self.is_well_planned = true;
    }

    /// Notes the values in one solution after another, until that has cost `budget` in all, the memory runs
    /// out, or it is stopped.
    fn list(&mut self, budget: Cost) -> Progress {
        let mut codes = Vec::new();
        while self.room > 0 && !self.listing.is_finished() {
            if self.listing.elapsed() + self.listing_work >= budget || self.control.stopped() {
                return Progress::Paused;
            }
            codes.clear();
            self.listing.take_round(&mut codes, self.control.quiet());
            self.listing_work += SEEING_A_CELL * codes.len() as f64;
            for solution in codes.chunks(self.problem.codings.len().max(1)) {
                for (seen, &code) in self.seen.iter_mut().zip(solution) {
                    if seen.try_reserve(1).is_err() {
                        self.room = 0;
                    } else if seen.insert(code) {
                        self.room = self.room.saturating_sub(1);
                    }
                }
            }
        }
        if self.room > 0 {
            return Progress::Finished;
        }
        // Some value may have gone unnoted, even if the listing has ended.
        self.stats.features.insert(Feature::ShortOfMemory);
        Progress::Paused
    }

    /// Looks for a solution with each value not yet seen.
    fn ask_about_each(&mut self, questions: u64, asker: &mut Asker) -> Result<(), Stopped> {
        if self.seen.iter().all(FxHashSet::is_empty) {
            let Some(solution) = asker.race(&[])? else { return Ok(()) };
            self.note_with_images(&solution);
        }
        let problem = self.problem;
        let mut impossible = FxHashSet::default();
        let all =
            (0..self.seen.len()).flat_map(|cell| problem.domain(cell).values().map(move |code| (cell, code)));
        for (asked, (cell, code)) in all.enumerate() {
            (self.control.progress)(asked as f64 / questions as f64);
            if self.let_listing_keep_pace(asker.spent) == Progress::Finished {
                break;
            }
            if self.seen[cell].contains(&code) || impossible.contains(&(cell, code)) {
                continue;
            }
            // Asking is as sure to end as the trellis is, so their turns are of one length.
            if asker.spent >= TURN_GROWTH * self.standby.patience() && self.let_trellis_take_turn()? {
                break;
            }
            self.control.check()?;
            match asker.solution_with(cell, code)? {
                Some(solution) => self.note_with_images(&solution),
                None => impossible.extend(self.images(cell, code)),
            }
        }
        Ok(())
    }

    /// Only for as long as it has met few solutions.
    fn let_listing_keep_pace(&mut self, asking: Cost) -> Progress {
        if !self.listing.is_challenged() {
            return Progress::Paused;
        }
        if !self.is_well_planned && asking >= INSTANTS_BEFORE_A_GOOD_PLAN * self.settings.thresholds.instant {
            self.plan_well();
        }
        self.list(asking)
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

    fn note_with_images(&mut self, solution: &[i64]) {
        for (cell, &code) in solution.iter().enumerate().take(self.seen.len()) {
            if self.seen[cell].contains(&code) || !self.problem.domain(cell).contains(code) {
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
