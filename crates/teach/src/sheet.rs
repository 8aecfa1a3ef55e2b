//! What a solver has on paper: the numbers written in, and those pencilled in beside the empty cells.

use crate::deduction::Effect;
use crate::rules::{ConstraintId, Demand, Rules, Sum, TestKind, Var};
use loshu_model::{ExprId, Int, Interval, Rational};
use std::cell::RefCell;

/// Writing a number in also crosses out what anybody sees at a glance: that number in the rest of its
/// groups, and whatever would break a rule that now has one empty cell. Equations are left to steps.
#[derive(Clone)]
pub struct Sheet<'a> {
    pub rules: &'a Rules,
    known: Vec<Option<i64>>,
    /// Ascending; `None` where there are too many to list.
    choices: Vec<Option<Vec<i64>>>,
    /// The known cells' values as the model's evaluator takes them; the rest are scratch.
    filling: RefCell<Vec<Int>>,
    /// For each constraint, a bit for each rung that has found nothing in it since it last changed.
    barren: Vec<u32>,
}

impl<'a> Sheet<'a> {
    pub fn new(rules: &'a Rules, givens: &[(Var, i64)]) -> Self {
        let mut sheet = Self {
            rules,
            known: vec![None; rules.unknowns.len()],
            choices: rules.unknowns.iter().map(|unknown| unknown.values.clone()).collect(),
            filling: vec![Int::ZERO; rules.cells].into(),
            barren: vec![0; rules.constraints.len()],
        };
        for &(var, value) in givens {
            sheet.record(var, value);
        }
        for &(var, value) in givens {
            for &id in &rules.unknowns[var].groups {
                sheet.cross_out_in_group(id, value);
            }
        }
        for id in 0..rules.constraints.len() {
            sheet.cross_out_by_test(id);
        }
        sheet
    }

    pub fn known(&self, var: Var) -> Option<i64> {
        self.known[var]
    }

    pub fn choices(&self, var: Var) -> Option<&[i64]> {
        self.choices[var].as_deref()
    }

    /// How many numbers are pencilled in for it, if any are.
    pub fn choice_count(&self, var: Var) -> Option<usize> {
        self.choices(var).map(<[i64]>::len)
    }

    pub fn is_solved(&self) -> bool {
        self.known[..self.rules.shown].iter().all(Option::is_some)
    }

    pub fn allows(&self, var: Var, value: i64) -> bool {
        let unknown = &self.rules.unknowns[var];
        match self.choices(var) {
            Some(choices) => choices.binary_search(&value).is_ok(),
            None => {
                unknown.range.contains(&value) && unknown.groups.iter().all(|&id| self.spare(id, value) > 0)
            }
        }
    }

    /// The least and the greatest number that it may hold.
    pub fn bounds(&self, var: Var) -> Interval<i64> {
        match self.choices(var) {
            Some(choices @ &[low, ..]) => Interval { low, high: choices[choices.len() - 1] },
            _ => self.rules.unknowns[var].range,
        }
    }

    /// A constraint's unknowns that have no number yet.
    pub fn open(&self, id: ConstraintId) -> impl Iterator<Item = Var> + Clone {
        self.rules.constraints[id].vars.iter().copied().filter(|&var| self.known[var].is_none())
    }

    /// A constraint's one unknown without a number, if it has just one.
    pub fn sole_open(&self, id: ConstraintId) -> Option<Var> {
        let mut open = self.open(id);
        let first = open.next()?;
        match open.next() {
            None => Some(first),
            Some(_) => None,
        }
    }

    /// The empty cells of a group that may hold `value`.
    pub fn places(&self, id: ConstraintId, value: i64) -> impl Iterator<Item = Var> {
        self.open(id).filter(move |&var| self.allows(var, value))
    }

    /// The cells of a group in which `value` is written.
    pub fn holders(&self, id: ConstraintId, value: i64) -> impl Iterator<Item = Var> {
        self.rules.constraints[id].vars.iter().copied().filter(move |&var| self.known[var] == Some(value))
    }

    /// How many more times a group may use `value`.
    pub fn spare(&self, id: ConstraintId, value: i64) -> usize {
        let Some(group) = self.rules.group(id) else { return 0 };
        let copies = if group.has_repeats { group.copies(value) } else { 1 };
        copies.saturating_sub(self.holders(id, value).count())
    }

    /// What the empty cells of a sum must make.
    pub fn remainder(&self, sum: &Sum) -> Sum {
        let mut rest = Sum::constant(sum.constant);
        for &(var, factor) in &sum.terms {
            match self.known[var] {
                Some(value) => rest.constant += factor * i128::from(value),
                None => rest.terms.push((var, factor)),
            }
        }
        rest
    }

    /// Whether a test holds if its empty cells `vars` take `values`.
    pub fn passes(&self, id: ConstraintId, vars: &[Var], values: &[i64]) -> bool {
        let Demand::Test(condition, _) = self.rules.constraints[id].demand else { return true };
        let mut filling = self.filling.borrow_mut();
        for (&var, &value) in vars.iter().zip(values) {
            filling[var] = value.into();
        }
        self.rules.exprs.holds(condition, &filling)
    }

    /// The value of an expression, if its cells are all known and it has one.
    pub fn value(&self, id: ExprId) -> Option<Rational> {
        if self.rules.exprs.cells(id).iter().any(|cell| self.known[cell.index()].is_none()) {
            return None;
        }
        self.rules.exprs.value(id, &self.filling.borrow())
    }

    /// Every number that one of `vars` may hold, ascending.
    pub fn all_choices(&self, vars: &[Var]) -> Option<Vec<i64>> {
        let mut values = vars.iter().map(|&var| self.choices(var)).collect::<Option<Vec<_>>>()?.concat();
        values.sort_unstable();
        values.dedup();
        Some(values)
    }

    /// What is left for each of `vars` that would lose by giving up `values`.
    pub fn without(&self, vars: impl IntoIterator<Item = Var>, lost: &[i64]) -> Vec<Effect> {
        let mut effects = Vec::new();
        for var in vars {
            let Some(choices) = self.choices(var) else { continue };
            if lost.iter().any(|value| choices.contains(value)) {
                let values = choices.iter().copied().filter(|value| !lost.contains(value)).collect();
                effects.push(Effect { var, values });
            }
        }
        effects
    }

    pub fn write(&mut self, var: Var, value: i64) {
        self.record(var, value);
        self.touch(var);
        let unknown = &self.rules.unknowns[var];
        for &id in &unknown.groups {
            self.cross_out_in_group(id, value);
        }
        for &id in &unknown.constraints {
            self.cross_out_by_test(id);
        }
    }

    pub fn narrow(&mut self, var: Var, choices: Vec<i64>) {
        self.choices[var] = Some(choices);
        self.touch(var);
    }

    pub fn is_barren(&self, id: ConstraintId, rung: usize) -> bool {
        self.barren[id] >> rung & 1 == 1
    }

    pub fn mark_barren(&mut self, id: ConstraintId, rung: usize) {
        self.barren[id] |= 1 << rung;
    }

    fn record(&mut self, var: Var, value: i64) {
        self.known[var] = Some(value);
        let choices = self.choices[var].get_or_insert_default();
        choices.clear();
        choices.push(value);
        if let Some(slot) = self.filling.get_mut().get_mut(var) {
            *slot = value.into();
        }
    }

    /// Makes the unknown's constraints worth another look.
    fn touch(&mut self, var: Var) {
        for &id in &self.rules.unknowns[var].constraints {
            self.barren[id] = 0;
        }
    }

    fn cross_out_in_group(&mut self, id: ConstraintId, value: i64) {
        if self.rules.group(id).is_some_and(|group| group.has_repeats) && self.spare(id, value) > 0 {
            return;
        }
        for &var in &self.rules.constraints[id].vars {
            if self.known[var].is_none()
                && let Some(choices) = &mut self.choices[var]
                && let Ok(at) = choices.binary_search(&value)
            {
                choices.remove(at);
                self.touch(var);
            }
        }
    }

    fn cross_out_by_test(&mut self, id: ConstraintId) {
        let Demand::Test(_, TestKind::Other) = self.rules.constraints[id].demand else { return };
        let Some(var) = self.sole_open(id) else { return };
        let Some(mut choices) = self.choices[var].take() else { return };
        choices.retain(|&value| self.passes(id, &[var], &[value]));
        self.narrow(var, choices);
    }
}
