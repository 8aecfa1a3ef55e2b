//! Solutions that differ in the shown cells, for a model whose helpers are free choices.

use super::list::Solutions;
use crate::methods::Search;
use crate::presolve::{implied, normal_form};
use crate::problem::Problem;
use crate::run::cost::SLICE;
use crate::run::work::{Progress, Restriction, Walk};
use crate::{Control, Count, Method, Next, Settings, Stats, Stopped};
use loshu_model::{Choices, Int, Model};
use rustc_hash::FxHashSet;
use std::borrow::Cow;

/// Listing goes on while it meets at most this many repeats for each new solution, after a start.
const REPEATS_EACH: usize = 200;

/// The model without its choices, if they can be got rid of.
pub fn spelt_out(model: &Model) -> Cow<'_, Model> {
    match &model.choices {
        Choices::Free(Some(exact)) => {
            Cow::Owned(Model { givens: model.givens.clone(), ..Model::clone(exact) })
        }
        _ => Cow::Borrowed(model),
    }
}

/// Spelling choices out weakens the search, so a few solutions are first sought without.
pub fn count(model: &Model, settings: &Settings, control: Control) -> Count {
    let (mut solutions, mut total) = (Solutions::new(model, settings, false), 0);
    let exact = loop {
        if total == settings.thresholds.few_projections
            && let Cow::Owned(exact) = spelt_out(model)
        {
            return super::count(&exact, settings, control);
        }
        match solutions.next(control) {
            Next::Solution(_) => total += 1,
            end => break end == Next::Done,
        }
    };
    Count { total: total.into(), classes: None, exact, stats: solutions.stats() }
}

/// Each filling of the shown cells once. Plain listing is quickest while repeats are few and what was
/// seen fits in memory. After that, and for a sorted list, the helpers are asked only whether they can be filled.
pub struct Projection {
    model: Model,
    settings: Settings,
    listing: Option<Solutions>,
    seen: FxHashSet<Box<[Int]>>,
    repeats: usize,
    search: Option<(Problem, Search)>,
    /// Ranges of the shown cells that are yet to be searched, the least last.
    boxes: Vec<Vec<Restriction>>,
    stats: Stats,
}

impl Projection {
    pub fn new(model: &Model, settings: &Settings, sorted: bool) -> Self {
        let model = Model { choices: Choices::None, ..model.clone() };
        let (listing, settings) =
            ((!sorted).then(|| Solutions::new(&model, settings, false)), settings.clone());
        let (seen, boxes, stats) = Default::default();
        Self { model, settings, listing, seen, repeats: 0, search: None, boxes, stats }
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.listing.as_ref().map(Solutions::stats).unwrap_or_default();
        stats.absorb(&self.stats);
        stats
    }

    pub fn next(&mut self, control: Control) -> Result<Option<Vec<Int>>, Stopped> {
        let shown = self.model.shown();
        let most_seen = self.settings.memory / (size_of::<Int>() * shown + 64) / 2;
        while let Some(listing) = &mut self.listing {
            let most_repeats = 4 * self.settings.thresholds.few_projections + REPEATS_EACH * self.seen.len();
            if self.seen.len() >= most_seen
                || self.repeats > most_repeats
                || self.seen.try_reserve(1).is_err()
            {
                (self.stats, self.listing) = (listing.stats(), None);
                break;
            }
            match listing.next(control) {
                Next::Solution(filling) if self.seen.insert(filling[..shown].into()) => {
                    return Ok(Some(filling));
                }
                Next::Solution(_) => self.repeats += 1,
                Next::Done => return Ok(None),
                Next::Stopped => return Err(Stopped),
            }
        }
        loop {
            match self.least_in_next_box(control)? {
                Some(filling) if self.seen.contains(&filling[..shown]) => {}
                next => return Ok(next),
            }
        }
    }

    /// Finds a solution in a box, and cuts the box into it and the boxes without it: those that agree with
    /// it up to some cell, and are lower or higher there. It is handed out when its own box comes up.
    fn least_in_next_box(&mut self, control: Control) -> Result<Option<Vec<Int>>, Stopped> {
        let techniques = &self.settings.techniques;
        if self.search.is_none() {
            let problem = implied::stated(
                normal_form(&self.model, techniques, control.stop)?,
                techniques,
                control.stop,
            )?;
            let whole = (0..self.model.shown())
                .map(|cell| (cell, problem.domain(cell).min(), problem.domain(cell).max()));
            self.boxes.push(whole.filter(|(_, low, high)| low < high).collect());
            self.search = Some((problem.clone(), Search::new(&problem)));
        }
        while let (Some((problem, search)), Some(sides)) = (&mut self.search, self.boxes.last()) {
            search.restart(sides);
            let (mut found, mut progress) = (None, Progress::Paused);
            while found.is_none() && progress == Progress::Paused {
                (!control.stopped()).then_some(()).ok_or(Stopped)?;
                progress = search.advance(SLICE, &mut |codes| found.replace(codes.to_vec()).is_some());
            }
            self.stats.record(Method::Dynamic, std::mem::take(&mut search.nodes));
            let (Some(sides), Some(codes)) = (self.boxes.pop(), found) else { continue };
            if sides.iter().all(|(_, low, high)| low == high) {
                return Ok(Some(problem.filling(&codes)));
            }
            let own: Vec<Restriction> =
                sides.iter().map(|&(cell, ..)| (cell, codes[cell], codes[cell])).collect();
            let with = |at: usize, low, high| {
                (low <= high).then(|| [&own[..at], &[(own[at].0, low, high)], &sides[at + 1..]].concat())
            };
            self.boxes.extend((0..own.len()).filter_map(|at| with(at, own[at].1 + 1, sides[at].2)));
            self.boxes.push(own.clone());
            self.boxes.extend((0..own.len()).rev().filter_map(|at| with(at, sides[at].1, own[at].1 - 1)));
        }
        Ok(None)
    }
}
