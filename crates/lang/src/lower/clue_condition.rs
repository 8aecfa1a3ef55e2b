//! What one clue demands: its kind's condition, on its cells and its label.

use super::Lowering;
use super::evaluate::not_a_condition;
use crate::build::{Origin, Value};
use crate::clues::{Clue, ClueConstant};
use crate::error::{ErrorKind, Result};
use crate::syntax::{Form, Function, Node, Operator};
use loshu_model::Span;

/// The parts of a condition that `and` joins.
fn conjuncts<'a>(condition: &'a Node<'a>) -> Vec<&'a Node<'a>> {
    if matches!(condition.form, Form::Group(_)) || condition.operator() == Some(Operator::And) {
        return condition.parts().into_iter().flat_map(conjuncts).collect();
    }
    vec![condition]
}

pub fn mentions(node: &Node, name: &str) -> bool {
    node.tokens.iter().any(|token| token.is(name))
}

/// The parts of a kind's condition that are left when these constants are not given.
pub fn parts_without<'a, 'b>(
    kind: &'a Function<'a>,
    names: impl Iterator<Item = &'b str>,
) -> Vec<&'a Node<'a>> {
    let mut parts = vec![&kind.body];
    for name in names {
        parts = parts.into_iter().flat_map(conjuncts).filter(|part| !mentions(part, name)).collect();
    }
    parts
}

impl<'a> Lowering<'a> {
    pub(super) fn definition_of(&self, clue: &Clue) -> Result<&'a Function<'a>> {
        self.function(&clue.kind.name).ok_or_else(|| self.unknown(&clue.kind.name))
    }

    /// The values of its kind's parameters, up to those that have their defaults.
    pub(super) fn arguments_for(&mut self, clue: &Clue) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        for cells in clue.cell_arguments() {
            values.push(if clue.kind.shape.takes_single_cells() {
                self.builder.cell(cells[0])?
            } else {
                self.cell_list(cells.iter().copied(), Origin::Other)?
            });
        }
        for constant in &clue.constants {
            values.push(match constant {
                ClueConstant::Number(number) => number.clone().into(),
                // Nothing looks at one that is not given.
                _ => Value::list_of(constant.numbers().iter().cloned().map(Value::from))?,
            });
        }
        Ok(values)
    }

    /// `call` is the place of the clue.
    pub(super) fn condition_of(&mut self, clue: &Clue, call: Span) -> Result<Value> {
        let function = self.definition_of(clue)?;
        let values = self.arguments_for(clue)?;
        let constants = clue.kind.constants.iter().zip(&clue.constants);
        let not_given = constants.filter(|(_, constant)| **constant == ClueConstant::NotGiven);
        let parts = parts_without(function, not_given.map(|(name, _)| name.as_str()));
        let mut conditions = Vec::new();
        for part in parts {
            let value = self.apply_part(function, part, values.clone(), call)?;
            if !value.is_condition() {
                return Err(not_a_condition(&value).at(part.span()));
            }
            conditions.push(value);
        }
        if conditions.len() == 1 { Ok(conditions.remove(0)) } else { self.builder.all(conditions) }
    }

    /// The same, but a lone number becomes a list of one if the kind needs a list. A label does not show which it is.
    pub(super) fn condition_of_label(&mut self, clue: &mut Clue, call: Span) -> Result<Value> {
        let condition = self.condition_of(clue, call);
        if let (Err(error), [ClueConstant::Number(only)]) = (&condition, &clue.constants[..])
            && error.kind() == ErrorKind::Input
        {
            let listed = Clue { constants: vec![ClueConstant::List(vec![only.clone()])], ..clue.clone() };
            if let Ok(condition) = self.condition_of(&listed, call) {
                *clue = listed;
                return Ok(condition);
            }
        }
        condition
    }
}
