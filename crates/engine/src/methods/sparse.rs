//! A few pieces on a large board, as their places in ascending order.
//!
//! The places that are still free are a mask, and those of the last piece are counted, not visited. Other
//! rules are checked once all the pieces on their places are down.

use super::Contest;
use super::stepwise::{Counting, Stepwise};
use crate::problem::Problem;
use crate::problem::bits::ones;
use crate::run::cost::sparse::*;
use crate::run::cpu::Cpu;
use crate::run::work::{Cost, Progress};
use crate::run::{Method, Settings, Stats};
use crate::shapes::sparse::Sparse;
use loshu_model::Int;
use std::sync::Arc;

type Mask = Vec<u64>;

struct Board {
    problem: Problem,
    shape: Sparse,
    /// Where a first piece may go.
    free: Mask,
    /// For each place, those that a piece on it bars, and the `groups` that it is in.
    barred: Vec<Mask>,
    memberships: Vec<Vec<usize>>,
    /// The limits of over one piece.
    groups: Vec<Group>,
}

struct Group {
    places: Mask,
    most: usize,
}

struct Search {
    board: Arc<Board>,
    cpu: Cpu,
    pieces: Vec<usize>,
    /// For each number of pieces down, where the next has yet to be tried.
    untried: Vec<Mask>,
    /// For the same, whether the other rules hold if no more watched places get a piece.
    keeps_other_rules: Vec<bool>,
    /// The pieces in each group.
    crowds: Vec<usize>,
    total: u128,
    nodes: u64,
}

pub fn enter(contest: &mut Contest) {
    let Some(shape) = Sparse::of(contest.problem) else { return };
    let board = Arc::new(Board::new(contest.problem.clone(), shape));
    let cost = board.cost();
    let start = Arc::new(move |settings: &Settings| -> Box<dyn Counting> {
        Box::new(Search::new(Arc::clone(&board), Cpu::new(&settings.techniques)))
    });
    contest.enter(Some(Stepwise { method: Method::Sparse, cost, merges_states: false, start }));
}

#[inline(always)]
fn size(mask: &[u64]) -> u64 {
    mask.iter().map(|word| u64::from(word.count_ones())).sum()
}

fn remove(mask: &mut [u64], places: &[u64]) {
    for (word, barred) in mask.iter_mut().zip(places) {
        *word &= !barred;
    }
}

impl Board {
    fn new(problem: Problem, shape: Sparse) -> Self {
        let all: Vec<usize> = (0..shape.places()).collect();
        let mask = |places: &[usize]| {
            let mut mask = vec![0; all.len().div_ceil(64)];
            for place in places {
                mask[place / 64] |= 1 << (place % 64);
            }
            mask
        };
        let mut free = mask(&all);
        let mut barred = vec![mask(&[]); all.len()];
        let mut memberships = vec![Vec::new(); all.len()];
        let mut groups = Vec::new();
        for limit in shape.limits.iter().filter(|limit| limit.most < limit.places.len()) {
            let places = mask(&limit.places);
            match limit.most {
                0 => remove(&mut free, &places),
                1 => {
                    for &place in &limit.places {
                        for (word, more) in barred[place].iter_mut().zip(&places) {
                            *word |= more;
                        }
                    }
                }
                most => {
                    for &place in &limit.places {
                        memberships[place].push(groups.len());
                    }
                    groups.push(Group { places, most });
                }
            }
        }
        Self { problem, shape, free, barred, memberships, groups }
    }

    /// The pairs of places that do not bar each other, in the last words of a mask.
    #[inline(always)]
    fn pairs(&self, free: &[u64]) -> u64 {
        let first = self.free.len() - free.len();
        let mut pairs = 0;
        for (at, &word) in free.iter().enumerate() {
            for bit in ones(word) {
                let barred = &self.barred[64 * (first + at) + bit][first + at..];
                pairs += (word & !barred[0] & (u64::MAX << bit << 1)).count_ones();
                for (later, barred) in free[at + 1..].iter().zip(&barred[1..]) {
                    pairs += (later & !barred).count_ones();
                }
            }
        }
        pairs.into()
    }

    fn checking_cost(&self) -> Cost {
        CHECKING_A_VARIABLE * self.problem.vars.len() as f64
    }

    /// Pairs of places are taken to clash independently.
    fn cost(&self) -> Cost {
        let places = self.barred.len() as f64;
        let clashes: f64 = self.barred.iter().map(|mask| size(mask).saturating_sub(1) as f64).sum();
        let peace = 1.0 - clashes / (places * places);
        let sets = |places: f64, most: usize| {
            let mut all = 1.0;
            let mut of_size = 1.0;
            for down in 0..most {
                of_size *= (places - down as f64).max(0.0) / (down + 1) as f64 * peace.powi(down as i32);
                all += of_size;
            }
            all
        };
        let most = self.shape.may_have.len() - 1;
        let a_piece = self.free.len() as f64 / 2.0 + if self.groups.is_empty() { 0.0 } else { A_PIECE };
        sets(places, most.saturating_sub(1)) * a_piece
            + sets(self.shape.watched as f64, most) * self.checking_cost()
    }
}

impl Search {
    fn new(board: Arc<Board>, cpu: Cpu) -> Self {
        let counts = board.shape.may_have.len();
        let mut search = Self {
            pieces: Vec::new(),
            untried: vec![board.free.clone(); counts],
            keeps_other_rules: vec![board.shape.keeps_other_rules(&board.problem, &[]); counts],
            crowds: vec![0; board.groups.len()],
            total: 0,
            nodes: 0,
            board,
            cpu,
        };
        search.total = u128::from(search.keeps_other_rules[0] && search.board.shape.may_have[0]);
        search
    }

    /// Takes the next place to try from those of the next piece.
    #[inline(always)]
    fn next_place(&mut self) -> Option<usize> {
        let down = self.pieces.len();
        if down + 1 == self.untried.len() {
            return None;
        }
        let first = self.pieces.last().map_or(0, |place| place / 64);
        let (at, word) =
            self.untried[down].iter_mut().enumerate().skip(first).find(|(_, word)| **word != 0)?;
        let place = 64 * at + word.trailing_zeros() as usize;
        *word &= *word - 1;
        if place < self.board.shape.watched || self.keeps_other_rules[down] { Some(place) } else { None }
    }

    /// Puts a piece down. Only the words of its mask from its own on are of any meaning.
    #[inline(always)]
    fn put(&mut self, place: usize) {
        let Self { board, pieces, untried, crowds, .. } = self;
        let first = place / 64;
        let (before, after) = untried.split_at_mut(pieces.len() + 1);
        let free = &mut after[0][first..];
        for ((word, old), barred) in
            free.iter_mut().zip(&before[pieces.len()][first..]).zip(&board.barred[place][first..])
        {
            *word = old & !barred;
        }
        for &group in &board.memberships[place] {
            crowds[group] += 1;
            if crowds[group] == board.groups[group].most {
                remove(free, &board.groups[group].places[first..]);
            }
        }
        pieces.push(place);
    }

    /// Takes the last piece away, if there is one.
    #[inline(always)]
    fn lift(&mut self) -> Option<usize> {
        let place = self.pieces.pop()?;
        for &group in &self.board.memberships[place] {
            self.crowds[group] -= 1;
        }
        Some(place)
    }

    #[inline(always)]
    fn work(&mut self, mut budget: Cost) -> Progress {
        let a_piece = A_PIECE + self.board.free.len() as f64;
        while budget > 0.0 {
            let Some(place) = self.next_place() else {
                if self.lift().is_none() {
                    return Progress::Finished;
                }
                continue;
            };
            self.put(place);
            self.nodes += 1;
            budget -= a_piece;

            let Board { shape, problem, .. } = &*self.board;
            let down = self.pieces.len();
            let is_watched = place < shape.watched;
            if is_watched {
                budget -= self.board.checking_cost();
            }
            self.keeps_other_rules[down] = !is_watched || shape.keeps_other_rules(problem, &self.pieces);
            self.total += u128::from(self.keeps_other_rules[down] && shape.may_have[down]);
            if is_watched {
                continue;
            }
            let free = &self.untried[down][place / 64..];
            match shape.may_have[down + 1..] {
                [_] => self.total += u128::from(size(free)),
                [may_have_one, _] if self.board.groups.is_empty() => {
                    let singles = size(free);
                    self.total += u128::from(self.board.pairs(free) + if may_have_one { singles } else { 0 });
                    self.nodes += singles;
                    budget -= singles as f64 * free.len() as f64;
                }
                _ => continue,
            }
            self.lift();
        }
        Progress::Paused
    }
}

impl Counting for Search {
    fn advance(&mut self, budget: Cost) -> Progress {
        self.cpu.run(
            #[inline(always)]
            |_| self.work(budget),
        )
    }

    fn so_far(&self) -> Int {
        self.total.into()
    }

    /// All the sets of places after the first piece's are still to come.
    fn share_done(&self) -> Option<f64> {
        let later = 1.0 - *self.pieces.first()? as f64 / self.board.shape.places() as f64;
        Some(1.0 - later.powi(self.untried.len() as i32 - 2))
    }

    fn record(&self, stats: &mut Stats) {
        stats.record(Method::Sparse, self.nodes);
    }
}
