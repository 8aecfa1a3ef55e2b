//! One expression that has the value of a run of numbers, whatever signs its blanks hold.

use super::{Builder, Value};
use crate::error::Result;
use crate::signs::{Sign, Slot};
use loshu_model::{CellId, Int};
use rustc_hash::FxHashMap;

const ZERO: Value = Value::Small(0);
const ONE: Value = Value::Small(1);

/// One number of a run.
pub struct Operand {
    pub value: Value,
    /// Whether it is written so that `join` could put it beside another.
    pub can_join: bool,
}

pub struct RunMaker<'a> {
    builder: &'a mut Builder,
    /// What a blank may hold, in the order of its values.
    choices: &'a [Sign],
    /// Slot `i` is between operands `i` and `i + 1`.
    slots: &'a [Slot],
}

impl Builder {
    pub fn run_maker<'a>(&'a mut self, choices: &'a [Sign], slots: &'a [Slot]) -> RunMaker<'a> {
        RunMaker { builder: self, choices, slots }
    }

    /// Dividing by a written 0 only rules that choice out.
    pub fn operate(&mut self, sign: Sign, a: &Value, b: &Value) -> Result<Value> {
        match sign {
            Sign::Add => self.sum(vec![a.clone(), b.clone()]),
            Sign::Subtract => self.subtract(a, b),
            Sign::Multiply => self.product(vec![a.clone(), b.clone()]),
            Sign::Divide if b.constant().is_none_or(|divisor| !divisor.is_zero()) => self.divide(a, b),
            _ => self.nothing(),
        }
    }

    /// The base to the power of the number of digits.
    fn shift(&mut self, value: &Value, base: u32) -> Result<Value> {
        let (low, high) = self.value_bounds(value)?;
        let mut power = Int::from(base);
        let mut shift = Value::Small(base.into());
        while power <= high {
            let reaches =
                if power <= low { Value::Truth(true) } else { self.at_most(&power.clone().into(), value)? };
            power *= base;
            shift = self.choose(&reaches, &power.clone().into(), &shift)?;
        }
        Ok(shift)
    }
}

fn is_join(sign: Sign) -> bool {
    sign == Sign::Join
}

fn multiplies(sign: Sign) -> bool {
    matches!(sign, Sign::Multiply | Sign::Divide)
}

impl RunMaker<'_> {
    /// What `value` makes of the sign in a slot.
    fn by_sign(
        &mut self,
        slot: usize,
        mut value: impl FnMut(&mut Builder, Sign) -> Result<Value>,
    ) -> Result<Value> {
        match self.slots[slot] {
            Slot::Written(sign) => value(self.builder, sign),
            Slot::Blank(cell) => {
                let items =
                    self.choices.iter().map(|&sign| value(self.builder, sign)).collect::<Result<_>>()?;
                let index = self.builder.cell(cell)?;
                self.builder.element(&index, items)
            }
        }
    }

    /// The condition that the sign in a slot passes a test.
    fn holds(&mut self, slot: usize, test: fn(Sign) -> bool) -> Result<Value> {
        match self.slots[slot] {
            Slot::Written(sign) => Ok(Value::Truth(test(sign))),
            Slot::Blank(_) if !self.choices.iter().any(|&sign| test(sign)) => Ok(Value::Truth(false)),
            Slot::Blank(cell) => {
                let passing = (1..).zip(self.choices).filter(|(_, sign)| test(**sign));
                let cell = self.builder.cell(cell)?;
                self.builder.is_in(&cell, passing.map(|(place, _)| Int::from(place)).collect())
            }
        }
    }

    /// The value with the usual precedence. It is undefined where a join is one that no person could write.
    pub fn by_precedence(&mut self, operands: &[Operand], base: u32, leading_zeros: bool) -> Result<Value> {
        // The number that starts at each operand, with those that are joined to it.
        let mut numbers: Vec<Value> = operands.iter().map(|operand| operand.value.clone()).collect();
        let mut well_formed = Vec::new();
        // The place value of the last digit of the operand in hand.
        let mut place = ONE;
        for slot in (0..self.slots.len()).rev() {
            let left = &operands[slot];
            let right = &operands[slot + 1];
            let joins = self.holds(slot, is_join)?;
            if !(left.can_join && right.can_join) || joins.is_constant() {
                well_formed.push(self.builder.not(&joins)?);
                place = ONE;
                continue;
            }
            let can_be_written = self.can_be_joined(slot, &left.value, &right.value, leading_zeros)?;
            well_formed.push(self.builder.implies(&joins, can_be_written)?);
            let shift = self.builder.shift(&right.value, base)?;
            let wider = self.builder.product(vec![place, shift])?;
            place = self.builder.choose(&joins, &wider, &ONE)?;
            let head = self.builder.product(vec![left.value.clone(), place.clone()])?;
            let tail = self.builder.choose(&joins, &numbers[slot + 1], &ZERO)?;
            numbers[slot] = self.builder.sum(vec![head, tail])?;
        }
        let is_well_formed = self.builder.all(well_formed)?;
        let value = self.sum_of_terms(&numbers)?;
        self.builder.only_where(&is_well_formed, value)
    }

    /// The condition that two numbers can be written side by side.
    fn can_be_joined(
        &mut self,
        slot: usize,
        left: &Value,
        right: &Value,
        leading_zeros: bool,
    ) -> Result<Value> {
        let mut needs = Vec::new();
        for value in [left, right] {
            needs.extend([self.builder.is_integer(value)?, self.builder.at_most(&ZERO, value)?]);
        }
        if !leading_zeros {
            let goes_on = if slot == 0 { Value::Truth(false) } else { self.holds(slot - 1, is_join)? };
            let is_positive = self.builder.less(&ZERO, left)?;
            needs.push(self.builder.any(vec![goes_on, is_positive])?);
        }
        self.builder.all(needs)
    }

    /// Each number starts a term, which counts only if `+` or `-` is before it.
    fn sum_of_terms(&mut self, numbers: &[Value]) -> Result<Value> {
        let mut terms = Vec::new();
        // The product of the factors that follow the number in hand within its term.
        let mut rest = ONE;
        let mut has_factors = false;
        for slot in (0..self.slots.len()).rev() {
            let number = &numbers[slot + 1];
            let term = self.builder.product(vec![number.clone(), rest.clone()])?;
            terms.push(self.by_sign(slot, |builder, sign| match sign {
                Sign::Add => Ok(term.clone()),
                Sign::Subtract => builder.negate(&term),
                _ => Ok(ZERO),
            })?);
            has_factors |= !matches!(self.holds(slot, multiplies)?, Value::Truth(false));
            if has_factors {
                let factor = self.by_sign(slot, |builder, sign| {
                    if multiplies(sign) { builder.operate(sign, &ONE, number) } else { Ok(ONE) }
                })?;
                let goes_on = self.holds(slot, Sign::is_tight)?;
                let longer = self.builder.product(vec![factor, rest])?;
                rest = self.builder.choose(&goes_on, &longer, &ONE)?;
            }
        }
        terms.push(self.builder.product(vec![numbers[0].clone(), rest])?);
        self.builder.sum(terms)
    }

    /// The value of the tree that `cell` numbers.
    pub fn bracketed(&mut self, operands: &[Operand], cell: CellId) -> Result<Value> {
        // The values of all the trees over the operands from one place to another, in the order of `Bracketing`.
        let mut trees = FxHashMap::<(usize, usize), Vec<Value>>::default();
        for (at, operand) in operands.iter().enumerate() {
            trees.insert((at, at), vec![operand.value.clone()]);
        }
        for signs in 1..operands.len() {
            for first in 0..operands.len() - signs {
                let last = first + signs;
                let mut made = Vec::new();
                for slot in (first..last).rev() {
                    for left in &trees[&(first, slot)] {
                        for right in &trees[&(slot + 1, last)] {
                            made.push(
                                self.by_sign(slot, |builder, sign| builder.operate(sign, left, right))?,
                            );
                        }
                    }
                }
                trees.insert((first, last), made);
            }
        }
        let index = self.builder.cell(cell)?;
        self.builder.element(&index, trees.remove(&(0, operands.len() - 1)).unwrap_or_default())
    }
}
