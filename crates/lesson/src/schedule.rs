//! The order in which a textbook search fills the cells, and what it checks after each.

use crate::Checking;
use crate::sums::difference;
use loshu_model::{CellId, Comparison, Expr, ExprId, Linear, Model};
use loshu_teach::{Statement, statements};
use std::cmp::Reverse;

/// A longer `distinct` is checked whole, and a longer sum only once it is filled.
const LONGEST_SPLIT: usize = 200;

pub enum Test {
    Holds(ExprId),
    /// Both are defined, and compare so.
    Pair(Comparison, ExprId, ExprId),
    Sum(SumTest),
    /// A cell of the pool may not take all of it, as the first letter of a word may not be 0.
    InDomain(usize),
    /// The givens clash with each other or with the pool.
    Never,
}

/// A sum compares so with 0.
pub struct SumTest {
    pub sum: Linear<i128>,
    pub comparison: Comparison,
    /// The sum's terms again, since the largest factors are the ones to pair with the extreme numbers.
    pub largest_first: Vec<(usize, i128)>,
}

impl Test {
    fn of_sum(sum: Linear<i128>, comparison: Comparison) -> Self {
        let mut largest_first = sum.terms.clone();
        largest_first.sort_by_key(|(_, factor)| Reverse(factor.abs()));
        Self::Sum(SumTest { sum, comparison, largest_first })
    }
}

/// Where a check comes from.
#[derive(Clone, Copy)]
pub struct Origin {
    pub rule: usize,
    /// The part of the rule whose cells say where a cut is.
    pub place: ExprId,
}

pub struct Check {
    pub test: Test,
    /// `None` if it is no rule's.
    pub origin: Option<Origin>,
    /// How many cells are filled when all of its own are.
    pub due: usize,
    /// Roughly nanoseconds.
    pub cost: u64,
}

/// Where a cell's candidates come from.
#[derive(Clone, Copy)]
pub enum Supply {
    Pool,
    Domain,
    /// A numeral is read off its digits.
    Value(ExprId),
    /// It is the last cell of the sum in this check.
    Needed(usize),
}

/// One level of the tree.
#[derive(Clone, Copy)]
pub struct Turn {
    pub cell: usize,
    pub supply: Supply,
}

pub struct Schedule {
    /// The cells that are not given, in the order of filling.
    pub turns: Vec<Turn>,
    /// For each cell, how many are filled once it is; 0 for a given.
    pub depth_of: Vec<usize>,
    pub in_pool: Vec<bool>,
    pub checks: Vec<Check>,
    /// The checks to run when 0, 1, 2, … cells are filled.
    pub at_depth: Vec<Vec<usize>>,
}

impl Schedule {
    pub fn new(model: &Model, checking: Checking, givens_clash: bool) -> Self {
        let mut in_pool = vec![false; model.cells.len()];
        for cell in model.pool.iter().flat_map(|pool| &pool.cells) {
            in_pool[cell.index()] = true;
        }
        let turns = turns(model, &in_pool);
        let mut depth_of = vec![0; model.cells.len()];
        for (turn, depth) in turns.iter().zip(1..) {
            depth_of[turn.cell] = depth;
        }
        let at_depth = vec![Vec::new(); turns.len() + 1];
        let mut schedule = Self { turns, depth_of, in_pool, checks: Vec::new(), at_depth };

        if givens_clash {
            schedule.checks.push(Check { test: Test::Never, origin: None, due: 0, cost: 1 });
        }
        schedule.add_domains(model);
        for (number, rule) in model.rules.iter().enumerate() {
            for (place, statement) in statements(&model.exprs, rule.condition) {
                schedule.add_statement(model, Origin { rule: number, place }, &statement);
            }
        }
        for check in 0..schedule.checks.len() {
            schedule.book(check, checking);
        }
        schedule
    }

    fn due(&self, cells: &[CellId]) -> usize {
        cells.iter().map(|cell| self.depth_of[cell.index()]).max().unwrap_or(0)
    }

    /// Checks on the cells that may be offered a number outside their domains.
    fn add_domains(&mut self, model: &Model) {
        let entries = model.pool.as_ref().map_or(0, |pool| pool.entries.len());
        for (&Turn { cell, supply }, due) in self.turns.iter().zip(1..) {
            let takes_part_of_pool = self.in_pool[cell] && model.cells[cell].domain.size() != entries.into();
            if takes_part_of_pool || matches!(supply, Supply::Value(_)) {
                self.checks.push(Check { test: Test::InDomain(cell), origin: None, due, cost: 15 });
            }
        }
    }

    /// Splits `same` and `distinct` into pairs, as a programmer would.
    fn add_statement(&mut self, model: &Model, origin: Origin, statement: &Statement) {
        let whole_test = match statement {
            Statement::Same(items) if items.iter().any(|item| *item != items[0]) => {
                // The item that is filled first sets the value for the others.
                let first = items.iter().copied().min_by_key(|&item| self.due(&model.exprs.cells(item)));
                let first = first.unwrap_or(items[0]);
                for &item in items.iter().filter(|&&item| item != first) {
                    self.add_pair(model, Origin { place: item, ..origin }, Comparison::Equal, [item, first]);
                }
                return;
            }
            Statement::Different(items) if (2..=LONGEST_SPLIT).contains(&items.len()) => {
                for (at, &a) in items.iter().enumerate() {
                    for &b in &items[..at] {
                        self.add_pair(model, origin, Comparison::NotEqual, [a, b]);
                    }
                }
                return;
            }
            &Statement::Compare(comparison, a, b) => comparison_test(model, comparison, a, b),
            _ => Test::Holds(origin.place),
        };
        self.add(whole_test, origin, &model.exprs.cells(origin.place));
    }

    fn add_pair(&mut self, model: &Model, origin: Origin, comparison: Comparison, [a, b]: [ExprId; 2]) {
        let cells = [model.exprs.cells(a), model.exprs.cells(b)].concat();
        self.add(comparison_test(model, comparison, a, b), origin, &cells);
    }

    fn add(&mut self, test: Test, origin: Origin, cells: &[CellId]) {
        let count = cells.len() as u64;
        let cost = if let Test::Sum(_) = test { 4 + 2 * count } else { 50 + 40 * count };
        self.checks.push(Check { test, origin: Some(origin), due: self.due(cells), cost });
    }

    /// Puts a check down for the depths at which it is to run.
    fn book(&mut self, check: usize, checking: Checking) {
        let Check { ref test, due, .. } = self.checks[check];
        let last_depth = if checking == Checking::AtTheEnd { self.turns.len() } else { due };
        self.at_depth[last_depth].push(check);

        let Test::Sum(SumTest { sum, comparison, .. }) = test else { return };
        let is_early = checking == Checking::SumsEarly && *comparison != Comparison::NotEqual;
        if !is_early || sum.terms.len() > LONGEST_SPLIT {
            return;
        }
        for depth in sum.vars().map(|cell| self.depth_of[cell]).filter(|&depth| depth > 0) {
            let supply = &mut self.turns[depth - 1].supply;
            if depth < due {
                self.at_depth[depth].push(check);
            } else if *comparison == Comparison::Equal && matches!(supply, Supply::Pool | Supply::Domain) {
                *supply = Supply::Needed(check);
            }
        }
    }
}

fn comparison_test(model: &Model, comparison: Comparison, a: ExprId, b: ExprId) -> Test {
    match difference(model, a, b) {
        Some(sum) => Test::of_sum(sum, comparison),
        None => Test::Pair(comparison, a, b),
    }
}

/// Cell order, except that numerals come after their digits.
fn turns(model: &Model, in_pool: &[bool]) -> Vec<Turn> {
    let plain =
        |cell: usize| Turn { cell, supply: if in_pool[cell] { Supply::Pool } else { Supply::Domain } };
    let mut turns: Vec<Turn> = (0..model.cells.len()).map(plain).collect();
    for rule in &model.rules {
        if let Some((cell, value)) = numeral(model, rule.condition)
            && !in_pool[cell]
        {
            turns[cell].supply = Supply::Value(value);
        }
    }

    let mut is_given = vec![false; model.cells.len()];
    for given in &model.givens {
        is_given[given.cell.index()] = true;
    }
    turns.retain(|turn| !is_given[turn.cell]);
    turns.sort_by_key(|turn| matches!(turn.supply, Supply::Value(_)));
    turns
}

/// The cell and its value, if the condition says that a shown cell equals something made of helper cells.
fn numeral(model: &Model, condition: ExprId) -> Option<(usize, ExprId)> {
    let Expr::Compare(Comparison::Equal, left, value) = model.exprs[condition] else { return None };
    let Expr::Cell(cell) = model.exprs[left] else { return None };
    let is_helper = |cell: CellId| cell.index() >= model.shown();
    let first_digit = *model.exprs.cells(value).first()?;
    // A hidden cell is a helper too, but draws from no pool.
    let is_digit =
        is_helper(first_digit) && model.pool.as_ref().is_some_and(|pool| pool.cells.contains(&first_digit));
    if !is_helper(cell) && is_digit { Some((cell.index(), value)) } else { None }
}
