//! Functions as expressions of the model.

use crate::bounds::{End, Interval};
use crate::flat::{Condition, Function, Linear, Term, Test, Var};
use dashu_base::BitTest;
use loshu_model::{Comparison, Expr, ExprId, Exprs, Int};
use rustc_hash::FxHashMap;

/// An expression as a tree, which is how the model's readers go through it.
#[derive(Clone, Copy)]
pub struct Extent {
    pub size: usize,
    pub depth: usize,
}

pub struct Writer {
    pub exprs: Exprs,
    extents: Vec<Extent>,
    constants: FxHashMap<Int, ExprId>,
    /// What each variable has become.
    values: Vec<Option<ExprId>>,
    /// The range that the model's own domains and rules keep each variable in.
    pub ranges: Vec<Interval>,
}

impl Writer {
    pub fn new(variables: usize) -> Self {
        Self {
            exprs: Exprs::default(),
            extents: Vec::new(),
            constants: FxHashMap::default(),
            values: vec![None; variables],
            ranges: vec![Interval::ALL; variables],
        }
    }

    pub fn add(&mut self, expr: Expr) -> ExprId {
        let extent = expr.operands().into_iter().fold(Extent { size: 1, depth: 1 }, |all, operand| {
            let Extent { size, depth } = self.extent(operand);
            Extent { size: all.size.saturating_add(size), depth: all.depth.max(depth + 1) }
        });
        self.extents.push(extent);
        self.exprs.add(expr)
    }

    pub fn extent(&self, id: ExprId) -> Extent {
        self.extents[id.index()]
    }

    pub fn bind(&mut self, var: Var, value: ExprId, range: Interval) {
        self.values[var] = Some(value);
        self.ranges[var] = range;
    }

    pub fn constant(&mut self, value: impl Into<Int>) -> ExprId {
        let value = value.into();
        if let Some(&id) = self.constants.get(&value) {
            return id;
        }
        let id = self.add(Expr::Constant(value.clone().into()));
        self.constants.insert(value, id);
        id
    }

    pub fn term(&mut self, term: Term) -> ExprId {
        match term {
            Term::Var(var) => self.values[var].expect("a variable comes after those that it follows from"),
            Term::Constant(value) => self.constant(value),
        }
    }

    fn terms(&mut self, terms: &[Term]) -> Vec<ExprId> {
        terms.iter().map(|term| self.term(*term)).collect()
    }

    pub fn compare(&mut self, comparison: Comparison, a: ExprId, b: ExprId) -> ExprId {
        self.add(Expr::Compare(comparison, a, b))
    }

    pub fn sum(&mut self, form: &Linear) -> ExprId {
        let mut items = Vec::new();
        for (var, factor) in &form.terms {
            let value = self.term(Term::Var(*var));
            if factor.is_one() {
                items.push(value);
            } else {
                let scale = self.constant(factor.clone());
                items.push(self.add(Expr::Product(vec![scale, value])));
            }
        }
        if items.is_empty() || !form.constant.is_zero() {
            items.push(self.constant(form.constant.clone()));
        }
        if let [only] = items[..] { only } else { self.add(Expr::Sum(items)) }
    }

    /// A comparison has positive factors on both sides, as a person would write it.
    fn condition(&mut self, condition: &Condition) -> ExprId {
        let Condition { form, test } = condition;
        let comparison = match (test, condition.truth(&self.ranges)) {
            (_, Some(truth)) => return self.add(Expr::Truth(truth)),
            (Test::Zero, _) => Comparison::Equal,
            (Test::NotZero, _) => Comparison::NotEqual,
            (Test::AtMostZero, _) => Comparison::LessOrEqual,
            (Test::In(set), _) => {
                let value = self.sum(form);
                return self.add(Expr::In(value, set.clone()));
            }
        };
        let side = |sign: Int| {
            let terms = form.terms.iter().map(|(var, factor)| (*var, factor * &sign));
            let terms = terms.filter(|(_, factor)| *factor > Int::ZERO).collect();
            Linear { terms, constant: Int::ZERO }
        };
        let mut left = side(Int::ONE);
        let mut right = side(Int::NEG_ONE);
        if left.terms.is_empty() {
            left.constant = form.constant.clone();
        } else {
            right.constant = -&form.constant;
        }
        let left = self.sum(&left);
        let right = self.sum(&right);
        self.compare(comparison, left, right)
    }

    /// The function's value. Where that is outside `result`, any other value outside it may stand in.
    pub fn function(&mut self, function: &Function, result: &Interval) -> ExprId {
        let expr = match function {
            Function::Holds(condition) => return self.condition(condition),
            Function::AllDifferent(items) => Expr::Distinct(self.terms(items)),
            Function::Table(items, cells) => self.table(items, cells),
            Function::Times(a, b) => Expr::Product(self.terms(&[*a, *b])),
            Function::Divide(a, b) => {
                let quotient = Expr::FloorDivide(self.size(*a), self.size(*b));
                return self.signed(quotient, &[*a, *b]);
            }
            Function::Remainder(a, b) => {
                let remainder = Expr::Modulo(self.size(*a), self.size(*b));
                return self.signed(remainder, &[*a]);
            }
            Function::Power(base, exponent) => self.power(*base, *exponent, result),
            Function::Abs(a) => return self.size(*a),
            Function::Min(items) => Expr::Min(self.terms(items)),
            Function::Max(items) => Expr::Max(self.terms(items)),
            Function::Element(index, items) => {
                Expr::Element { index: self.term(*index), items: self.terms(items) }
            }
            Function::Cases(cases) => return self.cases(cases),
        };
        self.add(expr)
    }

    /// The engine knows a table by this shape: rows joined by `or`, each a list of equations.
    fn table(&mut self, items: &[Term], cells: &[i64]) -> Expr {
        let mut equations = FxHashMap::default();
        let mut rows = Vec::new();
        for row in cells.chunks(items.len()) {
            let entries = || items.iter().copied().zip(row.iter().copied());
            if entries().any(|(item, value)| matches!(item, Term::Constant(constant) if constant != value)) {
                continue;
            }
            let mut parts = Vec::new();
            for (item, value) in entries().filter(|(item, _)| item.var().is_some()) {
                parts.push(*equations.entry((item, value)).or_insert_with(|| {
                    let item = self.term(item);
                    let value = self.constant(value);
                    self.compare(Comparison::Equal, item, value)
                }));
            }
            rows.push(self.add(Expr::And(parts)));
        }
        Expr::Or(rows)
    }

    fn cases(&mut self, cases: &[(Condition, Linear)]) -> ExprId {
        let [(condition, value), rest @ ..] = cases else { return self.constant(0) };
        let then = self.sum(value);
        if rest.is_empty() {
            return then;
        }
        let condition = self.condition(condition);
        let otherwise = self.cases(rest);
        self.add(Expr::If { condition, then, otherwise })
    }

    fn may_be_negative(&self, term: Term) -> bool {
        term.range(&self.ranges).low < End::ZERO
    }

    fn is_negative(&mut self, term: Term) -> ExprId {
        let value = self.term(term);
        let zero = self.constant(0);
        self.compare(Comparison::Less, value, zero)
    }

    fn size(&mut self, term: Term) -> ExprId {
        let value = self.term(term);
        if self.may_be_negative(term) { self.add(Expr::Abs(value)) } else { value }
    }

    /// `size` with the sign of the product of `signs`.
    fn signed(&mut self, size: Expr, signs: &[Term]) -> ExprId {
        let otherwise = self.add(size);
        let doubtful: Vec<Term> = signs.iter().copied().filter(|term| self.may_be_negative(*term)).collect();
        let negative: Vec<ExprId> = doubtful.into_iter().map(|term| self.is_negative(term)).collect();
        let condition = match negative[..] {
            [only] => only,
            [a, b] => self.compare(Comparison::NotEqual, a, b),
            _ => return otherwise,
        };
        let then = self.add(Expr::Negate(otherwise));
        self.add(Expr::If { condition, then, otherwise })
    }

    /// Past a cap, only 0, 1 and -1 have a power in `result`, and for them only the exponent's parity
    /// matters. So no exponent is large.
    fn power(&mut self, base: Term, exponent: Term, result: &Interval) -> Expr {
        let cap = 2 * result.sizes().high.finite().map_or(0, |size| size.bit_len() / 2) + 2;
        let value = self.term(base);
        let mut steps = self.size(exponent);
        // An expression may be worked out before the rule that keeps it in its range is.
        let is_expression = self.extent(steps).size > 2;
        if is_expression || exponent.range(&self.ranges).sizes().high > End::At(cap.into()) {
            let cap = self.constant(cap);
            let two = self.constant(2);
            let parity = self.add(Expr::Modulo(steps, two));
            let capped = self.add(Expr::Sum(vec![cap, parity]));
            steps = self.add(Expr::Min(vec![steps, capped]));
        }
        if !self.may_be_negative(exponent) {
            return Expr::Power(value, steps);
        }
        let otherwise = self.add(Expr::Power(value, steps));
        let size = self.size(base);
        let one = self.constant(1);
        let is_unit = self.compare(Comparison::Equal, size, one);
        let zero = self.constant(0);
        let then = self.add(Expr::If { condition: is_unit, then: otherwise, otherwise: zero });
        Expr::If { condition: self.is_negative(exponent), then, otherwise }
    }
}
