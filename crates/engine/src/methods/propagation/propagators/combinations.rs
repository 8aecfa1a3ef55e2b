//! The last few open terms of a sum: tries their combinations, and keeps the values that occur.

use super::Status;
use crate::methods::propagation::store::{Outcome, Store};
use crate::problem::bits::{bit, ones};
use crate::problem::{FixedSet, Var};

const MOST_TERMS: usize = 6;
/// How many combinations of the terms that are tried one value at a time are worth the work.
const MOST_TRIES: u64 = 16;
/// The same for the last two terms, where it prunes most.
const MOST_PAIR_TRIES: u64 = 256;

/// An open term, with the least and greatest that it can add.
#[derive(Clone, Copy)]
pub struct Term {
    pub var: Var,
    pub factor: i64,
    pub low: i64,
    pub high: i64,
}

pub struct Combinations<'a> {
    pub allowed: &'a FixedSet,
    /// The least and greatest allowed total within reach.
    pub least: i64,
    pub most: i64,
    /// Another constraint makes the terms' variables differ.
    pub all_differ: bool,
}

/// The values tried so far that later terms must avoid.
#[derive(Clone, Copy, Default)]
struct Taken {
    values: [i64; MOST_TERMS],
    count: usize,
}

impl Taken {
    fn values(&self) -> &[i64] {
        &self.values[..self.count]
    }

    /// The word of the values that are not `offset + sign × taken`, when bit 0 stands for `from`.
    fn free(&self, from: i64, sign: i64, offset: i64) -> u64 {
        self.values().iter().fold(u64::MAX, |word, &value| word & !bit(offset + sign * value, from))
    }
}

impl Combinations<'_> {
    /// The terms' bounds already agree with `least` and `most`. `fixed` is the rest of the sum.
    #[inline]
    pub fn keep_useful(&self, store: &mut Store, terms: &mut [Term], fixed: i64) -> Outcome<Status> {
        if terms.len() > MOST_TERMS || self.are_all_useful(store, terms) {
            return Ok(Status::Stable);
        }

        // The terms at the end are read a word at a time, so those with most values go there.
        terms.sort_unstable_by_key(|term| {
            (self.is_equation() && term.factor.abs() == 1, store.size(term.var))
        });
        let by_words = if self.ends_in_pair(store, terms) { 2 } else { 1 };
        let Some(tries) = self.tries(store, terms, by_words) else { return Ok(Status::Stable) };
        let most_tries = if terms.len() == 2 { MOST_PAIR_TRIES } else { MOST_TRIES };
        if terms.len() > 1 && tries > most_tries {
            return Ok(Status::Stable);
        }
        if tries > MOST_TRIES / 2 && store.agenda.has_quicker_work() {
            return Ok(Status::Postponed);
        }

        for term in &*terms {
            store.clear_marks(term.var);
        }
        self.extend(store, terms, by_words, fixed, &mut Taken::default());
        for term in &*terms {
            store.keep_marked(term.var)?;
        }

        let open = terms.iter().filter(|term| store.size(term.var) > 1);
        // What is left of one narrow variable was tried with the very values that the others now have.
        let exact = open.clone().count() <= 1 && open.clone().all(|term| store.is_narrow(term.var));
        Ok(if exact { Status::Entailed } else { Status::Stable })
    }

    #[inline]
    fn is_equation(&self) -> bool {
        self.least == self.most
    }

    /// Each value of one term meets some allowed total if another has more values than there are gaps.
    #[inline]
    fn are_all_useful(&self, store: &Store, terms: &[Term]) -> bool {
        if self.is_equation() {
            return false;
        }
        let gaps = self.most.abs_diff(self.least) + 1 - self.allowed.count(self.least, self.most);
        gaps == 0 || terms.iter().filter(|term| store.size(term.var) > gaps).count() > 1
    }

    /// Whether the last two terms can be read together, by `mark_pair`.
    fn ends_in_pair(&self, store: &Store, terms: &[Term]) -> bool {
        let fits = |term: &Term| term.factor.abs() == 1 && store.is_narrow(term.var);
        self.is_equation() && terms.last_chunk::<2>().is_some_and(|pair| pair.iter().all(fits))
    }

    /// How many combinations there are to try. `None` if the last term has no words to read.
    #[inline]
    fn tries(&self, store: &Store, terms: &[Term], by_words: usize) -> Option<u64> {
        let one_at_a_time = &terms[..terms.len() - by_words];
        let tries = one_at_a_time.iter().fold(1u64, |all, term| all.saturating_mul(store.size(term.var)));
        if self.is_equation() {
            return Some(tries);
        }
        let last = terms[terms.len() - 1];
        if !store.is_narrow(last.var) {
            return None;
        }
        if self.allowed.window(0, last.factor).is_some() {
            return Some(tries);
        }
        // Each of its values is then looked up by itself.
        Some(tries.saturating_mul(store.size(last.var).div_ceil(8)))
    }

    /// Marks the values with which `terms` bring `sum` to an allowed total; false if there are none.
    /// The last `by_words` terms are not tried a value at a time.
    fn extend(
        &self,
        store: &mut Store,
        terms: &[Term],
        by_words: usize,
        sum: i64,
        taken: &mut Taken,
    ) -> bool {
        let first = terms[0];
        let rest = &terms[1..];
        if terms.len() == by_words {
            store.spend(12);
            return match rest {
                [second] => self.mark_pair(store, first, *second, sum, taken),
                _ => self.mark_last(store, first, sum, taken),
            };
        }
        let (low, high) = rest.iter().fold((0, 0), |(low, high), term| (low + term.low, high + term.high));
        let mut any = false;
        let mut next = Some(store.low(first.var));
        while let Some(value) = next {
            next = store.at_least(first.var, value + 1);
            store.spend(4);
            let sum = sum + first.factor * value;
            if sum + low > self.most || sum + high < self.least || taken.values().contains(&value) {
                continue;
            }
            let count = taken.count;
            if self.all_differ {
                taken.values[count] = value;
                taken.count += 1;
            }
            let has_total = self.extend(store, rest, by_words, sum, taken);
            taken.count = count;
            if has_total {
                store.mark(first.var, value);
                any = true;
            }
        }
        any
    }

    /// As `extend`, for one term.
    fn mark_last(&self, store: &mut Store, term: Term, sum: i64, taken: &Taken) -> bool {
        if self.is_equation() {
            let needed = self.least - sum;
            let value = needed / term.factor;
            let fits = needed % term.factor == 0
                && store.contains(term.var, value)
                && !taken.values().contains(&value);
            if fits {
                store.mark(term.var, value);
            }
            return fits;
        }
        let mut any = 0;
        for (slot, from) in store.word_places(term.var) {
            let word = store.slot(slot) & taken.free(from, 1, 0);
            let start = sum + term.factor * from;
            let fitting = if let Some(window) = self.allowed.window(start, term.factor) {
                window
            } else {
                store.spend(6 * word.count_ones() as usize);
                let fits = |at: &usize| self.allowed.contains(start + term.factor * *at as i64);
                ones(word).filter(fits).fold(0, |all, at| all | 1 << at)
            };
            store.mark_word(slot, word & fitting);
            any |= word & fitting;
        }
        any != 0
    }

    /// As `extend`, for two terms of an equation.
    /// With factors of ±1, y = offset ± x: one shift of y's bits, reversed for the minus sign.
    fn mark_pair(&self, store: &mut Store, x: Term, y: Term, sum: i64, taken: &Taken) -> bool {
        let offset = (self.least - sum) * y.factor;
        let sign = -x.factor * y.factor;
        let mut any = 0;
        for (slot, from) in store.word_places(x.var) {
            let turn = |word: u64| if sign > 0 { word } else { word.reverse_bits() };
            let y_from = if sign > 0 { offset + from } else { offset - from - 63 };
            let mut word = store.slot(slot) & turn(store.window(y.var, y_from));
            if self.all_differ {
                // Neither x nor y may be a value that is taken, and they may not be equal.
                word &= taken.free(from, 1, 0) & taken.free(from, sign, -sign * offset);
                match sign {
                    1 if offset == 0 => word = 0,
                    -1 if offset % 2 == 0 => word &= !bit(offset / 2, from),
                    _ => {}
                }
            }
            store.mark_word(slot, word);
            store.mark_window(y.var, y_from, turn(word));
            any |= word;
        }
        any != 0
    }
}
