//! Arithmetic on values.
//!
//! Nothing that depends on cells folds to a constant, not even times zero: it may be undefined.

use super::{Builder, Item, Origin, Value};
use crate::error::{Error, Result, quoted};
use loshu_messages::say;
use loshu_model::{Expr, ExprId, Int, Rational};

/// A numeral, cut at one of its places.
struct Cut {
    base: u32,
    high: Vec<Value>,
    low: Vec<Value>,
}

impl Builder {
    pub fn sum(&mut self, terms: Vec<Value>) -> Result<Value> {
        self.gather(terms, 0, i64::checked_add, Expr::Sum)
    }

    pub fn product(&mut self, factors: Vec<Value>) -> Result<Value> {
        // So `A.BC × 100` is the word `ABC`, whose digits are known.
        if let [quotient, factor] = &factors[..]
            && let Some((dividend, divisor)) = self.as_quotient(quotient)
            && factor.constant() == Some(divisor)
        {
            return Ok(dividend);
        }
        self.gather(factors, 1, i64::checked_mul, Expr::Product)
    }

    /// The dividend and the divisor of a value that is divided by a constant other than 0.
    pub fn as_quotient(&self, value: &Value) -> Option<(Value, Rational)> {
        let exprs = &self.model.exprs;
        let Expr::Divide(dividend, divisor) = exprs[value.id()?] else { return None };
        let Expr::Constant(divisor) = &exprs[divisor] else { return None };
        (!divisor.is_zero()).then(|| (Value::Term(dividend), divisor.clone()))
    }

    /// Joins the constants among the operands into one, which comes last.
    fn gather(
        &mut self,
        operands: Vec<Value>,
        neutral: i64,
        quickly: fn(i64, i64) -> Option<i64>,
        make: fn(Vec<ExprId>) -> Expr,
    ) -> Result<Value> {
        let mut constant = Value::Small(neutral);
        let mut open = Vec::new();
        for operand in operands {
            match (&constant, &operand) {
                (Value::Small(a), Value::Small(b)) if let Some(joined) = quickly(*a, *b) => {
                    constant = Value::Small(joined);
                }
                _ if operand.id().is_some() => open.push(operand),
                _ => constant = self.apply(&[constant, operand], make)?,
            }
        }
        if open.is_empty() {
            return Ok(constant);
        }
        if !matches!(constant, Value::Small(value) if value == neutral) {
            open.push(constant);
        }
        match &open[..] {
            [Value::Term(id) | Value::Condition(id)] => Ok(Value::Term(*id)),
            _ => self.apply(&open, make),
        }
    }

    pub fn negate(&mut self, value: &Value) -> Result<Value> {
        match value {
            Value::Small(small) if let Some(negated) = small.checked_neg() => Ok(Value::Small(negated)),
            _ => self.apply_one(value, Expr::Negate),
        }
    }

    pub fn subtract(&mut self, a: &Value, b: &Value) -> Result<Value> {
        let negated = self.negate(b)?;
        self.sum(vec![a.clone(), negated])
    }

    pub fn abs(&mut self, value: &Value) -> Result<Value> {
        self.apply_one(value, Expr::Abs)
    }

    pub fn divide(&mut self, a: &Value, b: &Value) -> Result<Value> {
        self.apply_two(a, b, Expr::Divide)
    }

    pub fn power(&mut self, a: &Value, b: &Value) -> Result<Value> {
        self.apply_two(a, b, Expr::Power)
    }

    pub fn floor_divide(&mut self, a: &Value, b: &Value) -> Result<Value> {
        if let Some(Cut { base, high, .. }) = self.cut_numeral(a, b)? {
            return self.numeral(base, &high);
        }
        match (a, b) {
            (Value::Small(a), Value::Small(b @ 1..)) => Ok(Value::Small(a.div_euclid(*b))),
            (Value::Term(_), Value::Small(1)) if self.is_whole(a) => Ok(a.clone()),
            _ => self.apply_two(a, b, Expr::FloorDivide),
        }
    }

    pub fn modulo(&mut self, a: &Value, b: &Value) -> Result<Value> {
        if let Some(Cut { base, low, .. }) = self.cut_numeral(a, b)? {
            return self.numeral(base, &low);
        }
        match (a, b) {
            (Value::Small(a), Value::Small(b @ 1..)) => Ok(Value::Small(a.rem_euclid(*b))),
            (_, Value::Small(base)) if self.as_cell(a).is_some() && self.is_digit(a, *base)? => Ok(a.clone()),
            _ => self.apply_two(a, b, Expr::Modulo),
        }
    }

    pub fn numeral(&mut self, base: u32, digits: &[Value]) -> Result<Value> {
        match digits {
            [_] | [] => self.sum(digits.to_vec()),
            _ => self.apply(digits, |digits| Expr::Numeral { base, digits }),
        }
    }

    /// The base and the digits of a value that is a numeral.
    pub fn numeral_digits(&self, value: &Value) -> Option<(u32, Vec<Value>)> {
        let Expr::Numeral { base, digits } = &self.model.exprs[value.id()?] else { return None };
        let digit = |&id: &ExprId| match &self.model.exprs[id] {
            Expr::Constant(constant) => constant.clone().into(),
            _ => Value::Term(id),
        };
        Some((*base, digits.iter().map(digit).collect()))
    }

    /// A whole number that the value is never below.
    pub fn least(&mut self, value: &Value) -> Result<Int> {
        let (low, _) = self.value_bounds(value)?;
        Ok(low)
    }

    /// A whole number that the value is never above.
    pub fn greatest(&mut self, value: &Value) -> Result<Int> {
        let (_, high) = self.value_bounds(value)?;
        Ok(high)
    }

    /// Whether it is known to be a whole number from `least` to `most` under every filling.
    pub(super) fn is_surely_within(&mut self, value: &Value, least: &Int, most: &Int) -> Result<bool> {
        let has_bounds = self.has_domains || value.is_constant();
        if !has_bounds || !self.is_total(value) || !self.is_whole(value) {
            return Ok(false);
        }
        let (low, high) = self.value_bounds(value)?;
        Ok(*least <= low && high <= *most)
    }

    fn is_digit(&mut self, value: &Value, base: i64) -> Result<bool> {
        self.is_surely_within(value, &Int::ZERO, &(Int::from(base) - Int::ONE))
    }

    /// `None` unless `value` is a word and `place` one of its place values.
    fn cut_numeral(&mut self, value: &Value, place: &Value) -> Result<Option<Cut>> {
        let (Some((base, mut digits)), Some(place)) = (self.numeral_digits(value), place.integer()) else {
            return Ok(None);
        };
        self.spend(digits.len())?;
        let places = std::iter::successors(Some(Int::from(base)), |place| Some(place * base));
        let Some(below) = places.take(digits.len() - 1).position(|other| other == place) else {
            return Ok(None);
        };
        for digit in &digits {
            if !self.is_digit(digit, base.into())? {
                return Ok(None);
            }
        }
        let low = digits.split_off(digits.len() - 1 - below);
        Ok(Some(Cut { base, high: digits, low }))
    }

    /// The digits of a number, of which the leading ones are there only if it is large enough.
    pub fn digits(&mut self, base: u32, value: &Value) -> Result<Value> {
        let (low, high) = self.value_bounds(value)?;
        if let Some(constant) = value.constant().filter(|_| low < Int::ZERO || !self.is_whole(value)) {
            return Err(Error::new(say::no_digits(quoted(constant))).with_hint(say::digits_takes_natural()));
        }
        let mut number = value.clone();
        if low < Int::ZERO {
            let is_natural = self.at_most(&Value::Small(0), value)?;
            let nothing = self.nothing()?;
            number = self.choose(&is_natural, value, &nothing)?;
        }
        let mut items = Vec::new();
        let mut place = Int::ONE;
        while items.is_empty() || place <= high {
            let unit = Value::from(place.clone());
            let shifted = self.floor_divide(&number, &unit)?;
            let value = self.modulo(&shifted, &Value::Small(base.into()))?;
            let is_sure = items.is_empty() || place <= low;
            let present = if is_sure { None } else { self.at_most(&unit, &number)?.id() };
            items.push(Item { value, present });
            place *= base;
        }
        items.reverse();
        let defined = self.is_integer(&number)?;
        Value::partial_list(items, Origin::Digits(number), defined.id())
    }

    /// The numbers written side by side; undefined unless each is whole and not negative.
    pub fn concat(&mut self, base: u32, items: &[Item]) -> Result<Value> {
        let mut are_digits = true;
        for item in items {
            are_digits &= self.is_digit(&item.value, base.into())?;
        }
        if are_digits {
            return self.number(base, items);
        }
        let mut joined = Value::Small(0);
        let mut conditions = Vec::new();
        for item in items {
            if let Some(constant) = item.value.constant()
                && item.is_sure()
                && item.value.integer().is_none_or(|integer| integer < Int::ZERO)
            {
                return Err(
                    Error::new(say::no_digits(quoted(constant))).with_hint(say::concat_takes_natural())
                );
            }
            let is_natural = self.is_natural(&item.value)?;
            conditions.push(self.implies(&item.presence(), is_natural)?);
            let place = self.place_above(base, &item.value)?;
            let place = self.choose(&item.presence(), &place, &Value::Small(1))?;
            let shifted =
                if matches!(joined, Value::Small(0)) { joined } else { self.product(vec![joined, place])? };
            let own = self.choose(&item.presence(), &item.value, &Value::Small(0))?;
            joined = self.sum(vec![shifted, own])?;
        }
        self.only_where_all(conditions, joined)
    }

    /// The condition that it is defined, whole and not negative.
    pub(super) fn is_natural(&mut self, value: &Value) -> Result<Value> {
        let mut conditions = vec![self.is_integer(value)?];
        if self.least(value)? < Int::ZERO {
            conditions.push(self.at_most(&Value::Small(0), value)?);
        }
        self.all(conditions)
    }

    /// The place value of the digit that would come before a natural number's first.
    fn place_above(&mut self, base: u32, value: &Value) -> Result<Value> {
        let (low, high) = self.value_bounds(value)?;
        let mut place = Int::from(base);
        let mut terms = vec![place.clone().into()];
        while place <= high {
            let reaches =
                if place <= low { Value::Truth(true) } else { self.at_most(&place.clone().into(), value)? };
            terms.push(self.product(vec![reaches, (&place * (base - 1)).into()])?);
            place *= base;
        }
        self.sum(terms)
    }
}
