//! The values that each cell takes in some solution.

use super::BYTES_A_VALUE;
use crate::methods::Lister;
use crate::presolve::normal_form;
use crate::problem::{Constraint, Problem, ValueSet};
use crate::run::cost::{self, SLICE, values::*};
use crate::run::work::Progress;
use crate::symmetry::{Chain, Map, Symmetries};
use crate::{Control, Feature, Finder, PossibleValues, Settings, Stats, Stopped};
use loshu_model::{CellId, Domain, Given, Model};
use rustc_hash::FxHashSet;

/// With more values than this to ask about, listing goes on to the end instead.
const MOST_QUESTIONS: u64 = 200_000;

struct Seen<'a> {
    problem: &'a Problem,
    codes: Vec<FxHashSet<i64>>,
    generators: Vec<Map>,
    mirrors: Vec<i64>,
}

pub fn possible_values(model: &Model, settings: &Settings, control: Control) -> PossibleValues {
    let Ok(whole) = normal_form(model, &settings.techniques, control.stop) else {
        return PossibleValues {
            cells: vec![Domain::default(); model.shown()],
            exact: false,
            stats: Stats::default(),
        };
    };
    // A cell that nothing mentions can take any of its values, however many.
    let (mut problem, mut mentioned) = (whole.clone(), vec![whole.infeasible; whole.vars.len()]);
    let operands =
        whole.vars.iter().flat_map(|variable| &variable.definition).flat_map(|definition| definition.vars());
    whole.constraints.iter().flat_map(Constraint::vars).chain(operands).for_each(|var| mentioned[var] = true);
    (0..model.shown())
        .filter(|&cell| !mentioned[cell])
        .for_each(|cell| problem.restrict(cell, &ValueSet::only(whole.domain(cell).min())));
    let mut seen = Seen {
        problem: &problem,
        codes: vec![FxHashSet::default(); model.shown()],
        generators: Vec::new(),
        mirrors: Vec::new(),
    };
    let mut stats = Stats::default();
    let exact = seen.complete(model, settings, control, &mut stats).is_ok();
    let domain = |(cell, codes): (usize, &FxHashSet<i64>)| match whole.domain(cell) {
        all if !mentioned[cell] && !codes.is_empty() && all.size() > 1 => {
            let ranges = all
                .ranges()
                .iter()
                .map(|&(low, high)| (whole.codings[cell].decode(low), whole.codings[cell].decode(high)));
            let within = |(low, high)| model.cells[cell].domain.between(&low, &high).ranges().to_vec();
            Domain::from_ranges(ranges.flat_map(within))
        }
        _ => codes.iter().map(|&code| whole.codings[cell].decode(code)).collect(),
    };
    PossibleValues { cells: seen.codes.iter().enumerate().map(domain).collect(), exact, stats }
}

impl Seen<'_> {
    fn complete(
        &mut self,
        model: &Model,
        settings: &Settings,
        control: Control,
        stats: &mut Stats,
    ) -> Result<(), Stopped> {
        let problem = self.problem;
        let questions =
            (0..self.codes.len()).fold(0u64, |all, cell| all.saturating_add(problem.domain(cell).size()));
        let lister = Lister::new(problem.clone(), settings, control);
        let method = lister.methods().next();
        let mut walk = lister.walk();
        // A short listing settles small puzzles, and sees most values of the others.
        let (asks, mut room) = (questions <= MOST_QUESTIONS, settings.memory / BYTES_A_VALUE);
        let (mut left, mut progress) = (settings.thresholds.short_listing, Progress::Paused);
        while progress == Progress::Paused && (left > 0.0 || !asks) && !control.stopped() {
            progress = walk.advance(SLICE, &mut |values| {
                for (codes, &code) in self.codes.iter_mut().zip(values) {
                    room = if codes.try_reserve(1).is_ok() {
                        room.saturating_sub(codes.insert(code).into())
                    } else {
                        0
                    };
                }
                left -= SEEING_A_CELL * self.codes.len() as f64;
                room > 0 && (left > 0.0 || !asks)
            });
            left -= SLICE;
            if room == 0 {
                stats.features.insert(Feature::ShortOfMemory);
                (progress, left) = (Progress::Paused, 0.0);
                asks.then_some(()).ok_or(Stopped)?;
            }
        }
        method.inspect(|&method| stats.record(method, walk.nodes()));
        if progress == Progress::Finished {
            return Ok(());
        }
        if settings.techniques.symmetry {
            let chain = Chain::new(
                &mut Symmetries::new(problem, cost::symmetry_budget(SYMMETRY_RIVAL), control.stop),
                &problem.open_vars().collect::<Vec<_>>(),
            );
            (self.generators, self.mirrors) = (chain.generators, chain.mirrors);
        }
        self.ask(
            questions,
            &mut Finder::new(model, &Settings { raw: true, ..settings.clone() }),
            control,
            stats,
        )
    }

    /// Looks for a solution with each value not yet seen.
    fn ask(
        &mut self,
        questions: u64,
        finder: &mut Finder,
        control: Control,
        stats: &mut Stats,
    ) -> Result<(), Stopped> {
        let (problem, mut impossible) = (self.problem, FxHashSet::default());
        let mut find = |givens: &[Given]| {
            let found = finder.find(givens, 1, control.quiet());
            stats.absorb(&found.stats);
            if found.settled { Ok(found.solutions.into_iter().next()) } else { Err(Stopped) }
        };
        if self.codes.iter().all(FxHashSet::is_empty) && find(&[])?.is_none() {
            return Ok(());
        }
        let all = (0..self.codes.len())
            .flat_map(|cell| problem.domain(cell).values().map(move |code| (cell, code)));
        for (asked, (cell, code)) in all.enumerate() {
            (control.progress)(asked as f64 / questions as f64);
            if self.codes[cell].contains(&code) || impossible.contains(&(cell, code)) {
                continue;
            }
            let Some(solution) =
                find(&[Given { cell: CellId(cell as u32), value: problem.codings[cell].decode(code) }])?
            else {
                impossible.extend(self.images(cell, code));
                continue;
            };
            for (cell, value) in solution.iter().enumerate().take(self.codes.len()) {
                let new = problem
                    .encode(CellId(cell as u32), value)
                    .filter(|code| !self.codes[cell].contains(code));
                for (var, code) in new.map(|code| self.images(cell, code)).unwrap_or_default() {
                    self.codes.get_mut(var).map(|codes| codes.insert(code));
                }
            }
        }
        Ok(())
    }

    /// The variables and values that are possible exactly if this one is.
    fn images(&self, cell: usize, code: i64) -> FxHashSet<(usize, i64)> {
        let (mut images, mut open) = (FxHashSet::from_iter([(cell, code)]), vec![(cell, code)]);
        while let Some((var, code)) = open.pop().filter(|_| self.problem.domain(cell).size() > 1) {
            let image = |map: &Map| (map.to[var], if map.mirrored { self.mirrors[var] - code } else { code });
            open.extend(self.generators.iter().map(image).filter(|&image| images.insert(image)));
        }
        images
    }
}
