//! Prepares the ways to count a problem, and ranks them by their estimated costs.
//!
//! Methods enter in rounds, from the cheapest to prepare, and the contest ends as soon as the best so
//! far would be done before the next could be prepared. If the best then overruns its estimate, the contest
//! is reopened. Estimates use fixed seeds and no clock.

use super::pieces;
use super::registry::{self, CountOffer, Offers};
use crate::presolve::presolve;
use crate::problem::sorting::OrderByKey;
use crate::problem::{Problem, Var};
use crate::run::cost::{self, Cost, contest::*};
use crate::run::turns::Entrant;
use crate::run::work::Counter;
use crate::run::{Control, Feature, Method, Settings};
use crate::shapes::pieces::Pieces;
use crate::shapes::route::Route;
use crate::symmetry::{Broken, Chain, Reduction, Symmetries};
use std::cell::OnceCell;
use std::rc::Rc;

/// When a method enters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Round {
    /// Structure that is seen at a glance, if it is there.
    Structure,
    /// Methods that do without symmetry.
    Plain,
    /// Methods that look for symmetry first.
    Symmetric,
    /// The method that takes every problem.
    Last,
}

pub struct Contest<'a> {
    pub(super) problem: &'a Problem,
    pub(super) settings: &'a Settings,
    pub(super) control: Control<'a>,
    /// Conditions and keys may speak only of the variables below this.
    pub(super) cells: usize,
    /// What a plain plan showed: a good order, and about how many solutions there are.
    pub(super) order: Vec<Var>,
    pub(super) ln_solutions: f64,
    /// What several methods want to know of the problem. Each is looked for once, when first asked for.
    symmetry: OnceCell<Option<Symmetry<'a>>>,
    route: OnceCell<Option<Rc<Route>>>,
    pieces: OnceCell<Option<Pieces>>,
    /// How `problem` was made from the one that was asked about, if it is another.
    feature: Option<Feature>,
    best: Option<Entrant>,
    beaten: Vec<Entrant>,
    /// In a reopened contest, the cost to beat.
    to_beat: Option<Cost>,
    entered: Vec<Ticket>,
    /// Whether the offer that is being asked has entered a counter.
    has_new_entry: bool,
}

/// Names an offer that has entered a counter, so that it is not asked again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ticket {
    method: Method,
    round: Round,
    feature: Option<Feature>,
}

/// A problem's symmetries, and the chain by which they are broken.
pub(super) struct Symmetry<'a> {
    pub symmetries: Symmetries<'a>,
    pub chain: Chain,
}

/// The best count, and those that may yet turn out better.
pub struct Ranking {
    pub favourite: Entrant,
    pub outsiders: Vec<Entrant>,
    pub entered: Vec<Ticket>,
}

impl<'a> Contest<'a> {
    pub fn new(problem: &'a Problem, settings: &'a Settings, control: Control<'a>) -> Self {
        Self {
            problem,
            settings,
            control,
            cells: usize::MAX,
            order: Vec::new(),
            ln_solutions: f64::NEG_INFINITY,
            symmetry: OnceCell::new(),
            route: OnceCell::new(),
            pieces: OnceCell::new(),
            feature: None,
            best: None,
            beaten: Vec::new(),
            to_beat: None,
            entered: Vec::new(),
            has_new_entry: false,
        }
    }

    /// The best of all the methods. `None` only if it was stopped.
    pub fn hold(mut self) -> Option<Ranking> {
        self.hold_among(&registry::preferred(self.settings), Round::Last);
        if self.best.is_none() && self.settings.method.is_some() {
            // The forced method does not apply.
            self.hold_among(&registry::all(), Round::Last);
        }
        self.best.as_ref()?;

        self.enter_other_viewpoint();
        Some(Ranking { favourite: self.best?, outsiders: self.beaten, entered: self.entered })
    }

    /// The counters of the offers that have not `entered`, if they are worth preparing against a cost `to_beat`.
    pub fn reopen(mut self, to_beat: Cost, entered: &mut Vec<Ticket>) -> Vec<Entrant> {
        self.to_beat = Some(to_beat);
        self.entered = std::mem::take(entered);
        self.hold_among(&registry::preferred(self.settings), Round::Last);
        self.enter_other_viewpoint();
        *entered = self.entered;
        self.best.into_iter().chain(self.beaten).collect()
    }

    /// The best, up to round `last`, whose units a file can describe by the variables below `cells`.
    pub fn hold_for_keys(mut self, cells: usize, last: Round) -> Option<Box<dyn Counter>> {
        let mut methods = registry::preferred(self.settings);
        methods.retain(|offers| offers.keyed.is_some());
        self.cells = cells;
        self.hold_among(&methods, last);
        self.best.map(|best| best.counter)
    }

    fn hold_among(&mut self, methods: &[&Offers], last: Round) {
        let mut offers: Vec<(Method, &CountOffer)> = Vec::new();
        for Offers { method, count, .. } in methods {
            offers.extend(count.iter().filter(|offer| offer.round <= last).map(|offer| (*method, offer)));
        }
        offers.order_by_key(|(_, offer)| offer.round);

        let entered_before = self.entered.clone();
        for (method, offer) in offers {
            let ticket = Ticket { method, round: offer.round, feature: self.feature };
            if self.is_over() || entered_before.contains(&ticket) {
                continue;
            }
            self.has_new_entry = false;
            (offer.enter)(self);
            if self.has_new_entry {
                self.entered.push(ticket);
            }
        }
    }

    /// A numbering is also a row of places, which every method may find easier.
    fn enter_other_viewpoint(&mut self) {
        if !self.is_long() {
            return;
        }
        let Some(route) = self.route().filter(|route| route.is_numbering) else { return };
        let Some(mut row) = route.as_row(self.problem) else { return };
        presolve(&mut row, &self.settings.techniques);
        if row.infeasible || row.open_vars().next().is_none() {
            return;
        }

        // The entries so far go along, to be beaten. The row is not read as a route again.
        let mut other = Contest {
            best: self.best.take(),
            beaten: std::mem::take(&mut self.beaten),
            to_beat: self.to_beat,
            entered: std::mem::take(&mut self.entered),
            route: OnceCell::from(None),
            feature: Some(Feature::OtherViewpoint),
            ..Contest::new(&row, self.settings, self.control)
        };
        other.hold_among(&registry::preferred(self.settings), Round::Last);
        self.best = other.best;
        self.beaten = other.beaten;
        self.entered = other.entered;
    }

    /// The cost to beat.
    pub(super) fn rival(&self) -> Cost {
        let best = self.best.as_ref().map_or(Cost::INFINITY, |best| best.counter.cost());
        best.min(self.to_beat.unwrap_or(Cost::INFINITY))
    }

    /// Whether the best so far will take long enough for outsiders to have a turn.
    fn is_long(&self) -> bool {
        self.rival() >= self.settings.thresholds.head_start
    }

    /// Above this, a count is not worth preparing.
    pub(super) fn dearest_outsider(&self) -> Cost {
        if self.is_long() { LONGEST_ODDS * self.rival() } else { self.rival() }
    }

    /// Whether it was stopped, or the best so far costs less than preparing another would.
    pub(super) fn is_over(&self) -> bool {
        let size = (self.problem.vars.len() + self.problem.constraints.len()) as f64;
        let preparing = self.settings.thresholds.instant * (size / RULES_AN_INSTANT).max(1.0);
        self.rival() < preparing || self.control.stopped()
    }

    /// Enters the counter that a method has made, if it made one.
    pub(super) fn enter(&mut self, counter: Option<impl Counter + 'static>) {
        let Some(counter) = counter else { return };
        self.has_new_entry = true;
        let entry = Entrant { counter: Box::new(counter), feature: self.feature };
        let Some(best) = &mut self.best else {
            self.best = Some(entry);
            return;
        };
        // Two entries of one search, unlike two sweeps, are two opinions of the same thing.
        let is_rematch = entry.counter.method() == best.counter.method() && !entry.counter.merges_states();
        let bonus = if is_rematch { REMATCH_BONUS } else { 0.0 };
        let is_better = entry.counter.cost() < best.counter.cost() + bonus;
        let loser = if is_better { std::mem::replace(best, entry) } else { entry };
        if !is_rematch {
            self.beaten.push(loser);
        }
    }

    /// The variables on which symmetry is broken, in order.
    pub(super) fn base(&self) -> Vec<Var> {
        Chain::base(self.problem, &self.order, self.cells)
    }

    pub(super) fn route(&self) -> Option<Rc<Route>> {
        self.route.get_or_init(|| Route::of(self.problem).map(Rc::new)).clone()
    }

    pub(super) fn pieces(&self) -> Option<Pieces> {
        let find = || pieces::find(self.problem, self.rival(), self.settings, self.control);
        self.pieces.get_or_init(find).clone()
    }

    /// `None` if there is no symmetry to use.
    pub(super) fn symmetry(&mut self) -> Option<&mut Symmetry<'a>> {
        self.symmetry.get_or_init(|| self.find_symmetry());
        self.symmetry.get_mut()?.as_mut()
    }

    fn find_symmetry(&self) -> Option<Symmetry<'a>> {
        if !self.settings.techniques.symmetry {
            return None;
        }
        let mut symmetries =
            Symmetries::new(self.problem, cost::symmetry_budget(self.rival()), self.control.stop);
        let chain = Chain::new(&mut symmetries, &self.base());
        if chain.is_trivial() { None } else { Some(Symmetry { symmetries, chain }) }
    }

    /// The problem under the reduction that `choose` makes of its symmetries, or under none.
    pub(super) fn broken(&mut self, choose: impl FnOnce(&Chain, &Problem) -> Option<Reduction>) -> Broken {
        let problem = self.problem;
        let chosen = self.symmetry().and_then(|symmetry| choose(&symmetry.chain, problem));
        let reduction = chosen.unwrap_or_else(Reduction::none);
        reduction
            .apply_until(problem, &self.settings.techniques, self.control.stop)
            .expect("it was made for this problem")
    }
}
