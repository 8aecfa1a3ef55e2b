//! An equation or inequality as a tree of parts that share no cell, whichever choices are made.

use crate::problem::{Problem, Var};
use crate::shapes::circuit::{Circuit, Copies, Fraction, Gate, GateId, Operation, Stock};
use loshu_model::Comparison;
use rustc_hash::FxHashMap;

/// So that every count fits a word.
const MOST_FILLINGS: f64 = 1e18;
const MOST_VALUES_OF_A_LEAF: u64 = 1 << 10;

pub type PartId = usize;

pub struct Tree {
    pub parts: Vec<Part>,
    /// The left side less the right, and how it must compare with 0.
    pub root: PartId,
    pub comparison: Comparison,
    /// It is empty if there is no pool.
    pub stock: Stock,
    pub kinds: usize,
    /// The constraints that are neither this rule nor the stock.
    pub left_over: Vec<usize>,
}

pub struct Part {
    pub form: Form,
    /// The variable that a leaf or a choice reads.
    pub var: Option<Var>,
    /// Parts of one kind differ only in their cells, and so share a table.
    pub kind: usize,
    /// If the stock never ran out.
    pub fillings: f64,
    /// A bit for each open variable in it.
    cells: u64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    /// Any function of one cell, or a constant, where it is defined.
    Leaf(Vec<LeafValue>),
    Negated(PartId),
    Abs(PartId),
    /// The part with fewer fillings comes first.
    Joined(Join, PartId, PartId),
    /// The part for each code of the variable.
    Choice(Vec<(i64, PartId)>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LeafValue {
    pub code: i64,
    pub value: Fraction,
    pub copies: Copies,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Join {
    Sum,
    Product,
    FirstOverSecond,
    SecondOverFirst,
}

impl Join {
    pub fn value(self, first: &Fraction, second: &Fraction) -> Fraction {
        match self {
            Self::Sum => first.plus(second),
            Self::Product => first.times(second),
            Self::FirstOverSecond => first.over(second),
            Self::SecondOverFirst => second.over(first),
        }
    }
}

struct Reader<'a> {
    problem: &'a Problem,
    circuit: &'a Circuit,
    open: Vec<Var>,
    stock: Stock,
    /// For each gate, a bit for each open variable under it.
    cells: Vec<u64>,
    parts: Vec<Part>,
    of_gates: FxHashMap<GateId, PartId>,
    /// By their forms, with kinds in place of parts.
    kinds: FxHashMap<Form, usize>,
}

impl Tree {
    /// `None` unless the circuit's first rule is such a comparison, of all the open variables.
    pub fn of(problem: &Problem, circuit: &Circuit) -> Option<Self> {
        let rule = circuit.rules.first()?;
        let Gate { operation: Operation::Compare(comparison), operands: sides } = &circuit.gates[rule.gate]
        else {
            return None;
        };
        let open: Vec<Var> = problem.open_vars().collect();
        let has_guards = circuit.rules[1..].iter().any(|other| other.constraint == rule.constraint);
        if open.len() > 64 || has_guards || rule.constraint.is_none() {
            return None;
        }

        let mut stock = None;
        let mut left_over = Vec::new();
        for (at, constraint) in problem.constraints.iter().enumerate() {
            let is_of_open_cells = |stock: &Stock| stock.vars.iter().all(|var| open.contains(var));
            if stock.is_none()
                && let Some(own) = Stock::of(problem, constraint).filter(is_of_open_cells)
            {
                stock = Some(own);
            } else if Some(at) != rule.constraint {
                left_over.push(at);
            }
        }

        let mut reader = Reader::new(problem, circuit, open, stock.unwrap_or_default());
        let left = reader.part(sides[0])?;
        let right = reader.part(sides[1])?;
        let negated = reader.wrapped(Form::Negated, right);
        let root = reader.joined(Join::Sum, left, negated)?;
        let Reader { parts, stock, kinds, open, .. } = reader;
        if parts[root].cells.count_ones() as usize != open.len() || parts[root].fillings > MOST_FILLINGS {
            return None;
        }
        Some(Self { parts, root, comparison: *comparison, stock, kinds: kinds.len(), left_over })
    }
}

impl<'a> Reader<'a> {
    fn new(problem: &'a Problem, circuit: &'a Circuit, open: Vec<Var>, stock: Stock) -> Self {
        let mut cells: Vec<u64> = Vec::with_capacity(circuit.gates.len());
        for gate in &circuit.gates {
            cells.push(match gate.operation {
                Operation::Input(var) => 1 << open.partition_point(|&other| other < var),
                _ => gate.operands.iter().fold(0, |all, &operand| all | cells[operand]),
            });
        }
        let of_gates = FxHashMap::default();
        Self {
            problem,
            circuit,
            open,
            stock,
            cells,
            parts: Vec::new(),
            of_gates,
            kinds: FxHashMap::default(),
        }
    }

    fn part(&mut self, id: GateId) -> Option<PartId> {
        if let Some(&part) = self.of_gates.get(&id) {
            return Some(part);
        }
        let gate = &self.circuit.gates[id];
        let part = match gate.operation {
            _ if self.cells[id].count_ones() <= 1 => self.leaf(id)?,
            Operation::Negate => {
                let inner = self.part(gate.operands[0])?;
                self.wrapped(Form::Negated, inner)
            }
            Operation::Abs => {
                let inner = self.part(gate.operands[0])?;
                self.wrapped(Form::Abs, inner)
            }
            Operation::Sum => self.all_joined(Join::Sum, &gate.operands)?,
            Operation::Product => self.all_joined(Join::Product, &gate.operands)?,
            Operation::Divide => self.all_joined(Join::FirstOverSecond, &gate.operands)?,
            Operation::Element => self.choice(id)?,
            _ => return None,
        };
        self.of_gates.insert(id, part);
        Some(part)
    }

    /// The variable under a gate that has at most one.
    fn only_var(&self, id: GateId) -> Option<Var> {
        self.open.get(self.cells[id].trailing_zeros() as usize).copied()
    }

    /// What a gate with at most one variable under it comes to, for each code with which it is defined.
    fn leaf_values(&self, id: GateId) -> Option<Vec<LeafValue>> {
        let var = self.only_var(id);
        if var.is_some_and(|var| self.problem.domain(var).size() > MOST_VALUES_OF_A_LEAF) {
            return None;
        }
        let mut under = vec![id];
        let mut next = 0;
        while let Some(&gate) = under.get(next) {
            for operand in &self.circuit.gates[gate].operands {
                if !under.contains(operand) {
                    under.push(*operand);
                }
            }
            next += 1;
        }
        under.sort_unstable();

        let mut values = self.circuit.constants[..=id].to_vec();
        let mut codes = self.problem.least_values();
        let mut rows = Vec::new();
        for code in var.map_or(vec![0], |var| self.problem.domain(var).values().collect()) {
            let mut copies = Some(0);
            if let Some(var) = var {
                codes[var] = code;
                if self.stock.vars.contains(&var) {
                    copies = self.stock.one_copy(code);
                }
            }
            for &gate in &under {
                values[gate] = self.circuit.gates[gate].value(&values, &mut codes);
            }
            if let Some(copies) = copies.filter(|_| values[id] != Fraction::Undefined) {
                rows.push(LeafValue { code, value: values[id].clone(), copies });
            }
        }
        Some(rows)
    }

    fn leaf(&mut self, id: GateId) -> Option<PartId> {
        let rows = self.leaf_values(id)?;
        let fillings = rows.len() as f64;
        let form = Form::Leaf(rows);
        Some(self.add(
            form.clone(),
            Part { form, var: self.only_var(id), kind: 0, fillings, cells: self.cells[id] },
        ))
    }

    fn wrapped(&mut self, form: fn(PartId) -> Form, inner: PartId) -> PartId {
        let Part { kind, fillings, cells, .. } = self.parts[inner];
        self.add(form(kind), Part { form: form(inner), var: None, kind, fillings, cells })
    }

    fn all_joined(&mut self, join: Join, operands: &[GateId]) -> Option<PartId> {
        let mut whole = self.part(*operands.first()?)?;
        for &operand in &operands[1..] {
            let next = self.part(operand)?;
            whole = self.joined(join, whole, next)?;
        }
        Some(whole)
    }

    fn joined(&mut self, mut join: Join, mut first: PartId, mut second: PartId) -> Option<PartId> {
        if self.parts[first].fillings > self.parts[second].fillings {
            std::mem::swap(&mut first, &mut second);
            if join == Join::FirstOverSecond {
                join = Join::SecondOverFirst;
            }
        }
        let [a, b] = [first, second].map(|part| &self.parts[part]);
        if a.cells & b.cells != 0 {
            return None;
        }
        let form = Form::Joined(join, first, second);
        let part =
            Part { form, var: None, kind: 0, fillings: a.fillings * b.fillings, cells: a.cells | b.cells };
        Some(self.add(Form::Joined(join, a.kind, b.kind), part))
    }

    /// Every item that can be defined must have the same cells.
    fn choice(&mut self, id: GateId) -> Option<PartId> {
        let gate = &self.circuit.gates[id];
        let index = gate.operands[0];
        let var = self.only_var(index)?;
        if self.cells[index].count_ones() > 1 || self.stock.vars.contains(&var) {
            return None;
        }
        let mut items = Vec::new();
        for LeafValue { code, value, .. } in self.leaf_values(index)? {
            let Some(item) = gate.chosen(&value) else { continue };
            let part = self.part(item)?;
            if self.parts[part].fillings == 0.0 {
                continue;
            }
            if self.parts[part].cells != self.cells[id] & !self.cells[index] {
                return None;
            }
            items.push((code, part));
        }
        let fillings = items.iter().map(|&(_, part)| self.parts[part].fillings).sum();
        let of_kinds =
            Form::Choice(items.iter().map(|&(code, part)| (code, self.parts[part].kind)).collect());
        let part =
            Part { form: Form::Choice(items), var: Some(var), kind: 0, fillings, cells: self.cells[id] };
        Some(self.add(of_kinds, part))
    }

    /// Gives the part its kind.
    fn add(&mut self, of_kinds: Form, part: Part) -> PartId {
        let new = self.kinds.len();
        let kind = *self.kinds.entry(of_kinds).or_insert(new);
        self.parts.push(Part { kind, ..part });
        self.parts.len() - 1
    }
}
