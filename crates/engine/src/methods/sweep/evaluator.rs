//! What a sweep adds up, which is apart from what its states are.
//!
//! A state's entry holds some counts, each of several words. Without an evaluator they are a polynomial whose
//! powers the transfer chooses, and mostly just a number. With one they say more of a [`Statistic`].

use super::statistic::Statistic;
use super::transfer::Weight;
use crate::run::saved::{Level, Shape};
use dashu_base::BitTest;
use loshu_model::Int;
use std::sync::Arc;

/// Residues leave so many bits of their words free, so that they are seldom reduced.
const HEADROOM: usize = 24;

#[derive(Clone, Debug)]
pub struct Evaluator {
    pub kind: Kind,
    pub statistic: Arc<Statistic>,
}

/// What the counts of a state say of the trails that reach it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// How many have each total, up to the step's degree.
    Polynomial,
    /// How many there are, and the sum of their totals.
    Sum,
    /// How many have the greatest total, and that total.
    Best,
}

/// An evaluator in one step.
#[derive(Clone, Copy)]
pub struct Weighing<'a> {
    kind: Kind,
    /// By label.
    gains: &'a [u64],
}

impl Evaluator {
    pub fn in_step(&self, step: usize) -> Weighing<'_> {
        Weighing { kind: self.kind, gains: &self.statistic.gains[step] }
    }
}

impl Weighing<'_> {
    /// Adds to `sums` what an edge brings from `counts`. Says whether a count overflowed.
    #[inline(always)]
    pub fn add(self, sums: &mut [u64], counts: &[u64], weight: Weight, from: Shape, to: Shape) -> bool {
        let gain = self.gains[usize::from(weight.label)];
        let times = u64::from(weight.times);
        if self.kind == Kind::Polynomial {
            return gain < to.terms as u64 && add_shifted(sums, counts, times, gain as usize, from, to);
        }

        // The first state has only its number.
        let (number, second) = counts.split_at(from.words);
        let (new_number, new_second) = sums.split_at_mut(to.words);
        if self.kind == Kind::Sum {
            let mut overflows = add_times(new_number, number, times) | add_times(new_second, second, times);
            for _ in 0..times {
                overflows |= add_times(new_second, number, gain);
            }
            return overflows;
        }
        let total = second.first().unwrap_or(&0) + gain;
        if total > new_second[0] {
            new_second[0] = total;
            new_number.fill(0);
        }
        total == new_second[0] && add_times(new_number, number, times)
    }
}

/// The same where there is no evaluator.
#[inline(always)]
pub fn add_polynomial(sums: &mut [u64], counts: &[u64], weight: Weight, from: Shape, to: Shape) -> bool {
    let times = u64::from(weight.times);
    if to.terms == 1 {
        return add_times(sums, counts, times);
    }
    add_shifted(sums, counts, times, weight.label.into(), from, to)
}

/// Adds `times` × x^`power` × `counts`, as far as `sums` has terms.
#[inline(always)]
fn add_shifted(sums: &mut [u64], counts: &[u64], times: u64, power: usize, from: Shape, to: Shape) -> bool {
    let sums = &mut sums[power * to.words..];
    let mut add_all = |old: usize, new: usize, times: u64| {
        let mut overflows = false;
        for (sum, count) in sums.chunks_exact_mut(new).zip(counts.chunks_exact(old)) {
            overflows |= add_times(sum, count, times);
        }
        overflows
    };
    match (from.words, to.words, times) {
        (1, 1, 1) => add_all(1, 1, 1),
        (2, 2, 1) => add_all(2, 2, 1),
        (1, 1, _) => add_all(1, 1, times),
        (2, 2, _) => add_all(2, 2, times),
        (old, new, _) => add_all(old, new, times),
    }
}

/// Says whether the sum overflowed.
#[inline(always)]
fn add_times(sum: &mut [u64], count: &[u64], times: u64) -> bool {
    let mut carry = 0;
    for (at, word) in sum.iter_mut().enumerate() {
        let product = u128::from(count.get(at).copied().unwrap_or(0)) * u128::from(times);
        let total = product + u128::from(*word) + u128::from(carry);
        *word = total as u64;
        carry = (total >> 64) as u64;
    }
    carry != 0
}

/// The counts of an entry.
pub fn counts_of(entry: &[u64], shape: Shape) -> impl Iterator<Item = Int> {
    let number = |words: &[u64]| words.iter().rev().fold(Int::ZERO, |high, &word| (high << 64) + word);
    entry[shape.key..].chunks_exact(shape.words).map(number)
}

/// Replaces the counts by their residues, if they have outgrown the words that those need. Says whether it did.
pub fn reduce(level: &mut Level, modulus: &Int) -> bool {
    let old = level.shape;
    let new = Shape { words: (modulus.bit_len() + HEADROOM).div_ceil(64), ..old };
    if old.words <= new.words {
        return false;
    }
    let word_mask = Int::from(u64::MAX);
    let mut reduced = Vec::with_capacity(new.stride());
    for part in &mut level.parts {
        let entries = part.len() / old.stride();
        for at in 0..entries {
            let entry = &part[at * old.stride()..][..old.stride()];
            reduced.clear();
            reduced.extend_from_slice(&entry[..old.key]);
            for count in counts_of(entry, old) {
                let mut residue = count % modulus;
                for _ in 0..new.words {
                    reduced.push(u64::try_from(&residue & &word_mask).expect("it is one word"));
                    residue >>= 64;
                }
            }
            part[at * new.stride()..][..new.stride()].copy_from_slice(&reduced);
        }
        part.truncate(entries * new.stride());
        part.shrink_to_fit();
    }
    level.shape = new;
    true
}
