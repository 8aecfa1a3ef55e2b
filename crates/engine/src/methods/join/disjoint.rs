//! Counts the ways to choose disjoint sets, a stated number of each kind, in no order.
//!
//! The sets still available are a row of bits. Choosing a set clears those that share a number with
//! it, and the last choice is a population count.

use crate::problem::bits::ones;
use crate::problem::sorting::OrderByKey;
use crate::run::cpu::Cpu;
use crate::run::units::{Subtotal, Units, Worker};
use crate::run::work::{Cost, Counter};
use crate::shapes::pieces::{Pieces, Set};
use crate::{Control, Method, Settings, Stats, Techniques};
use loshu_model::Int;
use std::ops::Range;

const PROBES: usize = 24;
const WORDS_BETWEEN_POLLS: usize = 1 << 18;

/// Where the sets of one kind lie, and how many of them are to be chosen.
struct List {
    words: Range<usize>,
    quota: usize,
}

pub struct Disjoint {
    /// Every list's sets, padded with empty ones so that each word is of one list and one weight.
    sets: Vec<Set>,
    /// For each word: the ways to use each of its sets, and its list.
    weights: Vec<u64>,
    list_of_word: Vec<usize>,
    /// The shortest first.
    lists: Vec<List>,
    /// For each number, the sets that hold it.
    holding: Vec<Vec<u64>>,
    /// Every number must be used, so the least unused one decides which sets to try.
    used_up: bool,
    /// How many sets are chosen in all, and the options for the first.
    choices: usize,
    first_choices: Vec<usize>,
    cpu: Cpu,
    cost: Cost,
    /// The orders of alike parts and cells, which the choices leave out.
    factor: Int,
}

struct Search<'a> {
    disjoint: &'a Disjoint,
    /// The available sets at each depth.
    available: Vec<Vec<u64>>,
    /// How many sets are still to come from each list.
    quotas: Vec<usize>,
    nodes: u64,
    /// The work, in words, since the last look at the stop flag.
    unpolled: usize,
    stopped: bool,
}

impl Disjoint {
    pub fn new(pieces: Pieces, techniques: &Techniques) -> Self {
        let Pieces { numbers, is_used_up, mut kinds, factor, .. } = pieces;
        kinds.order_by_key(|kind| kind.sets.len());
        let mut sets = Vec::new();
        let mut weights = Vec::new();
        let mut list_of_word = Vec::new();
        let mut lists = Vec::new();
        for kind in &kinds {
            let first_word = weights.len();
            let by_weight = kind.sets.chunk_by(|(_, one), (_, other)| one == other);
            for word in by_weight.flat_map(|alike| alike.chunks(64)) {
                let (_, weight) = word[0];
                weights.push(weight);
                list_of_word.push(lists.len());
                sets.extend(word.iter().map(|(set, _)| set.clone()));
                sets.resize(64 * weights.len(), Set::default());
            }
            lists.push(List { words: first_word..weights.len(), quota: kind.quota });
        }

        let mut holding = vec![vec![0; weights.len()]; numbers];
        for (at, set) in sets.iter().enumerate() {
            for &number in set {
                holding[usize::from(number)][at / 64] |= 1 << (at % 64);
            }
        }

        let mut disjoint = Self {
            sets,
            weights,
            list_of_word,
            choices: lists.iter().map(|list| list.quota).sum(),
            lists,
            holding,
            used_up: is_used_up && numbers <= u128::BITS as usize,
            first_choices: Vec::new(),
            cpu: Cpu::new(techniques),
            cost: 0.0,
            factor,
        };
        disjoint.first_choices = Search::new(&disjoint).options(0, 0);
        disjoint.cost = disjoint.estimate();
        disjoint
    }

    fn estimate(&self) -> Cost {
        let mut search = Search::new(self);
        let mut rng = fastrand::Rng::with_seed(0);
        let mut total = 0.0;
        for _ in 0..PROBES {
            total += search.probe(0, 0, &mut rng);
        }
        total / PROBES as f64
    }

    /// The numbers used are followed only where they decide the next set.
    fn used_after(&self, used: u128, set: usize) -> u128 {
        if self.used_up { self.sets[set].iter().fold(used, |used, number| used | 1 << number) } else { 0 }
    }
}

impl Counter for Disjoint {
    fn method(&self) -> Method {
        Method::Join
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn into_units(self: Box<Self>) -> Box<dyn Units> {
        self
    }
}

/// A unit's key is the number of its first set.
impl Units for Disjoint {
    fn worker(&self) -> Box<dyn Worker + '_> {
        Box::new(Search::new(self))
    }

    fn longest_key(&self) -> usize {
        1
    }

    fn symmetries(&self) -> Int {
        self.factor.clone()
    }
}

impl Worker for Search<'_> {
    fn extend(&mut self, _: &[Int], visit: &mut dyn FnMut(&[Int])) {
        for &set in &self.disjoint.first_choices {
            visit(&[set.into()]);
        }
    }

    fn count(&mut self, key: &[Int], _: &Settings, control: Control, stats: &mut Stats) -> Subtotal {
        // The empty key stands for all the first sets.
        let keyed = key.first().and_then(|set| usize::try_from(set).ok());
        let first_sets = if keyed.is_some() { keyed.as_slice() } else { &self.disjoint.first_choices };
        let mut count = Int::ZERO;
        for &set in first_sets {
            if !self.stopped {
                count += self.with_set(0, 0, set, control);
            }
        }
        stats.record(Method::Join, std::mem::take(&mut self.nodes));
        Subtotal { count: (count * &self.disjoint.factor).into(), stopped: self.stopped }
    }
}

impl<'a> Search<'a> {
    fn new(disjoint: &'a Disjoint) -> Self {
        let without_padding =
            |word: &[Set]| word.iter().rev().fold(0, |bits, set| bits << 1 | u64::from(!set.is_empty()));
        let all_sets = disjoint.sets.chunks(64).map(without_padding).collect();
        Self {
            disjoint,
            available: vec![all_sets; disjoint.choices],
            quotas: disjoint.lists.iter().map(|list| list.quota).collect(),
            nodes: 0,
            unpolled: 0,
            stopped: false,
        }
    }

    /// The words that the next set may come from: those of the first list that is still open, or where a
    /// number decides, of all that are.
    fn words(&self) -> Range<usize> {
        let lists = self.disjoint.lists.iter().zip(&self.quotas);
        let mut open = lists.filter(|&(_, &quota)| quota > 0).map(|(list, _)| &list.words);
        let Some(first) = open.next() else { return 0..0 };
        let last = if self.disjoint.used_up { open.next_back().unwrap_or(first) } else { first };
        first.start..last.end
    }

    /// The sets of one word that may be chosen next. `used` has a bit for each number so far.
    fn options_in(&self, word: usize, depth: usize, used: u128) -> u64 {
        if !self.disjoint.used_up {
            return self.available[depth][word];
        }
        if self.quotas[self.disjoint.list_of_word[word]] == 0 {
            return 0;
        }
        let least_unused = used.trailing_ones() as usize;
        self.available[depth][word] & self.disjoint.holding[least_unused][word]
    }

    fn options(&self, depth: usize, used: u128) -> Vec<usize> {
        self.words()
            .flat_map(|word| ones(self.options_in(word, depth, used)).map(move |bit| 64 * word + bit))
            .collect()
    }

    /// Works out what is available after `set`, and returns the first word that is still of use.
    #[inline(always)]
    fn choose(&mut self, depth: usize, set: usize) -> usize {
        let disjoint = self.disjoint;
        let word = set / 64;
        self.quotas[disjoint.list_of_word[word]] -= 1;
        // Sets of one list are chosen in ascending order, unless the least unused number orders them.
        let first = if disjoint.used_up { 0 } else { word.max(self.words().start) };
        let [before, after, ..] = &mut self.available[depth..] else {
            unreachable!("the last set is counted, never chosen")
        };
        after[..first].fill(0);
        after[first..].copy_from_slice(&before[first..]);
        for number in disjoint.sets[set].iter().copied().map(usize::from) {
            for (left, holding) in after[first..].iter_mut().zip(&disjoint.holding[number][first..]) {
                *left &= !holding;
            }
        }
        if !disjoint.used_up {
            after[word] &= u64::MAX << (set % 64);
        }
        first
    }

    /// Takes back `choose`.
    #[inline(always)]
    fn put_back(&mut self, set: usize) {
        self.quotas[self.disjoint.list_of_word[set / 64]] += 1;
    }

    /// The weighted number of ways to go on, having chosen `set` at `depth`.
    fn with_set(&mut self, depth: usize, used: u128, set: usize, control: Control) -> Int {
        let disjoint = self.disjoint;
        let mut ways = Int::ZERO;
        if depth + 2 == disjoint.choices {
            ways = disjoint.cpu.run(
                #[inline(always)]
                |_| Int::from(self.choose_and_count_last(depth, set)),
            );
        } else {
            let used = disjoint.used_after(used, set);
            self.choose(depth, set);
            for word in self.words() {
                for bit in ones(self.options_in(word, depth + 1, used)) {
                    if !self.stopped {
                        ways += self.with_set(depth + 1, used, 64 * word + bit, control);
                    }
                }
            }
        }
        self.put_back(set);

        self.nodes += 1;
        self.unpolled += 32 + disjoint.weights.len();
        if self.unpolled > WORDS_BETWEEN_POLLS {
            self.unpolled = 0;
            self.stopped = control.stopped();
        }
        ways * disjoint.weights[set / 64]
    }

    /// Chooses the last set but one. Any that is then available will do for the last, so their weights are added up.
    #[inline(always)]
    fn choose_and_count_last(&mut self, depth: usize, set: usize) -> u128 {
        let first = self.choose(depth, set);
        let Range { start, end } = self.words();
        let words = start.max(first)..end.max(first);
        let left = self.available[depth + 1][words.clone()].iter().zip(&self.disjoint.weights[words]);
        left.map(|(sets, &weight)| u128::from(sets.count_ones()) * u128::from(weight)).sum()
    }

    /// The cost of the search from here, by one random dive.
    fn probe(&mut self, depth: usize, used: u128, rng: &mut fastrand::Rng) -> Cost {
        let options = if depth + 1 < self.disjoint.choices { self.options(depth, used) } else { Vec::new() };
        let Some(&set) = rng.choice(&options) else { return 0.0 };
        let first_word = self.choose(depth, set);
        let below = self.probe(depth + 1, self.disjoint.used_after(used, set), rng);
        self.put_back(set);

        let words = (self.disjoint.weights.len() - first_word) as f64;
        let choosing = 50.0 + words * (1.0 + 0.15 * self.disjoint.sets[set].len() as f64);
        options.len() as f64 * (choosing + below)
    }
}
