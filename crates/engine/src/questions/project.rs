//! Solutions that differ in the shown cells, for a model whose helpers are free choices.

use super::classes::Classes;
use super::list::Solutions;
use super::{Finder, witnesses};
use crate::methods::Search;
use crate::presolve::{implied, normal_form};
use crate::problem::Problem;
use crate::run::work::{Restriction, first_solution};
use crate::{Control, Count, Found, Method, Next, Settings, Stats, Stopped};
use loshu_model::{CellId, Choices, Comparison, Expr, Int, Model};
use rustc_hash::FxHashSet;
use std::borrow::Cow;

/// Listing goes on while it meets at most this many repeats for each new solution, after a start.
const REPEATS_EACH: usize = 200;

/// The model without its choices, if they can be got rid of. Only the shown cells of its fillings mean anything.
pub fn spelt_out(model: &Model) -> Cow<'_, Model> {
    match &model.choices {
        Choices::Free(Some(exact)) => {
            Cow::Owned(Model { givens: model.givens.clone(), ..Model::clone(exact) })
        }
        Choices::Free(None) => witnesses::written_out(model).map_or(Cow::Borrowed(model), Cow::Owned),
        Choices::None => Cow::Borrowed(model),
    }
}

/// Spelling choices out weakens the search, so a few solutions are first sought without.
pub fn count(model: &Model, settings: &Settings, control: Control) -> Count {
    let has_classes = model.up_to.is_some() && !settings.raw;
    if has_classes && let Cow::Owned(exact) = spelt_out(model) {
        return super::count(&exact, settings, control);
    }
    let mut solutions = Solutions::new(model, settings, false);
    let mut listed = 0;
    let exact = loop {
        if listed == settings.thresholds.few_projections
            && let Cow::Owned(exact) = spelt_out(model)
        {
            return super::count(&exact, settings, control);
        }
        match solutions.next(control) {
            Next::Solution(_) => listed += 1,
            Next::Done => break true,
            Next::Stopped => break false,
        }
    };
    let mut stats = solutions.stats();
    if !has_classes {
        return Count { total: listed.into(), classes: None, exact, stats };
    }
    let all = count(model, &Settings { raw: true, ..settings.clone() }, control);
    stats.absorb(&all.stats);
    Count {
        total: all.total.max(listed.into()),
        classes: Some(listed.into()),
        exact: exact && all.exact,
        stats,
    }
}

/// A solution, and then another in which some shown cell differs. Each is sought by all the ways of finding.
pub fn find_two(model: &Model, settings: &Settings, control: Control) -> Found {
    let mut found = Finder::new(model, settings).find(&[], 1, control);
    let Some(first) = found.solutions.first() else { return found };
    let mut other = model.clone();
    let mut differences = Vec::new();
    for (cell, value) in (0..).map(CellId).zip(&first[..model.shown()]) {
        let cell = other.exprs.add(Expr::Cell(cell));
        let value = other.exprs.integer(value.clone());
        differences.push(other.exprs.add(Expr::Compare(Comparison::NotEqual, cell, value)));
    }
    other.require(Expr::Or(differences));

    let second = Finder::new(&other, settings).find(&[], 1, control);
    found.solutions.extend(second.solutions);
    found.stats.absorb(&second.stats);
    Found { settled: second.settled, ..found }
}

/// The least filling of the shown cells in each class.
pub struct ProjectedClasses {
    projection: Projection,
    classes: Classes,
    /// One whose test was stopped.
    untested: Option<Vec<Int>>,
}

impl ProjectedClasses {
    pub fn new(model: &Model, classes: Classes, settings: &Settings, sorted: bool) -> Self {
        Self {
            projection: Projection::new(model, settings, sorted || classes.need_order()),
            classes,
            untested: None,
        }
    }

    pub fn stats(&self) -> Stats {
        self.projection.stats()
    }

    pub fn next(&mut self, control: Control) -> Result<Option<Vec<Int>>, Stopped> {
        loop {
            if self.untested.is_none() {
                self.untested = self.projection.next(control)?;
            }
            let Some(filling) = &self.untested else { return Ok(None) };
            let is_least = self.classes.admits(filling, control)?;
            let filling = self.untested.take();
            if is_least {
                return Ok(filling);
            }
            control.check()?;
        }
    }
}

/// Each filling of the shown cells once. Plain listing is quickest while repeats are few and what was
/// seen fits in memory. After that, and for a sorted list, the helpers are asked only whether they can be filled.
pub struct Projection {
    model: Model,
    settings: Settings,
    listing: Option<Solutions>,
    seen: FxHashSet<Box<[Int]>>,
    repeats: usize,
    /// Made when listing is given up.
    boxes: Option<Boxes>,
    stats: Stats,
}

impl Projection {
    pub fn new(model: &Model, settings: &Settings, sorted: bool) -> Self {
        let model = Model { choices: Choices::None, up_to: None, ..model.clone() };
        Self {
            listing: if sorted { None } else { Some(Solutions::new(&model, settings, false)) },
            model,
            settings: settings.clone(),
            seen: FxHashSet::default(),
            repeats: 0,
            boxes: None,
            stats: Stats::default(),
        }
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
            let has_room = self.seen.len() < most_seen && self.seen.try_reserve(1).is_ok();
            if !has_room || self.repeats > most_repeats {
                self.stats = listing.stats();
                self.listing = None;
                break;
            }
            let filling = match listing.next(control) {
                Next::Solution(filling) => filling,
                Next::Done => return Ok(None),
                Next::Stopped => return Err(Stopped),
            };
            let is_new = self.seen.insert(filling[..shown].into());
            if is_new {
                return Ok(Some(filling));
            }
            self.repeats += 1;
        }

        let boxes = match &mut self.boxes {
            Some(boxes) => boxes,
            None => self.boxes.insert(Boxes::new(&self.model, &self.settings, control)?),
        };
        while let Some(filling) = boxes.next(control, &mut self.stats)? {
            if !self.seen.contains(&filling[..shown]) {
                return Ok(Some(filling));
            }
        }
        Ok(None)
    }
}

/// The fillings of the shown cells in order, each found by one search within a *box*: a range for each open cell.
struct Boxes {
    problem: Problem,
    search: Search,
    /// Those that are yet to be searched, the least last.
    pending: Vec<Vec<Restriction>>,
}

impl Boxes {
    fn new(model: &Model, settings: &Settings, control: Control) -> Result<Self, Stopped> {
        let problem = normal_form(model, &settings.techniques, control.stop)?;
        let problem = implied::stated(problem, &settings.techniques, control.stop)?;
        let sides =
            (0..model.shown()).map(|cell| (cell, problem.domain(cell).min(), problem.domain(cell).max()));
        let whole = sides.filter(|(_, low, high)| low < high).collect();
        Ok(Self { search: Search::new(&problem), problem, pending: vec![whole] })
    }

    /// A solution is handed out only when the box of it alone comes up, so that all the lesser ones go first.
    fn next(&mut self, control: Control, stats: &mut Stats) -> Result<Option<Vec<Int>>, Stopped> {
        while let Some(sides) = self.pending.last() {
            self.search.restart(sides);
            let found = first_solution(&mut self.search, control)?;
            stats.record(Method::Dynamic, std::mem::take(&mut self.search.nodes));
            let sides = self.pending.pop().expect("it has just been searched");
            let Some(codes) = found else { continue };
            if sides.iter().all(|(_, low, high)| low == high) {
                return Ok(Some(self.problem.filling(&codes)));
            }
            self.cut_around(&sides, &codes);
        }
        Ok(None)
    }

    /// Cuts a box into one of its solutions and the boxes without it: those that agree with it up to some cell,
    /// and are lower or higher there.
    fn cut_around(&mut self, sides: &[Restriction], codes: &[i64]) {
        let own: Vec<Restriction> =
            sides.iter().map(|&(cell, ..)| (cell, codes[cell], codes[cell])).collect();
        let with = |at: usize, side: Restriction| [&own[..at], &[side], &sides[at + 1..]].concat();
        for (at, &(cell, _, high)) in sides.iter().enumerate() {
            if codes[cell] < high {
                self.pending.push(with(at, (cell, codes[cell] + 1, high)));
            }
        }
        self.pending.push(own.clone());
        for (at, &(cell, low, _)) in sides.iter().enumerate().rev() {
            if low < codes[cell] {
                self.pending.push(with(at, (cell, low, codes[cell] - 1)));
            }
        }
    }
}
