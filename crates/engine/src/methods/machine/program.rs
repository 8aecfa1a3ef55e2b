//! What the machine runs.

use crate::problem::{Constraint, Property, ValueSet, Var};
use crate::run::work::Cost;

/// An operation on the inputs `a`, `b` and `c`. `t` is `±c + offset`. Tests and mask rules narrow
/// `a`, so that a chain of them needs no separate AND.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// `factor × a + offset`
    Affine,
    Add,
    Sub,
    /// `factor × a + offset × b`
    Combine,
    Mul,
    Quotient,
    Remainder,
    Min,
    Max,
    /// `b` where `t` is 0, else `a`
    ReplaceAt,
    /// The place of the lowest bit of `a`
    Lowest,
    And,
    /// `b`'s bits where `c` has a bit, else `a`'s
    Blend,
    /// `a & (b << t)`; a negative `t` shifts down, and `factor`'s bits, all alike, are shifted in
    AndShifted,
    /// `AndShifted` by `offset` alone. Not every processor can shift each lane by its own count.
    AndMoved,
    /// `a & !(b << t)`
    AndNotShifted,
    /// `a` without bit `t`
    Clear,
    /// `a` without the bit that is `offset` above the lowest of `b`
    ClearLowest,
    /// `a` from bit `t` up
    KeepFrom,
    /// `a` below bit `t`
    KeepBelow,
    /// `a & table[t]`
    AndLookup(usize),
    /// `a` if `b` has bit `t`, else 0. Beyond its width, `b` is like `factor`.
    IfHas,
    /// `a` if `0 <= t <= factor`, else 0
    IfWithin,
    /// `a` if the check passes, else 0. It goes row by row, and is slow.
    IfPasses(usize),
}

/// A test that has no vector form.
#[derive(Clone, Debug)]
pub enum Check {
    In(ValueSet),
    Has(Property),
    /// The inputs are the values of these variables.
    Holds(Constraint, Vec<Var>),
}

/// Where a column is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The same for every row.
    Shared(usize),
    /// In the rows that the step took.
    Row(usize),
    Scratch(usize),
}

/// The constants of an operation, which [`Kind`] gives their meanings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Immediates {
    pub factor: i128,
    pub offset: i128,
    /// Whether `t` is `-c + offset`.
    pub negate: bool,
}

impl Immediates {
    pub const NONE: Self = Self::new(0, 0);

    pub const fn new(factor: i128, offset: i128) -> Self {
        Self { factor, offset, negate: false }
    }
}

#[derive(Clone, Debug)]
pub struct Op {
    pub kind: Kind,
    pub output: Place,
    /// `a`, `b` and `c`; or `a` and a check's inputs.
    pub inputs: Vec<Place>,
    pub immediates: Immediates,
}

/// What is known of a column of a level's rows.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    /// Every row's entry, less `low`, fits in `bits` bits.
    pub low: i128,
    pub bits: u32,
}

/// The step from one level's rows to the next's.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    pub ops: Vec<Op>,
    /// Where the next level's columns come from.
    pub next: Vec<Place>,
    pub columns: Vec<Column>,
}

/// What a level chooses: a variable, or one digit of a wide one.
#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub var: Var,
    /// 1 for a whole variable, and for a last digit.
    pub place_value: i64,
}

/// Stage 0 runs once, on shared columns only, and makes the one row of level 0. Stage `k + 1` takes
/// level `k` to level `k + 1`. A row of the last level stands for as many solutions as its first
/// column has bits; its other columns are the outputs.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Bits in a lane: 32, 64 or 128.
    pub width: u32,
    /// The first shared columns; stage 0 computes the rest.
    pub constants: Vec<i128>,
    /// How many columns there are of each of these sorts.
    pub shared: usize,
    pub scratch: usize,
    pub tables: Vec<Vec<i128>>,
    pub checks: Vec<Check>,
    pub stages: Vec<Stage>,
    /// For each level but the last.
    pub branches: Vec<Branch>,
}

impl Program {
    /// The last level.
    pub fn depth(&self) -> usize {
        self.stages.len() - 1
    }

    pub fn columns(&self, level: usize) -> &[Column] {
        &self.stages[level].columns
    }

    /// The cost of trying one candidate of one row at `level`.
    pub fn node_cost(&self, level: usize) -> Cost {
        let stage = &self.stages[level + 1];
        let lanes: f64 = match self.width {
            32 => 1.0,
            64 => 2.2,
            _ => 12.0,
        };
        let op_cost = |op: &Op| match op.kind {
            Kind::IfPasses(check) => match &self.checks[check] {
                Check::In(_) => 8.0,
                Check::Has(_) => 60.0,
                Check::Holds(_, vars) => 100.0 + 40.0 * vars.len() as f64,
            },
            Kind::Quotient | Kind::Remainder => 0.5 * lanes * lanes.min(3.0),
            Kind::AndLookup(_) => 0.5,
            _ => 0.08 * lanes,
        };
        let moved = self.columns(level).len() + stage.columns.len();
        stage.ops.iter().map(op_cost).sum::<f64>() + lanes * (0.4 + 0.1 * moved as f64)
    }
}
