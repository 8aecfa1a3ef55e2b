//! Counting as a racer. Symmetry and memory can show that there are no more solutions long before any
//! search that visits them would end.

use super::collection::Collection;
use crate::run::cost::race::*;
use crate::run::race::{Member, Team};
use crate::run::threads::locked;
use crate::run::work::Cost;
use crate::{Control, Method, Settings, count};
use std::sync::Mutex;

const ATTEMPTS: i32 = 10;

pub fn members<'a>(
    collection: &'a Mutex<Collection>,
    settings: &'a Settings,
) -> impl Iterator<Item = Member<'a>> {
    (0..ATTEMPTS).map(move |attempt| {
        let growth = COUNT_GROWTH.powi(attempt);
        let delay = settings.thresholds.first_count_delay * growth;
        let budget = FIRST_COUNT_DELAY * growth;
        Member::new(delay, move |control| try_counting(collection, settings, budget, control))
    })
}

/// Lowers how many are wanted to how many there are. An empty team says that they have all been found.
fn try_counting(
    collection: &Mutex<Collection>,
    settings: &Settings,
    budget: Cost,
    control: Control,
) -> Option<Team> {
    let model = {
        let collection = locked(collection);
        if collection.is_counted {
            return None;
        }
        let mut model = collection.model.clone();
        model.givens.extend_from_slice(collection.extra);
        model
    };
    let settings = Settings { threads: 1, ..settings.clone() };
    let count = control.within(budget, |control| count(&model, &settings, control));
    if !count.exact {
        return None;
    }

    let all = usize::try_from(count.classes.unwrap_or(count.total)).unwrap_or(usize::MAX);
    let mut collection = locked(collection);
    collection.wanted = collection.wanted.min(all);
    collection.is_counted = true;
    if collection.wants_more() {
        return None;
    }
    let method = count.stats.methods.last().copied().unwrap_or(Method::Planned);
    Some(Team::new(method, Vec::new()))
}
