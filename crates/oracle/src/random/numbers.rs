//! Pools of every shape.

use super::Dice;
use crate::print::joined;
use loshu_model::{CellId, Domain, Int, Model, Pool};

/// What a `numbers` line says.
#[derive(Clone)]
pub struct Numbers {
    /// Ascending; an entry may stand twice.
    pub values: Vec<Int>,
    pub repeat: bool,
}

impl Numbers {
    /// Used up, larger than the puzzle, too small, with repeated entries, or repeating.
    pub fn any(dice: &mut Dice, cells: usize) -> Self {
        match dice.number(1..=100) {
            ..=40 => Self::different(dice, cells),
            41..=58 => {
                let spare = dice.size(1..=3);
                Self::different(dice, cells + spare)
            }
            59..=60 => Self::different(dice, cells.max(2) - 1),
            61..=76 => {
                let len = dice.size(1..=cells);
                let mut numbers = Self::different(dice, len);
                while numbers.values.len() < cells || dice.percent(25) {
                    numbers.values.push(dice.pick(&numbers.values));
                }
                numbers.values.sort();
                numbers
            }
            _ => {
                let len = dice.size(2..=(24 / cells).clamp(2, 6));
                Self { repeat: true, ..Self::different(dice, len) }
            }
        }
    }

    /// `len` different numbers: from 1, or shifted, scaled or sparse.
    pub fn different(dice: &mut Dice, len: usize) -> Self {
        if dice.percent(20) {
            let start = dice.number(-4..=3);
            let mut values = dice.some(&Self::evenly(start.into(), 1.into(), len + 4).values, len..=len);
            values.sort();
            return Self { values, repeat: false };
        }
        let start = dice.pick(&[1, 1, 1, 1, 0, 0, 2, -1, -(len as i64) / 2, -9, 30, 100]);
        Self::evenly(start.into(), dice.pick(&[1, 1, 1, 1, 1, 1, 2, 3, 10]).into(), len)
    }

    pub fn evenly(start: Int, step: Int, len: usize) -> Self {
        Self { values: (0..len).map(|at| &start + &step * at).collect(), repeat: false }
    }

    /// About as many numbers as a bit mask of some size holds, or a few spread as widely.
    pub fn wide(dice: &mut Dice, most: usize) -> Self {
        let span = dice.pick(&[31, 32, 33, 40, 63, 64, 65, 70, 127, 128, 129, 200, 256, 257, 1100]);
        let mut numbers = Self::evenly(dice.pick(&[1, 1, 0, -20, -64]).into(), 1.into(), span);
        while numbers.values.len() > most {
            numbers.values.remove(dice.size(1..=numbers.values.len() - 2));
        }
        Self { repeat: dice.percent(30), ..numbers }
    }

    /// The same pool, moved or stretched to where machine integers end.
    pub fn huge(mut self, dice: &mut Dice) -> Self {
        let edge = Int::ONE << dice.pick(&[15, 16, 30, 31, 32, 53, 59, 60, 61, 62, 63, 63, 64, 70, 127, 128]);
        let shift = &edge - dice.number(0..=6);
        let kind = dice.number(0..=4);
        let last = self.values.len() - 1;
        for (at, value) in self.values.iter_mut().enumerate() {
            *value = match kind {
                0 => &*value + &shift,
                1 => &*value - &shift,
                2 => &*value * &edge,
                3 if at == last => &*value + &edge,
                4 => &*value + &edge * (at as i64 % 3 - 1),
                _ => continue,
            };
        }
        self.values.sort();
        self
    }

    /// Values for `cells` cells, which the pool allows unless it is too small.
    pub fn draw(&self, dice: &mut Dice, cells: usize) -> Vec<Int> {
        let mut drawn = if self.repeat { Vec::new() } else { dice.some(&self.values, cells..=cells) };
        drawn.resize_with(cells, || dice.pick(&self.values));
        drawn
    }

    /// The least number plus the greatest.
    pub fn ends(&self) -> Int {
        &self.values[0] + &self.values[self.values.len() - 1]
    }

    /// A puzzle of `cells` cells that draw from this pool, with no rules yet.
    pub fn model(&self, cells: usize) -> Model {
        let mut model = Model::default();
        let domain: Domain = self.values.iter().cloned().collect();
        let cells: Vec<CellId> =
            (0..cells).map(|at| model.add_cell(format!("c{at}"), domain.clone())).collect();
        let entries = self.values.chunk_by(|a, b| a == b).map(|run| (run[0].clone(), run.len() as u32));
        if !self.repeat {
            model.pool = Some(Pool { cells, entries: entries.collect() });
        }
        model
    }
}

impl std::fmt::Display for Numbers {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let runs = self.values.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, _, .., last] => format!("{first}..{last}"),
            _ => joined(run, ", "),
        });
        write!(out, "numbers {}{}", joined(runs, ", "), if self.repeat { " repeat" } else { "" })
    }
}
