//! Puts the parts of a state that can be exchanged in a standard order, so that more states are equal.
//!
//! Any order is right, so a poor one only merges less. Where both lines and values can be exchanged, their
//! order comes from colour refinement, as in Sade's count of the Latin squares.

use crate::methods::sweep::fields::{Field, State};
use crate::problem::bits::ones;

/// Lines in a class, and stocks in a state whose values are sorted.
pub const MOST_LINES: usize = 64;

#[derive(Debug, Default)]
pub struct Sorting {
    /// Each class can be put in any order.
    pub lines: Vec<Vec<Field>>,
    /// The same of values, as their places in each of the `stocks`.
    pub values: Vec<Vec<usize>>,
    /// Each with its bits for a value, and a number that it shares with the others of its class.
    pub stocks: Vec<(Field, u32, usize)>,
}

pub struct Colours {
    contents: [u64; MOST_LINES],
    lines: [u64; MOST_LINES],
    values: [u64; 64],
}

impl Default for Colours {
    fn default() -> Self {
        Self { contents: [0; MOST_LINES], lines: [0; MOST_LINES], values: [0; 64] }
    }
}

#[inline(always)]
fn mix(colour: u64) -> u64 {
    let product = (colour ^ colour >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}

/// Calls `visit` with the place of each value that a stock has left, and how many.
#[inline(always)]
fn each_value(contents: u64, bits: u32, mut visit: impl FnMut(usize, u64)) {
    if bits == 1 {
        return ones(contents).for_each(|value| visit(value, 1));
    }
    let copies =
        std::iter::successors(Some(contents), |rest| rest.checked_shr(bits)).take_while(|&rest| rest != 0);
    copies.enumerate().for_each(|(value, rest)| visit(value % 64, rest & u64::MAX >> (64 - bits)));
}

impl Sorting {
    #[inline(always)]
    pub fn apply<const W: usize>(&self, state: &mut State<W>, colours: &mut Colours) {
        if !self.values.is_empty() {
            self.stocks
                .iter()
                .zip(&mut colours.contents)
                .for_each(|(stock, contents)| *contents = stock.0.get(state));
            self.sort_values(colours);
            self.stocks
                .iter()
                .zip(colours.contents)
                .for_each(|(stock, contents)| stock.0.set(state, contents));
        }
        for class in &self.lines {
            let lines = &mut colours.contents[..class.len()];
            lines.iter_mut().zip(class).for_each(|(line, field)| *line = field.get(state));
            if !lines.is_sorted() {
                lines.sort_unstable();
                lines.iter().zip(class).for_each(|(&line, field)| field.set(state, line));
            }
        }
    }

    fn sort_values(&self, colours: &mut Colours) {
        self.refine(colours);
        let mut places: [u8; 64] = std::array::from_fn(|value| value as u8);
        for class in &self.values {
            let key = |value: usize| colours.values[value % 64] << 6 | value as u64;
            for &value in class {
                places[value] = class[class.iter().filter(|&&other| key(other) < key(value)).count()] as u8;
            }
        }
        for (&(_, bits, _), contents) in self.stocks.iter().zip(&mut colours.contents) {
            let old = std::mem::take(contents);
            each_value(old, bits, |value, copies| *contents |= copies << (u32::from(places[value]) * bits));
        }
    }

    /// Colours the values by the lines that hold them and the lines by their values, until no two
    /// different lines have one colour. If that stalls, one line is singled out.
    fn refine(&self, Colours { contents, lines, values }: &mut Colours) {
        let (contents, lines) = (&contents[..self.stocks.len()], &mut lines[..self.stocks.len()]);
        lines.iter_mut().zip(&self.stocks).for_each(|(line, stock)| *line = mix(stock.2 as u64 + 1));
        let span = self.stocks.iter().map(|stock| stock.0.bits() / stock.1).max().unwrap_or(0) as usize;
        values[..span].iter_mut().zip(1..).for_each(|(colour, value)| *colour = value);
        self.values
            .iter()
            .for_each(|class| class.iter().for_each(|&value| values[value] = class[0] as u64 + 1));
        let mut ties = if self.lines.is_empty() { 0 } else { usize::MAX };
        for _ in 0..2 * lines.len() {
            for ((&contents, &line), stock) in contents.iter().zip(&*lines).zip(&self.stocks) {
                each_value(contents, stock.1, |at, copies| {
                    values[at] = values[at].wrapping_add(line.wrapping_mul(copies))
                });
            }
            values[..span].iter_mut().for_each(|colour| *colour = mix(*colour));
            if ties == 0 {
                break;
            }
            for ((&contents, line), stock) in contents.iter().zip(&mut *lines).zip(&self.stocks) {
                each_value(contents, stock.1, |at, copies| {
                    *line = line.wrapping_add(values[at].wrapping_mul(copies))
                });
                *line = mix(*line);
            }
            let (before, mut least) = (std::mem::take(&mut ties), (u64::MAX, 0));
            for a in 0..lines.len() {
                let tied = (0..a).filter(|&b| (lines[a] == lines[b]) & (contents[a] != contents[b])).count();
                (ties, least) = (ties + tied, if tied > 0 { least.min((lines[a], a)) } else { least });
            }
            if ties == before {
                lines[least.1] = mix(least.0 ^ 1);
            }
        }
    }
}
