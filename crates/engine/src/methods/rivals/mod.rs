//! The searches that find, put to the questions that want more than one solution.
//!
//! No estimate says how long diagrams or clause learning will take, so they are tried. [`Rivals`] lets them take
//! turns, on a problem and on its views. A `challenge` runs them beside a listing, and `whole` makes a counter or
//! a walker of any one of them.

mod challenge;
mod whole;

pub use challenge::{Challenge, Verdict};
pub use whole::{enter, walker};

use super::registry::{self, CompleteOffer};
use crate::problem::{Problem, Var};
use crate::run::cost::{race::TURN, rivals::*};
use crate::run::work::{Complete, Cost, Progress};
use crate::run::{Control, Feature, Settings, Stats};
use crate::shapes::views::View;
use std::sync::Arc;

/// Complete searches of one problem that take turns. Each is prepared when its first turn comes, and only once,
/// however many questions are put to them. A solution may come from each of them.
pub struct Rivals {
    settings: Settings,
    /// Those with the greatest shares first.
    entrants: Vec<Entrant>,
    /// A cell and its value, if only the solutions that have it are wanted.
    given: Option<(Var, i64)>,
    /// On this question.
    spent: Cost,
    pub stats: Stats,
}

struct Entrant {
    offer: &'static CompleteOffer,
    ground: Ground,
    complete: Option<Complete>,
    /// Whether it has been told the present question.
    has_started: bool,
    share: f64,
    /// The entrant with the least goes next.
    due: Cost,
    /// What it has done on this question.
    spent: Cost,
    solutions: usize,
}

/// What an entrant searches: the problem, or a view of it.
#[derive(Clone)]
struct Ground {
    original: Arc<Problem>,
    view: Option<Arc<View>>,
}

impl Ground {
    fn problem(&self) -> &Problem {
        self.view.as_ref().map_or(&self.original, |view| &view.problem)
    }

    /// Passes on a solution of what is searched as one of the original. Says whether more are wanted.
    fn report(&self, values: &[i64], found: &mut dyn FnMut(&[i64]) -> bool) -> bool {
        let Some(view) = &self.view else { return found(values) };
        view.original(&self.original, values).is_none_or(|values| found(&values))
    }

    /// The same given in what is searched, if it can be said there.
    fn given(&self, cell: Var, code: i64) -> Option<(Var, i64)> {
        self.view.as_ref().map_or(Some((cell, code)), |view| view.given(cell, code))
    }
}

impl Rivals {
    /// They start on the question of all the solutions.
    pub fn new(problem: Arc<Problem>, views: Vec<View>, settings: &Settings) -> Self {
        let views = views.into_iter().map(|view| Some(Arc::new(view)));
        let mut entrants = Vec::new();
        for view in views.chain([None]) {
            let ground = Ground { original: Arc::clone(&problem), view };
            for offer in registry::complete_searches(settings) {
                entrants.push(Entrant {
                    offer,
                    ground: ground.clone(),
                    complete: None,
                    has_started: false,
                    share: offer.share * if ground.view.is_some() { LEAD_OF_A_VIEW } else { 1.0 },
                    due: if settings.method.is_some() { 0.0 } else { offer.delay },
                    spent: 0.0,
                    solutions: 0,
                });
            }
        }
        Self { settings: settings.clone(), entrants, given: None, spent: 0.0, stats: Stats::default() }
    }

    /// Drops the present question for that of the solutions in which the cell has this code.
    pub fn ask(&mut self, cell: Var, code: i64) {
        let prepared = self.entrants.iter().filter(|entrant| entrant.complete.is_some());
        let now = prepared.map(|entrant| entrant.due).filter(|due| due.is_finite()).reduce(f64::min);
        for entrant in &mut self.entrants {
            let has_joined = entrant.complete.is_some() || entrant.due.is_infinite();
            entrant.due = if has_joined { 0.0 } else { (entrant.due - now.unwrap_or(0.0)).max(0.0) };
            if entrant.ground.given(cell, code).is_none() {
                entrant.due = Cost::INFINITY;
            }
            entrant.has_started = false;
            entrant.spent = 0.0;
            entrant.solutions = 0;
        }
        self.entrants.sort_by(|a, b| b.share.total_cmp(&a.share));
        self.given = Some((cell, code));
        self.spent = 0.0;
    }

    /// On the present question.
    pub fn spent(&self) -> Cost {
        self.spent
    }

    /// Gives turns until the question has cost `until`, `found` wants no more, or it is stopped. They have
    /// finished once any of them has.
    pub fn advance(
        &mut self,
        until: Cost,
        control: Control,
        found: &mut dyn FnMut(&[i64]) -> bool,
    ) -> Progress {
        while self.spent < until && !control.stopped() {
            let Some(next) = self.next_entrant() else {
                self.spent = until;
                break;
            };
            if self.entrants[next].complete.is_none() {
                self.prepare(next, control);
                continue;
            }

            let mut wants_more = true;
            let progress = self.give_turn(next, &mut |values| {
                wants_more &= found(values);
                wants_more
            });
            if progress == Progress::Finished || !wants_more {
                // What has settled a hard question is likely to settle the next.
                let winner = &mut self.entrants[next];
                winner.share = (winner.share + self.spent / WORK_TO_EARN_A_SHARE).min(GREATEST_SHARE);
                return progress;
            }
        }
        Progress::Paused
    }

    fn next_entrant(&self) -> Option<usize> {
        let due = |at: usize| self.entrants[at].due;
        (0..self.entrants.len()).filter(|&at| due(at).is_finite()).min_by(|&a, &b| due(a).total_cmp(&due(b)))
    }

    /// One that does not apply leaves. One that is stopped is tried again.
    fn prepare(&mut self, at: usize, control: Control) {
        let entrant = &mut self.entrants[at];
        entrant.complete = (entrant.offer.prepare)(entrant.ground.problem(), &self.settings, control);
        match &entrant.complete {
            Some(complete) => self.stats.features.extend(&complete.features),
            None if control.stopped() => {}
            None => {
                self.entrants.remove(at);
            }
        }
    }

    fn give_turn(&mut self, at: usize, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        let Entrant { ground, complete, has_started, share, due, spent, solutions, .. } =
            &mut self.entrants[at];
        let Complete { method, search, .. } = complete.as_mut().expect("it has been prepared");
        if !*has_started {
            let given = self.given.and_then(|(cell, code)| ground.given(cell, code));
            search.start_afresh(given.map(|(var, value)| (var, value, value)).as_slice());
            *has_started = true;
        }

        let turn = self.settings.thresholds.turn;
        let nodes_before = search.nodes();
        let solutions_before = *solutions;
        let progress = search.advance(turn, &mut |values| {
            *solutions += 1;
            ground.report(values, found)
        });
        *due += TURN / *share;
        *spent += turn;
        self.spent += turn;

        self.stats.record(*method, search.nodes() - nodes_before);
        self.stats.features.extend(search.tried());
        if *solutions > solutions_before {
            self.stats.features.extend(search.feature());
            self.stats.features.extend(ground.view.as_ref().map(|_| Feature::View));
        }
        progress
    }
}
