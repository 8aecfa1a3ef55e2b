//! An order for a circuit's inputs, the gates that each one completes, and what must be remembered after it.

use crate::problem::sorting::OrderByKey;
use crate::problem::{Problem, Var};
use crate::shapes::circuit::{Circuit, Fraction, Gate, GateId, Operation};

pub struct Schedule {
    /// Sums and the like are cut into a partial one for each step.
    pub gates: Vec<Gate>,
    pub is_rule: Vec<bool>,
    /// The value of each gate that is a constant.
    pub constants: Vec<Fraction>,
    pub steps: Vec<Step>,
}

pub struct Step {
    pub var: Var,
    pub codes: Vec<i64>,
    /// Those that can be worked out once the variable has its code, ascending.
    pub gates: Vec<GateId>,
    /// The gates whose values decide all that comes after it.
    pub state: Vec<GateId>,
}

struct Builder {
    schedule: Schedule,
    /// The step at which each gate is known; `None` for a constant.
    times: Vec<Option<usize>>,
}

impl Schedule {
    /// `open` holds the circuit's inputs, and any other variables to go through.
    pub fn new(circuit: &Circuit, problem: &Problem, open: &[Var]) -> Self {
        let Reach { mut order, is_reached } = Reach::of(circuit);
        for var in open {
            if !order.contains(var) {
                order.push(*var);
            }
        }
        let step = |&var: &Var| Step {
            var,
            codes: problem.domain(var).values().collect(),
            gates: Vec::new(),
            state: Vec::new(),
        };
        let steps = order.iter().map(step).collect();
        let schedule = Self { gates: Vec::new(), is_rule: Vec::new(), constants: Vec::new(), steps };
        let mut builder = Builder { schedule, times: Vec::new() };

        let mut renamed = vec![0; circuit.gates.len()];
        for (id, Gate { operation, operands }) in circuit.gates.iter().enumerate() {
            if is_reached[id] {
                renamed[id] =
                    builder.add_by_parts(operation, operands.iter().map(|&old| renamed[old]).collect());
            }
        }
        for rule in &circuit.rules {
            builder.schedule.is_rule[renamed[rule.gate]] = true;
        }
        builder.find_states();
        builder.schedule
    }

    /// Works out a step's gates, and says whether its rules hold, but for one that is `spared`.
    #[inline]
    pub fn work_out(
        &self,
        step: &Step,
        spared: Option<GateId>,
        values: &mut [Fraction],
        codes: &mut [i64],
    ) -> bool {
        for &gate in &step.gates {
            values[gate] = self.gates[gate].value(values, codes);
            if self.is_rule[gate] && !values[gate].is_true() && spared != Some(gate) {
                return false;
            }
        }
        true
    }
}

impl Builder {
    fn add_by_parts(&mut self, operation: &Operation, mut operands: Vec<GateId>) -> GateId {
        if !operation.accumulates() {
            return self.add(operation, operands);
        }
        operands.order_by_key(|&operand| self.times[operand]);
        let mut gathered = Vec::new();
        for (at, &operand) in operands.iter().enumerate() {
            gathered.push(operand);
            let time = self.times[operand];
            let must_wait = operands.get(at + 1).is_some_and(|&next| self.times[next] != time);
            if must_wait && time.is_some() && gathered.len() > 1 {
                gathered = vec![self.add(operation, gathered)];
            }
        }
        self.add(operation, gathered)
    }

    fn add(&mut self, operation: &Operation, operands: Vec<GateId>) -> GateId {
        let Schedule { gates, is_rule, constants, steps } = &mut self.schedule;
        let time = match operation {
            Operation::Input(var) => steps.iter().position(|step| step.var == *var),
            _ => operands.iter().filter_map(|&operand| self.times[operand]).max(),
        };
        if let Some(time) = time {
            steps[time].gates.push(gates.len());
        }
        self.times.push(time);
        constants.push(match operation {
            Operation::Constant(value) => value.clone(),
            _ => Fraction::Undefined,
        });
        // A stock that has run out stays so.
        is_rule.push(matches!(operation, Operation::Draw(_)));
        gates.push(Gate { operation: operation.clone(), operands });
        gates.len() - 1
    }

    /// A state is the known gates that later ones read, less those that follow from the others.
    fn find_states(&mut self) {
        let Schedule { gates, steps, .. } = &mut self.schedule;
        let mut last_reads = vec![None; gates.len()];
        for (gate, &time) in gates.iter().zip(&self.times) {
            for &operand in &gate.operands {
                last_reads[operand] = last_reads[operand].max(time);
            }
        }
        for (at, step) in steps.iter_mut().enumerate() {
            let is_known = |gate: GateId| self.times[gate] <= Some(at);
            let is_at_hand = |gate: GateId| self.times[gate].is_none() || last_reads[gate] > Some(at);
            let follows = |gate: GateId| {
                let Gate { operation, operands } = &gates[gate];
                !matches!(operation, Operation::Input(_))
                    && operands.iter().all(|&operand| is_at_hand(operand))
            };
            step.state = (0..gates.len())
                .filter(|&gate| is_known(gate) && is_at_hand(gate) && !follows(gate))
                .collect();
        }
    }
}

/// The gates that the rules read, and their inputs in an order that leaves few values waiting.
struct Reach {
    order: Vec<Var>,
    is_reached: Vec<bool>,
}

impl Reach {
    fn of(circuit: &Circuit) -> Self {
        let mut depths: Vec<usize> = Vec::with_capacity(circuit.gates.len());
        for gate in &circuit.gates {
            depths.push(gate.operands.iter().map(|&operand| depths[operand] + 1).max().unwrap_or(0));
        }
        let mut reach = Self { order: Vec::new(), is_reached: vec![false; depths.len()] };
        for rule in &circuit.rules {
            reach.visit(rule.gate, circuit, &depths);
        }
        reach
    }

    /// The deepest operand goes first, as when registers are scarce. Of two inputs, the one that chooses goes last.
    fn visit(&mut self, id: GateId, circuit: &Circuit, depths: &[usize]) {
        if std::mem::replace(&mut self.is_reached[id], true) {
            return;
        }
        let gate = &circuit.gates[id];
        if let Operation::Input(var) = gate.operation {
            self.order.push(var);
        }
        let mut operands = gate.operands.clone();
        operands.order_by_key(|&operand| depths[operand]);
        for &operand in operands.iter().rev() {
            self.visit(operand, circuit, depths);
        }
    }
}
