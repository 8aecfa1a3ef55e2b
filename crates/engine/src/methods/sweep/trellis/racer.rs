//! A sweep in the race for a solution, or the best: whatever can be swept can be solved.

use super::explorer::{Explorer, States};
use super::listing::{Chart, Listing};
use super::{Edge, Layer, Trellis};
use crate::methods::sweep::legible::{Request, is_forced, literal_variant};
use crate::methods::sweep::statistic::Statistic;
use crate::presolve::{Lookout, NEVER};
use crate::run::cost::sweep::*;
use crate::run::race::{Member, Quest, Racer, Team};
use crate::run::work::{Cost, Progress, Walk};
use crate::run::{Control, Feature, Incumbent, Stopped};
use std::sync::Arc;

struct Sweeper {
    stage: Stage,
    least_values: Arc<[i64]>,
    /// The form that is to be made great, and how great it has been.
    goal: Option<(Arc<Statistic>, Arc<Incumbent>)>,
    most_bytes: usize,
    /// As it was estimated.
    cost: Cost,
    spent: Cost,
    edges: u64,
}

enum Stage {
    Exploring(Box<Explorer>),
    Reporting(Box<Listing>),
    /// The trellis has outgrown the memory.
    Retired,
}

pub fn members(quest: Quest) -> Vec<Member> {
    let delay = match quest.goal {
        _ if is_forced(quest.settings) => 0.0,
        Some(_) => DELAY_FOR_THE_BEST,
        None => quest.settings.thresholds.first_count_delay,
    };
    vec![Member::new(delay, move |control| team(quest, control))]
}

fn team(Quest { problem, goal, settings, .. }: Quest, control: Control) -> Option<Team> {
    let request = Request::new(problem, DEAREST_TRELLIS, settings, control);
    let sweep = match goal {
        Some((form, _)) => request.cheapest_with(form, |recurrence, _| literal_variant(recurrence, 1.0)),
        None => request.cheapest(|recurrence, _| literal_variant(recurrence, 1.0)),
    }?;
    let method = sweep.method;
    // A statistic may have added cells.
    let mut least_values = problem.least_values();
    least_values.resize(least_values.len() + goal.map_or(0, |(form, _)| form.terms.len()), 0);
    let sweeper = Sweeper {
        least_values: least_values.into(),
        goal: sweep.statistic.clone().zip(goal.map(|(_, incumbent)| Arc::clone(incumbent))),
        most_bytes: settings.memory / TRELLISES_TO_THE_MEMORY,
        cost: sweep.cost,
        spent: 0.0,
        edges: 0,
        stage: Stage::Exploring(Box::new(Explorer::new(sweep, States::Dropped)?)),
    };
    Some(Team::new(method, vec![Box::new(sweeper)]))
}

/// One trail with the greatest total, and that total. `None` if there is no trail.
fn best_trail(
    trellis: &Trellis,
    statistic: &Statistic,
    lookout: &mut Lookout,
) -> Result<Option<(Trellis, u64)>, Stopped> {
    let total = |step: usize, edge: &Edge, later: &[Option<u64>]| {
        Some(later[edge.target as usize]? + statistic.gains[step][usize::from(edge.label)])
    };
    let best = trellis.backwards(Some(0), lookout, |step, node, later| {
        trellis.layers[step].edges_of(node).iter().filter_map(|edge| total(step, edge, later)).max()
    })?;
    let Some(greatest) = best[0][0] else { return Ok(None) };

    let mut layers = Vec::new();
    let mut node = 0;
    for (step, layer) in trellis.layers.iter().enumerate() {
        let is_best = |edge: &&Edge| total(step, edge, &best[step + 1]) == best[step][node];
        let edge = *layer.edges_of(node).iter().find(is_best).expect("some edge gave the node its total");
        layers.push(Layer { ends: vec![1], edges: vec![Edge { target: 0, ..edge }] });
        node = edge.target as usize;
    }
    Ok(Some((Trellis { layers }, greatest)))
}

impl Sweeper {
    /// The solutions that matter, of an explorer that has finished. `None` if there are none.
    fn listing(&self, explorer: &Explorer) -> Option<Listing> {
        let lookout = &mut Lookout::new(NEVER);
        let trellis = match &self.goal {
            Some((statistic, incumbent)) => {
                let (trail, total) = best_trail(&explorer.trellis, statistic, lookout).ok()??;
                if incumbent.score() >= Some(statistic.value(total)) {
                    return None;
                }
                trail
            }
            None => explorer.trellis.only(|_, _| true, lookout).ok()?,
        };
        Some(
            Chart::of(trellis, explorer, Arc::clone(&self.least_values))
                .into_listing(self.least_values.len()),
        )
    }
}

impl Walk for Sweeper {
    fn advance(&mut self, budget: Cost, found: &mut dyn FnMut(&[i64]) -> bool) -> Progress {
        self.spent += budget;
        match std::mem::replace(&mut self.stage, Stage::Retired) {
            Stage::Exploring(mut explorer) => {
                match explorer.advance(self.spent, self.most_bytes, Control::NONE) {
                    Ok(Progress::Paused) => self.stage = Stage::Exploring(explorer),
                    Ok(Progress::Finished) => {
                        self.edges = explorer.trellis.edges() as u64;
                        let Some(listing) = self.listing(&explorer) else { return Progress::Finished };
                        self.stage = Stage::Reporting(Box::new(listing));
                    }
                    Err(_) => {}
                }
            }
            Stage::Reporting(mut listing) => {
                let mut values = Vec::new();
                if listing.more(&mut values, usize::MAX, Control::NONE).is_ok() && values.is_empty() {
                    return Progress::Finished;
                }
                let mut solutions = values.chunks(self.least_values.len());
                if solutions.all(found) {
                    self.stage = Stage::Reporting(listing);
                }
            }
            Stage::Retired => {}
        }
        Progress::Paused
    }

    fn nodes(&self) -> u64 {
        self.edges
    }

    fn tried(&self) -> Option<Feature> {
        if self.edges > 0 { Some(Feature::Trellis) } else { None }
    }
}

impl Racer for Sweeper {
    fn walk(&mut self) -> &mut dyn Walk {
        self
    }

    fn share(&self) -> f64 {
        match self.stage {
            Stage::Retired => 0.0,
            _ => share_of_a_trellis(self.cost.max(self.spent)),
        }
    }
}
