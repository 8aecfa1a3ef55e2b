//! The textbook search: place a number, run the checks that are due, and back out if one fails.

use crate::schedule::{Check, Origin, Schedule, SumTest, Supply, Test, Turn};
use crate::search::{Fate, Placed, Search};
use crate::sums::{Stock, small, small_range};
use crate::{Checking, Cut};
use loshu_model::{Comparison, ExprId, Int, Interval, Linear, Model, Whole};

// Roughly nanoseconds.
const NODE_COST: u64 = 25;
const EMPTY_SLOT_COST: u64 = 2;
const RANGE_COST: u64 = 20;
const NUMERAL_COST: u64 = 500;

/// A cell's candidates lie in numbered *slots*. A slot of the pool is empty while its number is used up.
pub struct Backtrack {
    model: Model,
    pub schedule: Schedule,
    pub stock: Stock,
    filling: Vec<Int>,
    /// The same, for sums.
    values: Vec<i128>,
    /// One for each filled cell.
    path: Vec<Choice>,
    /// The first slot not yet tried for the next cell.
    next_slot: u64,
    /// How many slots each turn has.
    slots: Vec<u64>,
    /// The check that failed at this node.
    failed: Option<usize>,
    /// Roughly nanoseconds spent.
    pub work: u64,
}

struct Choice {
    slot: u64,
    /// The entry of the pool that it took.
    entry: Option<usize>,
}

impl Backtrack {
    pub fn new(model: Model, checking: Checking) -> Self {
        let Start { filling, stock, givens_clash } = Start::of(&model);
        let values = filling.iter().map(|value| small(value).unwrap_or(0)).collect();
        let schedule = Schedule::new(&model, checking, givens_clash);
        let slots = |turn: &Turn| match turn.supply {
            Supply::Pool => stock.numbers.len() as u64,
            Supply::Domain => u64::try_from(model.cells[turn.cell].domain.size()).unwrap_or(u64::MAX),
            Supply::Value(_) | Supply::Needed(_) => 1,
        };
        let slots = schedule.turns.iter().map(slots).collect();
        let path = Vec::new();
        let mut search = Self {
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
        search.run_checks();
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

    /// Fills the next cell from a slot and runs the checks. Says whether there was a number in the slot.
    pub fn place(&mut self, slot: u64) -> bool {
        let is_placed = self.fill(slot);
        if is_placed && self.failed.is_none() {
            self.run_checks();
        }
        is_placed
    }

    /// Goes to a node that is known to pass its checks.
    pub fn go_to(&mut self, slots: &[u64]) {
        let shared = self.path.iter().zip(slots).take_while(|(choice, slot)| choice.slot == **slot).count();
        while self.depth() > shared {
            self.leave();
        }
        for &slot in &slots[shared..] {
            self.fill(slot);
        }
    }

    fn fill(&mut self, slot: u64) -> bool {
        let Turn { cell, supply } = self.schedule.turns[self.depth()];
        let (value, entry) = match supply {
            Supply::Pool if self.stock.left[slot as usize] == 0 => {
                self.work += EMPTY_SLOT_COST;
                return false;
            }
            Supply::Pool => (self.stock.numbers[slot as usize].clone(), Some(slot as usize)),
            Supply::Domain => (self.member_of_domain(cell, slot), None),
            Supply::Value(id) => (self.numeral(id), None),
            Supply::Needed(check) => self.last_of_sum(cell, check),
        };
        self.values[cell] = small(&value).unwrap_or(0);
        self.filling[cell] = value;
        if let Some(entry) = entry {
            self.stock.left[entry] -= 1;
        }
        self.path.push(Choice { slot, entry });
        self.next_slot = 0;
        self.work += NODE_COST;
        true
    }

    /// The member that has `rank` smaller ones.
    fn member_of_domain(&mut self, cell: usize, rank: u64) -> Int {
        let mut rank = Int::from(rank);
        for (low, high) in self.model.cells[cell].domain.ranges() {
            self.work += RANGE_COST;
            let value = low + rank;
            if value <= *high {
                return value;
            }
            rank = value - high - 1;
        }
        unreachable!("a domain has a member for each of its slots")
    }

    fn numeral(&mut self, id: ExprId) -> Int {
        self.work += NUMERAL_COST;
        let value = self.model.exprs.value(id, &self.filling);
        value.as_ref().and_then(Int::from_fraction).unwrap_or_default()
    }

    /// The number that a sum needs in its last cell, with its entry. The check fails if it is not to be had.
    fn last_of_sum(&mut self, cell: usize, check: usize) -> (Int, Option<usize>) {
        let Test::Sum(SumTest { sum, .. }) = &self.schedule.checks[check].test else {
            unreachable!("only a sum supplies a cell")
        };
        let needed = Int::from(-self.filled_part(sum) / sum.factor(cell));
        let in_pool = self.schedule.in_pool[cell];
        let entry = if in_pool { self.stock.free_entry(&needed) } else { None };
        let is_used_up = in_pool && entry.is_none();
        if is_used_up || !self.model.cells[cell].domain.contains(&needed) {
            self.failed = Some(check);
        }
        (needed, entry)
    }

    fn run_checks(&mut self) {
        for &number in &self.schedule.at_depth[self.depth()] {
            let check = &self.schedule.checks[number];
            self.work += check.cost;
            if !self.passes(check) {
                self.failed = Some(number);
                return;
            }
        }
    }

    fn passes(&self, check: &Check) -> bool {
        let value = |id: &ExprId| self.model.exprs.value(*id, &self.filling);
        match &check.test {
            Test::Holds(id) => self.model.exprs.holds(*id, &self.filling),
            Test::Pair(comparison, a, b) => {
                value(a).zip(value(b)).is_some_and(|(a, b)| comparison.holds(&a, &b))
            }
            Test::InDomain(cell) => self.model.cells[*cell].domain.contains(&self.filling[*cell]),
            Test::Never => false,
            Test::Sum(test) => {
                let filled = self.filled_part(&test.sum);
                if self.depth() >= check.due {
                    return test.comparison.holds(&filled, &0);
                }
                let rest = self.reach_of_rest(test);
                match test.comparison {
                    Comparison::Equal => rest.contains(&-filled),
                    comparison => comparison.holds(&(filled + rest.low), &0),
                }
            }
        }
    }

    fn is_filled(&self, cell: usize) -> bool {
        self.schedule.depth_of[cell] <= self.depth()
    }

    fn filled_part(&self, sum: &Linear<i128>) -> i128 {
        let filled = sum.terms.iter().filter(|&&(cell, _)| self.is_filled(cell));
        sum.constant + filled.map(|&(cell, factor)| factor * self.values[cell]).sum::<i128>()
    }

    /// The least and the greatest that the sum's empty cells can add, with the numbers that are left.
    fn reach_of_rest(&self, test: &SumTest) -> Interval<i128> {
        let in_pool = &self.schedule.in_pool;
        let empty = test.largest_first.iter().copied().filter(|&(cell, _)| !self.is_filled(cell));
        let pooled = empty.clone().filter(|&(cell, _)| in_pool[cell]).map(|(_, factor)| factor);
        let added = self.stock.reach(pooled.clone().filter(|&factor| factor > 0));
        let taken = self.stock.reach(pooled.filter(|&factor| factor < 0));

        let mut reach = added.plus(&taken);
        for (cell, factor) in empty.filter(|&(cell, _)| !in_pool[cell]) {
            if let Some(range) = small_range(&self.model, cell) {
                reach = reach.plus(&range.scaled(&factor));
            }
        }
        reach
    }
}

/// A puzzle with its givens written in.
struct Start {
    /// The other cells hold 0.
    filling: Vec<Int>,
    stock: Stock,
    givens_clash: bool,
}

impl Start {
    fn of(model: &Model) -> Self {
        let mut givens_clash = false;
        let mut stated: Vec<Option<&Int>> = vec![None; model.cells.len()];
        for given in &model.givens {
            let first_value = *stated[given.cell.index()].get_or_insert(&given.value);
            let is_in_domain = model.cells[given.cell.index()].domain.contains(&given.value);
            givens_clash |= *first_value != given.value || !is_in_domain;
        }

        let mut stock = Stock::of(model);
        let pool_cells = model.pool.iter().flat_map(|pool| &pool.cells);
        for value in pool_cells.filter_map(|cell| stated[cell.index()]) {
            match stock.free_entry(value) {
                Some(entry) => stock.left[entry] -= 1,
                None => givens_clash = true,
            }
        }
        let filling = stated.into_iter().map(|value| value.cloned().unwrap_or_default()).collect();
        Self { filling, stock, givens_clash }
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
        for slot in self.next_slot..self.slots[self.depth()] {
            let is_placed = self.place(slot);
            if is_placed {
                return true;
            }
        }
        false
    }

    fn leave(&mut self) {
        let Some(Choice { slot, entry }) = self.path.pop() else { return };
        if let Some(entry) = entry {
            self.stock.left[entry] += 1;
        }
        self.next_slot = slot + 1;
        self.failed = None;
    }

    fn latest(&self) -> Option<Placed> {
        let cell = self.schedule.turns[..self.depth()].last()?.cell;
        Some(Placed { cell, value: self.filling[cell].clone() })
    }

    fn cut(&self) -> Cut {
        let check = &self.schedule.checks[self.failed.expect("this node is cut")];
        match (check.origin, &check.test) {
            (Some(Origin { rule, place }), _) if self.depth() < check.due => Cut::OutOfReach { rule, place },
            (Some(Origin { rule, place }), _) => Cut::Broken { rule, place },
            (None, &Test::InDomain(cell)) => Cut::OutOfDomain(cell),
            (None, _) => Cut::GivensClash,
        }
    }
}
