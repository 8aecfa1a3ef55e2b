//! Comparisons of numbers and of lists, and `in`.

use super::Lowering;
use super::evaluate::Link;
use crate::build::Value;
use crate::error::{Error, Result};
use crate::syntax::{Form, Node, Operator};
use loshu_messages::say;
use loshu_model::{Comparison, Domain, Span};

/// One side of a comparison.
struct Side {
    value: Value,
    span: Span,
}

impl<'a> Lowering<'a> {
    /// A chain such as `a < b <= c`.
    pub(super) fn comparisons(&mut self, first: &'a Node<'a>, links: &'a [Link<'a>]) -> Result<Value> {
        if let Some(value) = self.with_remainder(first, links)? {
            return Ok(value);
        }
        self.remark_on_chain(first, links);
        let mut left = self.side(first)?;
        let mut conditions = Vec::new();
        for (at, (operator, node)) in links.iter().enumerate() {
            if matches!(operator, Operator::In | Operator::NotIn) {
                if at + 1 < links.len() {
                    return Err(Error::new(say::comparison_after_in()).with_hint(say::put_and_between()));
                }
                conditions.push(self.membership(&left, node, *operator == Operator::NotIn)?);
            } else {
                let right = self.side(node)?;
                conditions.push(self.comparison(&left, *operator, &right)?);
                left = right;
            }
        }
        self.builder.all(conditions)
    }

    fn side(&mut self, node: &'a Node<'a>) -> Result<Side> {
        Ok(Side { value: self.evaluate(node)?, span: node.span() })
    }

    fn comparison(&mut self, left: &Side, operator: Operator, right: &Side) -> Result<Value> {
        let a = &left.value;
        let b = &right.value;
        if a.is_list() != b.is_list() {
            let list = if a.is_list() { left } else { right };
            return Err(list.value.not_a_number().at(list.span));
        }
        let (comparison, a, b) = match operator {
            Operator::Equal if !a.is_list() => return self.builder.equal(a, b),
            Operator::Equal => (Comparison::Equal, a, b),
            Operator::NotEqual => (Comparison::NotEqual, a, b),
            Operator::Less => (Comparison::Less, a, b),
            Operator::Greater => (Comparison::Less, b, a),
            Operator::LessOrEqual => (Comparison::LessOrEqual, a, b),
            _ => (Comparison::LessOrEqual, b, a),
        };
        let condition = self.builder.relate(self.scope.base, comparison, a, b)?;
        if comparison == Comparison::Equal {
            self.word_runs(a, b, &condition);
            self.word_runs(b, a, &condition);
        }
        Ok(condition)
    }

    /// `left in list`, or `left not in list`.
    fn membership(&mut self, left: &Side, list: &'a Node<'a>, negated: bool) -> Result<Value> {
        let value = &left.value;
        if value.is_list() {
            return self.row_of_table(value, list, negated).map_err(|error| error.at(left.span));
        }
        if let Form::Chain(low, links) = &list.form
            && let [(Operator::Range, high)] = &links[..]
        {
            let low = self.number(low)?;
            let high = self.number(high)?;
            if !low.is_constant() || !high.is_constant() {
                return self.builder.member_of_range(value, &low, &high, negated);
            }
        }
        match self.evaluate(list)? {
            Value::Range(range) => self.builder.member_of_set(
                value,
                Domain::range(range.low.clone(), range.high.clone()),
                negated,
            ),
            members if members.is_list() => {
                let items = self.flat_items("in", &members).map_err(|error| error.at(list.span()))?;
                let is_member = self.builder.member(value, &items, negated)?;
                self.builder.only_where(&members.definedness(), is_member)
            }
            other => Err(Error::new(say::in_needs_list(other.description()))
                .with_hint(say::write_list_or_digits())
                .at(list.span())),
        }
    }

    /// `[a, b] in [[1, 2], [3, 4]]`.
    fn row_of_table(&mut self, row: &Value, table: &'a Node<'a>, negated: bool) -> Result<Value> {
        let table = self.evaluate(table)?;
        let rows = self.builder.items(&table)?;
        if rows.iter().any(|item| !item.value.is_list()) {
            return Err(row.not_a_number());
        }
        let is_among = self.builder.is_among(self.scope.base, row, &rows, negated)?;
        self.builder.only_where(&table.definedness(), is_among)
    }
}
