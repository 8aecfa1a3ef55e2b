//! Expressions into defined variables: fractions become pairs, and "undefined" becomes a guard.

use super::coding::cells_and_pool;
use super::extremes::Extremes;
use super::fold::natural_range;
use super::wide::{FIT, TooLarge, Wide, narrow_together, small};
use super::{Lookout, Measure, Stop};
use crate::problem::{Coding, Definition, Linear, Problem, Property, ValueSet, Var};
use loshu_model::{Comparison, Expr, ExprId, Int, Model, Rational};
use rustc_hash::FxHashMap;

/// Past these sizes, spelling a rule out costs more than checking it exactly.
const MOST_PAIRS: usize = 20_000;
const LARGEST_EXPONENT: i64 = 128;
/// What translating one operation costs.
const AN_OPERATION: usize = 400;

/// `numerator / denominator`, defined while every guard is 1. The denominator is then positive.
#[derive(Clone)]
pub(super) struct Number {
    pub numerator: Wide,
    pub denominator: Wide,
    pub guards: Vec<Linear>,
}

impl Number {
    fn whole(numerator: Wide, guards: Vec<Linear>) -> Self {
        Self { numerator, denominator: Wide::constant(1), guards }
    }
}

pub(super) struct Translator<'a> {
    pub model: &'a Model,
    pub problem: Problem,
    /// The base of the last numeral met, by which a long equation is split into columns.
    pub base: Option<u32>,
    /// After a stop every expression is [`TooLarge`], and the caller asks here why.
    pub lookout: Lookout<'a>,
    defined: FxHashMap<Definition, Var>,
    extremes: Extremes,
}

impl<'a> Translator<'a> {
    pub fn new(model: &'a Model, stop: Stop<'a>) -> Self {
        Self {
            model,
            problem: cells_and_pool(model),
            base: None,
            lookout: Lookout::new(stop),
            defined: FxHashMap::default(),
            extremes: Extremes::default(),
        }
    }

    pub fn measure(&mut self, id: ExprId) -> Option<Measure> {
        let number = self.number(id).ok().filter(|_| !self.problem.infeasible)?;
        let always_defined = number.guards.iter().all(|guard| guard.as_constant() == Some(1));
        let denominator =
            Rational::from(number.denominator.as_constant().filter(|_| always_defined)?.clone());
        let (form, step) = number.numerator.primitive();
        let [offset, step] =
            [number.numerator.constant, step].map(|part| Rational::from(part) / &denominator);
        Some(Measure { form: self.narrow(&form).ok()?, offset, step })
    }

    fn spend(&mut self, operations: usize) -> Result<(), TooLarge> {
        self.lookout.spend(operations * AN_OPERATION).map_err(|_| TooLarge)
    }

    pub fn number(&mut self, id: ExprId) -> Result<Number, TooLarge> {
        self.spend(1)?;
        let model = self.model;
        let mut guards = Vec::new();
        Ok(match &model.exprs[id] {
            Expr::Constant(value) => Number {
                numerator: Wide::constant(value.numerator().clone()),
                denominator: Wide::constant(value.denominator().clone()),
                guards,
            },
            Expr::Cell(cell) => Number::whole(self.cell(cell.index())?, guards),
            Expr::Negate(a) => {
                let a = self.number(*a)?;
                Number { numerator: a.numerator.negated(), ..a }
            }
            Expr::Sum(items) => {
                let (numerators, denominator) = self.over_one_denominator(items, &mut guards)?;
                Number { numerator: Wide::sum(numerators), denominator, guards }
            }
            Expr::Numeral { base, digits } => {
                let (digits, denominator) = self.over_one_denominator(digits, &mut guards)?;
                let places = std::iter::successors(Some(Int::ONE), |place| Some(place * base));
                self.base = Some(*base);
                let numerator =
                    Wide::sum(digits.iter().rev().zip(places).map(|(digit, place)| digit.times(&place)));
                Number { numerator, denominator, guards }
            }
            Expr::Product(items) => {
                items.iter().try_fold(Number::whole(Wide::constant(1), guards), |all, item| {
                    let item = self.number(*item)?;
                    self.product(all, &item)
                })?
            }
            Expr::Divide(a, b) => {
                let (a, b) = (self.number(*a)?, self.number(*b)?);
                let inverse = self.inverse(b)?;
                self.product(a, &inverse)?
            }
            expr @ (Expr::FloorDivide(a, b) | Expr::Modulo(a, b)) => {
                let (a, b) = (self.integer(*a, &mut guards)?, self.integer(*b, &mut guards)?);
                guards.push(self.compare(Comparison::NotEqual, &b)?);
                let kind = if matches!(expr, Expr::Modulo(..)) {
                    Definition::Remainder
                } else {
                    Definition::Quotient
                };
                Number::whole(self.define(kind(self.narrow(&a)?, self.narrow(&b)?))?, guards)
            }
            Expr::Power(base, exponent) => self.power(*base, *exponent)?,
            Expr::Abs(a) => {
                let a = self.number(*a)?;
                Number { numerator: self.abs(&a.numerator)?, ..a }
            }
            Expr::Min(items) | Expr::Max(items) if items.is_empty() => undefined(),
            expr @ (Expr::Min(items) | Expr::Max(items))
                if let Some(values) = self.extremes.used_up_by(model, items)
                    && let Some((least, greatest)) = values.bounds() =>
            {
                let extreme = if matches!(expr, Expr::Min(_)) { least } else { greatest };
                Number::whole(Wide::constant(extreme.clone()), guards)
            }
            expr @ (Expr::Min(items) | Expr::Max(items)) => {
                let (numerators, denominator) = self.over_one_denominator(items, &mut guards)?;
                let kind = if matches!(expr, Expr::Min(_)) { Definition::Min } else { Definition::Max };
                Number { numerator: self.define(kind(self.narrow_all(&numerators)?))?, denominator, guards }
            }
            Expr::Element { index, items } => {
                let index = self.integer(*index, &mut guards)?.minus(&Wide::constant(1));
                let items = items.iter().map(|item| self.number(*item)).collect::<Result<_, _>>()?;
                self.select(&index, items, guards)?
            }
            Expr::If { condition, then, otherwise } => {
                let index = Wide::from(&self.condition(*condition)?);
                let items = vec![self.number(*otherwise)?, self.number(*then)?];
                self.select(&index, items, guards)?
            }
            _ => Number::whole(Wide::from(&self.condition(id)?), guards),
        })
    }

    /// A form that is 1 where the condition holds and 0 elsewhere.
    pub fn condition(&mut self, id: ExprId) -> Result<Linear, TooLarge> {
        let model = self.model;
        let mut all = Vec::new();
        let last = match &model.exprs[id] {
            Expr::Truth(truth) => Linear::constant((*truth).into()),
            Expr::Compare(comparison, a, b) => {
                let (sides, _) = self.over_one_denominator(&[*a, *b], &mut all)?;
                self.compare(*comparison, &sides[0].minus(&sides[1]))?
            }
            Expr::In(a, set) => {
                let value = self.integer(*a, &mut all)?;
                let ranges = set.ranges().iter().map(|(low, high)| (Some(low.clone()), Some(high.clone())));
                let (form, allowed) = value.test(&self.problem, ranges)?;
                self.member(form, allowed)
            }
            Expr::Not(a) => not(&self.condition(*a)?),
            Expr::And(items) => {
                let items = items.iter().map(|item| self.condition(*item)).collect::<Result<Vec<_>, _>>()?;
                self.all(&items)
            }
            Expr::Or(items) => {
                let items = items
                    .iter()
                    .map(|item| Ok(not(&self.condition(*item)?)))
                    .collect::<Result<Vec<_>, _>>()?;
                not(&self.all(&items))
            }
            Expr::Distinct(items) => {
                let (items, _) = self.over_one_denominator(items, &mut all)?;
                self.all_differ(&items)?
            }
            Expr::Same(items) => {
                let (items, _) = self.over_one_denominator(items, &mut all)?;
                let equal =
                    items.windows(2).map(|pair| self.compare(Comparison::Equal, &pair[0].minus(&pair[1])));
                let equal = equal.collect::<Result<Vec<_>, _>>()?;
                self.all(&equal)
            }
            Expr::Consecutive(items) if items.is_empty() => Linear::constant(1),
            Expr::Consecutive(items) => {
                let items =
                    items.iter().map(|item| self.integer(*item, &mut all)).collect::<Result<Vec<_>, _>>()?;
                all.push(self.all_differ(&items)?);
                let forms = self.narrow_all(&items)?;
                let spread =
                    self.define(Definition::Max(forms.clone()))?.minus(&self.define(Definition::Min(forms))?);
                self.compare(Comparison::Less, &spread.minus(&Wide::constant(items.len())))?
            }
            expr @ (Expr::Prime(a) | Expr::Square(a)) => {
                let property =
                    if matches!(expr, Expr::Prime(_)) { Property::Prime } else { Property::Square };
                let value = self.integer(*a, &mut all)?;
                let has = self.define(Definition::Has(property, self.narrow(&value)?))?;
                self.narrow(&has)?
            }
            Expr::Connected { .. } => return Err(TooLarge),
            _ => {
                let number = self.number(id)?;
                all = number.guards;
                self.compare(Comparison::NotEqual, &number.numerator)?
            }
        };
        all.push(last);
        Ok(self.all(&all))
    }

    /// The numerators of `items` over a shared positive denominator, with that denominator.
    pub fn over_one_denominator(
        &mut self,
        items: &[ExprId],
        guards: &mut Vec<Linear>,
    ) -> Result<(Vec<Wide>, Wide), TooLarge> {
        let (mut numerators, mut shared) = (Vec::<Wide>::with_capacity(items.len()), Wide::constant(1));
        for item in items {
            let item = self.number(*item)?;
            guards.extend(item.guards);
            if item.denominator == shared {
                numerators.push(item.numerator);
                continue;
            }
            if !item.denominator.is_one() {
                for numerator in &mut numerators {
                    *numerator = self.multiply(numerator, &item.denominator)?;
                }
            }
            numerators.push(self.multiply(&item.numerator, &shared)?);
            shared = self.multiply(&shared, &item.denominator)?;
        }
        Ok((numerators, shared))
    }

    /// The value as a whole number, with a guard for its being one.
    pub fn integer(&mut self, id: ExprId, guards: &mut Vec<Linear>) -> Result<Wide, TooLarge> {
        let number = self.number(id)?;
        guards.extend(number.guards);
        if number.denominator.is_one() {
            return Ok(number.numerator);
        }
        let (a, b) = (self.narrow(&number.numerator)?, self.narrow(&number.denominator)?);
        let remainder = self.define(Definition::Remainder(a.clone(), b.clone()))?;
        guards.push(self.compare(Comparison::Equal, &remainder)?);
        self.define(Definition::Quotient(a, b))
    }

    /// How `difference` compares with zero, as a form and the values that it may have.
    pub fn comparison(
        &self,
        comparison: Comparison,
        difference: &Wide,
    ) -> Result<(Linear, ValueSet), TooLarge> {
        let end = |value: i8| Some(Int::from(value));
        let ranges = match comparison {
            Comparison::Equal => vec![(end(0), end(0))],
            Comparison::NotEqual => vec![(None, end(-1)), (end(1), None)],
            Comparison::Less => vec![(None, end(-1))],
            Comparison::LessOrEqual => vec![(None, end(0))],
        };
        difference.test(&self.problem, ranges)
    }

    fn compare(&mut self, comparison: Comparison, difference: &Wide) -> Result<Linear, TooLarge> {
        self.spend(1 + difference.terms.len())?;
        let (form, allowed) = self.comparison(comparison, difference)?;
        Ok(self.member(form, allowed))
    }

    fn member(&mut self, form: Linear, allowed: ValueSet) -> Linear {
        let (low, high) = self.problem.bounds(&form);
        if allowed.covers(low, high) || allowed.between(low, high).is_empty() {
            return Linear::constant(allowed.contains(low).into());
        }
        Linear::var(self.intern(Definition::Member(form, allowed), ValueSet::range(0, 1)))
    }

    fn all(&mut self, conditions: &[Linear]) -> Linear {
        let open: Vec<_> = conditions.iter().filter(|condition| condition.as_constant() != Some(1)).collect();
        if let [only] = open[..] {
            return only.clone();
        }
        let terms = open.iter().flat_map(|condition| condition.terms.iter().copied());
        let sum = Linear::new(terms, open.iter().map(|condition| condition.constant).sum());
        self.member(sum, ValueSet::only(open.len() as i64))
    }

    fn all_differ(&mut self, items: &[Wide]) -> Result<Linear, TooLarge> {
        if items.len().pow(2) / 2 > MOST_PAIRS {
            return Err(TooLarge);
        }
        let forms = narrow_together(items, &self.problem)?;
        let mut differ = Vec::new();
        for (at, a) in forms.iter().enumerate() {
            for b in &forms[..at] {
                differ.push(self.compare(Comparison::NotEqual, &Wide::from(&a.minus(b)))?);
            }
        }
        Ok(self.all(&differ))
    }

    fn cell(&self, var: Var) -> Result<Wide, TooLarge> {
        match (&self.problem.codings[var], self.problem.domain(var).single()) {
            (coding, Some(code)) => Ok(Wide::constant(coding.decode(code))),
            (Coding::Affine { offset, step }, _) => {
                Ok(Wide { terms: vec![(var, step.clone())], constant: offset.clone() })
            }
            (Coding::Listed(_), _) => Err(TooLarge),
        }
    }

    fn product(&mut self, mut a: Number, b: &Number) -> Result<Number, TooLarge> {
        a.guards.extend(b.guards.iter().cloned());
        let numerator = self.multiply(&a.numerator, &b.numerator)?;
        Ok(Number {
            numerator,
            denominator: self.multiply(&a.denominator, &b.denominator)?,
            guards: a.guards,
        })
    }

    fn inverse(&mut self, mut number: Number) -> Result<Number, TooLarge> {
        number.guards.push(self.compare(Comparison::NotEqual, &number.numerator)?);
        let negative = self.compare(Comparison::Less, &number.numerator)?;
        let sign = Wide::from(&negative.times(-2).shifted(1));
        let numerator = self.multiply(&number.denominator, &sign)?;
        Ok(Number { numerator, denominator: self.abs(&number.numerator)?, guards: number.guards })
    }

    fn abs(&mut self, value: &Wide) -> Result<Wide, TooLarge> {
        match value.bounds(&self.problem) {
            (low, _) if low >= Int::ZERO => Ok(value.clone()),
            (_, high) if high <= Int::ZERO => Ok(value.negated()),
            _ => self.define(Definition::Abs(self.narrow(value)?)),
        }
    }

    fn multiply(&mut self, a: &Wide, b: &Wide) -> Result<Wide, TooLarge> {
        self.spend(1)?;
        match (a.as_constant(), b.as_constant()) {
            (Some(scale), _) => Ok(b.times(scale)),
            (_, Some(scale)) => Ok(a.times(scale)),
            _ => self.multiply_whole(a, b).or_else(|_| self.multiply_out(a, b)),
        }
    }

    fn multiply_whole(&mut self, a: &Wide, b: &Wide) -> Result<Wide, TooLarge> {
        self.spend(1)?;
        let (a, b) = (self.narrow(a)?, self.narrow(b)?);
        self.define(Definition::Product(a.clone().min(b.clone()), a.max(b)))
    }

    /// Term by term, as in long multiplication: the large factors stay outside the products.
    fn multiply_out(&mut self, a: &Wide, b: &Wide) -> Result<Wide, TooLarge> {
        if a.terms.len() * b.terms.len() > MOST_PAIRS {
            return Err(TooLarge);
        }
        let mut parts =
            vec![b.times(&a.constant), Wide { constant: Int::ZERO, ..a.clone() }.times(&b.constant)];
        for (x, x_factor) in &a.terms {
            for (y, y_factor) in &b.terms {
                parts
                    .push(self.multiply_whole(&Wide::var(*x), &Wide::var(*y))?.times(&(x_factor * y_factor)));
            }
        }
        Ok(Wide::sum(parts))
    }

    /// One power for each value that the exponent can have, and a choice among them.
    fn power(&mut self, base: ExprId, exponent: ExprId) -> Result<Number, TooLarge> {
        let mut base = self.number(base)?;
        let mut guards = std::mem::take(&mut base.guards);
        let exponent = self.integer(exponent, &mut guards)?;
        let (low, high) = exponent.bounds(&self.problem);
        let (low, high) = (small(&low)?, small(&high)?);
        if low < -LARGEST_EXPONENT || high > LARGEST_EXPONENT {
            return Err(TooLarge);
        }
        let mut rising = vec![Number::whole(Wide::constant(1), Vec::new())];
        for last in 0..high.max(-low) as usize {
            rising.push(self.product(rising[last].clone(), &base)?);
        }
        let raised = |exponent: i64| rising[exponent.unsigned_abs() as usize].clone();
        let powers = (low..=high).map(|at| if at < 0 { self.inverse(raised(at)) } else { Ok(raised(at)) });
        let powers = powers.collect::<Result<_, _>>()?;
        self.select(&exponent.minus(&Wide::constant(low)), powers, guards)
    }

    /// The item at `index`, from 0.
    fn select(
        &mut self,
        index: &Wide,
        items: Vec<Number>,
        mut guards: Vec<Linear>,
    ) -> Result<Number, TooLarge> {
        let index = self.narrow(index)?;
        guards.push(self.member(index.clone(), ValueSet::range(0, items.len() as i64 - 1)));
        if items.is_empty() {
            return Ok(undefined());
        }
        let defined = items.iter().map(|item| Wide::from(&self.all(&item.guards))).collect();
        let defined = self.pick(&index, defined)?;
        guards.push(self.narrow(&defined)?);
        let (numerators, denominators) =
            items.into_iter().map(|item| (item.numerator, item.denominator)).unzip();
        Ok(Number {
            numerator: self.pick(&index, numerators)?,
            denominator: self.pick(&index, denominators)?,
            guards,
        })
    }

    fn pick(&mut self, index: &Linear, mut items: Vec<Wide>) -> Result<Wide, TooLarge> {
        match index.as_constant() {
            Some(at) => Ok(items.swap_remove(at.clamp(0, items.len() as i64 - 1) as usize)),
            None if items.iter().all(|item| *item == items[0]) => Ok(items.swap_remove(0)),
            None => {
                self.define(Definition::Element { index: index.clone(), items: self.narrow_all(&items)? })
            }
        }
    }

    fn define(&mut self, definition: Definition) -> Result<Wide, TooLarge> {
        let (low, high) = natural_range(&definition, &self.problem);
        if low < (-FIT).into() || high > FIT.into() {
            return Err(TooLarge);
        }
        if low == high {
            return Ok(Wide::constant(low));
        }
        Ok(Wide::var(self.intern(definition, ValueSet::range(low as i64, high as i64))))
    }

    fn intern(&mut self, definition: Definition, range: ValueSet) -> Var {
        let problem = &mut self.problem;
        *self
            .defined
            .entry(definition)
            .or_insert_with_key(|definition| problem.add_var(range, Some(definition.clone())))
    }

    fn narrow(&self, form: &Wide) -> Result<Linear, TooLarge> {
        form.narrow(&self.problem)
    }

    pub fn narrow_all(&self, forms: &[Wide]) -> Result<Vec<Linear>, TooLarge> {
        forms.iter().map(|form| self.narrow(form)).collect()
    }
}

fn not(condition: &Linear) -> Linear {
    condition.times(-1).shifted(1)
}

fn undefined() -> Number {
    Number::whole(Wide::default(), vec![Linear::constant(0)])
}
