//! `numerals a, b, c`: numbers of any length that share out the pool's digits.
//!
//! The digits stand in one row of helper cells, and further helpers say where each numeral ends. The
//! numerals' values fix both, since none has a leading zero, so the helpers never change a count.

use super::Lowering;
use super::cells::{Cells, Role};
use super::pool::checked_domain;
use crate::build::{Beyond, Value};
use crate::error::{Error, Result};
use crate::limits;
use loshu_messages::say;
use loshu_model::{CellId, Domain, Int, Span};

#[derive(Default)]
pub struct Numerals {
    cells: Vec<(CellId, Span)>,
    digits: Vec<CellId>,
    /// How many digits are used up after each numeral but the last.
    ends: Vec<CellId>,
    has_zero: bool,
}

impl Lowering<'_> {
    pub(super) fn add_numeral_helpers(&mut self, cells: &Cells) -> Result<Numerals> {
        let numerals: Vec<_> =
            cells.with(|role| role == Role::Numeral).map(|(cell, found)| (cell, found.span)).collect();
        let Some(&(_, span)) = numerals.first() else { return Ok(Numerals::default()) };
        let (model, base) = (&mut self.builder.model, self.scope.base);
        let Some(mut pool) = model.pool.take() else {
            return Err(Error::new(say::numerals_with_repeat()).with_hint(say::list_digit_twice()).at(span));
        };
        let values = cells.pool.between(&Int::ZERO, &(base - 1).into());
        if values != cells.pool && pool.cells.is_empty() {
            return Err(Error::new(say::numerals_need_digits())
                .with_hint(say::keep_pool_to_digits(base - 1))
                .at(span));
        }
        let size = pool
            .entries
            .iter()
            .map(|(_, times)| *times as usize)
            .sum::<usize>()
            .saturating_sub(pool.cells.len());
        limits::NUMERAL_DIGITS.check(size).map_err(|error| error.at(span))?;
        if self.scope.leading_zeros && values.contains(&Int::ZERO) {
            self.notes.add(span, say::numerals_have_no_leading_zero());
        }
        let (mut digits, mut ends) = (Vec::new(), Vec::new());
        if let Some(spare) = size.checked_sub(numerals.len()) {
            digits.extend((1..=size).map(|at| model.add_cell(format!("digit {at}"), values.clone())));
            for (count, &(cell, _)) in (1..).zip(&numerals) {
                let numeral = &mut model.cells[cell.index()];
                let least =
                    if numerals.len() == 1 && size > 1 { Int::from(base).pow(spare) } else { Int::ZERO };
                let domain = checked_domain(vec![(least, Int::from(base).pow(spare + 1) - 1)])
                    .map_err(|error| error.at(span))?;
                numeral.domain = domain;
                let name = format!("end of {}", numeral.name);
                ends.extend(
                    (count < numerals.len())
                        .then(|| model.add_cell(name, Domain::range(count, count + spare))),
                );
            }
        } else {
            self.notes.add(span, say::too_few_digits());
        }
        model.helpers = digits.len() + ends.len();
        pool.cells.extend(&digits);
        model.pool = Some(pool);
        Ok(Numerals { cells: numerals, digits, ends, has_zero: values.contains(&Int::ZERO) })
    }

    pub(super) fn define_numerals(&mut self, numerals: Numerals) -> Result<()> {
        for (at, &(_, span)) in numerals.cells.iter().enumerate() {
            self.define_numeral(&numerals, at).map_err(|error| error.at(span))?;
        }
        Ok(())
    }

    fn define_numeral(&mut self, numerals: &Numerals, at: usize) -> Result<()> {
        let (builder, (cell, span)) = (&mut self.builder, numerals.cells[at]);
        let Some(spare) = numerals.digits.len().checked_sub(numerals.cells.len()) else {
            return builder.require(&Value::Truth(false), span);
        };
        let digits = numerals.digits.iter().map(|&digit| builder.cell(digit)).collect::<Result<Vec<_>>>()?;
        // Each end, with the places where it can be.
        let mut end_of = |count: usize| match count.checked_sub(1).map(|last| numerals.ends.get(last)) {
            None => Ok((Value::Small(0), 0..=0)),
            Some(None) => Ok((digits.len().into(), digits.len()..=digits.len())),
            Some(Some(&end)) => builder.cell(end).map(|end| (end, count..=count + spare)),
        };
        let ((start, starts), (end, ends)) = (end_of(at)?, end_of(at + 1)?);
        let mut choices = Vec::new();
        for (from, to) in starts.clone().flat_map(|from| ends.clone().map(move |to| (from, to))) {
            choices.push(builder.numeral(self.scope.base, digits.get(from..to).unwrap_or_default())?);
        }
        let width = ends.clone().count();
        let row = builder.product(vec![start.clone(), width.into()])?;
        let index = builder.sum(vec![
            row,
            end.clone(),
            Value::Small(1 - (starts.start() * width + ends.start()) as i64),
        ])?;
        let value = builder.index(&Value::list_of(choices)?, &[index], Beyond::Error)?;
        let cell = builder.cell(cell)?;
        let mut conditions = vec![builder.less(&start, &end)?, builder.equal(&cell, &value)?];
        if numerals.has_zero {
            let first = builder.sum(vec![start, Value::Small(1)])?;
            let leading =
                builder.index(&Value::list_of(digits)?, std::slice::from_ref(&first), Beyond::Error)?;
            let ways = vec![builder.equal(&first, &end)?, builder.less(&Value::Small(0), &leading)?];
            conditions.push(builder.any(ways)?);
        }
        conditions.iter().try_for_each(|condition| builder.require(condition, span))
    }
}
