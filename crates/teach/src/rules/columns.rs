//! Additions of words, column by column with their carries.

use super::{Origin, Role, Rules, Sum, Var};
use loshu_model::{Expr, ExprId, Interval};

/// A word may be added up to this many times, as in `ABCD × 4`.
const LARGEST_FACTOR: i64 = 99;

#[derive(Clone, Copy, Debug)]
pub enum Digit {
    Cell(Var),
    Fixed(i64),
}

/// The addends and the carry in make the result, and `base` times the carry out.
#[derive(Debug)]
pub struct Column {
    /// The units are 0.
    pub place: usize,
    pub base: u32,
    /// Each with its factor.
    pub addends: Vec<(Digit, i64)>,
    pub result: Digit,
    pub carry_in: Option<Var>,
    pub carry_out: Option<Var>,
    /// Whether the puzzle has it as a subtraction.
    pub is_turned: bool,
}

/// Words with their units first.
pub(super) struct Addition {
    base: u32,
    addends: Vec<(Vec<Digit>, i64)>,
    result: Vec<Digit>,
    is_turned: bool,
}

/// A word or a constant in an equation, with its factor. A constant's sign is in the factor.
#[derive(Clone, Copy)]
struct Term {
    word: ExprId,
    factor: i64,
}

impl Digit {
    fn times(self, factor: i64) -> Sum {
        match self {
            Self::Cell(var) => Sum::var(var).times(factor.into()),
            Self::Fixed(value) => Sum::constant((value * factor).into()),
        }
    }
}

impl Rules {
    /// The equation as words that add up to one word, if it can be arranged so.
    pub(super) fn as_addition(&self, left: ExprId, right: ExprId) -> Option<Addition> {
        let mut terms = self.terms(left, 1)?;
        let right_terms = self.terms(right, 1)?;
        let is_turned = terms.iter().chain(&right_terms).any(|term| term.factor < 0);
        terms.extend(right_terms.into_iter().map(|term| Term { factor: -term.factor, ..term }));
        let base = terms.iter().find_map(|term| match self.exprs[term.word] {
            Expr::Numeral { base, .. } if base > 1 => Some(base),
            _ => None,
        })?;

        // The result is the word that has its sign to itself.
        let (plus, minus): (Vec<Term>, Vec<Term>) = terms.into_iter().partition(|term| term.factor > 0);
        let (addends, result) = match (&plus[..], &minus[..]) {
            (addends, &[Term { word, factor: -1 }]) | (&[Term { word, factor: 1 }], addends) => {
                (addends, word)
            }
            _ => return None,
        };
        let addend = |term: &Term| Some((self.word(term.word, base)?, term.factor.abs()));
        let addends = addends.iter().map(addend).collect::<Option<_>>()?;
        Some(Addition { base, addends, result: self.word(result, base)?, is_turned })
    }

    /// The terms of `factor × id`; `None` if it has a product other than a small multiple.
    fn terms(&self, id: ExprId, factor: i64) -> Option<Vec<Term>> {
        match &self.exprs[id] {
            Expr::Sum(items) => {
                let mut terms = Vec::new();
                for &item in items {
                    terms.extend(self.terms(item, factor)?);
                }
                Some(terms)
            }
            Expr::Negate(item) => self.terms(*item, -factor),
            Expr::Product(items) => {
                let &[item, times] = &items[..] else { return None };
                let factor = self.constant(times)?.checked_mul(factor)?;
                if !(1..=LARGEST_FACTOR).contains(&factor.abs()) {
                    return None;
                }
                self.terms(item, factor)
            }
            _ => {
                let is_negative = self.constant(id).is_some_and(|value| value < 0);
                Some(vec![Term { word: id, factor: if is_negative { -factor } else { factor } }])
            }
        }
    }

    /// The digits of a word, or of a constant without its sign.
    fn word(&self, id: ExprId, base: u32) -> Option<Vec<Digit>> {
        match &self.exprs[id] {
            Expr::Numeral { base: own, digits } if *own == base => {
                digits.iter().rev().map(|&digit| self.digit(digit, base)).collect()
            }
            Expr::Constant(_) => {
                let base = i64::from(base);
                let mut rest = self.constant(id)?.abs();
                let mut digits = vec![Digit::Fixed(rest % base)];
                while rest >= base {
                    rest /= base;
                    digits.push(Digit::Fixed(rest % base));
                }
                Some(digits)
            }
            _ => Some(vec![self.digit(id, base)?]),
        }
    }

    /// The cell or constant, if it is sure to be a digit in this base.
    pub fn digit(&self, id: ExprId, base: u32) -> Option<Digit> {
        let (digit, range) = match self.exprs[id] {
            Expr::Cell(cell) => (Digit::Cell(cell.index()), self.unknowns[cell.index()].range),
            _ => {
                let value = self.constant(id)?;
                (Digit::Fixed(value), Interval::only(value))
            }
        };
        if range.low >= 0 && range.high < base.into() { Some(digit) } else { None }
    }

    pub(super) fn add_columns(&mut self, addition: &Addition, rule: usize) {
        let Addition { base, ref addends, ref result, is_turned } = *addition;
        let width = addends.iter().map(|(word, _)| word.len()).fold(result.len(), usize::max);
        let mut carry_in = None;
        for place in 0..width {
            let addends: Vec<_> =
                addends.iter().filter_map(|(word, factor)| Some((*word.get(place)?, *factor))).collect();
            let result = result.get(place).copied().unwrap_or(Digit::Fixed(0));
            let added = addends.iter().map(|&(digit, factor)| digit.times(factor));
            let added = Sum::add_up(added.chain(carry_in.map(Sum::var)));
            let mut sum = added.minus(&result.times(1));

            let most_carried = (self.bounds(&added).high / i128::from(base)) as i64;
            let mut carry_out = None;
            if place + 1 < width && most_carried > 0 {
                let carry = self.add_auxiliary(Role::Carry, Interval::new(0, most_carried));
                sum = sum.plus_times(-i128::from(base), &Sum::var(carry));
                carry_out = Some(carry);
            }

            let column = Column { place, base, addends, result, carry_in, carry_out, is_turned };
            self.add_sum(sum, Origin::Column(column), Some(rule));
            carry_in = carry_out;
        }
    }
}
