//! The value of an expression.

use super::Lowering;
use crate::build::{Builder, Origin, Range, Value};
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::syntax::{Form, Node, Operator};
use dashu_base::BitTest;
use loshu_messages::{Message, say};
use loshu_model::Int;

pub type Link<'a> = (Operator, Node<'a>);

impl<'a> Lowering<'a> {
    pub(super) fn evaluate(&mut self, node: &'a Node<'a>) -> Result<Value> {
        self.depth += 1;
        let value = self.value_of(node);
        self.depth -= 1;
        let value = value.map_err(|error| error.at(node.span()))?;
        self.builder.spend(1 + value.weight()).map_err(|error| error.at(node.span()))?;
        self.notes.is_revised |= value.may_be_undefined_list() && !value.is_digits();
        Ok(value)
    }

    fn value_of(&mut self, node: &'a Node<'a>) -> Result<Value> {
        match &node.form {
            Form::Number(number) => {
                limits::BITS.check(number.bit_len())?;
                Ok(number.clone().into())
            }
            Form::Decimal(number) => Ok(number.clone().into()),
            Form::Name => self.look_up(&node.tokens[0]),
            Form::Group(inner) => self.evaluate(inner),
            Form::List(items) => {
                Value::list_of(items.iter().map(|item| self.evaluate(item)).collect::<Result<Vec<_>>>()?)
            }
            Form::Comprehension(item, clauses) => self.comprehension(item, clauses),
            Form::Call(arguments) => self.call(&node.tokens[0], arguments),
            Form::Index(list, indices) => self.index(node, list, indices),
            Form::Negate(operand) => self.number(operand).and_then(|value| self.builder.negate(&value)),
            Form::Not(operand) => self.condition(operand).and_then(|value| self.builder.not(&value)),
            Form::If(parts) => self.branches(parts),
            Form::Chain(..) if let Some(value) = self.run(node)? => Ok(value),
            Form::Chain(first, links) => self.chain(node, first, links),
        }
    }

    /// Operators of one precedence.
    fn chain(&mut self, whole: &Node, first: &'a Node<'a>, links: &'a [Link<'a>]) -> Result<Value> {
        use Operator::*;
        let (operator, _) = links[0];
        match operator {
            Implies | Or | And => self.connective(first, links),
            Range => self.range(whole, first, links),
            Add | Subtract => self.sum(first, links),
            Multiply | Divide | Div | Mod | Power => self.product(first, links),
            _ => self.comparisons(first, links),
        }
    }

    /// A number, or a condition, which counts as 1 or 0.
    pub(super) fn number(&mut self, node: &'a Node<'a>) -> Result<Value> {
        let value = self.evaluate(node)?;
        if value.is_list() { Err(value.not_a_number().at(node.span())) } else { Ok(value) }
    }

    pub(super) fn condition(&mut self, node: &'a Node<'a>) -> Result<Value> {
        let value = self.evaluate(node)?;
        if value.is_condition() { Ok(value) } else { Err(not_a_condition(&value).at(node.span())) }
    }

    /// `what` names the thing in messages.
    pub(super) fn constant_integer(&mut self, node: &'a Node<'a>, what: Message) -> Result<Int> {
        let value = self.number(node)?;
        integer(&value, &what).map_err(|error| error.at(node.span()))
    }

    /// A constant from `least` up, cut down to `most` if it is greater.
    pub(super) fn size(
        &mut self,
        node: &'a Node<'a>,
        what: Message,
        least: usize,
        most: usize,
    ) -> Result<usize> {
        let size = self.constant_integer(node, what.clone())?;
        if size < Int::from(least) {
            return Err(Error::new(say::too_small(what, least, quoted(size)))
                .with_hint(say::use_larger_number())
                .at(node.span()));
        }
        Ok(usize::try_from(size).map_or(most, |size| size.min(most)))
    }

    /// Works out a part that matters only where an earlier condition allows.
    pub(super) fn guarded(
        &mut self,
        evaluate: fn(&mut Self, &'a Node<'a>) -> Result<Value>,
        node: &'a Node<'a>,
    ) -> Result<Value> {
        self.guards += 1;
        let value = evaluate(self, node);
        self.guards -= 1;
        value
    }

    /// A constant condition skips the other branch, which may be undefined.
    fn branches(&mut self, [condition, then, otherwise]: &'a [Node<'a>; 3]) -> Result<Value> {
        match self.condition(condition)? {
            Value::Truth(truth) => self.evaluate(if truth { then } else { otherwise }),
            condition => {
                let then = self.guarded(Self::evaluate, then)?;
                let otherwise = self.guarded(Self::evaluate, otherwise)?;
                self.builder.branch(&condition, then, otherwise)
            }
        }
    }

    /// A constant that settles the answer skips the rest, as in `i = 1 or board[i - 1] < board[i]`.
    fn connective(&mut self, first: &'a Node<'a>, links: &'a [Link<'a>]) -> Result<Value> {
        let (operator, _) = links[0];
        let mut first = self.condition(first)?;
        if operator == Operator::Implies {
            first = self.builder.not(&first)?;
        }
        let is_and = operator == Operator::And;
        let settling_truth = !is_and;
        let mut conditions = vec![first];
        for (_, node) in links {
            if matches!(conditions.last(), Some(Value::Truth(truth)) if *truth == settling_truth) {
                break;
            }
            conditions.push(if is_and {
                self.condition(node)?
            } else {
                self.guarded(Self::condition, node)?
            });
        }
        if is_and { self.builder.all(conditions) } else { self.builder.any(conditions) }
    }

    fn range(&mut self, whole: &Node, low: &'a Node<'a>, links: &'a [Link<'a>]) -> Result<Value> {
        let [(_, high)] = links else {
            return Err(Error::new(say::range_has_two_ends()).with_hint(say::join_ranges()));
        };
        let range = Range {
            low: self.constant_integer(low, say::end_of_range())?,
            high: self.constant_integer(high, say::end_of_range())?,
        };
        self.remark_on_range(whole, [low, high], &range);
        Ok(Value::Range(range.into()))
    }

    /// Adds numbers, or joins lists.
    fn sum(&mut self, first: &'a Node<'a>, links: &'a [Link<'a>]) -> Result<Value> {
        let start = self.evaluate(first)?;
        if start.is_list() {
            return self.joined_lists(&start, links);
        }
        let mut terms = vec![start];
        for (operator, node) in links {
            let term = self.number(node)?;
            terms.push(if *operator == Operator::Add { term } else { self.builder.negate(&term)? });
        }
        self.builder.sum(terms)
    }

    fn joined_lists(&mut self, first: &Value, links: &'a [Link<'a>]) -> Result<Value> {
        let mut items = self.builder.items(first)?;
        let mut defined = vec![first.definedness()];
        for (operator, node) in links {
            let list = self.evaluate(node)?;
            if *operator != Operator::Add || !list.is_list() {
                return Err(Error::new(say::list_joins_only_list()).with_hint(say::add_or_change_items()));
            }
            items.extend(self.builder.items(&list)?);
            defined.push(list.definedness());
            limits::LIST.check(items.len())?;
        }
        self.builder.only_where_all(defined, Value::list(items, Origin::Other)?)
    }

    pub(super) fn product(&mut self, first: &'a Node<'a>, links: &'a [Link<'a>]) -> Result<Value> {
        let mut factors = vec![self.number(first)?];
        for (operator, node) in links {
            let right = self.number(node)?;
            let operation = match operator {
                Operator::Multiply => {
                    factors.push(right);
                    continue;
                }
                Operator::Divide => Builder::divide,
                Operator::Div => Builder::floor_divide,
                Operator::Mod => Builder::modulo,
                _ => Builder::power,
            };
            let left = self.builder.product(factors)?;
            factors = vec![operation(&mut self.builder, &left, &right)?];
        }
        self.builder.product(factors)
    }
}

pub fn not_a_condition(value: &Value) -> Error {
    let hint = if value.is_list() { say::use_all_or_any() } else { say::compare_it() };
    Error::new(say::condition_needed(value.description())).with_hint(hint)
}

/// The value, which `what` must be, as a constant whole number.
pub fn integer(value: &Value, what: &Message) -> Result<Int> {
    value.integer().ok_or_else(|| match value.constant() {
        Some(fraction) => {
            Error::new(say::not_whole(what, quoted(fraction))).with_hint(say::div_rounds_down())
        }
        None => not_constant(what),
    })
}

pub fn not_constant(what: &Message) -> Error {
    Error::new(say::not_constant(what)).with_hint(say::use_wide_constant())
}
