//! Sums and long multiplications, set in columns as they are worked on paper.

use super::canvas::{Align, Canvas, PLAIN, segment};
use super::cell::{FONT, SIDE};
use super::equation::DIGIT_SIDE;
use super::tokens::{Symbol, Token};
use std::collections::BTreeSet;

/// A sum is set in columns if its result has this many digits.
const SHORTEST_RESULT: usize = 3;
const GAP: f64 = 8.0;
const POINT_WIDTH: f64 = 14.0;

pub(super) struct Columns<'a> {
    sign: &'static str,
    operands: Vec<Line<'a>>,
    partials: Vec<Line<'a>>,
    result: Line<'a>,
    /// How many equations before its own it shows.
    pub steps: usize,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    symbols: &'a [Symbol],
    /// The column of its last digit, from 0 at the right.
    shift: usize,
}

impl<'a> Line<'a> {
    fn flush(symbols: &'a [Symbol]) -> Self {
        Self { symbols, shift: 0 }
    }
}

/// How many digits follow a number's point.
fn decimals(symbols: &[Symbol]) -> usize {
    symbols.iter().rev().position(|symbol| *symbol == Symbol::POINT).unwrap_or(0)
}

/// A number's digits, without its point and the zeros that it starts with.
fn digits(symbols: &[Symbol]) -> Vec<Symbol> {
    let digits = symbols.iter().copied().filter(|symbol| *symbol != Symbol::POINT);
    digits.skip_while(|symbol| *symbol == Symbol::Figure('0')).collect()
}

/// The three numbers of `a × b = c`.
fn factors(tokens: &[Token]) -> Option<[&[Symbol]; 3]> {
    let [a, times, b, equals, product] = tokens else { return None };
    if !times.is("×") || !equals.is("=") {
        return None;
    }
    Some([a.symbols()?, b.symbols()?, product.symbols()?])
}

fn is_digit(number: &[Symbol], digit: Symbol) -> bool {
    let &[only] = number else { return false };
    only == digit || (only.cell().is_some() && only.cell() == digit.cell())
}

/// Whether the equation is `digit = 0`.
fn says_zero(tokens: &[Token], digit: Symbol) -> bool {
    let [Token::Number(left), equals, Token::Number(right)] = tokens else { return false };
    is_digit(left, digit) && equals.is("=") && is_digit(right, Symbol::Figure('0'))
}

impl<'a> Columns<'a> {
    /// `a + b + c = d` or `a - b = c`, if it has words and is long enough.
    pub fn of_sum(tokens: &'a [Token]) -> Option<Self> {
        let [terms @ .., equals, Token::Number(result)] = tokens else { return None };
        let sign = if terms.len() == 3 && terms[1].is("−") { "−" } else { "+" };
        let operands: Vec<&[Symbol]> = terms.iter().step_by(2).map(Token::symbols).collect::<Option<_>>()?;
        let is_sum =
            equals.is("=") && operands.len() > 1 && terms.iter().skip(1).step_by(2).all(|it| it.is(sign));
        let has_words = operands.iter().copied().flatten().any(|symbol| matches!(symbol, Symbol::Digit(_)));
        if !is_sum || !has_words || digits(result).len() < SHORTEST_RESULT {
            return None;
        }
        let most_decimals = operands.iter().copied().map(decimals).fold(decimals(result), usize::max);
        let under_points = |symbols| Line { symbols, shift: most_decimals - decimals(symbols) };
        let operands = operands.into_iter().map(under_points).collect();
        Some(Self { sign, operands, partials: Vec::new(), result: under_points(result), steps: 0 })
    }

    /// `a × b = c`, if the `earlier` equations end with `a` times each digit of `b` that is not 0, the last
    /// digit first.
    pub fn of_product(earlier: &'a [Vec<Token>], tokens: &'a [Token]) -> Option<Self> {
        let [top, bottom, result] = factors(tokens)?;
        let multiplier = digits(bottom);
        if multiplier.len() < 2 {
            return None;
        }
        let mut partials = Vec::new();
        let mut rest = earlier;
        for (shift, &digit) in multiplier.iter().rev().enumerate().rev() {
            let is_its_row = |[a, b, _]: &[&[Symbol]; 3]| digits(a) == digits(top) && is_digit(b, digit);
            match rest {
                [before @ .., step] if let Some([.., symbols]) = factors(step).filter(is_its_row) => {
                    partials.push(Line { symbols, shift });
                    rest = before;
                }
                [before @ .., step] if says_zero(step, digit) => rest = before,
                _ if digit == Symbol::Figure('0') => {}
                _ => return None,
            }
        }
        partials.reverse();
        // A result may have dropped the zeros at the end of its decimals.
        let shift = (decimals(top) + decimals(bottom)).saturating_sub(decimals(result));
        Some(Self {
            sign: "×",
            operands: vec![Line::flush(top), Line::flush(bottom)],
            partials,
            result: Line { symbols: result, shift },
            steps: earlier.len() - rest.len(),
        })
    }

    fn all_lines(&self) -> impl Iterator<Item = Line<'a>> {
        self.operands.iter().chain(&self.partials).copied().chain([self.result])
    }

    pub fn lines(&self) -> impl Iterator<Item = &'a [Symbol]> {
        self.all_lines().map(|line| line.symbols)
    }

    /// `number` draws some digits, each a column wide.
    pub fn draw(&self, number: impl Fn(&[Symbol]) -> Canvas) -> Canvas {
        let with_points = self.all_lines().filter(|line| decimals(line.symbols) > 0);
        let points: BTreeSet<usize> = with_points.map(|line| line.shift + decimals(line.symbols)).collect();
        let block = |lines: &[Line]| {
            Canvas::column(lines.iter().map(|line| draw_line(*line, &points, &number)), GAP, Align::Right)
        };
        let operands = block(&self.operands);
        let partials = block(&self.partials);
        let result = block(&[self.result]);
        let width = (operands.width + DIGIT_SIDE).max(partials.width).max(result.width);

        let mut canvas = Canvas::default();
        let mut rules = String::new();
        canvas.place(&operands, (width - operands.width, 0.0));
        canvas.text((DIGIT_SIDE / 2.0, operands.height - SIDE / 2.0), self.sign, FONT, PLAIN);
        for block in [partials, result].iter().filter(|block| block.height > 0.0) {
            let level = canvas.height + 1.4 * GAP;
            segment(&mut rules, (0.0, level), (width, level));
            canvas.place(block, (width - block.width, level + 1.4 * GAP));
        }
        canvas.path(&rules, 2.0, PLAIN);
        canvas
    }
}

/// Every line leaves a gap to the right of each column in `points`, so that the digits stay in their columns.
fn draw_line(line: Line, points: &BTreeSet<usize>, number: impl Fn(&[Symbol]) -> Canvas) -> Canvas {
    // From the right end to the left side of so many columns.
    let extent =
        |columns: usize| columns as f64 * DIGIT_SIDE + points.range(..columns).count() as f64 * POINT_WIDTH;
    let mut columns = line.shift + line.symbols.iter().filter(|symbol| **symbol != Symbol::POINT).count();
    let width = extent(columns);
    let pieces: Vec<Canvas> = line.symbols.chunks(1).map(number).collect();
    let height = pieces.iter().map(|piece| piece.height).fold(0.0, f64::max);

    let mut canvas = Canvas::default();
    for (symbol, piece) in line.symbols.iter().zip(&pieces) {
        let left = width - extent(columns);
        if *symbol == Symbol::POINT {
            canvas.text((left - POINT_WIDTH / 2.0, height - SIDE / 2.0), ".", FONT, PLAIN);
        } else {
            canvas.place(piece, (left, height - piece.height));
            columns -= 1;
        }
    }
    canvas.reach((width, height));
    canvas
}
