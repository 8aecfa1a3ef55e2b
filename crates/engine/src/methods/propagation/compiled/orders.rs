//! The orders in which a diagram might read its cells, and the shape that rules have in one such order.

use crate::problem::bits::ones;
use crate::problem::sorting::OrderByKey;
use crate::problem::{Constraint, Definition, Global, Linear, Problem, Var, Variable};
use std::cmp::Reverse;

/// Different orders of the searched variables, the likeliest to give a narrow diagram first.
pub fn orders(part: &Problem) -> Vec<Vec<Var>> {
    let cells: Vec<Var> = (0..part.vars.len()).filter(|&var| !part.is_defined(var)).collect();
    let backwards = cells.iter().copied().rev().collect();
    let mut orders = Vec::new();
    for order in [most_read_first(part, &cells), as_written(part, &cells), cells, backwards] {
        if !orders.contains(&order) {
            orders.push(order);
        }
    }
    orders
}

/// The cells that most else depends on are best known first. Along a chain, that is the chain's own order.
fn most_read_first(part: &Problem, cells: &[Var]) -> Vec<Var> {
    // For each variable and then each constraint, a bit for each of the cells that it is made from.
    let mut sources: Vec<Vec<u64>> = Vec::new();
    let sources_of = |vars: Vec<Var>, sources: &[Vec<u64>]| {
        let mut all = vec![0; cells.len().div_ceil(64)];
        for var in vars {
            for (word, own) in all.iter_mut().zip(&sources[var]) {
                *word |= own;
            }
        }
        all
    };
    for (var, variable) in part.vars.iter().enumerate() {
        let mut own = sources_of(variable.definition.iter().flat_map(Definition::vars).collect(), &sources);
        if let Ok(cell) = cells.binary_search(&var) {
            own[cell / 64] |= 1 << (cell % 64);
        }
        sources.push(own);
    }
    for constraint in &part.constraints {
        sources.push(sources_of(constraint.vars(), &sources));
    }

    let mut readers = vec![0; part.vars.len()];
    for (at, &word) in sources.iter().flat_map(|words| words.iter().enumerate()) {
        for bit in ones(word) {
            readers[cells[64 * at + bit]] += 1;
        }
    }
    let mut order = cells.to_vec();
    order.order_by_key(|&cell| Reverse(readers[cell]));
    order
}

/// As the definitions come to them, which follows a line wherever on the board it winds.
fn as_written(part: &Problem, cells: &[Var]) -> Vec<Var> {
    let mut first_reader = vec![usize::MAX; part.vars.len()];
    for (reader, variable) in part.vars.iter().enumerate().rev() {
        for var in variable.definition.iter().flat_map(Definition::vars) {
            first_reader[var] = reader;
        }
    }
    let mut order = cells.to_vec();
    order.order_by_key(|&cell| first_reader[cell]);
    order
}

/// Some rules as a problem of their own, whose variables are numbered as a diagram comes to them. Alike
/// rules have one shape, wherever on the board they lie and whichever way they run.
#[derive(PartialEq, Eq, Hash)]
pub struct Shape {
    vars: Vec<Variable>,
    constraints: Vec<Constraint>,
}

impl Shape {
    /// `order` has all the searched variables of `part`.
    pub fn new(part: &Problem, order: &[Var]) -> Self {
        // A defined variable follows the last cell that it is made from.
        let mut layers = vec![0; part.vars.len()];
        for (layer, &cell) in order.iter().enumerate() {
            layers[cell] = layer;
        }
        for (var, variable) in part.vars.iter().enumerate() {
            if let Some(definition) = &variable.definition {
                layers[var] = definition.vars().iter().map(|&operand| layers[operand]).max().unwrap_or(0);
            }
        }
        let mut in_order: Vec<Var> = (0..part.vars.len()).collect();
        in_order.order_by_key(|&var| (layers[var], part.is_defined(var)));
        let mut numbers = vec![0; in_order.len()];
        for (number, &var) in in_order.iter().enumerate() {
            numbers[var] = number;
        }

        let mut vars: Vec<Variable> = in_order.iter().map(|&var| part.vars[var].clone()).collect();
        for definition in vars.iter_mut().filter_map(|variable| variable.definition.as_mut()) {
            renumber_definition(definition, &numbers);
        }
        let mut constraints = part.constraints.clone();
        for constraint in &mut constraints {
            renumber_constraint(constraint, &numbers);
        }
        constraints.order_by_key(Constraint::vars);
        Self { vars, constraints }
    }

    pub fn problem(&self) -> Problem {
        Problem { vars: self.vars.clone(), constraints: self.constraints.clone(), ..Problem::default() }
    }
}

fn renumber_form(form: &mut Linear, numbers: &[Var]) {
    *form = Linear::new(form.terms.iter().map(|&(var, factor)| (numbers[var], factor)), form.constant);
}

/// The normal form gives a tested form the sign that makes its first factor positive.
fn starts_negative(form: &Linear) -> bool {
    form.terms.first().is_some_and(|&(_, factor)| factor < 0)
}

fn renumber_definition(definition: &mut Definition, numbers: &[Var]) {
    for form in definition.operands_mut() {
        renumber_form(form, numbers);
    }
    if let Definition::Member(form, set) = definition
        && starts_negative(form)
    {
        *form = form.negated();
        *set = set.negated();
    }
}

fn renumber_constraint(constraint: &mut Constraint, numbers: &[Var]) {
    match constraint {
        Constraint::Linear { form, allowed } => {
            renumber_form(form, numbers);
            if starts_negative(form) {
                *form = form.negated();
                *allowed = allowed.negated();
            }
        }
        Constraint::Distinct(forms) => {
            for form in &mut *forms {
                renumber_form(form, numbers);
            }
            forms.sort();
        }
        Constraint::Global(Global { forms, .. }) => {
            for form in forms {
                renumber_form(form, numbers);
            }
        }
        Constraint::Pool { vars, .. } | Constraint::Table { vars, .. } => {
            for var in vars {
                *var = numbers[*var];
            }
        }
    }
}
