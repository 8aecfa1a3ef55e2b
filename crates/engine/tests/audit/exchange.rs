//! Sweeps that shards share, with tasks that are stopped, repeated and done by any of them.

use crate::harness::{Audit, Trial, Verdict, agree, demand, forced, varied};
use crate::shards::finish;
use loshu_engine::exchange::{Exchange, Task};
use loshu_engine::saved::{Fingerprint, Level};
use loshu_engine::shard::{Team, design};
use loshu_engine::{Control, Feature, Method, Settings, Stopped};
use loshu_model::Rational;
use loshu_oracle::{Dice, Family};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

/// What each finished task posted, by its sweep, round and part.
type Posts = BTreeMap<(Fingerprint, usize, usize), Vec<(usize, Level)>>;

#[derive(Debug)]
struct InMemory {
    parts: usize,
    posts: Mutex<Posts>,
}

impl Exchange for InMemory {
    fn parts(&self) -> usize {
        self.parts
    }

    fn take_part(
        &self,
        sweep: Fingerprint,
        rounds: usize,
        work: &mut dyn FnMut(Task) -> Result<(), Stopped>,
        control: Control,
    ) -> Result<Vec<Level>, Stopped> {
        let posts = &mut *self.posts.lock().unwrap();
        let sent_to = |posts: &Posts, round: usize, part: usize| -> Vec<Level> {
            let sent = posts.iter().filter(|(task, _)| (task.0, task.1 + 1) == (sweep, round));
            let own = sent.flat_map(|task| task.1).filter(|post| post.0 == part);
            own.map(|(_, level)| Level { parts: level.parts.clone(), ..*level }).collect()
        };
        for (round, part) in (0..rounds).flat_map(|round| (0..self.parts).map(move |part| (round, part))) {
            // The last part is always done again, as it would be without locks.
            if part + 1 == self.parts || !posts.contains_key(&(sweep, round, part)) {
                (!control.stopped()).then_some(()).ok_or(Stopped)?;
                let (parcels, mut sent) = (&mut sent_to(posts, round, part).into_iter(), Vec::new());
                work(Task {
                    round,
                    part,
                    parcels,
                    post: &mut |to, level| sent.push((to, level)),
                    show_life: &|| {},
                })?;
                posts.insert((sweep, round, part), sent);
            }
        }
        Ok(sent_to(posts, rounds, 0))
    }
}

/// Gives what the last shard did, which owns no unit and is the first to run.
fn shards_share(trial: Trial) -> Verdict {
    let shards = Dice::new(trial.settings.seed).pick(&[2, 3, 7]);
    let exchange = Arc::new(InMemory { parts: shards as usize, posts: Mutex::default() });
    let settings = &Settings { exchange: Some(exchange.clone()), raw: true, ..trial.settings.clone() };
    let designed = design(trial.model, Team { shards, has_exchange: true }, settings, trial.control)
        .map_err(|_| "it was stopped")?;
    let (helped, stats) = finish(trial.model, &designed, shards, settings, true);
    let tasks = exchange.posts.lock().unwrap().len();
    let subtotal = |shard| finish(trial.model, &designed, shard, settings, false).0.total;
    let total = (1..shards).map(subtotal).fold(helped.total, |sum, part| sum + part);
    agree("total", total, Rational::from(trial.truth.solutions().len()))?;
    // An outsider may have ended a sweep before all its tasks were done.
    if !stats.features.contains(&Feature::Outsider) {
        agree("tasks, once the others have run", exchange.posts.lock().unwrap().len(), tasks)?;
    }
    Ok(stats)
}

#[test]
fn shards_that_share_a_sweep_add_up() {
    for (method, families) in [
        (Method::MemoByCell, &[Family::Matrices, Family::Latin, Family::Parts][..]),
        (Method::MemoByValue, &[Family::Orders]),
        (Method::MemoByPath, &[Family::Numberings, Family::Routes]),
        (Method::MemoByCover, &[Family::Barred]),
    ] {
        let settings = |dice: &mut Dice| vec![forced(method), varied(&forced(method), dice)];
        let stats = Audit { families, settings: &settings, ..Audit::of(shards_share, 20) }.run();
        demand(&format!("a shard helped {method:?}"), &stats, 10, |how| {
            how.features.contains(&Feature::Exchanged)
        });
    }
}
