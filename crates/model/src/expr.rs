//! Expressions over cells.
//!
//! A *number* is an exact fraction, or undefined; arithmetic on an undefined number is undefined.
//! A *condition* is 1 or 0 and may stand wherever a number may. It is never undefined: a test of an
//! undefined number is 0.

use crate::{CellId, Domain, Int, Rational};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ExprId(u32);

impl ExprId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Constant(Rational),
    Cell(CellId),
    Negate(ExprId),
    Sum(Vec<ExprId>),
    Product(Vec<ExprId>),
    /// The exact fraction; undefined for a zero divisor.
    Divide(ExprId, ExprId),
    /// Rounds down; undefined for a zero divisor, or unless both are whole.
    FloorDivide(ExprId, ExprId),
    /// What [`Expr::FloorDivide`] leaves over.
    Modulo(ExprId, ExprId),
    /// Undefined unless the exponent is whole, and for a negative power of zero.
    Power(ExprId, ExprId),
    Abs(ExprId),
    /// Undefined for an empty list, as is `Max`.
    Min(Vec<ExprId>),
    Max(Vec<ExprId>),
    /// The sum of each digit times its place value, most significant first. Digits are not checked.
    Numeral {
        base: u32,
        digits: Vec<ExprId>,
    },
    /// The item at `index`, from 1; undefined where there is none. The other items do not matter.
    Element {
        index: ExprId,
        items: Vec<ExprId>,
    },
    /// The branch that is not taken does not matter.
    If {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },

    // The rest are conditions.
    Truth(bool),
    Compare(Comparison, ExprId, ExprId),
    In(ExprId, Domain),
    /// Takes a condition, as do `And` and `Or`.
    Not(ExprId),
    And(Vec<ExprId>),
    Or(Vec<ExprId>),
    Distinct(Vec<ExprId>),
    Same(Vec<ExprId>),
    /// In some order the items are k, k + 1, k + 2, … for a whole k.
    Consecutive(Vec<ExprId>),
    Prime(ExprId),
    Square(ExprId),
    /// The places whose condition in `inside` holds form one piece (or none) through `edges`.
    Connected {
        inside: Vec<ExprId>,
        edges: Vec<(usize, usize)>,
    },
}

/// References to an expression's operands, shared or mutable as `$iter` is.
macro_rules! operands {
    ($expr:expr, $iter:ident) => {{
        use Expr::*;
        match $expr {
            Constant(_) | Cell(_) | Truth(_) => vec![],
            Negate(a) | Abs(a) | In(a, _) | Not(a) | Prime(a) | Square(a) => vec![a],
            Divide(a, b) | FloorDivide(a, b) | Modulo(a, b) | Power(a, b) | Compare(_, a, b) => vec![a, b],
            Sum(items) | Product(items) | Min(items) | Max(items) | And(items) | Or(items) => {
                items.$iter().collect()
            }
            Distinct(items) | Same(items) | Consecutive(items) => items.$iter().collect(),
            Numeral { digits: items, .. } | Connected { inside: items, .. } => items.$iter().collect(),
            Element { index, items } => std::iter::once(index).chain(items).collect(),
            If { condition, then, otherwise } => vec![condition, then, otherwise],
        }
    }};
}

impl Expr {
    /// Whether it is one of the conditions. An `If` or an `Element` is not, whatever it chooses among.
    pub fn is_condition(&self) -> bool {
        use Expr::*;
        matches!(self, Truth(_) | Compare(..) | In(..) | Not(_) | And(_) | Or(_) | Connected { .. })
            || matches!(self, Distinct(_) | Same(_) | Consecutive(_) | Prime(_) | Square(_))
    }

    /// The expressions that this one is made of.
    pub fn operands(&self) -> Vec<ExprId> {
        operands!(self, iter).into_iter().copied().collect()
    }

    pub fn operands_mut(&mut self) -> Vec<&mut ExprId> {
        operands!(self, iter_mut)
    }
}

/// All the expressions of a model. An operand always comes before its user, and may be shared.
///
/// Readers recurse and do not remember shared operands, so a front end must bound each expression's
/// depth, its size as a tree, and the size of the numbers that it can reach.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Exprs {
    nodes: Vec<Expr>,
}

impl Exprs {
    pub fn add(&mut self, expr: Expr) -> ExprId {
        self.nodes.push(expr);
        ExprId(self.nodes.len() as u32 - 1)
    }

    pub fn integer(&mut self, value: impl Into<Int>) -> ExprId {
        self.add(Expr::Constant(value.into().into()))
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Forgets all but the first `length` expressions.
    pub fn truncate(&mut self, length: usize) {
        self.nodes.truncate(length);
    }

    /// Every expression, in the order of [`ids`](Self::ids).
    pub fn as_slice(&self) -> &[Expr] {
        &self.nodes
    }

    /// Every expression's id, each after those of its operands.
    pub fn ids(&self) -> impl Iterator<Item = ExprId> + use<> {
        (0..self.nodes.len() as u32).map(ExprId)
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// The cells that these expressions are, if each is just a cell.
    pub fn as_cells(&self, ids: &[ExprId]) -> Option<Vec<CellId>> {
        ids.iter().map(|&id| if let Expr::Cell(cell) = self[id] { Some(cell) } else { None }).collect()
    }

    /// The cells of each `distinct` of plain cells that holds whenever all these conditions do.
    pub fn distinct_sets(&self, mut conditions: Vec<ExprId>) -> Vec<Vec<CellId>> {
        let mut sets = Vec::new();
        while let Some(condition) = conditions.pop() {
            match &self[condition] {
                Expr::And(parts) => conditions.extend(parts),
                Expr::Distinct(items) => sets.extend(self.as_cells(items)),
                _ => {}
            }
        }
        sets
    }

    /// The cells that an expression mentions, ascending.
    pub fn cells(&self, root: ExprId) -> Vec<CellId> {
        let mut cells = Vec::new();
        let mut seen = FxHashSet::default();
        let mut open = vec![root];
        while let Some(id) = open.pop() {
            if let Expr::Cell(cell) = self[id] {
                cells.push(cell);
            } else if seen.insert(id) {
                open.extend(self[id].operands());
            }
        }
        cells.sort();
        cells.dedup();
        cells
    }
}

impl std::ops::Index<ExprId> for Exprs {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.nodes[id.index()]
    }
}
