//! A small pool in one word: a field for the copies of each number, with a guard bit above it.

use crate::problem::{Constraint, Linear, Problem, Var};

/// Some copies of the pool's numbers. Adding two of them unites them.
pub type Copies = i64;

#[derive(Clone, Debug, Default)]
pub struct Stock {
    /// Those that draw from it.
    pub vars: Vec<Var>,
    pub all: Copies,
    /// Each number, ascending, and one copy of it.
    units: Vec<(i64, Copies)>,
    guards: Copies,
}

impl Stock {
    /// `None` unless the constraint is a pool, and fits.
    pub fn of(problem: &Problem, constraint: &Constraint) -> Option<Self> {
        match constraint {
            Constraint::Pool { vars, copies } => Self::new(vars.clone(), copies.iter().copied()),
            Constraint::Distinct(forms) => {
                let vars: Vec<Var> = forms.iter().map(Linear::as_var).collect::<Option<_>>()?;
                let numbers = problem.union_of_domains(&vars);
                Self::new(vars, numbers.values().map(|number| (number, 1)))
            }
            _ => None,
        }
    }

    fn new(vars: Vec<Var>, copies: impl Iterator<Item = (i64, u32)>) -> Option<Self> {
        let mut stock = Self { vars, ..Self::default() };
        let mut start = 0;
        for (number, copies) in copies.filter(|&(_, copies)| copies > 0) {
            let guard = start + copies.ilog2() + 1;
            if guard > 60 {
                return None;
            }
            stock.units.push((number, 1 << start));
            stock.all |= Copies::from(copies) << start;
            stock.guards |= 1 << guard;
            start = guard + 1;
        }
        Some(stock)
    }

    pub fn one_copy(&self, number: i64) -> Option<Copies> {
        let at = self.units.binary_search_by_key(&number, |&(own, _)| own).ok()?;
        let (_, unit) = self.units[at];
        Some(unit)
    }

    /// What is left, if there is enough. `wanted` may be up to twice the whole stock.
    #[inline]
    pub fn take(&self, available: Copies, wanted: Copies) -> Option<Copies> {
        let left = (available | self.guards) - wanted;
        if left & self.guards == self.guards { Some(left ^ self.guards) } else { None }
    }

    /// About the share of its variables' fillings that it allows.
    pub fn share_allowed(&self) -> f64 {
        let mut copies = 0.0;
        for &(_, unit) in &self.units {
            let above = self.all / unit;
            copies += (above % (1 << (self.guards / unit).trailing_zeros())) as f64;
        }
        (0..self.vars.len()).map(|drawn| (copies - drawn as f64).max(1.0) / copies.max(1.0)).product()
    }
}
