//! Sweeps that shards share, with tasks that are stopped, repeated and done by any of them.

use crate::harness::{Audit, Trial, Verdict, agree, demand, plain_and_varied};
use crate::shards::{Finished, Pace, finish};
use loshu_engine::exchange::{Exchange, Task};
use loshu_engine::saved::{Fingerprint, Level};
use loshu_engine::shard::{Team, design};
use loshu_engine::{Control, Feature, Method, Settings, Stopped};
use loshu_model::Rational;
use loshu_oracle::{Dice, Family};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct TaskId {
    sweep: Fingerprint,
    round: usize,
    part: usize,
}

#[derive(Debug)]
struct Parcel {
    /// The part of the next round that it is for.
    to: usize,
    level: Level,
}

/// What each finished task posted.
type Posts = BTreeMap<TaskId, Vec<Parcel>>;

fn sent_to(receiver: &TaskId, posts: &Posts) -> Vec<Level> {
    let mut levels = Vec::new();
    for (sender, parcels) in posts {
        if sender.sweep == receiver.sweep && sender.round + 1 == receiver.round {
            for Parcel { level, .. } in parcels.iter().filter(|parcel| parcel.to == receiver.part) {
                levels.push(Level { parts: level.parts.clone(), ..*level });
            }
        }
    }
    levels
}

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
        for round in 0..rounds {
            for part in 0..self.parts {
                let id = TaskId { sweep, round, part };
                // The last part is always done again, as it would be without locks.
                if part + 1 < self.parts && posts.contains_key(&id) {
                    continue;
                }
                if control.stopped() {
                    return Err(Stopped);
                }
                let parcels = &mut sent_to(&id, posts).into_iter();
                let mut sent = Vec::new();
                work(Task {
                    round,
                    part,
                    parcels,
                    post: &mut |to, level| sent.push(Parcel { to, level }),
                    show_life: &|| {},
                })?;
                posts.insert(id, sent);
            }
        }
        Ok(sent_to(&TaskId { sweep, round: rounds, part: 0 }, posts))
    }
}

/// Gives what the last shard did, which owns no unit and is the first to run.
fn shards_share(trial: Trial) -> Verdict {
    let shards = Dice::new(trial.settings.seed).pick(&[2, 3, 7]);
    let exchange = Arc::new(InMemory { parts: shards as usize, posts: Mutex::default() });
    let settings = &Settings { exchange: Some(exchange.clone()), raw: true, ..trial.settings.clone() };
    let designed = design(trial.model, Team { shards, has_exchange: true }, settings, trial.control)
        .map_err(|_| "it was stopped")?;
    let Finished { ledger: helped, stats } =
        finish(trial.model, &designed, shards, settings, Pace::Interrupted);
    let tasks = exchange.posts.lock().unwrap().len();
    let mut total = helped.total;
    for shard in 1..shards {
        total += finish(trial.model, &designed, shard, settings, Pace::AtOnce).ledger.total;
    }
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
        let settings = |dice: &mut Dice| plain_and_varied(method, dice);
        let stats = Audit { families, settings: &settings, ..Audit::of(shards_share, 20) }.run();
        demand(&format!("a shard helped {method:?}"), &stats, 10, |how| {
            how.features.contains(&Feature::Exchanged)
        });
    }
}
