//! The normal form that every method works on: whole numbers only, nothing undefined, no overflow.
//!
//! Every variable, and every partial sum of every [`Linear`], stays within ±[`LIMIT`] while the
//! variables stay in their domains. A rule that cannot promise that becomes [`global::Exact`].

mod apart;
pub mod bits;
mod constraint;
pub mod diagram;
mod fixed_set;
pub mod frontier;
pub mod global;

pub mod repeatable;
mod rewriting;
pub mod sorting;
mod value_set;

pub use apart::Apart;
pub use constraint::{Constraint, Definition, Property, copies_in_all, floor_div_mod};
pub use fixed_set::{FixedSet, FixedSets};
pub use global::Global;

pub use rewriting::Rewriting;
pub use value_set::ValueSet;

use loshu_model::{CellId, Int, Whole};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Leaves room in an `i64` to add two numbers in range.
pub const LIMIT: i64 = 1 << 61;

/// An index into [`Problem::vars`].
pub type Var = usize;

/// A linear form in the variables.
pub type Linear = loshu_model::Linear<i64>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    /// For a defined variable this is a constraint too: its definition may reach other values.
    pub domain: ValueSet,
    /// How it follows from earlier variables. A variable without one is *searched*.
    pub definition: Option<Definition>,
}

/// How a cell's value follows from its variable's. It always keeps the order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Coding {
    /// `offset + step × variable`.
    Affine { offset: Int, step: Int },
    /// The variable is an index into this ascending list.
    Listed(Arc<[Int]>),
}

impl Coding {
    #[inline]
    pub fn decode(&self, code: i64) -> Int {
        match self {
            Self::Affine { offset, step } if offset.is_zero() && step.is_one() => code.into(),
            Self::Affine { offset, step } => offset + step * code,
            Self::Listed(values) => values[code as usize].clone(),
        }
    }

    /// The code that stands for `value`, if any does. It need not be in the variable's domain.
    #[inline]
    pub fn encode(&self, value: &Int) -> Option<i64> {
        match self {
            Self::Affine { offset, step } if offset.is_zero() && step.is_one() => value.try_into().ok(),
            Self::Affine { offset, step } => {
                let above = value - offset;
                if (&above % step).is_zero() { i64::from_int(&(above / step)) } else { None }
            }
            Self::Listed(values) => values.binary_search(value).ok().map(|index| index as i64),
        }
    }
}

/// Variable `i` is the model's cell `i`. Any searched variables after the cells are determined by
/// them, so the problem's solutions are the model's, one for one.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub vars: Vec<Variable>,
    pub constraints: Vec<Constraint>,
    /// One for each of the model's cells; none in a part of a problem.
    pub codings: Arc<[Coding]>,
    /// It is already known that there is no solution. Nothing else in here then means anything.
    pub infeasible: bool,
    /// How the model's rules were restated.
    pub rewritings: BTreeSet<Rewriting>,
}

impl Problem {
    pub fn domain(&self, var: Var) -> &ValueSet {
        &self.vars[var].domain
    }

    /// Whether it follows from earlier variables, and is not searched.
    pub fn is_defined(&self, var: Var) -> bool {
        self.vars[var].definition.is_some()
    }

    /// A variable that is no cell stands for itself.
    pub fn coding(&self, var: Var) -> &Coding {
        static IDENTITY: Coding = Coding::Affine { offset: Int::ZERO, step: Int::ONE };
        self.codings.get(var).unwrap_or(&IDENTITY)
    }

    pub fn add_var(&mut self, domain: ValueSet, definition: Option<Definition>) -> Var {
        self.vars.push(Variable { domain, definition });
        self.vars.len() - 1
    }

    /// Keeps only the values of `var` that are in `allowed`.
    pub fn restrict(&mut self, var: Var, allowed: &ValueSet) {
        let domain = &mut self.vars[var].domain;
        *domain = domain.intersect(allowed);
        self.infeasible |= domain.is_empty();
    }

    /// Gives a variable that no longer matters one value, so that nothing searches it.
    pub fn retire(&mut self, var: Var) {
        self.vars[var].domain = ValueSet::only(self.domain(var).min());
    }

    /// The searched variables that have more than one value left.
    pub fn open_vars(&self) -> impl Iterator<Item = Var> + '_ {
        (0..self.vars.len()).filter(|&var| !self.is_defined(var) && self.domain(var).single().is_none())
    }

    /// The least and greatest value that `form` can reach, judged term by term.
    pub fn bounds(&self, form: &Linear) -> (i64, i64) {
        form.bounds(|var| self.domain(var).bounds()).into()
    }

    pub fn union_of_domains(&self, vars: &[Var]) -> ValueSet {
        let mut domains: Vec<&ValueSet> = vars.iter().map(|&var| self.domain(var)).collect();
        domains.dedup();
        ValueSet::from_ranges(domains.into_iter().flat_map(|domain| domain.ranges().iter().copied()))
    }

    /// The values that any of `forms` can have in a solution, and perhaps more.
    pub fn reachable(&self, forms: &[Linear]) -> ValueSet {
        const MOST_PENDING_RANGES: usize = 1 << 16;
        // Looking for each form among the constraints is worth it only for a few.
        const MOST_LOOKED_UP: usize = 64;
        let reachable = |form: &Linear| {
            if let [(var, 1)] = form.terms[..] {
                return self.domain(var).shifted(form.constant);
            }
            if forms.len() <= MOST_LOOKED_UP
                && let Some(allowed) = self.stated_values(form)
            {
                return allowed;
            }
            let (low, high) = self.bounds(form);
            ValueSet::range(low, high)
        };

        // Joined as they come, since the ranges of all the forms together may be far more than those of the union.
        let mut union = ValueSet::default();
        let mut pending = Vec::new();
        let mut last = None;
        for values in forms.iter().map(reachable) {
            if last.as_ref() != Some(&values) {
                pending.extend_from_slice(values.ranges());
                last = Some(values);
            }
            if pending.len() > MOST_PENDING_RANGES.max(union.ranges().len()) {
                union = ValueSet::from_ranges(pending.drain(..).chain(union.ranges().iter().copied()));
            }
        }
        ValueSet::from_ranges(pending.into_iter().chain(union.ranges().iter().copied()))
    }

    /// The values to which a constraint on the same terms keeps a form, if there is one.
    fn stated_values(&self, form: &Linear) -> Option<ValueSet> {
        self.constraints.iter().find_map(|constraint| match constraint {
            Constraint::Linear { form: limited, allowed } if limited.terms == form.terms => {
                Some(allowed.shifted(form.constant - limited.constant))
            }
            _ => None,
        })
    }

    /// The least value of each variable, which is the value of each fixed one.
    pub fn least_values(&self) -> Vec<i64> {
        self.vars.iter().map(|variable| variable.domain.min()).collect()
    }

    /// Every linear form in a definition or a constraint.
    pub fn forms(&self) -> impl Iterator<Item = &Linear> {
        let operands =
            self.vars.iter().flat_map(|variable| &variable.definition).flat_map(Definition::operands);
        operands.chain(self.constraints.iter().flat_map(|constraint| match constraint {
            Constraint::Linear { form, .. } => std::slice::from_ref(form),
            Constraint::Distinct(forms) | Constraint::Global(Global { forms, .. }) => forms,
            _ => &[],
        }))
    }

    /// The equations, each as a form that must be zero.
    pub fn equations(&self) -> impl Iterator<Item = Linear> + '_ {
        self.constraints.iter().filter_map(Constraint::as_equation).map(|(form, value)| form.shifted(-value))
    }

    /// The model's filling for these values of the variables.
    pub fn filling(&self, values: &[i64]) -> Vec<Int> {
        self.codings.iter().zip(values).map(|(coding, &code)| coding.decode(code)).collect()
    }

    /// The value of a cell's variable when the cell holds `value`, if the variable can take it.
    pub fn encode(&self, cell: CellId, value: &Int) -> Option<i64> {
        self.codings[cell.index()].encode(value).filter(|&code| self.domain(cell.index()).contains(code))
    }

    /// Works out the defined variables from the searched ones, and says whether all is satisfied.
    pub fn complete_and_check(&self, values: &mut [i64]) -> bool {
        if self.infeasible {
            return false;
        }
        let is_in_domains = self.work_out(0..self.vars.len(), values);
        is_in_domains && self.constraints.iter().all(|constraint| constraint.holds(values))
    }

    /// Works out those of `vars`, ascending, that are defined. Stops at one that is outside its domain, and
    /// says whether none was.
    pub fn work_out(&self, vars: impl IntoIterator<Item = Var>, values: &mut [i64]) -> bool {
        for var in vars {
            let Variable { domain, definition } = &self.vars[var];
            if let Some(definition) = definition {
                values[var] = definition.value(values);
            }
            if !domain.contains(values[var]) {
                return false;
            }
        }
        true
    }
}
