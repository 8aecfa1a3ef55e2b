//! Hall sets: when k members of a distinct group can reach only k places, nobody else may take those.

use super::{Backoff, Group, Propagator, Status};
use crate::methods::propagation::store::{Conflict, Outcome, Store};
use crate::problem::Var;
use crate::problem::bits::{ones, window};

#[derive(Clone)]
pub struct HallSets {
    group: Group,
    backoff: Backoff,
    /// Scratch: the open members, and two sets of places.
    open: Vec<(Var, i64)>,
    reached: Vec<u64>,
    closed: Vec<u64>,
}

impl HallSets {
    pub fn new(group: Group) -> Self {
        Self {
            backoff: Backoff::default(),
            open: Vec::with_capacity(group.members.len()),
            reached: vec![0; group.words],
            closed: vec![0; group.words],
            group,
        }
    }
}

impl Propagator for HallSets {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let Self { group, backoff, open, reached, closed } = self;
        backoff.run(store, |store| {
            open.clear();
            open.extend(group.members.iter().filter(|&&(var, _)| store.size(var) > 1));
            store.spend(group.members.len());
            match open.len() {
                0..3 => return Ok(Status::Entailed),
                count if count <= 64 && group.words == 1 => by_matching(open, store)?,
                _ => by_size(open, reached, closed, store)?,
            }
            Ok(Status::Stable)
        })
    }

    fn is_harmless(&self, _: &Store) -> bool {
        true
    }
}

/// Finds every Hall set, by Régin's matching method on one word of places.
fn by_matching(open: &[(Var, i64)], store: &mut Store) -> Outcome {
    let mut options = [0u64; 64];
    for (places, &(var, zero)) in options.iter_mut().zip(open) {
        *places = store.window(var, zero);
    }
    store.spend(100 + 2 * open.len() * open.len());
    let mut matching = Matching { holders: [0; 64], held: 0 };
    for member in 0..open.len() {
        let is_seated = matching.seat(member, &options, &mut 0);
        if !is_seated {
            return Err(Conflict);
        }
    }
    let Matching { ref holders, held } = matching;

    // Where the holder of each place could move, directly or by moving others on.
    let mut onward = [0u64; 64];
    for place in ones(held) {
        onward[place] = options[usize::from(holders[place])];
    }
    for via in ones(held) {
        for place in ones(held) {
            let all_if_it_leads_there = 0u64.wrapping_sub(onward[place] >> via & 1);
            onward[place] |= onward[via] & all_if_it_leads_there;
        }
    }

    // A member may take another's place only if that one can move on to a free place, or to the member's own.
    for own in ones(held) {
        let member = usize::from(holders[own]);
        let (var, zero) = open[member];
        for place in ones(options[member] & held) {
            let is_stuck = onward[place] & (!held | 1 << own) == 0;
            if is_stuck {
                store.remove(var, zero + place as i64)?;
            }
        }
    }
    Ok(())
}

/// A place of its own for each of some members.
struct Matching {
    /// For each place that is held, its member.
    holders: [u8; 64],
    held: u64,
}

impl Matching {
    /// Gives `member` a place that is not yet `seen`, moving others on if it must. It nests at most 64 deep.
    fn seat(&mut self, member: usize, options: &[u64; 64], seen: &mut u64) -> bool {
        let unseen = options[member] & !*seen;
        *seen |= unseen;
        if let Some(free) = ones(unseen & !self.held).next() {
            self.holders[free] = member as u8;
            self.held |= 1 << free;
            return true;
        }
        for place in ones(unseen) {
            let has_moved_on = self.seat(self.holders[place].into(), options, seen);
            if has_moved_on {
                self.holders[place] = member as u8;
                return true;
            }
        }
        false
    }
}

/// Finds the Hall sets that are made of the members with fewest places.
fn by_size(open: &mut [(Var, i64)], reached: &mut [u64], closed: &mut [u64], store: &mut Store) -> Outcome {
    open.sort_unstable_by_key(|&(var, _)| store.size(var));
    store.spend(open.len() * (20 + 8 * reached.len()));
    reached.fill(0);
    closed.fill(0);
    let mut places = 0;
    for (before, &(var, zero)) in open.iter().enumerate() {
        store.retain(var, |_, _, from| !window(closed, from - zero))?;
        for (at, word) in reached.iter_mut().enumerate() {
            let new = store.window(var, zero + 64 * at as i64) & !*word;
            *word |= new;
            places += new.count_ones() as usize;
        }
        if places <= before {
            return Err(Conflict);
        }
        // The members so far need all the places that they reach.
        if places == before + 1 {
            closed.copy_from_slice(reached);
        }
    }
    Ok(())
}
