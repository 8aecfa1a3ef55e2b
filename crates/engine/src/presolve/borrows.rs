//! Numerals of any length are compared as they are subtracted: from the right, each part handing on a borrow.
//!
//! A borrow is a test of the part below it, so it has few values however long the numerals are.

use super::columns::{apparent_base, columns};
use super::translate::Translator;
use super::wide::{self, FIT, TooLarge, Wide, small};
use crate::problem::{Linear, Rewriting, ValueSet};
use dashu_base::{Abs, DivEuclid};
use loshu_model::{Comparison, Int, Interval};

/// A borrow takes one test for each of its values.
const MOST_BORROWED: i64 = 64;
/// Numerals with a place value of this size have too many values to be compared whole in a condition.
const LONG_PLACE: i64 = 10_000;

/// How many columns make a part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parts {
    Digits,
    /// As many as fit a machine integer.
    Words,
}

/// Some columns with the borrow from those below, and the place value of the next column.
struct Part {
    form: Wide,
    next_place: Int,
}

impl Translator<'_> {
    /// Whether it has long place values, each with a few digits, and so is best compared digit by digit.
    pub fn is_of_numerals(&self, form: &Wide) -> bool {
        if form.terms.len() < 4
            || form.terms.iter().all(|(_, factor)| factor.clone().abs() < LONG_PLACE.into())
        {
            return false;
        }
        let Some(base) = self.base_of(form) else { return false };
        let Ok(columns) = columns(form, base) else { return false };
        let digits: usize = columns.iter().map(|column| column.terms.len()).sum();
        let is_short = |column: &Wide| wide::reach(column, &self.problem) <= Int::from(base) * 4;
        columns.len() > 4 && digits <= 2 * form.terms.len() && columns.iter().all(is_short)
    }

    fn base_of(&self, form: &Wide) -> Option<u32> {
        self.base.filter(|&base| base >= 2).or_else(|| apparent_base(form))
    }

    /// How `difference` compares with zero, as a form and the values that it may have.
    pub fn comparison_in(
        &mut self,
        parts: Parts,
        comparison: Comparison,
        difference: &Wide,
    ) -> Result<(Linear, ValueSet), TooLarge> {
        let difference = match comparison {
            Comparison::LessOrEqual => difference.shifted(-Int::ONE),
            _ => difference.clone(),
        };
        let is_order = matches!(comparison, Comparison::Less | Comparison::LessOrEqual);
        let base = self.base_of(&difference).unwrap_or(10);

        let mut part = Part { form: Wide::default(), next_place: Int::ONE };
        // For an equation, whether each part leaves nothing in its own places.
        let mut cleared = Vec::new();
        for column in columns(&difference, base)? {
            self.spend(1 + column.terms.len())?;
            let longer = part.form.plus_times(part.next_place.clone(), &column);
            let has_room = parts == Parts::Words && wide::reach(&longer, &self.problem) <= FIT.into();
            if has_room || part.next_place.is_one() {
                part = Part { form: longer, next_place: part.next_place * base };
                continue;
            }
            let borrow =
                if is_order { self.rounded_down(&part)? } else { self.exact_quotient(&part, &mut cleared)? };
            part = Part { form: column.plus_times(Int::ONE, &borrow.widened()), next_place: base.into() };
        }

        self.problem.rewritings.insert(Rewriting::Borrows);
        if is_order {
            return self.whole_comparison(Comparison::Less, &part.form);
        }
        let (top, zero) = self.whole_comparison(Comparison::Equal, &part.form)?;
        cleared.push(self.member(top, zero));
        let failures = Linear::constant(cleared.len() as i64).minus(&Linear::add_up(cleared));
        self.whole_comparison(comparison, &failures.widened())
    }

    /// The part divided by the next place value.
    fn rounded_down(&mut self, part: &Part) -> Result<Linear, TooLarge> {
        let Interval { low, high } = wide::bounds(&part.form, &self.problem);
        let least = small(&low.div_euclid(&part.next_place))?;
        let greatest = small(&high.div_euclid(&part.next_place))?;
        self.quotient_between(part, least, greatest)
    }

    /// The same if it leaves no remainder, the truth of which goes to `cleared`.
    fn exact_quotient(&mut self, part: &Part, cleared: &mut Vec<Linear>) -> Result<Linear, TooLarge> {
        let Interval { low, high } = wide::bounds(&part.form, &self.problem);
        let least = -small(&(-low).div_euclid(&part.next_place))?;
        let greatest = small(&high.div_euclid(&part.next_place))?;
        let quotient = self.quotient_between(part, least, greatest)?;

        let multiples = (least..=greatest).map(|times| Interval::only(&part.next_place * times));
        let (form, allowed) = wide::test(&part.form, &self.problem, multiples)?;
        cleared.push(self.member(form, allowed));
        Ok(quotient)
    }

    /// It counts the multiples of the next place value that the part reaches.
    fn quotient_between(&mut self, part: &Part, least: i64, greatest: i64) -> Result<Linear, TooLarge> {
        if greatest.saturating_sub(least) > MOST_BORROWED {
            return Err(TooLarge);
        }
        let mut quotient = Linear::constant(greatest);
        for times in least + 1..=greatest {
            let excess = part.form.shifted(-&part.next_place * times);
            let (form, negative) = self.whole_comparison(Comparison::Less, &excess)?;
            quotient = quotient.minus(&self.member(form, negative));
        }
        Ok(quotient)
    }
}
