//! The ranges of `--sweep`, and the order of their terms.

use crate::outcome::Failure;
use crate::usage::Advice;
use loshu_messages::say;

/// The last value of a range that has no end.
const ENDLESS: i64 = i64::MAX;

#[derive(Clone)]
pub struct Range {
    pub name: String,
    pub first: i64,
    last: i64,
}

pub fn parse(text: &str) -> Result<Range, Advice> {
    let example = || Advice::from(say::sweep_syntax());
    let (name, range) =
        text.split_once(['=', '＝']).filter(|(name, _)| !name.trim().is_empty()).ok_or_else(example)?;
    let (first, last) = range.split_once("..").unwrap_or((range, range));
    let first = first.trim().parse().map_err(|_| example())?;
    let last = if last.trim().is_empty() { ENDLESS } else { last.trim().parse().map_err(|_| example())? };
    if first > last {
        return Err(say::lesser_first().into());
    }
    Ok(Range { name: name.trim().to_owned(), first, last })
}

/// An error unless the ranges make a sequence or a table.
pub fn check(ranges: &[Range], by_antidiagonals: bool) -> Result<(), Failure> {
    let (cause, hint) = match ranges {
        [_] if by_antidiagonals => (say::antidiagonals_need_table(), say::sweep_two_constants()),
        [_] => return Ok(()),
        [outer, inner] if outer.name == inner.name => {
            (say::swept_twice(&outer.name), say::sweep_two_constants())
        }
        [outer, inner] if inner.last == ENDLESS && outer.first < outer.last && !by_antidiagonals => {
            (say::endless_first_row(&inner.name), say::end_inner_sweep())
        }
        [_, _] => return Ok(()),
        _ => (say::too_many_sweeps(), say::set_other_constants()),
    };
    Err(Failure::usage(cause, hint))
}

/// A value from each range, for each term.
pub fn in_order(ranges: &[Range], by_antidiagonals: bool) -> Box<dyn Iterator<Item = Vec<i64>> + Send + '_> {
    let [outer, inner] = ranges else { return Box::new(ranges[0].values().map(|value| vec![value])) };
    if !by_antidiagonals {
        return Box::new(outer.values().flat_map(|row| inner.values().map(move |column| vec![row, column])));
    }
    // A b-file has no gaps, so it ends before the first term that lies outside the table.
    let steps = (0..).flat_map(|sum| (0..=sum).map(move |down| (down, sum - down)));
    Box::new(steps.map_while(|(down, across)| Some(vec![outer.after(down)?, inner.after(across)?])))
}

impl Range {
    fn values(&self) -> impl Iterator<Item = i64> + use<> {
        self.first..=self.last
    }

    /// The value so many steps after the first, if it has one.
    fn after(&self, steps: i64) -> Option<i64> {
        self.first.checked_add(steps).filter(|&value| value <= self.last)
    }
}
