//! From a model to a [`Problem`] in which rules that mean the same mostly look the same.
//!
//! - `coding` gives the cells their variables, and `rules` states the rules, through `conditions` and
//!   `translate`. Their forms are `wide` until they are known to fit machine integers.
//! - What is too long for those goes by `columns`, with `carries` or `borrows`, or by `remainders`. Known
//!   `products` and running `extremes` become chains of small steps. A rule of `choices` is kept whole.
//! - `simplify` then works to a fixed point, with `fold`, `divisors`, `tabulate` and `merge`. `implied` and
//!   `echelon` find what the equations give together.
//! - The rest restate a normal form for the stages that ask: in `parts` or `cases`, or by its rules' `scopes`.

mod borrows;
mod carries;
pub mod cases;
mod choices;
mod coding;
mod columns;
mod compact;
mod conditions;
mod divisors;
pub mod echelon;
mod extremes;
mod fold;
pub mod implied;
mod merge;
pub mod parts;
mod products;
mod remainders;
mod rules;
pub mod scopes;
mod simplify;
mod stop;
pub mod substitute;
mod table;
mod tabulate;
mod translate;
mod wide;

pub use compact::renumber;
pub use fold::natural_range;
pub use stop::{Lookout, NEVER, Stop, Stopped};

use crate::problem::{Linear, Problem, ValueSet, Var};
use loshu_model::{ExprId, Int, Model, Rational};
use translate::Translator;

/// Optimisations that can be turned off, so that each can be audited against the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques {
    /// Use symmetry found in the rules.
    pub symmetry: bool,
    /// Add the sums that a used-up pool implies.
    pub implied_sums: bool,
    /// Count independent parts apart, and cells that no rule mentions by formula.
    pub parts: bool,
    /// Use the processor's vector instructions, if it has them.
    pub vectors: bool,
    /// Of those, use AVX-512. Without it, one machine can audit AVX2 too.
    pub wide_vectors: bool,
}

impl Techniques {
    pub const ALL: Self =
        Self { symmetry: true, implied_sums: true, parts: true, vectors: true, wide_vectors: true };
    pub const NONE: Self =
        Self { symmetry: false, implied_sums: false, parts: false, vectors: false, wide_vectors: false };
}

/// The model's normal form. It has no redundant constraints, which would hide its structure.
pub fn normal_form(model: &Model, techniques: &Techniques, stop: Stop) -> Result<Problem, Stopped> {
    let mut problem = Translator::new(model, stop).into_problem()?;
    presolve_keeping(&mut problem, &Linear::default(), techniques, stop)?;
    compact::drop_unused_vars(&mut problem);
    Ok(problem)
}

/// An expression's value as `offset + step × form`, with a positive step.
pub struct Measure {
    pub form: Linear,
    offset: Rational,
    step: Rational,
}

impl Measure {
    pub fn value(&self, code: i64) -> Rational {
        &self.offset + &self.step * Rational::from(code)
    }

    /// The sum of so many values, given that of their codes.
    pub fn sum(&self, codes: Int, values: Int) -> Rational {
        &self.offset * values + &self.step * codes
    }
}

/// The normal form and a measure of `value`. `None` if the value has a denominator that depends on
/// cells, may be undefined, or is too large.
pub fn normal_form_with_value(
    model: &Model,
    value: ExprId,
    techniques: &Techniques,
    stop: Stop,
) -> Result<Option<(Problem, Measure)>, Stopped> {
    let mut translator = Translator::new(model, stop);
    let Some(measure) = translator.measure(value) else {
        translator.lookout.check()?;
        return Ok(None);
    };
    let mut problem = translator.into_problem()?;
    presolve_keeping(&mut problem, &measure.form, techniques, stop)?;
    Ok(Some((problem, measure)))
}

impl Problem {
    /// The normal form of this problem with `var` kept to `allowed`. See [`presolve_until`] for a stop.
    pub fn restricted(&self, var: Var, allowed: &ValueSet, techniques: &Techniques, stop: Stop) -> Self {
        let mut problem = self.clone();
        problem.restrict(var, allowed);
        presolve_until(&mut problem, techniques, stop);
        problem
    }
}

/// Brings a small problem back to normal form after it was restricted. Variables keep their numbers.
pub fn presolve(problem: &mut Problem, techniques: &Techniques) {
    presolve_until(problem, techniques, NEVER);
}

/// The same for a problem of any size. A stop leaves it with the same solutions, but less simple.
pub fn presolve_until(problem: &mut Problem, techniques: &Techniques, stop: Stop) {
    let _ = presolve_keeping(problem, &Linear::default(), techniques, stop);
}

/// The variables in `wanted` keep their meaning even if no constraint reads them.
fn presolve_keeping(
    problem: &mut Problem,
    wanted: &Linear,
    techniques: &Techniques,
    stop: Stop,
) -> Result<(), Stopped> {
    let lookout = &mut Lookout::new(stop);
    simplify::simplify(problem, wanted, lookout)?;
    while implied::fix_by_elimination(problem, techniques, lookout)? {
        simplify::simplify(problem, wanted, lookout)?;
    }
    Ok(())
}
