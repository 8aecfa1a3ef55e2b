//! A problem's definitions and constraints as clauses.
//!
//! Unit propagation fixes every literal once the searched variables are fixed. Throughout, `None` means that
//! the formula would be too large.

use super::formula::Formula;
use super::number::Number;
use super::sums::{EVERYTHING, is_member, sum};
use crate::problem::{Constraint, Definition, Linear, Problem, ValueSet, Var};
use crate::run::Control;
use batsat::Lit;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

pub struct Encoding {
    pub formula: Formula,
    /// Each open variable, with a literal for each of its values.
    pub searched: Vec<(Var, Number)>,
    pub goal: Option<Number>,
}

struct Encoder<'a> {
    problem: &'a Problem,
    formula: Formula,
    /// For each variable so far, and each form whose value was needed.
    vars: Vec<Number>,
    forms: FxHashMap<Linear, Number>,
}

/// `None` also if the problem has a global constraint, or it was stopped.
pub fn encode(
    problem: &Problem,
    goal: Option<&Linear>,
    mut formula: Formula,
    control: Control,
) -> Option<Encoding> {
    let values = problem.vars.iter().map(|variable| variable.domain.size()).fold(0, u64::saturating_add);
    formula.reserve(usize::try_from(values).ok()?)?;
    if problem.constraints.iter().any(|constraint| matches!(constraint, Constraint::Global(_))) {
        return None;
    }

    let mut encoder = Encoder { problem, formula, vars: Vec::new(), forms: FxHashMap::default() };
    for (var, variable) in problem.vars.iter().enumerate() {
        if var % 256 == 255 && control.stopped() {
            return None;
        }
        let number = encoder.variable(&variable.domain, variable.definition.as_ref())?;
        encoder.vars.push(number);
    }
    for (at, constraint) in problem.constraints.iter().enumerate() {
        if at % 64 == 63 && control.stopped() {
            return None;
        }
        encoder.constrain(constraint)?;
    }
    let goal = match goal {
        Some(form) => Some(sum(&encoder.terms(form), EVERYTHING, &mut encoder.formula)?),
        None => None,
    };
    let searched = problem.open_vars().map(|var| (var, encoder.vars[var].clone())).collect();
    Some(Encoding { formula: encoder.formula, searched, goal })
}

/// Forms.
impl Encoder<'_> {
    /// There is always at least one, and the first has the constant.
    fn terms(&self, form: &Linear) -> Vec<Number> {
        let Some((&(var, factor), rest)) = form.terms.split_first() else {
            return vec![Number::constant(form.constant, &self.formula)];
        };
        let rest = rest.iter().map(|&(var, factor)| self.vars[var].scaled(factor, 0));
        std::iter::once(self.vars[var].scaled(factor, form.constant)).chain(rest).collect()
    }

    /// With a literal for each value.
    fn value(&mut self, form: &Linear) -> Option<Number> {
        if let Some(known) = self.forms.get(form) {
            return Some(known.clone());
        }
        let terms = self.terms(form);
        let number = sum(&terms, EVERYTHING, &mut self.formula)?.with_equals(&mut self.formula)?;
        if let [a, b] = &terms[..] {
            self.tabulate(a, b, &number, |a, b| a + b)?;
        }
        self.forms.insert(form.clone(), number.clone());
        Some(number)
    }

    fn member(&mut self, form: &Linear, set: &ValueSet) -> Option<Lit> {
        is_member(&self.terms(form), set, &mut self.formula)
    }
}

/// Variables and their definitions.
impl Encoder<'_> {
    fn variable(&mut self, domain: &ValueSet, definition: Option<&Definition>) -> Option<Number> {
        if let Some(Definition::Member(form, set)) = definition {
            let number = Number::of_truth(self.member(form, set)?, &self.formula);
            for (value, is_so) in number.cases() {
                if !domain.contains(value) {
                    self.formula.require(&[!is_so]);
                }
            }
            return Some(number);
        }
        let result = Number::new(domain.values(), &mut self.formula)?.with_equals(&mut self.formula)?;
        if let Some(definition) = definition {
            self.define(&result, definition)?;
        }
        Some(result)
    }

    fn define(&mut self, result: &Number, definition: &Definition) -> Option<()> {
        let mut operands = Vec::new();
        for form in definition.operands() {
            operands.push(self.value(form)?);
        }
        let clauses = operands.iter().map(|operand| 3 * (operand.values.len() + result.values.len()));
        self.formula.reserve(clauses.sum())?;

        match definition {
            Definition::Max(_) => self.greatest(result, &operands),
            Definition::Min(_) => {
                let negated: Vec<Number> = operands.iter().map(|item| item.scaled(-1, 0)).collect();
                self.greatest(&result.scaled(-1, 0), &negated);
            }
            Definition::Element { .. } => self.element(result, &operands[0], &operands[1..])?,
            _ => {
                // The same function, of the variables 0 and 1.
                let mut function = definition.clone();
                for (at, form) in function.operands_mut().into_iter().enumerate() {
                    *form = Linear::var(at);
                }
                let unused = Number::constant(0, &self.formula);
                let second = operands.get(1).unwrap_or(&unused);
                self.tabulate(&operands[0], second, result, |a, b| function.value(&[a, b]))?;
            }
        }
        Some(())
    }

    /// `result` reaches a value just when some item does.
    fn greatest(&mut self, result: &Number, items: &[Number]) {
        for item in items {
            for &value in &item.values {
                self.formula.require(&[!item.reaches(value), result.reaches(value)]);
            }
        }
        for &value in &result.values {
            let mut clause: Vec<Lit> = items.iter().map(|item| item.reaches(value)).collect();
            clause.push(!result.reaches(value));
            self.formula.require(&clause);
        }
    }

    fn element(&mut self, result: &Number, index: &Number, items: &[Number]) -> Option<()> {
        for (at, is_chosen) in index.cases() {
            let item = &items[at.clamp(0, items.len() as i64 - 1) as usize];
            self.formula.reserve(item.values.len() + result.values.len())?;
            for (own, other) in [(item, result), (result, item)] {
                for (value, is_so) in own.cases() {
                    self.formula.require(&[!is_chosen, !is_so, other.is(value)]);
                }
            }
        }
        Some(())
    }

    /// `result` is `function(a, b)`. Each of the three has a literal for each value.
    fn tabulate(
        &mut self,
        a: &Number,
        b: &Number,
        result: &Number,
        function: impl Fn(i64, i64) -> i64,
    ) -> Option<()> {
        self.formula.reserve(a.values.len() * b.values.len() + 2 * result.values.len())?;
        // For each result, the clauses that it needs one of the values of `a` that give it, and one of `b`.
        let mut needs_a: Vec<Vec<Lit>> = result.equals.iter().map(|&is_so| vec![!is_so]).collect();
        let mut needs_b = needs_a.clone();
        for (x, is_x) in a.cases() {
            for (y, is_y) in b.cases() {
                let value = function(x, y);
                self.formula.require(&[!is_x, !is_y, result.is(value)]);
                if let Ok(at) = result.values.binary_search(&value) {
                    needs_a[at].push(is_x);
                    needs_b[at].push(is_y);
                }
            }
        }
        for (needs_a, needs_b) in needs_a.iter().zip(&needs_b) {
            self.formula.require(needs_a);
            self.formula.require(needs_b);
        }
        Some(())
    }
}

/// Constraints.
impl Encoder<'_> {
    fn constrain(&mut self, constraint: &Constraint) -> Option<()> {
        match constraint {
            Constraint::Linear { form, allowed } => {
                let holds = self.member(form, allowed)?;
                self.formula.require(&[holds]);
                Some(())
            }
            Constraint::Distinct(forms) => self.distinct(forms),
            Constraint::Pool { vars, copies } => self.pool(vars, copies),
            Constraint::Table { vars, rows } => self.table(vars, rows),
            Constraint::Global(_) => None,
        }
    }

    fn distinct(&mut self, forms: &[Linear]) -> Option<()> {
        let reachable = self.problem.reachable(forms);
        let mut takers = BTreeMap::<i64, Vec<Lit>>::new();
        for form in forms {
            for (value, is_so) in self.value(form)?.cases() {
                if reachable.contains(value) {
                    takers.entry(value).or_default().push(is_so);
                }
            }
        }
        let needs_every_value = takers.len() <= forms.len();
        for literals in takers.values() {
            self.formula.at_most_one(literals)?;
            if needs_every_value {
                self.formula.require(literals);
            }
        }
        Some(())
    }

    fn pool(&mut self, vars: &[Var], copies: &[(i64, u32)]) -> Option<()> {
        for &var in vars {
            let listed: Vec<Lit> = copies.iter().map(|&(value, _)| self.vars[var].is(value)).collect();
            self.formula.require(&listed);
        }
        // No value can have more copies left over than the whole pool has.
        let spare = copies.iter().map(|&(_, count)| i64::from(count)).sum::<i64>() - vars.len() as i64;
        for &(value, count) in copies {
            let most = i64::from(count);
            let takes = |&var: &Var| Number::of_truth(self.vars[var].is(value), &self.formula);
            let takers: Vec<Number> = vars.iter().map(takes).collect();
            let taken = sum(&takers, (0, most + 1), &mut self.formula)?;
            self.formula.require(&[taken.reaches(most - spare)]);
            self.formula.require(&[!taken.reaches(most + 1)]);
        }
        Some(())
    }

    /// Each value needs a row that has it. With two columns, the other value stands for the row.
    fn table(&mut self, vars: &[Var], rows: &[i64]) -> Option<()> {
        self.formula.reserve(if vars.len() == 2 { rows.len() / 4 } else { rows.len() })?;
        // By column and value.
        let mut supports = FxHashMap::<(usize, i64), Vec<Lit>>::default();
        for row in rows.chunks(vars.len()) {
            let entries: Vec<Lit> =
                vars.iter().zip(row).map(|(&var, &value)| self.vars[var].is(value)).collect();
            let for_each_column = match entries[..] {
                [first, second] => vec![second, first],
                _ => vec![self.formula.all(entries); vars.len()],
            };
            for (column, (&value, support)) in row.iter().zip(for_each_column).enumerate() {
                supports.entry((column, value)).or_default().push(support);
            }
        }
        for (column, &var) in vars.iter().enumerate() {
            for (value, is_so) in self.vars[var].cases() {
                let mut clause = vec![!is_so];
                clause.extend(supports.remove(&(column, value)).unwrap_or_default());
                self.formula.require(&clause);
            }
        }
        Some(())
    }
}
