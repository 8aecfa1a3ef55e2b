//! Fills all the cells at random, and keeps the fillings that are solutions. It suits loose puzzles of
//! any size.

use crate::Control;
use crate::run::cost::sampling::*;
use crate::run::work::Cost;
use crate::run::work::{MOST_CELLS_A_ROUND, Trials};
use fastrand::Rng;
use loshu_model::{Domain, Int, Model, Pool};

/// A pilot ends at this many solutions.
const ENOUGH_HITS: usize = 8;

pub struct Rejection {
    model: Model,
    /// The givens, and anything in the other cells.
    start: Vec<Int>,
    /// The cells that are dealt from `deck`, and those that are drawn each by itself.
    dealt: Vec<usize>,
    deck: Vec<Int>,
    drawn: Vec<usize>,
    pub trial_cost: Cost,
}

/// The open cells of a pool, and the numbers that the givens leave them.
#[derive(Default)]
struct Deal {
    cells: Vec<usize>,
    deck: Vec<Int>,
}

impl Deal {
    /// `None` if dealing would not be uniform.
    fn of(pool: &Pool, givens: &[Int], is_open: &[bool]) -> Option<Self> {
        let mut cells = Vec::new();
        let mut copies: Vec<usize> = pool.entries.iter().map(|&(_, copies)| copies as usize).collect();
        for cell in pool.cells.iter().map(|cell| cell.index()) {
            if is_open[cell] {
                cells.push(cell);
            } else if let Ok(at) = pool.entries.binary_search_by(|(value, _)| value.cmp(&givens[cell])) {
                copies[at] = copies[at].saturating_sub(1);
            }
        }

        // Dealing only a part of a deck would favour the numbers that it has more copies of.
        let cards: usize = copies.iter().sum();
        let has_repeats = copies.iter().any(|&left| left > 1);
        if cards < cells.len() || (cards > cells.len() && has_repeats) {
            return None;
        }
        let deck = pool.entries.iter().zip(copies).flat_map(|((value, _), left)| vec![value.clone(); left]);
        Some(Self { cells, deck: deck.collect() })
    }
}

/// Each of a domain's values is as likely as any other. `None` if it has none.
fn random_value(domain: &Domain, rng: &mut Rng) -> Option<Int> {
    let mut rank = super::unranking::below(&domain.size().max(Int::ONE), rng);
    for (low, high) in domain.ranges() {
        let value = low + rank;
        if value <= *high {
            return Some(value);
        }
        rank = value - high - 1;
    }
    None
}

impl Rejection {
    pub fn new(model: &Model) -> Self {
        let mut start = vec![Int::ZERO; model.cells.len()];
        let mut is_open = vec![true; model.cells.len()];
        for given in &model.givens {
            start[given.cell.index()] = given.value.clone();
            is_open[given.cell.index()] = false;
        }
        let Deal { cells: dealt, deck } =
            model.pool.as_ref().and_then(|pool| Deal::of(pool, &start, &is_open)).unwrap_or_default();
        for &cell in &dealt {
            is_open[cell] = false;
        }
        let drawn: Vec<usize> = (0..is_open.len()).filter(|&cell| is_open[cell]).collect();
        let runs: usize = drawn.iter().map(|&cell| model.cells[cell].domain.ranges().len()).sum();
        let trial_cost = CELL_COST * (model.cells.len() + 2 * runs + 1) as f64
            + EXPRESSION_COST * model.exprs.len() as f64;
        Self { model: model.clone(), start, dealt, deck, drawn, trial_cost }
    }

    /// The cost of a solution, judged by making trials for `budget`; infinite if too few hit.
    pub fn pilot(&self, budget: Cost, control: Control) -> Cost {
        let mut rng = Rng::with_seed(0);
        let mut hits = 0;
        let mut spent = 0.0;
        while hits < ENOUGH_HITS && spent < budget.max(FEWEST_TRIALS * self.trial_cost) && !control.stopped()
        {
            let (solutions, made) = self.trials(&mut rng, ENOUGH_HITS);
            hits += solutions.len();
            spent += made as f64 * self.trial_cost;
        }
        if hits < 2 { Cost::INFINITY } else { spent / hits as f64 }
    }

    /// Makes trials for a round, or until there are `enough` solutions.
    fn trials(&self, rng: &mut Rng, enough: usize) -> (Vec<Vec<Int>>, u64) {
        let mut filling = self.start.clone();
        let mut deck = self.deck.clone();
        let mut solutions = Vec::new();
        let most = (ROUND_COST.max(CELL_COST * deck.len() as f64) / self.trial_cost).ceil() as u64;
        let mut made = 0;
        while made < most && solutions.len() < enough {
            made += 1;
            for (at, &cell) in self.dealt.iter().enumerate() {
                let card = rng.u64(at as u64..deck.len() as u64);
                deck.swap(at, card as usize);
                filling[cell].clone_from(&deck[at]);
            }
            for &cell in &self.drawn {
                filling[cell] = random_value(&self.model.cells[cell].domain, rng).unwrap_or_default();
            }
            if self.model.is_solution(&filling) {
                solutions.push(filling.clone());
            }
        }
        (solutions, made)
    }
}

impl Trials for Rejection {
    fn round(&self, rng: &mut Rng) -> (Vec<Vec<Int>>, u64) {
        self.trials(rng, MOST_CELLS_A_ROUND.div_ceil(self.start.len().max(1)))
    }
}
