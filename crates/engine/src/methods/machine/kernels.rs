//! Each operation as a loop over columns, in plain code that the compiler vectorises.

use super::lane::Lane;
use super::program::{Check, Immediates, Kind};
use std::cell::Cell;

/// Rows in one pass of a loop. Columns are read and written in whole chunks.
pub const CHUNK: usize = 16;

/// Columns may overlap, which `Cell` allows without `unsafe`.
pub type Lanes<'a, L> = &'a [Cell<L>];

/// An operation's [`Immediates`], in lanes.
#[derive(Clone, Copy)]
pub struct Numbers<L> {
    factor: L,
    offset: L,
    /// `t` is `(c ^ flip) + start`.
    flip: L,
    start: L,
    /// The offset as a shift that is the same for every row.
    up: u32,
    down: u32,
}

impl<L: Lane> Numbers<L> {
    pub fn new(Immediates { factor, offset, negate }: Immediates) -> Self {
        let [up, down] = [offset, -offset].map(|count| count.clamp(0, (L::BITS - 1).into()) as u32);
        let offset = L::truncate(offset);
        // In two's complement, -c is !c + 1.
        let (flip, start) = if negate { (!L::ZERO, offset.add(L::ONE)) } else { (L::ZERO, offset) };
        Self { factor: L::truncate(factor), offset, flip, start, up, down }
    }
}

/// Sets each row's output to `function` of its three inputs. A chunk is read whole before it is written,
/// so that the compiler need not fear an overlap.
#[inline(always)]
pub fn each<L: Lane>(output: Lanes<L>, [a, b, c]: [Lanes<L>; 3], function: impl Fn(L, L, L) -> L) {
    let chunks = |lanes| <[Cell<L>]>::as_chunks::<CHUNK>(lanes).0.iter();
    for (((output, a), b), c) in chunks(output).zip(chunks(a)).zip(chunks(b)).zip(chunks(c)) {
        let mut results = [L::ZERO; CHUNK];
        for lane in 0..CHUNK {
            results[lane] = function(a[lane].get(), b[lane].get(), c[lane].get());
        }
        for lane in 0..CHUNK {
            output[lane].set(results[lane]);
        }
    }
}

/// Runs one operation that has a vector form.
#[inline(always)]
pub fn run<L: Lane>(
    kind: Kind,
    numbers: Numbers<L>,
    output: Lanes<L>,
    inputs: [Lanes<L>; 3],
    tables: &[Vec<L>],
) {
    let Numbers { factor, offset, flip, start, up, down } = numbers;
    let t = |c: L| (c ^ flip).add(start);
    // The bits from `t` up.
    let from = |c: L| (!L::ZERO).up(t(c).only_if(!t(c).less(L::ZERO)));
    match kind {
        Kind::Affine => each(output, inputs, |a, _, _| a.mul(factor).add(offset)),
        Kind::Add => each(output, inputs, |a, b, _| a.add(b)),
        Kind::Sub => each(output, inputs, |a, b, _| a.sub(b)),
        Kind::Combine => each(output, inputs, |a, b, _| a.mul(factor).add(b.mul(offset))),
        Kind::Mul => each(output, inputs, |a, b, _| a.mul(b)),
        Kind::Quotient => each(output, inputs, |a, b, _| a.quotient(b)),
        Kind::Remainder => each(output, inputs, |a, b, _| a.sub(a.quotient(b).mul(b)).only_if(b != L::ZERO)),
        Kind::Min => each(output, inputs, |a, b, _| if a.less(b) { a } else { b }),
        Kind::Max => each(output, inputs, |a, b, _| if a.less(b) { b } else { a }),
        Kind::ReplaceAt => each(output, inputs, |a, b, c| if t(c) == L::ZERO { b } else { a }),
        Kind::Lowest => each(output, inputs, |a, _, _| a.lowest()),
        Kind::And => each(output, inputs, |a, b, _| a & b),
        Kind::Blend => each(output, inputs, |a, b, c| a & !c | b & c),
        Kind::AndShifted => each(output, inputs, |a, b, c| a & ((b ^ factor).shift(t(c)) ^ factor)),
        Kind::AndMoved => each(output, inputs, |a, b, _| a & ((b ^ factor).moved(up, down) ^ factor)),
        Kind::ClearLowest => each(output, inputs, |a, b, _| a & !(b & L::ZERO.sub(b)).moved(up, down)),
        Kind::AndNotShifted => each(output, inputs, |a, b, c| a & !b.shift(t(c))),
        Kind::Clear => each(output, inputs, |a, _, c| a & !L::ONE.up(t(c))),
        Kind::KeepFrom => each(output, inputs, |a, _, c| a & from(c)),
        Kind::KeepBelow => each(output, inputs, |a, _, c| a & !from(c)),
        Kind::IfHas => {
            let bit_of = |b: L, c: L| ((b ^ factor).down(t(c)) ^ factor) & L::ONE;
            each(output, inputs, |a, b, c| a & L::ZERO.sub(bit_of(b, c)));
        }
        Kind::IfWithin => each(output, inputs, |a, _, c| a.only_if(t(c) <= factor)),
        Kind::AndLookup(table) => {
            // Tables are padded to a power of two, so that a failed row's index is harmless.
            let table = &tables[table][..];
            if let Some(last) = table.len().checked_sub(1) {
                each(output, inputs, |a, _, c| a & table[t(c).signed() as usize & last]);
            }
        }
        Kind::IfPasses(_) => unreachable!("checks have their own loop"),
    }
}

/// Whether a row's `inputs` pass. `values` is scratch space with an entry for each variable.
pub fn passes(check: &Check, mut inputs: impl Iterator<Item = i64>, values: &mut [i64]) -> bool {
    match check {
        Check::In(set) => inputs.all(|input| set.contains(input)),
        Check::Has(property) => inputs.all(|input| property.holds(input)),
        Check::Holds(constraint, vars) => {
            for (&var, input) in vars.iter().zip(inputs) {
                values[var] = input;
            }
            constraint.holds(values)
        }
    }
}
