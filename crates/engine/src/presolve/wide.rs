//! Linear forms with factors of any size, and their way down to machine integers.

use crate::problem::{LIMIT, Linear, Problem, ValueSet};
use dashu_base::{Abs, DivEuclid};
use loshu_model::{End, Int, Interval, Whole, common_divisor};

/// Half of [`LIMIT`], so that the difference of two forms that fit is still in range.
pub const FIT: i64 = LIMIT / 2;

/// The expression cannot be computed in machine integers.
#[derive(Clone, Copy, Debug)]
pub struct TooLarge;

/// Like [`Linear`], without a bound on its numbers.
pub type Wide = loshu_model::Linear<Int>;

pub fn constant(value: impl Into<Int>) -> Wide {
    Wide::constant(value.into())
}

pub fn is_one(form: &Wide) -> bool {
    form.terms.is_empty() && form.constant.is_one()
}

pub fn bounds(form: &Wide, problem: &Problem) -> Interval<Int> {
    form.bounds(|var| problem.domain(var).bounds().widened())
}

/// The largest size that any partial sum can have.
pub fn reach(form: &Wide, problem: &Problem) -> Int {
    let mut reach = form.constant.clone().abs();
    for (var, factor) in &form.terms {
        let Interval { low, high } = problem.domain(*var).bounds();
        reach += factor.clone().abs() * low.abs().max(high.abs()).max(1);
    }
    reach
}

pub fn narrow(form: &Wide, problem: &Problem) -> Result<Linear, TooLarge> {
    if reach(form, problem) > FIT.into() {
        return Err(TooLarge);
    }
    form.converted(i64::from_int).ok_or(TooLarge)
}

/// The same terms without their common divisor, with that divisor; the constant is dropped.
pub fn primitive(form: &Wide) -> (Wide, Int) {
    let common = form.common_divisor();
    let terms = form.terms.iter().map(|(var, factor)| (*var, factor / &common)).collect();
    (Wide { terms, constant: Int::ZERO }, common)
}

/// "This form lies in one of `ranges`" in machine integers.
pub fn test(
    wide: &Wide,
    problem: &Problem,
    ranges: impl IntoIterator<Item = Interval<End>>,
) -> Result<(Linear, ValueSet), TooLarge> {
    let (primitive, common) = primitive(wide);
    let form = narrow(&primitive, problem)?;
    let (least, greatest) = problem.bounds(&form);
    // An end beyond what the form can reach need only stay beyond it.
    let clamped = |end: Int| small(&end.clamp((least - 1).into(), (greatest + 1).into())).unwrap_or(0);
    let narrow_range = |range: Interval<End>| {
        let low = match range.low {
            End::At(low) => clamped(-(&wide.constant - low).div_euclid(&common)).max(least),
            _ => least,
        };
        let high = match range.high {
            End::At(high) => clamped((high - &wide.constant).div_euclid(&common)).min(greatest),
            _ => greatest,
        };
        (low, high)
    };
    Ok((form, ValueSet::from_ranges(ranges.into_iter().map(narrow_range))))
}

/// Forms that compare with each other as `forms` do, with what they all share taken out.
pub fn narrow_together(forms: &[Wide], problem: &Problem) -> Result<Vec<Linear>, TooLarge> {
    let least = forms.iter().map(|form| &form.constant).min().cloned().unwrap_or_default();
    let forms: Vec<Wide> = forms.iter().map(|form| form.shifted(-&least)).collect();
    let factors = forms.iter().flat_map(|form| &form.terms).map(|(_, factor)| factor);
    let common = common_divisor(factors.chain(forms.iter().map(|form| &form.constant)));

    let mut narrowed = Vec::with_capacity(forms.len());
    for mut form in forms {
        if !common.is_one() {
            form.divide_factors(&common);
            form.constant /= &common;
        }
        narrowed.push(narrow(&form, problem)?);
    }
    Ok(narrowed)
}

pub fn small(value: &Int) -> Result<i64, TooLarge> {
    value.try_into().map_err(|_| TooLarge)
}
