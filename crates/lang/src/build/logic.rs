//! Conditions, and choices by them.

use super::{Builder, Value};
use crate::error::Result;
use loshu_model::{Comparison, Domain, Expr, ExprId};

impl Builder {
    pub fn compare(&mut self, comparison: Comparison, a: &Value, b: &Value) -> Result<Value> {
        let (Value::Small(a), Value::Small(b)) = (a, b) else {
            return self.apply_two(a, b, |a, b| Expr::Compare(comparison, a, b));
        };
        Ok(Value::Truth(match comparison {
            Comparison::Equal => a == b,
            Comparison::NotEqual => a != b,
            Comparison::Less => a < b,
            Comparison::LessOrEqual => a <= b,
        }))
    }

    pub fn equal(&mut self, a: &Value, b: &Value) -> Result<Value> {
        for (multiple, known) in [(a, b), (b, a)] {
            if let Some(condition) = self.is_known_lcm(multiple, known)? {
                return Ok(condition);
            }
        }
        self.compare(Comparison::Equal, a, b)
    }

    pub fn less(&mut self, a: &Value, b: &Value) -> Result<Value> {
        self.compare(Comparison::Less, a, b)
    }

    pub fn at_most(&mut self, a: &Value, b: &Value) -> Result<Value> {
        self.compare(Comparison::LessOrEqual, a, b)
    }

    pub fn not(&mut self, condition: &Value) -> Result<Value> {
        match condition {
            Value::Truth(truth) => Ok(Value::Truth(!truth)),
            _ => self.apply_one(condition, Expr::Not),
        }
    }

    pub fn all(&mut self, conditions: Vec<Value>) -> Result<Value> {
        self.connect(conditions, true)
    }

    pub fn any(&mut self, conditions: Vec<Value>) -> Result<Value> {
        self.connect(conditions, false)
    }

    /// `neutral` is the truth that changes nothing: true for "and".
    fn connect(&mut self, mut conditions: Vec<Value>, neutral: bool) -> Result<Value> {
        conditions.retain(|condition| !matches!(condition, Value::Truth(truth) if *truth == neutral));
        match &conditions[..] {
            [] => Ok(Value::Truth(neutral)),
            [only] => Ok(only.clone()),
            several if several.iter().any(|condition| condition.id().is_none()) => Ok(Value::Truth(!neutral)),
            several => self.apply(several, if neutral { Expr::And } else { Expr::Or }),
        }
    }

    pub fn implies(&mut self, premise: &Value, conclusion: Value) -> Result<Value> {
        let unless = self.not(premise)?;
        self.any(vec![unless, conclusion])
    }

    pub fn choose(&mut self, condition: &Value, then: &Value, otherwise: &Value) -> Result<Value> {
        if let Value::Truth(truth) = condition {
            return Ok(if *truth { then } else { otherwise }.clone());
        }
        let operands = [condition, then, otherwise].map(Value::clone);
        let make = |ids: Vec<ExprId>| Expr::If { condition: ids[0], then: ids[1], otherwise: ids[2] };
        match self.apply(&operands, make)? {
            Value::Term(id) if then.is_condition() && otherwise.is_condition() => Ok(Value::Condition(id)),
            chosen => Ok(chosen),
        }
    }

    /// The item at `index`, from 1, where the index depends on cells.
    pub fn element(&mut self, index: &Value, items: Vec<Value>) -> Result<Value> {
        if items.is_empty() {
            return self.nothing();
        }
        let is_condition = items.iter().all(Value::is_condition);
        let index = self.id(index)?;
        let items = items.iter().map(|item| self.id(item)).collect::<Result<_>>()?;
        let item = Value::Term(self.add(Expr::Element { index, items })?);
        if is_condition { self.equal(&item, &Value::Small(1)) } else { Ok(item) }
    }

    pub fn is_defined(&mut self, value: &Value) -> Result<Value> {
        if self.is_total(value) { Ok(Value::Truth(true)) } else { self.equal(value, value) }
    }

    /// The condition that it is defined, and a whole number.
    pub fn is_integer(&mut self, value: &Value) -> Result<Value> {
        if self.is_whole(value) {
            return self.is_defined(value);
        }
        if value.id().is_none() {
            return Ok(Value::Truth(false));
        }
        let remainder = self.modulo(value, &Value::Small(1))?;
        self.equal(&remainder, &Value::Small(0))
    }

    pub fn is_in(&mut self, value: &Value, set: Domain) -> Result<Value> {
        self.apply(std::slice::from_ref(value), |ids| Expr::In(ids[0], set))
    }

    pub fn is_prime(&mut self, value: &Value) -> Result<Value> {
        self.apply_one(value, Expr::Prime)
    }

    pub fn is_square(&mut self, value: &Value) -> Result<Value> {
        self.apply_one(value, Expr::Square)
    }
}
