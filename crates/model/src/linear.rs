//! Linear forms, in any kind of number, and the reading of an expression as one.

use crate::{Arithmetic, CellId, Expr, ExprId, Exprs, Interval, Rational, Whole, common_divisor};

/// `constant + Σ factor × variable`. A variable is an index, into whatever list its user keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Linear<N> {
    /// Each variable, ascending, with its factor. No factor is zero.
    pub terms: Vec<(usize, N)>,
    pub constant: N,
}

impl<N: Arithmetic> Linear<N> {
    /// Takes terms in any order, and gathers those of one variable.
    pub fn new(terms: impl IntoIterator<Item = (usize, N)>, constant: N) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        // Most forms are made of two that are in order already, which this sort is quick to merge.
        terms.sort_by_key(|(var, _)| *var);
        terms.dedup_by(|(var, factor), (kept_var, kept_factor)| {
            if var != kept_var {
                return false;
            }
            *kept_factor = kept_factor.plus(factor);
            true
        });
        terms.retain(|(_, factor)| !factor.is_zero());
        Self { terms, constant }
    }

    pub fn constant(constant: N) -> Self {
        Self { terms: Vec::new(), constant }
    }

    pub fn var(var: usize) -> Self {
        Self { terms: vec![(var, N::ONE)], constant: N::ZERO }
    }

    /// The sum of some variables.
    pub fn sum(vars: impl IntoIterator<Item = usize>) -> Self {
        Self::new(vars.into_iter().map(|var| (var, N::ONE)), N::ZERO)
    }

    /// The sum of some forms.
    pub fn add_up(forms: impl IntoIterator<Item = Self>) -> Self {
        let mut terms = Vec::new();
        let mut constant = N::ZERO;
        for form in forms {
            terms.extend(form.terms);
            constant = constant.plus(&form.constant);
        }
        Self::new(terms, constant)
    }

    /// The constant, if the form is nothing more.
    pub fn as_constant(&self) -> Option<N> {
        if self.terms.is_empty() { Some(self.constant.clone()) } else { None }
    }

    /// The variable, if the form is nothing more.
    pub fn as_var(&self) -> Option<usize> {
        match &self.terms[..] {
            [(var, factor)] if *factor == N::ONE && self.constant.is_zero() => Some(*var),
            _ => None,
        }
    }

    pub fn vars(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.terms.iter().map(|(var, _)| *var)
    }

    /// Zero if it does not have the variable.
    pub fn factor(&self, var: usize) -> N {
        match self.terms.binary_search_by_key(&var, |(var, _)| *var) {
            Ok(at) => self.terms[at].1.clone(),
            Err(_) => N::ZERO,
        }
    }

    /// Whether every factor is 1.
    pub fn is_plain(&self) -> bool {
        self.terms.iter().all(|(_, factor)| *factor == N::ONE)
    }

    /// What the terms add up to where the form is zero.
    pub fn total(&self) -> N {
        self.constant.negated()
    }

    /// Its value when variable `i` is `values[i]`.
    #[inline]
    pub fn value(&self, values: &[N]) -> N {
        let mut sum = self.constant.clone();
        for (var, factor) in &self.terms {
            sum = sum.plus(&factor.times(&values[*var]));
        }
        sum
    }

    /// Its bounds, judged term by term from those of the variables.
    #[inline]
    pub fn bounds<B: Arithmetic + From<N>>(&self, of_var: impl Fn(usize) -> Interval<B>) -> Interval<B> {
        let mut sum = Interval::only(self.constant.clone());
        for (var, factor) in &self.terms {
            sum = sum.plus(&of_var(*var).scaled(&factor.clone().into()));
        }
        sum
    }

    pub fn times(&self, scale: N) -> Self {
        if scale.is_zero() {
            return Self::constant(N::ZERO);
        }
        let terms = self.terms.iter().map(|(var, factor)| (*var, factor.times(&scale)));
        Self { terms: terms.collect(), constant: self.constant.times(&scale) }
    }

    pub fn negated(&self) -> Self {
        self.times(N::ONE.negated())
    }

    /// `self + scale × other`.
    pub fn plus_times(&self, scale: N, other: &Self) -> Self {
        let scaled = other.terms.iter().map(|(var, factor)| (*var, factor.times(&scale)));
        let constant = self.constant.plus(&other.constant.times(&scale));
        Self::new(self.terms.iter().cloned().chain(scaled), constant)
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus_times(N::ONE.negated(), other)
    }

    /// With `by` added to the constant.
    pub fn shifted(&self, by: N) -> Self {
        Self { terms: self.terms.clone(), constant: self.constant.plus(&by) }
    }

    /// What `var` is where the form is zero, if its factor is 1 or -1.
    pub fn solved_for(&self, var: usize) -> Option<Self> {
        let factor = self.factor(var);
        if factor != N::ONE && factor != N::ONE.negated() {
            return None;
        }
        Some(Self::var(var).plus_times(factor.negated(), self))
    }

    /// The same form in a kind of number that holds all of this kind.
    pub fn widened<M: From<N>>(&self) -> Linear<M> {
        let terms = self.terms.iter().map(|(var, factor)| (*var, factor.clone().into()));
        Linear { terms: terms.collect(), constant: self.constant.clone().into() }
    }

    /// The same form in another kind of number; `None` if `convert` refuses one of its numbers.
    pub fn converted<M>(&self, convert: impl Fn(&N) -> Option<M>) -> Option<Linear<M>> {
        let mut terms = Vec::with_capacity(self.terms.len());
        for (var, factor) in &self.terms {
            terms.push((*var, convert(factor)?));
        }
        Some(Linear { terms, constant: convert(&self.constant)? })
    }
}

impl<N: Whole> Linear<N> {
    /// The factors' greatest common divisor, which is positive; 1 if there are none.
    pub fn common_divisor(&self) -> N {
        common_divisor(self.terms.iter().map(|(_, factor)| factor))
    }

    /// The common divisor, with the sign of the first factor.
    pub fn common_factor(&self) -> N {
        match self.terms.first() {
            Some((_, first)) if *first < N::ZERO => self.common_divisor().negated(),
            _ => self.common_divisor(),
        }
    }

    /// Divides the factors, and not the constant, by a divisor of them all.
    pub fn divide_factors(&mut self, divisor: &N) {
        for (_, factor) in &mut self.terms {
            *factor = factor.divided(divisor);
        }
    }

    /// Without the divisor that the factors and the constant share. It is zero just where this form is.
    pub fn in_lowest_terms(mut self) -> Self {
        let common = common_divisor(self.terms.iter().map(|(_, factor)| factor).chain([&self.constant]));
        if common != N::ONE {
            self.divide_factors(&common);
            self.constant = self.constant.divided(&common);
        }
        self
    }
}

impl Linear<Rational> {
    /// A positive multiple of it that has no fractions.
    pub fn without_fractions(mut self) -> Self {
        while let Some(denominator) = self.first_denominator() {
            self = self.times(denominator);
        }
        self
    }

    fn first_denominator(&self) -> Option<Rational> {
        let numbers = self.terms.iter().map(|(_, factor)| factor).chain([&self.constant]);
        let denominator = numbers.map(Rational::denominator).find(|denominator| !denominator.is_one())?;
        Some(denominator.clone().into())
    }
}

/// The value of a cell, if it has one.
pub type Known<'a> = &'a dyn Fn(CellId) -> Option<i64>;

impl Exprs {
    /// The expression as a form in the cells that are not known; `None` unless it is linear in them.
    pub fn linear(&self, id: ExprId, known: Known) -> Option<Linear<Rational>> {
        let of = |id: &ExprId| self.linear(*id, known);
        match &self[id] {
            Expr::Constant(value) => Some(Linear::constant(value.clone())),
            Expr::Cell(cell) => match known(*cell) {
                Some(value) => Some(Linear::constant(value.into())),
                None => Some(Linear::var(cell.index())),
            },
            Expr::Negate(a) => Some(of(a)?.negated()),
            Expr::Sum(items) => Some(Linear::add_up(items.iter().map(of).collect::<Option<Vec<_>>>()?)),
            Expr::Numeral { base, digits } => {
                let mut numeral = Linear::default();
                for digit in digits {
                    numeral = of(digit)?.plus_times((*base).into(), &numeral);
                }
                Some(numeral)
            }
            Expr::Product(items) => {
                let mut product = Linear::constant(Rational::ONE);
                for item in items {
                    let item = of(item)?;
                    product = match product.as_constant() {
                        Some(factor) => item.times(factor),
                        None => product.times(item.as_constant()?),
                    };
                }
                Some(product)
            }
            Expr::Divide(a, b) => {
                let divisor = of(b)?.as_constant().filter(|divisor| !divisor.is_zero())?;
                Some(of(a)?.times(Rational::ONE / divisor))
            }
            _ => None,
        }
    }

    /// The left side of a comparison less its right, as [`linear`](Self::linear) reads them.
    pub fn linear_difference(&self, left: ExprId, right: ExprId, known: Known) -> Option<Linear<Rational>> {
        Some(self.linear(left, known)?.minus(&self.linear(right, known)?))
    }
}
