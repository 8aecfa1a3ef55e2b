//! The numbers that a program is built from.

use loshu_model::Interval;

/// A *register*: the result of one operation, for every row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reg(pub(super) usize);

/// The number `scale × reg + offset`, which lies in `low..=high` on every row that has not failed.
/// Scaling and shifting it costs no operation.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    /// `None` for a constant.
    pub(super) reg: Option<Reg>,
    pub(super) scale: i128,
    pub(super) offset: i128,
    pub low: i128,
    pub high: i128,
}

impl Value {
    pub fn constant(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self { reg: None, scale: 0, offset: value, low: value, high: value }
    }

    pub fn as_constant(&self) -> Option<i128> {
        if self.reg.is_none() { Some(self.offset) } else { None }
    }

    /// The greatest that its absolute value can be.
    pub fn magnitude(&self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    pub fn times(self, factor: impl Into<i128>) -> Self {
        let factor = factor.into();
        let Interval { low, high } = Interval::between(self.low * factor, self.high * factor);
        let reg = if factor == 0 { None } else { self.reg };
        Self { reg, scale: self.scale * factor, offset: self.offset * factor, low, high }
    }

    pub fn plus(self, amount: impl Into<i128>) -> Self {
        let amount = amount.into();
        Self { offset: self.offset + amount, low: self.low + amount, high: self.high + amount, ..self }
    }
}
