//! Searches that follow a measure of how good a filling looks. They often find a solution of a large,
//! loose puzzle at once, but they never finish, since they cannot know that there are no more.
//!
//! `repair` mends a full filling by `moves`, which keep its `pools` and are judged by its `violations`.
//! `backbite` lays a route, and bends it until it fits.

#![allow(
    clippy::disallowed_methods,
    reason = "no count depends on it, and the system's logarithms are quicker"
)]

mod backbite;
mod moves;
mod pools;
mod repair;
mod violations;

use crate::run::Method;
use crate::run::cost::race::REPAIR_SHARES;
use crate::run::race::{Member, Quest, Team};
use backbite::Backbite;
use repair::Repair;

pub fn members(quest: Quest) -> Vec<Member> {
    let Quest { problem, goal, .. } = quest;
    let [plain, with_goal] = REPAIR_SHARES;
    let repair_share = if goal.is_some() { with_goal } else { plain };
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
    }
    members
}
