//! Picks the way to count with the lowest estimated cost.
//!
//! Methods enter in rounds, from the cheapest to prepare, and the contest ends as soon as the best so
//! far would be done before the next could be prepared. Estimates use fixed seeds and no clock.

use super::pieces;
use super::registry::{self, CountOffer, Offers};
use crate::presolve::presolve;
use crate::problem::{Problem, Var};
use crate::run::cost::{self, Cost, contest::*};
use crate::run::work::Counter;
use crate::run::{Control, Feature, Settings};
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
    best: Option<Entry>,
    beaten: Vec<Entry>,
}

/// A problem's symmetries, and the chain by which they are broken.
pub(super) struct Symmetry<'a> {
    pub symmetries: Symmetries<'a>,
    pub chain: Chain,
}

struct Entry {
    counter: Box<dyn Counter>,
    /// That of the contest which it first entered.
    feature: Option<Feature>,
}

impl Entry {
    fn cost(&self) -> Cost {
        self.counter.cost()
    }

    /// Two entries of one search, unlike two sweeps, are two opinions of the same thing.
    fn is_rematch_of(&self, other: &Self) -> bool {
        let method = self.counter.method();
        method == other.counter.method() && !registry::shares_subproblems(method)
    }
}

/// The best count, and those that may yet turn out better.
pub struct Ranking {
    pub favourite: Box<dyn Counter>,
    pub outsiders: Vec<Box<dyn Counter>>,
    /// How the favourite sees the problem, if not plainly.
    pub feature: Option<Feature>,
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
        let outsiders = self.take_outsiders();
        let Entry { counter: favourite, feature } = self.best?;
        Some(Ranking { favourite, outsiders, feature })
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
        let mut offers: Vec<&CountOffer> =
            methods.iter().flat_map(|method| method.count).filter(|offer| offer.round <= last).collect();
        offers.sort_by_key(|offer| offer.round);
        for offer in offers {
            if !self.is_over() {
                (offer.enter)(self);
            }
        }
        self.let_others_catch_up();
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
            route: OnceCell::from(None),
            feature: Some(Feature::OtherViewpoint),
            ..Contest::new(&row, self.settings, self.control)
        };
        other.hold_among(&registry::preferred(self.settings), Round::Last);
        self.best = other.best;
        self.beaten = other.beaten;
    }

    /// The beaten counts that are worth running beside the best, cheapest first.
    fn take_outsiders(&mut self) -> Vec<Box<dyn Counter>> {
        // A sweep's estimate can be too low by any factor, so even one that looks quick is hedged.
        let is_doubtful =
            self.best.as_ref().is_some_and(|best| registry::shares_subproblems(best.counter.method()));
        if !self.is_long() && !is_doubtful {
            return Vec::new();
        }
        let dearest = self.longest_shot();
        let mut outsiders: Vec<_> = self.beaten.drain(..).map(|entry| entry.counter).collect();
        outsiders.retain(|counter| counter.cost() <= dearest && counter.as_outsider(self.settings).is_some());
        outsiders.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        outsiders.truncate(MOST_OUTSIDERS);
        outsiders
    }

    /// The cost to beat.
    pub(super) fn rival(&self) -> Cost {
        self.best.as_ref().map_or(Cost::INFINITY, Entry::cost)
    }

    /// Whether the best so far will take long enough for doubtful rivals to be worth a try.
    fn is_long(&self) -> bool {
        self.rival() >= INSTANTS_TO_HEDGE * self.settings.thresholds.instant
    }

    /// Above this, a count is of no use even as an outsider.
    fn longest_shot(&self) -> Cost {
        (LONGEST_ODDS * self.rival()).min(HOPELESS).max(self.rival())
    }

    /// Above this, a count is not worth preparing.
    pub(super) fn dearest_outsider(&self) -> Cost {
        if self.is_long() { self.longest_shot() } else { self.rival() }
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
        let entry = Entry { counter: Box::new(counter), feature: self.feature };
        let Some(best) = &mut self.best else {
            self.best = Some(entry);
            return;
        };
        let is_rematch = entry.is_rematch_of(best);
        let bonus = if is_rematch { REMATCH_BONUS } else { 0.0 };
        let loser = if entry.cost() < best.cost() + bonus { std::mem::replace(best, entry) } else { entry };
        if !is_rematch {
            self.beaten.push(loser);
        }
    }

    /// One that is not far behind may overtake once it has been worked on. That waits until all have
    /// entered, since what it is worth spending depends on the best of them.
    fn let_others_catch_up(&mut self) {
        let Some(best) = &mut self.best else { return };
        for behind in &mut self.beaten {
            let lag = behind.cost() / best.cost();
            if lag < MOST_LAG && !behind.is_rematch_of(best) {
                behind.counter.refine(CATCHING_UP_SHARE * best.cost() / lag.powi(3), self.control);
                if behind.cost() < best.cost() {
                    std::mem::swap(best, behind);
                }
            }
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
