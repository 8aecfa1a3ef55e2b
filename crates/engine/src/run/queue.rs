//! Which shard a unit belongs to, and the order in which a shard's units are taken.
//!
//! Both are part of the file formats. Units are ordered by the hash of their dealt numbers, which keeps
//! progress even, and then by key.

use super::units::Worker;
use crate::{Control, Stopped};
use loshu_model::Int;
use std::cmp::Ordering;

/// Mixes each number, modulo 2⁶⁴, into the hash by a step of SplitMix64.
fn mixed(hash: u64, numbers: &[Int]) -> u64 {
    numbers.iter().fold(hash, |hash, number| {
        let low = match i64::try_from(number) {
            Ok(small) => small as u64,
            Err(_) => u64::try_from(number & Int::from(u64::MAX)).unwrap_or(0),
        };
        let z = hash.wrapping_add(low).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    })
}

const KEYS_A_LOOK: usize = 16;

/// The units of one shard.
#[derive(Clone, Copy, Debug)]
pub struct Deal {
    /// From 1.
    pub shard: u32,
    pub shards: u32,
    /// How many numbers a key has, and how many of those decide its shard.
    pub length: usize,
    pub dealt: usize,
}

impl Deal {
    pub fn has(&self, key: &[Int]) -> bool {
        key.len() == self.length && self.has_hash(mixed(0, &key[..self.dealt]))
    }

    fn has_hash(&self, hash: u64) -> bool {
        (hash % u64::from(self.shards)) as u32 + 1 == self.shard
    }
}

pub struct Unit {
    pub key: Vec<Int>,
    /// Its share of the shard, as far as that is known.
    pub share: f64,
}

/// A shard's units, found as they are asked for.
pub struct Queue<'a> {
    worker: Box<dyn Worker + 'a>,
    dealt: usize,
    length: usize,
    /// Whole keys and starts of keys, the next last.
    open: Vec<Unit>,
    keys_passed: usize,
}

impl<'a> Queue<'a> {
    /// The units after `last`, or all of them.
    pub fn new(
        worker: Box<dyn Worker + 'a>,
        deal: Deal,
        last: Option<&[Int]>,
        control: Control,
    ) -> Result<Self, Stopped> {
        let mut queue =
            Self { worker, dealt: deal.dealt, length: deal.length, open: Vec::new(), keys_passed: 0 };
        let mut starts = queue.starts(|hash| deal.has_hash(hash), control)?;
        starts.sort_unstable();
        let share = 1.0 / starts.len() as f64;
        queue.open.extend(starts.into_iter().rev().map(|(_, key)| Unit { key, share }));
        if let Some(last) = last {
            queue.skip_through(last);
        }
        Ok(queue)
    }

    /// A look at the stop flag is charged as a slice of work, and a key is far less. With a look for each, a count
    /// in many small units would seem to overrun its estimate, and lose its cores to outsiders.
    fn pass_key(&mut self, control: Control) -> Result<(), Stopped> {
        if self.keys_passed.is_multiple_of(KEYS_A_LOOK) {
            control.check()?;
        }
        self.keys_passed += 1;
        Ok(())
    }

    /// The dealt numbers of the keys whose hash is wanted, each after its hash.
    fn starts(
        &mut self,
        wanted: impl Fn(u64) -> bool,
        control: Control,
    ) -> Result<Vec<(u64, Vec<Int>)>, Stopped> {
        let mut open = vec![(0, Vec::new())];
        if self.dealt == 0 {
            return Ok(if wanted(0) { open } else { Vec::new() });
        }
        let mut starts = Vec::new();
        while let Some((hash, key)) = open.pop() {
            self.pass_key(control)?;
            self.worker.extend(&key, &mut |next| {
                let hash = mixed(hash, next);
                if key.len() + next.len() < self.dealt {
                    open.push((hash, [&key, next].concat()));
                } else if wanted(hash) {
                    starts.push((hash, [&key, next].concat()));
                }
            });
        }
        Ok(starts)
    }

    fn skip_through(&mut self, last: &[Int]) {
        let dealt = self.dealt;
        let hash = |key: &[Int]| mixed(0, &key[..dealt]);
        while let Some(Unit { key, .. }) = self.open.last() {
            match (hash(key), &key[..]).cmp(&(hash(last), &last[..key.len()])) {
                Ordering::Greater => return,
                Ordering::Equal if key.len() < self.length => self.open_next(),
                _ => {
                    self.open.pop();
                }
            }
        }
    }

    /// Replaces the next start of a key by its continuations.
    fn open_next(&mut self) {
        let Some(Unit { key, share }) = self.open.pop() else { return };
        let mut keys = Vec::new();
        self.worker.extend(&key, &mut |next| keys.push([&key, next].concat()));
        keys.sort_unstable();
        let share = share / keys.len() as f64;
        self.open.extend(keys.into_iter().rev().map(|key| Unit { key, share }));
    }

    pub fn next(&mut self, control: Control) -> Result<Option<Unit>, Stopped> {
        while let Some(next) = self.open.last() {
            let is_whole = next.key.len() == self.length;
            self.pass_key(control)?;
            if is_whole {
                return Ok(self.open.pop());
            }
            self.open_next();
        }
        Ok(None)
    }

    pub fn share_left(&self) -> f64 {
        self.open.iter().map(|unit| unit.share).sum()
    }

    /// Whether it is known to have fewer units left than this.
    pub fn is_shorter_than(&self, units: usize) -> bool {
        self.dealt == self.length && self.open.len() < units
    }
}
