//! A count that takes long takes turns with others, which allow for its stray rules in other ways.

use super::cases::on_stray_cells;
use super::shares::halved;
use super::sifting::sieve;
use super::{Counted, Job};
use crate::run::turns::{Entrant, Estimate, Field, in_turns};
use crate::run::units::Subtotal;
use crate::run::work::Cost;
use crate::shapes::strays::{Stray, strays};
use crate::{Control, Feature, Settings, Stats};
use loshu_model::Model;

/// Counts the `job` of the model's normal form.
pub fn count(job: Job, model: &Model, settings: &Settings, control: Control, stats: &mut Stats) -> Counted {
    let cost = job.cost();
    let plainly = |control: Control, stats: &mut Stats| {
        let Counted { count, exact } = job.run(settings, control, stats);
        Subtotal { count: count.into(), stopped: !exact }
    };

    let may_share = settings.techniques.symmetry;
    let mut carriers =
        Carriers { model, settings, strays: None, may_share, may_sift_or_split: settings.method.is_none() };
    let latecomers = Box::new(move |work: Cost, control: Control| carriers.prepare(cost.max(work), control));
    let field = Field { entrants: Vec::new(), latecomers, memory: settings.memory / 2 };
    let estimate = Estimate { cost, merges_states: false };
    let Subtotal { count, stopped } = in_turns(plainly, estimate, field, settings, control, stats);
    Counted { count: count.floor(), exact: !stopped }
}

/// Each way is tried once.
struct Carriers<'a> {
    model: &'a Model,
    settings: &'a Settings,
    /// Not looked for until the count has taken a while.
    strays: Option<Vec<Stray>>,
    may_share: bool,
    may_sift_or_split: bool,
}

impl Carriers<'_> {
    fn prepare(&mut self, rival: Cost, control: Control) -> Vec<Entrant> {
        let Self { model, settings, .. } = *self;
        let strays = self.strays.get_or_insert_with(|| strays(model));
        let mut entrants = Vec::new();
        if self.may_share {
            self.may_share = false;
            if let Some(terms) =
                strays.iter().find_map(|stray| halved(model, stray, rival, settings, control))
            {
                entrants.push(Entrant { counter: Box::new(terms), feature: Some(Feature::ByShare) });
            }
        }

        // A rule on one cell only narrows its domain.
        let links: Vec<&Stray> = strays.iter().filter(|stray| stray.cells.len() > 1).collect();
        if self.may_sift_or_split && !links.is_empty() && rival >= settings.thresholds.cheapest_cut {
            self.may_sift_or_split = false;
            if let Some(terms) = on_stray_cells(model, &links, rival, settings, control) {
                entrants.push(Entrant { counter: Box::new(terms), feature: Some(Feature::ByGivens) });
            }
            if let Some(sieve) = sieve(model, &links, rival, settings, control) {
                entrants.push(Entrant { counter: Box::new(sieve), feature: Some(Feature::BySifting) });
            }
        }
        entrants
    }
}
