//! Searches that follow a measure of how good a filling looks. They often find a solution of a large,
//! loose puzzle at once, but they never finish, since they cannot know that there are no more.
//!
//! `repair` mends a full filling by `moves`, which keep its `pools` and are judged by its `violations`.
//! `beam` builds fillings cell by cell, in a `fill_order`. `backbite` lays a route, and bends it until it fits.

#![allow(
    clippy::disallowed_methods,
    reason = "no count depends on it, and the system's logarithms are quicker"
)]

mod backbite;
mod beam;
mod fill_order;
mod moves;
mod pools;
mod repair;
mod violations;

use crate::run::Method;
use crate::run::cost::race::{BEAM_DELAY, BEAM_SHARES, REPAIR_SHARES};
use crate::run::race::{Member, Quest, Team};
use backbite::Backbite;
use beam::Beam;
use repair::Repair;

pub fn members(quest: Quest) -> Vec<Member> {
    let Quest { problem, goal, .. } = quest;
    let share = |[plain, with_goal]: [f64; 2]| if goal.is_some() { with_goal } else { plain };
    let repair_share = share(REPAIR_SHARES);
    let beam_share = share(BEAM_SHARES);
    let mut members = Vec::new();
    for seed in quest.seeds() {
        members.push(Member::new(1.0, move |_| {
            Team::of_one(Method::Local, Box::new(Repair::new(problem, goal, seed)?), repair_share)
        }));
        if goal.is_none() {
            members.push(Member::new(1.0, move |_| {
                Team::of_one(Method::Local, Box::new(Backbite::new(problem, seed)?), 1.0)
            }));
        }
        members.push(Member::new(BEAM_DELAY, move |_| {
            Team::of_one(Method::Local, Box::new(Beam::new(problem, seed)?), beam_share)
        }));
    }
    members
}
