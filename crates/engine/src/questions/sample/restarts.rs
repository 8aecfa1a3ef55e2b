//! Random solutions that are not uniform, for puzzles that are too large for the exact routes.

use crate::methods::{Event, Search, ValueOrder};
use crate::presolve::{implied, normal_form};
use crate::problem::Problem;
use crate::run::cost::{SLICE, sampling::*};
use crate::run::work::Cost;
use crate::{Control, Finder, Method, Next, Settings, Stats, Stopped};
use fastrand::Rng;
use loshu_model::{Int, Model};

/// Searches in random order that fail before the finder's race is tried.
const RESTARTS: usize = 8;

/// It works on one thread, since a race among threads would not be repeatable.
pub struct RandomRestarts {
    model: Model,
    problem: Problem,
    search: Search,
    settings: Settings,
    rng: Rng,
    budget: Cost,
    /// The finder's last solution. While it gives new ones, the search is left out.
    last_found: Option<Vec<Int>>,
    searches: bool,
    pub stats: Stats,
}

impl RandomRestarts {
    pub fn new(model: &Model, settings: &Settings, control: Control) -> Result<Self, Stopped> {
        let problem = normal_form(model, &settings.techniques, control.stop)?;
        let problem = implied::stated(problem, &settings.techniques, control.stop)?;
        let mut search = Search::new(&problem);
        search.brancher.value_order = ValueOrder::Random;
        Ok(Self {
            model: model.clone(),
            problem,
            search,
            settings: Settings { threads: 1, raw: true, ..settings.clone() },
            rng: Rng::with_seed(settings.seed),
            budget: FIRST_BUDGET,
            last_found: None,
            searches: true,
            stats: Stats::default(),
        })
    }

    /// `Done` means that there is no solution.
    pub fn next(&mut self, control: Control) -> Next {
        self.draw(control).into()
    }

    fn draw(&mut self, control: Control) -> Result<Option<Vec<Int>>, Stopped> {
        loop {
            let restarts = if self.searches { RESTARTS } else { 0 };
            for _ in 0..restarts {
                match self.restart(control)? {
                    Event::Solved => return Ok(Some(self.problem.filling(self.search.solution()))),
                    Event::Exhausted => return Ok(None),
                    Event::Paused => {}
                }
            }

            self.settings.seed = self.rng.u64(..);
            let mut found = Finder::new(&self.model, &self.settings).find(&[], 1, control);
            self.stats.absorb(&found.stats);
            let Some(filling) = found.solutions.pop() else {
                return if found.settled { Ok(None) } else { Err(Stopped) };
            };
            // The race may be won by a search that takes no notice of the seed.
            self.searches = self.last_found.as_ref() == Some(&filling);
            self.last_found = Some(filling.clone());
            if !self.searches {
                return Ok(Some(filling));
            }
            self.budget *= 4.0;
        }
    }

    fn restart(&mut self, control: Control) -> Result<Event, Stopped> {
        self.search.brancher.rng = Some(self.rng.fork());
        self.search.restart(&[]);
        let nodes = self.search.nodes;
        let mut event = Event::Paused;
        for _ in 0..(self.budget / SLICE) as u64 {
            control.check()?;
            event = self.search.run(self.search.deadline(SLICE));
            if event != Event::Paused {
                break;
            }
        }
        self.stats.record(Method::Dynamic, self.search.nodes - nodes);
        Ok(event)
    }
}
