//! A problem whose cells choose its arithmetic, as one circuit of operations on exact fractions.
//!
//! `wiring` makes it from the rules that were kept whole, and from all the others too. Each `gate` has a
//! `fraction` as its value, and a small pool is a `stock`.

mod fraction;
mod gate;
mod stock;
mod wiring;

pub use fraction::Fraction;
pub use gate::{Gate, GateId, Operation};
pub use stock::{Copies, Stock};

use crate::problem::Var;

#[derive(Clone, Debug, Default)]
pub struct Circuit {
    pub gates: Vec<Gate>,
    /// The solutions are the fillings under which all of these are true. Those that were kept whole come first.
    pub rules: Vec<Rule>,
    /// The value of each gate that is a constant.
    pub constants: Vec<Fraction>,
    /// Scratch, with room for each of the problem's variables.
    codes: Vec<i64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Rule {
    pub gate: GateId,
    /// Its place among the problem's constraints, unless it is the domain of a defined variable.
    pub constraint: Option<usize>,
}

impl Circuit {
    pub fn is_constant(&self, gate: GateId) -> bool {
        matches!(self.gates[gate].operation, Operation::Constant(_))
    }

    /// Whether a rule is false whatever the inputs are.
    pub fn is_impossible(&self) -> bool {
        self.rules.iter().any(|rule| self.is_constant(rule.gate) && !self.constants[rule.gate].is_true())
    }

    /// The same circuit with some of its inputs given these codes.
    pub fn fixing(&self, fixed: &[(Var, i64)]) -> Self {
        let mut circuit = Self { codes: self.codes.clone(), ..Self::default() };
        let mut renamed = Vec::with_capacity(self.gates.len());
        let mut is_rule = vec![false; self.gates.len()];
        for rule in &self.rules {
            is_rule[rule.gate] = true;
        }
        for (id, Gate { operation, operands }) in self.gates.iter().enumerate() {
            let is_this = |var: Var| matches!(operation, Operation::Input(own) if *own == var);
            let gate = match fixed.iter().find(|&&(var, _)| is_this(var)) {
                Some(&(_, code)) => circuit.constant(code),
                None => circuit.add(operation.clone(), operands.iter().map(|&old| renamed[old]).collect()),
            };
            renamed.push(gate);
            // Past a broken rule, a definition may overflow.
            if is_rule[id] && circuit.is_constant(gate) && !circuit.constants[gate].is_true() {
                circuit.rules = vec![Rule { gate, constraint: None }];
                return circuit;
            }
        }
        circuit.rules = self.rules.iter().map(|&rule| Rule { gate: renamed[rule.gate], ..rule }).collect();
        circuit
    }

    fn constant(&mut self, value: impl Into<Fraction>) -> GateId {
        let value = value.into();
        self.gates.push(Gate { operation: Operation::Constant(value.clone()), operands: Vec::new() });
        self.constants.push(value);
        self.gates.len() - 1
    }

    /// A gate with this value. What is constant is worked out, and a choice that is made is only its item.
    fn add(&mut self, operation: Operation, operands: Vec<GateId>) -> GateId {
        let gate = Gate { operation, operands };
        match gate.operation {
            Operation::Input(_) => {}
            Operation::Element | Operation::If if self.is_constant(gate.operands[0]) => {
                let chosen = gate.chosen(&self.constants[gate.operands[0]]);
                return chosen.unwrap_or_else(|| self.constant(Fraction::Undefined));
            }
            Operation::Sum | Operation::Product if gate.operands.len() == 1 => return gate.operands[0],
            Operation::Sum if gate.operands.is_empty() => return self.constant(0),
            Operation::Product if gate.operands.is_empty() => return self.constant(1),
            _ if gate.operands.iter().all(|&operand| self.is_constant(operand)) => {
                let value = gate.value(&self.constants, &mut self.codes);
                return self.constant(value);
            }
            _ => {}
        }
        self.gates.push(gate);
        self.constants.push(Fraction::Undefined);
        self.gates.len() - 1
    }
}
