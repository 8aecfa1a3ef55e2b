//! One operation of a circuit, and its exact value. It means what the model's expression of that name does.

use super::{Fraction, Stock};
use crate::problem::{Constraint, Definition, ValueSet, Var};
use loshu_model::{Comparison, Expr, Exprs};
use std::sync::Arc;

/// An index into a circuit's gates.
pub type GateId = usize;

#[derive(Clone, Debug)]
pub struct Gate {
    pub operation: Operation,
    /// Earlier gates.
    pub operands: Vec<GateId>,
}

#[derive(Clone, Debug)]
pub enum Operation {
    Constant(Fraction),
    /// The code of a searched variable.
    Input(Var),
    Sum,
    Product,
    Negate,
    Abs,
    Divide,
    /// The first operand chooses among the others, from 1.
    Element,
    If,
    Compare(Comparison),
    In(ValueSet),
    Not,
    And,
    Or,
    /// One copy of the operand, and the union of such copies. Both are undefined if the stock is too small.
    OneCopy(Arc<Stock>),
    Draw(Arc<Stock>),
    /// Any other expression, which the model's own evaluator works out.
    Other(Arc<Expr>),
    /// Parts of the normal form. The operands are these variables.
    Defined(Arc<Definition>, Vec<Var>),
    Holds(Arc<Constraint>, Vec<Var>),
}

impl Operation {
    /// Whether its operands may be gathered in any order and grouping.
    pub fn accumulates(&self) -> bool {
        matches!(self, Self::Sum | Self::Product | Self::And | Self::Or | Self::Draw(_))
    }
}

impl Gate {
    /// Its value, given those of the gates before it. `codes` has room for every variable, and holds the input's.
    #[inline]
    pub fn value(&self, values: &[Fraction], codes: &mut [i64]) -> Fraction {
        let operand = |at: usize| &values[self.operands[at]];
        let mut operands = self.operands.iter().map(|&gate| &values[gate]);
        match &self.operation {
            Operation::Constant(value) => value.clone(),
            Operation::Input(var) => codes[*var].into(),
            Operation::Sum => operands.skip(1).fold(operand(0).clone(), |sum, term| sum.plus(term)),
            Operation::Product => operands.skip(1).fold(operand(0).clone(), |all, factor| all.times(factor)),
            Operation::Negate => operand(0).negated(),
            Operation::Abs => operand(0).abs(),
            Operation::Divide => operand(0).over(operand(1)),
            Operation::Element | Operation::If => match self.chosen(operand(0)) {
                Some(item) => values[item].clone(),
                None => Fraction::Undefined,
            },
            Operation::Compare(comparison) => operand(0).compares(*comparison, operand(1)).into(),
            Operation::In(set) => operand(0).whole().is_some_and(|value| set.contains(value)).into(),
            Operation::Not => (!operand(0).is_true()).into(),
            Operation::And => operands.all(Fraction::is_true).into(),
            Operation::Or => operands.any(Fraction::is_true).into(),
            _ => self.rare_value(values, codes).unwrap_or(Fraction::Undefined),
        }
    }

    /// The operand that an `Element` or an `If` stands for, when its first has this value.
    #[inline]
    pub fn chosen(&self, first: &Fraction) -> Option<GateId> {
        if let Operation::If = self.operation {
            return Some(self.operands[if first.is_true() { 1 } else { 2 }]);
        }
        let place = usize::try_from(first.whole()?).ok().filter(|&place| place > 0)?;
        self.operands.get(place).copied()
    }

    fn rare_value(&self, values: &[Fraction], codes: &mut [i64]) -> Option<Fraction> {
        let operands = self.operands.iter().map(|&gate| &values[gate]);
        if let Operation::Defined(_, vars) | Operation::Holds(_, vars) = &self.operation {
            for (&var, operand) in vars.iter().zip(operands.clone()) {
                codes[var] = operand.whole()?;
            }
        }
        match &self.operation {
            Operation::OneCopy(stock) => Some(stock.one_copy(values[self.operands[0]].whole()?)?.into()),
            Operation::Draw(stock) => {
                let mut drawn = 0;
                for copies in operands {
                    drawn += copies.whole()?;
                    stock.take(stock.all, drawn)?;
                }
                Some(drawn.into())
            }
            Operation::Defined(definition, _) => Some(definition.value(codes).into()),
            Operation::Holds(constraint, _) => Some(constraint.holds(codes).into()),
            Operation::Other(expr) => evaluated(expr, operands),
            _ => unreachable!("the common operations are worked out in line"),
        }
    }
}

/// The value of an expression with these values for its operands.
fn evaluated<'a>(expr: &Expr, operands: impl Iterator<Item = &'a Fraction>) -> Option<Fraction> {
    let mut exprs = Exprs::default();
    let mut expr = expr.clone();
    for (id, operand) in expr.operands_mut().into_iter().zip(operands) {
        let undefined = Expr::Min(Vec::new());
        *id = exprs.add(operand.exact().map_or(undefined, Expr::Constant));
    }
    let root = exprs.add(expr);
    exprs.value(root, &[]).map(Fraction::from)
}
