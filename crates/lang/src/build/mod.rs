//! Makes a model's expressions: folds constants, and refuses what goes over a limit.
//!
//! It knows no syntax, so its errors have no place until the caller gives them one.

mod arithmetic;
mod automata;
mod bounds;
mod divisors;
mod facts;
mod indexing;
mod lists;
mod logic;
mod order;
mod patterns;
mod runs;
mod sequences;
mod stretches;
mod value;

pub use indexing::Beyond;
pub use lists::{Extreme, Item, is_filtered, sure};
pub use runs::Operand;
pub use sequences::unsorted;
pub use value::{Origin, Range, Value};

use crate::error::{Error, Result};
use crate::limits;
use facts::Facts;
use loshu_messages::say;
use loshu_model::{CellId, Expr, ExprId, Int, Model, Rule, Span};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Builder {
    pub model: Model,
    /// Whether the cells have their domains yet. Until then, the bounds of an expression say nothing.
    pub has_domains: bool,
    /// One for each of the model's expressions.
    facts: Vec<Facts>,
    /// The expression that stands for each cell, once there is one.
    cells: Vec<Option<ExprId>>,
    /// The operands of each expression that is the `lcm` of many.
    multiples: FxHashMap<ExprId, Vec<Value>>,
    /// A filling in which to try the values of one cell. Those of the others mean nothing.
    scratch: Vec<Int>,
    steps: usize,
    /// The size of all the rules as trees.
    rule_size: usize,
}

impl Builder {
    /// Goes on with a finished model.
    pub fn resume(model: Model) -> Result<Self> {
        let mut builder = Self { model, has_domains: true, ..Self::default() };
        for id in builder.model.exprs.ids() {
            let facts = builder.facts_of(&builder.model.exprs[id].clone())?;
            builder.facts.push(facts);
        }
        builder.steps = 0;
        Ok(builder)
    }

    /// Forgets every expression. They rest on the cells' domains, so this must follow a change to those.
    pub fn forget_expressions(&mut self) {
        self.model.exprs.truncate(0);
        self.facts.clear();
        self.model.rules.clear();
        self.cells.clear();
        self.multiples.clear();
    }

    /// Forgets all but the first `length` expressions, and the work so far.
    pub fn roll_back(&mut self, length: usize) {
        self.model.exprs.truncate(length);
        self.facts.truncate(length);
        for cell in &mut self.cells {
            *cell = cell.filter(|id| id.index() < length);
        }
        self.multiples.retain(|id, _| id.index() < length);
        self.steps = 0;
    }

    /// Accounts for work, so that no puzzle takes long to compile or to refuse.
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps = self.steps.saturating_add(steps);
        limits::STEPS.check(self.steps)
    }

    pub fn add(&mut self, expr: Expr) -> Result<ExprId> {
        limits::NODES.check(self.facts.len() + 1)?;
        let facts = self.facts_of(&expr)?;
        self.facts.push(facts);
        Ok(self.model.exprs.add(expr))
    }

    pub fn cell(&mut self, cell: CellId) -> Result<Value> {
        self.cells.resize(self.model.cells.len(), None);
        let id = match self.cells[cell.index()] {
            Some(id) => id,
            None => self.add(Expr::Cell(cell))?,
        };
        self.cells[cell.index()] = Some(id);
        Ok(Value::Term(id))
    }

    /// The cell that a value is, if it is just one.
    pub fn as_cell(&self, value: &Value) -> Option<CellId> {
        match &self.model.exprs[value.id()?] {
            Expr::Cell(cell) => Some(*cell),
            _ => None,
        }
    }

    /// The expression for a value that is not a list.
    pub fn id(&mut self, value: &Value) -> Result<ExprId> {
        match value {
            Value::Term(id) | Value::Condition(id) => Ok(*id),
            Value::Truth(truth) => self.add(Expr::Truth(*truth)),
            _ => self.add(Expr::Constant(value.constant().ok_or_else(|| value.not_a_number())?)),
        }
    }

    pub fn require(&mut self, condition: &Value, span: Span) -> Result<()> {
        if !matches!(condition, Value::Truth(true)) {
            let condition = self.id(condition)?;
            self.weigh(condition)?;
            self.model.rules.push(Rule { condition, span });
        }
        Ok(())
    }

    /// Accounts for an expression that will be evaluated on each solution.
    pub fn weigh(&mut self, id: ExprId) -> Result<()> {
        self.rule_size += self.facts[id.index()].size as usize;
        limits::TREE.check(self.rule_size)
    }

    /// The expression that `make` builds on the operands, or its value if they are all constant.
    ///
    /// Folding uses the model's own evaluator, so the two cannot disagree.
    pub fn apply(&mut self, operands: &[Value], make: impl FnOnce(Vec<ExprId>) -> Expr) -> Result<Value> {
        let before = self.facts.len();
        let expr = make(operands.iter().map(|operand| self.id(operand)).collect::<Result<_>>()?);
        let is_condition = expr.is_condition();
        let id = self.add(expr)?;
        if operands.iter().any(|operand| operand.id().is_some()) {
            return Ok(if is_condition { Value::Condition(id) } else { Value::Term(id) });
        }
        self.spend(self.folding_cost(id))?;
        let exprs = &self.model.exprs;
        let value = match exprs.value(id, &[]) {
            Some(value) if is_condition => Value::Truth(!value.is_zero()),
            Some(value) => value.into(),
            None => return Err(undefined(&exprs[id])),
        };
        self.model.exprs.truncate(before);
        self.facts.truncate(before);
        Ok(value)
    }

    fn apply_one(&mut self, operand: &Value, make: fn(ExprId) -> Expr) -> Result<Value> {
        self.apply(std::slice::from_ref(operand), |ids| make(ids[0]))
    }

    fn apply_two(
        &mut self,
        a: &Value,
        b: &Value,
        make: impl FnOnce(ExprId, ExprId) -> Expr,
    ) -> Result<Value> {
        self.apply(&[a.clone(), b.clone()], |ids| make(ids[0], ids[1]))
    }

    /// A number that is never defined.
    pub fn nothing(&mut self) -> Result<Value> {
        let index = self.id(&Value::Small(0))?;
        let item = self.id(&Value::Small(0))?;
        self.add(Expr::Element { index, items: vec![item] }).map(Value::Term)
    }
}

fn undefined(expr: &Expr) -> Error {
    let (cause, hint) = match expr {
        Expr::Power(..) => (say::undefined_power(), say::exponent_must_be_whole()),
        Expr::FloorDivide(..) | Expr::Modulo(..) => {
            (say::undefined_operation(), say::div_takes_whole_numbers())
        }
        Expr::Divide(..) => (say::division_by_zero(), say::leave_case_out()),
        _ => (say::extreme_of_empty_list(), say::give_an_item()),
    };
    Error::new(cause).with_hint(hint)
}
