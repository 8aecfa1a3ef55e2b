//! Listing solutions, as they come or in order.

mod rounds;
mod sorted;

use super::classes::Classes;
use super::project::Projection;
use crate::methods::Lister;
use crate::presolve::normal_form;
use crate::problem::Coding;
use crate::{Control, Next, Settings, Stats, Stopped};
use loshu_model::{Choices, Model};
use rounds::Rounds;
use sorted::Sorted;
use std::sync::Arc;

/// The stop flag is read once in this many solutions, besides between slices of the search.
const SOLUTIONS_BETWEEN_POLLS: u32 = 1024;

/// Solutions one at a time, in bounded memory. With `up to`, the least of each class.
pub struct Solutions {
    source: Source,
    settings: Settings,
    classes: Option<Classes>,
    codings: Arc<[Coding]>,
    /// Codes of whole fillings, end to end, of which `taken` entries have been handed out.
    ready: Vec<i64>,
    taken: usize,
    unpolled: u32,
}

enum Source {
    /// Preparing waits for a `Control`, so that it can be stopped.
    Waiting {
        model: Box<Model>,
        sorted: bool,
    },
    Projected(Box<Projection>),
    AsFound(Rounds),
    InOrder(Sorted),
}

impl Solutions {
    pub fn new(model: &Model, settings: &Settings, sorted: bool) -> Self {
        let source = match model.choices {
            Choices::None => Source::Waiting { model: Box::new(model.clone()), sorted },
            Choices::Free(_) => Source::Projected(Box::new(Projection::new(model, settings, sorted))),
        };
        let (classes, codings, ready) = Default::default();
        Self { source, settings: settings.clone(), classes, codings, ready, taken: 0, unpolled: 0 }
    }

    pub fn next(&mut self, control: Control) -> Next {
        if let Source::Projected(projection) = &mut self.source {
            return projection.next(control).into();
        }
        loop {
            self.unpolled = (self.unpolled + 1) % SOLUTIONS_BETWEEN_POLLS;
            if self.unpolled == 0 && control.stopped() {
                return Next::Stopped;
            }
            if self.taken == self.ready.len() {
                self.ready.clear();
                self.taken = 0;
                match self.refill(control) {
                    Ok(()) if self.ready.is_empty() => return Next::Done,
                    Ok(()) => {}
                    Err(Stopped) => return Next::Stopped,
                }
            }
            let codes = &self.ready[self.taken..][..self.codings.len()];
            self.taken += codes.len();
            let filling: Vec<_> =
                self.codings.iter().zip(codes).map(|(coding, &code)| coding.decode(code)).collect();
            if self.classes.as_ref().is_none_or(|classes| classes.is_least(&filling)) {
                return Next::Solution(filling);
            }
        }
    }

    pub fn stats(&self) -> Stats {
        match &self.source {
            Source::Waiting { .. } => Stats::default(),
            Source::Projected(projection) => projection.stats(),
            Source::AsFound(rounds) => rounds.stats(),
            Source::InOrder(sorted) => sorted.stats.clone(),
        }
    }

    /// Leaves `ready` empty only at the end.
    fn refill(&mut self, control: Control) -> Result<(), Stopped> {
        match &mut self.source {
            Source::Projected(_) => Ok(()),
            Source::Waiting { model, sorted } => {
                let settings = &self.settings;
                let problem = normal_form(model, &settings.techniques, control.stop)?;
                self.classes = Classes::new(model, &problem, settings, control)?;
                let problem =
                    self.classes.as_ref().map_or(problem, |classes| classes.narrowed(settings, control));
                self.codings = Arc::clone(&problem.codings);
                self.source = match sorted {
                    true => Source::InOrder(Sorted::new(problem)),
                    false => Source::AsFound(Rounds::new(
                        Lister::new(problem, settings, control),
                        self.codings.len(),
                        settings,
                    )),
                };
                self.refill(control)
            }
            Source::AsFound(rounds) => rounds.more(&mut self.ready, control),
            Source::InOrder(sorted) => sorted.more(&mut self.ready, &self.settings, control),
        }
    }
}
