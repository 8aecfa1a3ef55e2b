//! Builds a program from plain arithmetic. Equal operations are shared, and each runs at the
//! earliest level that has its inputs.

use super::layout::{MOST_COLUMNS, Node, Register, lay_out};
use super::program::{Check, Column, Immediates, Kind, Program};
use super::value::{Reg, Value};
use crate::problem::ValueSet;
use dashu_base::Gcd;
use loshu_model::Interval;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

const LARGEST_SET_TABLE: i128 = 1 << 12;

/// The program does not fit lanes of this width, or is too large for any.
#[derive(Clone, Copy, Debug)]
pub struct TooWide;

#[derive(Default)]
pub struct Builder {
    width: u32,
    registers: Vec<Register>,
    /// These two find again what has been made before.
    known: FxHashMap<Node, Reg>,
    table_numbers: FxHashMap<Vec<i128>, usize>,
    tables: Vec<Vec<i128>>,
    checks: Vec<Check>,
    /// The candidates of each level so far.
    branches: Vec<Reg>,
    too_wide: bool,
}

impl Builder {
    pub fn new(width: u32) -> Self {
        Self { width, ..Self::default() }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn has_failed(&self) -> bool {
        self.too_wide || self.registers.len() > 20 * MOST_COLUMNS
    }

    fn register(&self, Reg(number): Reg) -> &Register {
        &self.registers[number]
    }

    /// The stage that computes it.
    pub fn stage_of(&self, reg: Reg) -> usize {
        self.register(reg).stage
    }

    pub fn stage_of_value(&self, value: Value) -> usize {
        value.reg.map_or(0, |reg| self.stage_of(reg))
    }

    /// A constant mask.
    pub fn mask(&mut self, bits: u128) -> Reg {
        let length = u128::BITS - bits.leading_zeros();
        self.too_wide |= length > self.width;
        self.constant(bits as i128, length)
    }

    /// All ones: the start of a chain of tests.
    pub fn pass(&mut self) -> Reg {
        self.constant(-1, self.width)
    }

    /// Opens the next level, and gives the place of the candidate that each row tries there.
    pub fn branch(&mut self, candidates: Reg) -> Value {
        self.branches.push(candidates);
        let stage = self.branches.len();
        let column = self.register(candidates).column;
        let taken = self.add_register(Node::Candidates(stage), stage, column);
        self.number(Kind::Lowest, &[taken], Immediates::NONE, (0, i128::from(column.bits.max(1)) - 1))
    }

    /// The value, now known to lie in `low..=high` by a test of the current level.
    pub fn narrowed(&self, value: Value, low: i64, high: i64) -> Value {
        if value.reg.is_none() || self.stage_of_value(value) != self.branches.len() {
            return value;
        }
        let low = value.low.max(low.into()).min(value.high);
        Value { low, high: value.high.min(high.into()).max(low), ..value }
    }

    pub fn add(&mut self, a: Value, b: Value) -> Value {
        let Some(x) = a.reg else { return b.plus(a.offset) };
        let Some(y) = b.reg else { return a.plus(b.offset) };
        // One order for both, so that equal sums are shared.
        if y < x {
            return self.add(b, a);
        }
        let offset = a.offset + b.offset;
        let low = a.low + b.low;
        let high = a.high + b.high;
        if x == y {
            return match a.scale + b.scale {
                0 => Value::constant(offset),
                scale => Value { reg: a.reg, scale, offset, low, high },
            };
        }

        // The offset and the common factor stay outside the operation.
        let scale = a.scale.signum() * a.scale.unsigned_abs().gcd(b.scale.unsigned_abs()) as i128;
        let (kind, immediates) = match (a.scale / scale, b.scale / scale) {
            (1, 1) => (Kind::Add, Immediates::NONE),
            (1, -1) => (Kind::Sub, Immediates::NONE),
            (of_x, of_y) => (Kind::Combine, Immediates::new(of_x, of_y)),
        };
        let range = Interval::between((low - offset) / scale, (high - offset) / scale).into();
        self.number(kind, &[x, y], immediates, range).times(scale).plus(offset)
    }

    /// `Mul`, `Quotient`, `Remainder`, `Min` or `Max`, whose result the caller knows to lie in `range`.
    pub fn apply(&mut self, kind: Kind, a: Value, b: Value, range: (i128, i128)) -> Value {
        let inputs = [self.plain(a), self.plain(b)];
        self.number(kind, &inputs, Immediates::NONE, range)
    }

    /// `item` where `at` is 0, else `others`.
    pub fn replace_at(&mut self, others: Value, item: Value, at: Value) -> Value {
        let a = self.plain(others);
        let b = self.plain(item);
        let reg = self.with_place(Kind::ReplaceAt, a, b, at, 0);
        self.as_number(reg, (others.low.min(item.low), others.high.max(item.high)))
    }

    /// The number `table[index]`.
    pub fn lookup(&mut self, table: Vec<i128>, index: Value) -> Value {
        let range =
            table.iter().fold((i128::MAX, i128::MIN), |(low, high), &item| (low.min(item), high.max(item)));
        let all = self.pass();
        let kind = self.table(table);
        let reg = self.with_place(kind, all, all, index, 0);
        self.as_number(reg, range)
    }

    /// The kind of operation that narrows a mask by an entry of this table.
    pub fn table(&mut self, table: Vec<i128>) -> Kind {
        if let Some(&number) = self.table_numbers.get(&table) {
            return Kind::AndLookup(number);
        }
        let number = self.tables.len();
        self.tables.push(table.clone());
        self.table_numbers.insert(table, number);
        Kind::AndLookup(number)
    }

    /// 1 where a chain of tests has passed, else 0.
    pub fn truth(&mut self, passed: Reg) -> Value {
        let one = self.mask(1);
        let reg = self.masks(Kind::And, &[one, passed]);
        self.as_number(reg, (0, 1))
    }

    /// An operation on masks alone.
    pub fn masks(&mut self, kind: Kind, inputs: &[Reg]) -> Reg {
        if kind == Kind::And && inputs[1] == self.pass() {
            return inputs[0];
        }
        self.op(kind, inputs.to_vec(), Immediates::NONE)
    }

    /// An operation that narrows `a` by the number `place` and, for some kinds, the mask `b`.
    pub fn narrow(&mut self, kind: Kind, a: Reg, b: Option<Reg>, place: Value) -> Reg {
        // The bit that a branch has just tried can be cleared without its place.
        if kind == Kind::Clear
            && place.scale == 1
            && self.is_short_shift(place.offset)
            && let Some(reg) = place.reg
            && let Node::Op { kind: Kind::Lowest, inputs, .. } = &self.register(reg).node
        {
            return self.op(Kind::ClearLowest, vec![a, inputs[0]], Immediates::new(0, place.offset));
        }
        self.with_place(kind, a, b.unwrap_or(a), place, 0)
    }

    /// `a & (b << shift)`, where `b` goes on for ever both ways with the bit `beyond`.
    pub fn and_shifted(&mut self, a: Reg, b: Reg, shift: Value, beyond: bool) -> Reg {
        match shift.as_constant() {
            Some(0) => self.masks(Kind::And, &[a, b]),
            Some(shift) if self.is_short_shift(shift) => {
                self.op(Kind::AndMoved, vec![a, b], Immediates::new(all_bits(beyond), shift))
            }
            _ => self.with_place(Kind::AndShifted, a, b, shift, all_bits(beyond)),
        }
    }

    /// `passed` where `mask`, which goes on with the bit `beyond`, has a bit at `place`, else 0.
    pub fn if_has(&mut self, passed: Reg, mask: Reg, place: Value, beyond: bool) -> Reg {
        self.with_place(Kind::IfHas, passed, mask, place, all_bits(beyond))
    }

    fn is_short_shift(&self, shift: i128) -> bool {
        shift.abs() < self.width.into()
    }

    /// `passed` where `value` is in `allowed`, else 0.
    pub fn test(&mut self, passed: Reg, value: Value, allowed: &ValueSet) -> Reg {
        let allowed = allowed.between(clamp(value.low), clamp(value.high));
        if allowed.is_empty() {
            return self.mask(0);
        }
        let low = i128::from(allowed.min());
        let high = i128::from(allowed.max());
        let has_both_ends = low == value.low && high == value.high;
        match *allowed.ranges() {
            [_] if has_both_ends => passed,
            [_] => self.if_within(passed, value, low, high),
            _ if high - low < self.width.into() => {
                let members = allowed.values().fold(0, |mask, member| mask | 1 << (member - allowed.min()));
                let members = self.mask(members);
                self.if_has(passed, members, value.plus(-low), false)
            }
            [(_, before_gap), (after_gap, _)] if has_both_ends => {
                let all = self.pass();
                let in_gap = self.if_within(all, value, (before_gap + 1).into(), (after_gap - 1).into());
                let none = self.mask(0);
                self.masks(Kind::Blend, &[passed, none, in_gap])
            }
            _ if value.high - value.low < LARGEST_SET_TABLE => {
                let verdicts = (value.low..=value.high).map(|each| all_bits(allowed.contains(clamp(each))));
                let kind = self.table(verdicts.collect());
                self.narrow(kind, passed, None, value.plus(-value.low))
            }
            _ => self.check(passed, Check::In(allowed), &[value]),
        }
    }

    /// `passed` where `value` is in `low..=high`, else 0.
    fn if_within(&mut self, passed: Reg, value: Value, low: i128, high: i128) -> Reg {
        self.with_place(Kind::IfWithin, passed, passed, value.plus(-low), high - low)
    }

    /// `passed` where the inputs pass a check, else 0.
    pub fn check(&mut self, passed: Reg, check: Check, inputs: &[Value]) -> Reg {
        self.checks.push(check);
        let mut regs = vec![passed];
        for &input in inputs {
            regs.push(self.plain(input));
        }
        self.op(Kind::IfPasses(self.checks.len() - 1), regs, Immediates::NONE)
    }

    /// A register that holds exactly this value.
    pub fn plain(&mut self, value: Value) -> Reg {
        self.require_fit((value.low, value.high));
        match value.reg {
            None => self.constant(value.offset, self.width),
            Some(reg) if (value.scale, value.offset) == (1, 0) => reg,
            Some(reg) => {
                let made = self.op(Kind::Affine, vec![reg], Immediates::new(value.scale, value.offset));
                self.as_number(made, (value.low, value.high));
                made
            }
        }
    }

    /// An operation whose `t` is `place`.
    fn with_place(&mut self, kind: Kind, a: Reg, b: Reg, place: Value, factor: i128) -> Reg {
        self.require_fit((place.low, place.high));
        if let Some(c) = place.reg
            && place.scale.abs() == 1
        {
            return self.op(
                kind,
                vec![a, b, c],
                Immediates { factor, offset: place.offset, negate: place.scale < 0 },
            );
        }
        let c = self.plain(place);
        self.op(kind, vec![a, b, c], Immediates::new(factor, 0))
    }

    /// An operation whose result is a number in `range`.
    fn number(&mut self, kind: Kind, inputs: &[Reg], immediates: Immediates, range: (i128, i128)) -> Value {
        let reg = self.op(kind, inputs.to_vec(), immediates);
        self.as_number(reg, range)
    }

    /// Notes that a register holds a number in `low..=high`.
    fn as_number(&mut self, reg: Reg, (low, high): (i128, i128)) -> Value {
        self.require_fit((low, high));
        self.registers[reg.0].column = Column { low, bits: u128::BITS - (high - low).leading_zeros() };
        // Keeps the arithmetic on ranges from overflowing in a program that is already refused.
        if self.too_wide {
            Value::constant(0)
        } else {
            Value { reg: Some(reg), scale: 1, offset: 0, low, high }
        }
    }

    fn require_fit(&mut self, (low, high): (i128, i128)) {
        let limit = (1 << (self.width.min(64) - 1)) - 1;
        self.too_wide |= low < -limit || high > limit;
    }

    fn constant(&mut self, value: i128, bits: u32) -> Reg {
        self.add_register(Node::Constant(value), 0, Column { low: 0, bits })
    }

    fn op(&mut self, kind: Kind, inputs: Vec<Reg>, immediates: Immediates) -> Reg {
        let stage = inputs.iter().map(|&input| self.stage_of(input)).max().unwrap_or(0);
        let bits = self.register(inputs[0]).column.bits;
        self.add_register(Node::Op { kind, inputs, immediates }, stage, Column { low: 0, bits })
    }

    /// Or finds the one that has this node already.
    fn add_register(&mut self, node: Node, stage: usize, column: Column) -> Reg {
        match self.known.entry(node) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                self.registers.push(Register { node: new.key().clone(), stage, column });
                *new.insert(Reg(self.registers.len() - 1))
            }
        }
    }

    /// Ends the program, whose solutions are the rows that have `passed`. If nothing depends on the
    /// last branch, its candidates are counted and not tried.
    pub fn finish(mut self, passed: Reg, outputs: &[Reg]) -> Result<Program, TooWide> {
        let last = self.branches.len();
        let all = self.pass();
        let depends_on_last = passed != all || outputs.iter().any(|&output| self.stage_of(output) == last);
        if last == 0 || depends_on_last {
            let one = self.mask(1);
            let solutions = self.masks(Kind::And, &[one, passed]);
            self.branches.push(solutions);
        }
        if self.has_failed() {
            return Err(TooWide);
        }
        let program = lay_out(self.width, &self.registers, &self.branches, outputs)?;
        Ok(Program { tables: self.tables, checks: self.checks, ..program })
    }
}

/// Every bit like this one.
fn all_bits(bit: bool) -> i128 {
    if bit { -1 } else { 0 }
}

/// Into a range that a set of values can have.
fn clamp(value: i128) -> i64 {
    value.clamp((i64::MIN / 2).into(), (i64::MAX / 2).into()) as i64
}
