//! A remainder passes through sums and products, so that a long dividend is never worked out.
//!
//! Modulo 11 the place values are 1, -1, 1, …, so the remainder of a numeral is that of its alternating sum.

use super::translate::{Number, Translator};
use super::wide::{self, TooLarge, Wide, small};
use crate::problem::{Definition, Linear, Rewriting};
use dashu_base::{Abs, BitTest, RemEuclid, UnsignedAbs};
use loshu_model::number::whole;
use loshu_model::{Comparison, Expr, ExprId, Exprs, Int, Interval};

/// A long dividend is divided by each value of a divisor that has at most so many.
const MOST_DIVISORS: i64 = 128;

impl Translator<'_> {
    pub fn remainder(&mut self, dividend: ExprId, divisor: ExprId) -> Result<Number, TooLarge> {
        let mut guards = Vec::new();
        let divisor = self.integer(divisor, &mut guards)?;
        guards.push(self.compare(Comparison::NotEqual, &divisor)?);
        let dividend = match divisor.as_constant().filter(|modulus| !modulus.is_zero()) {
            Some(modulus) if is_whole(&self.model.exprs, dividend) => {
                self.residue(dividend, &modulus.abs(), &mut guards)?
            }
            _ => self.integer(dividend, &mut guards)?,
        };
        if divisor.terms.is_empty() || self.narrow(&dividend).is_ok() {
            return Ok(Number::whole(self.remainder_of(dividend, &divisor)?, guards));
        }

        let Interval { low, high } = wide::bounds(&divisor, &self.problem);
        if &high - &low >= MOST_DIVISORS.into() {
            return Err(TooLarge);
        }
        let mut remainders = Vec::new();
        for value in small(&low)?..=small(&high)? {
            remainders.push(self.remainder_of(dividend.clone(), &wide::constant(value))?);
        }
        let index = self.narrow(&divisor.shifted(-low))?;
        Ok(Number::whole(self.pick(&index, remainders)?, guards))
    }

    fn remainder_of(&mut self, dividend: Wide, divisor: &Wide) -> Result<Wide, TooLarge> {
        let dividend = match divisor.as_constant() {
            Some(zero) if zero.is_zero() => return Ok(Wide::default()),
            Some(modulus) => self.reduced(dividend, &modulus.abs()),
            None => dividend,
        };
        self.define(Definition::Remainder(self.narrow(&dividend)?, self.narrow(divisor)?))
    }

    /// A form that is congruent to an expression which [`is_whole`].
    fn residue(&mut self, id: ExprId, modulus: &Int, guards: &mut Vec<Linear>) -> Result<Wide, TooLarge> {
        self.spend(1)?;
        let exprs = &self.model.exprs;
        match &exprs[id] {
            Expr::Negate(a) => Ok(self.residue(*a, modulus, guards)?.negated()),
            Expr::Sum(items) => {
                let mut residues = Vec::with_capacity(items.len());
                for item in items {
                    residues.push(self.residue(*item, modulus, guards)?);
                }
                Ok(Wide::add_up(residues))
            }
            Expr::Product(items) => {
                let mut product = wide::constant(1);
                for item in items {
                    let item = self.residue(*item, modulus, guards)?;
                    product = self.multiply_modulo(product, item, modulus)?;
                }
                Ok(product)
            }
            Expr::Power(base, exponent) if let Some(exponent) = natural(exprs, *exponent) => {
                let base = self.residue(*base, modulus, guards)?;
                self.power_modulo(base, exponent, modulus)
            }
            _ => self.integer(id, guards),
        }
    }

    /// By squaring.
    fn power_modulo(&mut self, base: Wide, exponent: &Int, modulus: &Int) -> Result<Wide, TooLarge> {
        let exponent = exponent.unsigned_abs();
        let mut power = wide::constant(1);
        for bit in (0..exponent.bit_len()).rev() {
            power = self.multiply_modulo(power.clone(), power, modulus)?;
            if exponent.bit(bit) {
                power = self.multiply_modulo(power, base.clone(), modulus)?;
            }
        }
        Ok(power)
    }

    fn multiply_modulo(&mut self, a: Wide, b: Wide, modulus: &Int) -> Result<Wide, TooLarge> {
        if a.terms.is_empty() || b.terms.is_empty() {
            return self.multiply(&a, &b);
        }
        let a = self.as_factor(a, modulus);
        let b = self.as_factor(b, modulus);
        self.multiply(&a, &b)
    }

    /// Its remainder, if that has fewer values and it is more than a cell.
    fn as_factor(&mut self, form: Wide, modulus: &Int) -> Wide {
        let Interval { low, high } = wide::bounds(&form, &self.problem);
        let is_cell = matches!(form.terms[..], [(var, _)] if !self.problem.is_defined(var));
        let is_small_cell = is_cell && wide::reach(&form, &self.problem) <= i32::MAX.into();
        if high - low < *modulus || is_small_cell {
            return form;
        }
        let Ok(remainder) = self.remainder_of(form.clone(), &wide::constant(modulus.clone())) else {
            return form;
        };
        self.problem.rewritings.insert(Rewriting::Residues);
        remainder
    }

    /// A congruent form whose factors are as small as they can be.
    fn reduced(&mut self, form: Wide, modulus: &Int) -> Wide {
        let Interval { low, high } = wide::bounds(&form, &self.problem);
        let is_own_remainder = low >= Int::ZERO && high < *modulus;
        if is_own_remainder {
            return form;
        }
        let nearest_zero = |number: &Int| {
            let residue = Int::from(number.rem_euclid(modulus));
            if &residue * 2 > *modulus { residue - modulus } else { residue }
        };
        let terms = form.terms.iter().map(|(var, factor)| (*var, nearest_zero(factor)));
        let reduced = Wide::new(terms, nearest_zero(&form.constant));
        if reduced.terms != form.terms {
            self.problem.rewritings.insert(Rewriting::Residues);
        }
        reduced
    }
}

/// Whether it and all its parts are plainly whole numbers, where they are defined.
pub fn is_whole(exprs: &Exprs, id: ExprId) -> bool {
    match &exprs[id] {
        Expr::Constant(value) => whole(value).is_some(),
        Expr::Cell(_) | Expr::FloorDivide(..) | Expr::Modulo(..) => true,
        Expr::Negate(a) | Expr::Abs(a) => is_whole(exprs, *a),
        Expr::Power(base, exponent) => natural(exprs, *exponent).is_some() && is_whole(exprs, *base),
        Expr::Sum(items) | Expr::Product(items) | Expr::Numeral { digits: items, .. } => {
            items.iter().all(|item| is_whole(exprs, *item))
        }
        other => other.is_condition(),
    }
}

/// The constant, if it is one of 0, 1, 2, ….
pub fn natural(exprs: &Exprs, id: ExprId) -> Option<&Int> {
    let Expr::Constant(value) = &exprs[id] else { return None };
    whole(value).filter(|value| **value >= Int::ZERO)
}
