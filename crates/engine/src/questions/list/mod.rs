//! Listing solutions, as they come or in order.

mod relay;
mod rounds;
mod skipping;
mod sorted;

use super::classes::{Classes, Orderly};
use super::project::{ProjectedClasses, Projection};
use crate::methods::{Challenge, Listing};
use crate::presolve::normal_form;
use crate::problem::{Coding, Problem};
use crate::{Control, Next, Settings, Stats, Stopped};
use loshu_model::{Choices, Int, Model};
use relay::Relay;
pub(super) use rounds::Rounds;
use skipping::Skipping;
use std::sync::Arc;

/// The stop flag is read once in this many solutions, besides between slices of the search.
const SOLUTIONS_BETWEEN_POLLS: u32 = 1024;

/// Solutions one at a time, in bounded memory. With `up to`, the least of each class.
pub struct Solutions(Source);

enum Source {
    /// Preparing waits for a `Control`, so that it can be stopped.
    Waiting {
        model: Box<Model>,
        settings: Box<Settings>,
        sorted: bool,
    },
    Searched(Box<Searched>),
    Orderly(Box<Orderly>),
    Projected(Box<Projection>),
    ProjectedClasses(Box<ProjectedClasses>),
    Skipping(Box<Skipping>),
}

impl Solutions {
    pub fn new(model: &Model, settings: &Settings, sorted: bool) -> Self {
        Self(match model.choices {
            Choices::Free(_) if model.up_to.is_none() || settings.raw => {
                Source::Projected(Box::new(Projection::new(model, settings, sorted)))
            }
            _ => Source::Waiting {
                model: Box::new(model.clone()),
                settings: Box::new(settings.clone()),
                sorted,
            },
        })
    }

    /// The sorted list without its first `skip` solutions, which are counted where that is quicker.
    pub fn sorted_after(model: &Model, settings: &Settings, skip: Int) -> Self {
        Self(Source::Skipping(Box::new(Skipping::new(model, settings, skip))))
    }

    /// The rest of a problem's solutions, as a trellis has them.
    fn of_listing(problem: Problem, listing: Listing, settings: &Settings) -> Self {
        let codings = Arc::clone(&problem.codings);
        let relay = Relay::of_listing(problem, listing, settings);
        Self(Source::Searched(Box::new(Searched::of(relay, codings, None, settings))))
    }

    pub fn next(&mut self, control: Control) -> Next {
        self.try_next(control).into()
    }

    fn try_next(&mut self, control: Control) -> Result<Option<Vec<Int>>, Stopped> {
        match &mut self.0 {
            Source::Waiting { model, settings, sorted } => {
                let problem = normal_form(model, &settings.techniques, control.stop)?;
                self.0 = match Classes::new(model, &problem, settings, control)? {
                    Some(classes) if matches!(model.choices, Choices::Free(_)) => Source::ProjectedClasses(
                        Box::new(ProjectedClasses::new(model, classes, settings, *sorted)),
                    ),
                    Some(classes) if classes.suit_orderly_search(settings) => {
                        Source::Orderly(Box::new(Orderly::new(&classes, settings, control)?))
                    }
                    classes => Source::Searched(Box::new(Searched::new(
                        model, problem, classes, settings, *sorted, control,
                    ))),
                };
                self.try_next(control)
            }
            Source::Searched(searched) => searched.next(control),
            Source::Orderly(orderly) => orderly.next(control),
            Source::Projected(projection) => projection.next(control),
            Source::ProjectedClasses(classes) => classes.next(control),
            Source::Skipping(skipping) => skipping.next(control),
        }
    }

    pub fn stats(&self) -> Stats {
        match &self.0 {
            Source::Waiting { .. } => Stats::default(),
            Source::Searched(searched) => searched.relay.stats(),
            Source::Orderly(orderly) => orderly.stats(),
            Source::Projected(projection) => projection.stats(),
            Source::ProjectedClasses(classes) => classes.stats(),
            Source::Skipping(skipping) => skipping.stats(),
        }
    }
}

/// The solutions of a normal form, which a search finds in batches of codes.
struct Searched {
    relay: Relay,
    settings: Settings,
    classes: Option<Classes>,
    codings: Arc<[Coding]>,
    /// Codes of whole fillings, end to end, of which `taken` entries have been handed out.
    ready: Vec<i64>,
    taken: usize,
    unpolled: u32,
}

impl Searched {
    fn new(
        model: &Model,
        mut problem: Problem,
        classes: Option<Classes>,
        settings: &Settings,
        sorted: bool,
        control: Control,
    ) -> Self {
        if let Some(classes) = &classes {
            problem = classes.narrowed(settings, control);
        }
        let codings = Arc::clone(&problem.codings);
        let challenge = Challenge::new(model, &problem, settings);
        let sorted = sorted || classes.as_ref().is_some_and(Classes::need_order);
        Self::of(Relay::new(problem, challenge, sorted, settings, control), codings, classes, settings)
    }

    fn of(relay: Relay, codings: Arc<[Coding]>, classes: Option<Classes>, settings: &Settings) -> Self {
        Self { relay, settings: settings.clone(), classes, codings, ready: Vec::new(), taken: 0, unpolled: 0 }
    }

    fn next(&mut self, control: Control) -> Result<Option<Vec<Int>>, Stopped> {
        loop {
            self.unpolled = (self.unpolled + 1) % SOLUTIONS_BETWEEN_POLLS;
            if self.unpolled == 0 {
                control.check()?;
            }
            if self.taken == self.ready.len() {
                self.refill(control)?;
                if self.ready.is_empty() {
                    return Ok(None);
                }
            }

            let codes = &self.ready[self.taken..][..self.codings.len()];
            let filling: Vec<_> =
                self.codings.iter().zip(codes).map(|(coding, &code)| coding.decode(code)).collect();
            let is_wanted = match &mut self.classes {
                Some(classes) => classes.admits(&filling, control)?,
                None => true,
            };
            self.taken += codes.len();
            if is_wanted {
                return Ok(Some(filling));
            }
        }
    }

    /// Leaves `ready` empty only at the end, or if it is stopped.
    fn refill(&mut self, control: Control) -> Result<(), Stopped> {
        self.ready.clear();
        self.taken = 0;
        self.relay.more(&mut self.ready, &self.settings, control)
    }
}
