//! No value is taken more often than it has copies. It also serves distinct groups of wide variables.

use super::{Propagator, Status};
use crate::methods::propagation::store::{Conflict, Outcome, Store};
use crate::problem::Var;

#[derive(Clone)]
pub struct Copies {
    /// Each is `variable + offset`.
    members: Vec<(Var, i64)>,
    /// Ascending by value. A value that is not listed has one copy.
    copies: Vec<(i64, u32)>,
    /// The members take only listed values, and between them need every copy.
    used_up: bool,
    /// Scratch: the fixed members' values, and how many members can take each listed value.
    taken: Vec<i64>,
    takers: Vec<u32>,
}

impl Copies {
    /// If any copies are listed, the members can take no other values.
    pub fn new(members: Vec<(Var, i64)>, copies: Vec<(i64, u32)>) -> Self {
        let total: usize = copies.iter().map(|&(_, count)| count as usize).sum();
        Self {
            used_up: !copies.is_empty() && total <= members.len(),
            taken: Vec::with_capacity(members.len()),
            takers: vec![0; copies.len()],
            members,
            copies,
        }
    }

    fn copies_of(&self, value: i64) -> usize {
        let Ok(at) = self.copies.binary_search_by_key(&value, |&(listed, _)| listed) else { return 1 };
        let (_, copies) = self.copies[at];
        copies as usize
    }

    /// Moves the values that have no copy left to the front of `taken`, which is sorted. Says how many they are.
    fn gather_spent(&mut self) -> Outcome<usize> {
        let mut spent = 0;
        let mut at = 0;
        while let Some(&value) = self.taken.get(at) {
            let times = self.taken[at..].iter().take_while(|&&other| other == value).count();
            let copies = self.copies_of(value);
            if times > copies {
                return Err(Conflict);
            }
            if times == copies {
                self.taken[spent] = value;
                spent += 1;
            }
            at += times;
        }
        Ok(spent)
    }

    /// A value with only as many takers as copies goes to all of them.
    fn place_needed(&mut self, store: &mut Store) -> Outcome {
        store.spend(2 * self.members.len() * self.copies.len());
        for (takers, &(value, _)) in self.takers.iter_mut().zip(&self.copies) {
            let can_take = |&&(var, offset): &&(Var, i64)| store.contains(var, value - offset);
            *takers = self.members.iter().filter(can_take).count() as u32;
        }
        for (&takers, &(value, copies)) in self.takers.iter().zip(&self.copies) {
            if takers < copies {
                return Err(Conflict);
            }
            if takers > copies {
                continue;
            }
            for &(var, offset) in &self.members {
                if store.contains(var, value - offset) {
                    store.fix(var, value - offset)?;
                }
            }
        }
        Ok(())
    }
}

impl Propagator for Copies {
    fn propagate(&mut self, store: &mut Store) -> Outcome<Status> {
        self.taken.clear();
        self.taken.extend(self.members.iter().filter_map(|&(var, offset)| Some(store.value(var)? + offset)));
        self.taken.sort_unstable();
        store.spend(10 * self.members.len());
        let open = self.members.len() - self.taken.len();
        let spent = self.gather_spent()?;

        let before = store.changes;
        // A wide variable keeps a value that lies inside its bounds.
        let mut are_all_removed = true;
        for &(var, offset) in &self.members {
            if store.size(var) > 1 {
                store.spend(3 * spent);
                for &value in &self.taken[..spent] {
                    store.remove(var, value - offset)?;
                    are_all_removed &= !store.contains(var, value - offset);
                }
            }
        }
        if open <= 1 && are_all_removed {
            return Ok(Status::Entailed);
        }
        if self.used_up && store.changes == before {
            self.place_needed(store)?;
        }
        Ok(Status::Unstable)
    }
}
