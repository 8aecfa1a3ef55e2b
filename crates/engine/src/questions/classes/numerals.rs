//! Sums that are equal only if their cells are, place by place, as numerals are. Lines are often compared so.

use crate::problem::sorting::OrderByKey;
use dashu_base::Abs;
use loshu_model::{CellId, Expr, ExprId, Int, Model, Rational};

/// The cells of each expression, by ascending place value. `None` unless they are numerals with the same places.
pub fn digits(model: &Model, ids: &[ExprId]) -> Option<Vec<Vec<CellId>>> {
    if ids.len() < 2 || !ids.iter().all(|&id| matches!(model.exprs[id], Expr::Numeral { .. } | Expr::Sum(_)))
    {
        return None;
    }
    let mut shared = None;
    let mut numerals = Vec::new();
    for &id in ids {
        let mut form = model.exprs.linear(id, &|_| None)?;
        form.terms.order_by_key(|(_, factor)| factor.clone().abs());
        let (cells, places): (Vec<_>, Vec<_>) =
            form.terms.into_iter().map(|(cell, factor)| (CellId(cell as u32), factor)).unzip();
        let own = (places, form.constant);
        if *shared.get_or_insert_with(|| own.clone()) != own {
            return None;
        }
        numerals.push(cells);
    }

    // Each place must outweigh any difference in all the lesser ones.
    let (places, _) = shared?;
    let mut reach = Rational::ZERO;
    for (at, place) in places.into_iter().map(Abs::abs).enumerate() {
        if place <= reach {
            return None;
        }
        reach += place * Rational::from(spread(model, numerals.iter().map(|cells| cells[at]))?);
    }
    Some(numerals)
}

/// The most by which two of these cells can differ.
fn spread(model: &Model, cells: impl Iterator<Item = CellId>) -> Option<Int> {
    let bounds: Vec<_> =
        cells.map(|cell| model.cells[cell.index()].domain.bounds()).collect::<Option<_>>()?;
    Some(bounds.iter().map(|&(_, high)| high).max()? - bounds.iter().map(|&(low, _)| low).min()?)
}
