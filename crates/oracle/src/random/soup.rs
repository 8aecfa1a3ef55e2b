//! Random expressions of every kind, built as a model so that no front end can tidy them away.

use super::Dice;
use crate::Truth;
use loshu_model::{CellId, Comparison, Domain, Expr, ExprId, Int, Model, Rational};

/// Adds a random expression over the model's shown cells, to tally or to make best.
pub fn random_number(model: &mut Model, dice: &mut Dice) -> ExprId {
    let cells = (0..model.shown() as u32).map(CellId).collect();
    let depth = dice.size(0..=2);
    Soup::new(model, dice, cells).number(depth)
}

/// Makes expressions over some of a model's cells.
pub struct Soup<'a> {
    model: &'a mut Model,
    dice: &'a mut Dice,
    cells: Vec<CellId>,
    /// Numbers made so far, to be used again.
    made: Vec<Made>,
}

#[derive(Clone)]
struct Made {
    id: ExprId,
    depth: usize,
}

impl<'a> Soup<'a> {
    pub fn new(model: &'a mut Model, dice: &'a mut Dice, cells: Vec<CellId>) -> Self {
        Self { model, dice, cells, made: Vec::new() }
    }

    /// A condition that holds for `filling`.
    pub fn rule(&mut self, depth: usize, filling: &[Int]) -> Expr {
        if self.dice.percent(30) {
            let number = self.number(depth);
            if let Some(value) = Truth::value(self.model, number, filling) {
                return Expr::Compare(Comparison::Equal, number, self.add(Expr::Constant(value)));
            }
        }
        let condition = self.condition(depth);
        match Truth::value(self.model, condition, filling) {
            Some(value) if value.is_one() => self.model.exprs[condition].clone(),
            _ => Expr::Not(condition),
        }
    }

    fn add(&mut self, expr: Expr) -> ExprId {
        self.model.exprs.add(expr)
    }

    fn cell(&mut self) -> ExprId {
        let cell = self.dice.pick(&self.cells);
        self.add(Expr::Cell(cell))
    }

    /// Whether every cell stays within ±`limit`.
    fn cells_within(&self, limit: i128) -> bool {
        let ranges = self.cells.iter().flat_map(|cell| self.model.cells[cell.index()].domain.ranges());
        ranges.into_iter().all(|(low, high)| *low >= Int::from(-limit) && *high <= Int::from(limit))
    }

    /// A small number, or one close to a value of some cell.
    fn integer(&mut self) -> Int {
        let ranges = self.model.cells[self.dice.pick(&self.cells).index()].domain.ranges();
        if ranges.is_empty() || self.dice.percent(55) {
            return self.dice.pick(&[-3, -2, -1, 0, 0, 1, 1, 2, 2, 3, 4, 5, 7, 10]).into();
        }
        let (low, high) = self.dice.pick(ranges);
        if self.dice.percent(50) { low + self.dice.number(-1..=2) } else { high - self.dice.number(-1..=2) }
    }

    fn constant(&mut self) -> ExprId {
        let value = match self.dice.number(1..=30) {
            1 => Int::ONE << self.dice.pick(&[31, 32, 60, 61, 62, 63, 64]),
            _ => self.integer(),
        };
        let denominator = if self.dice.percent(10) { self.dice.number(2..=4) } else { 1 };
        self.add(Expr::Constant(Rational::from(value) / Rational::from(denominator)))
    }

    fn list(&mut self, mut item: impl FnMut(&mut Self) -> ExprId) -> Vec<ExprId> {
        let len = self.dice.pick(&[0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4]);
        (0..len).map(|_| item(self)).collect()
    }

    fn numbers(&mut self, depth: usize) -> Vec<ExprId> {
        self.list(|soup| soup.number(depth))
    }

    /// Any number, brought into a small range unless the cells already are.
    fn small_number(&mut self, depth: usize, modulus: i64) -> ExprId {
        if self.cells_within(12) && self.dice.percent(60) {
            return self.cell();
        }
        let number = self.number(depth);
        let modulus = self.dice.pick(&[modulus, modulus, -modulus]);
        let modulus = self.model.exprs.integer(modulus);
        self.add(Expr::Modulo(number, modulus))
    }

    pub fn number(&mut self, depth: usize) -> ExprId {
        if depth == 0 || self.dice.percent(15) {
            return if self.dice.percent(78) { self.cell() } else { self.constant() };
        }
        if !self.made.is_empty() && self.dice.percent(15) {
            let again = self.dice.pick(&self.made);
            if again.depth <= depth {
                return again.id;
            }
        }
        let below = depth - 1;
        let expr = match self.dice.number(0..=20) {
            0..=2 => Expr::Sum(self.numbers(below)),
            3..=4 => {
                let taken = Expr::Negate(self.number(below));
                Expr::Sum(vec![self.number(below), self.add(taken)])
            }
            5..=6 => Expr::Product(self.numbers(below)),
            7 => Expr::Product(vec![self.constant(), self.number(below)]),
            8 => Expr::Negate(self.number(below)),
            9..=10 => Expr::Divide(self.number(below), self.number(below)),
            11 => Expr::FloorDivide(self.number(below), self.number(below)),
            12 => Expr::Modulo(self.number(below), self.number(below)),
            13 if self.dice.percent(50) => Expr::Power(self.number(below), self.small_number(below, 4)),
            13 => Expr::Power(self.number(below), self.model.exprs.integer(self.dice.number(-2..=3))),
            14 => Expr::Abs(self.number(below)),
            15 => Expr::Min(self.numbers(below)),
            16 => Expr::Max(self.numbers(below)),
            17 => Expr::Numeral { base: self.dice.pick(&[2, 3, 10, 10, 36]), digits: self.numbers(below) },
            18 if self.dice.percent(30) => {
                Expr::Element { index: self.number(below), items: self.numbers(below) }
            }
            18 => Expr::Element { index: self.small_number(below, 4), items: self.numbers(below) },
            19 => Expr::If {
                condition: self.condition(below),
                then: self.number(below),
                otherwise: self.number(below),
            },
            _ => Expr::Sum(self.list(|soup| soup.condition(below))),
        };
        let id = self.add(expr);
        self.made.push(Made { id, depth });
        id
    }

    pub fn condition(&mut self, depth: usize) -> ExprId {
        use Comparison::*;
        let below = depth.saturating_sub(1);
        // The later kinds hold other conditions.
        let last_kind = if depth == 0 { 13 } else { 21 };
        let expr = match self.dice.number(0..=last_kind) {
            0..=7 => {
                let comparison = self.dice.pick(&[Equal, Equal, NotEqual, Less, LessOrEqual]);
                Expr::Compare(comparison, self.number(depth), self.number(below))
            }
            8 => Expr::In(self.number(depth), self.set()),
            9 => Expr::Distinct(self.numbers(below)),
            10 => Expr::Same(self.numbers(below)),
            11 => Expr::Consecutive(self.numbers(below)),
            12 => Expr::Prime(self.prime_candidate(depth)),
            13 => Expr::Square(self.number(depth)),
            14 => Expr::Not(self.condition(below)),
            15..=16 => Expr::And(self.list(|soup| soup.condition(below))),
            17..=19 => Expr::Or(self.list(|soup| soup.condition(below))),
            20 => Expr::If {
                condition: self.condition(below),
                then: self.condition(below),
                otherwise: self.condition(below),
            },
            _ if self.dice.percent(30) => Expr::Truth(self.dice.percent(50)),
            _ => self.connected(),
        };
        self.add(expr)
    }

    fn set(&mut self) -> Domain {
        let starts: Vec<Int> = (0..self.dice.size(0..=4)).map(|_| self.integer()).collect();
        Domain::from_ranges(
            starts.into_iter().map(|low| (low.clone(), low + self.dice.pick(&[0, 0, 1, 2, 20]))),
        )
    }

    /// A number that stays within the range where the test for primes is proved.
    fn prime_candidate(&mut self, depth: usize) -> ExprId {
        if !self.cells_within(1 << 72) || self.dice.percent(25) {
            return self.small_number(depth.saturating_sub(1), 30);
        }
        let cells = self.list(Self::cell);
        self.add(Expr::Sum(cells))
    }

    fn connected(&mut self) -> Expr {
        let inside: Vec<ExprId> = (0..self.dice.size(0..=5)).map(|_| self.condition(0)).collect();
        let mut edges = Vec::new();
        for b in 0..inside.len() {
            for a in 0..b {
                if self.dice.percent(45) {
                    edges.push((a, b));
                }
            }
        }
        Expr::Connected { edges, inside }
    }
}
