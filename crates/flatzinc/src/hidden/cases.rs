//! Variables that clauses define case by case: `c -> y = a` and `not c -> y = b`.
//!
//! MiniZinc writes these for `if`, and for an index or a divisor that may be out of range.

use crate::flat::{Condition, Flat, Function, Linear, Term, Test, Var, linear};
use loshu_model::Int;
use rustc_hash::FxHashMap;

/// Longer clauses are not looked at.
const MOST_LITERALS: usize = 16;
/// The most cases for one variable, and the most fillings that are tried to see that none is missing.
const MOST_CASES: usize = 32;
const MOST_FILLINGS: u64 = 1 << 10;
/// The most Booleans that are replaced by the conditions that they stand for.
const MOST_OPENED: usize = 64;

type Case = (Condition, Linear);

pub struct Pins {
    /// For each variable, values that it must have under conditions.
    cases: Vec<Vec<Case>>,
    /// For each variable, those that have a case which reads it.
    readers: Vec<Vec<Var>>,
    /// For a Boolean, a condition that it is the truth of.
    meanings: Vec<Option<Condition>>,
}

impl Pins {
    pub fn new(flat: &Flat) -> Self {
        let count = flat.variables.len();
        let mut pins = Self {
            cases: vec![Vec::new(); count],
            readers: vec![Vec::new(); count],
            meanings: vec![None; count],
        };
        for relation in &flat.relations {
            if let (Term::Var(var), Function::Holds(condition)) = (relation.result, &relation.function) {
                pins.meanings[var].get_or_insert_with(|| condition.clone());
            }
        }
        let clauses = flat.relations.iter().filter_map(|relation| relation.clause(&flat.variables));
        for literals in clauses.filter(|literals| literals.len() <= MOST_LITERALS) {
            for &(literal, _) in literals.iter().filter(|(_, wanted)| *wanted) {
                for equation in pins.equations(literal, flat) {
                    pins.add(&equation, &others_fail(&literals, literal));
                }
            }
        }
        pins
    }

    /// Short equations that hold if `truth` does: its own, or those of the Booleans that it joins by `and`.
    fn equations(&self, truth: Var, flat: &Flat) -> Vec<Linear> {
        let is_and = |Condition { form, test }: &&Condition| {
            let counts =
                |(var, factor): &(Var, Int)| *factor == Int::NEG_ONE && flat.variables[*var].is_boolean();
            *test == Test::AtMostZero
                && form.constant == form.terms.len().into()
                && form.terms.iter().all(counts)
        };
        let parts = self.meanings[truth].iter().filter(is_and).flat_map(|and| and.form.vars());
        let meanings = parts.chain([truth]).filter_map(|part| self.meanings[part].as_ref());
        meanings
            .filter(|meaning| meaning.test == Test::Zero && meaning.form.terms.len() <= 4)
            .map(|meaning| meaning.form.clone())
            .collect()
    }

    fn add(&mut self, equation: &Linear, condition: &Condition) {
        for var in equation.vars() {
            if self.cases[var].len() < MOST_CASES
                && let Some(value) = equation.solved_for(var)
            {
                for read in condition.form.vars().chain(value.vars()) {
                    self.readers[read].push(var);
                }
                self.cases[var].push((condition.clone(), value));
            }
        }
    }

    pub fn waiting_for(&self, var: Var) -> &[Var] {
        &self.readers[var]
    }

    /// Cases for `var` that read only known variables, if one of them always applies.
    pub fn cases(&self, var: Var, known: &[bool], flat: &Flat) -> Option<Vec<Case>> {
        if known[var] {
            return None;
        }
        let is_ready =
            |(condition, value): &&Case| condition.form.vars().chain(value.vars()).all(|read| known[read]);
        let cases: Vec<Case> = self.cases[var].iter().filter(is_ready).cloned().collect();
        if cases.len() > 1 && self.leave_no_gap(&cases, flat) { Some(cases) } else { None }
    }

    /// Tries every filling of the variables in the conditions. While that finds a gap, it looks behind
    /// one more Boolean, since the gap may be one that their meanings rule out.
    fn leave_no_gap(&self, cases: &[Case], flat: &Flat) -> bool {
        let mut vars: Vec<Var> = Vec::new();
        let mut opened: Vec<Var> = Vec::new();
        for (condition, _) in cases {
            add_new_vars(&mut vars, &condition.form);
        }
        for next in 0..MOST_OPENED {
            if self.always_applies(cases, &vars, &opened, flat) == Some(true) {
                return true;
            }
            let Some(&var) = vars.get(next) else { break };
            if let Some(meaning) = &self.meanings[var]
                && meaning.form.terms.len() <= MOST_LITERALS
            {
                add_new_vars(&mut vars, &meaning.form);
                opened.push(var);
            }
        }
        false
    }

    /// The `opened` variables are worked out from the others. `None` if there are too many fillings.
    fn always_applies(&self, cases: &[Case], vars: &[Var], opened: &[Var], flat: &Flat) -> Option<bool> {
        let mut choices = Vec::new();
        let mut fillings = 1;
        for var in vars.iter().filter(|var| !opened.contains(var)) {
            let domain = flat.variables[*var].domain.as_ref()?;
            fillings = u64::try_from(domain.size() * fillings)
                .ok()
                .filter(|all| (1..=MOST_FILLINGS).contains(all))?;
            choices.push((*var, domain.values().collect::<Vec<_>>()));
        }
        for mut filling in 0..fillings as usize {
            let mut values = FxHashMap::default();
            for (var, choice) in &choices {
                values.insert(*var, Some(choice[filling % choice.len()].clone()));
                filling /= choice.len();
            }
            if !cases.iter().any(|(condition, _)| self.holds(condition, &mut values) == Some(true)) {
                return Some(false);
            }
        }
        Some(true)
    }

    /// `None` if the meanings run in a circle. In `values`, a variable is `None` while it is being worked out.
    fn holds(&self, condition: &Condition, values: &mut FxHashMap<Var, Option<Int>>) -> Option<bool> {
        let mut sum = condition.form.constant.clone();
        for (var, factor) in &condition.form.terms {
            if !values.contains_key(var) {
                values.insert(*var, None);
                let truth = self.holds(self.meanings[*var].as_ref()?, values)?;
                values.insert(*var, Some(truth.into()));
            }
            sum += factor * values[var].as_ref()?;
        }
        Some(condition.test.passes(&sum))
    }
}

fn add_new_vars(vars: &mut Vec<Var>, form: &Linear) {
    for var in form.vars() {
        if !vars.contains(&var) {
            vars.push(var);
        }
    }
}

/// No literal of the clause holds, leaving `except` aside.
fn others_fail(literals: &[(Var, bool)], except: Var) -> Condition {
    let others = literals.iter().filter(|(var, _)| *var != except);
    let negated = others.clone().filter(|(_, wanted)| !wanted).count();
    let form = linear(others.map(|&(var, wanted)| (if wanted { 1 } else { -1 }, Term::Var(var))), negated);
    Condition { form, test: Test::AtMostZero }
}
