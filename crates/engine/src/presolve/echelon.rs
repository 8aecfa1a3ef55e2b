//! Exact Gauss–Jordan elimination over whole numbers.
//!
//! A row whose factors would overflow is dropped and the system is marked incomplete: every row that
//! remains is still a true consequence of the equations.

use super::{Lookout, NEVER, Stopped};
use crate::problem::{Linear, Var};
use rustc_hash::FxHashSet;

/// Keeps a product of two factors, and any sum of a row, well inside an `i128`.
const LARGEST_FACTOR: i128 = 1 << 61;
/// Terms that one elimination may touch, so that a huge board cannot make the start slow.
const MOST_WORK: usize = 30_000_000;
/// The same for one equation, such as the total of a strip each of whose columns has a sum.
const MOST_WORK_AN_EQUATION: usize = 2 * MOST_WORK;
/// Terms that the rows may hold, since each row can grow as long as there are variables.
const MOST_TERMS: usize = 1 << 22;
/// What it costs to look into a row, and to carry one term into a combination.
const A_ROW: usize = 10;
const A_TERM: usize = 30;

/// `form = 0`, where `pivot` is in no other row.
#[derive(Clone, Debug)]
pub struct Row {
    pub pivot: Var,
    pub form: Linear,
}

#[derive(Clone, Debug, Default)]
pub struct Echelon {
    rows: Vec<Row>,
    contradictory: bool,
    incomplete: bool,
    work: usize,
    terms: usize,
}

impl Echelon {
    /// Takes forms that must be zero.
    pub fn of(equations: impl IntoIterator<Item = Linear>) -> Self {
        Self::watched(equations, &mut Lookout::new(NEVER)).expect("nothing stops it")
    }

    /// The same, for a problem of any size.
    pub fn watched(
        equations: impl IntoIterator<Item = Linear>,
        lookout: &mut Lookout,
    ) -> Result<Self, Stopped> {
        let mut echelon = Self::default();
        // Along a strip most equations share no variable with those before, and so need no look at the rows.
        let mut seen = FxHashSet::default();
        for equation in equations {
            if echelon.work >= MOST_WORK || echelon.terms >= MOST_TERMS {
                echelon.incomplete = true;
                break;
            }
            let is_apart = equation.vars().all(|var| !seen.contains(&var));
            seen.extend(equation.vars());
            if is_apart && let Some(pivot) = easiest_pivot(&equation, |_| true) {
                echelon.terms += equation.terms.len();
                echelon.rows.push(Row { pivot, form: equation });
                continue;
            }

            if equation.terms.len().saturating_mul(echelon.rows.len()) > MOST_WORK_AN_EQUATION {
                echelon.incomplete = true;
                continue;
            }
            let work_before = echelon.work;
            match echelon.reduced(equation, lookout)? {
                Some(form) if form.terms.is_empty() => echelon.contradictory |= form.constant != 0,
                Some(form) => {
                    let pivot = easiest_pivot(&form, |_| true).unwrap_or_default();
                    echelon.insert(Row { pivot, form });
                }
                None => echelon.incomplete = true,
            }
            lookout.spend(A_TERM * (echelon.work - work_before))?;
        }
        echelon.contradictory |=
            echelon.rows.iter().any(|row| row.form.constant % row.form.common_factor() != 0);
        Ok(echelon)
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The equations have no solution in whole numbers.
    pub fn is_contradictory(&self) -> bool {
        self.contradictory
    }

    /// Whether the rows say all that the equations do.
    pub fn is_complete(&self) -> bool {
        !self.incomplete
    }

    pub fn implies(&self, equation: &Linear, lookout: &mut Lookout) -> Result<bool, Stopped> {
        Ok(self.reduced(equation.clone(), lookout)? == Some(Linear::default()))
    }

    /// The variables that have one value left, with that value.
    pub fn fixed(&self) -> impl Iterator<Item = (Var, i64)> + '_ {
        self.rows.iter().filter_map(|row| match row.form.terms[..] {
            [(var, factor)] => Some((var, -row.form.constant / factor)),
            _ => None,
        })
    }

    /// Keeps every pivot unknown now that `var` is known. Returns the row that has no unknown left, if any.
    pub fn learn(&mut self, var: Var, unknown: impl Fn(Var) -> bool) -> Option<Linear> {
        let at = self.rows.iter().position(|row| row.pivot == var)?;
        let form = self.rows.remove(at).form;
        match easiest_pivot(&form, unknown) {
            Some(pivot) => {
                self.insert(Row { pivot, form });
                None
            }
            None => Some(form),
        }
    }

    /// The form without any pivot. `None` if its factors would overflow.
    fn reduced(&self, mut form: Linear, lookout: &mut Lookout) -> Result<Option<Linear>, Stopped> {
        lookout.spend(A_ROW * self.rows.len())?;
        for row in &self.rows {
            if form.factor(row.pivot) != 0 {
                lookout.spend(A_TERM * (form.terms.len() + row.form.terms.len()))?;
                let Some(cancelled) = cancel(&form, row) else { return Ok(None) };
                form = cancelled;
            }
        }
        Ok(Some(form))
    }

    fn insert(&mut self, new: Row) {
        self.work += self.rows.len();
        self.rows.retain_mut(|row| {
            if row.form.factor(new.pivot) == 0 {
                return true;
            }
            self.work += row.form.terms.len() + new.form.terms.len();
            let Some(cancelled) = cancel(&row.form, &new) else {
                self.incomplete = true;
                return false;
            };
            row.form = cancelled;
            true
        });
        self.rows.push(new);
        self.terms = self.rows.iter().map(|row| row.form.terms.len()).sum();
    }
}

/// The allowed variable with the smallest factor, and of those the last.
fn easiest_pivot(form: &Linear, allowed: impl Fn(Var) -> bool) -> Option<Var> {
    let candidates = form.terms.iter().rev().filter(|&&(var, _)| allowed(var));
    candidates.min_by_key(|(_, factor)| factor.abs()).map(|&(var, _)| var)
}

/// The combination of `form` and `row` that is free of the row's pivot, in lowest terms.
fn cancel(form: &Linear, row: &Row) -> Option<Linear> {
    let scale = i128::from(row.form.factor(row.pivot));
    let row_scale = -i128::from(form.factor(row.pivot));
    let ours = form.terms.iter().map(|&(var, factor)| (var, scale * i128::from(factor)));
    let theirs = row.form.terms.iter().map(|&(var, factor)| (var, row_scale * i128::from(factor)));
    let constant = scale * i128::from(form.constant) + row_scale * i128::from(row.form.constant);
    let combination = loshu_model::Linear::new(ours.chain(theirs), constant).in_lowest_terms();
    combination.converted(|&number| if number.abs() <= LARGEST_FACTOR { Some(number as i64) } else { None })
}
