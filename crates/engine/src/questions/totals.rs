//! One number about an expression over all the single solutions: its sum, or how many values it takes.

use super::values::BYTES_A_VALUE;
use super::{Solutions, count, tally};
use crate::{Control, Distinct, Feature, Next, Settings, Shortfall, Stats, Sum};
use loshu_model::{CellId, Expr, ExprId, Int, Model, Rational};
use std::collections::HashSet;

/// With more solutions than this, a sum is taken term by term, since a term has far fewer values to count.
const FEW_SOLUTIONS: u32 = 100_000;

/// How many different values an expression takes. Solutions on which it is undefined are left out.
pub fn distinct_values(model: &Model, value: ExprId, settings: &Settings, control: Control) -> Distinct {
    let tally = tally(model, value, &settings.as_raw(), control);
    Distinct { count: tally.counts.len().into(), exact: tally.exact, stats: tally.stats }
}

/// How many different fillings some of the shown cells have.
pub fn distinct_fillings(model: &Model, cells: &[CellId], settings: &Settings, control: Control) -> Distinct {
    let mut cells = cells.to_vec();
    cells.sort();
    cells.dedup();
    if cells.len() == model.shown() {
        let all = count(model, &settings.as_raw(), control);
        return Distinct { count: all.total, exact: all.exact, stats: all.stats };
    }

    // Different fillings are different values of a numeral in mixed radix.
    let mut model = model.clone();
    let mut terms = Vec::new();
    let mut place = Int::ONE;
    for cell in cells {
        let factors = vec![model.exprs.add(Expr::Cell(cell)), model.exprs.integer(place.clone())];
        terms.push(model.exprs.add(Expr::Product(factors)));
        if let Some((low, high)) = model.cells[cell.index()].domain.bounds() {
            place *= high - low + Int::ONE;
        }
    }
    let numeral = model.exprs.add(Expr::Sum(terms));
    distinct_values(&model, numeral, settings, control)
}

/// How many different lists `list_of` makes of the solutions. It gives `None` where the list is undefined.
pub fn distinct_lists(
    model: &Model,
    list_of: impl Fn(&[Int]) -> Option<Vec<Rational>>,
    settings: &Settings,
    control: Control,
) -> Distinct {
    let mut solutions = Solutions::new(model, &settings.as_raw(), false);
    let mut seen = HashSet::new();
    let mut bytes = 0;
    let mut stats = Stats::default();
    let exact = loop {
        let filling = match solutions.next(control) {
            Next::Solution(filling) => filling,
            Next::Done => break true,
            Next::Stopped => break false,
        };
        if bytes > settings.memory || seen.try_reserve(1).is_err() {
            stats.features.insert(Feature::ShortOfMemory);
            break false;
        }
        let Some(list) = list_of(&filling) else { continue };
        let its_bytes = (list.len() + 1) * BYTES_A_VALUE;
        let is_new = seen.insert(list);
        if is_new {
            bytes += its_bytes;
        }
    };
    stats.absorb(&solutions.stats());
    Distinct { count: seen.len().into(), exact, stats }
}

/// The sum of an expression over the solutions.
pub fn sum(model: &Model, value: ExprId, settings: &Settings, control: Control) -> Sum {
    let mut adder = Adder { model, settings: settings.as_raw(), control, stats: Stats::default() };
    let total = adder.sum(value);
    Sum { total, stats: adder.stats }
}

struct Adder<'a> {
    model: &'a Model,
    settings: Settings,
    control: Control<'a>,
    stats: Stats,
}

impl Adder<'_> {
    fn sum(&mut self, value: ExprId) -> Result<Rational, Shortfall> {
        let has_terms =
            matches!(self.model.exprs[value], Expr::Sum(_) | Expr::Numeral { .. } | Expr::Product(_));
        if has_terms && self.count_solutions()? > FEW_SOLUTIONS.into() {
            self.by_terms(value)
        } else {
            self.by_tally(value)
        }
    }

    fn count_solutions(&mut self) -> Result<Int, Shortfall> {
        let count = count(self.model, &self.settings, self.control);
        self.stats.absorb(&count.stats);
        if count.exact { Ok(count.total) } else { Err(Shortfall::Stopped) }
    }

    /// Takes the expression apart for as long as it is linear.
    fn by_terms(&mut self, value: ExprId) -> Result<Rational, Shortfall> {
        let exprs = &self.model.exprs;
        match &exprs[value] {
            Expr::Negate(inner) => Ok(-self.by_terms(*inner)?),
            Expr::Product(factors)
                if let &[inner, last] = &factors[..]
                    && let Expr::Constant(factor) = &exprs[last] =>
            {
                Ok(self.by_terms(inner)? * factor)
            }
            Expr::Sum(terms) => self.by_digits(terms, 1),
            Expr::Numeral { base, digits } => self.by_digits(digits, *base),
            _ => self.by_tally(value),
        }
    }

    /// A plain sum is a numeral in base 1.
    fn by_digits(&mut self, digits: &[ExprId], base: u32) -> Result<Rational, Shortfall> {
        let base = Rational::from(base);
        let mut sum = Rational::ZERO;
        for &digit in digits {
            sum = sum * &base + self.by_terms(digit)?;
        }
        Ok(sum)
    }

    fn by_tally(&mut self, value: ExprId) -> Result<Rational, Shortfall> {
        let tally = tally(self.model, value, &self.settings, self.control);
        self.stats.absorb(&tally.stats);
        if !tally.undefined.is_zero() {
            return Err(Shortfall::Undefined);
        }
        if !tally.exact {
            return Err(Shortfall::Stopped);
        }
        Ok(tally.counts.into_iter().fold(Rational::ZERO, |sum, (value, count)| sum + value * count))
    }
}
