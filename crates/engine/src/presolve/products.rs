//! A product that a rule makes known. Its factors may be of any size, since no partial product can pass it.

use super::remainders::{is_whole, natural};
use super::translate::Translator;
use super::wide::{FIT, TooLarge, small};
use crate::problem::{Constraint, Definition, Linear, ValueSet};
use dashu_base::DivRem;
use loshu_model::number::whole;
use loshu_model::{Expr, ExprId, Exprs, Int};

/// A power with a greater exponent is not taken as so many factors.
const MOST_FACTORS: usize = 64;

/// `scale × Π factors + constant`.
struct Monomial {
    scale: Int,
    factors: Vec<ExprId>,
    constant: Int,
}

impl Translator<'_> {
    /// States that the sides are equal, if one is a constant and the other a product of whole numbers.
    pub fn require_product(&mut self, sides: [ExprId; 2], guards: &mut Vec<Linear>) -> Result<(), TooLarge> {
        let exprs = &self.model.exprs;
        let [product, known] = if monomial(exprs, sides[0]).is_some() { sides } else { [sides[1], sides[0]] };
        let Monomial { scale, factors, constant } = monomial(exprs, product).ok_or(TooLarge)?;
        let known = self.integer(known, guards)?.as_constant().ok_or(TooLarge)?;
        let (target, excess) = (known - constant).div_rem(scale);
        let target = small(&target)?;
        if target == 0 || target.unsigned_abs() > FIT as u64 {
            return Err(TooLarge);
        }

        let mut forms = Vec::new();
        for factor in factors {
            let factor = self.integer(factor, guards)?;
            forms.push(self.narrow(&factor)?);
        }
        let within = ValueSet::range(-target.abs(), target.abs());
        let mut product = forms.remove(0);
        for factor in forms {
            let definition = Definition::Product(product.clone().min(factor.clone()), product.max(factor));
            product = Linear::var(self.problem.add_var(within.clone(), Some(definition)));
        }
        self.problem.infeasible |= !excess.is_zero();
        self.problem.constraints.push(Constraint::equation(product, target));
        Ok(())
    }
}

/// `None` unless it has two or more factors, all whole.
fn monomial(exprs: &Exprs, id: ExprId) -> Option<Monomial> {
    let mut monomial = Monomial { scale: Int::ONE, factors: Vec::new(), constant: Int::ZERO };
    let mut product = None;
    let mut addends = vec![id];
    while let Some(addend) = addends.pop() {
        match &exprs[addend] {
            Expr::Sum(items) => addends.extend(items),
            Expr::Constant(value) => monomial.constant += whole(value)?,
            _ if product.is_some() => return None,
            _ => product = Some(addend),
        }
    }

    let mut open = vec![product?];
    while let Some(factor) = open.pop() {
        match &exprs[factor] {
            Expr::Product(items) => open.extend(items.iter().rev()),
            Expr::Constant(value) => monomial.scale *= whole(value).filter(|value| !value.is_zero())?,
            Expr::Negate(a) => {
                monomial.scale *= -1;
                open.push(*a);
            }
            Expr::Power(base, exponent) if is_whole(exprs, factor) => {
                let times = usize::try_from(natural(exprs, *exponent)?).ok()?;
                if times == 0 || times + open.len() + monomial.factors.len() > MOST_FACTORS {
                    return None;
                }
                open.extend(std::iter::repeat_n(*base, times));
            }
            _ if is_whole(exprs, factor) => monomial.factors.push(factor),
            _ => return None,
        }
    }
    if monomial.factors.len() >= 2 { Some(monomial) } else { None }
}
