//! The kinds of definition and constraint, each with its plain meaning as a yes/no check.

use super::{Global, Linear, ValueSet, Var};
use loshu_model::number;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    Prime,
    Square,
}

impl Property {
    pub fn holds(self, value: i64) -> bool {
        match self {
            Self::Prime => number::is_prime(&value.into()),
            Self::Square => value >= 0 && value.isqrt().pow(2) == value,
        }
    }
}

/// A function that has a value whatever its operands are. Logic is arithmetic on 0 and 1: `a or b`
/// is `Member(a + b, 1..=2)`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    Product(Linear, Linear),
    /// Rounds down; 0 for a zero divisor.
    Quotient(Linear, Linear),
    /// Has the divisor's sign; 0 for a zero divisor.
    Remainder(Linear, Linear),
    Abs(Linear),
    Min(Vec<Linear>),
    Max(Vec<Linear>),
    /// The item at `index`, from 0. An index past either end gives the item at that end.
    Element {
        index: Linear,
        items: Vec<Linear>,
    },
    /// 1 if the form's value is in the set, else 0.
    Member(Linear, ValueSet),
    /// 1 if the form's value has the property, else 0. Only for ranges too wide to list.
    Has(Property, Linear),
}

/// The quotient rounded down and its remainder; both are 0 for a zero divisor.
pub fn floor_div_mod(dividend: i64, divisor: i64) -> (i64, i64) {
    if divisor == 0 {
        return (0, 0);
    }
    let quotient = dividend / divisor;
    let remainder = dividend % divisor;
    if remainder != 0 && (remainder < 0) != (divisor < 0) {
        (quotient - 1, remainder + divisor)
    } else {
        (quotient, remainder)
    }
}

impl Definition {
    pub fn operands(&self) -> Vec<&Linear> {
        match self {
            Self::Product(a, b) | Self::Quotient(a, b) | Self::Remainder(a, b) => vec![a, b],
            Self::Abs(a) | Self::Member(a, _) | Self::Has(_, a) => vec![a],
            Self::Min(items) | Self::Max(items) => items.iter().collect(),
            Self::Element { index, items } => std::iter::once(index).chain(items).collect(),
        }
    }

    pub fn operands_mut(&mut self) -> Vec<&mut Linear> {
        match self {
            Self::Product(a, b) | Self::Quotient(a, b) | Self::Remainder(a, b) => vec![a, b],
            Self::Abs(a) | Self::Member(a, _) | Self::Has(_, a) => vec![a],
            Self::Min(items) | Self::Max(items) => items.iter_mut().collect(),
            Self::Element { index, items } => std::iter::once(index).chain(items).collect(),
        }
    }

    /// The variables that it reads, ascending.
    pub fn vars(&self) -> Vec<Var> {
        ascending(self.operands().into_iter().flat_map(Linear::vars))
    }

    /// Unlike the model's evaluator, it has no fractions and nothing undefined, and it runs in the searches'
    /// loops. A product past [`super::LIMIT`] saturates, which leaves it outside every domain.
    pub fn value(&self, values: &[i64]) -> i64 {
        let of = |form: &Linear| form.value(values);
        match self {
            Self::Product(a, b) => of(a).saturating_mul(of(b)),
            Self::Quotient(a, b) => {
                let (quotient, _) = floor_div_mod(of(a), of(b));
                quotient
            }
            Self::Remainder(a, b) => {
                let (_, remainder) = floor_div_mod(of(a), of(b));
                remainder
            }
            Self::Abs(a) => of(a).abs(),
            Self::Min(items) => items.iter().map(of).fold(i64::MAX, i64::min),
            Self::Max(items) => items.iter().map(of).fold(i64::MIN, i64::max),
            Self::Element { index, items } => of(&items[of(index).clamp(0, items.len() as i64 - 1) as usize]),
            Self::Member(a, set) => set.contains(of(a)).into(),
            Self::Has(property, a) => property.holds(of(a)).into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    /// The form's value is in `allowed`. With one allowed value it is an equation.
    Linear {
        form: Linear,
        allowed: ValueSet,
    },
    /// The forms all have different values. A pool without repeated numbers is one of these.
    Distinct(Vec<Linear>),
    /// Each value, ascending in `copies`, is taken by at most that many of `vars`, and no other is.
    Pool {
        vars: Vec<Var>,
        copies: Vec<(i64, u32)>,
    },
    /// The values of `vars` are one of `rows`, which are laid end to end in ascending order.
    Table {
        vars: Vec<Var>,
        rows: Arc<[i64]>,
    },
    Global(Global),
}

impl Constraint {
    pub fn equation(form: Linear, value: i64) -> Self {
        Self::Linear { form, allowed: ValueSet::only(value) }
    }

    /// The form and its value, if this is an equation.
    pub fn as_equation(&self) -> Option<(&Linear, i64)> {
        match self {
            Self::Linear { form, allowed } => Some((form, allowed.single()?)),
            _ => None,
        }
    }

    /// The variables that it reads, ascending.
    pub fn vars(&self) -> Vec<Var> {
        match self {
            Self::Linear { form, .. } => form.vars().collect(),
            Self::Distinct(forms) | Self::Global(Global { forms, .. }) => {
                ascending(forms.iter().flat_map(Linear::vars))
            }
            Self::Pool { vars, .. } | Self::Table { vars, .. } => ascending(vars.iter().copied()),
        }
    }

    pub fn holds(&self, values: &[i64]) -> bool {
        match self {
            Self::Linear { form, allowed } => allowed.contains(form.value(values)),
            Self::Distinct(forms) => {
                ascending(forms.iter().map(|form| form.value(values))).len() == forms.len()
            }
            Self::Pool { vars, copies } => {
                let mut drawn: Vec<i64> = vars.iter().map(|&var| values[var]).collect();
                drawn.sort_unstable();
                drawn.chunk_by(|a, b| a == b).all(|run| {
                    let Ok(at) = copies.binary_search_by_key(&run[0], |&(value, _)| value) else {
                        return false;
                    };
                    let (_, most) = copies[at];
                    run.len() <= most as usize
                })
            }
            Self::Table { vars, rows } => rows
                .chunks(vars.len())
                .any(|row| row.iter().zip(vars).all(|(&value, &var)| values[var] == value)),
            Self::Global(Global { forms, rule }) => {
                rule.holds(&forms.iter().map(|form| form.value(values)).collect::<Vec<_>>())
            }
        }
    }
}

/// How many numbers a pool has, counting repeats.
pub fn copies_in_all(copies: &[(i64, u32)]) -> usize {
    copies.iter().map(|&(_, copies)| copies as usize).sum()
}

fn ascending<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}
