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
    pub stocks: Vec<SortedStock>,
}

#[derive(Clone, Copy, Debug)]
pub struct SortedStock {
    pub field: Field,
    /// For each value.
    pub bits: u32,
    /// It shares this with the stocks that it can change places with.
    pub class: usize,
}

/// Scratch: what each line holds, and the colours of the lines and of the values.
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
        for value in ones(contents) {
            visit(value, 1);
        }
        return;
    }
    let mut rest = contents;
    let mut value = 0;
    while rest != 0 {
        // `% 64` changes nothing, and spares `visit` its checks of bounds.
        visit(value % 64, rest & u64::MAX >> (64 - bits));
        rest = rest.unbounded_shr(bits);
        value += 1;
    }
}

impl Sorting {
    #[inline(always)]
    pub fn apply<const W: usize>(&self, state: &mut State<W>, colours: &mut Colours) {
        if !self.values.is_empty() {
            for (stock, contents) in self.stocks.iter().zip(&mut colours.contents) {
                *contents = stock.field.get(state);
            }
            self.sort_values(colours);
            for (stock, &contents) in self.stocks.iter().zip(&colours.contents) {
                stock.field.set(state, contents);
            }
        }
        for class in &self.lines {
            let lines = &mut colours.contents[..class.len()];
            for (line, field) in lines.iter_mut().zip(class) {
                *line = field.get(state);
            }
            if !lines.is_sorted() {
                lines.sort_unstable();
                for (&line, field) in lines.iter().zip(class) {
                    field.set(state, line);
                }
            }
        }
    }

    /// Puts the values of each class in the order of their colours, in all the `contents`.
    fn sort_values(&self, colours: &mut Colours) {
        self.refine(colours);
        let mut places: [u8; 64] = std::array::from_fn(|value| value as u8);
        for class in &self.values {
            let key = |value: usize| colours.values[value % 64] << 6 | value as u64;
            for &value in class {
                let rank = class.iter().filter(|&&other| key(other) < key(value)).count();
                places[value] = class[rank] as u8;
            }
        }
        for (&SortedStock { bits, .. }, contents) in self.stocks.iter().zip(&mut colours.contents) {
            let old = std::mem::take(contents);
            each_value(old, bits, |value, copies| *contents |= copies << (u32::from(places[value]) * bits));
        }
    }

    /// Colours the values by the lines that hold them and the lines by their values, until no two
    /// different lines have one colour. If that stalls, one line is singled out.
    fn refine(&self, Colours { contents, lines, values }: &mut Colours) {
        let contents = &contents[..self.stocks.len()];
        let lines = &mut lines[..self.stocks.len()];
        let span =
            self.stocks.iter().map(|stock| stock.field.bits() / stock.bits).max().unwrap_or(0) as usize;

        // At first each has the colour of its class.
        for (line, stock) in lines.iter_mut().zip(&self.stocks) {
            *line = mix(stock.class as u64 + 1);
        }
        for (colour, own) in values[..span].iter_mut().zip(1..) {
            *colour = own;
        }
        for class in &self.values {
            for &value in class {
                values[value] = class[0] as u64 + 1;
            }
        }

        let mut tied_pairs = if self.lines.is_empty() { 0 } else { usize::MAX };
        for _ in 0..2 * lines.len() {
            for ((&contents, &line), stock) in contents.iter().zip(&*lines).zip(&self.stocks) {
                each_value(contents, stock.bits, |at, copies| {
                    values[at] = values[at].wrapping_add(line.wrapping_mul(copies));
                });
            }
            for colour in &mut values[..span] {
                *colour = mix(*colour);
            }
            if tied_pairs == 0 {
                break;
            }

            for ((&contents, line), stock) in contents.iter().zip(&mut *lines).zip(&self.stocks) {
                each_value(contents, stock.bits, |at, copies| {
                    *line = line.wrapping_add(values[at].wrapping_mul(copies));
                });
                *line = mix(*line);
            }
            let ties = Ties::among(lines, contents);
            if ties.pairs == tied_pairs {
                lines[ties.least_line] = mix(ties.least_colour ^ 1);
            }
            tied_pairs = ties.pairs;
        }
    }
}

/// The pairs of lines that have one colour and different contents, and a line of the least such colour.
struct Ties {
    pairs: usize,
    least_colour: u64,
    least_line: usize,
}

impl Ties {
    #[inline(always)]
    fn among(colours: &[u64], contents: &[u64]) -> Self {
        let mut ties = Self { pairs: 0, least_colour: u64::MAX, least_line: 0 };
        for a in 0..colours.len() {
            let tied = (0..a).filter(|&b| (colours[a] == colours[b]) & (contents[a] != contents[b])).count();
            ties.pairs += tied;
            if tied > 0 && colours[a] < ties.least_colour {
                ties.least_colour = colours[a];
                ties.least_line = a;
            }
        }
        ties
    }
}
