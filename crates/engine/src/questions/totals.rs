//! One number about an expression over all the single solutions: its sum, or how many values it takes.

use super::numerals::{self, Numeral};
use super::values::BYTES_A_VALUE;
use super::{Solutions, count, tally};
use crate::methods::{Evaluation, First, Kind};
use crate::presolve::normal_form_with_value;
use crate::problem::LIMIT;
use crate::run::work::Cost;
use crate::{Control, Distinct, Feature, Next, Settings, Shortfall, Stats, Sum};
use loshu_model::{CellId, Choices, Expr, ExprId, Int, Model, Rational};
use std::cell::OnceCell;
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

    let mut model = model.clone();
    let items: Vec<ExprId> = cells.into_iter().map(|cell| model.exprs.add(Expr::Cell(cell))).collect();
    match numerals::of_list(&mut model, &items) {
        Some(Numeral { value, .. }) => distinct_values(&model, value, settings, control),
        // Some cell has no value at all.
        None => Distinct { count: Int::ZERO, exact: true, stats: Stats::default() },
    }
}

/// How many different lists the `items` make, as they stand or once they are `sorted`. `None` unless a list fits
/// in one machine integer.
pub fn distinct_short_lists(
    model: &Model,
    items: &[ExprId],
    sorted: bool,
    settings: &Settings,
    control: Control,
) -> Option<Distinct> {
    let mut model = model.clone();
    let numeral = if sorted { numerals::of_multiset } else { numerals::of_list };
    let Numeral { value, end } = numeral(&mut model, items)?;
    (end <= LIMIT.into()).then(|| distinct_values(&model, value, settings, control))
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

/// The sum of an expression over the solutions: by one sweep, or else from tallies.
pub fn sum(model: &Model, value: ExprId, settings: &Settings, control: Control) -> Sum {
    let settings = &settings.as_raw();
    let measure = OnceCell::new();
    let prepare = || {
        if let Choices::Free(_) = model.choices {
            return None;
        }
        let (problem, own) =
            normal_form_with_value(model, value, &settings.techniques, control.stop).ok()??;
        let form = &measure.get_or_init(|| own).form;
        Evaluation::new(Kind::Sum, &problem, form, Cost::INFINITY, settings, control)
    };
    let mut tallying = Stats::default();
    let by_tallies = |budget: Cost| {
        let total = control
            .within(budget, |control| Adder { model, settings, control, stats: &mut tallying }.sum(value));
        if total == Err(Shortfall::Stopped) { None } else { Some(total) }
    };

    let mut stats = Stats::default();
    let total = match (Evaluation::or_else(prepare, by_tallies, settings, control, &mut stats), measure.get())
    {
        (Ok(First::Other(total)), _) => total,
        (Ok(First::Sweep(sweep)), Some(measure)) => {
            let (codes, solutions) = sweep.sum();
            Ok(measure.sum(codes, solutions))
        }
        _ => Err(Shortfall::Stopped),
    };
    stats.absorb(&tallying);
    Sum { total, stats }
}

struct Adder<'a> {
    model: &'a Model,
    settings: &'a Settings,
    control: Control<'a>,
    stats: &'a mut Stats,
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
        let count = count(self.model, self.settings, self.control);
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
        let tally = tally(self.model, value, self.settings, self.control);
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
