//! Keeps one solution of each class, as a search comes upon them.
//!
//! A class may have more solutions than any search can pass. So while they keep coming from known classes, an
//! orderly listing takes turns too.

use super::Classes;
use super::least::least_image;
use super::orderly::{Orderly, Step};
use crate::presolve::normal_form;
use crate::{Control, Settings, Stopped};
use loshu_model::{Given, Int, Model};

/// So many solutions of known classes start the listing.
const PATIENCE: usize = 16;

pub struct Sorter<'a> {
    model: &'a Model,
    extra: &'a [Given],
    settings: &'a Settings,
    control: Control<'a>,
    /// The least images of the solutions that are kept. That of the first waits until there is a second.
    classes: Vec<Vec<Int>>,
    repeats: usize,
    listing: Option<Orderly>,
    /// Every class has one of the solutions that are kept.
    pub has_all: bool,
}

impl<'a> Sorter<'a> {
    /// The solutions are those of the model that have the `extra` givens too.
    pub fn new(model: &'a Model, extra: &'a [Given], settings: &'a Settings, control: Control<'a>) -> Self {
        Self {
            model,
            extra,
            settings,
            control,
            classes: Vec::new(),
            repeats: 0,
            listing: None,
            has_all: false,
        }
    }

    /// Adds at most one solution to `kept`, which nothing else adds to.
    pub fn take(&mut self, solution: Vec<Int>, kept: &mut Vec<Vec<Int>>) -> Result<(), Stopped> {
        let is_new = self.keep_if_new(solution, kept)?;
        if is_new {
            return Ok(());
        }
        self.repeats += 1;
        if self.repeats == PATIENCE {
            self.listing = self.orderly_listing()?;
        }
        let Some(listing) = &mut self.listing else { return Ok(()) };
        match listing.advance(self.control)? {
            Step::Class { least, .. } => {
                self.keep_if_new(least, kept)?;
            }
            Step::Paused => {}
            Step::Done => self.has_all = true,
        }
        Ok(())
    }

    fn keep_if_new(&mut self, solution: Vec<Int>, kept: &mut Vec<Vec<Int>>) -> Result<bool, Stopped> {
        if let (Some(up_to), Some(first), false) = (&self.model.up_to, kept.first(), self.settings.raw) {
            let class_of =
                |filling: &[Int]| least_image(up_to, &filling[..self.model.shown()], self.control.stop);
            if self.classes.is_empty() {
                self.classes.push(class_of(first)?);
            }
            let class = class_of(&solution)?;
            if self.classes.contains(&class) {
                return Ok(false);
            }
            self.classes.push(class);
        }
        kept.push(solution);
        Ok(true)
    }

    fn orderly_listing(&self) -> Result<Option<Orderly>, Stopped> {
        let Self { settings, control, .. } = *self;
        if self.model.up_to.as_ref().is_none_or(|up_to| up_to.is_listed()) {
            return Ok(None);
        }
        let model = Model { givens: [&self.model.givens, self.extra].concat(), ..self.model.clone() };
        let problem = normal_form(&model, &settings.techniques, control.stop)?;
        match Classes::new(&model, &problem, settings, control)? {
            Some(classes) if classes.suit_orderly_search(settings) => {
                Ok(Some(Orderly::new(&classes, settings, control)?))
            }
            _ => Ok(None),
        }
    }
}
