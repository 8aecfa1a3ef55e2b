//! The textbook search: place a number, run the checks that are due, and back out if one fails.

use super::Way;
use super::checks::{Schedule, Supply, Test};
use super::steps::{Cut, Fate, Search};
use super::sums::{Stock, Sum, small};
use crate::Puzzle;
use loshu_draw::value_set;
use loshu_messages::say;
use loshu_model::number::whole;
use loshu_model::{Comparison, Int, Model};

const NODE_COST: u64 = 25;

pub(super) struct Backtrack {
    puzzle: Puzzle,
    model: Model,
    pub schedule: Schedule,
    pub stock: Stock,
    filling: Vec<Int>,
    /// The same, for sums.
    values: Vec<i128>,
    /// For each filled cell, its slot and the entry of the pool that it took.
    path: Vec<(u64, Option<usize>)>,
    /// The first slot not yet tried for the next cell.
    next_slot: u64,
    /// For each cell in order, how many candidates it has room for. A slot of the pool may be empty.
    slots: Vec<u64>,
    /// The check that failed at this node.
    failed: Option<usize>,
    /// Roughly nanoseconds spent.
    pub work: u64,
}

impl Backtrack {
    pub fn new(puzzle: &Puzzle, way: Way) -> Self {
        let model = puzzle.model().into_owned();
        let (mut stock, mut stated, mut clash) = (Stock::of(&model), vec![None; model.cells.len()], false);
        for given in &model.givens {
            clash |= *stated[given.cell.index()].get_or_insert(&given.value) != &given.value;
            clash |= !model.cells[given.cell.index()].domain.contains(&given.value);
        }
        for value in model.pool.iter().flat_map(|pool| &pool.cells).filter_map(|cell| stated[cell.index()]) {
            match stock.numbers.binary_search(value) {
                Ok(entry) if stock.left[entry] > 0 => stock.left[entry] -= 1,
                _ => clash = true,
            }
        }
        let filling: Vec<Int> = stated.into_iter().map(|value| value.cloned().unwrap_or_default()).collect();
        let values = filling.iter().map(|value| small(value).unwrap_or(0)).collect();
        let schedule = Schedule::new(&model, way, clash);
        let slots = |&(cell, supply): &(usize, Supply)| match supply {
            Supply::Pool => stock.numbers.len() as u64,
            Supply::Domain => u64::try_from(model.cells[cell].domain.size()).unwrap_or(u64::MAX),
            Supply::Value(_) | Supply::Needed(_) => 1,
        };
        let (puzzle, slots, path) = (puzzle.clone(), schedule.order.iter().map(slots).collect(), Vec::new());
        let mut search = Self {
            puzzle,
            model,
            schedule,
            stock,
            filling,
            values,
            path,
            next_slot: 0,
            slots,
            failed: None,
            work: 0,
        };
        search.check();
        search
    }

    pub fn depth(&self) -> usize {
        self.path.len()
    }

    pub fn is_full(&self) -> bool {
        self.path.len() == self.slots.len()
    }

    pub fn slots(&self, depth: usize) -> u64 {
        self.slots[depth]
    }

    /// Fills the next cell from a slot, if there is a number in it, and runs the checks.
    pub fn place(&mut self, slot: u64) -> bool {
        let placed = self.fill(slot);
        if placed && self.failed.is_none() {
            self.check();
        }
        placed
    }

    /// Goes to a node that is known to pass its checks.
    pub fn go_to(&mut self, slots: &[u64]) {
        let shared = self.path.iter().zip(slots).take_while(|(step, slot)| step.0 == **slot).count();
        (shared..self.depth()).for_each(|_| self.leave());
        slots[shared..].iter().for_each(|&slot| _ = self.fill(slot));
    }

    fn fill(&mut self, slot: u64) -> bool {
        let (cell, supply) = self.schedule.order[self.depth()];
        let (domain, mut entry) = (&self.model.cells[cell].domain, None);
        self.filling[cell] = match supply {
            Supply::Pool if self.stock.left[slot as usize] == 0 => {
                self.work += 2;
                return false;
            }
            Supply::Pool => self.stock.numbers[*entry.insert(slot as usize)].clone(),
            Supply::Domain => {
                let (mut value, mut rank) = (Int::ZERO, Int::from(slot));
                for (low, high) in domain.ranges() {
                    self.work += 20;
                    value = low + rank;
                    rank = &value - high - 1;
                    if rank < Int::ZERO {
                        break;
                    }
                }
                value
            }
            Supply::Value(id) => {
                self.work += 500;
                self.model
                    .exprs
                    .value(id, &self.filling)
                    .and_then(|it| whole(&it).cloned())
                    .unwrap_or_default()
            }
            Supply::Needed(check) => {
                let Test::Sum(sum, _) = &self.schedule.checks[check].test else { return false };
                let factor = sum.terms.iter().find(|term| term.0 == cell).map_or(1, |term| term.1);
                let needed = Int::from(-self.filled_part(sum, self.depth()) / factor);
                let in_pool = self.schedule.in_pool[cell];
                entry = self
                    .stock
                    .numbers
                    .binary_search(&needed)
                    .ok()
                    .filter(|&at| in_pool && self.stock.left[at] > 0);
                self.failed = (!domain.contains(&needed) || (in_pool && entry.is_none())).then_some(check);
                needed
            }
        };
        self.values[cell] = small(&self.filling[cell]).unwrap_or(0);
        entry.inspect(|&entry| self.stock.left[entry] -= 1);
        self.path.push((slot, entry));
        (self.next_slot, self.work) = (0, self.work + NODE_COST);
        true
    }

    fn check(&mut self) {
        let mut work = 0;
        let fails = |&check: &usize| {
            work += self.schedule.checks[check].cost;
            !self.passes(check)
        };
        self.failed = self.schedule.at_depth[self.depth()].iter().copied().find(fails);
        self.work += work;
    }

    fn passes(&self, check: usize) -> bool {
        let (check, value) = (&self.schedule.checks[check], |id| self.model.exprs.value(id, &self.filling));
        match &check.test {
            Test::Holds(id) => self.model.exprs.holds(*id, &self.filling),
            Test::Pair(a, b, equal) => value(*a).zip(value(*b)).is_some_and(|(a, b)| (a == b) == *equal),
            Test::InDomain(cell) => self.model.cells[*cell].domain.contains(&self.filling[*cell]),
            Test::Never => false,
            Test::Sum(sum, comparison) => {
                let filled = self.filled_part(sum, self.depth());
                let (low, high) = if self.depth() < check.due { self.reach_of_rest(sum) } else { (0, 0) };
                match comparison {
                    Comparison::Equal => (low..=high).contains(&-filled),
                    Comparison::NotEqual => filled != 0,
                    Comparison::Less => filled + low < 0,
                    Comparison::LessOrEqual => filled + low <= 0,
                }
            }
        }
    }

    fn filled_part(&self, sum: &Sum, depth: usize) -> i128 {
        let filled = sum.terms.iter().filter(|term| self.schedule.depth_of[term.0] <= depth);
        sum.constant + filled.map(|&(cell, factor)| factor * self.values[cell]).sum::<i128>()
    }

    /// The least and the greatest that the sum's empty cells can add, with the numbers that are left.
    fn reach_of_rest(&self, sum: &Sum) -> (i128, i128) {
        let Schedule { depth_of, in_pool, .. } = &self.schedule;
        let empty = sum.terms.iter().filter(|term| depth_of[term.0] > self.depth());
        let pooled = empty.clone().filter(|term| in_pool[term.0]).map(|term| term.1);
        let free = empty.filter(|term| !in_pool[term.0]).filter_map(|&(cell, factor)| {
            let (low, high) = self.model.cells[cell].domain.bounds()?;
            let (a, b) = (factor * small(low)?, factor * small(high)?);
            Some((a.min(b), a.max(b)))
        });
        let signs = [
            self.stock.reach(pooled.clone().filter(|&it| it > 0)),
            self.stock.reach(pooled.filter(|&it| it < 0)),
        ];
        free.chain(signs).fold((0, 0), |all, part| (all.0 + part.0, all.1 + part.1))
    }
}

impl Search for Backtrack {
    fn fate(&self) -> Fate {
        match self.failed {
            Some(_) => Fate::Cut,
            None if self.is_full() => Fate::Solved,
            None => Fate::Open,
        }
    }

    fn enter(&mut self) -> bool {
        (self.next_slot..self.slots[self.depth()]).any(|slot| self.place(slot))
    }

    fn leave(&mut self) {
        if let Some((slot, entry)) = self.path.pop() {
            entry.inspect(|&entry| self.stock.left[entry] += 1);
            (self.next_slot, self.failed) = (slot + 1, None);
        }
    }

    fn latest(&self) -> Option<(usize, Int)> {
        let (cell, _) = self.schedule.order[self.depth().checked_sub(1)?];
        Some((cell, self.filling[cell].clone()))
    }

    fn cut(&self) -> Cut {
        let check = self.failed.map(|check| &self.schedule.checks[check]);
        match check.map(|check| (&check.test, check.origin, check.due)) {
            Some((_, Some((rule, place)), due)) => {
                let cut = Cut::by_rule(&self.puzzle, rule, place);
                if self.depth() < due { Cut::new(say::can_no_longer_hold(cut.rule), cut.cells) } else { cut }
            }
            Some((&Test::InDomain(cell), ..)) => {
                let loshu_model::Cell { name, domain } = &self.model.cells[cell];
                Cut::new(say::cell_in_domain(name, super::steps::shortened(&value_set(domain))), vec![cell])
            }
            _ => Cut::new(say::givens_clash(), Vec::new()),
        }
    }
}
