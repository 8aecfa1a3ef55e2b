//! Rules applied to all of a level's candidates at once.

use super::space::Space;
use crate::methods::machine::{Builder, Kind, Reg, Value};
use crate::problem::ValueSet;
use crate::problem::sorting::OrderByKey;
use std::ops::RangeInclusive;

const LARGEST_TABLE: i128 = 2048;

/// `base + slope × x`, where x is the level's branch and `base` is known before it.
#[derive(Clone, Copy)]
pub struct Line {
    pub base: Value,
    pub slope: i64,
}

/// The candidates of one level, as a constant mask and the operations that narrow it.
pub struct Candidates<'a> {
    pub space: &'a Space,
    domain: &'a ValueSet,
    constant: u128,
    steps: Vec<Step>,
}

/// An operation that narrows the candidates by a number, and perhaps a mask.
struct Step {
    how: How,
    mask: Option<Reg>,
    number: Value,
}

enum How {
    /// See [`Builder::and_shifted`].
    Shifted { beyond: bool },
    /// See [`Builder::narrow`].
    Narrowed(Kind),
}

impl<'a> Candidates<'a> {
    pub fn new(space: &'a Space, domain: &'a ValueSet) -> Self {
        Self { space, domain, constant: space.mask(domain, 0), steps: Vec::new() }
    }

    fn narrow(&mut self, kind: Kind, mask: Option<Reg>, number: Value) {
        self.steps.push(Step { how: How::Narrowed(kind), mask, number });
    }

    /// Keeps the candidates whose bit is set in `mask << shift`, and with `beyond` those that it does not reach.
    pub fn keep_shifted(&mut self, mask: Reg, shift: Value, beyond: bool) {
        self.steps.push(Step { how: How::Shifted { beyond }, mask: Some(mask), number: shift });
    }

    /// Keeps the candidates whose bit is set in `masks[index]`.
    pub fn keep_listed(&mut self, builder: &mut Builder, masks: Vec<i128>, index: Value) {
        self.narrow(builder.table(masks), None, index);
    }

    /// Keeps the candidates for which `line` is in `allowed`. Says whether a mask can say that.
    pub fn require(&mut self, builder: &mut Builder, line: Line, allowed: &ValueSet) -> bool {
        let Line { base, slope } = line;
        let [at_least_x, at_greatest_x] =
            [self.domain.min(), self.domain.max()].map(|x| i128::from(slope.abs()) * i128::from(x));
        if slope == 0 || base.magnitude() + at_least_x.abs().max(at_greatest_x.abs()) >= 1 << 61 {
            return false;
        }
        if slope < 0 {
            return self.require(builder, Line { base: base.times(-1), slope: -slope }, &allowed.negated());
        }
        let reach = (base.low + at_least_x) as i64..=(base.high + at_greatest_x) as i64;
        let allowed = allowed.between(*reach.start(), *reach.end());
        if allowed.covers(*reach.start(), *reach.end()) {
            return true;
        }

        // From the cheapest way on: a constant mask, a shifted one, and a table with a mask for each base.
        let space = self.space;
        let mask_at = |base: i128| match slope {
            1 => space.mask(&allowed, base as i64),
            _ => space.mask(&allowed.shifted(-base as i64).divided(slope), 0),
        };
        if base.low == base.high || allowed.is_empty() {
            self.constant &= mask_at(base.low);
            return true;
        }
        if slope == 1 {
            let is_shifted = self.require_by_shifting(builder, base, &allowed, reach);
            if is_shifted {
                return true;
            }
        }
        if base.high - base.low >= LARGEST_TABLE {
            return false;
        }
        let masks = (base.low..=base.high).map(|base| mask_at(base) as i128).collect();
        self.keep_listed(builder, masks, base.plus(-base.low));
        true
    }

    /// As `require`, for `base + x`, which lies in `reach`. Only a dense space can be shifted.
    fn require_by_shifting(
        &mut self,
        builder: &mut Builder,
        base: Value,
        allowed: &ValueSet,
        reach: RangeInclusive<i64>,
    ) -> bool {
        let &Space::Dense { low, .. } = self.space else { return false };
        let (least, greatest) = reach.into_inner();
        let place_of = |value: i64| base.times(-1).plus(value).plus(-low);

        let forbidden = allowed.complement(least, greatest);
        for (kind, set) in [(Kind::AndShifted, allowed), (Kind::AndNotShifted, &forbidden)] {
            let fits_a_lane = set.max() - set.min() < builder.width().into();
            if fits_a_lane {
                let bits = Space::Dense { low: set.min(), bits: builder.width() }.mask(set, 0);
                self.narrow(kind, Some(builder.mask(bits)), place_of(set.min()));
                return true;
            }
        }

        let [(from, to)] = *allowed.ranges() else { return false };
        if from > least {
            self.narrow(Kind::KeepFrom, None, place_of(from));
        }
        if to < greatest {
            self.narrow(Kind::KeepBelow, None, place_of(to + 1));
        }
        true
    }

    /// Earlier inputs go first, so that a row carries one mask in place of all of them.
    pub fn build(mut self, builder: &mut Builder, passed: Reg) -> Reg {
        self.steps.order_by_key(|step| {
            builder.stage_of_value(step.number).max(step.mask.map_or(0, |mask| builder.stage_of(mask)))
        });
        let mut kept = builder.mask(self.constant);
        for Step { how, mask, number } in self.steps {
            kept = match how {
                How::Shifted { beyond } => builder.and_shifted(kept, mask.unwrap_or(kept), number, beyond),
                How::Narrowed(kind) => builder.narrow(kind, kept, mask, number),
            };
        }
        builder.masks(Kind::And, &[kept, passed])
    }
}
