//! The families that are made of random expressions.

use super::Dice;
use super::numbers::Numbers;
use super::soup::Soup;
use crate::rewrite::rebuild;
use loshu_model::{CellId, Domain, Expr, ExprId, Given, Group, Int, Model, Permutation};
use std::sync::Arc;

/// A model whose rules are all made to hold for one filling, so that it has a solution.
struct Planted {
    model: Model,
    filling: Vec<Int>,
}

impl Planted {
    fn new(dice: &mut Dice, numbers: &Numbers, cells: usize) -> Self {
        Self { model: numbers.model(cells), filling: numbers.draw(dice, cells) }
    }

    fn add_free_cells(&mut self, dice: &mut Dice, count: usize) {
        for _ in 0..count {
            let len = dice.size(1..=5);
            let values = Numbers::different(dice, len).values;
            self.filling.push(dice.pick(&values));
            self.model.add_cell(format!("c{}", self.model.cells.len()), Domain::from_iter(values));
        }
    }

    fn cells(&self) -> Vec<CellId> {
        (0..self.filling.len() as u32).map(CellId).collect()
    }

    fn add_rules(&mut self, dice: &mut Dice, cells: &[CellId], most_depth: usize) {
        let depths: Vec<usize> = (0..dice.size(1..=3)).map(|_| dice.size(1..=most_depth)).collect();
        let mut soup = Soup::new(&mut self.model, dice, cells.to_vec());
        let rules: Vec<Expr> = depths.into_iter().map(|depth| soup.rule(depth, &self.filling)).collect();
        for rule in rules {
            self.model.require(rule);
        }
    }

    /// Now and then adds a given, which may be wrong, or a group that has nothing to do with the rules.
    fn finish(mut self, dice: &mut Dice) -> Model {
        while dice.percent(12) {
            let cell = dice.pick(&self.cells());
            let mut value = self.filling[cell.index()].clone();
            if dice.percent(10) {
                value += 1;
            }
            self.model.givens.push(Given { cell, value });
        }
        if self.model.up_to.is_none() && dice.percent(15) {
            self.model.up_to = Some(Arc::new(random_group(dice, self.filling.len()).into()));
        }
        self.model
    }
}

/// A group of at most 48 exchanges.
fn random_group(dice: &mut Dice, cells: usize) -> Group {
    loop {
        let generators: Vec<Permutation> = (0..dice.size(1..=2)).map(|_| equal_cycles(dice, cells)).collect();
        if let Some(group) = Group::generate(cells, &generators, 48) {
            return group;
        }
    }
}

/// An exchange whose cycles all have one length.
fn equal_cycles(dice: &mut Dice, cells: usize) -> Permutation {
    let mut permutation: Permutation = (0..cells as u32).collect();
    let len = dice.pick(&[2, 2, 2, 3, 3, 4, cells]).min(cells);
    for cycle in dice.order(cells).chunks_exact(len).take(dice.pick(&[1, cells, cells])) {
        for at in 0..len {
            permutation[cycle[at]] = cycle[(at + 1) % len] as u32;
        }
    }
    permutation
}

pub fn soup(dice: &mut Dice) -> Model {
    let cells = dice.size(1..=5);
    let numbers = Numbers::any(dice, cells);
    let mut puzzle = Planted::new(dice, &numbers, cells);
    let free = dice.pick(&[0, 0, 1, 2]);
    puzzle.add_free_cells(dice, free);
    puzzle.add_rules(dice, &puzzle.cells(), 3);
    puzzle.finish(dice)
}

pub fn extremes(dice: &mut Dice) -> Model {
    let cells = dice.size(1..=4);
    let numbers = if dice.percent(40) {
        Numbers::wide(dice, [1100, 129, 20, 8][cells - 1])
    } else {
        Numbers::any(dice, cells).huge(dice)
    };
    let mut puzzle = Planted::new(dice, &numbers, cells);
    let free = dice.pick(&[0, 0, 1]);
    puzzle.add_free_cells(dice, free);
    puzzle.add_rules(dice, &puzzle.cells(), 2);
    puzzle.finish(dice)
}

pub fn parts(dice: &mut Dice) -> Model {
    let cells = dice.size(2..=6);
    let numbers = Numbers::any(dice, cells);
    let mut puzzle = Planted::new(dice, &numbers, cells);
    let free = dice.size(0..=3);
    puzzle.add_free_cells(dice, free);
    let mut cells = puzzle.cells();
    if dice.percent(40) {
        dice.shuffle(&mut cells);
    }
    for part in cells.chunks(dice.size(1..=3)) {
        if dice.percent(65) {
            puzzle.add_rules(dice, part, 1);
        }
    }
    puzzle.finish(dice)
}

/// Random rules with all their images under a group, perhaps with the pool turned end for end too.
pub fn symmetric(dice: &mut Dice) -> Model {
    let cells = dice.size(2..=6);
    let numbers = Numbers::any(dice, cells);
    let mut puzzle = Planted::new(dice, &numbers, cells);
    let some_cells = dice.some(&puzzle.cells(), 2..=4);
    puzzle.add_rules(dice, &some_cells, 2);
    let group = random_group(dice, cells);
    let ends = if dice.percent(30) { Some(numbers.ends()) } else { None };
    let model = &mut puzzle.model;
    for rule in std::mem::take(&mut model.rules).into_iter().take(2) {
        let mut images: Vec<ExprId> = Vec::new();
        for element in group.elements() {
            images.push(image(model, rule.condition, element, None));
            if let Some(ends) = &ends {
                images.push(image(model, rule.condition, element, Some(ends)));
            }
        }
        if dice.percent(15) {
            images.swap_remove(dice.size(0..=images.len() - 1));
        }
        if dice.percent(75) {
            for image in images {
                model.require(model.exprs[image].clone());
            }
        } else {
            model.require(Expr::Or(images));
        }
    }
    let named = match dice.number(0..=3) {
        0 => Some(group),
        1 => Group::generate(cells, &[dice.pick(group.elements())], usize::MAX),
        _ => None,
    };
    model.up_to = named.map(|group| Arc::new(group.into()));
    puzzle.finish(dice)
}

/// The rule with its cells exchanged and, if `ends` is there, each taken from it.
fn image(model: &mut Model, rule: ExprId, exchange: &Permutation, ends: Option<&Int>) -> ExprId {
    rebuild(&mut model.exprs, rule, &mut |exprs, expr| {
        let Expr::Cell(cell) = expr else { return };
        *cell = CellId(exchange[cell.index()]);
        if let Some(ends) = ends {
            let cell = exprs.add(expr.clone());
            *expr = Expr::Sum(vec![exprs.integer(ends.clone()), exprs.add(Expr::Negate(cell))]);
        }
    })
}
