//! Makes a problem's circuit.

use super::{Circuit, Fraction, Gate, GateId, Operation, Rule, Stock};
use crate::presolve::natural_range;
use crate::problem::global::Exact;
use crate::problem::sorting::OrderByKey;
use crate::problem::{Coding, Constraint, Definition, LIMIT, Linear, Problem, ValueSet, Var};
use loshu_model::{Domain, Expr, ExprId};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// No larger problem could be gone through, and the search for an order recurses.
const MOST_VARS: usize = 2000;
const MOST_CODES: u64 = 1 << 12;

struct Wiring<'a> {
    problem: &'a Problem,
    circuit: Circuit,
    of_vars: Vec<GateId>,
}

/// A rule that was kept whole, and the gates that its expressions have so far.
struct WholeRule<'a> {
    exact: &'a Exact,
    forms: &'a [Linear],
    gates: FxHashMap<ExprId, GateId>,
}

fn as_whole_rule(constraint: &Constraint) -> Option<WholeRule<'_>> {
    let Constraint::Global(global) = constraint else { return None };
    Some(WholeRule { exact: global.rule.as_exact()?, forms: &global.forms, gates: FxHashMap::default() })
}

fn has_choices(constraint: &Constraint) -> bool {
    as_whole_rule(constraint).is_some_and(|rule| rule.exact.has_choices)
}

impl Circuit {
    /// Whether some rule was kept whole for its choices, and each input has few enough values to try.
    pub fn suits(problem: &Problem) -> bool {
        !problem.infeasible
            && problem.vars.len() <= MOST_VARS
            && problem.constraints.iter().any(has_choices)
            && problem.open_vars().all(|var| problem.domain(var).size() <= MOST_CODES)
    }

    /// Of a problem that it suits.
    pub fn of(problem: &Problem) -> Self {
        let circuit = Self { codes: problem.least_values(), ..Self::default() };
        let mut wiring = Wiring { problem, circuit, of_vars: Vec::new() };
        for var in 0..problem.vars.len() {
            wiring.add_var(var);
            if wiring.circuit.is_impossible() {
                return wiring.circuit;
            }
        }
        for (at, constraint) in problem.constraints.iter().enumerate() {
            let gate = wiring.constraint(constraint);
            wiring.require(gate, at);
        }
        let mut circuit = wiring.circuit;
        circuit
            .rules
            .order_by_key(|rule| !rule.constraint.is_some_and(|at| has_choices(&problem.constraints[at])));
        circuit
    }
}

impl Wiring<'_> {
    fn add_var(&mut self, var: Var) {
        let domain = self.problem.domain(var);
        let Some(definition) = &self.problem.vars[var].definition else {
            let gate = match domain.single() {
                Some(code) => self.circuit.constant(code),
                None => self.circuit.add(Operation::Input(var), Vec::new()),
            };
            self.of_vars.push(gate);
            return;
        };

        let gate = match definition {
            Definition::Member(form, set) => self.test(form, set),
            _ => {
                let vars = definition.vars();
                let operands = self.gates_of(&vars);
                self.circuit.add(Operation::Defined(Arc::new(definition.clone()), vars), operands)
            }
        };
        self.of_vars.push(gate);
        let (low, high) = natural_range(definition, self.problem);
        let is_sure = low >= domain.min().into() && high <= domain.max().into() && domain.ranges().len() == 1;
        if !is_sure {
            let gate = self.circuit.add(Operation::In(domain.clone()), vec![gate]);
            self.circuit.rules.push(Rule { gate, constraint: None });
        }
    }

    /// A guard on a side of a comparison, as for a join that nobody could write, is a rule of its own. So is each
    /// part of it, which can then fail early.
    fn require(&mut self, gate: GateId, constraint: usize) {
        let Gate { operation, mut operands } = self.circuit.gates[gate].clone();
        if let Operation::And = operation {
            for part in operands {
                self.require(part, constraint);
            }
            return;
        }
        let mut guards = Vec::new();
        for side in operands.iter_mut().filter(|_| matches!(operation, Operation::Compare(_))) {
            let Gate { operation: Operation::If, operands: parts } = &self.circuit.gates[*side] else {
                continue;
            };
            if self.circuit.is_constant(parts[2]) && self.circuit.constants[parts[2]] == Fraction::Undefined {
                guards.push(parts[0]);
                *side = parts[1];
            }
        }
        let gate = if guards.is_empty() { gate } else { self.circuit.add(operation, operands) };
        self.circuit.rules.push(Rule { gate, constraint: Some(constraint) });
        for guard in guards {
            self.require(guard, constraint);
        }
    }

    fn gates_of(&self, vars: &[Var]) -> Vec<GateId> {
        vars.iter().map(|&var| self.of_vars[var]).collect()
    }

    fn constraint(&mut self, constraint: &Constraint) -> GateId {
        if let Some(mut rule) = as_whole_rule(constraint) {
            let condition = rule.exact.condition;
            return self.expression(condition, &mut rule);
        }
        if let Constraint::Linear { form, allowed } = constraint {
            return self.test(form, allowed);
        }
        if let Some(stock) = Stock::of(self.problem, constraint).filter(|stock| !stock.vars.is_empty()) {
            let stock = Arc::new(stock);
            let mut copies = Vec::new();
            for gate in self.gates_of(&stock.vars) {
                copies.push(self.circuit.add(Operation::OneCopy(Arc::clone(&stock)), vec![gate]));
            }
            return self.circuit.add(Operation::Draw(stock), copies);
        }
        let vars = constraint.vars();
        let operands = self.gates_of(&vars);
        self.circuit.add(Operation::Holds(Arc::new(constraint.clone()), vars), operands)
    }

    fn test(&mut self, form: &Linear, allowed: &ValueSet) -> GateId {
        let value = self.form(form);
        self.circuit.add(Operation::In(allowed.clone()), vec![value])
    }

    fn form(&mut self, form: &Linear) -> GateId {
        let mut terms = Vec::new();
        for &(var, factor) in &form.terms {
            let mut factors = vec![self.of_vars[var]];
            if factor != 1 {
                factors.push(self.circuit.constant(factor));
            }
            terms.push(self.circuit.add(Operation::Product, factors));
        }
        if form.constant != 0 {
            terms.push(self.circuit.constant(form.constant));
        }
        self.circuit.add(Operation::Sum, terms)
    }

    /// The value of a cell, whose code is this form's.
    fn decoded(&mut self, form: &Linear, coding: &Coding) -> GateId {
        match coding {
            Coding::Affine { offset, step } if offset.is_zero() && step.is_one() => self.form(form),
            Coding::Affine { offset, step } => {
                let factors = vec![self.form(form), self.circuit.constant(step.clone())];
                let terms = vec![
                    self.circuit.add(Operation::Product, factors),
                    self.circuit.constant(offset.clone()),
                ];
                self.circuit.add(Operation::Sum, terms)
            }
            Coding::Listed(values) => {
                let mut operands = vec![self.form(&form.shifted(1))];
                for value in values.iter() {
                    operands.push(self.circuit.constant(value.clone()));
                }
                self.circuit.add(Operation::Element, operands)
            }
        }
    }

    fn expression(&mut self, id: ExprId, rule: &mut WholeRule) -> GateId {
        if let Some(&gate) = rule.gates.get(&id) {
            return gate;
        }
        let exact = rule.exact;
        let expr = &exact.exprs[id];
        let operands: Vec<GateId> =
            expr.operands().into_iter().map(|operand| self.expression(operand, rule)).collect();
        let gate = match expr {
            Expr::Cell(cell) => {
                let place = exact.cells.partition_point(|&other| other < cell.index());
                self.decoded(&rule.forms[place], &exact.codings[cell.index()])
            }
            Expr::Numeral { base, .. } => self.numeral(*base, operands),
            _ => self.circuit.add(operation(expr), operands),
        };
        rule.gates.insert(id, gate);
        gate
    }

    fn numeral(&mut self, base: u32, digits: Vec<GateId>) -> GateId {
        let base = self.circuit.constant(i64::from(base));
        let mut value = self.circuit.constant(0);
        for digit in digits {
            let shifted = self.circuit.add(Operation::Product, vec![value, base]);
            value = self.circuit.add(Operation::Sum, vec![shifted, digit]);
        }
        value
    }
}

fn operation(expr: &Expr) -> Operation {
    match expr {
        Expr::Constant(value) => Operation::Constant(value.clone().into()),
        Expr::Sum(_) => Operation::Sum,
        Expr::Product(_) => Operation::Product,
        Expr::Negate(_) => Operation::Negate,
        Expr::Abs(_) => Operation::Abs,
        Expr::Divide(..) => Operation::Divide,
        Expr::Element { .. } => Operation::Element,
        Expr::If { .. } => Operation::If,
        Expr::Compare(comparison, ..) => Operation::Compare(*comparison),
        Expr::In(_, set) if let Some(set) = small_set(set) => Operation::In(set),
        Expr::Not(_) => Operation::Not,
        Expr::And(_) => Operation::And,
        Expr::Or(_) => Operation::Or,
        _ => Operation::Other(Arc::new(expr.clone())),
    }
}

fn small_set(set: &Domain) -> Option<ValueSet> {
    let small = |end| i64::try_from(end).ok().filter(|end| (-LIMIT..=LIMIT).contains(end));
    let mut ranges = Vec::new();
    for (low, high) in set.ranges() {
        ranges.push((small(low)?, small(high)?));
    }
    Some(ValueSet::from_ranges(ranges))
}
