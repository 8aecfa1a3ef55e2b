//! Order among numbers and among lists, which go in dictionary order.
//!
//! Every comparison is false if anything in either side is undefined.

use super::sequences::nested_unalike;
use super::{Beyond, Builder, Item, Value, sure};
use crate::error::Result;
use loshu_model::{Comparison, Expr, Int};

/// Lines are told apart by their numerals if a search can keep a bit for each numeral, or if there are too many
/// to take in pairs. A pair is otherwise less to remember: only whether the two have differed yet.
const MOST_BITS_OF_A_SHORT_LINE: usize = 10;
const MOST_LINES_IN_PAIRS: usize = 40;

impl Builder {
    /// Compares two numbers, or two lists.
    pub fn relate(&mut self, base: u32, comparison: Comparison, a: &Value, b: &Value) -> Result<Value> {
        if a.is_list() != b.is_list() {
            return Err(nested_unalike());
        }
        if !a.is_list() {
            return self.compare(comparison, a, b);
        }
        if let Comparison::Equal | Comparison::NotEqual = comparison {
            return self.is_among(base, a, &[b.clone().into()], comparison == Comparison::NotEqual);
        }
        let precedes = match self.precedes_as_numeral(comparison, a, b)? {
            Some(condition) => condition,
            None => self.precedes_by_places(base, comparison, a, b)?,
        };
        let conditions = vec![self.is_all_defined(a)?, self.is_all_defined(b)?, precedes];
        self.all(conditions)
    }

    /// The condition that each item, a number or a list, stands in `comparison` to the next.
    pub fn ordered(&mut self, base: u32, comparison: Comparison, items: &[Item]) -> Result<Value> {
        let mut conditions = Vec::new();
        for (at, item) in items.iter().enumerate() {
            // Any item up to the next that is sure to be there may be its neighbour.
            let later = &items[at + 1..];
            let reach = later.iter().position(Item::is_sure).map_or(later.len(), |sure| sure + 1);
            let is_in_order =
                |builder: &mut Self, a: &Value, b: &Value| builder.relate(base, comparison, a, b);
            conditions.push(self.against(item, &later[..reach], is_in_order)?);
        }
        if items.len() == 1 || sure(items).is_none() {
            conditions.extend(self.each(items, Self::is_all_defined)?);
        }
        self.all(conditions)
    }

    pub fn distinct_lines(&mut self, base: u32, lines: &[Item]) -> Result<Value> {
        let mut conditions = self.each(lines, Self::is_all_defined)?;
        if let Some(numerals) = self.numerals_of_lines(lines)? {
            conditions.push(self.apply(&numerals, Expr::Distinct)?);
        } else {
            let differ =
                |builder: &mut Self, a: &Value, b: &Value| builder.relate(base, Comparison::NotEqual, a, b);
            for (at, line) in lines.iter().enumerate() {
                conditions.push(self.against(line, &lines[at + 1..], differ)?);
            }
        }
        self.all(conditions)
    }

    /// A numeral for each line, if they are all there and of one length, and that serves best.
    fn numerals_of_lines(&mut self, lines: &[Item]) -> Result<Option<Vec<Value>>> {
        let Some(lines) = sure(lines) else { return Ok(None) };
        let mut rows = Vec::new();
        for line in &lines {
            let Some(row) = self.whole_numbers(line)? else { return Ok(None) };
            rows.push(row);
        }
        let Some(base) = self.base_for(&rows.concat())? else { return Ok(None) };
        let length = rows.first().map_or(0, Vec::len);
        let bits = length * ((base - 1).ilog2() as usize + 1);
        let are_pairs_better = bits > MOST_BITS_OF_A_SHORT_LINE && rows.len() <= MOST_LINES_IN_PAIRS;
        if are_pairs_better || rows.iter().any(|row| row.len() != length) {
            return Ok(None);
        }
        rows.iter().map(|row| self.numeral(base, row)).collect::<Result<_>>().map(Some)
    }

    /// Lists of whole numbers compare as the numerals that they spell in a base that is wide enough.
    fn precedes_as_numeral(&mut self, comparison: Comparison, a: &Value, b: &Value) -> Result<Option<Value>> {
        let (Some(mut xs), Some(mut ys)) = (self.whole_numbers(a)?, self.whole_numbers(b)?) else {
            return Ok(None);
        };
        // Where one list starts the other, the shorter comes first.
        let comparison = match xs.len().cmp(&ys.len()) {
            std::cmp::Ordering::Less => Comparison::LessOrEqual,
            std::cmp::Ordering::Equal => comparison,
            std::cmp::Ordering::Greater => Comparison::Less,
        };
        xs.truncate(ys.len());
        ys.truncate(xs.len());
        let Some(base) = self.base_for(&[&xs[..], &ys[..]].concat())? else { return Ok(None) };
        let first = self.numeral(base, &xs)?;
        let second = self.numeral(base, &ys)?;
        self.compare(comparison, &first, &second).map(Some)
    }

    /// The items, if they are all there and are whole numbers.
    fn whole_numbers(&mut self, list: &Value) -> Result<Option<Vec<Value>>> {
        let values = sure(&self.items(list)?);
        Ok(values.filter(|values| values.iter().all(|value| self.is_whole(value))))
    }

    /// A base that is more than the difference of any two of the values, if a numeral can have one so large.
    fn base_for(&mut self, values: &[Value]) -> Result<Option<u32>> {
        let (low, high) = self.bounds_of_all(values)?;
        Ok(u32::try_from((high - low + Int::ONE).max(2.into())).ok())
    }

    /// One number that orders lists of these items as a dictionary does.
    pub fn rank_in_turn(&mut self, items: &[Value]) -> Result<Value> {
        let mut terms = Vec::new();
        // More than the later items can change the number by.
        let mut reach = Int::ONE;
        for item in items.iter().rev() {
            // Two different fractions are at least one over their denominators' product apart.
            let bits_below = item.id().map_or(0, |id| self.facts[id.index()].below.ceil() as usize);
            let weight = if terms.is_empty() { Int::ONE } else { &reach << (2 * bits_below) };
            let (low, high) = self.value_bounds(item)?;
            reach += (high - low).max(Int::ZERO) * &weight;
            terms.push(self.product(vec![item.clone(), weight.into()])?);
        }
        self.sum(terms)
    }

    /// After some places that are alike, the first list has the lesser item, or ends.
    fn precedes_by_places(
        &mut self,
        base: u32,
        comparison: Comparison,
        a: &Value,
        b: &Value,
    ) -> Result<Value> {
        let most_shared = self.items(a)?.len().min(self.items(b)?.len());
        let first_length = self.length(a)?;
        let second_length = self.length(b)?;
        let may_end = self.compare(comparison, &first_length, &second_length)?;
        let mut alike = Vec::new();
        let mut ways = Vec::new();
        for passed in 0..=most_shared {
            let has_ended = self.equal(&first_length, &passed.into())?;
            let mut outcomes = vec![self.all(vec![has_ended, may_end.clone()])?];
            let is_alike_so_far = self.all(alike.clone())?;
            if passed < most_shared {
                let place = [Value::from(passed + 1)];
                let x = self.index(a, &place, Beyond::Undefined)?;
                let y = self.index(b, &place, Beyond::Undefined)?;
                outcomes.push(self.relate(base, Comparison::Less, &x, &y)?);
                alike.push(self.relate(base, Comparison::Equal, &x, &y)?);
            }
            let is_decided = self.any(outcomes)?;
            ways.push(self.all(vec![is_alike_so_far, is_decided])?);
        }
        self.any(ways)
    }
}
