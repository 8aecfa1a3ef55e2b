//! Narrow variables, each shifted by a constant, all differ.

use super::{Backoff, Propagator, Status};
use crate::methods::propagation::store::{Conflict, Outcome, Slot, Store};
use crate::problem::Var;
use crate::problem::bits::window;

/// Member `(var, zero)` takes the group's *place* `var - zero`. Places start at 0.
#[derive(Clone)]
pub struct Group {
    pub members: Vec<(Var, i64)>,
    /// How many words hold all the places.
    pub words: usize,
}

impl Group {
    /// The group of `variable + offset` for each item, unless their values are too spread for bits.
    pub fn new(items: &[(Var, i64)], store: &Store) -> Option<Self> {
        const MOST_PLACES: u64 = 1 << 16;
        let low = items.iter().map(|&(var, offset)| store.low(var) + offset).min()?;
        let high = items.iter().map(|&(var, offset)| store.high(var) + offset).max()?;
        if high.abs_diff(low) >= MOST_PLACES || !items.iter().all(|&(var, _)| store.is_narrow(var)) {
            return None;
        }
        Some(Self {
            members: items.iter().map(|&(var, offset)| (var, low - offset)).collect(),
            words: (high - low) as usize / 64 + 1,
        })
    }
}

/// A place that is taken is closed to the others.
#[derive(Clone)]
pub struct Distinct {
    /// The members whose places are yet to be closed come first.
    group: Group,
    /// How many those are.
    pending: Slot,
    /// Scratch: the places just taken.
    taken: Vec<u64>,
}

impl Distinct {
    pub fn new(group: Group, store: &mut Store) -> Self {
        let pending = store.add_slots(&[group.members.len() as u64]);
        Self { taken: vec![0; group.words], group, pending }
    }

    /// Moves the fixed ones among the first `pending` members behind the rest, and notes their places in
    /// `taken`. Says how many are left.
    #[inline]
    fn set_fixed_aside(&mut self, mut pending: usize, store: &Store) -> Outcome<usize> {
        let members = &mut self.group.members;
        self.taken.fill(0);
        for at in (0..pending).rev() {
            let (var, zero) = members[at];
            let Some(value) = store.value(var) else { continue };
            let place = (value - zero) as usize;
            if self.taken[place / 64] >> (place % 64) & 1 == 1 {
                return Err(Conflict);
            }
            self.taken[place / 64] |= 1 << (place % 64);
            pending -= 1;
            members.swap(at, pending);
        }
        Ok(pending)
    }
}

impl Propagator for Distinct {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let mut pending = store.slot(self.pending) as usize;
        // Closing places may fix more members.
        loop {
            store.spend(4 * pending + self.taken.len());
            let before = pending;
            pending = self.set_fixed_aside(before, store)?;
            let (open, just_fixed) = self.group.members[..before].split_at(pending);
            match *just_fixed {
                [] => break,
                [(fixed, its_zero)] => {
                    let place = store.low(fixed) - its_zero;
                    for &(var, zero) in open {
                        store.remove(var, place + zero)?;
                    }
                }
                _ => {
                    for &(var, zero) in open {
                        store.retain(var, |_, _, from| !window(&self.taken, from - zero))?;
                    }
                }
            }
        }
        store.set_slot(self.pending, pending as u64);
        Ok(if pending <= 1 { Status::Entailed } else { Status::Stable })
    }
}

/// If there are only as many places as members, a place that one member alone can take is that member's.
#[derive(Clone)]
pub struct HiddenSingles {
    group: Group,
    /// Scratch: for each word of places.
    reached: Vec<Reached>,
    backoff: Backoff,
}

/// The places of one word that are open to one member or more, and to two or more.
#[derive(Clone, Copy, Default)]
struct Reached {
    once: u64,
    twice: u64,
}

impl HiddenSingles {
    pub fn new(group: Group) -> Self {
        Self { reached: vec![Reached::default(); group.words], group, backoff: Backoff::default() }
    }
}

/// Fills `reached`, and says how many members are open.
fn survey(group: &Group, reached: &mut [Reached], store: &mut Store) -> usize {
    reached.fill(Reached::default());
    let mut open = 0;
    for &(var, zero) in group.members.iter().filter(|&&(var, _)| store.size(var) > 1) {
        open += 1;
        for (at, Reached { once, twice }) in reached.iter_mut().enumerate() {
            let word = store.window(var, zero + 64 * at as i64);
            *twice |= *once & word;
            *once |= word;
        }
    }
    store.spend(group.members.len() + 3 * open * group.words);
    open
}

/// Gives each place that is reached just once to the member that reaches it.
#[inline]
fn fix_singles(group: &Group, reached: &[Reached], store: &mut Store) -> Outcome {
    for (at, &Reached { once, twice }) in reached.iter().enumerate() {
        let singles = once & !twice;
        if singles == 0 {
            continue;
        }
        for &(var, zero) in &group.members {
            let from = zero + 64 * at as i64;
            let own = store.window(var, from) & singles;
            if own != 0 {
                store.fix(var, from + i64::from(own.trailing_zeros()))?;
            }
        }
        store.spend(3 * group.members.len());
    }
    Ok(())
}

impl Propagator for HiddenSingles {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        let Self { group, reached, backoff } = self;
        let mut is_tight = false;
        let outcome = backoff.run(store, |store| {
            let open = survey(group, reached, store);
            let places: usize = reached.iter().map(|word| word.once.count_ones() as usize).sum();
            if open <= 1 {
                return Ok(Status::Entailed);
            }
            if places < open {
                return Err(Conflict);
            }
            if places > open {
                return Ok(Status::Stable);
            }
            is_tight = true;
            fix_singles(group, reached, store)?;
            Ok(Status::Unstable)
        });
        // A group that needs all its places may have a single at any call, so it never backs off.
        if is_tight {
            *backoff = Backoff::default();
        }
        outcome
    }

    fn is_harmless(&self, _: &Store) -> bool {
        true
    }
}
