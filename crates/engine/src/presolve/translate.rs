//! Numbers into defined variables: fractions become pairs, and "undefined" becomes a guard.
//!
//! The translator goes on in `conditions`, `borrows`, `remainders` and `extremes`. It starts from whole rules in
//! `rules` and `products`.

use super::coding::cells_and_pool;
use super::extremes::{Extreme, Extremes};
use super::fold::natural_range;
use super::wide::{self, FIT, TooLarge, Wide, small};
use super::{Lookout, Measure, Stop};
use crate::problem::{Coding, Definition, Linear, Problem, ValueSet, Var};
use loshu_model::number::whole;
use loshu_model::{Comparison, Expr, ExprId, Int, Interval, Model, Rational};
use rustc_hash::FxHashMap;

/// Past these sizes, spelling a rule out costs more than checking it exactly.
pub const MOST_PAIRS: usize = 20_000;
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
    pub fn whole(numerator: Wide, guards: Vec<Linear>) -> Self {
        Self { numerator, denominator: wide::constant(1), guards }
    }
}

pub(super) struct Translator<'a> {
    pub model: &'a Model,
    pub problem: Problem,
    /// The base of the last numeral met, by which a long form is split into columns.
    pub base: Option<u32>,
    /// After a stop every expression is [`TooLarge`], and the caller asks here why.
    pub lookout: Lookout<'a>,
    defined: FxHashMap<Definition, Var>,
    pub extremes: Extremes,
    /// The expressions that [`is_link`] picks, so that a chain of them is translated once for all its readers.
    links: FxHashMap<ExprId, Result<Number, TooLarge>>,
}

impl<'a> Translator<'a> {
    pub fn new(model: &'a Model, stop: Stop<'a>) -> Self {
        let mut translator = Self {
            model,
            problem: cells_and_pool(model),
            base: None,
            lookout: Lookout::new(stop),
            defined: FxHashMap::default(),
            extremes: Extremes::default(),
            links: FxHashMap::default(),
        };
        if !translator.problem.infeasible {
            translator.translate_long_extremes();
        }
        translator
    }

    /// `None` if the value may be undefined, has a denominator that depends on cells, or is too large.
    pub fn measure(&mut self, id: ExprId) -> Option<Measure> {
        let number = self.number(id).ok()?;
        let is_always_defined = number.guards.iter().all(|guard| guard.as_constant() == Some(1));
        if self.problem.infeasible || !is_always_defined {
            return None;
        }
        let denominator = Rational::from(number.denominator.as_constant()?);
        let (form, step) = wide::primitive(&number.numerator);
        let offset = Rational::from(number.numerator.constant) / &denominator;
        let step = Rational::from(step) / &denominator;
        Some(Measure { form: self.narrow(&form).ok()?, offset, step })
    }

    pub fn spend(&mut self, operations: usize) -> Result<(), TooLarge> {
        self.lookout.spend(operations * AN_OPERATION).map_err(|_| TooLarge)
    }

    pub fn number(&mut self, id: ExprId) -> Result<Number, TooLarge> {
        self.spend(1)?;
        if !is_link(&self.model.exprs[id]) {
            return self.translate(id);
        }
        if let Some(known) = self.links.get(&id) {
            return known.clone();
        }
        let mut number = self.translate(id);
        if let Ok(Number { guards, .. }) = &mut number {
            guards.retain(|guard| guard.as_constant() != Some(1));
            guards.dedup();
        }
        self.links.insert(id, number.clone());
        number
    }

    fn translate(&mut self, id: ExprId) -> Result<Number, TooLarge> {
        let model = self.model;
        let mut guards = Vec::new();
        Ok(match &model.exprs[id] {
            Expr::Constant(value) => Number {
                numerator: wide::constant(value.numerator().clone()),
                denominator: wide::constant(value.denominator().clone()),
                guards,
            },
            Expr::Cell(cell) => Number::whole(self.cell(cell.index())?, guards),
            Expr::Negate(a) => {
                let a = self.number(*a)?;
                Number { numerator: a.numerator.negated(), ..a }
            }
            Expr::Sum(items) => {
                let (numerators, denominator) = self.over_one_denominator(items, &mut guards)?;
                Number { numerator: Wide::add_up(numerators), denominator, guards }
            }
            Expr::Numeral { base, digits } => {
                let (digits, denominator) = self.over_one_denominator(digits, &mut guards)?;
                let places = std::iter::successors(Some(Int::ONE), |place| Some(place * base));
                self.base = Some(*base);
                let numerator =
                    Wide::add_up(digits.iter().rev().zip(places).map(|(digit, place)| digit.times(place)));
                Number { numerator, denominator, guards }
            }
            Expr::Product(items) => {
                let mut product = Number::whole(wide::constant(1), guards);
                for item in items {
                    let item = self.number(*item)?;
                    product = self.product(product, &item)?;
                }
                product
            }
            Expr::Divide(a, b) => {
                let a = self.number(*a)?;
                let b = self.number(*b)?;
                let inverse = self.inverse(b)?;
                self.product(a, &inverse)?
            }
            Expr::FloorDivide(a, b) => self.quotient(*a, *b)?,
            Expr::Modulo(a, b) => self.remainder(*a, *b)?,
            Expr::Power(base, exponent) => self.power(*base, *exponent)?,
            Expr::Abs(a) => {
                let a = self.number(*a)?;
                Number { numerator: self.abs(&a.numerator)?, ..a }
            }
            Expr::Min(items) => self.extreme(Extreme::Least, items)?,
            Expr::Max(items) => self.extreme(Extreme::Greatest, items)?,
            Expr::Element { index, items } => {
                let index = self.integer(*index, &mut guards)?.minus(&wide::constant(1));
                if let Some(table) = self.small_constants(items) {
                    return self.look_up(&index, table, guards);
                }
                let items = items.iter().map(|item| self.number(*item)).collect::<Result<_, _>>()?;
                self.select(&index, items, guards)?
            }
            Expr::If { condition, then, otherwise } => {
                let index = self.condition(*condition)?.widened();
                let items = vec![self.number(*otherwise)?, self.number(*then)?];
                self.select(&index, items, guards)?
            }
            _ => Number::whole(self.condition(id)?.widened(), guards),
        })
    }

    fn quotient(&mut self, dividend: ExprId, divisor: ExprId) -> Result<Number, TooLarge> {
        let mut guards = Vec::new();
        let dividend = self.integer(dividend, &mut guards)?;
        let divisor = self.integer(divisor, &mut guards)?;
        guards.push(self.compare(Comparison::NotEqual, &divisor)?);
        let definition = Definition::Quotient(self.narrow(&dividend)?, self.narrow(&divisor)?);
        Ok(Number::whole(self.define(definition)?, guards))
    }

    /// The numerators of `items` over a shared positive denominator, with that denominator.
    pub fn over_one_denominator(
        &mut self,
        items: &[ExprId],
        guards: &mut Vec<Linear>,
    ) -> Result<(Vec<Wide>, Wide), TooLarge> {
        let mut numerators: Vec<Wide> = Vec::with_capacity(items.len());
        let mut shared = wide::constant(1);
        for item in items {
            let item = self.number(*item)?;
            guards.extend(item.guards);
            if item.denominator == shared {
                numerators.push(item.numerator);
                continue;
            }
            if !wide::is_one(&item.denominator) {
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
        if wide::is_one(&number.denominator) {
            return Ok(number.numerator);
        }
        let a = self.narrow(&number.numerator)?;
        let b = self.narrow(&number.denominator)?;
        let remainder = self.define(Definition::Remainder(a.clone(), b.clone()))?;
        guards.push(self.compare(Comparison::Equal, &remainder)?);
        self.define(Definition::Quotient(a, b))
    }

    fn cell(&self, var: Var) -> Result<Wide, TooLarge> {
        match (&self.problem.codings[var], self.problem.domain(var).single()) {
            (coding, Some(code)) => Ok(wide::constant(coding.decode(code))),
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
        let sign = negative.times(-2).shifted(1).widened();
        let numerator = self.multiply(&number.denominator, &sign)?;
        Ok(Number { numerator, denominator: self.abs(&number.numerator)?, guards: number.guards })
    }

    fn abs(&mut self, value: &Wide) -> Result<Wide, TooLarge> {
        match wide::bounds(value, &self.problem) {
            Interval { low, .. } if low >= Int::ZERO => Ok(value.clone()),
            Interval { high, .. } if high <= Int::ZERO => Ok(value.negated()),
            _ => self.define(Definition::Abs(self.narrow(value)?)),
        }
    }

    pub fn multiply(&mut self, a: &Wide, b: &Wide) -> Result<Wide, TooLarge> {
        self.spend(1)?;
        match (a.as_constant(), b.as_constant()) {
            (Some(scale), _) => Ok(b.times(scale)),
            (_, Some(scale)) => Ok(a.times(scale)),
            _ => self.multiply_whole(a, b).or_else(|_| self.multiply_out(a, b)),
        }
    }

    fn multiply_whole(&mut self, a: &Wide, b: &Wide) -> Result<Wide, TooLarge> {
        self.spend(1)?;
        let a = self.narrow(a)?;
        let b = self.narrow(b)?;
        self.define(Definition::Product(a.clone().min(b.clone()), a.max(b)))
    }

    /// Term by term, as in long multiplication: the large factors stay outside the products.
    fn multiply_out(&mut self, a: &Wide, b: &Wide) -> Result<Wide, TooLarge> {
        if a.terms.len() * b.terms.len() > MOST_PAIRS {
            return Err(TooLarge);
        }
        let terms_of_a = Wide { terms: a.terms.clone(), constant: Int::ZERO };
        let mut parts = vec![b.times(a.constant.clone()), terms_of_a.times(b.constant.clone())];
        for (x, x_factor) in &a.terms {
            for (y, y_factor) in &b.terms {
                let product = self.multiply_whole(&Wide::var(*x), &Wide::var(*y))?;
                parts.push(product.times(x_factor * y_factor));
            }
        }
        Ok(Wide::add_up(parts))
    }

    /// One power for each value that the exponent can have, and a choice among them.
    fn power(&mut self, base: ExprId, exponent: ExprId) -> Result<Number, TooLarge> {
        let mut base = self.number(base)?;
        let mut guards = std::mem::take(&mut base.guards);
        let exponent = self.integer(exponent, &mut guards)?;
        let exponents = wide::bounds(&exponent, &self.problem);
        let low = small(&exponents.low)?;
        let high = small(&exponents.high)?;
        if low < -LARGEST_EXPONENT || high > LARGEST_EXPONENT {
            return Err(TooLarge);
        }
        let mut rising = vec![Number::whole(wide::constant(1), Vec::new())];
        for last in 0..high.max(-low) as usize {
            rising.push(self.product(rising[last].clone(), &base)?);
        }
        let mut powers = Vec::new();
        for steps in low..=high {
            let raised = rising[steps.unsigned_abs() as usize].clone();
            powers.push(if steps < 0 { self.inverse(raised)? } else { raised });
        }
        self.select(&exponent.minus(&wide::constant(low)), powers, guards)
    }

    /// `None` unless there are items, and each is a small whole constant.
    fn small_constants(&self, items: &[ExprId]) -> Option<Vec<Linear>> {
        let constant = |id: &ExprId| match &self.model.exprs[*id] {
            Expr::Constant(value) => Some(Linear::constant(i32::try_from(whole(value)?).ok()?.into())),
            _ => None,
        };
        if items.is_empty() { None } else { items.iter().map(constant).collect() }
    }

    /// A short cut past [`select`](Self::select) for a table, of which an automaton has one for each cell.
    fn look_up(
        &mut self,
        index: &Wide,
        items: Vec<Linear>,
        mut guards: Vec<Linear>,
    ) -> Result<Number, TooLarge> {
        self.spend(items.len() / 16)?;
        let index = self.narrow(index)?;
        guards.push(self.member(index.clone(), ValueSet::range(0, items.len() as i64 - 1)));
        Ok(Number::whole(self.define(Definition::Element { index, items })?, guards))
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
        let defined = items.iter().map(|item| self.all(&item.guards).widened()).collect();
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

    pub fn pick(&mut self, index: &Linear, mut items: Vec<Wide>) -> Result<Wide, TooLarge> {
        match index.as_constant() {
            Some(at) => Ok(items.swap_remove(at.clamp(0, items.len() as i64 - 1) as usize)),
            None if items.iter().all(|item| *item == items[0]) => Ok(items.swap_remove(0)),
            None => {
                self.define(Definition::Element { index: index.clone(), items: self.narrow_all(&items)? })
            }
        }
    }

    pub fn define(&mut self, definition: Definition) -> Result<Wide, TooLarge> {
        let (low, high) = natural_range(&definition, &self.problem);
        if low < (-FIT).into() || high > FIT.into() {
            return Err(TooLarge);
        }
        if low == high {
            return Ok(wide::constant(low));
        }
        Ok(Wide::var(self.intern(definition, ValueSet::range(low as i64, high as i64))))
    }

    pub fn intern(&mut self, definition: Definition, range: ValueSet) -> Var {
        let problem = &mut self.problem;
        *self
            .defined
            .entry(definition)
            .or_insert_with_key(|definition| problem.add_var(range, Some(definition.clone())))
    }

    pub fn narrow(&self, form: &Wide) -> Result<Linear, TooLarge> {
        wide::narrow(form, &self.problem)
    }

    pub fn narrow_all(&self, forms: &[Wide]) -> Result<Vec<Linear>, TooLarge> {
        forms.iter().map(|form| self.narrow(form)).collect()
    }
}

/// Whether it comes down to one variable, from which a running value may go on.
fn is_link(expr: &Expr) -> bool {
    use Expr::*;
    matches!(expr, Min(_) | Max(_) | If { .. } | Element { .. } | Modulo(..) | FloorDivide(..))
}

pub(super) fn undefined() -> Number {
    Number::whole(Wide::default(), vec![Linear::constant(0)])
}
