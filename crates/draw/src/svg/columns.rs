//! Sums and long multiplications, set in columns as they are worked on paper.

use super::canvas::{Align, Canvas, PLAIN, segment};
use super::cell::{FONT, SIDE};
use super::equation::DIGIT_SIDE;
use super::tokens::{Symbol, Token};

/// A sum is set in columns if its result has this many digits.
const SHORTEST_RESULT: usize = 3;
const GAP: f64 = 8.0;

pub(super) struct Columns<'a> {
    sign: &'static str,
    operands: Vec<&'a [Symbol]>,
    /// Each is one place further left than the one before.
    pub partials: Vec<&'a [Symbol]>,
    result: &'a [Symbol],
}

/// The three numbers of `a × b = c`.
fn factors(tokens: &[Token]) -> Option<[&[Symbol]; 3]> {
    let [a, times, b, equals, product] = tokens else { return None };
    if !times.is("×") || !equals.is("=") {
        return None;
    }
    Some([a.symbols()?, b.symbols()?, product.symbols()?])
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
        if !is_sum || !has_words || result.len() < SHORTEST_RESULT {
            return None;
        }
        Some(Self { sign, operands, partials: Vec::new(), result })
    }

    /// `a × b = c`, if the `earlier` equations end with `a` times each digit of `b`, the last digit first.
    pub fn of_product(earlier: &'a [Vec<Token>], tokens: &'a [Token]) -> Option<Self> {
        let [top, bottom, result] = factors(tokens).filter(|[_, bottom, _]| bottom.len() > 1)?;
        let steps = &earlier[earlier.len().checked_sub(bottom.len())?..];
        let mut partials = Vec::new();
        for (step, digit) in steps.iter().zip(bottom.iter().rev()) {
            let [same_top, [only], partial] = factors(step)? else { return None };
            let is_same_digit = only == digit || (only.cell().is_some() && only.cell() == digit.cell());
            if same_top != top || !is_same_digit {
                return None;
            }
            partials.push(partial);
        }
        Some(Self { sign: "×", operands: vec![top, bottom], partials, result })
    }

    pub fn lines(&self) -> impl Iterator<Item = &'a [Symbol]> {
        self.operands.iter().chain(&self.partials).copied().chain([self.result])
    }

    /// `number` draws one line, with each symbol a column wide.
    pub fn draw(&self, number: impl Fn(&[Symbol]) -> Canvas) -> Canvas {
        let shifted = |(places, symbols): (usize, &&[Symbol])| {
            let mut line = number(symbols);
            line.width += places as f64 * DIGIT_SIDE;
            line
        };
        let operands = Canvas::column(self.operands.iter().map(|symbols| number(symbols)), GAP, Align::Right);
        let partials = Canvas::column(self.partials.iter().enumerate().map(shifted), GAP, Align::Right);
        let result = number(self.result);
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
