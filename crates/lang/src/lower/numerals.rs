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
use std::ops::RangeInclusive;

#[derive(Default)]
pub struct Numerals {
    cells: Vec<(CellId, Span)>,
    digits: Vec<CellId>,
    /// How many digits are used up after each numeral but the last.
    ends: Vec<CellId>,
    has_zero: bool,
}

/// How many digits are used up at the start or the end of a numeral.
struct Boundary {
    value: Value,
    /// What that can be.
    places: RangeInclusive<usize>,
}

impl Lowering<'_> {
    pub(super) fn add_numeral_helpers(&mut self, cells: &Cells) -> Result<Numerals> {
        let found = cells.with(|role| role == Role::Numeral);
        let mut numerals = Numerals {
            cells: found.map(|(cell, found)| (cell, found.span)).collect(),
            ..Numerals::default()
        };
        let Some(&(_, span)) = numerals.cells.first() else { return Ok(numerals) };
        let values = cells.pool.between(&Int::ZERO, &(self.scope.base - 1).into());
        let size = self.digits_to_share(cells, &values).map_err(|error| error.at(span))?;
        numerals.has_zero = values.contains(&Int::ZERO);
        if self.scope.leading_zeros && numerals.has_zero {
            self.notes.add(span, say::numerals_have_no_leading_zero());
        }
        if size < numerals.cells.len() {
            self.notes.add(span, say::too_few_digits());
            return Ok(numerals);
        }
        self.add_helpers(&mut numerals, size, &values).map_err(|error| error.at(span))?;
        Ok(numerals)
    }

    /// How many entries the other cells leave in the pool, whose digits are `values`.
    fn digits_to_share(&self, cells: &Cells, values: &Domain) -> Result<usize> {
        let Some(pool) = &self.builder.model.pool else {
            return Err(Error::new(say::numerals_with_repeat()).with_hint(say::list_digit_twice()));
        };
        if *values != cells.pool && pool.cells.is_empty() {
            let hint = say::keep_pool_to_digits(self.scope.base - 1);
            return Err(Error::new(say::numerals_need_digits()).with_hint(hint));
        }
        let entries: usize = pool.entries.iter().map(|(_, times)| *times as usize).sum();
        let size = entries.saturating_sub(pool.cells.len());
        limits::NUMERAL_DIGITS.check(size)?;
        Ok(size)
    }

    /// Adds the row of `size` digits and the ends, and gives the numerals their domains.
    fn add_helpers(&mut self, numerals: &mut Numerals, size: usize, values: &Domain) -> Result<()> {
        let base = Int::from(self.scope.base);
        let count = numerals.cells.len();
        let spare = size - count;
        let least = if count == 1 && size > 1 { base.pow(spare) } else { Int::ZERO };
        let domain = checked_domain(vec![(least, base.pow(spare + 1) - 1)])?;

        let model = &mut self.builder.model;
        for at in 1..=size {
            numerals.digits.push(model.add_cell(format!("digit {at}"), values.clone()));
        }
        for (place, &(cell, _)) in (1..).zip(&numerals.cells) {
            model.cells[cell.index()].domain = domain.clone();
            if place < count {
                let name = format!("end of {}", model.cells[cell.index()].name);
                numerals.ends.push(model.add_cell(name, Domain::range(place, place + spare)));
            }
        }
        model.helpers += numerals.digits.len() + numerals.ends.len();
        if let Some(pool) = &mut model.pool {
            pool.cells.extend(&numerals.digits);
        }
        Ok(())
    }

    pub(super) fn define_numerals(&mut self, numerals: &Numerals) -> Result<()> {
        for (at, &(_, span)) in numerals.cells.iter().enumerate() {
            let conditions = self.definition(numerals, at).map_err(|error| error.at(span))?;
            for condition in &conditions {
                self.builder.require(condition, span).map_err(|error| error.at(span))?;
            }
        }
        Ok(())
    }

    /// The boundary after so many numerals.
    fn boundary(&mut self, numerals: &Numerals, after: usize) -> Result<Boundary> {
        let digits = numerals.digits.len();
        if after == 0 || after == numerals.cells.len() {
            let place = if after == 0 { 0 } else { digits };
            return Ok(Boundary { value: place.into(), places: place..=place });
        }
        let spare = digits - numerals.cells.len();
        Ok(Boundary { value: self.builder.cell(numerals.ends[after - 1])?, places: after..=after + spare })
    }

    /// The conditions that numeral `at` is what its stretch of the digits spells.
    fn definition(&mut self, numerals: &Numerals, at: usize) -> Result<Vec<Value>> {
        if numerals.digits.len() < numerals.cells.len() {
            return Ok(vec![Value::Truth(false)]);
        }
        let digits =
            numerals.digits.iter().map(|&digit| self.builder.cell(digit)).collect::<Result<Vec<_>>>()?;
        let start = self.boundary(numerals, at)?;
        let end = self.boundary(numerals, at + 1)?;
        let value = self.spelt_between(&digits, &start, &end)?;

        let builder = &mut self.builder;
        let (cell, _) = numerals.cells[at];
        let cell = builder.cell(cell)?;
        let mut conditions = vec![builder.less(&start.value, &end.value)?, builder.equal(&cell, &value)?];
        if numerals.has_zero {
            let first = builder.sum(vec![start.value, Value::Small(1)])?;
            let leading =
                builder.index(&Value::list_of(digits)?, std::slice::from_ref(&first), Beyond::Error)?;
            let is_one_digit = builder.equal(&first, &end.value)?;
            let is_positive = builder.less(&Value::Small(0), &leading)?;
            conditions.push(builder.any(vec![is_one_digit, is_positive])?);
        }
        Ok(conditions)
    }

    /// A choice from a table of numerals, with a row for each start and a column for each end.
    fn spelt_between(&mut self, digits: &[Value], start: &Boundary, end: &Boundary) -> Result<Value> {
        let mut table = Vec::new();
        for from in start.places.clone() {
            for to in end.places.clone() {
                table.push(self.builder.numeral(self.scope.base, digits.get(from..to).unwrap_or_default())?);
            }
        }
        let width = end.places.clone().count();
        let row = self.builder.product(vec![start.value.clone(), width.into()])?;
        let first_entry = start.places.start() * width + end.places.start();
        let index = self.builder.sum(vec![row, end.value.clone(), Value::Small(1 - first_entry as i64)])?;
        self.builder.index(&Value::list_of(table)?, &[index], Beyond::Error)
    }
}
