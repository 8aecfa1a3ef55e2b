//! Rivals beside a listing, for as long as its solutions are few enough to remember.
//!
//! Each solution is passed on from whichever search meets it first, and the first search to end ends the list.
//! Once the solutions are many, the search that has met them fastest goes on alone, and skips those.

use super::{Entrant, Ground, Rivals, whole};
use crate::methods::lister::in_queues;
use crate::problem::Problem;
use crate::run::cost::rivals::*;
use crate::run::work::{Cost, LazyWalk, Progress, Walk};
use crate::run::{Control, Feature, Settings, Stats};
use crate::shapes::views::View;
use loshu_model::Model;
use rustc_hash::FxHashSet;
use std::sync::Arc;

const MOST_REMEMBERED: usize = 1 << 14;

pub struct Challenge {
    model: Model,
    problem: Arc<Problem>,
    settings: Settings,
    /// They are made once they have earned some work, and leave when the solutions are many.
    rivals: Option<Rivals>,
    is_open: bool,
    /// The cells' codes in the solutions that were passed on while it was open.
    listed: FxHashSet<Box<[i64]>>,
    /// How many the listing's own walks have met.
    met_by_favourite: usize,
    stats: Stats,
}

/// What becomes of the listing's own walks.
pub enum Verdict {
    GoOn,
    /// Every solution has been passed on.
    Finished,
    /// These take their place.
    Replaced(Vec<Box<dyn Walk>>),
}

impl Challenge {
    /// `problem` is the model's normal form, or some of its solutions.
    pub fn new(model: &Model, problem: &Problem, settings: &Settings) -> Self {
        Self {
            model: model.clone(),
            problem: Arc::new(problem.clone()),
            settings: settings.clone(),
            rivals: None,
            is_open: settings.method.is_none() && !problem.infeasible,
            listed: FxHashSet::default(),
            met_by_favourite: 0,
            stats: Stats::default(),
        }
    }

    pub fn stats(&self) -> &Stats {
        self.rivals.as_ref().map_or(&self.stats, |rivals| &rivals.stats)
    }

    /// By the rivals, while there are any.
    pub fn spent(&self) -> Cost {
        self.rivals.as_ref().map_or(0.0, Rivals::spent)
    }

    /// Whether the solutions are still few.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Adds to `found` those of the listing's own solutions that have not been passed on. Both hold the cells'
    /// codes, end to end.
    pub fn sift(&mut self, codes: &[i64], found: &mut Vec<i64>) {
        if !self.is_open && self.listed.is_empty() {
            found.extend_from_slice(codes);
            return;
        }
        for solution in codes.chunks(self.problem.codings.len().max(1)) {
            self.met_by_favourite += 1;
            if self.listed.contains(solution) {
                continue;
            }
            found.extend_from_slice(solution);
            if self.is_open {
                self.listed.insert(solution.into());
            }
        }
    }

    /// Lets the rivals catch up with a listing that has run for `elapsed`, and was expected to take `expected`.
    /// Adds their new solutions to `found`.
    pub fn catch_up(
        &mut self,
        elapsed: Cost,
        expected: Cost,
        found: &mut Vec<i64>,
        control: Control,
    ) -> Verdict {
        if !self.is_open {
            return Verdict::GoOn;
        }
        let thresholds = &self.settings.thresholds;
        let cells = self.problem.codings.len();
        let room = (thresholds.most_entries / cells.max(1)).min(MOST_REMEMBERED);
        if self.listed.len() > room {
            return self.close(elapsed);
        }
        let credit = credit_beside_a_listing(elapsed, expected) + thresholds.head_start_of_rivals;
        if credit < INSTANTS_TO_CHALLENGE * thresholds.instant {
            return Verdict::GoOn;
        }

        let rivals = self.rivals.get_or_insert_with(|| {
            let views = View::all(&self.model, &self.problem, &self.settings, control);
            Rivals::new(Arc::clone(&self.problem), views, &self.settings)
        });
        let progress = rivals.advance(credit, control, &mut |values| {
            let is_new = self.listed.insert(values[..cells].into());
            if is_new {
                found.extend_from_slice(&values[..cells]);
            }
            self.listed.len() <= room
        });
        if progress == Progress::Paused {
            return Verdict::GoOn;
        }
        rivals.stats.features.insert(Feature::RivalFinished);
        Verdict::Finished
    }

    fn close(&mut self, elapsed: Cost) -> Verdict {
        self.is_open = false;
        let Some(Rivals { entrants, stats, .. }) = self.rivals.take() else {
            self.listed = FxHashSet::default();
            return Verdict::GoOn;
        };
        self.stats = stats;

        // A search that keeps its solutions cannot list in bounded memory.
        let can_go_on =
            |entrant: &Entrant| entrant.complete.as_ref().is_some_and(|it| it.bytes_a_solution == 0);
        let pace = |entrant: &Entrant| entrant.solutions as f64 / entrant.spent.max(1.0);
        let threads = self.settings.threads.max(1);
        let pace_to_beat =
            LEAD_TO_TAKE_OVER * self.met_by_favourite as f64 / elapsed.max(1.0) / threads as f64;
        let leader = entrants.into_iter().filter(can_go_on).max_by(|a, b| pace(a).total_cmp(&pace(b)));
        let Some(Entrant { ground, complete: Some(complete), .. }) =
            leader.filter(|it| pace(it) > pace_to_beat)
        else {
            return Verdict::GoOn;
        };

        self.stats.features.insert(Feature::RivalTookOver);
        let translated = |walk: LazyWalk| -> LazyWalk {
            let ground = ground.clone();
            Box::new(move || Box::new(Translated { walk: walk(), ground }))
        };
        let walks = whole::walks(complete, ground.problem(), threads).into_iter().map(translated).collect();
        Verdict::Replaced(in_queues(walks, threads))
    }
}

/// A walk of an entrant's ground, as one of the original.
struct Translated {
    walk: Box<dyn Walk>,
    ground: Ground,
}

impl Walk for Translated {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        self.walk.advance(budget, &mut |values| self.ground.report(values, found))
    }

    fn nodes(&self) -> u64 {
        self.walk.nodes()
    }
}
