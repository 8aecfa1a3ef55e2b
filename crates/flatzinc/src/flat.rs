//! A FlatZinc program, with each builtin reduced to "this term is that function of those terms".

use crate::output::Output;
use loshu_model::{Domain, Goal, Int};
use std::sync::Arc;

/// An index into [`Flat::variables`].
pub type Var = usize;

#[derive(Clone, Debug, Default)]
pub struct Flat {
    pub(crate) variables: Vec<Variable>,
    pub(crate) relations: Vec<Relation>,
    pub(crate) outputs: Vec<Output>,
    pub(crate) objective: Option<(Goal, Term)>,
    pub(crate) search: Vec<loshu_model::Phase<Var>>,
}

/// A Boolean is a variable in `0..=1`.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// `None` for any integer.
    pub domain: Option<Domain>,
    /// Whether the compiler made it up.
    pub introduced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Var(Var),
    Constant(i64),
}

pub type Linear = loshu_model::Linear<Int>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    Zero,
    NotZero,
    AtMostZero,
    In(Domain),
}

/// Logic is arithmetic on 0 and 1, so this also stands for clauses, `and`, `or` and `not`.
#[derive(Clone, Debug)]
pub struct Condition {
    pub form: Linear,
    pub test: Test,
}

/// A condition has the value 1 or 0. Where a function has no value, other relations rule that out.
#[derive(Clone, Debug)]
pub enum Function {
    Holds(Condition),
    AllDifferent(Arc<[Term]>),
    /// Whether the terms are one of the rows, which are laid end to end.
    Table(Arc<[Term]>, Arc<[i64]>),
    Times(Term, Term),
    /// Rounds towards zero.
    Divide(Term, Term),
    /// Has the dividend's sign.
    Remainder(Term, Term),
    /// For a negative exponent, `1 div` the positive power.
    Power(Term, Term),
    Abs(Term),
    Min(Arc<[Term]>),
    Max(Arc<[Term]>),
    /// The item at an index, from 1.
    Element(Term, Arc<[Term]>),
    /// The value of the first case whose condition holds. One of them does.
    Cases(Vec<(Condition, Linear)>),
}

/// `result = function`.
#[derive(Clone, Debug)]
pub struct Relation {
    pub result: Term,
    pub function: Function,
    /// The variable that the compiler wrote it for.
    pub defines: Option<Var>,
}

impl Flat {
    pub fn ignore_search_annotations(&mut self) {
        self.search.clear();
    }

    pub fn is_optimisation(&self) -> bool {
        self.objective.is_some()
    }

    pub(crate) fn add_variable(&mut self, name: &str, domain: Option<Domain>, introduced: bool) -> Var {
        self.variables.push(Variable { name: name.to_owned(), domain, introduced });
        self.variables.len() - 1
    }

    pub(crate) fn relate(&mut self, result: Term, function: Function) {
        self.relations.push(Relation { result, function, defines: None });
    }

    pub(crate) fn require(&mut self, form: Linear, test: Test) {
        self.relate(Term::TRUE, Function::Holds(Condition { form, test }));
    }

    /// For each variable, the relations that mention it.
    pub(crate) fn mentions(&self) -> Vec<Vec<usize>> {
        let mut mentions = vec![Vec::new(); self.variables.len()];
        for (at, relation) in self.relations.iter().enumerate() {
            for var in relation.vars() {
                mentions[var].push(at);
            }
        }
        mentions
    }
}

impl Variable {
    pub fn is_boolean(&self) -> bool {
        let within = |(low, high): (&Int, &Int)| *low >= Int::ZERO && *high <= Int::ONE;
        self.domain.as_ref().is_some_and(|domain| domain.bounds().is_none_or(within))
    }

    /// Its value, if it can have only one.
    pub fn fixed(&self) -> Option<&Int> {
        self.domain.as_ref()?.bounds().filter(|(low, high)| low == high).map(|(low, _)| low)
    }
}

impl Term {
    pub const TRUE: Self = Self::Constant(1);

    pub fn var(self) -> Option<Var> {
        match self {
            Self::Var(var) => Some(var),
            Self::Constant(_) => None,
        }
    }
}

/// The constant, plus each term times the factor before it.
pub fn linear<F: Into<Int>>(parts: impl IntoIterator<Item = (F, Term)>, constant: impl Into<Int>) -> Linear {
    let mut terms = Vec::new();
    let mut constant: Int = constant.into();
    for (factor, term) in parts {
        match term {
            Term::Var(var) => terms.push((var, factor.into())),
            Term::Constant(value) => constant += factor.into() * value,
        }
    }
    Linear::new(terms, constant)
}

impl From<Term> for Linear {
    fn from(term: Term) -> Self {
        linear([(1, term)], 0)
    }
}

impl Test {
    pub fn passes(&self, value: &Int) -> bool {
        match self {
            Self::Zero => value.is_zero(),
            Self::NotZero => !value.is_zero(),
            Self::AtMostZero => *value <= Int::ZERO,
            Self::In(set) => set.contains(value),
        }
    }
}

impl Function {
    /// The variables that it reads, perhaps with repeats.
    pub fn operands(&self) -> Vec<Var> {
        let vars = |terms: &[Term]| terms.iter().filter_map(|term| term.var()).collect::<Vec<_>>();
        match self {
            Self::Holds(condition) => condition.form.vars().collect(),
            Self::AllDifferent(items) | Self::Table(items, _) | Self::Min(items) | Self::Max(items) => {
                vars(items)
            }
            Self::Times(a, b) | Self::Divide(a, b) | Self::Remainder(a, b) | Self::Power(a, b) => {
                vars(&[*a, *b])
            }
            Self::Abs(a) => vars(&[*a]),
            Self::Element(index, items) => index.var().into_iter().chain(vars(items)).collect(),
            Self::Cases(cases) => cases
                .iter()
                .flat_map(|(condition, value)| condition.form.vars().chain(value.vars()))
                .collect(),
        }
    }
}

impl Relation {
    /// The variables that it mentions, ascending.
    pub fn vars(&self) -> Vec<Var> {
        let mut vars = self.function.operands();
        vars.extend(self.result.var());
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    /// The function, if the relation says that it is true.
    pub fn required(&self) -> Option<&Function> {
        if self.result == Term::TRUE { Some(&self.function) } else { None }
    }

    /// The form, if the relation says that it passes `test`.
    pub fn required_form(&self, test: &Test) -> Option<&Linear> {
        match self.required()? {
            Function::Holds(condition) if condition.test == *test => Some(&condition.form),
            _ => None,
        }
    }

    /// If it is a clause: each variable, with the value that satisfies it.
    pub fn clause(&self, variables: &[Variable]) -> Option<Vec<(Var, bool)>> {
        let form = self.required_form(&Test::AtMostZero)?;
        let literal = |(var, factor): &(Var, Int)| {
            let is_unit = factor.is_one() || *factor == Int::NEG_ONE;
            if is_unit && variables[*var].is_boolean() { Some((*var, !factor.is_one())) } else { None }
        };
        let literals: Vec<_> = form.terms.iter().map(literal).collect::<Option<_>>()?;
        let negated = literals.iter().filter(|(_, wanted)| !wanted).count();
        if (&form.constant + negated).is_one() { Some(literals) } else { None }
    }
}
